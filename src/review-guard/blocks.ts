/** Assembles chunks as the host's `BlockAssembler` does, and also keeps what that one silently overrides. */
import type { StreamChunk } from '@deepseek-ai/dsh-llm'
import { isBlank, textIn } from './chunks.ts'

export interface Block {
  index: number
  /** The type and the text that the host would see. */
  type: string
  text: string
  /** False if the block's chunks differ on its type, or on its text by more than outer whitespace. */
  consistent: boolean
}

type BlockChunk = Extract<StreamChunk, { index: number }>

function typeIn(chunk: BlockChunk): string {
  if (chunk.type === 'block-start') return chunk.blockType
  return chunk.type === 'block-end' ? chunk.block.type : chunk.type.replace('-delta', '')
}

function assembleBlock(chunks: [BlockChunk, ...BlockChunk[]]): Block {
  const snapshots = chunks.filter((chunk) => chunk.type === 'block-end')
  const streamed = chunks.map((chunk) => (chunk.type === 'block-end' ? '' : textIn(chunk))).join('')
  // For the host, the first snapshot overrides all else.
  const type = typeIn(snapshots[0] ?? chunks[0])
  const text = snapshots[0] ? textIn(snapshots[0]) : streamed
  const versions = [...snapshots.map(textIn), ...(isBlank(streamed) ? [] : [streamed])]
  const consistent =
    chunks.every((chunk) => typeIn(chunk) === type) && versions.every((version) => version.trim() === text.trim())
  return { index: chunks[0].index, type, text, consistent }
}

/** Blocks come in the order in which their indexes first appear. */
export function assemble(chunks: readonly StreamChunk[]): Block[] {
  const byIndex = new Map<number, [BlockChunk, ...BlockChunk[]]>()
  for (const chunk of chunks) {
    if (chunk.type === 'usage' || chunk.type === 'finish') continue
    const earlier = byIndex.get(chunk.index)
    if (earlier) earlier.push(chunk)
    else byIndex.set(chunk.index, [chunk])
  }
  return [...byIndex.values()].map(assembleBlock)
}

/** The host takes any number of reasoning blocks and then exactly one text block, which this returns. */
export function verdictBlock(blocks: readonly Block[]): Block | undefined {
  const last = blocks.at(-1)
  return last?.type === 'text' && blocks.slice(0, -1).every(({ type }) => type === 'reasoning') ? last : undefined
}
