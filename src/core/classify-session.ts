import { NO_HEADER } from '../log/events.ts'
import { toEvent, toHeader } from '../log/to-event.ts'
import { explained } from './failure/explained.ts'
import type { ExplainedFailure } from './failure/types.ts'
import { foldEvent, startHistory } from './history/fold.ts'
import type { History } from './history/types.ts'
import { inWords, type ReasonCode } from './reasons.ts'
import { DEFAULT_SETTINGS, type Settings } from './settings.ts'
import { type SessionState, stateOf } from './state.ts'

export type SessionOptions = Partial<
  Pick<Settings, 'maxResumeAttempts' | 'maxResumesPerPrompt' | 'restartLoopDecayMs' | 'failureRules'>
> & {
  /** The session's header, when it is not the first of the rows. A fork in format 0 or 1 needs it. */
  header?: unknown
}

export interface ClassifiedSession {
  state: SessionState
  code: ReasonCode
  reason: string
  /** Set when the last turn ended in a failure. */
  failure?: ExplainedFailure
}

/** The state of one session, from the parsed rows of its log in any format from 0 to 4. */
export function classifySession(rows: Iterable<unknown>, options: SessionOptions = {}): ClassifiedSession {
  const { header, ...bounds } = options
  const given = Object.entries(bounds).filter(([, value]) => value !== undefined)
  const settings: Settings = { ...DEFAULT_SETTINGS, ...Object.fromEntries(given) }
  let history: History = startHistory(toHeader(header) ?? NO_HEADER)
  let position = 0
  for (const row of rows) {
    const ownHeader = position === 0 && toHeader(row)
    history = ownHeader ? startHistory(ownHeader) : foldEvent(history, toEvent(row, position++), settings)
  }
  const found = stateOf(history, settings)
  const failure = history.turn?.failure
  return {
    state: found.state,
    code: found.code,
    reason: inWords(found),
    ...(failure && { failure: explained(failure) }),
  }
}
