/** The plugin's config. A user's row replaces the bundled one whole, so every default lives here. */
import { z } from 'zod'
import { LANGUAGES } from '../words/translate.ts'
import { FAILURE_CLASSES } from './failure/types.ts'
import { cautiousSwitch, flag, listOf } from './lenient-config.ts'
import { targetSchema } from './notify-targets.ts'

export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE

/** What the earlier plugin of this name shipped as its `targetSessionId`. */
const NO_TARGET = 'session-00000000-0000-0000-0000-000000000000'

/** Unlike `z.number()`, this takes Infinity, which YAML writes as `.inf`. */
const milliseconds = (least = 0): z.ZodType<number, number> =>
  z.custom<number>(
    (value) => typeof value === 'number' && value >= least,
    `expected a number of milliseconds, at least ${least}`,
  )
const count = (least: number): z.ZodInt => z.int(`expected a whole number, at least ${least}`).min(least)
const words = z.string('expected text that is not blank').regex(/\S/)

export const settingsSchema = z.object({
  targetSessionId: z
    .string('expected a session id')
    .transform((id) => (id === NO_TARGET || id === '' ? undefined : id))
    .optional(),
  scanMode: cautiousSwitch(flag.default(true), { cautious: false }),
  scanWindowMs: milliseconds().default(24 * HOUR),
  bootGraceMs: milliseconds().default(Infinity),
  initialDelayMs: milliseconds().default(0),
  pollIntervalMs: milliseconds(10).default(5 * SECOND),
  promptText: words.default('继续（自动）'),
  liveWatch: cautiousSwitch(flag.default(true), { cautious: false }),
  maxResumeAttempts: count(0).default(2),
  /** Unset, a queued message holds the work for `queueGraceMs`. */
  skipWhenInputPending: cautiousSwitch(flag.optional(), { cautious: true }),
  retryDelayMs: milliseconds().default(3 * SECOND),
  maxWaitMs: milliseconds().default(24 * HOUR),
  probeIntervalMs: milliseconds().default(15 * SECOND),
  maxResumesPerPrompt: count(0).default(20),
  restartLoopDecayMs: milliseconds().default(10 * MINUTE),
  resumeSpacingMs: milliseconds().default(250),
  queueGraceMs: milliseconds().default(5 * MINUTE),
  maxTruncationResumes: count(0).default(3),
  nudge: z.object({ emptyAnswer: flag.default(true), openTodos: flag.default(false) }).prefault({}),
  stallTimeoutMs: milliseconds().default(15 * MINUTE),
  maxTokensPerPrompt: z
    .custom<number>((value) => typeof value === 'number' && value >= 0, 'expected a number of tokens, at least 0')
    .default(Infinity),
  fallback: z
    .object({
      models: z.array(words, 'expected a list of provider/model names').default([]),
      afterMs: milliseconds().default(2 * MINUTE),
    })
    .prefault({}),
  notify: z
    .object({
      to: listOf(targetSchema, 'expected a list of targets'),
      afterMs: milliseconds().default(MINUTE),
      includeText: flag.default(false),
      language: z.enum(LANGUAGES, `expected one of ${LANGUAGES.join(', ')}`).optional(),
    })
    .prefault({}),
  failureRules: z
    .array(
      z.strictObject({ match: words, class: z.enum(FAILURE_CLASSES, `expected one of ${FAILURE_CLASSES.join(', ')}`) }),
      'expected a list of { match, class }',
    )
    .default([]),
  dryRun: cautiousSwitch(flag.default(false), { cautious: true }),
  restart: z
    .object({
      drainTimeoutMs: milliseconds(1).default(10 * MINUTE),
      exitCode: z.int('expected a whole number from 0 to 255').min(0).max(255).default(75),
      allowTool: flag.default(false),
    })
    .prefault({}),
})

export type Settings = z.output<typeof settingsSchema>

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({})

/** No work can be due for a session whose last turn is older than this. */
export const horizonMs = (settings: Settings): number => settings.scanWindowMs + settings.maxWaitMs
