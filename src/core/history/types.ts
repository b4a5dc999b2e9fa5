/** A history: a session's events, folded into all that recovery needs to know. */
import type { Goal, Route, SessionHeader } from '../../log/events.ts'
import type { MoveCause } from '../note.ts'
import type { Job } from '../job/job.ts'
import type { Inbox } from './inbox.ts'
import type { Turn } from './turn.ts'

export interface GoalState extends Goal {
  changedAt: number
  /** When it was created or last resumed. */
  armedAt: number
  /** That was a resume, and not the model's. */
  wasResumed?: boolean
  /** When the process that made that change had opened the log. */
  loadedAt: number
  /** Why the goal stays disarmed though it is active: it was stopped or abandoned, or a question has had no reply. */
  hold?: 'ended' | 'question'
  /** It was paused behind an ending that may have been a shutdown. */
  exitMayHavePaused: boolean
  /** A person set it while no turn ran. This is the last turn before that, or 0. */
  setAfterTurn?: number
  /** The turn in which the model itself marked it complete or blocked. */
  closedInTurn?: number
}

export interface Reminder {
  id: string
  /** The first time for which it has not been sent. */
  dueAt: number
  everyMs?: number
}

export interface Todos {
  open: number
  /** A hash that changes with the list. */
  list: number
}

/** The session's time on its model, once it has changed its model. */
export interface Stint {
  route: Route
  at: number
  /** When the stint before it began, if there was one. */
  previousAt?: number
  /** It began with a logged choice, and not with a request. `repicked`: the same model has been chosen again since. */
  picked?: boolean
  repicked?: boolean
  answered?: boolean
  tokens: number
}

export interface LoggedMove {
  home: Route
  to: Route
  cause: MoveCause
  at: number
}

export interface History {
  header: SessionHeader
  /** The last turn that matters. */
  turn?: Turn
  /** The turn before it, until the last one proves to be more than an empty wake. */
  hidden?: Turn
  inbox: Inbox
  job: Job
  goal?: GoalState
  /** The model that is set, and the one that the last request went to. They differ after a logged choice. */
  route?: Route
  sentTo?: Route
  stint?: Stint
  /** Our last move to a fallback, until the session's model changes again. `former` stands until a request has followed it. */
  moved?: LoggedMove & { former?: LoggedMove }
  /** The model on which a person typed `/autoresume back`, or on which this fork was cut, until the session has left it. */
  recalled?: Route
  isFork?: boolean
  /** The last person's message that entered the conversation. */
  person?: { id: string; at: number; turn: number; headless: boolean }
  /** The language that the person last wrote in. */
  isChinese?: boolean
  /** When the model was last told of each subagent that was cut off. */
  told: Record<string, number>
  /** The last todo list since the person's message, if it has open items. */
  todos?: Todos
  planMode?: boolean
  /** Safe to print. */
  title?: string
  /** Of a subagent: what its creator called it. Safe to print. */
  description?: string
  /** The latest agents of its workflows, and those of its subagents that the host calls by a name. */
  agents?: { id: string; description: string; name?: string }[]
  reminders?: Reminder[]
  loadedAt: number
  /** It changes whenever a person writes, presses Continue or sets a goal going. */
  acts: number
  /** Calls of the restart tool since the last person's act. */
  restartCalls: number
  /** A person turned resuming off for this session. */
  off: boolean
  /** A person turned moving to another model off, or on, for this session. A fork inherits only the first. */
  stays?: boolean
}

export const descriptionOf = ({ header, description, title }: History, topLevel: History): string | undefined =>
  description ?? (topLevel.agents?.find(({ id }) => id === header.id)?.description || title)
