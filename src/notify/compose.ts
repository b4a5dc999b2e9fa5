/** A notification's words: the title, what happened, and what to do. A provider's message is not among them. */
import { hostname } from 'node:os'
import type { Entry } from '../core/entry.ts'
import { oneLine } from '../core/failure/redact.ts'
import type { NotifyEvent } from '../config/notify-targets.ts'
import type { Item } from '../own-state/outbox.ts'
import {
  describeFallback,
  describeRescues,
  describeStatus,
  joined,
  type Sentences,
  titleOf,
} from '../words/sentences.ts'
import type { Say } from '../words/server.ts'
import type { Message } from './channels/index.ts'
import { HOME, type News } from './news.ts'

const MOST_TITLES = 8
const EXCERPT_LINES = 3
const EXCERPT_LINE_LENGTH = 120

function sentencesOf(say: Say, { status, rescues }: Entry, { event, key }: News, now: number): Sentences {
  if (event === 'resumed') return { cause: describeRescues(say, rescues) }
  if (event === 'switched') {
    const isAway = status.fallback && !key.startsWith(HOME)
    return isAway && status.fallback ? describeFallback(say, status.fallback, { now }) : { cause: say('news.back') }
  }
  const { cause, next } = describeStatus(say, status, { now, lasting: true })
  return event === 'finished' ? { cause: joined(say, cause, describeRescues(say, rescues)) } : { cause, next }
}

function excerptOf(text: string): string {
  const lines = text.split('\n').filter((line) => line.trim() !== '')
  return lines
    .slice(0, EXCERPT_LINES)
    .map((line) => oneLine(line, EXCERPT_LINE_LENGTH))
    .join('\n')
}

/** `text` is the conversation's, and is given only where the person allows that. */
export function itemOf(say: Say, entry: Entry, news: News, now: number, text: string | undefined): Item {
  const { sessionId: id, standing, code, dueAt } = entry.status
  const { cause: reason, next } = sentencesOf(say, entry, news, now)
  return {
    id,
    title: titleOf(say, id, entry.title),
    standing,
    code,
    reason,
    next,
    dueAt,
    key: news.key,
    text: text && excerptOf(text),
  }
}

/** Of several items it says only what is true of all. */
export function messageOf(
  say: Say,
  { id, event, at }: { id: string; event: NotifyEvent; at: number },
  items: Item[],
): Message {
  const { title = '', text } = items[0] ?? {}
  const shared = (key: 'reason' | 'next'): string | undefined =>
    new Set(items.map((item) => item[key])).size === 1 ? items[0]?.[key] : undefined
  const count = items.length
  const heading = count === 1 ? say(`news.${event}.one`, { title }) : say(`news.${event}.many`, { count })
  const titles = items.slice(0, MOST_TITLES).map((item) => `- ${item.title}`)
  const rest = count === 1 ? [text] : [...titles, count > MOST_TITLES && say('more', { count: count - MOST_TITLES })]
  const sessions = items.map(({ id, title, standing, code, reason, next, dueAt }) => ({
    id,
    title,
    standing,
    code,
    reason,
    next,
    dueAt,
  }))
  return {
    id,
    event,
    at,
    machine: hostname(),
    heading,
    text: [heading, joined(say, shared('reason'), shared('next')), ...rest].filter(Boolean).join('\n'),
    sessions,
  }
}
