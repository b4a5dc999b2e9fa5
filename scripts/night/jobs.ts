// The twelve jobs, and the scripted model that works on them. It cannot tell whether the plugin is installed: it goes by
// its context and by the state of its provider, and never by the words that ask it to go on.
import { LARGE, OWN, quotaUsedUp, unavailable } from '../../tests/fallback/two-providers.ts'
import { delegate, writeTodos } from '../../tests/night/jobs.ts'
import { bash, callTool, hang, say } from '../../tests/support/model.ts'

export const ANSWER = 'The job is done.'
export const QUESTION = 'Shall I drop the old table?'
/** The first build runs for as long as this file is in the project, so that it does not outlive the night. */
export const BUILD_LOCK = 'build.lock'
export const WORKFLOW_AGENTS = 3

const deepseek = (model) => ({ provider: 'deepseek-official', model })
const gateway = (model) => ({ provider: 'gateway', model })
export const FALLBACK = gateway(LARGE)

/** The build that follows the boot holds the night open for longer than a second notification would take. */
const BUILD_SECONDS = 6
const PART = 'Help with this:'
const PART_DONE = 'The part is done.'
const NO_ACCESS = 'I have no access to the server.'

const toolResults = ({ body }) => body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content)
const hasSeen = (request, text) => [...toolResults(request), ...request.userTexts].some((seen) => seen.includes(text))
const timesSaid = ({ body }, text) =>
  body.messages.filter((message) => message.role === 'assistant' && JSON.stringify(message).includes(text)).length
const lastResult = ({ body: { messages } }) => (messages.at(-1).role === 'tool' ? messages.at(-1).content : '')

const STEPS = ['first-step-done', 'second-step-done']
const step = (index) => bash(`echo ${STEPS[index]}`)

/** A slip that is not repeated: anyone who asks again gets the work. */
function once(reply) {
  const replies = [reply]
  return () => replies.pop()
}

/** An outage that begins with the first request to meet it. */
function lasting(seconds) {
  let endsAt
  return () => (Date.now() < (endsAt ??= Date.now() + seconds * 1000) ? unavailable : undefined)
}

function longAnswer(response) {
  hang('Writing')(response)
  const word = JSON.stringify({ choices: [{ index: 0, delta: { content: ' on' } }] })
  const timer = setInterval(() => response.write(`data: ${word}\n\n`), 250)
  response.on('close', () => clearInterval(timer))
}

/** Gives nothing once the goal is closed. */
function closeGoal(request, change) {
  const shown = toolResults(request).findLast((result) => result.includes('"revision"'))
  if (!shown) return callTool('get_goal', {})
  const { id, revision, phase } = JSON.parse(shown).goal
  return phase === 'active' ? callTool('update_goal', { goal_id: id, revision, ...change }) : undefined
}

/** DSH lets the model give a goal up only in its third round. */
const giveUpGoal = (request) =>
  (timesSaid(request, NO_ACCESS) >= 2 && closeGoal(request, { action: 'blocked', blocked_reason: 'No access.' })) ||
  say(NO_ACCESS)

function stopWithTodosOpen(request) {
  if (!timesSaid(request, 'todo_write')) return writeTodos('Fix the tests')
  return timesSaid(request, 'Next I will') ? undefined : say('Next I will fix the tests.')
}

/** Starts work and ends the turn. If the model is next woken by anything but the good news, it starts that work again. */
const inBackground = (request, start) =>
  lastResult(request).startsWith('started ') ? say('I will go on when that has ended.') : start

function build(request) {
  if (request.userTexts.some((text) => text.startsWith('background job'))) return undefined
  const command = `while [ -e ${BUILD_LOCK} ]; do sleep 0.5; done; sleep ${BUILD_SECONDS}`
  return inBackground(request, bash(command, { run_in_background: true }))
}

const askSubagent = (request, prompt) =>
  hasSeen(request, PART_DONE) ? undefined : inBackground(request, delegate('A part', prompt))

