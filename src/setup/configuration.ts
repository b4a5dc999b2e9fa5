/** What a running plugin is configured by: the config that the host hands it, and the settings card over that. */
import { unwatchFile, watchFile } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type Card, withCard } from '../config/card.ts'
import { cardInForce, type CardTrouble } from '../config/card-fault.ts'
import { readLeniently } from '../config/lenient.ts'
import { isRecord } from '../config/sift.ts'
import { SECOND, type Settings, settingsSchema } from '../core/settings.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { CardFile } from '../own-state/card-file.ts'
import { ProfileRecords } from '../own-state/profiles.ts'
import { type OpenRecords, readableWhile } from '../own-state/records.ts'
import { configProblems, guardProblems, type Problem } from './config-problems.ts'
import { holdsExpression } from './expression.ts'
import { sentenceOf } from './fault.ts'
import { configFiles } from './profile.ts'
import { readSetup } from './read-setup.ts'

export interface InForce {
  settings: Settings
  /** Without the card. */
  patch: Settings
  /** Missing while it cannot be read. */
  card?: Card
  trouble?: CardTrouble
  problems: Problem[]
}

export type Mistakes = Pick<InForce, 'problems' | 'trouble'>

interface Origin {
  config: unknown
  home: string
  profile: string
  records: OpenRecords
}

const ONE_SESSION_ONLY =
  'config targetSessionId is set, so no other session is resumed. Remove it, unless you want that'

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
  #beside: Record<string, unknown> = {}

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

  /** Whether recovery has to start anew. Where it need not, `tell` gets what is new of the mistakes. */
  isOutdated(tell: (news: Mistakes) => void): boolean {
    const [old, now] = [this.inForce, this.#read()]
    if (now.card && !isDeepStrictEqual(now.settings, old.settings)) return true
    const { card, trouble } = now
    tell({
      problems: now.problems.filter(({ text }) => !old.problems.some((known) => known.text === text)),
      trouble: isDeepStrictEqual(trouble, old.trouble) ? undefined : trouble,
    })
    this.#inForce = { ...old, card, trouble, problems: now.problems }
    return false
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
    const setup = readSetup(home, profile)
    const isLoaded = isLoadedAs(setup.config ?? {}, config ?? {})
    // While a patch is broken, or the host has not yet taken up an edit, a switch that holds us back must stay.
    const isSettled = isLoaded && !setup.faults.some(({ stopsBoot }) => stopsBoot)
    this.#beside = isSettled ? setup.beside : { ...this.#beside, ...setup.beside }
    const patch = readLeniently(settingsSchema, config, this.#beside).value
    const { configFile, configLine } = isLoaded ? setup : { configFile: undefined, configLine: undefined }
    const problems: Problem[] = [
      // The host has read these files, so one that we cannot read is a passing fault, such as too many open files.
      ...setup.faults.filter(({ isUnread }) => !isUnread).map((fault) => ({ text: sentenceOf(fault) })),
      ...configProblems(settingsSchema, { ...setup, config, configFile, configLine, beside: this.#beside }),
      // The guard is a plugin of its own, and does not know which file its config is from.
      ...(setup.guard.disabled ? [] : guardProblems(setup.guard).filter(({ expressionAt }) => !expressionAt)),
      ...(patch.targetSessionId ? [{ file: configFile, text: ONE_SESSION_ONLY }] : []),
    ]
    return { patch, problems, ...this.#withCard(patch) }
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
