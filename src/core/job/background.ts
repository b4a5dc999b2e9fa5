/** The part of the fold that follows a job's background commands and subagents, until the model has heard of their end. */
import type { LogEvent, MessageRef } from '../../log/events.ts'
import { oneLine } from '../failure/redact.ts'
import type { History } from '../history/types.ts'
import { brakeNoteOf } from '../message-id.ts'
import { withJob } from './acts.ts'
import type { Outstanding } from './job.ts'

type Result = Extract<LogEvent, { type: 'tool-result' }>

/** A command whose end the model learns from one of these gets no notice. */
const ASKING_TOOLS = ['job_output', 'job_kill']
const NAME_LENGTH = 200

const without = (list: Outstanding[], id: string | undefined): Outstanding[] => list.filter((work) => work.id !== id)

/** Long arguments are cut, and are then no JSON. */
function nameIn(args = ''): string | undefined {
  try {
    const { command, description } = JSON.parse(args) as Record<string, unknown>
    const name = command ?? description
    return typeof name === 'string' ? oneLine(name, NAME_LENGTH) : undefined
  } catch {
    return oneLine(args, NAME_LENGTH) || undefined
  }
}

export function afterResult(history: History, { callId, started, tellsOfEnd }: Result): History {
  if (!started && !tellsOfEnd) return history
  const { background, lost } = history.job
  const { name = '', args } = history.turn?.calls?.find(({ id }) => id === callId) ?? {}
  if (!started) {
    const isOver = ({ id }: Outstanding): boolean => ASKING_TOOLS.includes(name) && !!args?.includes(`"${id}"`)
    return withJob(history, { background: background.filter((work) => !isOver(work)) })
  }
  const { isSubagent, ifKnown } = started
  const known = isSubagent && history.agents?.find((agent) => agent.name === started.id)
  if (ifKnown && !known) return history
  const id = known ? known.id : started.id
  // Each process gives the ids of commands again, so only a subagent can be one that was lost.
  return withJob(history, {
    background: [...without(background, id), { id, isSubagent, name: nameIn(args) }],
    lost: isSubagent ? without(lost, id) : lost,
  })
}

/** A message has entered the conversation. Each of ours that sets work going tells of all that was lost. */
export function afterHearing(history: History, { id: messageId, from, ended }: MessageRef): History {
  const { background, lost } = history.job
  if (from === 'us' && lost.length > 0 && !brakeNoteOf(messageId)) return withJob(history, { lost: [] })
  if (background.some(({ id }) => id === ended)) return withJob(history, { background: without(background, ended) })
  return lost.some(({ id }) => id === ended) ? withJob(history, { lost: without(lost, ended) }) : history
}

/** None outlives its process. */
export function afterRestart(history: History): History {
  const { background, lost } = history.job
  return withJob(history, { background: [], lost: [...lost, ...background] })
}
