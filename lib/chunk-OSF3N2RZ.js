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
var wordsIn = (blocks) => blocks.flatMap(({ type, text: text2 }) => type === "text" && typeof text2 === "string" ? text2 : []).join("").trim();
function shapeOf(blocks, text2 = wordsIn(blocks)) {
  const types = blocks.map(({ type }) => type).filter((type) => type !== "text");
  if (text2 === "") return types.length > 0 && types.every((type) => type === "reasoning") ? "reasoning" : void 0;
  if (types.includes("tool-call")) return "text";
  return isPrintedCall(text2) ? "printed-call" : endsInQuestion(text2) ? "question" : "text";
}

// src/log/background.ts
var COMMAND = /^started background (?:subagent )?job (\S+)$/;
var SUBAGENT = /^(?:started|message queued as the next turn for) subagent (\S+)$/;
var MESSAGE = /^message delivered to agent ([^\s/]+)$/;
var MOVED = /^\[still running after \d+ms; moved to background job (\S+)\](?:\nThe command keeps running.*)?(?![^])/m;
var WORKFLOW = /^workflow ".*" started in the background as job (\S+)\.(?: |$)/;
var NOTICE = /^background job (\S+)/;
var HAS_ENDED = /\[status: (?:completed|killed|failed)\b[^\n]*\]$|^requested cancellation of job /;
var END_LENGTH2 = 400;
var LONGEST_NAME = 32;
function startedBy(result) {
  const [, subagent] = SUBAGENT.exec(result) ?? [];
  if (subagent) return { id: subagent, isSubagent: true };
  const [, reached] = MESSAGE.exec(result) ?? [];
  if (reached) return { id: reached, isSubagent: true, ifKnown: reached.length <= LONGEST_NAME || void 0 };
  const [, command] = COMMAND.exec(result) ?? WORKFLOW.exec(result) ?? MOVED.exec(result.slice(-END_LENGTH2)) ?? [];
  return command ? { id: command } : void 0;
}
var endedByNotice = (notice) => NOTICE.exec(notice)?.[1];
var tellsOfEnd = (result) => HAS_ENDED.test(result.slice(result.lastIndexOf("\n") + 1));

// src/log/language.ts
var START_LENGTH = 400;
var HAN = new RegExp("\\p{Script=Han}", "gu");
var KANA = /[\p{Script=Hiragana}\p{Script=Katakana}]/u;
var LETTER = new RegExp("\\p{L}", "u");
function isChinese(text2) {
  const start = text2.slice(0, START_LENGTH);
  if (!LETTER.test(start)) return void 0;
  const otherWords = start.split(/[\s\p{Script=Han}]+/u).filter((word) => LETTER.test(word));
  return !KANA.test(start) && (start.match(HAN)?.length ?? 0) > otherWords.length;
}

