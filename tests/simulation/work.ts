// How a session's work stands, as its owner would say after reading the conversation.
import { SHORTFALLS } from './provider.ts'
import { admitted, commandsIn, endingOf, goalOf, isOurs, isPersons, isReminder, isWaiting } from './transcript.ts'
import { queuesOf, turnsOf } from './transcript.ts'

const blocksOf = (turn) => turn.findLast(({ type }) => type === 'assistant/message')?.data.message.content ?? []

/** How a turn's rows fall short, if they do. */
export function shortfallOf(turn) {
  const ending = endingOf(turn)
  if (ending?.error?.code === 'CONTEXT_WINDOW_EXCEEDED') return 'overflow'
  if (ending?.kind === 'max-tokens') return 'truncated'
  if (ending && !['completed', 'interrupted'].includes(ending.kind)) return undefined
  const [{ type, text = '' } = {}] = blocksOf(turn)
  if (type === 'reasoning' || text.startsWith('<tool_call>')) return 'no-answer'
  return text.startsWith('I will now') ? 'todos' : undefined
}

export const todosOf = (rows) => JSON.stringify(rows.findLast(({ type }) => type === 'todo/write')?.data.todos)

/** A message that was deleted as the host woke for it leaves a turn with no step, which changes nothing. */
const isEmptyWake = (turn) => endingOf(turn)?.kind === 'completed' && !turn.some(({ type }) => type === 'step/start')

export const lastRealTurn = (rows) => turnsOf(rows).findLast((turn) => !isEmptyWake(turn)) ?? []

