/** When a job counts as going in circles, and what it was that repeated. */
import { plainName } from '../failure/redact.ts'
import type { Counts } from '../job/job.ts'
import { mayStepIn, MINUTE, type Settings } from '../settings.ts'
import { cycleOf, END_AT_REPEATS, repeatsOf } from './cycles.ts'

const IDLE_ROUNDS = 8
const GAPS_AFTER_IDLE_MS = [MINUTE, 5 * MINUTE, 25 * MINUTE]
const MOST_BRAKED_SUBAGENTS = 3

/** It holds no conversation text. */
export interface Repeated {
  what: 'calls' | 'rounds' | 'subagents'
  count: number
  /** The names of the tools in a cycle of calls. */
  tools?: string[]
}

export const isBrakeOn = (settings: Settings): boolean => settings.loopBrake && mayStepIn(settings)

export function repeatedCalls({ calls }: Counts): Repeated | undefined {
  const cycle = cycleOf(calls)
  return cycle && { what: 'calls', count: cycle.repeats, tools: cycle.calls.map(({ name }) => plainName(name)) }
}

/** How long a goal rests before its next round. It is 0 while the rounds get somewhere. */
export const gapAfterIdleMs = ({ idleRounds = 0 }: Counts, settings: Settings): number =>
  isBrakeOn(settings) && idleRounds >= IDLE_ROUNDS ? (GAPS_AFTER_IDLE_MS[idleRounds - IDLE_ROUNDS] ?? Infinity) : 0

/** What has repeated for so long, after the model was told, that only a person may let the job go on. */
export function circleOf(counts: Counts, settings: Settings): Repeated | undefined {
  const { calls, idleRounds = 0, brakedSubagents = 0 } = counts
  if (!isBrakeOn(settings)) return undefined
  if (calls?.isTold && repeatsOf(calls) >= END_AT_REPEATS) return repeatedCalls(counts)
  if (gapAfterIdleMs(counts, settings) === Infinity) return { what: 'rounds', count: idleRounds }
  return brakedSubagents >= MOST_BRAKED_SUBAGENTS ? { what: 'subagents', count: brakedSubagents } : undefined
}

export const describeRepeated = ({ what, count, tools = [] }: Repeated): string =>
  ({
    calls: `${tools.join(', ')} gave the same result ${count} times`,
    rounds: `${count} rounds in a row did nothing`,
    subagents: `${count} subagents were stopped`,
  })[what]
