/** Everything that a plan depends on, gathered by the caller so that planning stays pure. */
import { isSameRoute, type Route } from '../log/events.ts'
import type { Turn, Wait } from './history/turn.ts'
import type { History } from './history/types.ts'
import type { Need, Reason } from './reasons.ts'
import type { Away, SessionNote } from './note.ts'
import { type RouteHealth, UNKNOWN_HEALTH } from './route/health.ts'
import type { Settings } from './settings.ts'
import type { CutChild, Stop } from './stop.ts'

export interface Situation {
  /** The log, with its job. */
  history: History
  note: SessionNote
  settings: Settings
  now: number
  host: HostFacts
  session: SessionFacts
  access: Access
  routing: Routing
  /** Who asks for a continue now, and how long ago one was last sent on request. `all` is a person's `now all`. */
  request?: { by: 'person' | 'plugin' | 'all'; sinceLastMs?: number }
}

/** The host process that would act. */
export interface HostFacts {
  process: string
  profile: string
  readyAt: number
  /** It runs one task, and exits. */
  headless?: boolean
  /** Its scheduler sends a reminder only to a session that is loaded. */
  remindsLoaded?: boolean
  /** A `/restart` is waiting for a quiet moment. */
  restartPending?: boolean
  /** Since when each thing that `on-since.ts` dates has been on. */
  onSince?: Record<string, number>
}

/** What the session is doing in that host. */
export interface SessionFacts {
  loaded?: boolean
  running?: boolean
  goalArmed?: boolean
  /** Its host logs no switch of ours as a pick. */
  onlyPeoplePick?: boolean
  /** What its job still has running, after a turn that completed. */
  background?: 'command' | 'subagent'
  /** Subagents below it whose last turn was cut off. */
  cutChildren?: CutChild[]
  /** By id, for each subagent whose report was lost. */
  lastWords?: Record<string, LastWords>
  /** Subagents below it whose request is being held. */
  held?: HeldSubagent[]
  /** What a subagent below it waits on a person for. Only that subagent's log has it. */
  subagentWait?: Wait
  /** While it or a subagent runs: when that last showed anything new. */
  lastNewsAt?: number
  /** Since its last turn stopped: how far the clock has been set back, and how long the machine has been awake. */
  setBackMs?: number
  awakeMs?: number
}

/** What a subagent's own log holds of its end. */
export interface LastWords {
  finished: boolean
  description?: string
  report?: string
  answer?: string
}

/** Its reason is that of the wait. */
export interface HeldSubagent extends Reason {
  description?: string
  since: number
  /** `since` as it first was. It names the wait, whatever becomes of the clock. */
  firstSince: number
  resetAt?: number
  need?: Need
}

/** What may keep us from touching the session. */
export interface Access {
  archived?: boolean
  /** With `liveWatch` or `scanMode` off, nothing is watching it. */
  unwatched?: boolean
  elsewhere?: 'loaded' | 'written'
  /** A process without this plugin may have it: another DSH runs on this home, or that cannot be ruled out. */
  otherHost?: 'running' | 'unknown'
  /** Its owner has died, and has until then to come back for it. */
  heldUntil?: number
  /** The session in which the person has carried on. */
  movedOnTo?: string
  projectMissing?: boolean
  /** It is loaded, and the file that the host would append to is not its log any more. */
  logGone?: boolean
  /** What loading the stored log would take, and the most that is safe. `log/size.ts` has the measure. */
  size?: { bytes: number; limit: number }
  /** Wakes of it that the host did not survive. */
  lostWakes?: number
  deliveries?: Deliveries
}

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

/** Where its requests can go. */
export interface Routing {
  /** Its own route after a failure, and those that it could move to or from. */
  routes?: RouteFacts[]
  providerMissing?: boolean
  /** A rate limit ended its last turn while the route was serving other sessions. */
  crowdedOut?: boolean
  /** What another model would have to hold. */
  conversation?: Conversation
  /** The note's fallback, while that is in force. */
  away?: Away
  /** It is a fork, and may not move because of its source, or because that cannot be read. */
  keptBySource?: boolean
}

export interface RouteFacts {
  route: Route
  health: RouteHealth
  model?: ModelFacts
}

/** What the host says of a model. What it does not say is missing. */
export interface ModelFacts {
  listed: boolean
  window?: number
  outputCap?: number
  takesImages?: boolean
}

export interface Conversation {
  tokens: number
  hasImages: boolean
  /** On a host that checks a switch of models: it lets only fewer tokens than this onto the model. */
  switchLimit?: (route: Route, model: ModelFacts) => number
}

/** A situation in which the work has stopped, as a remedy sees it. */
export interface Stoppage extends Situation {
  turn: Turn
  stop: Stop
}

const factsOf = ({ routing }: Situation, route: Route | undefined): RouteFacts | undefined =>
  routing.routes?.find((facts) => isSameRoute(facts.route, route))

export const healthOf = (situation: Situation, route: Route | undefined): RouteHealth =>
  factsOf(situation, route)?.health ?? UNKNOWN_HEALTH

export const modelOf = (situation: Situation, route: Route): ModelFacts | undefined => factsOf(situation, route)?.model

/** The end of the initial delay. Once that is over, a clock that is set back does not begin it again. */
export function actsFrom({ host, settings, now }: Situation): number {
  return now < host.readyAt ? now : host.readyAt + settings.initialDelayMs
}
