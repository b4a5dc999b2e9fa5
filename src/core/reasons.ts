/** Every reason that the plugin can give, and what it means for the job. docs/why-not-resumed.md says what to do about each. */
import { DateTime } from 'luxon'

export type Standing = 'needs-you' | 'waiting' | 'running' | 'finished' | 'left-alone'

export type JobEnding = 'finished' | 'asked' | 'blocked' | 'out-of-rounds' | 'given-up' | 'stopped'

/** What the person is needed for. They are told of each need once, so a stop whose need changes is news again. */
export type Need = 'answer' | 'key' | 'payment' | 'doubt' | 'unfinished' | 'obstacle' | 'gave-up'

/** A reason's words, and where the job stands if nothing is planned. */
interface Meaning {
  words: string
  standing: Standing
  ending?: JobEnding
  need?: Need
}

const means =
  (standing: Standing, ending?: JobEnding, need?: Need) =>
  (words: string): Meaning => ({ words, standing, ending, need })

const [running, waiting, leftAlone] = [means('running'), means('waiting'), means('left-alone')]
const finished = means('finished', 'finished')
const stopped = means('left-alone', 'stopped')
const asks = means('needs-you', 'asked', 'answer')
const blocked = means('needs-you', 'blocked', 'unfinished')
const outOfRounds = means('needs-you', 'out-of-rounds', 'gave-up')
const givenUp = means('needs-you', 'given-up', 'gave-up')
const unpaid = means('needs-you', 'given-up', 'payment')
const held = means('needs-you', undefined, 'obstacle')
/** Should nothing be planned after all, it is not kept quiet. */
const goesOn = givenUp

