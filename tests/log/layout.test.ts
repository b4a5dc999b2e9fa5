import { chmodSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { currentLog, listLogs, movedToSqlite, projectFolders, sessionFolders } from '../../src/log/layout.ts'
import { nodeReader, scratch } from './support.ts'

const { folder, save } = scratch()
const ids = (path) => listLogs(path).map((log) => log.id)

test('takes the numerically highest generation, and no look-alike', () => {
  const names = ['session.jsonl.zstd', 'session.v4.jsonl.zstd', 'session.v011.jsonl', 'session.v12.jsonl.zstd.tmp']
  for (const name of [...names, 'session.lock']) save(`generations/a/${name}`, 'x')
  const path = save('generations/a/session.v10.jsonl.zstd', 'four')
  expect(currentLog(dirname(path))).toEqual({ path, id: 'a', size: 4, mtimeMs: expect.any(Number) })
})

test.each([
  ['~002E~002E', '..'],
  ['a~007Eb~002Fc', 'a~b/c'],
  ['~4F1A~8BDD~D83D~DE00', '会话😀'],
])('decodes the folder %s to the id %s', (name, id) => {
  expect(ids(save(`ids/${name}/session.jsonl`, 'x'))).toEqual([id])
})

test('lists a root, a project folder, a session folder and a file', () => {
  const file = save('root/--p--/one/session.jsonl', 'x')
  save('root/--p--/two/session.v3.jsonl', 'x')
  save('root/--p--/no-events-yet/session.lock', '')
  save('root/_no-cwd/three/session.jsonl', 'x')
  save('root/.DS_Store', 'x')
  expect(ids(join(folder, 'root'))).toEqual(['one', 'two', 'three'])
  expect(ids(join(folder, 'root', '--p--'))).toEqual(['one', 'two'])
  expect(ids(dirname(file))).toEqual(['one'])
  expect(ids(file)).toEqual(['one'])
})

test('a missing folder holds nothing', () => {
  const missing = join(folder, 'missing')
  expect([projectFolders(missing), sessionFolders(missing), listLogs(missing)]).toEqual([[], [], []])
  expect(currentLog(missing)).toBeUndefined()
})

test('the SQLite folder marks a store that has moved, and is no project', () => {
  save('moved/.segments/sessions.sqlite', 'x')
  expect(movedToSqlite(join(folder, 'moved'))).toBe(true)
  expect(projectFolders(join(folder, 'moved'))).toEqual([])
  expect(movedToSqlite(folder)).toBe(false)
})

test('a folder that cannot be listed is reported, not hidden', async ({ skip }) => {
  skip(!process.getuid?.(), 'permissions do not bind root, or Windows')
  const locked = dirname(save('locked/--p--/one/session.jsonl', 'x'))
  chmodSync(locked, 0)
  onTestFinished(() => chmodSync(locked, 0o700))
  const [log] = listLogs(join(folder, 'locked'))
  await expect(nodeReader.forwards(log.path)).rejects.toThrow('permission to read it was denied')
})
