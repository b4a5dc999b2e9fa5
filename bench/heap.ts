// Whether the plugin's heap stays flat while sessions come and go. The real plugin runs on the simulated host, over real
// log files: the real host takes minutes for every few thousand sessions, and its own heap grows with each.
import { setTimeout as sleep } from 'node:timers/promises'
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { comeAndGo, FATES } from '../tests/simulation/come-and-go.ts'
import { Referee } from '../tests/simulation/referee.ts'
import { MINUTE, started } from '../tests/simulation/world.ts'

const SESSIONS = 10_000
const EARLY = 2000
const AT_ONCE = 10
/** A weak map's table keeps the largest size that it has had, so its keys have to be freed evenly. */
const GROUPS_A_COLLECTION = 25
const POLL_MS = 5000
/** The deadline for the model picker's answer is on the real clock, and holds its promise until it has passed. */
const REAL_TIMERS_MS = 6000
/** Less than a map takes for one id and an empty record. */
const FLAT_BYTES = 50

/** The simulation keeps these to judge a history by. Own state, which it also holds in memory, is left to count. */
function dropEvidence(world) {
  world.referee = new Referee(world)
  world.journal.length = 0
  world.provider.probes.length = 0
  world.gone.clear()
}

/** Without compiled code, which goes on growing for as long as V8 finds more to optimise. */
const heapOfData = () =>
  getHeapSpaceStatistics()
    .filter(({ space_name: name }) => !/code|trusted/.test(name))
    .reduce((sum, space) => sum + space.space_used_size, 0)

export async function benchHeap() {
  setFlagsFromString('--expose-gc')
  // Or the code that only ran at the start would be freed on the way, and hide a leak of that size.
  setFlagsFromString('--no-flush-bytecode')
  const collect = runInNewContext('gc')
  const world = await started({ store: 'files', config: { pollIntervalMs: POLL_MS } })
  const ended = { completed: 0, error: 0 }

  function cleanUp() {
    dropEvidence(world)
    collect()
  }

  async function heapAfter(sessions) {
    for (let group = 0; group < sessions / AT_ONCE; group++) {
      // A poll meets every other group's logs, and only some of the rest.
      const options = { sessions: AT_ONCE, fate: FATES[group % FATES.length], keptMs: group % 2 ? POLL_MS : 0 }
      for (const kind of await comeAndGo(world, options)) ended[kind]++
      if (group % GROUPS_A_COLLECTION === 0) cleanUp()
    }
    await world.run(10 * MINUTE)
    await sleep(REAL_TIMERS_MS)
    cleanUp()
    return heapOfData()
  }

  try {
    const early = await heapAfter(EARLY)
    const late = await heapAfter(SESSIONS - EARLY)
    const bytesEach = (late - early) / (SESSIONS - EARLY)
    const mb = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`
    return [
      {
        name: `Heap over ${SESSIONS} sessions that come and go (${ended.completed} finish, ${ended.error} fail), on the simulated host`,
        goal: `flat: under ${FLAT_BYTES} bytes a session`,
        measured: `${(late / early).toFixed(3)} times (${mb(late)} against ${mb(early)} after ${EARLY}), or ${Math.round(bytesEach)} bytes a session`,
        met: bytesEach < FLAT_BYTES,
      },
    ]
  } finally {
    world.slots[0].kill()
    world.disk.close()
  }
}
