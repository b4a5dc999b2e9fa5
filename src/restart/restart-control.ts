/** A restart that waits for quiet. While it waits goals start no new round, and only `force` cuts work off. */
import type { SessionNote } from '../core/note.ts'
import { localTime } from '../core/reasons.ts'
import type { Exit, NoExit } from '../host/lifecycle.ts'
import type { LiveSession } from '../host/types.ts'
import { orIfUnknown } from '../own-state/records.ts'
import type { Env } from '../recovery/env.ts'
import type { LiveView } from '../recovery/gather/live-view.ts'
import { detach } from '../runtime/tasks.ts'
import { SAY } from '../words/server.ts'
import type { ExitRecorder } from './exit-record.ts'
import { HandOver } from './hand-over.ts'

const CHECK_EVERY_MS = 500
const DELEGATING_TOOLS = /^(?:subagent|workflow|ralph)/

interface Pending extends NonNullable<SessionNote['restart']> {
  session: string
}

/** The message says why no restart was scheduled, to a model. */
export class RestartRefused extends Error {
  readonly why: NoExit | 'dry-run' | 'already' | 'unsaved'

  constructor(why: RestartRefused['why']) {
    super(SAY.en(`restart.${why}`))
    this.why = why
  }
}

/** A pending restart, and what stands in its way. */
export interface Waiting {
  since: number
  busy: LiveSession[]
  jobs: number
}

export class RestartControl {
  /** This process is the result of a restart that a session asked for. */
  done: { sessionId: string; at: number } | undefined
  readonly #env: Env
  readonly #view: LiveView
  readonly #handOver: HandOver
  readonly #findExit: () => Exit | NoExit
  #pending: Pending | undefined
  #cancelCheck: (() => void) | undefined
  #reportAt = 0

