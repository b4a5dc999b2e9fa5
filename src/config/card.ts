/** What the settings card in the web UI may change, and how that lies over the patch's config. */
import { z } from 'zod'
import { DEFAULT_SETTINGS, MINUTE, type Settings, settingsSchema } from '../core/settings.ts'
import type { Language } from '../words/translate.ts'
import { readNumber, writeDuration, writeLimit } from './amounts.ts'
import { duration, flag, identifier, tokens, words } from './fields.ts'
import { MOST_ENTRIES } from './limits.ts'
import { FORMAT_NAMES, type FormatName } from './notify-services.ts'
import { formatOf, TAKES_NO_SECRET, targetSchema } from './notify-targets.ts'
import { isRecord } from './sift.ts'

/** JSON has no Infinity, so a limit travels and is stored as the text that stands for it. */
const textFor = (field: z.ZodType): z.ZodString => z.string().refine((text) => field.safeParse(text).success)

const valuesSchema = z.object({
  enabled: flag,
  promptText: words,
  // Any name is taken: one that DSH does not have is told as such, and costs no other.
  'fallback.models': z
    .array(z.unknown())
    .max(MOST_ENTRIES)
    .pipe(z.array(identifier('expected a name').regex(/\S/))),
  'nudge.openTodos': flag,
  'nudge.announcedStep': flag,
  loopBrake: flag,
  maxWaitMs: textFor(duration()),
  maxTokensPerPrompt: textFor(tokens),
})

/** No `command`, which would let a page run a program, and no `…Env`, which would let it send a key away. */
const notifierSchema = z.strictObject({ url: z.string(), format: z.enum(FORMAT_NAMES), secret: z.string().optional() })

/** In the card's file, `json` stands for a format that is left to the address. */
const asTarget = ({ format, ...rest }: z.output<typeof notifierSchema>): { url: string; format?: FormatName } =>
  format === 'json' ? rest : { ...rest, format }

export const cardSchema = valuesSchema.partial().extend({
  notifier: notifierSchema.refine((notifier) => targetSchema.safeParse(asTarget(notifier)).success).optional(),
})

export type Card = z.output<typeof cardSchema>
export type CardValues = z.output<typeof valuesSchema>
export type CardKey = keyof CardValues
export const CARD_KEYS = Object.keys(valuesSchema.shape) as CardKey[]
/** With the notifier, which is no setting of its own. */
export const STORED_KEYS = Object.keys(cardSchema.shape) as (keyof Card)[]

/** `null` gives a key back to the patch. A notifier without `url` keeps its address, and with it its secret. */
export type CardChange = { [Key in CardKey]?: CardValues[Key] | null } & {
  notifier?: { url?: string; format: FormatName; secret?: string } | null
}

export type Source = 'card' | 'patch' | 'default'

export interface CardField<Value> {
  value: Value
  source: Source
  /** What applies once the card's value is reset. Only with `source: 'card'`. */
  beneath?: { value: Value; source: 'patch' | 'default' }
}

/** All that the page is told. It holds no address and no secret. */
export interface CardView {
  fields: { [Key in CardKey]: CardField<CardValues[Key]> }
  /** `sentAs` is the format in use, which the address may have picked. */
  notifier: { format: FormatName; sentAs: FormatName; hasSecret: boolean } | null
  /** It changes with the notifier, and is too short to give an address away. */
  notifierMark?: string
  /** One line for each notifier whose last send failed. */
  failing?: Record<Language, string>
  /** How many notifiers the patch sets. The card's is used beside them. */
  patchNotifiers: number
  formats: { name: FormatName; takesSecret: boolean }[]
  /** The host's models, as `provider/model`. */
  models: string[]
  dryRun: boolean
  /** What to say while the card's file has a fault. Any save mends that, even one with no change. */
  trouble?: Record<Language, string>
}

export type CardAnswer =
  | { saved: true; view: CardView }
  /** Nothing was changed. `refused` holds keys, `notifier.url` and `notifier.secret`; it is empty if the disk failed. */
  | { saved: false; refused: string[] }

const valuesOf = (settings: Settings): CardValues => ({
  enabled: settings.enabled,
  promptText: settings.promptText,
  'fallback.models': settings.fallback.models,
  'nudge.openTodos': settings.nudge.openTodos,
  'nudge.announcedStep': settings.nudge.announcedStep,
  loopBrake: settings.loopBrake,
  maxWaitMs: writeDuration(settings.maxWaitMs),
  maxTokensPerPrompt: writeLimit(settings.maxTokensPerPrompt),
})

