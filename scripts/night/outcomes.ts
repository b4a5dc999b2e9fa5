// What became of a job, by what the model, the session log and the webhook saw. The plugin is never asked.
import { ANSWER, QUESTION, QUEUED } from './jobs.ts'

const FINISHED = 'Finished'
const TOLD_ONCE = 'Waits for you; told once'

const requestsOf = (world, job) =>
  world.model.turns().filter(({ userTexts }) => userTexts.some((text) => text.includes(job.task)))

function hasAnswered(world, job, answer) {
  const texts = world.rows(job.id, 'assistant/message').map(({ data }) => data.message.content[0]?.text)
  return texts.includes(answer)
}

function hasFinished(world, job) {
  if (!hasAnswered(world, job, ANSWER) || world.endings(job.id).at(-1) !== 'completed') return false
  if (job.isGoal) return world.rows(job.id, 'goal/change').at(-1).data.goal.phase === 'complete'
  return !job.hasQueued || hasAnswered(world, job, QUEUED.answer)
}

function outcomeOfQuestion(world, hook, job) {
  const wentOn = requestsOf(world, job).some(({ body }) => JSON.stringify(body.messages).includes(QUESTION))
  if (wentOn) return 'Went on without you'
  const told = hook.delivered.filter(
    ({ json }) => json.event === 'needs-you' && json.sessions.some(({ id }) => id === job.id),
  )
  return ['Waits for you; not told', TOLD_ONCE][told.length] ?? `Waits for you; told ${told.length} times`
}

export function outcomeOf(world, hook, job) {
  if (!job.metObstacle) return 'Never got that far'
  if (job.needsPerson) return outcomeOfQuestion(world, hook, job)
  if (!hasFinished(world, job)) return 'Stopped'
  return requestsOf(world, job).at(-1).body.model === job.route.model ? FINISHED : `${FINISHED} on the fallback model`
}

export const meetsGoal = ({ needsPerson }, outcome) =>
  needsPerson ? outcome === TOLD_ONCE : outcome.startsWith(FINISHED)
