/** Stored sessions through the host. It has no tail read and no modification time, so each changed log is read whole. */
import { MOST_LOST_ATTEMPTS } from '../../core/obstacles.ts'
import type { StoredSession } from '../../host/types.ts'
import { UnreadableForNow, UnreadableLog } from '../../log/errors.ts'
import { sizeOf } from '../../log/size.ts'
import { hostCall } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { SessionStore } from './store.ts'

const LOST_READ = 'DSH stopped while it was reading it'

export function hostStore(env: Env): SessionStore {
  const { host, attempts, clock, settings } = env
  const createdAt = clock.elapsed()
  let revisions = new Map<string, string>()

  async function read(id: string): Promise<StoredSession> {
    const lost = await attempts.lost(id, 'read')
    if (lost >= MOST_LOST_ATTEMPTS) throw new UnreadableLog(`${LOST_READ}, twice`)
    const hasStayedUp = clock.elapsed() - createdAt >= settings.restartLoopDecayMs
    // Two hosts share the one further try.
    if (lost > 0 && (!hasStayedUp || attempts.isUnderWayElsewhere(id, 'read', lost))) {
      throw new UnreadableForNow(`${LOST_READ}; it is read again once DSH has stayed up`)
    }
    const stored = await attempts.during(id, 'read', () => hostCall(env, (call) => host.read(id, call)))
    if (lost > 0) await attempts.forgive(id, 'read')
    return stored
  }

  return {
    async changes() {
      const before = revisions
      const listed = await hostCall(env, (call) => host.list(call))
      revisions = new Map(listed.map(({ id, revision }) => [id, revision]))
      const changed = listed.filter(({ id, revision }) => before.get(id) !== revision)
      return {
        changed: changed.map(({ id, revision }) => ({ id, stamp: revision, modifiedAt: clock.now() })),
        gone: [...before.keys()].filter((id) => !revisions.has(id)),
      }
    },
    known: () => revisions,
    stamp: (id) => hostCall(env, (call) => host.revision(id, call)),
    async read(id, start, step) {
      const { header, events } = await read(id)
      return { value: events.reduce(step, start(header)), size: sizeOf(0, events.length) }
    },
    async readBackwards(id, visit) {
      const { header, events } = await read(id)
      events.findLast((event) => visit(event, header))
      return header
    },
  }
}
