/** One log through the plugin's own fold and plan. */
import { withLoggedMove } from '../core/fallback/logged.ts'
import { routesOfInterest } from '../core/fallback/routes.ts'
import { steered } from '../core/fallback/steered.ts'
import { foldEvent, startHistory } from '../core/history/fold.ts'
import type { History } from '../core/history/types.ts'
import { withAbort } from '../core/history/unlogged-abort.ts'
import { withAsking } from '../core/history/unlogged-wait.ts'
import type { SessionNote } from '../core/note.ts'
import { plan } from '../core/plan.ts'
import { inWords, type ReasonCode } from '../core/reasons.ts'
import { UNKNOWN_HEALTH, withoutFuture } from '../core/route/health.ts'
import type { Situation } from '../core/situation.ts'
import { type SessionState, stateOf } from '../core/state.ts'
import type { Plan } from '../core/step.ts'
import { UnreadableLog } from '../log/errors.ts'
import type { LogEvent } from '../log/events.ts'
import type { LogFile } from '../log/layout.ts'
import { readLog } from '../log/read.ts'
import { SIZE_LIMIT } from '../log/size.ts'
import { asItStands } from './standing.ts'
import type { Home } from './home.ts'

/** `explain` prints all of this, so no title belongs here. */
export interface Summary {
  id: string
  state: SessionState | 'running' | 'unreadable'
  code: ReasonCode
  reason: string
  /** Epoch ms. Not the file's time where the log gives one: opening or migrating a log changes that. */
  activeAt: number
}

export interface Judged {
  history: History
  note: SessionNote
  situation: Situation
  /** A live host has the session loaded. */
  held: boolean
  /** Reasons to doubt the state. */
  caveats: string[]
}

const TORN = "the log's end is incomplete, and is left out"
const RUNNING = { state: 'running', code: 'running' } as const

const hasOpenTurn = ({ turn }: History): boolean => !!turn && !turn.ending

/** `watch` sees each event with the history that it led to. An unreadable log has only a summary. */
export async function inspect(
  log: LogFile,
  home: Home,
  now: number,
  watch?: (event: LogEvent, history: History) => void,
): Promise<{ summary: Summary; judged?: Judged }> {
  const { settings, notes, sessionNotes, owners, attempts, profile, onSince } = home
  const caveats: string[] = []
  let size = 0
  function step(before: History, event: LogEvent): History {
    const after = foldEvent(before, event, settings)
    watch?.(event, after)
    return after
  }
  const reading = readLog(log.path, startHistory, step, undefined, (extent) => {
    size = extent.size
    if (extent.torn) caveats.push(TORN)
  })
  const logged = await reading.catch((error: UnreadableLog) => error)
  if (logged instanceof UnreadableLog) {
    const code = 'unreadable'
    const reason = inWords({ code, detail: logged.message })
    return { summary: { id: log.id, state: code, code, reason, activeAt: Math.round(log.mtimeMs) } }
  }
  const { id, createdAt } = logged.header
  const note = withLoggedMove(sessionNotes.get(id) ?? { session: id }, logged, profile)
  const history = withAsking(withAbort(logged, note.aborted), note)
  // A log cannot tell a running turn from a killed one, but a live host's claim can.
  const held = await owners.isHeldElsewhere(id)
  const isRunning = held && hasOpenTurn(history)
  const stored = stateOf(history, settings, note)
  const found = isRunning && !stored.wait ? RUNNING : stored
  const archived = home.archived.has(id)
  const access = { archived, size: { bytes: size, limit: SIZE_LIMIT }, lostWakes: await attempts.lost(id, 'wake') }
  const host = { process: 'cli', profile, readyAt: now, onSince }
  const routes = routesOfInterest({ history, settings }, note).map((route) => ({
    route,
    health: withoutFuture(notes.route(route) ?? UNKNOWN_HEALTH, now),
  }))
  const situation = steered({ history, settings, now, note, host, session: {}, access, routing: { routes } })
  const activeAt = history.turn?.activeAt ?? createdAt
  return {
    summary: { id, state: found.state, code: found.code, reason: inWords(found), activeAt },
    judged: { history, note, situation, held, caveats },
  }
}

/** What a host that started now would do, unless one is running the turn. */
export function planAtStart({ history, note, situation, held }: Judged): Plan {
  const stands = (held && hasOpenTurn(history)) || situation.access.archived || note.ran?.headless
  return stands ? asItStands(situation, held).planned : plan(situation)
}
