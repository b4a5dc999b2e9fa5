import { z } from 'zod'
import { causeOf } from '../../runtime/journal.ts'
import { SAY, type Say } from '../../words/server.ts'

/** A reason, for whichever language its reader has. */
export type Wording = (say: Say) => string

export const worded =
  (...words: Parameters<Say>): Wording =>
  (say) =>
    say(...words)

const NETWORK_CAUSES: Record<string, Wording> = {
  ECONNREFUSED: worded('send.refused'),
  ECONNRESET: worded('send.cut'),
  UND_ERR_SOCKET: worded('send.cut'),
  ENOTFOUND: worded('send.no-host'),
  EAI_AGAIN: worded('send.no-lookup'),
  ETIMEDOUT: worded('send.timed-out'),
  UND_ERR_CONNECT_TIMEOUT: worded('send.timed-out'),
}
const PROGRAM_MISTAKES: Record<string, Wording> = {
  ENOENT: worded('send.no-program'),
  EACCES: worded('send.no-permission'),
}

const coded = z.object({ code: z.string().regex(/^[A-Z][A-Z\d_]+$/) })
/** `fetch` wraps the system's error. */
const systemError = z.union([coded, z.object({ cause: coded }).transform(({ cause }) => cause)])
const blockedPort = z.object({ cause: z.object({ message: z.literal('bad port') }) })

/** Only the code is taken from an error: Node's own messages quote addresses, headers and arguments. */
const codeOf = (error: unknown): string => systemError.safeParse(error).data?.code ?? ''

const withCode = (cause: Wording, code: string): Wording =>
  code ? (say) => say('send.with-code', { cause: cause(say), code }) : cause

/** Its message is one English line that is safe for the journal. It has no `cause`, which would hold the address. */
export class SendFailed extends Error {
  override name = 'SendFailed'
  /** How long the service wants to be left alone. */
  retryAfterMs?: number
  /** The same request cannot succeed, or the service may have taken it already, so it is not made again. */
  isFinal = false
  readonly inWords: Wording

  constructor(why: Wording | string, retryAfterMs?: number) {
    const inWords = typeof why === 'string' ? () => why : why
    super(inWords(SAY.en))
    this.inWords = inWords
    this.retryAfterMs = retryAfterMs
  }

  static final(why: Wording): SendFailed {
    return Object.assign(new SendFailed(why), { isFinal: true })
  }

  /** For an error of our own, such as a deadline's, whose words are safe to show. */
  static of(error: unknown): SendFailed {
    return error instanceof SendFailed ? error : new SendFailed(causeOf(error))
  }

  static ofRequest(error: unknown): SendFailed {
    if (blockedPort.safeParse(error).success) return SendFailed.final(worded('send.blocked-port'))
    const code = codeOf(error)
    return new SendFailed(NETWORK_CAUSES[code] ?? withCode(worded('send.not-sent'), code))
  }

  static ofProgram(error: unknown): SendFailed {
    const code = codeOf(error)
    const mistake = PROGRAM_MISTAKES[code]
    return mistake ? SendFailed.final(mistake) : new SendFailed(withCode(worded('send.not-started'), code))
  }
}
