import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, vi } from 'vitest'
import { SessionWriter } from '../../bench/session-writer.ts'
import { removeFolder, ROOT, scratchFolder } from '../support/install-plugin.ts'

export const FIXTURES = join(ROOT, 'fixtures', 'logs')
export const SHARED = join(ROOT, '..', 'shared')

export function skipWithoutShared({ skip }) {
  skip(!existsSync(join(SHARED, 'logs')), 'the folder ../shared is absent')
}

/** The rows of a tab-separated table, without its heading. */
export const tableRows = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'))

/** A folder that goes when the test file ends, and a way to write files in it. */
export function scratch() {
  const folder = scratchFolder()
  afterAll(() => removeFolder(folder))
  function save(name, content) {
    const path = join(folder, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content)
    return path
  }
  return { folder, save }
}

export const smallSession = (options = {}) => new SessionWriter({ id: 'sample', scale: 0.05, ...options })

async function importReader() {
  vi.resetModules()
  const { readLog } = await import('../../src/log/read.ts')
  const { readBackwards } = await import('../../src/log/tail.ts')
  const { UnreadableLog } = await import('../../src/log/errors.ts')
  const { decoder } = await import('../../src/log/zstd.ts')
  /** Any other error passes through, and fails the test. */
  const orUnreadable = (error) => (error instanceof UnreadableLog ? 'unreadable' : Promise.reject(error))
  const forwards = (path, signal?) =>
    readLog(
      path,
      () => [],
      (events, event) => (events.push(event), events),
      signal,
    )
  async function backwards(path, signal?) {
    const events = []
    await readBackwards(path, (event) => (events.push(event), false), signal)
    return events.reverse()
  }
  return { readLog, readBackwards, forwards, backwards, orUnreadable, decoder }
}

export const nodeReader = await importReader()
vi.doMock('node:zlib', () => ({ default: {} }))
/** The reader as it is on Node 20, whose zlib has no zstd. */
export const portableReader = await importReader()
vi.doUnmock('node:zlib')

export const READERS = [
  ['node:zlib', nodeReader],
  ['fzstd', portableReader],
]
