/** A real ntfy server on loopback, with a cache of its own. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { findNtfy } from '../../scripts/ntfy.ts'

const program = findNtfy()
/** For `describe.skipIf`. In CI the tests fail instead. */
export const noNtfy = !program && !process.env.CI

export interface NtfyMessage {
  id: string
  /** In seconds. For a delayed message, when it is due. */
  time: number
  event: string
  topic: string
  sequence_id?: string
  title?: string
  message?: string
  click?: string
  priority?: number
}

export interface Ntfy {
  /** With no topic, and no slash at the end. */
  url: string
  /** What a subscriber has been given. */
  messages(topic: string): Promise<NtfyMessage[]>
  /** The delayed messages that are still to come. */
  waiting(topic: string): Promise<NtfyMessage[]>
  close(): Promise<void>
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await new Promise((resolve) => server.close(resolve))
  return port
}

/** `options` are keys of ntfy's `server.yml`, such as `visitor-message-daily-limit`. */
export async function startNtfy(options: Record<string, string | number | boolean> = {}): Promise<Ntfy> {
  if (!program) throw new Error('No ntfy server was found.')
  const folder = mkdtempSync(join(tmpdir(), 'autoresume-ntfy-'))
  const address = `127.0.0.1:${await freePort()}`
  const url = `http://${address}`
  const config = {
    'listen-http': address,
    'cache-file': join(folder, 'cache.db'),
    // Polling counts as a request, and tests poll a lot.
    'visitor-request-limit-burst': 1_000_000,
    ...options,
  }
  writeFileSync(join(folder, 'server.yml'), JSON.stringify(config))
  const server = spawn(program, ['serve', '--config', join(folder, 'server.yml')], {
    env: {},
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  let log = ''
  server.stderr.on('data', (chunk) => (log += chunk))
  const exited = once(server, 'close')
  const kill = () => server.kill('SIGKILL')
  process.once('exit', kill)

  while (!(await fetch(`${url}/v1/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`ntfy did not start: ${log}`)
    await sleep(50)
  }

  async function poll(topic: string, query = ''): Promise<NtfyMessage[]> {
    const response = await fetch(`${url}/${topic}/json?poll=1${query}`)
    const text = await response.text()
    if (!response.ok) throw new Error(`ntfy answered ${text}`)
    const events = text.split('\n').flatMap((line) => (line ? [JSON.parse(line) as NtfyMessage] : []))
    return events.filter(({ event }) => event === 'message')
  }

  return {
    url,
    messages: (topic) => poll(topic),
    async waiting(topic) {
      const all = await poll(topic, '&scheduled=1')
      const given = new Set((await poll(topic)).map(({ id }) => id))
      return all.filter(({ id }) => !given.has(id))
    },
    async close() {
      process.off('exit', kill)
      kill()
      await exited
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
