/** What is kept for each profile: the values of its settings card, and what its last boot found. */
import { z } from 'zod'
import { type Card, cardSchema } from '../core/config/card.ts'
import type { OpenRecords, Records } from './records.ts'

const bootSchema = z.object({
  at: z.number(),
  /** The seams of the host that were not found, and what does not work without each. */
  missing: z.array(z.object({ role: z.string(), loss: z.string() })),
})

export type Boot = z.output<typeof bootSchema>

const CARDS = 'cards'

/** Its path inside own state's folder. */
export const cardFile = (profile: string): string => `${CARDS}/${encodeURIComponent(profile)}.json`

/** Every read throws `OwnStateFault` where own state cannot tell. */
export class ProfileRecords {
  readonly #name: string
  readonly #cards: Records<Card>
  readonly #boots: Records<Boot>

  constructor(open: OpenRecords, profile: string) {
    this.#name = encodeURIComponent(profile)
    this.#cards = open(CARDS, cardSchema)
    this.#boots = open('boots', bootSchema)
  }

  card(): Card {
    return this.#cards.read(this.#name) ?? {}
  }

  /** Gives false when the change is not on the disk. */
  saveCard(card: Card): boolean {
    return this.#cards.write(this.#name, card)
  }

  lastBoot(): Boot | undefined {
    return this.#boots.read(this.#name)
  }

  saveBoot(boot: Boot): void {
    this.#boots.write(this.#name, boot)
  }
}
