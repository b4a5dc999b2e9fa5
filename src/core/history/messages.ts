/** The part of the fold that follows a message: queued, claimed by a turn, then admitted to the conversation. */
import type { LogEvent, MessageRef } from '../../log/events.ts'
import { isContinue } from '../message-id.ts'
import { afterPersonsAct, comingTurn, ledBy, withContinue, withCounts, withJob, withNewJob } from '../job/acts.ts'
import { isFromPerson, type Queued, queuedIn } from './inbox.ts'
import { toldOf } from './told.ts'
import { isRunning } from './turn.ts'
import type { History } from './types.ts'

type Splice = Extract<LogEvent, { type: 'inbox' }>
type Admission = Extract<LogEvent, { type: 'message' }>

/** What an insert means for the counts, and what to remember about the message while it waits. */
function enqueue(history: History, message: MessageRef, at: number): [History, Queued] {
  const { job, turn, inbox } = history
  const counted = { ...message, counted: true }
  if (isContinue(message)) {
    const next = job.counts.undelivered?.id === message.id ? history : withContinue(history, at)
    const undelivered = { id: message.id, at, loadedAt: history.loadedAt }
    return [withCounts(next, { ...next.job.counts, undelivered }), counted]
  }
  if (message.goal && job.counts.rearmed) return [withCounts(history, { ...job.counts, rearmed: false }), counted]
  if (!isFromPerson(message)) return [history, message]

  // Messages that a turn took and never admitted are repeated together, as one continue.
  const unadmitted = turn?.ending ? turn.claimed.filter(isFromPerson) : []
  const place = unadmitted.findIndex(({ id }) => id === message.id)
  if (place === 0) return [withContinue(history, at), counted]
  if (place > 0) return [history, counted]
  const lost = inbox.lost.find(({ id }) => id === message.id)
  if (lost) return [history, { ...lost, counted: undefined, carried: lost.carried || (!!turn && !turn.ending) }]
  const moved = [...queuedIn(inbox), ...inbox.discarded].findLast(({ id }) => id === message.id)
  const typedAfter = moved ? moved.typedAfter : turn?.reloaded ? turn.number : undefined
  // A message that waits behind a running turn joins its job, which keeps what has been done for it.
  const joins = !!moved || (isRunning(turn) && !job.halt)
  const answered = moved ? history : ledBy({ ...history, acts: history.acts + 1 }, comingTurn(history))
  const acted = afterPersonsAct(joins ? answered : withNewJob(answered, at))
  // A cancel stands until the message is admitted, since the person may yet delete it.
  if (turn?.wish !== 'cancel') return [acted, { ...message, typedAfter, liftsCancel: moved?.liftsCancel }]
  return [
    { ...acted, turn },
    { ...message, typedAfter, liftsCancel: !moved || moved.liftsCancel },
  ]
}

/** A turn that takes a person's message or a goal's round is meant to run. */
function withLead(history: History, messages: MessageRef[], at: number): History {
  const { turn, job } = history
  const roundOf = messages.find(({ goal }) => goal)?.goal?.id
  if (!turn || !(roundOf || messages.some(isFromPerson))) return history
  const next = ledBy(job.halt && !roundOf ? withNewJob(history, at) : history, turn.number)
  return roundOf ? withJob(next, { roundOf, hasGoal: true }) : next
}

function claim(history: History, messages: Queued[], at: number): History {
  const { turn, job } = history
  if (!turn || turn.ending) return history
  const isDelivered = messages.some(({ id }) => id === job.counts.undelivered?.id)
  return {
    ...withLead(isDelivered ? withCounts(history, { ...job.counts, undelivered: undefined }) : history, messages, at),
    turn: {
      ...turn,
      claimed: [...turn.claimed, ...messages],
      ours: turn.ours || messages.some((message) => message.counted),
      goalId: turn.goalId ?? messages.find((message) => message.goal)?.goal?.id,
    },
  }
}

export function foldSplice(history: History, splice: Splice): History {
  const inserted = splice.inserted.map((message) => {
    const [next, queued] = enqueue(history, message, splice.time)
    history = next
    return queued
  })
  const before = history.inbox[splice.list]
  const removed = before.slice(splice.start, splice.start + splice.removed)
  const blocks = splice.list === 'next-turn' && !isRunning(history.turn) && inserted.some(({ goal }) => !goal)
  const blocksRounds = (!isRunning(history.turn) && history.inbox.blocksRounds) || blocks || undefined
  const inbox = {
    ...history.inbox,
    blocksRounds,
    [splice.list]: before.toSpliced(splice.start, splice.removed, ...inserted),
  }
  if (!splice.canceled) return claim({ ...history, inbox }, removed, splice.time)
  // A swallowed message that we queued again, and that a person then removed, is owed no longer.
  const turn = history.turn && {
    ...history.turn,
    claimed: history.turn.claimed.filter(({ id }) => !removed.some((message) => message.id === id)),
  }
  return { ...history, turn, inbox: { ...inbox, discarded: [...inbox.discarded, ...removed.filter(isFromPerson)] } }
}

export function foldAdmission(history: History, { message, time }: Admission): History {
  if (!history.turn || history.turn.ending) return history
  const queued = history.turn.claimed.find(({ id }) => id === message.id)
  const turn = {
    ...history.turn,
    activeAt: Math.max(history.turn.activeAt, time),
    goalId: history.turn.goalId ?? message.goal?.id,
    hasReport: history.turn.hasReport || message.from === 'report',
    // A hook may admit a person's message under another id, and a step admits all of its messages at once.
    claimed: isFromPerson(message) && !queued ? [] : history.turn.claimed.filter((other) => other !== queued),
  }
  const next = { ...(queued ? history : withLead(history, [message], time)), turn }
  if (message.from === 'us') {
    const told = { ...history.told, ...Object.fromEntries(toldOf(message.text).map((id) => [id, time])) }
    if (queued || !isContinue(message)) return { ...next, told }
    // The log holds no insert for this continue, so it counts from here.
    const { job } = withContinue({ ...history, turn: history.hidden }, time)
    return { ...next, turn: { ...turn, ours: true }, job, told }
  }
  if (message.goal && history.goal?.id === message.goal.id) {
    return { ...next, goal: { ...history.goal, rounds: message.goal.round } }
  }
  if (!isFromPerson(message)) return next
  const person = { id: message.id, at: time, turn: turn.number, headless: message.headless === true }
  const heard = { ...next, person, todos: undefined, turn: { ...turn, answered: false, signedOff: false } }
  const acted = queued?.counted ? heard : afterPersonsAct(queued ? heard : withNewJob(heard, time))
  // A goal's round that hears a person is still that round.
  const { goal } = history
  const isPutAside = (!goal || (goal.phase === 'paused' && !goal.exitMayHavePaused)) && !turn.goalId
  return withJob(acted, { roundOf: turn.goalId, hasGoal: acted.job.hasGoal && !isPutAside })
}
