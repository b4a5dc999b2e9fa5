/** Keeps this process's signs of life up. They outlast the plugin, since the host keeps its sessions loaded without it. */
import { randomBytes } from 'node:crypto'
import { closeSync, constants, existsSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import { createServer, type Server } from 'node:net'
import { nameOfProcess, type ProcessName } from '../processes.ts'
import { STATE_VERSION } from '../records.ts'
import { atSocket, leasePath, placeOf, removeSigns, RENEW_MS, socketPath } from './signs.ts'

const LEASE_LENGTH = 79
const ignore = (): void => undefined

/** The file is not truncated, so a full disk still takes text of the same length, and no reader finds it empty. */
function overwrite(path: string, text: string): void {
  const descriptor = openSync(path, constants.O_WRONLY | constants.O_CREAT, 0o600)
  try {
    writeFileSync(descriptor, text)
  } finally {
    closeSync(descriptor)
  }
}

export class Beacon {
  readonly self: ProcessName = { pid: process.pid, start: randomBytes(6).toString('hex') }
  readonly #name = nameOfProcess(this.self)
  readonly #folder: string
  #server: Server | undefined
  #isUp = false
  #hasBeenUp = false

  constructor(folder: string) {
    this.#folder = folder
    this.#renew(true)
    // A folder that has gone is not made again for this alone: its disk may just not be mounted.
    setInterval(() => this.#renew(!this.#hasBeenUp), RENEW_MS).unref()
    process.once('exit', () => removeSigns(folder, this.#name))
  }

  isUp(): boolean {
    if (!this.#isUp || !existsSync(leasePath(this.#folder, this.#name))) this.#renew(true)
    return this.#isUp
  }

  #renew(makesFolder: boolean): void {
    try {
      if (makesFolder) mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
      // With no place, others go by the lease alone.
      const place = this.#listen() ? placeOf(this.#folder) : undefined
      const lease = JSON.stringify({ version: STATE_VERSION, place, at: Date.now() })
      overwrite(leasePath(this.#folder, this.#name), `${lease.padEnd(LEASE_LENGTH)}\n`)
      this.#isUp = this.#hasBeenUp = true
    } catch {
      // The records that fail for the same cause say so in the journal.
      this.#isUp = false
    }
  }

  /** Some file systems have no sockets. */
  #listen(): boolean {
    const path = socketPath(this.#folder, this.#name)
    if (this.#server?.listening && (process.platform === 'win32' || existsSync(path))) return true
    this.#server?.close()
    const server = (this.#server = createServer((socket) => socket.on('error', ignore).unref().resume()))
    atSocket(path, (address) => server.on('error', ignore).listen({ path: address, exclusive: true }).unref())
    return server.listening
  }
}
