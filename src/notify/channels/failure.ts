import { z } from 'zod'
import type { Target } from '../../config/notify-targets.ts'
import type { Say } from '../../words/server.ts'

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'the connection was cut',
  UND_ERR_SOCKET: 'the connection was cut',
  ENOTFOUND: 'host not found',
  EAI_AGAIN: 'the host name could not be looked up',
  ETIMEDOUT: 'the connection timed out',
  UND_ERR_CONNECT_TIMEOUT: 'the connection timed out',
}
const PROGRAM_CAUSES: Record<string, string> = {
  ENOENT: 'program not found',
  EACCES: 'no permission to run the program',
}

const coded = z.object({ code: z.string().regex(/^[A-Z][A-Z\d_]+$/) })
/** `fetch` wraps the system's error. */
const systemError = z.union([coded, z.object({ cause: coded }).transform(({ cause }) => cause)])

/** Its message is one line that is safe for the journal. It has no `cause`, which would hold the address. */
export class SendFailed extends Error {
  override name = 'SendFailed'
  /** How long the service wants to be left alone. */
  retryAfterMs?: number
  /** The same request cannot succeed, or the service may have taken it already, so it is not made again. */
  isFinal = false

  constructor(message?: string, retryAfterMs?: number) {
    super(message)
    this.retryAfterMs = retryAfterMs
  }

  inWords(_say: Say): string {
    return this.message
  }

  /** Takes only the code: Node's own messages quote addresses, headers and arguments. */
  static from(error: unknown, { command }: Target): SendFailed {
    const code = systemError.safeParse(error).data?.code
    const vague = command ? 'the program could not be started' : 'the request could not be sent'
    if (!code) return new SendFailed(vague)
    return new SendFailed((command ? PROGRAM_CAUSES : NETWORK_CAUSES)[code] ?? `${vague} (${code})`)
  }
}
