/** Makes untrusted text harmless in a chat, and short enough for it. */

/** Control characters but tab and newline, halves of a character, and marks that turn the reading order round. */
const UNPRINTABLE = /(?![\t\n])\p{Cc}|[\p{Cs}\p{Bidi_Control}]/gu
const ELLIPSIS = '…'

export const printable = (text: string): string => text.replace(UNPRINTABLE, '')

/** For services that have no way to escape: look-alikes read the same, and open no tag, mention or link. */
export const defused = (text: string): string =>
  printable(text).replaceAll('<', '＜').replaceAll('>', '＞').replaceAll('@', '＠').replaceAll('](', '] (')

export const slackEscaped = (text: string): string =>
  printable(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('@', '＠')

type Measure = (text: string) => number

const bytes: Measure = (text) => Buffer.byteLength(text)
/** For a limit on the whole request, where a quote or a newline takes two. */
export const bytesInJson: Measure = (text) => bytes(JSON.stringify(text)) - '""'.length

/** Cuts between characters as a person sees them, so that a flag or a family of emoji stays whole. */
export function fitted(text: string, limit: number, measure: Measure = bytes): string {
  if (measure(text) <= limit) return text
  let room = limit - measure(ELLIPSIS)
  for (const { segment, index } of new Intl.Segmenter().segment(text)) {
    room -= measure(segment)
    if (room < 0) return text.slice(0, index) + ELLIPSIS
  }
  return text
}
