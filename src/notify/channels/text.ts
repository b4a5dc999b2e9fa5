/** Makes untrusted text harmless in a chat, and short enough for it. */

/** Control characters but tab and newline, halves of a character, and marks that turn the reading order round. */
const UNPRINTABLE = /(?![\t\n])\p{Cc}|[\p{Cs}\p{Bidi_Control}]/gu
const ELLIPSIS = '…'

export const printable = (text: string): string => text.replace(UNPRINTABLE, '')

/** For services that have no way to escape: a look-alike reads the same, and mentions nobody. */
export const unmentioning = (text: string): string => printable(text).replaceAll('@', '＠')

/** It opens no tag or link either. */
export const defused = (text: string): string =>
  unmentioning(text).replaceAll('<', '＜').replaceAll('>', '＞').replaceAll('](', '] (')

export const entityEscaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')

export const markdownEscaped = (text: string): string => entityEscaped(text.replace(/[\\`*_~|[\]#]/g, '\\$&'))

/** Discord reads no entities. */
export const discordEscaped = (text: string): string => text.replace(/[\\`*_~|[\]#<>]/g, '\\$&')

/** A header takes nothing else, and a chat ends a link at a space. */
export const asciiLink = (link: string | undefined): string | undefined => link && new URL(link).href

export const markdownLink = (link: string): string =>
  `[${markdownEscaped(link)}](${link.replaceAll('(', '%28').replaceAll(')', '%29')})`

type Measure = (text: string) => number

export const characters: Measure = (text) => text.length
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

/** The text gives way to the link on its last line. A link is never cut, so one that would fill half is left out. */
export function aboveLink(
  text: string,
  link: string | undefined,
  limit: number,
  measure: Measure = bytes,
  escaped = (part: string): string => part,
): string {
  const lastLine = link && measure(link) < limit / 2 ? `\n${link}` : ''
  // Cut first and escaped after, so that no escape is cut in two.
  return escaped(fitted(text, limit - measure(lastLine), (part) => measure(escaped(part)))) + lastLine
}
