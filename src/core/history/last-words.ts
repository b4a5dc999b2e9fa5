/** A subagent's log, folded into what its parent would have been told at its end. */
import type { LogEvent } from '../../log/events.ts'
import { oneLine } from '../failure/redact.ts'
import type { LastWords } from '../situation.ts'

const REPORT_TOOL = 'report'
const MOST_CHARACTERS = 20_000
const CUT_SHORT = '… (cut short)'

const shortened = (text: string): string =>
  text.length > MOST_CHARACTERS ? text.slice(0, MOST_CHARACTERS) + CUT_SHORT : text

/** Long arguments are cut, and are then no JSON. */
function reportIn(args = ''): string {
  try {
    const { output } = JSON.parse(args) as { output?: unknown }
    return typeof output === 'string' ? output : args
  } catch {
    return args + CUT_SHORT
  }
}

export function foldLastWords(words: LastWords, event: LogEvent): LastWords {
  switch (event.type) {
    case 'description':
      return { ...words, description: oneLine(event.description) || undefined }
    case 'turn-start':
      return { description: words.description, finished: false }
    case 'tool-call':
      return event.name === REPORT_TOOL ? { ...words, report: reportIn(event.args) } : words
    case 'answer':
      return event.text ? { ...words, answer: shortened(event.text) } : words
    case 'turn-end':
      return { ...words, finished: event.ending.kind === 'completed' }
    default:
      return words
  }
}
