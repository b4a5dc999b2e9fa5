/** A remedy is how one kind of stop is mended. It knows of no other. docs/architecture.md says how to add one. */
import type { Move } from '../fallback/move.ts'
import type { Guard } from '../job/guards.ts'
import type { Need, Reason } from '../reasons.ts'
import type { Watch } from '../route/probes.ts'
import type { Settings } from '../settings.ts'
import type { Stoppage } from '../situation.ts'
import type { Stop } from '../stop.ts'

/** What a plan passes on as it is. */
export interface Grounds extends Reason {
  watch?: Watch
  /** What only a person can do meanwhile. */
  need?: Need
  /** The switch that goes with the continue, and each fallback that was passed over, with why. */
  move?: Move
  skipped?: string[]
}

export interface Probing {
  dueAt: number
  until: number
  /** When the work is tried, whatever the probes say. */
  tryAt?: number
}

interface Timed {
  dueAt: number
  /** When the work first became due, which gives its age. It is `dueAt` unless given. */
  since?: number
  /** The last try failed, and nothing shows that this one will do better. */
  isBlind?: boolean
  /** It goes to another model than the one that failed. */
  isRerouted?: boolean
}

export type Due = Grounds & ({ kind: 'never' } | ({ kind: 'at' } & Timed) | ({ kind: 'probe' } & Probing))

export interface Remedy {
  name: string
  /** The boot scan asks this too, of the end of each log, so it cannot skip a session that would be mended live. */
  matches(stop: Stop): boolean
  /** Narrows the match by what only the whole situation tells. */
  applies?(stoppage: Stoppage): boolean
  isOn?(settings: Settings): boolean
  /** Its bounds, beyond the budgets. `counted`: it sends nothing that has not passed them already. */
  guards: Guard[] | 'counted'
  due(stoppage: Stoppage): Due
  /** The conversation is compacted in place of the continue. What that changes in the log brings the next plan. */
  compactsFirst?(stop: Stop): boolean
  /** What the model is told after `promptText`. */
  text?(stop: Stop): string
}

export const atOnce =
  (code: Reason['code']) =>
  ({ stop }: Stoppage): Due => ({ kind: 'at', code, dueAt: stop.at })
