import {
  cautiousSwitch,
  count,
  duration,
  flag,
  isOneSlipApart,
  isRecord,
  listOf,
  oneOf,
  tokens,
  words
} from "./chunk-YX2RZDJO.js";

// src/log/answers.ts
var END_LENGTH = 600;
var TOKEN_OPENING = /<[｜|]{1,2} ?(?:DSML|tool[▁_]calls?[▁_])/;
var TOKEN_CLOSING = /<(?:\/[｜|]{1,2} ?DSML[^<>]{1,30}|[｜|]tool[▁_]calls?[▁_][^<>]{0,12}end[｜|])>$/;
var TAG = String.raw`(?:\w{1,12}:)?(?:tool_calls?|tool_use|function_calls?|function|invoke)`;
var TAG_OPENING = new RegExp(
  String.raw`^ {0,3}<(?!function[ >])${TAG}(?:[ =]|>\s{0,20}(?:[{<[]|\w{1,64}\s{0,20}[<({]))`,
  "m"
);
var TAG_CLOSING = new RegExp(`</${TAG}>$`);
var JSON_CALL = /^(?:\[TOOL_CALLS\] ?)?\[?\{\s{0,20}"name": ?"[\w.-]{1,64}",\s{0,20}"(?:arguments|parameters)":(?!\s{0,20}\{\s{0,20}"type":)/;
var LIST_ITEM = /^\s*(?:[-*•]|\w{1,2}[.)、])\s?/;
var ASKS = /[?？](?![\w=&])|[吗呢][。\s]*$/;
function isPrintedCall(text2) {
  const end = text2.slice(-END_LENGTH);
  if (JSON_CALL.test(text2)) return /[}\]]$/.test(end);
  const opening = TOKEN_CLOSING.test(end) ? TOKEN_OPENING : TAG_CLOSING.test(end) && TAG_OPENING;
  const start = opening ? text2.search(opening) : -1;
  return start >= 0 && text2.slice(0, start).split("`").length % 2 === 1;
}
function endsInQuestion(text2) {
  const lines = text2.slice(-END_LENGTH).split("\n");
  const lastProse = lines.findLastIndex((line) => line.trim() !== "" && !LIST_ITEM.test(line));
  return lines.slice(Math.max(lastProse, 0)).some((line) => ASKS.test(line));
}
function shapeOf(blocks) {
  const texts = blocks.flatMap(({ type, text: text3 }) => type === "text" && typeof text3 === "string" ? text3 : []);
  const text2 = texts.join("").trim();
  const types = blocks.map(({ type }) => type).filter((type) => type !== "text");
  if (text2 === "") return types.length > 0 && types.every((type) => type === "reasoning") ? "reasoning" : void 0;
  if (types.includes("tool-call")) return "text";
  return isPrintedCall(text2) ? "printed-call" : endsInQuestion(text2) ? "question" : "text";
}

