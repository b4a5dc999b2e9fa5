import { dirname } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { PLUGIN_NAME, type Route, type Selection, type SessionHeader } from '../log/events.ts'
import { toEvent, toHeader } from '../log/to-event.ts'
import { abortOf } from './aborts.ts'
import { compact } from './compaction.ts'
import { keptOf } from './holds.ts'
import { conversationOf } from './models.ts'
import { askingOf } from './questions.ts'
import { giveOwnModel, ownModelOf } from './rerouting.ts'
import {
  leaveSelection,
  newPick,
  presentSelection,
  select,
  selectorOf,
  shownSelection,
  unloggedPick,
} from './selection.ts'
import { type GoalView, required, service } from './services.ts'
import type { HostMessage, LiveSession } from './types.ts'

type AgentMessage = Parameters<Agent['followup']>[0]

interface Row {
  type: string
  data?: { inserted?: HostMessage[]; allowedModels?: Route[] }
}

/** 0.1.0 has `events`. Later hosts have the other two. */
interface AnySession {
  events?: readonly Row[]
  snapshotEvents?(from?: number): readonly Row[]
  inheritedEventCount?: number
}

const FIRST_PRODUCER_KIND_FORMAT = 4
const SUMMARY_LENGTH = 120

/** Later hosts keep a fork's cut beside the header, not in it. */
export function headerOf(raw: unknown, inheritedEventCount: number | undefined): SessionHeader {
  const header = toHeader(raw)
  if (!header) throw new Error('the host gave a session with no header')
  return { ...header, seedLength: inheritedEventCount ?? header.seedLength }
}

/** Format 4 refuses the first shape, and the migration of an older log refuses the second, or any further key. */
function noticeSource(format: number, summary: string): object {
  const notice = { form: 'notice', summary: summary.slice(0, SUMMARY_LENGTH) }
  if (format < FIRST_PRODUCER_KIND_FORMAT) return { kind: 'plugin', plugin: PLUGIN_NAME, ...notice }
  return { kind: `plugin:${PLUGIN_NAME}`, ...notice }
}

function lock(agent: Agent): (() => void) | undefined {
  let release: (() => void) | undefined
  const hold = (signal: AbortSignal): Promise<void> =>
    new Promise((resolve) => {
      release = resolve
      signal.addEventListener('abort', () => resolve(), { once: true })
    })
  try {
    agent.runMaintenance(hold).catch(() => undefined)
  } catch {
    // Busy, perhaps with maintenance of its own, which also reads as idle.
  }
  return release
}

export function liveSession(ctx: Context, agent: Agent): LiveSession {
  const session = agent.session as unknown as AnySession
  const header = headerOf(agent.session.header, session.inheritedEventCount)
  function rows(from: number): readonly Row[] {
    const found = session.snapshotEvents?.(from) ?? session.events?.slice(from)
    if (!found)
      throw new Error("the host offers neither snapshotEvents nor events, so a loaded session's log is unknown")
    return found
  }
  function goal(): GoalView {
    const found = required(ctx, 'goals').get(agent)
    if (!found) throw new Error('the host knows no goal for this session')
    return found
  }
  function unusedPick(): Selection | undefined {
    const last = rows(0).findLast(({ type }) => type === 'model/selection' || type === 'request/header')
    return last?.type === 'model/selection' ? (last.data as Selection) : undefined
  }
  const own = (message: HostMessage): AgentMessage => message as unknown as AgentMessage
  return {
    id: header.id,
    header,
    lasting: keptOf(agent).lasting,
    heldRequest: () => keptOf(agent).request,
    ownModel: () => ownModelOf(agent) ?? presentSelection(agent),
    events: (from) => rows(from).map((row, index) => toEvent(row, from + index)),
    isRunning: () => agent.status !== 'idle',
    abort: () => abortOf(agent),
    asking: () => askingOf(agent),
    logFolder() {
      const path = service(ctx, 'sessionPersistence')?.locate?.(agent.session.header)?.path
      return path && dirname(path)
    },
    queue: () => [
      ...agent.inbox.nextStep.map((message) => ({ list: 'next-step' as const, message: { ...message } })),
      ...agent.inbox.nextTurn.map((message) => ({ list: 'next-turn' as const, message: { ...message } })),
    ],
    findMessage: (id) =>
      rows(0)
        .flatMap((row) => (row.type === 'agent/inbox/spliced' && row.data?.inserted) || [])
        .findLast((message) => message.id === id),
    notice: (id, text, summary) => ({
      id,
      role: 'user',
      content: [{ type: 'text', text }],
      source: noticeSource(header.version, summary),
    }),
    send: (list, message) => (list === 'next-turn' ? agent.followup(own(message)) : agent.steer(own(message))),
    park: (list, message, place) => agent.inbox[place === 'first' ? 'prepend' : 'append'](list, own(message)),
    remove: (id) => void agent.inbox.remove(id as AgentMessage['id']),
    flush: async () => void (await required(ctx, 'sessions').flush(agent.session)),
    isGoalArmed() {
      const { phase, activation } = service(ctx, 'goals')?.get(agent) ?? {}
      return phase === 'active' && activation === 'armed'
    },
    rearmGoal() {
      const { id, revision } = goal()
      required(ctx, 'goals').resume(agent, { id, revision })
    },
    disarmGoal: () => void required(ctx, 'goals').disarm(agent),
    addGoalRound() {
      const { id, revision, roundsStarted } = goal()
      required(ctx, 'goals').edit(agent, { id, revision }, { maxGoalRounds: roundsStarted + 1 })
    },
    compact: (signal) => compact(ctx, agent, signal),
    async unloggedPick() {
      const shown = await unloggedPick(ctx, agent)
      return shown && { provider: shown.provider, model: shown.model }
    },
    shownModel: () => shownSelection(ctx, agent),
    newPick: () => newPick(ctx, agent),
    leaveModel: () => leaveSelection(agent, unusedPick()),
    select: (selection) =>
      selection && header.subagent && !selectorOf(agent) ? giveOwnModel(agent, selection) : select(agent, selection),
    selected: () => selectorOf(agent)?.current(),
    conversation: () => conversationOf(ctx, agent),
    subagentModels: () =>
      rows(0).findLast(({ type }) => type === 'subagent/model-selection-policy')?.data?.allowedModels,
    lock: () => lock(agent),
    // The kind of caller that a host does not know sees only jobs with no owner.
    commands: () =>
      [agent, header.id]
        .flatMap((caller) => service(ctx, 'jobs')?.list(caller) ?? [])
        .filter((job) => job.status === 'running' && (job.ownerSession ?? job.owner) === header.id),
  }
}
