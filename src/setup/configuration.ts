/** What a running plugin is configured by: the config that the host hands it, and the settings card over that. */
import { type Card, withCard } from '../core/config/card.ts'
import { parseLeniently } from '../core/config/lenient.ts'
import { type Settings, settingsSchema } from '../core/settings.ts'
import { ProfileRecords } from '../own-state/profiles.ts'
import { type OpenRecords, orIfUnknown, readableWhile } from '../own-state/records.ts'

export interface InForce {
  settings: Settings
  /** Without the card. */
  patch: Settings
  /** Missing while it cannot be read. */
  card?: Card
  /** One line for each mistake. */
  problems: string[]
}

interface Origin {
  config: unknown
  home: string
  profile: string
  records: OpenRecords
}

export class Configuration {
  readonly profile: ProfileRecords
  /** A card that cannot be read may say "off". So until it can, no record can, and nothing is resumed. */
  readonly records: OpenRecords
  readonly #origin: Origin
  inForce: InForce

  constructor(origin: Origin) {
    this.#origin = origin
    this.profile = new ProfileRecords(origin.records, origin.profile)
    this.records = readableWhile(origin.records, () => this.inForce.card !== undefined)
    this.inForce = this.read()
  }

  /** What would be in force if the plugin started now. */
  read(): InForce {
    const { value: patch, problems } = parseLeniently(settingsSchema, this.#origin.config)
    const card = orIfUnknown(() => this.profile.card(), undefined)
    return { settings: withCard(patch, card ?? {}), patch, card, problems }
  }

  takeUp(): InForce {
    return (this.inForce = this.read())
  }
}
