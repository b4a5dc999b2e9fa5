/** A subagent takes the default model, which may be the very one that its parent has had to leave. */
import { isSameRoute, type Route } from '../../log/events.ts'
import { triesOn } from '../history/route.ts'
import type { History } from '../history/types.ts'
import type { Away } from '../note.ts'

/** Where a subagent's requests go in place of `own`. `allowed` is the person's limit on subagents' models. */
export function subagentModel(
  parent: History,
  away: Away,
  own: Route,
  allowed: Route[] | undefined,
): Route | undefined {
  const { home, to, cause, back } = away
  // A key and a balance belong to the provider. An overflow belongs to the parent's conversation alone.
  const isProviderDead = ['credential', 'balance'].includes(cause) && own.provider === home.provider
  const isDead = isProviderDead || isSameRoute(own, home) || !!triesOn(parent, own).failed
  const isAllowed = allowed?.some((route) => isSameRoute(route, to)) ?? true
  return !back && cause !== 'overflow' && isDead && isAllowed ? to : undefined
}
