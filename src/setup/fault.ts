/** A mistake in one of DSH's files. Any value there may be a credential, so none is ever repeated. */

export interface Fault {
  file: string
  /** What is wrong, and what comes of it. */
  problem: string
  /** A sentence with no full stop. */
  fix: string
  /** DSH will not start like this. Any other mistake is passed over in silence. */
  stopsBoot?: true
  /** The system would not hand the file over, so nothing is known of what is in it. */
  isUnread?: true
}

const NAME = /^[\p{L}\p{N}@/._-]{0,48}/u

export const sentenceOf = ({ file, problem, fix }: Fault): string => `${file}: ${problem}. ${fix}`

export const bootFault = (file: string, problem: string, fix: string): Fault => ({
  file,
  problem: `${problem}, so DSH will not start`,
  fix,
  stopsBoot: true,
})

export const unreadFault = (file: string, code: string | undefined, fix: string): Fault => ({
  ...bootFault(file, `it cannot be read (${code})`, fix),
  isUnread: true,
})

/** Only the first word of an id or a key: with no space after a colon, YAML makes the value a part of the key. */
export function quoted(name: unknown): string {
  const written = typeof name === 'string' || typeof name === 'number' ? String(name) : '…'
  const word = NAME.exec(written)?.[0] ?? ''
  return `"${word}${word === written ? '' : '…'}"`
}
