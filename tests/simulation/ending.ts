// What the referee asks once the faults have ended and the plugin has had hours to act.
import { readFileSync } from 'node:fs'
import { shortfallOf, spentOn } from './bounds.ts'
import { OVERFLOW, REFUSALS, TOKENS_PER_ANSWER } from './provider.ts'
import { continuesOf, triesOf } from './tally.ts'
import { admitted, commandsIn, endingOf, goalOf, isOurs, isPersons, isWaiting } from './transcript.ts'
import { lastTurn, namedChildren, queuesOf, turnsOf } from './transcript.ts'

/** Each reason's words as the manual gives them, which is what a person searches for. */
const MANUAL = readFileSync(new URL('../../docs/why-not-resumed.md', import.meta.url), 'utf8')
const WORDS = new Map([...MANUAL.matchAll(/^\| (.+?) \| `([\w-]+)` \|/gm)].map(([, words, code]) => [code, words]))

const lastActivity = (turn) => turn.findLast(({ type }) => /^(turn|step|tool|assistant|user)\//.test(type))?.time ?? 0

const isRefusal = (ending) => ending?.error?.code === 'INVALID_REQUEST'

const isOnList = ({ standing }) => ['needs-you', 'waiting', 'running'].includes(standing)

const hasEarlierAnswer = (turn) =>
  turn.some(({ type, data }) => type === 'assistant/message' && /^(Done|I will)/.test(data.message.content[0].text))

/** For each reason that a session may rest with, whether the history bears it out. */
function justifications(world, id) {
  const { referee, settings } = world
  const now = world.time.now()
  const rows = world.rows(id)
  const turn = lastTurn(rows)
  const ending = endingOf(turn)
  const goal = goalOf(rows)
  const { failingSince } = continuesOf(rows)
  const tried = (least) => triesOf(rows) >= least
  const waiting = () => isWaiting(turn) && !referee.isKnownAborted(turn)
  const removedSince = turn.some(({ data }) => data.outcome === 'canceled')
  // With no record of the exit, the way in which a later host closed the turn is taken at its word.
  const unrecordedExit = referee.unnoted.has(turn[0])
  const diedTwice = referee.deathsWhileLoading.get(id) >= 2
  const shortfall = shortfallOf(turn)
  const isOff = commandsIn(rows).findLast((word) => word === 'off' || word === 'on') === 'off'
  const asked = admitted(turn).some((message) => isPersons(message) || isOurs(message))
  const inRound = admitted(turn).some(({ source }) => source.kind === 'goal')
  // A clock that was set back puts a stop before the time at which its remedy was first on.
  const beforeFirstOn = lastActivity(turn) < Math.max(...Object.values(world.ownState('.')[0]?.firstOn ?? {}))
  const isOwedNudge = shortfall === 'no-answer' || (shortfall === 'todos' && settings.nudge.openTodos)
  const needsNoNudge = () => !isOwedNudge || !asked || inRound || beforeFirstOn || hasEarlierAnswer(turn)
  const summaries = [...world.logs.keys()]
    .flatMap(world.rows)
    .filter(({ type, data }) => data.usage && type !== 'assistant/message')
  const allTokens = (referee.answersGiven() + summaries.length) * TOKENS_PER_ANSWER
  const isHeldForGood =
    settings.skipWhenInputPending || isOff || beforeFirstOn || referee.wasAborted(turn) || unrecordedExit
  const hasNoGrace =
    ['completed', 'blocked'].includes(ending?.kind) ||
    isRefusal(ending) ||
    justifiedAnswer() ||
    commandsIn(turn).includes('cancel')
  function justifiedAnswer() {
    return turn.some(({ type, data }) => type === 'assistant/message' && data.message.content[0].type !== 'tool-call')
  }
  return {
    completed: () => ending?.kind === 'completed' && needsNoNudge(),
    answered: justifiedAnswer,
    'no-turn': () => !rows.some(({ type }) => type === 'step/start'),
    running: waiting,
    question: waiting,
    'plan-review': waiting,
    approval: waiting,
    queued: () =>
      (Object.values(queuesOf(rows)).flat().some(isPersons) && (isHeldForGood || hasNoGrace)) ||
      world.ownState('sessions').some((note) => note.session === id && note.dropped),
    'goal-armed': () => removedSince && world.ownerOf(id)?.agents.get(id).armed,
    stopped: () => referee.wasAborted(turn) || (unrecordedExit && turn.some(({ data }) => data.interrupted)),
    aborted: () => unrecordedExit && ending?.kind === 'aborted',
    // The key was mended before any probe had been refused, or the one try is spent.
    permanent: () =>
      shortfall === 'key' ||
      isRefusal(ending) ||
      (shortfall === 'strange' && (tried(1) || beforeFirstOn)) ||
      (shortfall === 'overflow' && beforeFirstOn) ||
      (unrecordedExit && ending?.error?.code === 'UNKNOWN'),
    ended: () => ending?.kind === 'blocked' || (shortfall === 'truncated' && beforeFirstOn),
    cancelled: () => commandsIn(turn).includes('cancel') || referee.stoppedCompactions.has(turn[0]),
    'keeps-truncating': () => shortfall === 'truncated' && tried(settings.maxTruncationResumes),
    'never-answers': () => shortfall === 'no-answer' && tried(1),
    'todos-unchanged': () => !!spentOn(rows).list?.includes('pending') && tried(1),
    'todo-nudges': () => !!spentOn(rows).list?.includes('pending') && tried(3),
    'keeps-overflowing': () => shortfall === 'overflow' && tried(2),
    'cannot-compact': () =>
      [OVERFLOW, ...Object.values(REFUSALS).map(({ failure }) => failure())].some(
        ({ message }) => message === turn.findLast(({ type }) => type === 'compaction/end')?.data.error,
      ),
    'token-budget': () => tried(1) && allTokens >= settings.maxTokensPerPrompt,
    off: () => isOff,
    'goal-inactive': () =>
      goal.byPerson ||
      goal.phase === 'blocked' ||
      (goal.phase === 'paused' && referee.unnoted.has(goal.id)) ||
      !admitted(turn).some(({ source }) => source.goalId === goal.id),
    'out-of-rounds': () => goal.rounds >= goal.maxGoalRounds,
    'silent-kill': () => tried(2) || diedTwice,
    unreadable: () => diedTwice,
    'restart-loop': () => tried(3),
    budget: () => tried(settings.maxResumesPerPrompt),
    'total-budget': () => tried(settings.maxResumesPerPrompt * 10),
    'top-up': () => (ending?.error?.status === 402 || shortfall === 'overflow') && tried(1),
    'work-refused': () => tried(3),
    'too-old': () => now - lastActivity(turn) > settings.scanWindowMs,
    'too-far': () => now - failingSince > settings.maxWaitMs,
    'waited-out': () => now - failingSince >= settings.maxWaitMs,
    // A host that could write no own state is like one without the plugin.
    'maybe-elsewhere': () => referee.ranUnnoted.has(id) && (world.inContainers || world.running().length > 1),
    // A dead owner's claim is pruned in the end, and its rows then look like a stranger's.
    'written-elsewhere': () =>
      turn.some((row) => referee.fromTheFuture.has(row)) ||
      now - lastActivity(turn) > settings.scanWindowMs + settings.maxWaitMs,
  }
}

function isGoalStranded(world, id) {
  const { referee, settings } = world
  const rows = world.rows(id)
  const goal = goalOf(rows)
  if (!goal || referee.paused.has(goal.id) || referee.unnoted.has(goal.id)) return false
  if (goal.phase === 'blocked' || goal.rounds >= goal.maxGoalRounds) return false
  const from = rows.findLastIndex(({ type, data }) => type === 'goal/change' && data.operation !== 'pause')
  const since = rows.slice(from)
  // The turn that was running as the goal was set counts too.
  const turns = turnsOf(rows).filter((turn) => turn.at(-1).seq >= from)
  const ended =
    turns.some(referee.wasAborted) ||
    commandsIn(since).includes('cancel') ||
    since.some(({ data }) => data.reason?.kind === 'blocked' || isRefusal(data.reason)) ||
    turns.some(([start]) => referee.stoppedCompactions.has(start))
  const abandoned = turns.some((turn, index) => turns[index + 1]?.[0].time - lastActivity(turn) > settings.scanWindowMs)
  return !ended && !abandoned && admitted(since).some(({ source }) => source.goalId)
}

/** Subagents that a restart cut off, lately, and that their parent has not heard of. */
function untoldChildren(world, id) {
  const named = namedChildren(world.rows(id))
  return [...world.logs.values()]
    .filter(({ header }) => header.parentSession === id && header.origin && !named.includes(header.id))
    .filter(({ header, rows }) => {
      // Only a third read could show how it ended, and the referee forbids that one.
      if (!world.disk.root && world.referee.deathsWhileLoading.get(header.id) >= 2) return false
      const turn = lastTurn(rows)
      const recent = world.time.now() - lastActivity(turn) < world.settings.scanWindowMs
      const knowable = !world.referee.unnoted.has(turn[0]) && !turn.some((row) => world.referee.fromTheFuture.has(row))
      return recent && knowable && world.referee.wasCutOff(turn) && !world.referee.wasAborted(turn)
    })
    .map(({ header }) => header.id)
}

export function checkEnd(world, id, status) {
  const fault = (why) => world.violate(`${id}: ${why} (${JSON.stringify(status)})`)
  if (status.action !== 'none') fault('work is still planned')
  else if (!justifications(world, id)[status.code]?.()) fault('the reason does not fit what happened')
  if (!status.reason.startsWith(WORDS.get(status.code))) fault('the reason is not in the words of the manual')
  world.referee.moves.checkEnd(id, status)
  // A log that could not be read shows its way back once the person has opened it, and is checked then.
  if (status.state !== 'unreadable') world.referee.moves.checkWayBack(id, status)
  // What the panel and the notifier go by must agree with a fresh status.
  const listed = (world.ownerOf(id) ?? world.running().find(({ recovery }) => recovery)).recovery.index.get(id)?.status
  const isRecent = world.time.now() - lastActivity(lastTurn(world.rows(id))) < world.settings.scanWindowMs
  if (listed ? listed.standing !== status.standing && [listed, status].some(isOnList) : isRecent && isOnList(status))
    fault(`the index has it as ${listed?.standing} (${listed?.code})`)
  if (!['completed', 'answered'].includes(status.code)) return
  if (isGoalStranded(world, id)) fault('a goal was left disarmed')
  for (const child of untoldChildren(world, id)) fault(`it was never told of ${child}`)
}

export function checkNothingLost(world, id, status) {
  const { referee } = world
  const rows = world.rows(id)
  const known = new Set([...admitted(rows), ...Object.values(queuesOf(rows)).flat()].map((message) => message.id))
  // A session that looks like another process's is not touched. Its record then keeps the messages.
  const foreign = status.code === 'written-elsewhere' || lastTurn(rows).some((row) => referee.fromTheFuture.has(row))
  const note = foreign ? world.ownState('sessions').find(({ session }) => session === id) : undefined
  for (const { message } of note?.dropped?.messages ?? []) known.add(message.id)
  for (const typed of referee.order.get(id) ?? []) {
    if (known.has(typed) || referee.deleted.has(typed) || referee.unnoted.has(typed)) continue
    const inserted = rows.findLastIndex(({ data }) => data.inserted?.some((message) => message.id === typed))
    // The host itself drops a message when a Stop falls between its claim and its admission.
    const taker = turnsOf(rows).findLast(
      (turn) =>
        turn[0].seq > inserted &&
        admitted(turn).length === 0 &&
        (referee.wasAborted(turn) || referee.unnoted.has(turn[0])),
    )
    const lostByHost = inserted < 0 || !!taker
    // What a kill swallowed stays in a log that is left alone, and comes back with the person's next message.
    const leftInLog = status.code === 'written-elsewhere' && admitted(lastTurn(rows)).length === 0
    if (!(lostByHost || leftInLog) || (referee.promised.has(typed) && !taker)) world.violate(`${id}: ${typed} was lost`)
  }
}

/** What could not be made again may stay while the store is empty, which may be a disk that is not mounted. */
export function checkForgotten(world) {
  for (const { session, ran } of world.ownState('sessions')) {
    if (world.gone.has(session) && !world.ownerOf(session) && ran && !world.emptiedStore)
      world.violate(`${session}: its note outlived its log`)
  }
}
