// Steps that many host tests share.
import { setTimeout as sleep } from 'node:timers/promises'
import { hang, say } from './model.ts'
import { until } from './world.ts'

export const CONTINUE = '继续（自动）'

/** Starts a task whose reply never ends, and waits until some of that reply is on disk. */
export async function startStreaming(world, host, { text = 'Do the long task.', start = undefined } = {}) {
  world.model.script = () => hang('Working on it')
  const id = await (start ? start() : host.startTask(text))
  await until('output on disk', () => world.rows(id, 'assistant/chunk').length > 0)
  return id
}

/** Leaves one session cut off mid-stream, with no host running and a model that now answers. */
export async function cutOffSession(world, signal = 'SIGKILL') {
  const host = await world.boot()
  const id = await startStreaming(world, host)
  await host.kill(signal)
  world.model.script = () => say('Done.')
  return id
}

export const endedAs = (world, id, ...kinds) =>
  until(`endings ${kinds} of ${id}`, () => world.endings(id).join() === kinds.join())

/** The plugin's first journal line about a session that matches. */
export const decided = (host, id, pattern) =>
  until(`a decision ${pattern} on ${id}`, () => host.journal().find((line) => line.includes(id) && pattern.test(line)))

export const scanned = (host) => until('the boot scan', () => host.journal().find((line) => line.includes('scanned')))

/** Long enough for a wrong continue to show, given that the decision has been made. */
export const aWhile = () => sleep(1500)

/** What a request holds of people's and our messages, without the host's own context. */
export const spoken = (request, ...texts) =>
  request.userTexts.flatMap((text) => [CONTINUE, ...texts].filter((known) => text.startsWith(known)))
