/** The fold: a session's events, one at a time, into all that recovery needs to know. It reads no clock and no file. */
import type { LogEvent, SessionHeader } from '../../log/events.ts'
import { oneLine } from '../failure/redact.ts'
import type { Diagnosis } from '../failure/types.ts'
import { stableHash } from '../message-id.ts'
import { announcesStep } from '../progress/announced.ts'
import { afterMessage, afterTurn, foldBrake, followProgress, withNewTask } from '../progress/fold.ts'
import { isMendable } from '../remedies/table.ts'
import { MINUTE, type Settings } from '../settings.ts'
import { afterPersonGoesOn, atFirstStep, beforeNextTurn, withCounts, withJob, withTokens } from '../job/acts.ts'
import { afterHearing, afterRestart, afterResult } from '../job/background.ts'
import { countCompletion, countFailure, countFinishedCall, countFinishedStep } from '../job/counts.ts'
import { countProgress } from '../job/counts.ts'
import { hasNothingLeft } from '../job/done.ts'
import { type Counts, NO_JOB } from '../job/job.ts'
import { foldCompaction } from './compaction.ts'
import { foldGoal, goalAfter } from './goal.ts'
import { afterLoad, disown, EMPTY_INBOX } from './inbox.ts'
import { withLanguage } from './language.ts'
import { foldAdmission, foldSplice } from './messages.ts'
import { foldMoves } from './moved.ts'
import { foldReminder } from './reminders.ts'
import { afterAnswer, foldInheritedRoute, foldRoute, moveTo, withRouteFailure, withUsage } from './route.ts'
import { leadsOn } from './shortfall.ts'
import { failureOf, finishesCall, foldTurn, isRunning, startTurn, type Turn } from './turn.ts'
import type { History } from './types.ts'
import { foldRefusal } from './unlogged-abort.ts'

export const RESTART_TOOL = 'restart_harness'
const TITLE_LENGTH = 80
/** A workflow may run thousands, and only a few at a time. */
const AGENTS_KEPT = 64

/** `unclassified` is for a fold that has no use for the costly parts: a failure's class, and the watch on progress. */
export type FoldSettings = Settings & { unclassified?: true }

export function startHistory(header: SessionHeader): History {
  return { header, inbox: EMPTY_INBOX, job: NO_JOB, told: {}, loadedAt: 0, acts: 0, restartCalls: 0, off: false }
}

/** A fork keeps its source's model and mode, and any ban on moving the conversation. It never keeps a fallback of ours. */
function disinherit(history: History): History {
  const { header, route, sentTo, planMode, stays, description, inbox } = history
  const moved = moveTo(history, route) ?? history.moved
  const kept = { route, sentTo, moved, recalled: moved?.to, planMode, stays: stays || undefined, description }
  return { ...startHistory(header), ...kept, inbox: disown(inbox), isFork: true }
}

function withTurn(history: History, changes: Partial<Turn>): History {
  return history.turn ? { ...history, turn: { ...history.turn, ...changes } } : history
}

/** Unknown words from outside a request are the host's own, perhaps over a question that a shutdown closed. */
const inTurn = ({ requesting }: Turn, failure: Diagnosis | undefined): Diagnosis | undefined =>
  failure?.cause === 'unrecognised' && !requesting ? { ...failure, cause: undefined } : failure

function foldEnding(
  history: History,
  { ending, time }: Extract<LogEvent, { type: 'turn-end' }>,
  settings: FoldSettings,
): History {
  // With no open turn, this closes one that a fork inherited.
  if (!history.turn || history.turn.ending) return history
  const at = Math.max(history.turn.activeAt, time)
  const failure = settings.unclassified ? undefined : inTurn(history.turn, failureOf(ending, time || at, settings))
  const summary = failure?.cause === 'context' ? history.turn.summary : undefined
  const turn = { ...history.turn, ending, failure, summary, activeAt: at }
  if (ending.kind === 'completed' && !turn.stepped) return { ...history, turn: history.hidden, hidden: undefined }
  let counts: Counts = {
    ...(settings.unclassified ? history.job.counts : afterTurn(history.job.counts, turn)),
    undelivered: undefined,
    rearmed: false,
  }
  if (ending.kind === 'completed') counts = countCompletion(counts, turn)
  if (ending.kind === 'error') counts = countFailure(counts, turn)
  const goal = goalAfter(
    history,
    turn,
    settings,
    isMendable({ ending, at, failure, brakedBy: turn.brakedBy, note: {} }, settings),
  )
  return withRouteFailure({ ...withCounts(history, counts), turn, hidden: undefined, goal })
}

function foldProgress(history: History, event: LogEvent, settings: FoldSettings): History {
  const before = history.turn
  if (!before || before.ending) return history
  let turn = foldTurn(before, event)
  if (turn === before) return history
  if (event.type === 'answer' && settings.nudge.announcedStep)
    turn = { ...turn, announcesStep: event.callIds.length === 0 && announcesStep(event.text) }
  if (turn.stepped && !before.stepped) history = atFirstStep(history, before, settings)
  if (event.type === 'tool-result') history = afterResult(history, event)
  let { counts } = history.job
  if (turn.output && !before.output) counts = countProgress(counts, 'output')
  if (turn.finishedSteps > before.finishedSteps) counts = countFinishedStep(counts, turn)
  if (finishesCall(event)) counts = countFinishedCall(counts)
  // The host stores the page's fold at each event, and calls are large.
  if (!settings.unclassified) counts = followProgress(counts, event)
  const restartCalls = history.restartCalls + Number(event.type === 'tool-call' && event.name === RESTART_TOOL)
  const next = { ...withCounts(history, counts), turn, restartCalls }
  if (event.type !== 'answer') return next
  const spoken = event.text && !settings.unclassified ? withJob(next, { answer: event.text }) : next
  return withUsage(afterAnswer(withTokens(spoken, event.tokens)), event.tokens, true)
}

