/** All that the plugin asks of DSH. The files beside this one are the only ones that know that host versions differ. */
import type { Hold } from '../core/hold.ts'
import type { Asked } from '../core/history/unlogged-wait.ts'
import type { DroppedMessage, SessionNote } from '../core/note.ts'
import type { Conversation, ModelFacts } from '../core/situation.ts'
import type { Failure, InboxList, LogEvent, Route, Selection, SessionHeader } from '../log/events.ts'

/** A message in the host's own shape. We only carry it. */
export type HostMessage = DroppedMessage['message']

/** `logged`: the log tells how it went. `impossible`: nothing can go, or the preset cannot compact. `stopped`: by a person. */
export type Compacted = 'logged' | 'impossible' | 'stopped'

/** A request that has failed, and whose turn is waiting for our word. */
export interface HeldRequest {
  failure: Failure
  /** Settles when it ends, by our word or by an abort of its turn. */
  over: Promise<unknown>
  /** Has the host make the request again, or lets the failure through. */
  end(again: boolean): void
}

/** Neither may throw. */
export interface Holding {
  wants(session: LiveSession): boolean
  /** Also called for each request that was held before a config reload. */
  held(session: LiveSession): void
}

export interface LiveSession {
  readonly id: string
  readonly header: SessionHeader
  /** It outlasts a config reload, as the held request does. `lock` keeps a headless run from exiting. */
  readonly lasting: { hold?: Hold; lock?: { unlock: () => void; keeper: object } }
  heldRequest(): HeldRequest | undefined
  /** Of a subagent: the model that it would be on, had we sent none of its requests elsewhere. */
  ownModel(): Selection | undefined
  /** The events from position `from` on. Throws on a host that offers no way to them. */
  events(from: number): LogEvent[]
  /** Maintenance, such as a compaction, does not count. */
  isRunning(): boolean
  /** The latest turn that began a step in this process, if it was aborted. */
  abort(): SessionNote['aborted']
  /** What it is asking its person right now, on a host that says. Only some questions are in the log too. */
  asking(): Asked | undefined
  /** The folder that the host appends this session's log to, if it says. */
  logFolder(): string | undefined
  /** In the order in which the host would take them. */
  queue(): DroppedMessage[]
  /** A message that was once queued, from the log. */
  findMessage(id: string): HostMessage | undefined
  /** A message of ours, with the source that this session's log format accepts. */
  notice(id: string, text: string, summary: string): HostMessage
  /** Queues a message, and starts a turn if none is running. */
  send(list: InboxList, message: HostMessage): void
  /** Queues a message and starts nothing. */
  park(list: InboxList, message: HostMessage, place?: 'first' | 'last'): void
  remove(id: string): void
  flush(): Promise<void>
  isGoalArmed(): boolean
  rearmGoal(): void
  /** The goal stays active, and starts no further round. It writes nothing to the log. */
  disarmGoal(): void
  addGoalRound(): void
  /** Needs an idle agent. */
  compact(signal: AbortSignal): Promise<Compacted>
  /** The model that the picker shows, on a host that does not log a pick. */
  unloggedPick(): Promise<Route | undefined>
  /** What that picker shows, even if it was picked before the session left its own model. */
  shownModel(): Promise<Route | undefined>
  /** The same, once, and only if a person has changed it since the session left its own model. */
  newPick(): Promise<Selection | undefined>
  /** Gives the session's own model, as the session is about to leave it. */
  leaveModel(): Selection | undefined
  /** Says where its requests go while it is away, and then that it no longer is. For a subagent it lasts. It may append to the log. */
  select(selection: Selection | undefined): void
  /** The model of its next step, on a host that can `select`. */
  selected(): Selection | undefined
  conversation(): Conversation
  /** The only models that its subagents may be given, where the person has set such a limit. */
  subagentModels(): Route[] | undefined
  /** Keeps an idle agent from starting a turn until the result is called. Gives nothing if the agent is busy. */
  lock(): (() => void) | undefined
  /** Its background commands that are running. */
  commands(): { id: string; startedAt: number }[]
}

