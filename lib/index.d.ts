import { Context } from '@deepseek-ai/cordis';
import { z } from 'zod';
import { d as Reason, S as SessionState, R as ReasonCode, b as FailureClass, s as settingsSchema } from './verdict-7Bqj3Op8.js';

/** How work is carried on: by our notice, by a goal's next round, or by a person's message that a kill swallowed. */
type Means = 'continue' | 'rearm-goal' | 'repeat-message';
type Plan = Reason & {
    state: SessionState;
} & ({
    action: 'none';
    recheckAt?: number;
} | {
    action: Means;
    dueAt: number;
} | {
    action: 'probe';
    dueAt: number;
    until: number;
});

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
