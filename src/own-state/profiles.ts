/** What is kept for each profile: what its last boot found. */
import { z } from 'zod'
import type { OpenRecords, Records } from './records.ts'

const bootSchema = z.object({
  at: z.number(),
  /** The seams of the host that were not found, and what does not work without each. */
  missing: z.array(z.object({ role: z.string(), loss: z.string() })),
})

export type Boot = z.output<typeof bootSchema>

/** Every read throws `OwnStateFault` where own state cannot tell. */
export class ProfileRecords {
  readonly #name: string
  readonly #boots: Records<Boot>

  constructor(open: OpenRecords, profile: string) {
    this.#name = encodeURIComponent(profile)
    this.#boots = open('boots', bootSchema)
  }

  lastBoot(): Boot | undefined {
    return this.#boots.read(this.#name)
  }

  saveBoot(boot: Boot): void {
    this.#boots.write(this.#name, boot)
  }
}
