/** A stop, from the end of a log alone. The boot scan reads a log whole only if some remedy matches that stop. */
import { type Ending, isInherited, type LogEvent, type SessionHeader } from '../log/events.ts'
import { isNoAnswer, type Undone } from './history/shortfall.ts'
import { failureOf } from './history/turn.ts'
import { announcesStep } from './progress/announced.ts'
import type { Settings } from './settings.ts'
import type { Stop } from './stop.ts'

export interface QuickLook {
  /** Takes events newest first, and returns true once `found` is final. */
  visit: (event: LogEvent, header: SessionHeader) => boolean
  /** It has no stop when the session has no turn of its own. */
  found: { stop?: Omit<Stop, 'note'> }
}

const OUTSIDE_TURNS: LogEvent['type'][] = [
  'other',
  'load',
  'goal',
  'route',
  'command',
  'retry',
  'inbox',
  'compaction',
  'usage',
  'plan-mode',
  'title',
  'description',
  'reminder',
]
const CUT_OFF: Ending = { kind: 'interrupted' }

export function quickLook(settings: Settings): QuickLook {
  const found: QuickLook['found'] = {}
  /** Its goal changed after the last step, so that step does not show how the job stands. */
  let inGoal: true | undefined
  function settle(ending: Ending, at: number, more?: Pick<Stop, 'unstarted' | 'turn'>): true {
    found.stop = { ending, at, unstarted: false, inGoal, ...more, failure: failureOf(ending, at, settings) }
    return true
  }
  /** A completed ending counts only once its turn proves to have a step. */
  let completed: { time: number; turn: number } | undefined

  let metAnswer = false
  /** A turn that was cut off may have lived until the last row. */
  let lastAt = 0

  /** Looks no further back than the remedies that are on would. */
  function visitCompleted(event: LogEvent, stop: Undone): boolean {
    const { emptyAnswer, openTodos, announcedStep } = settings.nudge
    if (event.type === 'answer' && !metAnswer && announcedStep && announcesStep(event.text)) stop.announcesStep = true
    if (event.type === 'answer' && !metAnswer && isNoAnswer(event.shape)) stop.noAnswer = event.shape
    if (event.type === 'todos' && event.open > 0) stop.todos = { open: event.open, list: 0 }
    metAnswer ||= event.type === 'answer' || event.type === 'step-start'
    const metTodos = event.type === 'todos' || (event.type === 'message' && event.message.from === 'person')
    return openTodos ? metTodos : metAnswer || !(emptyAnswer || announcedStep)
  }

  function visit(event: LogEvent, header: SessionHeader): boolean {
    if (isInherited(event, header)) return true
    if (found.stop) return visitCompleted(event, found.stop)
    lastAt = Math.max(lastAt, event.time)
    if (event.type === 'goal') inGoal = true
    if (event.type === 'inbox' && event.inserted.some(({ from }) => from === 'us')) {
      return settle(CUT_OFF, event.time, { unstarted: true })
    }
    if (completed) {
      if (event.type === 'step-start' || event.type === 'step-end')
        settle({ kind: 'completed' }, completed.time, { turn: completed.turn })
      if (event.type === 'turn-start') completed = undefined
      return false
    }
    if (event.type !== 'turn-end') return !OUTSIDE_TURNS.includes(event.type) && settle(CUT_OFF, lastAt)
    if (event.ending.kind !== 'completed') return settle(event.ending, event.time)
    completed = event
    return false
  }
  return { visit, found }
}
