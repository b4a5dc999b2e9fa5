/** A profile's folder: the bundles that it lists, and what is on the disk for each. */
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { isMissing } from '../log/errors.ts'
import { PLUGIN_NAME } from '../log/events.ts'
import { type Patch, PATCH_NAME, readPatch } from './patch.ts'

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
  /** Why its `package.json` could not be read. */
  error?: Error
}

/** A profile's patches, in the order in which the host applies them. */
export interface Layers {
  profile: Profile
  /** Those of other bundles, whose config a user is meant to replace. */
  bundled: Patch[]
  users: Patch[]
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
  try {
    const { dependencies, dsh } = profileManifest.parse(readJson(join(folder, 'package.json')))
    const bundles = (dsh?.profile?.bundles ?? []).map((bundle) => ({
      name: bundle,
      source: dependencies[bundle],
      found: findPackage(join(folder, 'node_modules', bundle)),
    }))
    return { name, folder, bundles }
  } catch (error) {
    return { name, folder, bundles: [], error: isMissing(error) ? undefined : (error as Error) }
  }
}

export const isHeadless = ({ bundles }: Profile): boolean =>
  bundles.some(({ name }) => name === '@deepseek-ai/dsh-headless')

export function readLayers(home: string, profileName: string): Layers {
  const profile = readProfile(home, profileName)
  const read = (files: string[]): Patch[] => files.flatMap((file) => readPatch(file) ?? [])
  return {
    profile,
    bundled: read(profile.bundles.flatMap(({ name, found }) => (name !== PLUGIN_NAME && found?.patchFiles) || [])),
    users: read([join(profile.folder, PATCH_NAME), join(home, PATCH_NAME)]),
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
