/** A crash or an exit cut the turn off. It goes on at once, unless the work may be what stops the host. */
import { continuesSince } from '../job/counts.ts'
import type { Guard } from '../job/guards.ts'
import type { Counts, Restart } from '../job/job.ts'
import { DAY, MINUTE, SECOND, type Settings } from '../settings.ts'
import type { Situation, Stoppage } from '../situation.ts'
import { isInterrupted, type Stop, stopOf } from '../stop.ts'
import { atOnce, type Remedy } from './remedy.ts'

const RESTART_LIMIT = 3
const FIRST_TRIAL_MS = 30 * SECOND
const LATER_TRIAL_MS = 5 * MINUTE

const recent = (times: number[], at: number, settings: Settings): number =>
  times.filter((time) => at - time < settings.restartLoopDecayMs).length

/** A person's `/restart` is no crash. It excuses one continue, so that a crash which follows it still counts. */
function isAsked({ restarts }: Counts, stop: Stop | undefined, turn = 0, sent?: Restart): boolean {
  return !!stop?.note.restartedAtTurns?.includes(turn) && restarts.find(({ after }) => after.turn === turn) === sent
}

/** When the latest continues after crashes were sent, and whether these guards have had their one reprieve of the day. */
function tally(counts: Counts, settings: Settings, stop?: Stop): { times: number[]; reprieved: boolean } {
  let times: number[] = []
  let reprieved = false
  for (const { at, after, silent } of counts.restarts.filter((sent) => !isAsked(counts, stop, sent.after.turn, sent))) {
    const looping = recent(times, after.at, settings) >= RESTART_LIMIT
    // Own state can lift a guard at once. Only the reprieve waits this long.
    const isReprieve = (looping || silent) && at - after.at >= settings.restartLoopDecayMs
    reprieved ||= isReprieve && (stop?.at ?? at) - at < DAY
    // The wait for the reprieve must not count as the end of the loop.
    times = isReprieve && looping ? Array<number>(RESTART_LIMIT).fill(at) : [...times, at].slice(-RESTART_LIMIT)
  }
  return { times, reprieved }
}

/** The time by which the host has stayed up for long enough to be tried once more. */
export const stayedUpAt = ({ host, settings }: Situation, since = 0): number =>
  Math.max(host.readyAt, since) + settings.restartLoopDecayMs

function reprieve(stoppage: Stoppage): number | undefined {
  const { history, settings, stop } = stoppage
  return tally(history.job.counts, settings, stop).reprieved ? undefined : stayedUpAt(stoppage, stop.at)
}

export const RESTART_LOOP: Guard = {
  name: 'restart-loop',
  counted: 'recent continues after restarts',
  count: (counts, settings, stop) =>
    isAsked(counts, stop, stop?.turn) ? 0 : recent(tally(counts, settings, stop).times, stop?.at ?? 0, settings),
  limit: () => RESTART_LIMIT,
  reprieve,
}

const silentContinues = (counts: Counts): number => continuesSince(counts, 'output').length

/** Any of the sessions that were running may have killed the host. That excuses a few kills, and never a last try. */
const isExcused = (counts: Counts, settings: Settings, stop: Stop): boolean =>
  stop.note.sharedTurn === stop.turn &&
  silentContinues(counts) < RESTART_LIMIT &&
  !tally(counts, settings, stop).reprieved

/**
 * How long the next continue has the host to itself, unless it has output sooner. Only a suspect does: one whose last
 * was killed before any. A slow provider must not hold the others up for long, but a slow killer must not take them
 * along every time.
 */
export function trialMsOf({ history, note }: Situation): number {
  if (!history.turn || !stopOf(history, history.turn, note).silent) return 0
  return silentContinues(history.job.counts) > 1 ? LATER_TRIAL_MS : FIRST_TRIAL_MS
}

const SILENT_KILL: Guard = {
  name: 'silent-kill',
  counted: 'continues killed before any output',
  count: (counts, settings, stop) => Number(!!stop?.silent && !isExcused(counts, settings, stop)),
  limit: () => 1,
  reprieve,
}

export const restart: Remedy = {
  name: 'restart',
  matches: isInterrupted,
  guards: [RESTART_LOOP, SILENT_KILL],
  due: atOnce('cut-off'),
}
