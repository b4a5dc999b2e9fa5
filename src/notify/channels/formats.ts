/** What each service wants, and how it says yes. `docs/notification-services.md` lists the rules behind the numbers. */
import { createHmac } from 'node:crypto'
import { z } from 'zod'
import type { FormatName } from '../../config/notify-services.ts'
import { MINUTE, SECOND } from '../../core/settings.ts'
import { SendFailed } from './failure.ts'
import { asJson, type Message } from './message.ts'
import { bytesInJson, defused, fitted, printable, slackEscaped } from './text.ts'

interface Post {
  body: string
  headers?: Record<string, string>
  query?: Record<string, string>
  /** Named so that it can be kept out of errors. */
  signature?: string
}

export interface Format {
  /** A little over the stated rate where there is no allowance for bursts, since requests arrive unevenly. */
  gapMs: number
  post(message: Message, secret: string | undefined): Post
  /** What the body of a 2xx answer must be. Without it, any will do that reports no error. */
  receipt?: z.ZodType
  /** How long to stay away after each error code that means "too fast". */
  pauses?: Record<number, number>
}

function bearer(token: string | undefined): Record<string, string> {
  if (token && /[^ -~]/.test(token)) throw new SendFailed('the secret has a character that a token cannot have')
  return token ? { authorization: `Bearer ${token}` } : {}
}

const hmac = (key: string, data: string): string => createHmac('sha256', key).update(data).digest('base64')

const json: Format = {
  gapMs: 0,
  post: (message, secret) => ({ body: asJson(message), headers: bearer(secret) }),
}

const ntfy: Format = {
  gapMs: 5 * SECOND,
  post({ heading, text }, secret) {
    const detail = printable(text.slice(heading.length)).trim()
    // RFC 2047 carries any language, and leaves nothing that could end the header.
    const title = `=?UTF-8?B?${Buffer.from(fitted(printable(heading), 1000)).toString('base64')}?=`
    return {
      // ntfy shows "triggered" for an empty body, so a heading alone goes there.
      body: fitted(detail || printable(heading), 4000),
      headers: { 'content-type': 'text/plain; charset=utf-8', ...(detail && { title }), ...bearer(secret) },
    }
  },
  receipt: z.object({ id: z.string(), event: z.literal('message') }),
}

const slack: Format = {
  gapMs: 1100,
  post: ({ text }) => ({
    body: JSON.stringify({
      // Cut first and escaped after, so that no entity is cut in two.
      text: slackEscaped(fitted(text, 4000, (part) => slackEscaped(part).length)),
      mrkdwn: false,
      parse: 'none',
      unfurl_links: false,
      unfurl_media: false,
    }),
  }),
  receipt: z.literal('ok'),
}

const feishu: Format = {
  gapMs: 650,
  post({ text }, secret) {
    const body = { msg_type: 'text', content: { text: fitted(defused(text), 19_000, bytesInJson) } }
    if (!secret) return { body: JSON.stringify(body) }
    const timestamp = String(Math.floor(Date.now() / SECOND))
    // Not a slip: Feishu makes this the key, and signs nothing with it.
    const signature = hmac(`${timestamp}\n${secret}`, '')
    return { body: JSON.stringify({ ...body, timestamp, sign: signature }), signature }
  },
  receipt: z.object({ code: z.literal(0) }),
  pauses: { 11232: MINUTE },
}

const dingtalk: Format = {
  gapMs: 3100,
  post({ text }, secret) {
    const body = JSON.stringify({ msgtype: 'text', text: { content: fitted(defused(text), 19_000, bytesInJson) } })
    if (!secret) return { body }
    const timestamp = String(Date.now())
    const signature = hmac(secret, `${timestamp}\n${secret}`)
    return { body, query: { timestamp, sign: signature }, signature }
  },
  receipt: z.object({ errcode: z.literal(0) }),
  pauses: { 130101: 10 * MINUTE, 410100: 10 * MINUTE },
}

const wecom: Format = {
  gapMs: 3100,
  post: ({ text }) => ({ body: JSON.stringify({ msgtype: 'text', text: { content: fitted(defused(text), 2048) } }) }),
  receipt: z.object({ errcode: z.literal(0) }),
  pauses: { 45009: MINUTE },
}

export const FORMATS: Record<FormatName, Format> = { json, ntfy, slack, feishu, dingtalk, wecom }
