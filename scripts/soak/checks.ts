// What must hold after a soak, by the logs, the commands that really ran, and what the webhook was sent.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DONE, FOLLOW_UP } from './model.ts'

const textOf = ({ content }) => content[0]?.text ?? ''

export const isDone = (world, { id }) =>
  world.rows(id, 'assistant/message').some(({ data }) => textOf(data.message).endsWith(DONE))

/** The different messages of one kind that named the task. A copy has the same id. */
export function toldOf(hook, { id }, event) {
  const bodies = hook.calls.map(({ body }) => JSON.parse(body)).filter((body) => body.event === event)
  const about = bodies.flatMap((body) => body.sessions.filter((each) => each.id === id).map((each) => [body.id, each]))
  return [...new Map(about).values()]
}

/** No call ran twice, and no step ran again once the log showed its result. */
function faultsOfRuns(world, { id, name }) {
  const runs = readFileSync(join(world.cwd, 'runs.txt'), 'utf8')
    .split('\n')
    .map((line) => line.split(' '))
    .filter(([task]) => task === name)
  const asked = new Map(
    world.rows(id, 'tool/call').map(({ data }) => [data.callId, /echo \S+ (\d+) (\d+)/.exec(data.arguments)]),
  )
  const repeated = world
    .rows(id, 'tool/result')
    .filter(({ data }) => JSON.stringify(data.message).includes('step-finished'))
    .map(({ data }) => asked.get(data.message.source.callId))
    .filter(([, step, call]) => runs.some((run) => run[1] === step && Number(run[2]) > Number(call)))
  return {
    'a call ran twice': new Set(runs.map(([, , call]) => call)).size < runs.length,
    'a finished step ran again': repeated.length > 0,
  }
}

function faultsOfMessages(world, task) {
  const { id } = task
  const admitted = world.rows(id, 'user/message').map(({ data }) => data)
  const followUps = admitted.filter((message) => textOf(message) === FOLLOW_UP).length
  const wasQueued = JSON.stringify(world.rows(id, 'agent/inbox/spliced')).includes(FOLLOW_UP)
  return {
    'a message entered twice': new Set(admitted.map((message) => message.id)).size < admitted.length || followUps > 1,
    'a queued message was lost': wasQueued && followUps === 0 && task.outcome === 'finished',
  }
}

function faultsOfPeople(world, hook, task) {
  const rows = world.rows(task.id)
  const asked = rows.findIndex(({ type, data }) => type === 'tool/call' && data.name === 'ask_user_question')
  const isTurnAfter = (fits) => rows.some((row, index) => row.type === 'step/start' && fits(row, index))
  const questions = toldOf(hook, task, 'needs-you').filter(({ code }) => code === 'question')
  return {
    'it went on after a Stop': isTurnAfter(({ time }) => time > task.stoppedAt),
    'it went on over a question': asked >= 0 && isTurnAfter((_, index) => index > asked),
    'its question was not told exactly once': asked >= 0 && questions.length !== 1,
    'its end was told twice': toldOf(hook, task, 'finished').length > (task.kind === 'follow-up' ? 2 : 1),
  }
}

export function faultsOf(world, hook, task) {
  const faults = {
    'it neither finished nor was its owner told': task.outcome === 'stranded',
    ...faultsOfRuns(world, task),
    ...faultsOfMessages(world, task),
    ...faultsOfPeople(world, hook, task),
  }
  return Object.keys(faults).filter((fault) => faults[fault])
}
