/** A session on a fallback model, as other plugins, the commands and the browser see it. */
import { isSameRoute } from '../../log/events.ts'
import type { Away, MoveCause } from '../note.ts'
import { localTime } from '../reasons.ts'
import type { Situation } from '../situation.ts'
import { isHomeDown, probesEnd, whyKeptAway } from './away.ts'
import { CAUSES } from './move.ts'
import { routeName } from '../route/names.ts'

export interface FallbackStatus {
  /** The fallback, and the session's own model. Each is `provider/model`. */
  model: string
  ownModel: string
  /** When the work moved to `model`, in epoch ms. */
  since: number
  /** Why it left its own model, with the provider's message. */
  cause: MoveCause
  detail?: string
  /** What the session and its subagents have used on `model` since then. */
  tokens: number
  /** When it goes back. With `reset`, that is at `resetAt` or when the model answers again. */
  back: 'next-request' | 'answer' | 'reset' | 'message' | 'on-request'
  resetAt?: number
  /** With `on-request`: what keeps it away. */
  keptBy?: string
}

export function tokensAway({ history: { stint } }: Situation, away: Away): number {
  const isOnFallback = isSameRoute(away.to, stint?.route) && (!!away.back || stint?.at !== away.stintAt)
  return (isOnFallback ? (stint?.tokens ?? 0) : 0) + (away.subagentTokens ?? 0)
}

function wayBack(situation: Situation, away: Away): Pick<FallbackStatus, 'back' | 'resetAt' | 'keptBy'> {
  const { resetAt = 0 } = away
  if (away.back) return { back: 'next-request' }
  const keptBy = whyKeptAway(situation, away)
  if (keptBy) return { back: 'on-request', keptBy }
  if (resetAt > situation.now && situation.now < probesEnd(situation, away)) return { back: 'reset', resetAt }
  return { back: isHomeDown(situation, away) ? 'answer' : 'message' }
}

/** Takes a situation that is `steered`. After a pick, the picker tells the truth again. */
export function fallbackStatus(situation: Situation): FallbackStatus | undefined {
  const { away } = situation.routing
  if (!away || away.back === 'picked') return undefined
  const { to, home, since, cause, detail } = away
  const tokens = tokensAway(situation, away)
  const why = detail === undefined ? { cause } : { cause, detail }
  return { model: routeName(to), ownModel: routeName(home), since, ...why, tokens, ...wayBack(situation, away) }
}

export const inTokens = (tokens: number): string => `${tokens.toLocaleString('en')} token${tokens === 1 ? '' : 's'}`

function describeWayBack({ back, resetAt = 0, keptBy, ownModel }: FallbackStatus): string {
  if (back === 'on-request') return `It stays, since ${keptBy}. /autoresume back returns it to ${ownModel}`
  const when = {
    'next-request': 'with the next request',
    answer: 'when that answers again',
    reset: `at ${localTime(resetAt)}, or sooner if that comes back`,
    message: 'with your next message',
  }
  return `It goes back to ${ownModel} ${when[back]}`
}

export function describeFallback(status: FallbackStatus): string[] {
  const { model, ownModel, since, cause, detail, tokens } = status
  return [
    `On the fallback ${model} since ${localTime(since)}, with ${inTokens(tokens)} used there`,
    `It left ${ownModel} because ${CAUSES[cause]}${detail ? ` (${detail})` : ''}`,
    describeWayBack(status),
  ]
}
