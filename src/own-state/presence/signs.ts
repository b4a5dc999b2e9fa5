/**
 * The two signs of life that a process keeps in own state. An id would prove nothing across containers or machines.
 *
 * Its socket answers for as long as it exists, even frozen, but only within one kernel. Its lease is a file that it
 * rewrites every few seconds, which shows from anywhere.
 */
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import { SECOND } from '../../core/settings.ts'

export const RENEW_MS = 2 * SECOND
/** A process whose lease has stood still for this long is dead. */
export const LEASE_MS = 15 * SECOND

/** macOS has room for 104, and some versions of Node cut a longer path short in silence. */
const MOST_SOCKET_BYTES = 100

const BOOT_ID = '/proc/sys/kernel/random/boot_id'

const leaseSchema = z.object({ place: z.string().optional(), at: z.number() })

export type Lease = z.output<typeof leaseSchema>

export const signsFolder = (ownState: string): string => join(ownState, 'alive')

export const leasePath = (folder: string, name: string): string => join(folder, `${name}.json`)

export function socketPath(folder: string, name: string): string | undefined {
  if (process.platform === 'win32') return `\\\\.\\pipe\\dsh-autoresume-${name}`
  const path = join(folder, `${name}.sock`)
  return Buffer.byteLength(path) <= MOST_SOCKET_BYTES ? path : undefined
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
    for (const suffix of ['json', 'sock']) rmSync(join(folder, `${name}.${suffix}`), { force: true })
  } catch {
    // They say the same to whoever looks next.
  }
}
