/** `dsh-autoresume/core`: the plugin's own judgement as a library. It needs no host. */
export type { Failure } from '../log/events.ts'
export { type ClassifiedSession, classifySession, type SessionOptions } from './classify-session.ts'
export { classifyFailure } from './failure/classify.ts'
export type { ClassifiedFailure, FailureClass, FailureOptions, FailureRule } from './failure/types.ts'
export type { ReasonCode } from './reasons.ts'
export type { SessionState } from './state.ts'
