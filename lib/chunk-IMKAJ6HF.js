import {
  explainFailure,
  oneLine,
  readEvidence
} from "./chunk-MKBX3AVN.js";

// src/core/settings.ts
import { z } from "zod";

// src/core/failure/types.ts
var FAILURE_CLASSES = ["transient", "rate-limit", "quota-window", "balance", "permanent"];

// src/core/settings.ts
var SECOND = 1e3;
var MINUTE = 60 * SECOND;
var HOUR = 60 * MINUTE;
var NO_TARGET = "session-00000000-0000-0000-0000-000000000000";
var milliseconds = (least = 0) => z.custom(
  (value) => typeof value === "number" && value >= least,
  `expected a number of milliseconds, at least ${least}`
);
var count = (least) => z.int(`expected a whole number, at least ${least}`).min(least);
var flag = z.boolean("expected true or false");
var words = z.string("expected text that is not blank").regex(/\S/);
var settingsSchema = z.object({
  targetSessionId: z.string("expected a session id").transform((id) => id === NO_TARGET || id === "" ? void 0 : id).optional(),
  scanMode: flag.default(true),
  scanWindowMs: milliseconds().default(24 * HOUR),
  bootGraceMs: milliseconds().default(Infinity),
  initialDelayMs: milliseconds().default(0),
  pollIntervalMs: milliseconds(10).default(5 * SECOND),
  promptText: words.default("\u7EE7\u7EED\uFF08\u81EA\u52A8\uFF09"),
  liveWatch: flag.default(true),
  maxResumeAttempts: count(0).default(2),
  skipWhenInputPending: flag.default(true),
  retryDelayMs: milliseconds().default(3 * SECOND),
  maxWaitMs: milliseconds().default(24 * HOUR),
  probeIntervalMs: milliseconds().default(15 * SECOND),
  maxResumesPerPrompt: count(0).default(20),
  restartLoopDecayMs: milliseconds().default(10 * MINUTE),
  resumeSpacingMs: milliseconds().default(250),
  failureRules: z.array(
    z.strictObject({ match: words, class: z.enum(FAILURE_CLASSES, `expected one of ${FAILURE_CLASSES.join(", ")}`) }),
    "expected a list of { match, class }"
  ).default([]),
  dryRun: flag.default(false),
  restart: z.object({
    drainTimeoutMs: milliseconds(1).default(10 * MINUTE),
    exitCode: z.int("expected a whole number from 0 to 255").min(0).max(255).default(75),
    allowTool: flag.default(false)
  }).prefault({})
});
var DEFAULT_SETTINGS = settingsSchema.parse({});
var horizonMs = (settings) => settings.scanWindowMs + settings.maxWaitMs;

