/** The host's `settings.yaml`. This plugin takes nothing from it, but people look for its keys there first. */
import { existsSync } from 'node:fs'
import { isRecord } from '../../config/sift.ts'
import { loadYaml } from '../../own-state/load-yaml.ts'
import { settingsFile } from '../profile.ts'
import { readYaml } from '../yaml-file.ts'
import { bootFault, type Fault } from './fault.ts'
import { yamlFault } from './file-faults.ts'
import { locate } from './lines.ts'
import { onLine } from './mistake-line.ts'
import { keysIn, type Part, partConfiguredBy, partNamed, PLUGIN } from './parts.ts'

type Entry = [key: string, value: unknown]

interface Misplaced {
  part: Part
  keys: string[]
  /** From the top of the file. */
  steps: string[]
}

const isEmpty = (value: unknown): boolean => value === null || (isRecord(value) && Object.keys(value).length === 0)

function sectionOf(part: Part, [name, value]: Entry): Misplaced {
  const keys = [...keysIn(part, value), ...keysIn(part, isRecord(value) && value.config)]
  return { part, keys, steps: [name] }
}

const named = (entry: Entry): Misplaced[] => {
  const part = partNamed(entry[0])
  return part && !isEmpty(entry[1]) ? [sectionOf(part, entry)] : []
}

function misplacedIn(entry: Entry): Misplaced[] {
  const [name, value] = entry
  if (partNamed(name)) return named(entry)
  // Every section of the host or of a plugin is a map, so a plain value at the top is nobody else's.
  const owner = partConfiguredBy({ [name]: value }) ?? (isRecord(value) || value === null ? undefined : PLUGIN)
  const keys = owner ? keysIn(owner, { [name]: value }) : []
  if (owner && keys.length > 0) return [{ part: owner, keys, steps: [name] }]
  const part = partConfiguredBy(value)
  if (part) return [sectionOf(part, entry)]
  const inner = name === 'plugins' && isRecord(value) ? Object.entries(value).flatMap(named) : []
  return inner.map((found) => ({ ...found, steps: [name, ...found.steps] }))
}

/** `patchFile` is where the keys belong. `takenNames` are other plugins, whose sections are their own. */
export function settingsFaults(home: string, patchFile: string, takenNames: unknown[]): Fault[] {
  const file = settingsFile(home)
  if (!existsSync(file)) return []
  // The host reads this file with another parser than a patch, and the two refuse different things.
  const { parse } = loadYaml()
  const read = readYaml(file, (text) => parse(text, { logLevel: 'error' }))
  if (!read) return []
  const fault = yamlFault(read)
  if (fault) return [fault]
  const sections = read.value ?? {}
  if (!isRecord(sections)) {
    const fix = `Start each section with "NAME:". A row that starts with "- id:" belongs in ${patchFile}`
    return [bootFault(file, 'it is not a map of sections', fix)]
  }
  return Object.entries(sections)
    .filter(([name]) => !takenNames.includes(name))
    .flatMap(misplacedIn)
    .map(({ part, keys, steps }) => ({
      file,
      problem: `this plugin takes nothing from this file, so it ignores ${keys.join(', ') || 'the section'}${onLine(locate(read, sections, ...steps))}`,
      fix: `Move that under "config:" in the row "- id: ${part.id}" of ${patchFile}`,
    }))
}
