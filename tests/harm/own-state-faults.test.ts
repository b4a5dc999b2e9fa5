// Own state under faults that the system really raises. Each case runs in a process of its own, under a limit.
import { spawnSync } from 'node:child_process'
import { describe, expect, it, onTestFinished } from 'vitest'
import { removeFolder, ROOT, scratchFolder } from '../support/install-plugin.ts'

const PRELUDE = `
  import { execSync } from 'node:child_process'
  import fs from 'node:fs'
  import { Attempts } from './src/own-state/attempts.ts'
  import { Beacon } from './src/own-state/presence/beacon.ts'
  import { Notes } from './src/own-state/notes.ts'
  import { Owners } from './src/own-state/owners.ts'
  import { joinProcesses } from './src/own-state/presence/index.ts'
  import { marksOnDisk } from './src/own-state/marks.ts'
  import { recordsOnDisk } from './src/own-state/records.ts'
  import { FileStore } from './src/recovery/scan/file-store.ts'
  const root = process.env.STATE
  const lines = []
  const open = recordsOnDisk(root, (line) => lines.push(line))
  const retries = []
  const notes = new Notes(open, marksOnDisk(root), (task) => retries.push(task))
  const stored = (id) => new Notes(recordsOnDisk(root, () => {}), marksOnDisk(root, { readOnly: true })).session(id)
  const saved = (text) => ({ at: 1, awake: true, messages: [{ list: 'next-turn', message: { id: 'm', text } }] })
  const outcome = async (work) => { try { return await work() } catch (error) { return error.constructor.name } }
  async function withNoDescriptor(work) {
    const held = []
    try { for (;;) held.push(fs.openSync('/dev/null')) } catch {}
    try { return await work() } finally { held.forEach((fd) => fs.closeSync(fd)) }
  }
  const report = (value) => console.log(JSON.stringify(value))
`

/** `limits` is shell text that runs first, in a mount namespace of its own with `mounts`. */
function run(limits, source, { mounts = false } = {}) {
  const STATE = scratchFolder()
  onTestFinished(() => removeFolder(STATE))
  const shell = ['sh', '-c', `${limits} && exec "$0" --input-type=module -e "$1"`, process.execPath, PRELUDE + source]
  const [command, ...args] = mounts ? ['unshare', '--map-root-user', '--mount', ...shell] : shell
  const { stdout, stderr } = spawnSync(command, args, { cwd: ROOT, env: { ...process.env, STATE }, encoding: 'utf8' })
  expect(stderr).toBe('')
  return JSON.parse(stdout)
}

const mayMount = spawnSync('unshare', ['--map-root-user', '--mount', 'mount', '-t', 'tmpfs', 'x', '/tmp']).status === 0

describe.skipIf(process.platform === 'win32')('with no descriptor to spare', () => {
  const FEW = 'ulimit -n 128'

  it('a note is unknown, not absent, and a change waits without erasing it', () => {
    const found = run(
      FEW,
      `notes.update('a', { dropped: saved('keep me') })
      const during = await withNoDescriptor(async () => [
        await outcome(() => notes.session('a')),
        await outcome(() => notes.firstRunAt(1)),
        notes.update('a', { cancelledTurn: 2 }),
        notes.update('a', { cancelledTurn: 2 }),
      ])
      retries.forEach((task) => task())
      report({ during, after: stored('a'), lines })`,
    )
    expect(found).toMatchObject({
      during: ['OwnStateFault', 'OwnStateFault', false, false],
      after: { cancelledTurn: 2, dropped: { messages: [{ message: { text: 'keep me' } }] } },
      lines: [expect.stringMatching(/cannot be read \(EMFILE/)],
    })
  })

  it("a session is not acquired over another process's live claim", () => {
    const found = run(
      FEW,
      `const theirs = { self: new Beacon(root + '/alive').self, isVisible: () => true }
      new Owners(open, theirs, Date.now).hold('a')
      const ours = new Owners(open, joinProcesses(root), Date.now)
      report([await withNoDescriptor(() => outcome(() => ours.acquire('a'))), await ours.acquire('a')])`,
    )
    expect(found).toEqual(['OwnStateFault', false])
  })

  it('a failed listing or read of the store is not remembered', () => {
    const found = run(
      FEW,
      `fs.cpSync('fixtures/logs/v0/v0-outage', root + '/--project--/one', { recursive: true })
      const store = new FileStore(root, new AbortController().signal)
      const read = () => store.read('one', () => 0, (count) => count + 1).then(({ value }) => value > 0)
      const listed = [await withNoDescriptor(() => outcome(() => store.changes())), (await store.changes()).changed.length]
      report([...listed, await withNoDescriptor(() => outcome(read)), await read()])`,
    )
    expect(found).toEqual(['Error', 1, 'UnreadableForNow', true])
  })
})

it.skipIf(process.platform === 'win32')('a short write is no save, and leaves the good record', () => {
  const found = run(
    'ulimit -f 8',
    `notes.update('a', { dropped: saved('keep me') })
    const long = { dropped: saved('x'.repeat(20_000)) }
    const results = [notes.update('a', long), notes.update('a', long)]
    report({ results, onDisk: stored('a').dropped, files: fs.readdirSync(root + '/sessions').length, lines })`,
  )
  expect(found).toMatchObject({
    results: [false, false],
    onDisk: { messages: [{ message: { text: 'keep me' } }] },
    files: 1,
    lines: [expect.stringContaining('EFBIG')],
  })
})

it.each([
  ['EINVAL', true],
  ['EIO', 'OwnStateFault'],
])('where syncing a folder gives %s (injected), a claim gives %s', (code, expected) => {
  const found = run(
    'true',
    `const { fsyncSync } = fs
    fs.fsyncSync = (fd) => {
      if (fs.fstatSync(fd).isDirectory()) throw Object.assign(new Error('no sync'), { code: '${code}' })
      fsyncSync(fd)
    }
    process.getBuiltinModule('node:module').syncBuiltinESMExports()
    report(await outcome(() => new Owners(open, joinProcesses(root), Date.now).acquire('a')))`,
  )
  expect(found).toBe(expected)
})

it.skipIf(!mayMount).each([
  ['full', 'ENOSPC', `await outcome(() => fs.writeFileSync(root + '/x', Buffer.alloc(1e6)))`, `fs.rmSync(root + '/x')`],
  [
    'read-only',
    'EROFS',
    `execSync('mount -o remount,ro,bind "$STATE"')`,
    `execSync('mount -o remount,rw,bind "$STATE"')`,
  ],
])('a %s file system permits no wake, loses nothing, and is caught up with', (_, code, fault, mend) => {
  const found = run(
    'mount -t tmpfs -o size=64k state "$STATE"',
    `notes.update('a', { dropped: saved('keep me') })
    ${fault}
    const during = [
      notes.update('a', { cancelledTurn: 2 }),
      notes.update('a', { cancelledTurn: 2 }),
      notes.session('a').cancelledTurn,
      await outcome(() => new Owners(open, joinProcesses(root), Date.now).acquire('a')),
      await outcome(() => new Attempts(open, joinProcesses(root)).during('a', 'wake', async () => 'woken')),
    ]
    ${mend}
    retries.forEach((task) => task())
    report({ during, after: stored('a'), lines })`,
    { mounts: true },
  )
  expect(found).toMatchObject({
    during: [false, false, 2, 'OwnStateFault', 'OwnStateFault'],
    after: { cancelledTurn: 2, dropped: { messages: [{ message: { text: 'keep me' } }] } },
    lines: [expect.stringContaining(code)],
  })
})
