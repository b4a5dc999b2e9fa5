/** The words of our message to the model. */
import type { Sending } from './plan.ts'
import { REASONS } from './reasons.ts'
import type { Situation } from './situation.ts'
import { untoldChildren } from './work.ts'

const CAUTION =
  'The earlier work was cut off, so the outcome of its last tool call may be unknown, and a process that it started ' +
  'may still be running. Check both first. Do not repeat steps that have finished.'

const RESTARTED = 'DSH has restarted, as you asked. Do not ask again for the same purpose.'

/** What the model needs to know that no turn of its own shows. A goal round gets this too. */
export function newsFor(situation: Situation): string[] {
  const { note, host } = situation
  const children = untoldChildren(situation).map(({ id }) => id)
  const news = note.restart?.byTool && note.restart.process !== host.process ? [RESTARTED] : []
  if (children.length === 0) return news
  return [
    ...news,
    `A restart cut off these subagents, and they are no longer running: ${children.join(', ')}. ` +
      'Decide for each whether to message it, start it again or do without it.',
  ]
}

export function continueText(situation: Situation, { code }: Sending): string {
  const { openCalls = [], wish } = situation.history.turn ?? {}
  const caution = openCalls.length > 0 || wish === 'now' || code === 'asked' ? [CAUTION] : []
  return [situation.settings.promptText, ...caution, ...newsFor(situation)].join('\n\n')
}

/** The one line that the web UI shows for the notice. */
export const noticeSummary = ({ code }: Sending): string => `Continuing: ${REASONS[code]}`
