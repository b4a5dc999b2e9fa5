/** What is kept for each profile: what its last boot found. */
import { z } from 'zod'
import manifest from '../../package.json' with { type: 'json' }
import type { OpenRecords, Records } from './records.ts'

const bootSchema = z.object({
  at: z.number(),
  /** The process, the script that it was started with, and its release of the plugin. An older record has none. */
  process: z.string().optional(),
  script: z.string().optional(),
  release: z.string().optional(),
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

  /** The release is the one that was built in: after an upgrade, the files on the disk are another's. */
  saveBoot(boot: Omit<Boot, 'release'>): void {
    this.#boots.write(this.#name, { ...boot, release: manifest.version })
  }
}
