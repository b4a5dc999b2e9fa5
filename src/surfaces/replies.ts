/** The answers to commands. Without our page the host shows one line until it is opened, and opens only one of several. */
import type { CommandResult } from '../host/controls.ts'
import { joined, type Sentences } from '../words/sentences.ts'
import type { Say } from '../words/server.ts'

type Line = string | false | undefined

/** The host cuts a line at about 95. */
const FIRST_LINE_WIDTH = 92

const textOf = (lines: Line[]): string => lines.filter(Boolean).join('\n')

export const success = (...lines: Line[]): CommandResult => ({ kind: 'success', text: textOf(lines) })

export const refusal = (...lines: Line[]): CommandResult => ({ kind: 'error', text: textOf(lines) })

let loading: Promise<{ default: (text: string) => number }> | undefined

/** It is slow to load, and no start should wait for it. */
export const loadStringWidth = (): NonNullable<typeof loading> => (loading ??= import('string-width'))

/** One line where both fit, and otherwise two. */
export async function headline(say: Say, { cause, next }: Sentences): Promise<Line[]> {
  const { default: stringWidth } = await loadStringWidth()
  const whole = joined(say, cause, next)
  return stringWidth(whole) > FIRST_LINE_WIDTH ? [cause, next] : [whole]
}
