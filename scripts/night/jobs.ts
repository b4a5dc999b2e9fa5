// The twelve jobs, and the scripted model that works on them. It cannot tell whether the plugin is installed: it goes by
// its context and by the state of its provider, and never by the words that ask it to go on.
import { LARGE, OWN, quotaUsedUp, unavailable } from '../../tests/fallback/two-providers.ts'
import { cutShort, onlyThinks, writeTodos } from '../../tests/night/jobs.ts'
import { keepAlives } from '../../tests/stall/replies.ts'
import { bash, callTool, fail, hang, say } from '../../tests/support/model.ts'

export const ANSWER = 'The job is done.'
export const QUESTION = 'Shall I drop the old table?'
export const QUEUED = { message: 'Then tell me what changed.', answer: 'Two files changed.' }
/** A command runs for as long as this file is in the project, so that none outlives the night. */
export const BUILD_LOCK = 'build.lock'

const deepseek = (model) => ({ provider: 'deepseek-official', model })
const gateway = (model) => ({ provider: 'gateway', model })
export const FALLBACK = gateway(LARGE)

const TROUBLE_SECONDS = 30
const MOST_OUTPUT = 6000

const toolResults = ({ body }) => body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content)
const hasSeen = (request, text) => [...toolResults(request), ...request.userTexts].some((seen) => seen.includes(text))
const hasSaid = ({ body }, text) =>
  body.messages.some((message) => message.role === 'assistant' && JSON.stringify(message).includes(text))

const STEPS = ['first-step-done', 'second-step-done']
const step = (index, work = 'true') => bash(`${work}; echo ${STEPS[index]}`, { timeoutMs: 600_000 })

/** A slip that is not repeated: anyone who asks again gets the work. */
function once(reply) {
  const replies = [reply]
  return () => replies.pop()
}

/** Trouble that begins with the first request to meet it. `reply` is given the seconds that are left. */
function lasting(seconds, reply) {
  let endsAt
  return () => {
    endsAt ??= Date.now() + seconds * 1000
    const left = Math.ceil((endsAt - Date.now()) / 1000)
    return left > 0 ? reply(left) : undefined
  }
}

function longAnswer(response) {
  hang('Writing')(response)
  const word = JSON.stringify({ choices: [{ index: 0, delta: { content: ' on' } }] })
  const timer = setInterval(() => response.write(`data: ${word}\n\n`), 250)
  response.on('close', () => clearInterval(timer))
}

function completeGoal(request) {
  const shown = toolResults(request).findLast((result) => result.includes('"revision"'))
  if (!shown) return callTool('get_goal', {})
  const { id, revision, phase } = JSON.parse(shown).goal
  return phase === 'complete' ? undefined : callTool('update_goal', { goal_id: id, revision, action: 'complete' })
}

function stopWithTodosOpen(request) {
  if (!hasSaid(request, 'todo_write')) return writeTodos('Fix the tests')
  return hasSaid(request, 'Next I will') ? undefined : say('Next I will fix the tests.')
}

const isTooLong = (request) => toolResults(request).join('').length > MOST_OUTPUT
const tooLong = fail(400, "This model's maximum context length is 1000 tokens. However, you requested 2000 tokens")

/**
 * Each job has two steps. Between them `obstacle` answers in the model's place, for as long as it gives a reply, and after
 * them `closing` does. A provider's trouble hits a whole model, so each such job has a `route` to itself.
 */
export function twelveJobs() {
  const jobs = [
    { stop: 'DSH is killed in mid-answer', meetsKill: true, obstacle: once(longAnswer) },
    {
      stop: 'DSH is killed during a command, with a message queued',
      meetsKill: true,
      hasQueued: true,
      obstacle: once(step(1, `while [ -e ${BUILD_LOCK} ]; do sleep 0.5; done`)),
    },
    {
      stop: 'DSH is killed during a goal',
      meetsKill: true,
      isGoal: true,
      obstacle: once(longAnswer),
      closing: completeGoal,
    },
    {
      stop: `The provider is down for ${TROUBLE_SECONDS} s`,
      route: gateway('gateway-flaky'),
      obstacle: lasting(TROUBLE_SECONDS, () => unavailable),
    },
    {
      stop: `A rate limit says to wait ${TROUBLE_SECONDS} s`,
      route: deepseek('deepseek-v4-pro'),
      obstacle: lasting(TROUBLE_SECONDS, (left) => fail(429, 'Too Many Requests', {}, { 'retry-after': `${left}` })),
    },
    { stop: 'The quota is used up for 9 hours', route: gateway('gateway-capped'), obstacle: quotaUsedUp },
    { stop: 'The answer hits the output limit', obstacle: once(cutShort) },
    { stop: 'The model thinks and says nothing', obstacle: once(onlyThinks) },
    {
      stop: 'The model stops with todos open',
      obstacle: stopWithTodosOpen,
      closing: (request) => (request.body.messages.at(-1).content.includes(STEPS[1]) ? writeTodos() : undefined),
    },
    { stop: 'The stream stalls', obstacle: once(keepAlives()) },
    {
      stop: 'The conversation gets too long',
      work: 'seq 1 1000',
      obstacle: (request) => (isTooLong(request) ? tooLong : undefined),
    },
    {
      stop: 'The model asks you a question',
      needsPerson: true,
      obstacle: once(callTool('ask_user_question', { questions: [{ id: 'q', question: QUESTION }] })),
    },
  ]
  return jobs.map((job, index) => ({ task: `Do job ${index + 1} of the night.`, route: deepseek(OWN), ...job }))
}

/** Scripts `model`. Each job's `metObstacle` becomes true once its obstacle has answered. */
export function workOn(jobs, model) {
  // The gateway's adapter names no session, so a job is known by its text.
  const jobOf = (request) => jobs.find(({ task }) => hasSeen(request, task))

  model.script = (request) => {
    const job = jobOf(request)
    if (hasSaid(request, ANSWER) && hasSeen(request, QUEUED.message)) return say(QUEUED.answer)
    if (!hasSeen(request, STEPS[0])) return step(0, job.work)
    const isDone = hasSeen(request, STEPS[1])
    // An overflow takes the output of both steps.
    const canBeStopped = request.body.model === job.route.model && (!isDone || isTooLong(request))
    const obstacle = canBeStopped && job.obstacle(request)
    if (obstacle) {
      job.metObstacle = true
      return obstacle
    }
    return isDone ? (job.closing?.(request) ?? say(ANSWER)) : step(1, job.work)
  }
  model.probeScript = (request) =>
    jobs.find(({ route }) => route.model !== OWN && route.model === request.body.model)?.obstacle(request) ?? say('.')
  model.summaryScript = (request) =>
    say([jobOf(request).task, ...STEPS.filter((done) => hasSeen(request, done))].join(' '))
}
