/** One review: attempts until one may be released, or none may follow. */
import type { GenerateOptions, StreamChunk } from '@deepseek-ai/dsh-llm'
import { attempt } from './attempt.ts'
import type { GuardConfig } from './config.ts'
import { describeFaults, failureChunk, type Fault, ruleFor } from './faults.ts'
import { interruption, type Interrupts, pause } from './interrupts.ts'
import type { Answer } from './judge.ts'
import { withPolicyRepeated } from './request.ts'

export interface Guard {
  config: GuardConfig
  unloaded: AbortSignal
  send(request: GenerateOptions, signal: AbortSignal): AsyncIterable<StreamChunk>
  log(line: string): void
}

interface Outcome {
  /** The faults that were followed by another attempt, or by the wait for one. */
  earlier: Fault[]
  last: Answer | Fault
}

async function settle(review: GenerateOptions, guard: Guard, interrupts: Interrupts): Promise<Outcome> {
  const { config } = guard
  const earlier: Fault[] = []
  let attemptsAllowed = config.retries + 1
  let request = review
  let refused = false
  for (let made = 1; ; made++) {
    const interrupt = interruption(interrupts)
    if (interrupt) return { earlier, last: interrupt }

    const result = await attempt((signal) => guard.send(request, signal), config, interrupts)
    if ('answer' in result) {
      const overturns = refused && result.answer.decision === 'allow'
      return { earlier, last: overturns ? { class: 'allow-after-refusal' } : result.answer }
    }

    const rule = ruleFor(result.fault)
    attemptsAllowed = Math.min(attemptsAllowed, rule.attempts)
    if (made >= attemptsAllowed) return { earlier, last: result.fault }
    earlier.push(result.fault)
    refused ||= result.showedRefusal
    if (rule.repeatPolicy) request = withPolicyRepeated(review)
    await pause(Math.max(config.retryDelayMs * made, result.fault.retryAfterMs ?? 0), interrupts)
  }
}

function summary({ earlier, last }: Outcome): string | undefined {
  if (!('decision' in last)) return `failed with ${ruleFor(last).code}: ${describeFaults([...earlier, last])}`
  if (earlier.length === 0 && !last.repaired) return undefined
  const history = earlier.length > 0 ? `, after ${describeFaults(earlier)}` : ''
  return `passed on ${last.repaired ? 'a repaired' : 'a clean'} ${last.decision}${history}`
}

export async function* guardedReview(review: GenerateOptions, guard: Guard): AsyncGenerator<StreamChunk, void, void> {
  const interrupts = { cancelled: review.signal, unloaded: guard.unloaded }
  const outcome = await settle(review, guard, interrupts)
  const line = summary(outcome)
  if (line) guard.log(line)

  const { earlier, last } = outcome
  if (!('decision' in last)) return yield failureChunk(earlier, last)
  for (const chunk of last.chunks) {
    // Until its finish is out, a verdict can still be withheld.
    const interrupt = interruption(interrupts)
    if (interrupt) return yield failureChunk(earlier, interrupt)
    yield chunk
  }
}