  constructor(env: Env, view: LiveView, recorder: ExitRecorder, findExit: () => Exit | NoExit) {
    this.#env = env
    this.#view = view
    this.#handOver = new HandOver(env, recorder)
    this.#findExit = findExit
    env.host.watch((signal) => {
      // A goal's next round starts a moment after the last, so a timer alone would never see the gap.
      if (signal.type === 'idle') this.#check()
    })
    if (!env.settings.dryRun) this.#takeUpRequest()
    detach(env, 'the last restart could not be looked up', () => this.#noteDone())
  }

  request(session: string, { force = false, byTool = false }): void {
    const { notes, owners, host, clock, settings, journal } = this.#env
    if (settings.dryRun) throw new RestartRefused('dry-run')
    const exit = this.#findExit()
    if (typeof exit === 'string') throw new RestartRefused(exit)
    if (this.#pending && (!force || this.#pending.force)) throw new RestartRefused('already')
    const live = host.live(session)
    const turn = (live && this.#view.history(live).turn?.number) ?? 0
    // A person may force a restart that someone else asked for, and the first asker still gets its answer.
    const { session: asker, ...restart } = this.#pending
      ? { ...this.#pending, force }
      : { session, process: owners.process, since: clock.now(), force, byTool, turn }
    if (!notes.update(asker, { restart })) {
      this.#withdraw(asker)
      throw new RestartRefused('unsaved')
    }
    notes.updateInstall({ restart: { session: asker, process: owners.process } })
    journal.say(`restart ${force ? 'forced' : 'requested'} by session=${session}`)
    this.#wait({ ...restart, session: asker })
  }

  /** Gives false when there was nothing to withdraw. */
  cancel(): boolean {
    if (!this.#pending || this.#env.signal.aborted) return false
    this.#withdraw(this.#pending.session)
    this.#env.journal.say('restart withdrawn')
    return true
  }

  waiting(): Waiting | undefined {
    if (!this.#pending) return undefined
    const jobs = this.#env.host.liveSessions().reduce((sum, session) => sum + session.commands().length, 0)
    return { since: this.#pending.since, busy: this.#pending.force ? [] : this.#busy(), jobs }
  }

  /** For the journal, which holds no titles. */
  describe(): string | undefined {
    const { since, busy = [], jobs = 0 } = this.waiting() ?? {}
    if (since === undefined) return undefined
    return [
      `A restart has been pending since ${localTime(since)}.`,
      busy.length > 0 && `It waits for the running turns of ${busy.map(({ id }) => id).join(', ')}.`,
      jobs > 0 && `It will end ${jobs} background job(s).`,
    ]
      .filter(Boolean)
      .join(' ')
  }

  async #noteDone(): Promise<void> {
    const { notes, owners, journal, startedAt } = this.#env
    const asked = orIfUnknown(() => notes.askedRestart(), undefined)
    // The process that was asked may be this one, or another that is still running.
    if (!asked || (await owners.isAlive(asked.process))) return
    notes.updateInstall({ restart: undefined })
    this.done = { sessionId: asked.session, at: startedAt }
    journal.say(`restart done, as asked by session=${asked.session}`)
  }

  /** A config reload must not lose the request. */
  #takeUpRequest(): void {
    const { host, notes, owners, later } = this.#env
    const read = orIfUnknown(() => host.liveSessions().map(({ id }) => notes.session(id)), undefined)
    if (!read) return later(() => this.#takeUpRequest())
    for (const { session, restart } of read)
      if (restart?.process === owners.process) this.#wait({ ...restart, session })
  }

  #wait(pending: Pending): void {
    this.#pending = pending
    this.#view.restartPending = true
    this.#reportAt = this.#env.clock.elapsed() + this.#env.settings.restart.drainTimeoutMs
    this.#checkLater()
  }

  #withdraw(session: string): void {
    this.#pending = undefined
    this.#view.restartPending = false
    this.#cancelCheck?.()
    this.#env.notes.update(session, { restart: undefined })
    this.#env.notes.updateInstall({ restart: undefined })
  }

  #checkLater(): void {
    const { clock } = this.#env
    this.#cancelCheck?.()
    this.#cancelCheck = clock.after(CHECK_EVERY_MS, () =>
      detach(this.#env, 'the restart check failed', () => {
        if (this.#pending) this.#checkLater()
        this.#check()
      }),
    )
  }

  /** A turn that waits for a person is quiet: it is still waiting after the boot. So is one that waits for a provider. */
  #busy(): LiveSession[] {
    const running = this.#env.host.liveSessions().filter((session) => session.isRunning())
    const isQuiet = (session: LiveSession): boolean => {
      const { waits = [], calls = [], openCalls = [] } = this.#view.history(session).turn ?? {}
      if (waits.length > 0 || session.heldRequest()) return true
      const open = calls.filter(({ id }) => openCalls.includes(id))
      const children = running.filter(({ header }) => header.subagent && header.parent === session.id)
      const onlyDelegates = open.length > 0 && open.every(({ name }) => DELEGATING_TOOLS.test(name))
      return onlyDelegates && children.length > 0 && children.every(isQuiet)
    }
    return running.filter((session) => !isQuiet(session))
  }

  #check(): void {
    const { clock, journal, settings, signal } = this.#env
    const pending = this.#pending
    const exit = this.#findExit()
    if (!pending || typeof exit === 'string' || this.#handOver.underWay || signal.aborted) return
    const mayGo = (): boolean => this.#pending === pending && (pending.force || this.#busy().length === 0)
    if (mayGo()) {
      this.#handOver.attempt(exit, pending, mayGo).catch((error: unknown) => {
        if (signal.aborted) return
        this.#withdraw(pending.session)
        journal.failed('restart withdrawn', error)
      })
    } else if (clock.elapsed() >= this.#reportAt) {
      // Silence never means that a turn is dead, so the deadline only speaks.
      this.#reportAt = clock.elapsed() + settings.restart.drainTimeoutMs
      journal.say(`${this.describe()} /restart force cuts them off.`)
    }
  }
}
