import { z } from 'zod';

/** Rows of log formats v0 to v4 as one event type, cut down to what recovery needs. Pure: it reads no file. */

interface SessionHeader {
    id: string;
    /** The log format. */
    version: number;
    createdAt: number;
    cwd?: string;
    /** A subagent's creator or a fork's source. */
    parent?: string;
    subagent: boolean;
    /** Up to format 1, events below this `seq` were copied from the parent. Later formats write a `fork-cut`. */
    seedLength: number;
}
/** A provider failure, as the host stores it in a failed `turn/end`. */
interface Failure {
    message?: string;
    code?: string;
    status?: number;
    providerRetryAfterMs?: number;
}
type Ending = {
    kind: 'completed' | 'interrupted';
} | {
    kind: 'aborted';
    by: string;
} | {
    kind: 'error';
    failure: Failure;
} | {
    kind: 'other';
    name: string;
};
interface MessageRef {
    id: string;
    from: 'person' | 'us' | 'goal' | 'other';
    /** A typed prompt that came through no web client, as in a headless run. */
    headless?: boolean;
    goal?: {
        id: string;
        round: number;
    };
    /** Only of our own messages. */
    text?: string;
}
interface Goal {
    id: string;
    phase: string;
    rounds: number;
    maxRounds: number;
}
interface Route {
    provider: string;
    model: string;
}
type InboxList = 'next-turn' | 'next-step';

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
/** What the plugin itself acts on. Not part of `dsh-autoresume/core`. */
interface Diagnosis extends ExplainedFailure {
    /** Why a failure is `permanent`, where something other than a wait may mend it. */
    cause?: 'credential' | 'context' | 'unrecognised';
    /** It may have been refused on policy, so no other provider may be given the same request. */
    refused?: true;
    /** Earlier releases called this failure `permanent`, so an upgrade must not wake a job that it stopped. */
    passingSinceUpgrade?: true;
}

