// Writes a made-up session store in the host's layout. Host 0.1.0-rc.8 loads those of format 0.
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { SessionWriter, toFrame } from './session-writer.ts'

/** What one step costs. From format 2 on, a streamed token is no longer an event. */
const stepEvents = (format) => (format === 0 ? 186 : 5)
const STEPS_A_TURN = 8

function writeWork(session, events) {
  const roomFor = (steps) => session.seq + steps * stepEvents(session.format) <= events
  for (session.prompt(); roomFor(1.5);) {
    if (session.step < STEPS_A_TURN) session.toolStep()
    else session.complete().prompt()
  }
}

/**
 * Gives `{ id, path, state, events, bytes }` for each session. The same options give the same texts.
 * - `eventsPerSession` is met to within a step.
 * - `ageMs` is the age of every session's last event. Files get that age too, unless `justCopied`.
 * - `cutOffShare` of the sessions, evenly spread and starting with the first, were killed while a tool ran. The rest completed.
 * - `cwd` is every session's project folder, which must exist for a host to resume them.
 * - `idPrefix` lets several calls write to one store.
 * - After `distinct` sessions the conversations repeat, which makes a large store far quicker to write.
 */
export async function makeStore(root, options = {}) {
  const { sessions = 150, eventsPerSession = 730, format = 0, ageMs = 60_000, cutOffShare = 0 } = options
  const { cwd = '/project', idPrefix = 'session', justCopied = false, distinct = Infinity } = options
  const project = `--${cwd
    .replace(/[/\\:]+/g, '-')
    .replace(/^-/, '')
    .replace(/[^\w.-]/g, escapeUnit)}--`
  const endTime = Date.now() - ageMs
  async function writeSession(base, cutOff) {
    const write = (time) => {
      const session = new SessionWriter({ ...base, id: '', time })
      writeWork(session, eventsPerSession)
      return cutOff ? session.call() : session.complete()
    }
    // A first pass finds how long the session lasts.
    const session = write(endTime - write(0).time)
    const [, ...frames] = await session.frames()
    return {
      header: JSON.parse(session.batches[0]),
      body: Buffer.concat(frames),
      events: session.seq,
      fileName: session.fileName(),
    }
  }
  const repeated = new Map()
  const made = []
  for (let index = 0; index < sessions; index++) {
    const id = `${idPrefix}-${String(index).padStart(6, '0')}`
    const cutOff = Math.ceil((index + 1) * cutOffShare) > Math.ceil(index * cutOffShare)
    const seed = 7919 * ((index % distinct) + 1)
    const key = `${seed} ${cutOff}`
    const written = repeated.get(key) ?? (await writeSession({ format, cwd, seed }, cutOff))
    if (distinct < sessions) repeated.set(key, written)
    const { header, body, events, fileName } = written
    const bytes = Buffer.concat([await toFrame(`${JSON.stringify({ ...header, id })}\n`), body])
    const path = join(root, project, id, fileName)
    mkdirSync(join(root, project, id), { recursive: true })
    writeFileSync(path, bytes)
    if (!justCopied) utimesSync(path, new Date(endTime), new Date(endTime))
    made.push({ id, path, state: cutOff ? 'interrupted' : 'completed', events, bytes: bytes.length })
  }
  return made
}

function escapeUnit(unit) {
  return `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`
}
