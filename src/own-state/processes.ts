/** Names a process by id and start time, since ids are reused. It needs no native module on any system. */
import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { promisify } from 'node:util'

export interface ProcessName {
  pid: number
  start: string
}

export interface Processes {
  self: ProcessName
  /** When this process began, in epoch ms. */
  startedAt: number
  /** In doubt a process is alive: a second writer ruins a log, and a wait does not. */
  isAlive(other: ProcessName): Promise<boolean>
}

export const nameOfProcess = ({ pid, start }: ProcessName): string => `${pid}.${start}`

/** The process that a record's name ends with. */
export function parseProcess(recordName: string): ProcessName | undefined {
  const [, pid, start] = /\.([1-9]\d*)\.([\w-]+)$/.exec(recordName) ?? []
  return start ? { pid: Number(pid), start } : undefined
}

/** `ps` gives whole seconds. */
const START_SLACK_MS = 2000
const LOOKUP_LASTS_MS = 60_000
const LOOKUP_TIMEOUT_MS = 10_000

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** The boot, and the clock tick at which the process began. No change of the wall clock moves either. */
function linuxStart(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
    const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').slice(0, 8)
    return state === 'Z' ? 'ended' : `${boot}-${fields[18]}`
  } catch {
    return undefined
  }
}

/** Epoch ms, or NaN when the system will not say. */
async function reportedStart(pid: number, platform: NodeJS.Platform): Promise<number> {
  const script = `(Get-Process -Id ${pid}).StartTime.ToUniversalTime().ToString('s')`
  const [command, ...args] =
    platform === 'win32'
      ? (['powershell.exe', '-NoProfile', '-NonInteractive', '-Command', script] as const)
      : (['ps', '-o', 'lstart=', '-p', String(pid)] as const)
  const options = { env: { ...process.env, LC_ALL: 'C', TZ: 'UTC' }, timeout: LOOKUP_TIMEOUT_MS, windowsHide: true }
  const { stdout } = await promisify(execFile)(command, args, options).catch(() => ({ stdout: '' }))
  return Date.parse(stdout.trim() + (platform === 'win32' ? 'Z' : ' UTC'))
}

/** Looked up once: if a later lookup failed, this process would take its own records for another's. */
const OWN_TICKS = process.platform === 'linux' ? linuxStart(process.pid) : undefined

export function systemProcesses(platform: NodeJS.Platform = process.platform): Processes {
  const startedAt = Math.round(performance.timeOrigin)
  const ownTicks = platform === 'linux' ? OWN_TICKS : undefined
  const lookups = new Map<string, { at: number; start: Promise<number> }>()
  return {
    self: { pid: process.pid, start: ownTicks ?? String(startedAt) },
    startedAt,
    async isAlive({ pid, start }) {
      if (!exists(pid)) return false
      // A process that could not read /proc is named by its time, on Linux too.
      if (Number.isNaN(Number(start))) return (linuxStart(pid) ?? start) === start
      // A lookup starts a program, and the poll asks again every few seconds.
      const key = `${pid}.${start}`
      let lookup = lookups.get(key)
      if (!lookup || Date.now() - lookup.at > LOOKUP_LASTS_MS) {
        lookups.set(key, (lookup = { at: Date.now(), start: reportedStart(pid, platform) }))
      }
      // Whoever reuses an id began later than its first owner.
      return !((await lookup.start) > Number(start) + START_SLACK_MS)
    },
  }
}
