/** A status as sentences: what happened, what comes next, and what to do. The page, the commands and the notifier share them. */
import type { Repeated } from '../core/progress/circles.ts'
import type { FailureClass } from '../core/failure/types.ts'
import type { FallbackStatus } from '../core/fallback/report.ts'
import type { Rescues } from '../core/job/job.ts'
import type { ReasonCode, Standing } from '../core/reasons.ts'
import { en, type SharedKey } from './en.ts'
import { duration, type Reader, timeOfDay } from './times.ts'
import type { Translator } from './translate.ts'

type Translate = Translator<SharedKey>

/** The part of a status that sentences are made of. */
export interface Told {
  code: ReasonCode
  action: string
  standing?: Standing
  state?: string
  failureClass?: FailureClass
  behind?: ReasonCode
  dueAt?: number
  checkAt?: number
  resetAt?: number
  quietSince?: number
  openTodos?: number
  mayNeedPayment?: boolean
  subagents?: string[]
  headless?: boolean
  repeated?: Repeated
}

export interface Sentences {
  cause: string
  /** What would end the wait, or what the person can do, and then when the plugin acts. */
  next?: string
}

/** While one of these guards only delays the work, the failure itself says more than the guard does. */
const SECOND_TO_THE_FAILURE: ReasonCode[] = ['attempts', 'funds']
/** Nothing is left to do, or nothing that Continue would do. */
const NO_ADVICE: ReasonCode[] = [
  ...(['no-turn', 'running', 'goal-armed', 'just-sent', 'archived'] as const),
  ...(['subagent', 'loaded-elsewhere', 'dry-run', 'in-background'] as const),
]
/** Within this, a time of day would say less than the time that is left. */
const SOON_MS = 2 * 60_000
const LONG_WAIT_MS = 12 * 60_000

const MOST_SUBAGENTS = 4

const isKey = (key: string): key is SharedKey => Object.hasOwn(en, key)

/** A tab that stayed open through an upgrade can meet a code that it does not know. */
const wordsFor = (t: Translate, key: string, values?: Record<string, string>): string | undefined =>
  isKey(key) ? t(key, values) : undefined

export const joined = (t: Translate, ...sentences: (string | false | undefined)[]): string =>
  sentences.filter(Boolean).join(t('gap'))

const counted = (t: Translate, key: 'todos' | `did.${keyof Rescues}`, count = 0): string | undefined =>
  count > 0 ? t(`${key}.${count === 1 ? 'one' : 'many'}`, { count }) : undefined

const isFinished = ({ code }: Told): boolean => code === 'completed' || code === 'answered'

export const causeOfCode = (t: Translate, code: string): string =>
  wordsFor(t, `cause.${code}`) ?? t('cause.unknown', { code })

function subagentsOf(t: Translate, { subagents = [] }: Told): string | false {
  const names = subagents
    .slice(0, MOST_SUBAGENTS)
    .map((name) => `“${name}”`)
    .join(', ')
  const count = subagents.length - MOST_SUBAGENTS
  return subagents.length > 0 && t(count > 0 ? 'subagents.more' : 'subagents', { names, count })
}

function causeOf(t: Translate, told: Told, { now }: Reader): string {
  const { code, action, failureClass, behind, quietSince, openTodos, mayNeedPayment } = told
  const shown = action !== 'none' && failureClass && SECOND_TO_THE_FAILURE.includes(code) ? failureClass : code
  const cause = joined(t, causeOfCode(t, shown), mayNeedPayment && action !== 'none' && t('may-need-payment'))
  const quiet =
    quietSince !== undefined && code !== 'no-progress' && t('quiet', { left: duration(t, now - quietSince, false) })
  const todos = isFinished(told) && counted(t, 'todos', openTodos)
  const { repeated } = told
  const what =
    repeated && t(`repeated.${repeated.what}`, { count: repeated.count, tools: repeated.tools?.join(', ') ?? '' })
  return joined(t, behind && causeOfCode(t, behind), cause, what, subagentsOf(t, told), todos, quiet)
}

