/** The fold: a session's events, one at a time, into all that recovery needs to know. It reads no clock and no file. */
import type { LogEvent, Route, SessionHeader } from '../log/events.ts'
import { afterPersonsAct } from './acts.ts'
import { foldGoal, goalAfter, type GoalState } from './goal-history.ts'
import { afterLoad, disown, EMPTY_INBOX, type Inbox } from './inbox.ts'
import { countCompletion, countFailure, countFinishedStep, countOutput, FRESH_LEDGER, type Ledger } from './ledger.ts'
import { foldAdmission, foldSplice } from './messages.ts'
import type { Settings } from './settings.ts'
import { foldTurn, startTurn, type Turn } from './turn.ts'

export const RESTART_TOOL = 'restart_harness'

export interface History {
  header: SessionHeader
  /** The last turn that matters. */
  turn?: Turn
  /** The turn before it, until the last one proves to be more than an empty wake. */
  hidden?: Turn
  inbox: Inbox
  ledger: Ledger
  goal?: GoalState
  route?: Route
  /** The last person's message that entered the conversation. */
  person?: { id: string; at: number; turn: number; headless: boolean }
  /** When the model last heard from us. It has been told of the subagents that were cut off before then. */
  toldAt: number
  loadedAt: number
  /** Calls of the restart tool since the last person's act. */
  restartCalls: number
  /** A person turned resuming off for this session. */
  off: boolean
}

export function startHistory(header: SessionHeader): History {
  return { header, inbox: EMPTY_INBOX, ledger: FRESH_LEDGER, toldAt: 0, loadedAt: 0, restartCalls: 0, off: false }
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
  settings: Settings,
): History {
  // With no open turn, this closes one that a fork inherited.
  if (!history.turn || history.turn.ending) return history
  const turn = { ...history.turn, ending, activeAt: Math.max(history.turn.activeAt, time) }
  if (ending.kind === 'completed' && !turn.stepped) return { ...history, turn: history.hidden, hidden: undefined }
  let ledger: Ledger = { ...history.ledger, undelivered: undefined, rearmed: false }
  if (ending.kind === 'completed') ledger = countCompletion(ledger, turn.ours)
  if (ending.kind === 'error') ledger = countFailure(ledger, turn)
  return { ...history, turn, hidden: undefined, ledger, goal: goalAfter(history, turn, settings) }
}

function foldProgress(history: History, event: LogEvent): History {
  const before = history.turn
  if (!before || before.ending) return history
  const turn = foldTurn(before, event)
  if (turn === before) return history
  let { ledger } = history
  if (turn.output && !before.output) ledger = countOutput(ledger)
  if (turn.finishedSteps > before.finishedSteps) {
    ledger = countFinishedStep(ledger, turn.ours && before.finishedSteps === 0)
  }
  const restartCalls = history.restartCalls + Number(event.type === 'tool-call' && event.name === RESTART_TOOL)
  return { ...history, turn, ledger, restartCalls }
}

function foldCommand(history: History, word: string): History {
  if (word === 'now') return withTurn(afterPersonsAct(history), { wish: word })
  if (word === 'cancel') return withTurn(history, { wish: word })
  return word === 'off' || word === 'on' ? { ...history, off: word === 'off' } : history
}

function foldOwnEvent(history: History, event: LogEvent, settings: Settings): History {
  switch (event.type) {
    case 'other':
      return history
    case 'turn-start':
      return { ...history, turn: startTurn(event.turn, event.time), hidden: history.turn }
    case 'turn-end':
      return foldEnding(history, event, settings)
    case 'inbox':
      return foldSplice(history, event, settings)
    case 'message':
      return foldAdmission(history, event, settings)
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
export function foldEvent(history: History, event: LogEvent, settings: Settings): History {
  if (event.seq >= history.header.seedLength) return foldOwnEvent(history, event, settings)
  return event.type === 'route' ? foldOwnEvent(history, event, settings) : history
}

export function foldEvents(history: History, events: Iterable<LogEvent>, settings: Settings): History {
  for (const event of events) history = foldEvent(history, event, settings)
  return history
}
