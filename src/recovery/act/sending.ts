/** What we put into a live session's queue, and take out. All of it is synchronous: it follows the last look. */
import type { History } from '../../core/history/types.ts'
import { isFromPerson, queuedIn } from '../../core/history/inbox.ts'
import { swallowedIds } from '../../core/queue/input.ts'
import { continueId, isContinue, noteId } from '../../core/message-id.ts'
import { continueText, newsFor, noticeSummary } from '../../core/notice.ts'
import type { Sending } from '../../core/step.ts'
import type { Restoration } from '../../core/queue/restoration.ts'
import type { Situation } from '../../core/situation.ts'
import type { HostMessage, LiveSession } from '../../host/types.ts'
import type { MessageRef } from '../../log/events.ts'
import { toMessageRef } from '../../log/to-event.ts'
import type { Language } from '../../words/translate.ts'

function removeWhere(session: LiveSession, unwanted: (message: MessageRef) => boolean): void {
  for (const { message } of session.queue()) if (unwanted(toMessageRef(message))) session.remove(message.id)
}

export const withdrawAll = (session: LiveSession): void => removeWhere(session, ({ from }) => from === 'us')

/** The message goes into the queue and straight out again, so no model sees it, and the log needs no new type of event. */
export function logUnsent(session: LiveSession, id: string, text: string): void {
  session.park('next-step', session.notice(id, text, text))
  session.remove(id)
}

/** Takes back a queued continue that a person's message or Stop has overtaken. */
export function withdrawOvertaken(session: LiveSession, { job: { counts } }: History): void {
  removeWhere(session, (message) => isContinue(message) && message.id !== counts.undelivered?.id)
}

/** The host has no call that only wakes. A send takes the first message at once, so ours can go straight back out. */
function wakeQueue(session: LiveSession): void {
  const knock = session.notice(noteId(session.id, 0), 'Starting the queue', 'Starting the queue')
  session.send('next-turn', knock)
  session.remove(knock.id)
}

/** Gives the message the next turn to itself, and leaves the queue as it is. */
function sendFirst(session: LiveSession, message: HostMessage): void {
  if (!session.queue().some(({ list }) => list === 'next-turn')) return session.send('next-turn', message)
  session.park('next-turn', message, 'first')
  wakeQueue(session)
}

/** Gives the reply the next turn to itself. What the person had steered in follows that turn, as the queue does. */
export function putReplyFirst(session: LiveSession, reply: HostMessage): void {
  const others = session.queue().filter(({ message }) => message.id !== reply.id)
  const steered = others.filter(({ list, message }) => list === 'next-step' && isFromPerson(toMessageRef(message)))
  if (steered.length === 0 && others.every(({ list }) => list === 'next-step')) return
  for (const message of [reply, ...steered.map((entry) => entry.message)].reverse()) {
    session.remove(message.id)
    session.park('next-turn', message, 'first')
  }
}

const swallowed = (session: LiveSession, situation: Situation): HostMessage[] =>
  swallowedIds(situation).flatMap((id) => session.findMessage(id) ?? [])

/** Once another turn starts, the log no longer shows what the last one swallowed, so that goes back in first. */
export function startQueue(session: LiveSession, situation: Situation): void {
  for (const message of swallowed(session, situation).reverse()) session.park('next-turn', message, 'first')
  wakeQueue(session)
}

/** Returns the line for the journal. */
export function send(session: LiveSession, situation: Situation, planned: Sending, language: Language): string {
  const summary = noticeSummary(planned, language)
  const {
    turn,
    job: { counts },
    goal,
  } = situation.history
  const after = turn?.number ?? 0
  // The goal driver rejects a round that an earlier process queued, and the turn would end `blocked`.
  removeWhere(session, (message) => message.from === 'goal' || isContinue(message))

  if (planned.action === 'continue') {
    // A continue found queued goes in again under its id, so it is neither doubled nor counted twice.
    const waiting = counts.undelivered && session.findMessage(counts.undelivered.id)
    const text = continueText(situation, planned)
    const message = waiting ?? session.notice(continueId(session.id, after), text, summary)
    sendFirst(session, message)
    return `injected「${situation.settings.promptText}」inject#${message.id}`
  }

  const news = newsFor(situation, planned).join('\n\n')
  if (news) {
    session.remove(noteId(session.id, after))
    session.park('next-step', session.notice(noteId(session.id, after), news, summary))
  }
  if (planned.action === 'rearm-goal') {
    if (goal && goal.rounds >= goal.maxRounds) session.addGoalRound()
    session.rearmGoal()
    return `re-armed goal#${goal?.id}`
  }
  const messages = swallowed(session, situation)
  const last = messages.at(-1)
  if (!last) throw new Error('the log no longer holds the message to repeat')
  for (const message of messages.slice(0, -1)) session.park('next-step', message)
  sendFirst(session, last)
  return `repeated ${messages.map(({ id }) => `message#${id}`).join(' ')}`
}

/** Puts back, once each and in order, the messages that the log does not show as delivered. Returns how many. */
export function restore(session: LiveSession, situation: Situation, how: Restoration): number {
  const { history, note } = situation
  const admitted = session.events(0).flatMap((event) => (event.type === 'message' ? event.message : []))
  // An idle queue starts only at an insert, so there a message that the exit failed to drop is queued again.
  const requeue = how === 'wake' && !situation.session.running
  const safe = [...admitted, ...(history.turn?.claimed ?? []), ...(requeue ? [] : queuedIn(history.inbox))]
  const safeIds = new Set(safe.map(({ id }) => id))
  const owed = (note.dropped?.messages ?? []).filter(({ message }) => !safeIds.has(message.id))

  if (how === 'park') {
    const first = swallowed(session, situation).map((message) => ({ list: 'next-turn' as const, message }))
    // They are older than anything in the queue.
    for (const { list, message } of [...first, ...owed].reverse()) session.park(list, message, 'first')
    return first.length + owed.length
  }
  for (const { message } of owed) session.remove(message.id)
  for (const { list, message } of owed) {
    // Context that a plugin injected never starts a turn by itself.
    if (list === 'next-turn' || toMessageRef(message).from === 'person') session.send(list, message)
    else session.park(list, message)
  }
  return owed.length
}
