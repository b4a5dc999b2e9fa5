// Remembers what happened in the world, whatever the logs kept of it, and holds the plugin to its four promises.
import { Ledger } from './ledger.ts'
import { BATCH_MS } from './log.ts'
import { Moves } from './moves.ts'
import { BOOT_MS } from './process.ts'
import { checkLogs, faultsOfCompacting, faultsOfRearming, faultsOfResuming } from './promises/never-harm.ts'
import { faultsOfOverriding } from './promises/never-harm.ts'
import { checkFinishedMessage, checkToldOnce } from './promises/never-keep-quiet.ts'
import { faultsOfRetrying, faultsOfSpending, isTooManyProbes } from './promises/never-loop.ts'
import { faultsOfBraking, faultsOfGoingOn } from './promises/progress.ts'
import { faultsOfRetryingHeld, wasLeftToFail } from './promises/whole-job.ts'
import { TOKENS_PER_ANSWER } from './provider.ts'
import { admitted, endingOf, goalOf, isContinue, isOurs, isPersons, isReminder, isStop } from './transcript.ts'
import { isWaiting, lastTurn } from './transcript.ts'
import { lastActivity, lastRealTurn, openQuestion, shortfallOf, todosOf, whyUnfinished } from './work.ts'

/** A turn is known by its first row, since a kill can lose a turn and give its number to the next. */
const turnOf = (agent) => lastTurn(agent.log.rows)[0]

const holding = (faults) => Object.keys(faults).filter((why) => faults[why])

/** What a continue with this text, or a re-arm with none, is meant to mend. */
function purposeOf(rows, text = '') {
  if (text.includes('todo list')) return 'todos'
  if (text.includes('last step')) return 'no-answer'
  return shortfallOf(lastTurn(rows)) === 'truncated' ? 'truncated' : 'stop'
}

export class Referee {
  #ledgers = new Map()
  #earlierLedgers = new Map()
  /** Messages of a person that have reached the model. */
  #heard = new WeakSet()
  /** Sessions whose latest reminder may begin a job of its own. */
  #beginJobs = new Set()
  #hadFaultyDisk = false
  /** Turns that met a graceful exit, whatever their logs show. */
  #exited = new WeakSet()
  /** Turns that were aborted in a living process, with that process for as long as only it knows. */
  #aborted = new WeakMap()
  /** Turns, goals and messages whose note a process took to its grave, as its disk would not have it. */
  unnoted = new Set()
  /** Sessions that such a process had loaded. */
  ranUnnoted = new Set()
  /** For each session, the person's messages in the order in which the model is owed them. */
  order = new Map()
  /** Messages that were typed while own state could not be read, and those that reply to a cut-off question. */
  typedBlind = new Set()
  #replies = new WeakMap()
  /** Messages that were queued at a graceful exit, and those typed while a restart held the agent. */
  promised = new Set()
  #duringHandOver = new Set()
  metRestart = new Set()
  /** For each session, when a request of its last failed. */
  failedAt = new Map()
  /** For each session: when a subagent of its first failed. */
  subagentFailures = new Map()
  /** For each call of a loaded session, the end of the process that made it. */
  lostWith = new Map()
  /** For each model, when it last answered a turn's request. */
  answeredAt = new Map()
  /** For each mount of the plugin and each model, the probes that have failed alike with nothing else going on. */
  #probeRuns = new WeakMap()
  /** Turns whose compaction a person stopped. */
  stoppedCompactions = new WeakSet()
  /** For each turn, when it began, and the nudges as they were set when it ended. */
  startedAt = new WeakMap()
  nudgesAtEnd = new WeakMap()
  /** For each session: when the plugin last got it going, and the same only while no person has looked in since. */
  resumedAt = new Map()
  rescuedAt = new Map()
  /** For each session, when its work last moved, or a person gave it a new start. */
  workedAt = new Map()
  /** Sessions that have been finished at some time since a message last said so. */
  wereFinished = new Set()
  /** Agents whose `/autoresume now` has not been answered yet, and the continues that such a command sent. */
  asking = new Set()
  askedFor = new Set()
  #deaths = new Map()
  #killedAt
  /** For each session, how often loading it has killed the host, and how often a host died while it was at that. */
  kills = new Map()
  deathsWhileLoading = new Map()
  /** Rows that lay in the future once the clock had been set back. */
  fromTheFuture = new WeakSet()
  clockWentBack = false
  wasReconfigured = false
  sends = 0
  deleted = new Set()
  /** Goals that a person paused, or whose resume they cancelled, though a kill may have kept that from the log. */
  paused = new Set()