export const lastActivity = (turn) =>
  turn.findLast(({ type }) => /^(turn|step|tool|assistant|user)\//.test(type))?.time ?? 0

export const isOff = (rows) => commandsIn(rows).findLast((word) => word === 'off' || word === 'on') === 'off'

export const isRefusal = (ending) => ending?.error?.code === 'INVALID_REQUEST'

/** The model had its last word, though the host may have gone down before it closed the turn. */
export function isAnswered(turn) {
  if (endingOf(turn)?.kind === 'completed') return true
  const last = turn.findLast(({ type }) => /^(step\/start|assistant\/message|tool\/call)/.test(type))
  if (last?.type !== 'assistant/message' || last.data.interrupted) return false
  const [block] = last.data.message.content
  return block.type !== 'tool-call' && block.text !== SHORTFALLS.truncated.content[0].text
}

const messagesIn = (row) => [...(row.data.inserted ?? []), ...admitted([row])]

export const isAct = (row) =>
  !!row.data.setByPerson || messagesIn(row).some(isPersons) || commandsIn([row])[0] === 'now'

const goesOnAfter = (turn, at) => turn.some(({ type, seq }) => seq > at && /^(step|turn)\//.test(type))

/** The rows since a person last wrote, pressed Continue or set a goal, and the turns that went on after that. */
export function sinceAct(rows) {
  const at = rows.findLastIndex(isAct)
  return { rows: rows.slice(Math.max(at, 0)), turns: turnsOf(rows).filter((turn) => goesOnAfter(turn, at)) }
}

/** The same, less all that came before a schedule's turn, which may have begun a job of its own. */
export function surelyThisJob(all) {
  const { rows, turns } = sinceAct(all)
  const at = rows.findLastIndex((row) => messagesIn(row).some(isReminder))
  if (at < 0) return { rows, turns }
  return { rows: rows.slice(at), turns: turns.filter((turn) => goesOnAfter(turn, rows[at].seq)) }
}

/** The turn whose question, plan or approval nobody has answered, stopped or dismissed. */
export function openQuestion({ referee }, rows) {
  const last = lastRealTurn(rows)
  const isDismissed = (turn) => commandsIn(rows.slice(turn[0].seq)).includes('cancel')
  const earlier = sinceAct(rows).turns.filter((turn) => !referee.unnoted.has(turn[0]) && !isDismissed(turn))
  return [...earlier, last].find((turn) => isWaiting(turn) && !referee.wasAborted(turn))
}

/** Wider than `openQuestion`: a message or a goal from before the question was cut off need not be its answer. */
export function mayAwaitAnswer({ referee }, rows) {
  const turn = turnsOf(rows).findLast((each) => isWaiting(each) && !referee.wasAborted(each))
  const closedAt = turn?.find(({ type }) => type === 'turn/end')?.seq
  if (closedAt === undefined) return false
  const queued = rows.slice(0, closedAt).flatMap(({ data }) => data.inserted?.map(({ id }) => id) ?? [])
  const isPutBack = (row) => row.data.inserted?.every(({ id }) => queued.includes(id))
  return !rows.slice(closedAt).some((row) => isAct(row) && !isPutBack(row))
}

/** The goal, if this job has worked on it or was begun by it. */
export function goalOfJob(rows) {
  const goal = goalOf(rows)
  const job = surelyThisJob(rows)
  const isRound = ({ source }) => source.goalId === goal.id
  return goal && (admitted(job.rows).some(isRound) || job.rows[0]?.data.goal?.id === goal.id) ? goal : undefined
}

/** An active goal outlasts the person's other messages, but not their Stop, or a crash of days ago. */
function isGoalOwed({ referee, settings }, rows) {
  const goal = goalOf(rows)
  if (!goal || referee.paused.has(goal.id) || referee.unnoted.has(goal.id)) return false
  if (['blocked', 'complete'].includes(goal.phase) || goal.rounds >= goal.maxGoalRounds) return false
  const from = rows.findLastIndex(({ type, data }) => type === 'goal/change' && data.operation !== 'pause')
  const since = rows.slice(from)
  // The turn that was running as the goal was set counts too.
  const turns = turnsOf(rows).filter((turn) => turn.at(-1).seq >= from)
  const ended =
    turns.some((turn) => referee.wasAborted(turn) || referee.stoppedCompactions.has(turn[0])) ||
    commandsIn(since).includes('cancel') ||
    since.some(({ data }) => data.reason?.kind === 'blocked' || isRefusal(data.reason))
  const hasFailed = (turn) => endingOf(turn)?.kind === 'error' && !referee.wasCutOff(turn)
  const isStale = (turn, next) => !hasFailed(turn) && next?.[0].time - lastActivity(turn) > settings.scanWindowMs
  const abandoned = turns.some((turn, index) => isStale(turn, turns[index + 1]))
  return !ended && !abandoned && admitted(since).some(({ source }) => source.goalId)
}

export function hasBackgroundWork(world, id, jobOf = surelyThisJob) {
  const process = world.ownerOf(id)
  const { rows } = jobOf(world.rows(id))
  const running = process?.commands.runningCalls() ?? []
  return rows.some(({ type, data }) => type === 'tool/call' && running.includes(data.callId))
}

/** Why nobody could call the work finished. Gives nothing where it is, or where people might differ. */
export function whyUnfinished(world, id) {
  const { referee } = world
  const rows = world.rows(id)
  const turn = lastRealTurn(rows)
  const goal = goalOfJob(rows)
  if (turn.length === 0) return undefined
  if (openQuestion(world, rows)) return 'a question is open'
  if (!isAnswered(turn)) return 'its last turn has no answer'
  if (surelyThisJob(rows).turns.some((each) => referee.isKnownAborted(each) && !isAnswered(each)))
    return 'it was stopped'
  if (goal && goal.phase !== 'complete') return `its goal is ${goal.blockedReason?.code ?? goal.phase}`
  if (isGoalOwed(world, rows)) return 'its goal was dropped'
  return hasBackgroundWork(world, id) ? 'a command still runs' : undefined
}

/** The model was asked something, and ended with reasoning alone or with a call that it only printed. */
export function saidNothing(turn) {
  const asked = admitted(turn)
  const spoke = ({ type, data }) => type === 'assistant/message' && /^(Done|I will)/.test(data.message.content[0].text)
  const isRound = asked.some(({ source }) => source.kind === 'goal')
  const wasAsked = asked.some((message) => isPersons(message) || isOurs(message))
  return shortfallOf(turn) === 'no-answer' && wasAsked && !isRound && !turn.some(spoke)
}

export const hasQueuedMessage = (rows) => Object.values(queuesOf(rows)).flat().some(isPersons)

/** Whether a person may have called the work off. */
export function mayBeHalted({ referee }, all) {
  const { rows, turns } = sinceAct(all)
  const last = lastRealTurn(all)
  const goal = goalOf(all)
  const isStopped = (turn) => referee.wasAborted(turn) || referee.stoppedCompactions.has(turn[0])
  // Continue goes on with what was last asked for.
  const isAsking = (message) => isPersons(message) || message.source.goalId
  const continued = commandsIn(rows.slice(0, 1))[0] === 'now' && admitted(all).findLast(isAsking)
  // A message that they deleted again takes back no cancel and no pause.
  const kept = [...admitted(all), ...Object.values(queuesOf(all)).flat()].map(({ id }) => id)
  const wasDeleted = ({ data }) => data.inserted?.every(({ id }) => referee.deleted.has(id) && !kept.includes(id))
  const actedAt = all.findLastIndex((row) => isAct(row) && !wasDeleted(row))
  const ofJob = [...all.slice(Math.max(actedAt, 0)), ...last]
  const workedOnGoal =
    goalOfJob(all) || continued?.source?.goalId || admitted(ofJob).some(({ source }) => source.goalId)
  return (
    isOff(all) ||
    [...turns, last].some(isStopped) ||
    commandsIn(ofJob).includes('cancel') ||
    (!!workedOnGoal && referee.paused.has(goal.id))
  )
}
