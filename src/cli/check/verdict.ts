/** One line of `check`. */
import type { Fault } from '../../setup/diagnosis/fault.ts'

export interface Verdict {
  /** A `note` is what cannot be told from here. Only `fail` changes the exit code. */
  status: 'ok' | 'note' | 'warn' | 'fail'
  text: string
  /** The file that holds the mistake. */
  file?: string
  fix?: string
}

export const ok = (text: string): Verdict => ({ status: 'ok', text })
export const note = (text: string, file?: string): Verdict => ({ status: 'note', text, file })
export const warning = (text: string, fix: string, file?: string): Verdict => ({ status: 'warn', text, file, fix })
export const failure = (text: string, fix: string, file?: string): Verdict => ({ status: 'fail', text, file, fix })

export const failureOf = ({ file, problem, fix }: Fault): Verdict => failure(problem, fix, file)

export const orElse = (verdicts: Verdict[], otherwise: Verdict): Verdict[] =>
  verdicts.length > 0 ? verdicts : [otherwise]
