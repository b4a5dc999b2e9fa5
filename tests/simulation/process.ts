// A model of one host process. It offers the services of the host that writes its format, and runs the real plugin.
import { connectHost } from '../../src/host/connect.ts'
import { Notifier } from '../../src/notify/notifier.ts'
import { HeadlessRun } from '../../src/recovery/act/headless-run.ts'
import { createEnv } from '../../src/recovery/env.ts'
import { Recovery } from '../../src/recovery/recovery.ts'
import { hostStore } from '../../src/recovery/scan/host-store.ts'
import { ExitRecorder } from '../../src/restart/exit-record.ts'
import { RestartControl } from '../../src/restart/restart-control.ts'
import { createJournal } from '../../src/runtime/journal.ts'
import { createRuntime } from '../../src/runtime/tasks.ts'
import { autoresumeCommand } from '../../src/surfaces/command.ts'
import { Agent } from './agent.ts'
import { Commands } from './background.ts'
import { compactNow } from './compaction.ts'
import { isWatching } from './deadline.ts'
import { tooManyFiles } from './disk.ts'
import { MODELS } from './provider.ts'
import { watchReminders } from './scheduler.ts'
import { endingOf, goalOf, lastTurn } from './transcript.ts'

export const BOOT_MS = 2000

/** How a later host may close a running turn as it shuts down. */
export const SHUTDOWN_ENDINGS = {
  disposed: { kind: 'aborted', reason: { kind: 'disposed' } },
  parent: { kind: 'aborted', reason: { kind: 'parent' } },
  error: { kind: 'error', error: { code: 'UNKNOWN', message: 'a service was disposed' } },
  open: undefined,
}

export class Process {
  alive = true
  agents = new Map()
  commands = new Commands(this)
  /** The process is killed after this many more of its operations. */
  fuse = Infinity
  /** How many of the next wakes, and of the plugin's next flushes, fail. */
  faults = { wake: 0, flush: 0 }
  /** `{ kind, until }`. `unreadable`: it can open no file. `full`: no record fits. `read-only`: own state takes nothing. */
  disk = undefined
  /** Stands in for the size of every log. */
  sizeOfLogs = undefined
  reads = 0
  wakes = { inFlight: 0, most: 0, ms: 0 }
  #listeners = new Map()

