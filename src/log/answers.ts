/** What kind of thing the model said. */

/** `reasoning`: it thought, and said nothing. `printed-call`: it wrote a tool call out as text, which runs nothing. */
export type AnswerShape = 'text' | 'question' | 'reasoning' | 'printed-call'

/** Only the end of an answer decides, so no pattern has to read a long one. */
const END_LENGTH = 600

/** Special tokens of DeepSeek and Kimi. They follow the text with no break. */
const TOKEN_OPENING = /<[｜|]{1,2} ?(?:DSML|tool[▁_]calls?[▁_])/
const TOKEN_CLOSING = /<(?:\/[｜|]{1,2} ?DSML[^<>]{1,30}|[｜|]tool[▁_]calls?[▁_][^<>]{0,12}end[｜|])>$/
/** Tags of most other families. Prose mentions them too, so only a block that names a tool counts. */
const TAG = String.raw`(?:\w{1,12}:)?(?:tool_calls?|tool_use|function_calls?|function|invoke)`
const TAG_OPENING = new RegExp(
  String.raw`^ {0,3}<(?!function[ >])${TAG}(?:[ =]|>\s{0,20}(?:[{<[]|\w{1,64}\s{0,20}[<({]))`,
  'm',
)
const TAG_CLOSING = new RegExp(`</${TAG}>$`)
const JSON_CALL =
  /^(?:\[TOOL_CALLS\] ?)?\[?\{\s{0,20}"name": ?"[\w.-]{1,64}",\s{0,20}"(?:arguments|parameters)":(?!\s{0,20}\{\s{0,20}"type":)/

const LIST_ITEM = /^\s*(?:[-*•]|\w{1,2}[.)、])\s?/
const ASKS = /[?？](?![\w=&])|[吗呢][。\s]*$/

/** An answer that goes on after the markup, or puts it in a code block, only talks about a call. */
function isPrintedCall(text: string): boolean {
  const end = text.slice(-END_LENGTH)
  if (JSON_CALL.test(text)) return /[}\]]$/.test(end)
  const opening = TOKEN_CLOSING.test(end) ? TOKEN_OPENING : TAG_CLOSING.test(end) && TAG_OPENING
  const start = opening ? text.search(opening) : -1
  return start >= 0 && text.slice(0, start).split('`').length % 2 === 1
}

/** The choices that a question offers may follow it. */
function endsInQuestion(text: string): boolean {
  const lines = text.slice(-END_LENGTH).split('\n')
  const lastProse = lines.findLastIndex((line) => line.trim() !== '' && !LIST_ITEM.test(line))
  return lines.slice(Math.max(lastProse, 0)).some((line) => ASKS.test(line))
}

export const wordsIn = (blocks: Record<string, unknown>[]): string =>
  blocks
    .flatMap(({ type, text }) => (type === 'text' && typeof text === 'string' ? text : []))
    .join('')
    .trim()

/** Gives nothing for an answer that holds neither words nor reasoning alone. */
export function shapeOf(blocks: Record<string, unknown>[], text = wordsIn(blocks)): AnswerShape | undefined {
  const types = blocks.map(({ type }) => type).filter((type) => type !== 'text')
  if (text === '') return types.length > 0 && types.every((type) => type === 'reasoning') ? 'reasoning' : undefined
  if (types.includes('tool-call')) return 'text'
  return isPrintedCall(text) ? 'printed-call' : endsInQuestion(text) ? 'question' : 'text'
}
