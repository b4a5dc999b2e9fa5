// Takes each guard out in turn, in a copy of the project, and expects the simulation's tests to notice.
// Usage: npm run mutate -- [part of a mutation's name ...]
import { spawnSync } from 'node:child_process'
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { removeFolder, ROOT, scratchFolder } from '../tests/support/install-plugin.ts'

const remedy = (name) => `core/remedies/${name}.ts`

/** The file under src/, the code that is the guard, and what stands in its place. */
const MUTATIONS = {
  'attempts in a row': [remedy('failed'), '=> settings.maxResumeAttempts', '=> Infinity'],
  'one continue for an empty balance': [remedy('balance'), '[FUNDS, ATTEMPTS]', '[ATTEMPTS]'],
  'a continue killed before output': [remedy('restart'), '[RESTART_LOOP, SILENT_KILL]', '[RESTART_LOOP]'],
  'a kill with nobody else to blame': [remedy('restart'), 'stop.note.sharedTurn === stop.turn &&', ''],
  'two excuses in a row': [remedy('restart'), 'silentContinues(counts) < RESTART_LIMIT', 'true'],
  'a suspect has the host to itself': ['recovery/line.ts', 'this.trial.isOn ||', ''],
  'room on a route that is rate limiting': ['recovery/throttle.ts', 'if (!limit) return Infinity', 'return Infinity'],
  'three continues after being crowded out': [remedy('crowded-out'), '< MOST_AFTER_LIMITS', '< Infinity'],
  'three quick restarts': [remedy('restart'), 'limit: () => RESTART_LIMIT', 'limit: () => Infinity'],
  'continues that finish no step': ['core/guards.ts', '[BUDGET, TOTAL_BUDGET,', '[TOTAL_BUDGET,'],
  'continues in all': ['core/guards.ts', '[BUDGET, TOTAL_BUDGET,', '[BUDGET,'],
  'one more continue, once': [remedy('restart'), 'reprieved ||= isReprieve', ''],
  'three slow continues': [remedy('slow-retry'), 'SLOW_WAITS_MS[slowTurns(at).length]', 'SLOW_WAITS_MS[0]'],
  maxWaitMs: [remedy('failed'), '+ at.settings.maxWaitMs', '+ Infinity'],
  scanWindowMs: ['core/plan.ts', '+ settings.scanWindowMs', '+ Infinity'],
  'a stated time': [remedy('failed'), 'statedTime(at.stop) ?? 0', '0'],
  'a Stop is final': [
    'core/history/turn.ts',
    "ending.kind === 'interrupted'",
    "ending.kind === 'interrupted' || ending.by === 'user'",
  ],
  'a Stop that the log lacks': ['core/history/unlogged-abort.ts', '|| !isCutOff(turn)', '|| true'],
  'a Stop just before a kill': ['recovery/note-keeper.ts', '{ aborted: session.abort() }', '{}'],
  'a permanent failure': [remedy('retry'), "failure?.class === 'transient'", "failure?.class === 'permanent' || $&"],
  'a waiting question': ['core/state.ts', 'if (wait) return', 'if (false) return'],
  'the reply goes first': ['recovery/queue-keeper.ts', 'if (isReply(situation, queued))', 'if (false)'],
  'queued input': ['core/input.ts', 'if (!isInputPending(situation))', 'if (true)'],
  'a cancel': ['core/stop.ts', "turn.wish === 'cancel'", 'false'],
  off: ['core/left-alone.ts', 'if (isTurnedOff(situation))', 'if (false)'],
  'a paused goal': [remedy('goal'), '=== goal.loadedAt ? goal : undefined', '=== goal.loadedAt ? goal : goal'],
  'a running turn': ['core/plan.ts', 'if (situation.running)', 'if (false)'],
  "another process's claim": ['own-state/owners.ts', '.includes(true)', ' && false'],
  'a missing provider': ['core/plan.ts', 'if (at.providerMissing &&', 'if (false &&'],
  'a log that is gone': ['core/plan.ts', 'if (situation.logGone)', 'if (false)'],
  'a missing project': ['core/obstacles.ts', 'if (projectMissing &&', 'if (false &&'],
  'a wake that killed the host': ['core/obstacles.ts', 'if (lostWakes >= MOST_LOST_ATTEMPTS)', 'if (false)'],
  'a read that killed the host': ['recovery/scan/host-store.ts', 'if (lost >= MOST_LOST_ATTEMPTS)', 'if (false)'],
  'a log that is too large': ['core/obstacles.ts', 'size.bytes > size.limit', 'false'],
  'an attempt that cannot be noted': ['own-state/attempts.ts', /if \(!(this.#records.update.*?\}\))\) throw.*/, '$1'],
  'wakes in flight': ['recovery/line.ts', '<= WAKES_AT_ONCE', '<= Infinity'],
  'a suspect is woken alone': ['recovery/line.ts', 'killedAWake ? WAKES_AT_ONCE : 1', '1'],
  'a claim outlasts a slow wake': ['recovery/deliver.ts', 'left === 0 && !host.live(id)', '!host.live(id)'],
  'news of a route': [
    'recovery/prober.ts',
    'if (JSON.stringify(known) !== note || (probed && unheard))',
    'if (waiting.get(id).pace && known?.down !== JSON.parse(note ?? null)?.down)',
  ],
  'a remedy from before it was on': ['core/first-on.ts', '< (firstOn?.[name] ?? Infinity)', '< 0'],
  'truncations in a row': [remedy('truncated'), '=> settings.maxTruncationResumes,', '=> Infinity,'],
  'one continue for no answer': [remedy('no-answer'), 'limit: () => 1', 'limit: () => Infinity'],
  'three continues for todos': [remedy('open-todos'), '[UNCHANGED, NUDGES]', '[UNCHANGED]'],
  'todos that have not changed': [remedy('open-todos'), '[UNCHANGED, NUDGES]', '[NUDGES]'],
  'todos after a Stop': ['core/history/fold.ts', 'followsOn: leadsOn(history)', 'followsOn: true'],
  'counts that last for a prompt': ['core/history/counts.ts', '{ ...NO_COUNTS, prompt: counts.prompt }', 'NO_COUNTS'],
  'steps that fall short': ['core/guards.ts', ' || after.fellShort', ''],
  'a key that passes probes': [
    remedy('credential'),
    'earnedContinue(at) ??',
    "({ kind: 'at', code: 'credential', dueAt: at.now }) ??",
  ],
  'one try for an unknown failure': [remedy('unrecognised'), "'unrecognised') > 0", "'unrecognised') > 99"],
  'probes end at maxWaitMs': [remedy('route'), '= [waitEnd(at), detailOf', '= [Infinity, detailOf'],
  'two compactions': [remedy('overflow'), '[COMPACTIONS, RESTART_LOOP]', '[RESTART_LOOP]'],
  'a compaction that kills the host': [remedy('overflow'), '[COMPACTIONS, RESTART_LOOP]', '[COMPACTIONS]'],
  'a summary that overflowed': [
    remedy('overflow'),
    "if (failure.class === 'permanent'",
    "if (failure.class === 'permanent') return atOnce('overflow')(at)\n$&",
  ],
  'a continue only once it shrank': [remedy('overflow'), "stop.shrank ? undefined : 'compact'", 'undefined'],
  'a stopped compaction': ['recovery/compactor.ts', "outcome === 'stopped'", 'false'],
  'an early end takes a refused probe': [
    remedy('route'),
    'const { recoveredAt } =',
    'const { answeredAt: recoveredAt } =',
  ],
  'early continues that fail': [remedy('early-reset'), '< EARLY_FAILURES', '< Infinity'],
  'one try of a key after a restart': [remedy('credential'), "'credential') > 0", "'credential') > 99"],
  'an answer after a truncated one': [remedy('truncated'), '!mayHaveAnswered(turn)', 'true'],
  'a short stated wait': [remedy('early-reset'), 'LONG_WAIT_MS = 10 * MINUTE', 'LONG_WAIT_MS = 0'],
  'a step from before the limit': ['recovery/prober.ts', 'startedAt > (known.downAt ?? 0)', 'true'],
  "a goal's rounds on a dead route": [remedy('goal-probe'), 'answeredAt === undefined', 'false'],
  'the grace for a queued message': ['core/input.ts', '+ settings.queueGraceMs', '+ 0'],
  maxTokensPerPrompt: ['core/guards.ts', 'TOTAL_BUDGET, TOKEN_BUDGET]', 'TOTAL_BUDGET]'],
  "subagents' tokens": ['recovery/spending.ts', 'before + tokens', '0'],
  'a goal past its tokens': ['core/goal-hold.ts', 'note.rearmedAt === goal.armedAt', 'false'],
  'a goal that a person re-armed': ['core/goal-hold.ts', 'note.rearmedAt === goal.armedAt', 'true'],
  'no round while a restart waits': ['core/goal-hold.ts', 'if (restartPending &&', 'if (false &&'],
  'one continue for each restart by a person': [
    remedy('restart'),
    '!!stop?.note.restartedAtTurns?.includes(turn) &&',
    '!!stop?.note.restartedAtTurns ||',
  ],
  'fallback: three returns': ['core/fallback/away.ts', '>= MOST_RETURNS - 1', '>= Infinity'],
  'fallback: no leaving after the last return': [remedy('fallback'), '&& hasWayBack', ''],
  'fallback: continues kept for the way home': [remedy('fallback'), '(isLastRound || isNearlySpent)', 'false'],
  'fallback: four moves to a model': ['core/fallback/choice.ts', '>= MOST_MOVES', '>= Infinity'],
  'fallback: a model that failed at the work': ['core/fallback/choice.ts', '!failed ||', 'true ||'],
  'fallback: a refusal on policy': [remedy('fallback'), '!stop.failure?.refused &&', ''],
  'fallback: a short wait': [remedy('fallback'), '+ settings.fallback.afterMs', '+ 0'],
  'fallback: off for a session': [remedy('fallback'), '!history.stays &&', ''],
  'fallback: a probe first': ['core/fallback/choice.ts', '= answersNow(facts, now)', '= true'],
  'fallback: its own model first': [remedy('fallback'), 'probesOwn && !refusesNow', 'false && !refusesNow'],
  'fallback: a conversation that does not fit': ['core/fallback/routes.ts', 'conversation.tokens > room', 'false'],
  'notify: each stop once': ['notify/news.ts', 'found.key !== circumstances.note.told?.[event]', 'found.key'],
  'notify: an hour of tries': ['notify/courier.ts', 'if (now >= end &&', 'if (now >= end + HOUR &&'],
  'notify: a stop that has ended': ['notify/notifier.ts', '?.stop !== key', '?.stop === null'],
  'notify: from before it was on': ['notify/news.ts', 'entry.at < circumstances.firstOn', 'false'],
  'now all: a Stop': ['core/plan.ts', 'return whyNotAmongAll(situation, state)', 'return undefined'],
  'fallback: a logged pick': ['core/fallback/away.ts', 'if (stint?.at === away.stintAt)', 'if (true)'],
  'fallback: a pick that is not logged': ['host/rerouting.ts', 'if (pick) steering', 'if (false) steering'],
  'fallback: the way back is in the log': ['core/fallback/logged.ts', '?? awayInLog(history, profile)', ''],
  'fallback: a back that the note lacks': ['core/fallback/away.ts', ' || isSameRoute(away.to, history.recalled)', ''],
  'fallback: a retry after back': ['recovery/fallback/router.ts', 'leftFallback(known, own)?.home', 'undefined'],
  'fallback: the gate': ['host/gate.ts', 'if (!other ||', 'if (true ||'],
  'fallback: a subagent comes back': [
    'recovery/fallback/switcher.ts',
    'if (back) this.router',
    'if (false) this.router',
  ],
  'a Stop on a full disk': ['own-state/refusals.ts', 'there.includes(name) ||', 'true ||'],
  'a Stop on a read-only disk': ['recovery/note-keeper.ts', 'if (isUnlogged &&', 'if (false &&'],
  'a session that a stranger may have': ['core/obstacles.ts', 'if (!otherHost ||', 'if (true ||'],
  'a host with the plugin is no stranger': ['recovery/strangers.ts', 'hosts.length > 0 ?', 'false ?'],
}

const copy = scratchFolder()
for (const entry of ['src', 'tests', 'docs', 'package.json', 'vitest.config.ts'])
  cpSync(join(ROOT, entry), join(copy, entry), { recursive: true })
symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction')

/** The quick ones first: most mutations are caught before the random histories are reached. */
const STAGES = ['quick', 'long']

function firstFailure() {
  return STAGES.reduce((failed, project) => failed ?? failureIn(project), undefined)
}

function failureIn(project) {
  const vitest = join(ROOT, 'node_modules', 'vitest', 'vitest.mjs')
  const args = [vitest, 'run', '--bail', '1', '--reporter', 'json', '--project', project, 'tests/simulation']
  const { testResults } = JSON.parse(
    spawnSync(process.execPath, args, { cwd: copy, encoding: 'utf8', maxBuffer: Infinity }).stdout,
  )
  return testResults.flatMap((file) => file.assertionResults).find(({ status }) => status === 'failed')?.fullName
}

try {
  const words = process.argv.slice(2)
  const chosen = Object.entries(MUTATIONS).filter(
    ([name]) => words.length === 0 || words.some((word) => name.includes(word)),
  )
  for (const [, [file, code, replacement]] of chosen) {
    const source = readFileSync(join(copy, 'src', file), 'utf8')
    if (source.replace(code, replacement) === source) throw new Error(`src/${file} no longer holds ${code}`)
  }
  if (firstFailure()) throw new Error('A test fails with no guard taken out')
  for (const [name, [file, code, replacement]] of chosen) {
    const path = join(copy, 'src', file)
    const source = readFileSync(path, 'utf8')
    writeFileSync(path, source.replace(code, replacement))
    const failed = firstFailure()
    writeFileSync(path, source)
    console.log(failed ? `caught  ${name}: ${failed}` : `MISSED  ${name}`)
    if (!failed) process.exitCode = 1
  }
} finally {
  removeFolder(copy)
}
