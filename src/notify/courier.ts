/** Gets letters to one target, one at a time and within its rate. Nothing waits for it. */
import type { Target } from '../config/notify-targets.ts'
import { DAY, HOUR, MINUTE, SECOND } from '../core/settings.ts'
import { fileNameOf } from '../own-state/notes.ts'
import { keyOfTarget } from '../own-state/notifier-health.ts'
import type { Letter } from '../own-state/outbox.ts'
import type { Env } from '../recovery/env.ts'
import { detach, type Runtime, withDeadline } from '../runtime/tasks.ts'
import { inEachLanguage } from '../words/server.ts'
import { gapMsOf, labelHere, type Message, send, SendFailed } from './channels/index.ts'
import { isAboutStop } from './news.ts'

const SEND_MS = 20 * SECOND
const FIRST_RETRY_MS = 5 * SECOND
const STEADY_GAP_MS = 15 * MINUTE
const LONGEST_PAUSE_MS = HOUR
/** For news that stays true. A letter about a stop is tried for as long as that lasts. */
const RETRY_FOR_MS = DAY
/** The day may pass with few, while the machine sleeps or DSH is down. */
const LEAST_RETRIES = 10

/** A send that gets no answer may have arrived, so an old letter is tried ever more rarely. */
const backoffMs = ({ tries, at }: Letter, now: number): number =>
  Math.min(FIRST_RETRY_MS * 2 ** (tries - 1), Math.max(STEADY_GAP_MS, (now - at) / 4))

/** Gives the letter's message as it is to go now, or nothing once all that it tells of is over. */
type Render = (letter: Letter) => Message | undefined

export class Courier {
  readonly target: Target
  /** It names the target in own state. */
  readonly key: string
  /** It names the target for people. */
  readonly label: string
  /** Unlike the key, it changes with the secret. */
  readonly #fingerprint: string
  readonly #env: Env
  readonly #render: Render
  readonly #letters = new Set<Letter>()
  readonly #onTried: (() => void)[] = []
  #isSending = false
  #isFailing = false
  /** When the target's rate allows the next send, in elapsed time. */
  #freeAt = 0
  #cancelTimer: (() => void) | undefined

  constructor(env: Env, target: Target, place: number, render: Render) {
    this.target = target
    this.key = keyOfTarget(target)
    this.label = `#${place + 1} ${labelHere(target)}`
    this.#fingerprint = fileNameOf(JSON.stringify(target))
    this.#env = env
    this.#render = render
  }

  take(letter: Letter): void {
    this.#env.outbox.save(letter)
    this.#letters.add(letter)
    this.#schedule()
  }

  /** Resolves once every letter has had a try. */
  whenTried(): Promise<void> {
    const tried = new Promise<void>((resolve) => this.#onTried.push(resolve))
    this.#schedule()
    return tried
  }

  /** One try, which ends with `lifetime`. Gives why it failed, if it did. */
  async deliver(message: Message, lifetime: Runtime = this.#env): Promise<SendFailed | undefined> {
    const sending = withDeadline(lifetime, SEND_MS, (signal) => send(this.target, message, signal))
    const failure = await sending.then(
      () => undefined,
      (error: unknown) => SendFailed.of(error),
    )
    const why = failure && inEachLanguage(failure.inWords)
    if (!lifetime.signal.aborted) this.#env.notifierHealth.sent(this.target, why)
    const pauseMs = Math.max(gapMsOf(this.target), Math.min(failure?.retryAfterMs ?? 0, LONGEST_PAUSE_MS))
    this.#freeAt = this.#env.clock.elapsed() + pauseMs
    return failure
  }

  #schedule(): void {
    const { clock } = this.#env
    const [letter] = [...this.#letters].sort((a, b) => a.nextAt - b.nextAt)
    this.#cancelTimer?.()
    if (this.#isSending) return
    if (letter?.tries !== 0) for (const resolve of this.#onTried.splice(0)) resolve()
    if (!letter) return
    // A clock that was set back must not hold it for longer than its own backoff.
    const leftMs = Math.min(letter.nextAt - clock.now(), backoffMs(letter, clock.now()))
    const waitMs = Math.max(letter.tries > 0 ? leftMs : 0, this.#freeAt - clock.elapsed(), 0)
    this.#cancelTimer = clock.after(waitMs, () => {
      this.#isSending = true
      detach(this.#env, 'a notification failed', () => this.#send(letter))
    })
  }

  async #send(letter: Letter): Promise<void> {
    const { outbox, journal, signal } = this.#env
    try {
      this.#letters.delete(letter)
      const message = this.#render(letter)
      if (message && letter.refusedWith === this.#fingerprint) return
      const failure = message && (await this.deliver(message))
      // The next start sends it, under the same id.
      if (failure && signal.aborted) return
      if (failure) return this.#retry(letter, failure)
      outbox.remove(letter)
      if (!message) return
      this.#isFailing = false
      journal.say(`notified ${this.label}: ${letter.event} session=${message.sessions.map(({ id }) => id).join()}`)
    } finally {
      this.#isSending = false
      this.#schedule()
    }
  }

  #retry(letter: Letter, { message: why, isFinal }: SendFailed): void {
    const { outbox, journal, clock } = this.#env
    const { event, at, tries } = letter
    const isOld = !isAboutStop(event) && clock.now() >= at + RETRY_FOR_MS && tries >= LEAST_RETRIES
    if (isFinal || isOld) {
      // It waits for the notifier to be corrected.
      if (isAboutStop(event)) outbox.save({ ...letter, refusedWith: this.#fingerprint })
      else outbox.remove(letter)
      const how = isFinal ? 'failed in a way that no retry mends' : 'was given up after a day'
      return journal.say(`notifier ${this.label} ${how}, so a ${event} message was not sent: ${why}`)
    }
    const tried = { ...letter, tries: tries + 1 }
    this.take({ ...tried, nextAt: clock.now() + backoffMs(tried, clock.now()) })
    if (!this.#isFailing) journal.say(`notifier ${this.label} failed, and is tried again: ${why}`)
    this.#isFailing = true
  }
}
