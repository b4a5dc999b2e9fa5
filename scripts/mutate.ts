// Takes each guard out in turn, in a copy of the project, and expects the simulation's tests to notice.
// Usage: npm run mutate -- [part of a mutation's name ...]
import { spawnSync } from 'node:child_process'
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { removeFolder, ROOT, scratchFolder } from '../tests/support/install-plugin.ts'

const remedy = (name) => `core/remedies/${name}.ts`
const NEXT_TRY = 'core/route/next-try.ts'
const MONITOR = 'recovery/observe/route-monitor.ts'
const CIRCLES = 'core/progress/circles.ts'
const REROUTE = 'core/fallback/reroute.ts'

/** The file under src/, the code that is the guard, and what stands in its place. */
const MUTATIONS = {
  'attempts in a row': [NEXT_TRY, '=> settings.maxResumeAttempts', '=> Infinity'],
  'one continue for an empty balance': [NEXT_TRY, '[FUNDS, ATTEMPTS]', '[ATTEMPTS]'],
  'a continue killed before output': [remedy('restart'), '[RESTART_LOOP, SILENT_KILL]', '[RESTART_LOOP]'],
  'a kill with nobody else to blame': [remedy('restart'), 'stop.note.sharedTurn === stop.turn &&', ''],
  'two excuses in a row': [remedy('restart'), 'silentContinues(counts) < RESTART_LIMIT', 'true'],
  'a suspect has the host to itself': ['recovery/act/line.ts', 'this.trial.isOn ||', ''],
  'room on a route that is rate limiting': [
    'recovery/observe/throttle.ts',
    'if (!limit) return Infinity',
    'return Infinity',
  ],
  'three continues after being crowded out': [NEXT_TRY, '< MOST_AFTER_LIMITS', '< Infinity'],
  'three quick restarts': [remedy('restart'), 'limit: () => RESTART_LIMIT', 'limit: () => Infinity'],
  'continues that finish no step': ['core/job/guards.ts', '[BUDGET, TOTAL_BUDGET,', '[TOTAL_BUDGET,'],
  'continues in all': ['core/job/guards.ts', '[BUDGET, TOTAL_BUDGET,', '[BUDGET,'],
  'one more continue, once': [remedy('restart'), 'reprieved ||= isReprieve', ''],
  'slow tries grow apart': ['core/route/wait.ts', 'SLOW_WAITS_MS[tries] ?? SLOWEST_WAIT_MS', 'SLOW_WAITS_MS[0]'],
  maxWaitMs: ['core/route/wait.ts', '(host.headless ? settings.headless : settings).maxWaitMs', 'Infinity'],
  'headless.maxWaitMs': ['core/route/wait.ts', 'host.headless ? settings.headless : settings', 'settings'],
  scanWindowMs: ['core/plan.ts', '+ settings.scanWindowMs', '+ Infinity'],
  'a stated time': [NEXT_TRY, 'statedTime(stop) ?? 0', '0'],
  'a Stop is final': [
    'core/history/turn.ts',
    "ending.kind === 'interrupted'",
    "ending.kind === 'interrupted' || ending.by === 'user'",
  ],
  'a Stop that the log lacks': ['core/history/unlogged-abort.ts', '|| !isCutOff(turn)', '|| true'],
  'a Stop just before a kill': ['recovery/observe/note-keeper.ts', '{ aborted: session.abort() }', '{}'],
  'a permanent failure': ['core/stop.ts', "!!failure && failure.class !== 'permanent'", '!!failure'],
  'a waiting question': ['core/plan.ts', 'const question = questionOf(history, note)', 'const question = undefined'],
  'the reply goes first': ['recovery/observe/queue-keeper.ts', 'if (isReply(situation, queued))', 'if (false)'],
  'queued input': ['core/queue/input.ts', 'if (!isInputPending(situation))', 'if (true)'],
  'a cancel': ['core/stop.ts', "turn.wish === 'cancel'", 'false'],
  off: ['core/left-alone.ts', 'if (isTurnedOff(situation))', 'if (false)'],
  'a paused goal': [remedy('goal'), '=== goal.loadedAt ? goal : undefined', '=== goal.loadedAt ? goal : goal'],
  'lost work is told once': ['core/job/background.ts', "from === 'us' && lost.length > 0", 'false'],
  'lost work of an earlier job': ['core/job/acts.ts', '    background: [],\n', ''],
  'lost work after a quiet day': [
    'recovery/reconcile.ts',
    'this.#env.notes.update(id, { background: undefined })',
    'void id',
  ],
  'lost work in a crash loop': [remedy('lost-work'), 'guards: [RESTART_LOOP]', 'guards: []'],
  'a report counts once it is heard': ['core/job/lost.ts', 'if (!note.background)', 'if (true)'],
  'a hold ends at a cancel': ['core/hold.ts', 'haltOf(history, note) ??', ''],
  'a hold ends where resuming is off': ['core/hold.ts', 'whyLeftAlone(parent)?.code ??', ''],
  'a hold counts its tries': ['recovery/act/holder.ts', 'withTry(hold, stoppage.now, stoppage.settings)', 'undefined'],
  'a job shares its wait': ['core/route/wait.ts', 'sinceHeld ?? stop.at', 'stop.at'],
  'a bad key is not held': ['core/plan.ts', "due.need === 'key' ||", ''],
  'a headless run revives nothing': ['recovery/gather/scope.ts', '!session.loaded || turn?.reloaded', 'false'],
  'a reminder that is too late': ['core/queue/reminders.ts', 'now - dueAt > settings.scanWindowMs', 'false'],
  'a reminder in a job that needs its owner': ['core/queue/reminders.ts', 'needsOwner ||', ''],
  'a reminder in a session that is left alone': ['core/queue/reminders.ts', '|| whyLeftAlone(situation)', ''],
  'a cycle of calls': [CIRCLES, 'repeatsOf(calls) >= END_AT_REPEATS', 'false'],
  'the model is told first': ['core/progress/brake.ts', '>= TELL_AT_REPEATS', '>= 20'],
  'a poll is never ended': ['core/progress/cycles.ts', 'at - earlier.at <= POLL_MS', 'true'],
  loopBrake: [CIRCLES, 'loopBrake && enabled', 'enabled'],
  'no brake where resuming is off': ['core/progress/brake.ts', '|| whyLeftAlone(', '|| !String('],
  'a braked goal starts no round': ['recovery/act/step-brake.ts', 'session.disarmGoal()', ''],
  'idle rounds are spaced': ['core/job/goal-hold.ts', 'gapAfterIdleMs(counts, settings) > 0', 'false'],
  'idle rounds are held': [CIRCLES, '?? Infinity', '?? MINUTE'],
  'three braked subagents': [CIRCLES, '>= MOST_BRAKED_SUBAGENTS', '>= Infinity'],
  'the cap between steps': ['core/progress/brake.ts', 'return isCapped(job) ?', 'return false ?'],
  'one continue for an answer that repeats': [remedy('repeating'), 'limit: () => 1', 'limit: () => Infinity'],
  'three announced steps': [remedy('announced-step'), ": mendsOf(counts, 'announced-step')", ': 0'],
  'a call between announced steps': [remedy('announced-step'), "mendsOf(counts, 'announced-idly') > 0", 'false'],
  'a running turn': ['core/plan.ts', 'if (session.running)', 'if (false)'],
  "another process's claim": ['own-state/owners.ts', '.includes(true)', ' && false'],
  'a missing provider': ['core/plan.ts', 'if (routing.providerMissing &&', 'if (false &&'],
  'a log that is gone': ['core/plan.ts', 'if (access.logGone)', 'if (false)'],
  'a missing project': ['core/obstacles.ts', 'if (access.projectMissing &&', 'if (false &&'],
  'a wake that killed the host': ['core/obstacles.ts', 'if (lostWakes >= MOST_LOST_ATTEMPTS)', 'if (false)'],
  'a read that killed the host': ['recovery/scan/host-store.ts', 'if (lost >= MOST_LOST_ATTEMPTS)', 'if (false)'],
  'a log that is too large': ['core/obstacles.ts', 'size.bytes > size.limit', 'false'],
  'an attempt that cannot be noted': ['own-state/attempts.ts', /if \(!(this.#records.update.*?\}\))\) throw.*/, '$1'],
  'wakes in flight': ['recovery/act/line.ts', '<= WAKES_AT_ONCE', '<= Infinity'],
  'a suspect is woken alone': ['recovery/act/line.ts', 'killedAWake ? WAKES_AT_ONCE : 1', '1'],
  'a claim outlasts a slow wake': ['recovery/act/deliver.ts', 'left === 0 && !host.live(id)', '!host.live(id)'],
  'news of a route': [MONITOR, 'known.revision !== revision', 'false'],
  'a stop from before an option was on': ['core/on-since.ts', '>= (onSinceOf(situation)[name] ?? Infinity)', '>= 0'],
  'truncations in a row': [remedy('truncated'), '=> settings.maxTruncationResumes,', '=> Infinity,'],
  'one continue for no answer': [remedy('no-answer'), 'limit: () => 1', 'limit: () => Infinity'],
  'three continues for todos': [remedy('open-todos'), '[UNCHANGED, NUDGES]', '[UNCHANGED]'],
  'todos that have not changed': [remedy('open-todos'), '[UNCHANGED, NUDGES]', '[NUDGES]'],
  'todos after the work has ended': ['core/history/fold.ts', 'followsOn: leadsOn(history)', 'followsOn: true'],
  'restarts outlast a completed turn': [
    'core/job/counts.ts',
    "...countProgress(counts, 'completion'),",
    "...countProgress({ ...counts, restarts: [] }, 'completion'),",
  ],
  'steps that fall short': ['core/job/guards.ts', ' || after.fellShort', ''],
  'a key that passes probes': [NEXT_TRY, "'answeredAt' : undefined", "'answeredAt' : 'answeredAt'"],
  'one quick try for an unknown failure': [NEXT_TRY, 'if (seemsUp && isFirst)', 'if (seemsUp)'],
  'probes end at maxWaitMs': [NEXT_TRY, /now < until/g, 'true'],
  'two compactions': [remedy('overflow'), '[COMPACTIONS, RESTART_LOOP]', '[RESTART_LOOP]'],
  'a compaction that kills the host': [remedy('overflow'), '[COMPACTIONS, RESTART_LOOP]', '[COMPACTIONS]'],
  'a summary that overflowed': [
    remedy('overflow'),
    "if (failure.class === 'permanent'",
    "if (failure.class === 'permanent') return atOnce('overflow')(stoppage)\n$&",
  ],
  'a continue only once it shrank': [remedy('overflow'), '=> !stop.shrank', '=> false'],
  'a stopped compaction': ['recovery/act/compactor.ts', "outcome === 'stopped'", 'false'],
  'an early end takes a refused probe': [NEXT_TRY, '[times.recoveredAt,', '[times.answeredAt,'],
  'early continues that fail': [NEXT_TRY, '< MOST_EARLY_FAILURES', '< Infinity'],
  'one try of a key after a restart': [NEXT_TRY, "'credential') === 0", "'credential') < 99"],
  'an answer after a truncated one': [remedy('truncated'), '!mayHaveAnswered(turn)', 'true'],
  'a short stated wait': [NEXT_TRY, 'stop.at + LONG_WAIT_MS', 'stop.at'],
  'a step from before the limit': [MONITOR, 'startedAt > downAt', 'true'],
  "a goal's rounds on a dead route": ['core/means.ts', '&& due.isBlind', '&& false'],
  'the grace for a queued message': ['core/queue/input.ts', '+ settings.queueGraceMs', '+ 0'],
  maxTokensPerPrompt: ['core/job/guards.ts', 'TOTAL_BUDGET, TOKEN_BUDGET,', 'TOTAL_BUDGET,'],
  "subagents' tokens": ['recovery/observe/spending.ts', 'before + tokens', '0'],
  'a goal past its tokens': ['core/job/goal-hold.ts', 'return isCapped(situation)', 'return false'],
  'a goal that a person re-armed': ['core/progress/brake.ts', '|| isPersonsGoal', ''],
  'no round while a restart waits': ['core/job/goal-hold.ts', '(host.restartPending &&', '(false &&'],
  'one continue for each restart by a person': [
    remedy('restart'),
    '!!stop?.note.restartedAtTurns?.includes(turn) &&',
    '!!stop?.note.restartedAtTurns ||',
  ],
  'fallback: three returns': ['core/fallback/away.ts', '>= MOST_RETURNS - 1', '>= Infinity'],
  'fallback: no leaving after the last return': [REROUTE, '&& hasWayBack', ''],
  'fallback: continues kept for the way home': [REROUTE, 'return isLow &&', 'return false &&'],
  'fallback: four moves to a model': ['core/fallback/choice.ts', '>= MOST_MOVES', '>= Infinity'],
  'fallback: a model that failed at the work': ['core/fallback/choice.ts', '!failed ||', 'true ||'],
  'fallback: a refusal on policy': [REROUTE, '&& !isRefused(stoppage) && hasWayBack', '&& hasWayBack'],
  'fallback: a short wait': [REROUTE, '+ settings.fallback.afterMs', '+ 0'],
  'fallback: off for a session': [REROUTE, '!history.stays && ', ''],
  'fallback: a probe first': ['core/fallback/choice.ts', 'if (answers(route, now - ANSWER_HOLDS_MS))', 'if (true)'],
  'fallback: its own model first': [REROUTE, 'const isUnheard =', 'const isUnheard = false &&'],
  'fallback: a conversation that does not fit': ['core/fallback/routes.ts', 'conversation.tokens > room', 'false'],
  'notify: each stop once': ['notify/news.ts', '!isTold(found.key, circumstances.note.told?.[event])', 'true'],
  'notify: a day of tries': ['notify/courier.ts', 'isFinal || isOld', 'isFinal'],
  'notify: a final refusal': ['notify/courier.ts', 'isFinal || isOld', 'isOld'],
  'notify: an end whose note is gone': ['notify/news.ts', 'note.ran && ', ''],
  'notify: no retry after a restart': ['notify/courier.ts', 'letter.refusedWith === this.#fingerprint', 'false'],
  'notify: ever more rarely': ['notify/courier.ts', '(now - at) / 4', '0'],
  'notify: a stop that has ended': ['notify/notifier.ts', '?.stop !== key', '?.stop === null'],
  'notify: from before it was on': ['notify/news.ts', 'entry.at < circumstances.onSince', 'false'],
  'now all: a Stop': ['core/request.ts', 'return whyNotAmongAll(situation, state)', 'return undefined'],
  'fallback: a logged pick': ['core/fallback/away.ts', 'if (stint?.at === away.stintAt)', 'if (true)'],
  'fallback: a pick that is not logged': ['host/rerouting.ts', 'if (pick) steering', 'if (false) steering'],
  'fallback: the way back is in the log': ['core/fallback/logged.ts', '(noted ?? logged)', 'noted'],
  'fallback: a note that missed a move': ['core/fallback/logged.ts', 'isStale ? logged', 'false ? logged'],
  'fallback: a back that the note lacks': ['core/fallback/away.ts', ' || isSameRoute(away.to, history.recalled)', ''],
  'fallback: a retry after back': ['recovery/act/router.ts', 'leftFallback(known, own)?.home', 'undefined'],
  'fallback: the gate': ['host/gate.ts', 'if (!other ||', 'if (true ||'],
  'fallback: a subagent comes back': ['recovery/act/switcher.ts', 'if (back) this.router', 'if (false) this.router'],
  'a Stop on a full disk': ['own-state/refusals.ts', 'there.includes(name) ||', 'true ||'],
  'a Stop on a read-only disk': ['recovery/observe/note-keeper.ts', 'if (isUnlogged &&', 'if (false &&'],
  'a session that a stranger may have': ['core/obstacles.ts', 'if (!otherHost ||', 'if (true ||'],
  'a host with the plugin is no stranger': ['recovery/gather/strangers.ts', 'hosts.length > 0 ?', 'false ?'],
  'job: restarts outlast a new job': ['core/job/acts.ts', '{ ...NO_COUNTS, restarts: counts.restarts }', 'NO_COUNTS'],
  'job: a new one only once the last is over': ['core/job/acts.ts', '|| !isOver(history, startedAt, settings)', ''],
  'job: open while its commands run': ['core/job/acts.ts', 'job.background.length + job.lost.length === 0 && ', ''],
  'job: time to tell its ending': ['core/job/acts.ts', ' || restedMs < SETTLING_MS', ''],
  'job: no nudge after a pause': ['core/means.ts', 'isPaused || ', ''],
  'job: a Stop outlasts a report': ['core/job/halt.ts', ': earlierHalt(history, note)', ': undefined'],
  'job: a question outlasts a report': ['core/job/halt.ts', 'return job.question ??', 'return'],
  'job: a goal that is not complete': ['core/job/ending.ts', 'if (!job.hasGoal ||', 'if (true ||'],
  'job: a command that still runs': ['core/job/ending.ts', 'if (session.background)', 'if (false)'],
  "job: another host's background work": ['core/job/ending.ts', " || situation.access.elsewhere === 'loaded'", ''],
  'job: too old, and still told': ['core/job/ending.ts', ' && !note.ran', ''],
  'route: slow tries': [NEXT_TRY, '|| now >= tryAt)', ')'],
  'route: three slow tries for an unknown failure': [NEXT_TRY, '< MOST_SLOW_IF_UNRECOGNISED', '< Infinity'],
  'route: the last continues are kept': [NEXT_TRY, 'return isKept ?', 'return false ?'],
  'route: a new kind of refusal is news once': [
    'core/route/health.ts',
    '!refusals.includes(kind)',
    'refusals.at(-1) !== kind',
  ],
  'route: probes thin out under a limit': ['core/route/probes.ts', 'isLimit ? GAP', 'false ? GAP'],
  'route: neverProbe': ['core/route/health.ts', ' && !neverProbe.includes(route.provider)', ''],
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
  const stale = chosen.filter(([, [file, code, replacement]]) => {
    const source = readFileSync(join(copy, 'src', file), 'utf8')
    return source.replace(code, replacement) === source
  })
  if (stale.length > 0) throw new Error(`The source no longer holds: ${stale.map(([name]) => name).join('; ')}`)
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
