/** Reads what a service answered, and says why that is a refusal. */
import { z } from 'zod'
import { HOUR, SECOND } from '../../core/settings.ts'
import { SendFailed } from './failure.ts'
import type { Format } from './formats.ts'

/** Enough for ntfy, whose receipt repeats the message. */
const MAX_ANSWER_BYTES = 64 * 1024
const MAX_PAUSE_MS = 24 * HOUR

const code = z.int().optional().catch(undefined)
const words = z.string().optional().catch(undefined)
/** Each service has its own names for the same two things. */
const complaint = z.union([
  // A page of HTML says nothing that fits on a line.
  z.string().transform((text) => ({ code: undefined, words: text.startsWith('<') ? undefined : text })),
  z.object({ errcode: code, code, errmsg: words, msg: words, error: words, message: words }).transform((body) => ({
    code: body.errcode ?? body.code,
    words: body.errmsg ?? body.msg ?? body.error ?? body.message,
  })),
])

/** The start of the body: parsed if it is JSON, and otherwise as text. */
export async function readAnswer({ body }: Response): Promise<unknown> {
  const chunks: Uint8Array[] = []
  let length = 0
  // Node's streams can be iterated, though the DOM's types do not say so. Leaving early closes the connection.
  for await (const chunk of (body as AsyncIterable<Uint8Array> | null) ?? []) {
    chunks.push(chunk)
    length += chunk.length
    if (length >= MAX_ANSWER_BYTES) break
  }
  const text = Buffer.concat(chunks).toString('utf8', 0, MAX_ANSWER_BYTES).trim()
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

/** `Retry-After` is seconds or a date. The other header is Feishu's. */
function statedPauseMs(headers: Headers): number | undefined {
  const stated = headers.get('retry-after') ?? headers.get('x-ogw-ratelimit-reset') ?? ''
  const pauseMs = /^[\d.]+$/.test(stated) ? Number(stated) * SECOND : Date.parse(stated) - Date.now()
  return pauseMs > 0 ? Math.min(pauseMs, MAX_PAUSE_MS) : undefined
}

export function refusalOf(
  { status, ok, headers }: Response,
  answer: unknown,
  { pauses }: Format,
  conceal: (text: string) => string,
): SendFailed {
  if (status >= 300 && status < 400) return new SendFailed(`HTTP ${status}: a redirect, which is not followed`)
  const { code, words } = complaint.safeParse(answer).data ?? {}
  const pauseMs = statedPauseMs(headers) ?? (code ? pauses?.[code] : undefined)
  if (ok && !code) return new SendFailed(`HTTP ${status}, but not this service's answer: check the address and format`)
  const cause = code ? `HTTP ${status}, code ${code}` : `HTTP ${status}`
  return new SendFailed(words ? `${cause}: ${conceal(words)}` : cause, pauseMs)
}
