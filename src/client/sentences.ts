/** A status or a refusal in the page's language. Pure. */
import type { FallbackStatus } from '../core/fallback/report.ts'
import type { ReasonCode, REASONS } from '../core/reasons.ts'
import type { Answer } from './outlook.ts'
import type { Refusal } from './watch.ts'
import { en, type Key, type Translate } from './words/en.ts'

export interface Sentences {
  cause: string
  /** What happens next, or what the person can do. */
  next?: string
  /** Both, with a time of day for the countdown, so that it does not change each second. */
  spoken: string
}

/** Longer than the longest backoff, with its jitter. */
const LONG_WAIT_MS = 12 * 60_000

/** While one of these guards only delays the work, the failure itself says more than the guard does. */
const SECOND_TO_THE_FAILURE: ReasonCode[] = ['attempts', 'funds']

/** A command answers in English and with no code. The types hold these to the server's own words. */
const REFUSALS: { [Code in ReasonCode]?: (typeof REASONS)[Code] } = {
  running: 'a turn is running',
  'just-sent': 'a continue has just been sent',
  question: 'a question is waiting for an answer',
  'plan-review': 'a plan is waiting for review',
  approval: 'a tool call is waiting for approval',
  archived: 'the session is archived',
  subagent: "the session is a subagent's, so its parent decides",
  'loaded-elsewhere': 'another DSH process has the session loaded',
  'dry-run': 'dryRun is on',
  'log-gone': 'the log was deleted, moved or replaced',
  'no-project': 'the project folder is missing',
  'too-large': 'the session is too large to load safely',
  'own-state': 'own state cannot be read or saved',
}

const isKey = (key: string): key is Key => Object.hasOwn(en, key)

function wordsFor(t: Translate, key: string, values?: Record<string, string>): string | undefined {
  return isKey(key) ? t(key, values) : undefined
}

function causeOf(t: Translate, { code, action, failureClass }: Answer): string {
  const shown = action !== 'none' && failureClass && SECOND_TO_THE_FAILURE.includes(code) ? failureClass : code
  // A tab that stayed open through an upgrade can meet a code that it does not know.
  return wordsFor(t, `cause.${shown}`) ?? t('cause.unknown', { code })
}

function timeOfDay(t: Translate, at: number, now: number): string {
  const today = new Date(at).toDateString() === new Date(now).toDateString()
  const day = today ? {} : ({ month: 'short', day: 'numeric' } as const)
  return new Date(at).toLocaleString(t('language'), { ...day, hour: 'numeric', minute: '2-digit' })
}

function timeLeft(t: Translate, ms: number): string {
  const seconds = Math.ceil(ms / 1000)
  return seconds < 60
    ? t('seconds', { seconds })
    : t('minutes', { minutes: Math.floor(seconds / 60), seconds: seconds % 60 })
}

function nextOf(t: Translate, answer: Answer, now: number, countBelowMs: number): string | undefined {
  const { code, action, dueAt = now } = answer
  if (action === 'none') return wordsFor(t, `advice.${code}`)
  const verb = action === 'probe' ? 'probe' : 'continue'
  if (dueAt <= now) return t(`${verb}.due`)
  if (dueAt - now < countBelowMs) return t(`${verb}.in`, { left: timeLeft(t, dueAt - now) })
  return t(`${verb}.at`, { time: timeOfDay(t, dueAt, now) })
}

export function describeAnswer(t: Translate, answer: Answer, now: number): Sentences {
  const cause = causeOf(t, answer)
  const spoken = [cause, nextOf(t, answer, now, 0)].filter(Boolean).join(t('gap'))
  return { cause, next: nextOf(t, answer, now, LONG_WAIT_MS), spoken }
}

export function describeFallback(t: Translate, fallback: FallbackStatus, now: number): Omit<Sentences, 'spoken'> {
  const { model, ownModel, since, cause, tokens, back, resetAt = now } = fallback
  const next = [
    wordsFor(t, `fallback.cause.${cause}`, { ownModel }),
    t('fallback.tokens', { tokens: tokens.toLocaleString(t('language')) }),
    wordsFor(t, `fallback.back.${back}`, { time: timeOfDay(t, resetAt, now) }),
  ]
  return {
    cause: t('fallback.on', { model, time: timeOfDay(t, since, now) }),
    next: next.filter(Boolean).join(t('gap')),
  }
}

function describeRefused(t: Translate, text: string): string {
  const [code] = Object.entries(REFUSALS).find(([, words]) => text.includes(words)) ?? []
  const cause = wordsFor(t, `cause.${code}`)
  return cause ? t('refused', { cause }) : text
}

export function describeRefusal(t: Translate, refusal: Refusal, running = false): string {
  switch (refusal.kind) {
    case 'failed':
      return t('failed', { text: refusal.text })
    case 'refused':
      return describeRefused(t, refusal.text)
    case 'unchecked':
      return t('unchecked')
    case 'barred':
      return t('barred', { cause: causeOf(t, { code: refusal.code, action: 'none' }) })
    case 'too-late':
      return t(running ? 'too-late.running' : 'too-late.over')
  }
}
