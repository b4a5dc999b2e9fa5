/** A clock can be set back, and a machine can sleep. This puts a stop, and what its route showed before it, on the clock as that is now set. */
import { NEWS } from '../../core/route/health.ts'
import { healthOf, type Situation } from '../../core/situation.ts'
import { isSameRoute } from '../../log/events.ts'
import { setBackSince } from '../../runtime/clock.ts'
import type { Env } from '../env.ts'

export function withSoundTimes({ sessions, clock }: Env, situation: Situation): Situation {
  const { history, routing, now } = situation
  const { header, turn, route } = history
  const runtime = sessions.of(header.id)
  const stoppedAt = Math.max(turn?.activeAt ?? 0, turn?.summary?.at ?? 0)
  // A turn's time stays in the future once the clock has gone back, so its ending is a moment of its own.
  const moment = `${stoppedAt}:${!!turn?.ending}`
  const health = healthOf(situation, route)
  if (runtime.stopped?.moment !== moment) {
    const elapsed = clock.elapsed() - Math.max(now - stoppedAt, 0)
    runtime.stopped = { moment, elapsed, setBackMs: setBackSince(clock, stoppedAt), health }
  }
  const [setBackMs, then] = [runtime.stopped.setBackMs(), runtime.stopped.health]
  const session = { ...situation.session, awakeMs: clock.elapsed() - runtime.stopped.elapsed }
  if (setBackMs === 0) return { ...situation, session }

  const moved = NEWS.filter((name) => health[name] === then[name] && (health[name] ?? Infinity) <= stoppedAt)
  const sound = moved.reduce((left, name) => ({ ...left, [name]: (health[name] ?? 0) - setBackMs }), health)
  const routes = routing.routes?.map((facts) => (isSameRoute(facts.route, route) ? { ...facts, health: sound } : facts))
  return { ...situation, session: { ...session, setBackMs }, routing: { ...routing, routes } }
}
