/** A log that gives no state. The message names the cause and holds no log text, so it is safe to print. */
export class UnreadableLog extends Error {
  override readonly name = 'UnreadableLog'
}

/** There is no log where one was expected. */
export class MissingLog extends UnreadableLog {
  constructor(message = 'the store has no log with this id', options?: ErrorOptions) {
    super(message, options)
  }
}

/** The fault is not in the log, so another try may work. Any other `UnreadableLog` lasts until the log changes. */
export class UnreadableForNow extends UnreadableLog {}

/** Any other error is worth another try. */
export const isTerminal = (error: unknown): boolean =>
  error instanceof UnreadableLog && !(error instanceof UnreadableForNow)

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code

export const isMissing = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')

export const isDiskRefusal = (error: unknown): boolean =>
  error instanceof Error && ['ENOSPC', 'EDQUOT', 'EROFS'].includes(codeOf(error) ?? '')

/** What a failed system call on a log, or on its folder, means for that log. */
export function asUnreadable(error: unknown): UnreadableLog {
  if (error instanceof UnreadableLog) return error
  if (isMissing(error)) return new MissingLog('the file does not exist', { cause: error })
  const { name, code = name, syscall } = error as NodeJS.ErrnoException
  const denied = code === 'EACCES' || code === 'EPERM'
  const Kind = syscall ? UnreadableForNow : UnreadableLog
  return new Kind(denied ? 'permission to read it was denied' : `reading it failed with ${code}`, { cause: error })
}
