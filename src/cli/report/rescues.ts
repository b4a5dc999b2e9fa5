/** What the plugin did for a session, over all of its jobs. */
import type { Rescues } from '../../core/job/job.ts'
import type { History } from '../../core/history/types.ts'
import type { LogEvent } from '../../log/events.ts'

/** The sentence of `core/notice.ts`. Nothing else in a log tells our move from a person's pick. */
const MOVED = /This session has moved from (\S+) to (\S+): /

const isContinue = (before: History, after: History): boolean =>
  after.job.rescues.continues > before.job.rescues.continues

/** A continue that no person asked for, or the start of a compaction of ours. */
export const isRescue = (event: LogEvent, before: History, after: History): boolean =>
  isContinue(before, after) ||
  (event.type === 'compaction' && after.job.counts.continues.length > before.job.counts.continues.length)

export class RescueLog {
  readonly #deeds: { kind: Exclude<keyof Rescues, 'holds' | 'brakes'>; at: number }[] = []
  /** Each runs from the first rescue of a job until the next job. */
  readonly #spans: { from: number; to: number }[] = []
  #away?: { home?: string; on?: string }

  follow(event: LogEvent, before: History, after: History): void {
    const { time: at } = event
    const { rescuedSince, rescues } = after.job
    const last = this.#spans.at(-1)
    if (last?.to === Infinity && rescuedSince === undefined) last.to = at
    if (last?.to !== Infinity && isRescue(event, before, after)) this.#spans.push({ from: at, to: Infinity })
    if (isContinue(before, after)) this.#deeds.push({ kind: 'continues', at })
    if (rescues.compactions > before.job.rescues.compactions) this.#deeds.push({ kind: 'compactions', at })
    if (event.type === 'message' && this.#leavesHome(event.message.text)) this.#deeds.push({ kind: 'moves', at })
  }

  since(from: number): Rescues {
    const rescues = { continues: 0, compactions: 0, moves: 0 }
    for (const { kind, at } of this.#deeds) if (at >= from) rescues[kind]++
    return rescues
  }

  /** Whether the work of that moment was going on because of a rescue. */
  covers(at: number): boolean {
    return this.#spans.some(({ from, to }) => from <= at && at < to)
  }

  /** The way back to the session's own model is told in the same words. */
  #leavesHome(text = ''): boolean {
    const [told, from, to] = MOVED.exec(text) ?? []
    if (!told) return false
    const home = this.#away?.on === from ? this.#away?.home : from
    this.#away = { home, on: to }
    return to !== home
  }
}
