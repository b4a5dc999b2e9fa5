// One night on the real host. Once the jobs have started, all that is done from outside is a kill and a boot.
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { startService } from '../../tests/notify/services.ts'
import { createWorld, until } from '../../tests/support/world.ts'
import { BUILD_LOCK, FALLBACK, QUEUED, twelveJobs, workOn } from './jobs.ts'
import { meetsGoal, outcomeOf } from './outcomes.ts'

/** Step 4 of the README. */
const forTheNight = (hook) => ({
  promptText: 'Continue.',
  maxWaitMs: '12h',
  maxTokensPerPrompt: '50M',
  nudge: { openTodos: true },
  notify: { to: [{ url: hook.url }] },
  fallback: { models: [`${FALLBACK.provider}/${FALLBACK.model}`] },
})

/** The queued message holds the night open after the boot for longer than a second notification would take. */
export const SHORTENED = {
  stallTimeoutMs: { from: '15 min', to: '15 s' },
  queueGraceMs: { from: '5 min', to: '15 s' },
  'notify.afterMs': { from: '1 min', to: '5 s' },
}
/** The host's own limit on silence shrinks as much as the plugin's does, so that it has the same chance. */
export const HOST_IDLE_SECONDS = 5

const GIVE_UP_MS = 100_000

/** Gives the host back its own retries, and lists the jobs' models. */
function setUpHost(world, jobs) {
  const file = join(world.home, 'settings.yaml')
  const settings = JSON.parse(readFileSync(file, 'utf8'))
  settings['llm-deepseek'] = { streamIdleTimeoutMs: HOST_IDLE_SECONDS * 1000 }
  const { models } = settings['llm-pi-ai'].providers.gateway
  for (const { route } of jobs) if (route.provider === 'gateway') models.push({ ...models[0], id: route.model })
  writeFileSync(file, JSON.stringify(settings))
}

async function start(world, host, job) {
  const sessionId = (job.id = await host.createSession())
  await host.call('session.selectModel', { sessionId, ...job.route })
  if (job.isGoal) await host.call('goal.create', { sessionId, objective: job.task })
  else await host.prompt(sessionId, job.task)
  if (!job.hasQueued) return
  await until('the long command', () => JSON.stringify(world.rows(sessionId, 'tool/call')).includes(BUILD_LOCK))
  await host.prompt(sessionId, QUEUED.message)
}

/** Waits for `givenMs`, or else until `isOver`, and gives the time that it took. A night that never ends is a miss. */
async function pass(isOver, givenMs) {
  const from = Date.now()
  if (givenMs) await sleep(givenMs)
  else while (!isOver() && Date.now() - from < GIVE_UP_MS) await sleep(500)
  return Date.now() - from
}

/**
 * The kill comes when the jobs that it is not meant for have reached the goal, so that each job is stopped in one way.
 * The bare host cannot be waited for like that: it is given the `lengths` of the night with the plugin.
 */
export async function playNight({ installed, lengths = {} }) {
  const jobs = twelveJobs()
  const hook = await startService('json')
  const world = await createWorld({ installed })
  const outcome = (job) => outcomeOf(world, hook, job)
  const isSettled = (job) => meetsGoal(job, outcome(job))
  const isReadyForKill = (job) => (job.meetsKill ? job.metObstacle : isSettled(job))
  try {
    workOn(jobs, world.model)
    setUpHost(world, jobs)
    const shortened = Object.fromEntries(Object.entries(SHORTENED).map(([key, { to }]) => [key, to]))
    if (installed) world.configure({ ...forTheNight(hook), ...shortened })
    writeFileSync(join(world.cwd, BUILD_LOCK), '')

    const doomed = await world.boot()
    for (const job of jobs) await start(world, doomed, job)
    const beforeKill = await pass(() => jobs.every(isReadyForKill), lengths.beforeKill)
    await doomed.kill('SIGKILL')
    rmSync(join(world.cwd, BUILD_LOCK))
    await world.boot()
    const afterBoot = await pass(() => jobs.every(isSettled), lengths.afterBoot)

    return {
      rows: jobs.map((job) => ({ stop: job.stop, outcome: outcome(job), meetsGoal: isSettled(job) })),
      lengths: { beforeKill, afterBoot },
      /** Only to explain a miss. */
      hostOutput: [...jobs.map(({ id, stop }) => `${id}: ${stop}`), ...world.hosts.map(({ stderr }) => stderr)].join(
        '\n',
      ),
    }
  } finally {
    await world.close()
    await hook.close()
  }
}
