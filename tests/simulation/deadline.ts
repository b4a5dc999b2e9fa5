// The referee's deadline: what a status says is due now has to happen within seconds.
import { AsyncLocalStorage } from 'node:async_hooks'
import { lastTurn } from './transcript.ts'

const DEADLINE_MS = 10_000
/** How long a host leaves a dead owner's session alone, with time to spare. */
const TAKE_OVER_MS = 60_000

const watching = new AsyncLocalStorage()

/** The referee's own questions burn no fuse and use up no injected fault. */
export const isWatching = () => watching.getStore() === true

function ask(process, recovery, id) {
  const asked = process.alive && process.recovery === recovery && !process.world.deadly.has(id)
  return asked ? watching.run(true, () => recovery.status(id)).catch(() => undefined) : undefined
}

const isDueBy = (status, time) => !!status && !['none', 'probe'].includes(status.action) && status.dueAt <= time

async function watch(world, process, id) {
  const { time, settings } = world
  const { recovery } = process
  const first = await ask(process, recovery, id)
  const [askedAt, turn] = [time.now(), lastTurn(world.rows(id) ?? [])[0]]
  if (!isDueBy(first, askedAt)) return
  // What another host has done is seen at the next poll.
  const pollMs = settings.pollIntervalMs + TAKE_OVER_MS
  const hadCompany = world.running().length > 1 || time.elapsed < world.referee.lastDeathBeside(process) + pollMs
  const sends = world.referee.sends
  await time.sleep(DEADLINE_MS + (hadCompany ? pollMs : 0))
  const second = await ask(process, recovery, id)
  const unmoved = lastTurn(world.rows(id) ?? [])[0] === turn && world.referee.sends === sends
  if (unmoved && isDueBy(second, Math.min(askedAt, time.now()))) {
    world.violate(`${id}: its status has said "${second.reason}" past the deadline`)
  }
}

/** Asks every host about every session, and again at the deadline. It takes no time of the history's. */
export function watchDeadlines(world, ids) {
  for (const process of world.running().filter(({ recovery }) => recovery)) {
    for (const id of ids.filter((name) => world.logs.has(name))) void watch(world, process, id)
  }
}
