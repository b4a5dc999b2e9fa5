/**
 * The file of a profile's settings card, and its last good copy. Unlike other records, one that cannot be understood is
 * never moved away, since no card means "on". It stays until a save mends it.
 */
import { createHash } from 'node:crypto'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type Card, STORED_KEYS } from '../config/card.ts'
import type { StoredCard } from '../config/card-fault.ts'
import { codeOf, isMissing } from '../log/errors.ts'
import { hasDropped, readCardText } from './card-text.ts'
import { decode, orIfUnknown, OwnStateFault, replaceFile, saveRecord } from './records.ts'

interface Found {
  file: string
  bytes: Buffer
}

function bytesOf(file: string): Buffer | undefined {
  try {
    return readFileSync(file)
  } catch (error) {
    if (isMissing(error)) return undefined
    throw new OwnStateFault(`the settings card cannot be read: ${codeOf(error)}`, { cause: error })
  }
}

export class CardFile {
  readonly path: string
  /** Where releases up to 1.5 moved a card that they could not read. */
  readonly setAside: string
  readonly #copy: string

  constructor(ownState: string, profile: string) {
    this.path = join(ownState, 'cards', `${encodeURIComponent(profile)}.json`)
    this.setAside = `${this.path}.damaged`
    this.#copy = `${this.path}.last-good`
  }

  /** Changes nothing. Throws `OwnStateFault` where the system will not hand the file over. */
  read(): StoredCard {
    const found = this.#find()
    return found ? this.#understand(found) : { card: {} }
  }

  /** For a reader that must go on whatever happens. */
  readOrDoubt(): StoredCard {
    return orIfUnknown(() => this.read(), {
      card: {},
      fault: { file: this.path, cause: 'unreadable', unknown: STORED_KEYS, copy: {} },
    })
  }

  /** Takes a card that was read with no fault. A copy that cannot be written is tried again at the next read. */
  keepCopy(card: Card): void {
    try {
      if (!isDeepStrictEqual(this.#readCopy(), card)) saveRecord(this.#copy, card)
    } catch {
      // Without a copy, a fault only holds more off.
    }
  }

  /** Throws when the card is not on the disk. A file with a fault is kept, under a name that nothing reads. */
  save(card: Card): void {
    const found = this.#find()
    if (found && this.#understand(found).fault) {
      const mark = createHash('sha256').update(found.bytes).digest('hex').slice(0, 8)
      replaceFile(`${this.path}.unread-${mark}`, found.bytes)
    }
    saveRecord(this.path, card)
    this.keepCopy(card)
    if (found?.file === this.setAside) rmSync(this.setAside, { force: true })
  }

  #find(): Found | undefined {
    for (const file of [this.path, this.setAside]) {
      const bytes = bytesOf(file)
      if (bytes) return { file, bytes }
    }
  }

  #understand({ file, bytes }: Found): StoredCard {
    const text = decode(bytes)
    const { card, unknown, cause = file === this.setAside ? 'damaged' : undefined } = readCardText(text)
    if (!cause) return { card }
    const copy = this.#readCopy()
    if (copy.notifier && hasDropped(text, copy.notifier.url)) delete copy.notifier
    return { card, fault: { file, cause, unknown, copy } }
  }

  #readCopy(): Card {
    const bytes = orIfUnknown(() => bytesOf(this.#copy), undefined)
    return bytes ? readCardText(decode(bytes)).card : {}
  }
}
