// The referee's part on who may read a conversation. It is asked as any request leaves: a step, a retry, a summary, a title.
import { commandsIn } from './transcript.ts'

const modelsIn = (rows) => rows.flatMap(({ type, data }) => (type === 'request/header' ? data.header.config.model : []))

/** The models that a session has worked on since the last of these commands, beginning with the one that it was on. */
function modelsSince(rows, ...words) {
  const at = rows.findLastIndex((row) => words.includes(commandsIn([row])[0]))
  const [word] = at < 0 ? [] : commandsIn([rows[at]])
  return { word, models: [modelsIn(rows.slice(0, at)).at(-1), ...modelsIn(rows.slice(at))] }
}

/** `rows` are those of the top-level session, and `model` is one that its person has never chosen. */
export function whyKeptFrom(rows, model) {
  const isStillThere = ({ models }) => models.every((other) => other === model)
  const [back, moving] = [modelsSince(rows, 'back'), modelsSince(rows, 'fallback off', 'fallback on')]
  if (back.word && isStillThere(back)) return 'after /autoresume back'
  if (moving.word === 'fallback off' && !isStillThere(moving)) return 'after /autoresume fallback off'
}
