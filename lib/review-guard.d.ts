import { Context } from '@deepseek-ai/cordis';

declare const name = "dsh-autoresume-review-guard";
declare const inject: string[];
declare function apply(ctx: Context, input?: unknown): void;

export { apply, inject, name };
