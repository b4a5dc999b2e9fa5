// The referee's part on models: where each request goes, against what the person chose and what the providers did.
import { whyKeptFrom } from './consent.ts'
import { nameOf, ROUTE } from './provider.ts'
import { commandsIn, endingOf, turnsOf } from './transcript.ts'
import { isAct } from './work.ts'

const requestsIn = (rows) => rows.flatMap(({ type, data }) => (type === 'request/header' ? data.header.config : []))

/** The rows since a person last wrote, pressed Continue or set a goal, or a message that they had queued got its turn. */
function thisPrompt(rows) {
  return rows.slice(rows.findLastIndex(isAct) + 1)
}

export class Moves {
  /** For each session, every model that its person has chosen. */
  #chosen = new Map()
  /** For each agent: a pick that its next request owes, and what its picker showed at its last request. */
  #owed = new WeakMap()
  #shown = new WeakMap()
  /** What is wrong with a continue, unless it proves to go to another model. */
  #unlessMoved = new WeakMap()
  /** For each session, how often its person has picked or asked to go back. */
  #wishes = new Map()

  constructor(world) {
    this.world = world
  }

  get isOn() {
    return this.world.settings.fallback.models.length > 0
  }

  #isChosen = (id, { model }) => model === ROUTE.model || !!this.#chosen.get(id)?.has(model)

  sawWish(id) {
    this.#wishes.set(id, (this.#wishes.get(id) ?? 0) + 1)
  }

  sawPick(agent, route) {
    this.sawWish(agent.id)
    this.#chosen.set(agent.id, new Set([...(this.#chosen.get(agent.id) ?? []), route.model]))
    // The picker sends nothing for the model that it shows, and on host 0.1.0 a pick that is taken back leaves no trace.
    if (route.model === agent.route.model) return
    const isTakenBack = this.#owed.has(agent) && route.model === this.#shown.get(agent)
    if (!this.#owed.has(agent)) this.#shown.set(agent, agent.route.model)
    if (isTakenBack) this.#owed.delete(agent)
    else this.#owed.set(agent, route)
  }

  faultUnlessMoved(agent, why) {
    this.#unlessMoved.set(agent, { why, from: requestsIn(agent.log.rows).at(-1), at: this.world.time.elapsed })
  }

  /** Any request, as it leaves the host. */
  sawDeparture(agent, request) {
    const id = agent.session.header.parentSession ?? agent.id
    const why = agent.process.alive && !this.#isChosen(id, request) && whyKeptFrom(this.world.rows(id), request.model)
    if (why) this.world.violate(`${agent.id}: a ${request.purpose ?? 'step'} went to ${nameOf(request)} ${why}`)
  }

  /** The first try of a step. */
  sawRequest(agent) {
    const { world } = this
    const { id, requested, log } = agent
    const fault = (why) => world.violate(`${id}: a request went to ${nameOf(requested)} ${why}`)
    const [owed, doubt, last] = [this.#owed.get(agent), this.#unlessMoved.get(agent), requestsIn(log.rows).at(-1)]
    this.#owed.delete(agent)
    this.#unlessMoved.delete(agent)
    if (owed && owed.model !== requested.model) fault(`though the person had picked ${nameOf(owed)}`)
    const isShownMended = ({ model, answered, elapsed }) => answered && model === requested.model && elapsed >= doubt.at
    const isSettled = doubt?.why.includes('key') && world.provider.probes.some(isShownMended)
    if (doubt?.from.model === requested.model && !owed && !isSettled) fault(doubt.why)
    if (agent.session.header.origin || !last || last.model === requested.model) return

    const models = requestsIn(thisPrompt(log.rows)).map(({ model }) => model)
    const arrivals = models.filter(
      (model, index) => index > 0 && model === requested.model && model !== models[index - 1],
    )
    const most = (requested.model === ROUTE.model ? 3 : 4) + (this.#wishes.get(id) ?? 0)
    if (arrivals.length >= most && !(requested.model === ROUTE.model && this.#wishes.has(id))) fault('once too often')
    if (!this.#isChosen(id, requested)) this.#checkMove(agent, fault)
  }

  #checkMove({ id, requested, log: { rows } }, fault) {
    const { settings, provider, conversationTokens } = this.world
    const ownFailure = rows.findLastIndex(
      ({ data }) => data.reason?.kind === 'error' && data.reason.error.code !== 'UNKNOWN',
    )
    // A subagent's failure can move its job too.
    const failedAt = Math.max(
      ownFailure,
      rows.findLastIndex(({ data }) => data.inserted?.[0]?.id.endsWith('-move-note')),
    )
    const before = commandsIn(rows.slice(0, Math.max(failedAt, 0)))
    const isOff = before.findLast((word) => word.startsWith('fallback')) === 'fallback off'
    if (!settings.fallback.models.includes(nameOf(requested))) fault('which is not listed')
    // A kill can keep the failure from the log.
    // One that an exit caused looks like the provider's where the disk would not take the exit's record.
    const { referee } = this.world
    const seemedToFail = turnsOf(rows).some((turn) => referee.unnoted.has(turn[0]) && endingOf(turn)?.error)
    if (!referee.hasFailed(id) && !seemedToFail) fault('with no failure')
    if (isOff && !commandsIn(rows.slice(failedAt)).includes('fallback on')) fault('with the fallback off')
    if (rows[failedAt]?.data.reason?.error.message.includes('policy')) fault('after a refusal on policy')
    const hasAnswered = provider.probes.some(({ model, answered }) => answered && model === requested.model)
    if (!hasAnswered && !referee.answeredAt.has(requested.model)) fault('though it had answered nothing')
    if (conversationTokens > provider.windows.get(requested.model)) fault('which is too small')
  }

  /** Once every provider has been well for hours. */
  checkEnd(id, { fallback }) {
    // No probe can show that a model with a quirk is back.
    if (fallback?.back === 'answer' && this.world.provider.quirks.size === 0)
      this.world.violate(`${id}: it still waits for a model that is well`)
  }

  checkWayBack(id, { fallback }) {
    const rows = this.world.rows(id)
    const last = rows.findLast(({ type }) => type === 'request/header' || type === 'model/selection')?.data
    const route = last?.header?.config ?? last ?? ROUTE
    const isNoted = this.world.ownState('sessions').some((note) => note.session === id && note.fallback)
    if (!this.#isChosen(id, route) && !isNoted && !fallback)
      this.world.violate(`${id}: it is on ${nameOf(route)} with no way back`)
  }
}
