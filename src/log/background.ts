/** Most hosts log background work only in the words of a tool's result and of a notice. */

const STARTED = /^started (?:background (?:subagent )?job|subagent) (\S+)$/
const NOTICE = /^background job (\S+)/
const HAS_ENDED = /\[status: (?:completed|killed|failed)\b[^\n]*\]$|^requested cancellation of job /

/** The id of the command or subagent that a result says was started. */
export const startedBy = (result: string): string | undefined => STARTED.exec(result)?.[1]

/** The id of the command whose end a notice tells. */
export const endedByNotice = (notice: string): string | undefined => NOTICE.exec(notice)?.[1]

/** For the result of a call that asks about one command. Its output may be long, and the verdict comes last. */
export const tellsOfEnd = (result: string): boolean => HAS_ENDED.test(result.slice(result.lastIndexOf('\n') + 1))
