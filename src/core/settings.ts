/** The plugin's config. A user's row replaces the bundled one whole, so every default lives here. */
import { z } from 'zod'
import { LANGUAGES } from '../words/translate.ts'
import { count, duration, flag, identifier, listOf, oneOf, tokens, words } from '../config/fields.ts'
import { cautiousSwitch } from '../config/lenient.ts'
import { isOneSlipApart } from '../config/names.ts'
import { isRecord, type Mistake, namesIn } from '../config/sift.ts'
import { FAILURE_CLASSES } from './failure/types.ts'
import { addressSchema, linkBaseSchema, targetSchema } from '../config/notify-targets.ts'

export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

/** What the earlier plugin of this name shipped as its `targetSessionId`. */
const NO_TARGET = 'session-00000000-0000-0000-0000-000000000000'

/** Other plugins have an `enabled` in each section, so a stray one there must not turn everything off. */
function mayMeanOff(mistake: Mistake): boolean {
  const { value } = mistake
  const [key = '', ...inner] = namesIn(mistake)
  if (inner.length > 0) return false
  if (key === 'config' && isRecord(value)) return Object.entries(value).some(saysOff)
  return saysOff([key, value])
}

/** With no space after the colon, or a full-width one, YAML makes the value a part of the key. */
function saysOff([written, value]: [string, unknown]): boolean {
  const [key = '', joined] = written.split(/[:：]/)
  const given = flag.safeParse(joined ?? value).data
  return isOneSlipApart(key, 'disabled') ? given !== false : isOneSlipApart(key, 'enabled') && given !== true
}

const failureRule = z.strictObject({ match: words, class: oneOf(FAILURE_CLASSES) }, 'expected { match, class }')

export const settingsSchema = z.object({
  enabled: cautiousSwitch(flag.default(true), { cautious: false, mayBeMeant: mayMeanOff }),
  targetSessionId: identifier('expected a session id')
    .transform((id) => (id === NO_TARGET || id === '' ? undefined : id))
    .optional(),
  scanMode: cautiousSwitch(flag.default(true), { cautious: false }),
  scanWindowMs: duration().default(24 * HOUR),
  bootGraceMs: duration().default(Infinity),
  initialDelayMs: duration().default(0),
  pollIntervalMs: duration(10).default(5 * SECOND),
  promptText: words.default('继续（自动）'),
  liveWatch: cautiousSwitch(flag.default(true), { cautious: false }),
  maxResumeAttempts: count(0).default(2),
  /** Unset, a queued message holds the work for `queueGraceMs`. */
  skipWhenInputPending: cautiousSwitch(flag.optional(), { cautious: true }),
  retryDelayMs: duration().default(3 * SECOND),
  maxWaitMs: duration().default(24 * HOUR),
  probeIntervalMs: duration().default(15 * SECOND),
  headless: z.object({ maxWaitMs: duration().default(30 * MINUTE) }).prefault({}),
  neverProbe: listOf(identifier('expected the name of a provider')).default([]),
  maxResumesPerPrompt: count(0).default(20),
  restartLoopDecayMs: duration().default(10 * MINUTE),
  resumeSpacingMs: duration().default(250),
  queueGraceMs: duration().default(5 * MINUTE),
  maxTruncationResumes: count(0).default(3),
  nudge: z
    .object({ emptyAnswer: flag.default(true), openTodos: flag.default(false), announcedStep: flag.default(false) })
    .prefault({}),
  loopBrake: flag.default(true),
  stallTimeoutMs: duration().default(15 * MINUTE),
  maxTokensPerPrompt: tokens.default(Infinity),
  fallback: z
    .object({
      models: listOf(identifier('expected provider/model').regex(/^[^/]+\/./)).default([]),
      afterMs: duration().default(2 * MINUTE),
    })
    .prefault({}),
  notify: z
    .object({
      to: listOf(targetSchema).default([]),
      afterMs: duration().default(MINUTE),
      longJobMs: duration().default(10 * MINUTE),
      linkBase: linkBaseSchema.optional(),
      heartbeatUrl: addressSchema.optional(),
      includeText: flag.default(false),
      language: oneOf(LANGUAGES).optional(),
    })
    .prefault({}),
  failureRules: listOf(failureRule).default([]),
  dryRun: cautiousSwitch(flag.default(false), { cautious: true }),
  restart: z
    .object({
      drainTimeoutMs: duration(1).default(10 * MINUTE),
      exitCode: count(0, 255).default(75),
      allowTool: flag.default(false),
    })
    .prefault({}),
})

export type Settings = z.output<typeof settingsSchema>

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({})

/** No work can be due for a session whose last turn is older than this. */
export const horizonMs = (settings: Settings): number => settings.scanWindowMs + settings.maxWaitMs

/** Whether the plugin may step into a turn that is running. */
export const mayStepIn = ({ enabled, liveWatch, dryRun }: Settings): boolean => enabled && liveWatch && !dryRun
