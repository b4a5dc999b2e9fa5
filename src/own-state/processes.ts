/** The processes that share own state, as its records name them. */

export interface ProcessName {
  pid: number
  /** Tells apart processes with one id, as in two containers. */
  start: string
}

export interface Processes {
  self: ProcessName
  /** When this process began, in epoch ms. */
  startedAt: number
  /** Whether the others can see that this one lives. Until then its claims would pass for a dead one's. */
  isVisible(): boolean
  /** Every other that lives. */
  others(): Promise<ProcessName[]>
  /** In doubt a process is alive: a second writer ruins a log, and a wait does not. It can take seconds to tell. */
  isAlive(other: ProcessName): Promise<boolean>
}

export const nameOfProcess = ({ pid, start }: ProcessName): string => `${pid}.${start}`

/** The process that a record's name ends with. */
export function parseProcess(recordName: string): ProcessName | undefined {
  const [, pid, start] = /\.([1-9]\d*)\.([\w-]+)$/.exec(recordName) ?? []
  return start ? { pid: Number(pid), start } : undefined
}
