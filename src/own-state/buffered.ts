/** Records whose changes hold in this process at once, and reach the disk as soon as it takes them. */
import { orIfUnknown, type Records } from './records.ts'

/** Runs a task after a while. */
export type Later = (task: () => void) => void

/** A whole record from its fields, or nothing when they are not worth a file. */
type Complete<T> = (fields: Partial<T>) => T | undefined

/** Changes, not whole records: what they apply to may not be readable yet. */
export type Unsaved<T> = Map<string, Partial<T>>

export class BufferedRecords<T extends object> {
  readonly #unsaved: Unsaved<T>
  readonly #records: Records<T>
  readonly #complete: Complete<T>
  readonly #later: Later | undefined
  #retrying = false

  constructor(records: Records<T>, complete: Complete<T>, later?: Later, unsaved: Unsaved<T> = new Map()) {
    this.#unsaved = unsaved
    this.#records = records
    this.#complete = complete
    this.#later = later
  }

  names(): string[] {
    return [...new Set([...this.#records.names(), ...this.#unsaved.keys()])]
  }

  read(name: string): T | undefined {
    const stored = this.#records.read(name)
    return this.#unsaved.has(name) ? this.#complete({ ...stored, ...this.#unsaved.get(name) }) : stored
  }

  /** Without the changes that have not reached the disk. */
  saved(name: string): T | undefined {
    return this.#records.read(name)
  }

  unsaved(name: string): Partial<T> | undefined {
    return this.#unsaved.get(name)
  }

  /** Writes only a record that differs. Gives false for as long as any change to it is not on the disk. */
  update(name: string, changes: Partial<T>): boolean {
    const all = { ...this.#unsaved.get(name), ...changes }
    const saved = orIfUnknown(() => this.#save(name, all), false)
    if (saved) this.#unsaved.delete(name)
    else this.#keep(name, all)
    return saved
  }

  saveUnsaved(): void {
    for (const name of [...this.#unsaved.keys()]) this.update(name, {})
  }

  remove(name: string): void {
    this.#unsaved.delete(name)
    this.#records.remove(name)
  }

  olderThan(time: number): string[] {
    return this.#records.olderThan(time)
  }

  #save(name: string, changes: Partial<T>): boolean {
    const stored = this.#records.read(name)
    const next = this.#complete({ ...stored, ...changes })
    if (JSON.stringify(stored) === JSON.stringify(next)) return true
    return next ? this.#records.write(name, next) : this.#records.remove(name)
  }

  #keep(name: string, changes: Partial<T>): void {
    this.#unsaved.set(name, changes)
    if (this.#retrying) return
    this.#retrying = true
    this.#later?.(() => {
      this.#retrying = false
      this.saveUnsaved()
    })
  }
}

/** For a record whose fields are all needed. */
export const whole =
  <T>(schema: { safeParse(value: unknown): { data?: T } }): Complete<T> =>
  (fields) =>
    schema.safeParse(fields).data
