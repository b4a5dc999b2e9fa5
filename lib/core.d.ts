import { z } from 'zod';

/** The one event type of log formats v0 to v4, cut down to what recovery needs. `to-event.ts` makes it from rows. */

/** A provider failure, as the host stores it in a failed `turn/end`. */
interface Failure {
    message?: string;
    code?: string;
    status?: number;
    providerRetryAfterMs?: number;
}

declare const FAILURE_CLASSES: readonly ["transient", "rate-limit", "quota-window", "balance", "permanent"];
type FailureClass = (typeof FAILURE_CLASSES)[number];
/** A user's own wording for a class. `match` is plain text, in any case. */
interface FailureRule {
    match: string;
    class: FailureClass;
}
interface FailureOptions {
    /** When the request failed, in epoch ms. Without it no time of day can be read, and no reset counts as past. */
    now?: number;
    /** Tried in order, before the built-in rules. */
    rules?: readonly FailureRule[];
}
interface ClassifiedFailure {
    class: FailureClass;
    /** A stated delay, counted from `now`. */
    retryAfterMs?: number;
    /** A stated reset, in epoch ms. */
    resetAt?: number;
}
interface ExplainedFailure extends ClassifiedFailure {
    /** The rule that decided the class, in words. */
    rule: string;
}

type Standing = 'needs-you' | 'waiting' | 'running' | 'finished' | 'left-alone';
type JobEnding = 'finished' | 'asked' | 'blocked' | 'out-of-rounds' | 'given-up' | 'stopped';
/** What the person is needed for. They are told of each need once, so a stop whose need changes is news again. */
type Need = 'answer' | 'key' | 'payment' | 'doubt' | 'unfinished' | 'obstacle' | 'gave-up';
/** A reason's words, and where the job stands if nothing is planned. */
interface Meaning {
    words: string;
    standing: Standing;
    ending?: JobEnding;
    need?: Need;
}
declare const REASONS: {
    'cut-off': Meaning;
    transient: Meaning;
    'rate-limit': Meaning;
    'quota-window': Meaning;
    balance: Meaning;
    undelivered: Meaning;
    'goal-owed': Meaning;
    'children-cut-off': Meaning;
    'background-lost': Meaning;
    'restart-done': Meaning;
    'provider-back': Meaning;
    'slow-retry': Meaning;
    truncated: Meaning;
    'no-answer': Meaning;
    'printed-call': Meaning;
    'open-todos': Meaning;
    'announced-step': Meaning;
    repeating: Meaning;
    'idle-rounds': Meaning;
    credential: Meaning;
    unrecognised: Meaning;
    overflow: Meaning;
    compacted: Meaning;
    'model-picked': Meaning;
    fallback: Meaning;
    'fallback-wait': Meaning;
    'own-model': Meaning;
    'queue-grace': Meaning;
    asked: Meaning;
    compacting: Meaning;
    'restart-pending': Meaning;
    'subagents-held': Meaning;
    'no-progress': Meaning;
    'provider-late': Meaning;
    running: Meaning;
    'goal-armed': Meaning;
    'just-sent': Meaning;
    'in-background': Meaning;
    completed: Meaning;
    answered: Meaning;
    question: Meaning;
    'plan-review': Meaning;
    approval: Meaning;
    'subagent-asks': Meaning;
    'ends-in-question': Meaning;
    'goal-blocked': Meaning;
    unheard: Meaning;
    stopped: Meaning;
    cancelled: Meaning;
    'goal-inactive': Meaning;
    queued: Meaning;
    'no-adapter': Meaning;
    'no-project': Meaning;
    'too-large': Meaning;
    'maybe-elsewhere': Meaning;
    'own-state': Meaning;
    unreadable: Meaning;
    aborted: Meaning;
    ended: Meaning;
    permanent: Meaning;
    attempts: Meaning;
    funds: Meaning;
    'silent-kill': Meaning;
    'restart-loop': Meaning;
    budget: Meaning;
    'total-budget': Meaning;
    'token-budget': Meaning;
    'keeps-truncating': Meaning;
    'never-answers': Meaning;
    'todos-unchanged': Meaning;
    'todo-nudges': Meaning;
    'keeps-announcing': Meaning;
    'keeps-repeating': Meaning;
    'in-circles': Meaning;
    'keeps-overflowing': Meaning;
    'cannot-compact': Meaning;
    'too-far': Meaning;
    'waited-out': Meaning;
    'work-refused': Meaning;
    'top-up': Meaning;
    'out-of-rounds': Meaning;
    'send-failed': Meaning;
    'too-old': Meaning;
    'no-turn': Meaning;
    archived: Meaning;
    subagent: Meaning;
    off: Meaning;
    disabled: Meaning;
    'loaded-elsewhere': Meaning;
    'written-elsewhere': Meaning;
    'other-profile': Meaning;
    'moved-on': Meaning;
    'not-target': Meaning;
    'not-watching': Meaning;
    'grace-over': Meaning;
    'dry-run': Meaning;
    'log-gone': Meaning;
};
type ReasonCode = keyof typeof REASONS;

