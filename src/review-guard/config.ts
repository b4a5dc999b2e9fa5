import { z } from 'zod'
import { count, durationBetween, flag, identifier, listOf } from '../config/fields.ts'

const KIB = 1024
const MIB = 1024 * KIB

/** Keys, ranges and defaults are those of dsh-review-format-guard, so that its users can bring their settings. */
export const configSchema = z.object({
  enabled: flag.default(true),
  providerIds: listOf(identifier('expected a provider id').min(1)).default([]),
  retries: count(0, 2).default(2),
  retryDelayMs: durationBetween(0, 5000).default(500),
  timeoutMs: durationBetween(1, 600_000).default(180_000),
  firstContentTimeoutMs: durationBetween(1, 600_000).default(120_000),
  idleTimeoutMs: durationBetween(1, 600_000).default(30_000),
  maxBytes: count(KIB, MIB).default(256 * KIB),
  maxContentBytes: count(KIB, MIB).default(256 * KIB),
  maxReplayBytes: count(KIB, MIB).default(256 * KIB),
  maxChunks: count(8, 131_072).default(65_536),
  maxBufferedChunks: count(8, 16_384).default(8192),
  maxMemoryBytes: count(KIB, 16 * MIB).default(4 * MIB),
})

export type GuardConfig = z.output<typeof configSchema>
