/** The part of the fold that follows a job's background commands and subagents, from their start to the word of their end. */
import type { LogEvent, MessageRef } from '../../log/events.ts'
import type { History } from '../history/types.ts'
import { withJob } from './acts.ts'

type Result = Extract<LogEvent, { type: 'tool-result' }>

/** A command whose end the model learns from one of these gets no notice. */
const ASKING_TOOLS = ['job_output', 'job_kill']

function without(history: History, hasEnded: (id: string) => boolean): History {
  const { background } = history.job
  return background.some(hasEnded)
    ? withJob(history, { background: background.filter((id) => !hasEnded(id)) })
    : history
}

export function afterResult(history: History, { callId, started, tellsOfEnd }: Result): History {
  if (started) return withJob(history, { background: [...history.job.background, started] })
  const call = tellsOfEnd ? history.turn?.calls?.find(({ id }) => id === callId) : undefined
  return call && ASKING_TOOLS.includes(call.name) ? without(history, (id) => !!call.args?.includes(`"${id}"`)) : history
}

export const afterReports = (history: History, messages: MessageRef[]): History =>
  without(history, (id) => messages.some(({ ended }) => ended === id))

/** None outlives its process, and the next one gives their ids again. */
export const afterRestart = (history: History): History => without(history, () => true)
