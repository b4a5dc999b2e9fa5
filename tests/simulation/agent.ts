// A model of the host's agent loop, inbox and goal driver, with the surface that the plugin uses.
import { noticeOf, reportEnd } from './background.ts'
import { summarise } from './compaction.ts'
import { Log } from './log.ts'
import { ROUTE, SHORTFALLS, USAGE } from './provider.ts'
import { createReminder, watchReminders } from './scheduler.ts'
import { CALLS, nextStep, WORDS } from './script.ts'
import { goalOf, isOurs, isPersons, lastTurn, openCalls, queuesOf, WAITING_TOOLS } from './transcript.ts'

const BY_PARENT = { kind: 'aborted', reason: { kind: 'parent' } }
const REQUEST_MS = 300
const STREAM_MS = 1000
const TOOL_MS = 2000
const POLL_MS = 60_000
const HANG_MS = 10 * 3_600_000
const COMMAND_MS = 20_000
/** The host lets no earlier round block a goal, and the scripted model needs as many to complete one. */
const ROUNDS_TO_END_GOAL = 3

export class Agent {
  status = 'idle'
  armed = false
  /** How often a command's notice has woken it since a person's message. */
  wakes = 0
  /** Changes when a turn is cancelled, which leaves that turn's code waiting for ever. */
  #epoch = 0
  abort = new AbortController()
  /** Each request that has failed since its last answer. */
  failed = { all: [] }

  constructor(process, stored) {
    this.process = process
    this.id = stored.header.id
    this.log = new Log(process, stored)
    this.queues = queuesOf(this.log.rows)
    const rows = this.log.rows
    const reader = this.log.format === 0 ? { events: rows } : { snapshotEvents: (from) => rows.slice(from) }
    const requestHeader = () => rows.findLast(({ type }) => type === 'request/header')?.data.header
    this.session = {
      id: this.id,
      header: stored.header,
      log: this.log,
      requestHeader,
      deriveMessages: () => [],
      ...reader,
    }
    if (this.log.format === 4) {
      this.model = { current: () => this.route, select: (route) => this.log.append('model/selection', route) }
    }
    this.inbox = {
      nextTurn: this.queues['next-turn'],
      nextStep: this.queues['next-step'],
      append: (target, message) => this.#splice(target, this.queues[target].length, 0, [message]),
      prepend: (target, message) => {
        if (isOurs(message)) process.world.referee.sent(this, message)
        else process.world.referee.putInFront(this)
        this.#splice(target, 0, 0, [message])
      },
      remove: (id) => {
        for (const [target, queue] of Object.entries(this.queues)) {
          const index = queue.findIndex((message) => message.id === id)
          if (index >= 0) this.#splice(target, index, 1, [], 'canceled')
        }
      },
    }
  }

  /** Host 0.1.0 keeps a pick in memory only. */
  get route() {
    const logged = this.log.rows.findLast(({ type }) => type === 'request/header' || type === 'model/selection')?.data
    return this.picked ?? logged?.header?.config ?? logged ?? ROUTE
  }

  pick(route) {
    this.process.world.referee.moves.sawPick(this, route)
    if (this.log.format === 0) this.picked = route
    else this.log.append('model/selection', route)
    this.process.emit('settings/updated')
  }

  followup = (message) => this.#sendForPlugin('next-turn', message)
  steer = (message) => this.#sendForPlugin('next-step', message)

  send(target, message) {
    this.inbox.append(target, message)
    this.#wake()
  }

  runMaintenance(job) {
    if (this.status !== 'idle' || this.locked) throw new Error('busy')
    this.locked = true
    return job((this.maintenance = new AbortController()).signal).finally(() => {
      this.locked = this.maintenance = false
      if (this.latched) this.#wake()
      this.process.exitIfDone(this)
    })
  }

  changeGoal(operation, goal, setByPerson = operation === 'create' || operation === 'resume') {
    const { rounds = 0, ...fields } = goal
    if (setByPerson) this.process.world.referee.sawAct(this.id)
    this.log.append('goal/change', { operation, goal: fields, roundsStarted: rounds, setByPerson })
    if (operation !== 'edit') this.armed = goal.phase === 'active'
    this.process.emit('goal/changed', { agent: this })
    void this.#drive()
  }

