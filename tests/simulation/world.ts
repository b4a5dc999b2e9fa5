// A home with its logs and own state, the hosts that run on it, a provider, and what a person can do.
import { settingsSchema } from '../../src/core/settings.ts'
import { loadStringWidth } from '../../src/surfaces/replies.ts'
import { reminderOf } from './background.ts'
import { Disk } from './disk.ts'
import { Phone, PHONE } from './phone.ts'
import { BOOT_MS, Process } from './process.ts'
import { Provider } from './provider.ts'
import { Referee } from './referee.ts'
import { Time } from './time.ts'
import { goalOf, isOurs, isPersons, admitted } from './transcript.ts'

// Simulated time would not wait for a real import.
await loadStringWidth()

export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
/** Into the model's first reply, which has produced output by then. */
export const MID_STREAM = 800
/** A person opens a conversation before doing anything in it. */
const OPEN_MS = 50
const SUPERVISOR_MS = 1000

export class World {
  time = new Time()
  provider = new Provider(this.time)
  phone = new Phone(this)
  logs = new Map()
  journal = []
  violations = []
  /** Up to two hosts. A slot's next process has the same process id. */
  slots = []
  /** The headers of the logs that a person has removed. */
  gone = new Map()
  /** Sessions whose `read` or `wake` exhausts the host's memory. */
  deadly = new Map()
  missingUntil = new Map()
  conversationTokens = 1000
  /** How often a job's own step has taken a host down. */
  crashes = 0
  #ids = 0
  #config
  #cancelRevival

