/** Everything that a plan depends on, gathered by the caller so that planning stays pure. */
import type { History } from './history.ts'
import type { RouteNote, SessionNote } from './note.ts'
import type { Settings } from './settings.ts'

export interface CutChild {
  id: string
  /** The time of its cut-off turn's last event. */
  at: number
}

export interface Situation {
  history: History
  settings: Settings
  now: number
  /** The host process that would act. */
  host: { process: string; profile: string; readyAt: number }
  note: SessionNote
  /** What probes have shown of the session's route. */
  route?: RouteNote
  /** Subagents below this session whose last turn was cut off. */
  cutChildren?: CutChild[]
  /** Loaded in this host. */
  loaded?: boolean
  running?: boolean
  goalArmed?: boolean
  archived?: boolean
  elsewhere?: 'loaded' | 'written'
  /** The session in which the person has carried on. */
  movedOnTo?: string
  providerMissing?: boolean
  /** With `liveWatch` or `scanMode` off, nothing is watching this session. */
  unwatched?: boolean
}

/** The end of the initial delay. Once that is over, a clock that is set back does not begin it again. */
export function actsFrom({ host, settings, now }: Situation): number {
  return now < host.readyAt ? now : host.readyAt + settings.initialDelayMs
}