  constructor(world, pid) {
    Object.assign(this, { world, pid, time: world.time, startedAt: world.time.now(), start: world.newId() })
    this.services = { ...this.#commonServices(), ...(world.format === 0 ? this.#oldSeams() : this.#laterSeams()) }
    if (world.headless)
      Object.assign(this.services, { headlessStartup: {}, apiProxy: undefined, sessionController: undefined })
    this.hasScheduler = world.format < 4
    void this.sleep(BOOT_MS).then(() => {
      this.readyAt = this.time.now()
      this.readyElapsed = this.time.elapsed
      this.mount()
    })
  }

  /** Never resolves once the process is gone. */
  sleep = (ms) => new Promise((resolve) => this.time.after(ms, () => this.alive && resolve()))

  get diskFault() {
    return this.time.elapsed < this.disk?.until ? this.disk.kind : undefined
  }

  /** The plugin saves again each second, so for a moment after a fault some of own state is only in memory. */
  get hasUnsaved() {
    return this.time.elapsed <= this.disk?.until + 2000
  }

  emit(name, ...args) {
    for (const listener of this.alive ? (this.#listeners.get(name) ?? []) : []) listener(...args)
  }

  /** Gives the result of the outermost listener. */
  waterfall(name, payload, innermost) {
    const listeners = this.#listeners.get(name) ?? []
    return listeners.reduce(
      (next, listener) => () => listener(payload, next),
      async () => innermost,
    )()
  }

  /** Sends a request through the host's last listeners. Gives where it went, or the stream that came in its place. */
  stream(request) {
    const depart = () => {
      this.world.referee.moves.sawDeparture(this.agents.get(request.sessionId), request)
      return { sentTo: request }
    }
    const listeners = this.#listeners.get('llm/stream') ?? []
    return listeners.reduce((next, listener) => () => listener.call(this, request, next), depart)()
  }

  tick() {
    if (!isWatching() && --this.fuse <= 0) this.kill()
  }

  kill() {
    if (this.alive) this.world.sawDeath(this)
    this.alive = false
    this.lifetime?.abort()
  }

  exit(ending = 'open') {
    if (!this.alive || this.exiting) return
    this.fuse = Infinity
    this.exiting = true
    this.lifetime?.abort()
    this.recorder?.exitBegins()
    for (const agent of [...this.agents.values()]) {
      this.world.referee.sawExit(agent)
      agent.dropQueue()
      if (this.world.format > 0 && SHUTDOWN_ENDINGS[ending]) agent.cancel(SHUTDOWN_ENDINGS[ending])
      agent.log.write()
    }
    this.kill()
  }

  /** A headless host exits once its agent is free. */
  exitIfDone(agent) {
    if (!this.world.headless || agent.status !== 'idle' || agent.locked) return
    this.exitCode = endingOf(lastTurn(agent.log.rows))?.kind === 'completed' ? 0 : 1
    this.exit()
  }

  load(id) {
    if (!this.agents.has(id)) {
      this.agents.set(id, new Agent(this, this.world.logs.get(id)))
      this.emit('agent/created', { agent: this.agents.get(id) })
      watchReminders(this.agents.get(id))
    }
    return this.agents.get(id)
  }

  unload(agent) {
    agent.log.write()
    this.agents.delete(agent.id)
    this.emit('agent/disposed', { agent })
  }

  /** Loads the plugin, or loads it again as a config reload does. */
  mount() {
    const { world, time } = this
    this.lifetime?.abort()
    this.#listeners = new Map()
    const { signal } = (this.lifetime = new AbortController())
    const on = (name, listener) => this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener])
    const registry = this.hasScheduler ? [{ name: 'schedule', fibers: [{}] }] : []
    const ctx = { get: (name) => this.services[name], on, registry, baseUrl: 'file:///home/profiles/web/' }
    const journal = createJournal((line) => this.alive && world.journal.push(line))
    const isAlive = async ({ pid, start }) =>
      world.running().some((other) => other.pid === pid && other.start === start)
    const others = () => world.running().filter((other) => other !== this)
    const host = connectHost(ctx, (error) => world.violate(`a host event threw: ${error.stack}`))
    const env = (this.env = createEnv(createRuntime(time.forPlugin, journal, signal), {
      settings: world.settings,
      host: {
        ...host,
        stayAlive: () => () => {},
        hasFolder: async (path) => !world.isMissing(path),
        otherHosts: async () => (world.inContainers ? undefined : others().map(({ pid }) => pid)),
      },
      records: world.disk.records(this),
      marks: world.disk.marks(this),
      processes: {
        self: this,
        startedAt: this.startedAt,
        isVisible: () => true,
        isAlive,
        others: async () => others().filter(({ recovery }) => recovery),
      },
    }))
    const store = (this.store = world.disk.root ? world.disk.store(this, signal) : hostStore(env))
    const { read } = store
    if (this.sizeOfLogs) store.read = async (...args) => ({ ...(await read(...args)), size: this.sizeOfLogs })
    this.recovery = new Recovery(env, () => {})
    this.notifier = new Notifier(env, this.recovery)
    world.phone.connect(this)
    new HeadlessRun(env, this.recovery, () => this.notifier.sendNow())
    this.recorder = new ExitRecorder(env, this.recovery.view)
    this.restart = new RestartControl(env, this.recovery.view, this.recorder, () => () => {
      this.askedToExit = true
      this.exit('disposed')
    })
    this.command = autoresumeCommand(env, this.recovery, { aside: () => [] })
    this.recovery
      .start(async () => ({ readyAt: this.readyAt, store }))
      .catch((error) => {
        if (!signal.aborted) world.violate(`the plugin did not start: ${error.stack}`)
      })
  }

  async #call(fault?) {
    await this.sleep(1)
    this.tick()
    if (!isWatching() && this.faults[fault]-- > 0) throw new Error(`injected ${fault} fault`)
  }