  /** `hostRetries`: how often the host itself tries a step again. `inContainers`: no host sees another's process. */
  constructor({
    format = 0,
    config = {},
    store = 'host',
    hostRetries = 0,
    inContainers = false,
    phone = false,
    headless = false,
  } = {}) {
    Object.assign(this, { hostRetries, inContainers, headless })
    this.disk = new Disk(this.time, store === 'files')
    this.format = format
    this.#config = { pollIntervalMs: 10 * MINUTE, ...(phone && { notify: { to: [PHONE] } }), ...config }
    this.settings = settingsSchema.parse(this.#config)
    this.referee = new Referee(this)
  }

  newId = () => `id${++this.#ids}`
  violate = (what) => void this.violations.push(`at ${this.time.elapsed} ms: ${what}`)
  running = () => this.slots.filter((process) => process?.alive)
  ownerOf = (id, except?) => this.running().find((process) => process !== except && process.agents.has(id))
  rows = (id) => (this.ownerOf(id)?.agents.get(id).log ?? this.logs.get(id))?.rows
  endings = (id) => this.rows(id).flatMap(({ type, data }) => (type === 'turn/end' ? data.reason.kind : []))
  notices = (id) => admitted(this.rows(id)).filter(isOurs)

  async run(ms) {
    await this.time.run(ms)
    this.referee.checkLogs()
    if (this.violations.length > 0) throw new Error([...this.violations, '', ...this.journal.slice(-25)].join('\n'))
  }

  /** Starts a process in the slot unless one is running there. */
  boot(slot = 0) {
    if (this.slots[slot]?.alive) return this.slots[slot]
    // A host that cannot save its claims is one that a second host cannot see. docs/own-state.md states that limit.
    for (const other of this.running()) if (other.diskFault) other.disk.until = this.time.elapsed
    return (this.slots[slot] = new Process(this, 100 + slot))
  }

  /** Kills the first host, and runs the next until it is ready. */
  async reboot(prepare = (process) => process) {
    this.slots[0]?.kill()
    const process = this.boot()
    prepare(process)
    await this.run(BOOT_MS)
    return process
  }

  /** Changes these keys of the config, which reloads the plugin in every host. */
  reconfigure(changes) {
    this.referee.wasReconfigured = true
    this.settings = settingsSchema.parse(Object.assign(this.#config, changes))
    for (const process of this.running()) if (process.recovery) process.mount()
  }

  /** No host runs for this long. */
  async stayDown(ms) {
    for (const process of this.running()) process.kill()
    this.#cancelRevival?.()
    await this.run(ms)
    await this.reboot()
  }

  /** The agent's step takes its host down, and a supervisor starts another. Never resolves. */
  crash({ id, process }) {
    if (process.alive) {
      const slot = this.slots.indexOf(process)
      this.crashes++
      this.referee.ledgerOf(id).sawCrash()
      process.kill()
      this.#cancelRevival = this.time.after(SUPERVISOR_MS, () => this.boot(slot))
    }
    return process.sleep(0)
  }

  ownState = (folder) => [...(this.disk.files.get(folder)?.values() ?? [])].map(({ json }) => JSON.parse(json))

  ownStateOf = (folder, { start }) =>
    [...(this.disk.files.get(folder) ?? [])].flatMap(([name, { json }]) =>
      name.endsWith(`.${start}`) ? JSON.parse(json) : [],
    )

  isMissing = (project) => this.time.elapsed < this.missingUntil.get(project)

  sawDeath(process) {
    this.referee.sawDeath(process)
    // What stood in a log's place is the person's to sort out, and they do so while the host is down.
    for (const id of process.agents.keys()) if (this.gone.has(id)) this.disk.removeLog(this.gone.get(id))
  }

  /** Starts a subagent, which is unloaded when it ends. With no `onEnd` it works in the background. */
  delegate(parent, onEnd?) {
    const id = `child-${this.newId()}`
    const header = { ...parent.session.header, id, origin: 'subagent', parentSession: parent.id }
    this.logs.set(id, { header, rows: [] })
    const content = [{ type: 'text', text: JSON.stringify(this.subagentSteps ?? ['tool', 'tool']) }]
    const child = parent.process.load(id)
    child.onEnd = onEnd
    child.log.append('subagent/descriptor', { label: 'Help' })
    child.model?.select(parent.route)
    child.send('next-turn', { id: this.newId(), source: { kind: 'subagent' }, content })
    return id
  }

  /** Deletes a log's `file` or `folder`, or puts an `older` copy in its place. Nobody opens that session again. */
  removeLog(id, how) {
    const agent = this.ownerOf(id)?.agents.get(id)
    const stored = this.logs.get(id)
    // What the host itself then writes is its own affair, and a store without files cannot lose a loaded log.
    const hostWrites = agent && (agent.status !== 'idle' || agent.armed || agent.locked || !this.disk.root)
    if (hostWrites || !stored?.rows.some(({ type }) => type === 'step/start')) return
    agent?.log.write()
    this.logs.delete(id)
    this.gone.set(id, stored.header)
    this.emptiedStore ||= [...this.logs.values()].every(({ rows }) => rows.length === 0)
    if (how === 'older' && agent) this.disk.writeLog(stored.header, stored.rows.slice(0, -1), 0)
    else this.disk.removeLog(stored.header, how)
  }

  /** Gives the session's agent in the host that has it, or nothing when no host is up. */
  async open(id) {
    const claimant = (process) => this.ownStateOf('claims', process).some(({ session }) => session === id)
    const process = this.ownerOf(id) ?? this.running().find(claimant) ?? this.running().find(({ recovery }) => recovery)
    if (!process || this.gone.has(id)) return undefined
    if (process.hasUnsaved && this.running().length > 1 && !process.agents.has(id)) return undefined
    this.deadly.delete(id)
    this.referee.sawVisit(id)
    const header = { id, version: this.format, createdAt: this.time.now(), cwd: `/projects/${id}` }
    if (!this.logs.has(id)) this.logs.set(id, { header, rows: [] })
    const agent = process.load(id)
    await this.run(OPEN_MS)
    return process.alive ? agent : undefined
  }

  /** `steps` is what the model will do for this prompt: names from `script.ts`, and then its answer. */
  async type(id, steps?) {
    const agent = await this.open(id)
    return agent && this.send(agent, steps)
  }

  send(agent, steps = ['tool']) {
    const content = [{ type: 'text', text: JSON.stringify(steps) }]
    const message = {
      id: this.newId(),
      source: this.headless ? { kind: 'user' } : { kind: 'user', rpcId: 'r' },
      content,
    }
    this.referee.typed(agent, message)
    agent.send('next-turn', message)
    return message.id
  }

  /** A schedule starts a turn. Its timer runs only while the session is loaded. */
  remind(id, steps = []) {
    if (!this.gone.has(id)) this.ownerOf(id)?.agents.get(id).send('next-turn', reminderOf(this, steps))
  }

  async stop(id) {
    const agent = await this.open(id)
    // As in `setGoal`, the plugin may have got in while the session was loading.
    if (agent) this.referee.sawVisit(id)
    agent?.cancel({ kind: 'aborted', reason: { kind: 'user' } })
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

  async pick(id, route) {
    ;(await this.open(id))?.pick(route)
  }

  async setGoal(id, maxGoalRounds, steps = ['tool']) {
    const goal = { id: this.newId(), phase: 'active', maxGoalRounds, objective: JSON.stringify(steps) }
    const agent = await this.open(id)
    if (!agent || goalOf(agent.log.rows)?.phase === 'active') return
    // The person is still there, though the plugin may have got in while the session was loading.
    this.referee.sawVisit(id)
    agent.changeGoal('create', goal)
  }

  async pauseGoal(id) {
    const agent = await this.open(id)
    const goal = agent && goalOf(agent.log.rows)
    if (goal?.phase !== 'active') return
    this.referee.paused.add(goal.id)
    agent.changeGoal('pause', { ...goal, phase: 'paused', byPerson: true })
  }

  async clearGoal(id) {
    const agent = await this.open(id)
    agent.log.append('goal/change', { operation: 'clear' })
    agent.armed = false
    agent.process.emit('goal/changed', { agent })
  }

  async command(id, word) {
    const agent = await this.open(id)
    let result
    if (agent && word === 'now') this.referee.sawContinuePressed(id)
    agent?.log.append('command/run', { name: 'autoresume', args: ` ${word}` })
    if (word === 'back') this.referee.moves.sawWish(id)
    if (agent && word === 'now') this.referee.asking.add(agent)
    void agent?.process.command
      .run(id, word)
      .then((answer) => (result = answer))
      .catch(() => {})
      .finally(() => word === 'now' && this.referee.asking.delete(agent))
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
