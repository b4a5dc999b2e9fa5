// The soak's model. It goes by its context alone, so it repeats whatever a kill has kept from the log.
import { setTimeout as sleep } from 'node:timers/promises'
import { cutShort, onlyThinks, writeTodos } from '../../tests/night/jobs.ts'
import { keepAlives } from '../../tests/stall/replies.ts'
import { CONTINUE } from '../../tests/support/steps.ts'
import { bash, callTool, fail, hang, say } from '../../tests/support/model.ts'

export const DONE = 'The task is done.'
export const FOLLOW_UP = 'And say hello.'
const STEPS = 8
const FAULT_SHARE = 0.12
const OWN_MODEL = /^deepseek/

const unavailable = fail(503, 'Service Unavailable')
const FAULTS = {
  503: unavailable,
  429: fail(429, 'Too Many Requests', {}, { 'retry-after': '1' }),
  'dropped stream': (response) => {
    hang('Half a')(response)
    setTimeout(() => response.destroy(), 50)
  },
  stall: keepAlives(),
  'truncated answer': cutShort,
  'no answer': onlyThinks,
}

let calls = 0
const step = (task, number) => bash(`echo ${task.name} ${number} ${++calls} >> runs.txt; sleep 0.3; echo step-finished`)

/** The lists that the host has confirmed. A call that a kill cut off has written none. */
function todoListsOf(messages) {
  const isConfirmed = ({ id }) =>
    messages.some(
      ({ tool_call_id, content }) => tool_call_id === id && /Updated todo list/.test(JSON.stringify(content)),
    )
  return messages
    .flatMap(({ tool_calls = [] }) => tool_calls)
    .filter(isConfirmed)
    .map((call) => call.function.arguments)
}

const work = (task, { steps }) => (steps < STEPS ? step(task, steps + 1) : say(DONE))

/** What each kind of task does next. `steps` is how many results the model can see. */
export const KINDS = {
  plain: work,
  'follow-up': work,
  stopped: (task, { steps }) => step(task, steps + 1),
  question: (task, seen) =>
    seen.steps < 3 ? work(task, seen) : callTool('ask_user_question', { questions: [{ id: 'q', question: 'Which?' }] }),
  todos(task, seen) {
    const lists = todoListsOf(seen.messages)
    if (lists.length === 0) return writeTodos('Finish')
    if (seen.steps === 4 && seen.messages.at(-1).role === 'tool') return say('I will finish next.')
    return seen.steps >= STEPS && lists.at(-1).includes('pending') ? writeTodos() : work(task, seen)
  },
  goal(task, seen) {
    const endsRound = seen.steps % 3 === 0 && seen.messages.at(-1).role === 'tool'
    if (seen.steps < STEPS) return endsRound ? say('That is this round.') : work(task, seen)
    const { id: goal_id, revision, phase } = task.goal()
    return phase === 'complete' ? say(DONE) : callTool('update_goal', { goal_id, revision, action: 'complete' })
  },
  subagent(task, seen) {
    if (seen.userTexts.some((text) => text.includes('The part is done.'))) return work(task, seen)
    const { role, content } = seen.messages.at(-1)
    const isUnderWay = role === 'tool' && /started|background/i.test(JSON.stringify(content))
    return isUnderWay
      ? say('Delegated.')
      : callTool('subagent', { description: 'A part', prompt: `PART of ${task.name}` })
  },
}

function nextReply(tasks, { body: { messages }, userTexts }) {
  const steps = messages.filter(
    ({ role, content }) => role === 'tool' && /step-finished/.test(JSON.stringify(content)),
  ).length
  if (userTexts.some((text) => text.startsWith('PART of')))
    return steps < 2 ? bash('sleep 0.3; echo step-finished') : say('The part is done.')
  const task = tasks.get(/task-\d+/.exec(userTexts.join())[0])
  const isFollowUp = userTexts.findLast((text) => !text.startsWith(CONTINUE)) === FOLLOW_UP
  return isFollowUp && steps >= STEPS ? say(`Hello. ${DONE}`) : KINDS[task.kind](task, { messages, userTexts, steps })
}

/** Until `calm` is set, requests fail at random, and the person's own model has outages of a few seconds. */
export function flakyProvider(tasks, random) {
  let downUntil = 0
  const isDown = ({ body }) => !provider.calm && OWN_MODEL.test(body.model) && Date.now() < downUntil
  const provider = {
    calm: false,
    faults: Object.fromEntries(['outage', ...Object.keys(FAULTS)].map((name) => [name, 0])),
    probe: (request) => (isDown(request) ? unavailable : say('.')),
    async turn(request) {
      await sleep(random() * 200)
      if (!provider.calm && Date.now() > downUntil && random() < 0.01) {
        downUntil = Date.now() + 2000 + random() * 8000
        provider.faults.outage++
      }
      if (isDown(request)) return unavailable
      if (provider.calm || random() >= FAULT_SHARE) return nextReply(tasks, request)
      const name = Object.keys(FAULTS)[Math.floor(random() * Object.keys(FAULTS).length)]
      provider.faults[name]++
      return FAULTS[name]
    },
  }
  return provider
}
