/** The two edits that the guard makes to an answer. Both only remove, and leave every other chunk as it came. */
import type { StreamChunk } from '@deepseek-ai/dsh-llm'
import { assemble, type Block } from './blocks.ts'
import { type Finish, isBlank, isDelta, textIn } from './chunks.ts'
import { unwrap } from './verdict.ts'

/** A copy without signatures, for whatever describes text that has changed. */
const unsigned = <T>(value: T): T =>
  JSON.parse(JSON.stringify(value, (key, member: unknown) => (/signature/i.test(key) ? undefined : member))) as T

/** Replay state has one entry a block. Where the counts differ no entry can be placed, and the host discards it too. */
function editReplay(finish: Finish, blocks: Block[], edit: (entry: unknown, index: number) => unknown[]): Finish {
  const { replayState, ...bare } = finish
  const entries: unknown = replayState?.blocks
  if (!replayState || entries === undefined) return finish
  if (!Array.isArray(entries) || entries.length !== blocks.length) return bare
  return {
    ...bare,
    replayState: { ...replayState, blocks: blocks.flatMap(({ index }, at) => edit(entries[at], index)) },
  }
}

/** Drops the blank blocks that the host would trip over. Blank reasoning before the verdict is fine, and may be signed. */
export function dropBlankBlocks(chunks: StreamChunk[]): StreamChunk[] {
  const blocks = assemble(chunks)
  const verdictAt = blocks.findIndex(({ type, text }) => type === 'text' && !isBlank(text))
  const isInTheWay = ({ type, text }: Block, at: number): boolean =>
    isBlank(text) && (type === 'text' || (type === 'reasoning' && at > verdictAt))
  const dropped = new Set(blocks.filter(isInTheWay).map(({ index }) => index))
  if (dropped.size === 0) return chunks
  return chunks.flatMap((chunk): StreamChunk[] => {
    if (chunk.type === 'finish')
      return [editReplay(chunk, blocks, (entry, index) => (dropped.has(index) ? [] : [entry]))]
    return chunk.type !== 'usage' && dropped.has(chunk.index) ? [] : [chunk]
  })
}

/** Takes the wrapping off one block. Of its deltas, only those that hold some of the wrapping change. */
export function unwrapBlock(chunks: StreamChunk[], target: number): StreamChunk[] {
  const streamed = chunks.map((chunk) => (isDelta(chunk) && chunk.index === target ? chunk.text : '')).join('')
  const inner = unwrap(streamed)
  const start = streamed.indexOf(inner)
  let offset = 0
  return chunks.map((chunk) => {
    if (chunk.type === 'finish') {
      return editReplay(chunk, assemble(chunks), (entry, index) => [index === target ? unsigned(entry) : entry])
    }
    if (chunk.type === 'usage' || chunk.index !== target) return chunk
    if (chunk.type === 'block-end')
      return unsigned({ ...chunk, block: { ...chunk.block, text: unwrap(textIn(chunk)) } })
    if (!isDelta(chunk)) return unsigned(chunk)
    const from = offset - start
    offset += chunk.text.length
    const text = inner.slice(Math.max(0, from), Math.max(0, offset - start))
    return text === chunk.text ? chunk : unsigned({ ...chunk, text })
  })
}
