/** A delayed message on an ntfy topic, which can be replaced and withdrawn by its id. */
import { z } from 'zod'
import type { Target } from '../../config/notify-targets.ts'
import { SECOND } from '../../core/settings.ts'
import type { Clock } from '../../runtime/clock.ts'
import { SendFailed, worded } from '../channels/failure.ts'
import { type Answers, bearer } from '../channels/format.ts'
import type { Message } from '../channels/message.ts'
import { ntfy } from '../channels/push-formats.ts'
import { request, type Request } from '../channels/request.ts'
import { addressOf, secretOf } from '../channels/variables.ts'
import { attempt } from './attempt.ts'

export type Notice = Pick<Message, 'heading' | 'text' | 'link'>

/** Its calls reject only with `SendFailed`. */
export interface Topic {
  post(id: string, notice: Notice, delayMs: number): Promise<void>
  withdraw(id: string): Promise<void>
  /** What is left of today's quota, where the server tells. */
  messagesLeft(): Promise<number | undefined>
}

const accountSchema = z.object({ stats: z.object({ messages_remaining: z.number() }) })

const answersAbout = (id: string): Answers => ({
  receipt: z.object({ sequence_id: z.literal(id) }),
  pauses: ntfy.pauses,
  mistakeOf: (_, status) => (status === 404 ? SendFailed.final(worded('send.down.old-server')) : undefined),
})

export function ntfyTopic(target: Target, clock: Clock): Topic {
  // An alarm has to be withdrawn after an unload too.
  const lifetime = { clock, signal: new AbortController().signal }

  /** `path` is relative to the topic's folder. */
  function ask(
    path: string,
    answers: Answers,
    partsOf: (secret?: string) => Omit<Request, 'address'>,
  ): Promise<unknown> {
    return attempt(lifetime, (signal) => {
      const [{ origin, pathname, search }, secret] = [addressOf(target), secretOf(target)]
      const address = new URL(path + search, `${origin}${pathname}/`)
      return request({ ...partsOf(secret), address, secrets: [secret, pathname] }, answers, signal)
    })
  }

  return {
    // The id is in the path, which an old server refuses. In a header it would be ignored, and the alarm would stay.
    async post(id, notice, delayMs) {
      await ask(id, answersAbout(id), (secret) => {
        const { body, headers } = ntfy.post(notice, { secret })
        return { method: 'POST', body, headers: { ...headers, 'x-delay': `${delayMs / SECOND}s` } }
      })
    },
    async withdraw(id) {
      await ask(id, answersAbout(id), (secret) => ({ method: 'DELETE', headers: bearer(secret) }))
    },
    async messagesLeft() {
      const asking = ask('../v1/account', {}, (secret) => ({ method: 'GET', headers: bearer(secret) }))
      return accountSchema.safeParse(await asking.catch(() => undefined)).data?.stats.messages_remaining
    },
  }
}
