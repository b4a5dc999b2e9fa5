/** One folder of small JSON records. Nothing that goes wrong with it may stop the host. */
import { randomUUID } from 'node:crypto'
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { codeOf, isMissing } from '../log/errors.ts'

export const STATE_VERSION = 1

/** Own state could not be read, or a record that an action depends on could not be saved. It permits nothing. */
export class OwnStateFault extends Error {}

/** A record is there, or absent, or damaged and so set aside. Where that cannot be told, a read throws `OwnStateFault`. */
export interface Records<T> {
  names(): string[]
  read(name: string): T | undefined
  /** Both give false when the change is not on the disk. */
  write(name: string, value: T): boolean
  remove(name: string): boolean
  /** The records last written before `time`. Leftovers of that age, such as files set aside, are deleted. */
  olderThan(time: number): string[]
}

export type OpenRecords = <T>(folder: string, schema: z.ZodType<T>) => Records<T>

type Complain = (topic: string, line: string) => void

const SUFFIX = '.json'
const versioned = z.object({ version: z.int().positive() })

const CONSEQUENCES = {
  read: 'The work that depends on it waits until it can be read',
  written: 'Until it can be, no stored session is woken, and what only own state holds is lost at an exit',
}

/** Makes a rename last through a power cut. Windows cannot open a folder, and needs no such step. */
function syncFolder(folder: string): void {
  if (process.platform === 'win32') return
  const descriptor = openSync(folder, 'r')
  try {
    fsyncSync(descriptor)
  } catch (error) {
    // Some network and shared file systems cannot sync a folder. The record itself is on the disk.
    if (!['EINVAL', 'ENOTSUP'].includes(codeOf(error) ?? '')) throw error
  } finally {
    closeSync(descriptor)
  }
}

/** Not `write-file-atomic`, which takes a short write for a whole one and puts it in place of the good record. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  // Two containers on one volume can have the same process id.
  const draft = `${path}.${randomUUID()}.tmp`
  try {
    writeFileSync(draft, content, { mode: 0o600, flush: true })
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
}

export function saveRecord(path: string, value: unknown): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  replaceFile(path, `${JSON.stringify({ version: STATE_VERSION, ...(value as object) })}\n`)
  syncFolder(dirname(path))
}

/** It drops the byte-order mark that an editor may add. */
export const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes)

/** All calls are synchronous, so that a signal listener can make them. */
class RecordFolder<T> implements Records<T> {
  readonly #newer = new Set<string>()
  readonly #folder: string
  readonly #schema: z.ZodType<T>
  readonly #complain: Complain
  readonly #readOnly: boolean

  constructor(folder: string, schema: z.ZodType<T>, complain: Complain, readOnly: boolean) {
    this.#folder = folder
    this.#schema = schema
    this.#complain = complain
    this.#readOnly = readOnly
  }

  names(): string[] {
    return this.#files().flatMap((file) => (file.endsWith(SUFFIX) ? file.slice(0, -SUFFIX.length) : []))
  }

  read(name: string): T | undefined {
    const path = this.#path(name)
    this.#newer.delete(name)
    try {
      const stored: unknown = JSON.parse(decode(readFileSync(path)))
      const { version } = versioned.parse(stored)
      if (version === STATE_VERSION) return this.#schema.parse(stored)
      this.#newer.add(name)
      this.#complain(path, `own state ${path} has version ${version}, from a newer release; it is left as it is`)
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof z.ZodError) this.#setAside(path)
      else if (!isMissing(error)) this.#couldNotTell('read', error)
    }
    return undefined
  }

  write(name: string, value: T): boolean {
    return this.#change(name, (path) => saveRecord(path, value))
  }

  remove(name: string): boolean {
    return this.#change(name, (path, found) => found && rmSync(path, { force: true }))
  }

  olderThan(time: number): string[] {
    return this.#files().flatMap((file) => {
      const path = join(this.#folder, file)
      try {
        const stats = statSync(path)
        if (!stats.isFile() || stats.mtimeMs >= time) return []
        if (file.endsWith(SUFFIX)) return file.slice(0, -SUFFIX.length)
        rmSync(path)
      } catch (error) {
        if (!isMissing(error)) this.#report('written', error)
      }
      return []
    })
  }

  #change(name: string, apply: (path: string, found: boolean) => unknown): boolean {
    try {
      // Reading first is what finds a newer release's file, and spares one that cannot be read.
      const found = this.read(name) !== undefined
      if (this.#readOnly || this.#newer.has(name)) return false
      apply(this.#path(name), found)
      return true
    } catch (error) {
      if (!(error instanceof OwnStateFault)) this.#report('written', error)
      return false
    }
  }

  #files(): string[] {
    try {
      // Some folders are seldom made, and an error takes long to build.
      return statSync(this.#folder, { throwIfNoEntry: false }) ? readdirSync(this.#folder) : []
    } catch (error) {
      if (!isMissing(error)) this.#couldNotTell('read', error)
      return []
    }
  }

  #path(name: string): string {
    return join(this.#folder, name + SUFFIX)
  }

  #setAside(path: string): void {
    if (this.#readOnly) return this.#complain(path, `own state ${path} is damaged, and is ignored`)
    try {
      renameSync(path, `${path}.damaged`)
      this.#complain(path, `own state ${path} is damaged; it was set aside as ${path}.damaged`)
    } catch (error) {
      if (!isMissing(error)) this.#couldNotTell('written', error)
    }
  }

  /** A reader that changes nothing acts on nothing either, so it goes on with a warning. */
  #couldNotTell(verb: keyof typeof CONSEQUENCES, error: unknown): void {
    this.#report(verb, error)
    if (!this.#readOnly) throw new OwnStateFault(`a record cannot be ${verb}: ${codeOf(error)}`, { cause: error })
  }

  #report(verb: keyof typeof CONSEQUENCES, error: unknown): void {
    const cause = error instanceof Error ? error.message : String(error)
    this.#complain(verb, `own state cannot be ${verb} (${cause}). ${CONSEQUENCES[verb]}`)
  }
}

/** Each problem is reported once, however many records meet it. With `readOnly`, no file is ever changed. */
export function recordsOnDisk(root: string, report: (line: string) => void, { readOnly = false } = {}): OpenRecords {
  const reported = new Set<string>()
  function complain(topic: string, line: string): void {
    if (!reported.has(topic)) report(line)
    reported.add(topic)
  }
  return (folder, schema) => new RecordFolder(join(root, folder), schema, complain, readOnly)
}

/** Gives `otherwise` where own state cannot tell. For callers to whom that value is the cautious one. */
export function orIfUnknown<T>(read: () => T, otherwise: T): T {
  try {
    return read()
  } catch (error) {
    if (error instanceof OwnStateFault) return otherwise
    throw error
  }
}

/** While `canTell` is false, every read fails as it does on a disk that cannot be read. */
export function readableWhile(open: OpenRecords, canTell: () => boolean): OpenRecords {
  return (folder, schema) => {
    const records = open(folder, schema)
    function readable(): typeof records {
      if (canTell()) return records
      throw new OwnStateFault('the settings card cannot be read')
    }
    return {
      names: () => readable().names(),
      read: (name) => readable().read(name),
      olderThan: (time) => readable().olderThan(time),
      write: (name, value) => records.write(name, value),
      remove: (name) => records.remove(name),
    }
  }
}
