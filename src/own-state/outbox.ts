/** Notifications that have not got through yet, so that a restart loses none. */
import { z } from 'zod'
import { NOTIFY_EVENTS } from '../config/notify-targets.ts'
import { BufferedRecords, type Later, whole } from './buffered.ts'
import type { OpenRecords } from './records.ts'

const itemSchema = z.object({
  id: z.string(),
  title: z.string(),
  standing: z.string(),
  code: z.string(),
  reason: z.string(),
  next: z.string().optional(),
  dueAt: z.number().optional(),
  project: z.string().optional(),
  durationMs: z.number().optional(),
  tokens: z.number().optional(),
  /** What it tells of, as the session's note names it. */
  key: z.string(),
  /** With `notify.includeText`, the first lines of the question or the answer. */
  text: z.string().optional(),
})

/** One message for one target. */
const letterSchema = z.object({
  id: z.string(),
  event: z.enum(NOTIFY_EVENTS),
  at: z.number(),
  items: z.array(itemSchema),
  /** A hash of the target, whose address is a secret. */
  target: z.string(),
  /** Who sends it. Another process of that profile takes it over once this one is gone. */
  profile: z.string(),
  process: z.string(),
  tries: z.number(),
  nextAt: z.number(),
  /** A hash of the target's settings, with which it was refused for good. */
  refusedWith: z.string().optional(),
})

export type Item = z.output<typeof itemSchema>
export type Letter = z.output<typeof letterSchema>

const letterName = ({ id, target }: Letter): string => `${id}.${target}`

export class Outbox {
  readonly #letters: BufferedRecords<Letter>

  constructor(open: OpenRecords, later?: Later) {
    this.#letters = new BufferedRecords(open('outbox', letterSchema), whole(letterSchema), later)
  }

  /** Throws `OwnStateFault` where they cannot be listed. */
  all(): Letter[] {
    return this.#letters.names().flatMap((name) => this.#letters.read(name) ?? [])
  }

  save(letter: Letter): void {
    this.#letters.update(letterName(letter), letter)
  }

  remove(letter: Letter): void {
    this.#letters.update(letterName(letter), { id: undefined })
  }
}
