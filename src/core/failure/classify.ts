import type { Failure } from '../../log/events.ts'
import { causeOf, refusedOnPolicy } from './cause.ts'
import { type Clues, toWords } from './clues.ts'
import { readDelay } from './delay.ts'
import { MAX_DEPTH, MAX_TEXT_LENGTH, readEvidence, type Evidence } from './evidence.ts'
import { withoutMisleading } from './misleading.ts'
import { explained } from './explained.ts'
import { oneLine } from './redact.ts'
import { readReset } from './reset.ts'
import { RULES } from './rules.ts'
import { hintsAtMoney } from './signs.ts'
import type { ClassifiedFailure, Diagnosis, ExplainedFailure, FailureOptions, FailureRule } from './types.ts'

type Verdict = Omit<Diagnosis, 'retryAfterMs' | 'resetAt'>

const CUT_NOTE = ` (only ${MAX_TEXT_LENGTH} characters and ${MAX_DEPTH} levels of the failure were read)`

/** It wraps a failure of the model before the switch. Every wait and probe of ours is about the model after it. */
function modelSwitchVerdict({ codes }: Evidence): Verdict | undefined {
  if (!codes.includes('MODEL_SWITCH_COMPACTION_FAILED')) return undefined
  return { class: 'permanent', rule: 'the old model failed during a switch of models' }
}

function userVerdict({ sources }: Evidence, rules: readonly FailureRule[]): Verdict | undefined {
  const written = sources.join('\n').toLowerCase()
  const rule = rules.find(({ match }) => match !== '' && written.includes(match.toLowerCase()))
  return rule && { class: rule.class, rule: `failureRules: "${oneLine(rule.match)}"` }
}

function builtInVerdict(clues: Clues): Verdict {
  const sound = withoutMisleading(clues)
  const [found, rule] = RULES.find(([, , fits]) => fits(sound)) ?? ['unrecognised', 'no rule recognises it']
  if (found !== 'permanent' && found !== 'unrecognised') return { class: found, rule }
  const cause = causeOf(sound, found === 'permanent')
  return { class: 'permanent', rule, ...(cause && { cause }) }
}

/** Google answers a spent daily quota with the seconds left in the current minute, which is not when it resets. */
function isFalseDelay(verdict: Verdict, text: string, delayMs: number): boolean {
  return verdict.class === 'quota-window' && delayMs <= 60_000 && /RESOURCE_EXHAUSTED|quota.{0,14}metric/i.test(text)
}

const mayWaitInVain = ({ class: found, cause, retryAfterMs, resetAt }: Diagnosis): boolean =>
  found === 'rate-limit' || cause === 'unrecognised' || (found === 'quota-window' && !retryAfterMs && !resetAt)

/** `explainFailure`, with what only the plugin acts on. */
export function diagnoseFailure(failure: Failure, { now, rules = [] }: FailureOptions = {}): Diagnosis {
  const evidence = readEvidence(failure)
  const retryAfterMs = readDelay(evidence.text)
  const resetAt = readReset(evidence.text, Number.isFinite(now) ? now : undefined)
  const statesTime = (retryAfterMs ?? resetAt) !== undefined
  const clues = { ...evidence, words: toWords(evidence.text), statesTime, delayMs: retryAfterMs }
  const ofUser = userVerdict(evidence, rules)
  const verdict = modelSwitchVerdict(evidence) ?? ofUser ?? builtInVerdict(clues)

  const result: Diagnosis = { ...verdict, rule: verdict.rule + (evidence.cut ? CUT_NOTE : '') }
  if (refusedOnPolicy(clues) || ofUser?.class === 'permanent') result.refused = true
  if (verdict.class !== 'permanent') {
    if (retryAfterMs && !isFalseDelay(verdict, evidence.text, retryAfterMs)) result.retryAfterMs = retryAfterMs
    if (resetAt) result.resetAt = resetAt
  }
  if (!ofUser && mayWaitInVain(result) && hintsAtMoney(clues)) result.mayNeedPayment = true
  return result
}

/** `classifyFailure`, with the rule that decided. */
export function explainFailure(failure: Failure, options?: FailureOptions): ExplainedFailure {
  return explained(diagnoseFailure(failure, options))
}

/** Gives a failure's class and the times that it states. Never throws, whatever JSON the failure holds. */
export function classifyFailure(failure: Failure, options?: FailureOptions): ClassifiedFailure {
  const result: ClassifiedFailure & { rule?: string } = explainFailure(failure, options)
  delete result.rule
  return result
}
