import {
  OwnStateFault,
  orIfUnknown
} from "./chunk-TQBB7P2F.js";
import {
  BUDGETS,
  CAUSES,
  REMEDIES,
  TOKEN_BUDGET,
  awayOf,
  currentPhaseOf,
  detailOf,
  firstTripped,
  guardsOf,
  hasNewRoute,
  heldForInputUntil,
  homeOf,
  homecomingOf,
  isCancelled,
  isCutOff,
  isFinished,
  isFromPerson,
  isHomeDown,
  isInterrupted,
  isTurnedOff,
  mayBeShutdown,
  probesEnd,
  queuedIn,
  reasonOf,
  remedyFor,
  stateOfTurn,
  statedTime,
  stayedUpAt,
  stopOf,
  swallowedIds,
  trippedBy,
  untoldChildren,
  waitOf,
  waitsForHomeUntil,
  whyKeptAway,
  whyLeftAlone,
  whyNotServed,
  whyOffLimits,
  withQueue,
  withRoute
} from "./chunk-Z4BAYULB.js";
import {
  inWords,
  isFallbackOn,
  localTime,
  nameOf
} from "./chunk-RKYKQN7S.js";
import {
  oneLine
} from "./chunk-AS5RDAXD.js";
import {
  HOUR,
  LANGUAGES,
  MINUTE,
  SECOND,
  translator
} from "./chunk-4F47DWG7.js";
import {
  UnreadableForNow,
  UnreadableLog,
  asUnreadable
} from "./chunk-5MAYQHU5.js";
import {
  isSameRoute,
  routeKey,
  toEvent,
  toHeader
} from "./chunk-3GF3GWX7.js";

// package.json
var package_default = {
  name: "dsh-autoresume",
  version: "1.5.0",
  description: "Carries on DeepSeek Harness work that a restart or a provider failure cut off",
  keywords: [
    "deepseek-harness",
    "dsh",
    "dsh-plugin",
    "cordis",
    "resume",
    "recovery"
  ],
  license: "MIT",
  type: "module",
  main: "./lib/index.js",
  types: "./lib/index.d.ts",
  bin: {
    "dsh-autoresume": "lib/cli.js"
  },
  exports: {
    ".": {
      types: "./lib/index.d.ts",
      default: "./lib/index.js"
    },
    "./core": {
      types: "./lib/core.d.ts",
      default: "./lib/core.js"
    },
    "./review-guard": {
      types: "./lib/review-guard.d.ts",
      default: "./lib/review-guard.js"
    },
    "./client": "./lib/client.cjs",
    "./package.json": "./package.json"
  },
  files: [
    "lib",
    "cordis.patch.yml",
    "docs",
    "README.zh.md",
    "CHANGELOG.md"
  ],
  dsh: {
    bundle: {
      patch: "./cordis.patch.yml"
    },
    client: {
      platform: "web"
    }
  },
  engines: {
    node: ">=20.17",
    dsh: ">=0.1.0-0 <0.1.1-0 || >=0.1.1-0 <0.1.5-0 || >=0.1.5-0 <0.1.7-0 || >=0.1.7-0 <0.2.0-0 || >=0.2.0-0 <0.2.1-0 || >=0.2.1-0 <0.2.2-0 || >=0.2.2-0 <0.2.3-0 || >=0.2.3-0 <0.3.0-0"
  },
  scripts: {
    build: "tsup",
    "check:lib": "node scripts/with-host.js scripts/check-lib.ts",
    typecheck: "tsc",
    lint: "eslint . && node scripts/with-host.js node_modules/dependency-cruiser/bin/dependency-cruiser.mjs src && prettier --check --log-level warn .",
    format: "prettier --write --log-level warn .",
    test: "node scripts/with-host.js node_modules/vitest/vitest.mjs run",
    "test:quick": "node scripts/with-host.js node_modules/vitest/vitest.mjs run --project quick",
    demo: "node scripts/with-host.js scripts/demo.ts",
    night: "node scripts/with-host.js scripts/night/index.ts",
    simulate: "node scripts/with-host.js scripts/simulate.ts",
    mutate: "node scripts/with-host.js scripts/mutate.ts",
    soak: "node scripts/with-host.js scripts/soak.ts",
    bench: "node scripts/with-host.js bench/index.ts"
  },
  peerDependencies: {
    "@deepseek-ai/cordis": ">=4.0.1",
    "@deepseek-ai/dsh-agent": ">=0.1.0-0 <0.1.1-0 || >=0.1.1-0 <0.1.5-0 || >=0.1.5-0 <0.1.7-0 || >=0.1.7-0 <0.2.0-0 || >=0.2.0-0 <0.2.1-0 || >=0.2.1-0 <0.2.2-0 || >=0.2.2-0 <0.2.3-0 || >=0.2.3-0 <0.3.0-0"
  },
  peerDependenciesMeta: {
    "@deepseek-ai/cordis": {
      optional: true
    },
    "@deepseek-ai/dsh-agent": {
      optional: true
    }
  },
  prettier: {
    semi: false,
    singleQuote: true,
    printWidth: 120
  },
  dependencies: {
    commander: "^14.0.3",
    fzstd: "^0.1.1",
    "js-yaml": "^4.3.3",
    leven: "^4.1.0",
    luxon: "^3.7.2",
    "parse-duration": "^2.1.11",
    "string-width": "^8.3.0",
    yaml: "^2.9.1",
    zod: "^4.6.7"
  },
  devDependencies: {
    "@deepseek-ai/cordis": "4.0.1",
    "@deepseek-ai/dsh-agent": "0.1.0-rc.8",
    "@deepseek-ai/dsh-invariants": "0.1.0-rc.8",
    "@deepseek-ai/dsh-llm": "0.1.0-rc.8",
    "@deepseek-ai/dsh-scope": "0.1.0-rc.8",
    "@deepseek-ai/dsh-session": "0.1.0-rc.8",
    "@deepseek-ai/dsh-system-prompt": "0.1.0-rc.8",
    "@deepseek-ai/dsh-typert-protocol": "0.1.0-rc.8",
    "@eslint/js": "^10.0.1",
    "@types/js-yaml": "^4.0.9",
    "@types/luxon": "^3.7.6",
    "@types/node": "^24.19.5",
    "@types/react": "^18.3.33",
    "dependency-cruiser": "^18.9.1",
    eslint: "^10.17.0",
    "fast-check": "^4.11.1",
    globals: "^17.15.1",
    "playwright-core": "^1.66.1",
    plist: "^6.0.2",
    pm2: "^7.0.4",
    prettier: "^3.10.3",
    publint: "^0.3.25",
    react: "^18.3.1",
    semver: "^7.8.6",
    tsup: "^8.5.1",
    typescript: "5.9",
    "typescript-eslint": "^8.77.0",
    vitest: "^4.1.12",
    "write-file-atomic": "^7.0.1"
  }
};

// src/own-state/notes.ts
import { createHash } from "node:crypto";
import { z as z2 } from "zod";

// src/core/note.ts
import { z } from "zod";
var droppedMessageSchema = z.object({
  list: z.enum(["next-turn", "next-step"]),
  /** The host's message, whole, so that its attachments come back with it. */
  message: z.looseObject({ id: z.string() })
});
var waitSchema = z.object({
  kind: z.enum(["question", "plan-review", "approval"]),
  id: z.string(),
  subject: z.string(),
  args: z.string().optional()
});
var routeSchema = z.object({ provider: z.string(), model: z.string() });
var awaySchema = z.object({
  /** Another profile leaves the session's model alone. */
  profile: z.string(),
  /** The session's own model, and the fallback that it has had since `since`. */
  home: routeSchema.extend({ reasoningEffort: z.string().optional() }),
  to: routeSchema,
  since: z.number(),
  /** What stopped the work on its own model and when, and the reset that was stated. */
  cause: z.enum(["transient", "rate-limit", "quota-window", "balance", "credential", "stalled", "overflow"]),
  detail: z.string().optional(),
  stoppedAt: z.number(),
  resetAt: z.number().optional(),
  /** Why it is on its way home, which the log does not show yet. */
  back: z.enum(["answers", "reset", "message", "asked", "picked", "unlisted", "none-left"]).optional(),
  /** The last turn, and the time of the log's last change of model, as our last switch was made. */
  turn: z.number(),
  stintAt: z.number().optional(),
  subagentTokens: z.number().optional()
});
var sessionNoteSchema = z.object({
  session: z.string(),
  /** The profile that ran this turn, and the later ones that no person started from elsewhere. */
  ran: z.object({ profile: z.string(), turn: z.number() }).optional(),
  /**
   * A goal that should be armed. `failed`: a failure disarmed it, or we did. `exitedLoad`: it was armed at the exit of the process
   * that had opened the log at that time.
   */
  goal: z.object({ id: z.string(), armedBy: z.string(), failed: z.boolean().optional(), exitedLoad: z.number().optional() }).optional(),
  /** The turn that was running at a graceful exit, and what it was waiting on a person for. */
  exit: z.object({ turn: z.number(), wait: waitSchema.optional() }).optional(),
  /** The last turn that was aborted, and by whom, in the host's word: `user` is a Stop. Its log may not say so. */
  aborted: z.object({ turn: z.number(), by: z.string() }).optional(),
  /**
   * What was queued at a graceful exit. `awake`: the host was going to run it, after `behindTurn` if that is set.
   * `personAt`: the time of the person's last message until then, or 0.
   */
  dropped: z.object({
    at: z.number(),
    personAt: z.number().optional(),
    awake: z.boolean(),
    behindTurn: z.number().optional(),
    messages: z.array(droppedMessageSchema)
  }).optional(),
  /** The restart that this session asked `process` for. */
  restart: z.object({ process: z.string(), since: z.number(), force: z.boolean(), byTool: z.boolean(), turn: z.number() }).optional(),
  /** A continue whose turn produced output. A kill can keep that from the log. */
  outputTurn: z.number().optional(),
  /** A continue whose turn has had no output yet, while another session is running. */
  sharedTurn: z.number().optional(),
  /** The turn whose resume was cancelled through the service, which leaves no event. */
  cancelledTurn: z.number().optional(),
  /** The turns that got a slow continue: one sent although the provider answered probes all along. */
  slowAfterTurns: z.array(z.number()).optional(),
  /** The last turn at each exit that a person asked for with `/restart`. */
  restartedAtTurns: z.array(z.number()).optional(),
  /** The turn whose overflow the host had nothing to compact for, which leaves no event. */
  uncompactableTurn: z.number().optional(),
  /** The time of the goal's last resume, if that was ours. The log does not say whose it was. */
  rearmedAt: z.number().optional(),
  /** What subagents have used since the continue that was sent at `since`. Their logs are their own. */
  subagentTokens: z.object({ since: z.number(), tokens: z.number() }).optional(),
  fallback: awaySchema.optional(),
  /** `/autoresume fallback off`, for the forks that were cut before that command. */
  stays: z.boolean().optional(),
  /** So that a boot can list a finished session without reading its log, and knows which ones it has to read. */
  title: z.string().optional(),
  eventful: z.boolean().optional(),
  needsPerson: z.boolean().optional(),
  /** The person has seen that its log cannot be read, which leaves no turn to cancel. */
  dismissed: z.boolean().optional(),
  /** For each kind of notification, what it last told of. */
  told: z.record(z.string(), z.string()).optional()
});
var routeNoteSchema = routeSchema.extend({
  down: z.boolean(),
  /** When it was first seen down, if it is. */
  downAt: z.number().optional(),
  answeredAt: z.number().optional(),
  /** When it last answered after being seen down. */
  recoveredAt: z.number().optional()
});

