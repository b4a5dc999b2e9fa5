/** Most hosts log background work only in the words of a tool's result and of a notice. */

const COMMAND = /^started background (?:subagent )?job (\S+)$/
const SUBAGENT = /^(?:started|message queued as the next turn for) subagent (\S+)$/
const NOTICE = /^background job (\S+)/
const HAS_ENDED = /\[status: (?:completed|killed|failed)\b[^\n]*\]$|^requested cancellation of job /

export interface Started {
  id: string
  /** Its id is that of a session. */
  isSubagent?: true
}

/** The command or subagent that a result says was set going. */
export function startedBy(result: string): Started | undefined {
  const [command, subagent] = [COMMAND.exec(result)?.[1], SUBAGENT.exec(result)?.[1]]
  return subagent ? { id: subagent, isSubagent: true } : command ? { id: command } : undefined
}

/** The id of the command whose end a notice tells. */
export const endedByNotice = (notice: string): string | undefined => NOTICE.exec(notice)?.[1]

/** For the result of a call that asks about one command. Its output may be long, and the verdict comes last. */
export const tellsOfEnd = (result: string): boolean => HAS_ENDED.test(result.slice(result.lastIndexOf('\n') + 1))
