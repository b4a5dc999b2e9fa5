/** A remedy is how one kind of stop is mended. docs/architecture.md says how to add one. */
import type { Move } from '../fallback/move.ts'
import type { Lookout } from '../fallback/routes.ts'
import type { Guard } from '../job/guards.ts'
import type { Reason } from '../reasons.ts'
import type { Settings } from '../settings.ts'
import type { Case, Situation } from '../situation.ts'
import type { Stop } from '../stop.ts'

/** How work is carried on: by our notice, by a goal's next round, or by a person's message that a kill swallowed. */
export type Means = 'continue' | 'rearm-goal' | 'repeat-message'

/** What has to be done to a session before its work can go on. */
export type Preparation = 'compact'

/** How often a route is probed: closely until a time and then less often, or `rare` from the start. */
export type Pace = { closeUntil: number } | 'rare'

/** What a due time has to do with models. A plan passes it on as it is. */
export interface Routing {
  /** Until this time, news of the session's route can change it. */
  routeUntil?: number
  lookout?: Lookout
  /** The switch that goes with the continue, and each fallback that was passed over, with why. */
  move?: Move
  skipped?: string[]
}

export const routingOf = ({ routeUntil, lookout, move, skipped }: Routing): Routing => ({
  routeUntil,
  lookout,
  move,
  skipped,
})

export type Due = Reason &
  Routing &
  (
    | { kind: 'never' }
    /** `since` is when the work first became due, which gives its age. It is `dueAt` unless given. */
    | { kind: 'at'; dueAt: number; since?: number; /** The route is probed meanwhile. */ pace?: Pace }
    | { kind: 'probe'; dueAt: number; until: number; pace?: Pace }
  )

export interface Remedy {
  name: string
  /** The boot scan asks this too, of the end of each log, so it cannot skip a session that would be mended live. */
  matches(stop: Stop): boolean
  /** Narrows the match by what only the whole situation tells. */
  applies?(at: Case): boolean
  /** Every remedy that sends what release 1.0 did not has this. It then mends only stops that came after it was first on. */
  isOn?(settings: Settings): boolean
  /** Its bounds, beyond the budgets. `counted`: it sends nothing that has not passed them already. */
  guards: Guard[] | 'counted'
  /** `below` gives what the rows below this one would say of a stop, for a remedy that builds on them. */
  due(at: Case, below: (stop: Stop) => Due): Due
  /** Done when it is due, in place of the continue. What that changes in the log brings the next plan. */
  prepare?(at: Case, due: Due): Preparation | undefined
  /** What the model is told after `promptText`, when this remedy is the one that acts. */
  text?(stop: Stop): string

  /** Takes the place of a plain continue, whichever remedy acts. A reason means that nothing can be sent. */
  means?(at: Case, acting: Remedy | undefined): Means | Reason | undefined
  /** What the model has to hear, whichever remedy acts. */
  news?(situation: Situation): string | undefined
}
