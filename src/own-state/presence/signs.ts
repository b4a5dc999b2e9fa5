/**
 * The two signs of life that a process keeps in own state. An id would prove nothing across containers or machines.
 *
 * Its socket answers for as long as it exists, even frozen, but only within one kernel. Its lease is a file that it
 * rewrites every few seconds, which shows from anywhere.
 */
import { createHash } from 'node:crypto'
import { closeSync, existsSync, openSync, readFileSync, rmSync, statSync } from 'node:fs'
import { hostname, tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { SECOND } from '../../core/settings.ts'

export const RENEW_MS = 2 * SECOND
/** A process whose lease has stood still for this long is dead. */
export const LEASE_MS = 15 * SECOND

/** macOS has room for 104 bytes, and some versions of Node cut a longer path short in silence. */
const fits = (socket: string): boolean => Buffer.byteLength(socket) <= 100

const BOOT_ID = '/proc/sys/kernel/random/boot_id'

const leaseSchema = z.object({ place: z.string().optional(), at: z.number() })

export type Lease = z.output<typeof leaseSchema>

export const signsFolder = (ownState: string): string => join(ownState, 'alive')

export const leasePath = (folder: string, name: string): string => join(folder, `${name}.json`)

/** Where the folder's path is too long for a socket's, Linux has another name for it. Elsewhere no container shares it. */
export function socketPath(folder: string, name: string): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\dsh-autoresume-${name}`
  const path = join(folder, `${name}.sock`)
  return fits(path) || process.platform === 'linux' ? path : join(tmpdir(), `${name}.sock`)
}

/** `use` must bind or connect before it returns. */
export function atSocket<T>(path: string, use: (address: string) => T): T {
  if (fits(path) || process.platform !== 'linux') return use(path)
  const descriptor = openSync(dirname(path), 'r')
  try {
    return use(`/proc/self/fd/${descriptor}/${basename(path)}`)
  } finally {
    closeSync(descriptor)
  }
}

/** Two processes in one place have the same kernel and the same mount of the folder, so each reaches the other's socket. */
export function placeOf(folder: string): string | undefined {
  if (process.platform === 'linux' && !existsSync(BOOT_ID)) return undefined
  const kernel = process.platform === 'linux' ? readFileSync(BOOT_ID, 'utf8') : hostname()
  return createHash('sha256')
    .update(`${kernel} ${statSync(folder).dev}`)
    .digest('hex')
    .slice(0, 16)
}

/** A power cut can leave the file empty. */
export function parseLease(text: string): Lease | undefined {
  try {
    return leaseSchema.parse(JSON.parse(text))
  } catch {
    return undefined
  }
}

export function removeSigns(folder: string, name: string): void {
  try {
    for (const path of [leasePath(folder, name), socketPath(folder, name)]) rmSync(path, { force: true })
  } catch {
    // They say the same to whoever looks next.
  }
}
