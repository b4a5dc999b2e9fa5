// What an owner can find out about a task without the plugin: from its log, and from what the webhook was sent.
import { DONE, FOLLOW_UP, HELLO } from './kinds.ts'

export const textOf = ({ content }) => content[0]?.text ?? ''
export const ofType = (rows, wanted) => rows.filter(({ type }) => type === wanted)
export const resultOf = ({ data }) => JSON.stringify(data.message)

export const answerIn = (rows, words = DONE) =>
  ofType(rows, 'assistant/message').find(({ data }) => textOf(data.message).endsWith(words))

export const questionIn = (rows) => ofType(rows, 'tool/call').find(({ data }) => data.name === 'ask_user_question')

export const isAnswered = (world, task) => (task.isAnswered ||= !!answerIn(world.rows(task.id)))

/** The answer after which nothing is left to do, not even a queued message. */
export const lastAnswerIn = (rows) =>
  answerIn(rows, JSON.stringify(ofType(rows, 'agent/inbox/spliced')).includes(FOLLOW_UP) ? HELLO : DONE)

/** A kill within the host's write batch can take a prompt with it before anything could know of it. */
export const reachedDisk = (world, task) =>
  (task.reachedDisk ||= world.rows(task.id).some(({ type }) => ['agent/inbox/spliced', 'goal/change'].includes(type)))

/** The different messages of these events that named the task. A copy has the same id. */
export function toldOf(hook, task, ...events) {
  const messages = new Map(hook.delivered.map(({ json }) => [json.id, json]))
  return [...messages.values()]
    .filter(({ event }) => events.includes(event))
    .flatMap(({ event, at, sessions }) =>
      sessions.flatMap(({ id, code }) => (id === task.id ? { event, at, code } : [])),
    )
    .sort((a, b) => a.at - b.at)
}

/** Nothing while the task is neither over nor told. A message counts only if the task has not gone on since. */
export function outcomeOf(world, hook, task) {
  if (task.stoppedAt) return 'stopped by a person'
  const rows = world.rows(task.id)
  const told = toldOf(hook, task, 'finished', 'needs-you').at(-1)
  if (!told || told.at < ofType(rows, 'step/start').at(-1)?.time) return undefined
  if (told.event === 'needs-you') return `needs you, and told: ${told.code}`
  return lastAnswerIn(rows) && 'finished, and told'
}
