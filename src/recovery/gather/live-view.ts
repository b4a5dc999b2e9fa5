/** What can be known of a session at once, with no `await`. */
import { withLoggedMove } from '../../core/fallback/logged.ts'
import { foldEvents, startHistory } from '../../core/history/fold.ts'
import type { History } from '../../core/history/types.ts'
import { abortOfIdle, withAbort } from '../../core/history/unlogged-abort.ts'
import { askingNote, withAsking } from '../../core/history/unlogged-wait.ts'
import type { SessionNote } from '../../core/note.ts'
import type { HeldSubagent, Situation } from '../../core/situation.ts'
import type { LiveSession } from '../../host/types.ts'
import type { LogEvent } from '../../log/events.ts'
import { orIfUnknown } from '../../own-state/records.ts'
import { setBackSince } from '../../runtime/clock.ts'
import type { Env } from '../env.ts'
import type { Loaded } from '../sessions.ts'

/** A retry that fails again is no output. */
const OUTPUT: LogEvent['type'][] = ['turn-start', 'output', 'answer', 'tool-result', 'approval-decided']

const byUrgency = (a: HeldSubagent, b: HeldSubagent): number => Number(!a.need) - Number(!b.need) || a.since - b.since

export class LiveView {
  /** Set by the restart control. */
  restartPending = false
  readonly #env: Env
  /** Nothing is due before the host is ready. */
  #readyAt = (): number => Infinity

  constructor(env: Env) {
    this.#env = env
  }

  /** On the clock as it is now set. */
  get readyAt(): number {
    return this.#readyAt()
  }

  set readyAt(time: number) {
    const setBackMs = setBackSince(this.#env.clock, time)
    this.#readyAt = () => time - setBackMs()
  }

  /** Folds only the events that are new since the last call. */
  history(session: LiveSession): History {
    return this.#fold(session).history
  }

  lastOutputAt(session: LiveSession): number {
    return Math.max(this.#fold(session).outputAt, this.#env.sessions.loaded(session).streamedAt ?? 0)
  }

  eventCount(session: LiveSession): number {
    return this.#fold(session).position
  }

  /** Like `of`, it throws `OwnStateFault` where the note cannot be read. */
  ofStored(history: History): Situation {
    return this.#situation(history, this.#env.notes.session(history.header.id))
  }

  of(session: LiveSession, note = this.#env.notes.session(session.id)): Situation {
    const history = this.history(session)
    const running = session.isRunning()
    const held = [...(this.#env.sessions.loaded(session).held?.values() ?? [])]
    const known = session.abort() ?? note.aborted
    const aborted = running ? known : abortOfIdle(history, known)
    return {
      ...this.#situation(history, { ...note, aborted, asking: askingNote(history, session.asking(), note) }),
      session: {
        loaded: true,
        running,
        goalArmed: session.isGoalArmed(),
        onlyPeoplePick: !session.selected(),
        held: held.sort(byUrgency),
      },
    }
  }

  /** Gives nothing where the note cannot be read. */
  ifKnown(session: LiveSession): Situation | undefined {
    return orIfUnknown(() => this.of(session), undefined)
  }

  #fold(session: LiveSession): NonNullable<Loaded['folded']> {
    const loaded = this.#env.sessions.loaded(session)
    const { history = startHistory(session.header), position = 0, outputAt = 0 } = loaded.folded ?? {}
    const events = session.events(position)
    loaded.folded = {
      history: foldEvents(history, events, this.#env.settings),
      position: position + events.length,
      outputAt: events.findLast(({ type }) => OUTPUT.includes(type))?.time ?? outputAt,
    }
    return loaded.folded
  }

  #situation(history: History, note: SessionNote): Situation {
    const { settings, clock, owners, host } = this.#env
    return {
      history: withAsking(withAbort(history, note.aborted), note),
      settings,
      now: clock.now(),
      host: {
        process: owners.process,
        profile: host.profile,
        headless: host.isHeadless(),
        readyAt: this.readyAt,
        restartPending: this.restartPending,
      },
      note: withLoggedMove(note, history, host.profile),
      session: {},
      access: { archived: host.isArchived(history.header.id) },
      routing: {},
    }
  }
}
