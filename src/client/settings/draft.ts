/** What a person has typed into the card, and the change that it comes to. Pure. */
import type { CardChange, CardKey, CardValues, CardView } from '../../config/card.ts'
import type { FormatName } from '../../config/notify-services.ts'

/** Blank text keeps what is saved. A secret of `null` removes the saved one. */
export interface NotifierDraft {
  format?: FormatName
  url?: string
  secret?: string | null
}

/** Only what was touched, so that a save undoes no change from another tab. `null` is a reset or a removal. */
export type Draft = Omit<CardChange, 'notifier'> & { notifier?: NotifierDraft | null }

export const MODELS = 'fallback.models'

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other)

export function shownValue<Key extends CardKey>(view: CardView, draft: Draft, key: Key): CardValues[Key] {
  const { value, beneath } = view.fields[key]
  const typed = draft[key] as CardValues[Key] | null | undefined
  return typed === null && beneath ? beneath.value : (typed ?? value)
}

export const shownFormat = ({ notifier }: CardView, draft: Draft): FormatName =>
  draft.notifier?.format ?? (draft.notifier === null ? undefined : notifier?.format) ?? 'json'

export const takesSecret = ({ formats }: CardView, format: FormatName): boolean =>
  formats.some(({ name, takesSecret }) => name === format && takesSecret)

function valueChange(view: CardView, draft: Draft, key: CardKey): Draft[CardKey] {
  const { value, beneath } = view.fields[key]
  const typed = draft[key]
  if (typed === undefined || isSame(typed, value)) return undefined
  // Kept as the card's own, a value that was only put back would hide each later edit of the patch.
  if (typed === null || isSame(typed, beneath?.value)) return beneath && null
  return typed
}

function notifierChange(view: CardView, draft: Draft): CardChange['notifier'] {
  const saved = view.notifier
  if (!draft.notifier) return draft.notifier === null && saved ? null : undefined
  const format = shownFormat(view, draft)
  const url = draft.notifier.url?.trim()
  const secret = takesSecret(view, format) && draft.notifier.secret?.trim()
  const dropsSecret = draft.notifier.secret === null && saved?.hasSecret
  if (!url && !secret && !dropsSecret && format === (saved?.format ?? format)) return undefined
  return { format, ...(url && { url }), ...(secret ? { secret } : dropsSecret && { secret: '' }) }
}

export function changeOf(view: CardView, draft: Draft): CardChange {
  const values = (Object.keys(view.fields) as CardKey[]).map((key) => [key, valueChange(view, draft, key)] as const)
  const changes: (readonly [string, unknown])[] = [...values, ['notifier', notifierChange(view, draft)] as const]
  return Object.fromEntries(changes.filter(([, change]) => change !== undefined))
}

/** Takes over what another tab has added and removed. */
const mergedList = (base: string[], mine: string[], theirs: string[]): string[] => [
  ...mine.filter((each) => theirs.includes(each) || !base.includes(each)),
  ...theirs.filter((each) => !base.includes(each) && !mine.includes(each)),
]

/** The draft for a newer view, and its keys that would replace what has been saved elsewhere since the older. */
export function rebased(old: CardView, view: CardView, typed: Draft): { draft: Draft; clashes: string[] } {
  // What was typed and put back must not turn into a change when the saved value moves on.
  const draft: Draft = { ...changeOf(old, typed), notifier: typed.notifier }
  if (typed.notifier && typed.notifier.format === shownFormat(old, {}))
    draft.notifier = { ...typed.notifier, format: undefined }
  if (typed.notifier === null && !old.notifier) draft.notifier = undefined
  const models = draft[MODELS]
  if (models) draft[MODELS] = mergedList(old.fields[MODELS].value, models, view.fields[MODELS].value)
  const savedIn = ({ fields, notifierMark }: CardView, key: string): unknown =>
    key === 'notifier' ? notifierMark : fields[key as CardKey].value
  const clashes = Object.keys(changeOf(view, draft)).filter((key) => !isSame(savedIn(old, key), savedIn(view, key)))
  return { draft, clashes }
}