declare const REASONS: {
    readonly 'cut-off': "the last turn was cut off";
    readonly transient: "the provider failed";
    readonly 'rate-limit': "the provider is rate limiting";
    readonly 'quota-window': "a quota is used up";
    readonly balance: "the balance is empty";
    readonly undelivered: "a continue was sent and never started";
    readonly 'goal-owed': "the goal was left disarmed";
    readonly 'children-cut-off': "subagents were cut off";
    readonly 'restart-done': "the restart that the model asked for is done";
    readonly 'provider-back': "the provider answers again";
    readonly 'slow-retry': "the provider answers probes but refused this work";
    readonly truncated: "the answer hit the output limit";
    readonly 'no-answer': "the model ended its turn with no answer";
    readonly 'printed-call': "the model wrote a tool call as text";
    readonly 'open-todos': "the turn ended with todos open";
    readonly credential: "a key is missing or refused";
    readonly unrecognised: "the provider failed in a way that no rule recognises";
    readonly overflow: "the conversation is too long for the model";
    readonly compacting: "the conversation is being compacted";
    readonly compacted: "the conversation has been compacted";
    readonly 'model-picked': "a person picked another model";
    readonly fallback: "the work moves to a fallback model";
    readonly 'fallback-wait': "waiting for another model to answer";
    readonly 'own-model': "the work moves back to the session's own model";
    readonly 'queue-grace': "a person's message is queued, so the work waits a while for them";
    readonly 'restart-pending': "the goal waits for a pending restart";
    readonly asked: "a continue was asked for";
    readonly running: "a turn is running";
    readonly completed: "the last turn completed";
    readonly answered: "the last turn was cut off after its answer";
    readonly 'no-turn': "the session has no turn of its own";
    readonly 'goal-armed': "the goal is armed";
    readonly queued: "a person's message is queued";
    readonly question: "a question is waiting for an answer";
    readonly 'plan-review': "a plan is waiting for review";
    readonly approval: "a tool call is waiting for approval";
    readonly stopped: "a person stopped the last turn";
    readonly aborted: "the last turn was aborted";
    readonly ended: "the last turn ended in a way that is not resumed";
    readonly permanent: "the failure is one that waiting will not fix";
    readonly cancelled: "the resume was cancelled";
    readonly attempts: "continues kept failing with no output";
    readonly funds: "the one continue for an empty balance or quota failed too";
    readonly 'silent-kill': "a continue was killed before any output";
    readonly 'restart-loop': "the host keeps stopping during this work";
    readonly budget: "too many continues have finished no step";
    readonly 'total-budget': "too many continues have been sent since a person last wrote";
    readonly 'token-budget': "the work has used maxTokensPerPrompt";
    readonly 'keeps-truncating': "answers keep hitting the output limit";
    readonly 'never-answers': "the model gave no answer after a continue either";
    readonly 'todos-unchanged': "todos are open, and the last continue changed none";
    readonly 'todo-nudges': "todos are still open after three continues";
    readonly 'keeps-overflowing': "the conversation is still too long after two compactions";
    readonly 'cannot-compact': "the conversation is too long, and cannot be compacted";
    readonly 'too-far': "the next try would be later than maxWaitMs allows";
    readonly 'waited-out': "the provider did not come back within maxWaitMs";
    readonly 'work-refused': "the provider answers probes and keeps refusing this work";
    readonly 'top-up': "the balance covers a probe but not this work: top up and press Continue";
    readonly 'out-of-rounds': "the goal is out of rounds";
    readonly 'provider-late': "waiting for the session's provider to register";
    readonly 'no-adapter': "no adapter is registered for the session's provider";
    readonly 'no-project': "the project folder is missing";
    readonly 'too-large': "the session is too large to load safely";
    readonly 'maybe-elsewhere': "another DSH may have the session loaded";
    readonly 'own-state': "own state cannot be read or saved";
    readonly 'send-failed': "the continue could not be delivered within maxWaitMs";
    readonly archived: "the session is archived";
    readonly subagent: "the session is a subagent's, so its parent decides";
    readonly off: "resuming is turned off for this session";
    readonly disabled: "resuming is turned off for every session";
    readonly 'too-old': "the work has been due for longer than scanWindowMs";
    readonly 'before-upgrade': "the work stopped before the plugin was upgraded to mend such a failure";
    readonly 'goal-inactive': "the last turn was a round of a goal that is no longer active";
    readonly 'loaded-elsewhere': "another DSH process has the session loaded";
    readonly 'written-elsewhere': "another process has written to the session since this host started";
    readonly 'other-profile': "the session was last driven from outside this profile";
    readonly 'moved-on': "the person has moved on to another session";
    readonly 'not-target': "targetSessionId names another session";
    readonly 'not-watching': "liveWatch or scanMode is off";
    readonly 'grace-over': "bootGraceMs has passed";
    readonly 'dry-run': "dryRun is on";
    readonly 'just-sent': "a continue has just been sent";
    readonly unreadable: "the log cannot be read";
    readonly 'log-gone': "the log was deleted, moved or replaced";
};
type ReasonCode = keyof typeof REASONS;
interface Reason {
    code: ReasonCode;
    /** One line that is safe to print: never conversation text. */
    detail?: string;
}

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
    maxResumesPerPrompt: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    restartLoopDecayMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    resumeSpacingMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    queueGraceMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    maxTruncationResumes: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
    nudge: z.ZodPrefault<z.ZodObject<{
        emptyAnswer: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
        openTodos: z.ZodDefault<z.ZodType<boolean, boolean, z.core.$ZodTypeInternals<boolean, boolean>>>;
    }, z.core.$strip>>;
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
            format: z.ZodOptional<z.ZodType<"json" | "ntfy" | "slack" | "feishu" | "dingtalk" | "wecom", "json" | "ntfy" | "slack" | "feishu" | "dingtalk" | "wecom", z.core.$ZodTypeInternals<"json" | "ntfy" | "slack" | "feishu" | "dingtalk" | "wecom", "json" | "ntfy" | "slack" | "feishu" | "dingtalk" | "wecom">>>;
            secret: z.ZodOptional<z.ZodString>;
            secretEnv: z.ZodOptional<z.ZodString>;
            events: z.ZodDefault<z.ZodArray<z.ZodType<"needs-you" | "finished" | "waiting" | "switched" | "resumed", "needs-you" | "finished" | "waiting" | "switched" | "resumed", z.core.$ZodTypeInternals<"needs-you" | "finished" | "waiting" | "switched" | "resumed", "needs-you" | "finished" | "waiting" | "switched" | "resumed">>>>;
        }, z.core.$strict>>>;
        afterMs: z.ZodDefault<z.ZodType<number, number, z.core.$ZodTypeInternals<number, number>>>;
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

/** A history's state: what happened, with its reason. What we do about it is the plan's to say. */

type SessionState = 'pending-input' | 'interrupted' | 'network-stopped' | 'completed' | 'settled';

export { type ClassifiedFailure as C, type Diagnosis as D, type ExplainedFailure as E, type Failure as F, type Goal as G, type InboxList as I, type MessageRef as M, type ReasonCode as R, type SessionState as S, type Settings as a, type FailureOptions as b, type FailureClass as c, type FailureRule as d, type Ending as e, type Route as f, type SessionHeader as g, type Reason as h, settingsSchema as s };
