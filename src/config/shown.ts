/** The settings in force, as a config would spell them, with no notifier's address, secret or command. */
import { DEFAULT_SETTINGS, type Settings, settingsSchema } from '../core/settings.ts'
import type { Say } from '../words/server.ts'
import { writeDuration, writeLimit } from './amounts.ts'
import { type Card, type Source, withCard } from './card.ts'
import { keysOf } from './fields.ts'
import { labelOf } from './notify-targets.ts'
import { valueAt } from './sift.ts'

export interface Shown {
  key: string
  /** Missing for a key that is unset. */
  value?: string
  source: Source
  /** What the patch says, where the card says otherwise. */
  inPatch?: string
}

const providersOf = (models: string[]): string[] => models.flatMap((model) => model.split('/', 1))

/** A name that DSH has not confirmed may be a secret on the wrong line, so it is not repeated. */
function textOf(settings: Settings, key: string, models: string[], say: Say): string | undefined {
  if (key === 'targetSessionId') return settings.targetSessionId && say('config.set')
  if (key === 'notify.heartbeatUrl') return settings.notify.heartbeatUrl && say('config.set')
  const listOf = (entries: string[], known: string[]): string =>
    `[${entries.map((entry) => (known.includes(entry.trim()) ? JSON.stringify(entry) : say('config.unlisted'))).join(', ')}]`
  if (key === 'fallback.models') return listOf(settings.fallback.models, models)
  if (key === 'neverProbe') return listOf(settings.neverProbe, providersOf(models))
  if (key === 'notify.to') {
    return `[${settings.notify.to.map(labelOf).join(', ')}]`
  }
  const value = valueAt(settings, key)
  if (typeof value === 'number') return key.endsWith('Ms') ? writeDuration(value) : writeLimit(value)
  return JSON.stringify(value)
}

/** `models` are those that DSH has. */
export function shownSettings(patch: Settings, card: Card, models: string[], say: Say): Shown[] {
  const layers = [DEFAULT_SETTINGS, patch, withCard(patch, card)]
  return keysOf(settingsSchema).map((key) => {
    const [byDefault, inPatch, value] = layers.map((settings) => textOf(settings, key, models, say))
    const isPatched = inPatch !== byDefault
    if (!((key === 'notify.to' ? 'notifier' : key) in card))
      return { key, value, source: isPatched ? 'patch' : 'default' }
    return { key, value, source: 'card', ...(isPatched && inPatch !== value && { inPatch }) }
  })
}