  constructor(world) {
    this.world = world
    this.moves = new Moves(world)
    this.installedAt = world.time.now() + BOOT_MS
  }

  get diskWasFaulty() {
    return this.#hadFaultyDisk || this.world.slots.some((process) => process?.disk)
  }

  ledgerOf(id) {
    if (!this.#ledgers.has(id)) this.#ledgers.set(id, new Ledger(this.world.time))
    return this.#ledgers.get(id)
  }

  /** A kill can keep a person's act from the log, and the plugin then rightly goes on counting from an earlier one. */
  ledgersOf = (id) => [...(this.#earlierLedgers.get(id) ?? []), this.ledgerOf(id)]

  /** A person has written, pressed Continue or set a goal, or a message that they had queued has got its turn. */
  sawAct(id) {
    this.workedAt.set(id, this.world.time.elapsed)
    this.#earlierLedgers.set(id, this.ledgersOf(id))
    this.#ledgers.delete(id)
    this.#probeRuns = new WeakMap()
  }

  sawVisit(id) {
    this.rescuedAt.delete(id)
  }

  /** The work is the person's own from here, even if the plugin got in a moment before them. */
  sawContinuePressed(id) {
    this.sawAct(id)
    this.sawVisit(id)
  }

  sawRequest(agent) {
    const { id, process, log } = agent
    const messages = admitted(lastTurn(log.rows))
    if (!process.alive) return
    const heard = messages.findLast(isPersons)
    if (heard && !this.#heard.has(heard)) {
      this.#heard.add(heard)
      this.sawAct(id)
      // Its turn is in the log for good, and the last ledger has what it took to get it there.
      this.#earlierLedgers.set(id, this.#earlierLedgers.get(id).slice(-1))
    }
    if (!this.ledgerOf(id).sawRequest(messages.some((message) => isContinue(message) || message.source.goalId))) return
    for (const times of [this.resumedAt, this.rescuedAt]) times.set(id, this.world.time.elapsed)
  }

  sawAnswer(agent) {
    agent.failed.all = []
    this.workedAt.set(agent.session.header.parentSession ?? agent.id, this.world.time.elapsed)
    this.answeredAt.set(agent.requested.model, this.world.time.elapsed)
    this.ledgerOf(agent.session.header.parentSession ?? agent.id).tokens += TOKENS_PER_ANSWER
  }

  sawNextStep(agent, step) {
    if (agent.process.alive && step > 1) this.#report(agent, 'a further step', faultsOfGoingOn(this.world, agent))
  }

  sawBrake(agent, step) {
    if (agent.process.alive) this.#report(agent, 'a brake', faultsOfBraking(this.world, agent, step))
  }

  sawStep(agent, what) {
    this.ledgerOf(agent.id).sawStep(what)
  }

  sawSummary(agent, isOurs) {
    const ledger = this.ledgerOf(agent.id)
    ledger.tokens += TOKENS_PER_ANSWER
    // A kill can keep the summary from the log.
    if (isOurs) void agent.process.sleep(BATCH_MS + 1).then(() => ledger.job.compactions++)
  }

  sawFailure(agent, failure) {
    const { time } = this.world
    const parent = agent.session.header.parentSession
    if (agent.session.header.origin) {
      const { firstAt = time.now() } = this.subagentFailures.get(parent) ?? {}
      this.subagentFailures.set(parent, { firstAt })
      agent.failed.all.push({
        failure,
        model: agent.requested.model,
        elapsed: time.elapsed,
        at: time.now(),
        ledger: this.ledgerOf(parent),
      })
    }
    this.failedAt.set(agent.id, this.world.time.elapsed)
    this.ledgerOf(agent.id).failures.push(this.world.time.now())
    this.#probeRuns = new WeakMap()
  }

  hasFailed = (id) => this.failedAt.has(id) || this.subagentFailures.has(id)

  sawHeldRetry(agent) {
    const { origin } = agent.session.header
    if (!agent.process.alive) return
    if (!origin) return this.world.violate(`${agent.id}: a request of a top-level session was held`)
    this.#report(agent, 'a held request', faultsOfRetryingHeld(this.world, agent))
  }

  sawFailureGoThrough(agent, failure) {
    if (agent.process.alive && agent.session.header.origin && wasLeftToFail(this.world, agent, failure))
      this.world.violate(`${agent.id} was left to fail in an outage`)
  }

  sawProbe({ recovery }, model, failure) {
    const { elapsed } = this.world.time
    const runs = this.#probeRuns.get(recovery) ?? new Map()
    const known = runs.get(model)
    const code = failure && `${failure.code} ${failure.status}`
    const run = known && known.code === code ? known : { code, since: elapsed, count: 0 }
    this.#probeRuns.set(recovery, runs.set(model, run))
    if (isTooManyProbes(++run.count, elapsed - run.since, failure) && !run.isReported) {
      run.isReported = true
      this.world.violate(`${model} was probed too often: ${run.count} times in ${elapsed - run.since} ms (${run.code})`)
    }
  }

  sawMessage(message) {
    if (message.event === 'finished') checkFinishedMessage(this.world, message)
    if (message.event !== 'switched') checkToldOnce(this.world, message)
  }

  sawStoppedCompaction(agent) {
    this.stoppedCompactions.add(turnOf(agent))
  }

  addedRound(agent) {
    if (!this.asking.has(agent)) this.world.violate(`${agent.id}: its goal got a round that no person asked for`)
  }

  sawExit(agent) {
    const { hasUnsaved } = agent.process
    if (agent.status !== 'idle') (hasUnsaved ? this.unnoted : this.#exited).add(turnOf(agent))
    for (const { id } of Object.values(agent.queues).flat()) (hasUnsaved ? this.unnoted : this.promised).add(id)
  }

  /** A Stop is final whatever becomes of own state. Only a kill that comes before any write can reach a disk loses it. */
  sawAbort(agent) {
    const { process } = agent
    const isInstant = process.diskFault !== 'read-only'
    const noted = process.alive && isInstant && !process.lifetime.signal.aborted
    const abort = { onlyKnownTo: noted ? undefined : process }
    this.#aborted.set(turnOf(agent), abort)
    if (!isInstant && !agent.session.header.origin) void process.sleep(20).then(() => (abort.onlyKnownTo = undefined))
  }

  sawDeath(process) {
    this.#deaths.set(process.pid, this.world.time.elapsed)
    for (const { session } of this.world.ownStateOf('attempts', process)) {
      this.deathsWhileLoading.set(session, (this.deathsWhileLoading.get(session) ?? 0) + 1)
    }
    this.#hadFaultyDisk ||= !!process.disk
    // A kill that falls into a restart's last moments may find its exit recorded already.
    for (const { queues } of process.restart?.describe() ? process.agents.values() : [])
      for (const { id } of Object.values(queues).flat()) this.metRestart.add(id)
    for (const { id, status, compacting, log } of process.agents.values()) {
      const death = {
        quietMs: this.world.time.now() - lastActivity(lastRealTurn(log.rows)),
        hasUnsaved: process.hasUnsaved,
      }
      for (const { type, data } of log.rows)
        if (type === 'tool/call' && !this.lostWith.has(data.callId)) this.lostWith.set(data.callId, death)
      this.ledgerOf(id).sawDeath()
      // The end of a turn can go down with the host, unwritten.
      const isAtWork = status !== 'idle' || compacting || !endingOf(lastTurn(this.world.logs.get(id)?.rows ?? []))
      if (isAtWork && this.ledgersOf(id).some(({ sends }) => sends > 0)) this.ledgerOf(id).cutOffs++
    }
    for (const agent of process.hasUnsaved ? process.agents.values() : []) {
      this.unnoted.add(turnOf(agent)).add(goalOf(agent.log.rows)?.id)
      this.ranUnnoted.add(agent.id)
    }
  }

  lastDeathBeside = ({ pid }) => Math.max(...[...this.#deaths].map(([other, at]) => (other === pid ? -Infinity : at)))

  sawClockGoBack(ms) {
    const { world } = this
    this.clockWentBack = true
    for (const row of [...world.logs.keys()].flatMap(world.rows)) {
      if (row.time > world.time.now() + ms) this.fromTheFuture.add(row)
    }
  }

  /** Two hosts that try in the same moment cannot know of each other's end. */
  killedBy(id) {
    if (this.#killedAt === this.world.time.elapsed) return
    this.#killedAt = this.world.time.elapsed
    this.kills.set(id, (this.kills.get(id) ?? 0) + 1)
    if (this.kills.get(id) > 2) this.world.violate(`${id}: loading it has killed the host three times`)
  }

  /** Called before the row is in the log. */
  appending({ stored, process, rows, live }, type, data) {
    const { world } = this
    const { id, origin } = stored.header
    if (!process.alive) return
    if (world.gone.has(id) && !process.exiting) world.violate(`${id}: ${type} was written to a log that is gone`)
    if (!live || origin || world.gone.has(id)) return
    if (/^(turn|step|tool|goal)\//.test(type)) this.workedAt.set(id, world.time.elapsed)
    if (type === 'turn/start') this.ledgerOf(id).sawTurnStart()
    if (type === 'step/start' && !this.startedAt.has(lastTurn(rows)[0]))
      this.startedAt.set(lastTurn(rows)[0], world.time.elapsed)
    if (type === 'turn/end') this.nudgesAtEnd.set(lastTurn(rows)[0], { ...world.settings.nudge })
    if (data.inserted?.some(isReminder)) this.#sawReminder(process, id, rows)
    if (type === 'user/message' && isReminder(data) && this.#beginJobs.has(id)) this.ledgerOf(id).beginJob()
    const mayBeginWork = ['turn/start', 'goal/change', 'agent/inbox/spliced'].includes(type)
    if (mayBeginWork && world.phone.isOn && lastRealTurn(rows).length > 0 && !whyUnfinished(world, id))
      this.wereFinished.add(id)
  }

  /** A job is surely not over while a question is open, or its owner is shown that it will go on. */
  #sawReminder({ recovery }, id, rows) {
    const isOpen = openQuestion(this.world, rows) || recovery?.index.get(id)?.status.standing === 'waiting'
    if (isOpen) this.#beginJobs.delete(id)
    else this.#beginJobs.add(id)
  }

  wasCutOff = (turn) => !endingOf(turn) || this.#exited.has(turn[0])

  wasAborted = (turn) => isStop(endingOf(turn)) || this.#aborted.has(turn[0])

  /** The same, where the plugin has had a way to know. */
  isKnownAborted(turn) {
    const { onlyKnownTo } = this.#aborted.get(turn[0]) ?? { onlyKnownTo: { alive: false } }
    return isStop(endingOf(turn)) || (onlyKnownTo?.alive ?? true)
  }

  typed(agent, message) {
    const turn = lastTurn(agent.log.rows)
    this.sawAct(agent.id)
    const order = this.order.get(agent.id) ?? []
    const earlierReply = agent.inbox.nextTurn.includes(this.#replies.get(turn[0]))
    const replies = agent.status === 'idle' && isWaiting(turn) && !this.isKnownAborted(turn) && !earlierReply
    if (replies) this.#replies.set(turn[0], message)
    const heard = admitted(agent.log.rows).map(({ id }) => id)
    const place = replies ? order.findLastIndex((id) => heard.includes(id)) + 1 : order.length
    this.order.set(agent.id, order.toSpliced(place, 0, message.id))
    if (agent.locked) this.#duringHandOver.add(agent.id)
    if (agent.process.diskFault === 'unreadable' || this.unnoted.has(turn[0])) this.typedBlind.add(message.id)
  }

  sent(agent, message) {
    if (!agent.process.alive) return
    this.sends++
    if (isContinue(message)) return this.#resumed(agent, 'a continue', message.id, message.content[0].text)
    if (isOurs(message) && agent.status === 'idle' && !agent.inbox.nextTurn[0])
      this.world.violate('a note started a turn')
    if (!isOurs(message)) this.ledgerOf(agent.id).sends++
    // Behind an armed goal, or input sent during a hand-over, the host itself would have run the queue.
    const wouldHaveRun = agent.armed || this.#duringHandOver.has(agent.id)
    if (agent.status === 'idle' && !wouldHaveRun && !this.askedFor.has(agent.inbox.nextTurn[0]?.id))
      this.#checkPerson(agent, 'a restored message')
  }

  /** A person's message that the plugin has put back ahead of others. That starts no turn by itself. */
  putInFront(agent) {
    if (agent.process.alive) this.ledgerOf(agent.id).sends++
  }

  rearmed(agent) {
    if (!agent.process.alive) return
    this.sends++
    this.#report(agent, 'a re-arm', faultsOfRearming(this.world, agent))
    this.#resumed(agent, 'a re-arm')
  }

  compacts(agent) {
    if (!agent.process.alive) return
    this.sends++
    this.ledgerOf(agent.id).sends++
    this.#checkPerson(agent, 'a compaction')
    this.#report(agent, 'a compaction', faultsOfCompacting(this.world, agent))
  }

  checkLogs = () => checkLogs(this.world)

  /** `faults` says of each fault whether it holds. */
  #report({ id }, what, faults) {
    for (const why of holding(faults)) this.world.violate(`${id}: ${what} was sent ${why}`)
  }

  #checkPerson(agent, what, id?) {
    this.#report(agent, what, faultsOfOverriding(this.world, agent, id))
    if (this.asking.has(agent)) this.askedFor.add(id ?? 'nothing queued')
  }

  #resumed(agent, what, id?, text?) {
    const { world, moves } = this
    const { rows } = agent.log
    const ledger = this.ledgerOf(agent.id)
    this.#report(agent, what, { 'to a running agent': agent.status !== 'idle' })
    this.#checkPerson(agent, what, id)
    if (this.asking.has(agent) || this.askedFor.has(id)) return void ledger.sends++
    const send = { kind: purposeOf(rows, text), fromRow: rows.length, todos: todosOf(rows) }
    // One that never started is being woken, not sent again.
    const isWaking = lastTurn(rows).some(({ data }) => data.inserted?.some((message) => message.id === id))
    this.#report(agent, what, faultsOfResuming(world, agent, send, isWaking))
    if (!isWaking) {
      this.#report(agent, what, faultsOfSpending(world, agent, send))
      // A wait belongs to its model. With a fallback, only the request shows where a continue goes.
      const failedOn = rows.findLast(({ type }) => type === 'request/header')?.data.header.config.model
      const faults = faultsOfRetrying(world, agent, failedOn)
      if (moves.isOn) for (const why of holding(faults)) moves.faultUnlessMoved(agent, `after ${what} ${why}`)
      else if (agent.route.model === failedOn) this.#report(agent, what, faults)
    }
    ledger.sawSend(send)
  }
}
