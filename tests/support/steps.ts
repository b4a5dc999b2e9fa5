// Steps that many host tests share.
import { fail, hang, say } from './model.ts'
import { until } from './world.ts'

export const PROMPT = '继续（自动）'
/** What follows a task in English. */
export const CONTINUE = `${PROMPT}\nContinue, in the language that this conversation has used so far.`

/** Starts a task whose reply never ends, and waits until some of that reply is on disk. */
export async function startStreaming(world, host, { text = 'Do the long task.', start = undefined } = {}) {
  world.model.script = () => hang('Working on it')
  const id = await (start ? start() : host.startTask(text))
  await until('output on disk', () => world.rows(id, 'assistant/chunk').length > 0)
  return id
}

/** Leaves one session cut off mid-stream, with no host running and a model that now answers. */
export const cutOffSession = async (world, signal = 'SIGKILL') => cutOff(world, await world.boot(), signal)

/** The same, on a host that runs already. */
export async function cutOff(world, host, signal = 'SIGKILL') {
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

/** Asking loads no session and writes nothing. The call fails, and then gives null, while the plugin is starting. */
async function reports(host, sessionId, code, fits) {
  let status
  async function isReported() {
    status = await host.call('autoresume/status', { args: { sessionId } }).catch(String)
    return status?.code === code && fits(status)
  }
  await until(`the status ${code} of ${sessionId}`, isReported).catch((error) => {
    throw new Error(`${error.message}; the last was ${JSON.stringify(status)}`)
  })
}

/**
 * Waits until the plugin has nothing planned for a session, for the reason `code`. A send would have changed that
 * reason or reached the model, so "nothing was sent" can be asserted next.
 */
export const restsAt = (host, sessionId, code) => reports(host, sessionId, code, ({ action }) => action === 'none')

/** Like `restsAt`, for a guard that wears off: the continue is planned, and is not due. */
export const heldBackBy = (host, sessionId, code) =>
  reports(host, sessionId, code, ({ action, inMs }) => action === 'continue' && inMs > 0)

/** Runs a new task to its end, which a host that has begun to exit cannot do. */
export async function runsAnotherTask(world, host) {
  world.model.script = () => say('Done.')
  await endedAs(world, await host.startTask(), 'completed')
}

/** Leaves a session failed and loaded, with the host's own last row, its title, on disk. */
export async function failedSession(world, host) {
  world.model.script = () => fail(503, 'Down')
  const id = await host.startTask()
  await endedAs(world, id, 'error')
  await until('the title', () => JSON.stringify(world.rows(id, 'session/title')).includes('A title'))
  world.model.script = () => say('Done.')
  return id
}

/** What a request holds of people's and our messages, without the host's own context. */
export const spoken = (request, ...texts) =>
  request.userTexts.flatMap((text) => [CONTINUE, ...texts].filter((known) => text.startsWith(known)))

/** Makes a change to the patch, and waits until the plugin has started with it. Until then the old one answers. */
export async function reloaded(host, change) {
  const starts = () => host.journal().filter((line) => line.includes('host seams')).length
  await until('the plugin to start', starts)
  const before = starts()
  change()
  await until('the reload', () => starts() > before)
}

/** Changes a running host's config. Tests that share the host and ask for the same one get one reload between them. */
export function reconfigure(world, host, config) {
  const reload = () => reloaded(host, () => (world.whole ?? world).configure(config))
  return world.together ? world.together(`reconfigure ${JSON.stringify(config)}`, reload) : reload()
}
