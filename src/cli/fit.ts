/** Printable text, made to fit a number of places on a screen. A Chinese character takes two. */
import stringWidth from 'string-width'

/** Made on first use: it is slow to make, and output that fits needs none. */
let segmenter: Intl.Segmenter | undefined

/** The longest start that fits, and at least one character, so that wrapping always moves on. */
function startOf(text: string, width: number): string {
  let start = ''
  let used = 0
  for (const { segment } of (segmenter ??= new Intl.Segmenter()).segment(text)) {
    used += stringWidth(segment)
    if (used > width && start) break
    start += segment
  }
  return start
}

export const cut = (text: string, width: number): string =>
  stringWidth(text) <= width ? text : `${startOf(text, width - 1)}…`

/** Breaks at a space where there is one. */
export function wrap(text: string, width: number): string[] {
  if (width === Infinity || stringWidth(text) <= width) return [text]
  const start = startOf(text, width)
  const space = text.lastIndexOf(' ', start.length)
  const line = space > 0 ? text.slice(0, space) : start
  const rest = text.slice(line.length).trimStart()
  return rest ? [line, ...wrap(rest, width)] : [line]
}
