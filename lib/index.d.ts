import { Context } from '@deepseek-ai/cordis';
import { z } from 'zod';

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

/**
 * What own state holds: only what no log can tell. Times are epoch ms. A note points into its log by turn number or
 * message id, since the host renumbers events when it converts a log to a newer format.
 */

declare const awaySchema: z.ZodObject<{
    profile: z.ZodString;
    home: z.ZodObject<{
        provider: z.ZodString;
        model: z.ZodString;
        reasoningEffort: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>;
    to: z.ZodObject<{
        provider: z.ZodString;
        model: z.ZodString;
    }, z.core.$strip>;
    since: z.ZodNumber;
    cause: z.ZodEnum<{
        transient: "transient";
        "rate-limit": "rate-limit";
        "quota-window": "quota-window";
        balance: "balance";
        credential: "credential";
        stalled: "stalled";
        overflow: "overflow";
    }>;
    detail: z.ZodOptional<z.ZodString>;
    stoppedAt: z.ZodNumber;
    resetAt: z.ZodOptional<z.ZodNumber>;
    back: z.ZodOptional<z.ZodEnum<{
        message: "message";
        answers: "answers";
        reset: "reset";
        asked: "asked";
        picked: "picked";
        unlisted: "unlisted";
        "none-left": "none-left";
    }>>;
    turn: z.ZodNumber;
    stintAt: z.ZodOptional<z.ZodNumber>;
    subagentTokens: z.ZodOptional<z.ZodNumber>;
}, z.core.$strip>;
declare const sessionNoteSchema: z.ZodObject<{
    session: z.ZodString;
    ran: z.ZodOptional<z.ZodObject<{
        profile: z.ZodString;
        turn: z.ZodNumber;
        headless: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>>;
    witnessed: z.ZodOptional<z.ZodObject<{
        turn: z.ZodNumber;
        loadedAt: z.ZodNumber;
    }, z.core.$strip>>;
    goal: z.ZodOptional<z.ZodObject<{
        id: z.ZodString;
        armedBy: z.ZodString;
        failed: z.ZodOptional<z.ZodBoolean>;
        exitedLoad: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strip>>;
    exit: z.ZodOptional<z.ZodObject<{
        turn: z.ZodNumber;
        wait: z.ZodOptional<z.ZodObject<{
            kind: z.ZodEnum<{
                question: "question";
                "plan-review": "plan-review";
                approval: "approval";
            }>;
            id: z.ZodString;
            subject: z.ZodString;
            args: z.ZodOptional<z.ZodString>;
            reason: z.ZodOptional<z.ZodString>;
            stepAt: z.ZodOptional<z.ZodNumber>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    asking: z.ZodOptional<z.ZodObject<{
        turn: z.ZodNumber;
        wait: z.ZodObject<{
            kind: z.ZodEnum<{
                question: "question";
                "plan-review": "plan-review";
                approval: "approval";
            }>;
            id: z.ZodString;
            subject: z.ZodString;
            args: z.ZodOptional<z.ZodString>;
            reason: z.ZodOptional<z.ZodString>;
            stepAt: z.ZodOptional<z.ZodNumber>;
        }, z.core.$strip>;
    }, z.core.$strip>>;
    aborted: z.ZodOptional<z.ZodObject<{
        turn: z.ZodNumber;
        by: z.ZodString;
    }, z.core.$strip>>;
    dropped: z.ZodOptional<z.ZodObject<{
        at: z.ZodNumber;
        personAt: z.ZodOptional<z.ZodNumber>;
        awake: z.ZodBoolean;
        behindTurn: z.ZodOptional<z.ZodNumber>;
        messages: z.ZodArray<z.ZodObject<{
            list: z.ZodEnum<{
                "next-turn": "next-turn";
                "next-step": "next-step";
            }>;
            message: z.ZodObject<{
                id: z.ZodString;
            }, z.core.$loose>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    restart: z.ZodOptional<z.ZodObject<{
        process: z.ZodString;
        since: z.ZodNumber;
        force: z.ZodBoolean;
        byTool: z.ZodBoolean;
        turn: z.ZodNumber;
    }, z.core.$strip>>;
    outputTurn: z.ZodOptional<z.ZodNumber>;
    sharedTurn: z.ZodOptional<z.ZodNumber>;
    cancelledTurn: z.ZodOptional<z.ZodNumber>;
    slowAfterTurns: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
    restartedAtTurns: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
    uncompactableTurn: z.ZodOptional<z.ZodNumber>;
    rearmedAt: z.ZodOptional<z.ZodNumber>;
    subagentTokens: z.ZodOptional<z.ZodObject<{
        since: z.ZodNumber;
        tokens: z.ZodNumber;
    }, z.core.$strip>>;
    jobTokens: z.ZodOptional<z.ZodObject<{
        since: z.ZodNumber;
        tokens: z.ZodNumber;
    }, z.core.$strip>>;
    held: z.ZodOptional<z.ZodObject<{
        job: z.ZodNumber;
        since: z.ZodNumber;
        tries: z.ZodNumber;
        acts: z.ZodNumber;
        waits: z.ZodArray<z.ZodObject<{
            provider: z.ZodString;
            model: z.ZodString;
            since: z.ZodNumber;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    background: z.ZodOptional<z.ZodBoolean>;
    reminders: z.ZodOptional<z.ZodBoolean>;
    fallback: z.ZodOptional<z.ZodObject<{
        profile: z.ZodString;
        home: z.ZodObject<{
            provider: z.ZodString;
            model: z.ZodString;
            reasoningEffort: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>;
        to: z.ZodObject<{
            provider: z.ZodString;
            model: z.ZodString;
        }, z.core.$strip>;
        since: z.ZodNumber;
        cause: z.ZodEnum<{
            transient: "transient";
            "rate-limit": "rate-limit";
            "quota-window": "quota-window";
            balance: "balance";
            credential: "credential";
            stalled: "stalled";
            overflow: "overflow";
        }>;
        detail: z.ZodOptional<z.ZodString>;
        stoppedAt: z.ZodNumber;
        resetAt: z.ZodOptional<z.ZodNumber>;
        back: z.ZodOptional<z.ZodEnum<{
            message: "message";
            answers: "answers";
            reset: "reset";
            asked: "asked";
            picked: "picked";
            unlisted: "unlisted";
            "none-left": "none-left";
        }>>;
        turn: z.ZodNumber;
        stintAt: z.ZodOptional<z.ZodNumber>;
        subagentTokens: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strip>>;
    stays: z.ZodOptional<z.ZodBoolean>;
    title: z.ZodOptional<z.ZodString>;
    eventful: z.ZodOptional<z.ZodBoolean>;
    needsPerson: z.ZodOptional<z.ZodBoolean>;
    dismissed: z.ZodOptional<z.ZodBoolean>;
    told: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodString>>;
}, z.core.$strip>;
type SessionNote = z.output<typeof sessionNoteSchema>;
type Away = z.output<typeof awaySchema>;
type MoveCause = Away['cause'];

/** What kind of thing the model said. */
/** `reasoning`: it thought, and said nothing. `printed-call`: it wrote a tool call out as text, which runs nothing. */
type AnswerShape = 'text' | 'question' | 'reasoning' | 'printed-call';

/** Most hosts log background work only in the words of a tool's result and of a notice. */
interface Started {
    id: string;
    /** Its id is that of a session, or on 0.2.3 a name, for which the log has given the id before. */
    isSubagent?: true;
    /** It may be another agent's name, and counts only if the log has given it to a subagent. */
    ifKnown?: true;
}

/** The one event type of log formats v0 to v4, cut down to what recovery needs. `to-event.ts` makes it from rows. */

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
    /** A `report` is word of a background command or a subagent. */
    from: 'person' | 'us' | 'goal' | 'report' | 'other';
    /** A typed prompt that came through no web client, as in a headless run. */
    headless?: boolean;
    goal?: {
        id: string;
        round: number;
    };
    /** The command or subagent whose end it reports. */
    ended?: string;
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
    /** It is waited for, but its words might also be a demand for payment. */
    mayNeedPayment?: true;
}

/** The host's two message queues, rebuilt from their splices. */

interface Queued extends MessageRef {
    /** It counts as one of our continues. */
    counted?: boolean;
    /** An exit dropped it, and we put it back behind work that was going on. It holds nothing up. */
    carried?: boolean;
    /** A person typed it after the process that ran this turn had ended. */
    typedAfter?: number;
    /** A person typed it after they had cancelled. The cancel does not hold for as long as it waits. */
    liftsCancel?: boolean;
}
interface Inbox extends Record<InboxList, Queued[]> {
    /** A person's messages discarded since the log was last opened. Their own edit of the queue looks like this too. */
    discarded: Queued[];
    /** Those discarded before the log was last opened. Only we put such a message back. */
    lost: Queued[];
    /** A message was queued between turns. The host then starts no goal round until a turn has run, even if it is deleted. */
    blocksRounds?: boolean;
}

/** What one turn did, folded from the events inside it. */

/** Something that only a person can settle. */
interface Wait {
    kind: 'question' | 'plan-review' | 'approval';
    id: string;
    /** A question's arguments as JSON text, or the tool that needs approval. */
    subject: string;
    /** For an approval, the call's arguments as JSON text. Long ones are cut. */
    args?: string;
    /** For an approval, what more it asks for and why, in the host's words. */
    reason?: string;
    /** When its step began. Some providers give every call the same id. */
    stepAt?: number;
}
/** The latest compaction that an overflow led to. */
interface Summary {
    at: number;
    /** `cut-off`: the process that ran it has ended. */
    outcome: 'under-way' | 'cut-off' | 'shrank' | 'failed';
    error?: string;
    failure?: Diagnosis;
}
interface Turn {
    number: number;
    startedAt: number;
    /** The time of its latest event. Crash repair reuses that time, so opening a log does not move it. */
    activeAt: number;
    ending?: Ending;
    /** Set with an ending in `error`. A failure is classified once, here. */
    failure?: Diagnosis;
    /** Started by one of our continues, with no person's act since. */
    ours: boolean;
    /** Started by one, and a person has acted since. */
    wasOurs?: boolean;
    /** The goal whose round this is. */
    goalId?: string;
    /** It began after a completed turn of the work that was asked for. */
    followsOn?: boolean;
    /** Why we ended it between two steps. */
    brakedBy?: 'in-circles' | 'token-budget';
    /** Its last answer announces a step. */
    announcesStep?: boolean;
    /** It has heard from a background command or a subagent. */
    hasReport?: boolean;
    stepped: boolean;
    /** When the current step began, and whether it still waits for the model's message. */
    stepAt?: number;
    requesting?: boolean;
    finishedSteps: number;
    output: boolean;
    /** The current step's model message, if it called no tool. */
    answer?: 'whole' | 'interrupted';
    shape?: AnswerShape;
    /** The model has given a whole answer since the person last spoke. */
    answered?: boolean;
    /** It has spoken, and done nothing since but tick off its todos or its goal. */
    signedOff?: boolean;
    /** The model has given a message with no tool call, and steering then brought a further step. */
    mightHaveEnded?: boolean;
    wentOn?: boolean;
    summary?: Summary;
    /** The route of its last request, once a person has picked a model since. */
    pickedFrom?: Route;
    /** The current step's tool calls that have no real result. */
    openCalls: string[];
    /** The current step's calls, in case one needs approval or changes the goal. */
    calls?: {
        id: string;
        name: string;
        args?: string;
    }[];
    waits: Wait[];
    /** Taken from the inbox, and not yet in the conversation. */
    claimed: Queued[];
    /** A process has opened the log since this turn began. */
    reloaded: boolean;
    /** What a person last asked for this turn with `/autoresume`. */
    wish?: 'now' | 'cancel';
    wishAt?: number;
}

/** The part of the fold that notices a cycle of tool calls: the same calls, with the same arguments and the same results. */

interface Call {
    id: string;
    name: string;
    args: string;
}
interface FinishedCall extends Call {
    result: string;
    at: number;
}
/** The calls in a row that were the same as the one a cycle earlier. */
interface Run {
    length: number;
    /** Those that came round quickly, less those that did not. So one pause hides no loop, and one quick look makes none. */
    quick: number;
    since: number;
}
/** It holds a few calls, however long the session is. */
interface Calls {
    open: Call[];
    /** The newest first. */
    finished: FinishedCall[];
    /** One for each length of cycle. */
    runs: Run[];
    /** The model has been told of the cycle that it is in. */
    isTold?: boolean;
}

/** A job is all that follows from one act of a person. It comes from the log alone, so a restart cannot reset it. */

/** From least to most. Each is also all that stand before it. */
declare const PROGRESS: readonly ["output", "step", "completion"];
type Progress = (typeof PROGRESS)[number];
type Shortfall = ('truncated' | 'no-answer' | 'open-todos' | 'credential' | 'context' | 'unrecognised' | 'stalled') | ('repeating' | 'announced-step' | 'announced-idly');
interface Continue {
    at: number;
    /** The turn that it followed. */
    after: {
        at: number;
        turn: number;
        failure?: Diagnosis;
        fellShort: boolean;
    };
    compacts?: boolean;
    /** Its own turn finished a step, or failed. */
    finishedStep?: boolean;
    failed?: boolean;
}
/** A continue after the host had gone down. `silent`: the turn that went down with it was ours, and had no output. */
interface Restart extends Pick<Continue, 'at' | 'after'> {
    silent: boolean;
}
/** How often the work has switched to a route, and its last failure there that no answer has followed. */
interface RouteTries {
    route: Route;
    arrivals: number;
    answered?: boolean;
    failed?: {
        at: number;
        failure?: Diagnosis;
    };
}
/** What the guards count. Any act of a person resets it, and no turn does. */
interface Counts {
    continues: Continue[];
    /** How many of them had been sent when each kind of progress was last made. */
    sentBefore: Record<Progress, number>;
    /** Only a person's act resets these, not even a new job. */
    restarts: Restart[];
    /** The tokens that this session has used since the first continue. */
    tokens: number;
    /** Our continues after each kind of shortfall, less those that progress has made up for. */
    mends: Partial<Record<Shortfall, number>>;
    /** The todo list as it stood at our last continue after open todos. */
    nudgedList?: number;
    compactions: number;
    routes: RouteTries[];
    /** Turns of ours that failed with no output before the last summary. A summary does not show that a turn can run. */
    failedBeforeSummary?: number;
    /** The first failure since the last finished step. `maxWaitMs` counts from it. */
    troubleSince?: {
        at: number;
        turn: number;
    };
    /** A continue that is counted, and that no turn has taken yet. `loadedAt` tells which process queued it. */
    undelivered?: {
        id: string;
        at: number;
        loadedAt: number;
    };
    /** A goal was re-armed as a continue, and its round has not been queued yet. */
    rearmed?: boolean;
    /** The latest tool calls, and whether there has been any. */
    calls?: Calls;
    hasCalled?: boolean;
    /** Goal rounds in a row that did no work, whether this turn has done some, and a hash of the last long answer. */
    idleRounds?: number;
    hasWorked?: boolean;
    lastAnswer?: number;
    brakedSubagents?: number;
}
/** What the plugin has done for a job, unasked. */
interface Rescues {
    continues: number;
    compactions: number;
    moves: number;
    /** How often a subagent's request was held and made again. No log tells that. */
    holds?: number;
    /** Subagents that were stopped for going in circles. */
    brakes?: number;
}
/** A background command or subagent. */
interface Outstanding extends Started {
    /** The command, or the subagent's description. This is conversation text. */
    name?: string;
}
type Halt = 'stopped' | 'cancelled';
interface Job {
    startedAt: number;
    /** Its start, or a later Continue. The tokens of its own session count from there. */
    actedAt: number;
    tokens: number;
    /** The model's last words in it. This is conversation text. */
    answer?: string;
    /** It has set, worked on or ended the session's goal. */
    hasGoal: boolean;
    /** The goal whose round the work last was, until a person's message is heard. */
    roundOf?: string;
    /** The last turn that somebody meant to run. Those after it only report, so they lift no Stop and answer no question. */
    leadTurn: number;
    /** The lead before a schedule began this job. A question that only the note knows of would have kept that one open. */
    formerLead?: number;
    /** What a turn from that one on has left standing. The last turn speaks for itself. */
    halt?: Halt;
    question?: Wait;
    /** Those of whose end the model has not heard. `lost`: their process has gone, and it has not heard of that. */
    background: Outstanding[];
    lost: Outstanding[];
    counts: Counts;
    rescues: Rescues;
    /** When the plugin first stepped in. */
    rescuedSince?: number;
}

/** A history: a session's events, folded into all that recovery needs to know. */

interface GoalState extends Goal {
    changedAt: number;
    /** When it was created or last resumed. */
    armedAt: number;
    /** That was a resume, and not the model's. */
    wasResumed?: boolean;
    /** When the process that made that change had opened the log. */
    loadedAt: number;
    /** Why the goal stays disarmed though it is active: it was stopped or abandoned, or a question has had no reply. */
    hold?: 'ended' | 'question';
    /** It was paused behind an ending that may have been a shutdown. */
    exitMayHavePaused: boolean;
    /** A person set it while no turn ran. This is the last turn before that, or 0. */
    setAfterTurn?: number;
    /** The turn in which the model itself marked it complete or blocked. */
    closedInTurn?: number;
}
interface Reminder {
    id: string;
    /** The first time for which it has not been sent. */
    dueAt: number;
    everyMs?: number;
}
interface Todos {
    open: number;
    /** A hash that changes with the list. */
    list: number;
}
/** The session's time on its model, once it has changed its model. */
interface Stint {
    route: Route;
    at: number;
    /** When the stint before it began, if there was one. */
    previousAt?: number;
    /** It began with a logged choice, and not with a request. `repicked`: the same model has been chosen again since. */
    picked?: boolean;
    repicked?: boolean;
    answered?: boolean;
    tokens: number;
}
interface LoggedMove {
    home: Route;
    to: Route;
    cause: MoveCause;
    at: number;
}
interface History {
    header: SessionHeader;
    /** The last turn that matters. */
    turn?: Turn;
    /** The turn before it, until the last one proves to be more than an empty wake. */
    hidden?: Turn;
    inbox: Inbox;
    job: Job;
    goal?: GoalState;
    /** The model that is set, and the one that the last request went to. They differ after a logged choice. */
    route?: Route;
    sentTo?: Route;
    stint?: Stint;
    /** Our last move to a fallback, until the session's model changes again. `former` stands until a request has followed it. */
    moved?: LoggedMove & {
        former?: LoggedMove;
    };
    /** The model on which a person typed `/autoresume back`, or on which this fork was cut, until the session has left it. */
    recalled?: Route;
    isFork?: boolean;
    /** The last person's message that entered the conversation. */
    person?: {
        id: string;
        at: number;
        turn: number;
        headless: boolean;
    };
    /** The language that the person last wrote in. */
    isChinese?: boolean;
    /** When the model was last told of each subagent that was cut off. */
    told: Record<string, number>;
    /** The last todo list since the person's message, if it has open items. */
    todos?: Todos;
    planMode?: boolean;
    /** Safe to print. */
    title?: string;
    /** Of a subagent: what its creator called it. Safe to print. */
    description?: string;
    /** The latest agents of its workflows, and those of its subagents that the host calls by a name. */
    agents?: {
        id: string;
        description: string;
        name?: string;
    }[];
    reminders?: Reminder[];
    loadedAt: number;
    /** It changes whenever a person writes, presses Continue or sets a goal going. */
    acts: number;
    /** Calls of the restart tool since the last person's act. */
    restartCalls: number;
    /** A person turned resuming off for this session. */
    off: boolean;
    /** A person turned moving to another model off, or on, for this session. A fork inherits only the first. */
    stays?: boolean;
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
interface Reason {
    code: ReasonCode;
    /** One line that is safe to print: never conversation text. */
    detail?: string;
}

/** All that is known of one route, as one value. Probes feed it, and so do the real requests of every session. */

/** The part that is stored. Times are epoch ms. */
declare const routeNoteSchema: z.ZodObject<{
    provider: z.ZodString;
    model: z.ZodString;
    down: z.ZodBoolean;
    downAt: z.ZodOptional<z.ZodNumber>;
    refusals: z.ZodOptional<z.ZodArray<z.ZodString>>;
    changedAt: z.ZodOptional<z.ZodNumber>;
    answeredAt: z.ZodOptional<z.ZodNumber>;
    recoveredAt: z.ZodOptional<z.ZodNumber>;
}, z.core.$strip>;
type RouteNote = z.output<typeof routeNoteSchema>;
interface RouteHealth extends Omit<RouteNote, keyof Route> {
    /** What this process's last probe was told, for as long as that is fresh. */
    refusal?: string;
    /** It changes with all that can change a plan, which the same refusal again does not. */
    revision?: string;
}

/** The ways in which a turn falls short of the job, other than by a restart or an outage. Each has its own bound. */

/** What a turn that ended of its own accord left undone. */
interface Undone {
    noAnswer?: 'reasoning' | 'printed-call';
    /** Open todos that the model could go on with. It has asked nothing, and is not planning. */
    todos?: Todos;
    /** After work with tools, its answer announces a step, and nothing of the job is still running. */
    announcesStep?: boolean;
}

/** How the last turn stopped, which is what remedies are matched against. */

/** What own state adds to the log. Without it the log alone speaks. */
type Note = Partial<SessionNote>;
interface CutChild {
    id: string;
    description?: string;
    /** The time of its cut-off turn's last event. */
    at: number;
    /** It had an earlier turn, so it may have been cut off before. */
    restarted: boolean;
}
/**
 * The boot scan builds a stop from the end of a log. There a turn that was cut off is always `interrupted`, a completed
 * one may seem to leave more undone than it does, only a completed one has its `turn`, and the members after that are missing.
 * So a match may rest only on what the end of a log, or the note, can tell.
 */
interface Stop extends Undone {
    /** As it counts, not as it was logged: a recorded exit is `interrupted`, and a cut after the answer `completed`. */
    ending: Ending;
    at: number;
    failure?: Diagnosis;
    note: Note;
    /** A continue of ours was queued, and no turn has taken it. */
    unstarted?: boolean;
    turn?: number;
    /** The conversation has been compacted since this overflow. */
    shrank?: boolean;
    /** The turn was a part of a goal's work. */
    inGoal?: boolean;
    brakedBy?: Turn['brakedBy'];
    /** The turn was a continue, and was killed before any output. */
    silent?: boolean;
    /** Subagents that were cut off, and that the model has not been told of. The scan finds them by their own logs. */
    cutChildren?: CutChild[];
}

/** Everything that a plan depends on, gathered by the caller so that planning stays pure. */

interface Situation {
    /** The log, with its job. */
    history: History;
    note: SessionNote;
    settings: Settings;
    now: number;
    host: HostFacts;
    session: SessionFacts;
    access: Access;
    routing: Routing;
    /** Who asks for a continue now, and how long ago one was last sent on request. `all` is a person's `now all`. */
    request?: {
        by: 'person' | 'plugin' | 'all';
        sinceLastMs?: number;
    };
}
/** The host process that would act. */
interface HostFacts {
    process: string;
    profile: string;
    readyAt: number;
    /** It runs one task, and exits. */
    headless?: boolean;
    /** Its scheduler sends a reminder only to a session that is loaded. */
    remindsLoaded?: boolean;
    /** A `/restart` is waiting for a quiet moment. */
    restartPending?: boolean;
    /** Since when each thing that `on-since.ts` dates has been on. */
    onSince?: Record<string, number>;
}
/** What the session is doing in that host. */
interface SessionFacts {
    loaded?: boolean;
    running?: boolean;
    goalArmed?: boolean;
    /** Its host logs no switch of ours as a pick. */
    onlyPeoplePick?: boolean;
    /** What its job still has running, after a turn that completed. */
    background?: 'command' | 'subagent';
    /** Subagents below it whose last turn was cut off. */
    cutChildren?: CutChild[];
    /** By id, for each subagent whose report was lost. */
    lastWords?: Record<string, LastWords>;
    /** Subagents below it whose request is being held. */
    held?: HeldSubagent[];
    /** What a subagent below it waits on a person for. Only that subagent's log has it. */
    subagentWait?: Wait;
    /** While it or a subagent runs: when that last showed anything new. */
    lastNewsAt?: number;
    /** Since its last turn stopped: how far the clock has been set back, and how long the machine has been awake. */
    setBackMs?: number;
    awakeMs?: number;
}
/** What a subagent's own log holds of its end. */
interface LastWords {
    finished: boolean;
    description?: string;
    report?: string;
    answer?: string;
}
/** Its reason is that of the wait. */
interface HeldSubagent extends Reason {
    description?: string;
    since: number;
    /** `since` as it first was. It names the wait, whatever becomes of the clock. */
    firstSince: number;
    resetAt?: number;
    need?: Need;
}
/** What may keep us from touching the session. */
interface Access {
    archived?: boolean;
    /** With `liveWatch` or `scanMode` off, nothing is watching it. */
    unwatched?: boolean;
    elsewhere?: 'loaded' | 'written';
    /** A process without this plugin may have it: another DSH runs on this home, or that cannot be ruled out. */
    otherHost?: 'running' | 'unknown';
    /** Its owner has died, and has until then to come back for it. */
    heldUntil?: number;
    /** The session in which the person has carried on. */
    movedOnTo?: string;
    projectMissing?: boolean;
    /** It is loaded, and the file that the host would append to is not its log any more. */
    logGone?: boolean;
    /** What loading the stored log would take, and the most that is safe. `log/size.ts` has the measure. */
    size?: {
        bytes: number;
        limit: number;
    };
    /** Wakes of it that the host did not survive. */
    lostWakes?: number;
    deliveries?: Deliveries;
}
/** How the deliveries for the last turn have gone in this process. */
interface Deliveries {
    /** The time left until the next may be tried. */
    waitMs: number;
    /** The time from the first that failed to the next. */
    failingForMs: number;
    /** What stood in the way of waking the session last time. */
    refusal?: 'loaded-elsewhere' | 'own-state';
    cause?: string;
}
/** Where its requests can go. */
interface Routing {
    /** Its own route after a failure, and those that it could move to or from. */
    routes?: RouteFacts[];
    providerMissing?: boolean;
    /** A rate limit ended its last turn while the route was serving other sessions. */
    crowdedOut?: boolean;
    /** What another model would have to hold. */
    conversation?: Conversation;
    /** The note's fallback, while that is in force. */
    away?: Away;
    /** It is a fork, and may not move because of its source, or because that cannot be read. */
    keptBySource?: boolean;
}
interface RouteFacts {
    route: Route;
    health: RouteHealth;
    model?: ModelFacts;
}
/** What the host says of a model. What it does not say is missing. */
interface ModelFacts {
    listed: boolean;
    window?: number;
    outputCap?: number;
    takesImages?: boolean;
}
interface Conversation {
    tokens: number;
    hasImages: boolean;
    /** On a host that checks a switch of models: it lets only fewer tokens than this onto the model. */
    switchLimit?: (route: Route, model: ModelFacts) => number;
}
/** A situation in which the work has stopped, as a remedy sees it. */
interface Stoppage extends Situation {
    turn: Turn;
    stop: Stop;
}

interface FallbackStatus {
    /** The fallback, and the session's own model. Each is `provider/model`. */
    model: string;
    ownModel: string;
    /** When the work moved to `model`, in epoch ms. */
    since: number;
    /** Why it left its own model, with the provider's message. */
    cause: MoveCause;
    detail?: string;
    /** What the session and its subagents have used on `model` since then. */
    tokens: number;
    /** When it goes back. With `reset`, that is at `resetAt` or when the model answers again. */
    back: 'next-request' | 'answer' | 'reset' | 'message' | 'on-request';
    resetAt?: number;
    /** With `on-request`: what keeps it away. */
    keptBy?: string;
}

/** It holds no conversation text. */
interface Repeated {
    what: 'calls' | 'rounds' | 'subagents';
    count: number;
    /** The names of the tools in a cycle of calls. */
    tools?: string[];
}

type SessionState = 'pending-input' | 'interrupted' | 'network-stopped' | 'completed' | 'settled';

/** A switch of models: why it is made, what its note holds, and how it is told. */

interface Move {
    from: Route;
    to: Route;
    /** What stopped the work on `from`. */
    stop: Pick<Away, 'cause' | 'detail' | 'stoppedAt' | 'resetAt'>;
}

interface Guard {
    /** Also the reason that is given once it has tripped. */
    name: ReasonCode;
    /** What it counts, in words. */
    counted: string;
    count(counts: Counts, settings: Settings, stop?: Stop): number;
    limit(settings: Settings): number;
    /** It ends only the quick tries after such a stop. The remedy itself says what follows them. */
    slows?(stop: Stop): boolean;
    /** When one more continue may go although it has tripped. */
    reprieve?(stoppage: Stoppage): number | undefined;
}

/** Which routes a session watches, and how often they are probed. Probes cost quota. */

/** When the wait began, and what stopped the work, as a failure's cause or class. */
interface Pace {
    since: number;
    cause?: string;
}
/** Any news of these routes can change a plan, and so can that time. A route with a pace is probed. */
interface Watch {
    routes: {
        route: Route;
        pace?: Pace;
    }[];
    recheckAt?: number;
}

/** A remedy is how one kind of stop is mended. It knows of no other. docs/architecture.md says how to add one. */

/** What a plan passes on as it is. */
interface Grounds extends Reason {
    watch?: Watch;
    /** What only a person can do meanwhile. */
    need?: Need;
    /** The switch that goes with the continue, and each fallback that was passed over, with why. */
    move?: Move;
    skipped?: string[];
}
interface Probing {
    dueAt: number;
    until: number;
    /** When the work is tried, whatever the probes say. */
    tryAt?: number;
}
interface Timed {
    dueAt: number;
    /** When the work first became due, which gives its age. It is `dueAt` unless given. */
    since?: number;
    /** The last try failed, and nothing shows that this one will do better. */
    isBlind?: boolean;
    /** It goes to another model than the one that failed. */
    isRerouted?: boolean;
}
type Due = Grounds & ({
    kind: 'never';
} | ({
    kind: 'at';
} & Timed) | ({
    kind: 'probe';
} & Probing));
interface Remedy {
    name: string;
    /** The boot scan asks this too, of the end of each log, so it cannot skip a session that would be mended live. */
    matches(stop: Stop): boolean;
    /** Narrows the match by what only the whole situation tells. */
    applies?(stoppage: Stoppage): boolean;
    isOn?(settings: Settings): boolean;
    /** Its bounds, beyond the budgets. `counted`: it sends nothing that has not passed them already. */
    guards: Guard[] | 'counted';
    due(stoppage: Stoppage): Due;
    /** The conversation is compacted in place of the continue. What that changes in the log brings the next plan. */
    compactsFirst?(stop: Stop): boolean;
    /** What the model is told after `promptText`. */
    text?(stop: Stop): string;
}

type Means = 'continue' | 'rearm-goal' | 'repeat-message';

/** When the messages that an exit dropped, or a kill swallowed, go back into the queue, and when that queue is woken. */

/** `wake` runs them. `park` only queues them, for the person to send or remove. */
type Restoration = 'wake' | 'park';
/** `start` runs what is in the queue already. `load` lets the host's scheduler add to it. */
type QueueTask = Restoration | 'start' | 'load';

/** `ageLimit` is the last moment at which the work is not too old. With `retryAt`, work is only held up until then. */
type Step = Grounds & {
    ageLimit?: number;
} & ({
    action: 'none';
    retryAt?: number;
    queue?: QueueTask;
} | {
    action: Means;
    dueAt: number;
    remedy?: Remedy;
} | {
    action: 'compact';
    dueAt: number;
} | ({
    action: 'probe';
} & Probing));
type Plan = Step & {
    state: SessionState;
};

interface Status {
    sessionId: string;
    /** Whether its owner has to do anything. */
    standing: Standing;
    /** How its job has ended. Missing while that is open. */
    ending?: JobEnding;
    /** What to do, in one sentence, where a person can help. */
    next?: string;
    state: SessionState | 'running' | 'unreadable';
    code: ReasonCode;
    /** The reason and what happens next, as in the journal. It holds no conversation text and no keys. */
    reason: string;
    /** The part of the reason that comes from this session, such as the provider's message. */
    detail?: string;
    /** What stopped the work, where `code` is a queued message, held subagents or why the session is left alone. */
    behind?: ReasonCode;
    /** The descriptions of the subagents that are held, or that a restart cut off. This is conversation text. */
    subagents?: string[];
    /** What repeated, where the job goes in circles or polls. `repeatedCalls` has the calls, and is conversation text. */
    repeated?: Repeated;
    repeatedCalls?: string;
    /** It was a headless run, so there is nothing to press. */
    headless?: true;
    action: Plan['action'];
    /** When the action is due, when the provider is next probed, and the reset that it stated. All are epoch ms. */
    dueAt?: number;
    checkAt?: number;
    resetAt?: number;
    /** Set once a running turn has given no output for some minutes. */
    quietSince?: number;
    /** Set when the last turn ended in a failure. */
    failureClass?: FailureClass;
    /** That failure is waited out, but its words may also be a demand for payment. */
    mayNeedPayment?: true;
    /** How many items of the last todo list are open, once the turn has ended with some. */
    openTodos?: number;
    /** The phase of the job's goal, or of any that is active. */
    goalPhase?: string;
    /** The waiting question or plan word for word, or the tool that needs approval and its command. This is conversation text. */
    waitingFor?: string;
    waitingCall?: string;
    /** What more an approval asks for, such as full access, and why. This is conversation text too. */
    waitingReason?: string;
    /** Set while the session is on a fallback model. */
    fallback?: FallbackStatus;
    /** Each fallback model that was passed over, and why. */
    skipped?: string[];
}

interface Decision extends Omit<Status, 'waitingFor' | 'waitingCall' | 'waitingReason' | 'subagents' | 'repeatedCalls'> {
    /** False when the action is planned, true when it has been carried out. */
    sent: boolean;
}

/** `ctx.autoresume`, and its event. */

interface Autoresume {
    /** The session's state, its reason, and what happens next. It loads nothing into the host. */
    status(sessionId: string): Promise<Status>;
    /** Continues the session now. When `sent` is false, `reason` says why not. It counts against the guards. */
    resumeNow(sessionId: string): Promise<Status & {
        sent: boolean;
    }>;
    /** Cancels the resume of the session's last turn. It holds across a restart. */
    cancel(sessionId: string): Promise<Status>;
}
declare module '@deepseek-ai/cordis' {
    interface Context {
        autoresume: Autoresume;
    }
    interface Events {
        'autoresume/decision'(decision: Decision): void | Promise<void>;
    }
}

declare const name = "dsh-autoresume";
/** Only services that every host has: one that never came would stop the boot. */
declare const inject: string[];
type Config = z.input<typeof settingsSchema>;
/** A config that the host rejected would stop its boot, so `apply` does the checking, key by key. */
declare const Config: z.ZodType;
declare function apply(ctx: Context, config?: Config): void;

export { type Autoresume, Config, type Decision, type FallbackStatus, type JobEnding, type Standing, type Status, apply, inject, name };