export const REASONS = {
  'cut-off': goesOn('the last turn was cut off'),
  transient: goesOn('the provider failed'),
  'rate-limit': goesOn('the provider is rate limiting'),
  'quota-window': goesOn('a quota is used up'),
  balance: goesOn('the balance is empty'),
  undelivered: goesOn('a continue was sent and never started'),
  'goal-owed': goesOn('the goal was left disarmed'),
  'children-cut-off': goesOn('subagents were cut off'),
  'background-lost': goesOn('a restart lost the result of background work'),
  'restart-done': goesOn('the restart that the model asked for is done'),
  'provider-back': goesOn('the provider answers again'),
  'slow-retry': goesOn('the provider answers probes but refused this work'),
  truncated: goesOn('the answer hit the output limit'),
  'no-answer': goesOn('the model ended its turn with no answer'),
  'printed-call': goesOn('the model wrote a tool call as text'),
  'open-todos': goesOn('the turn ended with todos open'),
  'announced-step': goesOn('the model announced a step and did not take it'),
  repeating: goesOn('an answer kept repeating itself, and was ended'),
  'idle-rounds': goesOn("the goal's last rounds did nothing"),
  credential: goesOn('a key is missing or refused'),
  unrecognised: goesOn('the provider failed in a way that no rule recognises'),
  overflow: goesOn('the conversation is too long for the model'),
  compacted: goesOn('the conversation has been compacted'),
  'model-picked': goesOn('a person picked another model'),
  fallback: goesOn('the work moves to a fallback model'),
  'fallback-wait': goesOn('waiting for another model to answer'),
  'own-model': goesOn("the work moves back to the session's own model"),
  'queue-grace': goesOn("a person's message is queued, so the work waits a while for them"),
  asked: goesOn('a continue was asked for'),

  compacting: waiting('the conversation is being compacted'),
  'restart-pending': waiting('the goal waits for a pending restart'),
  'subagents-held': waiting('subagents are waiting for the provider'),
  'no-progress': waiting('the work runs, and has shown nothing new for an hour'),
  'provider-late': waiting("waiting for the session's provider to register"),
  running: running('a turn is running'),
  'goal-armed': running('the goal is armed'),
  'just-sent': running('a continue has just been sent'),
  'in-background': running('the model has answered, and its background work still runs'),

  completed: finished('the last turn completed'),
  answered: finished('the last turn was cut off after its answer'),
  question: asks('a question is waiting for an answer'),
  'plan-review': asks('a plan is waiting for review'),
  approval: asks('a tool call is waiting for approval'),
  'subagent-asks': asks('a subagent is waiting for an answer'),
  'ends-in-question': asks('the last answer ends in a question'),
  'goal-blocked': blocked('the goal is blocked'),
  unheard: givenUp('background work has ended, and DSH did not wake the model for it'),
  stopped: stopped('a person stopped the last turn'),
  cancelled: stopped('the resume was cancelled'),
  'goal-inactive': stopped('the last turn was a round of a goal that is no longer active'),

  queued: held("a person's message is queued"),
  'no-adapter': held("no adapter is registered for the session's provider"),
  'no-project': held('the project folder is missing'),
  'too-large': held('the session is too large to load safely'),
  'maybe-elsewhere': held('another DSH may have the session loaded'),
  'own-state': held('own state cannot be read or saved'),
  unreadable: held('the log cannot be read'),

  aborted: givenUp('the last turn was aborted'),
  ended: givenUp('the last turn ended in a way that is not resumed'),
  permanent: givenUp('the failure is one that waiting will not fix'),
  attempts: givenUp('continues kept failing with no output'),
  funds: givenUp('the one continue for an empty balance or quota failed too'),
  'silent-kill': givenUp('a continue was killed before any output'),
  'restart-loop': givenUp('the host keeps stopping during this work'),
  budget: givenUp('too many continues have finished no step'),
  'total-budget': givenUp('too many continues have been sent since a person last wrote'),
  'token-budget': givenUp('the work has reached its token cap, maxTokensPerPrompt'),
  'keeps-truncating': givenUp('answers keep hitting the output limit'),
  'never-answers': givenUp('the model gave no answer after a continue either'),
  'todos-unchanged': givenUp('todos are open, and the last continue changed none'),
  'todo-nudges': givenUp('todos are still open after three continues'),
  'keeps-announcing': givenUp('the model keeps announcing steps that it does not take'),
  'keeps-repeating': givenUp('the answer repeated itself after a continue too'),
  'in-circles': givenUp('the work goes in circles'),
  'keeps-overflowing': givenUp('the conversation is still too long after two compactions'),
  'cannot-compact': givenUp('the conversation is too long, and cannot be compacted'),
  'too-far': givenUp('the next try would be later than maxWaitMs allows'),
  'waited-out': givenUp('the provider did not come back within maxWaitMs'),
  'work-refused': givenUp('the provider answers probes and keeps refusing this work'),
  'top-up': unpaid('the balance covers a probe but not this work'),
  'out-of-rounds': outOfRounds('the goal is out of rounds'),
  'send-failed': givenUp('the continue could not be delivered within maxWaitMs'),
  'too-old': givenUp('the work has been due for longer than scanWindowMs'),

  'no-turn': leftAlone('the session has no turn of its own'),
  archived: leftAlone('the session is archived'),
  subagent: leftAlone("the session is a subagent's, so its parent decides"),
  off: leftAlone('resuming is turned off for this session'),
  disabled: leftAlone('resuming is turned off for every session'),
  'loaded-elsewhere': leftAlone('another DSH process has the session loaded'),
  'written-elsewhere': leftAlone('another process has written to the session since this host started'),
  'other-profile': leftAlone('the session was last driven from outside this profile'),
  'moved-on': leftAlone('the person has moved on to another session'),
  'not-target': leftAlone('targetSessionId names another session'),
  'not-watching': leftAlone('liveWatch or scanMode is off'),
  'grace-over': leftAlone('bootGraceMs has passed'),
  'dry-run': leftAlone('dryRun is on'),
  'log-gone': leftAlone('the log was deleted, moved or replaced'),
}

export type ReasonCode = keyof typeof REASONS

export interface Reason {
  code: ReasonCode
  /** One line that is safe to print: never conversation text. */
  detail?: string
}

export const localTime = (at: number): string => DateTime.fromMillis(at).toFormat('yyyy-MM-dd HH:mm:ss ZZ')

export const inWords = ({ code, detail }: Reason): string => REASONS[code].words + (detail ? ` (${detail})` : '')
