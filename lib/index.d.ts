import { Context } from '@deepseek-ai/cordis';
import { z } from 'zod';
import { M as MessageRef, I as InboxList, e as Ending, E as ExplainedFailure, C as ClassifiedFailure, f as SessionHeader, G as Goal, g as Route, a as Settings, R as ReasonCode, h as Reason, S as SessionState, c as FailureClass, s as settingsSchema } from './state-BP3sxcaj.js';

/** The host's two message queues, rebuilt from their splices. */

interface Queued extends MessageRef {
    /** It counts as one of our continues. */
    counted?: boolean;
    /** An exit dropped it, and we put it back behind work that was going on. It holds nothing up. */
    carried?: boolean;
    /** A person typed it after the process that ran this turn had ended. */
    typedAfter?: number;
}
interface Inbox extends Record<InboxList, Queued[]> {
    /** A person's messages discarded since the log was last opened. Their own edit of the queue looks like this too. */
    discarded: Queued[];
    /** Those discarded before the log was last opened. Only we put such a message back. */
    lost: Queued[];
}

/** What one turn did, folded from the events inside it. */

/** Something that only a person can settle. */
interface Wait {
    kind: 'question' | 'plan-review' | 'approval';
    id: string;
    /** A question's arguments as JSON text, or the tool that needs approval. */
    subject: string;
}
interface Turn {
    number: number;
    startedAt: number;
    /** The time of its latest event. Crash repair reuses that time, so opening a log does not move it. */
    activeAt: number;
    ending?: Ending;
    /** Set with an ending in `error`. A failure is classified once, here. */
    failure?: ExplainedFailure;
    /** Started by one of our continues, with no person's act since. */
    ours: boolean;
    /** The goal whose round this is. */
    goalId?: string;
    stepped: boolean;
    finishedSteps: number;
    output: boolean;
    /** The current step's model message, if it called no tool. */
    answer?: 'whole' | 'interrupted';
    /** The current step's tool calls that have no real result. */
    openCalls: string[];
    waits: Wait[];
    /** Taken from the inbox, and not yet in the conversation. */
    claimed: Queued[];
    /** A process has opened the log since this turn began. */
    reloaded: boolean;
    /** What a person last asked for this turn with `/autoresume`. */
    wish?: 'now' | 'cancel';
}

/** From least to most. Each is also all that stand before it. */
declare const PROGRESS: readonly ["output", "step", "completion"];
type Progress = (typeof PROGRESS)[number];
interface Continue {
    at: number;
    /** The turn that it followed. `ending` is the host's own name for it. */
    after: {
        at: number;
        ending?: string;
        failure?: ClassifiedFailure;
        restart: boolean;
        silent: boolean;
    };
    /** Its own turn finished a step, or failed. */
    finishedStep?: boolean;
    failed?: boolean;
}
interface Counts {
    continues: Continue[];
    /** How many of them had been sent when each kind of progress was last made. */
    sentBefore: Record<Progress, number>;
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
    rearmed: boolean;
}

/** A history: a session's events, folded into all that recovery needs to know. */

interface GoalState extends Goal {
    changedAt: number;
    /** When the process that made that change had opened the log. */
    loadedAt: number;
    /** Why the goal stays disarmed though it is active: it was stopped or abandoned, or a question has had no reply. */
    hold?: 'ended' | 'question';
    /** It was paused behind an ending that may have been a shutdown. */
    exitMayHavePaused: boolean;
}
interface History {
    header: SessionHeader;
    /** The last turn that matters. */
    turn?: Turn;
    /** The turn before it, until the last one proves to be more than an empty wake. */
    hidden?: Turn;
    inbox: Inbox;
    counts: Counts;
    goal?: GoalState;
    route?: Route;
    /** The last person's message that entered the conversation. */
    person?: {
        id: string;
        at: number;
        turn: number;
        headless: boolean;
    };
    /** When the model was last told of each subagent that was cut off. */
    told: Record<string, number>;
    loadedAt: number;
    /** Calls of the restart tool since the last person's act. */
    restartCalls: number;
    /** A person turned resuming off for this session. */
    off: boolean;
}

