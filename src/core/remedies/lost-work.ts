/** A restart took commands or subagents from a job. None is run again: the top-level session is told once, and decides. */
import { queuedIn } from '../history/inbox.ts'
import { named, quoted, tellOf, tellOfEnd } from '../history/told.ts'
import { whyGoalEnded } from '../job/ending.ts'
import type { Outstanding } from '../job/job.ts'
import { lostWork, untoldChildren } from '../job/lost.ts'
import type { Situation, Stoppage } from '../situation.ts'
import { isFinished } from '../stop.ts'
import { atOnce, type Remedy } from './remedy.ts'
import { RESTART_LOOP } from './restart.ts'

/** A continue could pass for a yes to the model's question, and a goal that has stopped waits for its owner. */
const mayWaitForIt = (stoppage: Stoppage): boolean =>
  lostWork(stoppage).length > 0 && stoppage.turn.shape !== 'question' && !whyGoalEnded(stoppage)

export const lostToRestart: Remedy = {
  name: 'lost-work',
  matches: (stop) => isFinished(stop) && (!!stop.cutChildren?.length || !!stop.note.background),
  applies: (stoppage) => !!stoppage.stop.cutChildren?.length || mayWaitForIt(stoppage),
  guards: [RESTART_LOOP],
  due: (stoppage) => atOnce(stoppage.stop.cutChildren?.length ? 'children-cut-off' : 'background-lost')(stoppage),
}

const newsOfCommands = (commands: Outstanding[]): string =>
  `DSH restarted while these background jobs were running: ${commands.map(({ id, name }) => named(id, name)).join(', ')}. ` +
  'Their results are lost, and no notice will come. Each may have finished, been ended, or still be running, so check ' +
  'before you start one again. If the work is done, nothing is needed.'

function newsOfReport({ session }: Situation, { id, name }: Outstanding): string {
  const { finished = false, description = name, report, answer } = session.lastWords?.[id] ?? {}
  return [
    tellOfEnd(id, description, finished),
    report && `Its last report: ${quoted(report)}`,
    answer ? `Its closing message: ${quoted(answer)}` : 'No closing message was found.',
  ]
    .filter(Boolean)
    .join('\n')
}

export function newsOfLostWork(situation: Situation): string[] {
  const cut = untoldChildren(situation)
  const known = [...queuedIn(situation.history.inbox).map(({ ended }) => ended), ...cut.map(({ id }) => id)]
  const lost = lostWork(situation).filter(({ id }) => !known.includes(id))
  const commands = lost.filter(({ isSubagent }) => !isSubagent)
  return [
    ...(cut.length > 0 ? [tellOf(cut)] : []),
    ...(commands.length > 0 ? [newsOfCommands(commands)] : []),
    ...lost.filter(({ isSubagent }) => isSubagent).map((subagent) => newsOfReport(situation, subagent)),
  ]
}
