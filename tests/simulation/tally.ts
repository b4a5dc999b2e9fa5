// The design's counts, worked out from a log a second time and in another way: as a list of the continues sent.
import { isOurs, isPersons } from './transcript.ts'

/**
 * Gives the continues since the last person's act or completed turn of someone else's, oldest first. Each is
 * `{ at, after, turn }`, where `after` and `turn` are the turn that it followed and the one that it started.
 */
export function continuesOf(rows) {
  let continues = []
  let turn
  let failingSince
  const seen = new Set()
  const count = ({ time }, id?) => {
    if (!id || continues.at(-1)?.id !== id || continues.at(-1).turn) continues.push({ id, at: time, after: turn })
  }
  for (const row of rows) {
    const { type, data } = row
    if (type === 'agent/inbox/spliced') {
      for (const message of data.inserted) {
        if (isOurs(message) && !message.id.endsWith('-note')) count(row, message.id)
        else if (isPersons(message) && !seen.has(message.id)) continues = []
        seen.add(message.id)
      }
    }
    if (type === 'goal/change' && data.operation === 'resume') count(row)
    if (type === 'command/run' && data.args.trim() === 'now') continues = []
    // A repeated message is a continue that this list leaves out, so its counts are never above the plugin's.
    if (type === 'user/message' && isPersons(data)) continues = []
    // An exit dropped that continue, and the turn that seemed to be its own is a goal's round.
    const isRound = type === 'user/message' && data.source.kind === 'goal'
    if (isRound && continues.at(-1)?.id && continues.at(-1).turn === turn) continues.pop()
    if (type === 'turn/start') {
      turn = { number: data.turn, at: row.time, start: row }
      if (continues.at(-1) && !continues.at(-1).turn) continues.at(-1).turn = turn
    }
    if (!turn || turn.ending) continue
    const answer = type === 'assistant/message' && !data.interrupted && data.message.content[0].type !== 'tool-call'
    // A tool that failed has finished too, and the log does not say when an exit was the cause.
    const result = type === 'tool/result' && (!data.error || data.error.code === 'PROVIDER_ERROR')
    if (answer || result) [turn.finishedStep, failingSince] = [true, undefined]
    if (data.reason?.kind === 'error') failingSince ??= row.time
    if (type === 'assistant/message' || (type === 'assistant/chunk' && data.chunk.type !== 'finish')) {
      for (const sent of continues) sent.outputSince = true
    }
    if (type === 'turn/end') {
      Object.assign(turn, { ending: data.reason, at: Math.max(turn.at, row.time) })
      if (data.reason.kind === 'completed' && continues.at(-1)?.turn !== turn) continues = []
    }
  }
  return { continues, last: turn, failingSince }
}

/** All that can have counted as a continue since the person last wrote, so never fewer than the plugin has counted. */
export function triesOf(rows) {
  const queues = { 'next-turn': [], 'next-step': [] }
  const [seen, taken] = [new Set(), new Set()]
  let tries = 0
  for (const { type, data } of rows) {
    if (data.operation === 'resume' || (type === 'compaction/start' && data.turn === null)) tries++
    if (type === 'command/run' && data.args.trim() === 'now') tries = 0
    if (type !== 'agent/inbox/spliced') continue
    for (const message of data.inserted) {
      const { id } = message
      if (isPersons(message)) tries = seen.has(id) ? tries + Number(taken.delete(id)) : 0
      else if (isOurs(message) && !id.endsWith('-note')) tries++
      seen.add(id)
    }
    const removed = queues[data.target].splice(data.start, data.removedCount ?? 0, ...data.inserted)
    for (const { id } of data.outcome ? [] : removed) taken.add(id)
  }
  return tries
}
