// What the referee asks once the faults have ended and the plugin has had hours to act.
import { faultsOfKeepingQuiet } from './promises/never-keep-quiet.ts'
import { faultsOfStranding } from './promises/never-strand.ts'

/** `calmAt` is when the last fault ended, by the wall clock. */
export function checkEnd(world, id, status, calmAt) {
  const { moves } = world.referee
  for (const why of [...faultsOfStranding(world, id, status, calmAt), ...faultsOfKeepingQuiet(world, id, status)])
    world.violate(`${id}: ${why} (${JSON.stringify(status)})`)
  moves.checkEnd(id, status)
  // A log that could not be read shows its way back once the person has opened it, and is checked then.
  if (status.state !== 'unreadable') moves.checkWayBack(id, status)
}
