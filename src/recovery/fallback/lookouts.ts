/** What a session waits for beside its own route: the fallbacks that it could move to, and the model that it left. */
import { lookoutForHome } from '../../core/fallback/away.ts'
import { factsOf, refusesNow } from '../../core/fallback/routes.ts'
import type { Plan } from '../../core/plan.ts'
import { HOUR, MINUTE } from '../../core/settings.ts'
import type { Situation } from '../../core/situation.ts'
import { isSameRoute } from '../../log/events.ts'
import type { Result } from '../work-queue.ts'

export function withLookouts(situation: Situation, planned: Plan, result: Result): Result {
  const { away, history, now } = situation
  // No signal says that a fork's source can be read again, or has allowed moves.
  const forSource =
    situation.keptBySource && planned.action !== 'none' ? { routes: [], recheckAt: now + MINUTE } : undefined
  const lookouts = [planned.lookout, lookoutForHome(situation), forSource].filter((lookout) => lookout !== undefined)
  if (lookouts.length === 0) return result
  const pace = { closeUntil: (history.counts.troubleSince?.at ?? away?.stoppedAt ?? now) + HOUR }
  let waits = result.routes ?? []
  for (const { route, probe } of lookouts.flatMap(({ routes }) => routes)) {
    const facts = factsOf(situation, route)
    const same = waits.find((wait) => isSameRoute(wait.route, route))
    const unheard = (probe && !refusesNow(facts, now)) || same?.unheard
    const wait = { route, known: facts.note, pace: same?.pace ?? (probe ? pace : undefined), unheard }
    waits = [...waits.filter((other) => other !== same), wait]
  }
  const afterMs = Math.min(result.afterMs ?? Infinity, ...lookouts.map(({ recheckAt = Infinity }) => recheckAt - now))
  // A model that is not set up may be at any time.
  return { ...result, routes: waits, afterMs, provider: result.provider || !!planned.lookout }
}
