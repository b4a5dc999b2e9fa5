/** The real `Processes`, for one folder of own state. */
import { readdir } from 'node:fs/promises'
import { parse } from 'node:path'
import { nameOfProcess, type Processes } from '../processes.ts'
import { Beacon } from './beacon.ts'
import { signsFolder } from './signs.ts'
import { Witness } from './witness.ts'

const startedAt = Math.round(performance.timeOrigin)

/** A config reload runs the plugin again, and the process must keep its name. */
const JOINED = Symbol.for('dsh-autoresume.processes')
const joined = ((globalThis as { [JOINED]?: Map<string, Processes> })[JOINED] ??= new Map<string, Processes>())

/** Asking after a dead process is what removes its signs. */
async function sweep(folder: string, witness: Witness, own: string): Promise<void> {
  const names = new Set((await readdir(folder)).map((file) => parse(file).name))
  await Promise.all([...names].filter((name) => name !== own).map((name) => witness.isAlive(name)))
}

function join(folder: string): Processes {
  const [beacon, witness] = [new Beacon(folder), new Witness(folder)]
  const own = nameOfProcess(beacon.self)
  sweep(folder, witness, own).catch(() => undefined)
  return {
    self: beacon.self,
    startedAt,
    isVisible: () => beacon.isUp(),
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
    isAlive: (other) => witness.isAlive(nameOfProcess(other)),
  }
}