// src/log/events.ts
var PLUGIN_NAME = "dsh-autoresume";
var NO_HEADER = { id: "", version: 0, createdAt: 0, subagent: false, seedLength: 0 };
var routeKey = ({ provider, model }) => JSON.stringify([provider, model]);
var isSameRoute = (a, b) => a.provider === b?.provider && a.model === b.model;
var isInherited = (event, header) => event.type === "fork-cut" || event.seq < header.seedLength;
var fields = (value) => typeof value === "object" && value !== null ? value : {};
var list = (value) => Array.isArray(value) ? value : [];
var optionalText = (value) => typeof value === "string" ? value : void 0;
var text = (value) => optionalText(value) ?? "";
var number = (value, fallback = 0) => Number.isFinite(value) ? value : fallback;
var OTHER = { type: "other" };
var OUTPUT = { type: "output" };
var MOST_ARGS = 4e3;
var PERSON_KINDS = ["user", "user-question-reply", "retry"];
var QUESTION_TOOLS = ["ask_user_question", "exit_plan_mode"];
var commandWord = (typed) => typed.trim().toLowerCase().replace(/\s+/g, " ");
var isOutputChunk = (chunk) => !["usage", "finish"].includes(text(fields(chunk).type));
function toMessageRef(message) {
  const id = text(fields(message).id);
  const source = fields(fields(message).source);
  const kind = text(source.kind);
  if (kind === "user" && source.rpcId === void 0) return { id, from: "person", headless: true };
  if (PERSON_KINDS.includes(kind)) return { id, from: "person" };
  if (kind === "plugin" && source.plugin === PLUGIN_NAME || kind === `plugin:${PLUGIN_NAME}`)
    return { id, from: "us", text: optionalText(fields(list(fields(message).content)[0]).text) };
  if (kind === "goal" && number(source.round) > 0) {
    return { id, from: "goal", goal: { id: text(source.goalId), round: number(source.round) } };
  }
  return { id, from: "other" };
}
function toEnding(reason) {
  switch (reason.kind) {
    case "completed":
    case "interrupted":
      return { kind: reason.kind };
    case "disposed":
      return { kind: "aborted", by: "disposed" };
    case "aborted":
      return { kind: "aborted", by: text(fields(reason.reason).kind) || "legacy" };
    case "error":
      return { kind: "error", failure: fields(reason.error ?? reason.failure ?? reason) };
    default:
      return { kind: "other", name: text(reason.kind) };
  }
}
function tokensIn({ usage }) {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = fields(usage);
  return number(inputTokens) + number(outputTokens) + number(cacheReadTokens) + number(cacheWriteTokens);
}
function toAnswer(data) {
  const blocks = list(fields(data.message).content ?? data.content).map(fields);
  const callIds = blocks.filter((block) => block.type === "tool-call").map((block) => text(block.id));
  const said = { callIds, empty: blocks.length === 0, shape: shapeOf(blocks) };
  return { type: "answer", ...said, interrupted: data.interrupted === true, tokens: tokensIn(data) };
}
function toCompaction(phase, { sourceCommandId, error }) {
  const failed = error === void 0 ? {} : { error: optionalText(error) ?? JSON.stringify(error) };
  return { type: "compaction", phase, byPerson: sourceCommandId !== void 0, ...failed };
}
function toTodos({ todos }) {
  const open = list(todos).filter((todo) => ["pending", "in_progress"].includes(text(fields(todo).status)));
  return { type: "todos", open: open.length, list: JSON.stringify(list(todos)) };
}
function toCall(callId, { name, arguments: args }) {
  const call = { type: "tool-call", callId: text(callId), name: text(name) };
  const written = optionalText(args) ?? JSON.stringify(args ?? {});
  return QUESTION_TOOLS.includes(call.name) ? { ...call, question: written } : { ...call, args: written.slice(0, MOST_ARGS) };
}
function toResult(callId, data) {
  return { type: "tool-result", callId: text(callId), errorCode: optionalText(fields(data.error).code) };
}
function toGoal(data) {
  const operation = text(data.operation);
  if (data.goal === void 0) return { type: "goal", operation };
  const { id, phase, maxGoalRounds } = fields(data.goal);
  const maxRounds = number(maxGoalRounds, Number.MAX_SAFE_INTEGER);
  return {
    type: "goal",
    operation,
    goal: { id: text(id), phase: text(phase), rounds: number(data.roundsStarted), maxRounds }
  };
}
function toRoute({ provider, model }, how) {
  return typeof provider === "string" ? { type: "route", route: { provider, model: text(model) }, ...how } : OTHER;
}
var nestedCall = (data) => toCall(data.subCallId, data);
var nestedResult = (data) => toResult(data.subCallId, data);
var READERS = new Map(
  Object.entries({
    "turn/start": (data) => ({ type: "turn-start", turn: number(data.turn) }),
    "turn/end": (data) => ({ type: "turn-end", turn: number(data.turn), ending: toEnding(fields(data.reason)) }),
    "step/start": () => ({ type: "step-start" }),
    "step/end": () => ({ type: "step-end" }),
    "agent/inbox/spliced": (data) => ({
      type: "inbox",
      list: data.target === "next-step" ? "next-step" : "next-turn",
      start: number(data.start),
      removed: number(data.removedCount),
      inserted: list(data.inserted).map(toMessageRef),
      canceled: data.outcome === "canceled"
    }),
    "user/message": (data) => ({ type: "message", message: toMessageRef(data) }),
    "steering/message": (data) => ({ type: "message", message: toMessageRef(data.message ?? data) }),
    "assistant/chunk": (data) => isOutputChunk(data.chunk) ? OUTPUT : OTHER,
    "text-chunks": () => OUTPUT,
    "reasoning-chunks": () => OUTPUT,
    "tool-call-chunks": () => OUTPUT,
    "assistant/message": toAnswer,
    "tool/call": (data) => toCall(data.callId, data),
    "tool/result": (data) => toResult(fields(fields(data.message).source).callId ?? data.callId, data),
    "tool/code-dispatch-start": nestedCall,
    "tool/ptc-dispatch-start": nestedCall,
    "tool/code-dispatch": nestedResult,
    "tool/ptc-dispatch": nestedResult,
    "approval/asked": (data) => ({
      type: "approval-asked",
      id: text(data.id),
      toolName: text(data.toolName),
      callId: optionalText(data.callId)
    }),
    "approval/decided": (data) => ({ type: "approval-decided", id: text(data.id), outcome: text(data.outcome) }),
    "goal/change": toGoal,
    "request/header": (data) => toRoute(fields(fields(data.header).config)),
    "model/selection": (data) => toRoute(data, { picked: true }),
    "compaction/start": (data) => toCompaction("start", data),
    "compaction/summary": (data) => ({ type: "usage", tokens: tokensIn(data) }),
    "compaction/end": (data) => toCompaction("end", data),
    "todo/write": toTodos,
    "session/title": (data) => ({ type: "title", title: text(data.title) }),
    "plan/mode": (data) => ({ type: "plan-mode", active: data.active === true }),
    "command/run": (data) => data.name === "autoresume" ? { type: "command", word: commandWord(text(data.args)) } : OTHER,
    "session/end-seed": (data) => ({ type: data.inherited === true ? "fork-cut" : "load" }),
    "agent/retry": () => ({ type: "retry" })
  })
);
function toEvent(row, position = 0) {
  const { type, data, seq, seq0, time, time0, surfaceOp } = fields(row);
  const read = fields(surfaceOp).op === "replace" ? void 0 : READERS.get(text(type));
  return { ...read?.(fields(data)) ?? OTHER, seq: number(seq ?? seq0, position), time: number(time ?? time0) };
}
function toHeader(row) {
  const { type = "session", id, version, createdAt, cwd, parentSession, origin, seedLength } = fields(row);
  if (type !== "session" || typeof id !== "string") return void 0;
  return {
    id,
    version: number(version),
    createdAt: number(createdAt),
    cwd: optionalText(cwd),
    parent: optionalText(parentSession),
    subagent: origin === "subagent",
    seedLength: number(seedLength)
  };
}

