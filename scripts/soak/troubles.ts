// How often each kind of trouble really happened. A soak in which one never did has proved nothing about it.
import { repeatsIn } from './checks.ts'
import { ofType, resultOf } from './evidence.ts'

const LOOP_FROM_REPEATS = 20

const count = (list, fits) => list.filter(fits).length

function troublesOf(world, task) {
  const { requests, stoppedAt, stoppedIn } = task
  const rows = world.rows(task.id)
  const started = (what) => count(ofType(rows, 'tool/result'), (row) => resultOf(row).includes(`started ${what}`))
  const heard = (fits) => count(ofType(rows, 'user/message'), ({ data }) => fits(data.source))
  const commandsEnded = heard(({ plugin }) => plugin === 'tool-jobs')
  const workflowsEnded = count(ofType(rows, 'tool-workflow/run-end'), ({ data }) => data.stopReason === 'completed')
  const subagents = Object.values(
    Object.groupBy(
      requests.filter(({ part }) => part),
      ({ part }) => part,
    ),
  )
  const diedHeld = ({ isRefused, sessionId }) => isRefused && !stoppedAt && !world.endings(sessionId).includes('error')
  const moves = requests.flatMap(({ host }, place) => {
    const from = requests[place - 1]?.host ?? host
    return from === host ? [] : { from, to: host }
  })
  const hadCompany = ({ at, host }) =>
    world.hosts.some((other) => other !== host && other.readyAt < at && at < other.killedAt)
  const isLoop = repeatsIn(rows) >= LOOP_FROM_REPEATS
  return {
    'background commands that ended': commandsEnded,
    'background commands lost to a kill': started('background job') - commandsEnded,
    'background subagents lost to a kill': started('subagent') - heard(({ kind }) => kind === 'subagent-settled'),
    'workflows that ended': workflowsEnded,
    'workflows cut off by a kill': ofType(rows, 'tool-workflow/run-start').length - workflowsEnded,
    'subagents that were refused, held, and asked again': count(subagents, (own) =>
      own.slice(0, -1).some(({ isRefused }) => isRefused),
    ),
    'subagents killed while held': count(subagents, (own) => diedHeld(own.at(-1))),
    loops: Number(isLoop),
    'loops that met a kill': Number(isLoop && moves.length > 0),
    'Stops with a kill within a second': Number(stoppedIn?.killedAt < stoppedAt + 1000),
    'tasks that ran while a second host was up': Number(requests.some(hadCompany)),
    'takeovers by a host that was already up': count(moves, ({ from, to }) => to.readyAt < from.killedAt),
    'tasks that the panel was seen to call finished': Number(!!task.wasShownFinished),
  }
}

export function countTroubles(world, tasks) {
  const totals = {}
  for (const [name, times] of tasks.flatMap((task) => Object.entries(troublesOf(world, task))))
    totals[name] = (totals[name] ?? 0) + times
  return totals
}
