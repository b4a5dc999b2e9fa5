import type { Failure } from '../../log/events.ts'
import { readEvidence } from './evidence.ts'
import { oneLine } from './redact.ts'

/** A failure in a few safe words, such as `SERVER 503: upstream unavailable`. */
export function describeFailure(failure: Failure): string {
  const { codes, status, message } = readEvidence(failure)
  const label = [codes[0], status].filter(Boolean).join(' ')
  const detail = message.replace(new RegExp(`^${status}:? (?!status code)|:? ?\\{\\}$`, 'g'), '')
  return oneLine([label, detail].filter(Boolean).join(': ')) || 'no details'
}