// src/core/settings.ts
import { z as z2 } from "zod";

// src/words/translate.ts
var LANGUAGES = ["en", "zh"];
function translator(words2) {
  return (key, values = {}) => words2[key].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

// src/core/failure/types.ts
var FAILURE_CLASSES = ["transient", "rate-limit", "quota-window", "balance", "permanent"];

// src/core/notify-targets.ts
import { z } from "zod";
var NOTIFY_EVENTS = ["needs-you", "finished", "waiting", "switched", "resumed"];
var FORMAT_NAMES = ["json", "ntfy", "slack", "feishu", "dingtalk", "wecom"];
var TAKES_NO_SECRET = ["slack", "wecom"];
var addressSchema = z.url({ protocol: /^https?$/, error: "expected an address that starts with http:// or https://", abort: true }).refine((address) => {
  const { username, password } = new URL(address);
  return username === "" && password === "";
}, "expected an address with no user or password in it; put a token in secret");
var variable = z.string("expected the name of an environment variable, with no $").regex(/^[a-z_]\w*$/i);
var COMMAND = "expected a list of a program and its arguments, each as text";
var fields2 = {
  url: addressSchema.optional(),
  urlEnv: variable.optional(),
  command: z.array(z.string(COMMAND), COMMAND).refine(([program]) => !!program?.trim(), COMMAND).optional(),
  format: oneOf(FORMAT_NAMES).default("json"),
  secret: z.string("expected text that is not blank").trim().min(1).optional(),
  secretEnv: variable.optional(),
  events: listOf(oneOf(NOTIFY_EVENTS)).default(NOTIFY_EVENTS.filter((event) => event !== "resumed"))
};
var targetSchema = z.strictObject(fields2, {
  // An unknown key is not named: with no space after the colon, YAML makes the address a part of the key.
  error: ({ code }) => `${code === "unrecognized_keys" ? "unknown key, expected only" : "expected a map with"} ${Object.keys(fields2).join(", ")}`
}).superRefine(({ url, urlEnv, command, format, secret, secretEnv }, context) => {
  const places = [url, urlEnv, command].filter((place) => place !== void 0).length;
  const secrets = [secret, secretEnv].filter((given) => given !== void 0).length;
  if (places !== 1) context.addIssue("expected exactly one of url, urlEnv and command");
  if (secrets > 1) context.addIssue("expected secret or secretEnv, not both");
  if (command && format !== "json") context.addIssue("a command is always given json, so remove format");
  if (command && secrets > 0) context.addIssue("a command has no use for a secret, so remove it");
  if (TAKES_NO_SECRET.includes(format) && secrets > 0) {
    context.addIssue(`${format} has no use for a secret, as its address is the credential, so remove it`);
  }
});

// src/core/settings.ts
var SECOND = 1e3;
var MINUTE = 60 * SECOND;
var HOUR = 60 * MINUTE;
var NO_TARGET = "session-00000000-0000-0000-0000-000000000000";
function mayMeanOff({ path: [key = "", ...inner], value }) {
  if (inner.length > 0) return false;
  if (key === "config" && isRecord(value)) return Object.entries(value).some(saysOff);
  return saysOff([key, value]);
}
function saysOff([written, value]) {
  const [key = "", joined] = written.split(/[:：]/);
  const given = flag.safeParse(joined ?? value).data;
  return isOneSlipApart(key, "disabled") ? given !== false : isOneSlipApart(key, "enabled") && given !== true;
}
var failureRule = z2.strictObject({ match: words, class: oneOf(FAILURE_CLASSES) }, "expected { match, class }");
var settingsSchema = z2.object({
  enabled: cautiousSwitch(flag.default(true), { cautious: false, mayBeMeant: mayMeanOff }),
  targetSessionId: z2.string("expected a session id").transform((id) => id === NO_TARGET || id === "" ? void 0 : id).optional(),
  scanMode: cautiousSwitch(flag.default(true), { cautious: false }),
  scanWindowMs: duration().default(24 * HOUR),
  bootGraceMs: duration().default(Infinity),
  initialDelayMs: duration().default(0),
  pollIntervalMs: duration(10).default(5 * SECOND),
  promptText: words.default("\u7EE7\u7EED\uFF08\u81EA\u52A8\uFF09"),
  liveWatch: cautiousSwitch(flag.default(true), { cautious: false }),
  maxResumeAttempts: count(0).default(2),
  /** Unset, a queued message holds the work for `queueGraceMs`. */
  skipWhenInputPending: cautiousSwitch(flag.optional(), { cautious: true }),
  retryDelayMs: duration().default(3 * SECOND),
  maxWaitMs: duration().default(24 * HOUR),
  probeIntervalMs: duration().default(15 * SECOND),
  maxResumesPerPrompt: count(0).default(20),
  restartLoopDecayMs: duration().default(10 * MINUTE),
  resumeSpacingMs: duration().default(250),
  queueGraceMs: duration().default(5 * MINUTE),
  maxTruncationResumes: count(0).default(3),
  nudge: z2.object({ emptyAnswer: flag.default(true), openTodos: flag.default(false) }).prefault({}),
  stallTimeoutMs: duration().default(15 * MINUTE),
  maxTokensPerPrompt: tokens.default(Infinity),
  fallback: z2.object({
    models: listOf(words).default([]),
    afterMs: duration().default(2 * MINUTE)
  }).prefault({}),
  notify: z2.object({
    to: listOf(targetSchema).default([]),
    afterMs: duration().default(MINUTE),
    includeText: flag.default(false),
    language: oneOf(LANGUAGES).optional()
  }).prefault({}),
  failureRules: listOf(failureRule).default([]),
  dryRun: cautiousSwitch(flag.default(false), { cautious: true }),
  restart: z2.object({
    drainTimeoutMs: duration(1).default(10 * MINUTE),
    exitCode: count(0, 255).default(75),
    allowTool: flag.default(false)
  }).prefault({})
});
var DEFAULT_SETTINGS = settingsSchema.parse({});
var horizonMs = (settings) => settings.scanWindowMs + settings.maxWaitMs;

export {
  PLUGIN_NAME,
  NO_HEADER,
  routeKey,
  isSameRoute,
  isInherited,
  commandWord,
  isOutputChunk,
  toMessageRef,
  toEvent,
  toHeader,
  LANGUAGES,
  translator,
  NOTIFY_EVENTS,
  FORMAT_NAMES,
  TAKES_NO_SECRET,
  addressSchema,
  targetSchema,
  SECOND,
  MINUTE,
  HOUR,
  settingsSchema,
  DEFAULT_SETTINGS,
  horizonMs
};
