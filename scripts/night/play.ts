// One night on the real host. Once the jobs have started, all that is done from outside is a kill and a boot.
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { startService } from '../../tests/notify/services.ts'
import { dshPlugin } from '../../tests/support/install-plugin.ts'
import { createWorld } from '../../tests/support/world.ts'
import { BUILD_LOCK, FALLBACK, twelveJobs, WORKFLOW_AGENTS, workOn } from './jobs.ts'
import { meetsGoal, outcomeOf } from './outcomes.ts'

export const SHORTENED = { key: 'notify.afterMs', from: '1 min', to: '2 s' }

/** Step 3 of the README. */
const forTheNight = (hook) => ({
  maxTokensPerPrompt: '50M',
  nudge: { openTodos: true },
  notify: { to: [{ url: hook.url }] },
  fallback: { models: [`${FALLBACK.provider}/${FALLBACK.model}`] },
  [SHORTENED.key]: SHORTENED.to,
})

/** Longer than DSH retries a subagent's request and then its parent's. */
const OUTAGE_SECONDS = 40
/** DSH goes by the number of cores, and the night must be the same on any machine. */
const WITH_AGENTS_AT_ONCE = {
  env: {
    NODE_OPTIONS: `--import=${new URL('../../tests/support/cores.js', import.meta.url).href}`,
    AGENTS_AT_ONCE: `${WORKFLOW_AGENTS}`,
  },
}

const GIVE_UP_MS = 120_000

/** Gives the host back its own retries, and lists the jobs' models. */
function setUpHost(world, jobs) {
  const file = join(world.home, 'settings.yaml')
  const settings = JSON.parse(readFileSync(file, 'utf8'))
  delete settings['llm-deepseek']
  const { models } = settings['llm-pi-ai'].providers.gateway
  for (const { route } of jobs) if (route.provider === 'gateway') models.push({ ...models[0], id: route.model })
  writeFileSync(file, JSON.stringify(settings))
}

function setUpPlugin(world, config) {
  world.configure(config)
  dshPlugin(world.home, ['add', process.env.AUTORESUME_TARBALL], 'headless')
  const patch = join(world.home, 'profiles', 'headless', 'cordis.patch.yml')
  writeFileSync(patch, JSON.stringify([{ id: 'dsh-autoresume', config }]))
}

async function start(world, host, job) {
  // A pick sets the default model. Subagents get the default that their session was created with.
  await host.call('session.selectModel', { sessionId: await host.createSession(), ...job.route })
  if (job.isHeadless) {
    job.run = world.spawn({ args: ['--profile', 'headless', job.task] })
    return void job.run.closed.then((code) => (job.exitCode = code))
  }
  const sessionId = (job.id = await host.createSession())
  if (job.isGoal) await host.call('goal.create', { sessionId, objective: job.task })
  else await host.prompt(sessionId, job.task)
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
export async function playNight({ installed, lengths = {}, outageSeconds = OUTAGE_SECONDS }) {
  const jobs = twelveJobs(outageSeconds)
  const hook = await startService('json')
  const world = await createWorld({ installed })
  const outcome = (job) => outcomeOf(world, hook, job)
  const isSettled = (job) => meetsGoal(job, outcome(job))
  const isReadyForKill = (job) => (job.meetsKill ? job.metObstacle : isSettled(job))
  try {
    workOn(jobs, world.model)
    setUpHost(world, jobs)
    if (installed) setUpPlugin(world, forTheNight(hook))
    writeFileSync(join(world.cwd, BUILD_LOCK), '')

    const doomed = await world.boot(WITH_AGENTS_AT_ONCE)
    // A headless run takes the model that was picked last.
    for (const job of jobs.toSorted((a, b) => !!a.isHeadless - !!b.isHeadless)) await start(world, doomed, job)
    const beforeKill = await pass(() => jobs.every(isReadyForKill), lengths.beforeKill)
    await doomed.kill('SIGKILL')
    rmSync(join(world.cwd, BUILD_LOCK))
    await world.boot(WITH_AGENTS_AT_ONCE)
    const afterBoot = await pass(() => jobs.every(isSettled), lengths.afterBoot)

    return {
      rows: jobs.map((job) => ({ stop: job.stop, outcome: outcome(job), meetsGoal: isSettled(job) })),
      lengths: { beforeKill, afterBoot },
      /** Only to explain a miss. */
      hostOutput: [
        ...jobs.map(({ id, stop }) => `${id ?? 'headless'}: ${stop}`),
        ...world.hosts.map(({ stderr }) => stderr),
      ].join('\n'),
    }
  } finally {
    await world.close()
    await hook.close()
  }
}
