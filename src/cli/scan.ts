import { inWords } from '../core/reasons.ts'
import { HOUR, MINUTE, SECOND } from '../core/settings.ts'
import type { LogFile } from '../log/layout.ts'
import { findLogs, type Home, storedLogs } from './home.ts'
import { inspect, type Summary } from './inspect.ts'
import { type Cell, table } from './table.ts'
import { print, printJson, type Style, warn, withProgress } from './terminal.ts'

interface Row extends Summary {
  path: string
  ageMs: number
  cwd?: string
  /** What the state alone would hide. */
  remarks: string[]
}

/** In the order of the attention that they need. */
const STATES: Record<Row['state'], Style> = {
  interrupted: 'yellow',
  'network-stopped': 'yellow',
  'pending-input': 'cyan',
  unreadable: 'red',
  settled: 'dim',
  completed: 'green',
}
const ORDER = Object.keys(STATES)

const UNITS = [
  ['d', 24 * HOUR],
  ['h', HOUR],
  ['m', MINUTE],
] as const

function shortAge(ms: number): string {
  const [unit, length] = UNITS.find(([, length]) => ms >= length) ?? ['s', SECOND]
  return `${Math.floor(ms / length)}${unit}`
}

async function toRow(log: LogFile, home: Home, now: number): Promise<Row> {
  const { summary, judged } = await inspect(log, home, now)
  const { history, planned, caveats = [] } = judged ?? {}
  const declined = planned?.action === 'none' && planned.code !== summary.code
  const remarks = declined ? [...caveats, `not resumed: ${inWords(planned)}`] : caveats
  return { ...summary, path: log.path, ageMs: Math.max(0, now - summary.activeAt), cwd: history?.header.cwd, remarks }
}

function toCells({ state, ageMs, id, cwd = '', reason, remarks }: Row): Cell[] {
  // The log may come from another system, so either slash ends a folder's name.
  const project = cwd.split(/[/\\]/).findLast(Boolean) ?? '-'
  return [{ text: state, style: STATES[state] }, shortAge(ageMs), id, project, [reason, ...remarks].join('; ')]
}

export async function scan(paths: string[], home: Home, json: boolean): Promise<void> {
  const logs = paths.length > 0 ? findLogs(paths) : storedLogs(home)
  const now = Date.now()
  const rows: Row[] = []
  await withProgress(logs.length, async (step) => {
    for (const log of logs) {
      rows.push(await toRow(log, home, now))
      step()
    }
  })
  rows.sort((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || b.activeAt - a.activeAt)

  if (rows.length === 0) warn(`there are no session logs in ${paths.join(', ') || home.store}`)
  const heading = ['STATE', 'AGE', 'SESSION', 'PROJECT', 'REASON'].map((text): Cell => ({ text, style: 'bold' }))
  if (json) printJson(rows)
  else if (rows.length > 0) print(table([heading, ...rows.map(toCells)]))
}
