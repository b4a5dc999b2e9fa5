/** The part of the fold that notices a cycle of tool calls: the same calls, with the same arguments and the same results. */
import type { LogEvent } from '../../log/events.ts'
import { SECOND } from '../settings.ts'

export const TELL_AT_REPEATS = 10
export const END_AT_REPEATS = 25
const LONGEST_CYCLE = 4
/** A cycle that takes longer is a poll, which waits for something outside. */
const POLL_MS = 30 * SECOND

export interface Call {
  id: string
  name: string
  args: string
}

interface FinishedCall extends Call {
  result: string
  at: number
}

/** The calls in a row that were the same as the one a cycle earlier. */
interface Run {
  length: number
  /** Those that came round quickly, less those that did not. So one pause hides no loop, and one quick look makes none. */
  quick: number
  since: number
}

/** It holds a few calls, however long the session is. */
export interface Calls {
  open: Call[]
  /** The newest first. */
  finished: FinishedCall[]
  /** One for each length of cycle. */
  runs: Run[]
  /** The model has been told of the cycle that it is in. */
  isTold?: boolean
}

export interface Cycle {
  calls: Call[]
  repeats: number
  since: number
}

export const NO_CALLS: Calls = { open: [], finished: [], runs: [] }

const SHELLS = ['bash', 'pwsh']
/** A shell call's description only labels it. */
const DESCRIPTION = /"description":\s*"(?:[^"\\]|\\.)*"/

const NO_CHANGE = [
  /\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.,]{0,13}/,
  /(?<![\w:.])\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,9})?/,
  /(?<![\w.])(?:\d{1,4} ?[hm] ?){0,2}\d[\d.,]{0,15} ?(?:[nuµm]?s|secs?|seconds?|mins?|minutes?|hours?|毫秒|秒|分钟)(?![A-Za-z])/,
  /\b(?:[Dd]uration|[Ee]lapsed|[Tt]ook|[Tt]ime)(?:_ms|Ms|stamp)?["':= ]{1,4}\d[\d.]{0,20}/,
  // The host keeps each long output in a file of its own.
  /(?:full output|result stored at): \S+/,
]
const NOISE = new RegExp(NO_CHANGE.map(({ source }) => source).join('|'), 'g')

const argsOf = ({ name, args }: Call): string => (SHELLS.includes(name) ? args.replace(DESCRIPTION, '') : args)

function isSame(a: FinishedCall, b: FinishedCall): boolean {
  if (a.name !== b.name || (a.args !== b.args && argsOf(a) !== argsOf(b))) return false
  return a.result === b.result || a.result.replace(NOISE, '') === b.result.replace(NOISE, '')
}

const passes = (matches: number, place: number): number => Math.floor(matches / (place + 1)) + 1

/** The one that has repeated most often, once one has come round twice. */
export function cycleOf({ finished, runs }: Calls = NO_CALLS): Cycle | undefined {
  const all = runs.map(({ length }, place) => passes(length, place))
  const repeats = Math.max(0, ...all)
  const size = all.indexOf(repeats) + 1
  const since = runs[size - 1]?.since
  return since === undefined || repeats < 2 ? undefined : { calls: finished.slice(0, size).reverse(), repeats, since }
}

/** How often the model has gone round, where that is not a poll. */
export const repeatsOf = ({ runs }: Calls = NO_CALLS): number =>
  Math.max(0, ...runs.map(({ quick }, place) => passes(quick, place)))

/** A script's inner calls are its own affair, and a question's answer is always news. */
export function afterCall(
  calls: Calls,
  { callId: id, name, allArgs: args, isNested }: Extract<LogEvent, { type: 'tool-call' }>,
): Calls {
  if (isNested) return calls
  return args === undefined ? NO_CALLS : { ...calls, open: [...calls.open, { id, name, args }] }
}

export function afterCallsResult(
  calls: Calls,
  { callId, text: result, time: at }: Extract<LogEvent, { type: 'tool-result' }>,
): Calls {
  const call = calls.open.find(({ id }) => id === callId)
  if (!call) return calls
  const done = { ...call, result, at }
  const runs = calls.finished.map((earlier, place) => {
    const { length = 0, quick = 0, since = at } = calls.runs[place] ?? {}
    const isQuick = at - earlier.at <= POLL_MS
    if (!isSame(done, earlier)) return { length: 0, quick: 0, since: at }
    return {
      length: length + 1,
      quick: isQuick ? quick + 1 : Math.max(quick - 1, 0),
      since: length > 0 ? since : earlier.at,
    }
  })
  const next = {
    open: calls.open.filter((other) => other !== call),
    finished: [done, ...calls.finished].slice(0, LONGEST_CYCLE),
    runs,
  }
  return calls.isTold && (cycleOf(next)?.repeats ?? 0) >= TELL_AT_REPEATS ? { ...next, isTold: true } : next
}
