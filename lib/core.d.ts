import { S as SessionState, R as ReasonCode, E as ExplainedFailure, a as Settings, F as Failure, b as FailureOptions, C as ClassifiedFailure } from './state-DS4lRhP7.js';
export { c as FailureClass, d as FailureRule } from './state-DS4lRhP7.js';
import 'zod';

type SessionOptions = Partial<Pick<Settings, 'maxResumeAttempts' | 'maxResumesPerPrompt' | 'restartLoopDecayMs' | 'failureRules'>> & {
    /** The session's header, when it is not the first of the rows. A fork in format 0 or 1 needs it. */
    header?: unknown;
};
interface ClassifiedSession {
    state: SessionState;
    code: ReasonCode;
    reason: string;
    /** Set when the last turn ended in a failure. */
    failure?: ExplainedFailure;
}
/** The state of one session, from the parsed rows of its log in any format from 0 to 4. */
declare function classifySession(rows: Iterable<unknown>, options?: SessionOptions): ClassifiedSession;

/** Gives a failure's class and the times that it states. Never throws, whatever JSON the failure holds. */
declare function classifyFailure(failure: Failure, options?: FailureOptions): ClassifiedFailure;

export { ClassifiedFailure, type ClassifiedSession, Failure, FailureOptions, ReasonCode, type SessionOptions, SessionState, classifyFailure, classifySession };
