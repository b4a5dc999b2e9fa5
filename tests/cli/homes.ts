// DSH homes with made-up logs, and the CLI run on them.
import { mkdirSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { marksOnDisk } from '../../src/own-state/marks.ts'
import { Notes } from '../../src/own-state/notes.ts'
import { Owners } from '../../src/own-state/owners.ts'
import { joinProcesses } from '../../src/own-state/presence/index.ts'
import { recordsOnDisk } from '../../src/own-state/records.ts'
import { scratch, smallSession } from '../log/support.ts'
import { runCli, SYSTEM_NODE, testCli } from './run.ts'

export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
export const OUTAGE = { message: 'Service Unavailable', code: 'SERVER', status: 503 }

export const session = (id, options = {}) => smallSession({ id, time: Date.now() - MINUTE, ...options }).prompt()

export const titled = (log, title) => log.add('session/title', { title })

const asScreen = (columns) =>
  `--import=data:text/javascript,Object.assign(process.stdout,{isTTY:true,columns:${columns},hasColors:()=>false})`

export async function testHomes() {
  const cli = await testCli()
  const { folder, save } = scratch()
  let homes = 0
  function homeWith(...sessions) {
    const name = `home-${++homes}`
    const path = join(folder, name)
    const write = (file, content) => save(join(name, file), content)
    mkdirSync(join(path, 'sessions'), { recursive: true })
    for (const log of sessions)
      write(join('sessions', '--p--', encodeURIComponent(log.id), log.fileName(false)), log.plain())
    const ownState = join(path, 'dsh-autoresume')
    const records = recordsOnDisk(ownState, expect.unreachable)
    return {
      path,
      write,
      records,
      notes: new Notes(records, marksOnDisk(ownState, { readOnly: true })),
      /** As a live host would, which this process then is. */
      claim: (id) => new Owners(records, joinProcesses(ownState), Date.now).hold(id),
      files: () => readdirSync(path, { recursive: true }).map((file) => [file, statSync(join(path, file)).mtimeMs]),
      run: (...args) => runCli(cli, path, args),
      runOnScreen: (columns, ...args) => runCli(cli, path, args, SYSTEM_NODE, [asScreen(columns)]),
    }
  }
  return { cli, folder, homeWith }
}
