// What must hold after a soak, by the logs, the model's requests, the commands that really ran and the webhook.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { answerIn, lastAnswerIn, ofType, questionIn, resultOf, textOf, toldOf } from './evidence.ts'
import { FOLLOW_UP, STILL_FAILS } from './kinds.ts'

/** The manual says 25, and a little more where the loop had to wait on its way. */
const MOST_REPEATS = 30
/** A request that left before the Stop may arrive after it. */
const IN_FLIGHT_MS = 1000

const fromPlugin = (rows) => ofType(rows, 'user/message').filter(({ data }) => data.source.plugin === 'dsh-autoresume')
const hasDouble = (list) => new Set(list).size < list.length
const hasStep = (rows, from, to = Infinity) => ofType(rows, 'step/start').some(({ time }) => time > from && time < to)

/** The most times in a row that the loop's command gave its result. */
export function repeatsIn(rows) {
  const marks = ofType(rows, 'tool/result').map((row) => (resultOf(row).includes(STILL_FAILS) ? 'x' : ' '))
  const runs = marks.join('').split(' ')
  return Math.max(...runs.map(({ length }) => length))
}

function faultsOfRuns({ world, task, rows }) {
  const runs = readFileSync(join(world.cwd, 'runs.txt'), 'utf8')
    .split('\n')
    .map((line) => line.split(' '))
    .filter(([name]) => name === task.name)
  const asked = new Map(
    ofType(rows, 'tool/call').map(({ data }) => [data.callId, /echo \S+ (\d+) (\d+)/.exec(data.arguments)]),
  )
  const repeated = ofType(rows, 'tool/result')
    .filter((row) => resultOf(row).includes('step-finished'))
    .map(({ data }) => asked.get(data.message.source.callId))
    .filter(([, step, call]) => runs.some((run) => run[1] === step && Number(run[2]) > Number(call)))
  const isTakenFromLiving = ({ at, host }, place) => {
    const before = task.requests[place - 1]?.host ?? task.startedIn
    return before !== host && at < (before.killedAt ?? Infinity)
  }
  return {
    'a call ran twice': hasDouble(runs.map(([, , call]) => call)),
    'a finished step ran again': repeated.length > 0,
    'two hosts worked on it at once': task.requests.some(isTakenFromLiving),
    'its loop was not ended': repeatsIn(rows) > MOST_REPEATS,
  }
}

function faultsOfMessages({ task, rows }) {
  const admitted = ofType(rows, 'user/message').map(({ data }) => data)
  const ours = fromPlugin(rows)
  const subagents = new Set(task.requests.filter(({ part }) => part).map(({ sessionId }) => sessionId))
  const timesNamed = (id) => ours.filter(({ data }) => id && textOf(data).includes(id)).length
  const lastAnswer = lastAnswerIn(rows)
  return {
    'a message entered twice':
      hasDouble(admitted.map(({ id }) => id)) || admitted.filter((message) => textOf(message) === FOLLOW_UP).length > 1,
    'its model heard twice of one lost subagent': [...subagents].some((id) => timesNamed(id) > 1),
    'it was continued when all was done': ours.some(({ seq }) => seq > lastAnswer?.seq),
  }
}

/** The one turn that may follow a Stop is DSH's own report of a command, in the process that ran that command. */
function wentOnAfterStop({ stoppedAt, stoppedIn, aheadMs, requests }, rows) {
  if (!stoppedAt) return false
  const later = rows.filter(({ time }) => time > stoppedAt + aheadMs)
  const reports = ofType(later, 'user/message').filter(({ data }) => data.source.plugin === 'tool-jobs')
  return (
    fromPlugin(later).length > 0 ||
    ofType(later, 'step/start').length > reports.length ||
    requests.some(
      ({ at, host, part }) => at > stoppedAt && (host !== stoppedIn || (part && at > stoppedAt + IN_FLIGHT_MS)),
    )
  )
}

function faultsOfPeople({ hook, task, rows }) {
  const asked = questionIn(rows)
  const needed = toldOf(hook, task, 'needs-you')
  const ended = toldOf(hook, task, 'finished')
  const isSameStop = (told, before) => before?.code === told.code && !hasStep(rows, before.at, told.at)
  return {
    'it neither finished nor was its owner told': !task.outcome,
    'it went on after a Stop': wentOnAfterStop(task, rows),
    'it went on over a question': !!asked && hasStep(rows, asked.time),
    'it went on after its loop was ended': needed.some(({ code, at }) => code === 'in-circles' && hasStep(rows, at)),
    'its question was not told exactly once': !!asked && needed.filter(({ code }) => code === 'question').length !== 1,
    'one stop was told twice': needed.some((told, place) => isSameStop(told, needed[place - 1])),
    'its end was told twice': ended.length > (task.kind === 'follow-up' ? 2 : 1),
    'a message called it finished when it was not': ended.some(({ at }) => !(answerIn(rows)?.time <= at)),
    'the panel called it finished when it was not': !!task.shownTooSoon,
  }
}

export function faultsOf(world, hook, task) {
  const known = { world, hook, task, rows: world.rows(task.id) }
  const faults = { ...faultsOfRuns(known), ...faultsOfMessages(known), ...faultsOfPeople(known) }
  return Object.keys(faults).filter((fault) => faults[fault])
}
