/** The settings that a host would run with, as far as they can be told without one. */
import { type Card, CARD_KEYS, withCard } from '../../config/card.ts'
import { cardInForce, type CardTrouble, type StoredCard } from '../../config/card-fault.ts'
import { readLeniently } from '../../config/lenient.ts'
import { isRecord } from '../../config/sift.ts'
import { type Settings, settingsSchema } from '../../core/settings.ts'
import { configProblems, type Problem } from '../../setup/diagnosis/config-problems.ts'
import { keysIn, PLUGIN } from '../../setup/diagnosis/parts.ts'
import type { Setup } from '../../setup/diagnosis/read-setup.ts'
import { Expression } from '../../setup/expression.ts'

export interface InForce {
  settings: Settings
  card: Card
  trouble?: CardTrouble
  /** The keys that both the card and the patch set. */
  cardKeys: string[]
  problems: Problem[]
  /** Whether a `!!js` value sets this key, a part of it, or the section around it. */
  isOpen: (key: string) => boolean
}

/** Left in, an expression would put a switch such as `dryRun` on its cautious side, which the host will not do. */
function withoutExpressions(config: unknown): unknown {
  if (config instanceof Expression) return undefined
  if (!isRecord(config)) return config
  return Object.fromEntries(Object.entries(config).filter(([, value]) => !(value instanceof Expression)))
}

export function inForce(setup: Setup, stored: StoredCard): InForce {
  const patch = readLeniently(settingsSchema, withoutExpressions(setup.config), setup.beside).value
  const { card, trouble } = cardInForce(patch, stored)
  const problems = configProblems(settingsSchema, setup)
  const written = keysIn(PLUGIN, setup.config)
  const open = problems.flatMap(({ expressionAt }) => expressionAt ?? [])
  const isWithin = (inner: string, outer: string): boolean => `${inner}.`.startsWith(`${outer}.`)
  return {
    settings: withCard(patch, card),
    card,
    trouble,
    cardKeys: CARD_KEYS.filter((key) => stored.card[key] !== undefined && written.includes(key)),
    problems,
    isOpen: (key) => open.some((at) => at === 'config' || isWithin(at, key) || isWithin(key, at)),
  }
}
