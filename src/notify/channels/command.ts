/** Runs the person's own program, with no shell, through a keeper that outlasts a killed host. */
import { type ChildProcess, spawn } from 'node:child_process'
import { on, once } from 'node:events'
import { extname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { SendFailed, worded } from './failure.ts'
import type { Ending, Order, Report } from './keeper.ts'
import { endTree } from './process-tree.ts'

function startKeeper(): ChildProcess {
  // It lies beside this file, in the source and in the build.
  const file = fileURLToPath(new URL(`keeper${extname(fileURLToPath(import.meta.url))}`, import.meta.url))
  const keeper = spawn(process.execPath, [file], {
    // The host's preloads and debugger are not for the keeper. In the desktop app, Node may be Electron.
    env: { ...process.env, NODE_OPTIONS: undefined, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    // Otherwise it would die with the host's process group, or on Windows with the host itself.
    detached: true,
    windowsHide: true,
  })
  // An 'error' that nobody hears ends the host.
  return keeper.on('error', () => {})
}

async function endingOf(keeper: ChildProcess, order: Order, signal: AbortSignal): Promise<Ending> {
  await once(keeper, 'spawn').catch(({ code }: NodeJS.ErrnoException) => {
    throw new SendFailed((say) => say('send.with-code', { cause: say('send.not-started'), code: String(code) }))
  })
  const reports = on(keeper, 'message', { signal, close: ['disconnect'] }) as AsyncIterable<[Report]>
  keeper.send(order, () => {})
  let pid: number | undefined
  for await (const [report] of reports) {
    if (!('pid' in report)) return report
    pid = report.pid
  }
  if (pid === undefined) throw new SendFailed(worded('send.not-started'))
  endTree(pid)
  throw new SendFailed(worded('send.keeper-killed'))
}

export async function runCommand(command: string[], input: string, signal: AbortSignal): Promise<void> {
  const keeper = startKeeper()
  const ending = await endingOf(keeper, { command, input, env: process.env }, signal).finally(() => {
    // This ends a program that still runs.
    if (keeper.connected) keeper.disconnect()
  })
  if ('error' in ending) throw Object.assign(new Error(), ending.error)
  if (ending.signal) throw new SendFailed(worded('send.signal', { signal: ending.signal }))
  if (ending.exitCode !== 0) throw new SendFailed(worded('send.exit-code', { code: String(ending.exitCode) }))
}
