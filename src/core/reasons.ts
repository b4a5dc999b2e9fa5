/** Every reason that the plugin can give. docs/why-not-resumed.md says what to do about each. */
import { DateTime } from 'luxon'

export const REASONS = {
  // Work that goes on.
  'cut-off': 'the last turn was cut off',
  transient: 'the provider failed',
  'rate-limit': 'the provider is rate limiting',
  'quota-window': 'a quota is used up',
  balance: 'the balance is empty',
  undelivered: 'a continue was sent and never started',
  'goal-owed': 'the goal was left disarmed',
  'children-cut-off': 'subagents were cut off',
  'restart-done': 'the restart that the model asked for is done',
  'provider-back': 'the provider answers again',
  'slow-retry': 'the provider answers probes but refused this work',
  truncated: 'the answer hit the output limit',
  'no-answer': 'the model ended its turn with no answer',
  'printed-call': 'the model wrote a tool call as text',
  'open-todos': 'the turn ended with todos open',
  credential: 'a key is missing or refused',
  unrecognised: 'the provider failed in a way that no rule recognises',
  overflow: 'the conversation is too long for the model',
  compacting: 'the conversation is being compacted',
  compacted: 'the conversation has been compacted',
  'model-picked': 'a person picked another model',
  fallback: 'the work moves to a fallback model',
  'fallback-wait': 'waiting for another model to answer',
  'own-model': "the work moves back to the session's own model",
  'queue-grace': "a person's message is queued, so the work waits a while for them",
  'restart-pending': 'the goal waits for a pending restart',
  asked: 'a continue was asked for',

  // Nothing to do.
  running: 'a turn is running',
  completed: 'the last turn completed',
  answered: 'the last turn was cut off after its answer',
  'no-turn': 'the session has no turn of its own',
  'goal-armed': 'the goal is armed',

  // The person's to settle.
  queued: "a person's message is queued",
  question: 'a question is waiting for an answer',
  'plan-review': 'a plan is waiting for review',
  approval: 'a tool call is waiting for approval',
  stopped: 'a person stopped the last turn',
  aborted: 'the last turn was aborted',
  ended: 'the last turn ended in a way that is not resumed',
  permanent: 'the failure is one that waiting will not fix',
  cancelled: 'the resume was cancelled',

  // Guards and other bounds.
  attempts: 'continues kept failing with no output',
  funds: 'the one continue for an empty balance or quota failed too',
  'silent-kill': 'a continue was killed before any output',
  'restart-loop': 'the host keeps stopping during this work',
  budget: 'too many continues have finished no step',
  'total-budget': 'too many continues have been sent since a person last wrote',
  'token-budget': 'the work has used maxTokensPerPrompt',
  'keeps-truncating': 'answers keep hitting the output limit',
  'never-answers': 'the model gave no answer after a continue either',
  'todos-unchanged': 'todos are open, and the last continue changed none',
  'todo-nudges': 'todos are still open after three continues',
  'keeps-overflowing': 'the conversation is still too long after two compactions',
  'cannot-compact': 'the conversation is too long, and cannot be compacted',
  'too-far': 'the next try would be later than maxWaitMs allows',
  'waited-out': 'the provider did not come back within maxWaitMs',
  'work-refused': 'the provider answers probes and keeps refusing this work',
  'top-up': 'the balance covers a probe but not this work: top up and press Continue',
  'out-of-rounds': 'the goal is out of rounds',
  'provider-late': "waiting for the session's provider to register",
  'no-adapter': "no adapter is registered for the session's provider",
  'no-project': 'the project folder is missing',
  'too-large': 'the session is too large to load safely',
  'maybe-elsewhere': 'another DSH may have the session loaded',
  'own-state': 'own state cannot be read or saved',
  'send-failed': 'the continue could not be delivered within maxWaitMs',

  // Left alone, whatever the state.
  archived: 'the session is archived',
  subagent: "the session is a subagent's, so its parent decides",
  off: 'resuming is turned off for this session',
  disabled: 'resuming is turned off for every session',
  'too-old': 'the work has been due for longer than scanWindowMs',
  'goal-inactive': 'the last turn was a round of a goal that is no longer active',
  'loaded-elsewhere': 'another DSH process has the session loaded',
  'written-elsewhere': 'another process has written to the session since this host started',
  'other-profile': 'the session was last driven from outside this profile',
  'moved-on': 'the person has moved on to another session',
  'not-target': 'targetSessionId names another session',
  'not-watching': 'liveWatch or scanMode is off',
  'grace-over': 'bootGraceMs has passed',
  'dry-run': 'dryRun is on',
  'just-sent': 'a continue has just been sent',
  unreadable: 'the log cannot be read',
  'log-gone': 'the log was deleted, moved or replaced',
} as const

export type ReasonCode = keyof typeof REASONS

export interface Reason {
  code: ReasonCode
  /** One line that is safe to print: never conversation text. */
  detail?: string
}

export const localTime = (at: number): string => DateTime.fromMillis(at).toFormat('yyyy-MM-dd HH:mm:ss ZZ')

export const inWords = ({ code, detail }: Reason): string => (detail ? `${REASONS[code]} (${detail})` : REASONS[code])
