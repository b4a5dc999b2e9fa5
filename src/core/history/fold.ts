/** The fold: a session's events, one at a time, into all that recovery needs to know. It reads no clock and no file. */
import type { LogEvent, SessionHeader } from '../../log/events.ts'
import { isMendable } from '../remedies/table.ts'
import type { Settings } from '../settings.ts'
import { afterPersonsAct } from './acts.ts'
import { foldGoal, goalAfter } from './goal.ts'
import { afterLoad, disown, EMPTY_INBOX } from './inbox.ts'
import { countCompletion, countFailure, countFinishedStep, countProgress, NO_COUNTS, type Counts } from './counts.ts'
import { foldAdmission, foldSplice } from './messages.ts'
import { failureOf, foldTurn, startTurn, type Turn } from './turn.ts'
import type { History } from './types.ts'

export const RESTART_TOOL = 'restart_harness'

/** `unclassified` is for a fold that has no use for a failure's class, which is the costly part. */
export type FoldSettings = Settings & { unclassified?: true }

export function startHistory(header: SessionHeader): History {
  return { header, inbox: EMPTY_INBOX, counts: NO_COUNTS, told: {}, loadedAt: 0, restartCalls: 0, off: false }
}

/** A fork keeps its parent's route and nothing else. */
function disinherit({ header, route, inbox }: History): History {
  return { ...startHistory(header), route, inbox: disown(inbox) }
}

function withTurn(history: History, changes: Partial<Turn>): History {
  return history.turn ? { ...history, turn: { ...history.turn, ...changes } } : history
}

function foldEnding(
  history: History,
  { ending, time }: Extract<LogEvent, { type: 'turn-end' }>,
  settings: FoldSettings,
): History {
  // With no open turn, this closes one that a fork inherited.
  if (!history.turn || history.turn.ending) return history
  const at = Math.max(history.turn.activeAt, time)
  const failure = settings.unclassified ? undefined : failureOf(ending, time || at, settings)
  const turn = { ...history.turn, ending, failure, activeAt: at }
  if (ending.kind === 'completed' && !turn.stepped) return { ...history, turn: history.hidden, hidden: undefined }
  let counts: Counts = { ...history.counts, undelivered: undefined, rearmed: false }
  if (ending.kind === 'completed') counts = countCompletion(counts, turn)
  if (ending.kind === 'error') counts = countFailure(counts, turn)
  const goal = goalAfter(history, turn, settings, isMendable({ ending, at, failure, note: {} }))
  return { ...history, turn, hidden: undefined, counts, goal }
}

function foldProgress(history: History, event: LogEvent): History {
  const before = history.turn
  if (!before || before.ending) return history
  const turn = foldTurn(before, event)
  if (turn === before) return history
  let { counts } = history
  if (turn.output && !before.output) counts = countProgress(counts, 'output')
  if (turn.finishedSteps > before.finishedSteps) counts = countFinishedStep(counts, turn)
  const restartCalls = history.restartCalls + Number(event.type === 'tool-call' && event.name === RESTART_TOOL)
  return { ...history, turn, counts, restartCalls }
}

function foldCommand(history: History, word: string): History {
  if (word === 'now') return withTurn(afterPersonsAct(history), { wish: word })
  if (word === 'cancel') return withTurn(history, { wish: word })
  return word === 'off' || word === 'on' ? { ...history, off: word === 'off' } : history
}

function foldOwnEvent(history: History, event: LogEvent, settings: FoldSettings): History {
  switch (event.type) {
    case 'other':
      return history
    case 'turn-start':
      return { ...history, turn: startTurn(event.turn, event.time), hidden: history.turn }
    case 'turn-end':
      return foldEnding(history, event, settings)
    case 'inbox':
      return foldSplice(history, event)
    case 'message':
      return foldAdmission(history, event)
    case 'goal':
      return foldGoal(history, event, settings)
    case 'route':
      return { ...history, route: event.route }
    case 'command':
      return foldCommand(history, event.word)
    case 'retry':
      return afterPersonsAct(history)
    case 'load':
      return { ...withTurn(history, { reloaded: true }), inbox: afterLoad(history.inbox), loadedAt: event.time }
    case 'fork-cut':
      return disinherit(history)
    default:
      return foldProgress(history, event)
  }
}

/** Gives the same object back when the event changes nothing. */
export function foldEvent(history: History, event: LogEvent, settings: FoldSettings): History {
  if (event.seq >= history.header.seedLength) return foldOwnEvent(history, event, settings)
  return event.type === 'route' ? foldOwnEvent(history, event, settings) : history
}

export function foldEvents(history: History, events: Iterable<LogEvent>, settings: FoldSettings): History {
  for (const event of events) history = foldEvent(history, event, settings)
  return history
}
