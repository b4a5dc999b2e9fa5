/**
 * A process of its own, which runs one command for the host and ends it once the channel to the host closes. The
 * system closes that channel however the host ends, so not even SIGKILL leaves the command behind.
 */
import { spawn } from 'node:child_process'
import { endTree, HAS_PROCESS_GROUPS } from './process-tree.ts'

export interface Order {
  command: string[]
  input: string
  env: NodeJS.ProcessEnv
}

export type Ending = { exitCode: number | null; signal: string | null } | { error: { code?: string } }
export type Report = { pid: number } | Ending

function report(what: Report): void {
  // With a callback, a host that has gone is no error.
  process.send?.(what, () => {})
}

const reportError = ({ code }: NodeJS.ErrnoException): void => report({ error: { code } })

function run({ command: [program = '', ...args], input, env }: Order): void {
  // Its output is not read, as it may hold secrets that we could not recognise.
  const child = spawn(program, args, {
    env,
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: HAS_PROCESS_GROUPS,
    windowsHide: true,
  })
  child.on('error', reportError)
  const { pid } = child
  if (pid === undefined) return
  const end = (): void => {
    endTree(pid)
    // One that cannot be ended must not hold this process too.
    child.unref()
    child.stdin.destroy()
  }
  process.once('disconnect', end)
  child.once('exit', (exitCode, signal) => {
    process.off('disconnect', end)
    report({ exitCode, signal })
  })
  report({ pid })
  // A program need not read its input, so only its exit counts.
  child.stdin.on('error', () => {}).end(input)
}

// Under the name "node", it would be killed together with the host by whoever kills by name.
process.title = 'notifier-keeper'

process.on('message', (order: Order) => {
  try {
    // The host may have gone while this process was starting.
    if (process.connected) run(order)
  } catch (error) {
    reportError(error as Error)
  }
})
