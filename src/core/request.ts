/** The step for a continue that somebody asks for. No wait, age, Stop or guard of a remedy stands in its way. */
import { afterPersonGoesOn } from './job/acts.ts'
import { hasNothingLeft } from './job/done.ts'
import { whyGoalEnded, whyNotFinished } from './job/ending.ts'
import { BUDGETS, CIRCLES, firstTripped, TOKEN_BUDGET } from './job/guards.ts'
import { haltOf, questionOf } from './job/halt.ts'
import { whyLeftAlone, whyOffLimits } from './left-alone.ts'
import { meansOf } from './means.ts'
import type { ReasonCode } from './reasons.ts'
import { remedyFor } from './remedies/table.ts'
import { SECOND } from './settings.ts'
import type { Situation } from './situation.ts'
import { type State, stateOfTurn } from './state.ts'
import { rest, type Step, stoppageOf } from './step.ts'
import { isFinished, isInterrupted } from './stop.ts'

/** A second request this soon is a double click, even if the first one's turn is over already. */
const DOUBLE_CLICK_MS = SECOND

/** A request for all sessions overrides nothing that the person chose for one, and risks no crash of the host. */
function whyNotAmongAll(situation: Situation, state: State): ReasonCode | undefined {
  const { history, settings, note, access } = situation
  const stoppage = stoppageOf(situation)
  const halt = haltOf(history, note)
  if (!stoppage || halt) return halt ?? state.code
  const { stop } = stoppage
  if (!stop.failure && (!isInterrupted(stop) || state.tripped)) return state.code
  const braked = firstTripped([TOKEN_BUDGET, CIRCLES], history.job.counts, settings, stop)
  if (braked) return braked.name
  const means = meansOf(stoppage)
  if (typeof means !== 'string' && means.code === 'goal-inactive') return means.code
  return whyLeftAlone({ ...situation, access: { ...access, unwatched: false } })?.code
}

/** The model has given its last answer, or has had no task, so a continue would only cost a request. */
function whyNothingToDo(situation: Situation, state: State): ReasonCode | undefined {
  const { history, session } = situation
  const stoppage = stoppageOf(situation)
  if (stoppage && (!isFinished(stoppage.stop) || remedyFor(stoppage))) return undefined
  // The request itself has the held subagents tried again.
  if (session.held?.length) return 'subagents-held'
  // A wish in the log shows that something was left, such as a Stop that the wish has lifted.
  if (history.turn?.wish === 'now' || !hasNothingLeft(history)) return undefined
  const { code } = whyNotFinished(situation) ?? state
  return code === state.code || code === 'ends-in-question' ? code : undefined
}

/** A person's request is in the log already, where it has reset the guards. Another plugin's resets nothing. */
function refusalOf(situation: Situation, state: State): ReasonCode | undefined {
  const { request, history, settings, access } = situation
  if (settings.dryRun) return 'dry-run'
  if ((request?.sinceLastMs ?? Infinity) < DOUBLE_CLICK_MS) return 'just-sent'
  if (request?.by === 'person') return whyNothingToDo(situation, state)
  if (request?.by === 'all') return whyNotAmongAll(situation, state)
  if (access.elsewhere) return 'written-elsewhere'
  const spent = firstTripped(BUDGETS, history.job.counts, settings, state.stop)
  return spent && (spent.name === 'total-budget' ? 'budget' : spent.name)
}

export function onRequest(situation: Situation, state: State): Step {
  const { history, note, session, request, now } = situation
  if (session.running || (session.goalArmed && history.job.counts.rearmed)) return rest({ code: 'running' })
  const code = whyOffLimits(situation)?.code ?? questionOf(history, note)?.kind ?? refusalOf(situation, state)
  if (code) return rest({ code })
  // A goal that is armed and idle waits for any turn to end, as after a parked message was deleted.
  const stoppage = session.goalArmed ? undefined : stoppageOf(situation)
  const ofGoal = stoppage && isFinished(stoppage.stop) ? whyGoalEnded(situation) : undefined
  const means = ofGoal ?? (stoppage && meansOf(stoppage))
  if (typeof means === 'string') return { action: means, code: 'asked', dueAt: now }
  // The host lets the model complete a goal only in a round, so a person's Continue gives it one more.
  const rearms = request?.by === 'person' && (means?.code === 'out-of-rounds' || means?.code === 'goal-owed')
  return { action: rearms ? 'rearm-goal' : 'continue', code: 'asked', dueAt: now }
}

/** Whether a press of Continue would set the goal running. */
export function wouldContinueRearm(situation: Situation): boolean {
  const { settings, note, now } = situation
  const history = afterPersonGoesOn(situation.history, now)
  const pressed: Situation = { ...situation, history, request: { by: 'person', sinceLastMs: Infinity } }
  return onRequest(pressed, stateOfTurn(history, settings, note)).action === 'rearm-goal'
}