  async #read(id) {
    await this.#open(id, 'read')
    this.reads++
    return this.world.logs.get(id)
  }

  /** What the host does with a stored log, to read it or to wake its session. */
  async #open(id, kind) {
    const { world } = this
    await this.#call(kind)
    if (kind === 'wake' && this.wakes.ms > 0) {
      this.wakes.most = Math.max(this.wakes.most, ++this.wakes.inFlight)
      await this.sleep(this.wakes.ms).then(() => this.wakes.inFlight--)
    }
    if (this.diskFault === 'unreadable') throw tooManyFiles()
    if (!world.logs.has(id)) throw Object.assign(new Error('no such session'), { name: 'SessionNotFoundError' })
    if (world.deadly.get(id) === kind && !this.agents.has(id) && this.alive) {
      world.referee.killedBy(id)
      this.kill()
    }
    if (!this.alive) await this.sleep(0)
    if (kind === 'wake' && world.logs.get(id).header.origin) world.violate(`${id}: a subagent was woken`)
  }

  #snapshots = async () => [...this.world.logs.values()].map(({ header, rows }) => ({ header, revision: rows.length }))

  #commonServices() {
    const { world } = this
    return {
      agents: { get: (id) => this.agents.get(id), list: () => [...this.agents.values()] },
      sessions: { flush: (session) => this.#call('flush').then(() => session.log.write()) },
      jobs: { list: this.commands.list },
      goals: {
        get(agent) {
          const goal = goalOf(agent.log.rows)
          return goal && { ...goal, roundsStarted: goal.rounds, activation: agent.armed ? 'armed' : 'disarmed' }
        },
        disarm: (agent) => void (agent.armed = false),
        edit(agent, _ref, { maxGoalRounds }) {
          world.referee.addedRound(agent)
          agent.changeGoal('edit', { ...goalOf(agent.log.rows), maxGoalRounds })
        },
        resume(agent) {
          world.referee.rearmed(agent)
          agent.changeGoal('resume', { ...goalOf(agent.log.rows), phase: 'active', blockedReason: undefined }, false)
        },
      },
      tokenMeter: { measure: () => ({ totalTokens: world.conversationTokens }) },
      agentPresets: { serviceFor: () => ({ compactNow: (agent, signal) => compactNow(agent, signal) }) },
      llm: {
        listProviders: () =>
          [...new Set(world.provider.registered ? MODELS.map(({ provider }) => provider) : [])].map((id) => ({ id })),
        listModels: async (id) => MODELS.flatMap(({ provider, model }) => (provider === id ? { id: model } : [])),
        resolveModelInfo: async (_, model) => ({
          context: { contextWindow: world.provider.windows.get(model) ?? 200_000 },
        }),
        stream: (options) => world.provider.probe(this, options),
      },
    }
  }

  #oldSeams() {
    const resolve = async (id) => {
      await this.#open(id, 'wake')
      if (this.alive && this.world.ownerOf(id, this)) this.world.violate(`${id} was woken while another process had it`)
      return this.load(id)
    }
    return {
      apiProxy: {
        sessions: {
          models: async ({ payload }) => ({ result: { value: { current: this.agents.get(payload.sessionId).route } } }),
        },
      },
      typert: { lookups: { get: () => ({ resolve }) } },
      sessionPersistence: {
        listSnapshots: this.#snapshots,
        readFrom: (id) => this.#read(id).then(({ header, rows }) => ({ meta: header, events: rows })),
      },
    }
  }

  #laterSeams() {
    const resolveAgent = (id) =>
      this.#open(id, 'wake').then(
        () => (this.world.ownerOf(id, this) ? { error: { code: 'session/writer-held' } } : { agent: this.load(id) }),
        ({ message }) => ({ error: { code: 'gateway/internal', message } }),
      )
    const open = (id) =>
      this.#read(id).then(({ header, rows }) => ({ header, read: async () => ({ events: rows }), close() {} }))
    const stat = (id) => this.#snapshots().then((all) => all.find(({ header }) => header.id === id))
    return { sessionController: { resolveAgent }, sessionPersistence: { list: this.#snapshots, open, stat } }
  }
}
