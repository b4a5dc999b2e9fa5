// A home with its logs and own state, the hosts that run on it, a provider, and what a person can do.
import { settingsSchema } from '../../src/core/settings.ts'
import { BOOT_MS, Process } from './process.ts'
import { Provider } from './provider.ts'
import { Referee } from './referee.ts'
import { Time } from './time.ts'
import { goalOf, isOurs, isPersons, admitted } from './transcript.ts'

export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
/** Into the model's first reply, which has produced output by then. */
export const MID_STREAM = 800
/** A person opens a conversation before doing anything in it. */
const OPEN_MS = 50

export class World {
  time = new Time()
  provider = new Provider(this.time)
  logs = new Map()
  journal = []
  violations = []
  /** Up to two hosts. A slot's next process has the same process id. */
  slots = []
  #files = new Map()
  #ids = 0

  constructor({ format = 0, config = {} } = {}) {
    this.format = format
    this.settings = settingsSchema.parse({ pollIntervalMs: 10 * MINUTE, ...config })
    this.referee = new Referee(this)
  }

  newId = () => `id${++this.#ids}`
  violate = (what) => void this.violations.push(`at ${this.time.elapsed} ms: ${what}`)
  running = () => this.slots.filter((process) => process?.alive)
  ownerOf = (id, except?) => this.running().find((process) => process !== except && process.agents.has(id))
  rows = (id) => (this.ownerOf(id)?.agents.get(id).log ?? this.logs.get(id)).rows
  endings = (id) => this.rows(id).flatMap(({ type, data }) => (type === 'turn/end' ? data.reason.kind : []))
  notices = (id) => admitted(this.rows(id)).filter(isOurs)

  async run(ms) {
    await this.time.run(ms)
    this.referee.checkLogs()
    if (this.violations.length > 0) throw new Error([...this.violations, '', ...this.journal.slice(-25)].join('\n'))
  }

  /** Starts a process in the slot unless one is running there. */
  boot(slot = 0) {
    if (!this.slots[slot]?.alive) this.slots[slot] = new Process(this, 100 + slot)
    return this.slots[slot]
  }

  /** Kills the first host, and runs the next until it is ready. */
  async reboot(prepare = (process) => process) {
    this.slots[0]?.kill()
    const process = this.boot()
    prepare(process)
    await this.run(BOOT_MS)
    return process
  }

  /** Own state in memory, as JSON. What a dead process writes is lost. */
  records = (process) => (folder, schema) => {
    const files = this.#files.get(folder) ?? new Map()
    this.#files.set(folder, files)
    function change(apply) {
      process.tick()
      if (process.alive) apply()
      return true
    }
    return {
      names: () => [...files.keys()],
      read: (name) => files.get(name) && schema.parse(JSON.parse(files.get(name).json)),
      write: (name, value) => change(() => files.set(name, { json: JSON.stringify(value), at: this.time.now() })),
      remove: (name) => change(() => files.delete(name)),
      olderThan: (time) => [...files].flatMap(([name, { at }]) => (at < time ? name : [])),
    }
  }

  ownState = (folder) => [...(this.#files.get(folder)?.values() ?? [])].map(({ json }) => JSON.parse(json))

  /** Gives the session's agent in the host that has it, or nothing when no host is up. */
  async open(id) {
    const claimant = (process) =>
      [...(this.#files.get('claims') ?? [])].some(
        ([name, { json }]) => name.endsWith(`.${process.start}`) && JSON.parse(json).session === id,
      )
    const process = this.ownerOf(id) ?? this.running().find(claimant) ?? this.running().find(({ recovery }) => recovery)
    if (!process) return undefined
    const header = { id, version: this.format, createdAt: this.time.now(), cwd: `/projects/${id}` }
    if (!this.logs.has(id)) this.logs.set(id, { header, rows: [] })
    const agent = process.load(id)
    await this.run(OPEN_MS)
    return process.alive ? agent : undefined
  }

  /** `steps` is what the model will do for this prompt: 'tool', 'question', 'plan' or 'approval', then its answer. */
  async type(id, steps?) {
    const agent = await this.open(id)
    return agent && this.send(agent, steps)
  }

  send(agent, steps = ['tool']) {
    const content = [{ type: 'text', text: JSON.stringify(steps) }]
    const message = { id: this.newId(), source: { kind: 'user', rpcId: 'r' }, content }
    this.referee.typed(agent, message)
    agent.send('next-turn', message)
    return message.id
  }

  async stop(id) {
    ;(await this.open(id))?.cancel({ kind: 'aborted', reason: { kind: 'user' } })
  }

  /** Deletes the first queued message, as the web UI lets a person do. */
  async dequeue(id) {
    const agent = await this.open(id)
    const message = agent?.inbox.nextTurn.find(isPersons)
    if (!message) return
    agent.inbox.remove(message.id)
    agent.log.write()
    if (agent.process.alive) this.referee.deleted.add(message.id)
  }

  async reply(id) {
    ;(await this.open(id))?.reply?.()
  }

  async setGoal(id, maxGoalRounds, steps = ['tool']) {
    const goal = { id: this.newId(), phase: 'active', maxGoalRounds, objective: JSON.stringify(steps) }
    const agent = await this.open(id)
    if (agent && goalOf(agent.log.rows)?.phase !== 'active') agent.changeGoal('create', goal)
  }

  async pauseGoal(id) {
    const agent = await this.open(id)
    const goal = agent && goalOf(agent.log.rows)
    if (goal?.phase !== 'active') return
    this.referee.paused.add(goal.id)
    agent.changeGoal('pause', { ...goal, phase: 'paused', byPerson: true })
  }

  async command(id, word) {
    const agent = await this.open(id)
    let result
    agent?.log.append('command/run', { name: 'autoresume', args: ` ${word}` })
    agent?.process.command.run(id, word).then(
      (answer) => (result = answer),
      () => {},
    )
    await this.run(20)
    const goal = agent && goalOf(agent.log.rows)
    if (goal && word === 'cancel' && !agent.process.alive) this.referee.paused.add(goal.id)
    return result
  }

  async status(id) {
    let status
    const process = [this.ownerOf(id), ...this.running()].find((candidate) => candidate?.recovery)
    void process.recovery.status(id).then((found) => (status = found))
    await this.run(100)
    return status
  }
}

export async function started(options?) {
  const world = new World(options)
  await world.reboot()
  return world
}
