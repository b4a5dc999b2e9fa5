/** Decides whether a stream that has ended may be released, and in what form. */
import type { StreamChunk } from '@deepseek-ai/dsh-llm'
import { assemble, type Block, verdictBlock } from './blocks.ts'
import type { Fault } from './faults.ts'
import { dropBlankBlocks, unwrapBlock } from './repair.ts'
import { type Decision, decisionOf } from './verdict.ts'

export interface Answer {
  decision: Decision
  chunks: StreamChunk[]
  repaired: boolean
}

function hostDecision(blocks: Block[]): Decision | undefined {
  const block = verdictBlock(blocks)
  return block && decisionOf(block.text)
}

function repair(chunks: StreamChunk[]): Answer | Fault {
  const tidied = dropBlankBlocks(chunks)
  const block = verdictBlock(assemble(tidied))
  if (!block) return { class: 'invalid-blocks' }
  const repaired = decisionOf(block.text) ? tidied : unwrapBlock(tidied, block.index)
  // The decision is read from the very chunks that go out, so a repair cannot release what was not checked.
  const decision = hostDecision(assemble(repaired))
  return decision ? { decision, chunks: repaired, repaired: true } : { class: 'invalid-verdict' }
}

export function judge(chunks: StreamChunk[]): Answer | Fault {
  const finishAt = chunks.findIndex((chunk) => chunk.type === 'finish')
  const finish = chunks[finishAt]
  if (finish?.type !== 'finish' || finish.reason.kind !== 'stop') return { class: 'cut-stream' }
  if (finishAt < chunks.length - 1) return { class: 'invalid-stream' }

  const blocks = assemble(chunks)
  const decision = hostDecision(blocks)
  // A denial is spared the stricter check: asking again could only lose it.
  if (decision !== 'deny' && !blocks.every((block) => block.consistent)) return { class: 'invalid-stream' }
  return decision ? { decision, chunks, repaired: false } : repair(chunks)
}
