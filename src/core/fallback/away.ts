/** A session is away while it works on a fallback model. Its note says so, for as long as its log agrees. */
import { isSameRoute, type Route } from '../../log/events.ts'
import { triesOn } from '../history/route.ts'
import { whyNotServed } from '../left-alone.ts'
import type { Away, Homecoming } from '../note.ts'
import { MINUTE, SECOND } from '../settings.ts'
import type { Situation } from '../situation.ts'
import { factsOf, hasAnswered, hasRecovered, isFallbackOn, isListed, type Lookout } from './routes.ts'
import { misfitOf, refusesNow } from './routes.ts'

/** For each prompt. The last is kept for when the fallback fails, and the work does not leave again after it. */
export const MOST_RETURNS = 3
/** A shorter stated wait is respected in full. */
const PROBED_WAIT_MS = 10 * MINUTE
/** How long work waits after a boot to hear whether its own model is back. */
const BOOT_PROBE_MS = 3 * SECOND

export const homeOf = ({ home: { provider, model } }: Away): Route => ({ provider, model })

/** The log shows a model that we did not choose, so a person or another plugin has. */
export function isOverruled({ history: { route, stint } }: Situation, away: Away): boolean {
  if (stint?.at === away.stintAt) return false
  return !isSameRoute(away.to, route) || !!(away.back ? stint?.picked : stint?.repicked)
}

export function awayOf(situation: Situation): Away | undefined {
  const { note, history, host } = situation
  const away = note.fallback
  if (!away || away.profile !== host.profile || isOverruled(situation, away)) return undefined
  return away.back && isSameRoute(away.home, history.route) ? undefined : away
}

/** A fork's source can keep it from leaving its own model, but not from going back. */
export const isToldToStay = ({ history, keptBySource }: Situation): boolean => !!history.stays && !keptBySource

/** What keeps a session away, however well its own model is. */
export function whyKeptAway(situation: Situation, away: Away): string | undefined {
  const { history } = situation
  if (isToldToStay(situation)) return '/autoresume fallback off keeps it here'
  if (triesOn(history, away.home).arrivals >= MOST_RETURNS - 1) return 'it has gone back twice for this prompt'
  const misfit = misfitOf(situation, factsOf(situation, away.home))
  return misfit && `its own model ${misfit}`
}

/** Once the clock has been set back, the stop lies in the future, and all news of the model would seem to be older. */
export const leftAt = ({ now }: Situation, { stoppedAt }: Away): number => (stoppedAt > now ? 0 : stoppedAt)

export const probesEnd = ({ settings }: Situation, { stoppedAt }: Away): number => stoppedAt + settings.maxWaitMs

/** An overflow is no fault of the route, so its probes would show nothing. */
const isWatched = (situation: Situation, away: Away): boolean =>
  away.cause !== 'overflow' &&
  situation.settings.enabled &&
  isFallbackOn(situation.settings) &&
  situation.now < probesEnd(situation, away) &&
  !whyNotServed(situation)

/** Only while it is watched: nothing would show that it has come back. */
export const isHomeDown = (situation: Situation, away: Away): boolean =>
  isWatched(situation, away) && !!factsOf(situation, away.home).note?.down

/** Why the fallback may have no more of the conversation, however unwell the session's own model is. */
export function whyMustLeave({ history, settings }: Situation, away: Away): Homecoming | undefined {
  if (away.back) return away.back
  const isKeptFromIt = history.stays && !isSameRoute(away.to, history.sentTo)
  if (isKeptFromIt || isSameRoute(away.to, history.recalled)) return 'asked'
  return isListed(settings, away.to) ? undefined : 'unlisted'
}

/** Why the session goes back to its own model now, if it does. */
export function homecomingOf(situation: Situation, away: Away, personWrites = false): Homecoming | undefined {
  const { now } = situation
  const must = whyMustLeave(situation, away)
  if (must) return must
  if (whyKeptAway(situation, away) || isHomeDown(situation, away)) return undefined
  if (away.cause !== 'overflow' && hasRecovered(factsOf(situation, away.home), leftAt(situation, away), now))
    return 'answers'
  if (away.resetAt !== undefined && away.resetAt <= now) return 'reset'
  return personWrites && (away.resetAt === undefined || now >= probesEnd(situation, away)) ? 'message' : undefined
}

/** How a session that is away watches its own model. */
export function lookoutForHome(situation: Situation): Lookout | undefined {
  const { away, now } = situation
  if (!away || away.back || isToldToStay(situation)) return undefined
  const { stoppedAt, resetAt = 0 } = away
  const recheckAt = Math.min(...[resetAt, probesEnd(situation, away)].filter((time) => time > now))
  if (!isWatched(situation, away)) return { routes: [], recheckAt: resetAt > now ? resetAt : undefined }
  const waitsInFull = now < resetAt && resetAt - stoppedAt <= PROBED_WAIT_MS
  // A route that answers at once never refused probes, so more of them would show nothing.
  const probe = !waitsInFull && !hasAnswered(factsOf(situation, away.home), leftAt(situation, away), now)
  return { routes: [{ route: homeOf(away), probe }], recheckAt }
}

/** The session's own model may have come back while the host was down. */
export function waitsForHomeUntil(situation: Situation): number {
  const { host, now } = situation
  const [home] = lookoutForHome(situation)?.routes ?? []
  const isUnheard = home?.probe && now >= host.readyAt && !refusesNow(factsOf(situation, home.route), now)
  return isUnheard ? host.readyAt + BOOT_PROBE_MS : 0
}
