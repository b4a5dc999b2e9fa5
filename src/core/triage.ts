/** Rules a session out from the end of its log. It may keep one that needs nothing; it never drops one that does. */
import { type Ending, isInherited, type LogEvent, type SessionHeader } from '../log/events.ts'
import { classifyFailure } from './failure/classify.ts'
import type { Settings } from './settings.ts'

export interface Tail {
  /** Only a whole read can say what this session needs. */
  candidate: boolean
  /** The time of the newest event that could leave work, or 0 when the session has none of its own. */
  activeAt: number
  /** How the last turn ended, where that ruled the session out. */
  ending?: Ending
}

export interface Triage {
  /** Takes events newest first, and returns true once `tail` is final. */
  visit: (event: LogEvent, header: SessionHeader) => boolean
  tail: Tail
}

const OUTSIDE_TURNS: LogEvent['type'][] = ['other', 'load', 'goal', 'route', 'command', 'retry', 'inbox']

function mayGoOn(ending: Ending, at: number, { failureRules: rules }: Settings): boolean {
  if (ending.kind !== 'error') return ending.kind === 'interrupted'
  return classifyFailure(ending.failure, { now: at, rules }).class !== 'permanent'
}

export function triage(settings: Settings): Triage {
  const tail: Tail = { candidate: false, activeAt: 0 }
  function settle(found: Tail): true {
    Object.assign(tail, found)
    return true
  }
  /** A completed ending counts only once its turn proves to have a step. */
  let completedAt: number | undefined

  function visit(event: LogEvent, header: SessionHeader): boolean {
    if (isInherited(event, header)) return true
    const activeAt = event.time
    if (event.type === 'inbox' && event.inserted.some(({ from }) => from === 'us')) {
      return settle({ candidate: true, activeAt })
    }
    if (completedAt !== undefined) {
      if (event.type === 'step-start' || event.type === 'step-end') {
        return settle({ candidate: false, activeAt: completedAt, ending: { kind: 'completed' } })
      }
      if (event.type === 'turn-start') completedAt = undefined
      return false
    }
    if (event.type !== 'turn-end') return !OUTSIDE_TURNS.includes(event.type) && settle({ candidate: true, activeAt })
    if (event.ending.kind === 'completed') {
      completedAt = activeAt
      return false
    }
    const candidate = mayGoOn(event.ending, activeAt, settings)
    return settle({ candidate, activeAt, ending: candidate ? undefined : event.ending })
  }
  return { visit, tail }
}