const isAboutMoving = (word: string): boolean => word === 'fallback off' || word === 'fallback on'

function foldCommand(history: History, word: string, time: number): History {
  if (isAboutMoving(word)) return { ...history, stays: word === 'fallback off' }
  if (word === 'back') return { ...history, recalled: history.route }
  if (word === 'now' && hasNothingLeft(history)) return history
  // Continue sends nothing into a running turn, so what follows that turn is not the person's doing.
  if (word === 'now')
    return withTurn(afterPersonGoesOn(history, time), {
      wish: isRunning(history.turn) ? undefined : word,
      wishAt: time,
    })
  if (word === 'cancel') return withTurn(history, { wish: word })
  return word === 'off' || word === 'on' ? { ...history, off: word === 'off' } : history
}

function foldDescription(history: History, description: string, id?: string, name?: string): History {
  if (id === undefined) return { ...history, description: description || undefined }
  return { ...history, agents: [...(history.agents ?? []), { id, description, name }].slice(-AGENTS_KEPT) }
}

function foldLoad(history: History, time: number): History {
  const before = history.turn?.summary
  const summary = before?.outcome === 'under-way' ? { ...before, outcome: 'cut-off' as const } : before
  const reloaded = withTurn(afterRestart(history), { reloaded: true, summary })
  return { ...reloaded, inbox: afterLoad(history.inbox), loadedAt: time }
}

/** Any row shows that a running turn is alive, as when the host retries or summarises. One a minute is enough. */
function withSignOfLife(history: History, time: number): History {
  const { turn } = history
  return isRunning(turn) && time >= (turn?.activeAt ?? 0) + MINUTE ? withTurn(history, { activeAt: time }) : history
}

function foldOwnEvent(history: History, event: LogEvent, settings: FoldSettings): History {
  switch (event.type) {
    case 'other':
      return withSignOfLife(history, event.time)
    case 'turn-start': {
      const turn = { ...startTurn(event.turn, event.time), followsOn: leadsOn(history) }
      return { ...beforeNextTurn(withNewTask(history)), turn, hidden: history.turn }
    }
    case 'turn-end':
      return foldEnding(history, event, settings)
    case 'inbox': {
      const { inserted, time } = event
      return foldBrake(foldRefusal(foldMoves(foldSplice(history, event), inserted, time), inserted), inserted)
    }
    case 'message': {
      const admitted = foldAdmission(withLanguage(history, event), event)
      return afterMessage(afterHearing(admitted, event.message), event.message, event.time)
    }
    case 'goal':
      return foldGoal(withLanguage(history, event), event, settings)
    case 'route':
      return foldRoute(history, event)
    case 'compaction':
      return foldCompaction(withSignOfLife(history, event.time), event, (message) =>
        settings.unclassified ? undefined : failureOf({ kind: 'error', failure: { message } }, event.time, settings),
      )
    case 'usage':
      return withUsage(withTokens(history, event.tokens), event.tokens, false)
    case 'todos':
      return { ...history, todos: event.open > 0 ? { open: event.open, list: stableHash(event.list) } : undefined }
    case 'title':
      return { ...history, title: oneLine(event.title, TITLE_LENGTH) }
    case 'description':
      return foldDescription(history, oneLine(event.description, TITLE_LENGTH), event.childId, event.name)
    case 'reminder':
      return foldReminder(history, event)
    case 'plan-mode':
      return { ...history, planMode: event.active }
    case 'command':
      return foldCommand(history, event.word, event.time)
    case 'retry':
      return afterPersonGoesOn(history, event.time)
    case 'load':
      return foldLoad(history, event.time)
    case 'fork-cut':
      return disinherit(history)
    default:
      return foldProgress(history, event, settings)
  }
}

/** Up to format 1, no event marks the cut. */
function foldInherited(history: History, event: LogEvent, settings: FoldSettings): History {
  if (event.type === 'route') return disinherit(foldInheritedRoute(history, event))
  if (event.type === 'inbox') return disinherit(foldMoves(history, event.inserted, event.time))
  if (event.type === 'answer') return disinherit(afterAnswer(history))
  const isKept =
    ['plan-mode', 'description'].includes(event.type) || (event.type === 'command' && isAboutMoving(event.word))
  return isKept ? disinherit(foldOwnEvent(history, event, settings)) : history
}

/** Gives the same object back when the event changes nothing. */
export const foldEvent = (history: History, event: LogEvent, settings: FoldSettings): History =>
  (event.seq >= history.header.seedLength ? foldOwnEvent : foldInherited)(history, event, settings)

export function foldEvents(history: History, events: Iterable<LogEvent>, settings: FoldSettings): History {
  for (const event of events) history = foldEvent(history, event, settings)
  return history
}
