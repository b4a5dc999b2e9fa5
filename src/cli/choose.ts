import { existsSync } from 'node:fs'
import type { LogFile } from '../log/layout.ts'
import { findLogs, type Home, storedLogs } from './home.ts'
import { UserError } from './terminal.ts'

const IDS_SHOWN = 5
const SHORT_ID = 8

function only(logs: LogFile[], none: string, several: string): LogFile {
  const [first, second] = logs
  if (!first) throw new UserError(none)
  if (!second) return first
  // One id can lie in two project folders, and then only the paths tell the logs apart.
  const sameId = logs.every(({ id }) => id === first.id)
  const names = logs.slice(0, IDS_SHOWN).map(({ id, path }) => (sameId ? path : id))
  throw new UserError(`${several} ${logs.length} sessions: ${names.join(', ')}${logs[IDS_SHOWN] ? ', …' : ''}`)
}

/** The log that a path, an id or the start of an id names. The `session-` that most ids begin with may be left out. */
export function chooseLog(target: string, home: Home): LogFile {
  if (existsSync(target) || /[/\\]|\.(jsonl|zstd)$/.test(target)) {
    return only(findLogs([target]), `there is no session log in ${target}`, `${target} holds`)
  }
  const logs = storedLogs(home)
  const exact = logs.filter(({ id }) => id === target)
  const started = logs.filter(({ id }) => id.startsWith(target) || id.startsWith(`session-${target}`))
  const none = `no session in ${home.store} has an id that starts with "${target}"`
  return only(exact.length > 0 ? exact : started, none, `"${target}" is ambiguous. It starts the ids of`)
}

/** Gives the start of an id where `chooseLog` would find no other of `ids` by it, and else the whole id. */
export function shortener(ids: string[]): (id: string) => string {
  const bare = (id: string): string => id.replace(/^session-/, '')
  const sharers = new Map<string, number>()
  for (const id of new Set(ids)) {
    const start = bare(id).slice(0, SHORT_ID)
    sharers.set(start, (sharers.get(start) ?? 0) + 1)
  }
  return (id) => {
    const start = bare(id).slice(0, SHORT_ID)
    return bare(id).length > SHORT_ID && sharers.get(start) === 1 ? start : id
  }
}
