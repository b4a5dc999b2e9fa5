import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { ROOT } from '../support/install-plugin.ts'

export const RELEASE = join(ROOT, 'fixtures', 'release-1.0.0')
export const PROGRAM = join(RELEASE, 'program.ts')

/** What release 1.0.0's own code gave. */
export const recorded = (name) => parse(readFileSync(join(RELEASE, `${name}.yaml`), 'utf8'))

/** The records of own state that match, by their paths. */
export const stored = (root, pattern) =>
  Object.fromEntries(
    globSync(pattern, { cwd: root }).map((file) => [file, JSON.parse(readFileSync(join(root, file), 'utf8'))]),
  )
