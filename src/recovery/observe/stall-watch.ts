/** Ends a model request that gives no output. The host's own idle timeout takes a keep-alive for a sign of life. */
import { whyLeftAlone } from '../../core/left-alone.ts'
import { isBrakeOn } from '../../core/progress/circles.ts'
import { mayStepIn, MINUTE, SECOND, type Settings } from '../../core/settings.ts'
import type { RequestWatcher, TurnRequest } from '../../host/streams.ts'
import { detach } from '../../runtime/tasks.ts'
import type { Env } from '../env.ts'
import type { LiveView } from '../gather/live-view.ts'
import { topLevelOf } from '../gather/relatives.ts'
import { watchForRepeats } from './repeat-watch.ts'

const STALLS_PER_STEP = 3
/** A request is looked at now and then, so that a chunk need not touch a timer. */
const LOOKS_PER_TIMEOUT = 10
const LONGEST_LOOK_GAP_MS = 5 * SECOND

const watchesStalls = (settings: Settings): boolean =>
  settings.stallTimeoutMs > 0 && settings.stallTimeoutMs < Infinity && mayStepIn(settings)

export const watchesRequests = (settings: Settings): boolean => watchesStalls(settings) || isBrakeOn(settings)

const inWords = (ms: number): string => (ms < MINUTE ? `${ms / SECOND} s` : `${Number((ms / MINUTE).toFixed(1))} min`)

export class StallWatch implements RequestWatcher {
  readonly #env: Env
  readonly #view: LiveView

  constructor(env: Env, view: LiveView) {
    this.#env = env
    this.#view = view
  }

  stepBegins(sessionId: string): void {
    const session = this.#env.host.live(sessionId)
    if (session) this.#env.sessions.loaded(session).stallsOfStep = 0
  }

  wants(sessionId: string): boolean {
    const { targetSessionId } = this.#env.settings
    return targetSessionId === undefined || topLevelOf(this.#env, sessionId)?.id === targetSessionId
  }

  opened(request: TurnRequest): void {
    const { host, settings } = this.#env
    const session = host.live(request.sessionId)
    if (!session) return
    if (isBrakeOn(settings)) watchForRepeats(this.#env, request, () => this.#isLeftAlone(session.id))
    if (!watchesStalls(settings)) return
    const loaded = this.#env.sessions.loaded(session)
    const stall = (loaded.stallsOfStep ?? 0) + 1
    const timeoutMs = settings.stallTimeoutMs * (stall > 1 ? 2 : 1)
    this.#onSilence(request, timeoutMs, () => {
      if (this.#isLeftAlone(session.id)) return
      loaded.stallsOfStep = stall
      this.#end(request, stall, timeoutMs)
    })
  }

  failed(error: unknown): void {
    this.#env.journal.failed('a request is not watched for stalls', error)
  }

  /** Calls `stalled` each time that the open request has kept its turn waiting for `timeoutMs`. */
  #onSilence(request: TurnRequest, timeoutMs: number, stalled: () => void): void {
    const { clock } = this.#env
    const gapMs = Math.min(timeoutMs / LOOKS_PER_TIMEOUT, LONGEST_LOOK_GAP_MS)
    let lookedAt = clock.elapsed()
    let awaited: number | undefined
    let silentMs = 0
    const lookLater = (): void => void clock.after(gapMs, () => detach(this.#env, 'a stall check failed', look))
    function look(): void {
      if (!request.isOpen) return
      lookLater()
      const now = clock.elapsed()
      const stillWaiting = awaited !== undefined && awaited === request.awaitedChunk
      // A look that comes late means that this process stood still, which says nothing of the model.
      silentMs = stillWaiting ? silentMs + Math.min(now - lookedAt, gapMs) : 0
      lookedAt = now
      awaited = request.awaitedChunk
      if (silentMs < timeoutMs) return
      silentMs = 0
      stalled()
    }
    lookLater()
  }

  #end(request: TurnRequest, stall: number, timeoutMs: number): void {
    const { journal, settings } = this.#env
    const isLast = stall >= STALLS_PER_STEP
    const silence = `the model gave no output for ${inWords(timeoutMs)}`
    const repeated = `the model timed out: no output for ${inWords(settings.stallTimeoutMs)} or more, three times`
    journal.say(
      `${request.sessionId} stalled: ${silence}, so its ${isLast ? 'turn' : 'request'} is ended ` +
        `(stall ${stall} of ${STALLS_PER_STEP} in this step)`,
    )
    request.end(isLast ? { code: 'STALLED', message: repeated } : { code: 'TIMEOUT', message: silence })
  }

  /** Asked only at a stall: it folds the log, and a person may have turned resuming off meanwhile. */
  #isLeftAlone(sessionId: string): boolean {
    const topLevel = topLevelOf(this.#env, sessionId)
    const situation = topLevel && this.#view.ifKnown(topLevel)
    return !situation || !!whyLeftAlone(situation)
  }
}