  /** Ends the running turn as an abort does. */
  cancel(reason) {
    if (this.compacting && reason.reason?.kind === 'user') this.maintenance.abort()
    if (this.status === 'idle' || !this.log.isOpen) return
    const { world } = this.process
    const cause = reason.reason
    if (cause) this.abort.abort(cause)
    if (!this.process.exiting) world.referee.sawAbort(this)
    for (const child of cause?.kind === 'user' ? this.#children() : []) child.cancel(BY_PARENT)
    this.#epoch++
    // A `fetch` that has no response yet spoils the cause, and host 0.1.0 then fails to log the ending.
    if (this.requesting && this.log.format === 0) {
      this.log.append('step/end', {})
      this.requesting = this.armed = false
      return this.#rest()
    }
    this.requesting = false
    this.reply = undefined
    // When the gateway unloads before the agent, what waits on a person fails in place of being aborted.
    const gatewayGone = reason.kind === 'error'
    const turn = lastTurn(this.log.rows)
    if (this.streaming)
      this.log.append('assistant/message', { message: { content: [{ type: 'text' }] }, interrupted: true })
    if (this.approval)
      this.log.append('approval/decided', { id: this.approval, outcome: gatewayGone ? 'unavailable' : 'cancelled' })
    for (const { callId, name } of openCalls(turn)) {
      const code = WAITING_TOOLS.includes(name) ? (gatewayGone ? 'PROVIDER_ERROR' : 'ASK_ABORTED') : 'ABORTED'
      this.log.result(callId, { code })
    }
    this.streaming = this.approval = undefined
    const inRound = this.inRound
    if (!inRound) this.armed = false
    this.log.close(reason)
    const pauses = reason.reason?.kind === 'user' || this.log.format === 3
    if (inRound && this.armed && pauses) this.changeGoal('pause', { ...goalOf(this.log.rows), phase: 'paused' })
    this.armed = false
    this.#rest()
  }

  dropQueue() {
    for (const [target, queue] of Object.entries(this.queues)) {
      if (queue.length > 0) this.#splice(target, 0, queue.length, [], 'canceled')
    }
  }

  #children = () => [...this.process.agents.values()].filter(({ session }) => session.header.parentSession === this.id)

  #sendForPlugin(target, message) {
    this.process.world.referee.sent(this, message)
    this.send(target, message)
  }

