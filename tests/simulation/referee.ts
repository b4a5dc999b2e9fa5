// The promises of the design, checked at each thing that the plugin sends, after each step, and at the end.
import { REASONS } from '../../src/core/reasons.ts'
import { continuesOf } from './tally.ts'
import { admitted, endingOf, goalOf, isOurs, isPersons, isWaiting, lastTurn, queuesOf } from './transcript.ts'

const commandsIn = (rows) => rows.flatMap(({ type, data }) => (type === 'command/run' ? data.args.trim() : []))
const isStop = (ending) => ending?.reason?.kind === 'user'
const streak = (list, fits) => list.length - 1 - list.findLastIndex((item) => !fits(item))

export class Referee {
  /** Turns, as `session:number`, that produced output or met a graceful exit, whatever their logs show. */
  #spoke = new Set()
  #exited = new Set()
  /** For each session, the person's messages in the order typed. */
  #typed = new Map()
  /** Messages that were queued at a graceful exit, and those typed while a restart held the agent. */
  #promised = new Set()
  #duringHandOver = new Set()
  #failedAt = new Map()
  deleted = new Set()
  /** Goals that a person paused, or whose resume they cancelled, though a kill may have kept that from the log. */
  paused = new Set()

  constructor(world) {
    this.world = world
  }

  #key = (agent) => `${agent.id}:${lastTurn(agent.log.rows)[0]?.data.turn}`

  sawOutput(agent) {
    this.#spoke.add(this.#key(agent))
  }

  sawExit(agent) {
    if (agent.log.isOpen) this.#exited.add(this.#key(agent))
    for (const { id } of Object.values(agent.queues).flat()) this.#promised.add(id)
  }

  sawFailure(agent) {
    this.#failedAt.set(agent.id, this.world.time.elapsed)
  }

  typed(agent, message) {
    this.#typed.set(agent.id, [...(this.#typed.get(agent.id) ?? []), message.id])
    if (agent.locked) this.#duringHandOver.add(agent.id)
  }

  sent(agent, message) {
    if (!agent.process.alive) return
    if (isOurs(message) && !message.id.endsWith('-note')) return this.#checkContinue(agent, 'a continue')
    if (isOurs(message) && agent.status === 'idle' && !agent.inbox.nextTurn[0])
      this.world.violate('a note started a turn')
    // Behind an armed goal, or input sent during a hand-over, the host itself would have run the queue.
    if (agent.status === 'idle' && !agent.armed && !this.#duringHandOver.has(agent.id))
      this.#checkPerson(agent, 'a restored message')
  }

  rearmed(agent) {
    if (!agent.process.alive) return
    const goal = goalOf(agent.log.rows)
    if (goal.byPerson || goal.phase === 'blocked') this.world.violate(`${agent.id}: a ${goal.phase} goal was revived`)
    if (goal.rounds >= goal.maxGoalRounds) this.world.violate(`${agent.id}: a goal with no round left was re-armed`)
    this.#checkContinue(agent, 'a re-arm')
  }

  /** Gives true when a person asked for it. */
  #checkPerson(agent, what) {
    const turn = lastTurn(agent.log.rows)
    const fault = (why) => this.world.violate(`${agent.id}: ${what} was sent ${why}`)
    const asked = commandsIn(turn).includes('now')
    if (isWaiting(turn) && !isStop(endingOf(turn))) fault('over a waiting question or approval')
    if (asked) return true
    if (isStop(endingOf(turn))) fault('after a Stop')
    if (commandsIn(agent.log.rows).findLast((word) => word === 'off' || word === 'on') === 'off') fault('while off')
    return false
  }

