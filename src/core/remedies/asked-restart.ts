/** The model asked for a restart and ended its turn. After the boot it is told that the restart is done. */
import type { Situation } from '../situation.ts'
import { isFinished } from '../stop.ts'
import { atOnce, type Remedy } from './remedy.ts'
import { RESTART_LOOP } from './restart.ts'

const isDone = ({ note, host }: Situation): boolean => !!note.restart?.byTool && note.restart.process !== host.process

export const askedRestart: Remedy = {
  name: 'asked-restart',
  matches: (stop) => isFinished(stop) && !!stop.note.restart?.byTool,
  applies: (stoppage) => isDone(stoppage) && stoppage.note.restart?.turn === stoppage.turn.number,
  guards: [RESTART_LOOP],
  due: atOnce('restart-done'),
}

export const newsOfRestart = (situation: Situation): string | undefined =>
  isDone(situation) ? 'DSH has restarted, as you asked. Do not ask again for the same purpose.' : undefined
