/** What a running plugin is configured by: the config that the host hands it, and the settings card over that. */
import { unwatchFile, watchFile } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type Card, withCard } from '../core/config/card.ts'
import { parseLeniently } from '../core/config/lenient.ts'
import { SECOND, type Settings, settingsSchema } from '../core/settings.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { cardFile, ProfileRecords } from '../own-state/profiles.ts'
import { type OpenRecords, orIfUnknown, readableWhile } from '../own-state/records.ts'
import { sentenceOf } from './fault.ts'
import { configFiles } from './profile.ts'
import { readSetup } from './read-setup.ts'

export interface Problem {
  /** Missing where the text names it, or where no file that we read is the config's origin. */
  file?: string
  text: string
}

export interface InForce {
  settings: Settings
  /** Without the card. */
  patch: Settings
  /** Missing while it cannot be read. */
  card?: Card
  problems: Problem[]
}

interface Origin {
  config: unknown
  home: string
  profile: string
  records: OpenRecords
}

const ONE_SESSION_ONLY =
  'config targetSessionId is set, so no other session is resumed. Remove it, unless you want that'

export const lineOf = ({ file, text }: Problem): string => (file ? `${file}: ${text}` : text)

export class Configuration {
  readonly profile: ProfileRecords
  /** A card that cannot be read may say "off". So until it can, no record can, and nothing is resumed. */
  readonly records: OpenRecords
  readonly #origin: Origin
  #inForce: InForce | undefined
  #beside: Record<string, unknown> = {}

  constructor(origin: Origin) {
    this.#origin = origin
    this.profile = new ProfileRecords(origin.records, origin.profile)
    this.records = readableWhile(origin.records, () => this.inForce.card !== undefined)
  }

  get inForce(): InForce {
    return this.#inForce ?? this.takeUp()
  }

  takeUp(): InForce {
    return (this.#inForce = this.#read())
  }

  /** Whether recovery has to start anew. Where it need not, `tell` gets each new mistake. */
  isOutdated(tell: (problem: Problem) => void): boolean {
    const [old, now] = [this.inForce, this.#read()]
    if (now.card && !isDeepStrictEqual(now.settings, old.settings)) return true
    now.problems.filter(({ text }) => !old.problems.some((known) => known.text === text)).forEach(tell)
    this.#inForce = { ...old, card: now.card ?? old.card, problems: now.problems }
    return false
  }

  /** The host reloads us for no edit outside our `config`, and for no card that another process saves. */
  watch(changed: () => void): () => void {
    const { home, profile } = this.#origin
    const files = [...configFiles(home, join(home, 'profiles', profile)), join(home, PLUGIN_NAME, cardFile(profile))]
    for (const file of files) watchFile(file, { persistent: false, interval: SECOND }, changed)
    return () => files.forEach((file) => unwatchFile(file, changed))
  }

  #read(): InForce {
    const { config, home, profile } = this.#origin
    const setup = readSetup(home, profile)
    const isLoaded = isDeepStrictEqual(setup.config ?? {}, config ?? {})
    // While a patch is broken, or the host has not yet taken up an edit, a switch that holds us back must stay.
    const isSettled = isLoaded && !setup.faults.some(({ stopsBoot }) => stopsBoot)
    this.#beside = isSettled ? setup.beside : { ...this.#beside, ...setup.beside }
    const { value: patch, problems } = parseLeniently(settingsSchema, config, this.#beside)
    if (patch.targetSessionId) problems.push(ONE_SESSION_ONLY)
    const file = isLoaded ? setup.patchFile : undefined
    // The host has read these files, so one that we cannot read is a passing fault, such as too many open files.
    const warnings = setup.faults.filter(({ isUnread }) => !isUnread).map(sentenceOf)
    const card = orIfUnknown(() => this.profile.card(), undefined)
    return {
      settings: withCard(patch, card ?? {}),
      patch,
      card,
      problems: [...warnings.map((text) => ({ text })), ...problems.map((text) => ({ file, text }))],
    }
  }
}
