// The soak's DSH processes. Each has an API key of its own, by which the provider knows whose request it has.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { WORKFLOW_AGENTS } from './kinds.ts'

const KEY = 'sk-host-'
const PRELOADS = ['cores.js', 'later-clock.js'].map((name) => new URL(`../../tests/support/${name}`, import.meta.url))

export function boot(world) {
  const host = world.spawn({
    env: {
      DEEPSEEK_API_KEY: `${KEY}${world.hosts.length}`,
      AGENTS_AT_ONCE: `${WORKFLOW_AGENTS}`,
      NODE_OPTIONS: PRELOADS.map(({ href }) => `--import=${href}`).join(' '),
    },
  })
  return Object.assign(host, {
    bootedAt: Date.now(),
    aheadMs: 0,
    presses: [],
    firstRequest: Promise.withResolvers(),
    badMoment: Promise.withResolvers(),
  }).ready()
}

export const hostOf = (world, { headers }) => world.hosts[headers.authorization.split(KEY)[1]]

export async function kill(host, signal) {
  host.isDoomed = true
  await Promise.all(host.presses)
  assert.ok(host.alive(), `The host died by itself:\n${host.stderr}`)
  host.killedAt = Date.now()
  assert.equal(await host.kill(signal), signal === 'SIGKILL' ? signal : 0)
}

/** Sets the host's wall clock forward. Signals that come together would count as one. */
export async function skipMinutes(host, minutes) {
  for (let minute = 0; minute < minutes; minute++) {
    process.kill(host.pid, 'SIGWINCH')
    host.aheadMs += 60_000
    await sleep(50)
  }
}
