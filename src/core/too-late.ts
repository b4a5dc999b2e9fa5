import type { ReasonCode, Standing } from './reasons.ts'

/** The work has gone on, so a button that was drawn for its wait would cancel some later resume instead. */
export const isTooLateToCancel = (status: { state: string; standing: Standing; code: ReasonCode }): boolean =>
  status.standing === 'running' ||
  status.standing === 'finished' ||
  (status.state === 'running' && status.code !== 'subagents-held')
