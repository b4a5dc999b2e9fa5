/** The verdict grammar of the host's reviewer, and the wrapping that may be taken off a verdict. */
import { z } from 'zod'

export type Decision = 'allow' | 'deny'

const verdictSchema = z.discriminatedUnion('decision', [
  z.strictObject({ decision: z.literal('allow'), risk: z.enum(['low', 'medium']) }),
  z.strictObject({ decision: z.literal('deny'), risk: z.enum(['medium', 'high']), reason: z.string().optional() }),
])
const QUOTES_PER_MEMBER = 4
const FENCED = /^```(?:json)?(.*)```$/is

/** What the host would decide from this text, or nothing if it would fail the review. */
export function decisionOf(text: string): Decision | undefined {
  let verdict: z.output<typeof verdictSchema>
  try {
    verdict = verdictSchema.parse(JSON.parse(text))
  } catch {
    return undefined
  }
  // JSON.parse hides a repeated name. Each member of a verdict is two strings, so a repeat shows as surplus quotes.
  const quotes = text.replace(/\\./g, '').split('"').length - 1
  return quotes === Object.keys(verdict).length * QUOTES_PER_MEMBER ? verdict.decision : undefined
}

/** Takes off outer whitespace (to `trim`, a byte-order mark is whitespace) and one fence around the whole text. */
export function unwrap(text: string): string {
  const trimmed = text.trim()
  return FENCED.exec(trimmed)?.[1]?.trim() ?? trimmed
}
