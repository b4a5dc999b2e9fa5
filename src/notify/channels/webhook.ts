/** Posts to an address, and checks that the service took the message. */
import { addressSchema, type Target } from '../../core/notify-targets.ts'
import { readAnswer, refusalOf } from './answer.ts'
import { concealer } from './conceal.ts'
import { SendFailed } from './failure.ts'
import { FORMATS } from './formats.ts'
import type { Message } from './message.ts'

/** The error gives the key and not the variable, whose "name" may be a secret that was pasted in the wrong place. */
function variableOf(target: Target, key: 'urlEnv' | 'secretEnv'): string | undefined {
  const name = target[key]
  if (name === undefined) return undefined
  const value = process.env[name]?.trim()
  if (!value) throw new SendFailed(`the variable that ${key} names is not set`)
  return value
}

function addressOf(target: Target): URL {
  const { data, error } = addressSchema.safeParse(target.url ?? variableOf(target, 'urlEnv'))
  if (error) throw new SendFailed(`the variable that urlEnv names is wrong: ${error.issues[0]?.message}`)
  return new URL(data)
}

export async function postToWebhook(target: Target, message: Message, signal: AbortSignal): Promise<void> {
  const format = FORMATS[target.format]
  const address = addressOf(target)
  const secret = target.secret ?? variableOf(target, 'secretEnv')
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
  if (response.ok && !format.receipt) return response.body?.cancel().catch(() => {})

  const answer = await readAnswer(response)
  if (response.ok && format.receipt?.safeParse(answer).success) return
  throw refusalOf(response, answer, format, concealer(address, [secret, signature]))
}
