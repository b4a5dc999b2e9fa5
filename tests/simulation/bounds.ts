// The bounds on what follows a turn that fell short, worked out from the log a second time and in another way.
import { TOKENS_PER_ANSWER } from './provider.ts'
import { endingOf, isOurs, isPersons } from './transcript.ts'

const blocksOf = (turn) => turn.findLast(({ type }) => type === 'assistant/message')?.data.message.content ?? []

/** How a turn's rows fall short, if they do. */
export function shortfallOf(turn) {
  const ending = endingOf(turn)
  const code = ending?.error?.code
  if (code) return { AUTH: 'key', PI_AI_ERROR: 'strange', CONTEXT_WINDOW_EXCEEDED: 'overflow' }[code]
  if (ending?.kind === 'max-tokens') return 'truncated'
  if (ending && !['completed', 'interrupted'].includes(ending.kind)) return undefined
  const [{ type, text = '' } = {}] = blocksOf(turn)
  if (type === 'reasoning' || text.startsWith('<tool_call>')) return 'no-answer'
  return text.startsWith('I will now') ? 'todos' : undefined
}

/** A goal's resume that the plugin may have taken for a person's resets its counts, so it does here too. */
function isAct({ type, data }, seen) {
  if (type === 'command/run') return data.args.trim() === 'now'
  if (type === 'user/message') return isPersons(data)
  const typed = (data.inserted ?? []).filter((message) => isPersons(message) && !seen.has(message.id))
  for (const { id } of typed) seen.add(id)
  return typed.length > 0
}

/** Since the person last acted: our continues after each kind of shortfall, our compactions, and the tokens used. */
export function spentOn(rows) {
  const seen = new Set()
  const fresh = () => ({
    truncated: 0,
    'no-answer': 0,
    todos: 0,
    strange: 0,
    key: 0,
    compactions: 0,
    tokens: 0,
    lists: [],
  })
  let spent = fresh()
  let turn = []
  let list
  for (const row of rows) {
    const { type, data } = row
    if (isAct(row, seen)) spent = fresh()
    turn = type === 'turn/start' ? [row] : [...turn, row]
    if (type === 'todo/write') list = JSON.stringify(data.todos)
    const message = data.inserted?.find((each) => isOurs(each) && !each.id.endsWith('-note') && !seen.has(each.id))
    if (message) seen.add(message.id)
    if (message || data.operation === 'resume') {
      const kind = shortfallOf(turn)
      const isNudge = message?.content[0].text.includes('todo list')
      if (kind === 'todos' ? isNudge : kind !== 'no-answer' || message?.content[0].text.includes('last step'))
        spent[kind]++
      if (isNudge) spent.lists.push(list)
      spent.since ??= row
    }
    if (type === 'tool/result' && (!data.error || data.error.code === 'PROVIDER_ERROR'))
      spent.truncated = spent['no-answer'] = 0
    if (data.reason?.kind === 'completed' && blocksOf(turn)[0]?.type === 'text') spent.truncated = 0
    if (type === 'compaction/end' && data.turn === null && !data.error) spent.compactions++
    if (data.usage && spent.since) spent.tokens += TOKENS_PER_ANSWER
  }
  return { ...spent, list }
}

export function isStillTooLong(turn) {
  const compaction = turn.findLast(({ type, data }) => type === 'compaction/end' && data.turn === null)
  return shortfallOf(turn) === 'overflow' && (!compaction || !!compaction.data.error)
}

/** What is wrong with sending `text` now, which is missing for a re-arm. */
export function faultsOfSending({ log: { rows } }, turn, settings, text) {
  const spent = spentOn(rows)
  const kind = shortfallOf(turn)
  const isNudge = text?.includes('todo list')
  return Object.entries({
    'beyond maxTokensPerPrompt': spent.tokens >= settings.maxTokensPerPrompt,
    'beyond maxTruncationResumes': kind === 'truncated' && spent.truncated >= settings.maxTruncationResumes,
    'after a second turn with no answer': text?.includes('last step') && spent['no-answer'] > 0,
    'for an answer that was there': text?.includes('last step') && kind !== 'no-answer',
    'for todos with the nudge off': isNudge && !settings.nudge.openTodos,
    'for todos a fourth time': isNudge && spent.lists.length >= 3,
    'for the same todos': isNudge && spent.lists.at(-1) === spent.list,
  }).flatMap(([fault, holds]) => (holds ? fault : []))
}
