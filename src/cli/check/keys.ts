/** Whether each row and each key that was meant for us is understood. */
import { FIX_FOR_MORE } from '../../config/limits.ts'
import { guardProblems, type Problem } from '../../setup/diagnosis/config-problems.ts'
import { parseLeniently } from '../../setup/diagnosis/mistake-line.ts'
import { GUARD } from '../../setup/diagnosis/parts.ts'
import type { Setup } from '../../setup/diagnosis/read-setup.ts'
import type { InForce } from './in-force.ts'
import { failure, failureOf, note, ok, orElse, type Verdict, warning } from './verdict.ts'

/** A problem's line goes on from what is ignored to what is expected, which is the fix. */
const PROBLEM = /^(.* is ignored): (.*)$/s

function verdictOn({ file, text, expressionAt }: Problem): Verdict {
  if (expressionAt) return note(text, file)
  const [, what, advice = ''] = PROBLEM.exec(text) ?? []
  // Advice that starts with a key keeps its spelling.
  const fix = advice.replace(/^[a-z](?=\w* )/, (letter) => letter.toUpperCase())
  return what ? failure(what, fix, file) : failure(text, FIX_FOR_MORE, file)
}

export function checkKeys({ faults, configFile }: Setup, { problems, cardKeys }: InForce): Verdict[] {
  const verdicts = [...faults.filter(({ stopsBoot }) => !stopsBoot).map(failureOf), ...problems.map(verdictOn)]
  const fine = configFile ? `Every key in ${configFile} is understood` : 'No patch has a config, so the defaults apply'
  const card = cardKeys.length > 0 ? note(`The settings card overrides the patch for ${cardKeys.join(', ')}`) : []
  return orElse(verdicts, ok(fine)).concat(card)
}

function guardState({ guard }: Setup): Verdict {
  if (guard.mayBeDisabled)
    return note('Its "disabled" has a !!js value, which only DSH can evaluate', guard.disabledFile)
  const { enabled } = parseLeniently(GUARD.schema, guard.config).value
  if (!guard.disabled) return ok(`The review guard is ${enabled ? 'on' : 'off'}`)
  if (!guard.configFile || guard.disabledFile) return ok('The review guard is off')
  const fix = 'Add "disabled: false" to its row'
  return warning('The review guard has a config, but is off', fix, guard.configFile)
}

export function checkGuard(setup: Setup): Verdict[] {
  return [guardState(setup), ...guardProblems(setup.guard).map(verdictOn)]
}
