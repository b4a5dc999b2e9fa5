/** What a running plugin is configured by: the config that the host hands it, and the settings card over that. */
import { unwatchFile, watchFile } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type Card, withCard } from '../config/card.ts'
import { cardInForce, type CardTrouble } from '../config/card-fault.ts'
import { readLeniently } from '../config/lenient.ts'
import { isRecord } from '../config/sift.ts'
import { SECOND, type Settings, settingsSchema } from '../core/settings.ts'
import { codeOf } from '../log/errors.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { CardFile } from '../own-state/card-file.ts'
import { ProfileRecords } from '../own-state/profiles.ts'
import { type OpenRecords, readableWhile } from '../own-state/records.ts'
import { diagnose, type Sources } from './diagnosis/index.ts'
import { holdsExpression } from './expression.ts'
import { PLUGIN_ROW, readOwnRow } from './own-row.ts'
import { configFiles, readLayers } from './profile.ts'

export interface InForce {
  settings: Settings
  /** Without the card. */
  patch: Settings
  /** Missing while it cannot be read. */
  card?: Card
  trouble?: CardTrouble
}

interface Origin {
  config: unknown
  home: string
  profile: string
  records: OpenRecords
}

const undiagnosed = (error: unknown): string =>
  `the config could not be checked for mistakes (${codeOf(error) ?? 'unknown error'}). After an upgrade, restart DSH. Or run dsh-autoresume check`

/** Whether the host's config is the written one. Where that has a `!!js` value, the host has the result. */
function isLoadedAs(written: unknown, loaded: unknown): boolean {
  if (!isRecord(written) || !isRecord(loaded)) return isDeepStrictEqual(written, loaded)
  const keys = Object.keys({ ...written, ...loaded })
  return keys.every((key) => holdsExpression(written[key]) || isDeepStrictEqual(written[key], loaded[key]))
}

export class Configuration {
  readonly profile: ProfileRecords
  readonly cardFile: CardFile
  /** A card that cannot be read may say "off". So until it can, no record can, and nothing is resumed. */
  readonly records: OpenRecords
  readonly #origin: Origin
  #inForce: InForce | undefined
  #sources: Sources | undefined

  constructor(origin: Origin) {
    this.#origin = origin
    this.profile = new ProfileRecords(origin.records, origin.profile)
    this.cardFile = new CardFile(join(origin.home, PLUGIN_NAME), origin.profile)
    this.records = readableWhile(origin.records, () => this.inForce.card !== undefined)
  }

  get inForce(): InForce {
    return this.#inForce ?? this.takeUp()
  }

  takeUp(): InForce {
    return (this.#inForce = this.#read())
  }

  /** Whether recovery has to start anew. Where it need not, `tell` gets a trouble of the card that is new. */
  isOutdated(tell: (news: Pick<InForce, 'trouble'>) => void): boolean {
    const [old, now] = [this.inForce, this.#read()]
    if (now.card && !isDeepStrictEqual(now.settings, old.settings)) return true
    const { card, trouble } = now
    tell({ trouble: isDeepStrictEqual(trouble, old.trouble) ? undefined : trouble })
    this.#inForce = { ...old, card, trouble }
    return false
  }

  /** One line for each mistake in the config as it was last read. No setting waits for this. */
  problems(): string[] {
    try {
      return this.#sources ? diagnose(this.#origin.home, this.#sources) : []
    } catch (error) {
      // An upgrade may have moved `yaml` since the host loaded this file.
      return [undiagnosed(error)]
    }
  }

  /** The host reloads us for no edit outside our `config`, and for no card that another process saves. */
  watch(changed: () => void): () => void {
    const { home, profile } = this.#origin
    const files = [...configFiles(home, join(home, 'profiles', profile)), this.cardFile.path, this.cardFile.setAside]
    for (const file of files) watchFile(file, { persistent: false, interval: SECOND }, changed)
    return () => files.forEach((file) => unwatchFile(file, changed))
  }

  #read(): InForce {
    const { config, home, profile } = this.#origin
    const layers = readLayers(home, profile)
    const row = readOwnRow(PLUGIN_ROW, layers)
    const isLoaded = isLoadedAs(row.config ?? {}, config ?? {})
    const isBroken =
      !!layers.profile.error ||
      layers.users.some(({ isRefused }) => isRefused) ||
      row.mentions.some(({ outcome }) => outcome === 'same-id')
    // While a patch is broken, or the host has not yet taken up an edit, a switch that holds us back must stay.
    const beside = isLoaded && !isBroken ? row.beside : { ...this.#sources?.beside, ...row.beside }
    const patch = readLeniently(settingsSchema, config, beside).value
    this.#sources = { layers, config, isLoaded, beside, hasTarget: !!patch.targetSessionId }
    return { patch, ...this.#withCard(patch) }
  }

  #withCard(patch: Settings): Pick<InForce, 'settings' | 'card' | 'trouble'> {
    const stored = this.cardFile.readOrDoubt()
    if (!stored.fault) this.cardFile.keepCopy(stored.card)
    const { card, trouble } = cardInForce(patch, stored)
    // That may pass in a moment, so the work waits on `records`, and no setting changes.
    if (trouble?.cause === 'unreadable') return { settings: patch, trouble }
    return { settings: withCard(patch, card), card, trouble }
  }
}
