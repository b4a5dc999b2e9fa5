/** A notification's words: which job and where, what happened, what it took, and what to do. A provider's message is not among them. */
import { hostname } from 'node:os'
import type { Entry } from '../core/entry.ts'
import { excerptOf } from '../core/excerpt.ts'
import type { Item, Letter } from '../own-state/outbox.ts'
import { describeJob } from '../words/job.ts'
import { sessionLink } from '../words/link.ts'
import {
  describeApproval,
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

function sentencesOf(say: Say, { status, rescues }: Entry, { event, key }: News, now: number): Sentences {
  if (event === 'resumed') return { cause: describeRescues(say, rescues) }
  if (event === 'switched') {
    const isAway = status.fallback && !key.startsWith(HOME)
    return isAway && status.fallback ? describeFallback(say, status.fallback, { now }) : { cause: say('news.back') }
  }
  const { cause, next } = describeStatus(say, status, { now, lasting: true })
  return event === 'finished' ? { cause: joined(say, cause, describeRescues(say, rescues)) } : { cause, next }
}

/** The question, the call or the answer that the news is about. */
function textOf(say: Say, { status, job }: Entry, { event }: News): string | undefined {
  const text = status.waitingCall ?? status.waitingFor ?? status.repeatedCalls
  const asksFor = status.waitingReason && excerptOf(describeApproval(say, status.waitingReason))
  if (text !== undefined) return [excerptOf(text), asksFor].filter(Boolean).join('\n')
  return event === 'finished' || status.state === 'completed' ? job?.answer : undefined
}

const withoutText = (entry: Entry): Entry => ({ ...entry, status: { ...entry.status, subagents: undefined } })

export function itemOf(say: Say, entry: Entry, news: News, how: { now: number; includeText: boolean }): Item {
  const { status, title, project, job } = entry
  const { sessionId: id, standing, code, dueAt } = status
  const { cause: reason, next } = sentencesOf(say, how.includeText ? entry : withoutText(entry), news, how.now)
  return {
    ...{ id, title: titleOf(say, id, title), project, standing, code, reason, next, dueAt },
    durationMs: job?.durationMs,
    tokens: job?.tokens,
    key: news.key,
    text: how.includeText ? textOf(say, entry, news) : undefined,
  }
}

const tookOf = (say: Say, { durationMs, tokens }: Item): string | undefined =>
  durationMs === undefined || tokens === undefined ? undefined : describeJob(say, { durationMs, tokens })

function linesOfOne(say: Say, item: Item, machine: string): (string | undefined)[] {
  const { project, text } = item
  return [tookOf(say, item), project ? say('news.place', { project, machine }) : say('news.machine', { machine }), text]
}

function linesOfMany(say: Say, items: Item[], machine: string): (string | false)[] {
  const count = items.length - MOST_TITLES
  const lineOf = (item: Item): string =>
    [`- ${item.title}`, item.project && `[${item.project}]`, tookOf(say, item)].filter(Boolean).join(' ')
  return [
    ...items.slice(0, MOST_TITLES).map(lineOf),
    count > 0 && say('more', { count }),
    say('news.machine', { machine }),
  ]
}

/** Of several items it says only what is true of all. */
export function messageOf(say: Say, { id, event, at, items }: Letter, linkBase: string | undefined): Message {
  const machine = hostname()
  const only = items.length === 1 ? items[0] : undefined
  const shared = (key: 'reason' | 'next'): string | undefined =>
    new Set(items.map((item) => item[key])).size === 1 ? items[0]?.[key] : undefined
  const heading = only
    ? say(`news.${event}.one`, { title: only.title })
    : say(`news.${event}.many`, { count: items.length })
  const rest = only ? linesOfOne(say, only, machine) : linesOfMany(say, items, machine)
  const text = [heading, joined(say, shared('reason'), shared('next')), ...rest].filter(Boolean).join('\n')
  const linkTo = (session: string): string | undefined => linkBase && sessionLink(linkBase, session)
  const sessions = items.map(({ id, title, project, standing, code, reason, next, dueAt, durationMs, tokens }) => ({
    ...{ id, title, project, standing, code, reason, next, dueAt, durationMs, tokens },
    url: linkTo(id),
  }))
  return { id, event, at, machine, heading, text, link: only ? linkTo(only.id) : linkBase, sessions }
}
