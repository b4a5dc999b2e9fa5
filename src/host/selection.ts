/**
 * One session's model. A host with `agent.model` logs each choice, ours like a person's. From 0.1.5 a person's pick is
 * logged. 0.1.0 has a picker that shows the last pick made in this process, or else the last request's model, and tells
 * nobody of a change.
 */
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { isSameRoute, type Selection } from '../log/events.ts'
import { isHeadless } from './lifecycle.ts'
import { service } from './services.ts'

interface Selector {
  current(): Selection | undefined
  select(selection: Selection): unknown
}

interface Picker {
  /** A pick from before the switch. The picker goes on showing it, so it is no news. */
  standing?: Selection
  /** What it showed when last asked, and what the log said then. */
  seen?: { shown: Selection; logged?: Selection }
  /** Until this is done, a standing pick cannot be told from a new one. */
  learning?: Promise<unknown>
}

/** The answer comes with a list of all models, which an adapter may be slow to give. A request may be waiting. */
const PICKER_DEADLINE_MS = 5000

/** The host keeps a pick through a config reload, so we must too. */
const PICKERS = Symbol.for('dsh-autoresume.pickers')
const pickers = ((globalThis as { [PICKERS]?: WeakMap<Agent, Picker> })[PICKERS] ??= new WeakMap<Agent, Picker>())

function pickerOf(agent: Agent): Picker {
  const picker = pickers.get(agent) ?? {}
  pickers.set(agent, picker)
  return picker
}

export const selectorOf = (agent: Agent): Selector | undefined => (agent as { model?: Selector }).model

export const toSelection = ({ provider, model, reasoningEffort }: Selection): Selection =>
  reasoningEffort === undefined ? { provider, model } : { provider, model, reasoningEffort }

export const isSameSelection = (a: Selection, b: Selection | undefined): boolean =>
  isSameRoute(a, b) && a.reasoningEffort === b?.reasoningEffort

function loggedSelection(agent: Agent): Selection | undefined {
  const config = agent.session.requestHeader()?.config
  return config && toSelection(config)
}

/** The model of its last request, or else the one that it was created with. */
export function presentSelection(agent: Agent): Selection | undefined {
  const { provider, model } = (agent as { options?: Partial<Selection> }).options ?? {}
  return loggedSelection(agent) ?? (provider && model ? { provider, model } : undefined)
}

/** The logged model, less an effort that the model's adapter filled in. Nobody chose that one. */
function chosenSelection(agent: Agent): Selection | undefined {
  const [logged, isDefault] = [loggedSelection(agent), agent.session.requestHeader()?.adapterDefaults?.reasoningEffort]
  return logged && isDefault ? { provider: logged.provider, model: logged.model } : logged
}

/** What the picker shows if nobody has touched it. */
export const expectedSelection = (agent: Agent): Selection | undefined =>
  pickerOf(agent).standing ?? loggedSelection(agent)

/**
 * Whether only this proposal can tell of a pick. Where picks are logged, one from before our switch is proposed again and
 * again. A headless host proposes its first model for every request, and nobody can pick another.
 */
export const mayBePick = (ctx: Context, agent: Agent, proposed: Selection): boolean =>
  !service(ctx, 'sessionController') &&
  !isHeadless(ctx) &&
  !isSameSelection(proposed, expectedSelection(agent)) &&
  !isSameSelection(proposed, pickerOf(agent).standing ?? chosenSelection(agent))

/** The call would load a stored session, so it is made only of one that is loaded. */
async function askPicker(ctx: Context, agent: Agent): Promise<Selection | undefined> {
  const asking = service(ctx, 'apiProxy')?.sessions?.models({ rpcId: randomUUID(), payload: { sessionId: agent.id } })
  const answer = asking && (await Promise.race([asking, sleep(PICKER_DEADLINE_MS, undefined, { ref: false })]))
  const current = answer?.result.value?.current
  return current && toSelection(current)
}

export const shownSelection = async (ctx: Context, agent: Agent): Promise<Selection | undefined> =>
  (await askPicker(ctx, agent)) ?? expectedSelection(agent)

export async function unloggedPick(ctx: Context, agent: Agent): Promise<Selection | undefined> {
  const picker = pickerOf(agent)
  const shown = await askPicker(ctx, agent)
  if (!shown) return undefined
  picker.seen = { shown, logged: loggedSelection(agent) }
  return isSameSelection(shown, picker.standing) ? picker.seen.logged : shown
}

/** Each new pick is given once. `otherwise` stands in where there is no picker to ask. */
export async function newPick(ctx: Context, agent: Agent, otherwise?: Selection): Promise<Selection | undefined> {
  const picker = pickerOf(agent)
  const before = loggedSelection(agent)
  const shown = (await askPicker(ctx, agent)) ?? otherwise
  await picker.learning
  // A switch that was logged meanwhile has moved the picker by itself.
  const isFollowingLog = !picker.standing && !!shown && isSameSelection(shown, before)
  if (!shown || isFollowingLog || isSameSelection(shown, expectedSelection(agent))) return undefined
  return (picker.standing = shown)
}

/** Call it as our switch away from `proposed` is logged. If the picker does not follow, that was a pick. */
export function learnStandingPick(ctx: Context, agent: Agent, proposed: Selection): void {
  const picker = pickerOf(agent)
  picker.learning = askPicker(ctx, agent).then(
    (shown) => shown && isSameSelection(shown, proposed) && (picker.standing = shown),
    () => undefined,
  )
}

/** Gives the session's model, which it is about to leave. `picked` is a logged pick that no request has followed. */
export function leaveSelection(agent: Agent, picked: Selection | undefined): Selection | undefined {
  const current = selectorOf(agent)?.current() ?? picked
  if (current) return toSelection(current)
  const [picker, logged] = [pickerOf(agent), loggedSelection(agent)]
  // The two differ where another plugin sends the picked model's requests elsewhere.
  const shown = logged && isSameSelection(logged, picker.seen?.logged) ? picker.seen?.shown : undefined
  picker.standing = shown && !isSameSelection(shown, logged) ? shown : undefined
  return picker.standing ?? chosenSelection(agent)
}

/** With nothing, the session is left to its picker again. Without `agent.model`, `rerouting.ts` does the switching. */
export function select(agent: Agent, selection: Selection | undefined): void {
  const selector = selectorOf(agent)
  if (!selection) pickers.delete(agent)
  else if (selector && !isSameRoute(selection, selector.current())) selector.select(selection)
}
