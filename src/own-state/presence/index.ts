/** The real `Processes`, for one folder of own state. */
import { readdir } from 'node:fs/promises'
import { parse } from 'node:path'
import { nameOfProcess, parseProcess, type Processes, type ProcessName } from '../processes.ts'
import { Beacon } from './beacon.ts'
import { signsFolder } from './signs.ts'
import { Witness } from './witness.ts'

const startedAt = Math.round(performance.timeOrigin)

/** A config reload runs the plugin again, and the process must keep its name. */
const JOINED = Symbol.for('dsh-autoresume.processes')
const joined = ((globalThis as { [JOINED]?: Map<string, Processes> })[JOINED] ??= new Map<string, Processes>())

/** Asking after a dead process is also what removes its signs. */
async function living(folder: string, witness: Witness, but?: string): Promise<ProcessName[]> {
  const names = new Set((await readdir(folder).catch(() => [])).map((file) => parse(file).name))
  const asking = [...names].map(
    async (name) => (name !== but && (await witness.isAlive(name)) && parseProcess(`.${name}`)) || [],
  )
  return (await Promise.all(asking)).flat()
}

function join(folder: string): Processes {
  const [beacon, witness] = [new Beacon(folder), new Witness(folder)]
  const own = nameOfProcess(beacon.self)
  const others = (): Promise<ProcessName[]> => living(folder, witness, own)
  void others()
  return {
    self: beacon.self,
    startedAt,
    isVisible: () => beacon.isUp(),
    others,
    isAlive: async (other) => nameOfProcess(other) === own || witness.isAlive(nameOfProcess(other)),
  }
}

/** For a host. From the first call until it ends, other processes can see that it lives. */
export function joinProcesses(ownState: string): Processes {
  const processes = joined.get(ownState) ?? join(signsFolder(ownState))
  joined.set(ownState, processes)
  return processes
}

/** For a reader, which leaves no sign. */
export function watchProcesses(ownState: string): Processes {
  const witness = new Witness(signsFolder(ownState), { readOnly: true })
  return {
    self: { pid: process.pid, start: 'reader' },
    startedAt,
    isVisible: () => false,
    others: () => living(signsFolder(ownState), witness),
    isAlive: (other) => witness.isAlive(nameOfProcess(other)),
  }
}
