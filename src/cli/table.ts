import stringWidth from 'string-width'
import { paint, printable, type Style } from './terminal.ts'

export type Cell = string | { text: string; style: Style }

/** Lines whose columns are aligned by their width on a screen, where a Chinese character takes two places. */
export function table(rows: Cell[][]): string[] {
  const measured = rows.map((row) =>
    row.map((cell, column) => {
      const text = printable(typeof cell === 'string' ? cell : cell.text)
      const shown = typeof cell === 'string' ? text : paint(cell.style, text)
      // Nothing follows the last cell, so it needs no padding.
      return { shown, width: column === row.length - 1 ? undefined : stringWidth(text) }
    }),
  )
  const widths: number[] = []
  for (const row of measured) row.forEach(({ width = 0 }, at) => (widths[at] = Math.max(widths[at] ?? 0, width)))
  return measured.map((row) =>
    row.map(({ shown, width }, at) => shown + ' '.repeat(width === undefined ? 0 : widths[at]! - width)).join('  '),
  )
}