// src/log/events.ts
var PLUGIN_NAME = "dsh-autoresume";
var NO_HEADER = { id: "", version: 0, createdAt: 0, subagent: false, seedLength: 0 };
var isInherited = (event, header) => event.type === "fork-cut" || event.seq < header.seedLength;
var fields = (value) => typeof value === "object" && value !== null ? value : {};
var list = (value) => Array.isArray(value) ? value : [];
var optionalText = (value) => typeof value === "string" ? value : void 0;
var text = (value) => optionalText(value) ?? "";
var number = (value, fallback = 0) => Number.isFinite(value) ? value : fallback;
var OTHER = { type: "other" };
var OUTPUT = { type: "output" };
var PERSON_KINDS = ["user", "user-question-reply", "retry"];
var QUESTION_TOOLS = ["ask_user_question", "exit_plan_mode"];
var isOutputChunk = (chunk) => !["usage", "finish"].includes(text(fields(chunk).type));
function toMessageRef(message) {
  const id = text(fields(message).id);
  const source = fields(fields(message).source);
  const kind = text(source.kind);
  if (kind === "user" && source.rpcId === void 0) return { id, from: "person", headless: true };
  if (PERSON_KINDS.includes(kind)) return { id, from: "person" };
  if (kind === "plugin" && source.plugin === PLUGIN_NAME || kind === `plugin:${PLUGIN_NAME}`)
    return { id, from: "us" };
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
function toAnswer(data) {
  const blocks = list(fields(data.message).content ?? data.content).map(fields);
  const callIds = blocks.filter((block) => block.type === "tool-call").map((block) => text(block.id));
  return { type: "answer", callIds, empty: blocks.length === 0, interrupted: data.interrupted === true };
}
function toCall(callId, { name, arguments: args }) {
  const call = { type: "tool-call", callId: text(callId), name: text(name) };
  if (!QUESTION_TOOLS.includes(call.name)) return call;
  return { ...call, question: optionalText(args) ?? JSON.stringify(args ?? {}) };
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
function toRoute({ provider, model }) {
  return typeof provider === "string" ? { type: "route", route: { provider, model: text(model) } } : OTHER;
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
    "approval/asked": (data) => ({ type: "approval-asked", id: text(data.id), toolName: text(data.toolName) }),
    "approval/decided": (data) => ({ type: "approval-decided", id: text(data.id), outcome: text(data.outcome) }),
    "goal/change": toGoal,
    "request/header": (data) => toRoute(fields(fields(data.header).config)),
    "model/selection": toRoute,
    "command/run": (data) => data.name === "autoresume" ? { type: "command", word: text(data.args).trim().toLowerCase() } : OTHER,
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

// src/core/ledger.ts
var RESTART_LIMIT = 3;
var FRESH_LEDGER = {
  silentFailures: 0,
  failedAttempts: 0,
  fundsAttempts: 0,
  restartTimes: [],
  graceUsed: false,
  stepless: 0,
  total: 0,
  rearmed: false
};
function countContinue(ledger, at, cause) {
  const added = Array(cause.refill ? RESTART_LIMIT : Number(cause.restart)).fill(at);
  return {
    ...ledger,
    fundsAttempts: ledger.fundsAttempts + Number(cause.funds),
    restartTimes: [...ledger.restartTimes, ...added].slice(-RESTART_LIMIT),
    graceUsed: ledger.graceUsed || cause.grace,
    stepless: ledger.stepless + 1,
    total: ledger.total + 1
  };
}
var countOutput = (ledger) => ({ ...ledger, silentFailures: 0 });
function countFinishedStep(ledger, firstOfContinue) {
  const stepless = Math.max(0, ledger.stepless - Number(firstOfContinue));
  return { ...ledger, failedAttempts: 0, troubleSince: void 0, stepless };
}
function countFailure(ledger, turn) {
  return {
    ...ledger,
    silentFailures: ledger.silentFailures + Number(turn.ours && !turn.output),
    failedAttempts: ledger.failedAttempts + Number(turn.ours && turn.finishedSteps === 0),
    troubleSince: ledger.troubleSince ?? { at: turn.activeAt, turn: turn.number }
  };
}
function countCompletion(ledger, ours) {
  if (!ours) return FRESH_LEDGER;
  return { ...ledger, silentFailures: 0, failedAttempts: 0, fundsAttempts: 0, troubleSince: void 0 };
}

// src/core/guards.ts
var TOTAL_PER_STEPLESS = 10;
var BUDGETS = ["budget", "total-budget"];
function failureOf(turn, settings) {
  if (turn.ending?.kind !== "error") return void 0;
  return explainFailure(turn.ending.failure, { now: turn.activeAt, rules: settings.failureRules });
}
function needsFunds({ class: kind, resetAt, retryAfterMs }) {
  return kind === "balance" || kind === "quota-window" && resetAt === void 0 && retryAfterMs === void 0;
}
function guardCounts(ledger, settings, trouble) {
  const failure = trouble?.kind === "failure" ? trouble.failure : void 0;
  const restart = trouble?.kind === "restart" ? trouble : void 0;
  const recentRestarts = ledger.restartTimes.filter((at) => !restart || restart.at - at < settings.restartLoopDecayMs);
  const budget = settings.maxResumesPerPrompt;
  return [
    { guard: "budget", count: ledger.stepless, limit: budget, applies: !!trouble },
    { guard: "total-budget", count: ledger.total, limit: budget * TOTAL_PER_STEPLESS, applies: !!trouble },
    { guard: "funds", count: ledger.fundsAttempts, limit: 1, applies: !!failure && needsFunds(failure) },
    { guard: "attempts", count: ledger.silentFailures, limit: settings.maxResumeAttempts, applies: !!failure },
    { guard: "restart-loop", count: recentRestarts.length, limit: RESTART_LIMIT, applies: !!restart },
    { guard: "silent-kill", count: Number(!!restart?.silentContinue), limit: 1, applies: !!restart }
  ];
}
function trippedGuard(ledger, settings, trouble) {
  return guardCounts(ledger, settings, trouble).find(({ applies, count: count2, limit }) => applies && count2 >= limit)?.guard;
}
function isBudgetSpent(ledger, settings) {
  return guardCounts(ledger, settings).some(({ guard, count: count2, limit }) => BUDGETS.includes(guard) && count2 >= limit);
}

// src/core/inbox.ts
var EMPTY_INBOX = { "next-turn": [], "next-step": [], discarded: [], lost: [] };
var queuedIn = (inbox) => [...inbox["next-step"], ...inbox["next-turn"]];
var isFromPerson = (message) => message.from === "person";
function disown(inbox) {
  const neutral = (list2) => list2.map(({ id }) => ({ id, from: "other" }));
  return { ...EMPTY_INBOX, "next-turn": neutral(inbox["next-turn"]), "next-step": neutral(inbox["next-step"]) };
}
function afterLoad(inbox) {
  const latest = new Map([...inbox.lost, ...inbox.discarded].map((message) => [message.id, message]));
  return { ...inbox, discarded: [], lost: [...latest.values()] };
}

// src/core/acts.ts
function withContinue({ ledger, turn }, at, settings) {
  const failure = turn && failureOf(turn, settings);
  const restart = !!turn && (turn.reloaded || turn.ending?.kind === "interrupted");
  const silentContinue = !!turn?.ours && !turn.output && !failure;
  const guard = restart && trippedGuard(ledger, settings, { kind: "restart", at: turn.activeAt, silentContinue });
  const grace = !!guard && at - turn.activeAt >= settings.restartLoopDecayMs;
  const funds = !!failure && needsFunds(failure);
  return countContinue(ledger, at, { funds, restart, grace, refill: grace && guard === "restart-loop" });
}
function afterPersonsAct(history) {
  const turn = history.turn && { ...history.turn, ours: false, wish: void 0 };
  return { ...history, turn, ledger: FRESH_LEDGER, restartCalls: 0 };
}

// src/core/turn.ts
var NOT_AN_ANSWER = ["TOOL_OUTCOME_UNKNOWN", "TOOL_NOT_STARTED", "ABORTED", "ABORTED_BEFORE_DISPATCH", "ASK_ABORTED"];
function startTurn(number2, at) {
  return {
    number: number2,
    startedAt: at,
    activeAt: at,
    ours: false,
    stepped: false,
    finishedSteps: 0,
    output: false,
    openCalls: [],
    waits: [],
    claimed: [],
    reloaded: false
  };
}
var isCutOff = ({ ending }) => ending === void 0 || ending.kind === "interrupted";
function mayBeShutdown(ending) {
  if (ending?.kind === "aborted") return ending.by === "disposed" || ending.by === "parent";
  return ending === void 0 || ending.kind === "interrupted" || ending.kind === "error";
}
function afterResult(turn, result) {
  if (NOT_AN_ANSWER.includes(result.errorCode ?? "")) return {};
  const openCalls = turn.openCalls.filter((id) => id !== result.callId);
  return {
    openCalls,
    waits: turn.waits.filter((wait) => wait.id !== result.callId),
    // `step/end` proves nothing: a failure and crash repair write it too.
    finishedSteps: turn.finishedSteps + Number(turn.openCalls.length > 0 && openCalls.length === 0)
  };
}
function changesOf(turn, event) {
  switch (event.type) {
    case "step-start":
      return { stepped: true, answer: void 0, openCalls: [], waits: [] };
    case "step-end":
      return { stepped: true };
    case "output":
      return turn.output ? void 0 : { output: true, claimed: [] };
    case "answer": {
      if (event.empty) return {};
      const spoken = { stepped: true, output: true, claimed: [], openCalls: event.callIds };
      if (event.interrupted) return { ...spoken, answer: "interrupted" };
      return event.callIds.length > 0 ? spoken : { ...spoken, answer: "whole", finishedSteps: turn.finishedSteps + 1 };
    }
    case "tool-call": {
      const called = { output: true, answer: void 0, openCalls: [.../* @__PURE__ */ new Set([...turn.openCalls, event.callId])] };
      if (event.question === void 0) return called;
      const kind = event.name === "exit_plan_mode" ? "plan-review" : "question";
      return { ...called, waits: [...turn.waits, { kind, id: event.callId, subject: event.question }] };
    }
    case "tool-result":
      return afterResult(turn, event);
    case "approval-asked":
      return { waits: [...turn.waits, { kind: "approval", id: event.id, subject: event.toolName }] };
    case "approval-decided":
      return event.outcome === "cancelled" ? {} : { waits: turn.waits.filter((wait) => wait.id !== event.id) };
    default:
      return void 0;
  }
}
function foldTurn(turn, event) {
  const changes = changesOf(turn, event);
  return changes ? { ...turn, ...changes, activeAt: Math.max(turn.activeAt, event.time) } : turn;
}

// src/core/goal-history.ts
function mayBeOurRearm({ turn, goal, ledger }, settings) {
  if (!goal || goal.hold === "ended" || isBudgetSpent(ledger, settings)) return false;
  if (goal.phase !== "paused") return goal.phase === "active";
  return goal.exitMayHavePaused || turn?.ending?.kind !== "completed";
}
function mayBeExitsPause({ turn, goal }, operation) {
  if (operation === "pause") return !!turn?.ending && mayBeShutdown(turn.ending);
  return operation === "edit" && !!goal?.exitMayHavePaused;
}
function foldGoal(history, event, settings) {
  const { operation, time } = event;
  const hold = operation === "create" || operation === "resume" ? void 0 : history.goal?.hold;
  const exitMayHavePaused = mayBeExitsPause(history, operation);
  const goal = event.goal && { ...event.goal, changedAt: time, loadedAt: history.loadedAt, hold, exitMayHavePaused };
  if (operation !== "resume" || !history.turn?.ending) return { ...history, goal };
  if (!mayBeOurRearm(history, settings)) return { ...afterPersonsAct(history), goal };
  const ledger = { ...withContinue(history, time, settings), rearmed: true };
  const expired = time - (ledger.troubleSince?.at ?? time) > settings.maxWaitMs;
  return { ...history, goal, ledger: expired ? { ...ledger, troubleSince: void 0 } : ledger };
}
function holdAfter({ hidden, person }, goal, turn, settings) {
  if (turn.ending?.kind !== "completed" && !mayBeShutdown(turn.ending)) return "ended";
  if (turn.goalId === goal.id) return void 0;
  if (goal.hold === "ended") return "ended";
  if (goal.hold === "question" || hidden?.waits.length) return person?.turn === turn.number ? void 0 : "question";
  const idleMs = turn.startedAt - Math.max(hidden?.activeAt ?? 0, goal.changedAt);
  return !turn.ours && idleMs > settings.scanWindowMs ? "ended" : void 0;
}
function goalAfter(history, turn, settings) {
  return history.goal && { ...history.goal, hold: holdAfter(history, history.goal, turn, settings) };
}
function holdOf(history, settings) {
  const { turn, goal } = history;
  return (turn && !turn.ending ? goalAfter(history, turn, settings) : goal)?.hold;
}

// src/core/message-id.ts
var NOTE_SUFFIX = "-note";
function stableHash(text2) {
  let hash = 2166136261;
  for (let index = 0; index < text2.length; index++) hash = Math.imul(hash ^ text2.charCodeAt(index), 16777619);
  return hash >>> 0;
}
function continueId(sessionId, afterTurn) {
  return `autoresume-${stableHash(sessionId).toString(36)}-${afterTurn}`;
}
var noteId = (sessionId, afterTurn) => continueId(sessionId, afterTurn) + NOTE_SUFFIX;
var isNoteId = (id) => id.startsWith("autoresume-") && id.endsWith(NOTE_SUFFIX);
var isContinue = (message) => message.from === "us" && !isNoteId(message.id);

// src/core/messages.ts
function enqueue(history, message, at, settings) {
  const { ledger, turn, inbox } = history;
  const counted = { ...message, counted: true };
  if (isContinue(message)) {
    const base = ledger.undelivered?.id === message.id ? ledger : withContinue(history, at, settings);
    const undelivered = { id: message.id, at, loadedAt: history.loadedAt };
    return [{ ...history, ledger: { ...base, undelivered } }, counted];
  }
  if (message.goal && ledger.rearmed) return [{ ...history, ledger: { ...ledger, rearmed: false } }, counted];
  if (!isFromPerson(message)) return [history, message];
  const unadmitted = turn?.ending ? turn.claimed.filter(isFromPerson) : [];
  const place = unadmitted.findIndex(({ id }) => id === message.id);
  if (place === 0) return [{ ...history, ledger: withContinue(history, at, settings) }, counted];
  if (place > 0) return [history, counted];
  const lost = inbox.lost.find(({ id }) => id === message.id);
  if (lost) return [history, { ...message, carried: lost.carried || !!turn && !turn.ending }];
  const acted = afterPersonsAct(history);
  return [turn?.wish === "cancel" ? { ...acted, turn } : acted, message];
}
function claim(history, messages) {
  const { turn, ledger } = history;
  if (!turn || turn.ending) return history;
  return {
    ...history,
    turn: {
      ...turn,
      claimed: [...turn.claimed, ...messages],
      ours: turn.ours || messages.some((message) => message.counted),
      goalId: turn.goalId ?? messages.find((message) => message.goal)?.goal?.id
    },
    ledger: messages.some(({ id }) => id === ledger.undelivered?.id) ? { ...ledger, undelivered: void 0 } : ledger
  };
}
function foldSplice(history, splice, settings) {
  const inserted = splice.inserted.map((message) => {
    const [next, queued] = enqueue(history, message, splice.time, settings);
    history = next;
    return queued;
  });
  const before = history.inbox[splice.list];
  const removed = before.slice(splice.start, splice.start + splice.removed);
  const inbox = { ...history.inbox, [splice.list]: before.toSpliced(splice.start, splice.removed, ...inserted) };
  if (!splice.canceled) return claim({ ...history, inbox }, removed);
  const turn = history.turn && {
    ...history.turn,
    claimed: history.turn.claimed.filter(({ id }) => !removed.some((message) => message.id === id))
  };
  return { ...history, turn, inbox: { ...inbox, discarded: [...inbox.discarded, ...removed.filter(isFromPerson)] } };
}
function foldAdmission(history, { message, time }, settings) {
  if (!history.turn || history.turn.ending) return history;
  const queued = history.turn.claimed.find(({ id }) => id === message.id);
  const turn = {
    ...history.turn,
    activeAt: Math.max(history.turn.activeAt, time),
    goalId: history.turn.goalId ?? message.goal?.id,
    // A hook may admit a person's message under another id, and a step admits all of its messages at once.
    claimed: isFromPerson(message) && !queued ? [] : history.turn.claimed.filter((other) => other !== queued)
  };
  const next = { ...history, turn };
  if (message.from === "us") {
    if (queued || !isContinue(message)) return { ...next, toldAt: time };
    const ledger = withContinue({ ...history, turn: history.hidden }, time, settings);
    return { ...next, turn: { ...turn, ours: true }, ledger, toldAt: time };
  }
  if (message.goal && history.goal?.id === message.goal.id) {
    return { ...next, goal: { ...history.goal, rounds: message.goal.round } };
  }
  if (!isFromPerson(message)) return next;
  const person = { id: message.id, at: time, turn: turn.number, headless: message.headless === true };
  const heard = { ...next, person };
  return queued?.counted ? heard : afterPersonsAct(heard);
}

// src/core/history.ts
var RESTART_TOOL = "restart_harness";
function startHistory(header) {
  return { header, inbox: EMPTY_INBOX, ledger: FRESH_LEDGER, toldAt: 0, loadedAt: 0, restartCalls: 0, off: false };
}
function disinherit({ header, route, inbox }) {
  return { ...startHistory(header), route, inbox: disown(inbox) };
}
function withTurn(history, changes) {
  return history.turn ? { ...history, turn: { ...history.turn, ...changes } } : history;
}
function foldEnding(history, { ending, time }, settings) {
  if (!history.turn || history.turn.ending) return history;
  const turn = { ...history.turn, ending, activeAt: Math.max(history.turn.activeAt, time) };
  if (ending.kind === "completed" && !turn.stepped) return { ...history, turn: history.hidden, hidden: void 0 };
  let ledger = { ...history.ledger, undelivered: void 0, rearmed: false };
  if (ending.kind === "completed") ledger = countCompletion(ledger, turn.ours);
  if (ending.kind === "error") ledger = countFailure(ledger, turn);
  return { ...history, turn, hidden: void 0, ledger, goal: goalAfter(history, turn, settings) };
}
function foldProgress(history, event) {
  const before = history.turn;
  if (!before || before.ending) return history;
  const turn = foldTurn(before, event);
  if (turn === before) return history;
  let { ledger } = history;
  if (turn.output && !before.output) ledger = countOutput(ledger);
  if (turn.finishedSteps > before.finishedSteps) {
    ledger = countFinishedStep(ledger, turn.ours && before.finishedSteps === 0);
  }
  const restartCalls = history.restartCalls + Number(event.type === "tool-call" && event.name === RESTART_TOOL);
  return { ...history, turn, ledger, restartCalls };
}
function foldCommand(history, word) {
  if (word === "now") return withTurn(afterPersonsAct(history), { wish: word });
  if (word === "cancel") return withTurn(history, { wish: word });
  return word === "off" || word === "on" ? { ...history, off: word === "off" } : history;
}
function foldOwnEvent(history, event, settings) {
  switch (event.type) {
    case "other":
      return history;
    case "turn-start":
      return { ...history, turn: startTurn(event.turn, event.time), hidden: history.turn };
    case "turn-end":
      return foldEnding(history, event, settings);
    case "inbox":
      return foldSplice(history, event, settings);
    case "message":
      return foldAdmission(history, event, settings);
    case "goal":
      return foldGoal(history, event, settings);
    case "route":
      return { ...history, route: event.route };
    case "command":
      return foldCommand(history, event.word);
    case "retry":
      return afterPersonsAct(history);
    case "load":
      return { ...withTurn(history, { reloaded: true }), inbox: afterLoad(history.inbox), loadedAt: event.time };
    case "fork-cut":
      return disinherit(history);
    default:
      return foldProgress(history, event);
  }
}
function foldEvent(history, event, settings) {
  if (event.seq >= history.header.seedLength) return foldOwnEvent(history, event, settings);
  return event.type === "route" ? foldOwnEvent(history, event, settings) : history;
}
function foldEvents(history, events, settings) {
  for (const event of events) history = foldEvent(history, event, settings);
  return history;
}

// src/core/failure/describe.ts
function describeFailure(failure) {
  const { codes, status, message } = readEvidence(failure);
  const label = [codes[0], status].filter(Boolean).join(" ");
  const detail = message.replace(new RegExp(`^${status}:? (?!status code)|:? ?\\{\\}$`, "g"), "");
  return oneLine([label, detail].filter(Boolean).join(": ")) || "no details";
}

// src/core/verdict.ts
function exitOf(turn, { exit }) {
  return exit?.turn === turn.number && mayBeShutdown(turn.ending) ? exit : void 0;
}
var wasCutOff = (turn, hindsight) => isCutOff(turn) || !!exitOf(turn, hindsight);
var isCancelled = (turn, hindsight) => turn.wish === "cancel" || hindsight.cancelledTurn === turn.number;
function finalReason(ending) {
  if (ending.kind === "error") return { code: "permanent", detail: describeFailure(ending.failure) };
  if (ending.kind !== "aborted") return { code: "ended", detail: oneLine("name" in ending ? ending.name : ending.kind) };
  return ending.by === "user" ? { code: "stopped" } : { code: "aborted", detail: `by ${oneLine(ending.by)}` };
}
function judgeCutOff({ inbox }, turn, hindsight) {
  const exit = exitOf(turn, hindsight);
  const wait = exit?.wait ?? turn.waits[0];
  if (wait) return { state: "pending-input", code: wait.kind, wait };
  if (turn.answer === "interrupted" && !exit) return { state: "settled", code: "stopped" };
  if (turn.answer === "whole" && inbox["next-step"].length + turn.claimed.length === 0) {
    return { state: "completed", code: "answered" };
  }
  const silentContinue = turn.ours && !turn.output && !exit && hindsight.outputTurn !== turn.number;
  return { state: "interrupted", code: "cut-off", trouble: { kind: "restart", at: turn.activeAt, silentContinue } };
}
function judgeEnding(turn, ending, settings) {
  if (ending.kind === "completed") return { state: "completed", code: "completed" };
  const failure = failureOf(turn, settings);
  const final = finalReason(ending);
  if (!failure || failure.class === "permanent") return { state: "settled", ...final };
  return { state: "network-stopped", code: failure.class, detail: final.detail, trouble: { kind: "failure", failure } };
}
function judgeTurn(history, settings, hindsight = {}) {
  const { turn } = history;
  if (!turn) return { state: "settled", code: "no-turn" };
  const verdict = !turn.ending || wasCutOff(turn, hindsight) ? judgeCutOff(history, turn, hindsight) : judgeEnding(turn, turn.ending, settings);
  if (!verdict.trouble) return verdict;
  if (isCancelled(turn, hindsight)) return { state: "settled", code: "cancelled" };
  const guard = trippedGuard(history.ledger, settings, verdict.trouble);
  return guard ? { ...verdict, state: "settled", code: guard, guard } : verdict;
}
function judge(history, settings, hindsight = {}) {
  const verdict = judgeTurn(history, settings, hindsight);
  if (verdict.wait || !queuedIn(history.inbox).some(isFromPerson)) return verdict;
  return { state: "pending-input", code: "queued" };
}

// src/core/reasons.ts
import { DateTime } from "luxon";
var REASONS = {
  // Work that goes on.
  "cut-off": "the last turn was cut off",
  transient: "the provider failed",
  "rate-limit": "the provider is rate limiting",
  "quota-window": "a quota is used up",
  balance: "the balance is empty",
  undelivered: "a continue was sent and never started",
  "goal-owed": "the goal was left disarmed",
  "children-cut-off": "subagents were cut off",
  "restart-done": "the restart that the model asked for is done",
  "provider-back": "the provider answers again",
  "slow-retry": "the provider answers probes but refused this work",
  asked: "a continue was asked for",
  // Nothing to do.
  running: "a turn is running",
  completed: "the last turn completed",
  answered: "the last turn was cut off after its answer",
  "no-turn": "the session has no turn of its own",
  "goal-armed": "the goal is armed",
  // The person's to settle.
  queued: "a person's message is queued",
  question: "a question is waiting for an answer",
  "plan-review": "a plan is waiting for review",
  approval: "a tool call is waiting for approval",
  stopped: "a person stopped the last turn",
  aborted: "the last turn was aborted",
  ended: "the last turn ended in a way that is not resumed",
  permanent: "the failure is one that waiting will not fix",
  cancelled: "the resume was cancelled",
  // Guards and other bounds.
  attempts: "continues kept failing with no output",
  funds: "the one continue for an empty balance or quota failed too",
  "silent-kill": "a continue was killed before any output",
  "restart-loop": "the host keeps stopping during this work",
  budget: "too many continues have finished no step",
  "total-budget": "too many continues have been sent since a person last wrote",
  "too-far": "the next try would be later than maxWaitMs allows",
  "waited-out": "the provider did not come back within maxWaitMs",
  "work-refused": "the provider answers probes and keeps refusing this work",
  "top-up": "the balance covers a probe but not this work: top up and press Continue",
  "out-of-rounds": "the goal is out of rounds",
  "provider-late": "waiting for the session's provider to register",
  "no-adapter": "no adapter is registered for the session's provider",
  "send-failed": "the continue could not be delivered within maxWaitMs",
  // Left alone, whatever the state.
  archived: "the session is archived",
  subagent: "the session is a subagent's, so its parent decides",
  off: "resuming is turned off for this session",
  "too-old": "the work has been due for longer than scanWindowMs",
  "goal-inactive": "the last turn was a round of a goal that is no longer active",
  "loaded-elsewhere": "another DSH process has the session loaded",
  "written-elsewhere": "another process has written to the session since this host started",
  "other-profile": "the session was last driven from outside this profile",
  "moved-on": "the person has moved on to another session",
  "not-target": "targetSessionId names another session",
  "not-watching": "liveWatch or scanMode is off",
  "grace-over": "bootGraceMs has passed",
  "dry-run": "dryRun is on",
  "just-sent": "a continue has just been sent",
  unreadable: "the log cannot be read"
};
var localTime = (at) => DateTime.fromMillis(at).toFormat("yyyy-MM-dd HH:mm:ss ZZ");
var inWords = ({ code, detail }) => detail ? `${REASONS[code]} (${detail})` : REASONS[code];

export {
  SECOND,
  MINUTE,
  HOUR,
  settingsSchema,
  DEFAULT_SETTINGS,
  horizonMs,
  PLUGIN_NAME,
  NO_HEADER,
  isInherited,
  isOutputChunk,
  toMessageRef,
  toEvent,
  toHeader,
  failureOf,
  guardCounts,
  trippedGuard,
  isBudgetSpent,
  mayBeShutdown,
  holdOf,
  queuedIn,
  isFromPerson,
  stableHash,
  continueId,
  noteId,
  isNoteId,
  isContinue,
  RESTART_TOOL,
  startHistory,
  foldEvent,
  foldEvents,
  describeFailure,
  wasCutOff,
  isCancelled,
  finalReason,
  judgeTurn,
  judge,
  REASONS,
  localTime,
  inWords
};
