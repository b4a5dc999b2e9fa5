/** Every remedy. The first that matches a stop, and applies, acts on it. */
import { BUDGETS, type Guard } from '../guards.ts'
import type { Settings } from '../settings.ts'
import type { Case } from '../situation.ts'
import type { Stop } from '../stop.ts'
import { askedRestart } from './asked-restart.ts'
import { balance } from './balance.ts'
import { goalAfterFailure, goalAfterRestart } from './goal.ts'
import { probing } from './probing.ts'
import type { Remedy } from './remedy.ts'
import { repeatedMessage } from './repeated-message.ts'
import { restart } from './restart.ts'
import { retry } from './retry.ts'
import { slowRetry } from './slow-retry.ts'
import { statedReset } from './stated-reset.ts'
import { subagents } from './subagents.ts'
import { undelivered } from './undelivered.ts'

export const REMEDIES: Remedy[] = [
  undelivered,
  // The provider failed.
  slowRetry,
  probing,
  balance,
  statedReset,
  retry,
  // The turn was cut off.
  repeatedMessage,
  restart,
  // The turn finished, and the work did not.
  goalAfterFailure,
  goalAfterRestart,
  askedRestart,
  subagents,
]

export const remediesFor = (stop: Stop): Remedy[] => REMEDIES.filter((remedy) => remedy.matches(stop))

export const isMendable = (stop: Stop): boolean => REMEDIES.some((remedy) => remedy.matches(stop))

/** The names of those that can be turned off, and are on. */
export const namesOn = (settings: Settings): string[] =>
  REMEDIES.filter((remedy) => remedy.isOn?.(settings)).map(({ name }) => name)

export function remedyFor(at: Case): Remedy | undefined {
  const isInForce = (remedy: Remedy): boolean =>
    !remedy.isOn || (remedy.isOn(at.settings) && at.turn.activeAt >= (at.firstOn?.[remedy.name] ?? Infinity))
  return remediesFor(at.stop).find((remedy) => isInForce(remedy) && (remedy.applies?.(at) ?? true))
}

/** The budgets come first: nothing lifts them, and the first guard that has tripped is the one that decides. */
export const guardsOf = (remedies: Remedy[]): Guard[] => [
  ...new Set(remedies.flatMap(({ guards }) => (guards === 'counted' ? [] : [...BUDGETS, ...guards]))),
]
