/** Every remedy. The first that matches a stop, and applies, acts on it. */
import { BUDGETS, type Guard } from '../job/guards.ts'
import type { Settings } from '../settings.ts'
import type { Stoppage } from '../situation.ts'
import type { Stop } from '../stop.ts'
import { announcedStep } from './announced-step.ts'
import { askedRestart } from './asked-restart.ts'
import { braked } from './braked.ts'
import { goalAfterFailure, goalAfterRestart } from './goal.ts'
import { lostToRestart } from './lost-work.ts'
import { noAnswer } from './no-answer.ts'
import { openTodos } from './open-todos.ts'
import { overflow } from './overflow.ts'
import { provider } from './provider.ts'
import type { Remedy } from './remedy.ts'
import { repeating } from './repeating.ts'
import { restart } from './restart.ts'
import { truncated } from './truncated.ts'
import { undelivered } from './undelivered.ts'

export const REMEDIES: Remedy[] = [
  undelivered,
  // The turn did not finish.
  braked,
  repeating,
  overflow,
  provider,
  truncated,
  restart,
  // The turn finished, and the job did not.
  goalAfterFailure,
  goalAfterRestart,
  askedRestart,
  lostToRestart,
  noAnswer,
  announcedStep,
  openTodos,
]

/** With no settings, those that are off count too. */
export const remediesFor = (stop: Stop, settings?: Settings): Remedy[] =>
  REMEDIES.filter((remedy) => remedy.matches(stop) && (!settings || (remedy.isOn?.(settings) ?? true)))

export const isMendable = (stop: Stop, settings?: Settings): boolean => remediesFor(stop, settings).length > 0

export const remedyFor = (stoppage: Stoppage): Remedy | undefined =>
  remediesFor(stoppage.stop, stoppage.settings).find((remedy) => remedy.applies?.(stoppage) ?? true)

/** The budgets come first: nothing lifts them, and the first guard that has tripped is the one that decides. */
export const guardsOf = (remedies: Remedy[]): Guard[] => [
  ...new Set(remedies.flatMap(({ guards }) => (guards === 'counted' ? [] : [...BUDGETS, ...guards]))),
]

export const guardsFor = (stop: Stop): Guard[] =>
  guardsOf(remediesFor(stop)).filter((guard) => guard.slows?.(stop) ?? true)
