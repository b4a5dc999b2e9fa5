/** A settings card that could not be read whole: what applies until it is mended, and how that is told. */
import type { Settings } from '../core/settings.ts'
import { joined } from '../words/sentences.ts'
import { inEachLanguage, type Say } from '../words/server.ts'
import type { Language } from '../words/translate.ts'
import { type Card, type CardKey, withCard } from './card.ts'

export interface CardFault {
  file: string
  cause: 'damaged' | 'newer' | 'unreadable'
  /** The keys for which the person's choice cannot be told. */
  unknown: (keyof Card)[]
  /** The last good copy, which may be older than the file. */
  copy: Card
}

/** `card` holds the keys that could be read. */
export interface StoredCard {
  card: Card
  fault?: CardFault
}

export interface CardTrouble extends Pick<CardFault, 'file' | 'cause'> {
  /** What would be on, were it not for the fault. */
  heldOff: (keyof typeof OFF)[]
  /** The person may have had a notifier, and none is used. */
  lacksNotifier: boolean
}

const OFF = {
  enabled: false,
  'fallback.models': [] as string[],
  'nudge.openTodos': false,
  'nudge.announcedStep': false,
}
const LIMITS = ['maxWaitMs', 'maxTokensPerPrompt'] as const satisfies CardKey[]

const isOn = ({ enabled, fallback, nudge }: Settings): Record<keyof typeof OFF, boolean> => ({
  enabled,
  'fallback.models': fallback.models.length > 0,
  'nudge.openTodos': nudge.openTodos,
  'nudge.announcedStep': nudge.announcedStep,
})

/**
 * The card to go by, and for a save to start from. As the copy may be out of date, it turns nothing on and raises no
 * limit. And with a limit unknown, no resuming is sure to stay within it.
 */
export function cardInForce(patch: Settings, { card, fault }: StoredCard): { card: Card; trouble?: CardTrouble } {
  if (!fault) return { card }
  const { file, cause, unknown, copy } = fault
  const isLooser = (key: keyof Card): boolean =>
    LIMITS.some((limit) => limit === key && withCard(patch, copy)[limit] > patch[limit])
  const fromCopy = unknown.filter((key) => key in copy && !isLooser(key)).map((key) => [key, copy[key]] as const)
  const likely: Card = { ...card, ...Object.fromEntries(fromCopy) }

  const inDoubt = LIMITS.some((limit) => unknown.includes(limit)) ? [...unknown, 'enabled'] : unknown
  const wouldBeOn = isOn(withCard(patch, likely))
  const mayBeOn = isOn(withCard(patch, card))
  const heldOff = (Object.keys(OFF) as (keyof typeof OFF)[]).filter(
    (key) => inDoubt.includes(key) && (wouldBeOn[key] || mayBeOn[key]),
  )
  return {
    card: { ...likely, ...Object.fromEntries(heldOff.map((key) => [key, OFF[key]])) },
    trouble: { file, cause, heldOff, lacksNotifier: unknown.includes('notifier') && !likely.notifier },
  }
}

/** What happened and what comes of it, and then what to do. */
export function describeTrouble(say: Say, trouble: CardTrouble): [what: string, fix: string] {
  const { file, cause, heldOff, lacksNotifier } = trouble
  const what = [
    say(`card-fault.${cause}`, { file }),
    ...heldOff.map((key) => say(`card-fault.${key}`)),
    ...(lacksNotifier ? [say('card-fault.notifier')] : []),
  ]
  return [joined(say, ...what), say(cause === 'unreadable' ? 'card-fault.make-readable' : 'card-fault.save')]
}

export const troubleLine = (say: Say, trouble: CardTrouble): string => joined(say, ...describeTrouble(say, trouble))

/** For the page, which may change its language at any time. */
export const troubleForPage = (trouble: CardTrouble | undefined): Record<Language, string> | undefined =>
  trouble && inEachLanguage((say) => troubleLine(say, trouble))
