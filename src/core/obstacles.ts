/** What keeps us from touching a session that has work for us, for the host's sake or the person's. */
import { inMiB } from '../log/limits.ts'
import type { Reason } from './reasons.ts'
import { stayedUpAt } from './remedies/restart.ts'
import { SECOND } from './settings.ts'
import type { Situation } from './situation.ts'

/** Without `retryAt`, only a person can clear it. */
export type Obstacle = Reason & { retryAt?: number }

/** As for a continue that was killed before any output: one, and one more once the host has stayed up. */
export const MOST_LOST_ATTEMPTS = 2

const LOST_WAKE: Reason = { code: 'silent-kill', detail: 'DSH stopped while it was loading this session' }

/** No event says that a folder is back. */
const PROJECT_CHECK_MS = 5 * SECOND

function whyNotWoken(situation: Situation): Obstacle | undefined {
  const {
    access: { size, lostWakes = 0 },
    now,
  } = situation
  if (size && size.bytes > size.limit) {
    return { code: 'too-large', detail: `${inMiB(size.bytes)}, and the limit is ${inMiB(size.limit)}` }
  }
  if (lostWakes >= MOST_LOST_ATTEMPTS) return LOST_WAKE
  return lostWakes > 0 && now < stayedUpAt(situation) ? { ...LOST_WAKE, retryAt: stayedUpAt(situation) } : undefined
}

/** Only a person can say that no other DSH has the session. No event says that one has ended. */
function whyNotOurs({ access: { otherHost }, request, settings, now }: Situation): Obstacle | undefined {
  if (!otherHost || request?.by === 'person') return undefined
  if (otherHost === 'unknown')
    return { code: 'maybe-elsewhere', detail: 'other processes cannot all be seen from here' }
  return { code: 'maybe-elsewhere', detail: 'one is running on this home', retryAt: now + settings.pollIntervalMs }
}

function whyNotTried({ access: { deliveries }, settings, session, now }: Situation): Obstacle | undefined {
  if (!deliveries) return undefined
  const { failingForMs, refusal, waitMs, cause } = deliveries
  if (refusal && session.loaded) return undefined
  if (failingForMs > settings.maxWaitMs) return { code: 'send-failed', detail: cause }
  return refusal && waitMs > 0 ? { code: refusal, detail: cause, retryAt: now + waitMs } : undefined
}

/** `startsWork`: a turn would run, and its first write would make a deleted project's folder again. */
export function obstacleOf(situation: Situation, startsWork: boolean): Obstacle | undefined {
  const {
    access,
    session: { loaded },
    request,
    now,
  } = situation
  const mayHarm = startsWork || !loaded
  if (access.projectMissing && mayHarm) return { code: 'no-project', retryAt: now + PROJECT_CHECK_MS }
  return (
    (mayHarm ? whyNotOurs(situation) : undefined) ??
    (loaded ? undefined : whyNotWoken(situation)) ??
    (request ? undefined : whyNotTried(situation))
  )
}

/** A delivery that has just been made, or has just failed, is not made again at once. */
export function nextDeliveryAt({ access: { deliveries }, request, now }: Situation): number {
  return deliveries?.waitMs && !deliveries.refusal && !request ? now + deliveries.waitMs : 0
}
