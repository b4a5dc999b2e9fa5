/** Reads what a service answered, and says why that is a refusal. */
import { z } from 'zod'
import { HOUR, SECOND } from '../../core/settings.ts'
import { complaintIn } from './complaint.ts'
import { SendFailed, worded, type Wording } from './failure.ts'
import type { Answers } from './format.ts'

/** Enough for ntfy, whose receipt repeats the message. */
const MAX_ANSWER_BYTES = 64 * 1024
const MAX_PAUSE_MS = 24 * HOUR
/** Too slow, too early and too many. */
const TRY_LATER = [408, 425, 429]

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

/** Discord and Telegram state it in the body, in seconds. */
const statedSeconds = z.union([
  z.object({ retry_after: z.number() }),
  z.object({ parameters: z.object({ retry_after: z.number() }) }).transform(({ parameters }) => parameters),
])

/** `Retry-After` is seconds or a date. The other header is Feishu's. */
function statedPauseMs(headers: Headers, answer: unknown): number | undefined {
  const inBody = statedSeconds.safeParse(answer).data?.retry_after.toString()
  const stated = inBody ?? headers.get('retry-after') ?? headers.get('x-ogw-ratelimit-reset') ?? ''
  const pauseMs = /^[\d.]+$/.test(stated) ? Number(stated) * SECOND : Date.parse(stated) - Date.now()
  return pauseMs > 0 ? Math.min(pauseMs, MAX_PAUSE_MS) : undefined
}

const blamesRequest = (status: number): boolean => status >= 400 && status < 500 && !TRY_LATER.includes(status)

export function refusalOf(
  { status, ok, headers }: Response,
  answer: unknown,
  { pauses, finalCodes }: Answers,
  conceal: (text: string) => string,
): SendFailed {
  if (status >= 300 && status < 400) return SendFailed.final(worded('send.redirect', { status }))
  const { isError, code = 0, words } = complaintIn(answer)
  // The message may have arrived, and then each further try would be a copy.
  if (ok && !isError) return SendFailed.final(worded('send.no-receipt', { status }))
  const cause = worded(code && code !== status ? 'send.status-code' : 'send.status', { status, code })
  const shown = words && conceal(words)
  const why: Wording = shown ? (say) => say('send.with-words', { cause: cause(say), words: shown }) : cause
  const pauseMs = statedPauseMs(headers, answer) ?? pauses?.[code]?.()
  const isFinal = pauseMs === undefined && (blamesRequest(status) || finalCodes?.includes(code))
  return isFinal ? SendFailed.final(why) : new SendFailed(why, pauseMs)
}
