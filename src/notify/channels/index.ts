/** Delivers one message to one target, once. The deadline and every further try are the caller's. */
import { formatOf, labelOf, type Target } from '../../config/notify-targets.ts'
import { runCommand } from './command.ts'
import { SendFailed, worded } from './failure.ts'
import { FORMATS } from './formats.ts'
import { asJson, type Message } from './message.ts'
import { withAddress } from './variables.ts'
import { postToWebhook } from './webhook.ts'

export { type Message, SendFailed }

/** Resolves only if the message was accepted, and rejects only with `SendFailed`. */
export async function send(target: Target, message: Message, signal: AbortSignal): Promise<void> {
  try {
    signal.throwIfAborted()
    if (target.command) await runCommand(target.command, asJson(message), signal)
    else await postToWebhook(target, message, signal)
  } catch (error) {
    if (error instanceof SendFailed) throw error
    if (signal.aborted) throw new SendFailed(worded('send.no-answer'))
    throw target.command ? SendFailed.ofProgram(error) : SendFailed.ofRequest(error)
  }
}

/** The least time from one send to the next that stays inside the service's rate. */
export const gapMsOf = (target: Target): number => FORMATS[formatOf(withAddress(target))].gapMs

/** The label as it is in this process, whose variables may hold the address. */
export const labelHere = (target: Target): string => labelOf(withAddress(target))
