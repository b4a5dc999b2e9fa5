/** Tells from its signs whether another process lives. */
import { readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { codeOf, isMissing } from '../../log/errors.ts'
import { atSocket, LEASE_MS, leasePath, parseLease, placeOf, removeSigns, RENEW_MS, socketPath } from './signs.ts'

const LOOK_MS = RENEW_MS / 4

/** How a socket that nobody holds answers. A pipe on Windows goes with its process. */
const NOBODY = process.platform === 'win32' ? 'ENOENT' : 'ECONNREFUSED'
const QUEUE_FULL = 'EAGAIN'

export class Witness {
  /** Each connection stays open until its process ends. New ones would fill the queue of a process that is frozen. */
  readonly #connected = new Set<string>()
  readonly #renewedAt = new Map<string, number>()
  readonly #asking = new Map<string, Promise<boolean>>()
  readonly #folder: string
  readonly #readOnly: boolean

  /** One that is `readOnly` changes nothing and acts on nothing, so it trusts the clocks and does not wait. */
  constructor(folder: string, { readOnly = false } = {}) {
    this.#folder = folder
    this.#readOnly = readOnly
  }

  /** One that has no lease has ended. */
  isAlive(name: string): Promise<boolean> {
    const asking =
      this.#asking.get(name) ??
      this.#ask(name)
        .catch((error: unknown) => !isMissing(error))
        .finally(() => this.#asking.delete(name))
    this.#asking.set(name, asking)
    return asking
  }

  async #ask(name: string): Promise<boolean> {
    if (this.#connected.has(name)) return true
    const text = this.#read(name)
    const { place, at = 0 } = parseLease(text) ?? {}
    const refusal = await this.#connect(name)
    if (refusal === undefined || refusal === QUEUE_FULL) return true
    const isProvedDead = refusal === NOBODY && place !== undefined && place === placeOf(this.#folder)
    if (this.#readOnly) return !isProvedDead && Math.abs(Date.now() - at) < LEASE_MS
    if (!isProvedDead && (await this.#isRenewed(name, text))) return true
    removeSigns(this.#folder, name)
    return false
  }

  #read(name: string): string {
    return readFileSync(leasePath(this.#folder, name), 'utf8')
  }

  /** Gives the code of the failure, if there was one. */
  #connect(name: string): Promise<string | undefined> {
    return new Promise((resolve) => {
      const socket = atSocket(socketPath(this.#folder, name), (address) => connect(address))
      socket.on('connect', () => {
        this.#connected.add(name)
        socket.unref().resume()
        resolve(undefined)
      })
      socket.on('error', (error) => resolve(codeOf(error) ?? 'UNKNOWN'))
      socket.on('close', () => this.#connected.delete(name))
    })
  }

  /** Two machines' clocks may differ, so only a change counts. Looks are counted, since this process may itself stand still. */
  async #isRenewed(name: string, first: string): Promise<boolean> {
    if (performance.now() - (this.#renewedAt.get(name) ?? -Infinity) < LEASE_MS) return true
    for (let looks = 0; looks < LEASE_MS / LOOK_MS; looks++) {
      await sleep(LOOK_MS, undefined, { ref: false })
      if (this.#read(name) === first) continue
      this.#renewedAt.set(name, performance.now())
      return true
    }
    this.#renewedAt.delete(name)
    return false
  }
}
