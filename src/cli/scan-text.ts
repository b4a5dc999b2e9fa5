/** A scan as lines for a person. */
import stringWidth from 'string-width'
import { HOUR, MINUTE, SECOND } from '../core/settings.ts'
import { shortener } from './choose.ts'
import { cut } from './fit.ts'
import type { Summary } from './inspect.ts'
import { type Cell, table } from './table.ts'
import { paint, paragraph, printable, type Style } from './terminal.ts'

export interface Row extends Summary {
  path: string
  ageMs: number
  cwd?: string
  title?: string
  /** What the state alone would hide. */
  remarks: string[]
}

/** In the order of the attention that they need. */
export const STATES: Record<Row['state'], Style> = {
  interrupted: 'yellow',
  'network-stopped': 'yellow',
  'pending-input': 'cyan',
  unreadable: 'red',
  running: 'green',
  settled: 'dim',
  completed: 'green',
}

const HEADING = ['STATE', 'AGE', 'SESSION', 'PROJECT', 'TITLE', 'REASON'].map((text): Cell => ({ text, style: 'bold' }))
const GAP = 2
const [PROJECT, TITLE] = [3, 4]

const UNITS = [
  ['d', 24 * HOUR],
  ['h', HOUR],
  ['m', MINUTE],
] as const

function shortAge(ms: number): string {
  const [unit, length] = UNITS.find(([, length]) => ms >= length) ?? ['s', SECOND]
  return `${Math.floor(ms / length)}${unit}`
}

// The log may come from another system, so either slash ends a folder's name.
const projectOf = ({ cwd = '' }: Row): string => printable(cwd.split(/[/\\]/).findLast(Boolean) ?? '-')
const titleOf = ({ title }: Row): string => printable(title || '-')
const reasonOf = ({ reason, remarks }: Row): string => [reason, ...remarks].join('; ')
const startCells = ({ state, ageMs, id }: Row): Cell[] => [{ text: state, style: STATES[state] }, shortAge(ageMs), id]
const widest = (texts: string[]): number => texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0)

const oneLineEach = (rows: Row[]): string[] =>
  table([HEADING, ...rows.map((row) => [...startCells(row), projectOf(row), titleOf(row), reasonOf(row)])])

/** Projects and titles are cut. A reason goes below its row and stays whole, since its end may change its meaning. */
function stacked(rows: Row[], width: number): string[] {
  const room = width - widest(table([HEADING.slice(0, PROJECT), ...rows.map(startCells)])) - 2 * GAP
  const forProject = Math.max('PROJECT'.length, Math.min(widest(rows.map(projectOf)), Math.floor(room / 3)))
  const hasProject = room - forProject >= forProject
  const forTitle = Math.max('TITLE'.length, hasProject ? room - forProject : room + GAP)
  const columns = (cells: Cell[]): Cell[] => cells.filter((_, at) => at <= TITLE && (hasProject || at !== PROJECT))
  const cells = rows.map((row) => [...startCells(row), cut(projectOf(row), forProject), cut(titleOf(row), forTitle)])
  return table([HEADING, ...cells].map(columns)).flatMap((line, at) => {
    const row = rows[at - 1]
    const isPlain = !row || (row.code === 'completed' && row.remarks.length === 0)
    return isPlain ? [line] : [line, ...paragraph(reasonOf(row), GAP, width).map((part) => paint('dim', part))]
  })
}

/** `knownIds` gives every id that `explain` would choose among. */
export function scanLines(rows: Row[], width: number, knownIds: () => string[]): string[] {
  const fits = (lines: string[]): boolean => width === Infinity || lines.every((line) => stringWidth(line) <= width)
  const whole = oneLineEach(rows)
  if (fits(whole)) return whole
  const shorten = shortener(knownIds())
  const shortened = rows.map((row) => ({ ...row, id: shorten(row.id) }))
  const lines = oneLineEach(shortened)
  return fits(lines) ? lines : stacked(shortened, width)
}
