import { inWords } from '../core/reasons.ts'
import { listLogs, type LogFile } from '../log/layout.ts'
import { findLogs, type Home, storedLogs } from './home.ts'
import { inspect, planAtStart } from './inspect.ts'
import { type Row, scanLines, STATES } from './scan-text.ts'
import { writtenSince } from './since.ts'
import { print, printJson, screenWidth, warn, withProgress } from './terminal.ts'

const ORDER = Object.keys(STATES)

async function toRow(log: LogFile, home: Home, now: number): Promise<Row> {
  const { summary, judged } = await inspect(log, home, now)
  const { history, caveats = [] } = judged ?? {}
  const planned = judged && planAtStart(judged)
  const declined = planned?.action === 'none' && planned.code !== summary.code && summary.state !== 'running'
  const remarks = declined ? [...caveats, `not resumed: ${inWords(planned)}`] : caveats
  const ageMs = Math.max(0, now - summary.activeAt)
  return { ...summary, path: log.path, ageMs, cwd: history?.header.cwd, title: history?.title, remarks }
}

export async function scan(paths: string[], home: Home, json: boolean, sinceMs = Infinity): Promise<void> {
  const logs = paths.length > 0 ? findLogs(paths) : storedLogs(home)
  const now = Date.now()
  const recent = writtenSince(logs, now - sinceMs)
  const rows: Row[] = []
  await withProgress(recent.length, async (step) => {
    for (const log of recent) {
      const row = await toRow(log, home, now)
      if (row.ageMs <= sinceMs || row.state === 'unreadable') rows.push(row)
      step()
    }
  })
  rows.sort((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || b.activeAt - a.activeAt)

  const where = paths.join(', ') || home.store
  if (logs.length === 0) warn(`there are no session logs in ${where}`)
  else if (rows.length === 0) warn(`no session in ${where} was active in that time`)
  const knownIds = (): string[] => [...logs, ...(paths.length > 0 ? listLogs(home.store) : [])].map(({ id }) => id)
  if (json) printJson(rows)
  else if (rows.length > 0) print(scanLines(rows, screenWidth(), knownIds))
}
