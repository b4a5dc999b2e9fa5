/** A GET at a steady pace, for a monitor that raises the alarm when they stop. */
import { MINUTE } from '../../core/settings.ts'
import { causeOf } from '../../runtime/journal.ts'
import { detach, type Runtime } from '../../runtime/tasks.ts'
import { request } from '../channels/request.ts'
import { attempt } from './attempt.ts'

const BEAT_MS = 5 * MINUTE
/** Sooner, so that one lost request stays within a monitor's grace. */
const RETRY_MS = MINUTE

export function startHeartbeat(runtime: Runtime, address: URL): void {
  const { clock, journal, signal } = runtime
  let lastCause: string | undefined

  async function beat(): Promise<void> {
    const asking = attempt(runtime, (deadline) => request({ method: 'GET', address }, {}, deadline))
    const cause = await asking.then(() => undefined, causeOf)
    if (signal.aborted) return
    if (cause !== lastCause) journal.say(cause ? `the heartbeat failed: ${cause}` : 'the heartbeat works again')
    // A monitor that keeps refusing is not asked more often than one that works.
    clock.after(cause && !lastCause ? RETRY_MS : BEAT_MS, start)
    lastCause = cause
  }

  const start = (): void => detach(runtime, 'the heartbeat has stopped', beat)
  start()
}
