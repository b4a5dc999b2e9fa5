/** A mistake in one of DSH's files. Any value, key or id there may be a credential, so its line stands for it. */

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
