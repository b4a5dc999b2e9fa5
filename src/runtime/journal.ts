/** The plugin's voice. It goes to stderr and a file, because the host's logger reaches nothing. */
import { oneLine } from '../core/failure/redact.ts'
import { PLUGIN_NAME } from '../log/events.ts'

export interface Journal {
  say: (text: string) => void
  failed: (what: string, error: unknown) => void
}

export const causeOf = (error: unknown): string => oneLine(error instanceof Error ? error.message : String(error))

export function createJournal(write: (line: string) => void): Journal {
  const say = (text: string): void => write(`[${PLUGIN_NAME}] ${text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, ' ')}`)
  return { say, failed: (what, error) => say(`${what}: ${causeOf(error)}`) }
}
