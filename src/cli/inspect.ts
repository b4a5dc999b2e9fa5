/** One log through the plugin's own fold and plan. */
import { foldEvent, type History, startHistory } from '../core/history.ts'
import type { SessionNote } from '../core/note.ts'
import { type Plan, plan } from '../core/plan.ts'
import { inWords, type ReasonCode } from '../core/reasons.ts'
import { judge, type SessionState } from '../core/verdict.ts'
import { UnreadableLog } from '../log/errors.ts'
import type { LogEvent } from '../log/events.ts'
import type { LogFile } from '../log/layout.ts'
import { readLog } from '../log/read.ts'
import type { Home } from './home.ts'

export interface Summary {
  id: string
  state: SessionState | 'unreadable'
  code: ReasonCode
  reason: string
  /** Epoch ms. Not the file's time where the log gives one: opening or migrating a log changes that. */
  activeAt: number
}

export interface Judged {
  history: History
  note: SessionNote
  /** What a host that started at `now` would do. */
  planned: Plan
  /** Reasons to doubt the state. */
  caveats: string[]
}

const TORN = "the log's end is incomplete, and is left out"
const MAY_BE_RUNNING = 'a running DSH has this session loaded, so the turn may still be going'

/** `watch` sees each event with the history that it led to. An unreadable log has only a summary. */
export async function inspect(
  log: LogFile,
  { settings, notes, sessionNotes, claims, profile }: Home,
  now: number,
  watch?: (event: LogEvent, history: History) => void,
): Promise<{ summary: Summary; judged?: Judged }> {
  const caveats: string[] = []
  function step(before: History, event: LogEvent): History {
    const after = foldEvent(before, event, settings)
    watch?.(event, after)
    return after
  }
  const reading = readLog(log.path, startHistory, step, undefined, () => caveats.push(TORN))
  const history = await reading.catch((error: UnreadableLog) => error)
  if (history instanceof UnreadableLog) {
    const code = 'unreadable'
    const reason = inWords({ code, detail: history.message })
    return { summary: { id: log.id, state: code, code, reason, activeAt: Math.round(log.mtimeMs) } }
  }
  const { id, createdAt } = history.header
  // A log cannot tell a running turn from a killed one, but a live host's claim hints at it.
  if (history.turn && !history.turn.ending && (await claims.isHeldElsewhere(id))) caveats.push(MAY_BE_RUNNING)
  const note = sessionNotes.get(id) ?? { session: id }
  const verdict = judge(history, settings, note)
  const route = verdict.guard && history.route && notes.route(history.route)
  const planned = plan({ history, settings, now, note, route, host: { process: 'cli', profile, readyAt: now } })
  const activeAt = history.turn?.activeAt ?? createdAt
  return {
    summary: { id, state: verdict.state, code: verdict.code, reason: inWords(verdict), activeAt },
    judged: { history, note, planned, caveats },
  }
}
