/** Every remedy. The first that matches a stop, and applies, acts on it. */
import { isInForce, otherNamesOn } from '../on-since.ts'
import { BUDGETS, type Guard } from '../job/guards.ts'
import type { Settings } from '../settings.ts'
import type { Case } from '../situation.ts'
import type { Stop } from '../stop.ts'
import { askedRestart } from './asked-restart.ts'
import { balance } from './balance.ts'
import { credential } from './credential.ts'
import { crowdedOut } from './crowded-out.ts'
import { earlyReset } from './early-reset.ts'
import { fallback, switchedModel } from '../fallback/reroute.ts'
import { goalAfterFailure, goalAfterRestart } from './goal.ts'
import { goalProbe } from './goal-probe.ts'
import { noAnswer } from './no-answer.ts'
import { openTodos } from './open-todos.ts'
import { overflow } from './overflow.ts'
import { pickedModel } from './picked-model.ts'
import { probing } from './probing.ts'
import type { Remedy } from './remedy.ts'
import { repeatedMessage } from './repeated-message.ts'
import { restart } from './restart.ts'
import { retry } from './retry.ts'
import { slowRetry } from './slow-retry.ts'
import { statedReset } from './stated-reset.ts'
import { subagents } from './subagents.ts'
import { truncated } from './truncated.ts'
import { undelivered } from './undelivered.ts'
import { unrecognised } from './unrecognised.ts'

export const REMEDIES: Remedy[] = [
  undelivered,
  // The provider failed.
  switchedModel,
  pickedModel,
  fallback,
  overflow,
  earlyReset,
  goalProbe,
  crowdedOut,
  slowRetry,
  probing,
  balance,
  statedReset,
  retry,
  credential,
  unrecognised,
  // The turn was cut off.
  truncated,
  repeatedMessage,
  restart,
  // The turn finished, and the work did not.
  goalAfterFailure,
  goalAfterRestart,
  askedRestart,
  subagents,
  noAnswer,
  openTodos,
]

export const remediesFor = (stop: Stop): Remedy[] => REMEDIES.filter((remedy) => remedy.matches(stop))

/** With no settings, those that are off count too. */
export const isMendable = (stop: Stop, settings?: Settings): boolean =>
  REMEDIES.some((remedy) => remedy.matches(stop) && (!settings || (remedy.isOn?.(settings) ?? true)))

/** The names of all that `first-on.ts` dates, and that is on. */
export const namesOn = (settings: Settings): string[] => [
  ...REMEDIES.filter((remedy) => remedy.isOn?.(settings)).map(({ name }) => name),
  ...otherNamesOn(settings),
]

/** Given `above`, only the rows below it are asked. */
export function remedyFor(at: Case, above?: Remedy): Remedy | undefined {
  const mayAct = (remedy: Remedy): boolean => !remedy.isOn || (remedy.isOn(at.settings) && isInForce(remedy.name, at))
  return REMEDIES.slice(above ? REMEDIES.indexOf(above) + 1 : 0).find(
    (remedy) => remedy.matches(at.stop) && mayAct(remedy) && (remedy.applies?.(at) ?? true),
  )
}

/** The budgets come first: nothing lifts them, and the first guard that has tripped is the one that decides. */
export const guardsOf = (remedies: Remedy[]): Guard[] => [
  ...new Set(remedies.flatMap(({ guards }) => (guards === 'counted' ? [] : [...BUDGETS, ...guards]))),
]
