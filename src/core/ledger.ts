/** The counts that the guards read. They come from the log alone, so a restart cannot reset them. */

export const RESTART_LIMIT = 3

export interface Ledger {
  /** Continues in a row that failed with no output. */
  silentFailures: number
  /** Continues that failed since the last finished step. It sets the backoff. */
  failedAttempts: number
  /** Continues after an empty balance, or after a quota with no stated time. */
  fundsAttempts: number
  /** When the latest continues after restarts were sent, at most `RESTART_LIMIT` of them. */
  restartTimes: number[]
  /** The one more continue that a restart guard allows has been sent. */
  graceUsed: boolean
  /** Continues that finished no step. */
  stepless: number
  total: number
  /** The first failure since the last finished step. `maxWaitMs` counts from it. */
  troubleSince?: { at: number; turn: number }
  /** A continue that is counted, and that no turn has taken yet. `loadedAt` tells which process queued it. */
  undelivered?: { id: string; at: number; loadedAt: number }
  /** A goal was re-armed as a continue, and its round has not been queued yet. */
  rearmed: boolean
}

export const FRESH_LEDGER: Ledger = {
  silentFailures: 0,
  failedAttempts: 0,
  fundsAttempts: 0,
  restartTimes: [],
  graceUsed: false,
  stepless: 0,
  total: 0,
  rearmed: false,
}

/** What a continue answers. `grace` is one that a restart guard let through; `refill` keeps that guard tripped. */
export interface Cause {
  funds: boolean
  restart: boolean
  grace: boolean
  refill: boolean
}

export function countContinue(ledger: Ledger, at: number, cause: Cause): Ledger {
  const added = Array<number>(cause.refill ? RESTART_LIMIT : Number(cause.restart)).fill(at)
  return {
    ...ledger,
    fundsAttempts: ledger.fundsAttempts + Number(cause.funds),
    restartTimes: [...ledger.restartTimes, ...added].slice(-RESTART_LIMIT),
    graceUsed: ledger.graceUsed || cause.grace,
    stepless: ledger.stepless + 1,
    total: ledger.total + 1,
  }
}

export const countOutput = (ledger: Ledger): Ledger => ({ ...ledger, silentFailures: 0 })

export function countFinishedStep(ledger: Ledger, firstOfContinue: boolean): Ledger {
  const stepless = Math.max(0, ledger.stepless - Number(firstOfContinue))
  return { ...ledger, failedAttempts: 0, troubleSince: undefined, stepless }
}

export function countFailure(
  ledger: Ledger,
  turn: { number: number; activeAt: number; ours: boolean; output: boolean; finishedSteps: number },
): Ledger {
  return {
    ...ledger,
    silentFailures: ledger.silentFailures + Number(turn.ours && !turn.output),
    failedAttempts: ledger.failedAttempts + Number(turn.ours && turn.finishedSteps === 0),
    troubleSince: ledger.troubleSince ?? { at: turn.activeAt, turn: turn.number },
  }
}

/** A turn of ours leaves the restart count and the budget, or a subagent that kills the host would loop through us. */
export function countCompletion(ledger: Ledger, ours: boolean): Ledger {
  if (!ours) return FRESH_LEDGER
  return { ...ledger, silentFailures: 0, failedAttempts: 0, fundsAttempts: 0, troubleSince: undefined }
}
