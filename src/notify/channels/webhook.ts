/** Posts a message to an address, in the format of its service. */
import { formatOf, REFUSES_SECRET, type Target } from '../../config/notify-targets.ts'
import { SendFailed, worded } from './failure.ts'
import { FORMATS } from './formats.ts'
import type { Message } from './message.ts'
import { request } from './request.ts'
import { asciiLink } from './text.ts'
import { addressOf, secretOf } from './variables.ts'

export async function postToWebhook(target: Target, message: Message, signal: AbortSignal): Promise<void> {
  const address = addressOf(target)
  const name = formatOf({ ...target, url: address.href })
  if ((target.secret ?? target.secretEnv) && REFUSES_SECRET.includes(name))
    throw SendFailed.final(worded('send.no-secret', { format: name }))

  const secret = secretOf(target)
  const post = FORMATS[name].post({ ...message, link: asciiLink(message.link) }, { address, secret })
  const headers = { 'content-type': 'application/json; charset=utf-8', ...post.headers }
  await request(
    { method: 'POST', address: post.address ?? address, headers, body: post.body, secrets: [secret, post.signature] },
    FORMATS[name],
    signal,
  )
}
