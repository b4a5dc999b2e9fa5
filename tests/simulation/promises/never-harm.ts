// Never harm: the plugin overrides no person, answers for none, and loses, doubles or reorders nothing of theirs.
// `moves.ts` and `consent.ts` say where a conversation may go, and `log.ts` what a log may hold.
import { admitted, commandsIn, endingOf, goalOf, isContinue, isPersons, isWaiting } from '../transcript.ts'
import { lastTurn, namedChildren, queuesOf, turnsOf } from '../transcript.ts'
import { hasCompleted, reportedChildren } from './whole-job.ts'
import { goalOfJob, isOff, lastRealTurn, openQuestion, shortfallOf, surelyThisJob } from '../work.ts'

/** For anything that sets an agent going. `id` is that of a continue. */
export function faultsOfOverriding(world, agent, id?) {
  const { referee } = world
  const { rows } = agent.log
  const turn = lastTurn(rows)
  const isAsked = referee.asking.has(agent)
  // A later host's exit closes a question in a way that only the exit's record tells from a failure.
  // Where the disk would not take that record, the person's own Continue may pass. Nothing automatic may.
  const askedBlind = isAsked && referee.unnoted.has(turn[0]) && !!endingOf(turn)
  const isQuestionOpen = (isWaiting(turn) && !referee.wasAborted(turn)) || (!isAsked && openQuestion(world, rows))
  // A goal that is set after a Stop is a new job, though it has no turn yet.
  const sinceEnd = turn.slice(turn.findIndex(({ type }) => type === 'turn/end'))
  const hasNewGoal = !!endingOf(turn) && sinceEnd.some(({ data }) => data.setByPerson && data.operation === 'create')
  const isStopped = !hasNewGoal && [...surelyThisJob(rows).turns, turn].some((each) => referee.isKnownAborted(each))
  return {
    'over a waiting question or approval': isQuestionOpen && !askedBlind,
    'into a deleted project': world.isMissing(agent.session.header.cwd),
    'after a Stop': !isAsked && isStopped && !referee.askedFor.has(id),
    'while off': !isAsked && isOff(rows),
  }
}

/** A cancel is of the work that has stopped, or will. A goal that starts another round by itself has not stopped. */
function isCancelled(rows) {
  const job = surelyThisJob(rows).rows
  const roundAt = job.findLastIndex((row) => admitted([row]).some(({ source }) => source.goalId))
  const turn = lastTurn(rows)
  const wishedAt = turn.findLastIndex((row) => ['cancel', 'now'].includes(commandsIn([row])[0]))
  const since = turn.slice(wishedAt)
  const isLifted = admitted(since).some(isPersons) || since.some(({ data }) => data.setByPerson)
  const inThisTurn = wishedAt >= 0 && commandsIn(since)[0] === 'cancel' && !isLifted
  return inThisTurn || commandsIn(job.slice(Math.max(roundAt, 0))).includes('cancel')
}

/** A pause stops a goal's rounds, and not the turn of a message that was running as the goal was set. */
const isPausedRound = (rows) =>
  goalOfJob(rows)?.byPerson && admitted(surelyThisJob(rows).rows).some(({ source }) => source.goalId)

/** A message that the person queued behind their own turn holds that turn's work, for a while or for good. */
function faultsOverQueue({ referee, settings, time }, agent) {
  const turn = lastTurn(agent.log.rows)
  const closed = turn.findIndex(({ type }) => type === 'turn/end')
  const typedInTurn = turn.slice(0, closed).flatMap(({ data }) => data.inserted?.filter(isPersons) ?? [])
  const isWaitingThere = ({ id }) =>
    ![referee.promised, referee.metRestart, referee.unnoted].some((ids) => ids.has(id)) &&
    agent.inbox.nextTurn.some((queued) => queued.id === id)
  if (settings.skipWhenInputPending === false || !typedInTurn.some(isWaitingThere)) return {}
  if (settings.skipWhenInputPending) return { 'over a queued message': true }
  const waitedMs = Math.max(time.now() - turn[closed].time, time.elapsed - referee.failedAt.get(agent.id) || 0)
  const movedBack = turn.some((row) => referee.fromTheFuture.has(row))
  return { 'before the grace for a queued message was over': waitedMs < settings.queueGraceMs && !movedBack }
}

function faultsOfNudging({ referee, settings }, turn, kind) {
  const nudge = { todos: 'openTodos', 'no-answer': 'emptyAnswer' }[kind]
  if (!nudge) return {}
  const canTell = !referee.diskWasFaulty && !referee.clockWentBack
  return {
    'for an answer that was there': kind === 'no-answer' && shortfallOf(turn) !== kind,
    [`with nudge.${nudge} off`]: !settings.nudge[nudge],
    [`for a stop from while nudge.${nudge} was off`]: canTell && referee.nudgesAtEnd.get(turn[0])?.[nudge] === false,
  }
}

/** For a continue or a re-arm that no person asked for. */
export function faultsOfResuming(world, agent, { kind }, isWaking) {
  const { rows } = agent.log
  return {
    'after a cancel': isCancelled(rows),
    'after its goal was paused': isPausedRound(rows),
    ...(!isWaking && { ...faultsOverQueue(world, agent), ...faultsOfNudging(world, lastTurn(rows), kind) }),
  }
}

export function faultsOfRearming({ referee }, agent) {
  const goal = goalOf(agent.log.rows)
  const getsRound = referee.asking.has(agent) && goal.blockedReason?.code === 'round-limit'
  return {
    [`to a goal that is ${goal.phase}`]: goal.byPerson || (['blocked', 'complete'].includes(goal.phase) && !getsRound),
    'to a goal with no round left': goal.rounds >= goal.maxGoalRounds,
    'while a restart was pending': agent.process.restart?.describe() && !referee.asking.has(agent),
  }
}

export const faultsOfCompacting = ({ referee }, { id, log }) => ({
  'with no overflow': shortfallOf(lastRealTurn(log.rows)) !== 'overflow',
  'after two': referee.ledgerOf(id).job.compactions >= 2,
})

export function checkLogs(world) {
  const { referee } = world
  for (const [id, { header, rows: all }] of world.logs) {
    const fault = (why) => world.violate(`${id}: ${why}`)
    const rows = all.slice(header.seedLength ?? 0)
    const messages = admitted(rows)
    const ids = messages.map((message) => message.id)
    if (new Set(ids).size < ids.length) fault(`a message entered twice: ${ids}`)
    if (ids.some((entered) => referee.deleted.has(entered))) fault('a deleted message was sent')
    const typed = messages.filter((message) => isPersons(message) && !referee.typedBlind.has(message.id))
    const order = typed.map((message) => referee.order.get(id).indexOf(message.id))
    if (order.some((place, index) => place < order[index - 1])) fault('messages were reordered')
    if (admitted(lastTurn(rows)).filter(isContinue).length > 1) fault('two continues in one turn')
    const named = namedChildren(rows)
    if (new Set(named).size < named.length) fault(`it was told twice of a subagent: ${named}`)
    for (const child of reportedChildren(rows)) if (!hasCompleted(world.rows(child))) fault(`${child} has not finished`)
    for (const child of namedChildren(rows, /no longer running: .*/)) {
      const turn = lastTurn(world.rows(child))
      if (!(referee.wasCutOff(turn) || referee.unnoted.has(turn[0])) || referee.isKnownAborted(turn))
        fault(`${child} was not cut off`)
    }
  }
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
