/** Looks at files that may well be missing, or be something else. */
import { readFileSync, realpathSync, statSync } from 'node:fs'

export function orNothing<T>(look: () => T): T | undefined {
  try {
    return look()
  } catch {
    return undefined
  }
}

export const textOf = (path: string): string => orNothing(() => readFileSync(path, 'utf8')) ?? ''

export const jsonOf = <T>(path: string): Partial<T> => orNothing(() => JSON.parse(textOf(path)) as T | null) ?? {}

export const realPath = (path: string): string | undefined => orNothing(() => realpathSync(path))

export const isFile = (path: string): boolean => orNothing(() => statSync(path).isFile()) ?? false

export const isFolder = (path: string): boolean => orNothing(() => statSync(path).isDirectory()) ?? false