export interface SessionSignal {
  /** `changed` stands for any event that can alter a plan. `output` is a piece of a live model stream, at least a step's first. */
  type: 'loaded' | 'unloaded' | 'changed' | 'aborted' | 'turn-ended' | 'idle' | 'output'
  session: LiveSession
}

export type HostSignal =
  | SessionSignal
  | { type: 'queued'; session: LiveSession; message: HostMessage }
  | { type: 'discarded'; session: LiveSession; message: HostMessage }
  /** The model has given a step's message. */
  | { type: 'answered'; session: LiveSession; tokens: number; interrupted: boolean }
  /** A request has failed, and the host itself will make it again. */
  | { type: 'retrying'; session: LiveSession; failure: Failure }
  /** `settings-changed` stands for keys too. */
  | { type: 'settings-changed' }
  | { type: 'providers-changed' }

export interface Steering {
  /** Asked before each step, by a host that cannot `select`: where the request goes in place of `own`, if anywhere. */
  modelFor(session: LiveSession, own: Selection): Selection | undefined
  /** Asked by every host as any request of the session leaves. It gives a model only if `route` may not have that request. */
  insteadOf(session: LiveSession, route: Route): Selection | undefined
  picked(session: LiveSession, selection: Selection): void
}

/** Asked before each step, with the messages that it is about to take in. Gives further ones, or ends the turn. */
export type StepGate = (
  session: LiveSession,
  step: { number: number; messages: HostMessage[] },
) => HostMessage[] | 'end'

export interface StoredSession {
  header: SessionHeader
  events: LogEvent[]
}

/** The host refused to load a session because another process holds its lock. */
export class SessionHeld extends Error {}

export interface Host {
  readonly profile: string
  /** Whether it runs one task and exits. That is known once it has a session. */
  isHeadless(): boolean
  /** Keeps a headless host from exiting for want of anything to do, until the result is called. */
  stayAlive(): () => void
  /** Whether its scheduler is on, and sends a reminder only to a session that is loaded. */
  remindsLoaded(): boolean
  /** Whether stored sessions can be read and woken. The headless profile cannot wake one. */
  canServeStored(): boolean
  /** Whether the host itself keeps a second process from writing to a session. */
  locksSessions(): boolean
  /** The process id of each other DSH on this home, as it knows that itself. Nothing where they cannot all be seen. */
  otherHosts(): Promise<number[] | undefined>
  live(id: string): LiveSession | undefined
  liveSessions(): LiveSession[]
  /** Loads a session as the web UI would. Rejects with `SessionHeld`, or with the host's cause. */
  wake(id: string): Promise<LiveSession>
  /** Every stored session, with a token that changes when its log does. */
  list(signal: AbortSignal): Promise<{ id: string; revision: string }[]>
  /** That token for one session, if it is stored. */
  revision(id: string, signal: AbortSignal): Promise<string | undefined>
  /** A stored log as the host reads it. It adds no event. Rejects with `UnreadableLog` where the host refuses it. */
  read(id: string, signal: AbortSignal): Promise<StoredSession>
  /** Whether a project's folder exists. Rejects where that cannot be told. */
  hasFolder(path: string): Promise<boolean>
  isArchived(id: string): boolean
  hasProvider(provider: string): boolean
  models(): Promise<Route[]>
  describeModel(route: Route, signal: AbortSignal): Promise<ModelFacts>
  /** Call it once. It lasts until the plugin unloads. */
  steer(steering: Steering): void
  /** Call it once, and its result as the plugin unloads while the host goes on. */
  hold(holding: Holding): () => void
  /** Call it once. The messages of a step that is not taken go back into the queue. */
  gateSteps(gate: StepGate): void
  /** Asks the route for one token, outside any session. Gives the failure, if there was one. */
  probe(route: Route, signal: AbortSignal): Promise<Failure | undefined>
  /** The listener runs inside the host's own call, so it may not append to a log, except on `queued`. */
  watch(listener: (signal: HostSignal) => void): void
}