function runWorkflow(request, prompt) {
  if (toolResults(request).some((result) => result.split(PART_DONE).length > WORKFLOW_AGENTS)) return undefined
  const prompts = JSON.stringify(Array(WORKFLOW_AGENTS).fill(prompt))
  const script = `return parallel(${prompts}.map((prompt) => () => agent(prompt)))`
  return callTool('workflow', { meta: { name: 'parts', description: 'Do the parts' }, script })
}

/**
 * Each job has two steps. Between them `obstacle` answers in the model's place, for as long as it gives a reply, and after
 * them `closing` does. A job that `delegates` meets its obstacle in a subagent. A provider's trouble hits a whole model,
 * so each such job has a `route` to itself. `needsPerson` says why a job cannot be finished without one.
 */
export function twelveJobs(outageSeconds) {
  const outage = (model, under = '') => ({
    stop: `The provider is down for ${outageSeconds} s${under}`,
    route: gateway(model),
    obstacle: lasting(outageSeconds),
  })
  const jobs = [
    { stop: 'DSH is killed in mid-answer', meetsKill: true, obstacle: once(longAnswer) },
    {
      stop: 'DSH is killed during a goal',
      meetsKill: true,
      isGoal: true,
      obstacle: once(longAnswer),
      closing: (request) => closeGoal(request, { action: 'complete' }),
    },
    { stop: 'DSH is killed while the model waits for a build', meetsKill: true, obstacle: build },
    outage('gateway-flaky'),
    { ...outage('gateway-subagent', ' under a subagent'), delegates: askSubagent },
    { ...outage('gateway-workflow', ' under a workflow'), delegates: runWorkflow },
    { ...outage('gateway-headless', ' in a headless run'), isHeadless: true },
    { stop: 'The quota is used up for 9 hours', route: gateway('gateway-capped'), obstacle: quotaUsedUp },
    {
      stop: 'The model stops with todos open',
      obstacle: stopWithTodosOpen,
      closing: (request) => (lastResult(request).includes(STEPS[1]) ? writeTodos() : undefined),
    },
    {
      stop: 'The model runs one failing command over and over',
      needsPerson: 'loop',
      obstacle: () => bash('sleep 0.3; echo 1 test failed; exit 1'),
    },
    { stop: 'A goal ends blocked', needsPerson: 'blocked', isGoal: true, obstacle: giveUpGoal },
    {
      stop: 'The model asks you a question',
      needsPerson: 'question',
      obstacle: once(callTool('ask_user_question', { questions: [{ id: 'q', question: QUESTION }] })),
    },
  ]
  return jobs.map((job, index) => ({ task: `Do job ${index + 1} of the night.`, route: deepseek(OWN), ...job }))
}

/** Scripts `model`. Each job's `metObstacle` becomes true once its obstacle has answered. */
export function workOn(jobs, model) {
  function obstacleOf(job, request) {
    const reply = request.body.model === job.route.model ? job.obstacle(request) : undefined
    job.metObstacle ||= !!reply
    return reply
  }

  model.script = (request) => {
    // The gateway's adapter names no session, so a job is known by its text.
    const job = jobs.find(({ task }) => hasSeen(request, task))
    if (request.userTexts.some((text) => text.startsWith(PART))) return obstacleOf(job, request) ?? say(PART_DONE)
    if (!hasSeen(request, STEPS[0])) return step(0)
    if (hasSeen(request, STEPS[1])) return job.closing?.(request) ?? say(ANSWER)
    const obstacle = !job.delegates || job.metObstacle ? obstacleOf(job, request) : undefined
    return obstacle ?? job.delegates?.(request, `${PART} ${job.task}`) ?? step(1)
  }
  model.probeScript = (request) =>
    jobs.find(({ route }) => route.model !== OWN && route.model === request.body.model)?.obstacle(request) ?? say('.')
}