  #checkContinue(agent, what) {
    const { settings, time, provider } = this.world
    const fault = (why) => this.world.violate(`${agent.id}: ${what} was sent ${why}`)
    if (agent.status !== 'idle') fault('to a running agent')
    if (this.#checkPerson(agent, what)) return
    const since = lastTurn(agent.log.rows)
    const cancelledAt = since.findLastIndex((row) => commandsIn([row]).includes('cancel'))
    if (cancelledAt >= 0 && !admitted(since.slice(cancelledAt)).some(isPersons)) fault('after a cancel')

    const { continues: all, last } = continuesOf(agent.log.rows)
    // One that never started is being woken, not sent again.
    if (what === 'a continue' && all.at(-1)?.id && !all.at(-1).turn) return
    const continues = all.filter(({ turn }) => turn)
    const exited = this.#exited.has(this.#key(agent))
    const failure = exited ? undefined : last?.ending?.error
    if (continues.length >= settings.maxResumesPerPrompt * 10) fault('beyond the total budget')
    if (continues.filter(({ turn }) => !turn.finishedStep).length >= settings.maxResumesPerPrompt)
      fault('beyond the budget')
    if (failure) {
      if (failure.code === 'AUTH') fault('after a permanent failure')
      if (time.now() < Math.max(failure.statedUntil ?? 0, last.at + (failure.providerRetryAfterMs ?? 0)))
        fault('too soon')
      const probed = provider.probes.some(
        ({ elapsed, answered }) => answered && elapsed >= this.#failedAt.get(agent.id),
      )
      const silent = streak(continues, ({ turn, outputSince }) => turn.ending?.error && !outputSince)
      const unfinished = continues.slice(continues.findLastIndex(({ turn }) => turn.ending?.kind === 'completed') + 1)
      const paid = failure.status === 402 && unfinished.some(({ after }) => after?.ending?.error?.status === 402)
      if (!probed && !this.world.clockWentBack && (silent >= settings.maxResumeAttempts || paid))
        fault('with its attempts used up and no probe answered')
    } else if (last?.ending?.kind === 'interrupted') {
      const silentKill = continues.at(-1)?.turn === last && !this.#spoke.has(this.#key(agent)) && !exited
      const recent = continues.filter(
        ({ at, after }) => after?.ending?.kind === 'interrupted' && last.at - at < settings.restartLoopDecayMs,
      )
      const stayedUp = time.now() - agent.process.readyAt >= settings.restartLoopDecayMs
      if ((silentKill || recent.length >= 3) && !stayedUp) fault('into a restart loop')
    }
  }

