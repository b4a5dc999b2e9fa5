import { SECOND } from '../../core/settings.ts'
import { type Runtime, withDeadline } from '../../runtime/tasks.ts'
import { SendFailed, worded } from '../channels/failure.ts'

const ANSWER_MS = 20 * SECOND

/** Gives requests a deadline, and rejects only with `SendFailed`. */
export async function attempt<T>(
  lifetime: Pick<Runtime, 'clock' | 'signal'>,
  requests: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  let deadline: AbortSignal | undefined
  try {
    return await withDeadline(lifetime, ANSWER_MS, (signal) => requests((deadline = signal)))
  } catch (error) {
    if (error instanceof SendFailed) throw error
    throw deadline?.aborted ? new SendFailed(worded('send.no-answer')) : SendFailed.ofRequest(error)
  }
}
