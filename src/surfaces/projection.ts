/** The log's word on the last turn, as a session projection that the host pushes to every tab. */
import { isDeepStrictEqual } from 'node:util'
import manifest from '../../package.json' with { type: 'json' }
import { foldEvent, startHistory } from '../core/history/fold.ts'
import { hasMessageFromPerson } from '../core/history/inbox.ts'
import { isCutOff, mayBeShutdown } from '../core/history/turn.ts'
import type { History } from '../core/history/types.ts'
import { whyGoalEnded } from '../core/job/ending.ts'
import { questionOf } from '../core/job/halt.ts'
import { isMendable } from '../core/remedies/table.ts'
import { DEFAULT_SETTINGS } from '../core/settings.ts'
import { stateOfTurn } from '../core/state.ts'
import { isCancelled } from '../core/stop.ts'
import type { Projection } from '../host/browser.ts'
import { NO_HEADER } from '../log/events.ts'
import { toEvent } from '../log/to-event.ts'
import type { Journal } from '../runtime/journal.ts'

export interface TurnView {
  /** By the log alone, a person may continue the last turn, unless it is still running. */
  offer: boolean
  /** When to ask for the status. `once` only checks the offer: there is no strip to show. */
  ask: 'never' | 'once' | 'repeatedly'
  /** It changes whenever an earlier status may have stopped being true. */
  revision: string
  /** By the log, a person's message is queued. */
  queued?: true
  /** When the session last changed its model. The status may then name a fallback. */
  switched?: number
}

interface State {
  history: History
  view: TurnView
}

export const NAME = 'autoresume'
const UNCLASSIFIED = { ...DEFAULT_SETTINGS, unclassified: true } as const
const NOTHING: TurnView = { offer: false, ask: 'never', revision: '' }

/** Each release may fold differently, so none takes up another's cached state. */
const STATE_VERSION = manifest.version
  .split('.', 3)
  .reduce((number, part) => number * 1000 + Number.parseInt(part, 10), 0)

/** One `undefined` member would make the host drop the cached state of every plugin for that session. */
export const asJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value

/**
 * The host's cache outlives a change of config, so the projection folds and judges by the defaults, and shows nothing
 * that a setting decides: failure classes and guards come with the polled status.
 */
function viewOfTurn(history: History): TurnView {
  const { turn, header, off, loadedAt } = history
  if (!turn || header.subagent) return NOTHING
  const { state, code, stop } = stateOfTurn(history, DEFAULT_SETTINGS)
  const note = { background: history.job.lost.length > 0 }
  const mendable = !!stop && isMendable({ ...stop, note, unstarted: false, inGoal: stop.inGoal && isCutOff(turn) })
  const ofGoal = whyGoalEnded({ history })?.code
  const isGoalStuck = ofGoal === 'out-of-rounds' || ofGoal === 'goal-blocked'
  const question = questionOf(history, {})
  if (state === 'completed' && !mendable && !isGoalStuck && !question) return NOTHING
  const cancelled = isCancelled(turn, {})
  const revision = [turn.number, turn.ending?.kind, cancelled, off, loadedAt, isGoalStuck].join()
  if (question) return { offer: false, ask: 'repeatedly', revision }

  const offer = mendable || (code !== 'aborted' && code !== 'ended')
  // Only an exit record tells a shutdown from an abort or a Stop, and the status has read it.
  const unsettled = mendable || isGoalStuck || mayBeShutdown(turn.ending)
  if (unsettled && !cancelled) return { offer, ask: 'repeatedly', revision }
  // With no header, a turn from before the last load may be one that a fork inherited.
  const doubtful = offer ? turn.reloaded : unsettled
  return { offer, ask: doubtful ? 'once' : 'never', revision }
}

function viewOf(history: History): TurnView {
  const { stint, moved, stays, header } = history
  const switched = Math.max(stint?.at ?? 0, moved?.at ?? 0)
  const ofTurn = viewOfTurn(history)
  const view: TurnView =
    (stint ?? moved) && !header.subagent
      ? {
          ...ofTurn,
          ask: ofTurn.ask === 'never' ? 'once' : ofTurn.ask,
          revision: [ofTurn.revision, switched, stays].join(),
          switched,
        }
      : ofTurn
  return hasMessageFromPerson(history.inbox) ? { ...view, queued: true } : view
}

export function turnProjection(failed: Journal['failed']): Projection<State, TurnView> {
  const init = (header = NO_HEADER): State => ({ history: asJson(startHistory(header)), view: NOTHING })
  let reported = false

  function apply(state: State, row: unknown): State {
    try {
      const history = foldEvent(state.history, toEvent(row), UNCLASSIFIED)
      if (history === state.history) return state
      const view = viewOf(history)
      // Later hosts push a view only when it is another object.
      return { history: asJson(history), view: isDeepStrictEqual(view, state.view) ? state.view : view }
    } catch (error) {
      if (!reported) failed('the web UI lost track of a session until its next turn', error)
      reported = true
      return init()
    }
  }
  // A cached state comes back from the disk unchecked.
  const view = (state: Partial<State> | null): TurnView => state?.view ?? NOTHING
  return { key: NAME, stateVersion: STATE_VERSION, init, apply, view }
}
