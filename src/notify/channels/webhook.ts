/** Posts to an address, and checks that the service took the message. */
import { type Service, serviceAt } from '../../config/notify-services.ts'
import { formatOf, type Target, whyNoSecret } from '../../config/notify-targets.ts'
import { SECOND } from '../../core/settings.ts'
import { readAnswer, refusalOf } from './answer.ts'
import { complaintIn } from './complaint.ts'
import { concealer } from './conceal.ts'
import { SendFailed } from './failure.ts'
import { FORMATS } from './formats.ts'
import type { Message } from './message.ts'
import { addressOf, secretOf } from './variables.ts'

/** How long the body of a 2xx answer has to report an error, where no receipt is due. */
const PATIENCE_MS = 3 * SECOND

const noFormatFor = ({ name }: Service): string =>
  `there is no format for ${name} yet, so use another service or a command`

export async function postToWebhook(target: Target, message: Message, signal: AbortSignal): Promise<void> {
  const address = addressOf(target)
  const service = serviceAt(address.href)
  const lacksFormat = service && !service.format && !target.format
  if (lacksFormat && !service.isWorthTrying) throw new SendFailed(`nothing was sent: ${noFormatFor(service)}`)
  const formatName = formatOf({ ...target, url: address.href })
  const noSecret = (target.secret ?? target.secretEnv) && whyNoSecret(formatName)
  if (noSecret) throw new SendFailed(noSecret)

  const format = FORMATS[formatName]
  const secret = secretOf(target)
  const { body, headers, query = {}, signature } = format.post(message, secret)
  for (const [key, value] of Object.entries(query)) address.searchParams.set(key, value)

  const response = await fetch(address, {
    method: 'POST',
    headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
    body,
    // A redirect would take the message to a place that the person never named.
    redirect: 'manual',
    signal,
  })
  const { receipt } = format
  const answer = await readAnswer(response, response.ok && !receipt ? PATIENCE_MS : undefined)
  if (response.ok && (receipt ? receipt.safeParse(answer).success : !complaintIn(answer).isError)) return

  const refusal = refusalOf(response, answer, format, concealer(address, [secret, signature]))
  // Any other status has a cause of its own, such as a wrong token or an outage.
  const refusesBody = response.ok || response.status === 400
  if (!lacksFormat || !refusesBody) throw refusal
  throw new SendFailed(`${refusal.message}; ${noFormatFor(service)}`, refusal.retryAfterMs)
}
