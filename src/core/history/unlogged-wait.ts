/** A question that a tool puts to the person as it runs, such as for their consent. The log shows only a running call. */
import { isCutOff, type Wait } from './turn.ts'
import type { History } from './types.ts'

export type Asked = Pick<Wait, 'id' | 'subject'>

interface Noted {
  session: string
  asking?: { turn: number; wait: Wait }
}

/** The host knows of a turn that runs in this process. Of an earlier process's, only the note does. */
export function askingNote({ turn }: History, asked: Asked | undefined, { asking }: Noted): Noted['asking'] {
  if (!turn || turn.reloaded) return asking
  const isUnlogged = !!asked && !turn.ending && turn.openCalls.length > 0 && turn.waits.length === 0
  return isUnlogged ? { turn: turn.number, wait: { kind: 'question', ...asked, stepAt: turn.stepAt } } : undefined
}

/** The history as it would be had the host logged the noted question. */
export function withAsking(history: History, { asking }: Noted): History {
  const { turn } = history
  if (!turn || asking?.turn !== turn.number || !isCutOff(turn)) return history
  return { ...history, turn: { ...turn, waits: [...turn.waits, asking.wait] } }
}
