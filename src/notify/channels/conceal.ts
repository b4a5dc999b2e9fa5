/** Services quote what they were sent: whole, cut short or encoded afresh. So it is looked for piece by piece. */
import { unescape } from 'node:querystring'
import { oneLine } from '../../core/failure/redact.ts'

const MAX_LENGTH = 120
/** A shorter piece is in other words by chance, so it counts only where it stands alone. */
const TELLING_LENGTH = 5
/** In every address of some service, and needed to read its errors: "send too fast", "no_service". */
const PUBLIC_WORDS = ['send', 'robot', 'webhook', 'webhooks', 'workflows', 'services', 'message', 'sendmessage']

const piecesOf = (text: string): string[] =>
  unescape(text)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? []

const holds = (whole: string, part: string): boolean =>
  part.length < TELLING_LENGTH ? whole === part : whole.includes(part)

/** Gives a function that makes one line of a service's words, less each word that gives a secret away. */
export function concealer(address: URL, secrets: (string | undefined)[]): (text: string) => string {
  const values = [...address.searchParams].map(([key, value]) => value || key)
  const hidden = [address.host, address.pathname, ...values, ...secrets]
    .flatMap((secret) => piecesOf(secret ?? ''))
    .filter((piece) => !PUBLIC_WORDS.includes(piece))
  const betrays = (word: string): boolean =>
    piecesOf(word).some((piece) => hidden.some((secret) => holds(piece, secret) || holds(secret, piece)))
  const masked = (text: string): string => text.replace(/\S+/g, (word) => (betrays(word) ? '***' : word))
  // Twice, because `oneLine` can both cut a secret short and join one that invisible characters had split.
  return (text) => masked(oneLine(masked(text), MAX_LENGTH))
}
