/** A session is away while it works on a fallback model. Its note says so, for as long as its log agrees. */
import { isSameRoute } from '../../log/events.ts'
import { triesOn } from '../history/route.ts'
import { whyNotServed } from '../left-alone.ts'
import type { Away, ReturnCause } from '../note.ts'
import { hasAnswered, hasRecovered, isProbed, refusesNow, unlessAhead } from '../route/health.ts'
import { recheck, type Watch } from '../route/probes.ts'
import { LONG_WAIT_MS } from '../route/wait.ts'
import { SECOND } from '../settings.ts'
import { healthOf, type Situation } from '../situation.ts'
import { bareRoute, isFallbackOn, isListed, misfitOf } from './routes.ts'

/** For each job. The last is kept for when the fallback fails, and the work does not leave again after it. */
export const MOST_RETURNS = 3
/** How long work waits after a boot to hear whether its own model is back. */
const BOOT_PROBE_MS = 3 * SECOND

/** The log shows a model that we did not choose, so a person or another plugin has. */
export function isOverruled({ history: { route, stint }, session }: Situation, away: Away): boolean {
  if (stint?.at === away.stintAt) return false
  const isPicked = away.back ? stint?.picked : stint?.repicked || (stint?.picked && session.onlyPeoplePick)
  return !isSameRoute(away.to, route) || !!isPicked
}

export function awayOf(situation: Situation): Away | undefined {
  const { note, history, host } = situation
  const away = note.fallback
  if (!away || away.profile !== host.profile || isOverruled(situation, away)) return undefined
  return away.back && isSameRoute(away.home, history.route) ? undefined : away
}

/** A fork's source can keep it from leaving its own model, but not from going back. */
export const isToldToStay = ({ history, routing }: Situation): boolean => !!history.stays && !routing.keptBySource

/** What keeps a session away, however well its own model is. */
export function whyKeptAway(situation: Situation, away: Away): string | undefined {
  if (isToldToStay(situation)) return '/autoresume fallback off keeps it here'
  if (triesOn(situation.history, away.home).arrivals >= MOST_RETURNS - 1)
    return 'it has gone back twice for this prompt'
  const misfit = misfitOf(situation, away.home)
  return misfit && `its own model ${misfit}`
}

export const leftAt = ({ now }: Situation, { stoppedAt }: Away): number => unlessAhead(stoppedAt, now)

export const isHomeBack = (situation: Situation, away: Away): boolean =>
  hasRecovered(healthOf(situation, away.home), leftAt(situation, away))

export const probesEnd = ({ settings }: Situation, { stoppedAt }: Away): number => stoppedAt + settings.maxWaitMs

/** A short stated wait is respected, whatever is heard of the model meanwhile. */
const waitsInFull = ({ now }: Situation, { stoppedAt, resetAt = 0 }: Away): boolean =>
  now < resetAt && resetAt - stoppedAt <= LONG_WAIT_MS

/** An overflow is no fault of the route, so its probes would show nothing. */
const isWatched = (situation: Situation, away: Away): boolean =>
  away.cause !== 'overflow' &&
  situation.settings.enabled &&
  isFallbackOn(situation.settings) &&
  isProbed(situation.settings, away.home) &&
  situation.now < probesEnd(situation, away) &&
  !whyNotServed(situation)

/** Only while it is watched: nothing would show that it has come back. */
export const isHomeDown = (situation: Situation, away: Away): boolean =>
  isWatched(situation, away) && healthOf(situation, away.home).down

/** Why the fallback may have no more of the conversation, however unwell the session's own model is. */
export function whyMustLeave({ history, settings }: Situation, away: Away): ReturnCause | undefined {
  if (away.back) return away.back
  const isKeptFromIt = history.stays && !isSameRoute(away.to, history.sentTo)
  if (isKeptFromIt || isSameRoute(away.to, history.recalled)) return 'asked'
  return isListed(settings, away.to) ? undefined : 'unlisted'
}

/** Why the session goes back to its own model now, if it does. */
export function whyGoBack(situation: Situation, away: Away, personWrites = false): ReturnCause | undefined {
  const { now } = situation
  const must = whyMustLeave(situation, away)
  if (must) return must
  if (whyKeptAway(situation, away) || isHomeDown(situation, away)) return undefined
  if (away.cause !== 'overflow' && isHomeBack(situation, away) && !waitsInFull(situation, away)) return 'answers'
  if (away.resetAt !== undefined && away.resetAt <= now) return 'reset'
  return personWrites && (away.resetAt === undefined || now >= probesEnd(situation, away)) ? 'message' : undefined
}

/** How a session that is away watches its own model. */
export function watchOfHome(situation: Situation): Watch | undefined {
  const { routing, now } = situation
  const { away } = routing
  if (!away || away.back || isToldToStay(situation)) return undefined
  const { resetAt = 0, cause } = away
  if (!isWatched(situation, away)) return recheck(resetAt > now ? resetAt : undefined)
  // A route that answers at once never refused probes, so more of them would show nothing.
  const probes = !waitsInFull(situation, away) && !hasAnswered(healthOf(situation, away.home), leftAt(situation, away))
  return {
    routes: [{ route: bareRoute(away.home), pace: probes ? { since: leftAt(situation, away), cause } : undefined }],
    recheckAt: Math.min(...[resetAt, probesEnd(situation, away)].filter((time) => time > now)),
  }
}

/** The session's own model may have come back while the host was down. */
export function waitsForHomeUntil(situation: Situation): number {
  const { host, now } = situation
  const [home] = watchOfHome(situation)?.routes ?? []
  const isUnheard = home?.pace && now >= host.readyAt && !refusesNow(healthOf(situation, home.route))
  return isUnheard ? host.readyAt + BOOT_PROBE_MS : 0
}