/** What own state holds: only what no log can tell. docs/own-state.md describes each field. */

declare const sessionNoteSchema: z.ZodObject<{
    session: z.ZodString;
    ran: z.ZodOptional<z.ZodObject<{
        profile: z.ZodString;
        turn: z.ZodNumber;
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
        }, z.core.$strip>>;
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
    cancelledTurn: z.ZodOptional<z.ZodNumber>;
    slowAfterTurns: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
}, z.core.$strip>;
declare const routeNoteSchema: z.ZodObject<{
    provider: z.ZodString;
    model: z.ZodString;
    down: z.ZodBoolean;
    answeredAt: z.ZodOptional<z.ZodNumber>;
    recoveredAt: z.ZodOptional<z.ZodNumber>;
}, z.core.$strip>;
type SessionNote = z.output<typeof sessionNoteSchema>;
type RouteNote = z.output<typeof routeNoteSchema>;

/** How the last turn stopped, which is what remedies are matched against. */

/** What own state adds to the log. Without it the log alone speaks. */
type Note = Partial<SessionNote>;
interface CutChild {
    id: string;
    /** The time of its cut-off turn's last event. */
    at: number;
    /** It had an earlier turn, so it may have been cut off before. */
    restarted: boolean;
}
/**
 * The boot scan builds a stop from the end of a log. There a turn that was cut off is always `interrupted`, and the
 * last three members are missing. So a fact belongs here only if the end of a log, or the note, can tell it.
 */
interface Stop {
    /** As it counts, not as it was logged: a recorded exit is `interrupted`, and a cut after the answer `completed`. */
    ending: Ending;
    at: number;
    failure?: ExplainedFailure;
    note: Note;
    /** A continue of ours was queued, and no turn has taken it. */
    unstarted?: boolean;
    /** A goal's round that was cut off after its answer. */
    answeredRound?: boolean;
    /** The turn was a continue, and was killed before any output. */
    silent?: boolean;
    /** Subagents that were cut off, and that the model has not been told of. The scan finds them by their own logs. */
    cutChildren?: CutChild[];
}

/** Everything that a plan depends on, gathered by the caller so that planning stays pure. */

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
interface Situation {
    history: History;
    settings: Settings;
    now: number;
    /** The host process that would act. */
    host: {
        process: string;
        profile: string;
        readyAt: number;
    };
    note: SessionNote;
    /** What probes have shown of the session's route. */
    route?: RouteNote;
    /** When each remedy that can be turned off was first on. */
    firstOn?: Record<string, number>;
    /** How far the clock has been set back since the last turn stopped. */
    setBackMs?: number;
    /** Subagents below this session whose last turn was cut off. */
    cutChildren?: CutChild[];
    /** Loaded in this host. */
    loaded?: boolean;
    running?: boolean;
    goalArmed?: boolean;
    archived?: boolean;
    elsewhere?: 'loaded' | 'written';
    /** Its owner has died, and has until then to come back for it. */
    heldUntil?: number;
    /** The session in which the person has carried on. */
    movedOnTo?: string;
    providerMissing?: boolean;
    projectMissing?: boolean;
    /** The session is loaded, and the file that the host would append to is not its log any more. */
    logGone?: boolean;
    /** What loading the stored log would take, and the most that is safe. `log/size.ts` has the measure. */
    size?: {
        bytes: number;
        limit: number;
    };
    /** Wakes of this session that the host did not survive. */
    lostWakes?: number;
    deliveries?: Deliveries;
    /** With `liveWatch` or `scanMode` off, nothing is watching this session. */
    unwatched?: boolean;
    /** Who asks for a continue now. */
    request?: 'person' | 'plugin';
    /** How long ago one was last sent on request. */
    sinceRequestMs?: number;
}
/** A situation with a stop in it, as a remedy sees it. */
interface Case extends Situation {
    turn: Turn;
    stop: Stop;
    /** The guard that the session's state names, if one has tripped. */
    tripped?: ReasonCode;
}