/** The plugin's config. A user's row replaces the bundled one whole, so every default lives here. */

declare const settingsSchema: z.ZodObject<{
    enabled: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
    targetSessionId: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<string | undefined, string>>>;
    scanMode: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
    scanWindowMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    bootGraceMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    initialDelayMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    pollIntervalMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    promptText: z.ZodDefault<z.ZodString>;
    liveWatch: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
    maxResumeAttempts: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    skipWhenInputPending: z.ZodOptional<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
    retryDelayMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    maxWaitMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    probeIntervalMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    headless: z.ZodPrefault<z.ZodObject<{
        maxWaitMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    }, z.core.$strip>>;
    neverProbe: z.ZodDefault<z.ZodArray<z.ZodString>>;
    maxResumesPerPrompt: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    restartLoopDecayMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    resumeSpacingMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    queueGraceMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    maxTruncationResumes: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    nudge: z.ZodPrefault<z.ZodObject<{
        emptyAnswer: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
        openTodos: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
        announcedStep: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
    }, z.core.$strip>>;
    loopBrake: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
    stallTimeoutMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    maxTokensPerPrompt: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    fallback: z.ZodPrefault<z.ZodObject<{
        models: z.ZodDefault<z.ZodArray<z.ZodString>>;
        afterMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    }, z.core.$strip>>;
    notify: z.ZodPrefault<z.ZodObject<{
        to: z.ZodDefault<z.ZodArray<z.ZodObject<{
            url: z.ZodOptional<z.ZodURL>;
            urlEnv: z.ZodOptional<z.ZodString>;
            command: z.ZodOptional<z.ZodArray<z.ZodString>>;
            format: z.ZodOptional<z.ZodType<"json" | "ntfy" | "slack" | "feishu" | "dingtalk" | "wecom" | "discord" | "telegram" | "teams" | "bark" | "gotify" | "serverchan", "json" | "ntfy" | "slack" | "feishu" | "dingtalk" | "wecom" | "discord" | "telegram" | "teams" | "bark" | "gotify" | "serverchan", z.core.$ZodTypeInternals<"json" | "ntfy" | "slack" | "feishu" | "dingtalk" | "wecom" | "discord" | "telegram" | "teams" | "bark" | "gotify" | "serverchan", "json" | "ntfy" | "slack" | "feishu" | "dingtalk" | "wecom" | "discord" | "telegram" | "teams" | "bark" | "gotify" | "serverchan">>>;
            secret: z.ZodOptional<z.ZodString>;
            secretEnv: z.ZodOptional<z.ZodString>;
            events: z.ZodDefault<z.ZodArray<z.ZodType<"needs-you" | "finished" | "waiting" | "switched" | "resumed" | "down", "needs-you" | "finished" | "waiting" | "switched" | "resumed" | "down", z.core.$ZodTypeInternals<"needs-you" | "finished" | "waiting" | "switched" | "resumed" | "down", "needs-you" | "finished" | "waiting" | "switched" | "resumed" | "down">>>>;
        }, z.core.$strict>>>;
        afterMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
        longJobMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
        linkBase: z.ZodOptional<z.ZodPipe<z.ZodURL, z.ZodTransform<string, string>>>;
        heartbeatUrl: z.ZodOptional<z.ZodURL>;
        includeText: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
        language: z.ZodOptional<z.ZodType<"en" | "zh", "en" | "zh", z.core.$ZodTypeInternals<"en" | "zh", "en" | "zh">>>;
    }, z.core.$strip>>;
    failureRules: z.ZodDefault<z.ZodArray<z.ZodObject<{
        match: z.ZodString;
        class: z.ZodType<"transient" | "rate-limit" | "quota-window" | "balance" | "permanent", "transient" | "rate-limit" | "quota-window" | "balance" | "permanent", z.core.$ZodTypeInternals<"transient" | "rate-limit" | "quota-window" | "balance" | "permanent", "transient" | "rate-limit" | "quota-window" | "balance" | "permanent">>;
    }, z.core.$strict>>>;
    dryRun: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
    restart: z.ZodPrefault<z.ZodObject<{
        drainTimeoutMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
        exitCode: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
        allowTool: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
    }, z.core.$strip>>;
}, z.core.$strip>;
type Settings = z.output<typeof settingsSchema>;

type SessionState = 'pending-input' | 'interrupted' | 'network-stopped' | 'completed' | 'settled';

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

export { type ClassifiedFailure, type ClassifiedSession, type Failure, type FailureClass, type FailureOptions, type FailureRule, type ReasonCode, type SessionOptions, type SessionState, classifyFailure, classifySession };
