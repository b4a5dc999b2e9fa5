/** What a graceful exit is about to cut off or drop, written down before the host does so. All of it is synchronous. */
import { questionOf } from '../core/job/halt.ts'
import type { DroppedMessage, SessionNote } from '../core/note.ts'
import type { Situation } from '../core/situation.ts'
import type { HostMessage, LiveSession } from '../host/types.ts'
import { toMessageRef } from '../log/to-event.ts'
import type { Env } from '../recovery/env.ts'
import type { LiveView } from '../recovery/gather/live-view.ts'

/** The plan makes our own messages again, and the goal driver its rounds. */
const isWorthKeeping = ({ message }: DroppedMessage): boolean => !['us', 'goal'].includes(toMessageRef(message).from)

/** Adds to what an earlier exit dropped and nobody has restored yet. */
function withDropped(
  { note: { dropped }, history, now }: Situation,
  queue: DroppedMessage[],
  awake: boolean,
  behindTurn: number | undefined,
): SessionNote['dropped'] {
  const known = new Set(dropped?.messages.map(({ message }) => message.id))
  const added = queue.filter((entry) => isWorthKeeping(entry) && !known.has(entry.message.id))
  if (added.length === 0 && (!dropped || behindTurn === undefined)) return dropped
  return {
    at: now,
    personAt: history.person?.at ?? 0,
    awake: awake || !!dropped?.awake,
    behindTurn: behindTurn ?? dropped?.behindTurn,
    messages: [...(dropped?.messages ?? []), ...added],
  }
}

function changesAtExit(session: LiveSession, situation: Situation, woken: boolean): Partial<SessionNote> {
  const { history, note, host } = situation
  const { running, goalArmed } = situation.session
  const turn = running && history.turn && !history.turn.ending ? history.turn.number : undefined
  const exit = turn === undefined ? note.exit : { turn, wait: questionOf(history, note) }
  if (session.header.subagent) return { exit }
  return {
    exit,
    goal:
      goalArmed && history.goal
        ? { id: history.goal.id, armedBy: host.process, exitedLoad: history.loadedAt }
        : note.goal,
    dropped: withDropped(
      situation,
      session.queue(),
      (!!running && history.turn?.ending?.kind !== 'aborted') || woken,
      turn,
    ),
    restart:
      note.restart?.process === host.process ? { ...note.restart, turn: history.turn?.number ?? 0 } : note.restart,
  }
}

/** So that the restart guard does not take this exit for a crash. A turn of an earlier process did not end by it. */
function asAsked({ history: { header, turn }, note }: Situation): Partial<SessionNote> {
  if (!turn || turn.reloaded || header.subagent) return {}
  return { restartedAtTurns: [...new Set([...(note.restartedAtTurns ?? []), turn.number])] }
}

export class ExitRecorder {
  /** Sessions that got input while a restart held them idle. */
  readonly woken = new Set<string>()
  readonly #env: Env
  readonly #view: LiveView
  #exiting = false

  constructor(env: Env, view: LiveView) {
    this.#env = env
    this.#view = view
    env.host.watch((signal) => {
      if (!this.#exiting || signal.type !== 'discarded' || signal.session.header.subagent) return
      this.#record(signal.session, () => this.#withLate(signal.session, signal.message))
    })
  }

  /** Never throws, never exits, and leaves the exit code alone. */
  exitBegins(): void {
    if (!this.#exiting) this.#recordAll()
    this.#exiting = true
  }

  /** For an exit that we are about to ask for. If anything cannot be saved, all is taken back and it gives false. */
  recordAhead({ byPerson }: { byPerson: boolean }): boolean {
    const { host, notes } = this.#env
    const before = host.liveSessions().map(({ id }) => notes.session(id))
    if (this.#recordAll(byPerson)) return true
    for (const { session, exit, goal, dropped, restart, restartedAtTurns } of before)
      notes.update(session, { exit, goal, dropped, restart, restartedAtTurns })
    return false
  }

  #recordAll(byPerson = false): boolean {
    const changesOf = (session: LiveSession): Partial<SessionNote> => {
      const situation = this.#view.of(session)
      return { ...changesAtExit(session, situation, this.woken.has(session.id)), ...(byPerson && asAsked(situation)) }
    }
    const saved = this.#env.host.liveSessions().map((session) => this.#record(session, () => changesOf(session)))
    return saved.every(Boolean)
  }

  #record({ id }: LiveSession, changes: () => Partial<SessionNote>): boolean {
    try {
      return this.#env.notes.update(id, changes())
    } catch (error) {
      this.#env.journal.failed(`${id} could not be recorded at exit`, error)
      return false
    }
  }

  /** A message that arrived after the record was made. */
  #withLate(session: LiveSession, message: HostMessage): Partial<SessionNote> {
    const situation = this.#view.ofStored(this.#view.history(session))
    const { note, history } = situation
    const behind = note.exit?.turn === history.turn?.number && !history.turn?.reloaded ? note.exit?.turn : undefined
    if (note.dropped?.messages.some((known) => known.message.id === message.id)) return {}
    return { dropped: withDropped(situation, [{ list: 'next-turn', message }], true, behind) }
  }
}
