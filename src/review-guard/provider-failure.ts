/** Sorts the endings that a provider or another plugin gives to a stream into those worth another attempt and the rest. */
import { z } from 'zod'
import { classifyFailure } from '../core/failure/classify.ts'
import type { Finish } from './chunks.ts'
import type { Fault } from './faults.ts'

/** Beyond this, the tool call is better failed now than held. */
const LONGEST_WAIT_MS = 60_000

const PASSING_CODES =
  /^(?:RATE_LIMIT|TIMEOUT|SERVER|TRANSPORT|STREAM_CLOSED|(?:EMPTY|MALFORMED)_RESPONSE|NETWORK(?:_ERROR)?|CONNECTION_ERROR|HTTP_408)$/
const SOCKET_CODES =
  /^(?:ECONN(?:RESET|REFUSED|ABORTED)|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_(?:SOCKET|(?:CONNECT|HEADERS|BODY)_TIMEOUT))$/
/** The host gives these to whatever it cannot place, such as a socket error, so only the message can tell. */
const VAGUE_CODES = /^(?:UNKNOWN|PI_AI_ERROR)$/
/** No other code is retried either. These are the ones that are safe and useful to name. */
const FINAL_CODES =
  /^(?:AUTH|QUOTA|CONTEXT_WINDOW_EXCEEDED|CONTENT_FILTER|INVALID_REQUEST|(?:MISSING|INVALID)_CREDENTIAL|NO_ADAPTER|UNKNOWN_MODEL|HTTP_\d{3})$/

const failureSchema = z
  .object({
    message: z.string().catch(''),
    code: z.string().catch('UNKNOWN'),
    status: z.int().optional().catch(undefined),
    providerRetryAfterMs: z.number().optional().catch(undefined),
  })
  .catch({ message: '', code: 'UNKNOWN' })

/** Takes the failure of a finish, or whatever another listener threw. */
export function faultOfFailure(cause: unknown): Fault {
  const { message, code, status, providerRetryAfterMs } = failureSchema.parse(cause)
  const passing = PASSING_CODES.test(code) || SOCKET_CODES.test(code)
  if (!passing && !VAGUE_CODES.test(code)) {
    return { class: 'permanent-failure', detail: FINAL_CODES.test(code) ? code : undefined }
  }
  // As TRANSPORT, a failure counts as transient unless it names a lasting cause, as an empty balance under 429 does.
  const found = classifyFailure({ message, status, code: passing ? 'TRANSPORT' : code })
  if (found.class !== 'transient' && found.class !== 'rate-limit') return { class: 'permanent-failure', detail: code }
  const retryAfterMs = providerRetryAfterMs ?? found.retryAfterMs ?? 0
  return { class: retryAfterMs > LONGEST_WAIT_MS ? 'long-wait' : 'transient-failure', detail: code, retryAfterMs }
}

export function faultOfFinish({ reason }: Finish): Fault | undefined {
  switch (reason.kind) {
    case 'stop':
      return undefined
    case 'max-tokens':
    case 'tool-calls':
      return { class: reason.kind }
    case 'error':
      return faultOfFailure(reason.failure)
    case 'aborted':
      // Not the guard's own deadline: by the time that it aborts a stream, it has stopped reading it.
      return { class: 'cancelled' }
    default:
      // An adapter's own ending may be a provider's refusal.
      return { class: 'permanent-failure' }
  }
}
