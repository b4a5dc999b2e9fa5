// What became of a job, by what the model, the session log and the webhook saw. The plugin is never asked.
import { ANSWER, QUESTION } from './jobs.ts'

const FINISHED = 'Finished'
const TOLD_ONCE = 'told once'

const requestsOf = (world, job) =>
  world.model.turns().filter(({ userTexts }) => userTexts.some((text) => text.includes(job.task)))

const phaseOf = (world, job) => world.rows(job.id, 'goal/change').at(-1)?.data.goal.phase

function hasFinished(world, job) {
  if (job.isHeadless) return job.exitCode === 0 && job.run.stdout.includes(ANSWER)
  const answers = world.rows(job.id, 'assistant/message').map(({ data }) => data.message.content[0]?.text)
  if (!answers.includes(ANSWER) || world.endings(job.id).at(-1) !== 'completed') return false
  return !job.isGoal || phaseOf(world, job) === 'complete'
}

/** For each job that needs a person: how it should stand, and how it does. */
const AT_REST = {
  question: {
    goal: /^Waits/,
    of: (world, job) =>
      requestsOf(world, job).some(({ body }) => JSON.stringify(body.messages).includes(QUESTION))
        ? 'Went on without you'
        : 'Waits for you',
  },
  blocked: { goal: /^Blocked/, of: (world, job) => (phaseOf(world, job) === 'blocked' ? 'Blocked' : 'Not blocked') },
  loop: {
    goal: /^Ended/,
    of(world, job) {
      // A turn that only the kill has ended would have gone on for ever.
      if ((world.endings(job.id).at(-1) ?? 'interrupted') === 'interrupted') return 'Never ends'
      const failures = world.rows(job.id, 'tool/result').filter((row) => JSON.stringify(row).includes('test failed'))
      return `Ended after ${failures.length} tries`
    },
  },
}

function toldOf(hook, job) {
  const told = hook.delivered.filter(
    ({ json }) => json.event === 'needs-you' && json.sessions.some(({ id }) => id === job.id),
  )
  return ['not told', TOLD_ONCE][told.length] ?? `told ${told.length} times`
}

export function outcomeOf(world, hook, job) {
  if (!job.metObstacle) return 'Never got that far'
  if (job.needsPerson) return `${AT_REST[job.needsPerson].of(world, job)}; ${toldOf(hook, job)}`
  if (!hasFinished(world, job)) return job.exitCode ? `Exits with code ${job.exitCode}` : 'Stopped'
  return requestsOf(world, job).at(-1).body.model === job.route.model ? FINISHED : `${FINISHED} on the fallback model`
}

export const meetsGoal = ({ needsPerson }, outcome) =>
  needsPerson ? AT_REST[needsPerson].goal.test(outcome) && outcome.endsWith(TOLD_ONCE) : outcome.startsWith(FINISHED)
