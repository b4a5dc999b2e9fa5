/** A profile's folder: the bundles that it lists, and what is on the disk for each. */
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { isMissing } from '../log/errors.ts'
import { bootFault, type Fault, unreadFault } from './fault.ts'
import { PATCH_NAME } from './patch.ts'

const profileManifest = z.object({
  dependencies: z.record(z.string(), z.string()).catch({}),
  dsh: z.object({ profile: z.object({ bundles: z.array(z.string()).optional() }).optional() }).optional(),
})

const packageManifest = z.object({
  version: z.string().optional(),
  exports: z.unknown().optional(),
  // Later hosts take a list of patches.
  dsh: z.object({ bundle: z.object({ patch: z.string().or(z.array(z.string())) }).optional() }).optional(),
})

export interface Bundle {
  name: string
  /** Where it was installed from. The host's own bundles have none. */
  source?: string
  /** Unset where the profile does not hold the package. */
  found?: { version?: string; exports?: unknown; patchFiles: string[] }
}

export interface Profile {
  name: string
  folder: string
  bundles: Bundle[]
  fault?: Fault
}

export const settingsFile = (home: string): string => join(home, 'settings.yaml')

/** The files in which a user configures a profile. */
export const configFiles = (home: string, profileFolder: string): string[] => [
  settingsFile(home),
  join(home, PATCH_NAME),
  join(profileFolder, PATCH_NAME),
]

const readJson = (file: string): unknown => JSON.parse(readFileSync(file, 'utf8'))

function findPackage(folder: string): Bundle['found'] {
  try {
    const { version, exports, dsh } = packageManifest.parse(readJson(join(folder, 'package.json')))
    return { version, exports, patchFiles: [dsh?.bundle?.patch ?? []].flat().map((file) => join(folder, file)) }
  } catch {
    return undefined
  }
}

export function readProfile(home: string, name: string): Profile {
  const folder = join(home, 'profiles', name)
  const file = join(folder, 'package.json')
  try {
    const { dependencies, dsh } = profileManifest.parse(readJson(file))
    const bundles = (dsh?.profile?.bundles ?? []).map((bundle) => ({
      name: bundle,
      source: dependencies[bundle],
      found: findPackage(join(folder, 'node_modules', bundle)),
    }))
    return { name, folder, bundles }
  } catch (error) {
    if (isMissing(error)) return { name, folder, bundles: [] }
    const { code } = error as NodeJS.ErrnoException
    const fault = code
      ? unreadFault(file, code, 'Make it a file that you may read')
      : bootFault(file, 'it is not a valid manifest', 'Mend its JSON, and save it as UTF-8 with no byte-order mark')
    return { name, folder, bundles: [], fault }
  }
}

export function profileNames(home: string): string[] {
  const folder = join(home, 'profiles')
  try {
    return readdirSync(folder).filter((name) => existsSync(join(folder, name, 'package.json')))
  } catch {
    return []
  }
}
