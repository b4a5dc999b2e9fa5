/** When the messages that an exit dropped, or a kill swallowed, go back into the queue, and when that queue is woken. */
import type { MessageRef } from '../../log/events.ts'
import { isFromPerson, queuedIn } from '../history/inbox.ts'
import { swallowedIds } from './input.ts'
import { isTurnedOff, whyNotServed } from '../left-alone.ts'
import { actsFrom, type Situation } from '../situation.ts'
import { stateOfTurn } from '../state.ts'
import { waitOf } from '../stop.ts'

/** `wake` runs them. `park` only queues them, for the person to send or remove. */
export type Restoration = 'wake' | 'park'

/** `start` runs what is in the queue already. `load` lets the host's scheduler add to it. */
export type QueueTask = Restoration | 'start' | 'load'

/** The person has written since the exit, so what it dropped may be out of date. It must never run unseen. */
function isStale({ history: { person }, note: { dropped } }: Situation): boolean {
  if (!dropped || !person || dropped.messages.some(({ message }) => message.id === person.id)) return false
  // Clocks go back, so times are ordered only for a note of release 1.0, which has nothing else.
  return dropped.personAt === undefined ? person.at > dropped.at : person.at !== dropped.personAt
}

function mayWake(situation: Situation): boolean {
  const { history, settings, note, now } = situation
  const { dropped } = note
  if (!dropped?.awake || isTurnedOff(situation) || isStale(situation) || now - dropped.at > settings.scanWindowMs)
    return false
  return dropped.behindTurn === undefined || stateOfTurn(history, settings, note).state === 'completed'
}

/** Gives nothing when no message is owed, or when they must wait for a continue that goes first. */
function restorationOf(situation: Situation, workPlanned: boolean): Restoration | undefined {
  const { history, settings, note, session, access, now } = situation
  if (!note.dropped && swallowedIds(situation).length === 0) return undefined
  if (access.elsewhere || now < actsFrom(situation)) return undefined
  if (session.running) return isStale(situation) ? undefined : 'wake'
  if (workPlanned || session.goalArmed) return undefined

  const served = !whyNotServed(situation)
  if (served && mayWake(situation)) return 'wake'
  // No session is loaded only to park messages, unless it is ours and recent. They come back when it is opened.
  return session.loaded || (served && now - (history.turn?.activeAt ?? 0) <= settings.scanWindowMs) ? 'park' : undefined
}

/** Whether a message that has just been queued would run before older ones that recovery has not put back yet. */
export function overtakesOwed(situation: Situation, { id, from }: MessageRef): boolean {
  const { history, note } = situation
  const dropped = (note.dropped?.messages ?? []).map(({ message }) => message)
  const isPutBack = [...dropped, ...(history.turn?.claimed ?? [])].some((owed) => owed.id === id)
  if (isPutBack || isStale(situation)) return false
  if (from === 'person' && dropped.length > 0) return true
  // Once any other turn starts, the last turn no longer shows what it swallowed.
  const startsTurn = from === 'person' || history.inbox['next-turn'].some((queued) => queued.id === id)
  return startsTurn && swallowedIds(situation).length > 0
}

/** A message that we parked makes the goal driver wait for a turn that nothing starts, even once a person arms it. */
function isGoalStuck({ history, session, access }: Situation): boolean {
  const last = history.inbox['next-turn'].at(-1)
  return !!session.goalArmed && !session.running && !!last && last.from !== 'goal' && access.elsewhere !== 'loaded'
}

export const queueTaskOf = (situation: Situation, workPlanned: boolean): QueueTask | undefined =>
  isGoalStuck(situation) ? 'start' : restorationOf(situation, workPlanned)

/**
 * Whether a message that has just been queued is the reply to a question, plan or approval that a restart cut off.
 * Without the restart, the reply would have reached the model ahead of all that is queued.
 */
export function isReply({ history: { turn, inbox }, note, session }: Situation, message: MessageRef): boolean {
  if (session.running || !turn || !waitOf(turn, note) || !isFromPerson(message)) return false
  const dropped = (note.dropped?.messages ?? []).map((entry) => entry.message)
  const isPutBack = [...dropped, ...inbox.lost, ...inbox.discarded].some(({ id }) => id === message.id)
  return !isPutBack && queuedIn(inbox).every(({ id, typedAfter }) => id === message.id || typedAfter !== turn.number)
}