// src/log/events.ts
var PLUGIN_NAME = "dsh-autoresume";
var REPEATING = "REPEATING";
var NO_HEADER = { id: "", version: 0, createdAt: 0, subagent: false, seedLength: 0 };
var routeKey = ({ provider, model }) => JSON.stringify([provider, model]);
var isSameRoute = (a, b) => a.provider === b?.provider && a.model === b.model;
var isInherited = (event, header) => event.type === "fork-cut" || event.seq < header.seedLength;
var fields = (value) => typeof value === "object" && value !== null ? value : {};
var list = (value) => Array.isArray(value) ? value : [];
var optionalText = (value) => typeof value === "string" ? value : void 0;
var text = (value) => optionalText(value) ?? "";
var number = (value, fallback = 0) => Number.isFinite(value) ? value : fallback;
var firstText = (holder) => optionalText(fields(list(fields(holder).content)[0]).text);
var OTHER = { type: "other" };
var OUTPUT = { type: "output" };
var MOST_ARGS = 4e3;
var PERSON_KINDS = ["user", "user-question-reply", "retry"];
var REPORT_KINDS = ["subagent-report", "agent-message"];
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
    return { id, from: "us", text: firstText(message) };
  if (kind === "goal" && number(source.round) > 0) {
    return { id, from: "goal", goal: { id: text(source.goalId), round: number(source.round) } };
  }
  const sender = kind === "plugin" ? text(source.plugin) : kind.replace(/^plugin:/, "");
  if (sender === "tool-jobs") return { id, from: "report", ended: endedByNotice(firstText(message) ?? "") };
  if (sender === "subagent-settled") return { id, from: "report", ended: optionalText(source.senderSessionId) };
  return { id, from: REPORT_KINDS.includes(sender) ? "report" : "other" };
}
var endingOfFailure = (failure) => failure.code === REPEATING ? { kind: "other", name: "repeating" } : { kind: "error", failure };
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
      return endingOfFailure(fields(reason.error ?? reason.failure ?? reason));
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
  const words = wordsIn(blocks);
  const said = { callIds, empty: blocks.length === 0, shape: shapeOf(blocks, words), text: words };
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
  return QUESTION_TOOLS.includes(call.name) ? { ...call, question: written } : { ...call, args: written.slice(0, MOST_ARGS), allArgs: written };
}
function toResult(callId, data) {
  const outer = list(fields(data.message ?? data).content);
  const blocks = fields(outer[0]).type === "tool-result" ? list(fields(outer[0]).content) : outer;
  const said = text(fields(blocks[0]).text);
  return {
    type: "tool-result",
    callId: text(callId),
    text: said && blocks.length === 1 ? said : JSON.stringify(blocks),
    errorCode: optionalText(fields(data.error).code),
    started: startedBy(said),
    tellsOfEnd: tellsOfEnd(said) || void 0
  };
}
function toAdmission(written) {
  const message = toMessageRef(written);
  if (message.from !== "person") return { type: "message", message };
  return { type: "message", message, isChinese: isChinese(wordsIn(list(fields(written).content).map(fields))) };
}
function toGoal(data) {
  const operation = text(data.operation);
  if (data.goal === void 0) return { type: "goal", operation };
  const { id, phase, maxGoalRounds, objective } = fields(data.goal);
  const maxRounds = number(maxGoalRounds, Number.MAX_SAFE_INTEGER);
  return {
    type: "goal",
    operation,
    goal: { id: text(id), phase: text(phase), rounds: number(data.roundsStarted), maxRounds },
    isChinese: isChinese(text(objective))
  };
}
function toReminder({ id, acceptedAt, schedule }) {
  const timeOf = (written) => Date.parse(text(written)) || void 0;
  const { id: created = id, scheduledAt, everySeconds } = fields(schedule);
  const everyMs = Math.max(number(everySeconds), 0) * 1e3 || void 0;
  return { type: "reminder", id: text(created), dueAt: timeOf(scheduledAt), everyMs, sentAt: timeOf(acceptedAt) };
}
function toRoute({ provider, model }, how) {
  return typeof provider === "string" ? { type: "route", route: { provider, model: text(model) }, ...how } : OTHER;
}
var nestedCall = (data) => ({ ...toCall(data.subCallId, data), isNested: true });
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
    "user/message": toAdmission,
    "steering/message": (data) => toAdmission(data.message ?? data),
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
      callId: optionalText(data.callId),
      reason: optionalText(data.reason)?.slice(0, MOST_ARGS)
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
    "subagent/descriptor": (data) => ({ type: "description", description: text(data.label) }),
    "tool-workflow/agent-start": (data) => ({
      type: "description",
      description: text(data.label),
      childId: text(data.childId)
    }),
    "subagent/catalog": ({ label, childId, name }) => typeof name === "string" ? { type: "description", description: text(label), childId: text(childId), name } : OTHER,
    "schedule/change": toReminder,
    "plan/mode": (data) => ({ type: "plan-mode", active: data.active === true }),
    "command/run": (data) => data.name === "autoresume" ? { type: "command", word: commandWord(text(data.args)) } : OTHER,
    "session/end-seed": (data) => ({ type: data.inherited === true ? "fork-cut" : "load" }),
    "agent/retry": () => ({ type: "retry" })
  })
);
function toEvent(row, position = 0) {
  const { type, data, seq, seq0, time, time0, surfaceOp } = fields(row);
  const read = fields(surfaceOp).op === "replace" ? void 0 : READERS.get(text(type));
  return { seq: number(seq ?? seq0, position), time: number(time ?? time0), ...read?.(fields(data)) ?? OTHER };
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

export {
  PLUGIN_NAME,
  REPEATING,
  NO_HEADER,
  routeKey,
  isSameRoute,
  isInherited,
  commandWord,
  isOutputChunk,
  toMessageRef,
  endingOfFailure,
  toEvent,
  toHeader
};
