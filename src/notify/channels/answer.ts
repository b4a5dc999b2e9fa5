/** Reads what a service answered, and says why that is a refusal. */
import { HOUR, SECOND } from '../../core/settings.ts'
import { complaintIn } from './complaint.ts'
import { SendFailed } from './failure.ts'
import type { Format } from './formats.ts'

/** Enough for ntfy, whose receipt repeats the message. */
const MAX_ANSWER_BYTES = 64 * 1024
const MAX_PAUSE_MS = 24 * HOUR

async function startOf(body: ReadableStream<Uint8Array>, patienceMs?: number): Promise<Buffer> {
  const reader = body.getReader()
  // It closes the connection, and ends a read that is waiting.
  const leave = (): void => void reader.cancel().catch(() => {})
  const timer = patienceMs === undefined ? undefined : setTimeout(leave, patienceMs)
  const chunks: Uint8Array[] = []
  try {
    for (let length = 0; length < MAX_ANSWER_BYTES;) {
      const { value } = await reader.read()
      if (!value) break
      chunks.push(value)
      length += value.length
    }
  } catch (error) {
    if (patienceMs === undefined) throw error
  } finally {
    clearTimeout(timer)
    leave()
  }
  return Buffer.concat(chunks)
}

/**
 * The start of the body: parsed if it is JSON, and otherwise as text. With `patienceMs`, a body that is slower than
 * that, or breaks off, counts for as much of it as came.
 */
export async function readAnswer({ body }: Response, patienceMs?: number): Promise<unknown> {
  const text = body ? (await startOf(body, patienceMs)).toString('utf8', 0, MAX_ANSWER_BYTES).trim() : ''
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
  const { isError, code, words } = complaintIn(answer)
  const pauseMs = statedPauseMs(headers) ?? (code ? pauses?.[code] : undefined)
  if (ok && !isError)
    return new SendFailed(`HTTP ${status}, but not this service's answer: check the address and format`)
  const cause = code ? `HTTP ${status}, code ${code}` : `HTTP ${status}`
  return new SendFailed(words ? `${cause}: ${conceal(words)}` : cause, pauseMs)
}
