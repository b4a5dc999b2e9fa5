// The soak's tasks, and the model that works on them. It goes by its context alone: it repeats whatever a kill has kept
// from the log, and waits for background work until some message names it.
import { writeTodos } from '../../tests/night/jobs.ts'
import { bash, callTool, say } from '../../tests/support/model.ts'

export const DONE = 'The task is done.'
export const FOLLOW_UP = 'And say hello.'
export const HELLO = `Hello. ${DONE}`
export const STILL_FAILS = 'the-test-still-fails'
export const WORKFLOW_AGENTS = 3
const PART_DONE = 'The part is done.'
const STEPS = 6

const sayDone = say(DONE)
const sayHello = say(HELLO)
export const isLastAnswer = (reply) => reply === sayDone || reply === sayHello

let calls = 0
const step = (task, number) => bash(`echo ${task.name} ${number} ${++calls} >> runs.txt; sleep 0.3; echo step-finished`)
const work = (task, { steps }, last = STEPS) => (steps < last ? step(task, steps + 1) : sayDone)

/** Each is new, so it tells one subagent from another on an adapter that names no session. */
const newPart = (task) => `PART ${++calls} of ${task.name}`
export const partOf = ({ userTexts }) => userTexts.find((text) => text.startsWith('PART '))

const delegate = (task, run_in_background) =>
  callTool('subagent', { description: 'A part', prompt: newPart(task), run_in_background })
const build = (task) => bash(`sleep 1.5; touch ${task.name}.built`, { run_in_background: true })

function workflow(task) {
  const parts = JSON.stringify(Array.from({ length: WORKFLOW_AGENTS }, () => newPart(task)))
  const script = `return parallel(${parts}.map((part) => () => agent(part, { label: 'A part' })))`
  return callTool('workflow', { meta: { name: 'parts', description: 'Do the parts' }, script })
}

const STARTED = /^started (?:background job|subagent) (\S+)/

function awaitsNews({ messages }) {
  const place = messages.findLastIndex(({ role, text }) => role === 'tool' && STARTED.test(text))
  if (place < 0) return false
  const [, id] = STARTED.exec(messages[place].text)
  return !messages.slice(place).some(({ role, text }) => role === 'user' && text.includes(id))
}

/** The lists that the host has confirmed. A call that a kill cut off has written none. */
function todoListsOf({ messages }) {
  const isConfirmed = ({ id }) =>
    messages.some(({ tool_call_id, text }) => tool_call_id === id && text.includes('Updated todo list'))
  return messages
    .flatMap(({ tool_calls = [] }) => tool_calls)
    .filter(isConfirmed)
    .map((call) => call.function.arguments)
}

function completeGoal({ results, lastResult }) {
  if (results.some((text) => /"phase":\s*"complete"/.test(text))) return sayDone
  if (!lastResult?.includes('"revision"')) return callTool('get_goal', {})
  const { id, revision } = JSON.parse(lastResult).goal
  return callTool('update_goal', { goal_id: id, revision, action: 'complete' })
}

/** Stands for a reply. The provider decides at what moment the person presses Stop. */
export const AWAIT_STOP = Symbol('the person is about to press Stop')
const untilStopped = (task, seen) => (seen.steps < 2 ? work(task, seen) : AWAIT_STOP)

/** What each kind of task does next. */
export const KINDS = {
  build(task, seen) {
    if (seen.results.some((text) => text.includes('build-is-there'))) return work(task, seen, 2)
    if (awaitsNews(seen)) return say('I will go on when the build has ended.')
    const mayBeThere = seen.results.some((text) => STARTED.test(text)) && !seen.lastResult?.includes('no-build')
    return mayBeThere ? bash(`test -e ${task.name}.built && echo build-is-there || echo no-build`) : build(task)
  },
  workflow(task, seen) {
    const isDone = seen.results.some((text) => text.split(PART_DONE).length > WORKFLOW_AGENTS)
    return isDone ? work(task, seen, 2) : workflow(task)
  },
  loop: () => bash(`echo ${STILL_FAILS}; exit 1`),
  stopped: untilStopped,
  subagent(task, seen) {
    if (seen.userTexts.some((text) => text.includes(PART_DONE))) return work(task, seen, 2)
    return awaitsNews(seen) ? say('I will go on when it has reported.') : delegate(task, true)
  },
  goal(task, seen) {
    if (seen.steps >= STEPS) return completeGoal(seen)
    return seen.steps % 2 === 0 && seen.lastResult ? say('That is this round.') : work(task, seen)
  },
  'stopped beside a build': (task, seen) => (awaitsNews(seen) ? AWAIT_STOP : build(task)),
  'follow-up': (task, seen) =>
    seen.steps >= STEPS && seen.userTexts.includes(FOLLOW_UP) ? sayHello : work(task, seen),
  question: (task, seen) =>
    seen.steps < 2 ? work(task, seen) : callTool('ask_user_question', { questions: [{ id: 'q', question: 'Which?' }] }),
  'stopped in a hold': (task) => delegate(task, false),
  todos(task, seen) {
    const lists = todoListsOf(seen)
    if (lists.length === 0) return writeTodos('Finish')
    if (seen.steps === 3 && seen.lastResult) return say('I will finish next.')
    return seen.steps >= STEPS && lists.at(-1).includes('pending') ? writeTodos() : work(task, seen)
  },
  'stopped goal': untilStopped,
  plain: (task, seen) => work(task, seen),
}

export function nextReply(task, request) {
  const messages = request.body.messages.map((message) => ({
    ...message,
    text: Array.isArray(message.content) ? message.content.map(({ text }) => text).join('') : (message.content ?? ''),
  }))
  const results = messages.filter(({ role }) => role === 'tool').map(({ text }) => text)
  const steps = results.filter((text) => text.includes('step-finished')).length
  if (partOf(request)) return steps < 1 ? bash('sleep 0.3; echo step-finished') : say(PART_DONE)
  const lastResult = messages.at(-1).role === 'tool' ? messages.at(-1).text : undefined
  return KINDS[task.kind](task, { messages, userTexts: request.userTexts, results, lastResult, steps })
}
