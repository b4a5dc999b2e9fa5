/** Holds one attempt's chunks back, and counts them against the budgets. */
import type { StreamChunk } from '@deepseek-ai/dsh-llm'
import { isBlank, isChunk, isDelta, isPlainDelta, textIn } from './chunks.ts'
import type { GuardConfig } from './config.ts'

export type Budget = Extract<keyof GuardConfig, `max${string}`>

/** The memory estimate: a character may take two bytes, and each chunk and each joint in a string has a header. */
const MEMORY = { perByte: 2, perChunk: 96, perJoint: 32 }

const jsonBytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value) ?? '')

export class AnswerBuffer {
  /** Copies, since an adapter may reuse its objects. */
  readonly chunks: StreamChunk[] = []
  /** The JSON of whatever arrived that was no chunk. */
  readonly strays: string[] = []
  readonly #limits: GuardConfig
  readonly #blockBytes = new Map<number, { streamed: number; counted: number }>()
  readonly #used: Record<Budget, number> = {
    maxChunks: 0,
    maxContentBytes: 0,
    maxReplayBytes: 0,
    maxBytes: 0,
    maxBufferedChunks: 0,
    maxMemoryBytes: 0,
  }
  readonly #budgets = Object.keys(this.#used) as Budget[]

  constructor(limits: GuardConfig) {
    this.#limits = limits
  }

  /** Keeps even a chunk that breaks a budget, as it may hold a refusal. Returns whether it brought new content. */
  add(received: StreamChunk): boolean {
    this.#used.maxChunks++
    const last = this.chunks.at(-1)
    if (isPlainDelta(received) && isPlainDelta(last) && last.type === received.type && last.index === received.index) {
      last.text += received.text
      this.#charge('maxBytes', jsonBytes(received.text) - '""'.length, MEMORY.perJoint)
      return this.#countContent(received)
    }
    const json = JSON.stringify(received) ?? 'null'
    const copy: unknown = JSON.parse(json)
    const chunk = isChunk(copy) ? copy : undefined
    const replayBytes = chunk?.type === 'finish' ? jsonBytes(chunk.replayState) : 0
    this.#used.maxBufferedChunks++
    this.#charge('maxReplayBytes', replayBytes, 0)
    this.#charge('maxBytes', Buffer.byteLength(json) - replayBytes, MEMORY.perChunk)
    if (chunk) this.chunks.push(chunk)
    else this.strays.push(json)
    return !!chunk && this.#countContent(chunk)
  }

  brokenBudget(): Budget | undefined {
    return this.#budgets.find((budget) => this.#used[budget] > this.#limits[budget])
  }

  #charge(budget: Budget, bytes: number, overhead: number): void {
    this.#used[budget] += bytes
    this.#used.maxMemoryBytes += bytes * MEMORY.perByte + overhead
  }

  /** A snapshot repeats its block's deltas, so only what it has beyond them is new. */
  #countContent(chunk: StreamChunk): boolean {
    if (!isDelta(chunk) && chunk.type !== 'block-end') return false
    const text = textIn(chunk)
    const block = this.#blockBytes.get(chunk.index) ?? { streamed: 0, counted: 0 }
    this.#blockBytes.set(chunk.index, block)
    const bytes = Buffer.byteLength(text)
    if (isDelta(chunk)) block.streamed += bytes
    const growth = Math.max(0, (isDelta(chunk) ? block.streamed : bytes) - block.counted)
    block.counted += growth
    this.#used.maxContentBytes += growth
    return growth > 0 && !isBlank(text)
  }
}