/** A guard is a bound on remedies. The two here bind them all; the others stand beside the remedy that they bind. */

interface Guard {
    /** Also the reason that is given once it has tripped. */
    name: ReasonCode;
    /** What it counts, in words. */
    counted: string;
    count(counts: Counts, settings: Settings, stop?: Stop): number;
    limit(settings: Settings): number;
    /** When one more continue may go although it has tripped. */
    reprieve?(at: Case): number | undefined;
}

/** A remedy is how one kind of stop is mended. docs/architecture.md says how to add one. */

/** How work is carried on: by our notice, by a goal's next round, or by a person's message that a kill swallowed. */
type Means = 'continue' | 'rearm-goal' | 'repeat-message';
type Due = Reason & {
    /** Until this time, news of the session's route can change it. */
    routeUntil?: number;
} & ({
    kind: 'never';
}
/** `since` is when the work first became due, which gives its age. It is `dueAt` unless given. */
 | {
    kind: 'at';
    dueAt: number;
    since?: number;
} | {
    kind: 'probe';
    dueAt: number;
    until: number;
});
interface Remedy {
    name: string;
    /** The boot scan asks this too, of the end of each log, so it cannot skip a session that would be mended live. */
    matches(stop: Stop): boolean;
    /** Narrows the match by what only the whole situation tells. */
    applies?(at: Case): boolean;
    /** Every remedy after release 1.0 has this. It then mends only stops that came after it was first on. */
    isOn?(settings: Settings): boolean;
    /** Its bounds, beyond the two budgets. `counted`: it sends nothing that has not passed them already. */
    guards: Guard[] | 'counted';
    due(at: Case): Due;
    /** What the model is told after `promptText`, when this remedy is the one that acts. */
    text?(stop: Stop): string;
    /** Takes the place of a plain continue, whichever remedy acts. A reason means that nothing can be sent. */
    means?(at: Case, acting: Remedy | undefined): Means | Reason | undefined;
    /** What the model has to hear, whichever remedy acts. */
    news?(situation: Situation): string | undefined;
}

/** When the messages that an exit dropped, or a kill swallowed, go back into the queue, and when that queue is woken. */

/** `wake` runs them. `park` only queues them, for the person to send or remove. */
type Restoration = 'wake' | 'park';
/** `start` runs what is in the queue already. */
type QueueErrand = Restoration | 'start';

type Step = Reason & {
    routeUntil?: number;
} & ({
    action: 'none';
    recheckAt?: number;
    queue?: QueueErrand;
} | {
    action: Means;
    dueAt: number;
    remedy?: Remedy;
} | {
    action: 'probe';
    dueAt: number;
    until: number;
});
type Plan = Step & {
    state: SessionState;
};

/** A plan as other plugins, the commands and the browser see it. */

interface Status {
    sessionId: string;
    state: SessionState | 'running' | 'unreadable';
    code: ReasonCode;
    /** The reason and what happens next, as in the journal. It holds no conversation text and no keys. */
    reason: string;
    /** The part of the reason that comes from this session, such as the provider's message. */
    detail?: string;
    action: Plan['action'];
    /** When the action is due, in epoch ms. */
    dueAt?: number;
    /** Set when the last turn ended in a failure. */
    failureClass?: FailureClass;
    /** The waiting question or plan word for word, or the tool that needs approval. This is conversation text. */
    waitingFor?: string;
}

/** One journal line and one event for each decision, and none while nothing changes. */

interface Decision extends Omit<Status, 'waitingFor'> {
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

export { type Autoresume, Config, type Decision, type Status, apply, inject, name };
