import { z } from 'zod'

const KIB = 1024
const MIB = 1024 * KIB

const whole = (min: number, max: number, fallback: number): z.ZodDefault<z.ZodInt> =>
  z.int().min(min).max(max).default(fallback)

/** Keys, ranges and defaults are those of dsh-review-format-guard, so that its users can bring their settings. */
export const configSchema = z.object({
  enabled: z.boolean().default(true),
  providerIds: z.array(z.string().min(1)).default([]),
  retries: whole(0, 2, 2),
  retryDelayMs: whole(0, 5000, 500),
  timeoutMs: whole(1, 600_000, 180_000),
  firstContentTimeoutMs: whole(1, 600_000, 120_000),
  idleTimeoutMs: whole(1, 600_000, 30_000),
  maxBytes: whole(KIB, MIB, 256 * KIB),
  maxContentBytes: whole(KIB, MIB, 256 * KIB),
  maxReplayBytes: whole(KIB, MIB, 256 * KIB),
  maxChunks: whole(8, 131_072, 65_536),
  maxBufferedChunks: whole(8, 16_384, 8192),
  maxMemoryBytes: whole(KIB, 16 * MIB, 4 * MIB),
})

export type GuardConfig = z.output<typeof configSchema>
