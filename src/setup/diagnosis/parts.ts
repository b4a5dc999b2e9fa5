/** The two rows that our bundle adds, and how to tell that something was meant for one of them. */
import type { z } from 'zod'
import { fieldsOf } from '../../config/fields.ts'
import { ownKey } from '../../config/lenient.ts'
import { distance, mayMean, sameName } from '../../config/names.ts'
import { isRecord } from '../../config/sift.ts'
import { PLUGIN_NAME } from '../../log/events.ts'
import { configSchema } from '../../review-guard/config.ts'
import { PLUGIN_ROW, type ShippedRow } from '../own-row.ts'

export interface Part<Schema extends z.ZodObject = z.ZodObject> extends ShippedRow {
  schema: Schema
  /** What else people call it. */
  aliases: string[]
  /** Keys that another plugin could well have too. */
  commonKeys: string[]
}

export const PLUGIN: Part<typeof PLUGIN_ROW.schema> = {
  ...PLUGIN_ROW,
  aliases: ['autoresume'],
  commonKeys: [
    ...['enabled', 'dryRun', 'promptText', 'nudge', 'fallback', 'notify', 'restart', 'notify.language'],
    ...['initialDelayMs', 'pollIntervalMs', 'retryDelayMs', 'maxWaitMs', 'probeIntervalMs', 'stallTimeoutMs'],
  ],
}

export const GUARD: Part<typeof configSchema> = {
  id: `${PLUGIN_NAME}-review-guard`,
  name: `${PLUGIN_NAME}/review-guard`,
  schema: configSchema,
  shipsDisabled: true,
  aliases: ['autoresume-review-guard', 'review-guard', 'dsh-review-format-guard', 'review-format-guard'],
  commonKeys: [
    ...['enabled', 'providerIds', 'retries', 'retryDelayMs', 'timeoutMs', 'idleTimeoutMs'],
    ...['maxBytes', 'maxContentBytes', 'maxChunks', 'maxMemoryBytes'],
  ],
}

export const PARTS: Part[] = [PLUGIN, GUARD]

/** Any more, and the host's own `auto-review` would come near. */
const SLIPS = 2

export function partNamed(written: unknown): Part | undefined {
  if (typeof written !== 'string') return undefined
  const near = PARTS.find(({ id, aliases }) => [id, ...aliases].some((name) => distance(written, name) <= SLIPS))
  if (near || !mayMean(written, 'autoresume')) return near
  return mayMean(written, 'guard') ? GUARD : PLUGIN
}

/** The part's keys that `map` has, as the manual names them, such as `notify.to`. */
export function keysIn({ schema }: Part, map: unknown): string[] {
  const keys = Object.entries(isRecord(map) ? map : {}).flatMap(([written, value]) => {
    const key = ownKey(schema, written)
    if (key === undefined) return []
    const names = Object.keys(fieldsOf(schema.shape[key] as z.ZodType) ?? {})
    const inner = written.includes('.') ? written.split('.').slice(1) : isRecord(value) ? Object.keys(value) : []
    const dotted = inner.flatMap((name) => sameName(name, names) ?? []).map((name) => `${key}.${name}`)
    return dotted.length > 0 ? dotted : key
  })
  return [...new Set(keys)]
}

/** The part whose config `map` plainly is: one key is its alone, and at least half are its own. */
export const partConfiguredBy = (map: unknown): Part | undefined =>
  PARTS.find((part) => {
    const written = Object.keys(isRecord(map) ? map : {})
    const own = written.filter((key) => ownKey(part.schema, key))
    return own.length * 2 >= written.length && keysIn(part, map).some((key) => !part.commonKeys.includes(key))
  })