  #splice(target, start, removedCount, inserted, outcome?) {
    const queued = Object.values(this.queues).flat()
    if (inserted.some(({ id }) => queued.some((other) => other.id === id))) throw new Error('already pending')
    this.log.append('agent/inbox/spliced', { target, start, removedCount, inserted, outcome })
    const removed = this.queues[target].splice(start, removedCount, ...inserted)
    for (const message of outcome ? removed : []) this.process.emit('agent/inbox/discarded', { agent: this, message })
    for (const message of inserted) {
      if (target === 'next-turn' && message !== this.round) this.competing = true
      this.process.emit('agent/inbox/inserted', { agent: this, message })
    }
    return removed
  }

  #claim(target, most = Infinity) {
    const count = Math.min(this.queues[target].length, most)
    return count > 0 ? this.#splice(target, 0, count, []) : []
  }

  #wake() {
    this.latched = this.locked
    if (this.status !== 'idle' || this.locked || !this.process.alive || this.process.exiting) return
    this.status = 'running'
    this.#turn().catch((error) => this.process.world.violate(`the model of the host failed: ${error.stack}`))
  }

  #rest() {
    this.status = 'idle'
    this.restedAt = this.process.time.elapsed
    this.competing = false
    this.process.emit('agent/status', { agent: this, status: 'idle' })
    if (this.session.header.origin !== 'subagent') {
      watchReminders(this)
      this.process.exitIfDone(this)
      return void this.#drive()
    }
    this.process.unload(this)
    if (this.onEnd) this.onEnd()
    else reportEnd(this)
  }

  async #drive() {
    await this.log.flush()
    const goal = goalOf(this.log.rows)
    const reserved = this.queues['next-turn'].includes(this.round)
    if (!this.armed || this.status !== 'idle' || this.competing || reserved) return
    if (goal.rounds >= goal.maxGoalRounds) return this.#block(goal, 'round-limit')
    const source = { kind: 'goal', goalId: goal.id, round: goal.rounds + 1 }
    this.round = { id: this.process.world.newId(), source, content: [{ type: 'text', text: goal.objective }] }
    this.send('next-turn', this.round)
  }

  #block(goal, code) {
    this.changeGoal('block', { ...goal, phase: 'blocked', blockedReason: { code, message: 'It cannot go on.' } })
  }

  /** Only a round may end its goal. The model is then asked for a closing message. */
  #endGoal(step) {
    const goal = goalOf(this.log.rows)
    if (step === 'block') this.#block(goal, 'model-reported')
    else this.changeGoal('complete', { ...goal, phase: 'complete' })
    this.inbox.append('next-step', noticeOf(this.process.world, 'tool-goal', `${step}: write the closing message`))
  }

  #chooseStep() {
    const step = nextStep(this.log.rows)
    if (step !== 'complete' && step !== 'block') return step
    const goal = goalOf(this.log.rows)
    return this.inRound && goal.phase === 'active' && goal.rounds >= ROUNDS_TO_END_GOAL ? step : 'tool'
  }

  async #turn() {
    const { log, process } = this
    const epoch = this.#epoch
    const wait = (promise) => new Promise((resolve) => promise.then((value) => epoch === this.#epoch && resolve(value)))
    const turn = (log.rows.findLast(({ type }) => type === 'turn/start')?.data.turn ?? 0) + 1
    this.abort = new AbortController()
    log.append('turn/start', { turn })
    let claimed = [...this.#claim('next-step'), ...this.#claim('next-turn', 1)]
    const round = claimed.find(({ source }) => source.kind === 'goal')
    this.inRound = !!round
    let ending = claimed.length === 0 && { kind: 'completed' }
    if (round && (round !== this.round || !this.armed)) ending = { kind: 'blocked' }
    let truncated
    for (let step = 1; !ending; step++) {
      const payload = { agent: this, turn, step, messages: claimed, signal: this.abort.signal }
      const decision = await wait(process.waterfall('agent/pre-step', payload, { kind: 'enter', messages: claimed }))
      if (decision.kind === 'reject') {
        process.world.referee.sawBrake(this, step)
        ending = { kind: 'blocked' }
        break
      }
      claimed = decision.messages
      process.world.referee.sawNextStep(this, step)
      await wait(log.flush())
      log.append('step/start', {})
      for (const message of claimed) log.append('user/message', message)
      if (claimed.some(isPersons)) this.wakes = 0
      ending = await this.#tryStep(wait, turn)
      // Once an answer was truncated, the turn ends so, whatever a further step does.
      if (truncated && ending?.kind !== 'error') ending = truncated
      if (ending?.kind === 'max-tokens') truncated = ending
      claimed = ending?.kind === 'error' ? [] : this.#claim('next-step')
      if (claimed.length > 0) ending = undefined
    }
    if (ending.kind === 'error' || ending.kind === 'max-tokens') this.armed = false
    log.close(ending)
    if (['completed', 'max-tokens'].includes(ending.kind) && this.queues['next-turn'].length > 0 && process.alive)
      return this.#turn()
    await wait(Promise.resolve())
    this.#rest()
  }

  /** The host proposes the model that the step began with for each of its own retries too. */
  async #tryStep(wait, turn) {
    const { log, process, route } = this
    const payload = { agent: this, turn, step: log.rows.length, signal: this.abort.signal }
    for (let tries = 0, byHost; ; tries++) {
      const before = this.requested
      this.requested = await wait(process.waterfall('agent/request', payload, route))
      if (this.model && this.requested !== route) throw new Error('a request was rerouted on a host that forbids it')
      if (tries === 0) process.world.referee.moves.sawRequest(this)
      else if (!byHost) process.world.referee.sawHeldRetry(this)
      // A retry on the same model leaves no row, so a pick that was made meanwhile still stands.
      if (tries === 0 || before.model !== this.requested.model)
        log.append('request/header', { header: { config: this.requested } })
      await wait(log.flush())
      process.world.referee.sawRequest(this)
      if (turn === 1) process.stream({ ...this.requested, sessionId: this.id, purpose: 'session-title' })
      const stream = process.stream({ ...this.requested, sessionId: this.id })
      const refused = stream.sentTo ? undefined : (await wait(stream.next())).value.reason
      const ending = refused ? { kind: 'error', error: refused.failure } : await this.#step(wait, turn)
      if (ending?.kind !== 'error') return ending
      const again = ending.error.code === 'SERVER' && tries < process.world.hostRetries ? { kind: 'retry' } : undefined
      byHost = again || refused
      if (await wait(process.waterfall('agent/request-error', { ...payload, failure: ending.error }, again))) continue
      process.world.referee.sawFailureGoThrough(this, ending.error)
      return ending
    }
  }

  #writeTodos(open?) {
    this.log.append('todo/write', { todos: [{ content: open ?? 'Test', status: open ? 'pending' : 'completed' }] })
  }

  async #call(wait, step, callId) {
    const { log, process } = this
    const { world } = process
    const [name, args] = CALLS[step]
    // Only these two give the same result each time.
    let text = ['spin', 'poll'].includes(step) ? 'No change.' : callId
    log.append('tool/call', { callId, name, arguments: JSON.stringify(args) })
    if (step === 'approval') log.append('approval/asked', { id: (this.approval = world.newId()), toolName: 'bash' })
    await wait(log.flush())
    if (step === 'crash') await world.crash(this)
    else if (step === 'delegate') text = `started subagent ${world.delegate(this)}`
    else if (step === 'workflow')
      await wait(Promise.all([1, 2].map(() => new Promise((end) => world.delegate(this, end)))))
    else if (name === 'schedule_create') createReminder(this, args.after_seconds * 1000, { repeats: step === 'daily' })
    else if (name === 'update_goal') this.#endGoal(step)
    else if (args.run_in_background) {
      const forMs = step === 'server' ? Infinity : (world.commandMs ?? COMMAND_MS)
      text = process.commands.start(this, callId, args.command, forMs)
    } else if (step === 'hang') await wait(process.sleep(HANG_MS))
    else if (step === 'poll') await wait(process.sleep(POLL_MS))
    else if (step === 'tool' || step === 'spin') await wait(process.sleep(world.toolMs ?? TOOL_MS))
    else await wait(new Promise((reply) => (this.reply = reply)))
    if (this.approval) log.append('approval/decided', { id: this.approval, outcome: 'allowed-once' })
    this.reply = this.approval = undefined
    log.result(callId, { text })
  }

  /** Gives the turn's ending, or nothing when another step follows. */
  async #step(wait, turn) {
    const { log, process } = this
    const { world } = process
    this.requesting = true
    await wait(process.sleep(world.requestMs?.[this.id] ?? REQUEST_MS))
    this.requesting = false
    const error = world.provider.request(this)
    if (!error || error.afterOutput) {
      const chunk = { type: 'text-delta' }
      if (log.format === 0) log.append('assistant/chunk', { chunk })
      else process.emit('agent/assistant-stream', { agent: this, frame: { type: 'chunk', chunk } })
      this.streaming = true
      await wait(process.sleep(world.streamMs ?? STREAM_MS))
      this.streaming = false
    }
    if (error) {
      if (log.format === 0) log.append('assistant/chunk', { chunk: { type: 'finish' } })
      else log.append('assistant/attempt', {})
      if (error.code === 'CONTEXT_WINDOW_EXCEEDED' && (await wait(summarise(this, turn)))) return this.#step(wait, turn)
      world.referee.sawFailure(this, error)
      return { kind: 'error', error }
    }
    world.referee.sawAnswer(this)
    const shortfall = world.provider.shortfall(this)
    if (shortfall) {
      const { content, ending } = SHORTFALLS[shortfall]
      world.referee.sawStep(this, 'shortfall')
      if (shortfall.endsWith('todos')) this.#writeTodos(shortfall === 'same-todos' ? 'Test' : world.newId())
      log.append('assistant/message', { message: { content }, usage: USAGE })
      return { kind: ending }
    }
    const step = this.#chooseStep()
    const callId = world.newId()
    const text = WORDS[step]
    const content = [text ? { type: 'text', text } : { type: 'tool-call', id: callId }]
    if (step === 'answer' && log.rows.some(({ type }) => type === 'todo/write')) this.#writeTodos()
    log.append('assistant/message', { message: { content }, usage: USAGE })
    if (!text) await this.#call(wait, step, callId)
    world.referee.sawStep(this, text ? 'answer' : 'tool')
    log.append('step/end', {})
    // A kill can fall between the answer and the end of its turn.
    await wait(log.flush())
    return text ? { kind: 'completed' } : undefined
  }
}
