/** Everything that a plan depends on, gathered by the caller so that planning stays pure. */
import type { Route } from '../log/events.ts'
import type { Turn } from './history/turn.ts'
import type { History } from './history/types.ts'
import type { Away, RouteNote, SessionNote } from './note.ts'
import type { ReasonCode } from './reasons.ts'
import type { Settings } from './settings.ts'
import type { CutChild, Stop } from './stop.ts'

/** How the deliveries for the last turn have gone in this process. */
export interface Deliveries {
  /** The time left until the next may be tried. */
  waitMs: number
  /** The time from the first that failed to the next. */
  failingForMs: number
  /** What stood in the way of waking the session last time. */
  refusal?: 'loaded-elsewhere' | 'own-state'
  cause?: string
}

/** What the host says of a model. What it does not say is missing. */
export interface ModelFacts {
  listed: boolean
  window?: number
  outputCap?: number
  takesImages?: boolean
}

export interface RouteFacts {
  route: Route
  note?: RouteNote
  /** The last probe of this process that it refused. */
  refusal?: { at: number; text: string; ofKey: boolean }
  model?: ModelFacts
}

export type Answers = Pick<RouteNote, 'answeredAt' | 'recoveredAt'>

export interface Conversation {
  tokens: number
  hasImages: boolean
}

/** Another DSH runs on this home, or that cannot be ruled out, as in a container or on a network disk. */
export type OtherHost = 'running' | 'unknown'

export interface Situation {
  history: History
  settings: Settings
  now: number
  /** The host process that would act. */
  host: { process: string; profile: string; readyAt: number }
  note: SessionNote
  /** What probes have shown of the session's route. */
  route?: RouteNote
  /** The models that the session could move to or from, and what one would have to hold. */
  routes?: RouteFacts[]
  conversation?: Conversation
  /** The note's fallback, while that is in force. */
  away?: Away
  /** It is a fork, and may not move because of its source, or because that cannot be read. */
  keptBySource?: boolean
  /** When each thing that `first-on.ts` dates was first on. */
  firstOn?: Record<string, number>
  /** How far the clock has been set back since the last turn stopped. */
  setBackMs?: number
  /** When the route last answered, and came back, before that stop. A clock that is set back must not make that news. */
  earlier?: Answers
  /** Subagents below this session whose last turn was cut off. */
  cutChildren?: CutChild[]
  /** Loaded in this host. */
  loaded?: boolean
  running?: boolean
  goalArmed?: boolean
  /** A background job or a subagent of this session is running. Told only after a completed turn that was rescued or has open todos. */
  busyInBackground?: boolean
  /** A `/restart` is waiting for a quiet moment. */
  restartPending?: boolean
  archived?: boolean
  elsewhere?: 'loaded' | 'written'
  /** Set only where a process without this plugin may have the session. */
  otherHost?: OtherHost
  /** Its owner has died, and has until then to come back for it. */
  heldUntil?: number
  /** The session in which the person has carried on. */
  movedOnTo?: string
  providerMissing?: boolean
  projectMissing?: boolean
  /** The session is loaded, and the file that the host would append to is not its log any more. */
  logGone?: boolean
  /** What loading the stored log would take, and the most that is safe. `log/size.ts` has the measure. */
  size?: { bytes: number; limit: number }
  /** A rate limit ended its last turn while the route was serving other sessions. */
  crowdedOut?: boolean
  /** Wakes of this session that the host did not survive. */
  lostWakes?: number
  deliveries?: Deliveries
  /** With `liveWatch` or `scanMode` off, nothing is watching this session. */
  unwatched?: boolean
  /** Who asks for a continue now. `all`: a person, for every session that a failure stopped. */
  request?: 'person' | 'plugin' | 'all'
  /** How long ago one was last sent on request. */
  sinceRequestMs?: number
}

/** A situation with a stop in it, as a remedy sees it. */
export interface Case extends Situation {
  turn: Turn
  stop: Stop
  /** The guard that the session's state names, if one has tripped. */
  tripped?: ReasonCode
}

/** The end of the initial delay. Once that is over, a clock that is set back does not begin it again. */
export function actsFrom({ host, settings, now }: Situation): number {
  return now < host.readyAt ? now : host.readyAt + settings.initialDelayMs
}
