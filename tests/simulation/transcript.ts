// Reads the model's logs without the plugin's fold, so that the plugin is not judged by its own eyes.

export const isOurs = ({ source }) => source.plugin === 'dsh-autoresume' || source.kind === 'plugin:dsh-autoresume'
export const isPersons = ({ source }) => source.kind === 'user'
export const isContinue = (message) => isOurs(message) && !message.id.endsWith('-note')
export const isNotice = ({ source }) => source.form === 'notice'
export const isReminder = ({ source }) => source.plugin === 'schedule' || source.kind === 'schedule'
export const WAITING_TOOLS = ['ask_user_question', 'exit_plan_mode']

export function queuesOf(rows) {
  const queues = { 'next-turn': [], 'next-step': [] }
  for (const { type, data } of rows) {
    if (type === 'agent/inbox/spliced') queues[data.target].splice(data.start, data.removedCount ?? 0, ...data.inserted)
  }
  return queues
}

export function goalOf(rows) {
  const goal = rows.findLast(({ type }) => type === 'goal/change')?.data.goal
  const round = rows.findLast(({ type, data }) => type === 'user/message' && data.source.goalId === goal?.id && goal)
  return goal && { ...goal, rounds: round?.data.source.round ?? 0 }
}

export const admitted = (rows) => rows.flatMap(({ type, data }) => (type === 'user/message' ? data : []))

/** The rows of the last turn and all that follows it. */
export const lastTurn = (rows) =>
  rows.slice(
    Math.max(
      rows.findLastIndex(({ type }) => type === 'turn/start'),
      0,
    ),
  )

export const endingOf = (turn) => turn.find(({ type }) => type === 'turn/end')?.data.reason

/** Calls that no result of any kind has closed. */
export const openCalls = (turn) =>
  turn
    .filter(({ type }) => type === 'tool/call')
    .map(({ data }) => data)
    .filter(
      ({ callId }) => !turn.some(({ type, data }) => type === 'tool/result' && data.message.source.callId === callId),
    )

/** A question or an approval that no person has settled. */
export function isWaiting(turn) {
  const settled = turn.flatMap(({ type, data }) => {
    if (type === 'tool/result' && !data.error) return data.message.source.callId
    return type === 'approval/decided' && data.outcome === 'allowed-once' ? data.id : []
  })
  return turn.some(
    ({ type, data }) =>
      (type === 'tool/call' && WAITING_TOOLS.includes(data.name) && !settled.includes(data.callId)) ||
      (type === 'approval/asked' && !settled.includes(data.id)),
  )
}

export const commandsIn = (rows) => rows.flatMap(({ type, data }) => (type === 'command/run' ? data.args.trim() : []))

export const isStop = (ending) => ending?.reason?.kind === 'user'

/** The rows of each turn, with all that follows it up to the next. */
export function turnsOf(rows) {
  const starts = rows.flatMap(({ type }, index) => (type === 'turn/start' ? index : []))
  return starts.map((start, index) => rows.slice(start, starts[index + 1]))
}

/** The subagents that the model has heard of from us, once for each time, in that part of a message. */
export const namedChildren = (rows, part = /[^]*/) =>
  admitted(rows).flatMap(
    (message) => (isOurs(message) && part.exec(message.content[0].text)?.[0].match(/child-id\d+/g)) || [],
  )
