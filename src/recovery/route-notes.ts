/** What a probe or a turn's request has shown of a route, into own state and the journal. */
import { diagnoseFailure } from '../core/failure/classify.ts'
import { describeFailure } from '../core/failure/describe.ts'
import type { Diagnosis } from '../core/failure/types.ts'
import { nameOf } from '../core/fallback/routes.ts'
import type { Failure, Route } from '../log/events.ts'
import type { Env } from './env.ts'

const BAD_PARAMETERS = /^(INVALID_REQUEST|UNSUPPORTED_|HTTP_422)/

/** Some models will not write as little as one token. Saying so is an answer. */
function refusesParameters(failure: Failure, found: Diagnosis): boolean {
  const badRequest = failure.status === 400 || failure.status === 422 || BAD_PARAMETERS.test(failure.code ?? '')
  // Some providers refuse a bad key with a 400 too.
  return badRequest && found.class === 'permanent' && found.cause !== 'credential'
}

/** `to` says what was answered, if not a probe. */
export function noteAnswer({ notes, clock, journal }: Env, route: Route, to?: string): void {
  const known = notes.route(route)
  const now = clock.now()
  // A time in the future is from before the clock was set back, and would one day pass for news.
  const earlier = known?.recoveredAt !== undefined && known.recoveredAt <= now ? known.recoveredAt : undefined
  notes.updateRoute(route, {
    down: false,
    downAt: undefined,
    answeredAt: now,
    recoveredAt: known?.down ? now : earlier,
  })
  journal.say(`probe ${nameOf(route)}: answered${to ? ` (${to})` : ''}`)
}

export function noteProbe(env: Env, route: Route, failure: Failure | undefined): void {
  const { notes, routes, clock, journal, settings } = env
  const found = failure && diagnoseFailure(failure, { rules: settings.failureRules })
  if (!failure || !found || refusesParameters(failure, found)) return noteAnswer(env, route)
  const text = describeFailure(failure)
  routes.of(route).refusal = { at: clock.now(), text, ofKey: found.cause === 'credential' }
  if (notes.route(route)?.down) return
  notes.updateRoute(route, { down: true, downAt: clock.now() })
  journal.say(`probe ${nameOf(route)}: down (${text})`)
}
