/** One request to a service, and the check that the service took it. */
import { SECOND } from '../../core/settings.ts'
import { readAnswer, refusalOf } from './answer.ts'
import { complaintIn } from './complaint.ts'
import { concealer } from './conceal.ts'
import type { Answers } from './format.ts'

/** How long the body of a 2xx answer has to report an error, where no receipt is due. */
const PATIENCE_MS = 3 * SECOND

export interface Request {
  method: 'GET' | 'POST' | 'DELETE'
  address: URL
  headers?: Record<string, string>
  body?: string
  /** What no error may quote, besides the address. */
  secrets?: (string | undefined)[]
}

/** Gives the answer. A refusal is thrown as `SendFailed`, and a fault of the network as `fetch` throws it. */
export async function request(
  { address, secrets = [], ...init }: Request,
  answers: Answers,
  signal: AbortSignal,
): Promise<unknown> {
  // A redirect would take the request to a place that the person never named.
  const response = await fetch(address, { ...init, redirect: 'manual', signal })
  const { receipt } = answers
  const answer = await readAnswer(response, response.ok && !receipt ? PATIENCE_MS : undefined)
  const mistake = answers.mistakeOf?.(address, response.status, answer)
  if (mistake) throw mistake
  if (response.ok && (receipt ? receipt.safeParse(answer).success : !complaintIn(answer).isError)) return answer
  throw refusalOf(response, answer, answers, concealer(address, secrets))
}
