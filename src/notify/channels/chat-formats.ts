/** The services that post to a chat, where text could mention someone or pass for markup. */
import { createHmac } from 'node:crypto'
import { z } from 'zod'
import { MINUTE, SECOND } from '../../core/settings.ts'
import { SendFailed, worded } from './failure.ts'
import { type Format, withQuery } from './format.ts'
import {
  aboveLink,
  bytesInJson,
  characters,
  defused,
  discordEscaped,
  entityEscaped,
  fitted,
  markdownLink,
  printable,
  unmentioning,
} from './text.ts'

const hmac = (key: string, data: string): string => createHmac('sha256', key).update(data).digest('base64')

/** It takes one message a second, of 4,000 characters. Whether a webhook obeys the switches is unconfirmed, so the text is escaped too. */
export const slack: Format = {
  gapMs: 1100,
  post: ({ text, link }) => ({
    body: JSON.stringify({
      text: aboveLink(unmentioning(text), link && entityEscaped(link), 4000, characters, entityEscaped),
      mrkdwn: false,
      parse: 'none',
      unfurl_links: false,
      unfurl_media: false,
    }),
  }),
  receipt: z.literal('ok'),
}

const NO_PREVIEWS = 4

/** It takes 2,000 characters, and says when to wait. */
export const discord: Format = {
  gapMs: 2100,
  post: ({ text, link }, { address }) => ({
    body: JSON.stringify({
      content: aboveLink(printable(text), link, 2000, characters, discordEscaped),
      allowed_mentions: { parse: [] },
      flags: NO_PREVIEWS,
    }),
    // Otherwise it says yes before it has tried.
    address: withQuery(address, { wait: 'true' }),
  }),
  receipt: z.object({ id: z.string() }),
}

/** It takes 20 messages a minute in a group, of 4,096 characters. */
export const telegram: Format = {
  gapMs: 3100,
  post({ text, link }, { address }) {
    const chat = address.searchParams.get('chat_id')
    if (!chat || !/\/sendMessage$/i.test(address.pathname)) throw SendFailed.final(worded('send.no-chat'))
    return {
      body: JSON.stringify({
        chat_id: chat,
        text: aboveLink(unmentioning(text), link, 4096, characters),
        link_preview_options: { is_disabled: true },
      }),
      // An address that was copied from a sample may set these.
      address: withQuery(address, { text: undefined, parse_mode: undefined }),
    }
  },
  receipt: z.object({ ok: z.literal(true) }),
}

/** Unlike a `TextBlock`, it reads no Markdown. */
const plainBlock = (text: string): object => ({ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text }] })
const BLOCK_BYTES = JSON.stringify(plainBlock('')).length
const bytesInBlocks = (text: string): number => bytesInJson(text) + BLOCK_BYTES * (text.split('\n').length - 1)

/** It takes about 28 KB, four times a second. The rate and the errors of a workflow are unconfirmed. */
export const teams: Format = {
  gapMs: 300,
  post({ text, link }) {
    const lines = fitted(defused(text), 12_000, bytesInBlocks).split('\n').filter(Boolean)
    const linkBlocks = link ? [{ type: 'TextBlock', text: markdownLink(link), wrap: true }] : []
    const content = { type: 'AdaptiveCard', version: '1.4', body: [...lines.map(plainBlock), ...linkBlocks] }
    const attachments = [{ contentType: 'application/vnd.microsoft.card.adaptive', content }]
    return { body: JSON.stringify({ type: 'message', attachments }) }
  },
  // A workflow answers with nothing, and an older connector with 1.
  receipt: z.literal(['', 1]),
}

function feishuBody(text: string, link: string | undefined): object {
  const shown = fitted(defused(text), 19_000 - 2 * (link?.length ?? 0), bytesInJson)
  if (!link) return { msg_type: 'text', content: { text: shown } }
  const paragraphs = [[{ tag: 'text', text: shown }], [{ tag: 'a', text: link, href: link }]]
  return { msg_type: 'post', content: { post: { zh_cn: { content: paragraphs } } } }
}

/** It takes 5 requests a second and 100 a minute, of 20 KB. How long it refuses a fast sender is unconfirmed. */
export const feishu: Format = {
  gapMs: 650,
  post({ text, link }, { secret }) {
    const body = feishuBody(text, link)
    if (!secret) return { body: JSON.stringify(body) }
    const timestamp = String(Math.floor(Date.now() / SECOND))
    // Not a slip: Feishu makes this the key, and signs nothing with it.
    const signature = hmac(`${timestamp}\n${secret}`, '')
    return { body: JSON.stringify({ ...body, timestamp, sign: signature }), signature }
  },
  receipt: z.object({ code: z.literal(0) }),
  finalCodes: [9499, 19021, 19022, 19024],
  pauses: { 11232: () => MINUTE },
}

const robotText = (content: string): string => JSON.stringify({ msgtype: 'text', text: { content } })

/** It takes 20 messages a minute, and one more blocks it for 10. The 20,000 bytes and the codes of `pauses` are from users' reports. */
export const dingtalk: Format = {
  gapMs: 3100,
  post({ text, link }, { address, secret }) {
    // Its type `link` would show only the start of the text.
    const body = robotText(aboveLink(defused(text), link, 19_000, bytesInJson))
    if (!secret) return { body }
    const timestamp = String(Date.now())
    const signature = hmac(secret, `${timestamp}\n${secret}`)
    return { body, address: withQuery(address, { timestamp, sign: signature }), signature }
  },
  receipt: z.object({ errcode: z.literal(0) }),
  finalCodes: [300001, 300005, 310000],
  pauses: { 130101: () => 10 * MINUTE, 410100: () => 10 * MINUTE },
}

/** It takes 20 messages a minute, of 2,048 bytes. The code of `pauses` is from users' reports, and its length is unconfirmed. */
export const wecom: Format = {
  gapMs: 3100,
  // Its type `markdown` has no way to escape a title.
  post: ({ text, link }) => ({ body: robotText(aboveLink(defused(text), link, 2048)) }),
  receipt: z.object({ errcode: z.literal(0) }),
  finalCodes: [93000, 40008],
  pauses: { 45009: () => MINUTE },
}
