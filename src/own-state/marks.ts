/** Empty files, whose names are all that they say. A disk with no room for a record still takes one. */
import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, isMissing } from '../log/errors.ts'
import { OwnStateFault } from './records.ts'

export interface Marks {
  /** Throws `OwnStateFault` where they cannot be listed. */
  names(): string[]
  /** Gives false when the mark is not on the disk. */
  add(name: string): boolean
  remove(name: string): void
}

/** Where no file can be made, one can still be renamed. */
const SPARE = 'spare'

function succeeds(work: () => void): boolean {
  try {
    work()
    return true
  } catch {
    return false
  }
}

export function marksOnDisk(ownState: string, { readOnly = false } = {}): Marks {
  const folder = join(ownState, 'marks')
  const create = (name: string): boolean =>
    !readOnly &&
    succeeds(() => {
      mkdirSync(folder, { recursive: true, mode: 0o700 })
      writeFileSync(join(folder, name), '', { mode: 0o600 })
    })
  const rename = (from: string, to: string): boolean =>
    !readOnly && succeeds(() => renameSync(join(folder, from), join(folder, to)))
  create(SPARE)
  return {
    names() {
      try {
        return readdirSync(folder).filter((name) => name !== SPARE)
      } catch (error) {
        if (readOnly || isMissing(error)) return []
        throw new OwnStateFault(`a record cannot be read: ${codeOf(error)}`, { cause: error })
      }
    },
    add: (name) => create(name) || rename(SPARE, name),
    remove: (name) => void rename(name, SPARE),
  }
}
