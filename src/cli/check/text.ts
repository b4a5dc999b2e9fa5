/** What `check` found, for a terminal. No line is wrapped, so that a command or a path can be copied whole. */
import { paint, printable, type Style } from '../terminal.ts'
import type { Checked } from './check.ts'
import type { Verdict } from './verdict.ts'

const MARKS: Record<Verdict['status'], [mark: string, style: Style]> = {
  ok: ['ok  ', 'green'],
  note: ['note', 'dim'],
  warn: ['warn', 'yellow'],
  fail: ['FAIL', 'red'],
}

function summary({ ok, ready, checks }: Checked): string {
  const count = (wanted: Verdict['status'], word: string): string[] => {
    const { length } = checks.filter(({ status }) => status === wanted)
    return length > 0 ? [`${length} ${word}${length > 1 ? 's' : ''}`] : []
  }
  const counts = [...count('fail', 'failure'), ...count('warn', 'warning')].join(', ')
  if (!ok) return `Not ready: ${counts}.`
  if (!ready) return 'Not ready until DSH is started or restarted. Nothing else stands in the way.'
  return `Ready${counts && `, with ${counts}`}. After a crash, only a supervisor starts DSH again.`
}

export function checkLines(checked: Checked): string[] {
  const width = Math.max(...checked.checks.map(({ check }) => check.length))
  const lines = checked.checks.flatMap(({ check, status, text, file, fix }) => {
    const [mark, style] = MARKS[status]
    const line = `${paint(style, mark)}  ${check.padEnd(width)}  ${printable(file ? `${file}: ${text}` : text)}`
    return fix ? [line, `${' '.repeat(mark.length + width + 4)}Fix: ${printable(fix)}`] : line
  })
  return [printable(`Profile ${checked.profile} in ${checked.home}`), '', ...lines, '', summary(checked)]
}
