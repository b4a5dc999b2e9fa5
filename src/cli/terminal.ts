/** All that the CLI prints goes through here, so that nothing from a log can act on a terminal. */
import { styleText } from 'node:util'
import { wrap } from './fit.ts'

export type Style = Parameters<typeof styleText>[0]

/** A mistake or a situation that the user can mend. It is printed as one message, with no stack. */
export class UserError extends Error {}

const PROGRESS_AFTER_MS = 500
const PROGRESS_EVERY_MS = 100

/** Control characters, line separators, and the marks that reverse or hide text. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu

/** The escape is JSON's own, so JSON that passes through keeps its value. */
export const printable = (text: string): string =>
  text.replace(UNPRINTABLE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** `hasColors` honours NO_COLOR and TERM=dumb. */
export const paint = (style: Style, text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text, { validateStream: false }) : text

/** A pipe or a file has no width, and nor has a terminal that does not state one. */
export const screenWidth = (): number => (process.stdout.isTTY && process.stdout.columns) || Infinity

/** Any text as printable, indented lines. */
export const paragraph = (text: string, indent: number, width: number): string[] =>
  wrap(printable(text), width - indent).map((line) => ' '.repeat(indent) + line)

/** Takes lines that are printable already. */
export const print = (lines: string[]): void => void process.stdout.write(`${lines.join('\n')}\n`)

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2).split('\n').map(printable))

export const warn = (message: string): void => void process.stderr.write(`dsh-autoresume: ${printable(message)}\n`)

/** Runs `work`, with a line on a terminal's stderr that counts its steps once it has proved slow. */
export async function withProgress<T>(total: number, work: (step: () => void) => Promise<T>): Promise<T> {
  const { stderr } = process
  let done = 0
  const showFrom = Date.now() + PROGRESS_AFTER_MS
  let line = ''
  const timer = setInterval(() => {
    if (stderr.isTTY && Date.now() >= showFrom) stderr.write(`\r${(line = `Reading logs: ${done} of ${total}`)}`)
  }, PROGRESS_EVERY_MS)
  try {
    return await work(() => done++)
  } finally {
    clearInterval(timer)
    if (line) stderr.write(`\r${' '.repeat(line.length)}\r`)
  }
}