export function withCard(patch: Settings, card: Card): Settings {
  const { fallback, nudge, notify } = patch
  const { maxWaitMs, maxTokensPerPrompt } = settingsSchema.shape
  return {
    ...patch,
    enabled: card.enabled ?? patch.enabled,
    promptText: card.promptText ?? patch.promptText,
    fallback: { ...fallback, models: card['fallback.models'] ?? fallback.models },
    nudge: {
      ...nudge,
      openTodos: card['nudge.openTodos'] ?? nudge.openTodos,
      announcedStep: card['nudge.announcedStep'] ?? nudge.announcedStep,
    },
    loopBrake: card.loopBrake ?? patch.loopBrake,
    maxWaitMs: maxWaitMs.parse(card.maxWaitMs ?? patch.maxWaitMs),
    maxTokensPerPrompt: maxTokensPerPrompt.parse(card.maxTokensPerPrompt ?? patch.maxTokensPerPrompt),
    notify: { ...notify, to: card.notifier ? [...notify.to, targetSchema.parse(asTarget(card.notifier))] : notify.to },
  }
}

export function viewOf(patch: Settings, card: Card, models: string[]): CardView {
  const [defaults, patched] = [valuesOf(DEFAULT_SETTINGS), valuesOf(patch)]
  function field(key: CardKey): CardField<unknown> {
    const isDefault = JSON.stringify(patched[key]) === JSON.stringify(defaults[key])
    const beneath = { value: patched[key], source: isDefault ? ('default' as const) : ('patch' as const) }
    return card[key] === undefined ? beneath : { value: card[key], source: 'card', beneath }
  }
  const { notifier } = card
  return {
    fields: Object.fromEntries(CARD_KEYS.map((key) => [key, field(key)])) as CardView['fields'],
    notifier: notifier
      ? { format: notifier.format, sentAs: formatOf(asTarget(notifier)), hasSecret: notifier.secret !== undefined }
      : null,
    patchNotifiers: patch.notify.to.length,
    formats: FORMAT_NAMES.map((name) => ({ name, takesSecret: !TAKES_NO_SECRET.includes(name) })),
    models,
    dryRun: patch.dryRun,
  }
}

/** A stored secret is never sent to a new address. */
function changedNotifier(stored: Card['notifier'], change: unknown): unknown {
  if (!isRecord(change)) return change
  const keepsSecret = !TAKES_NO_SECRET.includes(change.format as FormatName)
  const kept = change.url === undefined && { url: stored?.url, secret: keepsSecret ? stored?.secret : undefined }
  const { secret, ...rest } = { ...kept, ...change }
  return secret === '' || secret === undefined ? rest : { ...rest, secret }
}

function faultsOfNotifier(notifier: unknown): string[] {
  const shaped = notifierSchema.safeParse(notifier)
  const issues = (shaped.success ? targetSchema.safeParse(asTarget(shaped.data)) : shaped).error?.issues ?? []
  return issues.map(({ path: [key] }) =>
    key ? `notifier.${String(key)}` : shaped.success ? 'notifier.secret' : 'notifier',
  )
}

const LEAST_WAIT_MS = MINUTE
const LEAST_TOKENS = 1000

/** What a config takes, and nobody who types it means. Only a change is held to this, so whatever was stored still opens. */
function slipsIn({ maxWaitMs, maxTokensPerPrompt, notifier }: Record<string, unknown>): string[] {
  const [waitMs, cap] = [duration().safeParse(maxWaitMs).data, tokens.safeParse(maxTokensPerPrompt).data]
  const lacksUnit = typeof maxWaitMs === 'string' && readNumber(maxWaitMs.trim()) !== undefined
  const slips = {
    maxWaitMs: !!waitMs && (waitMs < LEAST_WAIT_MS || lacksUnit),
    maxTokensPerPrompt: cap !== undefined && (cap < LEAST_TOKENS || Math.floor(cap) !== cap),
    'notifier.url': isRecord(notifier) && typeof notifier.url === 'string' && /\s/.test(notifier.url.trim()),
  }
  return Object.entries(slips).flatMap(([key, isSlip]) => (isSlip ? key : []))
}

/** `change` comes from a page, so it may be anything. It is taken whole or not at all. */
export function changeCard(card: Card, change: unknown): { card: Card } | { refused: string[] } {
  if (!isRecord(change) || Object.keys(change).length > MOST_ENTRIES) return { refused: ['change'] }
  const given = Object.entries({ ...card, ...change }).filter(([, value]) => value !== null)
  const next: Record<string, unknown> = Object.fromEntries(given)
  if (isRecord(change.notifier)) next.notifier = changedNotifier(card.notifier, change.notifier)
  const faults = Object.entries(next).flatMap(([key, value]) => {
    if (key === 'notifier') return faultsOfNotifier(value)
    const known = CARD_KEYS.find((each) => each === key)
    return known && valuesSchema.shape[known].safeParse(value).success ? [] : key
  })
  const refused = [...faults, ...slipsIn(change)]
  return refused.length > 0 ? { refused: [...new Set(refused)] } : { card: cardSchema.parse(next) }
}
