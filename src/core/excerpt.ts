import { oneLine } from './failure/redact.ts'

const MOST_LINES = 3
const LINE_LENGTH = 120
/** So that a long text costs no more than a short one. */
const READ_LENGTH = 2000

/** The first lines of a text, each safe to print. */
export const excerptOf = (text: string): string =>
  text
    .slice(0, READ_LENGTH)
    .split('\n')
    .filter((line) => line.trim() !== '')
    .slice(0, MOST_LINES)
    .map((line) => oneLine(line, LINE_LENGTH))
    .join('\n')
