/** One attempt: reads a stream to its end, or until a fault, a deadline or an interrupt. */
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { StreamChunk } from '@deepseek-ai/dsh-llm'
import { AnswerBuffer } from './answer-buffer.ts'
import type { GuardConfig } from './config.ts'
import { startDeadlines } from './deadlines.ts'
import type { Fault } from './faults.ts'
import { type Interrupts, onInterrupt } from './interrupts.ts'
import { type Answer, judge } from './judge.ts'
import { faultOfFailure, faultOfFinish } from './provider-failure.ts'
import { showsRefusal } from './refusal.ts'

export type Attempt = { answer: Answer } | { fault: Fault; showedRefusal: boolean }

/** A stream that never waits would keep timers and cancellation from running. */
const LONGEST_RUN_MS = 8

/** Reads on past a format fault, since a refusal may follow it. Gives nothing if the stream simply ended. */
async function read(
  iterator: AsyncIterator<StreamChunk>,
  buffer: AnswerBuffer,
  signal: AbortSignal,
  onContent: () => void,
): Promise<Fault | undefined> {
  let runStart = performance.now()
  while (!signal.aborted) {
    const next = await iterator.next()
    if (next.done || signal.aborted) break
    if (buffer.add(next.value)) onContent()
    const last = buffer.chunks.at(-1)
    // The provider's own ending comes first: a permanent failure must not pass for an overrun, which is retried.
    const ending = last?.type === 'finish' ? faultOfFinish(last) : undefined
    if (ending) return ending
    const budget = buffer.brokenBudget()
    if (budget) return { class: 'too-large', detail: budget }
    if (performance.now() - runStart > LONGEST_RUN_MS) {
      await nextTurn()
      runStart = performance.now()
    }
  }
  return undefined
}

export async function attempt(
  open: (signal: AbortSignal) => AsyncIterable<StreamChunk>,
  config: GuardConfig,
  interrupts: Interrupts,
): Promise<Attempt> {
  const buffer = new AnswerBuffer(config)
  const controller = new AbortController()
  let stop!: (fault: Fault) => void
  // Racing against this frees the review from an adapter that ignores its signal.
  const stopped = new Promise<Fault>((resolve) => (stop = resolve))
  const deadlines = startDeadlines(config, stop)
  const stopListening = onInterrupt(interrupts, stop)

  let iterator: AsyncIterator<StreamChunk> | undefined
  let fault: Fault | undefined
  try {
    iterator = open(controller.signal)[Symbol.asyncIterator]()
    fault = await Promise.race([stopped, read(iterator, buffer, controller.signal, () => deadlines.noteContent())])
  } catch (error) {
    fault = faultOfFailure(error)
  }
  deadlines.clear()
  stopListening()
  if (fault) {
    controller.abort()
    // Closing may hang or throw. Neither may delay or replace the fault.
    void (async () => iterator?.return?.())().catch(() => {})
  }

  const result = fault ?? (buffer.strays.length > 0 ? ({ class: 'invalid-stream' } as const) : judge(buffer.chunks))
  if ('decision' in result) return { answer: result }
  return { fault: result, showedRefusal: showsRefusal(buffer.chunks, buffer.strays) }
}
