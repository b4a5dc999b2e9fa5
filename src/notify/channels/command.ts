/** Runs the person's own program, with no shell. */
import { type ChildProcess, spawn } from 'node:child_process'
import { addAbortListener, once } from 'node:events'
import { SendFailed } from './failure.ts'

const HAS_PROCESS_GROUPS = process.platform !== 'win32'

/** Ends the whole group, because what hangs is most often a program that a script started. */
function end(child: ChildProcess): void {
  try {
    if (HAS_PROCESS_GROUPS && child.pid) process.kill(-child.pid, 'SIGKILL')
    else child.kill('SIGKILL')
  } catch {
    // It has gone already, or has become another user's.
  }
}

export async function runCommand([program = '', ...args]: string[], input: string, signal: AbortSignal): Promise<void> {
  // Its output is not read, as it may hold secrets that we could not recognise.
  const child = spawn(program, args, {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: HAS_PROCESS_GROUPS,
    windowsHide: true,
  })
  // An 'error' that nobody hears ends the host. A program need not read its input, so only its exit counts.
  child.on('error', () => {})
  // There is no pipe when the host is out of file descriptors.
  child.stdin?.on('error', () => {}).end(input)

  const ending = addAbortListener(signal, () => end(child))
  try {
    await once(child, 'exit', { signal })
  } finally {
    ending[Symbol.dispose]()
    child.stdin?.destroy()
  }
  if (child.signalCode) throw new SendFailed(`the program was ended by ${child.signalCode}`)
  if (child.exitCode !== 0) throw new SendFailed(`the program ended with exit code ${child.exitCode}`)
}
