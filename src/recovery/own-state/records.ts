/** One folder of small JSON records. Nothing that goes wrong with it may stop the host. */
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
} from 'node:fs'
import { join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { z } from 'zod'

export const STATE_VERSION = 1

export interface Records<T> {
  names(): string[]
  read(name: string): T | undefined
  /** Gives false when the record could only be kept in memory. */
  write(name: string, value: T): boolean
  remove(name: string): void
  /** The records last written before `time`. Leftovers of that age, such as files set aside, are deleted. */
  olderThan(time: number): string[]
}

export type OpenRecords = <T>(folder: string, schema: z.ZodType<T>) => Records<T>

const SUFFIX = '.json'
const versioned = z.object({ version: z.int().positive() })

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code
const isMissing = (error: unknown): boolean => codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR'

/** Makes a rename last through a power cut. Windows cannot open a folder, and needs no such step. */
function syncFolder(folder: string): void {
  if (process.platform === 'win32') return
  const descriptor = openSync(folder, 'r')
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** All calls are synchronous, so that a signal listener can make them. */
class RecordFolder<T> implements Records<T> {
  /** What could not be written. `undefined` stands for a removal. */
  readonly #unsaved = new Map<string, T | undefined>()
  readonly #newer = new Set<string>()
  readonly #folder: string
  readonly #schema: z.ZodType<T>
  readonly #complain: (topic: string, line: string) => void
  readonly #readOnly: boolean

  constructor(
    folder: string,
    schema: z.ZodType<T>,
    complain: (topic: string, line: string) => void,
    readOnly: boolean,
  ) {
    this.#folder = folder
    this.#schema = schema
    this.#complain = complain
    this.#readOnly = readOnly
  }

  names(): string[] {
    const stored = this.#files().flatMap((file) => (file.endsWith(SUFFIX) ? file.slice(0, -SUFFIX.length) : []))
    const all = new Set([...stored, ...this.#unsaved.keys()])
    return [...all].filter((name) => !this.#unsaved.has(name) || this.#unsaved.get(name) !== undefined)
  }

  read(name: string): T | undefined {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name)
    const path = this.#path(name)
    try {
      const stored: unknown = JSON.parse(readFileSync(path, 'utf8'))
      const { version } = versioned.parse(stored)
      if (version === STATE_VERSION) return this.#schema.parse(stored)
      this.#newer.add(name)
      this.#complain(path, `own state ${path} has version ${version}, from a newer release; it is left as it is`)
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof z.ZodError) this.#setAside(path)
      else if (!isMissing(error)) this.#fail('read', error)
    }
    return undefined
  }

  write(name: string, value: T): boolean {
    return this.#change(name, value, (path) => {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
      writeFileAtomic.sync(path, `${JSON.stringify({ version: STATE_VERSION, ...value })}\n`, { mode: 0o600 })
      syncFolder(this.#folder)
    })
  }

  remove(name: string): void {
    if (this.#change(name, undefined, (path) => rmSync(path, { force: true }))) this.#unsaved.delete(name)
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
        if (!isMissing(error)) this.#fail('written', error)
      }
      return []
    })
  }

  #change(name: string, value: T | undefined, apply: (path: string) => void): boolean {
    // Reading first is what finds a newer release's file.
    this.read(name)
    this.#unsaved.set(name, value)
    if (this.#readOnly || this.#newer.has(name)) return false
    try {
      apply(this.#path(name))
      return this.#unsaved.delete(name)
    } catch (error) {
      this.#fail('written', error)
      return false
    }
  }

  #files(): string[] {
    try {
      return readdirSync(this.#folder)
    } catch (error) {
      if (!isMissing(error)) this.#fail('read', error)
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
      this.#fail('written', error)
    }
  }

  #fail(verb: 'read' | 'written', error: unknown): void {
    const cause = error instanceof Error ? error.message : String(error)
    const loss = 'Recovery goes on, but what only own state holds will not outlast this process'
    this.#complain(verb, `own state cannot be ${verb} (${cause}). ${loss}`)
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