// src/own-state/kept.ts
var Kept = class {
  /** Changes, not whole records: what they apply to may not be readable yet. */
  #unsaved = /* @__PURE__ */ new Map();
  #records;
  #complete;
  #later;
  #retrying = false;
  constructor(records, complete, later) {
    this.#records = records;
    this.#complete = complete;
    this.#later = later;
  }
  names() {
    return [.../* @__PURE__ */ new Set([...this.#records.names(), ...this.#unsaved.keys()])];
  }
  read(name) {
    const stored = this.#records.read(name);
    return this.#unsaved.has(name) ? this.#complete({ ...stored, ...this.#unsaved.get(name) }) : stored;
  }
  unsaved(name) {
    return this.#unsaved.get(name);
  }
  /** Writes only a record that differs. Gives false for as long as any change to it is not on the disk. */
  update(name, changes) {
    const all = { ...this.#unsaved.get(name), ...changes };
    const saved = orIfUnknown(() => this.#save(name, all), false);
    if (saved) this.#unsaved.delete(name);
    else this.#keep(name, all);
    return saved;
  }
  saveUnsaved() {
    for (const name of [...this.#unsaved.keys()]) this.update(name, {});
  }
  remove(name) {
    this.#unsaved.delete(name);
    this.#records.remove(name);
  }
  olderThan(time) {
    return this.#records.olderThan(time);
  }
  #save(name, changes) {
    const stored = this.#records.read(name);
    const next = this.#complete({ ...stored, ...changes });
    if (JSON.stringify(stored) === JSON.stringify(next)) return true;
    return next ? this.#records.write(name, next) : this.#records.remove(name);
  }
  #keep(name, changes) {
    this.#unsaved.set(name, changes);
    if (this.#retrying) return;
    this.#retrying = true;
    this.#later?.(() => {
      this.#retrying = false;
      this.saveUnsaved();
    });
  }
};
var whole = (schema) => (fields) => schema.safeParse(fields).data;

// src/own-state/notes.ts
var KEEP_OWED_MS = 30 * 24 * HOUR;
var installSchema = z2.object({
  firstRunAt: z2.number(),
  firstOn: z2.record(z2.string(), z2.number()).optional(),
  language: z2.enum(LANGUAGES).optional(),
  /** The restart that a session has asked a process for. */
  restart: z2.object({ session: z2.string(), process: z2.string() }).optional()
});
var nameOf2 = (key) => createHash("sha256").update(key).digest("hex").slice(0, 32);
var routeName = (route) => nameOf2(routeKey(route));
var namesWork = (note) => !!(note.exit ?? note.dropped ?? note.goal ?? note.restart?.byTool);
var isKeptLong = (note) => namesWork(note) || !!note.needsPerson || !!note.aborted || note.cancelledTurn !== void 0;
function unlessEmpty(fields) {
  const said = Object.values(fields).filter((value) => value !== void 0);
  return said.length > 1 ? sessionNoteSchema.parse(fields) : void 0;
}
var Notes = class {
  #install;
  #sessions;
  #routes;
  constructor(open, later) {
    this.#install = new Kept(open(".", installSchema), whole(installSchema), later);
    this.#sessions = new Kept(open("sessions", sessionNoteSchema), unlessEmpty, later);
    this.#routes = new Kept(open("routes", routeNoteSchema), whole(routeNoteSchema), later);
  }
  /** When the plugin first ran on this home, which is `now` if it never has. */
  firstRunAt(now) {
    const known = this.#install.read("install");
    if (!known) this.#install.update("install", { firstRunAt: now });
    return known?.firstRunAt ?? now;
  }
  /** When each remedy was first on, which is `now` for those of `names` that never were. */
  firstOn(names, now) {
    const { firstRunAt = now, firstOn: known } = this.#install.read("install") ?? {};
    const believable = Object.entries(known ?? {}).filter(([, time]) => time < now + 24 * HOUR);
    const firstOn = Object.fromEntries([...names.map((name) => [name, now]), ...believable]);
    this.#install.update("install", { firstRunAt, firstOn: names.length > 0 ? firstOn : known });
    return firstOn;
  }
  /** That of the last page that was open. */
  language() {
    return orIfUnknown(() => this.#install.read("install")?.language, void 0) ?? "en";
  }
  askedRestart() {
    return this.#install.read("install")?.restart;
  }
  updateInstall(changes) {
    this.#install.update("install", changes);
  }
  session(id) {
    return this.#sessions.read(nameOf2(id)) ?? { session: id };
  }
  /** The changes that have not reached the disk. Unlike the note, they can always be told. */
  unsaved(id) {
    return this.#sessions.unsaved(nameOf2(id));
  }
  /** Those that can be read. */
  sessions() {
    return this.#sessions.names().flatMap((name) => orIfUnknown(() => this.#sessions.read(name), void 0) ?? []);
  }
  /** Tells the sessions that may have a note, at the cost of one listing. */
  listed() {
    const names = orIfUnknown(() => new Set(this.#sessions.names()), void 0);
    return (id) => !names || names.size > 0 && names.has(nameOf2(id));
  }
  /** Gives false while the note on the disk is not the one that this process has. */
  update(id, changes) {
    return this.#sessions.update(nameOf2(id), { ...changes, session: id });
  }
  saveUnsaved() {
    this.#sessions.saveUnsaved();
  }
  /** All but a Stop and a cancel, which are left to age: a log that was only moved may be put back. */
  forget(id) {
    const { aborted, cancelledTurn, ...rest2 } = this.session(id);
    const cleared = Object.fromEntries(Object.keys(rest2).map((key) => [key, void 0]));
    this.update(id, { ...cleared, aborted, cancelledTurn });
  }
  route(route) {
    return this.#routes.read(routeName(route));
  }
  updateRoute(route, changes) {
    this.#routes.update(routeName(route), { ...changes, ...route });
  }
  /** Forgets what is older than `horizonMs`, unless its session is still in use. */
  prune(now, horizonMs, inUse) {
    const expired = new Set(this.#sessions.olderThan(now - Math.max(horizonMs, KEEP_OWED_MS)));
    for (const name of this.#sessions.olderThan(now - horizonMs)) {
      const note = orIfUnknown(() => this.#sessions.read(name), void 0);
      if (note?.fallback || note?.stays) continue;
      if (note && !inUse(note.session) && (expired.has(name) || !isKeptLong(note))) this.#sessions.remove(name);
    }
    for (const name of this.#routes.olderThan(now - horizonMs)) this.#routes.remove(name);
  }
};

// src/words/en.ts
var en = {
  language: "en",
  gap: " ",
  refused: "Not continued. {cause}",
  seconds: "{seconds} s",
  minutes: "{minutes} min {seconds} s",
  hours: "{hours} h {minutes} min",
  "whole-minutes": "{minutes} min",
  "too-late": "Too late to cancel",
  untitled: "Untitled ({id})",
  quiet: "No output for {left}.",
  "todos.one": "1 todo is still open.",
  "todos.many": "{count} todos are still open.",
  background: "Waiting for its background work.",
  "goal-blocked": "The goal is blocked.",
  restarted: "DSH restarted at {time}.",
  "standing.needs-you": "Needs you",
  "standing.waiting": "Waiting",
  "standing.running": "Running",
  "standing.finished": "Finished lately",
  "continue.due": "Continuing\u2026",
  "continue.in": "Continuing in {left}.",
  "continue.at": "Continuing at {time}.",
  "continue.in-at": "Continuing in {left}, at {time}.",
  "continue.sooner": "Sooner if the provider is back.",
  "check.due": "Checking now\u2026",
  "check.in": "Next check in {left}.",
  "check.at": "Next check at {time}.",
  "check.in-at": "Next check in {left}, at {time}.",
  resets: "It resets at {time}.",
  "ends.provider": "The work goes on when it is back.",
  "ends.balance": "Top up, and the work goes on by itself.",
  "ends.credential": "Save a good key, and the work goes on by itself.",
  "ends.fallback-wait": "The work goes on when one answers.",
  "ends.queue-grace": "Press Continue to go on now.",
  "ends.compacting": "The work goes on after that.",
  "ends.restart-pending": "It goes on after the restart, or after /cancel-restart.",
  "ends.provider-late": "The work goes on when it has.",
  "did.continues.one": "Continued once.",
  "did.continues.many": "Continued {count} times.",
  "did.compactions.one": "Compacted once.",
  "did.compactions.many": "Compacted {count} times.",
  "did.moves.one": "Changed model once.",
  "did.moves.many": "Changed model {count} times.",
  "fallback.on": "On {model} since {time}.",
  "fallback.tokens": "Tokens used here: {tokens}.",
  "fallback.cause.transient": "{ownModel} failed.",
  "fallback.cause.rate-limit": "{ownModel} was rate limited.",
  "fallback.cause.quota-window": "{ownModel} used up its quota.",
  "fallback.cause.balance": "The balance for {ownModel} ran out.",
  "fallback.cause.credential": "The key for {ownModel} was missing or refused.",
  "fallback.cause.stalled": "{ownModel} kept stalling.",
  "fallback.cause.overflow": "The conversation was too long for {ownModel}.",
  "fallback.back.next-request": "Going back with the next request.",
  "fallback.back.answer": "Going back when it answers again.",
  "fallback.back.reset": "Going back by {time}.",
  "fallback.back.message": "Going back with your next message.",
  "fallback.back.on-request": "Staying until you switch back.",
  "cause.unknown": "The work has stopped ({code}).",
  "advice.go-on": "Press Continue to go on.",
  "cause.cut-off": "The last turn was cut off.",
  "cause.transient": "The provider failed.",
  "cause.rate-limit": "Rate limited.",
  "cause.quota-window": "Quota used up.",
  "cause.balance": "The balance is empty.",
  "cause.undelivered": "The last continue never started.",
  "cause.goal-owed": "The goal was cut off.",
  "cause.children-cut-off": "Subagents were cut off.",
  "cause.restart-done": "The restart is done.",
  "cause.provider-back": "The provider is back.",
  "cause.slow-retry": "The provider is up but refused this work.",
  "cause.truncated": "The answer hit the output limit.",
  "cause.no-answer": "The model ended its turn with no answer.",
  "cause.printed-call": "The model wrote a tool call as text.",
  "cause.open-todos": "The turn ended with todos open.",
  "cause.credential": "The API key is missing or was refused.",
  "cause.unrecognised": "The provider failed in an unknown way.",
  "cause.overflow": "The conversation is too long, so it will be compacted.",
  "cause.compacting": "Compacting the conversation.",
  "cause.compacted": "The conversation has been compacted.",
  "cause.model-picked": "You picked another model.",
  "cause.fallback": "Moving to a fallback model.",
  "cause.fallback-wait": "Looking for another model.",
  "cause.own-model": "Moving back to your own model.",
  "cause.queue-grace": "Your queued message runs after this work.",
  "cause.restart-pending": "The goal waits for the restart.",
  "cause.asked": "A continue was asked for.",
  "cause.running": "A turn is running.",
  "cause.completed": "Finished.",
  "advice.completed": "Read the last answer, and say how to go on.",
  "cause.answered": "Finished.",
  "cause.no-turn": "Nothing has run here yet.",
  "cause.goal-armed": "The goal is going on.",
  "cause.queued": "Your message is queued.",
  "advice.queued": "Press Continue to run it.",
  "cause.question": "A question is waiting for you.",
  "advice.live.question": "Answer it in the session.",
  "advice.live.plan-review": "Open the session to review it.",
  "advice.live.approval": "Open the session to allow or refuse it.",
  "advice.question": "Answer it in the session.",
  "cause.plan-review": "A plan is waiting for your review.",
  "advice.plan-review": "Reply in the session.",
  "cause.approval": "A tool call needs your approval.",
  "advice.approval": "Say in the session whether it may run.",
  "cause.stopped": "You stopped the last turn.",
  "cause.aborted": "The last turn was ended, and not by you.",
  "cause.ended": "The last turn ended early.",
  "cause.permanent": "It failed, and waiting will not fix that.",
  "advice.permanent": "Fix the cause, then press Continue.",
  "cause.cancelled": "You cancelled the resume.",
  "cause.attempts": "Stopped trying: every continue failed.",
  "advice.attempts": "Check the provider, then press Continue.",
  "cause.funds": "Stopped trying: the balance or quota is still used up.",
  "advice.funds": "Top up, then press Continue.",
  "cause.silent-kill": "DSH stopped before the last continue got a reply.",
  "advice.silent-kill": "Find out why, then press Continue.",
  "cause.restart-loop": "DSH keeps stopping during this work.",
  "advice.restart-loop": "Find out why, then press Continue.",
  "cause.budget": "Stopped trying: too many continues made no progress.",
  "advice.budget": "Check the provider, then press Continue.",
  "cause.total-budget": "Stopped trying: too many continues since you last wrote.",
  "cause.token-budget": "Stopped: this work has used its tokens (maxTokensPerPrompt).",
  "advice.token-budget": "Press Continue to allow as many again.",
  "cause.keeps-truncating": "Stopped trying: answers keep hitting the output limit.",
  "advice.keeps-truncating": "Ask for smaller pieces, or raise the limit.",
  "cause.never-answers": "Stopped trying: the model gave no answer again.",
  "advice.never-answers": "Press Continue, or pick another model.",
  "cause.todos-unchanged": "Stopped trying: todos are open, and the last continue changed none.",
  "advice.todos-unchanged": "Read the last answer: the model may need you.",
  "cause.todo-nudges": "Stopped trying: todos are still open after three continues.",
  "cause.keeps-overflowing": "Stopped trying: the conversation is too long after two compactions.",
  "advice.keeps-overflowing": "Pick a model with a larger window, or start a new session.",
  "cause.cannot-compact": "The conversation is too long, and cannot be compacted.",
  "advice.cannot-compact": "Pick a model with a larger window, or start a new session.",
  "cause.too-far": "Not waiting: the next try is too far off.",
  "advice.too-far": "Press Continue then, or pick another model.",
  "cause.waited-out": "Stopped waiting: the provider did not come back.",
  "advice.waited-out": "Press Continue once it is back.",
  "cause.work-refused": "Stopped trying: the provider keeps refusing this work.",
  "advice.work-refused": "Use /compact, or pick another model.",
  "cause.top-up": "The balance is too low.",
  "advice.top-up": "Top up, then press Continue.",
  "cause.out-of-rounds": "Not resuming: the goal is out of rounds.",
  "advice.out-of-rounds": "Press Continue to give it one more.",
  "cause.provider-late": "Waiting for the provider to load.",
  "cause.no-adapter": "Not resuming: the provider is not set up.",
  "advice.no-adapter": "Set it up again, and the work goes on by itself.",
  "cause.no-project": "The project folder is missing.",
  "advice.no-project": "The work goes on by itself once the folder is back.",
  "cause.too-large": "Not resuming: the session is too large to load safely.",
  "advice.too-large": "Open it, and the work goes on.",
  "cause.own-state": "The plugin cannot read or save its own files.",
  "advice.own-state": "Check the disk space and permissions of the DSH home.",
  "cause.send-failed": "Stopped trying: the continue could not be sent.",
  "advice.send-failed": "Fix the cause, then press Continue.",
  "cause.archived": "This session is archived.",
  "cause.subagent": "This is a subagent, so its parent decides.",
  "cause.disabled": "Resuming is off in every session.",
  "advice.disabled": "Turn it on in Settings, under Plugins.",
  "cause.off": "Resuming is off in this session.",
  "advice.off": "/autoresume on turns it on.",
  "cause.too-old": "Not resuming: this stopped too long ago.",
  "cause.before-upgrade": "Not resuming: this stopped before the plugin was upgraded.",
  "cause.goal-inactive": "Not resuming: the goal is no longer active.",
  "advice.goal-inactive": "/goal resume starts it again.",
  "cause.loaded-elsewhere": "Another DSH process has this session open.",
  "cause.written-elsewhere": "Not resuming: another process has written to this session.",
  "cause.other-profile": "Not resuming: this last ran outside this profile.",
  "cause.moved-on": "Not resuming: you moved on to another session.",
  "cause.not-target": "Not resuming: targetSessionId names another session.",
  "cause.not-watching": "Not resuming: liveWatch or scanMode is off.",
  "cause.grace-over": "Not resuming: bootGraceMs has passed.",
  "cause.dry-run": "dryRun is on, so nothing is sent.",
  "cause.just-sent": "A continue has just been sent.",
  "cause.unreadable": "Not resuming: the session log cannot be read.",
  "advice.unreadable": "Run dsh-autoresume explain for the cause.",
  "cause.log-gone": "The session log was deleted, moved or replaced.",
  "advice.log-gone": "Start a new session. Writing in this one can stop DSH from starting."
};

// src/words/replies-en.ts
var repliesEn = {
  usage: "Usage: {usage}",
  "not-continued": "Not continued: {reason}.",
  continuing: "Continuing.",
  "continuing.goal": "Continuing the goal.",
  "continuing.once": "Continuing for one turn.",
  "goal.goes-on": "The goal goes on after your next message or Continue. /goal pause prevents that.",
  "goal.paused": "The goal stays paused. /goal resume starts it again.",
  "goal.stopped": "The goal stays stopped. /goal resume starts it again.",
  "late.running": "{tooLate}: a turn is already running. Press Stop to end it.",
  "late.marked": "If it is cut off or fails, it will not be resumed.",
  "late.goal": "{tooLate}: the goal is already going on. Press Stop to end it.",
  "cancel.nothing": "Nothing is planned for this turn.",
  "cancel.dismissed": "Dismissed: this session no longer counts as needing you.",
  "cancel.done": "Cancelled: this turn will not be resumed. /autoresume now continues it.",
  off: "Resuming is off for this session until /autoresume on.",
  on: "Resuming is on for this session.",
  "back.home": "This session is on its own model already.",
  "back.done": "Back on {model} from the next request.",
  "back.again": "If that still fails, the work moves again. /autoresume fallback off prevents that.",
  stays: "This session will not move to another model until /autoresume fallback on.",
  "stays.away": "It stays on {model} until /autoresume back.",
  moves: "This session may move to a fallback model.",
  "moves.unset": "That takes fallback.models in the config, and probes.",
  skipped: "Skipped: {why}.",
  "all.summary": "Needs you: {needsYou}. Waiting: {waiting}. Running: {running}. Finished lately: {finished}.",
  "all.group": "{name}:",
  "all.row": "- {title}: {words}",
  more: "\u2026and {count} more.",
  "all.none": "No session has been stopped by a failure.",
  "all.continuing.one": "Continuing 1 session.",
  "all.continuing.many": "Continuing {count} sessions, one after another.",
  "notice.continuing": "Continuing: {reason}",
  "notice.moved": "Moved from {from} to {to}: {why}",
  "restart.soon": "DSH exits now, and comes back only if a supervisor starts it.",
  "restart.later": "DSH exits once work is quiet, and comes back only if a supervisor starts it.",
  "restart.already": "A restart is already on its way.",
  "restart.pending": "A restart has been pending since {time}.",
  "restart.busy": "It waits for: {titles}.",
  "restart.jobs": "Background jobs that it will end: {count}.",
  "restart.options": "/restart force does not wait, and /cancel-restart withdraws it.",
  "restart.code": "The exit code is {code}.",
  "restart.refused": "Not scheduled. {why}",
  "restart.dry-run": "dryRun is on.",
  "restart.desktop": "The desktop app would take the exit for a crash. Quit the app and open it again instead.",
  "restart.embedded": "This host cannot be asked to exit.",
  "restart.unsaved": "The restart record could not be saved. The journal gives the cause.",
  "restart.withdrawn": "The restart is withdrawn.",
  "restart.none": "No restart is pending.",
  "config.summary": "Settings changed from their defaults: {set}. Mistakes: {mistakes}.",
  "config.mistakes": "Mistakes",
  "config.card": "From the settings card",
  "config.patch": "From the patch",
  "config.default": "Defaults",
  "config.unset": "unset",
  "config.in-patch": " (the patch says {value})",
  "notify.unset": "No notifier is set. Add one in the settings card, or as notify.to in the config.",
  "notify.dry-run": "Nothing was sent: dryRun is on.",
  "notify.summary": "The test reached {reached} of {all}.",
  "notify.sent": "{target}: sent.",
  "notify.failed": "{target}: failed. {why}",
  "notify.test": "A test from dsh-autoresume",
  "notify.test.body": "Notifications work.",
  "news.needs-you.one": "{title} needs you",
  "news.needs-you.many": "{count} sessions need you",
  "news.finished.one": "{title} has finished",
  "news.finished.many": "{count} sessions have finished",
  "news.waiting.one": "{title} is waiting",
  "news.waiting.many": "{count} sessions are waiting",
  "news.switched.one": "{title} changed its model",
  "news.switched.many": "{count} sessions changed their model",
  "news.resumed.one": "{title} goes on",
  "news.resumed.many": "{count} sessions go on",
  "news.back": "The fallback has ended."
};

// src/words/replies-zh.ts
var repliesZh = {
  usage: "\u7528\u6CD5\uFF1A{usage}",
  "not-continued": "\u672A\u80FD\u7EE7\u7EED\u3002{cause}",
  continuing: "\u6B63\u5728\u7EE7\u7EED\u3002",
  "continuing.goal": "\u6B63\u5728\u7EE7\u7EED\u76EE\u6807\u3002",
  "continuing.once": "\u5C06\u7EE7\u7EED\u4E00\u8F6E\u3002",
  "goal.goes-on": "\u4F60\u53D1\u4E0B\u4E00\u6761\u6D88\u606F\u6216\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u540E\uFF0C\u76EE\u6807\u4F1A\u63A5\u7740\u8FDB\u884C\u3002\u8F93\u5165 /goal pause \u53EF\u963B\u6B62\u3002",
  "goal.paused": "\u76EE\u6807\u4FDD\u6301\u6682\u505C\u3002\u8F93\u5165 /goal resume \u53EF\u91CD\u65B0\u5F00\u59CB\u3002",
  "goal.stopped": "\u76EE\u6807\u4FDD\u6301\u505C\u6B62\u3002\u8F93\u5165 /goal resume \u53EF\u91CD\u65B0\u5F00\u59CB\u3002",
  "late.running": "{tooLate}\uFF1A\u5F53\u524D\u4E00\u8F6E\u5DF2\u5728\u8FD0\u884C\u3002\u5982\u9700\u7ED3\u675F\uFF0C\u8BF7\u70B9\u51FB\u201C\u505C\u6B62\u201D\u3002",
  "late.marked": "\u5982\u679C\u5B83\u88AB\u4E2D\u65AD\u6216\u5931\u8D25\uFF0C\u4E0D\u4F1A\u518D\u81EA\u52A8\u7EE7\u7EED\u3002",
  "late.goal": "{tooLate}\uFF1A\u76EE\u6807\u5DF2\u5728\u8FDB\u884C\u3002\u5982\u9700\u7ED3\u675F\uFF0C\u8BF7\u70B9\u51FB\u201C\u505C\u6B62\u201D\u3002",
  "cancel.nothing": "\u8FD9\u4E00\u8F6E\u6CA1\u6709\u81EA\u52A8\u7EE7\u7EED\u7684\u8BA1\u5212\u3002",
  "cancel.dismissed": "\u5DF2\u5FFD\u7565\uFF1A\u6B64\u4F1A\u8BDD\u4E0D\u518D\u7B97\u4F5C\u9700\u8981\u4F60\u5904\u7406\u3002",
  "cancel.done": "\u5DF2\u53D6\u6D88\uFF1A\u8FD9\u4E00\u8F6E\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002\u8F93\u5165 /autoresume now \u53EF\u7EE7\u7EED\u3002",
  off: "\u6B64\u4F1A\u8BDD\u5DF2\u5173\u95ED\u81EA\u52A8\u7EE7\u7EED\uFF0C\u8F93\u5165 /autoresume on \u53EF\u91CD\u65B0\u5F00\u542F\u3002",
  on: "\u6B64\u4F1A\u8BDD\u5DF2\u5F00\u542F\u81EA\u52A8\u7EE7\u7EED\u3002",
  "back.home": "\u6B64\u4F1A\u8BDD\u7528\u7684\u5DF2\u7ECF\u662F\u5B83\u81EA\u5DF1\u7684\u6A21\u578B\u3002",
  "back.done": "\u4ECE\u4E0B\u4E00\u6B21\u8BF7\u6C42\u8D77\u5207\u56DE {model}\u3002",
  "back.again": "\u5982\u679C\u5B83\u4ECD\u7136\u5931\u8D25\uFF0C\u4EFB\u52A1\u4F1A\u518D\u6B21\u6539\u7528\u5907\u7528\u6A21\u578B\u3002\u8F93\u5165 /autoresume fallback off \u53EF\u963B\u6B62\u3002",
  stays: "\u6B64\u4F1A\u8BDD\u4E0D\u4F1A\u6539\u7528\u5176\u4ED6\u6A21\u578B\uFF0C\u8F93\u5165 /autoresume fallback on \u53EF\u91CD\u65B0\u5141\u8BB8\u3002",
  "stays.away": "\u5B83\u4F1A\u7559\u5728 {model}\uFF0C\u8F93\u5165 /autoresume back \u53EF\u5207\u56DE\u3002",
  moves: "\u6B64\u4F1A\u8BDD\u53EF\u4EE5\u6539\u7528\u5907\u7528\u6A21\u578B\u3002",
  "moves.unset": "\u8FD9\u9700\u8981\u5728\u914D\u7F6E\u4E2D\u586B\u5199 fallback.models\uFF0C\u5E76\u5F00\u542F\u63A2\u6D4B\u3002",
  skipped: "\u5DF2\u8DF3\u8FC7\uFF1A{why}\u3002",
  "all.summary": "\u9700\u8981\u4F60\u5904\u7406\uFF1A{needsYou}\u3002\u7B49\u5F85\u4E2D\uFF1A{waiting}\u3002\u8FD0\u884C\u4E2D\uFF1A{running}\u3002\u6700\u8FD1\u5B8C\u6210\uFF1A{finished}\u3002",
  "all.group": "{name}\uFF1A",
  "all.row": "- {title}\uFF1A{words}",
  more: "\u2026\u53E6\u6709 {count} \u4E2A\u3002",
  "all.none": "\u6CA1\u6709\u56E0\u5931\u8D25\u800C\u505C\u4E0B\u7684\u4F1A\u8BDD\u3002",
  "all.continuing.one": "\u6B63\u5728\u7EE7\u7EED 1 \u4E2A\u4F1A\u8BDD\u3002",
  "all.continuing.many": "\u6B63\u5728\u4F9D\u6B21\u7EE7\u7EED {count} \u4E2A\u4F1A\u8BDD\u3002",
  "notice.continuing": "\u7EE7\u7EED\uFF1A{reason}",
  "notice.moved": "\u5DF2\u4ECE {from} \u6539\u7528 {to}\uFF1A{why}",
  "restart.soon": "DSH \u5373\u5C06\u9000\u51FA\uFF0C\u53EA\u6709\u5B88\u62A4\u7A0B\u5E8F\u624D\u80FD\u518D\u542F\u52A8\u5B83\u3002",
  "restart.later": "DSH \u5C06\u5728\u5DE5\u4F5C\u505C\u6B47\u540E\u9000\u51FA\uFF0C\u53EA\u6709\u5B88\u62A4\u7A0B\u5E8F\u624D\u80FD\u518D\u542F\u52A8\u5B83\u3002",
  "restart.already": "\u5DF2\u6709\u4E00\u6B21\u91CD\u542F\u5728\u7B49\u5F85\u3002",
  "restart.pending": "\u81EA {time} \u8D77\u6709\u4E00\u6B21\u91CD\u542F\u5728\u7B49\u5F85\u3002",
  "restart.busy": "\u5B83\u5728\u7B49\u5F85\uFF1A{titles}\u3002",
  "restart.jobs": "\u5B83\u5C06\u7ED3\u675F\u7684\u540E\u53F0\u4EFB\u52A1\uFF1A{count} \u4E2A\u3002",
  "restart.options": "\u8F93\u5165 /restart force \u53EF\u4E0D\u518D\u7B49\u5F85\uFF0C/cancel-restart \u53EF\u64A4\u56DE\u3002",
  "restart.code": "\u9000\u51FA\u7801\u4E3A {code}\u3002",
  "restart.refused": "\u672A\u5B89\u6392\u91CD\u542F\u3002{why}",
  "restart.dry-run": "dryRun \u5DF2\u5F00\u542F\u3002",
  "restart.desktop": "\u684C\u9762\u7248\u4F1A\u628A\u8FD9\u6B21\u9000\u51FA\u5F53\u6210\u5D29\u6E83\u3002\u8BF7\u9000\u51FA\u5E94\u7528\u540E\u91CD\u65B0\u6253\u5F00\u3002",
  "restart.embedded": "\u65E0\u6CD5\u8BA9\u6B64\u5BBF\u4E3B\u9000\u51FA\u3002",
  "restart.unsaved": "\u65E0\u6CD5\u4FDD\u5B58\u91CD\u542F\u8BB0\u5F55\u3002\u539F\u56E0\u89C1\u8FD0\u884C\u65E5\u5FD7\u3002",
  "restart.withdrawn": "\u5DF2\u64A4\u56DE\u91CD\u542F\u3002",
  "restart.none": "\u6CA1\u6709\u7B49\u5F85\u4E2D\u7684\u91CD\u542F\u3002",
  "config.summary": "\u4E0D\u540C\u4E8E\u9ED8\u8BA4\u503C\u7684\u8BBE\u7F6E\uFF1A{set} \u9879\u3002\u9519\u8BEF\uFF1A{mistakes} \u5904\u3002",
  "config.mistakes": "\u9519\u8BEF",
  "config.card": "\u6765\u81EA\u8BBE\u7F6E\u5361\u7247",
  "config.patch": "\u6765\u81EA\u8865\u4E01\u6587\u4EF6",
  "config.default": "\u9ED8\u8BA4\u503C",
  "config.unset": "\u672A\u8BBE\u7F6E",
  "config.in-patch": "\uFF08\u8865\u4E01\u6587\u4EF6\u91CC\u662F {value}\uFF09",
  "notify.unset": "\u8FD8\u6CA1\u6709\u8BBE\u7F6E\u901A\u77E5\u3002\u8BF7\u5728\u8BBE\u7F6E\u5361\u7247\u91CC\u6DFB\u52A0\uFF0C\u6216\u5728\u914D\u7F6E\u4E2D\u586B\u5199 notify.to\u3002",
  "notify.dry-run": "\u672A\u53D1\u9001\uFF1AdryRun \u5DF2\u5F00\u542F\u3002",
  "notify.summary": "\u6D4B\u8BD5\u901A\u77E5\u5DF2\u9001\u8FBE {reached} \u4E2A\uFF0C\u5171 {all} \u4E2A\u3002",
  "notify.sent": "{target}\uFF1A\u5DF2\u53D1\u9001\u3002",
  "notify.failed": "{target}\uFF1A\u5931\u8D25\u3002{why}",
  "notify.test": "\u6765\u81EA dsh-autoresume \u7684\u6D4B\u8BD5\u901A\u77E5",
  "notify.test.body": "\u901A\u77E5\u529F\u80FD\u6B63\u5E38\u3002",
  "news.needs-you.one": "{title} \u9700\u8981\u4F60\u5904\u7406",
  "news.needs-you.many": "{count} \u4E2A\u4F1A\u8BDD\u9700\u8981\u4F60\u5904\u7406",
  "news.finished.one": "{title} \u5DF2\u5B8C\u6210",
  "news.finished.many": "{count} \u4E2A\u4F1A\u8BDD\u5DF2\u5B8C\u6210",
  "news.waiting.one": "{title} \u6B63\u5728\u7B49\u5F85",
  "news.waiting.many": "{count} \u4E2A\u4F1A\u8BDD\u6B63\u5728\u7B49\u5F85",
  "news.switched.one": "{title} \u6362\u4E86\u6A21\u578B",
  "news.switched.many": "{count} \u4E2A\u4F1A\u8BDD\u6362\u4E86\u6A21\u578B",
  "news.resumed.one": "{title} \u5DF2\u7EE7\u7EED",
  "news.resumed.many": "{count} \u4E2A\u4F1A\u8BDD\u5DF2\u7EE7\u7EED",
  "news.back": "\u5DF2\u4E0D\u518D\u4F7F\u7528\u5907\u7528\u6A21\u578B\u3002"
};

// src/words/zh.ts
var zh = {
  language: "zh-CN",
  gap: "",
  refused: "\u672A\u80FD\u7EE7\u7EED\u3002{cause}",
  seconds: "{seconds} \u79D2",
  minutes: "{minutes} \u5206 {seconds} \u79D2",
  hours: "{hours} \u5C0F\u65F6 {minutes} \u5206",
  "whole-minutes": "{minutes} \u5206\u949F",
  "too-late": "\u6765\u4E0D\u53CA\u53D6\u6D88",
  untitled: "\u672A\u547D\u540D\uFF08{id}\uFF09",
  quiet: "\u5DF2\u6709 {left}\u6CA1\u6709\u8F93\u51FA\u3002",
  "todos.one": "\u4ECD\u6709 1 \u9879\u5F85\u529E\u672A\u5B8C\u6210\u3002",
  "todos.many": "\u4ECD\u6709 {count} \u9879\u5F85\u529E\u672A\u5B8C\u6210\u3002",
  background: "\u6B63\u5728\u7B49\u5F85\u5B83\u7684\u540E\u53F0\u4EFB\u52A1\u3002",
  "goal-blocked": "\u76EE\u6807\u53D7\u963B\u3002",
  restarted: "DSH \u5DF2\u4E8E {time} \u91CD\u542F\u3002",
  "standing.needs-you": "\u9700\u8981\u4F60\u5904\u7406",
  "standing.waiting": "\u7B49\u5F85\u4E2D",
  "standing.running": "\u8FD0\u884C\u4E2D",
  "standing.finished": "\u6700\u8FD1\u5B8C\u6210",
  "continue.due": "\u6B63\u5728\u7EE7\u7EED\u2026",
  "continue.in": "{left}\u540E\u7EE7\u7EED\u3002",
  "continue.at": "\u5C06\u4E8E {time} \u7EE7\u7EED\u3002",
  "continue.in-at": "{left}\u540E\uFF08{time}\uFF09\u7EE7\u7EED\u3002",
  "continue.sooner": "\u63D0\u4F9B\u65B9\u63D0\u524D\u6062\u590D\u5219\u66F4\u65E9\u3002",
  "check.due": "\u6B63\u5728\u68C0\u67E5\u2026",
  "check.in": "{left}\u540E\u518D\u6B21\u68C0\u67E5\u3002",
  "check.at": "\u5C06\u4E8E {time} \u518D\u6B21\u68C0\u67E5\u3002",
  "check.in-at": "{left}\u540E\uFF08{time}\uFF09\u518D\u6B21\u68C0\u67E5\u3002",
  resets: "\u5C06\u4E8E {time} \u91CD\u7F6E\u3002",
  "ends.provider": "\u6062\u590D\u540E\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "ends.balance": "\u5145\u503C\u540E\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "ends.credential": "\u4FDD\u5B58\u53EF\u7528\u7684\u5BC6\u94A5\u540E\uFF0C\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "ends.fallback-wait": "\u6709\u6A21\u578B\u53EF\u7528\u65F6\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "ends.queue-grace": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u7ACB\u5373\u63A5\u7740\u505A\u3002",
  "ends.compacting": "\u5B8C\u6210\u540E\u4EFB\u52A1\u4F1A\u7EE7\u7EED\u3002",
  "ends.restart-pending": "\u91CD\u542F\u540E\u6216\u6267\u884C /cancel-restart \u540E\u4F1A\u7EE7\u7EED\u3002",
  "ends.provider-late": "\u52A0\u8F7D\u540E\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "did.continues.one": "\u5DF2\u81EA\u52A8\u7EE7\u7EED 1 \u6B21\u3002",
  "did.continues.many": "\u5DF2\u81EA\u52A8\u7EE7\u7EED {count} \u6B21\u3002",
  "did.compactions.one": "\u5DF2\u538B\u7F29 1 \u6B21\u3002",
  "did.compactions.many": "\u5DF2\u538B\u7F29 {count} \u6B21\u3002",
  "did.moves.one": "\u5DF2\u6362\u6A21\u578B 1 \u6B21\u3002",
  "did.moves.many": "\u5DF2\u6362\u6A21\u578B {count} \u6B21\u3002",
  "fallback.on": "\u81EA {time} \u8D77\u4F7F\u7528 {model}\u3002",
  "fallback.tokens": "\u5DF2\u5728\u6B64\u6A21\u578B\u4E0A\u4F7F\u7528 {tokens} \u4E2A token\u3002",
  "fallback.cause.transient": "{ownModel} \u51FA\u73B0\u6545\u969C\u3002",
  "fallback.cause.rate-limit": "{ownModel} \u88AB\u9650\u6D41\u3002",
  "fallback.cause.quota-window": "{ownModel} \u7684\u914D\u989D\u5DF2\u7528\u5B8C\u3002",
  "fallback.cause.balance": "{ownModel} \u7684\u4F59\u989D\u5DF2\u7528\u5B8C\u3002",
  "fallback.cause.credential": "{ownModel} \u7684\u5BC6\u94A5\u7F3A\u5931\u6216\u88AB\u62D2\u7EDD\u3002",
  "fallback.cause.stalled": "{ownModel} \u591A\u6B21\u6CA1\u6709\u8F93\u51FA\u3002",
  "fallback.cause.overflow": "\u5BF9\u8BDD\u5BF9 {ownModel} \u6765\u8BF4\u592A\u957F\u3002",
  "fallback.back.next-request": "\u4E0B\u4E00\u6B21\u8BF7\u6C42\u65F6\u5207\u56DE\u3002",
  "fallback.back.answer": "\u5B83\u6062\u590D\u540E\u5373\u5207\u56DE\u3002",
  "fallback.back.reset": "\u6700\u8FDF\u5728 {time} \u5207\u56DE\u3002",
  "fallback.back.message": "\u4F60\u53D1\u4E0B\u4E00\u6761\u6D88\u606F\u65F6\u5207\u56DE\u3002",
  "fallback.back.on-request": "\u5728\u4F60\u5207\u56DE\u4E4B\u524D\u4FDD\u6301\u4E0D\u53D8\u3002",
  "cause.unknown": "\u4EFB\u52A1\u5DF2\u505C\u6B62\uFF08{code}\uFF09\u3002",
  "advice.go-on": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u5373\u53EF\u63A5\u7740\u505A\u3002",
  "cause.cut-off": "\u4E0A\u4E00\u8F6E\u88AB\u4E2D\u65AD\u3002",
  "cause.transient": "\u63D0\u4F9B\u65B9\u51FA\u9519\u3002",
  "cause.rate-limit": "\u8BF7\u6C42\u88AB\u9650\u6D41\u3002",
  "cause.quota-window": "\u914D\u989D\u5DF2\u7528\u5B8C\u3002",
  "cause.balance": "\u4F59\u989D\u4E0D\u8DB3\u3002",
  "cause.undelivered": "\u4E0A\u4E00\u6B21\u7EE7\u7EED\u672A\u80FD\u5F00\u59CB\u3002",
  "cause.goal-owed": "\u76EE\u6807\u88AB\u4E2D\u65AD\u3002",
  "cause.children-cut-off": "\u5B50\u4EE3\u7406\u88AB\u4E2D\u65AD\u3002",
  "cause.restart-done": "\u91CD\u542F\u5DF2\u5B8C\u6210\u3002",
  "cause.provider-back": "\u63D0\u4F9B\u65B9\u5DF2\u6062\u590D\u3002",
  "cause.slow-retry": "\u63D0\u4F9B\u65B9\u53EF\u7528\uFF0C\u4F46\u62D2\u7EDD\u4E86\u6B64\u4EFB\u52A1\u3002",
  "cause.truncated": "\u56DE\u7B54\u8FBE\u5230\u4E86\u8F93\u51FA\u4E0A\u9650\u3002",
  "cause.no-answer": "\u6A21\u578B\u6CA1\u6709\u56DE\u7B54\u5C31\u7ED3\u675F\u4E86\u672C\u8F6E\u3002",
  "cause.printed-call": "\u6A21\u578B\u628A\u5DE5\u5177\u8C03\u7528\u5199\u6210\u4E86\u6587\u672C\u3002",
  "cause.open-todos": "\u672C\u8F6E\u7ED3\u675F\u65F6\u4ECD\u6709\u5F85\u529E\u672A\u5B8C\u6210\u3002",
  "cause.credential": "API \u5BC6\u94A5\u7F3A\u5931\u6216\u88AB\u62D2\u7EDD\u3002",
  "cause.unrecognised": "\u63D0\u4F9B\u65B9\u51FA\u73B0\u4E86\u672A\u77E5\u6545\u969C\u3002",
  "cause.overflow": "\u5BF9\u8BDD\u592A\u957F\uFF0C\u5C06\u5148\u538B\u7F29\u3002",
  "cause.compacting": "\u6B63\u5728\u538B\u7F29\u5BF9\u8BDD\u3002",
  "cause.compacted": "\u5BF9\u8BDD\u5DF2\u538B\u7F29\u3002",
  "cause.model-picked": "\u4F60\u9009\u62E9\u4E86\u53E6\u4E00\u4E2A\u6A21\u578B\u3002",
  "cause.fallback": "\u6B63\u5728\u6539\u7528\u5907\u7528\u6A21\u578B\u3002",
  "cause.fallback-wait": "\u6B63\u5728\u5BFB\u627E\u5176\u4ED6\u53EF\u7528\u7684\u6A21\u578B\u3002",
  "cause.own-model": "\u6B63\u5728\u5207\u56DE\u4F60\u539F\u6765\u7684\u6A21\u578B\u3002",
  "cause.queue-grace": "\u4F60\u6392\u961F\u7684\u6D88\u606F\u5C06\u5728\u6B64\u4EFB\u52A1\u5B8C\u6210\u540E\u8FD0\u884C\u3002",
  "cause.restart-pending": "\u76EE\u6807\u6B63\u5728\u7B49\u5F85\u91CD\u542F\u3002",
  "cause.asked": "\u5DF2\u8BF7\u6C42\u7EE7\u7EED\u3002",
  "cause.running": "\u5F53\u524D\u4E00\u8F6E\u4ECD\u5728\u8FD0\u884C\u3002",
  "cause.completed": "\u5DF2\u5B8C\u6210\u3002",
  "advice.completed": "\u8BF7\u67E5\u770B\u6700\u540E\u7684\u56DE\u7B54\uFF0C\u5E76\u8BF4\u660E\u5982\u4F55\u7EE7\u7EED\u3002",
  "cause.answered": "\u5DF2\u5B8C\u6210\u3002",
  "cause.no-turn": "\u8FD9\u91CC\u8FD8\u6CA1\u6709\u8FD0\u884C\u8FC7\u4EFB\u52A1\u3002",
  "cause.goal-armed": "\u76EE\u6807\u6B63\u5728\u8FDB\u884C\u3002",
  "cause.queued": "\u4F60\u6709\u6D88\u606F\u5728\u6392\u961F\u3002",
  "advice.queued": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u5373\u53EF\u8FD0\u884C\u3002",
  "cause.question": "\u6709\u95EE\u9898\u7B49\u5F85\u56DE\u7B54\u3002",
  "advice.live.question": "\u8BF7\u5728\u4F1A\u8BDD\u4E2D\u4F5C\u7B54\u3002",
  "advice.live.plan-review": "\u8BF7\u6253\u5F00\u4F1A\u8BDD\u5BA1\u9605\u3002",
  "advice.live.approval": "\u8BF7\u6253\u5F00\u4F1A\u8BDD\uFF0C\u5141\u8BB8\u6216\u62D2\u7EDD\u5B83\u3002",
  "advice.question": "\u8BF7\u5728\u4F1A\u8BDD\u4E2D\u4F5C\u7B54\u3002",
  "cause.plan-review": "\u6709\u8BA1\u5212\u7B49\u5F85\u5BA1\u9605\u3002",
  "advice.plan-review": "\u8BF7\u5728\u4F1A\u8BDD\u4E2D\u56DE\u590D\u3002",
  "cause.approval": "\u6709\u5DE5\u5177\u8C03\u7528\u9700\u8981\u4F60\u6279\u51C6\u3002",
  "advice.approval": "\u8BF7\u5728\u4F1A\u8BDD\u4E2D\u8BF4\u660E\u662F\u5426\u5141\u8BB8\u3002",
  "cause.stopped": "\u4F60\u505C\u6B62\u4E86\u4E0A\u4E00\u8F6E\u3002",
  "cause.aborted": "\u4E0A\u4E00\u8F6E\u88AB\u4E2D\u6B62\uFF0C\u4F46\u4E0D\u662F\u4F60\u505C\u6B62\u7684\u3002",
  "cause.ended": "\u4E0A\u4E00\u8F6E\u63D0\u524D\u7ED3\u675F\u3002",
  "cause.permanent": "\u4EFB\u52A1\u5931\u8D25\uFF0C\u4E14\u65E0\u6CD5\u9760\u7B49\u5F85\u89E3\u51B3\u3002",
  "advice.permanent": "\u8BF7\u89E3\u51B3\u539F\u56E0\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.cancelled": "\u4F60\u53D6\u6D88\u4E86\u81EA\u52A8\u7EE7\u7EED\u3002",
  "cause.attempts": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u6BCF\u6B21\u7EE7\u7EED\u90FD\u5931\u8D25\u4E86\u3002",
  "advice.attempts": "\u8BF7\u68C0\u67E5\u63D0\u4F9B\u65B9\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.funds": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u4F59\u989D\u6216\u914D\u989D\u4ECD\u7136\u4E0D\u8DB3\u3002",
  "advice.funds": "\u8BF7\u5145\u503C\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.silent-kill": "\u4E0A\u4E00\u6B21\u7EE7\u7EED\u5C1A\u65E0\u56DE\u590D\uFF0CDSH \u5C31\u9000\u51FA\u4E86\u3002",
  "advice.silent-kill": "\u8BF7\u67E5\u660E\u539F\u56E0\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.restart-loop": "DSH \u5728\u6B64\u4EFB\u52A1\u4E2D\u53CD\u590D\u9000\u51FA\u3002",
  "advice.restart-loop": "\u8BF7\u67E5\u660E\u539F\u56E0\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.budget": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u591A\u6B21\u7EE7\u7EED\u5747\u65E0\u8FDB\u5C55\u3002",
  "advice.budget": "\u8BF7\u68C0\u67E5\u63D0\u4F9B\u65B9\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.total-budget": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u81EA\u4F60\u4E0A\u6B21\u53D1\u8A00\u4EE5\u6765\u7EE7\u7EED\u6B21\u6570\u8FC7\u591A\u3002",
  "cause.token-budget": "\u5DF2\u505C\u6B62\uFF1A\u6B64\u4EFB\u52A1\u7528\u5B8C\u4E86 token \u9650\u989D\uFF08maxTokensPerPrompt\uFF09\u3002",
  "advice.token-budget": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u518D\u7528\u540C\u6837\u591A\u3002",
  "cause.keeps-truncating": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u56DE\u7B54\u603B\u662F\u8FBE\u5230\u8F93\u51FA\u4E0A\u9650\u3002",
  "advice.keeps-truncating": "\u8BF7\u8BA9\u6A21\u578B\u5206\u5C0F\u6BB5\u8F93\u51FA\uFF0C\u6216\u8C03\u9AD8\u4E0A\u9650\u3002",
  "cause.never-answers": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u6A21\u578B\u518D\u6B21\u6CA1\u6709\u56DE\u7B54\u3002",
  "advice.never-answers": "\u8BF7\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\uFF0C\u6216\u9009\u62E9\u53E6\u4E00\u4E2A\u6A21\u578B\u3002",
  "cause.todos-unchanged": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u4ECD\u6709\u5F85\u529E\uFF0C\u4E0A\u6B21\u7EE7\u7EED\u540E\u4E5F\u6CA1\u6709\u53D8\u5316\u3002",
  "advice.todos-unchanged": "\u8BF7\u67E5\u770B\u6700\u540E\u7684\u56DE\u7B54\uFF1A\u6A21\u578B\u53EF\u80FD\u9700\u8981\u4F60\u7684\u5E2E\u52A9\u3002",
  "cause.todo-nudges": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u7EE7\u7EED\u4E09\u6B21\u540E\u4ECD\u6709\u5F85\u529E\u672A\u5B8C\u6210\u3002",
  "cause.keeps-overflowing": "\u5DF2\u505C\u6B62\u5C1D\u8BD5\uFF1A\u538B\u7F29\u4E24\u6B21\u540E\u5BF9\u8BDD\u4ECD\u7136\u592A\u957F\u3002",
  "advice.keeps-overflowing": "\u8BF7\u9009\u62E9\u4E0A\u4E0B\u6587\u66F4\u5927\u7684\u6A21\u578B\uFF0C\u6216\u65B0\u5EFA\u4F1A\u8BDD\u3002",
  "cause.cannot-compact": "\u5BF9\u8BDD\u592A\u957F\uFF0C\u4E14\u65E0\u6CD5\u538B\u7F29\u3002",
  "advice.cannot-compact": "\u8BF7\u9009\u62E9\u4E0A\u4E0B\u6587\u66F4\u5927\u7684\u6A21\u578B\uFF0C\u6216\u65B0\u5EFA\u4F1A\u8BDD\u3002",
  "cause.too-far": "\u4E0D\u518D\u7B49\u5F85\uFF1A\u8DDD\u4E0B\u6B21\u53EF\u91CD\u8BD5\u7684\u65F6\u95F4\u592A\u4E45\u3002",
  "advice.too-far": "\u8BF7\u5230\u65F6\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\uFF0C\u6216\u9009\u62E9\u53E6\u4E00\u4E2A\u6A21\u578B\u3002",
  "cause.waited-out": "\u5DF2\u505C\u6B62\u7B49\u5F85\uFF1A\u63D0\u4F9B\u65B9\u4E00\u76F4\u672A\u6062\u590D\u3002",
  "advice.waited-out": "\u8BF7\u5728\u5B83\u6062\u590D\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.work-refused": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u63D0\u4F9B\u65B9\u4E00\u76F4\u62D2\u7EDD\u6B64\u4EFB\u52A1\u3002",
  "advice.work-refused": "\u8BF7\u4F7F\u7528 /compact\uFF0C\u6216\u9009\u62E9\u53E6\u4E00\u4E2A\u6A21\u578B\u3002",
  "cause.top-up": "\u4F59\u989D\u4E0D\u8DB3\u3002",
  "advice.top-up": "\u8BF7\u5145\u503C\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.out-of-rounds": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u76EE\u6807\u7684\u8F6E\u6570\u5DF2\u7528\u5B8C\u3002",
  "advice.out-of-rounds": "\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u53EF\u518D\u7ED9\u5B83\u4E00\u8F6E\u3002",
  "cause.provider-late": "\u6B63\u5728\u7B49\u5F85\u63D0\u4F9B\u65B9\u52A0\u8F7D\u3002",
  "cause.no-adapter": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u63D0\u4F9B\u65B9\u672A\u914D\u7F6E\u3002",
  "advice.no-adapter": "\u91CD\u65B0\u914D\u7F6E\u540E\uFF0C\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "cause.no-project": "\u9879\u76EE\u6587\u4EF6\u5939\u4E0D\u5B58\u5728\u3002",
  "advice.no-project": "\u6587\u4EF6\u5939\u6062\u590D\u540E\uFF0C\u4EFB\u52A1\u4F1A\u81EA\u52A8\u7EE7\u7EED\u3002",
  "cause.too-large": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4F1A\u8BDD\u8FC7\u5927\uFF0C\u65E0\u6CD5\u5B89\u5168\u52A0\u8F7D\u3002",
  "advice.too-large": "\u6253\u5F00\u5B83\uFF0C\u4EFB\u52A1\u5C31\u4F1A\u7EE7\u7EED\u3002",
  "cause.own-state": "\u63D2\u4EF6\u65E0\u6CD5\u8BFB\u53D6\u6216\u4FDD\u5B58\u81EA\u5DF1\u7684\u6587\u4EF6\u3002",
  "advice.own-state": "\u8BF7\u68C0\u67E5 DSH \u4E3B\u76EE\u5F55\u7684\u78C1\u76D8\u7A7A\u95F4\u548C\u6743\u9650\u3002",
  "cause.send-failed": "\u5DF2\u505C\u6B62\u91CD\u8BD5\uFF1A\u7EE7\u7EED\u6D88\u606F\u65E0\u6CD5\u53D1\u9001\u3002",
  "advice.send-failed": "\u8BF7\u89E3\u51B3\u539F\u56E0\u540E\u70B9\u51FB\u201C\u7EE7\u7EED\u201D\u3002",
  "cause.archived": "\u6B64\u4F1A\u8BDD\u5DF2\u5F52\u6863\u3002",
  "cause.subagent": "\u8FD9\u662F\u5B50\u4EE3\u7406\uFF0C\u662F\u5426\u7EE7\u7EED\u7531\u7236\u4F1A\u8BDD\u51B3\u5B9A\u3002",
  "cause.disabled": "\u6240\u6709\u4F1A\u8BDD\u90FD\u5DF2\u5173\u95ED\u81EA\u52A8\u7EE7\u7EED\u3002",
  "advice.disabled": "\u53EF\u5728\u201C\u8BBE\u7F6E\u201D\u7684\u201C\u63D2\u4EF6\u201D\u91CC\u91CD\u65B0\u5F00\u542F\u3002",
  "cause.off": "\u6B64\u4F1A\u8BDD\u5DF2\u5173\u95ED\u81EA\u52A8\u7EE7\u7EED\u3002",
  "advice.off": "\u8F93\u5165 /autoresume on \u53EF\u91CD\u65B0\u5F00\u542F\u3002",
  "cause.too-old": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4E2D\u65AD\u65F6\u95F4\u8FC7\u4E45\u3002",
  "cause.before-upgrade": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u6B64\u4EFB\u52A1\u5728\u63D2\u4EF6\u5347\u7EA7\u524D\u5DF2\u505C\u6B62\u3002",
  "cause.goal-inactive": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u76EE\u6807\u5DF2\u4E0D\u5728\u8FDB\u884C\u4E2D\u3002",
  "advice.goal-inactive": "\u8F93\u5165 /goal resume \u53EF\u91CD\u65B0\u5F00\u59CB\u3002",
  "cause.loaded-elsewhere": "\u53E6\u4E00\u4E2A DSH \u8FDB\u7A0B\u5DF2\u6253\u5F00\u6B64\u4F1A\u8BDD\u3002",
  "cause.written-elsewhere": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u53E6\u4E00\u4E2A\u8FDB\u7A0B\u5199\u5165\u8FC7\u6B64\u4F1A\u8BDD\u3002",
  "cause.other-profile": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4E0A\u6B21\u4E0D\u662F\u5728\u5F53\u524D profile \u4E2D\u8FD0\u884C\u7684\u3002",
  "cause.moved-on": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u4F60\u5DF2\u8F6C\u5230\u53E6\u4E00\u4E2A\u4F1A\u8BDD\u3002",
  "cause.not-target": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1AtargetSessionId \u6307\u5B9A\u4E86\u5176\u4ED6\u4F1A\u8BDD\u3002",
  "cause.not-watching": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1AliveWatch \u6216 scanMode \u5DF2\u5173\u95ED\u3002",
  "cause.grace-over": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u5DF2\u8D85\u8FC7 bootGraceMs\u3002",
  "cause.dry-run": "dryRun \u5DF2\u5F00\u542F\uFF0C\u4E0D\u4F1A\u53D1\u9001\u4EFB\u4F55\u6D88\u606F\u3002",
  "cause.just-sent": "\u521A\u521A\u5DF2\u53D1\u9001\u8FC7\u7EE7\u7EED\u3002",
  "cause.unreadable": "\u4E0D\u4F1A\u81EA\u52A8\u7EE7\u7EED\uFF1A\u65E0\u6CD5\u8BFB\u53D6\u4F1A\u8BDD\u65E5\u5FD7\u3002",
  "advice.unreadable": "\u8BF7\u8FD0\u884C dsh-autoresume explain \u67E5\u770B\u539F\u56E0\u3002",
  "cause.log-gone": "\u4F1A\u8BDD\u65E5\u5FD7\u5DF2\u88AB\u5220\u9664\u3001\u79FB\u52A8\u6216\u66FF\u6362\u3002",
  "advice.log-gone": "\u8BF7\u65B0\u5EFA\u4F1A\u8BDD\u3002\u5728\u6B64\u4F1A\u8BDD\u4E2D\u7EE7\u7EED\u8F93\u5165\u53EF\u80FD\u5BFC\u81F4 DSH \u65E0\u6CD5\u542F\u52A8\u3002"
};

// src/words/server.ts
var SAY = {
  en: translator({ ...en, ...repliesEn }),
  zh: translator({ ...zh, ...repliesZh })
};

// src/words/times.ts
var formats = /* @__PURE__ */ new Map();
function timeOfDay(t, at, { now, locale = t("language") }) {
  const today = new Date(at).toDateString() === new Date(now).toDateString();
  const day = today ? {} : { month: "short", day: "numeric" };
  const key = [locale, today, new Date(at).getTimezoneOffset()].join();
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...day, hour: "numeric", minute: "2-digit" });
  formats.set(key, format);
  return Number.isNaN(new Date(at).getTime()) ? "?" : format.format(at);
}
function duration(t, ms, withSeconds = ms < 12 * 6e4) {
  const seconds = Math.ceil(ms / 1e3);
  const minutes = Math.floor(seconds / 60);
  if (seconds < 60) return t("seconds", { seconds });
  if (withSeconds) return t("minutes", { minutes, seconds: seconds % 60 });
  return minutes < 60 ? t("whole-minutes", { minutes }) : t("hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

// src/words/sentences.ts
var SECOND_TO_THE_FAILURE = ["attempts", "funds"];
var NO_ADVICE = [
  ...["no-turn", "running", "goal-armed", "just-sent", "archived"],
  ...["subagent", "loaded-elsewhere", "dry-run"]
];
var SOON_MS = 2 * 6e4;
var LONG_WAIT_MS = 12 * 6e4;
var isKey = (key) => Object.hasOwn(en, key);
var wordsFor = (t, key, values) => isKey(key) ? t(key, values) : void 0;
var joined = (t, ...sentences) => sentences.filter(Boolean).join(t("gap"));
var counted = (t, key, count = 0) => count > 0 ? t(`${key}.${count === 1 ? "one" : "many"}`, { count }) : void 0;
var isFinished2 = ({ code }) => code === "completed" || code === "answered";
var causeOfCode = (t, code) => wordsFor(t, `cause.${code}`) ?? t("cause.unknown", { code });
function causeOf(t, told, { now }) {
  const { code, action, failureClass, behind, quietSince, openTodos, goalPhase } = told;
  const shown = action !== "none" && failureClass && SECOND_TO_THE_FAILURE.includes(code) ? failureClass : code;
  if (isFinished2(told) && told.standing === "running") return t("background");
  const cause = isFinished2(told) && goalPhase === "blocked" ? t("goal-blocked") : causeOfCode(t, shown);
  const quiet = quietSince !== void 0 && t("quiet", { left: duration(t, now - quietSince, false) });
  return joined(t, behind && causeOfCode(t, behind), cause, isFinished2(told) && counted(t, "todos", openTodos), quiet);
}
function adviceOf(t, told) {
  const { code, action, standing, failureClass } = told;
  if (isFinished2(told)) return standing === "needs-you" ? t("advice.completed") : void 0;
  if (action !== "none") {
    if (failureClass === "balance") return standing === "waiting" ? void 0 : t("ends.balance");
    return code === "credential" || code === "queue-grace" ? t(`ends.${code}`) : void 0;
  }
  if (told.state === "running") return wordsFor(t, `advice.live.${code}`);
  if (code === "waited-out" && failureClass === "balance") return t("advice.funds");
  if (code === "waited-out" && failureClass === "permanent") return t("advice.permanent");
  if (NO_ADVICE.includes(code) || isKey(`ends.${code}`)) return void 0;
  return wordsFor(t, `advice.${code}`) ?? (isKey(`cause.${code}`) ? t("advice.go-on") : void 0);
}
function when(t, verb, at, reader, stated = false) {
  const leftMs = at - reader.now;
  if (leftMs <= 0) return t(`${verb}.due`);
  const values = { left: duration(t, leftMs), time: timeOfDay(t, at, reader) };
  if (!reader.ticking) return t(leftMs < SOON_MS && !reader.lasting ? `${verb}.in` : `${verb}.at`, values);
  return t(stated || leftMs >= LONG_WAIT_MS ? `${verb}.in-at` : `${verb}.in`, values);
}
var nextCheckAt = ({ action, checkAt, dueAt }) => action === "probe" || checkAt === void 0 ? checkAt ?? dueAt : Math.min(checkAt, dueAt ?? checkAt);
function nextOf(t, told, reader) {
  const { code, action, dueAt = reader.now, checkAt, resetAt = 0 } = told;
  const advice = adviceOf(t, told);
  const resets = resetAt > reader.now && t("resets", { time: timeOfDay(t, resetAt, reader) });
  if (action === "none") return joined(t, code === "too-far" && resets, advice ?? wordsFor(t, `ends.${code}`));
  const isUnpaid = told.failureClass === "balance" && advice !== void 0;
  if (action !== "probe" && !isUnpaid) {
    return joined(
      t,
      when(t, "continue", dueAt, reader, !!resets),
      advice ?? (checkAt !== void 0 && t("continue.sooner"))
    );
  }
  const ends = advice ?? wordsFor(t, `ends.${code}`) ?? t("ends.provider");
  return joined(t, resets, ends, !reader.lasting && when(t, "check", nextCheckAt(told) ?? dueAt, reader));
}
var describeStatus = (t, told, reader) => ({
  cause: causeOf(t, told, reader),
  next: nextOf(t, told, reader) || void 0
});
function describeFallback(t, fallback, reader) {
  const { model, ownModel, since, cause, tokens, back, resetAt = reader.now } = fallback;
  return {
    cause: t("fallback.on", { model, time: timeOfDay(t, since, reader) }),
    next: joined(
      t,
      wordsFor(t, `fallback.cause.${cause}`, { ownModel }),
      t("fallback.tokens", { tokens: tokens.toLocaleString(t("language")) }),
      wordsFor(t, `fallback.back.${back}`, { time: timeOfDay(t, resetAt, reader) })
    )
  };
}
var describeRescues = (t, { continues, compactions, moves }) => joined(
  t,
  counted(t, "did.continues", continues),
  counted(t, "did.compactions", compactions),
  counted(t, "did.moves", moves)
);
var titleOf = (t, id, title) => title || t("untitled", { id: id.slice(-6) });

// src/own-state/processes.ts
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
var nameOfProcess = ({ pid, start }) => `${pid}.${start}`;
function parseProcess(recordName) {
  const [, pid, start] = /\.([1-9]\d*)\.([\w-]+)$/.exec(recordName) ?? [];
  return start ? { pid: Number(pid), start } : void 0;
}
var START_SLACK_MS = 2e3;
var LOOKUP_LASTS_MS = 6e4;
var LOOKUP_TIMEOUT_MS = 1e4;
function exists(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === "EPERM";
  }
}
function linuxStart(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").slice(0, 8);
    return state === "Z" ? "ended" : `${boot}-${fields[18]}`;
  } catch {
    return void 0;
  }
}
async function reportedStart(pid, platform) {
  const script = `(Get-Process -Id ${pid}).StartTime.ToUniversalTime().ToString('s')`;
  const [command, ...args] = platform === "win32" ? ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", script] : ["ps", "-o", "lstart=", "-p", String(pid)];
  const options = { env: { ...process.env, LC_ALL: "C", TZ: "UTC" }, timeout: LOOKUP_TIMEOUT_MS, windowsHide: true };
  const { stdout } = await promisify(execFile)(command, args, options).catch(() => ({ stdout: "" }));
  return Date.parse(stdout.trim() + (platform === "win32" ? "Z" : " UTC"));
}
var OWN_TICKS = process.platform === "linux" ? linuxStart(process.pid) : void 0;
function systemProcesses(platform = process.platform) {
  const startedAt = Math.round(performance.timeOrigin);
  const ownTicks = platform === "linux" ? OWN_TICKS : void 0;
  const lookups = /* @__PURE__ */ new Map();
  return {
    self: { pid: process.pid, start: ownTicks ?? String(startedAt) },
    startedAt,
    async isAlive({ pid, start }) {
      if (!exists(pid)) return false;
      if (Number.isNaN(Number(start))) return (linuxStart(pid) ?? start) === start;
      const key = `${pid}.${start}`;
      let lookup = lookups.get(key);
      if (!lookup || Date.now() - lookup.at > LOOKUP_LASTS_MS) {
        lookups.set(key, lookup = { at: Date.now(), start: reportedStart(pid, platform) });
      }
      return !(await lookup.start > Number(start) + START_SLACK_MS);
    }
  };
}

// src/own-state/attempts.ts
import { z as z3 } from "zod";

// src/log/limits.ts
var MIB = 1024 * 1024;
var LIMITS = {
  format: 4,
  headerBytes: 16 * 1024,
  rowBytes: 64 * MIB,
  /** A block decodes to 128 KiB at most, so this caps a frame at 1 GiB before any of it is decoded. */
  frameBlocks: 8192,
  frameRows: 1e6,
  /** The most that RFC 8878 asks a decoder to support. The host uses 2 MiB. */
  windowBytes: 8 * MIB
};
var inMiB = (bytes) => `${Math.ceil(bytes / MIB)} MiB`;

// src/core/obstacles.ts
var MOST_LOST_ATTEMPTS = 2;
var LOST_WAKE = { code: "silent-kill", detail: "DSH stopped while it was loading this session" };
var PROJECT_CHECK_MS = 5 * SECOND;
function whyNotWoken(situation) {
  const { size, lostWakes = 0, now } = situation;
  if (size && size.bytes > size.limit) {
    return { code: "too-large", detail: `${inMiB(size.bytes)}, and the limit is ${inMiB(size.limit)}` };
  }
  if (lostWakes >= MOST_LOST_ATTEMPTS) return LOST_WAKE;
  return lostWakes > 0 && now < stayedUpAt(situation) ? { ...LOST_WAKE, recheckAt: stayedUpAt(situation) } : void 0;
}
function whyNotTried({ deliveries, settings, loaded, now }) {
  if (!deliveries) return void 0;
  const { failingForMs, refusal, waitMs, cause } = deliveries;
  if (refusal && loaded) return void 0;
  if (failingForMs > settings.maxWaitMs) return { code: "send-failed", detail: cause };
  return refusal && waitMs > 0 ? { code: refusal, detail: cause, recheckAt: now + waitMs } : void 0;
}
function obstacleOf(situation, startsWork) {
  const { projectMissing, loaded, request, now } = situation;
  if (projectMissing && (startsWork || !loaded)) return { code: "no-project", recheckAt: now + PROJECT_CHECK_MS };
  return (loaded ? void 0 : whyNotWoken(situation)) ?? (request ? void 0 : whyNotTried(situation));
}
function nextTry({ deliveries, request, now }) {
  return deliveries?.waitMs && !deliveries.refusal && !request ? now + deliveries.waitMs : 0;
}

// src/own-state/attempts.ts
var attemptSchema = z3.object({ session: z3.string() });
var Attempts = class {
  /** How many attempts are under way for each of this process's records. */
  #underWay = /* @__PURE__ */ new Map();
  #records;
  #processes;
  constructor(open, processes, later) {
    this.#records = new Kept(open("attempts", attemptSchema), whole(attemptSchema), later);
    this.#processes = processes;
  }
  /** Throws `OwnStateFault`, and does no work, unless the note of it is on the disk. */
  async during(id, kind, work) {
    const name = `${nameOf2(id)}.${kind}.${nameOfProcess(this.#processes.self)}`;
    this.#underWay.set(name, (this.#underWay.get(name) ?? 0) + 1);
    try {
      if (!this.#records.update(name, { session: id })) throw new OwnStateFault("the attempt cannot be noted");
      return await work();
    } finally {
      const count = this.#underWay.get(name) ?? 0;
      if (count > 1) this.#underWay.set(name, count - 1);
      else if (count === 1) this.#end(name);
    }
  }
  /** A graceful exit is no crash. */
  endAll() {
    for (const name of this.#underWay.keys()) this.#end(name);
  }
  async lost(id, kind) {
    return (await this.#lostNames(id, kind)).length;
  }
  /** Whether a living process is making one, given how many are `lost`. */
  isUnderWayElsewhere(id, kind, lost) {
    return this.#names(`${nameOf2(id)}.${kind}.`).filter((name) => !this.#underWay.has(name)).length > lost;
  }
  /** The host has come through an attempt of this kind. */
  async forgive(id, kind) {
    for (const name of await this.#lostNames(id, kind).catch(() => [])) this.#records.remove(name);
  }
  forget(id) {
    for (const name of this.#names(`${nameOf2(id)}.`)) this.#records.remove(name);
  }
  /** Forgets those from before `time`, unless their session could still be tried. */
  prune(time, inUse) {
    for (const name of this.#records.olderThan(time)) {
      const id = this.#records.read(name)?.session;
      const final = id !== void 0 && this.#names(`${nameOf2(id)}.read.`).length >= MOST_LOST_ATTEMPTS;
      if (id !== void 0 && !inUse(id) && !final) this.#records.remove(name);
    }
  }
  #end(name) {
    this.#underWay.delete(name);
    this.#records.update(name, { session: void 0 });
  }
  #names(prefix) {
    return this.#records.names().filter((name) => name.startsWith(prefix));
  }
  async #lostNames(id, kind) {
    const lost = [];
    for (const name of this.#names(`${nameOf2(id)}.${kind}.`)) {
      const maker = parseProcess(name);
      if (maker && !await this.#processes.isAlive(maker)) lost.push(name);
    }
    return lost;
  }
};

// src/own-state/owners.ts
import { z as z4 } from "zod";
var claimSchema = z4.object({ session: z4.string() });
var lapseSchema = z4.object({ at: z4.number() });
var LAST_WRITES_MS = 5e3;
var Owners = class {
  /** This process, as notes name it. */
  process;
  #records;
  #processes;
  #now;
  #held = /* @__PURE__ */ new Set();
  /** When a claim on each session last lapsed. Whoever removes the claim leaves this for the other hosts. */
  #lapses;
  constructor(open, processes, now, later) {
    this.process = nameOfProcess(processes.self);
    this.#records = new Kept(open("claims", claimSchema), whole(claimSchema), later);
    this.#lapses = new Kept(open("lapses", lapseSchema), whole(lapseSchema), later);
    this.#processes = processes;
    this.#now = now;
  }
  /** Gives false while other processes cannot see the claim. */
  hold(id) {
    this.#held.add(id);
    return this.#records.update(this.#ownName(id), { session: id });
  }
  release(id) {
    this.#held.delete(id);
    this.#records.update(this.#ownName(id), { session: void 0 });
  }
  /** Releases a session that this process has written to. */
  leave(id) {
    this.#lapses.update(nameOf2(id), { at: this.#now() + LAST_WRITES_MS });
    this.release(id);
  }
  /** Gives false when another live process has claimed the session too, and rejects where that cannot be ruled out. */
  async acquire(id) {
    const heldBefore = this.#held.has(id);
    let won = false;
    try {
      if (!this.hold(id)) throw new OwnStateFault("the claim on the session cannot be saved");
      return won = !await this.isHeldElsewhere(id);
    } finally {
      if (!won && !heldBefore) this.release(id);
    }
  }
  async isHeldElsewhere(id) {
    const prefix = `${nameOf2(id)}.`;
    const others = this.#records.names().filter((name) => name.startsWith(prefix) && name !== this.#ownName(id));
    return (await Promise.all(others.map((name) => this.#stands(name)))).includes(true);
  }
  /** Takes a process as notes name it. */
  async isAlive(process2) {
    const named = parseProcess(`.${process2}`);
    return process2 === this.process || !!named && await this.#processes.isAlive(named);
  }
  /** Writes to the session up to this time may be those of a claimant that has since died or left. */
  lapsedAt(id) {
    return this.#lapses.read(nameOf2(id))?.at ?? 0;
  }
  forget(id) {
    this.#lapses.remove(nameOf2(id));
  }
  /** Removes lapsed claims, and those that this process left behind while the plugin was unloaded. */
  async prune(horizonMs, giveWay) {
    for (const name of this.#records.names()) {
      if (!name.endsWith(`.${this.process}`)) await this.#stands(name);
      else if (![...this.#held].some((id) => this.#ownName(id) === name)) this.#records.remove(name);
      await giveWay();
    }
    for (const name of this.#lapses.olderThan(this.#now() - horizonMs)) this.#lapses.remove(name);
  }
  async #stands(name) {
    const claimant = parseProcess(name);
    if (!claimant) return false;
    if (await this.#processes.isAlive(claimant)) return true;
    this.#lapses.update(name.slice(0, name.indexOf(".")), { at: this.#now() });
    this.#records.remove(name);
    return false;
  }
  #ownName(id) {
    return `${nameOf2(id)}.${this.process}`;
  }
};

// src/core/fallback/report.ts
function tokensAway({ history: { stint } }, away) {
  const isOnFallback = isSameRoute(away.to, stint?.route) && (!!away.back || stint?.at !== away.stintAt);
  return (isOnFallback ? stint?.tokens ?? 0 : 0) + (away.subagentTokens ?? 0);
}
function wayBack(situation, away) {
  const { resetAt = 0 } = away;
  if (away.back) return { back: "next-request" };
  const keptBy = whyKeptAway(situation, away);
  if (keptBy) return { back: "on-request", keptBy };
  if (resetAt > situation.now && situation.now < probesEnd(situation, away)) return { back: "reset", resetAt };
  return { back: isHomeDown(situation, away) ? "answer" : "message" };
}
function fallbackStatus(situation) {
  const { away } = situation;
  if (!away || away.back === "picked") return void 0;
  const { to, home, since, cause, detail } = away;
  const tokens = tokensAway(situation, away);
  const why = detail === void 0 ? { cause } : { cause, detail };
  return { model: nameOf(to), ownModel: nameOf(home), since, ...why, tokens, ...wayBack(situation, away) };
}
var inTokens = (tokens) => `${tokens.toLocaleString("en")} token${tokens === 1 ? "" : "s"}`;
function describeWayBack({ back, resetAt = 0, keptBy, ownModel }) {
  if (back === "on-request") return `It stays, since ${keptBy}. /autoresume back returns it to ${ownModel}`;
  const when2 = {
    "next-request": "with the next request",
    answer: "when that answers again",
    reset: `at ${localTime(resetAt)}, or sooner if that comes back`,
    message: "with your next message"
  };
  return `It goes back to ${ownModel} ${when2[back]}`;
}
function describeFallback2(status) {
  const { model, ownModel, since, cause, detail, tokens } = status;
  return [
    `On the fallback ${model} since ${localTime(since)}, with ${inTokens(tokens)} used there`,
    `It left ${ownModel} because ${CAUSES[cause]}${detail ? ` (${detail})` : ""}`,
    describeWayBack(status)
  ];
}

// src/core/question.ts
import { z as z5 } from "zod";
var option = z5.object({ label: z5.string(), description: z5.string().optional() });
var asked = z5.union([
  z5.object({ questions: z5.array(z5.object({ question: z5.string(), options: z5.array(option).optional() })) }),
  z5.object({ plan: z5.string() })
]);
var optionLine = ({ label, description }) => description ? `- ${label}: ${description}` : `- ${label}`;
function waitingText({ kind, subject }) {
  if (kind === "approval") return subject;
  try {
    const args = asked.parse(JSON.parse(subject));
    if ("plan" in args) return args.plan;
    return args.questions.flatMap(({ question, options = [] }) => [question, ...options.map(optionLine)]).join("\n");
  } catch {
    return subject;
  }
}
var shellCall = z5.object({ command: z5.string() });
function waitingCall({ args }) {
  try {
    return shellCall.parse(JSON.parse(args ?? "")).command;
  } catch {
    return args;
  }
}

// src/core/standing.ts
var BACKGROUND_MS = 30 * MINUTE;
var WAITS = ["question", "plan-review", "approval"];
var AT_REST = {
  waiting: ["compacting", "restart-pending", "provider-late"],
  running: ["running", "goal-armed", "just-sent"],
  finished: ["completed", "answered"],
  "left-alone": [
    ...["no-turn", "stopped", "cancelled", "archived", "subagent", "off", "too-old", "before-upgrade"],
    ...["goal-inactive", "loaded-elsewhere", "written-elsewhere", "other-profile", "moved-on", "not-target"],
    ...["not-watching", "grace-over", "disabled", "dry-run", "log-gone"]
  ]
};
var isWait = (code) => WAITS.includes(code);
function standingOfCode(code) {
  const [standing = "needs-you"] = Object.entries(AT_REST).find(([, codes]) => codes.includes(code)) ?? [];
  return standing;
}
function isSettled(situation, need) {
  const { history, note, running, movedOnTo } = situation;
  const { turn } = history;
  if (running) return false;
  if (isTurnedOff(situation) && need !== "answer") return true;
  const { ending } = turn ? stopOf(history, turn, note) : {};
  const isStopped = ending?.kind === "aborted" && ending.by === "user";
  const isOthers = !!whyNotServed({ ...situation, unwatched: false });
  return isStopped || isOthers || !!movedOnTo || !!turn && isCancelled(turn, note);
}
function needOf({ history }, { code, action }) {
  const { turn, todos, counts } = history;
  if (isWait(code)) return "answer";
  if (code === "credential") return "key";
  const hasOtherHope = ["provider-back", "model-picked", "fallback", "own-model"].includes(code);
  const isUnpaid = (turn?.summary?.failure ?? turn?.failure)?.class === "balance";
  if (action !== "none") return isUnpaid && !hasOtherHope ? "payment" : void 0;
  if (standingOfCode(code) === "needs-you") return code === "top-up" ? "payment" : "gave-up";
  const isGoalStuck2 = currentPhaseOf(history) === "blocked";
  const isUnfinished = (!!todos || isGoalStuck2) && (counts.prompt.sent ?? 0) > 0;
  return standingOfCode(code) === "finished" && isUnfinished ? "unfinished" : void 0;
}
var mayAwaitBackground = ({ history: { turn, counts }, now }) => turn?.ending?.kind === "completed" && !!counts.prompt.sent && now < turn.activeAt + BACKGROUND_MS;
function standingOf(situation, planned) {
  if (planned.code === "completed" && situation.busyInBackground && mayAwaitBackground(situation))
    return { standing: "running" };
  const need = needOf(situation, planned);
  if (need && isSettled(situation, need)) return { standing: "left-alone" };
  if (need) return { standing: "needs-you", need };
  if (planned.action === "none") return { standing: standingOfCode(planned.code) };
  return { standing: situation.settings.dryRun ? "left-alone" : "waiting" };
}

// src/core/status.ts
var NEXT = {
  continue: "continuing",
  "rearm-goal": "re-arming the goal",
  "repeat-message": "sending the person's message again",
  compact: "compacting the conversation",
  probe: "probing the provider"
};
function describeStep(planned, now) {
  if (planned.action === "none") return inWords(planned);
  const later = planned.dueAt > now;
  if (planned.action !== "probe") {
    const sooner = later && planned.pace ? ", or sooner if the provider comes back" : "";
    return `${inWords(planned)}; ${NEXT[planned.action]} ${later ? `at ${localTime(planned.dueAt)}` : "now"}${sooner}`;
  }
  const from = later ? ` from ${localTime(planned.dueAt)}` : "";
  const until = Number.isFinite(planned.until) ? ` until ${localTime(planned.until)}` : "";
  return `${inWords(planned)}; ${NEXT.probe}${from}${until}`;
}
var describePlan = (planned, now) => [describeStep(planned, now), ...(planned.skipped ?? []).map((why) => `the fallback ${why}`)].join("; ");
function withTodos(planned, open) {
  if (!open || planned.state !== "completed" || planned.detail !== void 0) return planned;
  return { ...planned, detail: open === 1 ? "1 todo is open" : `${open} todos are open` };
}
var waitingOf = ({ history: { turn }, note }) => turn && waitOf(turn, note);
function waitKeyOf(situation) {
  const wait = waitingOf(situation);
  return wait && `${situation.history.turn?.stepAt}.${wait.id}`;
}
function behindQueue({ history, settings, note }, { code }) {
  if (code !== "queued" && code !== "queue-grace") return void 0;
  const ofTurn = stateOfTurn(history, settings, note);
  return ofTurn.state === "completed" || ofTurn.code === "no-turn" ? void 0 : ofTurn;
}
function withAdvice(status) {
  const entries = Object.entries({ ...status, next: adviceOf(SAY.en, status) });
  return Object.fromEntries(entries.filter(([, value]) => value !== void 0));
}
function statusOf(situation, bare) {
  const { history, settings, now, running } = situation;
  const { turn } = history;
  const openTodos = running ? void 0 : history.todos?.open;
  const behind = behindQueue(situation, bare);
  const planned = withTodos({ ...bare, detail: bare.detail ?? behind?.detail }, openTodos);
  const wait = waitingOf(situation);
  return withAdvice({
    sessionId: history.header.id,
    standing: standingOf(situation, bare).standing,
    state: running ? "running" : planned.code === "log-gone" ? "unreadable" : planned.state,
    code: planned.code,
    reason: describePlan(planned, now) + (settings.dryRun && planned.action !== "none" ? " (dryRun: nothing is done)" : ""),
    detail: planned.detail,
    behind: behind?.code,
    action: planned.action,
    dueAt: planned.action === "none" ? void 0 : planned.dueAt,
    resetAt: turn && statedTime({ failure: turn.failure, at: turn.activeAt }),
    failureClass: turn?.failure?.class,
    openTodos,
    goalPhase: currentPhaseOf(history),
    waitingFor: wait && waitingText(wait),
    waitingCall: wait && waitingCall(wait),
    fallback: fallbackStatus(situation),
    skipped: planned.skipped?.length ? planned.skipped : void 0
  });
}
function bareStatus(sessionId, state, why) {
  const { code, detail } = why;
  return withAdvice({
    sessionId,
    standing: standingOfCode(code),
    state,
    code,
    detail,
    reason: inWords(why),
    action: "none"
  });
}
var unreadableStatus = (sessionId, why) => bareStatus(sessionId, "unreadable", why);

// src/core/entry.ts
var NO_RESCUES = { continues: 0, compactions: 0, moves: 0 };
var projectOf = ({ cwd }) => cwd && oneLine(cwd.split(/[\\/]/).findLast(Boolean) ?? cwd, 60);
function rescuesOf({ history, settings }) {
  const { sent = 0, compactions, routes = [], since } = history.counts.prompt;
  const moves = isFallbackOn(settings) && since !== void 0 ? routes.reduce((sum, { arrivals }) => sum + arrivals, 0) : 0;
  return { continues: sent, compactions, moves };
}
function entryOf(situation, planned, status = statusOf(situation, planned)) {
  const { header, title, turn, counts } = situation.history;
  const at = turn?.activeAt ?? header.createdAt;
  const known = {
    status,
    title,
    project: projectOf(header),
    at,
    rescues: rescuesOf(situation),
    rescuedSince: counts.prompt.since
  };
  const { standing, need } = standingOf(situation, planned);
  if (standing !== "needs-you" && standing !== "waiting") return known;
  const trouble = turn?.failure && counts.troubleSince || { turn: turn?.number, at };
  const subject = need === "answer" ? waitKeyOf(situation) : trouble.turn;
  return { ...known, stop: `${need ?? standing}:${subject}`, stoppedAt: need === "answer" ? at : trouble.at };
}

// src/core/remedies/remedy.ts
var routingOf = ({ routeUntil, lookout, move, skipped }) => ({
  routeUntil,
  lookout,
  move,
  skipped
});

// src/core/situation.ts
function actsFrom({ host, settings, now }) {
  return now < host.readyAt ? now : host.readyAt + settings.initialDelayMs;
}

// src/core/restoration.ts
function isStale({ history: { person }, note: { dropped } }) {
  if (!dropped || !person || dropped.messages.some(({ message }) => message.id === person.id)) return false;
  return dropped.personAt === void 0 ? person.at > dropped.at : person.at !== dropped.personAt;
}
function mayWake(situation) {
  const { history, settings, note, now } = situation;
  const { dropped } = note;
  if (!dropped?.awake || isTurnedOff(situation) || isStale(situation) || now - dropped.at > settings.scanWindowMs)
    return false;
  return dropped.behindTurn === void 0 || stateOfTurn(history, settings, note).state === "completed";
}
function restorationOf(situation, workPlanned) {
  const { history, settings, note, now, loaded } = situation;
  if (!note.dropped && swallowedIds(situation).length === 0) return void 0;
  if (situation.elsewhere || now < actsFrom(situation)) return void 0;
  if (situation.running) return isStale(situation) ? void 0 : "wake";
  if (workPlanned || situation.goalArmed) return void 0;
  const served = !whyNotServed(situation);
  if (served && mayWake(situation)) return "wake";
  return loaded || served && now - (history.turn?.activeAt ?? 0) <= settings.scanWindowMs ? "park" : void 0;
}
function overtakesOwed(situation, { id, from }) {
  const { history, note } = situation;
  const dropped = (note.dropped?.messages ?? []).map(({ message }) => message);
  const isPutBack = [...dropped, ...history.turn?.claimed ?? []].some((owed) => owed.id === id);
  if (isPutBack || isStale(situation)) return false;
  if (from === "person" && dropped.length > 0) return true;
  const startsTurn = from === "person" || history.inbox["next-turn"].some((queued) => queued.id === id);
  return startsTurn && swallowedIds(situation).length > 0;
}
function isGoalStuck(situation) {
  const last = situation.history.inbox["next-turn"].at(-1);
  return !!situation.goalArmed && !situation.running && !!last && last.from !== "goal" && situation.elsewhere !== "loaded";
}
var queueErrandOf = (situation, workPlanned) => isGoalStuck(situation) ? "start" : restorationOf(situation, workPlanned);
function isReply({ history: { turn, inbox }, note, running }, message) {
  if (running || !turn || !waitOf(turn, note) || !isFromPerson(message)) return false;
  const dropped = (note.dropped?.messages ?? []).map((entry) => entry.message);
  const isPutBack = [...dropped, ...inbox.lost, ...inbox.discarded].some(({ id }) => id === message.id);
  return !isPutBack && queuedIn(inbox).every(({ id, typedAfter }) => id === message.id || typedAfter !== turn.number);
}

// src/core/plan.ts
var PROVIDER_WAIT_MS = MINUTE;
var DOUBLE_CLICK_MS = SECOND;
var RESTART_CHECK_MS = SECOND;
var isDue = (planned, now) => planned.action !== "none" && planned.action !== "probe" && planned.dueAt <= now;
var hasErrand = (planned, now) => planned.action === "none" ? !!planned.queue : isDue(planned, now);
var rest = ({ code, detail }, recheckAt) => ({ action: "none", code, detail, recheckAt });
var ageing = (limit = Infinity) => ({ lookout: { routes: [], recheckAt: limit + 1 } });
function caseOf(situation, { tripped }) {
  const { history, note, setBackMs = 0 } = situation;
  const { turn } = history;
  if (!turn) return void 0;
  const stop = { ...stopOf(history, turn, note), cutChildren: untoldChildren(situation) };
  const later = isFinished(stop) ? stop.cutChildren.map((child) => child.at) : [];
  return { ...situation, turn, tripped, stop: { ...stop, at: Math.max(stop.at - setBackMs, ...later) } };
}
function dueOf(at, remedy) {
  const { history, settings, stop, turn, note } = at;
  if (isCancelled(turn, note)) return { kind: "never", code: "cancelled" };
  const logged = { ...stop, at: Math.max(stop.at, turn.activeAt) };
  const guard = firstTripped(guardsOf([remedy]), history.counts, settings, logged);
  if (!guard) return remedy.due(at, (other) => dueBelow(at, remedy, other));
  const dueAt = guard.reprieve?.(at);
  if (dueAt === void 0) return { kind: "never", code: guard.name, detail: detailOf(stop) };
  return { kind: "at", code: guard.name, dueAt, since: stop.at };
}
function dueBelow(at, above, stop) {
  const other = stop === at.stop ? at : { ...at, stop, tripped: trippedBy(at.history, at.settings, stop) };
  const remedy = remedyFor(other, above);
  return remedy ? dueOf(other, remedy) : { kind: "never", ...reasonOf(stop) };
}
function meansOf(at, acting) {
  return REMEDIES.reduce((found, row) => found ?? row.means?.(at, acting), void 0) ?? "continue";
}
function ageLimitOf({ settings }, due) {
  return due.kind === "at" && !settings.targetSessionId ? (due.since ?? due.dueAt) + settings.scanWindowMs : Infinity;
}
function isLatched({ history: { counts, inbox, loadedAt }, loaded }) {
  const waiting = counts.undelivered;
  return !!loaded && waiting?.loadedAt === loadedAt && queuedIn(inbox).some(({ id }) => id === waiting.id);
}
function withoutProvider({ history, host, now }) {
  const detail = oneLine(history.route?.provider ?? "");
  const recheckAt = host.readyAt + PROVIDER_WAIT_MS;
  return now < recheckAt ? rest({ code: "provider-late", detail }, recheckAt) : rest({ code: "no-adapter", detail });
}
function byRemedy(at, remedy, due, heldUntil) {
  const { host, settings, now } = at;
  const ageLimit = ageLimitOf(at, due);
  const barred = whyLeftAlone(at) ?? (now > ageLimit ? { code: "too-old" } : void 0);
  if (barred) return rest(barred);
  if (isLatched(at)) return rest({ code: "just-sent" });
  const isHeld = due.kind === "at" && heldUntil > Math.max(due.dueAt, now);
  const dueAt = Math.max(due.dueAt, actsFrom(at), waitsForHomeUntil(at), isHeld ? heldUntil : 0);
  if (dueAt > host.readyAt + settings.bootGraceMs) return rest({ code: "grace-over" });
  const means = meansOf(at, remedy);
  if (typeof means !== "string") return { ...rest(means), ...ageing(ageLimit) };
  if (at.providerMissing && !due.move && due.code !== "fallback-wait")
    return { ...withoutProvider(at), ...ageing(ageLimit) };
  const { detail, pace } = due;
  const planned = {
    code: isHeld ? "queue-grace" : due.code,
    detail,
    pace,
    dueAt,
    ageLimit,
    ...routingOf(due)
  };
  if (due.kind === "probe") return { ...planned, action: "probe", until: due.until };
  if (means === "rearm-goal" && at.restartPending) return rest({ code: "restart-pending" }, now + RESTART_CHECK_MS);
  const preparation = remedy.prepare?.(at, due);
  return preparation ? { ...planned, action: preparation } : { ...planned, action: means, remedy };
}
var whileRunning = ({ wait }) => rest({ code: wait?.kind ?? "running" });
function byTable(situation, state, whole2) {
  if (situation.running) return whileRunning(state);
  if (situation.goalArmed) return rest({ code: "goal-armed" });
  const at = state.stop && caseOf(situation, state);
  const remedy = at && remedyFor(at);
  const heldUntil = state.wait ? 0 : heldForInputUntil(situation, remedy && at?.stop);
  if (heldUntil === Infinity) return rest({ code: "queued" });
  const due = remedy ? dueOf(at, remedy) : { kind: "never", code: state.code, detail: state.detail };
  if (at && remedy && due.kind !== "never") return byRemedy(at, remedy, due, heldUntil);
  const isOnlyQueued = whole2.code === "queued" && (!remedy || isFinished(at.stop) || isTurnedOff(at));
  return { ...rest(isOnlyQueued ? whole2 : due), ...routingOf(due) };
}
function whyNotAmongAll(situation, state) {
  const { history, settings, note } = situation;
  const at = caseOf(situation, state);
  if (!at || isCancelled(at.turn, note)) return "cancelled";
  if (!at.stop.failure && (!isInterrupted(at.stop) || state.tripped)) return state.code;
  if (firstTripped([TOKEN_BUDGET], history.counts, settings, at.stop)) return TOKEN_BUDGET.name;
  const means = meansOf(at);
  const isGoalPaused = typeof means !== "string" && means.code === "goal-inactive";
  return isGoalPaused ? "goal-inactive" : whyLeftAlone({ ...situation, unwatched: false })?.code;
}
function refusalOf(situation, state) {
  const { stop } = state;
  const { request, sinceRequestMs = Infinity, history, settings, elsewhere } = situation;
  if (settings.dryRun) return "dry-run";
  if (sinceRequestMs < DOUBLE_CLICK_MS) return "just-sent";
  if (request === "person") return void 0;
  if (request === "all") return whyNotAmongAll(situation, state);
  if (elsewhere) return "written-elsewhere";
  const spent = firstTripped(BUDGETS, history.counts, settings, stop);
  return spent && (spent === TOKEN_BUDGET ? spent.name : "budget");
}
function onRequest(situation, state) {
  const { history, running, goalArmed, now } = situation;
  if (running || goalArmed && history.counts.rearmed) return rest({ code: "running" });
  const code = whyOffLimits(situation)?.code ?? state.wait?.kind ?? refusalOf(situation, state);
  if (code) return rest({ code });
  const at = goalArmed ? void 0 : caseOf(situation, state);
  const means = at && meansOf(at);
  if (typeof means === "string") return { action: means, code: "asked", dueAt: now };
  const addsRound = means?.code === "out-of-rounds" && situation.request === "person";
  return { action: addsRound ? "rearm-goal" : "continue", code: "asked", dueAt: now };
}
function withQueueErrand(situation, step) {
  const queue = situation.request ? void 0 : queueErrandOf(situation, step.recheckAt !== void 0);
  if (!queue) return step;
  const startsWork = queue !== "park" && !situation.running;
  const obstacle = obstacleOf(situation, startsWork);
  if (obstacle) return startsWork ? rest(obstacle, obstacle.recheckAt) : { ...step, recheckAt: obstacle.recheckAt };
  return nextTry(situation) > situation.now ? { ...step, recheckAt: nextTry(situation) } : { ...step, queue };
}
function withObstacles(situation, step) {
  if (step.action === "none") return withQueueErrand(situation, step);
  const obstacle = obstacleOf(situation, true);
  if (!obstacle) return step.action === "probe" ? step : { ...step, dueAt: Math.max(step.dueAt, nextTry(situation)) };
  const { code, detail, recheckAt } = obstacle;
  if (code !== "silent-kill" || recheckAt === void 0 || situation.request)
    return { ...rest(obstacle, recheckAt), ...ageing(step.ageLimit) };
  return { ...step, code, detail, dueAt: Math.max(step.dueAt, recheckAt) };
}
function planOfRunning({ history, settings, note }) {
  const state = stateOfTurn(history, settings, note);
  return { state: state.state, ...whileRunning(state) };
}
function plan(situation) {
  const { history, settings, note, now } = situation;
  const state = stateOfTurn(history, settings, note);
  const whole2 = withQueue(history, state);
  if (situation.logGone) return { state: whole2.state, ...rest({ code: "log-gone" }, now + settings.pollIntervalMs) };
  const step = situation.request ? onRequest(situation, state) : byTable(situation, state, whole2);
  return { state: step.code === "queued" ? "pending-input" : whole2.state, ...withObstacles(situation, step) };
}

// src/core/history/unlogged-abort.ts
function withAbort(history, aborted) {
  const { turn, goal } = history;
  if (!turn || aborted?.turn !== turn.number || !isCutOff(turn)) return history;
  const ending = { kind: "aborted", by: aborted.by };
  return {
    ...history,
    turn: { ...turn, ending },
    goal: goal && !mayBeShutdown(ending) ? { ...goal, hold: "ended" } : goal
  };
}
function abortOfIdle({ turn }, noted) {
  if (!turn || turn.ending || turn.reloaded || noted?.turn === turn.number) return noted;
  return { turn: turn.number, by: "an unknown cause" };
}

// src/core/fallback/steered.ts
function steered(situation) {
  const noted = awayOf(situation);
  if (!noted) return situation;
  const { history, settings } = situation;
  const back = settings.dryRun ? noted.back : homecomingOf(situation, noted);
  const away = { ...noted, back };
  const route = back ? homeOf(away) : away.to;
  const isPicked = hasNewRoute(history) && !isSameRoute(away.to, history.route);
  if (isPicked || isSameRoute(route, history.route)) return { ...situation, away };
  const hasTried = back === noted.back && !!history.turn?.ending && history.turn.number > away.turn;
  return { ...situation, away, history: withRoute(history, route, !hasTried) };
}

// src/log/size.ts
import { getHeapStatistics } from "node:v8";
var BYTES_AN_EVENT = 100;
var HEAP_SHARE = 1 / 16;
var LARGEST = 128 * MIB;
var sizeOf = (textBytes, events) => textBytes + events * BYTES_AN_EVENT;
var SIZE_LIMIT = Math.min(getHeapStatistics().heap_size_limit * HEAP_SHARE, LARGEST);

// src/log/file.ts
import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { scheduler } from "node:timers/promises";
var PIECE_BYTES = 32 * 1024;
var TIME_SLICE_MS = 20;
var sliceEnd = 0;
var OpenLog = class {
  size;
  compressed;
  #fd;
  #signal;
  #buffer = Buffer.allocUnsafe(PIECE_BYTES);
  #start = 0;
  #end = 0;
  constructor(fd, compressed, signal) {
    const stats = fstatSync(fd);
    if (!stats.isFile()) throw new UnreadableLog("it is not a regular file");
    if (stats.size === 0) throw new UnreadableLog("the file is empty");
    this.size = stats.size;
    this.compressed = compressed;
    this.#fd = fd;
    this.#signal = signal;
  }
  /** Valid until the next call. Shorter than asked for only at the end of the file. */
  bytes(start, wantedEnd) {
    const end = Math.min(wantedEnd, this.size);
    if (start < this.#start || end > this.#end) {
      const length = Math.min(Math.max(end - start, PIECE_BYTES), this.size - start);
      if (length > this.#buffer.length) this.#buffer = Buffer.allocUnsafe(length);
      this.#start = start;
      this.#end = start + readSync(this.#fd, this.#buffer, 0, length, start);
      if (this.#end < end) throw new UnreadableForNow("the file shrank while it was being read");
    }
    return this.#buffer.subarray(start - this.#start, end - this.#start);
  }
  /** Copies, which stay valid. */
  async *pieces(start, end) {
    for (let at = start; at < end; at += PIECE_BYTES) {
      await this.giveWay();
      yield Buffer.from(this.bytes(at, Math.min(at + PIECE_BYTES, end)));
    }
  }
  /** Where `needle` last lies wholly between `floor` and `before`, or -1. */
  lastIndexOf(needle, floor, before) {
    let end = before;
    let start = this.#start < end && end <= this.#end ? this.#start : end - PIECE_BYTES;
    for (; ; start = end - PIECE_BYTES) {
      start = Math.max(start, floor);
      const found = this.bytes(start, end).lastIndexOf(needle);
      if (found >= 0) return start + found;
      if (start === floor) return -1;
      end = Math.min(before, start + needle.length - 1);
    }
  }
  /** Await this between pieces of work. */
  giveWay() {
    this.#signal?.throwIfAborted();
    if (performance.now() < sliceEnd) return void 0;
    return scheduler.yield().then(() => void (sliceEnd = performance.now() + TIME_SLICE_MS));
  }
};
async function withLog(path, signal, use) {
  let fd;
  try {
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const log = new OpenLog(fd, path.endsWith(".zstd"), signal);
    await log.giveWay();
    return await use(log);
  } catch (error) {
    signal?.throwIfAborted();
    throw asUnreadable(error);
  } finally {
    if (fd !== void 0) closeSync(fd);
  }
}

// src/log/frames.ts
var MAGIC = Buffer.from([40, 181, 47, 253]);
var LONGEST_HEADER = 18;
var [CHECKSUM_FLAG, RESERVED_FLAGS, SINGLE_SEGMENT_FLAG] = [4, 24, 32];
var [RLE_BLOCK, RESERVED_BLOCK] = [1, 3];
var LARGEST_BLOCK_BYTES = 128 * 1024;
var ONE_BLOCK_WINDOW = 56;
var BACKWARD_SEARCH_BYTES = 1024 * 1024;
var badFrame = (start, fault) => new UnreadableLog(`the frame at byte ${start} ${fault}`);
function measureHeader(head, start) {
  if (head.length >= 4 && head.readUInt32LE() !== MAGIC.readUInt32LE()) throw badFrame(start, "is not a zstd frame");
  const flags = head[4];
  if (flags === void 0) return void 0;
  if (flags & RESERVED_FLAGS) throw badFrame(start, "is damaged");
  const singleSegment = flags & SINGLE_SEGMENT_FLAG ? 1 : 0;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : singleSegment;
  const length = 6 - singleSegment + (1 << (flags & 3) >> 1) + sizeBytes;
  if (head.length < length) return void 0;
  const window = singleSegment ? head.readUIntLE(length - sizeBytes, Math.min(sizeBytes, 6)) : 2 ** (7 + (head[5] >> 3)) * (8 + (head[5] & 7));
  if (window > LIMITS.windowBytes)
    throw badFrame(start, `needs a window over the limit of ${inMiB(LIMITS.windowBytes)}`);
  return { length, checksum: flags & CHECKSUM_FLAG ? 4 : 0 };
}
function walkFrame(log, start) {
  const header = measureHeader(log.bytes(start, start + LONGEST_HEADER), start);
  if (!header) return { start, end: Infinity, blocks: 0 };
  let blocks = 0;
  for (let at = start + header.length; at + 3 <= log.size; ) {
    if (++blocks > LIMITS.frameBlocks) throw badFrame(start, `is over the limit of ${LIMITS.frameBlocks} blocks`);
    const block = log.bytes(at, at + 3).readUIntLE(0, 3);
    const type = block >> 1 & 3;
    if (type === RESERVED_BLOCK) throw badFrame(start, "is damaged");
    at += 3 + (type === RLE_BLOCK ? 1 : block >> 3);
    if (block & 1) return { start, end: at + header.checksum, blocks };
  }
  return { start, end: Infinity, blocks };
}
function frameAt(log, start) {
  const frame = walkFrame(log, start);
  return frame.end <= log.size ? frame : void 0;
}
var tornFrameBytes = (log, start) => walkFrame(log, start).blocks * LARGEST_BLOCK_BYTES;
function frameEndingAt(log, floor, end) {
  const start = log.lastIndexOf(MAGIC, Math.max(floor, end - BACKWARD_SEARCH_BYTES), end);
  try {
    const frame = start < 0 ? void 0 : frameAt(log, start);
    return frame?.end === end ? frame : void 0;
  } catch {
    return void 0;
  }
}
function frameBytes(log, { start, end, blocks }) {
  const bytes = log.bytes(start, end);
  if (blocks === 1 && !(bytes[4] & SINGLE_SEGMENT_FLAG)) bytes[5] = Math.min(bytes[5], ONE_BLOCK_WINDOW);
  return bytes;
}

// src/log/zstd.ts
import { pipeline } from "node:stream/promises";
import { createContext, Script } from "node:vm";
import zlib from "node:zlib";
import { decompress, Decompress } from "fzstd";
var asBuffer = (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
var nodeDecoder = {
  // Most frames are a few hundred bytes, for which the default 16 KiB of output is mere garbage to collect.
  atOnce: (frame) => zlib.zstdDecompressSync(frame, { chunkSize: 1024 + 4 * frame.length }),
  inPieces: (frame, take) => pipeline(frame, zlib.createZstdDecompress({ chunkSize: 128 * 1024 }), async (texts) => {
    for await (const text of texts) await take(text);
  })
};
var DECODE_DEADLINE_MS = 1e4;
function portableDecoder() {
  const [call, context] = [new Script("step()"), createContext()];
  function bounded(step) {
    return call.runInContext(Object.assign(context, { step }), { timeout: DECODE_DEADLINE_MS });
  }
  return {
    atOnce: (frame) => asBuffer(bounded(() => decompress(frame))),
    async inPieces(frame, take) {
      const stream = new Decompress((text) => void take(asBuffer(text)));
      for await (const piece of frame) bounded(() => void stream.push(piece));
    }
  };
}
var decoder = typeof zlib.zstdDecompressSync === "function" ? nodeDecoder : portableDecoder();

// src/log/lines.ts
var NEWLINE = 10;
var SHORT_FRAME_BLOCKS = 4;
var rowTooLong = () => new UnreadableLog(`a row is over the limit of ${inMiB(LIMITS.rowBytes)}`);
var LineSplitter = class {
  #take;
  #held = [];
  #heldBytes = 0;
  constructor(take) {
    this.#take = take;
  }
  get heldBytes() {
    return this.#heldBytes;
  }
  get midLine() {
    return this.#heldBytes > 0;
  }
  push(text) {
    for (let start = 0; start < text.length; ) {
      const end = text.indexOf(NEWLINE, start);
      const part = text.subarray(start, end < 0 ? text.length : end);
      if (this.#heldBytes + part.length > LIMITS.rowBytes) throw rowTooLong();
      if (end < 0) {
        this.#held.push(part);
        this.#heldBytes += part.length;
        return;
      }
      this.#take(this.midLine ? Buffer.concat([...this.#held.splice(0), part]) : part);
      this.#heldBytes = 0;
      start = end + 1;
    }
  }
};
var isShort = (frame) => frame.blocks <= SHORT_FRAME_BLOCKS;
var asFrameFault = (error, frame) => error instanceof UnreadableLog ? error : badFrame(frame.start, "is damaged");
function shortFrameLines(log, frame) {
  const lines = [];
  const splitter = new LineSplitter((line) => lines.push(line));
  const bytes = frameBytes(log, frame);
  try {
    splitter.push(decoder.atOnce(bytes));
  } catch (error) {
    throw asFrameFault(error, frame);
  }
  if (splitter.midLine) throw badFrame(frame.start, "ends in the middle of a row");
  return lines;
}
async function streamFrameLines(log, frame, take) {
  let rows = 0;
  const splitter = new LineSplitter((line) => {
    if (++rows > LIMITS.frameRows) throw badFrame(frame.start, `is over the limit of ${LIMITS.frameRows} rows`);
    take(line);
  });
  try {
    await decoder.inPieces(log.pieces(frame.start, frame.end), (text) => {
      splitter.push(text);
      return log.giveWay();
    });
  } catch (error) {
    throw asFrameFault(error, frame);
  }
  if (splitter.midLine) throw badFrame(frame.start, "ends in the middle of a row");
}

// src/log/rows.ts
var utf8 = new TextDecoder();
function parseRow(line) {
  try {
    const row = JSON.parse(utf8.decode(line));
    return typeof row?.type === "string" ? row : void 0;
  } catch {
    return void 0;
  }
}
var eventsIn = ({ seq0, data }) => seq0 !== void 0 && Array.isArray(data?.dt) ? data.dt.length + 1 : 1;
function headerLine(log) {
  if (!log.compressed) {
    const head = log.bytes(0, LIMITS.headerBytes);
    const length = head.indexOf(NEWLINE);
    if (length < 0) throw new UnreadableLog("it has no complete header line");
    return { line: head.subarray(0, length), end: length + 1 };
  }
  const frame = frameAt(log, 0);
  if (!frame) throw new UnreadableLog("it has no complete header frame");
  const [line, another] = isShort(frame) ? shortFrameLines(log, frame) : [];
  if (!line || another) throw new UnreadableLog("the first frame is not exactly one header line");
  return { line, end: frame.end };
}
function readHeader(log) {
  const { line, end } = headerLine(log);
  const header = toHeader(parseRow(line));
  if (!header) throw new UnreadableLog("the first line is not a session header");
  if (header.version > LIMITS.format) {
    throw new UnreadableLog(`its format is ${header.version}, and this version reads formats 0 to ${LIMITS.format}`);
  }
  return { header, bodyStart: end };
}

// src/log/read.ts
async function forEachLine(log, start, take) {
  if (!log.compressed) {
    const splitter = new LineSplitter(take);
    for await (const piece of log.pieces(start, log.size)) splitter.push(piece);
    return splitter.heldBytes;
  }
  let at = start;
  for (let frame = frameAt(log, at); frame; frame = frameAt(log, at)) {
    if (isShort(frame)) shortFrameLines(log, frame).forEach(take);
    else await streamFrameLines(log, frame, take);
    at = frame.end;
    await log.giveWay();
  }
  return Math.max(log.size - at, tornFrameBytes(log, at));
}
function readLog(path, start, step, signal, ended) {
  return withLog(path, signal, async (log) => {
    const { header, bodyStart } = readHeader(log);
    let state = start(header);
    let lineNumber = 1;
    let nextSeq = 0;
    let fault;
    let textBytes = 0;
    const leftOut = await forEachLine(log, bodyStart, (line) => {
      lineNumber++;
      textBytes += line.length;
      const row = parseRow(line);
      const event = toEvent(row, nextSeq);
      if (!row) fault ??= `line ${lineNumber} is not a JSON row`;
      else if ((row.seq ?? row.seq0 ?? nextSeq) !== nextSeq) fault ??= `line ${lineNumber} should have seq ${nextSeq}`;
      else if (!fault) {
        state = step(state, event);
        nextSeq += eventsIn(row);
      }
      if (fault && (log.compressed || event.type === "turn-end")) throw new UnreadableLog(fault);
    });
    ended?.({ torn: leftOut > 0 || !!fault, size: sizeOf(textBytes + leftOut, nextSeq) });
    return state;
  });
}

export {
  Kept,
  whole,
  nameOf2 as nameOf,
  namesWork,
  Notes,
  SAY,
  timeOfDay,
  duration,
  joined,
  causeOfCode,
  describeStatus,
  describeFallback,
  describeRescues,
  titleOf,
  systemProcesses,
  LIMITS,
  MOST_LOST_ATTEMPTS,
  Attempts,
  Owners,
  isWait,
  standingOfCode,
  mayAwaitBackground,
  tokensAway,
  fallbackStatus,
  inTokens,
  describeFallback2,
  describePlan,
  waitKeyOf,
  statusOf,
  bareStatus,
  unreadableStatus,
  NO_RESCUES,
  projectOf,
  entryOf,
  actsFrom,
  overtakesOwed,
  queueErrandOf,
  isReply,
  isDue,
  hasErrand,
  planOfRunning,
  plan,
  withAbort,
  abortOfIdle,
  steered,
  sizeOf,
  SIZE_LIMIT,
  withLog,
  badFrame,
  frameAt,
  frameEndingAt,
  NEWLINE,
  rowTooLong,
  isShort,
  shortFrameLines,
  streamFrameLines,
  parseRow,
  readHeader,
  readLog,
  package_default
};