/** What the person can do, where they can help. */
export function adviceOf(t: Translate, told: Told): string | undefined {
  const { code, action, standing, failureClass } = told
  if (code === 'subagents-held') return standing === 'needs-you' ? t('ends.balance') : undefined
  if (code === 'no-progress') return t('advice.no-progress')
  if (told.headless && action === 'none' && standing === 'needs-you') return t('advice.headless')
  if (isFinished(told)) return standing === 'needs-you' ? t('advice.completed') : undefined
  if (action !== 'none') {
    if (failureClass === 'balance') return standing === 'waiting' ? undefined : t('ends.balance')
    if (code === 'unrecognised' && standing === 'needs-you') return t('ends.unrecognised')
    return code === 'credential' || code === 'queue-grace' ? t(`ends.${code}`) : undefined
  }
  if (told.state === 'running') return wordsFor(t, `advice.live.${code}`)
  // It was no outage that was waited out.
  if (code === 'waited-out' && failureClass === 'balance') return t('advice.funds')
  if (code === 'waited-out' && failureClass === 'permanent') return t('advice.permanent')
  if (NO_ADVICE.includes(code) || isKey(`ends.${code}`)) return undefined
  return wordsFor(t, `advice.${code}`) ?? (isKey(`cause.${code}`) ? t('advice.go-on') : undefined)
}

function when(t: Translate, verb: 'continue' | 'check', at: number, reader: Reader, stated = false): string {
  const leftMs = at - reader.now
  if (leftMs <= 0) return t(`${verb}.due`)
  const values = { left: duration(t, leftMs), time: timeOfDay(t, at, reader) }
  if (!reader.ticking) return t(leftMs < SOON_MS && !reader.lasting ? `${verb}.in` : `${verb}.at`, values)
  return t(stated || leftMs >= LONG_WAIT_MS ? `${verb}.in-at` : `${verb}.in`, values)
}

const nextCheckAt = ({ action, checkAt, dueAt }: Told): number | undefined =>
  action === 'probe' || checkAt === undefined ? (checkAt ?? dueAt) : Math.min(checkAt, dueAt ?? checkAt)

function nextOf(t: Translate, told: Told, reader: Reader): string {
  const { code, action, dueAt = reader.now, checkAt, resetAt = 0 } = told
  const advice = adviceOf(t, told)
  const resets = resetAt > reader.now && t('resets', { time: timeOfDay(t, resetAt, reader) })
  if (action === 'none')
    return joined(t, (code === 'too-far' || code === 'subagents-held') && resets, advice ?? wordsFor(t, `ends.${code}`))
  // A continue is only one more check while the balance is empty.
  const isUnpaid = told.failureClass === 'balance' && advice !== undefined
  if (action !== 'probe' && !isUnpaid) {
    return joined(
      t,
      when(t, 'continue', dueAt, reader, !!resets),
      advice ?? (checkAt !== undefined && t('continue.sooner')),
    )
  }
  const ends = advice ?? wordsFor(t, `ends.${code}`) ?? t('ends.provider')
  return joined(t, resets, ends, !reader.lasting && when(t, 'check', nextCheckAt(told) ?? dueAt, reader))
}

export const describeStatus = (t: Translate, told: Told, reader: Reader): Sentences => ({
  cause: causeOf(t, told, reader),
  next: nextOf(t, told, reader) || undefined,
})

export function describeFallback(t: Translate, fallback: FallbackStatus, reader: Reader): Sentences {
  const { model, ownModel, since, cause, tokens, back, resetAt = reader.now } = fallback
  return {
    cause: t('fallback.on', { model, time: timeOfDay(t, since, reader) }),
    next: joined(
      t,
      wordsFor(t, `fallback.cause.${cause}`, { ownModel }),
      t('fallback.tokens', { tokens: tokens.toLocaleString(t('language')) }),
      wordsFor(t, `fallback.back.${back}`, { time: timeOfDay(t, resetAt, reader) }),
    ),
  }
}

/** The host's own words for it are English, and name the mode by its key. */
export function describeApproval(t: Translate, reason: string): string {
  const [, why] = /^escalate sandbox to danger-full-access: (.*)/s.exec(reason) ?? []
  return why === undefined ? reason : t('full-access', { why })
}

/** What the plugin has done for a job. Empty where it has done nothing. */
export const describeRescues = (t: Translate, { continues, compactions, holds, brakes, moves }: Rescues): string =>
  joined(
    t,
    counted(t, 'did.continues', continues),
    counted(t, 'did.compactions', compactions),
    counted(t, 'did.holds', holds),
    counted(t, 'did.brakes', brakes),
    counted(t, 'did.moves', moves),
  )

/** The end of an id tells sessions apart. Its start is the same for all. */
export const titleOf = (t: Translate, id: string, title: string | undefined): string =>
  title || t('untitled', { id: id.slice(-6) })