  checkLogs() {
    for (const [id, { rows }] of this.world.logs) {
      const messages = admitted(rows)
      const ids = messages.map((message) => message.id)
      if (new Set(ids).size < ids.length) this.world.violate(`${id}: a message entered twice: ${ids}`)
      if (ids.some((entered) => this.deleted.has(entered))) this.world.violate(`${id}: a deleted message was sent`)
      const order = messages.filter(isPersons).map((message) => this.#typed.get(id).indexOf(message.id))
      if (order.some((place, index) => place < order[index - 1])) this.world.violate(`${id}: messages were reordered`)
      if (admitted(lastTurn(rows)).filter((message) => isOurs(message) && !message.id.endsWith('-note')).length > 1) {
        this.world.violate(`${id}: two continues in one turn`)
      }
    }
  }

  checkNothingLost(id, status) {
    const rows = this.world.rows(id)
    const known = new Set([...admitted(rows), ...Object.values(queuesOf(rows)).flat()].map((message) => message.id))
    // After a clock change our own last rows can look like a stranger's. The record then keeps the messages.
    const recorded = this.world.clockWentBack ? this.world.ownState('sessions') : []
    for (const { message } of recorded.flatMap(({ dropped }) => dropped?.messages ?? [])) known.add(message.id)
    for (const typed of (this.#typed.get(id) ?? []).filter(
      (messageId) => !known.has(messageId) && !this.deleted.has(messageId),
    )) {
      const inserted = rows.findLastIndex(({ data }) => data.inserted?.some((message) => message.id === typed))
      // The host itself drops a message when a Stop falls between its claim and its admission.
      const lostByHost = inserted < 0 || rows.slice(inserted).some(({ data }) => isStop(data.reason))
      // What a kill swallowed stays in a log that is left alone, and comes back with the person's next message.
      const leftInLog = status.code === 'written-elsewhere' && admitted(lastTurn(rows)).length === 0
      if (!(lostByHost || leftInLog) || this.#promised.has(typed)) this.world.violate(`${id}: ${typed} was lost`)
    }
  }

  /** Call once the faults have ended and the plugin has had hours to act. */
  checkEnd(id, status) {
    const { world } = this
    const rows = world.rows(id)
    const fault = (why) => world.violate(`${id}: ${why} (${JSON.stringify(status)})`)
    const queued = Object.values(queuesOf(rows)).flat()
    const turn = lastTurn(rows)
    const ending = endingOf(turn)
    const goal = goalOf(rows)
    const { continues } = continuesOf(rows)
    const inserts = rows.flatMap(({ data }) => data.inserted?.filter(isPersons).map((message) => message.id) ?? [])
    const repeated = new Set(inserts).size < inserts.length
    const tried = (least) => continues.length >= least || repeated
    const oldest = Math.min(...rows.map(({ time }) => time))
    const longGone = world.time.now() - oldest > Math.min(world.settings.maxWaitMs, world.settings.scanWindowMs)
    const justified = {
      completed: () => ending?.kind === 'completed' || ending === undefined,
      answered: () =>
        turn.some(({ type, data }) => type === 'assistant/message' && data.message.content[0].type === 'text'),
      'no-turn': () => !rows.some(({ type }) => type === 'step/start'),
      running: () => isWaiting(turn),
      question: () => isWaiting(turn),
      'plan-review': () => isWaiting(turn),
      approval: () => isWaiting(turn),
      queued: () =>
        queued.some(isPersons) || world.ownState('sessions').some((note) => note.session === id && note.dropped),
      'goal-armed': () => this.deleted.size > 0,
      stopped: () => isStop(ending),
      permanent: () => ending?.error?.code === 'AUTH',
      ended: () => ending?.kind === 'blocked',
      cancelled: () => commandsIn(turn).includes('cancel'),
      off: () => commandsIn(rows).includes('off'),
      'goal-inactive': () =>
        goal.byPerson || goal.phase === 'blocked' || !admitted(turn).some(({ source }) => source.goalId === goal.id),
      'out-of-rounds': () => goal.rounds >= goal.maxGoalRounds,
      'silent-kill': () => tried(2),
      'restart-loop': () => tried(3),
      budget: () => tried(world.settings.maxResumesPerPrompt),
      'total-budget': () => tried(world.settings.maxResumesPerPrompt * 10),
      'top-up': () => ending?.error?.status === 402 && tried(1),
      'work-refused': () => tried(3),
      'too-old': () => longGone,
      'too-far': () => longGone,
      'waited-out': () => longGone,
      // A dead owner's claim is pruned in the end, and its rows then look like a stranger's.
      'written-elsewhere': () => world.clockWentBack || longGone,
    }
    if (status.action !== 'none') fault('work is still planned')
    else if (!justified[status.code]?.()) fault('the reason does not fit what happened')
    if (!status.reason.startsWith(REASONS[status.code])) fault('no reason is stated')

    const sinceGoal = rows.slice(
      rows.findLastIndex(({ type, data }) => type === 'goal/change' && data.operation !== 'pause'),
    )
    const ended = sinceGoal.some(
      ({ type, data }) =>
        isStop(data.reason) ||
        data.reason?.kind === 'blocked' ||
        data.reason?.error?.code === 'AUTH' ||
        (type === 'command/run' && data.args.trim() === 'cancel'),
    )
    const mayGoOn = goal && !this.paused.has(goal.id) && goal.phase !== 'blocked' && goal.rounds < goal.maxGoalRounds
    const stranded = ['completed', 'answered'].includes(status.code) && mayGoOn
    if (stranded && !ended && !longGone && admitted(sinceGoal).some(({ source }) => source.goalId))
      fault('a goal was left disarmed')
  }
}
