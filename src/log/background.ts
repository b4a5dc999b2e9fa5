/** Most hosts log background work only in the words of a tool's result and of a notice. */

const COMMAND = /^started background (?:subagent )?job (\S+)$/
const SUBAGENT = /^(?:started|message queued as the next turn for) subagent (\S+)$/
/** From 0.1.5. The end of a subagent's own subagent, which has a path for a name, is told to its creator alone. */
const MESSAGE = /^message delivered to agent ([^\s/]+)$/
/** From 0.2 a command that outlasts its timeout goes on as a job, and that is said after its output. */
const MOVED = /^\[still running after \d+ms; moved to background job (\S+)\](?:\nThe command keeps running.*)?(?![^])/m
const WORKFLOW = /^workflow ".*" started in the background as job (\S+)\.(?: |$)/
const NOTICE = /^background job (\S+)/
const HAS_ENDED = /\[status: (?:completed|killed|failed)\b[^\n]*\]$|^requested cancellation of job /
const END_LENGTH = 400
/** A session's id is longer. */
const LONGEST_NAME = 32

export interface Started {
  id: string
  /** Its id is that of a session, or on 0.2.3 a name, for which the log has given the id before. */
  isSubagent?: true
  /** It may be another agent's name, and counts only if the log has given it to a subagent. */
  ifKnown?: true
}

/** The command or subagent that a result says was set going. */
export function startedBy(result: string): Started | undefined {
  const [, subagent] = SUBAGENT.exec(result) ?? []
  if (subagent) return { id: subagent, isSubagent: true }
  const [, reached] = MESSAGE.exec(result) ?? []
  if (reached) return { id: reached, isSubagent: true, ifKnown: reached.length <= LONGEST_NAME || undefined }
  const [, command] = COMMAND.exec(result) ?? WORKFLOW.exec(result) ?? MOVED.exec(result.slice(-END_LENGTH)) ?? []
  return command ? { id: command } : undefined
}

/** The id of the command whose end a notice tells. */
export const endedByNotice = (notice: string): string | undefined => NOTICE.exec(notice)?.[1]

/** For the result of a call that asks about one command. Its output may be long, and the verdict comes last. */
export const tellsOfEnd = (result: string): boolean => HAS_ENDED.test(result.slice(result.lastIndexOf('\n') + 1))
