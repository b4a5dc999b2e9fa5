/** The services that push to a phone, with a title above the text. */
import { z } from 'zod'
import { DAY, SECOND } from '../../core/settings.ts'
import { SendFailed, worded } from './failure.ts'
import { bearer, type Destination, type Format, tokenHeader } from './format.ts'
import type { Message } from './message.ts'
import { aboveLink, bytesInJson, characters, fitted, markdownEscaped, markdownLink, printable } from './text.ts'

/** No service takes an empty body well, so a heading alone goes there. */
function partsOf({ heading, text }: Pick<Message, 'heading' | 'text'>): { title?: string; body: string } {
  const detail = printable(text.slice(heading.length)).trim()
  return detail ? { title: printable(heading), body: detail } : { body: printable(heading) }
}

const ENDS_IN_TOPIC = /\/[-\w]{1,64}$/
/** ntfy takes what follows a topic and a slash for the id of a message to replace. */
const replacement = z.object({ sequence_id: z.string() })

/** It takes 60 messages at once and then one in 5 s, of 4,096 bytes with 1 KB of title. */
export const ntfy = {
  gapMs: 5 * SECOND,
  post(message: Pick<Message, 'heading' | 'text' | 'link'>, { secret }: Pick<Destination, 'secret'>) {
    const { title, body } = partsOf(message)
    return {
      body: fitted(body, 4000),
      headers: {
        'content-type': 'text/plain; charset=utf-8',
        // RFC 2047 carries any language, and leaves nothing that could end the header.
        ...(title && { title: `=?UTF-8?B?${Buffer.from(fitted(title, 1000)).toString('base64')}?=` }),
        ...(message.link && { 'x-click': message.link }),
        ...bearer(secret),
      },
    }
  },
  receipt: z.object({ id: z.string(), event: z.literal('message') }),
  // The daily quota starts anew at midnight UTC.
  pauses: { 42908: () => DAY - (Date.now() % DAY) },
  // Not before the request: a relay in front of ntfy may have any path.
  mistakeOf({ pathname }, status, answer) {
    if (replacement.safeParse(answer).success) return SendFailed.final(worded('send.topic-slash'))
    const isBadTopic = (status === 400 || status === 404) && !ENDS_IN_TOPIC.test(pathname)
    return isBadTopic ? SendFailed.final(worded('send.bad-topic')) : undefined
  },
} satisfies Format

/** Apple's limit counts the JSON that Bark's server writes, in which these take six bytes. */
const bytesAtApple = (text: string): number => bytesInJson(text.replace(/[<>&\u2028\u2029]/g, '\\uXXXX'))
const BARK_BYTES = 3600

/** Apple takes 4,096 bytes in all. No rate is stated. */
export const bark: Format = {
  gapMs: SECOND,
  post(message, { address }) {
    const parts = partsOf(message)
    const title = parts.title && fitted(parts.title, 1000, bytesAtApple)
    const url = bytesAtApple(message.link ?? '') < BARK_BYTES / 2 ? message.link : undefined
    const body = fitted(parts.body, BARK_BYTES - bytesAtApple([title, url].join('')), bytesAtApple)
    return {
      body: JSON.stringify({ title, body, url }),
      // The app's samples have a text after the key, which would be shown in place of ours.
      address: new URL(address.href.replace(/^(https?:\/\/api\.day\.app\/[^/?]+)[^?]*/, '$1')),
    }
  },
  receipt: z.object({ code: z.literal(200) }),
}

/** At the default of 0, Android shows no notification. */
const WITH_SOUND = 5

export const gotify: Format = {
  gapMs: 0,
  post(message, { secret }) {
    const { title, body } = partsOf(message)
    return {
      body: JSON.stringify({
        title: title && fitted(title, 1000),
        message: fitted(body, 20_000),
        priority: WITH_SOUND,
        extras: message.link && { 'client::notification': { click: { url: message.link } } },
      }),
      headers: tokenHeader('x-gotify-key', secret),
    }
  },
  receipt: z.object({ id: z.number(), appid: z.number() }),
}

const asParagraphs = (text: string): string => markdownEscaped(text).replaceAll('\n', '\n\n')

/** It takes 32 KB, and 32 characters of title. Its error codes are unconfirmed. */
export const serverchan: Format = {
  gapMs: 5 * SECOND,
  post: ({ heading, text, link }) => ({
    body: JSON.stringify({
      title: fitted(printable(heading).replaceAll('\n', ' '), 32, characters),
      // The heading again, since few fit in the title.
      desp: aboveLink(printable(text), link && `\n${markdownLink(link)}`, 30_000, bytesInJson, asParagraphs),
    }),
  }),
  receipt: z.object({ code: z.literal(0) }),
}
