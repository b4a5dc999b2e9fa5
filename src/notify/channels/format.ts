/** What a service wants, and how it says yes and no. */
import type { z } from 'zod'
import { SendFailed, worded } from './failure.ts'
import type { Message } from './message.ts'

export interface Post {
  body: string
  headers?: Record<string, string>
  /** Where it is not the target's own. */
  address?: URL
  /** Named so that it can be kept out of errors. */
  signature?: string
}

export interface Destination {
  address: URL
  secret?: string
}

/** How to read an answer. */
export interface Answers {
  /** What the body of a 2xx answer must be. Without it, any will do that reports no error. */
  receipt?: z.ZodType
  /** The error codes that no further try can mend, for a service that sends errors with a 200. */
  finalCodes?: number[]
  /** How long to stay away after each error code that means "too fast" or "too many". */
  pauses?: Record<number, () => number>
  /** The mistake in the address that an answer points to, where the service's own words do not name it. */
  mistakeOf?(address: URL, status: number, answer: unknown): SendFailed | undefined
}

export interface Format extends Answers {
  /** A little over the stated rate where there is no allowance for bursts, since requests arrive unevenly. */
  gapMs: number
  /** The message's link is plain ASCII, with no space in it. */
  post(message: Message, to: Destination): Post
}

export function tokenHeader(name: string, token: string | undefined): Record<string, string> {
  if (token && /[^ -~]/.test(token)) throw SendFailed.final(worded('send.bad-token'))
  return token ? { [name]: token } : {}
}

export const bearer = (token: string | undefined): Record<string, string> =>
  tokenHeader('authorization', token && `Bearer ${token}`)

/** A key with no value is taken out. */
export function withQuery(address: URL, query: Record<string, string | undefined>): URL {
  const changed = new URL(address)
  for (const [key, value] of Object.entries(query)) {
    if (value === undefined) changed.searchParams.delete(key)
    else changed.searchParams.set(key, value)
  }
  return changed
}
