/** The chunk protocol, as far as the guard reads it. Members that are not named here are carried along. */
import type { StreamChunk } from '@deepseek-ai/dsh-llm'
import { z } from 'zod'

export type Delta = Extract<StreamChunk, { type: 'text-delta' | 'reasoning-delta' }>
export type Finish = Extract<StreamChunk, { type: 'finish' }>

const index = z.number()
const chunkSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('block-start'), index, blockType: z.string() }),
  z.object({ type: z.enum(['text-delta', 'reasoning-delta']), index, text: z.string() }),
  z.object({ type: z.literal('tool-call-delta'), index, argumentsDelta: z.string() }),
  z.object({ type: z.literal('block-end'), index, block: z.object({ type: z.string(), text: z.string().optional() }) }),
  z.object({ type: z.literal('usage') }),
  z.object({ type: z.literal('finish'), reason: z.object({ kind: z.string() }) }),
])

export const isChunk = (value: unknown): value is StreamChunk => chunkSchema.safeParse(value).success

export const isDelta = (chunk: StreamChunk): chunk is Delta =>
  chunk.type === 'text-delta' || chunk.type === 'reasoning-delta'

/** A delta with no metadata of its own, so that joining it to its neighbour loses nothing. */
export const isPlainDelta = (chunk: StreamChunk | undefined): chunk is Delta =>
  !!chunk &&
  isDelta(chunk) &&
  typeof chunk.index === 'number' &&
  typeof chunk.text === 'string' &&
  Object.keys(chunk).length === 3

/** The text that a chunk carries, as a fragment or as a whole block's snapshot. */
export function textIn(chunk: StreamChunk): string {
  if (isDelta(chunk)) return chunk.text
  return chunk.type === 'block-end' && 'text' in chunk.block ? chunk.block.text : ''
}

export const isBlank = (text: string): boolean => !/\S/.test(text)
