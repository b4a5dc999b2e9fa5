/** A session's last turns, told without a word of the conversation. */
import { describeFailure } from '../core/failure/describe.ts'
import { oneLine } from '../core/failure/redact.ts'
import type { History } from '../core/history/types.ts'
import { type Ending, isInherited, type LogEvent, type MessageRef } from '../log/events.ts'

const TURNS_KEPT = 6

export interface TurnStory {
  turn: number
  startedAt: number
  /** Who sent the messages that the turn took in. */
  from: MessageRef['from'][]
  steps: number
  toolCalls: number
  output: boolean
  ending: string
}

function describeEnding(ending: Ending): string {
  if (ending.kind === 'error') return `failed: ${describeFailure(ending.failure)}`
  if (ending.kind === 'aborted') return `aborted by ${oneLine(ending.by)}`
  return ending.kind === 'other' ? oneLine(ending.name) : ending.kind
}

/** Adds an event to `turns`, given the history that it led to. */
export function followTurns(turns: TurnStory[], event: LogEvent, history: History): void {
  // What a fork copied from its parent is not its own story.
  if (isInherited(event, history.header)) turns.length = 0
  else if (event.type === 'turn-start') {
    const { turn, time: startedAt } = event
    turns.push({ turn, startedAt, from: [], steps: 0, toolCalls: 0, output: false, ending: 'open' })
    if (turns.length > TURNS_KEPT) turns.shift()
  }
  const last = turns.at(-1)
  if (!last) return
  if (event.type === 'message' && !last.from.includes(event.message.from)) last.from.push(event.message.from)
  if (event.type === 'step-start') last.steps++
  if (event.type === 'tool-call') last.toolCalls++
  if (event.type === 'turn-end') last.ending = describeEnding(event.ending)
  if (history.turn?.number === last.turn) last.output = history.turn.output
}
