import type { Diagnosis, ExplainedFailure } from './types.ts'

/** A diagnosis without what only the plugin acts on. */
export function explained(diagnosis: Diagnosis): ExplainedFailure {
  const result = { ...diagnosis }
  delete result.cause
  delete result.refused
  delete result.mayNeedPayment
  return result
}
