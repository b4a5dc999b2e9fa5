var __defProp = Object.defineProperty;
var __export = (target, all2) => {
  for (var name in all2)
    __defProp(target, name, { get: all2[name], enumerable: true });
};

// src/log/events.ts
var PLUGIN_NAME = "dsh-autoresume";
var REPEATING = "REPEATING";
var NO_HEADER = { id: "", version: 0, createdAt: 0, subagent: false, seedLength: 0 };
var isSameRoute = (a, b) => a.provider === b?.provider && a.model === b.model;
var commandWord = (typed) => typed.trim().toLowerCase().replace(/\s+/g, " ");
var endingOfFailure = (failure2) => failure2.code === REPEATING ? { kind: "other", name: "repeating" } : { kind: "error", failure: failure2 };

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

// src/log/to-event.ts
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
  const words2 = wordsIn(blocks);
  const said = { callIds, empty: blocks.length === 0, shape: shapeOf(blocks, words2), text: words2 };
  return { type: "answer", ...said, interrupted: data.interrupted === true, tokens: tokensIn(data) };
}
function toCompaction(phase, { sourceCommandId, error: error2 }) {
  const failed = error2 === void 0 ? {} : { error: optionalText(error2) ?? JSON.stringify(error2) };
  return { type: "compaction", phase, byPerson: sourceCommandId !== void 0, ...failed };
}
function toTodos({ todos }) {
  const open2 = list(todos).filter((todo) => ["pending", "in_progress"].includes(text(fields(todo).status)));
  return { type: "todos", open: open2.length, list: JSON.stringify(list(todos)) };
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
function toRoute({ provider: provider2, model }, how) {
  return typeof provider2 === "string" ? { type: "route", route: { provider: provider2, model: text(model) }, ...how } : OTHER;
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
  const { type, data, seq, seq0, time: time2, time0, surfaceOp } = fields(row);
  const read = fields(surfaceOp).op === "replace" ? void 0 : READERS.get(text(type));
  return { seq: number(seq ?? seq0, position), time: number(time2 ?? time0), ...read?.(fields(data)) ?? OTHER };
}
function toHeader(row) {
  const { type = "session", id, version: version2, createdAt, cwd, parentSession, origin, seedLength } = fields(row);
  if (type !== "session" || typeof id !== "string") return void 0;
  return {
    id,
    version: number(version2),
    createdAt: number(createdAt),
    cwd: optionalText(cwd),
    parent: optionalText(parentSession),
    subagent: origin === "subagent",
    seedLength: number(seedLength)
  };
}

// src/core/failure/explained.ts
function explained(diagnosis) {
  const result = { ...diagnosis };
  delete result.cause;
  delete result.refused;
  delete result.mayNeedPayment;
  return result;
}

// src/config/limits.ts
var MOST_ENTRIES = 100;
var LONGEST_TEXT = 1e4;
var LONGEST_NAME2 = 300;
var MOST_MISTAKES = 20;
var atMost = (most, what) => ({
  error: `expected at most ${most} ${what}`,
  abort: true
});
var MORE_MISTAKES = `there are more than ${MOST_MISTAKES} mistakes, and only the first are named`;

// src/core/failure/status.ts
var STATUS = String.raw`([45]\d\d)(?![\w-]|[.,]\d| ?(?:tokens|ms)\b)`;
var POSITIONS = [
  // At the start of a message.
  String.raw`^(?:(?:message|error|failure|raw|body|type): )?\[?${STATUS}`,
  // After a label, in a field or in prose.
  String.raw`(?:status|status ?code|(?<![a-z-])code|\bhttp(?:/[\d.]{1,3})?|error(?:code)?|returned|responded with|状态码|错误码)["']?[ :=：_(（]{0,3}["']?${STATUS}`,
  String.raw`(?:failed|failure|rejected|exception|错误|失败)(?:[:：] ?| ?[(（])${STATUS}`,
  // Before its body or its standard name.
  String.raw`(?<![\w.-])${STATUS}\)?[ :-]{0,3}(?:\[?\{|bad |unauthorized|payment required|forbidden|not found|too many|internal server|service (?:temporarily )?unavailable|gateway time|status code)`
].map((source) => new RegExp(source, "gim"));
function statusesIn(line) {
  const found = POSITIONS.flatMap((position) => [...line.matchAll(position)]);
  return found.sort((a, b) => a.index - b.index).map((match2) => Number(match2[1]));
}

// src/core/failure/tokens.ts
var RUN_CHARACTER = /[\w.+/=~%\\-]/;
var SHORTEST_TOKEN = 16;
var RUNS = new RegExp(`${RUN_CHARACTER.source}{${SHORTEST_TOKEN},}`, "g");
var LEAST_NOISE = 8;
var HUMPS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
var SESSION_ID = /(?<![a-z\d])session-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?![\w-])/g;
var PATH_START = /^(?:[.~]{0,2}\/|\\{1,2}[A-Z])/;
var USUAL_NAME = /^(?:[A-Z][a-z]{2,}|[^A-Z+]+)$/;
var VOWELS = /[aeiouy]/gi;
var RARE_LETTERS = /[jkqvwxz]/gi;
var UNSPEAKABLE = /[^aeiouy]{6}/i;
var shareOf = (letters, text2) => (text2.match(letters)?.length ?? 0) / text2.length;
var isWord = (hump) => hump.length >= 2 && hump.length <= 20 && shareOf(VOWELS, hump) >= 1 / 6 && !UNSPEAKABLE.test(hump);
var hasEnglishLetters = (piece) => !/\d/.test(piece) && !UNSPEAKABLE.test(piece) && shareOf(VOWELS, piece) >= 0.28 && shareOf(RARE_LETTERS, piece) <= 0.13;
function isPlain(piece) {
  const humps = piece.match(HUMPS) ?? [];
  const numbers = humps.filter((hump) => /\d/.test(hump));
  if (numbers[0] === piece) return piece.length < SHORTEST_TOKEN;
  if (piece.length <= 5) return humps.length <= 3;
  if (piece.length < SHORTEST_TOKEN && humps.length <= 3 && humps.every(isWord)) return true;
  const words2 = humps.filter((hump) => !/\d/.test(hump));
  const otherLetters = words2.filter((word) => !isWord(word)).join("").length;
  if (words2.length > Math.max(2, piece.length / 4) || otherLetters > Math.min(4, piece.length / 3)) return false;
  return piece.length < SHORTEST_TOKEN ? numbers.length <= 1 && numbers.join("").length <= 4 : hasEnglishLetters(piece);
}
function isEvenlyGrouped(part) {
  const groups = part.split("-");
  if (groups.every((group2) => /^(?:[a-z]*|\d+)$/.test(group2))) return false;
  return groups.some(({ length }, at) => {
    const [before = 0, second, third, after = 0] = [-1, 1, 2, 3].map((step) => groups[at + step]?.length);
    const threeEven = length >= 4 && second === length && third === length;
    return threeEven && (after === length || Math.min(before, after) >= length);
  });
}
function noiseIn(part) {
  const pieces = part.match(/[a-z\d]+/gi) ?? [];
  return (isEvenlyGrouped(part) ? pieces : pieces.filter((piece) => !isPlain(piece))).join("").length;
}
function tokenIn(run) {
  const parts = [...run.matchAll(/[^/\\.]+/g)];
  if (parts.reduce((sum, [part]) => sum + noiseIn(part), 0) < LEAST_NOISE) return void 0;
  const suspect = parts.filter(([part]) => noiseIn(part) > 0 || !USUAL_NAME.test(part));
  const [first, last] = [suspect[0], suspect.at(-1)];
  if (first && last && PATH_START.test(run)) return [first.index, last.index + last[0].length];
  return [0, run.endsWith(".") ? run.length - 1 : run.length];
}
function tokensIn2(text2) {
  const withoutIds = text2.replace(SESSION_ID, (id) => "-".repeat(id.length));
  return [...withoutIds.matchAll(RUNS)].flatMap(({ 0: run, index }) => {
    const token = tokenIn(run);
    return token ? [[index + token[0], index + token[1]]] : [];
  });
}
function cutBetweenRuns(text2, maxLength) {
  if (text2.length <= maxLength) return text2;
  const joins = (character) => RUN_CHARACTER.test(character) || new RegExp("(?!\\s)\\p{C}", "u").test(character);
  let end = Math.max(0, maxLength);
  while (end > 0 && joins(text2.charAt(end - 1))) end--;
  return text2.slice(0, end);
}

// src/core/failure/evidence.ts
var MAX_TEXT_LENGTH = 16384;
var MAX_DEPTH = 32;
var MAX_TITLE_LENGTH = 200;
var MESSAGE_KEY = /^(?:|message|msg|errors?|failure|detail|raw|body|error_?(?:message|msg)|status_msg)$/i;
var CODE_KEY = /^(?:code|type)$/;
var IGNORED_KEY = /(?:request|trace)[-_]?id$|^(?:input|prompt|messages|failed_generation|flagged_input)$/i;
var isProse = (value) => typeof value === "string" && value.includes(" ");
var isLong = (value) => typeof value === "string" && value.length > 100;
var toLine = ({ key, value }) => key ? `${key}: ${value}` : value;
function splitJson(text2) {
  const start = text2.indexOf("{");
  const end = text2.lastIndexOf("}") + 1;
  if (start < 0) return void 0;
  try {
    return { around: `${text2.slice(0, start)}{}${text2.slice(end)}`, body: JSON.parse(text2.slice(start, end)) };
  } catch {
    return void 0;
  }
}
function withoutPage(text2) {
  const start = text2.search(/<!doctype html|<html/i);
  if (start < 0) return text2;
  return text2.slice(0, start) + cutBetweenRuns(/<(?:title|h1)>([^<]+)/i.exec(text2)?.[1] ?? "", MAX_TITLE_LENGTH);
}
function unwrap(failure2) {
  const result = { fields: [], sources: [], cut: false };
  let room = MAX_TEXT_LENGTH;
  function visitObject(key, object2, depth) {
    const names = Object.keys(object2).filter((name) => !IGNORED_KEY.test(name));
    const holdsLong = (name) => isLong(object2[name]);
    for (const name of [...names.filter((name2) => !holdsLong(name2)), ...names.filter(holdsLong)]) {
      if (room <= 0 || depth > MAX_DEPTH) {
        result.cut = true;
        return;
      }
      room -= 1;
      visit(Array.isArray(object2) ? key : name.slice(0, 64), object2[name], depth);
    }
  }
  function visitText(key, text2, depth) {
    const source = text2.slice(0, room);
    const whole = cutBetweenRuns(text2, room);
    const json = splitJson(whole);
    const value = json?.around ?? whole;
    room -= key.length + value.length + source.length - whole.length;
    result.cut ||= source.length < text2.length;
    result.sources.push(source);
    result.fields.push({ key, value: withoutPage(value).trim(), depth });
    if (json) visit(key, json.body, depth);
  }
  function visit(key, value, depth) {
    if (typeof value === "string" || typeof value === "number") visitText(key, String(value), depth);
    else if (typeof value === "object" && value !== null) visitObject(key, value, depth + 1);
  }
  visit("", failure2, 0);
  return result;
}
function innermostStatus(inward) {
  let status2;
  for (const field of inward) {
    for (const next of statusesIn(toLine(field))) {
      const mentionedInRefusal = isProse(field.value) && next >= 500 && status2 !== void 0 && status2 < 500;
      if (!mentionedInRefusal) status2 = next;
    }
  }
  return status2;
}
function readEvidence(failure2) {
  const { fields: fields3, sources, cut } = unwrap(failure2);
  const inward = fields3.toSorted((a, b) => a.depth - b.depth || Number(isProse(a.value)) - Number(isProse(b.value)));
  return {
    text: fields3.map(toLine).join("\n"),
    sources,
    codes: inward.filter(({ key }) => CODE_KEY.test(key)).map(({ value }) => value),
    status: innermostStatus(inward),
    message: inward.findLast(({ key, value }) => MESSAGE_KEY.test(key) && new RegExp("\\p{L}", "u").test(value))?.value ?? "",
    cut
  };
}

// src/core/failure/redact.ts
var MASK = "***";
var SECRETS = [
  /(:\/\/)[^\s/]{1,512}(?=@)/g,
  /([?&](?:key|sig|signature|auth|[\w-]{0,20}(?:token|secret|password|credential|signature))=)[^\s&"']+/gi,
  /\b(bearer |authorization["']?: ?["']?basic )[\w.~+/=-]{6,}/gi,
  /((?:(?:api|access|secret)[ _-]?key|\btoken|(?:access|auth|api|refresh|session)[ _-]?token|secret|password|authorization|密钥|令牌)(?: provided| is)?[\\"' :=：[(<]{1,7})(?=[\w.~+/=-]{0,64}[\d*]|[\w.~+/=-]{20})(?!\d{1,9}\b(?!-))[\w.~+/=*-]{6,}/gi,
  /(password[\\"']{0,2} ?[:=] ?[\\"']{0,2})[^\s"'&]+/gi,
  /(?<=^|[^a-z\d]|%[\da-f]{2}|\\[a-z]|\\[ux][\da-f]{2,4})((?:sk|ak|pk|gsk|csk|xai|hf|nvapi|pplx|gh[opsu]|github_pat)[-_])[\w*.-]{6,}/gi,
  /\b(AIza|AKIA|ASIA|eyJ|ya29\.)[\w.-]{12,}/g,
  // At this length even words are taken for a key.
  /()(?<![a-z\d])[a-z\d]{32,}(?:\.[a-z\d]{8,})?/gi
];
var ESCAPE_SEQUENCES = /\u001b\[[\d;?]{0,32}[a-z]/gi;
var INVISIBLE = new RegExp("(?!\\s)\\p{Cc}|[\\p{Cf}\\p{Cs}]", "gu");
function secretsIn(line) {
  const matches = SECRETS.flatMap((secret) => [...line.matchAll(secret)]);
  return matches.map(({ 0: whole, 1: kept = "", index }) => [index + kept.length, index + whole.length]);
}
function masked(line) {
  let result = "";
  let shownFrom = 0;
  for (const [start, end] of [...secretsIn(line), ...tokensIn2(line)].sort(([a], [b]) => a - b)) {
    if (start > shownFrom || result === "") result += line.slice(shownFrom, start) + MASK;
    shownFrom = Math.max(shownFrom, end);
  }
  return result + line.slice(shownFrom);
}
var visibleLine = (text2) => cutBetweenRuns(text2, MAX_TEXT_LENGTH).replace(ESCAPE_SEQUENCES, "").replace(INVISIBLE, "").replace(/\s+/g, " ").trim();
function shortened(line, maxLength) {
  const characters = [...line];
  if (characters.length <= maxLength) return line;
  return maxLength < 1 ? "" : `${characters.slice(0, maxLength - 1).join("")}\u2026`;
}
var oneLine = (text2, maxLength = 160) => shortened(masked(visibleLine(text2)), maxLength);
var plainName = (name) => shortened(visibleLine(name), LONGEST_NAME2);

// src/core/message-id.ts
var NOTE_SUFFIX = "-note";
function stableHash(text2) {
  let hash = 2166136261;
  for (let index = 0; index < text2.length; index++) hash = Math.imul(hash ^ text2.charCodeAt(index), 16777619);
  return hash >>> 0;
}
function continueId(sessionId, afterTurn2) {
  return `autoresume-${stableHash(sessionId).toString(36)}-${afterTurn2}`;
}
var refusalId = (sessionId, turn) => `${continueId(sessionId, turn)}-stop${NOTE_SUFFIX}`;
var BRAKE_NOTES = ["cycle", "subagent", "in-circles", "token-budget"];
var brakeNoteOf = (id) => isNoteId(id) ? BRAKE_NOTES.find((note) => id.endsWith(`-${note}${NOTE_SUFFIX}`)) : void 0;
var isNoteId = (id) => id.startsWith("autoresume-") && id.endsWith(NOTE_SUFFIX);
var isContinue = (message) => message.from === "us" && !isNoteId(message.id);

// src/core/progress/announced.ts
var END_LENGTH3 = 1500;
var SENTENCE_END = /(?<=[.!?])\s+|(?<=[。！？])|\n+/;
var LIST_ITEM2 = /^\s*(?:[-*•]\s|[>|#]|\d{1,2}[.)、])/;
var MARKUP = /[*_]|`[^`]*`/g;
var LEAD = String.raw`(?:^|[,;:—–-] ?)(?:(?:now|next|first|then|so|and|but|ok|okay|alright|finally|meanwhile),? )*`;
var INTENT = String.raw`I(?:'ll| will)|(?:I'm|I am) (?:now )?(?:going|about) to|let me|let's|I (?:now |also |still )?need to`;
var DOING = "(?:runn|writ|add|updat|fix|creat|check|read|implement|apply|mov|start|remov|edit|commit+|verify|do)ing";
var ENGLISH = [
  new RegExp(`${LEAD}(?:${INTENT}) \\w`, "i"),
  new RegExp(`${LEAD}(?:I'm|I am) (?:now \\w+ing|\\w+ing\\b.*\\b(?:now|next)\\W*$)`, "i"),
  new RegExp(
    `^(?:(?:now|next),? (?:(?:I'm|I am) \\w+ing|${DOING}) |(?:proceeding|continuing|moving on) |${DOING}\\b(?!.*\\b(?:is|are|works?)\\b).*\\b(?:now|next)\\W*$)`,
    "i"
  )
];
var CHINESE = [
  /(?:^|[，；：—])(?:好的?|那么?|现在|接下来|下面|然后|接着|最后|首先|下一步)*，?(?:让我|我们?(?:现在|这就|马上|接下来|先|再)*(?:来|去|将|会|要|需要|正在|继续|开始|先|这就|马上|现在))/,
  /^(?:现在|接下来|下面|马上|继续|正在|先)(?!.*(?:是|了|都|应该|支持)).{2,40}[：…]$|^(?:现在|接下来|下面|马上)(?:来|开始|去|继续)/
];
var NOT_NOW = new RegExp(
  [
    String.raw`\b(?:(?<!(?:see|check) )if|once|when|whenever|after|until|unless|as soon as|should|would|could|you|your|know|confirm\w*ion)\b`,
    String.raw`\b(?:wait\w*|stop\w*|leav\w+|keep\w*|hold\w*|paus\w+|stand by|remember|report back|be|not|never|later|tomorrow|future)\b`,
    String.raw`\b(?:from now on|going forward|next time)\b|n't\b`,
    "\u5982\u679C|\u5982\u9700|\u5982\u6709|\u82E5|\u7684\u8BDD|[\u4F60\u60A8]|\u8BF7(?!\u6C42)|\u53EF\u4EE5|\u5EFA\u8BAE|\u7B49|[\u5B8C\u6210\u675F\u8BA4]\u540E|\u4E4B\u540E|\u4EE5\u540E|\u4ECA\u540E|\u7A0D\u540E|\u968F\u65F6|\u4E00\u65E6|\u4E0D\u4F1A|\u4E0D\u518D|\u8BB0\u4F4F|\u4FDD\u6301|\u505C"
  ].join("|"),
  "i"
);
var PLAN = /\bplan\b|\bpropos|计划|方案/i;
function announcesStep(answer) {
  const end = answer.slice(-END_LENGTH3).replaceAll("\u2019", "'");
  const lines = end.split("\n");
  const lastLine = lines.at(-1) ?? "";
  const isPlan = PLAN.test(answer) && lines.filter((line) => LIST_ITEM2.test(line)).length >= 2;
  if (isPlan || LIST_ITEM2.test(lastLine) || /[?？]/.test(lastLine)) return false;
  const sentence = lastLine.replace(MARKUP, "").trim().split(SENTENCE_END).findLast(Boolean) ?? "";
  return !NOT_NOW.test(sentence) && [...ENGLISH, ...CHINESE].some((pattern) => pattern.test(sentence));
}

// src/core/failure/clues.ts
function says(...patterns) {
  return ({ words: words2 }) => patterns.some((pattern) => pattern.test(words2));
}
function code(pattern) {
  return ({ codes }) => codes.some((value) => pattern.test(value));
}
function status(pattern) {
  return (clues) => pattern.test(String(clues.status));
}
function not(test) {
  return (clues) => !test(clues);
}
function either(...tests) {
  return (clues) => tests.some((test) => test(clues));
}
function all(...tests) {
  return (clues) => tests.every((test) => test(clues));
}
function toWords(text2) {
  return text2.replace(/^code: (?:RATE_LIMIT|QUOTA|TIMEOUT|INVALID_REQUEST)$|https?:\/\/[!#-~]+/gm, "").replace(/([a-z])([A-Z])/g, "$1 $2").replace(/(?:[_ -]|\.(?=\w))+/g, " ").toLowerCase();
}

// src/core/failure/wordings.ts
var wordings_exports = {};
__export(wordings_exports, {
  ALLOWANCE: () => ALLOWANCE,
  ASKS_FOR_MONEY: () => ASKS_FOR_MONEY,
  ATTACHMENT_TOO_LARGE: () => ATTACHMENT_TOO_LARGE,
  BAD_KEY: () => BAD_KEY,
  BILLING: () => BILLING,
  BLAMES_REQUEST: () => BLAMES_REQUEST,
  BLOCKED: () => BLOCKED,
  BROKEN_MODEL: () => BROKEN_MODEL,
  BROKEN_SETUP: () => BROKEN_SETUP,
  BROKEN_STREAM: () => BROKEN_STREAM,
  CHALLENGE: () => CHALLENGE,
  CONTEXT_OVERFLOW: () => CONTEXT_OVERFLOW,
  CREDIT_SPENT: () => CREDIT_SPENT,
  HINTS_AT_MONEY: () => HINTS_AT_MONEY,
  INVALID: () => INVALID,
  LONG_WINDOW: () => LONG_WINDOW,
  MALFORMED: () => MALFORMED,
  MAY_BE_REFUSED: () => MAY_BE_REFUSED,
  NEEDS_PAYMENT: () => NEEDS_PAYMENT,
  NEGATED_LIMIT: () => NEGATED_LIMIT,
  NETWORK: () => NETWORK,
  NOT_JSON: () => NOT_JSON,
  NOT_YET: () => NOT_YET,
  NO_ACCESS: () => NO_ACCESS,
  NO_ROOM: () => NO_ROOM,
  NO_SUCH_MODEL: () => NO_SUCH_MODEL,
  OUTAGE: () => OUTAGE,
  QUOTA: () => QUOTA,
  QUOTED_ANSWER: () => QUOTED_ANSWER,
  RATE_LIMITED: () => RATE_LIMITED,
  REFUSED: () => REFUSED,
  RETRY_ADVICE: () => RETRY_ADVICE,
  SHORT_WINDOW: () => SHORT_WINDOW,
  TOO_LARGE: () => TOO_LARGE,
  UPSELL: () => UPSELL,
  ZERO_RESET: () => ZERO_RESET
});
var anyOf = (...patterns) => new RegExp(patterns.join("|").replaceAll("~", "[^.\u3002\\n]{0,40}"));
var IS = "(?: is| are| was| has| has been| have been)?";
var USED_UP = "(?:exhausted|depleted|used up|run out|spent)";
var USED_UP_ZH = "(?:\u4E0D\u8DB3|\u4E0D\u591F|\u7528[\u5C3D\u5B8C]|\u8017\u5C3D)";
var MONEY = "(?:payment|subscription|credits?|funds|money|billing|card|purchase|paid (?:plan|account|tier))";
var BACKEND = "(?:channel|upstream|backend|provider|account|worker|instance|node|server|deployment)";
var PART = "(?:param(?:eter)?|argument|field|property|schema|value|variant|tool|role|image|messages|signature)";
var CONTEXT_OVERFLOW = anyOf(
  `(?:prompt|input|messages|conversation|context)${IS} too (?:large|long|big)`,
  "context (?:length|window|size|limit)~(?:exceed|overflow|too |is \\d)|context overflow",
  "(?:exceed|maximum|(?:long|great|larg)er than|less than)~(?:context (?:length|window|size|limit)|(?:model|input|prompt|seq(?:uence)?) len)",
  "(?:input|prompt) token(?!~ per )~exceed~maximum|exceed~model token limit|(?:\u4E0A\u4E0B\u6587|\u8F93\u5165|\u63D0\u793A\u8BCD|prompt)~(?:\u8FC7\u957F|\u8D85\u957F|\u592A\u957F|\u957F\u5EA6\u8D85)|\u8D85[\u8FC7\u51FA]~\u4E0A\u4E0B\u6587"
);
var ATTACHMENT_TOO_LARGE = anyOf(
  `\\b(?:image|file|attachment|pdf|upload)s?(?:(?: size)?${IS} too (?:large|big)| (?:size|dimensions?)~exceed)|(?:\u56FE\u7247|\u6587\u4EF6|\u9644\u4EF6)~[\u8FC7\u592A]\u5927`
);
var TOO_LARGE = anyOf(
  `${CONTEXT_OVERFLOW.source}|${ATTACHMENT_TOO_LARGE.source}`,
  `(?:request|payload|entity|message|body)${IS} too (?:large|long|big)|, limit: 0,|\u8D85[\u8FC7\u51FA]~\u6700\u5927\u957F\u5EA6|\u957F\u5EA6\u8D85`
);
var BAD_KEY = anyOf(
  "(?:invalid|incorrect|missing|expired|revoked|wrong|\\bno) (?:x )?(?:api ?key|(?:access|bearer|auth|refresh) token|credentials?|grant)(?!s? available)",
  `(?:api ?key|\\btoken|credentials?)${IS} (?:invalid|not valid|expired|revoked|disabled)|api ?key${IS} (?:missing|required)`,
  "authentication (?:error|fail)|unauthenticated|not (?:logged|signed) in|(?:log|sign) ?in again",
  "\u65E0\u6548\u7684?(?:\u4EE4\u724C|\u5BC6\u94A5| ?api ?key)|(?:\u4EE4\u724C|\u5BC6\u94A5|api ?key ?)\u5DF2?(?:\u65E0\u6548|\u8FC7\u671F|\u9519\u8BEF|\u7981\u7528)|(?:\u9274\u6743|\u8BA4\u8BC1|\u8EAB\u4EFD\u9A8C\u8BC1)\u5931\u8D25"
);
var NO_ACCESS = anyOf(
  BAD_KEY.source,
  `unauthorized|not authorized|(?:access|permission)${IS} denied|\u65E0\u6743|\u6CA1\u6709~\u6743\u9650|\u5C01\u7981`,
  `(?:account|organization|user|project)${IS} (?:banned|suspended|deactivated|disabled|terminated)|(?:\u8D26[\u6237\u53F7]|\u7528\u6237)\u5DF2?\u88AB?(?:\u7981\u7528|\u9501\u5B9A|\u51BB\u7ED3)`
);
var MAY_BE_REFUSED = anyOf(
  "flagged|moderat(?:ion|ed)|guardrail|violat~(?:polic|terms|guideline)|polic~violat|\\brefusal",
  "(?:model|assistant) (?:has )?(?:refused|declined)|refused to (?:complete|answer|respond)|responsible ai"
);
var REFUSED = anyOf(
  "content (?:filter|policy|moderation|management|exists risk)|(?<!fair )(?:usage|safety) polic|data inspection",
  "(?:inappropriate|sensitive|unsafe|prohibited) (?:content|words)|(?:input|output)~sensitive|safety (?:system|filter)",
  "(?:country|region|location|territory)~not supported|unsupported (?:country|region)|in your (?:country|region)",
  "\u654F\u611F|\u8FDD\u89C4|\u4E0D\u5B89\u5168|\u4E0D\u5408\u89C4|\u5185\u5BB9\u5BA1\u6838"
);
var NO_SUCH_MODEL = anyOf(
  "\\bmodel\\b[^\\n]{0,60}(?:not found|not exist|decommissioned|deprecated|retired|end of life)",
  "(?:unknown|invalid|no such) model|\u6A21\u578B~(?:\u4E0D\u5B58\u5728|\u5DF2\u4E0B\u7EBF|\u672A\u914D\u7F6E)"
);
var MALFORMED = anyOf(
  "unsupported|not supported|(?:not|n['\u2019]t) support\\b|not implemented|only supports?\\b|extra inputs|param(?:eter)?s? error",
  `\\b(?:invalid|unknown|unrecognized|missing|bad|illegal|duplicate) (?:required |request |\`)?${PART}`,
  `\\b${PART}(?:s?\\b~\\b(?:(?:must|should) (?:not )?(?:be|have|contain|match)|cannot be (?:empty|null)|not valid|out of range)|s?['"\`]?${IS} (?:invalid|incorrect|required|missing|not allowed))`,
  "validation (?:exception|errors? for)|must (?:be (?:an? |one of|at (?:least|most)|below|above|less|greater|followed|between|passed)|alternate)|roles? must",
  "\\btool (?:calls?|use|results?|outputs?)\\b~(?:without|but |not found|missing)|no tool (?:call|output)",
  "(?:fail|unable|cannot|could not)~(?:parse|decode|deserialize|unmarshal|convert) (?:the )?(?:request|image|json body)|convert request fail",
  "\u4E0D\u652F\u6301|(?:\u53C2\u6570|\u5B57\u6BB5|\u8BF7\u6C42\u4F53|\u8BF7\u6C42\u683C\u5F0F|\u6D88\u606F\u683C\u5F0F)~(?:\u9519\u8BEF|\u6709\u8BEF|\u975E\u6CD5|\u65E0\u6548|\u4E0D\u5408\u6CD5|\u4E0D\u6B63\u786E|\u7F3A\u5931|\u5FC5\u987B)|(?:\u65E0\u6548|\u975E\u6CD5|\u7F3A\u5C11)[^\uFF0C\u3002\\n]{0,6}(?:\u53C2\u6570|\u5B57\u6BB5)|\u4E0D\u80FD\u4E3A\u7A7A"
);
var BROKEN_SETUP = anyOf(
  "self signed cert|unable to (?:verify the first|get local issuer)|cert(?:ificate)? (?:has expired|verify failed)",
  "invalid url|requires more~memory|not (?:registered|configured)|requires (?:the )?\\S{1,30} flag|\\b(?:price|ratio)\\b~not set"
);
var NEEDS_PAYMENT = anyOf(
  "(?:insufficient|not enough|negative|low) (?:[a-z]{1,10} )?(?:balance|funds)\\b|requires more credits|all available credits",
  `(?:balance|funds|wallet)${IS} (?:too low|insufficient|not enough|not sufficient|negative|empty|${USED_UP})`,
  "overdue|arrear|unpaid|past due|(?:plan|subscription|trial|package)~\\b(?:expired|ended|lapsed)",
  `\u4F59\u989D~${USED_UP_ZH}|\u6B20\u8D39|\u9884\u6263\u8D39|(?:\u5957\u9910|\u8BA2\u9605|\u8D44\u6E90\u5305)~\u5DF2[\u5230\u8FC7]\u671F`
);
var CREDIT_SPENT = anyOf(
  `(?:insufficient|not enough|no|out of)(?: [a-z]{1,10})? credits?|credits?${IS} (?:insufficient|too low|${USED_UP})|(?:used|spent) (?:up )?all~credits`,
  `free (?:allocated quota|quota|trial|tier of)~(?:${USED_UP}|exceeded)|insufficient user quota|(?:user|token) quota is (?:not enough|exhausted)`,
  `(?:\u7528\u6237|\u4EE4\u724C|\u8D26[\u6237\u53F7]|\u514D\u8D39)\u989D\u5EA6\u5DF2?${USED_UP_ZH}|(?:\u79EF\u5206|\u70B9\u6570|\u8D44\u6E90\u5305)\u5DF2?${USED_UP_ZH}`
);
var ASKS_FOR_MONEY = anyOf(
  `(?:requires?|needs?|only (?:available )?(?:to|for|on|with)|\\bno|without) (?:an? )?(?:active |valid |usage )?(?:${MONEY}|paid|paying)\\b`,
  `${MONEY}${IS} (?:required|needed|failed|declined|inactive|not (?:active|enabled))|no active plan|(?:extra|prepaid) usage`,
  `\\b(?:add|buy|purchase|renew|pay|settle|make|complete|enable|outstanding) (?:\\w{1,12} ){0,2}(?:${MONEY}|bill|invoice)\\b`,
  "\\b(?:buy|purchase|renew) (?:\\w{1,12} ){0,2}(?:plan|package|pack|tokens|usage)\\b|\\btop ?up|recharge",
  "\\b(?:pay|subscribe|upgrade (?:your (?:plan|account|subscription)|to (?:a paid|pro|plus|premium)))\\b~(?:to (?:continue|proceed|resume|use|access)|keep (?:going|using))",
  "\u5145\u503C|\u7EED[\u8D39\u8BA2]|\u8BF7\u5148?(?:\u8D2D\u4E70|\u4ED8\u8D39|\u4ED8\u6B3E|\u7F34\u8D39)|\u9700\u8981?(?:\u4ED8\u8D39|\u8D2D\u4E70|\u8BA2\u9605)|\u4EC5\u9650\u4ED8\u8D39"
);
var LONG_WINDOW = anyOf(
  "(?:per|this|each|for the) (?:\\d{1,2} )?(?:hour|day|week|month)|\\b[rt]p[dh]\\b|\\d ?/ ?(?:hour|day|week|month)",
  "\\b(?:hour(?:ly|s)?|daily|day|week(?:ly)?|month(?:ly)?|\\d{1,2}[hd])\\b (?:\\w{1,12} ){0,3}(?:limit|quota|allowance|allocation|cap\\b|budget|credits|usage|count\\b)",
  "today['\u2019]s~(?:limit|quota)|(?:limit|quota)~today|again tomorrow|billing (?:cycle|period)|rolling~window",
  "resets? (?:in|after) \\d{1,3} ?(?:h|d)",
  "(?:\u6BCF|[\u4ECA\u672C\u5F53\u5355])(?:\u5C0F\u65F6|[\u65E5\u5929\u5468\u6708])~(?:\u9650|\u989D|\u6B21|\u7528[\u5C3D\u5B8C])|(?:\u5C0F\u65F6|[\u65E5\u5468\u6708])\u5185?\u7684?(?:\u4F7F\u7528|\u7528\u91CF|\u8C03\u7528|\u8BF7\u6C42)?\u91CF?(?:\u4E0A\u9650|\u9650[\u989D\u5236]|\u989D\u5EA6|\u914D\u989D)|\u660E[\u5929\u65E5]~\u8BD5"
);
var SHORT_WINDOW = anyOf(
  "per (?:\\d{1,2} )?(?:sec(?:ond)?|min(?:ute)?)s?\\b|\\b(?:[io]?tpm|rpm|rps|qps|qpm)\\b|\\b429001\\b",
  "concurren~(?:limit|quota|exceed|reached)|(?:many|max|high|limit|exceed)~concurren|\u6BCF(?:\u79D2|\u5206\u949F)|\u5206\u949F\u5185\u6700\u591A|\u5E76\u53D1"
);
var ALLOWANCE = anyOf(
  "(?:usage|session) (?:limit|cap)|(?:hit|reached) your limit|(?:quota|allowance|usage|credits)[^\\n]{0,60}(?:reset|refresh|renew)",
  "(?:\u4F7F\u7528|\u7528\u91CF)\u4E0A\u9650|(?:\u989D\u5EA6|\u9650\u989D|\u914D\u989D)[^\\n]{0,40}(?:\u91CD\u7F6E|\u6062\u590D|\u5237\u65B0)"
);
var RATE_LIMITED = anyOf(
  "rate ?limit|request limit|limiting requests|too many requests|throttl|resource (?:has been )?exhausted",
  "slow down|too (?:frequent|quickly|fast)|\u9650\u6D41|\u9650\u901F|\u9891\u7E41|\u9891\u7387|\u901F\u7387|\u6D41\u91CF\u9650\u5236|\u8BF7\u6C42\u8FC7[\u591A\u5FEB]|\u8BF7\u6C42\u6570\u9650\u5236"
);
var BILLING = anyOf(
  `billing|(?:spend(?:ing)?|budget|credit|key) (?:limit|cap)|budget${IS} exceeded|(?:exceeded|out of) budget|\u989D\u5EA6~${USED_UP_ZH}`
);
var QUOTA = anyOf(`quota~(?:exceeded|${USED_UP})|(?:exceeded|insufficient|out of)~quota`);
var HINTS_AT_MONEY = anyOf(
  `quota|budget|top ?up|\\b(?:${MONEY}|plans?|balance|pay|paid|spending)\\b|\u4F59\u989D|\u989D\u5EA6|\u914D\u989D|\u5957\u9910|\u5145\u503C|[\u4ED8\u7EED]\u8D39|\u8BA2\u9605|\u79EF\u5206`
);
var NO_ROOM = anyOf(
  `\\bno (?:(?:[a-z]{1,12} )?(?:available|free|healthy|idle|usable) ${BACKEND}|${BACKEND}s?~\\b(?:available|free)\\b)`,
  "(?:service|server|temporarily|upstream|backend) (?:is )?(?:unavailable|down\\b)|bad gateway|gateway time|no healthy|degraded|unhealthy",
  `(?:service|server|system|model|upstream|channel)s?${IS} (?:too |currently )?busy`,
  "overload|(?:at|over|no|insufficient) capacity|high (?:demand|load|traffic)|(?:is|still) loading|maintenance",
  "(?:\u65E0|\u6CA1\u6709)(?:\u53EF\u7528|\u7A7A\u95F2)\u7684?(?:\u6E20\u9053|\u901A\u9053|\u8D26\u53F7|\u8282\u70B9)|\u6E20\u9053~\u4E0D\u53EF\u7528|\u6682\u65F6?\u4E0D\u53EF\u7528|\u7E41\u5FD9|\u8D1F\u8F7D|\u8FC7\u8F7D|\u62E5\u6324|\u7EF4\u62A4\u4E2D"
);
var OUTAGE = anyOf(
  NO_ROOM.source,
  "(?:internal|server|service|engine|unexpected|temporary|transient) (?:error|exception|failure|issue|problem)|server had an error",
  "(?:upstream|backend|server|worker|engine|inference)~(?:timed? ?out|crashed|unreachable|not respond)|connection (?:reset|refused|closed)",
  "(?:currently|provider|status:) (?:is )?unavailable|\\bbusy\\b|loading model|not ready|insufficient system resource",
  "(?:try|retry)(?: your request)?(?: again)? (?:later|shortly|in a (?:moment|few|little))",
  "(?:\u670D\u52A1\u5668?|\u670D\u52A1\u7AEF|\u7CFB\u7EDF|\u5185\u90E8|\u5F15\u64CE)(?:\u9519\u8BEF|\u5F02\u5E38|\u6545\u969C)|(?:\u4E0A\u6E38|\u670D\u52A1|\u63A8\u7406)~\u8D85\u65F6|\u7A0D[\u540E\u5019]\u518D?\u91CD?\u8BD5"
);
var RETRY_ADVICE = anyOf("(?:try|retry)~ (?:in|after) |please (?:retry|try again)|can retry|\u540E\u518D?\u91CD?\u8BD5|\u8BF7\u91CD\u8BD5");
var NETWORK = anyOf(
  "timed? ?out|deadline exceeded|fetch failed|failed to fetch|socket|network|premature|broken pipe|other side closed",
  "\\beof\\b|unexpected end of|: terminated|(?:cannot|could not|unable to|failed to) (?:connect|reach)|disconnected",
  "\\be(?:conn(?:reset|refused|aborted)|pipe|notfound|ai again|(?:host|net)unreach)\\b|goaway|rst stream",
  "(?:connection|stream)~(?:error|exception|reset|refused|closed|lost|fail|ended|abort|interrupt|terminated)",
  "provider returned error|error occurred while processing|(?:\u7F51\u7EDC|\u4E0A\u6E38)(?:\u9519\u8BEF|\u5F02\u5E38)|\u8D85\u65F6|\u8FDE\u63A5~(?:\u5931\u8D25|\u4E2D\u65AD|\u65AD\u5F00|\u91CD\u7F6E)|\u65E0\u6CD5\u8FDE\u63A5"
);
var BLAMES_REQUEST = anyOf("(?:invalid|bad|malformed) request|(?:\u65E0\u6548|\u975E\u6CD5)\u7684?\u8BF7\u6C42");
var INVALID = anyOf("invalid|bad request|malformed|forbidden|not allowed");
var BLOCKED = anyOf(
  "\\b(?:blocked|banned|firewall|flagged|moderation|country|region)\\b|\u62E6\u622A|\u5C01\u7981|\u5730\u533A|\u6E20\u9053~\u7981\u7528"
);
var NEGATED_LIMIT = anyOf(
  "(?:\\bnot|n['\u2019]t|\\bunrelated to|\\brather than|\\bnothing to do with) (?:(?:yet )?(?:reached|hit|exceeded) |because of |(?:due|related) to |caused by |affect |count(?:ed)? (?:against|towards?) )?(?:your|an?|the|any) (?:\\w{1,12} ){0,3}(?:limit|quota|allowance|cap\\b)",
  "(?:\u5E76\u975E|\u4E0D\u662F|\u800C\u975E|\u672A\u8FBE\u5230?)[^\uFF0C\u3002\\n]{0,12}(?:\u4E0A\u9650|\u9650[\u989D\u5236]|\u989D\u5EA6|\u914D\u989D)"
);
var REST_OF_OFFER = "(?:(?! or )[^.\u3002\\n,\uFF0C;\uFF1B:\u6216]|,(?=\\d)){0,100}";
var UPSELL = anyOf(
  `\\b(?:upgrad(?:e|ing)|subscribe|top ?up|(?:add|buy|purchase) (?:\\S{1,10} ){0,3}credits?)\\b${REST_OF_OFFER}`,
  `\\b(?:to (?:unlock|raise|increase|lift)\\b|(?:paid|pro|higher) (?:plan|tier|account|user)s? (?:get|allow|offer|include))${REST_OF_OFFER}`,
  `(?:\u5145\u503C|\u5347\u7EA7|\u8BA2\u9605)[^\uFF0C\u3002\\n]{0,12}(?:\u89E3\u9501|\u63D0[\u5347\u9AD8]|\u53EF\u4EAB|\u83B7\u5F97)${REST_OF_OFFER}`
);
var ZERO_RESET = anyOf(
  "resets? (?:in|after) (?:0 ?[hm] ?){0,2}0(?: 0{1,3})? ?(?:m?s|secs?|seconds?)\\b|resets? in seconds: 0(?!\\d| \\d)",
  "(?<!\\d|[\u5206\u65F6\u949F] ?)0 ?\u79D2\u540E(?:\u91CD\u7F6E|\u6062\u590D|\u5237\u65B0)"
);
var BROKEN_MODEL = anyOf(
  "jinja|raise exception|template (?:syntax )?(?:error|exception)|(?:chat|prompt) template~(?:error|fail|raise|missing|invalid)",
  "(?:error|fail|unable|cannot|could not|couldn['\u2019]t)~(?:(?:render|apply|pars|execut)~|chat |prompt )template",
  "(?:(?:failed|unable) to|cannot|could not|can['\u2019]t|couldn['\u2019]t) load (?:the )?(?:model|weights)|error (?:while )?loading (?:the )?model",
  "\\bmodel\\b[^\\n]{0,60}(?:failed to load|(?:cannot|could not) be loaded)|model load(?:ing)? (?:fail|error)",
  "\u6A21\u578B\u52A0\u8F7D\u5931\u8D25|(?:\u65E0\u6CD5\u52A0\u8F7D|\u672A\u80FD\u52A0\u8F7D)\u6A21\u578B|\u52A0\u8F7D\u6A21\u578B\u5931\u8D25|\u6A21\u677F~(?:\u9519\u8BEF|\u5931\u8D25)"
);
var NOT_YET = anyOf(
  "(?:is|still|currently) (?:loading|starting|downloading)|warming up|temporar|timed? ?out|\\bbusy\\b|\u6B63\u5728\u52A0\u8F7D|\u52A0\u8F7D\u4E2D|\u6682\u65F6|\u8D85\u65F6"
);
var CHALLENGE = anyOf(
  "just a moment|one moment|attention required|one more step|checking your browser|security check|ddos (?:guard|protection)",
  "(?:human|bot|browser) (?:verification|check)|(?:are you|you are) (?:a )?(?:human|robot)|captcha|\u8BF7\u7A0D\u5019|(?:\u5B89\u5168|\u4EBA\u673A)(?:\u9A8C\u8BC1|\u68C0\u67E5)"
);
var BROKEN_STREAM = anyOf(
  `(?:finish reason|stop reason|model stopped)["':= ]{1,4}(?:error|cancell?ed)\\b|error (?:stop|finish) reason|event order`,
  "\\babort(?:ed)?\\b|(?:context|request|operation|stream)(?: was)? cancell?ed|(?:read|decod)(?:e|ing)? (?:the )?(?:response|stream)|\u8BF7\u6C42~\u4E2D[\u6B62\u65AD]",
  "\\b(?:stream(?:ing)?|response|request|body|sse)\\b~\\b(?:ended|closed|cut (?:off|short)|truncated|incomplete|interrupted|stalled|broke|dropped)",
  "\\b(?:no|empty|incomplete|truncated|partial|broken|missing|without|before) (?:\\w{1,12} ){0,2}(?:response|stream|chunk|choices|finish reason|stop reason|message stop|(?:terminal|final|done) event)",
  "(?:\u6D41\u5F0F?|\u54CD\u5E94|\u8F93\u51FA|\u4F20\u8F93)~(?:\u4E2D\u65AD|\u65AD\u5F00|\u622A\u65AD|\u4E0D\u5B8C\u6574|\u4E3A\u7A7A|(?:\u63D0\u524D|\u610F\u5916|\u5F02\u5E38)(?:\u7ED3\u675F|\u5173\u95ED|\u7EC8\u6B62))|\u7A7A\u54CD\u5E94|\u672A(?:\u6536\u5230|\u8FD4\u56DE)~(?:\u54CD\u5E94|\u6570\u636E|\u5185\u5BB9)"
);
var NOT_JSON = anyOf(
  "json at position|is not valid json|json parse error|json ?decode ?error|expecting value: line",
  "(?:malformed|invalid|unparse?able|(?:could not|failed to|unable to) (?:parse|decode))~\\b(?:sse|frame|chunk|stream|event)\\b"
);
var QUOTED_ANSWER = anyOf('(?<=sse (?:payload|event))[^]{0,400}"(?:choices|delta)"[^]{0,16384}');

// src/core/failure/cause.ts
var tooLong = either(code(/^CONTEXT_WINDOW_EXCEEDED$/i), says(CONTEXT_OVERFLOW));
var overflow = all(tooLong, not(says(ATTACHMENT_TOO_LARGE)));
var { TOO_LARGE: TOO_LARGE2, NO_SUCH_MODEL: NO_SUCH_MODEL2, BROKEN_SETUP: BROKEN_SETUP2, MALFORMED: MALFORMED2, BLOCKED: BLOCKED2 } = wordings_exports;
var namesSomethingElse = says(TOO_LARGE2, NO_SUCH_MODEL2, BROKEN_SETUP2, MALFORMED2, BLOCKED2);
var denied = either(status(/403/), all(code(/^AUTH$/), not(status(/\d/))));
var deniedWithoutWords = all(status(/403/), says(/status code \(no body\)|api error \(http \d{3}\)/));
var badCredential = either(
  code(/^(?:(?:MISSING|INVALID)_CREDENTIAL|ACCOUNT_(?:SIGN_IN_REQUIRED|TOKEN_INVALID))$/i),
  all(not(says(REFUSED)), either(status(/401/), says(BAD_KEY), all(denied, not(namesSomethingElse))))
);
var codedAsRefusal = either(code(/^CONTENT_(?:FILTER|REFUSED)$/i), status(/451/));
var refusedOnPolicy = either(says(REFUSED, MAY_BE_REFUSED), codedAsRefusal);
function causeOf(clues, recognised) {
  if (overflow(clues)) return "context";
  if (deniedWithoutWords(clues)) return "unrecognised";
  if (badCredential(clues)) return "credential";
  return recognised || refusedOnPolicy(clues) ? void 0 : "unrecognised";
}

// src/core/failure/delay.ts
var UNITS = [
  ["milliseconds?|msecs?|ms|\u6BEB\u79D2", 1],
  ["seconds?|secs?|s|\u79D2\u949F?", 1e3],
  ["minutes?|mins?|m|\u5206\u949F?", 6e4],
  ["hours?|hrs?|h|\u4E2A?\u5C0F\u65F6", 36e5],
  ["days?|d|\u5929", 864e5],
  ["weeks?|\u5468", 6048e5]
];
var NUMBER = String.raw`\d{1,12}(?:\.\d{1,20})?`;
var UNIT = UNITS.map(([names]) => `(${names})`).join("|");
var PART2 = String.raw`(${NUMBER}|\b(?:an?|one)(?= )|一) ?(?:${UNIT})(?![a-z])(?:\(s\))?`;
var PARTS = new RegExp(PART2, "gi");
var DURATION = String.raw`(?<duration>(?:${PART2}(?:,? and |,? ?)){1,5})`;
var ROUGHLY = "(?:about |approximately |around |at least |another |~ ?)?";
var SEPARATOR = `["']?[:= ]{1,3}["']?`;
var CUES = [
  "(?:again|retry(?: (?:your|the) request| it)?|reset(?:s|ting)?|refresh(?:es|ed)?|renews?|resumes?)[ _-]?(?:in|after)",
  "(?:available|(?:come|check) back) in",
  "wait(?: for)?",
  "cool(?:ing)? ?down(?: for| of)?",
  "(?:retry|reset)[ _-]?delay",
  String.raw`ratelimit-reset(?:-\w{1,10})?`
];
var PHRASES = [
  `(?:${CUES.join("|")})${SEPARATOR}${ROUGHLY}${DURATION}`,
  String.raw`(?<![\d.:月点时十])${DURATION}[之以]?后[^，。,\n]{0,6}(?:试|重置|恢复|刷新|解除|再)`,
  `(?:\u8BF7\u7B49\u5F85|\u9700\u7B49\u5F85|\u7A0D\u7B49|\u7A0D\u5019|(?:\u91CD\u7F6E|\u6062\u590D)\u8FD8[\u6709\u9700])\u7EA6? ?${DURATION}`
].map((source) => new RegExp(source, "i"));
var COUNTS = new RegExp(
  String.raw`(?:retry[ _-]?after|(?<!\bx-(?!rate)[\w-]{1,40})resets?[_-]?(?:in|after|(?=[_-]seconds))|ratelimit-reset)(?:[ _-]?(?<ms>ms|millis)|[_-]?s(?:ec(?:ond)?s?)?)?${SEPARATOR}(?<count>${NUMBER})(?![\w:/-]|[.,]\d| [a-z]{1,12}\b(?![:-]))`,
  "gi"
);
var EPOCH_SECONDS = 1e9;
function durationMs(duration3) {
  let total = 0;
  for (const [, amount, ...units] of duration3.matchAll(PARTS)) {
    const count2 = Number.isNaN(Number(amount)) ? 1 : Number(amount);
    total += count2 * (UNITS[units.findIndex(Boolean)]?.[1] ?? 0);
  }
  return total;
}
function countMs({ groups }) {
  const count2 = Number(groups?.count);
  if (groups?.ms) return count2;
  return count2 < EPOCH_SECONDS ? count2 * 1e3 : 0;
}
function readDelay(text2) {
  const phrases = PHRASES.map((phrase) => durationMs(phrase.exec(text2)?.groups?.duration ?? ""));
  return Math.round(Math.max(...phrases, ...Array.from(text2.matchAll(COUNTS), countMs))) || void 0;
}

// src/core/failure/misleading.ts
var DOUBTFUL = "UNKNOWN_MODEL|MODEL_NOT_FOUND|MISSING_CREDENTIAL|NO_ADAPTER|INVALID_MODEL_INFO|CONTEXT_(?:WINDOW|LENGTH)_EXCEEDED";
var DOUBTFUL_CODE = new RegExp(`^(?:${DOUBTFUL})$`, "i");
var DOUBTFUL_LINES = new RegExp(`^(?:code|type): (?:${DOUBTFUL})$`, "gim");
var GENERIC_TYPE = /^(?:code|type|status): (?:invalid (?:argument|param(?:eter)?)|validation exception)(?: error)?$/gm;
var saysWindow = says(LONG_WINDOW, ALLOWANCE);
var saysRateLimit = says(SHORT_WINDOW, RATE_LIMITED);
var contradictsCode = all(
  status(/429|5\d\d/),
  either(saysRateLimit, saysWindow, says(NO_ROOM, NEEDS_PAYMENT)),
  not(says(CONTEXT_OVERFLOW, NO_SUCH_MODEL, BAD_KEY))
);
function withoutWrongCode(clues) {
  const codes = clues.codes.filter((code2) => !DOUBTFUL_CODE.test(code2));
  if (codes.length === clues.codes.length) return clues;
  const rest = { ...clues, codes, words: toWords(clues.text.replace(DOUBTFUL_LINES, "")) };
  return contradictsCode(rest) ? rest : clues;
}
function withoutWindowsIn(passages2, clues) {
  const drop = (words2) => saysWindow({ ...clues, words: words2 }) ? "\n" : words2;
  return { ...clues, words: clues.words.replace(new RegExp(passages2, "g"), drop) };
}
function withoutAdvice(clues) {
  const rest = withoutWindowsIn(UPSELL, clues);
  return either(saysRateLimit, status(/429/))(rest) ? rest : clues;
}
function withoutMisleading(clues) {
  const rest = withoutWrongCode(clues);
  const unquoted = rest.words.replace(QUOTED_ANSWER, "");
  const words2 = status(/4\d\d/)(rest) ? unquoted.replace(GENERIC_TYPE, "") : unquoted;
  return withoutAdvice(withoutWindowsIn(NEGATED_LIMIT, { ...rest, words: words2 }));
}

// node_modules/luxon/build/es6/luxon.mjs
var LuxonError = class extends Error {
};
var InvalidDateTimeError = class extends LuxonError {
  constructor(reason) {
    super(`Invalid DateTime: ${reason.toMessage()}`);
  }
};
var InvalidIntervalError = class extends LuxonError {
  constructor(reason) {
    super(`Invalid Interval: ${reason.toMessage()}`);
  }
};
var InvalidDurationError = class extends LuxonError {
  constructor(reason) {
    super(`Invalid Duration: ${reason.toMessage()}`);
  }
};
var ConflictingSpecificationError = class extends LuxonError {
};
var InvalidUnitError = class extends LuxonError {
  constructor(unit3) {
    super(`Invalid unit ${unit3}`);
  }
};
var InvalidArgumentError = class extends LuxonError {
};
var ZoneIsAbstractError = class extends LuxonError {
  constructor() {
    super("Zone is an abstract class");
  }
};
var n = "numeric";
var s = "short";
var l = "long";
var DATE_SHORT = {
  year: n,
  month: n,
  day: n
};
var DATE_MED = {
  year: n,
  month: s,
  day: n
};
var DATE_MED_WITH_WEEKDAY = {
  year: n,
  month: s,
  day: n,
  weekday: s
};
var DATE_FULL = {
  year: n,
  month: l,
  day: n
};
var DATE_HUGE = {
  year: n,
  month: l,
  day: n,
  weekday: l
};
var TIME_SIMPLE = {
  hour: n,
  minute: n
};
var TIME_WITH_SECONDS = {
  hour: n,
  minute: n,
  second: n
};
var TIME_WITH_SHORT_OFFSET = {
  hour: n,
  minute: n,
  second: n,
  timeZoneName: s
};
var TIME_WITH_LONG_OFFSET = {
  hour: n,
  minute: n,
  second: n,
  timeZoneName: l
};
var TIME_24_SIMPLE = {
  hour: n,
  minute: n,
  hourCycle: "h23"
};
var TIME_24_WITH_SECONDS = {
  hour: n,
  minute: n,
  second: n,
  hourCycle: "h23"
};
var TIME_24_WITH_SHORT_OFFSET = {
  hour: n,
  minute: n,
  second: n,
  hourCycle: "h23",
  timeZoneName: s
};
var TIME_24_WITH_LONG_OFFSET = {
  hour: n,
  minute: n,
  second: n,
  hourCycle: "h23",
  timeZoneName: l
};
var DATETIME_SHORT = {
  year: n,
  month: n,
  day: n,
  hour: n,
  minute: n
};
var DATETIME_SHORT_WITH_SECONDS = {
  year: n,
  month: n,
  day: n,
  hour: n,
  minute: n,
  second: n
};
var DATETIME_MED = {
  year: n,
  month: s,
  day: n,
  hour: n,
  minute: n
};
var DATETIME_MED_WITH_SECONDS = {
  year: n,
  month: s,
  day: n,
  hour: n,
  minute: n,
  second: n
};
var DATETIME_MED_WITH_WEEKDAY = {
  year: n,
  month: s,
  day: n,
  weekday: s,
  hour: n,
  minute: n
};
var DATETIME_FULL = {
  year: n,
  month: l,
  day: n,
  hour: n,
  minute: n,
  timeZoneName: s
};
var DATETIME_FULL_WITH_SECONDS = {
  year: n,
  month: l,
  day: n,
  hour: n,
  minute: n,
  second: n,
  timeZoneName: s
};
var DATETIME_HUGE = {
  year: n,
  month: l,
  day: n,
  weekday: l,
  hour: n,
  minute: n,
  timeZoneName: l
};
var DATETIME_HUGE_WITH_SECONDS = {
  year: n,
  month: l,
  day: n,
  weekday: l,
  hour: n,
  minute: n,
  second: n,
  timeZoneName: l
};
var Zone = class {
  /**
   * The type of zone
   * @abstract
   * @type {string}
   */
  get type() {
    throw new ZoneIsAbstractError();
  }
  /**
   * The name of this zone.
   * @abstract
   * @type {string}
   */
  get name() {
    throw new ZoneIsAbstractError();
  }
  /**
   * The IANA name of this zone.
   * Defaults to `name` if not overwritten by a subclass.
   * @abstract
   * @type {string}
   */
  get ianaName() {
    return this.name;
  }
  /**
   * Returns whether the offset is known to be fixed for the whole year.
   * @abstract
   * @type {boolean}
   */
  get isUniversal() {
    throw new ZoneIsAbstractError();
  }
  /**
   * Returns the offset's common name (such as EST) at the specified timestamp
   * @abstract
   * @param {number} ts - Epoch milliseconds for which to get the name
   * @param {Object} opts - Options to affect the format
   * @param {string} opts.format - What style of offset to return. Accepts 'long' or 'short'.
   * @param {string} opts.locale - What locale to return the offset name in.
   * @return {string}
   */
  offsetName(ts, opts) {
    throw new ZoneIsAbstractError();
  }
  /**
   * Returns the offset's value as a string
   * @abstract
   * @param {number} ts - Epoch milliseconds for which to get the offset
   * @param {string} format - What style of offset to return.
   *                          Accepts 'narrow', 'short', or 'techie'. Returning '+6', '+06:00', or '+0600' respectively
   * @return {string}
   */
  formatOffset(ts, format) {
    throw new ZoneIsAbstractError();
  }
  /**
   * Return the offset in minutes for this zone at the specified timestamp.
   * @abstract
   * @param {number} ts - Epoch milliseconds for which to compute the offset
   * @return {number}
   */
  offset(ts) {
    throw new ZoneIsAbstractError();
  }
  /**
   * Return whether this Zone is equal to another zone
   * @abstract
   * @param {Zone} otherZone - the zone to compare
   * @return {boolean}
   */
  equals(otherZone) {
    throw new ZoneIsAbstractError();
  }
  /**
   * Return whether this Zone is valid.
   * @abstract
   * @type {boolean}
   */
  get isValid() {
    throw new ZoneIsAbstractError();
  }
};
var singleton$1 = null;
var SystemZone = class _SystemZone extends Zone {
  /**
   * Get a singleton instance of the local zone
   * @return {SystemZone}
   */
  static get instance() {
    if (singleton$1 === null) {
      singleton$1 = new _SystemZone();
    }
    return singleton$1;
  }
  /** @override **/
  get type() {
    return "system";
  }
  /** @override **/
  get name() {
    return new Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
  /** @override **/
  get isUniversal() {
    return false;
  }
  /** @override **/
  offsetName(ts, { format, locale }) {
    return parseZoneInfo(ts, format, locale);
  }
  /** @override **/
  formatOffset(ts, format) {
    return formatOffset(this.offset(ts), format);
  }
  /** @override **/
  offset(ts) {
    return -new Date(ts).getTimezoneOffset();
  }
  /** @override **/
  equals(otherZone) {
    return otherZone.type === "system";
  }
  /** @override **/
  get isValid() {
    return true;
  }
};
var dtfCache = /* @__PURE__ */ new Map();
function makeDTF(zoneName) {
  let dtf = dtfCache.get(zoneName);
  if (dtf === void 0) {
    dtf = new Intl.DateTimeFormat("en-US", {
      hour12: false,
      timeZone: zoneName,
      year: "numeric",
      month: "2-digit",
      day: "2-digit",
      hour: "2-digit",
      minute: "2-digit",
      second: "2-digit",
      era: "short"
    });
    dtfCache.set(zoneName, dtf);
  }
  return dtf;
}
var typeToPos = {
  year: 0,
  month: 1,
  day: 2,
  era: 3,
  hour: 4,
  minute: 5,
  second: 6
};
function hackyOffset(dtf, date2) {
  const formatted = dtf.format(date2).replace(/\u200E/g, ""), parsed = /(\d+)\/(\d+)\/(\d+) (AD|BC),? (\d+):(\d+):(\d+)/.exec(formatted), [, fMonth, fDay, fYear, fadOrBc, fHour, fMinute, fSecond] = parsed;
  return [fYear, fMonth, fDay, fadOrBc, fHour, fMinute, fSecond];
}
function partsOffset(dtf, date2) {
  const formatted = dtf.formatToParts(date2);
  const filled = [];
  for (let i = 0; i < formatted.length; i++) {
    const { type, value } = formatted[i];
    const pos = typeToPos[type];
    if (type === "era") {
      filled[pos] = value;
    } else if (!isUndefined(pos)) {
      filled[pos] = parseInt(value, 10);
    }
  }
  return filled;
}
var ianaZoneCache = /* @__PURE__ */ new Map();
var IANAZone = class _IANAZone extends Zone {
  /**
   * @param {string} name - Zone name
   * @return {IANAZone}
   */
  static create(name) {
    let zone = ianaZoneCache.get(name);
    if (zone === void 0) {
      ianaZoneCache.set(name, zone = new _IANAZone(name));
    }
    return zone;
  }
  /**
   * Reset local caches. Should only be necessary in testing scenarios.
   * @return {void}
   */
  static resetCache() {
    ianaZoneCache.clear();
    dtfCache.clear();
  }
  /**
   * Returns whether the provided string is a valid specifier. This only checks the string's format, not that the specifier identifies a known zone; see isValidZone for that.
   * @param {string} s - The string to check validity on
   * @example IANAZone.isValidSpecifier("America/New_York") //=> true
   * @example IANAZone.isValidSpecifier("Sport~~blorp") //=> false
   * @deprecated For backward compatibility, this forwards to isValidZone, better use `isValidZone()` directly instead.
   * @return {boolean}
   */
  static isValidSpecifier(s2) {
    return this.isValidZone(s2);
  }
  /**
   * Returns whether the provided string identifies a real zone
   * @param {string} zone - The string to check
   * @example IANAZone.isValidZone("America/New_York") //=> true
   * @example IANAZone.isValidZone("Fantasia/Castle") //=> false
   * @example IANAZone.isValidZone("Sport~~blorp") //=> false
   * @return {boolean}
   */
  static isValidZone(zone) {
    if (!zone) {
      return false;
    }
    try {
      new Intl.DateTimeFormat("en-US", { timeZone: zone }).format();
      return true;
    } catch (e) {
      return false;
    }
  }
  constructor(name) {
    super();
    this.zoneName = name;
    this.valid = _IANAZone.isValidZone(name);
  }
  /**
   * The type of zone. `iana` for all instances of `IANAZone`.
   * @override
   * @type {string}
   */
  get type() {
    return "iana";
  }
  /**
   * The name of this zone (i.e. the IANA zone name).
   * @override
   * @type {string}
   */
  get name() {
    return this.zoneName;
  }
  /**
   * Returns whether the offset is known to be fixed for the whole year:
   * Always returns false for all IANA zones.
   * @override
   * @type {boolean}
   */
  get isUniversal() {
    return false;
  }
  /**
   * Returns the offset's common name (such as EST) at the specified timestamp
   * @override
   * @param {number} ts - Epoch milliseconds for which to get the name
   * @param {Object} opts - Options to affect the format
   * @param {string} opts.format - What style of offset to return. Accepts 'long' or 'short'.
   * @param {string} opts.locale - What locale to return the offset name in.
   * @return {string}
   */
  offsetName(ts, { format, locale }) {
    return parseZoneInfo(ts, format, locale, this.name);
  }
  /**
   * Returns the offset's value as a string
   * @override
   * @param {number} ts - Epoch milliseconds for which to get the offset
   * @param {string} format - What style of offset to return.
   *                          Accepts 'narrow', 'short', or 'techie'. Returning '+6', '+06:00', or '+0600' respectively
   * @return {string}
   */
  formatOffset(ts, format) {
    return formatOffset(this.offset(ts), format);
  }
  /**
   * Return the offset in minutes for this zone at the specified timestamp.
   * @override
   * @param {number} ts - Epoch milliseconds for which to compute the offset
   * @return {number}
   */
  offset(ts) {
    if (!this.valid) return NaN;
    const date2 = new Date(ts);
    if (isNaN(date2)) return NaN;
    const dtf = makeDTF(this.name);
    let [year, month, day, adOrBc, hour, minute, second] = dtf.formatToParts ? partsOffset(dtf, date2) : hackyOffset(dtf, date2);
    if (adOrBc === "BC") {
      year = -Math.abs(year) + 1;
    }
    const adjustedHour = hour === 24 ? 0 : hour;
    const asUTC = objToLocalTS({
      year,
      month,
      day,
      hour: adjustedHour,
      minute,
      second,
      millisecond: 0
    });
    let asTS = +date2;
    const over = asTS % 1e3;
    asTS -= over >= 0 ? over : 1e3 + over;
    return (asUTC - asTS) / (60 * 1e3);
  }
  /**
   * Return whether this Zone is equal to another zone
   * @override
   * @param {Zone} otherZone - the zone to compare
   * @return {boolean}
   */
  equals(otherZone) {
    return otherZone.type === "iana" && otherZone.name === this.name;
  }
  /**
   * Return whether this Zone is valid.
   * @override
   * @type {boolean}
   */
  get isValid() {
    return this.valid;
  }
};
var intlLFCache = {};
function getCachedLF(locString, opts = {}) {
  const key = JSON.stringify([locString, opts]);
  let dtf = intlLFCache[key];
  if (!dtf) {
    dtf = new Intl.ListFormat(locString, opts);
    intlLFCache[key] = dtf;
  }
  return dtf;
}
var intlDTCache = /* @__PURE__ */ new Map();
function getCachedDTF(locString, opts = {}) {
  const key = JSON.stringify([locString, opts]);
  let dtf = intlDTCache.get(key);
  if (dtf === void 0) {
    dtf = new Intl.DateTimeFormat(locString, opts);
    intlDTCache.set(key, dtf);
  }
  return dtf;
}
var intlNumCache = /* @__PURE__ */ new Map();
function getCachedINF(locString, opts = {}) {
  const key = JSON.stringify([locString, opts]);
  let inf = intlNumCache.get(key);
  if (inf === void 0) {
    inf = new Intl.NumberFormat(locString, opts);
    intlNumCache.set(key, inf);
  }
  return inf;
}
var intlRelCache = /* @__PURE__ */ new Map();
function getCachedRTF(locString, opts = {}) {
  const { base, ...cacheKeyOpts } = opts;
  const key = JSON.stringify([locString, cacheKeyOpts]);
  let inf = intlRelCache.get(key);
  if (inf === void 0) {
    inf = new Intl.RelativeTimeFormat(locString, opts);
    intlRelCache.set(key, inf);
  }
  return inf;
}
var sysLocaleCache = null;
function systemLocale() {
  if (sysLocaleCache) {
    return sysLocaleCache;
  } else {
    sysLocaleCache = new Intl.DateTimeFormat().resolvedOptions().locale;
    return sysLocaleCache;
  }
}
var intlResolvedOptionsCache = /* @__PURE__ */ new Map();
function getCachedIntResolvedOptions(locString) {
  let opts = intlResolvedOptionsCache.get(locString);
  if (opts === void 0) {
    opts = new Intl.DateTimeFormat(locString).resolvedOptions();
    intlResolvedOptionsCache.set(locString, opts);
  }
  return opts;
}
var weekInfoCache = /* @__PURE__ */ new Map();
function getCachedWeekInfo(locString) {
  let data = weekInfoCache.get(locString);
  if (!data) {
    const locale = new Intl.Locale(locString);
    data = "getWeekInfo" in locale ? locale.getWeekInfo() : locale.weekInfo;
    if (!("minimalDays" in data)) {
      data = { ...fallbackWeekSettings, ...data };
    }
    weekInfoCache.set(locString, data);
  }
  return data;
}
function parseLocaleString(localeStr) {
  const xIndex = localeStr.indexOf("-x-");
  if (xIndex !== -1) {
    localeStr = localeStr.substring(0, xIndex);
  }
  const uIndex = localeStr.indexOf("-u-");
  if (uIndex === -1) {
    return [localeStr];
  } else {
    let options;
    let selectedStr;
    try {
      options = getCachedDTF(localeStr).resolvedOptions();
      selectedStr = localeStr;
    } catch (e) {
      const smaller2 = localeStr.substring(0, uIndex);
      options = getCachedDTF(smaller2).resolvedOptions();
      selectedStr = smaller2;
    }
    const { numberingSystem, calendar } = options;
    return [selectedStr, numberingSystem, calendar];
  }
}
function intlConfigString(localeStr, numberingSystem, outputCalendar) {
  if (outputCalendar || numberingSystem) {
    if (!localeStr.includes("-u-")) {
      localeStr += "-u";
    }
    if (outputCalendar) {
      localeStr += `-ca-${outputCalendar}`;
    }
    if (numberingSystem) {
      localeStr += `-nu-${numberingSystem}`;
    }
    return localeStr;
  } else {
    return localeStr;
  }
}
function mapMonths(f) {
  const ms = [];
  for (let i = 1; i <= 12; i++) {
    const dt = DateTime.utc(2009, i, 1);
    ms.push(f(dt));
  }
  return ms;
}
function mapWeekdays(f) {
  const ms = [];
  for (let i = 1; i <= 7; i++) {
    const dt = DateTime.utc(2016, 11, 13 + i);
    ms.push(f(dt));
  }
  return ms;
}
function listStuff(loc, length, englishFn, intlFn) {
  const mode = loc.listingMode();
  if (mode === "error") {
    return null;
  } else if (mode === "en") {
    return englishFn(length);
  } else {
    return intlFn(length);
  }
}
function supportsFastNumbers(loc) {
  if (loc.numberingSystem && loc.numberingSystem !== "latn") {
    return false;
  } else {
    return loc.numberingSystem === "latn" || !loc.locale || loc.locale.startsWith("en") || getCachedIntResolvedOptions(loc.locale).numberingSystem === "latn";
  }
}
var PolyNumberFormatter = class {
  constructor(intl, forceSimple, opts) {
    this.padTo = opts.padTo || 0;
    this.floor = opts.floor || false;
    const { padTo, floor, ...otherOpts } = opts;
    if (!forceSimple || Object.keys(otherOpts).length > 0) {
      const intlOpts = { useGrouping: false, ...opts };
      if (opts.padTo > 0) intlOpts.minimumIntegerDigits = opts.padTo;
      this.inf = getCachedINF(intl, intlOpts);
    }
  }
  format(i) {
    if (this.inf) {
      const fixed = this.floor ? Math.floor(i) : i;
      return this.inf.format(fixed);
    } else {
      const fixed = this.floor ? Math.floor(i) : roundTo(i, 3);
      return padStart(fixed, this.padTo);
    }
  }
};
var PolyDateFormatter = class {
  constructor(dt, intl, opts) {
    this.opts = opts;
    this.originalZone = void 0;
    let z = void 0;
    if (this.opts.timeZone) {
      this.dt = dt;
    } else if (dt.zone.type === "fixed") {
      const gmtOffset = -1 * (dt.offset / 60);
      const offsetZ = gmtOffset >= 0 ? `Etc/GMT+${gmtOffset}` : `Etc/GMT${gmtOffset}`;
      if (dt.offset !== 0 && IANAZone.create(offsetZ).valid) {
        z = offsetZ;
        this.dt = dt;
      } else {
        z = "UTC";
        this.dt = dt.offset === 0 ? dt : dt.setZone("UTC").plus({ minutes: dt.offset });
        this.originalZone = dt.zone;
      }
    } else if (dt.zone.type === "system") {
      this.dt = dt;
    } else if (dt.zone.type === "iana") {
      this.dt = dt;
      z = dt.zone.name;
    } else {
      z = "UTC";
      this.dt = dt.setZone("UTC").plus({ minutes: dt.offset });
      this.originalZone = dt.zone;
    }
    const intlOpts = { ...this.opts };
    intlOpts.timeZone = intlOpts.timeZone || z;
    this.dtf = getCachedDTF(intl, intlOpts);
  }
  format() {
    if (this.originalZone) {
      return this.formatToParts().map(({ value }) => value).join("");
    }
    return this.dtf.format(this.dt.toJSDate());
  }
  formatToParts() {
    const parts = this.dtf.formatToParts(this.dt.toJSDate());
    if (this.originalZone) {
      return parts.map((part) => {
        if (part.type === "timeZoneName") {
          const offsetName = this.originalZone.offsetName(this.dt.ts, {
            locale: this.dt.locale,
            format: this.opts.timeZoneName
          });
          return {
            ...part,
            value: offsetName
          };
        } else {
          return part;
        }
      });
    }
    return parts;
  }
  resolvedOptions() {
    return this.dtf.resolvedOptions();
  }
};
var PolyRelFormatter = class {
  constructor(intl, isEnglish, opts) {
    this.opts = { style: "long", ...opts };
    if (!isEnglish && hasRelative()) {
      this.rtf = getCachedRTF(intl, opts);
    }
  }
  format(count2, unit3) {
    if (this.rtf) {
      return this.rtf.format(count2, unit3);
    } else {
      return formatRelativeTime(unit3, count2, this.opts.numeric, this.opts.style !== "long");
    }
  }
  formatToParts(count2, unit3) {
    if (this.rtf) {
      return this.rtf.formatToParts(count2, unit3);
    } else {
      return [];
    }
  }
};
var fallbackWeekSettings = {
  firstDay: 1,
  minimalDays: 4,
  weekend: [6, 7]
};
var Locale = class _Locale {
  static fromOpts(opts) {
    return _Locale.create(
      opts.locale,
      opts.numberingSystem,
      opts.outputCalendar,
      opts.weekSettings,
      opts.defaultToEN
    );
  }
  static create(locale, numberingSystem, outputCalendar, weekSettings, defaultToEN = false) {
    const specifiedLocale = locale || Settings.defaultLocale;
    const localeR = specifiedLocale || (defaultToEN ? "en-US" : systemLocale());
    const numberingSystemR = numberingSystem || Settings.defaultNumberingSystem;
    const outputCalendarR = outputCalendar || Settings.defaultOutputCalendar;
    const weekSettingsR = validateWeekSettings(weekSettings) || Settings.defaultWeekSettings;
    return new _Locale(localeR, numberingSystemR, outputCalendarR, weekSettingsR, specifiedLocale);
  }
  static resetCache() {
    sysLocaleCache = null;
    intlDTCache.clear();
    intlNumCache.clear();
    intlRelCache.clear();
    intlResolvedOptionsCache.clear();
    weekInfoCache.clear();
  }
  static fromObject({ locale, numberingSystem, outputCalendar, weekSettings } = {}) {
    return _Locale.create(locale, numberingSystem, outputCalendar, weekSettings);
  }
  constructor(locale, numbering, outputCalendar, weekSettings, specifiedLocale) {
    const [parsedLocale, parsedNumberingSystem, parsedOutputCalendar] = parseLocaleString(locale);
    this.locale = parsedLocale;
    this.numberingSystem = numbering || parsedNumberingSystem || null;
    this.outputCalendar = outputCalendar || parsedOutputCalendar || null;
    this.weekSettings = weekSettings;
    this.intl = intlConfigString(this.locale, this.numberingSystem, this.outputCalendar);
    this.weekdaysCache = { format: {}, standalone: {} };
    this.monthsCache = { format: {}, standalone: {} };
    this.meridiemCache = null;
    this.eraCache = {};
    this.specifiedLocale = specifiedLocale;
    this.fastNumbersCached = null;
  }
  get fastNumbers() {
    if (this.fastNumbersCached == null) {
      this.fastNumbersCached = supportsFastNumbers(this);
    }
    return this.fastNumbersCached;
  }
  listingMode() {
    const isActuallyEn = this.isEnglish();
    const hasNoWeirdness = (this.numberingSystem === null || this.numberingSystem === "latn") && (this.outputCalendar === null || this.outputCalendar === "gregory");
    return isActuallyEn && hasNoWeirdness ? "en" : "intl";
  }
  clone(alts) {
    if (!alts || Object.getOwnPropertyNames(alts).length === 0) {
      return this;
    } else {
      return _Locale.create(
        alts.locale || this.specifiedLocale,
        alts.numberingSystem || this.numberingSystem,
        alts.outputCalendar || this.outputCalendar,
        validateWeekSettings(alts.weekSettings) || this.weekSettings,
        alts.defaultToEN || false
      );
    }
  }
  redefaultToEN(alts = {}) {
    return this.clone({ ...alts, defaultToEN: true });
  }
  redefaultToSystem(alts = {}) {
    return this.clone({ ...alts, defaultToEN: false });
  }
  months(length, format = false) {
    return listStuff(this, length, months, () => {
      const monthSpecialCase = this.intl === "ja" || this.intl.startsWith("ja-");
      format &= !monthSpecialCase;
      const intl = format ? { month: length, day: "numeric" } : { month: length }, formatStr = format ? "format" : "standalone";
      if (!this.monthsCache[formatStr][length]) {
        const mapper = !monthSpecialCase ? (dt) => this.extract(dt, intl, "month") : (dt) => this.dtFormatter(dt, intl).format();
        this.monthsCache[formatStr][length] = mapMonths(mapper);
      }
      return this.monthsCache[formatStr][length];
    });
  }
  weekdays(length, format = false) {
    return listStuff(this, length, weekdays, () => {
      const intl = format ? { weekday: length, year: "numeric", month: "long", day: "numeric" } : { weekday: length }, formatStr = format ? "format" : "standalone";
      if (!this.weekdaysCache[formatStr][length]) {
        this.weekdaysCache[formatStr][length] = mapWeekdays(
          (dt) => this.extract(dt, intl, "weekday")
        );
      }
      return this.weekdaysCache[formatStr][length];
    });
  }
  meridiems() {
    return listStuff(
      this,
      void 0,
      () => meridiems,
      () => {
        if (!this.meridiemCache) {
          const intl = { hour: "numeric", hourCycle: "h12" };
          this.meridiemCache = [DateTime.utc(2016, 11, 13, 9), DateTime.utc(2016, 11, 13, 19)].map(
            (dt) => this.extract(dt, intl, "dayperiod")
          );
        }
        return this.meridiemCache;
      }
    );
  }
  eras(length) {
    return listStuff(this, length, eras, () => {
      const intl = { era: length };
      if (!this.eraCache[length]) {
        this.eraCache[length] = [DateTime.utc(-40, 1, 1), DateTime.utc(2017, 1, 1)].map(
          (dt) => this.extract(dt, intl, "era")
        );
      }
      return this.eraCache[length];
    });
  }
  extract(dt, intlOpts, field) {
    const df = this.dtFormatter(dt, intlOpts), results = df.formatToParts(), matching = results.find((m2) => m2.type.toLowerCase() === field);
    return matching ? matching.value : null;
  }
  numberFormatter(opts = {}) {
    return new PolyNumberFormatter(this.intl, opts.forceSimple || this.fastNumbers, opts);
  }
  dtFormatter(dt, intlOpts = {}) {
    return new PolyDateFormatter(dt, this.intl, intlOpts);
  }
  relFormatter(opts = {}) {
    return new PolyRelFormatter(this.intl, this.isEnglish(), opts);
  }
  listFormatter(opts = {}) {
    return getCachedLF(this.intl, opts);
  }
  isEnglish() {
    return this.locale === "en" || this.locale.toLowerCase() === "en-us" || getCachedIntResolvedOptions(this.intl).locale.startsWith("en-us");
  }
  getWeekSettings() {
    if (this.weekSettings) {
      return this.weekSettings;
    } else if (!hasLocaleWeekInfo()) {
      return fallbackWeekSettings;
    } else {
      return getCachedWeekInfo(this.locale);
    }
  }
  getStartOfWeek() {
    return this.getWeekSettings().firstDay;
  }
  getMinDaysInFirstWeek() {
    return this.getWeekSettings().minimalDays;
  }
  getWeekendDays() {
    return this.getWeekSettings().weekend;
  }
  equals(other) {
    return this.locale === other.locale && this.numberingSystem === other.numberingSystem && this.outputCalendar === other.outputCalendar;
  }
  toString() {
    return `Locale(${this.locale}, ${this.numberingSystem}, ${this.outputCalendar})`;
  }
};
var singleton = null;
var FixedOffsetZone = class _FixedOffsetZone extends Zone {
  /**
   * Get a singleton instance of UTC
   * @return {FixedOffsetZone}
   */
  static get utcInstance() {
    if (singleton === null) {
      singleton = new _FixedOffsetZone(0);
    }
    return singleton;
  }
  /**
   * Get an instance with a specified offset
   * @param {number} offset - The offset in minutes
   * @return {FixedOffsetZone}
   */
  static instance(offset2) {
    return offset2 === 0 ? _FixedOffsetZone.utcInstance : new _FixedOffsetZone(offset2);
  }
  /**
   * Get an instance of FixedOffsetZone from a UTC offset string, like "UTC+6"
   * @param {string} s - The offset string to parse
   * @example FixedOffsetZone.parseSpecifier("UTC+6")
   * @example FixedOffsetZone.parseSpecifier("UTC+06")
   * @example FixedOffsetZone.parseSpecifier("UTC-6:00")
   * @return {FixedOffsetZone}
   */
  static parseSpecifier(s2) {
    if (s2) {
      const r = s2.match(/^utc(?:([+-]\d{1,2})(?::(\d{2}))?)?$/i);
      if (r) {
        return new _FixedOffsetZone(signedOffset(r[1], r[2]));
      }
    }
    return null;
  }
  constructor(offset2) {
    super();
    this.fixed = offset2;
  }
  /**
   * The type of zone. `fixed` for all instances of `FixedOffsetZone`.
   * @override
   * @type {string}
   */
  get type() {
    return "fixed";
  }
  /**
   * The name of this zone.
   * All fixed zones' names always start with "UTC" (plus optional offset)
   * @override
   * @type {string}
   */
  get name() {
    return this.fixed === 0 ? "UTC" : `UTC${formatOffset(this.fixed, "narrow")}`;
  }
  /**
   * The IANA name of this zone, i.e. `Etc/UTC` or `Etc/GMT+/-nn`
   *
   * @override
   * @type {string}
   */
  get ianaName() {
    if (this.fixed === 0) {
      return "Etc/UTC";
    } else {
      return `Etc/GMT${formatOffset(-this.fixed, "narrow")}`;
    }
  }
  /**
   * Returns the offset's common name at the specified timestamp.
   *
   * For fixed offset zones this equals to the zone name.
   * @override
   */
  offsetName() {
    return this.name;
  }
  /**
   * Returns the offset's value as a string
   * @override
   * @param {number} ts - Epoch milliseconds for which to get the offset
   * @param {string} format - What style of offset to return.
   *                          Accepts 'narrow', 'short', or 'techie'. Returning '+6', '+06:00', or '+0600' respectively
   * @return {string}
   */
  formatOffset(ts, format) {
    return formatOffset(this.fixed, format);
  }
  /**
   * Returns whether the offset is known to be fixed for the whole year:
   * Always returns true for all fixed offset zones.
   * @override
   * @type {boolean}
   */
  get isUniversal() {
    return true;
  }
  /**
   * Return the offset in minutes for this zone at the specified timestamp.
   *
   * For fixed offset zones, this is constant and does not depend on a timestamp.
   * @override
   * @return {number}
   */
  offset() {
    return this.fixed;
  }
  /**
   * Return whether this Zone is equal to another zone (i.e. also fixed and same offset)
   * @override
   * @param {Zone} otherZone - the zone to compare
   * @return {boolean}
   */
  equals(otherZone) {
    return otherZone.type === "fixed" && otherZone.fixed === this.fixed;
  }
  /**
   * Return whether this Zone is valid:
   * All fixed offset zones are valid.
   * @override
   * @type {boolean}
   */
  get isValid() {
    return true;
  }
};
var InvalidZone = class extends Zone {
  constructor(zoneName) {
    super();
    this.zoneName = zoneName;
  }
  /** @override **/
  get type() {
    return "invalid";
  }
  /** @override **/
  get name() {
    return this.zoneName;
  }
  /** @override **/
  get isUniversal() {
    return false;
  }
  /** @override **/
  offsetName() {
    return null;
  }
  /** @override **/
  formatOffset() {
    return "";
  }
  /** @override **/
  offset() {
    return NaN;
  }
  /** @override **/
  equals() {
    return false;
  }
  /** @override **/
  get isValid() {
    return false;
  }
};
function normalizeZone(input, defaultZone2) {
  if (isUndefined(input) || input === null) {
    return defaultZone2;
  } else if (input instanceof Zone) {
    return input;
  } else if (isString(input)) {
    const lowered = input.toLowerCase();
    if (lowered === "default") return defaultZone2;
    else if (lowered === "local" || lowered === "system") return SystemZone.instance;
    else if (lowered === "utc" || lowered === "gmt") return FixedOffsetZone.utcInstance;
    else return FixedOffsetZone.parseSpecifier(lowered) || IANAZone.create(input);
  } else if (isNumber(input)) {
    return FixedOffsetZone.instance(input);
  } else if (typeof input === "object" && "offset" in input && typeof input.offset === "function") {
    return input;
  } else {
    return new InvalidZone(input);
  }
}
var numberingSystems = {
  arab: "[\u0660-\u0669]",
  arabext: "[\u06F0-\u06F9]",
  bali: "[\u1B50-\u1B59]",
  beng: "[\u09E6-\u09EF]",
  deva: "[\u0966-\u096F]",
  fullwide: "[\uFF10-\uFF19]",
  gujr: "[\u0AE6-\u0AEF]",
  hanidec: "[\u3007|\u4E00|\u4E8C|\u4E09|\u56DB|\u4E94|\u516D|\u4E03|\u516B|\u4E5D]",
  khmr: "[\u17E0-\u17E9]",
  knda: "[\u0CE6-\u0CEF]",
  laoo: "[\u0ED0-\u0ED9]",
  limb: "[\u1946-\u194F]",
  mlym: "[\u0D66-\u0D6F]",
  mong: "[\u1810-\u1819]",
  mymr: "[\u1040-\u1049]",
  orya: "[\u0B66-\u0B6F]",
  tamldec: "[\u0BE6-\u0BEF]",
  telu: "[\u0C66-\u0C6F]",
  thai: "[\u0E50-\u0E59]",
  tibt: "[\u0F20-\u0F29]",
  latn: "\\d"
};
var numberingSystemsUTF16 = {
  arab: [1632, 1641],
  arabext: [1776, 1785],
  bali: [6992, 7001],
  beng: [2534, 2543],
  deva: [2406, 2415],
  fullwide: [65296, 65303],
  gujr: [2790, 2799],
  khmr: [6112, 6121],
  knda: [3302, 3311],
  laoo: [3792, 3801],
  limb: [6470, 6479],
  mlym: [3430, 3439],
  mong: [6160, 6169],
  mymr: [4160, 4169],
  orya: [2918, 2927],
  tamldec: [3046, 3055],
  telu: [3174, 3183],
  thai: [3664, 3673],
  tibt: [3872, 3881]
};
var hanidecChars = numberingSystems.hanidec.replace(/[\[|\]]/g, "").split("");
function parseDigits(str) {
  let value = parseInt(str, 10);
  if (isNaN(value)) {
    value = "";
    for (let i = 0; i < str.length; i++) {
      const code2 = str.charCodeAt(i);
      if (str[i].search(numberingSystems.hanidec) !== -1) {
        value += hanidecChars.indexOf(str[i]);
      } else {
        for (const key in numberingSystemsUTF16) {
          const [min, max] = numberingSystemsUTF16[key];
          if (code2 >= min && code2 <= max) {
            value += code2 - min;
          }
        }
      }
    }
    return parseInt(value, 10);
  } else {
    return value;
  }
}
var digitRegexCache = /* @__PURE__ */ new Map();
function resetDigitRegexCache() {
  digitRegexCache.clear();
}
function digitRegex({ numberingSystem }, append = "") {
  const ns = numberingSystem || "latn";
  let appendCache = digitRegexCache.get(ns);
  if (appendCache === void 0) {
    appendCache = /* @__PURE__ */ new Map();
    digitRegexCache.set(ns, appendCache);
  }
  let regex = appendCache.get(append);
  if (regex === void 0) {
    regex = new RegExp(`${numberingSystems[ns]}${append}`);
    appendCache.set(append, regex);
  }
  return regex;
}
var now = () => Date.now();
var defaultZone = "system";
var defaultLocale = null;
var defaultNumberingSystem = null;
var defaultOutputCalendar = null;
var twoDigitCutoffYear = 60;
var throwOnInvalid;
var defaultWeekSettings = null;
var Settings = class {
  /**
   * Get the callback for returning the current timestamp.
   * @type {function}
   */
  static get now() {
    return now;
  }
  /**
   * Set the callback for returning the current timestamp.
   * The function should return a number, which will be interpreted as an Epoch millisecond count
   * @type {function}
   * @example Settings.now = () => Date.now() + 3000 // pretend it is 3 seconds in the future
   * @example Settings.now = () => 0 // always pretend it's Jan 1, 1970 at midnight in UTC time
   */
  static set now(n2) {
    now = n2;
  }
  /**
   * Set the default time zone to create DateTimes in. Does not affect existing instances.
   * Use the value "system" to reset this value to the system's time zone.
   * @type {string}
   */
  static set defaultZone(zone) {
    defaultZone = zone;
  }
  /**
   * Get the default time zone object currently used to create DateTimes. Does not affect existing instances.
   * The default value is the system's time zone (the one set on the machine that runs this code).
   * @type {Zone}
   */
  static get defaultZone() {
    return normalizeZone(defaultZone, SystemZone.instance);
  }
  /**
   * Get the default locale to create DateTimes with. Does not affect existing instances.
   * @type {string}
   */
  static get defaultLocale() {
    return defaultLocale;
  }
  /**
   * Set the default locale to create DateTimes with. Does not affect existing instances.
   * @type {string}
   */
  static set defaultLocale(locale) {
    defaultLocale = locale;
  }
  /**
   * Get the default numbering system to create DateTimes with. Does not affect existing instances.
   * @type {string}
   */
  static get defaultNumberingSystem() {
    return defaultNumberingSystem;
  }
  /**
   * Set the default numbering system to create DateTimes with. Does not affect existing instances.
   * @type {string}
   */
  static set defaultNumberingSystem(numberingSystem) {
    defaultNumberingSystem = numberingSystem;
  }
  /**
   * Get the default output calendar to create DateTimes with. Does not affect existing instances.
   * @type {string}
   */
  static get defaultOutputCalendar() {
    return defaultOutputCalendar;
  }
  /**
   * Set the default output calendar to create DateTimes with. Does not affect existing instances.
   * @type {string}
   */
  static set defaultOutputCalendar(outputCalendar) {
    defaultOutputCalendar = outputCalendar;
  }
  /**
   * @typedef {Object} WeekSettings
   * @property {number} firstDay
   * @property {number} minimalDays
   * @property {number[]} weekend
   */
  /**
   * @return {WeekSettings|null}
   */
  static get defaultWeekSettings() {
    return defaultWeekSettings;
  }
  /**
   * Allows overriding the default locale week settings, i.e. the start of the week, the weekend and
   * how many days are required in the first week of a year.
   * Does not affect existing instances.
   *
   * @param {WeekSettings|null} weekSettings
   */
  static set defaultWeekSettings(weekSettings) {
    defaultWeekSettings = validateWeekSettings(weekSettings);
  }
  /**
   * Get the cutoff year for whether a 2-digit year string is interpreted in the current or previous century. Numbers higher than the cutoff will be considered to mean 19xx and numbers lower or equal to the cutoff will be considered 20xx.
   * @type {number}
   */
  static get twoDigitCutoffYear() {
    return twoDigitCutoffYear;
  }
  /**
   * Set the cutoff year for whether a 2-digit year string is interpreted in the current or previous century. Numbers higher than the cutoff will be considered to mean 19xx and numbers lower or equal to the cutoff will be considered 20xx.
   * @type {number}
   * @example Settings.twoDigitCutoffYear = 0 // all 'yy' are interpreted as 20th century
   * @example Settings.twoDigitCutoffYear = 99 // all 'yy' are interpreted as 21st century
   * @example Settings.twoDigitCutoffYear = 50 // '49' -> 2049; '50' -> 1950
   * @example Settings.twoDigitCutoffYear = 1950 // interpreted as 50
   * @example Settings.twoDigitCutoffYear = 2050 // ALSO interpreted as 50
   */
  static set twoDigitCutoffYear(cutoffYear) {
    twoDigitCutoffYear = cutoffYear % 100;
  }
  /**
   * Get whether Luxon will throw when it encounters invalid DateTimes, Durations, or Intervals
   * @type {boolean}
   */
  static get throwOnInvalid() {
    return throwOnInvalid;
  }
  /**
   * Set whether Luxon will throw when it encounters invalid DateTimes, Durations, or Intervals
   * @type {boolean}
   */
  static set throwOnInvalid(t) {
    throwOnInvalid = t;
  }
  /**
   * Reset Luxon's global caches. Should only be necessary in testing scenarios.
   * @return {void}
   */
  static resetCaches() {
    Locale.resetCache();
    IANAZone.resetCache();
    DateTime.resetCache();
    resetDigitRegexCache();
  }
};
var Invalid = class {
  constructor(reason, explanation) {
    this.reason = reason;
    this.explanation = explanation;
  }
  toMessage() {
    if (this.explanation) {
      return `${this.reason}: ${this.explanation}`;
    } else {
      return this.reason;
    }
  }
};
var nonLeapLadder = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
var leapLadder = [0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335];
function unitOutOfRange(unit3, value) {
  return new Invalid(
    "unit out of range",
    `you specified ${value} (of type ${typeof value}) as a ${unit3}, which is invalid`
  );
}
function dayOfWeek(year, month, day) {
  const d2 = new Date(Date.UTC(year, month - 1, day));
  if (year < 100 && year >= 0) {
    d2.setUTCFullYear(d2.getUTCFullYear() - 1900);
  }
  const js = d2.getUTCDay();
  return js === 0 ? 7 : js;
}
function computeOrdinal(year, month, day) {
  return day + (isLeapYear(year) ? leapLadder : nonLeapLadder)[month - 1];
}
function uncomputeOrdinal(year, ordinal) {
  const table = isLeapYear(year) ? leapLadder : nonLeapLadder, month0 = table.findIndex((i) => i < ordinal), day = ordinal - table[month0];
  return { month: month0 + 1, day };
}
function isoWeekdayToLocal(isoWeekday, startOfWeek) {
  return (isoWeekday - startOfWeek + 7) % 7 + 1;
}
function gregorianToWeek(gregObj, minDaysInFirstWeek = 4, startOfWeek = 1) {
  const { year, month, day } = gregObj, ordinal = computeOrdinal(year, month, day), weekday = isoWeekdayToLocal(dayOfWeek(year, month, day), startOfWeek);
  let weekNumber = Math.floor((ordinal - weekday + 14 - minDaysInFirstWeek) / 7), weekYear;
  if (weekNumber < 1) {
    weekYear = year - 1;
    weekNumber = weeksInWeekYear(weekYear, minDaysInFirstWeek, startOfWeek);
  } else if (weekNumber > weeksInWeekYear(year, minDaysInFirstWeek, startOfWeek)) {
    weekYear = year + 1;
    weekNumber = 1;
  } else {
    weekYear = year;
  }
  return { weekYear, weekNumber, weekday, ...timeObject(gregObj) };
}
function weekToGregorian(weekData, minDaysInFirstWeek = 4, startOfWeek = 1) {
  const { weekYear, weekNumber, weekday } = weekData, weekdayOfJan4 = isoWeekdayToLocal(dayOfWeek(weekYear, 1, minDaysInFirstWeek), startOfWeek), yearInDays = daysInYear(weekYear);
  let ordinal = weekNumber * 7 + weekday - weekdayOfJan4 - 7 + minDaysInFirstWeek, year;
  if (ordinal < 1) {
    year = weekYear - 1;
    ordinal += daysInYear(year);
  } else if (ordinal > yearInDays) {
    year = weekYear + 1;
    ordinal -= daysInYear(weekYear);
  } else {
    year = weekYear;
  }
  const { month, day } = uncomputeOrdinal(year, ordinal);
  return { year, month, day, ...timeObject(weekData) };
}
function gregorianToOrdinal(gregData) {
  const { year, month, day } = gregData;
  const ordinal = computeOrdinal(year, month, day);
  return { year, ordinal, ...timeObject(gregData) };
}
function ordinalToGregorian(ordinalData) {
  const { year, ordinal } = ordinalData;
  const { month, day } = uncomputeOrdinal(year, ordinal);
  return { year, month, day, ...timeObject(ordinalData) };
}
function usesLocalWeekValues(obj, loc) {
  const hasLocaleWeekData = !isUndefined(obj.localWeekday) || !isUndefined(obj.localWeekNumber) || !isUndefined(obj.localWeekYear);
  if (hasLocaleWeekData) {
    const hasIsoWeekData = !isUndefined(obj.weekday) || !isUndefined(obj.weekNumber) || !isUndefined(obj.weekYear);
    if (hasIsoWeekData) {
      throw new ConflictingSpecificationError(
        "Cannot mix locale-based week fields with ISO-based week fields"
      );
    }
    if (!isUndefined(obj.localWeekday)) obj.weekday = obj.localWeekday;
    if (!isUndefined(obj.localWeekNumber)) obj.weekNumber = obj.localWeekNumber;
    if (!isUndefined(obj.localWeekYear)) obj.weekYear = obj.localWeekYear;
    delete obj.localWeekday;
    delete obj.localWeekNumber;
    delete obj.localWeekYear;
    return {
      minDaysInFirstWeek: loc.getMinDaysInFirstWeek(),
      startOfWeek: loc.getStartOfWeek()
    };
  } else {
    return { minDaysInFirstWeek: 4, startOfWeek: 1 };
  }
}
function hasInvalidWeekData(obj, minDaysInFirstWeek = 4, startOfWeek = 1) {
  const validYear = isInteger(obj.weekYear), validWeek = integerBetween(
    obj.weekNumber,
    1,
    weeksInWeekYear(obj.weekYear, minDaysInFirstWeek, startOfWeek)
  ), validWeekday = integerBetween(obj.weekday, 1, 7);
  if (!validYear) {
    return unitOutOfRange("weekYear", obj.weekYear);
  } else if (!validWeek) {
    return unitOutOfRange("week", obj.weekNumber);
  } else if (!validWeekday) {
    return unitOutOfRange("weekday", obj.weekday);
  } else return false;
}
function hasInvalidOrdinalData(obj) {
  const validYear = isInteger(obj.year), validOrdinal = integerBetween(obj.ordinal, 1, daysInYear(obj.year));
  if (!validYear) {
    return unitOutOfRange("year", obj.year);
  } else if (!validOrdinal) {
    return unitOutOfRange("ordinal", obj.ordinal);
  } else return false;
}
function hasInvalidGregorianData(obj) {
  const validYear = isInteger(obj.year), validMonth = integerBetween(obj.month, 1, 12), validDay = integerBetween(obj.day, 1, daysInMonth(obj.year, obj.month));
  if (!validYear) {
    return unitOutOfRange("year", obj.year);
  } else if (!validMonth) {
    return unitOutOfRange("month", obj.month);
  } else if (!validDay) {
    return unitOutOfRange("day", obj.day);
  } else return false;
}
function hasInvalidTimeData(obj) {
  const { hour, minute, second, millisecond } = obj;
  const validHour = integerBetween(hour, 0, 23) || hour === 24 && minute === 0 && second === 0 && millisecond === 0, validMinute = integerBetween(minute, 0, 59), validSecond = integerBetween(second, 0, 59), validMillisecond = integerBetween(millisecond, 0, 999);
  if (!validHour) {
    return unitOutOfRange("hour", hour);
  } else if (!validMinute) {
    return unitOutOfRange("minute", minute);
  } else if (!validSecond) {
    return unitOutOfRange("second", second);
  } else if (!validMillisecond) {
    return unitOutOfRange("millisecond", millisecond);
  } else return false;
}
function isUndefined(o) {
  return typeof o === "undefined";
}
function isNumber(o) {
  return typeof o === "number";
}
function isInteger(o) {
  return typeof o === "number" && o % 1 === 0;
}
function isString(o) {
  return typeof o === "string";
}
function isDate(o) {
  return Object.prototype.toString.call(o) === "[object Date]";
}
function hasRelative() {
  try {
    return typeof Intl !== "undefined" && !!Intl.RelativeTimeFormat;
  } catch (e) {
    return false;
  }
}
function hasLocaleWeekInfo() {
  try {
    return typeof Intl !== "undefined" && !!Intl.Locale && ("weekInfo" in Intl.Locale.prototype || "getWeekInfo" in Intl.Locale.prototype);
  } catch (e) {
    return false;
  }
}
function maybeArray(thing) {
  return Array.isArray(thing) ? thing : [thing];
}
function bestBy(arr, by, compare) {
  if (arr.length === 0) {
    return void 0;
  }
  return arr.reduce((best, next) => {
    const pair = [by(next), next];
    if (!best) {
      return pair;
    } else if (compare(best[0], pair[0]) === best[0]) {
      return best;
    } else {
      return pair;
    }
  }, null)[1];
}
function pick(obj, keys) {
  return keys.reduce((a, k) => {
    a[k] = obj[k];
    return a;
  }, {});
}
function hasOwnProperty(obj, prop) {
  return Object.prototype.hasOwnProperty.call(obj, prop);
}
function validateWeekSettings(settings) {
  if (settings == null) {
    return null;
  } else if (typeof settings !== "object") {
    throw new InvalidArgumentError("Week settings must be an object");
  } else {
    if (!integerBetween(settings.firstDay, 1, 7) || !integerBetween(settings.minimalDays, 1, 7) || !Array.isArray(settings.weekend) || settings.weekend.some((v) => !integerBetween(v, 1, 7))) {
      throw new InvalidArgumentError("Invalid week settings");
    }
    return {
      firstDay: settings.firstDay,
      minimalDays: settings.minimalDays,
      weekend: Array.from(settings.weekend)
    };
  }
}
function integerBetween(thing, bottom, top) {
  return isInteger(thing) && thing >= bottom && thing <= top;
}
function floorMod(x, n2) {
  return x - n2 * Math.floor(x / n2);
}
function padStart(input, n2 = 2) {
  const isNeg = input < 0;
  let padded;
  if (isNeg) {
    padded = "-" + ("" + -input).padStart(n2, "0");
  } else {
    padded = ("" + input).padStart(n2, "0");
  }
  return padded;
}
function parseInteger(string3) {
  if (isUndefined(string3) || string3 === null || string3 === "") {
    return void 0;
  } else {
    return parseInt(string3, 10);
  }
}
function parseFloating(string3) {
  if (isUndefined(string3) || string3 === null || string3 === "") {
    return void 0;
  } else {
    return parseFloat(string3);
  }
}
function parseMillis(fraction) {
  if (isUndefined(fraction) || fraction === null || fraction === "") {
    return void 0;
  } else {
    const f = parseFloat("0." + fraction) * 1e3;
    return Math.floor(f);
  }
}
function roundTo(number4, digits, rounding = "round") {
  const factor = 10 ** digits;
  switch (rounding) {
    case "expand":
      return number4 > 0 ? Math.ceil(number4 * factor) / factor : Math.floor(number4 * factor) / factor;
    case "trunc":
      return Math.trunc(number4 * factor) / factor;
    case "round":
      return Math.round(number4 * factor) / factor;
    case "floor":
      return Math.floor(number4 * factor) / factor;
    case "ceil":
      return Math.ceil(number4 * factor) / factor;
    default:
      throw new RangeError(`Value rounding ${rounding} is out of range`);
  }
}
function isLeapYear(year) {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}
function daysInYear(year) {
  return isLeapYear(year) ? 366 : 365;
}
function daysInMonth(year, month) {
  const modMonth = floorMod(month - 1, 12) + 1, modYear = year + (month - modMonth) / 12;
  if (modMonth === 2) {
    return isLeapYear(modYear) ? 29 : 28;
  } else {
    return [31, null, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][modMonth - 1];
  }
}
function objToLocalTS(obj) {
  let d2 = Date.UTC(
    obj.year,
    obj.month - 1,
    obj.day,
    obj.hour,
    obj.minute,
    obj.second,
    obj.millisecond
  );
  if (obj.year < 100 && obj.year >= 0) {
    d2 = new Date(d2);
    d2.setUTCFullYear(obj.year, obj.month - 1, obj.day);
  }
  return +d2;
}
function firstWeekOffset(year, minDaysInFirstWeek, startOfWeek) {
  const fwdlw = isoWeekdayToLocal(dayOfWeek(year, 1, minDaysInFirstWeek), startOfWeek);
  return -fwdlw + minDaysInFirstWeek - 1;
}
function weeksInWeekYear(weekYear, minDaysInFirstWeek = 4, startOfWeek = 1) {
  const weekOffset = firstWeekOffset(weekYear, minDaysInFirstWeek, startOfWeek);
  const weekOffsetNext = firstWeekOffset(weekYear + 1, minDaysInFirstWeek, startOfWeek);
  return (daysInYear(weekYear) - weekOffset + weekOffsetNext) / 7;
}
function untruncateYear(year) {
  if (year > 99) {
    return year;
  } else return year > Settings.twoDigitCutoffYear ? 1900 + year : 2e3 + year;
}
function parseZoneInfo(ts, offsetFormat, locale, timeZone = null) {
  const date2 = new Date(ts), intlOpts = {
    hourCycle: "h23",
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
    hour: "2-digit",
    minute: "2-digit"
  };
  if (timeZone) {
    intlOpts.timeZone = timeZone;
  }
  const modified = { timeZoneName: offsetFormat, ...intlOpts };
  const parsed = new Intl.DateTimeFormat(locale, modified).formatToParts(date2).find((m2) => m2.type.toLowerCase() === "timezonename");
  return parsed ? parsed.value : null;
}
function signedOffset(offHourStr, offMinuteStr) {
  let offHour = parseInt(offHourStr, 10);
  if (Number.isNaN(offHour)) {
    offHour = 0;
  }
  const offMin = parseInt(offMinuteStr, 10) || 0, offMinSigned = offHour < 0 || Object.is(offHour, -0) ? -offMin : offMin;
  return offHour * 60 + offMinSigned;
}
function asNumber(value) {
  const numericValue = Number(value);
  if (typeof value === "boolean" || value === "" || !Number.isFinite(numericValue))
    throw new InvalidArgumentError(`Invalid unit value ${value}`);
  return numericValue;
}
function normalizeObject(obj, normalizer) {
  const normalized = {};
  for (const u in obj) {
    if (hasOwnProperty(obj, u)) {
      const v = obj[u];
      if (v === void 0 || v === null) continue;
      normalized[normalizer(u)] = asNumber(v);
    }
  }
  return normalized;
}
function formatOffset(offset2, format) {
  const hours = Math.trunc(Math.abs(offset2 / 60)), minutes = Math.trunc(Math.abs(offset2 % 60)), sign = offset2 >= 0 ? "+" : "-";
  switch (format) {
    case "short":
      return `${sign}${padStart(hours, 2)}:${padStart(minutes, 2)}`;
    case "narrow":
      return `${sign}${hours}${minutes > 0 ? `:${minutes}` : ""}`;
    case "techie":
      return `${sign}${padStart(hours, 2)}${padStart(minutes, 2)}`;
    default:
      throw new RangeError(`Value format ${format} is out of range for property format`);
  }
}
function timeObject(obj) {
  return pick(obj, ["hour", "minute", "second", "millisecond"]);
}
var monthsLong = [
  "January",
  "February",
  "March",
  "April",
  "May",
  "June",
  "July",
  "August",
  "September",
  "October",
  "November",
  "December"
];
var monthsShort = [
  "Jan",
  "Feb",
  "Mar",
  "Apr",
  "May",
  "Jun",
  "Jul",
  "Aug",
  "Sep",
  "Oct",
  "Nov",
  "Dec"
];
var monthsNarrow = ["J", "F", "M", "A", "M", "J", "J", "A", "S", "O", "N", "D"];
function months(length) {
  switch (length) {
    case "narrow":
      return [...monthsNarrow];
    case "short":
      return [...monthsShort];
    case "long":
      return [...monthsLong];
    case "numeric":
      return ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"];
    case "2-digit":
      return ["01", "02", "03", "04", "05", "06", "07", "08", "09", "10", "11", "12"];
    default:
      return null;
  }
}
var weekdaysLong = [
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
  "Sunday"
];
var weekdaysShort = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
var weekdaysNarrow = ["M", "T", "W", "T", "F", "S", "S"];
function weekdays(length) {
  switch (length) {
    case "narrow":
      return [...weekdaysNarrow];
    case "short":
      return [...weekdaysShort];
    case "long":
      return [...weekdaysLong];
    case "numeric":
      return ["1", "2", "3", "4", "5", "6", "7"];
    default:
      return null;
  }
}
var meridiems = ["AM", "PM"];
var erasLong = ["Before Christ", "Anno Domini"];
var erasShort = ["BC", "AD"];
var erasNarrow = ["B", "A"];
function eras(length) {
  switch (length) {
    case "narrow":
      return [...erasNarrow];
    case "short":
      return [...erasShort];
    case "long":
      return [...erasLong];
    default:
      return null;
  }
}
function meridiemForDateTime(dt) {
  return meridiems[dt.hour < 12 ? 0 : 1];
}
function weekdayForDateTime(dt, length) {
  return weekdays(length)[dt.weekday - 1];
}
function monthForDateTime(dt, length) {
  return months(length)[dt.month - 1];
}
function eraForDateTime(dt, length) {
  return eras(length)[dt.year < 0 ? 0 : 1];
}
function formatRelativeTime(unit3, count2, numeric = "always", narrow = false) {
  const units = {
    years: ["year", "yr."],
    quarters: ["quarter", "qtr."],
    months: ["month", "mo."],
    weeks: ["week", "wk."],
    days: ["day", "day", "days"],
    hours: ["hour", "hr."],
    minutes: ["minute", "min."],
    seconds: ["second", "sec."]
  };
  const lastable = ["hours", "minutes", "seconds"].indexOf(unit3) === -1;
  if (numeric === "auto" && lastable) {
    const isDay = unit3 === "days";
    switch (count2) {
      case 1:
        return isDay ? "tomorrow" : `next ${units[unit3][0]}`;
      case -1:
        return isDay ? "yesterday" : `last ${units[unit3][0]}`;
      case 0:
        return isDay ? "today" : `this ${units[unit3][0]}`;
    }
  }
  const isInPast = Object.is(count2, -0) || count2 < 0, fmtValue = Math.abs(count2), singular = fmtValue === 1, lilUnits = units[unit3], fmtUnit = narrow ? singular ? lilUnits[1] : lilUnits[2] || lilUnits[1] : singular ? units[unit3][0] : unit3;
  return isInPast ? `${fmtValue} ${fmtUnit} ago` : `in ${fmtValue} ${fmtUnit}`;
}
function stringifyTokens(splits, tokenToString) {
  let s2 = "";
  for (const token of splits) {
    if (token.literal) {
      s2 += token.val;
    } else {
      s2 += tokenToString(token.val);
    }
  }
  return s2;
}
var macroTokenToFormatOpts = {
  D: DATE_SHORT,
  DD: DATE_MED,
  DDD: DATE_FULL,
  DDDD: DATE_HUGE,
  t: TIME_SIMPLE,
  tt: TIME_WITH_SECONDS,
  ttt: TIME_WITH_SHORT_OFFSET,
  tttt: TIME_WITH_LONG_OFFSET,
  T: TIME_24_SIMPLE,
  TT: TIME_24_WITH_SECONDS,
  TTT: TIME_24_WITH_SHORT_OFFSET,
  TTTT: TIME_24_WITH_LONG_OFFSET,
  f: DATETIME_SHORT,
  ff: DATETIME_MED,
  fff: DATETIME_FULL,
  ffff: DATETIME_HUGE,
  F: DATETIME_SHORT_WITH_SECONDS,
  FF: DATETIME_MED_WITH_SECONDS,
  FFF: DATETIME_FULL_WITH_SECONDS,
  FFFF: DATETIME_HUGE_WITH_SECONDS
};
var Formatter = class _Formatter {
  static create(locale, opts = {}) {
    return new _Formatter(locale, opts);
  }
  static parseFormat(fmt) {
    let current = null, currentFull = "", bracketed = false;
    const splits = [];
    for (let i = 0; i < fmt.length; i++) {
      const c = fmt.charAt(i);
      if (c === "'") {
        if (currentFull.length > 0 || bracketed) {
          splits.push({
            literal: bracketed || /^\s+$/.test(currentFull),
            val: currentFull === "" ? "'" : currentFull
          });
        }
        current = null;
        currentFull = "";
        bracketed = !bracketed;
      } else if (bracketed) {
        currentFull += c;
      } else if (c === current) {
        currentFull += c;
      } else {
        if (currentFull.length > 0) {
          splits.push({ literal: /^\s+$/.test(currentFull), val: currentFull });
        }
        currentFull = c;
        current = c;
      }
    }
    if (currentFull.length > 0) {
      splits.push({ literal: bracketed || /^\s+$/.test(currentFull), val: currentFull });
    }
    return splits;
  }
  static macroTokenToFormatOpts(token) {
    return macroTokenToFormatOpts[token];
  }
  constructor(locale, formatOpts) {
    this.opts = formatOpts;
    this.loc = locale;
    this.systemLoc = null;
  }
  formatWithSystemDefault(dt, opts) {
    if (this.systemLoc === null) {
      this.systemLoc = this.loc.redefaultToSystem();
    }
    const df = this.systemLoc.dtFormatter(dt, { ...this.opts, ...opts });
    return df.format();
  }
  dtFormatter(dt, opts = {}) {
    return this.loc.dtFormatter(dt, { ...this.opts, ...opts });
  }
  formatDateTime(dt, opts) {
    return this.dtFormatter(dt, opts).format();
  }
  formatDateTimeParts(dt, opts) {
    return this.dtFormatter(dt, opts).formatToParts();
  }
  formatInterval(interval, opts) {
    const df = this.dtFormatter(interval.start, opts);
    return df.dtf.formatRange(interval.start.toJSDate(), interval.end.toJSDate());
  }
  resolvedOptions(dt, opts) {
    return this.dtFormatter(dt, opts).resolvedOptions();
  }
  num(n2, p = 0, signDisplay = void 0) {
    if (this.opts.forceSimple) {
      return padStart(n2, p);
    }
    const opts = { ...this.opts };
    if (p > 0) {
      opts.padTo = p;
    }
    if (signDisplay) {
      opts.signDisplay = signDisplay;
    }
    return this.loc.numberFormatter(opts).format(n2);
  }
  formatDateTimeFromString(dt, fmt) {
    const knownEnglish = this.loc.listingMode() === "en", useDateTimeFormatter = this.loc.outputCalendar && this.loc.outputCalendar !== "gregory", string3 = (opts, extract) => this.loc.extract(dt, opts, extract), formatOffset2 = (opts) => {
      if (dt.isOffsetFixed && dt.offset === 0 && opts.allowZ) {
        return "Z";
      }
      return dt.isValid ? dt.zone.formatOffset(dt.ts, opts.format) : "";
    }, meridiem = () => knownEnglish ? meridiemForDateTime(dt) : string3({ hour: "numeric", hourCycle: "h12" }, "dayperiod"), month = (length, standalone) => knownEnglish ? monthForDateTime(dt, length) : string3(standalone ? { month: length } : { month: length, day: "numeric" }, "month"), weekday = (length, standalone) => knownEnglish ? weekdayForDateTime(dt, length) : string3(
      standalone ? { weekday: length } : { weekday: length, month: "long", day: "numeric" },
      "weekday"
    ), maybeMacro = (token) => {
      const formatOpts = _Formatter.macroTokenToFormatOpts(token);
      if (formatOpts) {
        return this.formatWithSystemDefault(dt, formatOpts);
      } else {
        return token;
      }
    }, era = (length) => knownEnglish ? eraForDateTime(dt, length) : string3({ era: length }, "era"), tokenToString = (token) => {
      switch (token) {
        // ms
        case "S":
          return this.num(dt.millisecond);
        case "u":
        // falls through
        case "SSS":
          return this.num(dt.millisecond, 3);
        // seconds
        case "s":
          return this.num(dt.second);
        case "ss":
          return this.num(dt.second, 2);
        // fractional seconds
        case "uu":
          return this.num(Math.floor(dt.millisecond / 10), 2);
        case "uuu":
          return this.num(Math.floor(dt.millisecond / 100));
        // minutes
        case "m":
          return this.num(dt.minute);
        case "mm":
          return this.num(dt.minute, 2);
        // hours
        case "h":
          return this.num(dt.hour % 12 === 0 ? 12 : dt.hour % 12);
        case "hh":
          return this.num(dt.hour % 12 === 0 ? 12 : dt.hour % 12, 2);
        case "H":
          return this.num(dt.hour);
        case "HH":
          return this.num(dt.hour, 2);
        // offset
        case "Z":
          return formatOffset2({ format: "narrow", allowZ: this.opts.allowZ });
        case "ZZ":
          return formatOffset2({ format: "short", allowZ: this.opts.allowZ });
        case "ZZZ":
          return formatOffset2({ format: "techie", allowZ: this.opts.allowZ });
        case "ZZZZ":
          return dt.zone.offsetName(dt.ts, { format: "short", locale: this.loc.locale });
        case "ZZZZZ":
          return dt.zone.offsetName(dt.ts, { format: "long", locale: this.loc.locale });
        // zone
        case "z":
          return dt.zoneName;
        // meridiems
        case "a":
          return meridiem();
        // dates
        case "d":
          return useDateTimeFormatter ? string3({ day: "numeric" }, "day") : this.num(dt.day);
        case "dd":
          return useDateTimeFormatter ? string3({ day: "2-digit" }, "day") : this.num(dt.day, 2);
        // weekdays - standalone
        case "c":
          return this.num(dt.weekday);
        case "ccc":
          return weekday("short", true);
        case "cccc":
          return weekday("long", true);
        case "ccccc":
          return weekday("narrow", true);
        // weekdays - format
        case "E":
          return this.num(dt.weekday);
        case "EEE":
          return weekday("short", false);
        case "EEEE":
          return weekday("long", false);
        case "EEEEE":
          return weekday("narrow", false);
        // months - standalone
        case "L":
          return useDateTimeFormatter ? string3({ month: "numeric", day: "numeric" }, "month") : this.num(dt.month);
        case "LL":
          return useDateTimeFormatter ? string3({ month: "2-digit", day: "numeric" }, "month") : this.num(dt.month, 2);
        case "LLL":
          return month("short", true);
        case "LLLL":
          return month("long", true);
        case "LLLLL":
          return month("narrow", true);
        // months - format
        case "M":
          return useDateTimeFormatter ? string3({ month: "numeric" }, "month") : this.num(dt.month);
        case "MM":
          return useDateTimeFormatter ? string3({ month: "2-digit" }, "month") : this.num(dt.month, 2);
        case "MMM":
          return month("short", false);
        case "MMMM":
          return month("long", false);
        case "MMMMM":
          return month("narrow", false);
        // years
        case "y":
          return useDateTimeFormatter ? string3({ year: "numeric" }, "year") : this.num(dt.year);
        case "yy":
          return useDateTimeFormatter ? string3({ year: "2-digit" }, "year") : this.num(dt.year.toString().slice(-2), 2);
        case "yyyy":
          return useDateTimeFormatter ? string3({ year: "numeric" }, "year") : this.num(dt.year, 4);
        case "yyyyyy":
          return useDateTimeFormatter ? string3({ year: "numeric" }, "year") : this.num(dt.year, 6);
        // eras
        case "G":
          return era("short");
        case "GG":
          return era("long");
        case "GGGGG":
          return era("narrow");
        case "kk":
          return this.num(dt.weekYear.toString().slice(-2), 2);
        case "kkkk":
          return this.num(dt.weekYear, 4);
        case "W":
          return this.num(dt.weekNumber);
        case "WW":
          return this.num(dt.weekNumber, 2);
        case "n":
          return this.num(dt.localWeekNumber);
        case "nn":
          return this.num(dt.localWeekNumber, 2);
        case "ii":
          return this.num(dt.localWeekYear.toString().slice(-2), 2);
        case "iiii":
          return this.num(dt.localWeekYear, 4);
        case "o":
          return this.num(dt.ordinal);
        case "ooo":
          return this.num(dt.ordinal, 3);
        case "q":
          return this.num(dt.quarter);
        case "qq":
          return this.num(dt.quarter, 2);
        case "X":
          return this.num(Math.floor(dt.ts / 1e3));
        case "x":
          return this.num(dt.ts);
        default:
          return maybeMacro(token);
      }
    };
    return stringifyTokens(_Formatter.parseFormat(fmt), tokenToString);
  }
  formatDurationFromString(dur, fmt) {
    const invertLargest = this.opts.signMode === "negativeLargestOnly" ? -1 : 1;
    const tokenToField = (token) => {
      switch (token[0]) {
        case "S":
          return "milliseconds";
        case "s":
          return "seconds";
        case "m":
          return "minutes";
        case "h":
          return "hours";
        case "d":
          return "days";
        case "w":
          return "weeks";
        case "M":
          return "months";
        case "y":
          return "years";
        default:
          return null;
      }
    }, tokenToString = (lildur, info) => (token) => {
      const mapped = tokenToField(token);
      if (mapped) {
        const inversionFactor = info.isNegativeDuration && mapped !== info.largestUnit ? invertLargest : 1;
        let signDisplay;
        if (this.opts.signMode === "negativeLargestOnly" && mapped !== info.largestUnit) {
          signDisplay = "never";
        } else if (this.opts.signMode === "all") {
          signDisplay = "always";
        } else {
          signDisplay = "auto";
        }
        return this.num(lildur.get(mapped) * inversionFactor, token.length, signDisplay);
      } else {
        return token;
      }
    }, tokens2 = _Formatter.parseFormat(fmt), realTokens = tokens2.reduce(
      (found, { literal, val }) => literal ? found : found.concat(val),
      []
    ), collapsed = dur.shiftTo(...realTokens.map(tokenToField).filter((t) => t)), durationInfo = {
      isNegativeDuration: collapsed < 0,
      // this relies on "collapsed" being based on "shiftTo", which builds up the object
      // in order
      largestUnit: Object.keys(collapsed.values)[0]
    };
    return stringifyTokens(tokens2, tokenToString(collapsed, durationInfo));
  }
};
var ianaRegex = /[A-Za-z_+-]{1,256}(?::?\/[A-Za-z0-9_+-]{1,256}(?:\/[A-Za-z0-9_+-]{1,256})?)?/;
function combineRegexes(...regexes) {
  const full = regexes.reduce((f, r) => f + r.source, "");
  return RegExp(`^${full}$`);
}
function combineExtractors(...extractors) {
  return (m2) => extractors.reduce(
    ([mergedVals, mergedZone, cursor], ex) => {
      const [val, zone, next] = ex(m2, cursor);
      return [{ ...mergedVals, ...val }, zone || mergedZone, next];
    },
    [{}, null, 1]
  ).slice(0, 2);
}
function parse(s2, ...patterns) {
  if (s2 == null) {
    return [null, null];
  }
  for (const [regex, extractor] of patterns) {
    const m2 = regex.exec(s2);
    if (m2) {
      return extractor(m2);
    }
  }
  return [null, null];
}
function simpleParse(...keys) {
  return (match2, cursor) => {
    const ret = {};
    let i;
    for (i = 0; i < keys.length; i++) {
      ret[keys[i]] = parseInteger(match2[cursor + i]);
    }
    return [ret, null, cursor + i];
  };
}
var offsetRegex = /(?:([Zz])|([+-]\d\d)(?::?(\d\d))?)/;
var isoExtendedZone = `(?:${offsetRegex.source}?(?:\\[(${ianaRegex.source})\\])?)?`;
var isoTimeBaseRegex = /(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d{1,30}))?)?)?/;
var isoTimeRegex = RegExp(`${isoTimeBaseRegex.source}${isoExtendedZone}`);
var isoTimeExtensionRegex = RegExp(`(?:[Tt]${isoTimeRegex.source})?`);
var isoYmdRegex = /([+-]\d{6}|\d{4})(?:-?(\d\d)(?:-?(\d\d))?)?/;
var isoWeekRegex = /(\d{4})-?W(\d\d)(?:-?(\d))?/;
var isoOrdinalRegex = /(\d{4})-?(\d{3})/;
var extractISOWeekData = simpleParse("weekYear", "weekNumber", "weekDay");
var extractISOOrdinalData = simpleParse("year", "ordinal");
var sqlYmdRegex = /(\d{4})-(\d\d)-(\d\d)/;
var sqlTimeRegex = RegExp(
  `${isoTimeBaseRegex.source} ?(?:${offsetRegex.source}|(${ianaRegex.source}))?`
);
var sqlTimeExtensionRegex = RegExp(`(?: ${sqlTimeRegex.source})?`);
function int(match2, pos, fallback) {
  const m2 = match2[pos];
  return isUndefined(m2) ? fallback : parseInteger(m2);
}
function extractISOYmd(match2, cursor) {
  const item = {
    year: int(match2, cursor),
    month: int(match2, cursor + 1, 1),
    day: int(match2, cursor + 2, 1)
  };
  return [item, null, cursor + 3];
}
function extractISOTime(match2, cursor) {
  const item = {
    hours: int(match2, cursor, 0),
    minutes: int(match2, cursor + 1, 0),
    seconds: int(match2, cursor + 2, 0),
    milliseconds: parseMillis(match2[cursor + 3])
  };
  return [item, null, cursor + 4];
}
function extractISOOffset(match2, cursor) {
  const local = !match2[cursor] && !match2[cursor + 1], fullOffset = signedOffset(match2[cursor + 1], match2[cursor + 2]), zone = local ? null : FixedOffsetZone.instance(fullOffset);
  return [{}, zone, cursor + 3];
}
function extractIANAZone(match2, cursor) {
  const zone = match2[cursor] ? IANAZone.create(match2[cursor]) : null;
  return [{}, zone, cursor + 1];
}
var isoTimeOnly = RegExp(`^T?${isoTimeBaseRegex.source}$`);
var isoDuration = /^-?P(?:(?:(-?\d{1,20}(?:\.\d{1,20})?)Y)?(?:(-?\d{1,20}(?:\.\d{1,20})?)M)?(?:(-?\d{1,20}(?:\.\d{1,20})?)W)?(?:(-?\d{1,20}(?:\.\d{1,20})?)D)?(?:T(?:(-?\d{1,20}(?:\.\d{1,20})?)H)?(?:(-?\d{1,20}(?:\.\d{1,20})?)M)?(?:(-?\d{1,20})(?:[.,](-?\d{1,20}))?S)?)?)$/;
function extractISODuration(match2) {
  const [s2, yearStr, monthStr, weekStr, dayStr, hourStr, minuteStr, secondStr, millisecondsStr] = match2;
  const hasNegativePrefix = s2[0] === "-";
  const negativeSeconds = secondStr && secondStr[0] === "-";
  const maybeNegate = (num, force = false) => num !== void 0 && (force || num && hasNegativePrefix) ? -num : num;
  return [
    {
      years: maybeNegate(parseFloating(yearStr)),
      months: maybeNegate(parseFloating(monthStr)),
      weeks: maybeNegate(parseFloating(weekStr)),
      days: maybeNegate(parseFloating(dayStr)),
      hours: maybeNegate(parseFloating(hourStr)),
      minutes: maybeNegate(parseFloating(minuteStr)),
      seconds: maybeNegate(parseFloating(secondStr), secondStr === "-0"),
      milliseconds: maybeNegate(parseMillis(millisecondsStr), negativeSeconds)
    }
  ];
}
var obsOffsets = {
  GMT: 0,
  EDT: -4 * 60,
  EST: -5 * 60,
  CDT: -5 * 60,
  CST: -6 * 60,
  MDT: -6 * 60,
  MST: -7 * 60,
  PDT: -7 * 60,
  PST: -8 * 60
};
function fromStrings(weekdayStr, yearStr, monthStr, dayStr, hourStr, minuteStr, secondStr) {
  const result = {
    year: yearStr.length === 2 ? untruncateYear(parseInteger(yearStr)) : parseInteger(yearStr),
    month: monthsShort.indexOf(monthStr) + 1,
    day: parseInteger(dayStr),
    hour: parseInteger(hourStr),
    minute: parseInteger(minuteStr)
  };
  if (secondStr) result.second = parseInteger(secondStr);
  if (weekdayStr) {
    result.weekday = weekdayStr.length > 3 ? weekdaysLong.indexOf(weekdayStr) + 1 : weekdaysShort.indexOf(weekdayStr) + 1;
  }
  return result;
}
var rfc2822 = /^(?:(Mon|Tue|Wed|Thu|Fri|Sat|Sun),\s)?(\d{1,2})\s(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\s(\d{2,4})\s(\d\d):(\d\d)(?::(\d\d))?\s(?:(UT|GMT|[ECMP][SD]T)|([Zz])|(?:([+-]\d\d)(\d\d)))$/;
function extractRFC2822(match2) {
  const [
    ,
    weekdayStr,
    dayStr,
    monthStr,
    yearStr,
    hourStr,
    minuteStr,
    secondStr,
    obsOffset,
    milOffset,
    offHourStr,
    offMinuteStr
  ] = match2, result = fromStrings(weekdayStr, yearStr, monthStr, dayStr, hourStr, minuteStr, secondStr);
  let offset2;
  if (obsOffset) {
    offset2 = obsOffsets[obsOffset];
  } else if (milOffset) {
    offset2 = 0;
  } else {
    offset2 = signedOffset(offHourStr, offMinuteStr);
  }
  return [result, new FixedOffsetZone(offset2)];
}
function preprocessRFC2822(s2) {
  return s2.replace(/\([^()]*\)|[\n\t]/g, " ").replace(/(\s\s+)/g, " ").trim();
}
var rfc1123 = /^(Mon|Tue|Wed|Thu|Fri|Sat|Sun), (\d\d) (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) (\d{4}) (\d\d):(\d\d):(\d\d) GMT$/;
var rfc850 = /^(Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday), (\d\d)-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)-(\d\d) (\d\d):(\d\d):(\d\d) GMT$/;
var ascii = /^(Mon|Tue|Wed|Thu|Fri|Sat|Sun) (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) ( \d|\d\d) (\d\d):(\d\d):(\d\d) (\d{4})$/;
function extractRFC1123Or850(match2) {
  const [, weekdayStr, dayStr, monthStr, yearStr, hourStr, minuteStr, secondStr] = match2, result = fromStrings(weekdayStr, yearStr, monthStr, dayStr, hourStr, minuteStr, secondStr);
  return [result, FixedOffsetZone.utcInstance];
}
function extractASCII(match2) {
  const [, weekdayStr, monthStr, dayStr, hourStr, minuteStr, secondStr, yearStr] = match2, result = fromStrings(weekdayStr, yearStr, monthStr, dayStr, hourStr, minuteStr, secondStr);
  return [result, FixedOffsetZone.utcInstance];
}
var isoYmdWithTimeExtensionRegex = combineRegexes(isoYmdRegex, isoTimeExtensionRegex);
var isoWeekWithTimeExtensionRegex = combineRegexes(isoWeekRegex, isoTimeExtensionRegex);
var isoOrdinalWithTimeExtensionRegex = combineRegexes(isoOrdinalRegex, isoTimeExtensionRegex);
var isoTimeCombinedRegex = combineRegexes(isoTimeRegex);
var extractISOYmdTimeAndOffset = combineExtractors(
  extractISOYmd,
  extractISOTime,
  extractISOOffset,
  extractIANAZone
);
var extractISOWeekTimeAndOffset = combineExtractors(
  extractISOWeekData,
  extractISOTime,
  extractISOOffset,
  extractIANAZone
);
var extractISOOrdinalDateAndTime = combineExtractors(
  extractISOOrdinalData,
  extractISOTime,
  extractISOOffset,
  extractIANAZone
);
var extractISOTimeAndOffset = combineExtractors(
  extractISOTime,
  extractISOOffset,
  extractIANAZone
);
function parseISODate(s2) {
  return parse(
    s2,
    [isoYmdWithTimeExtensionRegex, extractISOYmdTimeAndOffset],
    [isoWeekWithTimeExtensionRegex, extractISOWeekTimeAndOffset],
    [isoOrdinalWithTimeExtensionRegex, extractISOOrdinalDateAndTime],
    [isoTimeCombinedRegex, extractISOTimeAndOffset]
  );
}
function parseRFC2822Date(s2) {
  return parse(preprocessRFC2822(s2), [rfc2822, extractRFC2822]);
}
function parseHTTPDate(s2) {
  return parse(
    s2,
    [rfc1123, extractRFC1123Or850],
    [rfc850, extractRFC1123Or850],
    [ascii, extractASCII]
  );
}
function parseISODuration(s2) {
  return parse(s2, [isoDuration, extractISODuration]);
}
var extractISOTimeOnly = combineExtractors(extractISOTime);
function parseISOTimeOnly(s2) {
  return parse(s2, [isoTimeOnly, extractISOTimeOnly]);
}
var sqlYmdWithTimeExtensionRegex = combineRegexes(sqlYmdRegex, sqlTimeExtensionRegex);
var sqlTimeCombinedRegex = combineRegexes(sqlTimeRegex);
var extractISOTimeOffsetAndIANAZone = combineExtractors(
  extractISOTime,
  extractISOOffset,
  extractIANAZone
);
function parseSQL(s2) {
  return parse(
    s2,
    [sqlYmdWithTimeExtensionRegex, extractISOYmdTimeAndOffset],
    [sqlTimeCombinedRegex, extractISOTimeOffsetAndIANAZone]
  );
}
var INVALID$2 = "Invalid Duration";
var lowOrderMatrix = {
  weeks: {
    days: 7,
    hours: 7 * 24,
    minutes: 7 * 24 * 60,
    seconds: 7 * 24 * 60 * 60,
    milliseconds: 7 * 24 * 60 * 60 * 1e3
  },
  days: {
    hours: 24,
    minutes: 24 * 60,
    seconds: 24 * 60 * 60,
    milliseconds: 24 * 60 * 60 * 1e3
  },
  hours: { minutes: 60, seconds: 60 * 60, milliseconds: 60 * 60 * 1e3 },
  minutes: { seconds: 60, milliseconds: 60 * 1e3 },
  seconds: { milliseconds: 1e3 }
};
var casualMatrix = {
  years: {
    quarters: 4,
    months: 12,
    weeks: 52,
    days: 365,
    hours: 365 * 24,
    minutes: 365 * 24 * 60,
    seconds: 365 * 24 * 60 * 60,
    milliseconds: 365 * 24 * 60 * 60 * 1e3
  },
  quarters: {
    months: 3,
    weeks: 13,
    days: 91,
    hours: 91 * 24,
    minutes: 91 * 24 * 60,
    seconds: 91 * 24 * 60 * 60,
    milliseconds: 91 * 24 * 60 * 60 * 1e3
  },
  months: {
    weeks: 4,
    days: 30,
    hours: 30 * 24,
    minutes: 30 * 24 * 60,
    seconds: 30 * 24 * 60 * 60,
    milliseconds: 30 * 24 * 60 * 60 * 1e3
  },
  ...lowOrderMatrix
};
var daysInYearAccurate = 146097 / 400;
var daysInMonthAccurate = 146097 / 4800;
var accurateMatrix = {
  years: {
    quarters: 4,
    months: 12,
    weeks: daysInYearAccurate / 7,
    days: daysInYearAccurate,
    hours: daysInYearAccurate * 24,
    minutes: daysInYearAccurate * 24 * 60,
    seconds: daysInYearAccurate * 24 * 60 * 60,
    milliseconds: daysInYearAccurate * 24 * 60 * 60 * 1e3
  },
  quarters: {
    months: 3,
    weeks: daysInYearAccurate / 28,
    days: daysInYearAccurate / 4,
    hours: daysInYearAccurate * 24 / 4,
    minutes: daysInYearAccurate * 24 * 60 / 4,
    seconds: daysInYearAccurate * 24 * 60 * 60 / 4,
    milliseconds: daysInYearAccurate * 24 * 60 * 60 * 1e3 / 4
  },
  months: {
    weeks: daysInMonthAccurate / 7,
    days: daysInMonthAccurate,
    hours: daysInMonthAccurate * 24,
    minutes: daysInMonthAccurate * 24 * 60,
    seconds: daysInMonthAccurate * 24 * 60 * 60,
    milliseconds: daysInMonthAccurate * 24 * 60 * 60 * 1e3
  },
  ...lowOrderMatrix
};
var orderedUnits$1 = [
  "years",
  "quarters",
  "months",
  "weeks",
  "days",
  "hours",
  "minutes",
  "seconds",
  "milliseconds"
];
var reverseUnits = orderedUnits$1.slice(0).reverse();
function clone$1(dur, alts, clear = false) {
  const conf = {
    values: clear ? alts.values : { ...dur.values, ...alts.values || {} },
    loc: dur.loc.clone(alts.loc),
    conversionAccuracy: alts.conversionAccuracy || dur.conversionAccuracy,
    matrix: alts.matrix || dur.matrix
  };
  return new Duration(conf);
}
function durationToMillis(matrix, vals) {
  let sum = vals.milliseconds ?? 0;
  for (const unit3 of reverseUnits.slice(1)) {
    if (vals[unit3]) {
      sum += vals[unit3] * matrix[unit3]["milliseconds"];
    }
  }
  return sum;
}
function normalizeValues(matrix, vals) {
  const factor = durationToMillis(matrix, vals) < 0 ? -1 : 1;
  orderedUnits$1.reduceRight((previous, current) => {
    if (!isUndefined(vals[current])) {
      if (previous) {
        const previousVal = vals[previous] * factor;
        const conv = matrix[current][previous];
        const rollUp = Math.floor(previousVal / conv);
        vals[current] += rollUp * factor;
        vals[previous] -= rollUp * conv * factor;
      }
      return current;
    } else {
      return previous;
    }
  }, null);
  orderedUnits$1.reduce((previous, current) => {
    if (!isUndefined(vals[current])) {
      if (previous) {
        const fraction = vals[previous] % 1;
        vals[previous] -= fraction;
        vals[current] += fraction * matrix[previous][current];
      }
      return current;
    } else {
      return previous;
    }
  }, null);
}
function removeZeroes(vals) {
  const newVals = {};
  for (const [key, value] of Object.entries(vals)) {
    if (value !== 0) {
      newVals[key] = value;
    }
  }
  return newVals;
}
var Duration = class _Duration {
  /**
   * @private
   */
  constructor(config2) {
    const accurate = config2.conversionAccuracy === "longterm" || false;
    let matrix = accurate ? accurateMatrix : casualMatrix;
    if (config2.matrix) {
      matrix = config2.matrix;
    }
    this.values = config2.values;
    this.loc = config2.loc || Locale.create();
    this.conversionAccuracy = accurate ? "longterm" : "casual";
    this.invalid = config2.invalid || null;
    this.matrix = matrix;
    this.isLuxonDuration = true;
  }
  /**
   * Create Duration from a number of milliseconds.
   * @param {number} count of milliseconds
   * @param {Object} opts - options for parsing
   * @param {string} [opts.locale='en-US'] - the locale to use
   * @param {string} opts.numberingSystem - the numbering system to use
   * @param {string} [opts.conversionAccuracy='casual'] - the conversion system to use
   * @return {Duration}
   */
  static fromMillis(count2, opts) {
    return _Duration.fromObject({ milliseconds: count2 }, opts);
  }
  /**
   * Create a Duration from a JavaScript object with keys like 'years' and 'hours'.
   * If this object is empty then a zero milliseconds duration is returned.
   * @param {Object} obj - the object to create the DateTime from
   * @param {number} obj.years
   * @param {number} obj.quarters
   * @param {number} obj.months
   * @param {number} obj.weeks
   * @param {number} obj.days
   * @param {number} obj.hours
   * @param {number} obj.minutes
   * @param {number} obj.seconds
   * @param {number} obj.milliseconds
   * @param {Object} [opts=[]] - options for creating this Duration
   * @param {string} [opts.locale='en-US'] - the locale to use
   * @param {string} opts.numberingSystem - the numbering system to use
   * @param {string} [opts.conversionAccuracy='casual'] - the preset conversion system to use
   * @param {string} [opts.matrix=Object] - the custom conversion system to use
   * @return {Duration}
   */
  static fromObject(obj, opts = {}) {
    if (obj == null || typeof obj !== "object") {
      throw new InvalidArgumentError(
        `Duration.fromObject: argument expected to be an object, got ${obj === null ? "null" : typeof obj}`
      );
    }
    return new _Duration({
      values: normalizeObject(obj, _Duration.normalizeUnit),
      loc: Locale.fromObject(opts),
      conversionAccuracy: opts.conversionAccuracy,
      matrix: opts.matrix
    });
  }
  /**
   * Create a Duration from DurationLike.
   *
   * @param {Object | number | Duration} durationLike
   * One of:
   * - object with keys like 'years' and 'hours'.
   * - number representing milliseconds
   * - Duration instance
   * @return {Duration}
   */
  static fromDurationLike(durationLike) {
    if (isNumber(durationLike)) {
      return _Duration.fromMillis(durationLike);
    } else if (_Duration.isDuration(durationLike)) {
      return durationLike;
    } else if (typeof durationLike === "object") {
      return _Duration.fromObject(durationLike);
    } else {
      throw new InvalidArgumentError(
        `Unknown duration argument ${durationLike} of type ${typeof durationLike}`
      );
    }
  }
  /**
   * Create a Duration from an ISO 8601 duration string.
   * @param {string} text - text to parse
   * @param {Object} opts - options for parsing
   * @param {string} [opts.locale='en-US'] - the locale to use
   * @param {string} opts.numberingSystem - the numbering system to use
   * @param {string} [opts.conversionAccuracy='casual'] - the preset conversion system to use
   * @param {string} [opts.matrix=Object] - the preset conversion system to use
   * @see https://en.wikipedia.org/wiki/ISO_8601#Durations
   * @example Duration.fromISO('P3Y6M1W4DT12H30M5S').toObject() //=> { years: 3, months: 6, weeks: 1, days: 4, hours: 12, minutes: 30, seconds: 5 }
   * @example Duration.fromISO('PT23H').toObject() //=> { hours: 23 }
   * @example Duration.fromISO('P5Y3M').toObject() //=> { years: 5, months: 3 }
   * @return {Duration}
   */
  static fromISO(text2, opts) {
    const [parsed] = parseISODuration(text2);
    if (parsed) {
      return _Duration.fromObject(parsed, opts);
    } else {
      return _Duration.invalid("unparsable", `the input "${text2}" can't be parsed as ISO 8601`);
    }
  }
  /**
   * Create a Duration from an ISO 8601 time string.
   * @param {string} text - text to parse
   * @param {Object} opts - options for parsing
   * @param {string} [opts.locale='en-US'] - the locale to use
   * @param {string} opts.numberingSystem - the numbering system to use
   * @param {string} [opts.conversionAccuracy='casual'] - the preset conversion system to use
   * @param {string} [opts.matrix=Object] - the conversion system to use
   * @see https://en.wikipedia.org/wiki/ISO_8601#Times
   * @example Duration.fromISOTime('11:22:33.444').toObject() //=> { hours: 11, minutes: 22, seconds: 33, milliseconds: 444 }
   * @example Duration.fromISOTime('11:00').toObject() //=> { hours: 11, minutes: 0, seconds: 0 }
   * @example Duration.fromISOTime('T11:00').toObject() //=> { hours: 11, minutes: 0, seconds: 0 }
   * @example Duration.fromISOTime('1100').toObject() //=> { hours: 11, minutes: 0, seconds: 0 }
   * @example Duration.fromISOTime('T1100').toObject() //=> { hours: 11, minutes: 0, seconds: 0 }
   * @return {Duration}
   */
  static fromISOTime(text2, opts) {
    const [parsed] = parseISOTimeOnly(text2);
    if (parsed) {
      return _Duration.fromObject(parsed, opts);
    } else {
      return _Duration.invalid("unparsable", `the input "${text2}" can't be parsed as ISO 8601`);
    }
  }
  /**
   * Create an invalid Duration.
   * @param {string} reason - simple string of why this datetime is invalid. Should not contain parameters or anything else data-dependent
   * @param {string} [explanation=null] - longer explanation, may include parameters and other useful debugging information
   * @return {Duration}
   */
  static invalid(reason, explanation = null) {
    if (!reason) {
      throw new InvalidArgumentError("need to specify a reason the Duration is invalid");
    }
    const invalid = reason instanceof Invalid ? reason : new Invalid(reason, explanation);
    if (Settings.throwOnInvalid) {
      throw new InvalidDurationError(invalid);
    } else {
      return new _Duration({ invalid });
    }
  }
  /**
   * @private
   */
  static normalizeUnit(unit3) {
    const normalized = {
      year: "years",
      years: "years",
      quarter: "quarters",
      quarters: "quarters",
      month: "months",
      months: "months",
      week: "weeks",
      weeks: "weeks",
      day: "days",
      days: "days",
      hour: "hours",
      hours: "hours",
      minute: "minutes",
      minutes: "minutes",
      second: "seconds",
      seconds: "seconds",
      millisecond: "milliseconds",
      milliseconds: "milliseconds"
    }[unit3 ? unit3.toLowerCase() : unit3];
    if (!normalized) throw new InvalidUnitError(unit3);
    return normalized;
  }
  /**
   * Check if an object is a Duration. Works across context boundaries
   * @param {object} o
   * @return {boolean}
   */
  static isDuration(o) {
    return o && o.isLuxonDuration || false;
  }
  /**
   * Get  the locale of a Duration, such 'en-GB'
   * @type {string}
   */
  get locale() {
    return this.isValid ? this.loc.locale : null;
  }
  /**
   * Get the numbering system of a Duration, such 'beng'. The numbering system is used when formatting the Duration
   *
   * @type {string}
   */
  get numberingSystem() {
    return this.isValid ? this.loc.numberingSystem : null;
  }
  /**
   * Returns a string representation of this Duration formatted according to the specified format string. You may use these tokens:
   * * `S` for milliseconds
   * * `s` for seconds
   * * `m` for minutes
   * * `h` for hours
   * * `d` for days
   * * `w` for weeks
   * * `M` for months
   * * `y` for years
   * Notes:
   * * Add padding by repeating the token, e.g. "yy" pads the years to two digits, "hhhh" pads the hours out to four digits
   * * Tokens can be escaped by wrapping with single quotes.
   * * The duration will be converted to the set of units in the format string using {@link Duration#shiftTo} and the Durations's conversion accuracy setting.
   * @param {string} fmt - the format string
   * @param {Object} opts - options
   * @param {boolean} [opts.floor=true] - floor numerical values
   * @param {'negative'|'all'|'negativeLargestOnly'} [opts.signMode=negative] - How to handle signs
   * @example Duration.fromObject({ years: 1, days: 6, seconds: 2 }).toFormat("y d s") //=> "1 6 2"
   * @example Duration.fromObject({ years: 1, days: 6, seconds: 2 }).toFormat("yy dd sss") //=> "01 06 002"
   * @example Duration.fromObject({ years: 1, days: 6, seconds: 2 }).toFormat("M S") //=> "12 518402000"
   * @example Duration.fromObject({ days: 6, seconds: 2 }).toFormat("d s", { signMode: "all" }) //=> "+6 +2"
   * @example Duration.fromObject({ days: -6, seconds: -2 }).toFormat("d s", { signMode: "all" }) //=> "-6 -2"
   * @example Duration.fromObject({ days: -6, seconds: -2 }).toFormat("d s", { signMode: "negativeLargestOnly" }) //=> "-6 2"
   * @return {string}
   */
  toFormat(fmt, opts = {}) {
    const fmtOpts = {
      ...opts,
      floor: opts.round !== false && opts.floor !== false
    };
    return this.isValid ? Formatter.create(this.loc, fmtOpts).formatDurationFromString(this, fmt) : INVALID$2;
  }
  /**
   * Returns a string representation of a Duration with all units included.
   * To modify its behavior, use `listStyle` and any Intl.NumberFormat option, though `unitDisplay` is especially relevant.
   * @see https://developer.mozilla.org/en-US/docs/Web/JavaScript/Reference/Global_Objects/Intl/NumberFormat/NumberFormat#options
   * @param {Object} opts - Formatting options. Accepts the same keys as the options parameter of the native `Intl.NumberFormat` constructor, as well as `listStyle`.
   * @param {string} [opts.listStyle='narrow'] - How to format the merged list. Corresponds to the `style` property of the options parameter of the native `Intl.ListFormat` constructor.
   * @param {boolean} [opts.showZeros=true] - Show all units previously used by the duration even if they are zero
   * @example
   * ```js
   * var dur = Duration.fromObject({ months: 1, weeks: 0, hours: 5, minutes: 6 })
   * dur.toHuman() //=> '1 month, 0 weeks, 5 hours, 6 minutes'
   * dur.toHuman({ listStyle: "long" }) //=> '1 month, 0 weeks, 5 hours, and 6 minutes'
   * dur.toHuman({ unitDisplay: "short" }) //=> '1 mth, 0 wks, 5 hr, 6 min'
   * dur.toHuman({ showZeros: false }) //=> '1 month, 5 hours, 6 minutes'
   * ```
   */
  toHuman(opts = {}) {
    if (!this.isValid) return INVALID$2;
    const showZeros = opts.showZeros !== false;
    const l2 = orderedUnits$1.map((unit3) => {
      const val = this.values[unit3];
      if (isUndefined(val) || val === 0 && !showZeros) {
        return null;
      }
      return this.loc.numberFormatter({ style: "unit", unitDisplay: "long", ...opts, unit: unit3.slice(0, -1) }).format(val);
    }).filter((n2) => n2);
    return this.loc.listFormatter({ type: "conjunction", style: opts.listStyle || "narrow", ...opts }).format(l2);
  }
  /**
   * Returns a JavaScript object with this Duration's values.
   * @example Duration.fromObject({ years: 1, days: 6, seconds: 2 }).toObject() //=> { years: 1, days: 6, seconds: 2 }
   * @return {Object}
   */
  toObject() {
    if (!this.isValid) return {};
    return { ...this.values };
  }
  /**
   * Returns an ISO 8601-compliant string representation of this Duration.
   * @see https://en.wikipedia.org/wiki/ISO_8601#Durations
   * @example Duration.fromObject({ years: 3, seconds: 45 }).toISO() //=> 'P3YT45S'
   * @example Duration.fromObject({ months: 4, seconds: 45 }).toISO() //=> 'P4MT45S'
   * @example Duration.fromObject({ months: 5 }).toISO() //=> 'P5M'
   * @example Duration.fromObject({ minutes: 5 }).toISO() //=> 'PT5M'
   * @example Duration.fromObject({ milliseconds: 6 }).toISO() //=> 'PT0.006S'
   * @return {string}
   */
  toISO() {
    if (!this.isValid) return null;
    let s2 = "P";
    if (this.years !== 0) s2 += this.years + "Y";
    if (this.months !== 0 || this.quarters !== 0) s2 += this.months + this.quarters * 3 + "M";
    if (this.weeks !== 0) s2 += this.weeks + "W";
    if (this.days !== 0) s2 += this.days + "D";
    if (this.hours !== 0 || this.minutes !== 0 || this.seconds !== 0 || this.milliseconds !== 0)
      s2 += "T";
    if (this.hours !== 0) s2 += this.hours + "H";
    if (this.minutes !== 0) s2 += this.minutes + "M";
    if (this.seconds !== 0 || this.milliseconds !== 0)
      s2 += roundTo(this.seconds + this.milliseconds / 1e3, 3) + "S";
    if (s2 === "P") s2 += "T0S";
    return s2;
  }
  /**
   * Returns an ISO 8601-compliant string representation of this Duration, formatted as a time of day.
   * Note that this will return null if the duration is invalid, negative, or equal to or greater than 24 hours.
   * @see https://en.wikipedia.org/wiki/ISO_8601#Times
   * @param {Object} opts - options
   * @param {boolean} [opts.suppressMilliseconds=false] - exclude milliseconds from the format if they're 0
   * @param {boolean} [opts.suppressSeconds=false] - exclude seconds from the format if they're 0
   * @param {boolean} [opts.includePrefix=false] - include the `T` prefix
   * @param {string} [opts.format='extended'] - choose between the basic and extended format
   * @example Duration.fromObject({ hours: 11 }).toISOTime() //=> '11:00:00.000'
   * @example Duration.fromObject({ hours: 11 }).toISOTime({ suppressMilliseconds: true }) //=> '11:00:00'
   * @example Duration.fromObject({ hours: 11 }).toISOTime({ suppressSeconds: true }) //=> '11:00'
   * @example Duration.fromObject({ hours: 11 }).toISOTime({ includePrefix: true }) //=> 'T11:00:00.000'
   * @example Duration.fromObject({ hours: 11 }).toISOTime({ format: 'basic' }) //=> '110000.000'
   * @return {string}
   */
  toISOTime(opts = {}) {
    if (!this.isValid) return null;
    const millis = this.toMillis();
    if (millis < 0 || millis >= 864e5) return null;
    opts = {
      suppressMilliseconds: false,
      suppressSeconds: false,
      includePrefix: false,
      format: "extended",
      ...opts,
      includeOffset: false
    };
    const dateTime = DateTime.fromMillis(millis, { zone: "UTC" });
    return dateTime.toISOTime(opts);
  }
  /**
   * Returns an ISO 8601 representation of this Duration appropriate for use in JSON.
   * @return {string}
   */
  toJSON() {
    return this.toISO();
  }
  /**
   * Returns an ISO 8601 representation of this Duration appropriate for use in debugging.
   * @return {string}
   */
  toString() {
    return this.toISO();
  }
  /**
   * Returns a string representation of this Duration appropriate for the REPL.
   * @return {string}
   */
  [/* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom")]() {
    if (this.isValid) {
      return `Duration { values: ${JSON.stringify(this.values)} }`;
    } else {
      return `Duration { Invalid, reason: ${this.invalidReason} }`;
    }
  }
  /**
   * Returns an milliseconds value of this Duration.
   * @return {number}
   */
  toMillis() {
    if (!this.isValid) return NaN;
    return durationToMillis(this.matrix, this.values);
  }
  /**
   * Returns an milliseconds value of this Duration. Alias of {@link toMillis}
   * @return {number}
   */
  valueOf() {
    return this.toMillis();
  }
  /**
   * Make this Duration longer by the specified amount. Return a newly-constructed Duration.
   * @param {Duration|Object|number} duration - The amount to add. Either a Luxon Duration, a number of milliseconds, the object argument to Duration.fromObject()
   * @return {Duration}
   */
  plus(duration3) {
    if (!this.isValid) return this;
    const dur = _Duration.fromDurationLike(duration3), result = {};
    for (const k of orderedUnits$1) {
      if (hasOwnProperty(dur.values, k) || hasOwnProperty(this.values, k)) {
        result[k] = dur.get(k) + this.get(k);
      }
    }
    return clone$1(this, { values: result }, true);
  }
  /**
   * Make this Duration shorter by the specified amount. Return a newly-constructed Duration.
   * @param {Duration|Object|number} duration - The amount to subtract. Either a Luxon Duration, a number of milliseconds, the object argument to Duration.fromObject()
   * @return {Duration}
   */
  minus(duration3) {
    if (!this.isValid) return this;
    const dur = _Duration.fromDurationLike(duration3);
    return this.plus(dur.negate());
  }
  /**
   * Scale this Duration by the specified amount. Return a newly-constructed Duration.
   * @param {function} fn - The function to apply to each unit. Arity is 1 or 2: the value of the unit and, optionally, the unit name. Must return a number.
   * @example Duration.fromObject({ hours: 1, minutes: 30 }).mapUnits(x => x * 2) //=> { hours: 2, minutes: 60 }
   * @example Duration.fromObject({ hours: 1, minutes: 30 }).mapUnits((x, u) => u === "hours" ? x * 2 : x) //=> { hours: 2, minutes: 30 }
   * @return {Duration}
   */
  mapUnits(fn) {
    if (!this.isValid) return this;
    const result = {};
    for (const k of Object.keys(this.values)) {
      result[k] = asNumber(fn(this.values[k], k));
    }
    return clone$1(this, { values: result }, true);
  }
  /**
   * Get the value of unit.
   * @param {string} unit - a unit such as 'minute' or 'day'
   * @example Duration.fromObject({years: 2, days: 3}).get('years') //=> 2
   * @example Duration.fromObject({years: 2, days: 3}).get('months') //=> 0
   * @example Duration.fromObject({years: 2, days: 3}).get('days') //=> 3
   * @return {number}
   */
  get(unit3) {
    return this[_Duration.normalizeUnit(unit3)];
  }
  /**
   * "Set" the values of specified units. Return a newly-constructed Duration.
   * @param {Object} values - a mapping of units to numbers
   * @example dur.set({ years: 2017 })
   * @example dur.set({ hours: 8, minutes: 30 })
   * @return {Duration}
   */
  set(values) {
    if (!this.isValid) return this;
    const mixed = { ...this.values, ...normalizeObject(values, _Duration.normalizeUnit) };
    return clone$1(this, { values: mixed });
  }
  /**
   * "Set" the locale and/or numberingSystem.  Returns a newly-constructed Duration.
   * @example dur.reconfigure({ locale: 'en-GB' })
   * @return {Duration}
   */
  reconfigure({ locale, numberingSystem, conversionAccuracy, matrix } = {}) {
    const loc = this.loc.clone({ locale, numberingSystem });
    const opts = { loc, matrix, conversionAccuracy };
    return clone$1(this, opts);
  }
  /**
   * Return the length of the duration in the specified unit.
   * @param {string} unit - a unit such as 'minutes' or 'days'
   * @example Duration.fromObject({years: 1}).as('days') //=> 365
   * @example Duration.fromObject({years: 1}).as('months') //=> 12
   * @example Duration.fromObject({hours: 60}).as('days') //=> 2.5
   * @return {number}
   */
  as(unit3) {
    return this.isValid ? this.shiftTo(unit3).get(unit3) : NaN;
  }
  /**
   * Reduce this Duration to its canonical representation in its current units.
   * Assuming the overall value of the Duration is positive, this means:
   * - excessive values for lower-order units are converted to higher-order units (if possible, see first and second example)
   * - negative lower-order units are converted to higher order units (there must be such a higher order unit, otherwise
   *   the overall value would be negative, see third example)
   * - fractional values for higher-order units are converted to lower-order units (if possible, see fourth example)
   *
   * If the overall value is negative, the result of this method is equivalent to `this.negate().normalize().negate()`.
   * @example Duration.fromObject({ years: 2, days: 5000 }).normalize().toObject() //=> { years: 15, days: 255 }
   * @example Duration.fromObject({ days: 5000 }).normalize().toObject() //=> { days: 5000 }
   * @example Duration.fromObject({ hours: 12, minutes: -45 }).normalize().toObject() //=> { hours: 11, minutes: 15 }
   * @example Duration.fromObject({ years: 2.5, days: 0, hours: 0 }).normalize().toObject() //=> { years: 2, days: 182, hours: 12 }
   * @return {Duration}
   */
  normalize() {
    if (!this.isValid) return this;
    const vals = this.toObject();
    normalizeValues(this.matrix, vals);
    return clone$1(this, { values: vals }, true);
  }
  /**
   * Rescale units to its largest representation
   * @example Duration.fromObject({ milliseconds: 90000 }).rescale().toObject() //=> { minutes: 1, seconds: 30 }
   * @return {Duration}
   */
  rescale() {
    if (!this.isValid) return this;
    const vals = removeZeroes(this.normalize().shiftToAll().toObject());
    return clone$1(this, { values: vals }, true);
  }
  /**
   * Convert this Duration into its representation in a different set of units.
   * @example Duration.fromObject({ hours: 1, seconds: 30 }).shiftTo('minutes', 'milliseconds').toObject() //=> { minutes: 60, milliseconds: 30000 }
   * @return {Duration}
   */
  shiftTo(...units) {
    if (!this.isValid) return this;
    if (units.length === 0) {
      return this;
    }
    units = units.map((u) => _Duration.normalizeUnit(u));
    const built = {}, accumulated = {}, vals = this.toObject();
    let lastUnit;
    for (const k of orderedUnits$1) {
      if (units.indexOf(k) >= 0) {
        lastUnit = k;
        let own2 = 0;
        for (const ak in accumulated) {
          own2 += this.matrix[ak][k] * accumulated[ak];
          accumulated[ak] = 0;
        }
        if (isNumber(vals[k])) {
          own2 += vals[k];
        }
        const i = Math.trunc(own2);
        built[k] = i;
        accumulated[k] = (own2 * 1e3 - i * 1e3) / 1e3;
      } else if (isNumber(vals[k])) {
        accumulated[k] = vals[k];
      }
    }
    for (const key in accumulated) {
      if (accumulated[key] !== 0) {
        built[lastUnit] += key === lastUnit ? accumulated[key] : accumulated[key] / this.matrix[lastUnit][key];
      }
    }
    normalizeValues(this.matrix, built);
    return clone$1(this, { values: built }, true);
  }
  /**
   * Shift this Duration to all available units.
   * Same as shiftTo("years", "months", "weeks", "days", "hours", "minutes", "seconds", "milliseconds")
   * @return {Duration}
   */
  shiftToAll() {
    if (!this.isValid) return this;
    return this.shiftTo(
      "years",
      "months",
      "weeks",
      "days",
      "hours",
      "minutes",
      "seconds",
      "milliseconds"
    );
  }
  /**
   * Return the negative of this Duration.
   * @example Duration.fromObject({ hours: 1, seconds: 30 }).negate().toObject() //=> { hours: -1, seconds: -30 }
   * @return {Duration}
   */
  negate() {
    if (!this.isValid) return this;
    const negated = {};
    for (const k of Object.keys(this.values)) {
      negated[k] = this.values[k] === 0 ? 0 : -this.values[k];
    }
    return clone$1(this, { values: negated }, true);
  }
  /**
   * Removes all units with values equal to 0 from this Duration.
   * @example Duration.fromObject({ years: 2, days: 0, hours: 0, minutes: 0 }).removeZeros().toObject() //=> { years: 2 }
   * @return {Duration}
   */
  removeZeros() {
    if (!this.isValid) return this;
    const vals = removeZeroes(this.values);
    return clone$1(this, { values: vals }, true);
  }
  /**
   * Get the years.
   * @type {number}
   */
  get years() {
    return this.isValid ? this.values.years || 0 : NaN;
  }
  /**
   * Get the quarters.
   * @type {number}
   */
  get quarters() {
    return this.isValid ? this.values.quarters || 0 : NaN;
  }
  /**
   * Get the months.
   * @type {number}
   */
  get months() {
    return this.isValid ? this.values.months || 0 : NaN;
  }
  /**
   * Get the weeks
   * @type {number}
   */
  get weeks() {
    return this.isValid ? this.values.weeks || 0 : NaN;
  }
  /**
   * Get the days.
   * @type {number}
   */
  get days() {
    return this.isValid ? this.values.days || 0 : NaN;
  }
  /**
   * Get the hours.
   * @type {number}
   */
  get hours() {
    return this.isValid ? this.values.hours || 0 : NaN;
  }
  /**
   * Get the minutes.
   * @type {number}
   */
  get minutes() {
    return this.isValid ? this.values.minutes || 0 : NaN;
  }
  /**
   * Get the seconds.
   * @return {number}
   */
  get seconds() {
    return this.isValid ? this.values.seconds || 0 : NaN;
  }
  /**
   * Get the milliseconds.
   * @return {number}
   */
  get milliseconds() {
    return this.isValid ? this.values.milliseconds || 0 : NaN;
  }
  /**
   * Returns whether the Duration is invalid. Invalid durations are returned by diff operations
   * on invalid DateTimes or Intervals.
   * @return {boolean}
   */
  get isValid() {
    return this.invalid === null;
  }
  /**
   * Returns an error code if this Duration became invalid, or null if the Duration is valid
   * @return {string}
   */
  get invalidReason() {
    return this.invalid ? this.invalid.reason : null;
  }
  /**
   * Returns an explanation of why this Duration became invalid, or null if the Duration is valid
   * @type {string}
   */
  get invalidExplanation() {
    return this.invalid ? this.invalid.explanation : null;
  }
  /**
   * Equality check
   * Two Durations are equal iff they have the same units and the same values for each unit.
   * @param {Duration} other
   * @return {boolean}
   */
  equals(other) {
    if (!this.isValid || !other.isValid) {
      return false;
    }
    if (!this.loc.equals(other.loc)) {
      return false;
    }
    function eq(v1, v2) {
      if (v1 === void 0 || v1 === 0) return v2 === void 0 || v2 === 0;
      return v1 === v2;
    }
    for (const u of orderedUnits$1) {
      if (!eq(this.values[u], other.values[u])) {
        return false;
      }
    }
    return true;
  }
};
var INVALID$1 = "Invalid Interval";
function validateStartEnd(start, end) {
  if (!start || !start.isValid) {
    return Interval.invalid("missing or invalid start");
  } else if (!end || !end.isValid) {
    return Interval.invalid("missing or invalid end");
  } else if (end < start) {
    return Interval.invalid(
      "end before start",
      `The end of an interval must be after its start, but you had start=${start.toISO()} and end=${end.toISO()}`
    );
  } else {
    return null;
  }
}
var Interval = class _Interval {
  /**
   * @private
   */
  constructor(config2) {
    this.s = config2.start;
    this.e = config2.end;
    this.invalid = config2.invalid || null;
    this.isLuxonInterval = true;
  }
  /**
   * Create an invalid Interval.
   * @param {string} reason - simple string of why this Interval is invalid. Should not contain parameters or anything else data-dependent
   * @param {string} [explanation=null] - longer explanation, may include parameters and other useful debugging information
   * @return {Interval}
   */
  static invalid(reason, explanation = null) {
    if (!reason) {
      throw new InvalidArgumentError("need to specify a reason the Interval is invalid");
    }
    const invalid = reason instanceof Invalid ? reason : new Invalid(reason, explanation);
    if (Settings.throwOnInvalid) {
      throw new InvalidIntervalError(invalid);
    } else {
      return new _Interval({ invalid });
    }
  }
  /**
   * Create an Interval from a start DateTime and an end DateTime. Inclusive of the start but not the end.
   * @param {DateTime|Date|Object} start
   * @param {DateTime|Date|Object} end
   * @return {Interval}
   */
  static fromDateTimes(start, end) {
    const builtStart = friendlyDateTime(start), builtEnd = friendlyDateTime(end);
    const validateError = validateStartEnd(builtStart, builtEnd);
    if (validateError == null) {
      return new _Interval({
        start: builtStart,
        end: builtEnd
      });
    } else {
      return validateError;
    }
  }
  /**
   * Create an Interval from a start DateTime and a Duration to extend to.
   * @param {DateTime|Date|Object} start
   * @param {Duration|Object|number} duration - the length of the Interval.
   * @return {Interval}
   */
  static after(start, duration3) {
    const dur = Duration.fromDurationLike(duration3), dt = friendlyDateTime(start);
    return _Interval.fromDateTimes(dt, dt.plus(dur));
  }
  /**
   * Create an Interval from an end DateTime and a Duration to extend backwards to.
   * @param {DateTime|Date|Object} end
   * @param {Duration|Object|number} duration - the length of the Interval.
   * @return {Interval}
   */
  static before(end, duration3) {
    const dur = Duration.fromDurationLike(duration3), dt = friendlyDateTime(end);
    return _Interval.fromDateTimes(dt.minus(dur), dt);
  }
  /**
   * Create an Interval from an ISO 8601 string.
   * Accepts `<start>/<end>`, `<start>/<duration>`, and `<duration>/<end>` formats.
   * @param {string} text - the ISO string to parse
   * @param {Object} [opts] - options to pass {@link DateTime#fromISO} and optionally {@link Duration#fromISO}
   * @see https://en.wikipedia.org/wiki/ISO_8601#Time_intervals
   * @return {Interval}
   */
  static fromISO(text2, opts) {
    const [s2, e] = (text2 || "").split("/", 2);
    if (s2 && e) {
      let start, startIsValid;
      try {
        start = DateTime.fromISO(s2, opts);
        startIsValid = start.isValid;
      } catch (e2) {
        startIsValid = false;
      }
      let end, endIsValid;
      try {
        end = DateTime.fromISO(e, opts);
        endIsValid = end.isValid;
      } catch (e2) {
        endIsValid = false;
      }
      if (startIsValid && endIsValid) {
        return _Interval.fromDateTimes(start, end);
      }
      if (startIsValid) {
        const dur = Duration.fromISO(e, opts);
        if (dur.isValid) {
          return _Interval.after(start, dur);
        }
      } else if (endIsValid) {
        const dur = Duration.fromISO(s2, opts);
        if (dur.isValid) {
          return _Interval.before(end, dur);
        }
      }
    }
    return _Interval.invalid("unparsable", `the input "${text2}" can't be parsed as ISO 8601`);
  }
  /**
   * Check if an object is an Interval. Works across context boundaries
   * @param {object} o
   * @return {boolean}
   */
  static isInterval(o) {
    return o && o.isLuxonInterval || false;
  }
  /**
   * Returns the start of the Interval
   * @type {DateTime}
   */
  get start() {
    return this.isValid ? this.s : null;
  }
  /**
   * Returns the end of the Interval. This is the first instant which is not part of the interval
   * (Interval is half-open).
   * @type {DateTime}
   */
  get end() {
    return this.isValid ? this.e : null;
  }
  /**
   * Returns the last DateTime included in the interval (since end is not part of the interval)
   * @type {DateTime}
   */
  get lastDateTime() {
    return this.isValid ? this.e ? this.e.minus(1) : null : null;
  }
  /**
   * Returns whether this Interval's end is at least its start, meaning that the Interval isn't 'backwards'.
   * @type {boolean}
   */
  get isValid() {
    return this.invalidReason === null;
  }
  /**
   * Returns an error code if this Interval is invalid, or null if the Interval is valid
   * @type {string}
   */
  get invalidReason() {
    return this.invalid ? this.invalid.reason : null;
  }
  /**
   * Returns an explanation of why this Interval became invalid, or null if the Interval is valid
   * @type {string}
   */
  get invalidExplanation() {
    return this.invalid ? this.invalid.explanation : null;
  }
  /**
   * Returns the length of the Interval in the specified unit.
   * @param {string} unit - the unit (such as 'hours' or 'days') to return the length in.
   * @return {number}
   */
  length(unit3 = "milliseconds") {
    return this.isValid ? this.toDuration(...[unit3]).get(unit3) : NaN;
  }
  /**
   * Returns the count of minutes, hours, days, months, or years included in the Interval, even in part.
   * Unlike {@link Interval#length} this counts sections of the calendar, not periods of time, e.g. specifying 'day'
   * asks 'what dates are included in this interval?', not 'how many days long is this interval?'
   * @param {string} [unit='milliseconds'] - the unit of time to count.
   * @param {Object} opts - options
   * @param {boolean} [opts.useLocaleWeeks=false] - If true, use weeks based on the locale, i.e. use the locale-dependent start of the week; this operation will always use the locale of the start DateTime
   * @return {number}
   */
  count(unit3 = "milliseconds", opts) {
    if (!this.isValid) return NaN;
    const start = this.start.startOf(unit3, opts);
    let end;
    if (opts?.useLocaleWeeks) {
      end = this.end.reconfigure({ locale: start.locale });
    } else {
      end = this.end;
    }
    end = end.startOf(unit3, opts);
    return Math.floor(end.diff(start, unit3).get(unit3)) + (end.valueOf() !== this.end.valueOf());
  }
  /**
   * Returns whether this Interval's start and end are both in the same unit of time
   * @param {string} unit - the unit of time to check sameness on
   * @return {boolean}
   */
  hasSame(unit3) {
    return this.isValid ? this.isEmpty() || this.e.minus(1).hasSame(this.s, unit3) : false;
  }
  /**
   * Return whether this Interval has the same start and end DateTimes.
   * @return {boolean}
   */
  isEmpty() {
    return this.s.valueOf() === this.e.valueOf();
  }
  /**
   * Return whether this Interval's start is after the specified DateTime.
   * @param {DateTime} dateTime
   * @return {boolean}
   */
  isAfter(dateTime) {
    if (!this.isValid) return false;
    return this.s > dateTime;
  }
  /**
   * Return whether this Interval's end is before the specified DateTime.
   * @param {DateTime} dateTime
   * @return {boolean}
   */
  isBefore(dateTime) {
    if (!this.isValid) return false;
    return this.e <= dateTime;
  }
  /**
   * Return whether this Interval contains the specified DateTime.
   * @param {DateTime} dateTime
   * @return {boolean}
   */
  contains(dateTime) {
    if (!this.isValid) return false;
    return this.s <= dateTime && this.e > dateTime;
  }
  /**
   * "Sets" the start and/or end dates. Returns a newly-constructed Interval.
   * @param {Object} values - the values to set
   * @param {DateTime} values.start - the starting DateTime
   * @param {DateTime} values.end - the ending DateTime
   * @return {Interval}
   */
  set({ start, end } = {}) {
    if (!this.isValid) return this;
    return _Interval.fromDateTimes(start || this.s, end || this.e);
  }
  /**
   * Split this Interval at each of the specified DateTimes
   * @param {...DateTime} dateTimes - the unit of time to count.
   * @return {Array}
   */
  splitAt(...dateTimes) {
    if (!this.isValid) return [];
    const sorted = dateTimes.map(friendlyDateTime).filter((d2) => this.contains(d2)).sort((a, b) => a.toMillis() - b.toMillis()), results = [];
    let { s: s2 } = this, i = 0;
    while (s2 < this.e) {
      const added = sorted[i] || this.e, next = +added > +this.e ? this.e : added;
      results.push(_Interval.fromDateTimes(s2, next));
      s2 = next;
      i += 1;
    }
    return results;
  }
  /**
   * Split this Interval into smaller Intervals, each of the specified length.
   * Left over time is grouped into a smaller interval
   * @param {Duration|Object|number} duration - The length of each resulting interval.
   * @return {Array}
   */
  splitBy(duration3) {
    const dur = Duration.fromDurationLike(duration3);
    if (!this.isValid || !dur.isValid || dur.as("milliseconds") === 0) {
      return [];
    }
    let { s: s2 } = this, idx = 1, next;
    const results = [];
    while (s2 < this.e) {
      const added = this.start.plus(dur.mapUnits((x) => x * idx));
      next = +added > +this.e ? this.e : added;
      results.push(_Interval.fromDateTimes(s2, next));
      s2 = next;
      idx += 1;
    }
    return results;
  }
  /**
   * Split this Interval into the specified number of smaller intervals.
   * @param {number} numberOfParts - The number of Intervals to divide the Interval into.
   * @return {Array}
   */
  divideEqually(numberOfParts) {
    if (!this.isValid) return [];
    return this.splitBy(this.length() / numberOfParts).slice(0, numberOfParts);
  }
  /**
   * Return whether this Interval overlaps with the specified Interval
   * @param {Interval} other
   * @return {boolean}
   */
  overlaps(other) {
    return this.e > other.s && this.s < other.e;
  }
  /**
   * Return whether this Interval's end is adjacent to the specified Interval's start.
   * @param {Interval} other
   * @return {boolean}
   */
  abutsStart(other) {
    if (!this.isValid) return false;
    return +this.e === +other.s;
  }
  /**
   * Return whether this Interval's start is adjacent to the specified Interval's end.
   * @param {Interval} other
   * @return {boolean}
   */
  abutsEnd(other) {
    if (!this.isValid) return false;
    return +other.e === +this.s;
  }
  /**
   * Returns true if this Interval fully contains the specified Interval, specifically if the intersect (of this Interval and the other Interval) is equal to the other Interval; false otherwise.
   * @param {Interval} other
   * @return {boolean}
   */
  engulfs(other) {
    if (!this.isValid) return false;
    return this.s <= other.s && this.e >= other.e;
  }
  /**
   * Return whether this Interval has the same start and end as the specified Interval.
   * @param {Interval} other
   * @return {boolean}
   */
  equals(other) {
    if (!this.isValid || !other.isValid) {
      return false;
    }
    return this.s.equals(other.s) && this.e.equals(other.e);
  }
  /**
   * Return an Interval representing the intersection of this Interval and the specified Interval.
   * Specifically, the resulting Interval has the maximum start time and the minimum end time of the two Intervals.
   * Returns null if the intersection is empty, meaning, the intervals don't intersect.
   * @param {Interval} other
   * @return {Interval}
   */
  intersection(other) {
    if (!this.isValid) return this;
    const s2 = this.s > other.s ? this.s : other.s, e = this.e < other.e ? this.e : other.e;
    if (s2 >= e) {
      return null;
    } else {
      return _Interval.fromDateTimes(s2, e);
    }
  }
  /**
   * Return an Interval representing the union of this Interval and the specified Interval.
   * Specifically, the resulting Interval has the minimum start time and the maximum end time of the two Intervals.
   * @param {Interval} other
   * @return {Interval}
   */
  union(other) {
    if (!this.isValid) return this;
    const s2 = this.s < other.s ? this.s : other.s, e = this.e > other.e ? this.e : other.e;
    return _Interval.fromDateTimes(s2, e);
  }
  /**
   * Merge an array of Intervals into an equivalent minimal set of Intervals.
   * Combines overlapping and adjacent Intervals.
   * The resulting array will contain the Intervals in ascending order, that is, starting with the earliest Interval
   * and ending with the latest.
   *
   * @param {Array} intervals
   * @return {Array}
   */
  static merge(intervals) {
    const [found, final] = intervals.sort((a, b) => a.s - b.s).reduce(
      ([sofar, current], item) => {
        if (!current) {
          return [sofar, item];
        } else if (current.overlaps(item) || current.abutsStart(item)) {
          return [sofar, current.union(item)];
        } else {
          return [sofar.concat([current]), item];
        }
      },
      [[], null]
    );
    if (final) {
      found.push(final);
    }
    return found;
  }
  /**
   * Return an array of Intervals representing the spans of time that only appear in one of the specified Intervals.
   * @param {Array} intervals
   * @return {Array}
   */
  static xor(intervals) {
    let start = null, currentCount = 0;
    const results = [], ends = intervals.map((i) => [
      { time: i.s, type: "s" },
      { time: i.e, type: "e" }
    ]), flattened = Array.prototype.concat(...ends), arr = flattened.sort((a, b) => a.time - b.time);
    for (const i of arr) {
      currentCount += i.type === "s" ? 1 : -1;
      if (currentCount === 1) {
        start = i.time;
      } else {
        if (start && +start !== +i.time) {
          results.push(_Interval.fromDateTimes(start, i.time));
        }
        start = null;
      }
    }
    return _Interval.merge(results);
  }
  /**
   * Return an Interval representing the span of time in this Interval that doesn't overlap with any of the specified Intervals.
   * @param {...Interval} intervals
   * @return {Array}
   */
  difference(...intervals) {
    return _Interval.xor([this].concat(intervals)).map((i) => this.intersection(i)).filter((i) => i && !i.isEmpty());
  }
  /**
   * Returns a string representation of this Interval appropriate for debugging.
   * @return {string}
   */
  toString() {
    if (!this.isValid) return INVALID$1;
    return `[${this.s.toISO()} \u2013 ${this.e.toISO()})`;
  }
  /**
   * Returns a string representation of this Interval appropriate for the REPL.
   * @return {string}
   */
  [/* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom")]() {
    if (this.isValid) {
      return `Interval { start: ${this.s.toISO()}, end: ${this.e.toISO()} }`;
    } else {
      return `Interval { Invalid, reason: ${this.invalidReason} }`;
    }
  }
  /**
   * Returns a localized string representing this Interval. Accepts the same options as the
   * Intl.DateTimeFormat constructor and any presets defined by Luxon, such as
   * {@link DateTime.DATE_FULL} or {@link DateTime.TIME_SIMPLE}. The exact behavior of this method
   * is browser-specific, but in general it will return an appropriate representation of the
   * Interval in the assigned locale. Defaults to the system's locale if no locale has been
   * specified.
   * @see https://developer.mozilla.org/en-US/docs/Web/JavaScript/Reference/Global_Objects/DateTimeFormat
   * @param {Object} [formatOpts=DateTime.DATE_SHORT] - Either a DateTime preset or
   * Intl.DateTimeFormat constructor options.
   * @param {Object} opts - Options to override the configuration of the start DateTime.
   * @example Interval.fromISO('2022-11-07T09:00Z/2022-11-08T09:00Z').toLocaleString(); //=> 11/7/2022 – 11/8/2022
   * @example Interval.fromISO('2022-11-07T09:00Z/2022-11-08T09:00Z').toLocaleString(DateTime.DATE_FULL); //=> November 7 – 8, 2022
   * @example Interval.fromISO('2022-11-07T09:00Z/2022-11-08T09:00Z').toLocaleString(DateTime.DATE_FULL, { locale: 'fr-FR' }); //=> 7–8 novembre 2022
   * @example Interval.fromISO('2022-11-07T17:00Z/2022-11-07T19:00Z').toLocaleString(DateTime.TIME_SIMPLE); //=> 6:00 – 8:00 PM
   * @example Interval.fromISO('2022-11-07T17:00Z/2022-11-07T19:00Z').toLocaleString({ weekday: 'short', month: 'short', day: '2-digit', hour: '2-digit', minute: '2-digit' }); //=> Mon, Nov 07, 6:00 – 8:00 p
   * @return {string}
   */
  toLocaleString(formatOpts = DATE_SHORT, opts = {}) {
    return this.isValid ? Formatter.create(this.s.loc.clone(opts), formatOpts).formatInterval(this) : INVALID$1;
  }
  /**
   * Returns an ISO 8601-compliant string representation of this Interval.
   * @see https://en.wikipedia.org/wiki/ISO_8601#Time_intervals
   * @param {Object} opts - The same options as {@link DateTime#toISO}
   * @return {string}
   */
  toISO(opts) {
    if (!this.isValid) return INVALID$1;
    return `${this.s.toISO(opts)}/${this.e.toISO(opts)}`;
  }
  /**
   * Returns an ISO 8601-compliant string representation of date of this Interval.
   * The time components are ignored.
   * @see https://en.wikipedia.org/wiki/ISO_8601#Time_intervals
   * @return {string}
   */
  toISODate() {
    if (!this.isValid) return INVALID$1;
    return `${this.s.toISODate()}/${this.e.toISODate()}`;
  }
  /**
   * Returns an ISO 8601-compliant string representation of time of this Interval.
   * The date components are ignored.
   * @see https://en.wikipedia.org/wiki/ISO_8601#Time_intervals
   * @param {Object} opts - The same options as {@link DateTime#toISO}
   * @return {string}
   */
  toISOTime(opts) {
    if (!this.isValid) return INVALID$1;
    return `${this.s.toISOTime(opts)}/${this.e.toISOTime(opts)}`;
  }
  /**
   * Returns a string representation of this Interval formatted according to the specified format
   * string. **You may not want this.** See {@link Interval#toLocaleString} for a more flexible
   * formatting tool.
   * @param {string} dateFormat - The format string. This string formats the start and end time.
   * See {@link DateTime#toFormat} for details.
   * @param {Object} opts - Options.
   * @param {string} [opts.separator =  ' – '] - A separator to place between the start and end
   * representations.
   * @return {string}
   */
  toFormat(dateFormat, { separator = " \u2013 " } = {}) {
    if (!this.isValid) return INVALID$1;
    return `${this.s.toFormat(dateFormat)}${separator}${this.e.toFormat(dateFormat)}`;
  }
  /**
   * Return a Duration representing the time spanned by this interval.
   * @param {string|string[]} [unit=['milliseconds']] - the unit or units (such as 'hours' or 'days') to include in the duration.
   * @param {Object} opts - options that affect the creation of the Duration
   * @param {string} [opts.conversionAccuracy='casual'] - the conversion system to use
   * @example Interval.fromDateTimes(dt1, dt2).toDuration().toObject() //=> { milliseconds: 88489257 }
   * @example Interval.fromDateTimes(dt1, dt2).toDuration('days').toObject() //=> { days: 1.0241812152777778 }
   * @example Interval.fromDateTimes(dt1, dt2).toDuration(['hours', 'minutes']).toObject() //=> { hours: 24, minutes: 34.82095 }
   * @example Interval.fromDateTimes(dt1, dt2).toDuration(['hours', 'minutes', 'seconds']).toObject() //=> { hours: 24, minutes: 34, seconds: 49.257 }
   * @example Interval.fromDateTimes(dt1, dt2).toDuration('seconds').toObject() //=> { seconds: 88489.257 }
   * @return {Duration}
   */
  toDuration(unit3, opts) {
    if (!this.isValid) {
      return Duration.invalid(this.invalidReason);
    }
    return this.e.diff(this.s, unit3, opts);
  }
  /**
   * Run mapFn on the interval start and end, returning a new Interval from the resulting DateTimes
   * @param {function} mapFn
   * @return {Interval}
   * @example Interval.fromDateTimes(dt1, dt2).mapEndpoints(endpoint => endpoint.toUTC())
   * @example Interval.fromDateTimes(dt1, dt2).mapEndpoints(endpoint => endpoint.plus({ hours: 2 }))
   */
  mapEndpoints(mapFn) {
    return _Interval.fromDateTimes(mapFn(this.s), mapFn(this.e));
  }
};
var Info = class {
  /**
   * Return whether the specified zone contains a DST.
   * @param {string|Zone} [zone='local'] - Zone to check. Defaults to the environment's local zone.
   * @return {boolean}
   */
  static hasDST(zone = Settings.defaultZone) {
    const proto = DateTime.now().setZone(zone).set({ month: 12 });
    return !zone.isUniversal && proto.offset !== proto.set({ month: 6 }).offset;
  }
  /**
   * Return whether the specified zone is a valid IANA specifier.
   * @param {string} zone - Zone to check
   * @return {boolean}
   */
  static isValidIANAZone(zone) {
    return IANAZone.isValidZone(zone);
  }
  /**
   * Converts the input into a {@link Zone} instance.
   *
   * * If `input` is already a Zone instance, it is returned unchanged.
   * * If `input` is a string containing a valid time zone name, a Zone instance
   *   with that name is returned.
   * * If `input` is a string that doesn't refer to a known time zone, a Zone
   *   instance with {@link Zone#isValid} == false is returned.
   * * If `input is a number, a Zone instance with the specified fixed offset
   *   in minutes is returned.
   * * If `input` is `null` or `undefined`, the default zone is returned.
   * @param {string|Zone|number} [input] - the value to be converted
   * @return {Zone}
   */
  static normalizeZone(input) {
    return normalizeZone(input, Settings.defaultZone);
  }
  /**
   * Get the weekday on which the week starts according to the given locale.
   * @param {Object} opts - options
   * @param {string} [opts.locale] - the locale code
   * @param {string} [opts.locObj=null] - an existing locale object to use
   * @returns {number} the start of the week, 1 for Monday through 7 for Sunday
   */
  static getStartOfWeek({ locale = null, locObj = null } = {}) {
    return (locObj || Locale.create(locale)).getStartOfWeek();
  }
  /**
   * Get the minimum number of days necessary in a week before it is considered part of the next year according
   * to the given locale.
   * @param {Object} opts - options
   * @param {string} [opts.locale] - the locale code
   * @param {string} [opts.locObj=null] - an existing locale object to use
   * @returns {number}
   */
  static getMinimumDaysInFirstWeek({ locale = null, locObj = null } = {}) {
    return (locObj || Locale.create(locale)).getMinDaysInFirstWeek();
  }
  /**
   * Get the weekdays, which are considered the weekend according to the given locale
   * @param {Object} opts - options
   * @param {string} [opts.locale] - the locale code
   * @param {string} [opts.locObj=null] - an existing locale object to use
   * @returns {number[]} an array of weekdays, 1 for Monday through 7 for Sunday
   */
  static getWeekendWeekdays({ locale = null, locObj = null } = {}) {
    return (locObj || Locale.create(locale)).getWeekendDays().slice();
  }
  /**
   * Return an array of standalone month names.
   * @see https://developer.mozilla.org/en-US/docs/Web/JavaScript/Reference/Global_Objects/DateTimeFormat
   * @param {string} [length='long'] - the length of the month representation, such as "numeric", "2-digit", "narrow", "short", "long"
   * @param {Object} opts - options
   * @param {string} [opts.locale] - the locale code
   * @param {string} [opts.numberingSystem=null] - the numbering system
   * @param {string} [opts.locObj=null] - an existing locale object to use
   * @param {string} [opts.outputCalendar='gregory'] - the calendar
   * @example Info.months()[0] //=> 'January'
   * @example Info.months('short')[0] //=> 'Jan'
   * @example Info.months('numeric')[0] //=> '1'
   * @example Info.months('short', { locale: 'fr-CA' } )[0] //=> 'janv.'
   * @example Info.months('numeric', { locale: 'ar' })[0] //=> '١'
   * @example Info.months('long', { outputCalendar: 'islamic' })[0] //=> 'Rabiʻ I'
   * @return {Array}
   */
  static months(length = "long", { locale = null, numberingSystem = null, locObj = null, outputCalendar = "gregory" } = {}) {
    return (locObj || Locale.create(locale, numberingSystem, outputCalendar)).months(length);
  }
  /**
   * Return an array of format month names.
   * Format months differ from standalone months in that they're meant to appear next to the day of the month. In some languages, that
   * changes the string.
   * See {@link Info#months}
   * @param {string} [length='long'] - the length of the month representation, such as "numeric", "2-digit", "narrow", "short", "long"
   * @param {Object} opts - options
   * @param {string} [opts.locale] - the locale code
   * @param {string} [opts.numberingSystem=null] - the numbering system
   * @param {string} [opts.locObj=null] - an existing locale object to use
   * @param {string} [opts.outputCalendar='gregory'] - the calendar
   * @return {Array}
   */
  static monthsFormat(length = "long", { locale = null, numberingSystem = null, locObj = null, outputCalendar = "gregory" } = {}) {
    return (locObj || Locale.create(locale, numberingSystem, outputCalendar)).months(length, true);
  }
  /**
   * Return an array of standalone week names.
   * @see https://developer.mozilla.org/en-US/docs/Web/JavaScript/Reference/Global_Objects/DateTimeFormat
   * @param {string} [length='long'] - the length of the weekday representation, such as "narrow", "short", "long".
   * @param {Object} opts - options
   * @param {string} [opts.locale] - the locale code
   * @param {string} [opts.numberingSystem=null] - the numbering system
   * @param {string} [opts.locObj=null] - an existing locale object to use
   * @example Info.weekdays()[0] //=> 'Monday'
   * @example Info.weekdays('short')[0] //=> 'Mon'
   * @example Info.weekdays('short', { locale: 'fr-CA' })[0] //=> 'lun.'
   * @example Info.weekdays('short', { locale: 'ar' })[0] //=> 'الاثنين'
   * @return {Array}
   */
  static weekdays(length = "long", { locale = null, numberingSystem = null, locObj = null } = {}) {
    return (locObj || Locale.create(locale, numberingSystem, null)).weekdays(length);
  }
  /**
   * Return an array of format week names.
   * Format weekdays differ from standalone weekdays in that they're meant to appear next to more date information. In some languages, that
   * changes the string.
   * See {@link Info#weekdays}
   * @param {string} [length='long'] - the length of the month representation, such as "narrow", "short", "long".
   * @param {Object} opts - options
   * @param {string} [opts.locale=null] - the locale code
   * @param {string} [opts.numberingSystem=null] - the numbering system
   * @param {string} [opts.locObj=null] - an existing locale object to use
   * @return {Array}
   */
  static weekdaysFormat(length = "long", { locale = null, numberingSystem = null, locObj = null } = {}) {
    return (locObj || Locale.create(locale, numberingSystem, null)).weekdays(length, true);
  }
  /**
   * Return an array of meridiems.
   * @param {Object} opts - options
   * @param {string} [opts.locale] - the locale code
   * @example Info.meridiems() //=> [ 'AM', 'PM' ]
   * @example Info.meridiems({ locale: 'my' }) //=> [ 'နံနက်', 'ညနေ' ]
   * @return {Array}
   */
  static meridiems({ locale = null } = {}) {
    return Locale.create(locale).meridiems();
  }
  /**
   * Return an array of eras, such as ['BC', 'AD']. The locale can be specified, but the calendar system is always Gregorian.
   * @param {string} [length='short'] - the length of the era representation, such as "short" or "long".
   * @param {Object} opts - options
   * @param {string} [opts.locale] - the locale code
   * @example Info.eras() //=> [ 'BC', 'AD' ]
   * @example Info.eras('long') //=> [ 'Before Christ', 'Anno Domini' ]
   * @example Info.eras('long', { locale: 'fr' }) //=> [ 'avant Jésus-Christ', 'après Jésus-Christ' ]
   * @return {Array}
   */
  static eras(length = "short", { locale = null } = {}) {
    return Locale.create(locale, null, "gregory").eras(length);
  }
  /**
   * Return the set of available features in this environment.
   * Some features of Luxon are not available in all environments. For example, on older browsers, relative time formatting support is not available. Use this function to figure out if that's the case.
   * Keys:
   * * `relative`: whether this environment supports relative time formatting
   * * `localeWeek`: whether this environment supports different weekdays for the start of the week based on the locale
   * @example Info.features() //=> { relative: false, localeWeek: true }
   * @return {Object}
   */
  static features() {
    return { relative: hasRelative(), localeWeek: hasLocaleWeekInfo() };
  }
};
function dayDiff(earlier, later) {
  const utcDayStart = (dt) => dt.toUTC(0, { keepLocalTime: true }).startOf("day").valueOf(), ms = utcDayStart(later) - utcDayStart(earlier);
  return Math.floor(Duration.fromMillis(ms).as("days"));
}
function highOrderDiffs(cursor, later, units) {
  const differs = [
    ["years", (a, b) => b.year - a.year],
    ["quarters", (a, b) => b.quarter - a.quarter + (b.year - a.year) * 4],
    ["months", (a, b) => b.month - a.month + (b.year - a.year) * 12],
    [
      "weeks",
      (a, b) => {
        const days = dayDiff(a, b);
        return (days - days % 7) / 7;
      }
    ],
    ["days", dayDiff]
  ];
  const results = {};
  const earlier = cursor;
  let lowestOrder, highWater;
  for (const [unit3, differ] of differs) {
    if (units.indexOf(unit3) >= 0) {
      lowestOrder = unit3;
      results[unit3] = differ(cursor, later);
      highWater = earlier.plus(results);
      if (highWater > later) {
        results[unit3]--;
        cursor = earlier.plus(results);
        if (cursor > later) {
          highWater = cursor;
          results[unit3]--;
          cursor = earlier.plus(results);
        }
      } else {
        cursor = highWater;
      }
    }
  }
  return [cursor, results, highWater, lowestOrder];
}
function diff(earlier, later, units, opts) {
  let [cursor, results, highWater, lowestOrder] = highOrderDiffs(earlier, later, units);
  const remainingMillis = later - cursor;
  const lowerOrderUnits = units.filter(
    (u) => ["hours", "minutes", "seconds", "milliseconds"].indexOf(u) >= 0
  );
  if (lowerOrderUnits.length === 0) {
    if (highWater < later) {
      highWater = cursor.plus({ [lowestOrder]: 1 });
    }
    if (highWater !== cursor) {
      results[lowestOrder] = (results[lowestOrder] || 0) + remainingMillis / (highWater - cursor);
    }
  }
  const duration3 = Duration.fromObject(results, opts);
  if (lowerOrderUnits.length > 0) {
    return Duration.fromMillis(remainingMillis, opts).shiftTo(...lowerOrderUnits).plus(duration3);
  } else {
    return duration3;
  }
}
var MISSING_FTP = "missing Intl.DateTimeFormat.formatToParts support";
function intUnit(regex, post = (i) => i) {
  return { regex, deser: ([s2]) => post(parseDigits(s2)) };
}
var NBSP = String.fromCharCode(160);
var spaceOrNBSP = `[ ${NBSP}]`;
var spaceOrNBSPRegExp = new RegExp(spaceOrNBSP, "g");
function fixListRegex(s2) {
  return s2.replace(/\./g, "\\.?").replace(spaceOrNBSPRegExp, spaceOrNBSP);
}
function stripInsensitivities(s2) {
  return s2.replace(/\./g, "").replace(spaceOrNBSPRegExp, " ").toLowerCase();
}
function oneOf(strings, startIndex) {
  if (strings === null) {
    return null;
  } else {
    return {
      regex: RegExp(strings.map(fixListRegex).join("|")),
      deser: ([s2]) => strings.findIndex((i) => stripInsensitivities(s2) === stripInsensitivities(i)) + startIndex
    };
  }
}
function offset(regex, groups) {
  return { regex, deser: ([, h2, m2]) => signedOffset(h2, m2), groups };
}
function simple(regex) {
  return { regex, deser: ([s2]) => s2 };
}
function escapeToken(value) {
  return value.replace(/[\-\[\]{}()*+?.,\\\^$|#\s]/g, "\\$&");
}
function unitForToken(token, loc) {
  const one = digitRegex(loc), two = digitRegex(loc, "{2}"), three = digitRegex(loc, "{3}"), four = digitRegex(loc, "{4}"), six = digitRegex(loc, "{6}"), oneOrTwo = digitRegex(loc, "{1,2}"), oneToThree = digitRegex(loc, "{1,3}"), oneToSix = digitRegex(loc, "{1,6}"), oneToNine = digitRegex(loc, "{1,9}"), twoToFour = digitRegex(loc, "{2,4}"), fourToSix = digitRegex(loc, "{4,6}"), literal = (t) => ({ regex: RegExp(escapeToken(t.val)), deser: ([s2]) => s2, literal: true }), unitate = (t) => {
    if (token.literal) {
      return literal(t);
    }
    switch (t.val) {
      // era
      case "G":
        return oneOf(loc.eras("short"), 0);
      case "GG":
        return oneOf(loc.eras("long"), 0);
      // years
      case "y":
        return intUnit(oneToSix);
      case "yy":
        return intUnit(twoToFour, untruncateYear);
      case "yyyy":
        return intUnit(four);
      case "yyyyy":
        return intUnit(fourToSix);
      case "yyyyyy":
        return intUnit(six);
      // months
      case "M":
        return intUnit(oneOrTwo);
      case "MM":
        return intUnit(two);
      case "MMM":
        return oneOf(loc.months("short", true), 1);
      case "MMMM":
        return oneOf(loc.months("long", true), 1);
      case "L":
        return intUnit(oneOrTwo);
      case "LL":
        return intUnit(two);
      case "LLL":
        return oneOf(loc.months("short", false), 1);
      case "LLLL":
        return oneOf(loc.months("long", false), 1);
      // dates
      case "d":
        return intUnit(oneOrTwo);
      case "dd":
        return intUnit(two);
      // ordinals
      case "o":
        return intUnit(oneToThree);
      case "ooo":
        return intUnit(three);
      // time
      case "HH":
        return intUnit(two);
      case "H":
        return intUnit(oneOrTwo);
      case "hh":
        return intUnit(two);
      case "h":
        return intUnit(oneOrTwo);
      case "mm":
        return intUnit(two);
      case "m":
        return intUnit(oneOrTwo);
      case "q":
        return intUnit(oneOrTwo);
      case "qq":
        return intUnit(two);
      case "s":
        return intUnit(oneOrTwo);
      case "ss":
        return intUnit(two);
      case "S":
        return intUnit(oneToThree);
      case "SSS":
        return intUnit(three);
      case "u":
        return simple(oneToNine);
      case "uu":
        return simple(oneOrTwo);
      case "uuu":
        return intUnit(one);
      // meridiem
      case "a":
        return oneOf(loc.meridiems(), 0);
      // weekYear (k)
      case "kkkk":
        return intUnit(four);
      case "kk":
        return intUnit(twoToFour, untruncateYear);
      // weekNumber (W)
      case "W":
        return intUnit(oneOrTwo);
      case "WW":
        return intUnit(two);
      // weekdays
      case "E":
      case "c":
        return intUnit(one);
      case "EEE":
        return oneOf(loc.weekdays("short", false), 1);
      case "EEEE":
        return oneOf(loc.weekdays("long", false), 1);
      case "ccc":
        return oneOf(loc.weekdays("short", true), 1);
      case "cccc":
        return oneOf(loc.weekdays("long", true), 1);
      // offset/zone
      case "Z":
      case "ZZ":
        return offset(new RegExp(`([+-]${oneOrTwo.source})(?::(${two.source}))?`), 2);
      case "ZZZ":
        return offset(new RegExp(`([+-]${oneOrTwo.source})(${two.source})?`), 2);
      // we don't support ZZZZ (PST) or ZZZZZ (Pacific Standard Time) in parsing
      // because we don't have any way to figure out what they are
      case "z":
        return simple(/[a-z_+-/]{1,256}?/i);
      // this special-case "token" represents a place where a macro-token expanded into a white-space literal
      // in this case we accept any non-newline white-space
      case " ":
        return simple(/[^\S\n\r]/);
      default:
        return literal(t);
    }
  };
  const unit3 = unitate(token) || {
    invalidReason: MISSING_FTP
  };
  unit3.token = token;
  return unit3;
}
var partTypeStyleToTokenVal = {
  year: {
    "2-digit": "yy",
    numeric: "yyyyy"
  },
  month: {
    numeric: "M",
    "2-digit": "MM",
    short: "MMM",
    long: "MMMM"
  },
  day: {
    numeric: "d",
    "2-digit": "dd"
  },
  weekday: {
    short: "EEE",
    long: "EEEE"
  },
  dayperiod: "a",
  dayPeriod: "a",
  hour12: {
    numeric: "h",
    "2-digit": "hh"
  },
  hour24: {
    numeric: "H",
    "2-digit": "HH"
  },
  minute: {
    numeric: "m",
    "2-digit": "mm"
  },
  second: {
    numeric: "s",
    "2-digit": "ss"
  },
  timeZoneName: {
    long: "ZZZZZ",
    short: "ZZZ"
  }
};
function tokenForPart(part, formatOpts, resolvedOpts) {
  const { type, value } = part;
  if (type === "literal") {
    const isSpace = /^\s+$/.test(value);
    return {
      literal: !isSpace,
      val: isSpace ? " " : value
    };
  }
  const style = formatOpts[type];
  let actualType = type;
  if (type === "hour") {
    if (formatOpts.hour12 != null) {
      actualType = formatOpts.hour12 ? "hour12" : "hour24";
    } else if (formatOpts.hourCycle != null) {
      if (formatOpts.hourCycle === "h11" || formatOpts.hourCycle === "h12") {
        actualType = "hour12";
      } else {
        actualType = "hour24";
      }
    } else {
      actualType = resolvedOpts.hour12 ? "hour12" : "hour24";
    }
  }
  let val = partTypeStyleToTokenVal[actualType];
  if (typeof val === "object") {
    val = val[style];
  }
  if (val) {
    return {
      literal: false,
      val
    };
  }
  return void 0;
}
function buildRegex(units) {
  const re = units.map((u) => u.regex).reduce((f, r) => `${f}(${r.source})`, "");
  return [`^${re}$`, units];
}
function match(input, regex, handlers) {
  const matches = input.match(regex);
  if (matches) {
    const all2 = {};
    let matchIndex = 1;
    for (const i in handlers) {
      if (hasOwnProperty(handlers, i)) {
        const h2 = handlers[i], groups = h2.groups ? h2.groups + 1 : 1;
        if (!h2.literal && h2.token) {
          all2[h2.token.val[0]] = h2.deser(matches.slice(matchIndex, matchIndex + groups));
        }
        matchIndex += groups;
      }
    }
    return [matches, all2];
  } else {
    return [matches, {}];
  }
}
function dateTimeFromMatches(matches) {
  const toField = (token) => {
    switch (token) {
      case "S":
        return "millisecond";
      case "s":
        return "second";
      case "m":
        return "minute";
      case "h":
      case "H":
        return "hour";
      case "d":
        return "day";
      case "o":
        return "ordinal";
      case "L":
      case "M":
        return "month";
      case "y":
        return "year";
      case "E":
      case "c":
        return "weekday";
      case "W":
        return "weekNumber";
      case "k":
        return "weekYear";
      case "q":
        return "quarter";
      default:
        return null;
    }
  };
  let zone = null;
  let specificOffset;
  if (!isUndefined(matches.z)) {
    zone = IANAZone.create(matches.z);
  }
  if (!isUndefined(matches.Z)) {
    if (!zone) {
      zone = new FixedOffsetZone(matches.Z);
    }
    specificOffset = matches.Z;
  }
  if (!isUndefined(matches.q)) {
    matches.M = (matches.q - 1) * 3 + 1;
  }
  if (!isUndefined(matches.h)) {
    if (matches.h < 12 && matches.a === 1) {
      matches.h += 12;
    } else if (matches.h === 12 && matches.a === 0) {
      matches.h = 0;
    }
  }
  if (matches.G === 0 && matches.y) {
    matches.y = -matches.y;
  }
  if (!isUndefined(matches.u)) {
    matches.S = parseMillis(matches.u);
  }
  const vals = Object.keys(matches).reduce((r, k) => {
    const f = toField(k);
    if (f) {
      r[f] = matches[k];
    }
    return r;
  }, {});
  return [vals, zone, specificOffset];
}
var dummyDateTimeCache = null;
function getDummyDateTime() {
  if (!dummyDateTimeCache) {
    dummyDateTimeCache = DateTime.fromMillis(1555555555555);
  }
  return dummyDateTimeCache;
}
function maybeExpandMacroToken(token, locale) {
  if (token.literal) {
    return token;
  }
  const formatOpts = Formatter.macroTokenToFormatOpts(token.val);
  const tokens2 = formatOptsToTokens(formatOpts, locale);
  if (tokens2 == null || tokens2.includes(void 0)) {
    return token;
  }
  return tokens2;
}
function expandMacroTokens(tokens2, locale) {
  return Array.prototype.concat(...tokens2.map((t) => maybeExpandMacroToken(t, locale)));
}
var TokenParser = class {
  constructor(locale, format) {
    this.locale = locale;
    this.format = format;
    this.tokens = expandMacroTokens(Formatter.parseFormat(format), locale);
    this.units = this.tokens.map((t) => unitForToken(t, locale));
    this.disqualifyingUnit = this.units.find((t) => t.invalidReason);
    if (!this.disqualifyingUnit) {
      const [regexString, handlers] = buildRegex(this.units);
      this.regex = RegExp(regexString, "i");
      this.handlers = handlers;
    }
  }
  explainFromTokens(input) {
    if (!this.isValid) {
      return { input, tokens: this.tokens, invalidReason: this.invalidReason };
    } else {
      const [rawMatches, matches] = match(input, this.regex, this.handlers), [result, zone, specificOffset] = matches ? dateTimeFromMatches(matches) : [null, null, void 0];
      if (hasOwnProperty(matches, "a") && hasOwnProperty(matches, "H")) {
        throw new ConflictingSpecificationError(
          "Can't include meridiem when specifying 24-hour format"
        );
      }
      return {
        input,
        tokens: this.tokens,
        regex: this.regex,
        rawMatches,
        matches,
        result,
        zone,
        specificOffset
      };
    }
  }
  get isValid() {
    return !this.disqualifyingUnit;
  }
  get invalidReason() {
    return this.disqualifyingUnit ? this.disqualifyingUnit.invalidReason : null;
  }
};
function explainFromTokens(locale, input, format) {
  const parser = new TokenParser(locale, format);
  return parser.explainFromTokens(input);
}
function parseFromTokens(locale, input, format) {
  const { result, zone, specificOffset, invalidReason } = explainFromTokens(locale, input, format);
  return [result, zone, specificOffset, invalidReason];
}
function formatOptsToTokens(formatOpts, locale) {
  if (!formatOpts) {
    return null;
  }
  const formatter = Formatter.create(locale, formatOpts);
  const df = formatter.dtFormatter(getDummyDateTime());
  const parts = df.formatToParts();
  const resolvedOpts = df.resolvedOptions();
  return parts.map((p) => tokenForPart(p, formatOpts, resolvedOpts));
}
var INVALID2 = "Invalid DateTime";
var MAX_DATE = 864e13;
function unsupportedZone(zone) {
  return new Invalid("unsupported zone", `the zone "${zone.name}" is not supported`);
}
function possiblyCachedWeekData(dt) {
  if (dt.weekData === null) {
    dt.weekData = gregorianToWeek(dt.c);
  }
  return dt.weekData;
}
function possiblyCachedLocalWeekData(dt) {
  if (dt.localWeekData === null) {
    dt.localWeekData = gregorianToWeek(
      dt.c,
      dt.loc.getMinDaysInFirstWeek(),
      dt.loc.getStartOfWeek()
    );
  }
  return dt.localWeekData;
}
function clone(inst, alts) {
  const current = {
    ts: inst.ts,
    zone: inst.zone,
    c: inst.c,
    o: inst.o,
    loc: inst.loc,
    invalid: inst.invalid
  };
  return new DateTime({ ...current, ...alts, old: current });
}
function fixOffset(localTS, o, tz) {
  let utcGuess = localTS - o * 60 * 1e3;
  const o2 = tz.offset(utcGuess);
  if (o === o2) {
    return [utcGuess, o];
  }
  utcGuess -= (o2 - o) * 60 * 1e3;
  const o3 = tz.offset(utcGuess);
  if (o2 === o3) {
    return [utcGuess, o2];
  }
  return [localTS - Math.min(o2, o3) * 60 * 1e3, Math.max(o2, o3)];
}
function tsToObj(ts, offset2) {
  ts += offset2 * 60 * 1e3;
  const d2 = new Date(ts);
  return {
    year: d2.getUTCFullYear(),
    month: d2.getUTCMonth() + 1,
    day: d2.getUTCDate(),
    hour: d2.getUTCHours(),
    minute: d2.getUTCMinutes(),
    second: d2.getUTCSeconds(),
    millisecond: d2.getUTCMilliseconds()
  };
}
function objToTS(obj, offset2, zone) {
  return fixOffset(objToLocalTS(obj), offset2, zone);
}
function adjustTime(inst, dur) {
  const oPre = inst.o, year = inst.c.year + Math.trunc(dur.years), month = inst.c.month + Math.trunc(dur.months) + Math.trunc(dur.quarters) * 3, c = {
    ...inst.c,
    year,
    month,
    day: Math.min(inst.c.day, daysInMonth(year, month)) + Math.trunc(dur.days) + Math.trunc(dur.weeks) * 7
  }, millisToAdd = Duration.fromObject({
    years: dur.years - Math.trunc(dur.years),
    quarters: dur.quarters - Math.trunc(dur.quarters),
    months: dur.months - Math.trunc(dur.months),
    weeks: dur.weeks - Math.trunc(dur.weeks),
    days: dur.days - Math.trunc(dur.days),
    hours: dur.hours,
    minutes: dur.minutes,
    seconds: dur.seconds,
    milliseconds: dur.milliseconds
  }).as("milliseconds"), localTS = objToLocalTS(c);
  let [ts, o] = fixOffset(localTS, oPre, inst.zone);
  if (millisToAdd !== 0) {
    ts += millisToAdd;
    o = inst.zone.offset(ts);
  }
  return { ts, o };
}
function parseDataToDateTime(parsed, parsedZone, opts, format, text2, specificOffset) {
  const { setZone, zone } = opts;
  if (parsed && Object.keys(parsed).length !== 0 || parsedZone) {
    const interpretationZone = parsedZone || zone, inst = DateTime.fromObject(parsed, {
      ...opts,
      zone: interpretationZone,
      specificOffset
    });
    return setZone ? inst : inst.setZone(zone);
  } else {
    return DateTime.invalid(
      new Invalid("unparsable", `the input "${text2}" can't be parsed as ${format}`)
    );
  }
}
function toTechFormat(dt, format, allowZ = true) {
  return dt.isValid ? Formatter.create(Locale.create("en-US"), {
    allowZ,
    forceSimple: true
  }).formatDateTimeFromString(dt, format) : null;
}
function toISODate(o, extended2, precision) {
  const longFormat = o.c.year > 9999 || o.c.year < 0;
  let c = "";
  if (longFormat && o.c.year >= 0) c += "+";
  c += padStart(o.c.year, longFormat ? 6 : 4);
  if (precision === "year") return c;
  if (extended2) {
    c += "-";
    c += padStart(o.c.month);
    if (precision === "month") return c;
    c += "-";
  } else {
    c += padStart(o.c.month);
    if (precision === "month") return c;
  }
  c += padStart(o.c.day);
  return c;
}
function toISOTime(o, extended2, suppressSeconds, suppressMilliseconds, includeOffset, extendedZone, precision) {
  let showSeconds = !suppressSeconds || o.c.millisecond !== 0 || o.c.second !== 0, c = "";
  switch (precision) {
    case "day":
    case "month":
    case "year":
      break;
    default:
      c += padStart(o.c.hour);
      if (precision === "hour") break;
      if (extended2) {
        c += ":";
        c += padStart(o.c.minute);
        if (precision === "minute") break;
        if (showSeconds) {
          c += ":";
          c += padStart(o.c.second);
        }
      } else {
        c += padStart(o.c.minute);
        if (precision === "minute") break;
        if (showSeconds) {
          c += padStart(o.c.second);
        }
      }
      if (precision === "second") break;
      if (showSeconds && (!suppressMilliseconds || o.c.millisecond !== 0)) {
        c += ".";
        c += padStart(o.c.millisecond, 3);
      }
  }
  if (includeOffset) {
    if (o.isOffsetFixed && o.offset === 0 && !extendedZone) {
      c += "Z";
    } else if (o.o < 0) {
      c += "-";
      c += padStart(Math.trunc(-o.o / 60));
      c += ":";
      c += padStart(Math.trunc(-o.o % 60));
    } else {
      c += "+";
      c += padStart(Math.trunc(o.o / 60));
      c += ":";
      c += padStart(Math.trunc(o.o % 60));
    }
  }
  if (extendedZone) {
    c += "[" + o.zone.ianaName + "]";
  }
  return c;
}
var defaultUnitValues = {
  month: 1,
  day: 1,
  hour: 0,
  minute: 0,
  second: 0,
  millisecond: 0
};
var defaultWeekUnitValues = {
  weekNumber: 1,
  weekday: 1,
  hour: 0,
  minute: 0,
  second: 0,
  millisecond: 0
};
var defaultOrdinalUnitValues = {
  ordinal: 1,
  hour: 0,
  minute: 0,
  second: 0,
  millisecond: 0
};
var orderedUnits = ["year", "month", "day", "hour", "minute", "second", "millisecond"];
var orderedWeekUnits = [
  "weekYear",
  "weekNumber",
  "weekday",
  "hour",
  "minute",
  "second",
  "millisecond"
];
var orderedOrdinalUnits = ["year", "ordinal", "hour", "minute", "second", "millisecond"];
function normalizeUnit(unit3) {
  const normalized = {
    year: "year",
    years: "year",
    month: "month",
    months: "month",
    day: "day",
    days: "day",
    hour: "hour",
    hours: "hour",
    minute: "minute",
    minutes: "minute",
    quarter: "quarter",
    quarters: "quarter",
    second: "second",
    seconds: "second",
    millisecond: "millisecond",
    milliseconds: "millisecond",
    weekday: "weekday",
    weekdays: "weekday",
    weeknumber: "weekNumber",
    weeksnumber: "weekNumber",
    weeknumbers: "weekNumber",
    weekyear: "weekYear",
    weekyears: "weekYear",
    ordinal: "ordinal"
  }[unit3.toLowerCase()];
  if (!normalized) throw new InvalidUnitError(unit3);
  return normalized;
}
function normalizeUnitWithLocalWeeks(unit3) {
  switch (unit3.toLowerCase()) {
    case "localweekday":
    case "localweekdays":
      return "localWeekday";
    case "localweeknumber":
    case "localweeknumbers":
      return "localWeekNumber";
    case "localweekyear":
    case "localweekyears":
      return "localWeekYear";
    default:
      return normalizeUnit(unit3);
  }
}
function guessOffsetForZone(zone) {
  if (zoneOffsetTs === void 0) {
    zoneOffsetTs = Settings.now();
  }
  if (zone.type !== "iana") {
    return zone.offset(zoneOffsetTs);
  }
  const zoneName = zone.name;
  let offsetGuess = zoneOffsetGuessCache.get(zoneName);
  if (offsetGuess === void 0) {
    offsetGuess = zone.offset(zoneOffsetTs);
    zoneOffsetGuessCache.set(zoneName, offsetGuess);
  }
  return offsetGuess;
}
function quickDT(obj, opts) {
  const zone = normalizeZone(opts.zone, Settings.defaultZone);
  if (!zone.isValid) {
    return DateTime.invalid(unsupportedZone(zone));
  }
  const loc = Locale.fromObject(opts);
  let ts, o;
  if (!isUndefined(obj.year)) {
    for (const u of orderedUnits) {
      if (isUndefined(obj[u])) {
        obj[u] = defaultUnitValues[u];
      }
    }
    const invalid = hasInvalidGregorianData(obj) || hasInvalidTimeData(obj);
    if (invalid) {
      return DateTime.invalid(invalid);
    }
    const offsetProvis = guessOffsetForZone(zone);
    [ts, o] = objToTS(obj, offsetProvis, zone);
  } else {
    ts = Settings.now();
  }
  return new DateTime({ ts, zone, loc, o });
}
function diffRelative(start, end, opts) {
  const round = isUndefined(opts.round) ? true : opts.round, rounding = isUndefined(opts.rounding) ? "trunc" : opts.rounding, format = (c, unit3) => {
    c = roundTo(c, round || opts.calendary ? 0 : 2, opts.calendary ? "round" : rounding);
    const formatter = end.loc.clone(opts).relFormatter(opts);
    return formatter.format(c, unit3);
  }, differ = (unit3) => {
    if (opts.calendary) {
      if (!end.hasSame(start, unit3)) {
        return end.startOf(unit3).diff(start.startOf(unit3), unit3).get(unit3);
      } else return 0;
    } else {
      return end.diff(start, unit3).get(unit3);
    }
  };
  if (opts.unit) {
    return format(differ(opts.unit), opts.unit);
  }
  for (const unit3 of opts.units) {
    const count2 = differ(unit3);
    if (Math.abs(count2) >= 1) {
      return format(count2, unit3);
    }
  }
  return format(start > end ? -0 : 0, opts.units[opts.units.length - 1]);
}
function lastOpts(argList) {
  let opts = {}, args;
  if (argList.length > 0 && typeof argList[argList.length - 1] === "object") {
    opts = argList[argList.length - 1];
    args = Array.from(argList).slice(0, argList.length - 1);
  } else {
    args = Array.from(argList);
  }
  return [opts, args];
}
var zoneOffsetTs;
var zoneOffsetGuessCache = /* @__PURE__ */ new Map();
var DateTime = class _DateTime {
  /**
   * @access private
   */
  constructor(config2) {
    const zone = config2.zone || Settings.defaultZone;
    let invalid = config2.invalid || (Number.isNaN(config2.ts) ? new Invalid("invalid input") : null) || (!zone.isValid ? unsupportedZone(zone) : null);
    this.ts = isUndefined(config2.ts) ? Settings.now() : config2.ts;
    let c = null, o = null;
    if (!invalid) {
      const unchanged = config2.old && config2.old.ts === this.ts && config2.old.zone.equals(zone);
      if (unchanged) {
        [c, o] = [config2.old.c, config2.old.o];
      } else {
        const ot = isNumber(config2.o) && !config2.old ? config2.o : zone.offset(this.ts);
        c = tsToObj(this.ts, ot);
        invalid = Number.isNaN(c.year) ? new Invalid("invalid input") : null;
        c = invalid ? null : c;
        o = invalid ? null : ot;
      }
    }
    this._zone = zone;
    this.loc = config2.loc || Locale.create();
    this.invalid = invalid;
    this.weekData = null;
    this.localWeekData = null;
    this.c = c;
    this.o = o;
    this.isLuxonDateTime = true;
  }
  // CONSTRUCT
  /**
   * Create a DateTime for the current instant, in the system's time zone.
   *
   * Use Settings to override these default values if needed.
   * @example DateTime.now().toISO() //~> now in the ISO format
   * @return {DateTime}
   */
  static now() {
    return new _DateTime({});
  }
  /**
   * Create a local DateTime
   * @param {number} [year] - The calendar year. If omitted (as in, call `local()` with no arguments), the current time will be used
   * @param {number} [month=1] - The month, 1-indexed
   * @param {number} [day=1] - The day of the month, 1-indexed
   * @param {number} [hour=0] - The hour of the day, in 24-hour time
   * @param {number} [minute=0] - The minute of the hour, meaning a number between 0 and 59
   * @param {number} [second=0] - The second of the minute, meaning a number between 0 and 59
   * @param {number} [millisecond=0] - The millisecond of the second, meaning a number between 0 and 999
   * @example DateTime.local()                                  //~> now
   * @example DateTime.local({ zone: "America/New_York" })      //~> now, in US east coast time
   * @example DateTime.local(2017)                              //~> 2017-01-01T00:00:00
   * @example DateTime.local(2017, 3)                           //~> 2017-03-01T00:00:00
   * @example DateTime.local(2017, 3, 12, { locale: "fr" })     //~> 2017-03-12T00:00:00, with a French locale
   * @example DateTime.local(2017, 3, 12, 5)                    //~> 2017-03-12T05:00:00
   * @example DateTime.local(2017, 3, 12, 5, { zone: "utc" })   //~> 2017-03-12T05:00:00, in UTC
   * @example DateTime.local(2017, 3, 12, 5, 45)                //~> 2017-03-12T05:45:00
   * @example DateTime.local(2017, 3, 12, 5, 45, 10)            //~> 2017-03-12T05:45:10
   * @example DateTime.local(2017, 3, 12, 5, 45, 10, 765)       //~> 2017-03-12T05:45:10.765
   * @return {DateTime}
   */
  static local() {
    const [opts, args] = lastOpts(arguments), [year, month, day, hour, minute, second, millisecond] = args;
    return quickDT({ year, month, day, hour, minute, second, millisecond }, opts);
  }
  /**
   * Create a DateTime in UTC
   * @param {number} [year] - The calendar year. If omitted (as in, call `utc()` with no arguments), the current time will be used
   * @param {number} [month=1] - The month, 1-indexed
   * @param {number} [day=1] - The day of the month
   * @param {number} [hour=0] - The hour of the day, in 24-hour time
   * @param {number} [minute=0] - The minute of the hour, meaning a number between 0 and 59
   * @param {number} [second=0] - The second of the minute, meaning a number between 0 and 59
   * @param {number} [millisecond=0] - The millisecond of the second, meaning a number between 0 and 999
   * @param {Object} options - configuration options for the DateTime
   * @param {string} [options.locale] - a locale to set on the resulting DateTime instance
   * @param {string} [options.outputCalendar] - the output calendar to set on the resulting DateTime instance
   * @param {string} [options.numberingSystem] - the numbering system to set on the resulting DateTime instance
   * @param {string} [options.weekSettings] - the week settings to set on the resulting DateTime instance
   * @example DateTime.utc()                                              //~> now
   * @example DateTime.utc(2017)                                          //~> 2017-01-01T00:00:00Z
   * @example DateTime.utc(2017, 3)                                       //~> 2017-03-01T00:00:00Z
   * @example DateTime.utc(2017, 3, 12)                                   //~> 2017-03-12T00:00:00Z
   * @example DateTime.utc(2017, 3, 12, 5)                                //~> 2017-03-12T05:00:00Z
   * @example DateTime.utc(2017, 3, 12, 5, 45)                            //~> 2017-03-12T05:45:00Z
   * @example DateTime.utc(2017, 3, 12, 5, 45, { locale: "fr" })          //~> 2017-03-12T05:45:00Z with a French locale
   * @example DateTime.utc(2017, 3, 12, 5, 45, 10)                        //~> 2017-03-12T05:45:10Z
   * @example DateTime.utc(2017, 3, 12, 5, 45, 10, 765, { locale: "fr" }) //~> 2017-03-12T05:45:10.765Z with a French locale
   * @return {DateTime}
   */
  static utc() {
    const [opts, args] = lastOpts(arguments), [year, month, day, hour, minute, second, millisecond] = args;
    opts.zone = FixedOffsetZone.utcInstance;
    return quickDT({ year, month, day, hour, minute, second, millisecond }, opts);
  }
  /**
   * Create a DateTime from a JavaScript Date object. Uses the default zone.
   * @param {Date} date - a JavaScript Date object
   * @param {Object} options - configuration options for the DateTime
   * @param {string|Zone} [options.zone='local'] - the zone to place the DateTime into
   * @return {DateTime}
   */
  static fromJSDate(date2, options = {}) {
    const ts = isDate(date2) ? date2.valueOf() : NaN;
    if (Number.isNaN(ts)) {
      return _DateTime.invalid("invalid input");
    }
    const zoneToUse = normalizeZone(options.zone, Settings.defaultZone);
    if (!zoneToUse.isValid) {
      return _DateTime.invalid(unsupportedZone(zoneToUse));
    }
    return new _DateTime({
      ts,
      zone: zoneToUse,
      loc: Locale.fromObject(options)
    });
  }
  /**
   * Create a DateTime from a number of milliseconds since the epoch (meaning since 1 January 1970 00:00:00 UTC). Uses the default zone.
   * @param {number} milliseconds - a number of milliseconds since 1970 UTC
   * @param {Object} options - configuration options for the DateTime
   * @param {string|Zone} [options.zone='local'] - the zone to place the DateTime into
   * @param {string} [options.locale] - a locale to set on the resulting DateTime instance
   * @param {string} options.outputCalendar - the output calendar to set on the resulting DateTime instance
   * @param {string} options.numberingSystem - the numbering system to set on the resulting DateTime instance
   * @param {string} options.weekSettings - the week settings to set on the resulting DateTime instance
   * @return {DateTime}
   */
  static fromMillis(milliseconds, options = {}) {
    if (!isNumber(milliseconds)) {
      throw new InvalidArgumentError(
        `fromMillis requires a numerical input, but received a ${typeof milliseconds} with value ${milliseconds}`
      );
    } else if (milliseconds < -MAX_DATE || milliseconds > MAX_DATE) {
      return _DateTime.invalid("Timestamp out of range");
    } else {
      return new _DateTime({
        ts: milliseconds,
        zone: normalizeZone(options.zone, Settings.defaultZone),
        loc: Locale.fromObject(options)
      });
    }
  }
  /**
   * Create a DateTime from a number of seconds since the epoch (meaning since 1 January 1970 00:00:00 UTC). Uses the default zone.
   * @param {number} seconds - a number of seconds since 1970 UTC
   * @param {Object} options - configuration options for the DateTime
   * @param {string|Zone} [options.zone='local'] - the zone to place the DateTime into
   * @param {string} [options.locale] - a locale to set on the resulting DateTime instance
   * @param {string} options.outputCalendar - the output calendar to set on the resulting DateTime instance
   * @param {string} options.numberingSystem - the numbering system to set on the resulting DateTime instance
   * @param {string} options.weekSettings - the week settings to set on the resulting DateTime instance
   * @return {DateTime}
   */
  static fromSeconds(seconds, options = {}) {
    if (!isNumber(seconds)) {
      throw new InvalidArgumentError("fromSeconds requires a numerical input");
    } else {
      return new _DateTime({
        ts: seconds * 1e3,
        zone: normalizeZone(options.zone, Settings.defaultZone),
        loc: Locale.fromObject(options)
      });
    }
  }
  /**
   * Create a DateTime from a JavaScript object with keys like 'year' and 'hour' with reasonable defaults.
   * @param {Object} obj - the object to create the DateTime from
   * @param {number} obj.year - a year, such as 1987
   * @param {number} obj.month - a month, 1-12
   * @param {number} obj.day - a day of the month, 1-31, depending on the month
   * @param {number} obj.ordinal - day of the year, 1-365 or 366
   * @param {number} obj.weekYear - an ISO week year
   * @param {number} obj.weekNumber - an ISO week number, between 1 and 52 or 53, depending on the year
   * @param {number} obj.weekday - an ISO weekday, 1-7, where 1 is Monday and 7 is Sunday
   * @param {number} obj.localWeekYear - a week year, according to the locale
   * @param {number} obj.localWeekNumber - a week number, between 1 and 52 or 53, depending on the year, according to the locale
   * @param {number} obj.localWeekday - a weekday, 1-7, where 1 is the first and 7 is the last day of the week, according to the locale
   * @param {number} obj.hour - hour of the day, 0-23
   * @param {number} obj.minute - minute of the hour, 0-59
   * @param {number} obj.second - second of the minute, 0-59
   * @param {number} obj.millisecond - millisecond of the second, 0-999
   * @param {Object} opts - options for creating this DateTime
   * @param {string|Zone} [opts.zone='local'] - interpret the numbers in the context of a particular zone. Can take any value taken as the first argument to setZone()
   * @param {string} [opts.locale='system\'s locale'] - a locale to set on the resulting DateTime instance
   * @param {string} opts.outputCalendar - the output calendar to set on the resulting DateTime instance
   * @param {string} opts.numberingSystem - the numbering system to set on the resulting DateTime instance
   * @param {string} opts.weekSettings - the week settings to set on the resulting DateTime instance
   * @example DateTime.fromObject({ year: 1982, month: 5, day: 25}).toISODate() //=> '1982-05-25'
   * @example DateTime.fromObject({ year: 1982 }).toISODate() //=> '1982-01-01'
   * @example DateTime.fromObject({ hour: 10, minute: 26, second: 6 }) //~> today at 10:26:06
   * @example DateTime.fromObject({ hour: 10, minute: 26, second: 6 }, { zone: 'utc' }),
   * @example DateTime.fromObject({ hour: 10, minute: 26, second: 6 }, { zone: 'local' })
   * @example DateTime.fromObject({ hour: 10, minute: 26, second: 6 }, { zone: 'America/New_York' })
   * @example DateTime.fromObject({ weekYear: 2016, weekNumber: 2, weekday: 3 }).toISODate() //=> '2016-01-13'
   * @example DateTime.fromObject({ localWeekYear: 2022, localWeekNumber: 1, localWeekday: 1 }, { locale: "en-US" }).toISODate() //=> '2021-12-26'
   * @return {DateTime}
   */
  static fromObject(obj, opts = {}) {
    obj = obj || {};
    const zoneToUse = normalizeZone(opts.zone, Settings.defaultZone);
    if (!zoneToUse.isValid) {
      return _DateTime.invalid(unsupportedZone(zoneToUse));
    }
    const loc = Locale.fromObject(opts);
    const normalized = normalizeObject(obj, normalizeUnitWithLocalWeeks);
    const { minDaysInFirstWeek, startOfWeek } = usesLocalWeekValues(normalized, loc);
    const tsNow = Settings.now(), offsetProvis = !isUndefined(opts.specificOffset) ? opts.specificOffset : zoneToUse.offset(tsNow), containsOrdinal = !isUndefined(normalized.ordinal), containsGregorYear = !isUndefined(normalized.year), containsGregorMD = !isUndefined(normalized.month) || !isUndefined(normalized.day), containsGregor = containsGregorYear || containsGregorMD, definiteWeekDef = normalized.weekYear || normalized.weekNumber;
    if ((containsGregor || containsOrdinal) && definiteWeekDef) {
      throw new ConflictingSpecificationError(
        "Can't mix weekYear/weekNumber units with year/month/day or ordinals"
      );
    }
    if (containsGregorMD && containsOrdinal) {
      throw new ConflictingSpecificationError("Can't mix ordinal dates with month/day");
    }
    const useWeekData = definiteWeekDef || normalized.weekday && !containsGregor;
    let units, defaultValues, objNow = tsToObj(tsNow, offsetProvis);
    if (useWeekData) {
      units = orderedWeekUnits;
      defaultValues = defaultWeekUnitValues;
      objNow = gregorianToWeek(objNow, minDaysInFirstWeek, startOfWeek);
    } else if (containsOrdinal) {
      units = orderedOrdinalUnits;
      defaultValues = defaultOrdinalUnitValues;
      objNow = gregorianToOrdinal(objNow);
    } else {
      units = orderedUnits;
      defaultValues = defaultUnitValues;
    }
    let foundFirst = false;
    for (const u of units) {
      const v = normalized[u];
      if (!isUndefined(v)) {
        foundFirst = true;
      } else if (foundFirst) {
        normalized[u] = defaultValues[u];
      } else {
        normalized[u] = objNow[u];
      }
    }
    const higherOrderInvalid = useWeekData ? hasInvalidWeekData(normalized, minDaysInFirstWeek, startOfWeek) : containsOrdinal ? hasInvalidOrdinalData(normalized) : hasInvalidGregorianData(normalized), invalid = higherOrderInvalid || hasInvalidTimeData(normalized);
    if (invalid) {
      return _DateTime.invalid(invalid);
    }
    const gregorian = useWeekData ? weekToGregorian(normalized, minDaysInFirstWeek, startOfWeek) : containsOrdinal ? ordinalToGregorian(normalized) : normalized, [tsFinal, offsetFinal] = objToTS(gregorian, offsetProvis, zoneToUse), inst = new _DateTime({
      ts: tsFinal,
      zone: zoneToUse,
      o: offsetFinal,
      loc
    });
    if (normalized.weekday && containsGregor && obj.weekday !== inst.weekday) {
      return _DateTime.invalid(
        "mismatched weekday",
        `you can't specify both a weekday of ${normalized.weekday} and a date of ${inst.toISO()}`
      );
    }
    if (!inst.isValid) {
      return _DateTime.invalid(inst.invalid);
    }
    return inst;
  }
  /**
   * Create a DateTime from an ISO 8601 string
   * @param {string} text - the ISO string
   * @param {Object} opts - options to affect the creation
   * @param {string|Zone} [opts.zone='local'] - use this zone if no offset is specified in the input string itself. Will also convert the time to this zone
   * @param {boolean} [opts.setZone=false] - override the zone with a fixed-offset zone specified in the string itself, if it specifies one
   * @param {string} [opts.locale='system's locale'] - a locale to set on the resulting DateTime instance
   * @param {string} [opts.outputCalendar] - the output calendar to set on the resulting DateTime instance
   * @param {string} [opts.numberingSystem] - the numbering system to set on the resulting DateTime instance
   * @param {string} [opts.weekSettings] - the week settings to set on the resulting DateTime instance
   * @example DateTime.fromISO('2016-05-25T09:08:34.123')
   * @example DateTime.fromISO('2016-05-25T09:08:34.123+06:00')
   * @example DateTime.fromISO('2016-05-25T09:08:34.123+06:00', {setZone: true})
   * @example DateTime.fromISO('2016-05-25T09:08:34.123', {zone: 'utc'})
   * @example DateTime.fromISO('2016-W05-4')
   * @return {DateTime}
   */
  static fromISO(text2, opts = {}) {
    const [vals, parsedZone] = parseISODate(text2);
    return parseDataToDateTime(vals, parsedZone, opts, "ISO 8601", text2);
  }
  /**
   * Create a DateTime from an RFC 2822 string
   * @param {string} text - the RFC 2822 string
   * @param {Object} opts - options to affect the creation
   * @param {string|Zone} [opts.zone='local'] - convert the time to this zone. Since the offset is always specified in the string itself, this has no effect on the interpretation of string, merely the zone the resulting DateTime is expressed in.
   * @param {boolean} [opts.setZone=false] - override the zone with a fixed-offset zone specified in the string itself, if it specifies one
   * @param {string} [opts.locale='system's locale'] - a locale to set on the resulting DateTime instance
   * @param {string} opts.outputCalendar - the output calendar to set on the resulting DateTime instance
   * @param {string} opts.numberingSystem - the numbering system to set on the resulting DateTime instance
   * @param {string} opts.weekSettings - the week settings to set on the resulting DateTime instance
   * @example DateTime.fromRFC2822('25 Nov 2016 13:23:12 GMT')
   * @example DateTime.fromRFC2822('Fri, 25 Nov 2016 13:23:12 +0600')
   * @example DateTime.fromRFC2822('25 Nov 2016 13:23 Z')
   * @return {DateTime}
   */
  static fromRFC2822(text2, opts = {}) {
    const [vals, parsedZone] = parseRFC2822Date(text2);
    return parseDataToDateTime(vals, parsedZone, opts, "RFC 2822", text2);
  }
  /**
   * Create a DateTime from an HTTP header date
   * @see https://www.w3.org/Protocols/rfc2616/rfc2616-sec3.html#sec3.3.1
   * @param {string} text - the HTTP header date
   * @param {Object} opts - options to affect the creation
   * @param {string|Zone} [opts.zone='local'] - convert the time to this zone. Since HTTP dates are always in UTC, this has no effect on the interpretation of string, merely the zone the resulting DateTime is expressed in.
   * @param {boolean} [opts.setZone=false] - override the zone with the fixed-offset zone specified in the string. For HTTP dates, this is always UTC, so this option is equivalent to setting the `zone` option to 'utc', but this option is included for consistency with similar methods.
   * @param {string} [opts.locale='system's locale'] - a locale to set on the resulting DateTime instance
   * @param {string} opts.outputCalendar - the output calendar to set on the resulting DateTime instance
   * @param {string} opts.numberingSystem - the numbering system to set on the resulting DateTime instance
   * @param {string} opts.weekSettings - the week settings to set on the resulting DateTime instance
   * @example DateTime.fromHTTP('Sun, 06 Nov 1994 08:49:37 GMT')
   * @example DateTime.fromHTTP('Sunday, 06-Nov-94 08:49:37 GMT')
   * @example DateTime.fromHTTP('Sun Nov  6 08:49:37 1994')
   * @return {DateTime}
   */
  static fromHTTP(text2, opts = {}) {
    const [vals, parsedZone] = parseHTTPDate(text2);
    return parseDataToDateTime(vals, parsedZone, opts, "HTTP", opts);
  }
  /**
   * Create a DateTime from an input string and format string.
   * Defaults to en-US if no locale has been specified, regardless of the system's locale. For a table of tokens and their interpretations, see [here](https://moment.github.io/luxon/#/parsing?id=table-of-tokens).
   * @param {string} text - the string to parse
   * @param {string} fmt - the format the string is expected to be in (see the link below for the formats)
   * @param {Object} opts - options to affect the creation
   * @param {string|Zone} [opts.zone='local'] - use this zone if no offset is specified in the input string itself. Will also convert the DateTime to this zone
   * @param {boolean} [opts.setZone=false] - override the zone with a zone specified in the string itself, if it specifies one
   * @param {string} [opts.locale='en-US'] - a locale string to use when parsing. Will also set the DateTime to this locale
   * @param {string} opts.numberingSystem - the numbering system to use when parsing. Will also set the resulting DateTime to this numbering system
   * @param {string} opts.weekSettings - the week settings to set on the resulting DateTime instance
   * @param {string} opts.outputCalendar - the output calendar to set on the resulting DateTime instance
   * @return {DateTime}
   */
  static fromFormat(text2, fmt, opts = {}) {
    if (isUndefined(text2) || isUndefined(fmt)) {
      throw new InvalidArgumentError("fromFormat requires an input string and a format");
    }
    const { locale = null, numberingSystem = null } = opts, localeToUse = Locale.fromOpts({
      locale,
      numberingSystem,
      defaultToEN: true
    }), [vals, parsedZone, specificOffset, invalid] = parseFromTokens(localeToUse, text2, fmt);
    if (invalid) {
      return _DateTime.invalid(invalid);
    } else {
      return parseDataToDateTime(vals, parsedZone, opts, `format ${fmt}`, text2, specificOffset);
    }
  }
  /**
   * @deprecated use fromFormat instead
   */
  static fromString(text2, fmt, opts = {}) {
    return _DateTime.fromFormat(text2, fmt, opts);
  }
  /**
   * Create a DateTime from a SQL date, time, or datetime
   * Defaults to en-US if no locale has been specified, regardless of the system's locale
   * @param {string} text - the string to parse
   * @param {Object} opts - options to affect the creation
   * @param {string|Zone} [opts.zone='local'] - use this zone if no offset is specified in the input string itself. Will also convert the DateTime to this zone
   * @param {boolean} [opts.setZone=false] - override the zone with a zone specified in the string itself, if it specifies one
   * @param {string} [opts.locale='en-US'] - a locale string to use when parsing. Will also set the DateTime to this locale
   * @param {string} opts.numberingSystem - the numbering system to use when parsing. Will also set the resulting DateTime to this numbering system
   * @param {string} opts.weekSettings - the week settings to set on the resulting DateTime instance
   * @param {string} opts.outputCalendar - the output calendar to set on the resulting DateTime instance
   * @example DateTime.fromSQL('2017-05-15')
   * @example DateTime.fromSQL('2017-05-15 09:12:34')
   * @example DateTime.fromSQL('2017-05-15 09:12:34.342')
   * @example DateTime.fromSQL('2017-05-15 09:12:34.342+06:00')
   * @example DateTime.fromSQL('2017-05-15 09:12:34.342 America/Los_Angeles')
   * @example DateTime.fromSQL('2017-05-15 09:12:34.342 America/Los_Angeles', { setZone: true })
   * @example DateTime.fromSQL('2017-05-15 09:12:34.342', { zone: 'America/Los_Angeles' })
   * @example DateTime.fromSQL('09:12:34.342')
   * @return {DateTime}
   */
  static fromSQL(text2, opts = {}) {
    const [vals, parsedZone] = parseSQL(text2);
    return parseDataToDateTime(vals, parsedZone, opts, "SQL", text2);
  }
  /**
   * Create an invalid DateTime.
   * @param {string} reason - simple string of why this DateTime is invalid. Should not contain parameters or anything else data-dependent.
   * @param {string} [explanation=null] - longer explanation, may include parameters and other useful debugging information
   * @return {DateTime}
   */
  static invalid(reason, explanation = null) {
    if (!reason) {
      throw new InvalidArgumentError("need to specify a reason the DateTime is invalid");
    }
    const invalid = reason instanceof Invalid ? reason : new Invalid(reason, explanation);
    if (Settings.throwOnInvalid) {
      throw new InvalidDateTimeError(invalid);
    } else {
      return new _DateTime({ invalid });
    }
  }
  /**
   * Check if an object is an instance of DateTime. Works across context boundaries
   * @param {object} o
   * @return {boolean}
   */
  static isDateTime(o) {
    return o && o.isLuxonDateTime || false;
  }
  /**
   * Produce the format string for a set of options
   * @param formatOpts
   * @param localeOpts
   * @returns {string}
   */
  static parseFormatForOpts(formatOpts, localeOpts = {}) {
    const tokenList = formatOptsToTokens(formatOpts, Locale.fromObject(localeOpts));
    return !tokenList ? null : tokenList.map((t) => t ? t.val : null).join("");
  }
  /**
   * Produce the the fully expanded format token for the locale
   * Does NOT quote characters, so quoted tokens will not round trip correctly
   * @param fmt
   * @param localeOpts
   * @returns {string}
   */
  static expandFormat(fmt, localeOpts = {}) {
    const expanded = expandMacroTokens(Formatter.parseFormat(fmt), Locale.fromObject(localeOpts));
    return expanded.map((t) => t.val).join("");
  }
  static resetCache() {
    zoneOffsetTs = void 0;
    zoneOffsetGuessCache.clear();
  }
  // INFO
  /**
   * Get the value of unit.
   * @param {string} unit - a unit such as 'minute' or 'day'
   * @example DateTime.local(2017, 7, 4).get('month'); //=> 7
   * @example DateTime.local(2017, 7, 4).get('day'); //=> 4
   * @return {number}
   */
  get(unit3) {
    return this[unit3];
  }
  /**
   * Returns whether the DateTime is valid. Invalid DateTimes occur when:
   * * The DateTime was created from invalid calendar information, such as the 13th month or February 30
   * * The DateTime was created by an operation on another invalid date
   * @type {boolean}
   */
  get isValid() {
    return this.invalid === null;
  }
  /**
   * Returns an error code if this DateTime is invalid, or null if the DateTime is valid
   * @type {string}
   */
  get invalidReason() {
    return this.invalid ? this.invalid.reason : null;
  }
  /**
   * Returns an explanation of why this DateTime became invalid, or null if the DateTime is valid
   * @type {string}
   */
  get invalidExplanation() {
    return this.invalid ? this.invalid.explanation : null;
  }
  /**
   * Get the locale of a DateTime, such 'en-GB'. The locale is used when formatting the DateTime
   *
   * @type {string}
   */
  get locale() {
    return this.isValid ? this.loc.locale : null;
  }
  /**
   * Get the numbering system of a DateTime, such 'beng'. The numbering system is used when formatting the DateTime
   *
   * @type {string}
   */
  get numberingSystem() {
    return this.isValid ? this.loc.numberingSystem : null;
  }
  /**
   * Get the output calendar of a DateTime, such 'islamic'. The output calendar is used when formatting the DateTime
   *
   * @type {string}
   */
  get outputCalendar() {
    return this.isValid ? this.loc.outputCalendar : null;
  }
  /**
   * Get the time zone associated with this DateTime.
   * @type {Zone}
   */
  get zone() {
    return this._zone;
  }
  /**
   * Get the name of the time zone.
   * @type {string}
   */
  get zoneName() {
    return this.isValid ? this.zone.name : null;
  }
  /**
   * Get the year
   * @example DateTime.local(2017, 5, 25).year //=> 2017
   * @type {number}
   */
  get year() {
    return this.isValid ? this.c.year : NaN;
  }
  /**
   * Get the quarter
   * @example DateTime.local(2017, 5, 25).quarter //=> 2
   * @type {number}
   */
  get quarter() {
    return this.isValid ? Math.ceil(this.c.month / 3) : NaN;
  }
  /**
   * Get the month (1-12).
   * @example DateTime.local(2017, 5, 25).month //=> 5
   * @type {number}
   */
  get month() {
    return this.isValid ? this.c.month : NaN;
  }
  /**
   * Get the day of the month (1-30ish).
   * @example DateTime.local(2017, 5, 25).day //=> 25
   * @type {number}
   */
  get day() {
    return this.isValid ? this.c.day : NaN;
  }
  /**
   * Get the hour of the day (0-23).
   * @example DateTime.local(2017, 5, 25, 9).hour //=> 9
   * @type {number}
   */
  get hour() {
    return this.isValid ? this.c.hour : NaN;
  }
  /**
   * Get the minute of the hour (0-59).
   * @example DateTime.local(2017, 5, 25, 9, 30).minute //=> 30
   * @type {number}
   */
  get minute() {
    return this.isValid ? this.c.minute : NaN;
  }
  /**
   * Get the second of the minute (0-59).
   * @example DateTime.local(2017, 5, 25, 9, 30, 52).second //=> 52
   * @type {number}
   */
  get second() {
    return this.isValid ? this.c.second : NaN;
  }
  /**
   * Get the millisecond of the second (0-999).
   * @example DateTime.local(2017, 5, 25, 9, 30, 52, 654).millisecond //=> 654
   * @type {number}
   */
  get millisecond() {
    return this.isValid ? this.c.millisecond : NaN;
  }
  /**
   * Get the week year
   * @see https://en.wikipedia.org/wiki/ISO_week_date
   * @example DateTime.local(2014, 12, 31).weekYear //=> 2015
   * @type {number}
   */
  get weekYear() {
    return this.isValid ? possiblyCachedWeekData(this).weekYear : NaN;
  }
  /**
   * Get the week number of the week year (1-52ish).
   * @see https://en.wikipedia.org/wiki/ISO_week_date
   * @example DateTime.local(2017, 5, 25).weekNumber //=> 21
   * @type {number}
   */
  get weekNumber() {
    return this.isValid ? possiblyCachedWeekData(this).weekNumber : NaN;
  }
  /**
   * Get the day of the week.
   * 1 is Monday and 7 is Sunday
   * @see https://en.wikipedia.org/wiki/ISO_week_date
   * @example DateTime.local(2014, 11, 31).weekday //=> 4
   * @type {number}
   */
  get weekday() {
    return this.isValid ? possiblyCachedWeekData(this).weekday : NaN;
  }
  /**
   * Returns true if this date is on a weekend according to the locale, false otherwise
   * @returns {boolean}
   */
  get isWeekend() {
    return this.isValid && this.loc.getWeekendDays().includes(this.weekday);
  }
  /**
   * Get the day of the week according to the locale.
   * 1 is the first day of the week and 7 is the last day of the week.
   * If the locale assigns Sunday as the first day of the week, then a date which is a Sunday will return 1,
   * @returns {number}
   */
  get localWeekday() {
    return this.isValid ? possiblyCachedLocalWeekData(this).weekday : NaN;
  }
  /**
   * Get the week number of the week year according to the locale. Different locales assign week numbers differently,
   * because the week can start on different days of the week (see localWeekday) and because a different number of days
   * is required for a week to count as the first week of a year.
   * @returns {number}
   */
  get localWeekNumber() {
    return this.isValid ? possiblyCachedLocalWeekData(this).weekNumber : NaN;
  }
  /**
   * Get the week year according to the locale. Different locales assign week numbers (and therefor week years)
   * differently, see localWeekNumber.
   * @returns {number}
   */
  get localWeekYear() {
    return this.isValid ? possiblyCachedLocalWeekData(this).weekYear : NaN;
  }
  /**
   * Get the ordinal (meaning the day of the year)
   * @example DateTime.local(2017, 5, 25).ordinal //=> 145
   * @type {number|DateTime}
   */
  get ordinal() {
    return this.isValid ? gregorianToOrdinal(this.c).ordinal : NaN;
  }
  /**
   * Get the human readable short month name, such as 'Oct'.
   * Defaults to the system's locale if no locale has been specified
   * @example DateTime.local(2017, 10, 30).monthShort //=> Oct
   * @type {string}
   */
  get monthShort() {
    return this.isValid ? Info.months("short", { locObj: this.loc })[this.month - 1] : null;
  }
  /**
   * Get the human readable long month name, such as 'October'.
   * Defaults to the system's locale if no locale has been specified
   * @example DateTime.local(2017, 10, 30).monthLong //=> October
   * @type {string}
   */
  get monthLong() {
    return this.isValid ? Info.months("long", { locObj: this.loc })[this.month - 1] : null;
  }
  /**
   * Get the human readable short weekday, such as 'Mon'.
   * Defaults to the system's locale if no locale has been specified
   * @example DateTime.local(2017, 10, 30).weekdayShort //=> Mon
   * @type {string}
   */
  get weekdayShort() {
    return this.isValid ? Info.weekdays("short", { locObj: this.loc })[this.weekday - 1] : null;
  }
  /**
   * Get the human readable long weekday, such as 'Monday'.
   * Defaults to the system's locale if no locale has been specified
   * @example DateTime.local(2017, 10, 30).weekdayLong //=> Monday
   * @type {string}
   */
  get weekdayLong() {
    return this.isValid ? Info.weekdays("long", { locObj: this.loc })[this.weekday - 1] : null;
  }
  /**
   * Get the UTC offset of this DateTime in minutes
   * @example DateTime.now().offset //=> -240
   * @example DateTime.utc().offset //=> 0
   * @type {number}
   */
  get offset() {
    return this.isValid ? +this.o : NaN;
  }
  /**
   * Get the short human name for the zone's current offset, for example "EST" or "EDT".
   * Defaults to the system's locale if no locale has been specified
   * @type {string}
   */
  get offsetNameShort() {
    if (this.isValid) {
      return this.zone.offsetName(this.ts, {
        format: "short",
        locale: this.locale
      });
    } else {
      return null;
    }
  }
  /**
   * Get the long human name for the zone's current offset, for example "Eastern Standard Time" or "Eastern Daylight Time".
   * Defaults to the system's locale if no locale has been specified
   * @type {string}
   */
  get offsetNameLong() {
    if (this.isValid) {
      return this.zone.offsetName(this.ts, {
        format: "long",
        locale: this.locale
      });
    } else {
      return null;
    }
  }
  /**
   * Get whether this zone's offset ever changes, as in a DST.
   * @type {boolean}
   */
  get isOffsetFixed() {
    return this.isValid ? this.zone.isUniversal : null;
  }
  /**
   * Get whether the DateTime is in a DST.
   * @type {boolean}
   */
  get isInDST() {
    if (this.isOffsetFixed) {
      return false;
    } else {
      return this.offset > this.set({ month: 1, day: 1 }).offset || this.offset > this.set({ month: 5 }).offset;
    }
  }
  /**
   * Get those DateTimes which have the same local time as this DateTime, but a different offset from UTC
   * in this DateTime's zone. During DST changes local time can be ambiguous, for example
   * `2023-10-29T02:30:00` in `Europe/Berlin` can have offset `+01:00` or `+02:00`.
   * This method will return both possible DateTimes if this DateTime's local time is ambiguous.
   * @returns {DateTime[]}
   */
  getPossibleOffsets() {
    if (!this.isValid || this.isOffsetFixed) {
      return [this];
    }
    const dayMs = 864e5;
    const minuteMs = 6e4;
    const localTS = objToLocalTS(this.c);
    const oEarlier = this.zone.offset(localTS - dayMs);
    const oLater = this.zone.offset(localTS + dayMs);
    const o1 = this.zone.offset(localTS - oEarlier * minuteMs);
    const o2 = this.zone.offset(localTS - oLater * minuteMs);
    if (o1 === o2) {
      return [this];
    }
    const ts1 = localTS - o1 * minuteMs;
    const ts2 = localTS - o2 * minuteMs;
    const c1 = tsToObj(ts1, o1);
    const c2 = tsToObj(ts2, o2);
    if (c1.hour === c2.hour && c1.minute === c2.minute && c1.second === c2.second && c1.millisecond === c2.millisecond) {
      return [clone(this, { ts: ts1 }), clone(this, { ts: ts2 })];
    }
    return [this];
  }
  /**
   * Returns true if this DateTime is in a leap year, false otherwise
   * @example DateTime.local(2016).isInLeapYear //=> true
   * @example DateTime.local(2013).isInLeapYear //=> false
   * @type {boolean}
   */
  get isInLeapYear() {
    return isLeapYear(this.year);
  }
  /**
   * Returns the number of days in this DateTime's month
   * @example DateTime.local(2016, 2).daysInMonth //=> 29
   * @example DateTime.local(2016, 3).daysInMonth //=> 31
   * @type {number}
   */
  get daysInMonth() {
    return daysInMonth(this.year, this.month);
  }
  /**
   * Returns the number of days in this DateTime's year
   * @example DateTime.local(2016).daysInYear //=> 366
   * @example DateTime.local(2013).daysInYear //=> 365
   * @type {number}
   */
  get daysInYear() {
    return this.isValid ? daysInYear(this.year) : NaN;
  }
  /**
   * Returns the number of weeks in this DateTime's year
   * @see https://en.wikipedia.org/wiki/ISO_week_date
   * @example DateTime.local(2004).weeksInWeekYear //=> 53
   * @example DateTime.local(2013).weeksInWeekYear //=> 52
   * @type {number}
   */
  get weeksInWeekYear() {
    return this.isValid ? weeksInWeekYear(this.weekYear) : NaN;
  }
  /**
   * Returns the number of weeks in this DateTime's local week year
   * @example DateTime.local(2020, 6, {locale: 'en-US'}).weeksInLocalWeekYear //=> 52
   * @example DateTime.local(2020, 6, {locale: 'de-DE'}).weeksInLocalWeekYear //=> 53
   * @type {number}
   */
  get weeksInLocalWeekYear() {
    return this.isValid ? weeksInWeekYear(
      this.localWeekYear,
      this.loc.getMinDaysInFirstWeek(),
      this.loc.getStartOfWeek()
    ) : NaN;
  }
  /**
   * Returns the resolved Intl options for this DateTime.
   * This is useful in understanding the behavior of formatting methods
   * @param {Object} opts - the same options as toLocaleString
   * @return {Object}
   */
  resolvedLocaleOptions(opts = {}) {
    const { locale, numberingSystem, calendar } = Formatter.create(
      this.loc.clone(opts),
      opts
    ).resolvedOptions(this);
    return { locale, numberingSystem, outputCalendar: calendar };
  }
  // TRANSFORM
  /**
   * "Set" the DateTime's zone to UTC. Returns a newly-constructed DateTime.
   *
   * Equivalent to {@link DateTime#setZone}('utc')
   * @param {number} [offset=0] - optionally, an offset from UTC in minutes
   * @param {Object} [opts={}] - options to pass to `setZone()`
   * @return {DateTime}
   */
  toUTC(offset2 = 0, opts = {}) {
    return this.setZone(FixedOffsetZone.instance(offset2), opts);
  }
  /**
   * "Set" the DateTime's zone to the host's local zone. Returns a newly-constructed DateTime.
   *
   * Equivalent to `setZone('local')`
   * @return {DateTime}
   */
  toLocal() {
    return this.setZone(Settings.defaultZone);
  }
  /**
   * "Set" the DateTime's zone to specified zone. Returns a newly-constructed DateTime.
   *
   * By default, the setter keeps the underlying time the same (as in, the same timestamp), but the new instance will report different local times and consider DSTs when making computations, as with {@link DateTime#plus}. You may wish to use {@link DateTime#toLocal} and {@link DateTime#toUTC} which provide simple convenience wrappers for commonly used zones.
   * @param {string|Zone} [zone='local'] - a zone identifier. As a string, that can be any IANA zone supported by the host environment, or a fixed-offset name of the form 'UTC+3', or the strings 'local' or 'utc'. You may also supply an instance of a {@link DateTime#Zone} class.
   * @param {Object} opts - options
   * @param {boolean} [opts.keepLocalTime=false] - If true, adjust the underlying time so that the local time stays the same, but in the target zone. You should rarely need this.
   * @return {DateTime}
   */
  setZone(zone, { keepLocalTime = false, keepCalendarTime = false } = {}) {
    zone = normalizeZone(zone, Settings.defaultZone);
    if (zone.equals(this.zone)) {
      return this;
    } else if (!zone.isValid) {
      return _DateTime.invalid(unsupportedZone(zone));
    } else {
      let newTS = this.ts;
      if (keepLocalTime || keepCalendarTime) {
        const offsetGuess = zone.offset(this.ts);
        const asObj = this.toObject();
        [newTS] = objToTS(asObj, offsetGuess, zone);
      }
      return clone(this, { ts: newTS, zone });
    }
  }
  /**
   * "Set" the locale, numberingSystem, or outputCalendar. Returns a newly-constructed DateTime.
   * @param {Object} properties - the properties to set
   * @example DateTime.local(2017, 5, 25).reconfigure({ locale: 'en-GB' })
   * @return {DateTime}
   */
  reconfigure({ locale, numberingSystem, outputCalendar } = {}) {
    const loc = this.loc.clone({ locale, numberingSystem, outputCalendar });
    return clone(this, { loc });
  }
  /**
   * "Set" the locale. Returns a newly-constructed DateTime.
   * Just a convenient alias for reconfigure({ locale })
   * @example DateTime.local(2017, 5, 25).setLocale('en-GB')
   * @return {DateTime}
   */
  setLocale(locale) {
    return this.reconfigure({ locale });
  }
  /**
   * "Set" the values of specified units. Returns a newly-constructed DateTime.
   * You can only set units with this method; for "setting" metadata, see {@link DateTime#reconfigure} and {@link DateTime#setZone}.
   *
   * This method also supports setting locale-based week units, i.e. `localWeekday`, `localWeekNumber` and `localWeekYear`.
   * They cannot be mixed with ISO-week units like `weekday`.
   * @param {Object} values - a mapping of units to numbers
   * @example dt.set({ year: 2017 })
   * @example dt.set({ hour: 8, minute: 30 })
   * @example dt.set({ weekday: 5 })
   * @example dt.set({ year: 2005, ordinal: 234 })
   * @return {DateTime}
   */
  set(values) {
    if (!this.isValid) return this;
    const normalized = normalizeObject(values, normalizeUnitWithLocalWeeks);
    const { minDaysInFirstWeek, startOfWeek } = usesLocalWeekValues(normalized, this.loc);
    const settingWeekStuff = !isUndefined(normalized.weekYear) || !isUndefined(normalized.weekNumber) || !isUndefined(normalized.weekday), containsOrdinal = !isUndefined(normalized.ordinal), containsGregorYear = !isUndefined(normalized.year), containsGregorMD = !isUndefined(normalized.month) || !isUndefined(normalized.day), containsGregor = containsGregorYear || containsGregorMD, definiteWeekDef = normalized.weekYear || normalized.weekNumber;
    if ((containsGregor || containsOrdinal) && definiteWeekDef) {
      throw new ConflictingSpecificationError(
        "Can't mix weekYear/weekNumber units with year/month/day or ordinals"
      );
    }
    if (containsGregorMD && containsOrdinal) {
      throw new ConflictingSpecificationError("Can't mix ordinal dates with month/day");
    }
    let mixed;
    if (settingWeekStuff) {
      mixed = weekToGregorian(
        { ...gregorianToWeek(this.c, minDaysInFirstWeek, startOfWeek), ...normalized },
        minDaysInFirstWeek,
        startOfWeek
      );
    } else if (!isUndefined(normalized.ordinal)) {
      mixed = ordinalToGregorian({ ...gregorianToOrdinal(this.c), ...normalized });
    } else {
      mixed = { ...this.toObject(), ...normalized };
      if (isUndefined(normalized.day)) {
        mixed.day = Math.min(daysInMonth(mixed.year, mixed.month), mixed.day);
      }
    }
    const [ts, o] = objToTS(mixed, this.o, this.zone);
    return clone(this, { ts, o });
  }
  /**
   * Add a period of time to this DateTime and return the resulting DateTime
   *
   * Adding hours, minutes, seconds, or milliseconds increases the timestamp by the right number of milliseconds. Adding days, months, or years shifts the calendar, accounting for DSTs and leap years along the way. Thus, `dt.plus({ hours: 24 })` may result in a different time than `dt.plus({ days: 1 })` if there's a DST shift in between.
   * @param {Duration|Object|number} duration - The amount to add. Either a Luxon Duration, a number of milliseconds, the object argument to Duration.fromObject()
   * @example DateTime.now().plus(123) //~> in 123 milliseconds
   * @example DateTime.now().plus({ minutes: 15 }) //~> in 15 minutes
   * @example DateTime.now().plus({ days: 1 }) //~> this time tomorrow
   * @example DateTime.now().plus({ days: -1 }) //~> this time yesterday
   * @example DateTime.now().plus({ hours: 3, minutes: 13 }) //~> in 3 hr, 13 min
   * @example DateTime.now().plus(Duration.fromObject({ hours: 3, minutes: 13 })) //~> in 3 hr, 13 min
   * @return {DateTime}
   */
  plus(duration3) {
    if (!this.isValid) return this;
    const dur = Duration.fromDurationLike(duration3);
    return clone(this, adjustTime(this, dur));
  }
  /**
   * Subtract a period of time to this DateTime and return the resulting DateTime
   * See {@link DateTime#plus}
   * @param {Duration|Object|number} duration - The amount to subtract. Either a Luxon Duration, a number of milliseconds, the object argument to Duration.fromObject()
   @return {DateTime}
   */
  minus(duration3) {
    if (!this.isValid) return this;
    const dur = Duration.fromDurationLike(duration3).negate();
    return clone(this, adjustTime(this, dur));
  }
  /**
   * "Set" this DateTime to the beginning of a unit of time.
   * @param {string} unit - The unit to go to the beginning of. Can be 'year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second', or 'millisecond'.
   * @param {Object} opts - options
   * @param {boolean} [opts.useLocaleWeeks=false] - If true, use weeks based on the locale, i.e. use the locale-dependent start of the week
   * @example DateTime.local(2014, 3, 3).startOf('month').toISODate(); //=> '2014-03-01'
   * @example DateTime.local(2014, 3, 3).startOf('year').toISODate(); //=> '2014-01-01'
   * @example DateTime.local(2014, 3, 3).startOf('week').toISODate(); //=> '2014-03-03', weeks always start on Mondays
   * @example DateTime.local(2014, 3, 3, 5, 30).startOf('day').toISOTime(); //=> '00:00.000-05:00'
   * @example DateTime.local(2014, 3, 3, 5, 30).startOf('hour').toISOTime(); //=> '05:00:00.000-05:00'
   * @return {DateTime}
   */
  startOf(unit3, { useLocaleWeeks = false } = {}) {
    if (!this.isValid) return this;
    const o = {}, normalizedUnit = Duration.normalizeUnit(unit3);
    switch (normalizedUnit) {
      case "years":
        o.month = 1;
      // falls through
      case "quarters":
      case "months":
        o.day = 1;
      // falls through
      case "weeks":
      case "days":
        o.hour = 0;
      // falls through
      case "hours":
        o.minute = 0;
      // falls through
      case "minutes":
        o.second = 0;
      // falls through
      case "seconds":
        o.millisecond = 0;
        break;
    }
    if (normalizedUnit === "weeks") {
      if (useLocaleWeeks) {
        const startOfWeek = this.loc.getStartOfWeek();
        const { weekday } = this;
        if (weekday < startOfWeek) {
          o.weekNumber = this.weekNumber - 1;
        }
        o.weekday = startOfWeek;
      } else {
        o.weekday = 1;
      }
    }
    if (normalizedUnit === "quarters") {
      const q = Math.ceil(this.month / 3);
      o.month = (q - 1) * 3 + 1;
    }
    return this.set(o);
  }
  /**
   * "Set" this DateTime to the end (meaning the last millisecond) of a unit of time
   * @param {string} unit - The unit to go to the end of. Can be 'year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second', or 'millisecond'.
   * @param {Object} opts - options
   * @param {boolean} [opts.useLocaleWeeks=false] - If true, use weeks based on the locale, i.e. use the locale-dependent start of the week
   * @example DateTime.local(2014, 3, 3).endOf('month').toISO(); //=> '2014-03-31T23:59:59.999-05:00'
   * @example DateTime.local(2014, 3, 3).endOf('year').toISO(); //=> '2014-12-31T23:59:59.999-05:00'
   * @example DateTime.local(2014, 3, 3).endOf('week').toISO(); // => '2014-03-09T23:59:59.999-05:00', weeks start on Mondays
   * @example DateTime.local(2014, 3, 3, 5, 30).endOf('day').toISO(); //=> '2014-03-03T23:59:59.999-05:00'
   * @example DateTime.local(2014, 3, 3, 5, 30).endOf('hour').toISO(); //=> '2014-03-03T05:59:59.999-05:00'
   * @return {DateTime}
   */
  endOf(unit3, opts) {
    return this.isValid ? this.plus({ [unit3]: 1 }).startOf(unit3, opts).minus(1) : this;
  }
  // OUTPUT
  /**
   * Returns a string representation of this DateTime formatted according to the specified format string.
   * **You may not want this.** See {@link DateTime#toLocaleString} for a more flexible formatting tool. For a table of tokens and their interpretations, see [here](https://moment.github.io/luxon/#/formatting?id=table-of-tokens).
   * Defaults to en-US if no locale has been specified, regardless of the system's locale.
   * @param {string} fmt - the format string
   * @param {Object} opts - opts to override the configuration options on this DateTime
   * @example DateTime.now().toFormat('yyyy LLL dd') //=> '2017 Apr 22'
   * @example DateTime.now().setLocale('fr').toFormat('yyyy LLL dd') //=> '2017 avr. 22'
   * @example DateTime.now().toFormat('yyyy LLL dd', { locale: "fr" }) //=> '2017 avr. 22'
   * @example DateTime.now().toFormat("HH 'hours and' mm 'minutes'") //=> '20 hours and 55 minutes'
   * @return {string}
   */
  toFormat(fmt, opts = {}) {
    return this.isValid ? Formatter.create(this.loc.redefaultToEN(opts)).formatDateTimeFromString(this, fmt) : INVALID2;
  }
  /**
   * Returns a localized string representing this date. Accepts the same options as the Intl.DateTimeFormat constructor and any presets defined by Luxon, such as `DateTime.DATE_FULL` or `DateTime.TIME_SIMPLE`.
   * The exact behavior of this method is browser-specific, but in general it will return an appropriate representation
   * of the DateTime in the assigned locale.
   * Defaults to the system's locale if no locale has been specified
   * @see https://developer.mozilla.org/en-US/docs/Web/JavaScript/Reference/Global_Objects/DateTimeFormat
   * @param formatOpts {Object} - Intl.DateTimeFormat constructor options and configuration options
   * @param {Object} opts - opts to override the configuration options on this DateTime
   * @example DateTime.now().toLocaleString(); //=> 4/20/2017
   * @example DateTime.now().setLocale('en-gb').toLocaleString(); //=> '20/04/2017'
   * @example DateTime.now().toLocaleString(DateTime.DATE_FULL); //=> 'April 20, 2017'
   * @example DateTime.now().toLocaleString(DateTime.DATE_FULL, { locale: 'fr' }); //=> '28 août 2022'
   * @example DateTime.now().toLocaleString(DateTime.TIME_SIMPLE); //=> '11:32 AM'
   * @example DateTime.now().toLocaleString(DateTime.DATETIME_SHORT); //=> '4/20/2017, 11:32 AM'
   * @example DateTime.now().toLocaleString({ weekday: 'long', month: 'long', day: '2-digit' }); //=> 'Thursday, April 20'
   * @example DateTime.now().toLocaleString({ weekday: 'short', month: 'short', day: '2-digit', hour: '2-digit', minute: '2-digit' }); //=> 'Thu, Apr 20, 11:27 AM'
   * @example DateTime.now().toLocaleString({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }); //=> '11:32'
   * @return {string}
   */
  toLocaleString(formatOpts = DATE_SHORT, opts = {}) {
    return this.isValid ? Formatter.create(this.loc.clone(opts), formatOpts).formatDateTime(this) : INVALID2;
  }
  /**
   * Returns an array of format "parts", meaning individual tokens along with metadata. This is allows callers to post-process individual sections of the formatted output.
   * Defaults to the system's locale if no locale has been specified
   * @see https://developer.mozilla.org/en-US/docs/Web/JavaScript/Reference/Global_Objects/DateTimeFormat/formatToParts
   * @param opts {Object} - Intl.DateTimeFormat constructor options, same as `toLocaleString`.
   * @example DateTime.now().toLocaleParts(); //=> [
   *                                   //=>   { type: 'day', value: '25' },
   *                                   //=>   { type: 'literal', value: '/' },
   *                                   //=>   { type: 'month', value: '05' },
   *                                   //=>   { type: 'literal', value: '/' },
   *                                   //=>   { type: 'year', value: '1982' }
   *                                   //=> ]
   */
  toLocaleParts(opts = {}) {
    return this.isValid ? Formatter.create(this.loc.clone(opts), opts).formatDateTimeParts(this) : [];
  }
  /**
   * Returns an ISO 8601-compliant string representation of this DateTime
   * @param {Object} opts - options
   * @param {boolean} [opts.suppressMilliseconds=false] - exclude milliseconds from the format if they're 0
   * @param {boolean} [opts.suppressSeconds=false] - exclude seconds from the format if they're 0
   * @param {boolean} [opts.includeOffset=true] - include the offset, such as 'Z' or '-04:00'
   * @param {boolean} [opts.extendedZone=false] - add the time zone format extension
   * @param {string} [opts.format='extended'] - choose between the basic and extended format
   * @param {string} [opts.precision='milliseconds'] - truncate output to desired presicion: 'years', 'months', 'days', 'hours', 'minutes', 'seconds' or 'milliseconds'. When precision and suppressSeconds or suppressMilliseconds are used together, precision sets the maximum unit shown in the output, however seconds or milliseconds will still be suppressed if they are 0.
   * @example DateTime.utc(1983, 5, 25).toISO() //=> '1982-05-25T00:00:00.000Z'
   * @example DateTime.now().toISO() //=> '2017-04-22T20:47:05.335-04:00'
   * @example DateTime.now().toISO({ includeOffset: false }) //=> '2017-04-22T20:47:05.335'
   * @example DateTime.now().toISO({ format: 'basic' }) //=> '20170422T204705.335-0400'
   * @example DateTime.now().toISO({ precision: 'day' }) //=> '2017-04-22Z'
   * @example DateTime.now().toISO({ precision: 'minute' }) //=> '2017-04-22T20:47Z'
   * @return {string|null}
   */
  toISO({
    format = "extended",
    suppressSeconds = false,
    suppressMilliseconds = false,
    includeOffset = true,
    extendedZone = false,
    precision = "milliseconds"
  } = {}) {
    if (!this.isValid) {
      return null;
    }
    precision = normalizeUnit(precision);
    const ext = format === "extended";
    let c = toISODate(this, ext, precision);
    if (orderedUnits.indexOf(precision) >= 3) c += "T";
    c += toISOTime(
      this,
      ext,
      suppressSeconds,
      suppressMilliseconds,
      includeOffset,
      extendedZone,
      precision
    );
    return c;
  }
  /**
   * Returns an ISO 8601-compliant string representation of this DateTime's date component
   * @param {Object} opts - options
   * @param {string} [opts.format='extended'] - choose between the basic and extended format
   * @param {string} [opts.precision='day'] - truncate output to desired precision: 'years', 'months', or 'days'.
   * @example DateTime.utc(1982, 5, 25).toISODate() //=> '1982-05-25'
   * @example DateTime.utc(1982, 5, 25).toISODate({ format: 'basic' }) //=> '19820525'
   * @example DateTime.utc(1982, 5, 25).toISODate({ precision: 'month' }) //=> '1982-05'
   * @return {string|null}
   */
  toISODate({ format = "extended", precision = "day" } = {}) {
    if (!this.isValid) {
      return null;
    }
    return toISODate(this, format === "extended", normalizeUnit(precision));
  }
  /**
   * Returns an ISO 8601-compliant string representation of this DateTime's week date
   * @example DateTime.utc(1982, 5, 25).toISOWeekDate() //=> '1982-W21-2'
   * @return {string}
   */
  toISOWeekDate() {
    return toTechFormat(this, "kkkk-'W'WW-c");
  }
  /**
   * Returns an ISO 8601-compliant string representation of this DateTime's time component
   * @param {Object} opts - options
   * @param {boolean} [opts.suppressMilliseconds=false] - exclude milliseconds from the format if they're 0
   * @param {boolean} [opts.suppressSeconds=false] - exclude seconds from the format if they're 0
   * @param {boolean} [opts.includeOffset=true] - include the offset, such as 'Z' or '-04:00'
   * @param {boolean} [opts.extendedZone=true] - add the time zone format extension
   * @param {boolean} [opts.includePrefix=false] - include the `T` prefix
   * @param {string} [opts.format='extended'] - choose between the basic and extended format
   * @param {string} [opts.precision='milliseconds'] - truncate output to desired presicion: 'hours', 'minutes', 'seconds' or 'milliseconds'. When precision and suppressSeconds or suppressMilliseconds are used together, precision sets the maximum unit shown in the output, however seconds or milliseconds will still be suppressed if they are 0.
   * @example DateTime.utc().set({ hour: 7, minute: 34 }).toISOTime() //=> '07:34:19.361Z'
   * @example DateTime.utc().set({ hour: 7, minute: 34, seconds: 0, milliseconds: 0 }).toISOTime({ suppressSeconds: true }) //=> '07:34Z'
   * @example DateTime.utc().set({ hour: 7, minute: 34 }).toISOTime({ format: 'basic' }) //=> '073419.361Z'
   * @example DateTime.utc().set({ hour: 7, minute: 34 }).toISOTime({ includePrefix: true }) //=> 'T07:34:19.361Z'
   * @example DateTime.utc().set({ hour: 7, minute: 34, second: 56 }).toISOTime({ precision: 'minute' }) //=> '07:34Z'
   * @return {string}
   */
  toISOTime({
    suppressMilliseconds = false,
    suppressSeconds = false,
    includeOffset = true,
    includePrefix = false,
    extendedZone = false,
    format = "extended",
    precision = "milliseconds"
  } = {}) {
    if (!this.isValid) {
      return null;
    }
    precision = normalizeUnit(precision);
    let c = includePrefix && orderedUnits.indexOf(precision) >= 3 ? "T" : "";
    return c + toISOTime(
      this,
      format === "extended",
      suppressSeconds,
      suppressMilliseconds,
      includeOffset,
      extendedZone,
      precision
    );
  }
  /**
   * Returns an RFC 2822-compatible string representation of this DateTime
   * @example DateTime.utc(2014, 7, 13).toRFC2822() //=> 'Sun, 13 Jul 2014 00:00:00 +0000'
   * @example DateTime.local(2014, 7, 13).toRFC2822() //=> 'Sun, 13 Jul 2014 00:00:00 -0400'
   * @return {string}
   */
  toRFC2822() {
    return toTechFormat(this, "EEE, dd LLL yyyy HH:mm:ss ZZZ", false);
  }
  /**
   * Returns a string representation of this DateTime appropriate for use in HTTP headers. The output is always expressed in GMT.
   * Specifically, the string conforms to RFC 1123.
   * @see https://www.w3.org/Protocols/rfc2616/rfc2616-sec3.html#sec3.3.1
   * @example DateTime.utc(2014, 7, 13).toHTTP() //=> 'Sun, 13 Jul 2014 00:00:00 GMT'
   * @example DateTime.utc(2014, 7, 13, 19).toHTTP() //=> 'Sun, 13 Jul 2014 19:00:00 GMT'
   * @return {string}
   */
  toHTTP() {
    return toTechFormat(this.toUTC(), "EEE, dd LLL yyyy HH:mm:ss 'GMT'");
  }
  /**
   * Returns a string representation of this DateTime appropriate for use in SQL Date
   * @example DateTime.utc(2014, 7, 13).toSQLDate() //=> '2014-07-13'
   * @return {string|null}
   */
  toSQLDate() {
    if (!this.isValid) {
      return null;
    }
    return toISODate(this, true);
  }
  /**
   * Returns a string representation of this DateTime appropriate for use in SQL Time
   * @param {Object} opts - options
   * @param {boolean} [opts.includeZone=false] - include the zone, such as 'America/New_York'. Overrides includeOffset.
   * @param {boolean} [opts.includeOffset=true] - include the offset, such as 'Z' or '-04:00'
   * @param {boolean} [opts.includeOffsetSpace=true] - include the space between the time and the offset, such as '05:15:16.345 -04:00'
   * @example DateTime.utc().toSQL() //=> '05:15:16.345'
   * @example DateTime.now().toSQL() //=> '05:15:16.345 -04:00'
   * @example DateTime.now().toSQL({ includeOffset: false }) //=> '05:15:16.345'
   * @example DateTime.now().toSQL({ includeZone: false }) //=> '05:15:16.345 America/New_York'
   * @return {string}
   */
  toSQLTime({ includeOffset = true, includeZone = false, includeOffsetSpace = true } = {}) {
    let fmt = "HH:mm:ss.SSS";
    if (includeZone || includeOffset) {
      if (includeOffsetSpace) {
        fmt += " ";
      }
      if (includeZone) {
        fmt += "z";
      } else if (includeOffset) {
        fmt += "ZZ";
      }
    }
    return toTechFormat(this, fmt, true);
  }
  /**
   * Returns a string representation of this DateTime appropriate for use in SQL DateTime
   * @param {Object} opts - options
   * @param {boolean} [opts.includeZone=false] - include the zone, such as 'America/New_York'. Overrides includeOffset.
   * @param {boolean} [opts.includeOffset=true] - include the offset, such as 'Z' or '-04:00'
   * @param {boolean} [opts.includeOffsetSpace=true] - include the space between the time and the offset, such as '05:15:16.345 -04:00'
   * @example DateTime.utc(2014, 7, 13).toSQL() //=> '2014-07-13 00:00:00.000 Z'
   * @example DateTime.local(2014, 7, 13).toSQL() //=> '2014-07-13 00:00:00.000 -04:00'
   * @example DateTime.local(2014, 7, 13).toSQL({ includeOffset: false }) //=> '2014-07-13 00:00:00.000'
   * @example DateTime.local(2014, 7, 13).toSQL({ includeZone: true }) //=> '2014-07-13 00:00:00.000 America/New_York'
   * @return {string}
   */
  toSQL(opts = {}) {
    if (!this.isValid) {
      return null;
    }
    return `${this.toSQLDate()} ${this.toSQLTime(opts)}`;
  }
  /**
   * Returns a string representation of this DateTime appropriate for debugging
   * @return {string}
   */
  toString() {
    return this.isValid ? this.toISO() : INVALID2;
  }
  /**
   * Returns a string representation of this DateTime appropriate for the REPL.
   * @return {string}
   */
  [/* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom")]() {
    if (this.isValid) {
      return `DateTime { ts: ${this.toISO()}, zone: ${this.zone.name}, locale: ${this.locale} }`;
    } else {
      return `DateTime { Invalid, reason: ${this.invalidReason} }`;
    }
  }
  /**
   * Returns the epoch milliseconds of this DateTime. Alias of {@link DateTime#toMillis}
   * @return {number}
   */
  valueOf() {
    return this.toMillis();
  }
  /**
   * Returns the epoch milliseconds of this DateTime.
   * @return {number}
   */
  toMillis() {
    return this.isValid ? this.ts : NaN;
  }
  /**
   * Returns the epoch seconds (including milliseconds in the fractional part) of this DateTime.
   * @return {number}
   */
  toSeconds() {
    return this.isValid ? this.ts / 1e3 : NaN;
  }
  /**
   * Returns the epoch seconds (as a whole number) of this DateTime.
   * @return {number}
   */
  toUnixInteger() {
    return this.isValid ? Math.floor(this.ts / 1e3) : NaN;
  }
  /**
   * Returns an ISO 8601 representation of this DateTime appropriate for use in JSON.
   * @return {string}
   */
  toJSON() {
    return this.toISO();
  }
  /**
   * Returns a BSON serializable equivalent to this DateTime.
   * @return {Date}
   */
  toBSON() {
    return this.toJSDate();
  }
  /**
   * Returns a JavaScript object with this DateTime's year, month, day, and so on.
   * @param opts - options for generating the object
   * @param {boolean} [opts.includeConfig=false] - include configuration attributes in the output
   * @example DateTime.now().toObject() //=> { year: 2017, month: 4, day: 22, hour: 20, minute: 49, second: 42, millisecond: 268 }
   * @return {Object}
   */
  toObject(opts = {}) {
    if (!this.isValid) return {};
    const base = { ...this.c };
    if (opts.includeConfig) {
      base.outputCalendar = this.outputCalendar;
      base.numberingSystem = this.loc.numberingSystem;
      base.locale = this.loc.locale;
    }
    return base;
  }
  /**
   * Returns a JavaScript Date equivalent to this DateTime.
   * @return {Date}
   */
  toJSDate() {
    return new Date(this.isValid ? this.ts : NaN);
  }
  // COMPARE
  /**
   * Return the difference between two DateTimes as a Duration.
   * @param {DateTime} otherDateTime - the DateTime to compare this one to
   * @param {string|string[]} [unit=['milliseconds']] - the unit or array of units (such as 'hours' or 'days') to include in the duration.
   * @param {Object} opts - options that affect the creation of the Duration
   * @param {string} [opts.conversionAccuracy='casual'] - the conversion system to use
   * @example
   * var i1 = DateTime.fromISO('1982-05-25T09:45'),
   *     i2 = DateTime.fromISO('1983-10-14T10:30');
   * i2.diff(i1).toObject() //=> { milliseconds: 43807500000 }
   * i2.diff(i1, 'hours').toObject() //=> { hours: 12168.75 }
   * i2.diff(i1, ['months', 'days']).toObject() //=> { months: 16, days: 19.03125 }
   * i2.diff(i1, ['months', 'days', 'hours']).toObject() //=> { months: 16, days: 19, hours: 0.75 }
   * @return {Duration}
   */
  diff(otherDateTime, unit3 = "milliseconds", opts = {}) {
    if (!this.isValid || !otherDateTime.isValid) {
      return Duration.invalid("created by diffing an invalid DateTime");
    }
    const durOpts = { locale: this.locale, numberingSystem: this.numberingSystem, ...opts };
    const units = maybeArray(unit3).map(Duration.normalizeUnit), otherIsLater = otherDateTime.valueOf() > this.valueOf(), earlier = otherIsLater ? this : otherDateTime, later = otherIsLater ? otherDateTime : this, diffed = diff(earlier, later, units, durOpts);
    return otherIsLater ? diffed.negate() : diffed;
  }
  /**
   * Return the difference between this DateTime and right now.
   * See {@link DateTime#diff}
   * @param {string|string[]} [unit=['milliseconds']] - the unit or units units (such as 'hours' or 'days') to include in the duration
   * @param {Object} opts - options that affect the creation of the Duration
   * @param {string} [opts.conversionAccuracy='casual'] - the conversion system to use
   * @return {Duration}
   */
  diffNow(unit3 = "milliseconds", opts = {}) {
    return this.diff(_DateTime.now(), unit3, opts);
  }
  /**
   * Return an Interval spanning between this DateTime and another DateTime
   * @param {DateTime} otherDateTime - the other end point of the Interval
   * @return {Interval|DateTime}
   */
  until(otherDateTime) {
    return this.isValid ? Interval.fromDateTimes(this, otherDateTime) : this;
  }
  /**
   * Return whether this DateTime is in the same unit of time as another DateTime.
   * Higher-order units must also be identical for this function to return `true`.
   * Note that time zones are **ignored** in this comparison, which compares the **local** calendar time. Use {@link DateTime#setZone} to convert one of the dates if needed.
   * @param {DateTime} otherDateTime - the other DateTime
   * @param {string} unit - the unit of time to check sameness on
   * @param {Object} opts - options
   * @param {boolean} [opts.useLocaleWeeks=false] - If true, use weeks based on the locale, i.e. use the locale-dependent start of the week; only the locale of this DateTime is used
   * @example DateTime.now().hasSame(otherDT, 'day'); //~> true if otherDT is in the same current calendar day
   * @return {boolean}
   */
  hasSame(otherDateTime, unit3, opts) {
    if (!this.isValid) return false;
    const inputMs = otherDateTime.valueOf();
    const adjustedToZone = this.setZone(otherDateTime.zone, { keepLocalTime: true });
    return adjustedToZone.startOf(unit3, opts) <= inputMs && inputMs <= adjustedToZone.endOf(unit3, opts);
  }
  /**
   * Equality check
   * Two DateTimes are equal if and only if they represent the same millisecond, have the same zone and location, and are both valid.
   * To compare just the millisecond values, use `+dt1 === +dt2`.
   * @param {DateTime} other - the other DateTime
   * @return {boolean}
   */
  equals(other) {
    return this.isValid && other.isValid && this.valueOf() === other.valueOf() && this.zone.equals(other.zone) && this.loc.equals(other.loc);
  }
  /**
   * Returns a string representation of a this time relative to now, such as "in two days". Can only internationalize if your
   * platform supports Intl.RelativeTimeFormat. Rounds towards zero by default.
   * @param {Object} options - options that affect the output
   * @param {DateTime} [options.base=DateTime.now()] - the DateTime to use as the basis to which this time is compared. Defaults to now.
   * @param {string} [options.style="long"] - the style of units, must be "long", "short", or "narrow"
   * @param {string|string[]} options.unit - use a specific unit or array of units; if omitted, or an array, the method will pick the best unit. Use an array or one of "years", "quarters", "months", "weeks", "days", "hours", "minutes", or "seconds"
   * @param {boolean} [options.round=true] - whether to round the numbers in the output.
   * @param {string} [options.rounding="trunc"] - rounding method to use when rounding the numbers in the output. Can be "trunc" (toward zero), "expand" (away from zero), "round", "floor", or "ceil".
   * @param {number} [options.padding=0] - padding in milliseconds. This allows you to round up the result if it fits inside the threshold. Don't use in combination with {round: false} because the decimal output will include the padding.
   * @param {string} options.locale - override the locale of this DateTime
   * @param {string} options.numberingSystem - override the numberingSystem of this DateTime. The Intl system may choose not to honor this
   * @example DateTime.now().plus({ days: 1 }).toRelative() //=> "in 1 day"
   * @example DateTime.now().setLocale("es").toRelative({ days: 1 }) //=> "dentro de 1 día"
   * @example DateTime.now().plus({ days: 1 }).toRelative({ locale: "fr" }) //=> "dans 23 heures"
   * @example DateTime.now().minus({ days: 2 }).toRelative() //=> "2 days ago"
   * @example DateTime.now().minus({ days: 2 }).toRelative({ unit: "hours" }) //=> "48 hours ago"
   * @example DateTime.now().minus({ hours: 36 }).toRelative({ round: false }) //=> "1.5 days ago"
   */
  toRelative(options = {}) {
    if (!this.isValid) return null;
    const base = options.base || _DateTime.fromObject({}, { zone: this.zone }), padding = options.padding ? this < base ? -options.padding : options.padding : 0;
    let units = ["years", "months", "days", "hours", "minutes", "seconds"];
    let unit3 = options.unit;
    if (Array.isArray(options.unit)) {
      units = options.unit;
      unit3 = void 0;
    }
    return diffRelative(base, this.plus(padding), {
      ...options,
      numeric: "always",
      units,
      unit: unit3
    });
  }
  /**
   * Returns a string representation of this date relative to today, such as "yesterday" or "next month".
   * Only internationalizes on platforms that supports Intl.RelativeTimeFormat.
   * @param {Object} options - options that affect the output
   * @param {DateTime} [options.base=DateTime.now()] - the DateTime to use as the basis to which this time is compared. Defaults to now.
   * @param {string} options.locale - override the locale of this DateTime
   * @param {string} options.unit - use a specific unit; if omitted, the method will pick the unit. Use one of "years", "quarters", "months", "weeks", or "days"
   * @param {string} options.numberingSystem - override the numberingSystem of this DateTime. The Intl system may choose not to honor this
   * @example DateTime.now().plus({ days: 1 }).toRelativeCalendar() //=> "tomorrow"
   * @example DateTime.now().setLocale("es").plus({ days: 1 }).toRelative() //=> ""mañana"
   * @example DateTime.now().plus({ days: 1 }).toRelativeCalendar({ locale: "fr" }) //=> "demain"
   * @example DateTime.now().minus({ days: 2 }).toRelativeCalendar() //=> "2 days ago"
   */
  toRelativeCalendar(options = {}) {
    if (!this.isValid) return null;
    return diffRelative(options.base || _DateTime.fromObject({}, { zone: this.zone }), this, {
      ...options,
      numeric: "auto",
      units: ["years", "months", "days"],
      calendary: true
    });
  }
  /**
   * Return the min of several date times
   * @param {...DateTime} dateTimes - the DateTimes from which to choose the minimum
   * @return {DateTime} the min DateTime, or undefined if called with no argument
   */
  static min(...dateTimes) {
    if (!dateTimes.every(_DateTime.isDateTime)) {
      throw new InvalidArgumentError("min requires all arguments be DateTimes");
    }
    return bestBy(dateTimes, (i) => i.valueOf(), Math.min);
  }
  /**
   * Return the max of several date times
   * @param {...DateTime} dateTimes - the DateTimes from which to choose the maximum
   * @return {DateTime} the max DateTime, or undefined if called with no argument
   */
  static max(...dateTimes) {
    if (!dateTimes.every(_DateTime.isDateTime)) {
      throw new InvalidArgumentError("max requires all arguments be DateTimes");
    }
    return bestBy(dateTimes, (i) => i.valueOf(), Math.max);
  }
  // MISC
  /**
   * Explain how a string would be parsed by fromFormat()
   * @param {string} text - the string to parse
   * @param {string} fmt - the format the string is expected to be in (see description)
   * @param {Object} options - options taken by fromFormat()
   * @return {Object}
   */
  static fromFormatExplain(text2, fmt, options = {}) {
    const { locale = null, numberingSystem = null } = options, localeToUse = Locale.fromOpts({
      locale,
      numberingSystem,
      defaultToEN: true
    });
    return explainFromTokens(localeToUse, text2, fmt);
  }
  /**
   * @deprecated use fromFormatExplain instead
   */
  static fromStringExplain(text2, fmt, options = {}) {
    return _DateTime.fromFormatExplain(text2, fmt, options);
  }
  /**
   * Build a parser for `fmt` using the given locale. This parser can be passed
   * to {@link DateTime.fromFormatParser} to a parse a date in this format. This
   * can be used to optimize cases where many dates need to be parsed in a
   * specific format.
   *
   * @param {String} fmt - the format the string is expected to be in (see
   * description)
   * @param {Object} options - options used to set locale and numberingSystem
   * for parser
   * @returns {TokenParser} - opaque object to be used
   */
  static buildFormatParser(fmt, options = {}) {
    const { locale = null, numberingSystem = null } = options, localeToUse = Locale.fromOpts({
      locale,
      numberingSystem,
      defaultToEN: true
    });
    return new TokenParser(localeToUse, fmt);
  }
  /**
   * Create a DateTime from an input string and format parser.
   *
   * The format parser must have been created with the same locale as this call.
   *
   * @param {String} text - the string to parse
   * @param {TokenParser} formatParser - parser from {@link DateTime.buildFormatParser}
   * @param {Object} opts - options taken by fromFormat()
   * @returns {DateTime}
   */
  static fromFormatParser(text2, formatParser, opts = {}) {
    if (isUndefined(text2) || isUndefined(formatParser)) {
      throw new InvalidArgumentError(
        "fromFormatParser requires an input string and a format parser"
      );
    }
    const { locale = null, numberingSystem = null } = opts, localeToUse = Locale.fromOpts({
      locale,
      numberingSystem,
      defaultToEN: true
    });
    if (!localeToUse.equals(formatParser.locale)) {
      throw new InvalidArgumentError(
        `fromFormatParser called with a locale of ${localeToUse}, but the format parser was created for ${formatParser.locale}`
      );
    }
    const { result, zone, specificOffset, invalidReason } = formatParser.explainFromTokens(text2);
    if (invalidReason) {
      return _DateTime.invalid(invalidReason);
    } else {
      return parseDataToDateTime(
        result,
        zone,
        opts,
        `format ${formatParser.format}`,
        text2,
        specificOffset
      );
    }
  }
  // FORMAT PRESETS
  /**
   * {@link DateTime#toLocaleString} format like 10/14/1983
   * @type {Object}
   */
  static get DATE_SHORT() {
    return DATE_SHORT;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'Oct 14, 1983'
   * @type {Object}
   */
  static get DATE_MED() {
    return DATE_MED;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'Fri, Oct 14, 1983'
   * @type {Object}
   */
  static get DATE_MED_WITH_WEEKDAY() {
    return DATE_MED_WITH_WEEKDAY;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'October 14, 1983'
   * @type {Object}
   */
  static get DATE_FULL() {
    return DATE_FULL;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'Tuesday, October 14, 1983'
   * @type {Object}
   */
  static get DATE_HUGE() {
    return DATE_HUGE;
  }
  /**
   * {@link DateTime#toLocaleString} format like '09:30 AM'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get TIME_SIMPLE() {
    return TIME_SIMPLE;
  }
  /**
   * {@link DateTime#toLocaleString} format like '09:30:23 AM'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get TIME_WITH_SECONDS() {
    return TIME_WITH_SECONDS;
  }
  /**
   * {@link DateTime#toLocaleString} format like '09:30:23 AM EDT'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get TIME_WITH_SHORT_OFFSET() {
    return TIME_WITH_SHORT_OFFSET;
  }
  /**
   * {@link DateTime#toLocaleString} format like '09:30:23 AM Eastern Daylight Time'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get TIME_WITH_LONG_OFFSET() {
    return TIME_WITH_LONG_OFFSET;
  }
  /**
   * {@link DateTime#toLocaleString} format like '09:30', always 24-hour.
   * @type {Object}
   */
  static get TIME_24_SIMPLE() {
    return TIME_24_SIMPLE;
  }
  /**
   * {@link DateTime#toLocaleString} format like '09:30:23', always 24-hour.
   * @type {Object}
   */
  static get TIME_24_WITH_SECONDS() {
    return TIME_24_WITH_SECONDS;
  }
  /**
   * {@link DateTime#toLocaleString} format like '09:30:23 EDT', always 24-hour.
   * @type {Object}
   */
  static get TIME_24_WITH_SHORT_OFFSET() {
    return TIME_24_WITH_SHORT_OFFSET;
  }
  /**
   * {@link DateTime#toLocaleString} format like '09:30:23 Eastern Daylight Time', always 24-hour.
   * @type {Object}
   */
  static get TIME_24_WITH_LONG_OFFSET() {
    return TIME_24_WITH_LONG_OFFSET;
  }
  /**
   * {@link DateTime#toLocaleString} format like '10/14/1983, 9:30 AM'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get DATETIME_SHORT() {
    return DATETIME_SHORT;
  }
  /**
   * {@link DateTime#toLocaleString} format like '10/14/1983, 9:30:33 AM'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get DATETIME_SHORT_WITH_SECONDS() {
    return DATETIME_SHORT_WITH_SECONDS;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'Oct 14, 1983, 9:30 AM'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get DATETIME_MED() {
    return DATETIME_MED;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'Oct 14, 1983, 9:30:33 AM'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get DATETIME_MED_WITH_SECONDS() {
    return DATETIME_MED_WITH_SECONDS;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'Fri, 14 Oct 1983, 9:30 AM'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get DATETIME_MED_WITH_WEEKDAY() {
    return DATETIME_MED_WITH_WEEKDAY;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'October 14, 1983, 9:30 AM EDT'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get DATETIME_FULL() {
    return DATETIME_FULL;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'October 14, 1983, 9:30:33 AM EDT'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get DATETIME_FULL_WITH_SECONDS() {
    return DATETIME_FULL_WITH_SECONDS;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'Friday, October 14, 1983, 9:30 AM Eastern Daylight Time'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get DATETIME_HUGE() {
    return DATETIME_HUGE;
  }
  /**
   * {@link DateTime#toLocaleString} format like 'Friday, October 14, 1983, 9:30:33 AM Eastern Daylight Time'. Only 12-hour if the locale is.
   * @type {Object}
   */
  static get DATETIME_HUGE_WITH_SECONDS() {
    return DATETIME_HUGE_WITH_SECONDS;
  }
};
function friendlyDateTime(dateTimeish) {
  if (DateTime.isDateTime(dateTimeish)) {
    return dateTimeish;
  } else if (dateTimeish && dateTimeish.valueOf && isNumber(dateTimeish.valueOf())) {
    return DateTime.fromJSDate(dateTimeish);
  } else if (dateTimeish && typeof dateTimeish === "object") {
    return DateTime.fromObject(dateTimeish);
  } else {
    throw new InvalidArgumentError(
      `Unknown datetime argument: ${dateTimeish}, of type ${typeof dateTimeish}`
    );
  }
}

// src/core/failure/zone.ts
var BEIJING = FixedOffsetZone.instance(8 * 60);
var ZONE_NAMES = [
  [/^(?:Z|UTC|GMT)\b/i, "UTC"],
  [/^(?:北京时间|中国标准时间|东八区|Beijing|China Standard|SGT\b|HKT\b)/i, "UTC+8"],
  [/^(?:JST|KST)\b/, "UTC+9"],
  [/^AEST\b/, "UTC+10"],
  [/^AEDT\b/, "UTC+11"],
  [/^CET\b/, "UTC+1"],
  [/^CEST\b/, "UTC+2"],
  [/^EDT\b/, "UTC-4"],
  [/^(?:EST|CDT)\b/, "UTC-5"],
  [/^MDT\b/, "UTC-6"],
  [/^(?:PDT|MST)\b/, "UTC-7"],
  [/^PST\b/, "UTC-8"],
  [/^(?:PT\b|Pacific|太平洋时间)/i, "America/Los_Angeles"],
  [/^(?:ET\b|Eastern(?! Europe)|美东时间)/i, "America/New_York"]
];
var OFFSET = /^(?:(?:UTC|GMT) ?([+-])(1[0-4]|0?\d)|([+-])(1[0-4]|0\d))(?::?([0-5]\d))?(?!\d)/i;
var IANA_NAME = /^[A-Z][A-Za-z]{1,10}(?:\/[\w+-]{2,30}){1,2}/;
var UNKNOWN_ZONE = /^(?:(?!CST)[A-Z]{2,5}\b|[+-]\d)/;
var NAMED_ELSEWHERE = /(?:北京时间|太平洋时间|美东时间|UTC|GMT).{0,7}/;
function zoneAtStart(text2) {
  const offset2 = OFFSET.exec(text2);
  if (offset2) {
    const [sign, hours, minutes = 0] = offset2.slice(1).filter(Boolean);
    return FixedOffsetZone.instance((sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)));
  }
  const name = IANA_NAME.exec(text2)?.[0] ?? ZONE_NAMES.find(([names]) => names.test(text2))?.[1];
  return name === void 0 ? void 0 : Info.normalizeZone(name);
}
function readZone(passage, end, implied) {
  const following = passage.slice(end).replace(/^[ ,(（[]{0,3}(?:in )?/, "");
  const named2 = zoneAtStart(following);
  if (named2 ?? UNKNOWN_ZONE.test(following)) return named2;
  return zoneAtStart(NAMED_ELSEWHERE.exec(passage)?.[0] ?? "") ?? implied;
}

// src/core/failure/wall-time.ts
var MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
var MONTH = String.raw`\b(?<month>${MONTHS.join("|")})[a-z]{0,6}\.?`;
var DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
var YEAR = String.raw`(?:,? (?<year>\d{4}))?(?![\d:])`;
var DATES = [
  String.raw`(?<year>\d{4}) ?[-/年] ?(?<month>\d\d?) ?[-/月] ?(?<day>\d\d?)`,
  String.raw`(?<month>\d\d?) ?月 ?(?<day>\d\d?) ?[日号]`,
  String.raw`(?<![\d:])${DAY} ${MONTH}${YEAR}`,
  String.raw`${MONTH} ${DAY}${YEAR}`,
  String.raw`(?<![\d-])(?<month>\d\d)-(?<day>\d\d)(?= \d\d:)`
].map((source) => new RegExp(source, "i"));
var HALF = "(?<half>\u51CC\u6668|\u4E0A\u5348|\u4E0B\u5348|\u665A\u4E0A)? ?";
var HOUR = String.raw`(?<![\d:.+-]|[a-su-z])(?<hour>\d\d?)`;
var MINUTES = String.raw`[:点](?<minute>\d\d)分?(?::(?<second>\d\d)(?<fraction>\.\d{1,9})?)?(?!\d)`;
var MERIDIEM = String.raw`(?: ?(?<meridiem>[ap])\.?m\b\.?)?`;
var CLOCK = new RegExp(
  String.raw`${HALF}${HOUR}(?:${MINUTES}|(?= ?[ap]\.?m\b)| ?点(?! ?[半数\d]))${MERIDIEM}|midnight|零点`,
  "i"
);
var WEEKDAYS = [
  /\bmon(?:day)?\b|周一/i,
  /\btue(?:sday)?\b|周二/i,
  /\bwed(?:nesday)?\b|周三/i,
  /\bthu(?:rsday)?\b|周四/i,
  /\bfri(?:day)?\b|周五/i,
  /\bsat(?:urday)?\b|周六/i,
  /\bsun(?:day)?\b|周日/i
];
var OTHER_DAY = /\d\/\d|\d[.-]\d\d?[.-]\d|week|month|\d(?:st|nd|rd|th)|\d ?(?:days|[号日天])|周(?![一二三四五六日])|月|星期|后天/i;
var JUST_PAST_MS = 2 * 36e5;
function timeOfDay(clock) {
  const { hour = 0, minute = 0, second = 0, fraction = 0, meridiem, half = meridiem } = clock.groups ?? {};
  const hourOfHalf = half === "\u665A\u4E0A" && hour === "12" ? 12 : Number(hour) % 12;
  return {
    hour: half ? hourOfHalf + (/p|下午|晚上/i.test(half) ? 12 : 0) : Number(hour),
    minute: Number(minute),
    second: Number(second),
    millisecond: Math.min(999, Math.round(Number(fraction) * 1e3))
  };
}
function possibleDays(passage, today) {
  if (OTHER_DAY.test(passage)) return [];
  if (/tomorrow|明[天日]|次日/i.test(passage)) return [1];
  if (/today|今[天日]/i.test(passage)) return [0];
  const weekday = WEEKDAYS.findIndex((names) => names.test(passage)) + 1;
  if (weekday === 0) return [-1, 0, 1];
  const ahead = (weekday - today.weekday + 7) % 7;
  return [ahead, ahead + 7];
}
function readWallTime(passage, now2, implied) {
  const clock = CLOCK.exec(passage);
  const zone = clock && readZone(passage, clock.index + clock[0].length, implied);
  if (!clock || !zone) return void 0;
  const options = { zone, locale: "en-US" };
  const on = ({ year, month: month2, day }) => DateTime.fromObject({ year, month: month2, day, ...timeOfDay(clock) }, options);
  const date2 = DATES.map((pattern) => pattern.exec(passage)?.groups).find(Boolean);
  const month = Number(date2?.month) || MONTHS.indexOf(date2?.month?.toLowerCase() ?? "") + 1;
  if (date2?.year) return on({ year: Number(date2.year), month, day: Number(date2.day) });
  if (now2 === void 0) return void 0;
  const today = DateTime.fromMillis(now2, options);
  if (!today.isValid) return void 0;
  if (date2) {
    const year = today.year + Math.round((today.month - month) / 12);
    return on({ year, month, day: Number(date2.day) });
  }
  return possibleDays(passage, today).map((days) => today.plus({ days })).filter((day) => day.isValid).map(on).find((candidate) => candidate.toMillis() > now2 - JUST_PAST_MS);
}

// src/core/failure/reset.ts
var TIME_FOLLOWS = /(?<!connection )reset|renew|refresh|replenish|(?:again|retry)[ _-]?(?:at|on|after|tomorrow)|until|regain access|resume|available[ _]?(?:at|on|after)|limit reached(?=\|)|重置|恢复|刷新|解除/gi;
var TIME_PRECEDES = /重置|恢复|刷新|解除|(?<!稍)后再?[重再尝]?试/g;
var CLAUSE_END = /[\n。，；;]|(?<![ap]\.m)\. (?=[A-Z])/;
var REACH = 80;
var MAX_CUES = 16;
var EPOCH = /^[\w-]{0,24}(?: (?:at|after|on|time|epoch|unix|timestamp|reached)){0,3}["']?[ :=|]{1,3}["']?(?:(?<ms>[12]\d{12})|(?<!ms..)(?<seconds>[12]\d{9}(?:\.\d{1,9})?))(?!\w)/i;
var BEIJING_STYLE = new RegExp("\\p{Script=Han}|limit will reset at \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(?! CST)", "u");
function passages(text2) {
  const cues = (cue) => Array.from(text2.matchAll(cue), ({ index }) => index).slice(0, MAX_CUES);
  const clauses = (start, end) => text2.slice(Math.max(0, start), end).split(CLAUSE_END);
  return [
    ...cues(TIME_PRECEDES).flatMap((at) => clauses(at - REACH, at).slice(-1)),
    ...cues(TIME_FOLLOWS).flatMap((at) => clauses(at, at + REACH).slice(0, 1))
  ];
}
function instantIn(passage, now2, implied) {
  const epoch = EPOCH.exec(passage)?.groups;
  if (epoch) return Math.round(Number(epoch.ms ?? Number(epoch.seconds) * 1e3));
  const time2 = readWallTime(passage, now2, implied);
  return time2?.isValid && time2.getPossibleOffsets().length === 1 ? time2.toMillis() : void 0;
}
function readReset(text2, now2) {
  const implied = BEIJING_STYLE.test(text2) ? BEIJING : void 0;
  return passages(text2).map((passage) => instantIn(passage, now2, implied)).find((instant) => instant !== void 0 && instant > Math.max(0, now2 ?? 0));
}

// src/core/failure/signs.ts
function guessed(name, digits) {
  return ({ codes, text: text2 }) => codes.includes(name) && !digits.test(text2);
}
var exceedsWholeLimit = ({ words: words2 }) => {
  const [, limit, requested] = /limit:? (\d{1,12}),(?: used:? \d{1,12},)? requested:? ~?(\d{1,12})/.exec(words2) ?? [];
  return Number(requested) > Number(limit);
};
var statesTime = (clues) => clues.statesTime;
var linksToLimits = ({ text: text2 }) => /[/#](?:rate|token)-limit/.test(text2);
var MINUTE_MS = 6e4;
var LONG_WAIT_MS = 120 * MINUTE_MS;
var waitsHours = (clues) => (clues.delayMs ?? 0) >= LONG_WAIT_MS && !says(NO_ACCESS, MALFORMED)(clues);
var resetsAtOnce = all(
  says(ZERO_RESET),
  (clues) => clues.delayMs === void 0 ? !clues.statesTime : clues.delayMs <= MINUTE_MS,
  says(LONG_WINDOW, ALLOWANCE),
  not(status(/401|404|405|413/))
);
function messageSays(...patterns) {
  return (clues) => says(...patterns)({ ...clues, words: toWords(clues.message) });
}
var offersMore = says(/(?:for|unlock|get) (?:more|higher|faster)|to (?:raise|increase|lift)|解锁|提[升高]|更[高多]/);
var asksForMoney = all(
  says(ASKS_FOR_MONEY),
  not(either(says(SHORT_WINDOW), statesTime, linksToLimits, all(status(/429/), offersMore))),
  not(messageSays(RATE_LIMITED, BAD_KEY))
);
var demandsPayment = all(either(says(CREDIT_SPENT), asksForMoney), not(says(ALLOWANCE)));
var quota = either(code(/^(?:ACCOUNT_)?QUOTA$/), ({ message }) => message === "QUOTA");
var quotaAsLimit = either(says(/insufficient quota|quota exceeded error/), all(quota, statesTime));
var spentQuota = either(all(status(/403/), says(QUOTA)), all(quota, not(quotaAsLimit)));
var pointsToBilling = either(says(BILLING), spentQuota);
var hintsAtMoney = either(says(HINTS_AT_MONEY), status(/402/), quota);
var blamesServer = all(messageSays(OUTAGE), not(messageSays(/image|\burl\b|download|图片|下载/)));
var falseRejection = either(
  all(status(/400/), says(/status code \(no body\)|\boverloaded\b/)),
  all(status(/400|409|42[2-5]/), blamesServer, not(says(MAY_BE_REFUSED)))
);
var falseFault = all(status(/500/), messageSays(BLAMES_REQUEST), not(says(NO_ROOM)));
var ofAnswer = messageSays(/(?:pars|decod|serializ)(?:e|ing) (?:the |upstream )?response|解析响应|响应中?缺少/);
var malformed = all(says(MALFORMED), not(ofAnswer));
var challengePage = all(
  either(status(/403/), not(status(/\d/))),
  ({ sources }) => /<(?:!doctype html|html|title)/i.test(sources.join("\n")),
  either(says(CHALLENGE), ({ sources }) => /cf[-_]chl|enable javascript and cookies/i.test(sources.join("\n")))
);
var brokenStream = all(
  either(says(BROKEN_STREAM), all(says(NOT_JSON), not(code(/^UNKNOWN$/)))),
  not(says(BLAMES_REQUEST, MAY_BE_REFUSED))
);

// src/core/failure/rules.ts
var FINAL_CODES = /^(?:UNKNOWN_MODEL|MODEL_(?:NOT_FOUND|UNSUPPORTED)|(?:MISSING|INVALID)_CREDENTIAL|NO_(?:ADAPTER|CREDENTIAL_STORE)|INVALID_(?:MODEL_\w{1,30}|REPLAY_STATE|CONFIG)|UNSUPPORTED_\w{1,30}|CONTEXT_WINDOW_EXCEEDED|CONTENT_(?:FILTER|REFUSED)|ACCOUNT_(?:SIGN_IN_REQUIRED|TOKEN_INVALID)|CLIENT_UPGRADE_REQUIRED|IMAGE_OFFLOAD_REQUIRED|TOOL_ACTIVATION_FAILED)$/i;
var TRANSPORT_CODES = /^(?:TRANSPORT|TIMEOUT|STREAM_CLOSED|(?:EMPTY|MALFORMED|INVALID)_RESPONSE)$/;
var RULES = [
  ["transient", "the turn stalled", ({ codes }) => codes[0] === "STALLED"],
  ["permanent", "a code that no wait can mend", code(FINAL_CODES)],
  ["transient", "a CDN's challenge page", challengePage],
  ["permanent", "the request is too large", either(says(TOO_LARGE), exceedsWholeLimit)],
  ["balance", "the balance or plan has run out", says(NEEDS_PAYMENT)],
  ["permanent", "refused by policy", says(REFUSED)],
  ["permanent", "the model is not offered", says(NO_SUCH_MODEL)],
  ["permanent", "a fault in the setup", says(BROKEN_SETUP)],
  ["rate-limit", "a limit that resets at once", resetsAtOnce],
  ["quota-window", "a limit by the hour, day, week or month", says(LONG_WINDOW)],
  ["balance", "a demand for payment", demandsPayment],
  ["permanent", "a status that rejects the key, address or size", status(/401|404|405|413/)],
  ["quota-window", "a stated wait of hours", waitsHours],
  ["rate-limit", "a limit by the second or minute, or on concurrency", says(SHORT_WINDOW)],
  ["quota-window", "an allowance that resets", says(ALLOWANCE)],
  ["balance", "status 402", status(/402/)],
  ["rate-limit", "a rate limit", either(says(RATE_LIMITED), all(status(/429/), linksToLimits))],
  ["balance", "billing or a quota, with no sign of a limit", pointsToBilling],
  ["permanent", "access was denied", says(NO_ACCESS)],
  ["rate-limit", "status 429, or a quota with no sign of payment", either(status(/429/), quotaAsLimit)],
  ["permanent", "the request is malformed or not supported", malformed],
  ["permanent", "the model or its template is broken", all(says(BROKEN_MODEL), not(says(NOT_YET)))],
  ["transient", "a server's fault sent as a 4xx", falseRejection],
  ["transient", "a status for a timeout or server fault", all(status(/408|499|5(?!01|05)\d\d/), not(falseFault))],
  ["permanent", "a status that says what is wrong", status(/40[367]|41[0145]|431|451|50[15]/)],
  ["permanent", "the request was blocked", all(status(/4\d\d/), says(BLOCKED))],
  ["unrecognised", "a rejection in words that no rule recognises", status(/\d/)],
  ["rate-limit", "the host's code for a rate limit", guessed("RATE_LIMIT", /\b429\b/)],
  ["transient", "the provider is down or busy", either(says(OUTAGE), guessed("SERVER", /\b5\d\d\b/))],
  [
    "transient",
    "a network fault or a cut stream",
    either(says(NETWORK), code(TRANSPORT_CODES), brokenStream)
  ],
  ["transient", "advice to try again", all(says(RETRY_ADVICE), not(says(INVALID)))]
];

// src/core/failure/classify.ts
var CUT_NOTE = ` (only ${MAX_TEXT_LENGTH} characters and ${MAX_DEPTH} levels of the failure were read)`;
function modelSwitchVerdict({ codes }) {
  if (!codes.includes("MODEL_SWITCH_COMPACTION_FAILED")) return void 0;
  return { class: "permanent", rule: "the old model failed during a switch of models" };
}
function userVerdict({ sources }, rules) {
  const written = sources.join("\n").toLowerCase();
  const rule = rules.find(({ match: match2 }) => match2 !== "" && written.includes(match2.toLowerCase()));
  return rule && { class: rule.class, rule: `failureRules: "${oneLine(rule.match)}"` };
}
function builtInVerdict(clues) {
  const sound = withoutMisleading(clues);
  const [found, rule] = RULES.find(([, , fits]) => fits(sound)) ?? ["unrecognised", "no rule recognises it"];
  if (found !== "permanent" && found !== "unrecognised") return { class: found, rule };
  const cause = causeOf(sound, found === "permanent");
  return { class: "permanent", rule, ...cause && { cause } };
}
function isFalseDelay(verdict, text2, delayMs) {
  return verdict.class === "quota-window" && delayMs <= 6e4 && /RESOURCE_EXHAUSTED|quota.{0,14}metric/i.test(text2);
}
var mayWaitInVain = ({ class: found, cause, retryAfterMs, resetAt }) => found === "rate-limit" || cause === "unrecognised" || found === "quota-window" && !retryAfterMs && !resetAt;
function diagnoseFailure(failure2, { now: now2, rules = [] } = {}) {
  const evidence = readEvidence(failure2);
  const retryAfterMs = readDelay(evidence.text);
  const resetAt = readReset(evidence.text, Number.isFinite(now2) ? now2 : void 0);
  const statesTime2 = (retryAfterMs ?? resetAt) !== void 0;
  const clues = { ...evidence, words: toWords(evidence.text), statesTime: statesTime2, delayMs: retryAfterMs };
  const ofUser = userVerdict(evidence, rules);
  const verdict = modelSwitchVerdict(evidence) ?? ofUser ?? builtInVerdict(clues);
  const result = { ...verdict, rule: verdict.rule + (evidence.cut ? CUT_NOTE : "") };
  if (refusedOnPolicy(clues) || ofUser?.class === "permanent") result.refused = true;
  if (verdict.class !== "permanent") {
    if (retryAfterMs && !isFalseDelay(verdict, evidence.text, retryAfterMs)) result.retryAfterMs = retryAfterMs;
    if (resetAt) result.resetAt = resetAt;
  }
  if (!ofUser && mayWaitInVain(result) && hintsAtMoney(clues)) result.mayNeedPayment = true;
  return result;
}
function explainFailure(failure2, options) {
  return explained(diagnoseFailure(failure2, options));
}
function classifyFailure(failure2, options) {
  const result = explainFailure(failure2, options);
  delete result.rule;
  return result;
}

// node_modules/zod/v4/core/util.js
var util_exports = {};
__export(util_exports, {
  BIGINT_FORMAT_RANGES: () => BIGINT_FORMAT_RANGES,
  CONSTANT_CATCH: () => CONSTANT_CATCH,
  Class: () => Class,
  NUMBER_FORMAT_RANGES: () => NUMBER_FORMAT_RANGES,
  aborted: () => aborted,
  allowsEval: () => allowsEval,
  assert: () => assert,
  assertEqual: () => assertEqual,
  assertIs: () => assertIs,
  assertNever: () => assertNever,
  assertNotEqual: () => assertNotEqual,
  assignProp: () => assignProp,
  attachSchema: () => attachSchema,
  base64ToUint8Array: () => base64ToUint8Array,
  base64urlToUint8Array: () => base64urlToUint8Array,
  cached: () => cached,
  captureStackTrace: () => captureStackTrace,
  cleanEnum: () => cleanEnum,
  cleanRegex: () => cleanRegex,
  clone: () => clone2,
  cloneDef: () => cloneDef,
  codePointLength: () => codePointLength,
  constantCatch: () => constantCatch,
  createTransparentProxy: () => createTransparentProxy,
  defineLazy: () => defineLazy,
  defineLazyInternal: () => defineLazyInternal,
  derived: () => derived,
  esc: () => esc,
  escapeRegex: () => escapeRegex,
  explicitlyAborted: () => explicitlyAborted,
  extend: () => extend,
  finalizeIssue: () => finalizeIssue,
  floatSafeRemainder: () => floatSafeRemainder,
  getElementAtPath: () => getElementAtPath,
  getEnumValues: () => getEnumValues,
  getLengthableOrigin: () => getLengthableOrigin,
  getParsedType: () => getParsedType,
  getSizableOrigin: () => getSizableOrigin,
  hexToUint8Array: () => hexToUint8Array,
  hide: () => hide,
  installLazyProp: () => installLazyProp,
  isObject: () => isObject,
  isPlainObject: () => isPlainObject,
  issue: () => issue,
  joinValues: () => joinValues,
  jsonStringifyReplacer: () => jsonStringifyReplacer,
  members: () => members,
  merge: () => merge,
  mergeDefs: () => mergeDefs,
  normalizeParams: () => normalizeParams,
  nullish: () => nullish,
  numKeys: () => numKeys,
  objectClone: () => objectClone,
  omit: () => omit,
  optionalKeys: () => optionalKeys,
  own: () => own,
  parsedType: () => parsedType,
  partial: () => partial,
  pick: () => pick2,
  prefixIssues: () => prefixIssues,
  primitiveTypes: () => primitiveTypes,
  promiseAllObject: () => promiseAllObject,
  propertyKeyTypes: () => propertyKeyTypes,
  randomString: () => randomString,
  rawShape: () => rawShape,
  required: () => required,
  safeExtend: () => safeExtend,
  shallowClone: () => shallowClone,
  sizeCaps: () => sizeCaps,
  slugify: () => slugify,
  stringifyPrimitive: () => stringifyPrimitive,
  toZod: () => toZod,
  uint8ArrayToBase64: () => uint8ArrayToBase64,
  uint8ArrayToBase64url: () => uint8ArrayToBase64url,
  uint8ArrayToHex: () => uint8ArrayToHex,
  unwrapMessage: () => unwrapMessage
});
function assertEqual(val) {
  return val;
}
function assertNotEqual(val) {
  return val;
}
function toZod() {
  return (schema) => schema;
}
function assertIs(_arg) {
}
function assertNever(_x) {
  throw new Error("Unexpected value in exhaustive check");
}
function assert(_) {
}
function getEnumValues(entries) {
  const numericValues = Object.values(entries).filter((v) => typeof v === "number");
  const values = Object.entries(entries).filter(([k, _]) => numericValues.indexOf(+k) === -1).map(([_, v]) => v);
  return values;
}
function joinValues(array3, separator = "|") {
  return array3.map((val) => stringifyPrimitive(val)).join(separator);
}
function jsonStringifyReplacer(_, value) {
  if (typeof value === "bigint")
    return value.toString();
  return value;
}
var Cached = class {
  constructor(getter) {
    this._getter = getter;
    this._value = void 0;
  }
  get value() {
    const getter = this._getter;
    if (getter !== void 0) {
      this._value = getter();
      this._getter = void 0;
    }
    return this._value;
  }
};
function cached(getter) {
  return new Cached(getter);
}
function nullish(input) {
  return input === null || input === void 0;
}
function cleanRegex(source) {
  const start = source.startsWith("^") ? 1 : 0;
  const end = source.endsWith("$") ? source.length - 1 : source.length;
  return source.slice(start, end);
}
function floatSafeRemainder(val, step) {
  const ratio = val / step;
  const roundedRatio = Math.round(ratio);
  const tolerance = 4 * Number.EPSILON * Math.max(Math.abs(ratio), 1);
  if (Math.abs(ratio - roundedRatio) < tolerance)
    return 0;
  return ratio - roundedRatio;
}
var EVALUATING = /* @__PURE__ */ Symbol("evaluating");
function defineLazy(object2, key, getter) {
  let value = void 0;
  Object.defineProperty(object2, key, {
    get() {
      if (value === EVALUATING) {
        return void 0;
      }
      if (value === void 0) {
        value = EVALUATING;
        value = getter();
      }
      return value;
    },
    set(v) {
      Object.defineProperty(object2, key, {
        value: v
        // configurable: true,
      });
    },
    configurable: true
  });
}
function objectClone(obj) {
  return Object.create(Object.getPrototypeOf(obj), Object.getOwnPropertyDescriptors(obj));
}
function assignProp(target, prop, value) {
  Object.defineProperty(target, prop, {
    value,
    writable: true,
    enumerable: true,
    configurable: true
  });
}
function rawShape(def) {
  const desc = Object.getOwnPropertyDescriptor(def, "shape");
  return desc?.get ? desc.get.raw : desc?.value;
}
function sourceShape(schema) {
  return rawShape(schema._zod.def) ?? schema._zod.def.shape;
}
function deferProp(target, key, getter) {
  Object.defineProperty(target, key, {
    get() {
      const value = getter();
      assignProp(this, key, value);
      return value;
    },
    enumerable: true,
    configurable: true
  });
}
function putProp(target, key, value) {
  if (key in target)
    assignProp(target, key, value);
  else
    target[key] = value;
}
function mirrorShape(target, source, keys, wrap) {
  const raw = sourceShape(source);
  for (const key of keys) {
    const desc = Object.getOwnPropertyDescriptor(raw, key);
    if (!desc.enumerable)
      continue;
    if (desc.get) {
      deferProp(target, key, () => {
        const value = source._zod.def.shape[key];
        return wrap ? wrap(value, key) : value;
      });
    } else
      putProp(target, key, wrap ? wrap(desc.value, key) : desc.value);
  }
}
function mirrorProps(target, source) {
  for (const key of Reflect.ownKeys(source)) {
    const desc = Object.getOwnPropertyDescriptor(source, key);
    if (!desc.enumerable)
      continue;
    if (desc.get)
      deferProp(target, key, () => source[key]);
    else
      putProp(target, key, desc.value);
  }
}
function mergeDefs(...defs) {
  const mergedDescriptors = {};
  for (const def of defs) {
    const descriptors = Object.getOwnPropertyDescriptors(def);
    Object.assign(mergedDescriptors, descriptors);
  }
  return Object.defineProperties({}, mergedDescriptors);
}
function cloneDef(schema) {
  return mergeDefs(schema._zod.def);
}
function getElementAtPath(obj, path) {
  if (!path)
    return obj;
  return path.reduce((acc, key) => acc?.[key], obj);
}
function promiseAllObject(promisesObj) {
  const keys = Object.keys(promisesObj);
  const promises = keys.map((key) => promisesObj[key]);
  return Promise.all(promises).then((results) => {
    const resolvedObj = {};
    for (let i = 0; i < keys.length; i++) {
      resolvedObj[keys[i]] = results[i];
    }
    return resolvedObj;
  });
}
function randomString(length = 10) {
  const chars = "abcdefghijklmnopqrstuvwxyz";
  let str = "";
  for (let i = 0; i < length; i++) {
    str += chars[Math.floor(Math.random() * chars.length)];
  }
  return str;
}
function esc(str) {
  return JSON.stringify(str);
}
function slugify(input) {
  return input.toLowerCase().trim().replace(/[^\w\s-]/g, "").replace(/[\s_-]+/g, "-").replace(/^-+|-+$/g, "");
}
var captureStackTrace = "captureStackTrace" in Error ? Error.captureStackTrace : (..._args) => {
};
function isObject(data) {
  return typeof data === "object" && data !== null && !Array.isArray(data);
}
var allowsEval = /* @__PURE__ */ cached(() => {
  if (globalConfig.jitless) {
    return false;
  }
  if (typeof navigator !== "undefined" && navigator?.userAgent?.includes("Cloudflare")) {
    return false;
  }
  try {
    const F = Function;
    new F("");
    return true;
  } catch (_) {
    return false;
  }
});
function isPlainObject(o) {
  if (isObject(o) === false)
    return false;
  const ctor = o.constructor;
  if (ctor === void 0)
    return true;
  if (typeof ctor !== "function")
    return true;
  const prot = ctor.prototype;
  if (isObject(prot) === false)
    return false;
  if (Object.prototype.hasOwnProperty.call(prot, "isPrototypeOf") === false) {
    return false;
  }
  return true;
}
function shallowClone(o) {
  if (isPlainObject(o))
    return { ...o };
  if (Array.isArray(o))
    return [...o];
  if (o instanceof Map)
    return new Map(o);
  if (o instanceof Set)
    return new Set(o);
  return o;
}
function numKeys(data) {
  let keyCount = 0;
  for (const key in data) {
    if (Object.prototype.hasOwnProperty.call(data, key)) {
      keyCount++;
    }
  }
  return keyCount;
}
var getParsedType = (data) => {
  const t = typeof data;
  switch (t) {
    case "undefined":
      return "undefined";
    case "string":
      return "string";
    case "number":
      return Number.isNaN(data) ? "nan" : "number";
    case "boolean":
      return "boolean";
    case "function":
      return "function";
    case "bigint":
      return "bigint";
    case "symbol":
      return "symbol";
    case "object":
      if (Array.isArray(data)) {
        return "array";
      }
      if (data === null) {
        return "null";
      }
      if (data.then && typeof data.then === "function" && data.catch && typeof data.catch === "function") {
        return "promise";
      }
      if (typeof Map !== "undefined" && data instanceof Map) {
        return "map";
      }
      if (typeof Set !== "undefined" && data instanceof Set) {
        return "set";
      }
      if (typeof Date !== "undefined" && data instanceof Date) {
        return "date";
      }
      if (typeof File !== "undefined" && data instanceof File) {
        return "file";
      }
      return "object";
    default:
      throw new Error(`Unknown data type: ${t}`);
  }
};
var propertyKeyTypes = /* @__PURE__ */ new Set(["string", "number", "symbol"]);
var primitiveTypes = /* @__PURE__ */ new Set([
  "string",
  "number",
  "bigint",
  "boolean",
  "symbol",
  "undefined"
]);
function escapeRegex(str) {
  return str.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}
function clone2(inst, def, params) {
  const cl = new inst._zod.constr(def ?? inst._zod.def);
  if (!def || params?.parent)
    cl._zod.parent = inst;
  return cl;
}
function normalizeParams(_params) {
  const params = _params;
  if (!params)
    return {};
  if (typeof params === "string")
    return { error: () => params };
  if (params?.message !== void 0) {
    if (params?.error !== void 0)
      throw new Error("Cannot specify both `message` and `error` params");
    params.error = params.message;
  }
  delete params.message;
  if (typeof params.error === "string")
    return { ...params, error: () => params.error };
  return params;
}
function createTransparentProxy(getter) {
  let target;
  return new Proxy({}, {
    get(_, prop, receiver) {
      target ?? (target = getter());
      return Reflect.get(target, prop, receiver);
    },
    set(_, prop, value, receiver) {
      target ?? (target = getter());
      return Reflect.set(target, prop, value, receiver);
    },
    has(_, prop) {
      target ?? (target = getter());
      return Reflect.has(target, prop);
    },
    deleteProperty(_, prop) {
      target ?? (target = getter());
      return Reflect.deleteProperty(target, prop);
    },
    ownKeys(_) {
      target ?? (target = getter());
      return Reflect.ownKeys(target);
    },
    getOwnPropertyDescriptor(_, prop) {
      target ?? (target = getter());
      return Reflect.getOwnPropertyDescriptor(target, prop);
    },
    defineProperty(_, prop, descriptor) {
      target ?? (target = getter());
      return Reflect.defineProperty(target, prop, descriptor);
    }
  });
}
function stringifyPrimitive(value) {
  if (typeof value === "bigint")
    return value.toString() + "n";
  if (typeof value === "string")
    return `"${value}"`;
  return `${value}`;
}
function optionalKeys(shape) {
  return Object.keys(shape).filter((k) => {
    return shape[k]._zod.optin !== void 0 && shape[k]._zod.optout === "optional";
  });
}
var NUMBER_FORMAT_RANGES = /* @__PURE__ */ (() => ({
  safeint: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
  int32: [-2147483648, 2147483647],
  uint32: [0, 4294967295],
  float32: [-34028234663852886e22, 34028234663852886e22],
  float64: [-Number.MAX_VALUE, Number.MAX_VALUE]
}))();
var BIGINT_FORMAT_RANGES = {
  int64: [/* @__PURE__ */ BigInt("-9223372036854775808"), /* @__PURE__ */ BigInt("9223372036854775807")],
  uint64: [/* @__PURE__ */ BigInt(0), /* @__PURE__ */ BigInt("18446744073709551615")]
};
function pick2(schema, mask) {
  const currDef = schema._zod.def;
  const checks = currDef.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    throw new Error(".pick() cannot be used on object schemas containing refinements");
  }
  const newShape = {};
  mirrorShape(newShape, schema, maskedKeys(schema, mask));
  return clone2(schema, mergeDefs(currDef, { shape: newShape, checks: [] }));
}
function maskedKeys(schema, mask) {
  const raw = sourceShape(schema);
  const keys = [];
  for (const key of Reflect.ownKeys(mask)) {
    if (!Object.getOwnPropertyDescriptor(raw, key)?.enumerable) {
      throw new Error(`Unrecognized key: "${String(key)}"`);
    }
    if (mask[key])
      keys.push(key);
  }
  return keys;
}
function omit(schema, mask) {
  const currDef = schema._zod.def;
  const checks = currDef.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    throw new Error(".omit() cannot be used on object schemas containing refinements");
  }
  const omitted = new Set(maskedKeys(schema, mask));
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)).filter((key) => !omitted.has(key)));
  return clone2(schema, mergeDefs(currDef, { shape: newShape, checks: [] }));
}
function extend(schema, shape) {
  if (!isPlainObject(shape)) {
    throw new Error("Invalid input to extend: expected a plain object");
  }
  const checks = schema._zod.def.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    const existingShape = sourceShape(schema);
    for (const key of Reflect.ownKeys(shape)) {
      if (Object.getOwnPropertyDescriptor(existingShape, key) !== void 0) {
        throw new Error("Cannot overwrite keys on object schemas containing refinements. Use `.safeExtend()` instead.");
      }
    }
  }
  return clone2(schema, mergeDefs(schema._zod.def, { shape: extended(schema, shape) }));
}
function extended(schema, shape) {
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)));
  mirrorProps(newShape, shape);
  return newShape;
}
function safeExtend(schema, shape) {
  if (!isPlainObject(shape)) {
    throw new Error("Invalid input to safeExtend: expected a plain object");
  }
  return clone2(schema, mergeDefs(schema._zod.def, { shape: extended(schema, shape) }));
}
function merge(a, b) {
  if (!b?._zod?.def) {
    throw new Error("Invalid input to merge: expected an object schema. To merge a plain shape, use `.extend()`.");
  }
  if (a._zod.def.checks?.length) {
    throw new Error(".merge() cannot be used on object schemas containing refinements. Use .safeExtend() instead.");
  }
  const newShape = {};
  mirrorShape(newShape, a, Reflect.ownKeys(sourceShape(a)));
  mirrorShape(newShape, b, Reflect.ownKeys(sourceShape(b)));
  const def = mergeDefs(a._zod.def, {
    shape: newShape,
    get catchall() {
      return b._zod.def.catchall;
    },
    checks: b._zod.def.checks ?? []
  });
  return clone2(a, def);
}
function partial(Class2, schema, mask, name = "partial") {
  const currDef = schema._zod.def;
  const checks = currDef.checks;
  const hasChecks = checks && checks.length > 0;
  if (hasChecks) {
    throw new Error(`.${name}() cannot be used on object schemas containing refinements`);
  }
  const selected = mask ? new Set(maskedKeys(schema, mask)) : void 0;
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)), Class2 && ((value, key) => selected && !selected.has(key) ? value : new Class2({ type: "optional", innerType: value })));
  return clone2(schema, mergeDefs(schema._zod.def, { shape: newShape, checks: [] }));
}
function required(Class2, schema, mask) {
  const selected = mask ? new Set(maskedKeys(schema, mask)) : void 0;
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)), (value, key) => (
    // overwrite with non-optional
    selected && !selected.has(key) ? value : new Class2({ type: "nonoptional", innerType: value })
  ));
  return clone2(schema, mergeDefs(schema._zod.def, { shape: newShape }));
}
function aborted(x, startIndex = 0) {
  if (x.aborted === true)
    return true;
  for (let i = startIndex; i < x.issues.length; i++) {
    if (x.issues[i]?.continue !== true) {
      return true;
    }
  }
  return false;
}
function explicitlyAborted(x, startIndex = 0) {
  if (x.aborted === true)
    return true;
  for (let i = startIndex; i < x.issues.length; i++) {
    if (x.issues[i]?.continue === false) {
      return true;
    }
  }
  return false;
}
function prefixIssues(path, issues) {
  return issues.map((iss) => {
    var _a3;
    (_a3 = iss).path ?? (_a3.path = []);
    iss.path.unshift(path);
    return iss;
  });
}
function unwrapMessage(message) {
  return typeof message === "string" ? message : message?.message;
}
function sizeCaps(defChecks) {
  const caps = [];
  for (const ch of defChecks ?? []) {
    const d2 = ch._zod.def;
    if (!/_(length|size)$|_equals$/.test(d2.check))
      break;
    const max = d2.maximum ?? d2.length ?? d2.size;
    if (max >= 0)
      caps.push([max, ch]);
  }
  return caps;
}
function attachSchema(issues, start, inst) {
  var _a3;
  for (let i = start; i < issues.length; i++) {
    (_a3 = issues[i]).schema ?? (_a3.schema = inst);
  }
}
function finalizeIssue(iss, ctx, config2) {
  var _a3;
  const traits = iss.inst?._zod?.traits;
  if (traits?.has("$ZodType")) {
    if (traits.has("$ZodCheck"))
      (_a3 = iss).schema ?? (_a3.schema = iss.inst);
    else
      iss.schema = iss.inst;
  }
  const schemaError = iss.schema !== iss.inst ? iss.schema?._zod.def?.error : void 0;
  const message = iss.message ? iss.message : unwrapMessage(iss.inst?._zod.def?.error?.(iss)) ?? unwrapMessage(schemaError?.(iss)) ?? unwrapMessage(ctx?.error?.(iss)) ?? unwrapMessage(config2.customError?.(iss)) ?? unwrapMessage(config2.localeError?.(iss)) ?? "Invalid input";
  const full = {};
  for (const k of Object.keys(iss)) {
    if (k === "inst" || k === "schema" || k === "continue" || k === "input" || k === "__proto__")
      continue;
    full[k] = iss[k];
  }
  full.path ?? (full.path = []);
  full.message = message;
  if (ctx?.reportInput) {
    full.input = iss.input;
  }
  return full;
}
function getSizableOrigin(input) {
  if (input instanceof Set)
    return "set";
  if (input instanceof Map)
    return "map";
  if (input instanceof File)
    return "file";
  return "unknown";
}
var highSurrogate = /[\uD800-\uDBFF]/;
function codePointLength(str) {
  const units = str.length;
  if (!highSurrogate.test(str))
    return units;
  let count2 = units;
  for (let i = 0; i < units - 1; i++) {
    if ((str.charCodeAt(i) & 64512) === 55296 && (str.charCodeAt(i + 1) & 64512) === 56320) {
      count2--;
      i++;
    }
  }
  return count2;
}
function getLengthableOrigin(input) {
  if (Array.isArray(input))
    return "array";
  if (typeof input === "string")
    return "string";
  return "unknown";
}
function parsedType(data) {
  const t = typeof data;
  switch (t) {
    case "number": {
      return Number.isNaN(data) ? "nan" : "number";
    }
    case "object": {
      if (data === null) {
        return "null";
      }
      if (Array.isArray(data)) {
        return "array";
      }
      const obj = data;
      if (obj && Object.getPrototypeOf(obj) !== Object.prototype && "constructor" in obj && obj.constructor) {
        return obj.constructor.name;
      }
    }
  }
  return t;
}
function issue(...args) {
  const [iss, input, inst] = args;
  if (typeof iss === "string") {
    return {
      message: iss,
      code: "custom",
      input,
      inst
    };
  }
  return { ...iss };
}
function cleanEnum(obj) {
  return Object.entries(obj).filter(([k, _]) => {
    return Number.isNaN(Number.parseInt(k, 10));
  }).map((el) => el[1]);
}
function base64ToUint8Array(base642) {
  const binaryString = atob(base642);
  const bytes = new Uint8Array(binaryString.length);
  for (let i = 0; i < binaryString.length; i++) {
    bytes[i] = binaryString.charCodeAt(i);
  }
  return bytes;
}
function uint8ArrayToBase64(bytes) {
  let binaryString = "";
  for (let i = 0; i < bytes.length; i++) {
    binaryString += String.fromCharCode(bytes[i]);
  }
  return btoa(binaryString);
}
function base64urlToUint8Array(base64url2) {
  const base642 = base64url2.replace(/-/g, "+").replace(/_/g, "/");
  const padding = "=".repeat((4 - base642.length % 4) % 4);
  return base64ToUint8Array(base642 + padding);
}
function uint8ArrayToBase64url(bytes) {
  return uint8ArrayToBase64(bytes).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}
function hexToUint8Array(hex) {
  const cleanHex = hex.replace(/^0x/, "");
  if (cleanHex.length % 2 !== 0) {
    throw new Error("Invalid hex string length");
  }
  const bytes = new Uint8Array(cleanHex.length / 2);
  for (let i = 0; i < cleanHex.length; i += 2) {
    bytes[i / 2] = Number.parseInt(cleanHex.slice(i, i + 2), 16);
  }
  return bytes;
}
function uint8ArrayToHex(bytes) {
  return Array.from(bytes).map((b) => b.toString(16).padStart(2, "0")).join("");
}
var Class = class {
  constructor(..._args) {
  }
};
function members(proto, table) {
  for (const key in table) {
    const desc = Object.getOwnPropertyDescriptor(table, key);
    if (desc.get)
      Object.defineProperty(proto, key, { ...desc, enumerable: false });
    else
      defineBound(proto, key, desc.value);
  }
}
function own(inst, key, value, enumerable = true) {
  Object.defineProperty(inst, key, { configurable: true, writable: true, enumerable, value });
  return value;
}
function hide(inst, key, value) {
  return own(inst, key, value, false);
}
// @__NO_SIDE_EFFECTS__
function derived(computes, table) {
  for (const key in computes) {
    const compute = computes[key];
    Object.defineProperty(table, key, {
      configurable: true,
      enumerable: true,
      get() {
        return own(this, key, compute(this));
      },
      set(value) {
        own(this, key, value);
      }
    });
  }
  return table;
}
function defineBound(proto, key, fn) {
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      return this == null ? fn : own(this, key, fn.bind(this));
    },
    set(value) {
      own(this, key, value);
    }
  });
}
function claim(inst, sentinel) {
  const proto = Object.getPrototypeOf(inst);
  return sentinel in proto ? void 0 : proto;
}
var installing;
var broke = false;
var breaker = {
  configurable: true,
  get() {
    broke = true;
    return void 0;
  }
};
function defineLazyInternal(inst, key, compute) {
  const proto = Object.getPrototypeOf(inst._zod);
  if (key in proto && installing !== inst._zod) {
    installing = void 0;
    return;
  }
  installing = inst._zod;
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      Object.defineProperty(this, key, breaker);
      const outer = broke;
      broke = false;
      try {
        const value = compute(this);
        if (broke)
          delete this[key];
        else
          Object.defineProperty(this, key, { configurable: true, writable: true, value });
        broke = broke || outer;
        return value;
      } catch (err) {
        delete this[key];
        broke = broke || outer;
        throw err;
      }
    },
    set(value) {
      Object.defineProperty(this, key, { configurable: true, writable: true, value });
    }
  });
}
function installLazyProp(inst, key, make, enumerable) {
  const proto = claim(inst, key);
  if (!proto)
    return;
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      const desc = { configurable: true, writable: true, enumerable, value: void 0 };
      Object.defineProperty(this, key, desc);
      desc.value = make(this);
      Object.defineProperty(this, key, desc);
      return desc.value;
    },
    set(value) {
      Object.defineProperty(this, key, { configurable: true, writable: true, enumerable, value });
    }
  });
}
var CONSTANT_CATCH = "~constantCatch";
function constantCatch(value) {
  const fn = () => value;
  fn[CONSTANT_CATCH] = true;
  return fn;
}

// node_modules/zod/v4/core/core.js
var _a;
var _zodDesc = { value: void 0, enumerable: false };
var _E = "captureStackTrace" in Error ? Error : null;
function newError(Definition) {
  const E = _E;
  if (E) {
    const saved = E.stackTraceLimit;
    if (typeof saved === "number") {
      try {
        E.stackTraceLimit = 0;
      } catch {
        _E = null;
        return new Definition();
      }
      try {
        return new Definition();
      } finally {
        E.stackTraceLimit = saved;
      }
    }
  }
  return new Definition();
}
// @__NO_SIDE_EFFECTS__
function $constructor(name, initializer3, proto, params) {
  const zodProto = {};
  function Internals(def) {
    this.def = def;
    this.constr = _;
    this.traits = /* @__PURE__ */ new Set();
  }
  Internals.prototype = zodProto;
  const protoMembers = proto;
  const initialized = protoMembers && /* @__PURE__ */ new WeakSet();
  function init(inst, def) {
    if (!inst._zod) {
      _zodDesc.value = new Internals(def);
      try {
        Object.defineProperty(inst, "_zod", _zodDesc);
      } finally {
        _zodDesc.value = void 0;
      }
    } else if (inst._zod.traits.has(name)) {
      return;
    }
    inst._zod.traits.add(name);
    initializer3(inst, def);
    if (initialized) {
      const own2 = Object.getPrototypeOf(inst);
      const ctorProto = inst._zod.constr.prototype;
      let up = own2;
      while (up && up !== ctorProto)
        up = Object.getPrototypeOf(up);
      const target = up ?? own2;
      if (!initialized.has(target)) {
        initialized.add(target);
        members(target, protoMembers);
      }
    }
    const proto2 = _.prototype;
    for (const k in proto2) {
      if (!Object.prototype.hasOwnProperty.call(proto2, k))
        continue;
      if (!(k in inst)) {
        inst[k] = proto2[k].bind(inst);
      }
    }
  }
  const Parent = params?.Parent ?? Object;
  class Definition extends Parent {
  }
  Object.defineProperty(Definition, "name", { value: name });
  function _(def) {
    const inst = params?.Parent ? newError(Definition) : this;
    init(inst, def);
    const deferred = inst._zod.deferred;
    if (deferred) {
      for (const fn of deferred) {
        fn();
      }
      inst._zod.deferred = void 0;
    }
    const pp = globalThis.__zod_globalConfig?.postProcessor;
    if (pp)
      pp(inst);
    return inst;
  }
  Object.defineProperty(_, "init", { value: init });
  Object.defineProperty(_, Symbol.hasInstance, {
    value: (inst) => {
      if (params?.Parent && inst instanceof params.Parent)
        return true;
      return inst?._zod?.traits?.has(name);
    }
  });
  Object.defineProperty(_, "name", { value: name });
  return _;
}
var $ZodAsyncError = class extends Error {
  constructor() {
    super(`Encountered Promise during synchronous parse. Use .parseAsync() instead.`);
  }
};
var $ZodEncodeError = class extends Error {
  constructor(name) {
    super(`Encountered unidirectional transform during encode: ${name}`);
    this.name = "ZodEncodeError";
  }
};
(_a = globalThis).__zod_globalConfig ?? (_a.__zod_globalConfig = {});
var globalConfig = globalThis.__zod_globalConfig;
function config(newConfig) {
  if (newConfig)
    Object.assign(globalConfig, newConfig);
  return globalConfig;
}

// node_modules/zod/v4/core/errors.js
function _getMessage() {
  const internals = this._zod;
  internals.message ?? (internals.message = JSON.stringify(internals.def, jsonStringifyReplacer, 2));
  return internals.message;
}
function _setMessage(value) {
  this._zod.message = value;
}
var _messageDesc = {
  get: _getMessage,
  set: _setMessage,
  enumerable: true,
  configurable: true
};
var _issuesDesc = { value: void 0, enumerable: false };
var _installedToString = /* @__PURE__ */ new WeakSet([Object.prototype, Error.prototype]);
var initializer = (inst, def) => {
  inst.name = "$ZodError";
  _issuesDesc.value = def;
  Object.defineProperty(inst, "issues", _issuesDesc);
  _issuesDesc.value = void 0;
  Object.defineProperty(inst, "message", _messageDesc);
  const proto = Object.getPrototypeOf(inst);
  if (!_installedToString.has(proto)) {
    _installedToString.add(proto);
    Object.defineProperty(proto, "toString", {
      configurable: true,
      enumerable: false,
      get() {
        const value = () => this.message;
        Object.defineProperty(this, "toString", { value, configurable: true, writable: true });
        return value;
      },
      set(value) {
        Object.defineProperty(this, "toString", { value, configurable: true, writable: true });
      }
    });
  }
};
var $ZodError = $constructor("$ZodError", initializer);
var $ZodRealError = $constructor("$ZodError", initializer, void 0, {
  Parent: Error
});
function node(obj, key, make) {
  if (!Object.prototype.hasOwnProperty.call(obj, key)) {
    if (key === "__proto__") {
      Object.defineProperty(obj, key, { value: make(), writable: true, enumerable: true, configurable: true });
    } else {
      obj[key] = make();
    }
  }
  return obj[key];
}
function flattenError(error2, mapper = (issue2) => issue2.message) {
  const fieldErrors = {};
  const formErrors = [];
  for (const sub of error2.issues) {
    if (sub.path.length > 0) {
      node(fieldErrors, sub.path[0], () => []).push(mapper(sub));
    } else {
      formErrors.push(mapper(sub));
    }
  }
  return { formErrors, fieldErrors };
}
function formatError(error2, mapper = (issue2) => issue2.message) {
  const fieldErrors = { _errors: [] };
  const processError = (error3, path = []) => {
    for (const issue2 of error3.issues) {
      if (issue2.code === "invalid_union" && issue2.errors.length) {
        issue2.errors.map((issues) => processError({ issues }, [...path, ...issue2.path]));
      } else if (issue2.code === "invalid_key") {
        processError({ issues: issue2.issues }, [...path, ...issue2.path]);
      } else if (issue2.code === "invalid_element") {
        processError({ issues: issue2.issues }, [...path, ...issue2.path]);
      } else {
        const fullpath = [...path, ...issue2.path];
        if (fullpath.length === 0) {
          fieldErrors._errors.push(mapper(issue2));
        } else {
          let curr = fieldErrors;
          let i = 0;
          while (i < fullpath.length) {
            const el = fullpath[i];
            const terminal = i === fullpath.length - 1;
            if (el === "_errors") {
              if (terminal)
                curr._errors.push(mapper(issue2));
              i++;
              continue;
            }
            if (!Object.prototype.hasOwnProperty.call(curr, el)) {
              Object.defineProperty(curr, el, {
                value: { _errors: [] },
                enumerable: true,
                writable: true,
                configurable: true
              });
            }
            const node2 = curr[el];
            if (terminal) {
              node2._errors.push(mapper(issue2));
            }
            curr = node2;
            i++;
          }
        }
      }
    }
  };
  processError(error2);
  return fieldErrors;
}

// node_modules/zod/v4/core/parse.js
function finalizeParams(callee, params) {
  return { callee: params?.callee ?? callee, Err: params?.Err };
}
var _parse = (_Err) => {
  const fn = (schema, value, _ctx, _params) => {
    const ctx = _ctx ? { ..._ctx, async: false } : { async: false };
    const result = schema._zod.run({ value, issues: [] }, ctx);
    if (result instanceof Promise) {
      throw new $ZodAsyncError();
    }
    if (result.issues.length) {
      const e = new (_params?.Err ?? _Err)(result.issues.map((iss) => finalizeIssue(iss, ctx, config())));
      captureStackTrace(e, _params?.callee ?? fn);
      throw e;
    }
    return result.value;
  };
  return fn;
};
var _parseAsync = (_Err) => {
  const fn = async (schema, value, _ctx, params) => {
    const ctx = _ctx ? { ..._ctx, async: true } : { async: true };
    let result = schema._zod.run({ value, issues: [] }, ctx);
    if (result instanceof Promise)
      result = await result;
    if (result.issues.length) {
      const e = new (params?.Err ?? _Err)(result.issues.map((iss) => finalizeIssue(iss, ctx, config())));
      captureStackTrace(e, params?.callee ?? fn);
      throw e;
    }
    return result.value;
  };
  return fn;
};
var _safeParse = (_Err) => (schema, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, async: false } : { async: false };
  const result = schema._zod.run({ value, issues: [] }, ctx);
  if (result instanceof Promise) {
    throw new $ZodAsyncError();
  }
  return result.issues.length ? failure(_Err, result.issues, ctx) : { success: true, data: result.value };
};
function failure(Err, issues, ctx) {
  let error2;
  return {
    success: false,
    get error() {
      if (!error2) {
        error2 = new Err(issues.map((iss) => finalizeIssue(iss, ctx, config())));
        issues = void 0;
        ctx = void 0;
      }
      return error2;
    },
    set error(e) {
      error2 = e;
      issues = void 0;
      ctx = void 0;
    }
  };
}
var _safeParseAsync = (_Err) => async (schema, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, async: true } : { async: true };
  let result = schema._zod.run({ value, issues: [] }, ctx);
  if (result instanceof Promise)
    result = await result;
  return result.issues.length ? failure(_Err, result.issues, ctx) : { success: true, data: result.value };
};
var COMPILE_INVALID = /* @__PURE__ */ Symbol.for("zod.compile.invalid");
var COMPILE_FALLBACK = /* @__PURE__ */ Symbol.for("zod.compile.fallback");
var validate = ((schema, value, _ctx) => {
  const validator = schema._zod.bag.validator;
  if (validator !== void 0) {
    if (validator(value) !== COMPILE_INVALID)
      return true;
    if (validator.definite === true && _ctx === void 0)
      return false;
  }
  return validateFallback(schema, value, _ctx);
});
function validateFallback(schema, value, _ctx) {
  const ctx = _ctx ? { ..._ctx, async: false, abortEarly: true } : { async: false, abortEarly: true };
  const fallbackRun = schema._zod.bag.fallbackRun;
  let result;
  if (fallbackRun) {
    ctx[COMPILE_FALLBACK] = true;
    result = fallbackRun({ value, issues: [] }, ctx);
  } else {
    result = schema._zod.run({ value, issues: [] }, ctx);
  }
  if (result instanceof Promise) {
    throw new $ZodAsyncError();
  }
  return result.issues.length === 0;
}
var validateAsync = async (schema, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, async: true, abortEarly: true } : { async: true, abortEarly: true };
  let result = schema._zod.run({ value, issues: [] }, ctx);
  if (result instanceof Promise)
    result = await result;
  return result.issues.length === 0;
};
var _encode = (_Err) => {
  const parse4 = _parse(_Err);
  const fn = (schema, value, _ctx, _params) => {
    const ctx = _ctx ? { ..._ctx, direction: "backward" } : { direction: "backward" };
    return parse4(schema, value, ctx, finalizeParams(fn, _params));
  };
  return fn;
};
var _decode = (_Err) => {
  const parse4 = _parse(_Err);
  const fn = (schema, value, _ctx, _params) => {
    return parse4(schema, value, _ctx, finalizeParams(fn, _params));
  };
  return fn;
};
var _encodeAsync = (_Err) => {
  const parseAsync2 = _parseAsync(_Err);
  const fn = async (schema, value, _ctx, _params) => {
    const ctx = _ctx ? { ..._ctx, direction: "backward" } : { direction: "backward" };
    return await parseAsync2(schema, value, ctx, finalizeParams(fn, _params));
  };
  return fn;
};
var _decodeAsync = (_Err) => {
  const parseAsync2 = _parseAsync(_Err);
  const fn = async (schema, value, _ctx, _params) => {
    return await parseAsync2(schema, value, _ctx, finalizeParams(fn, _params));
  };
  return fn;
};
var _safeEncode = (_Err) => (schema, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, direction: "backward" } : { direction: "backward" };
  return _safeParse(_Err)(schema, value, ctx);
};
var _safeDecode = (_Err) => (schema, value, _ctx) => {
  return _safeParse(_Err)(schema, value, _ctx);
};
var _safeEncodeAsync = (_Err) => async (schema, value, _ctx) => {
  const ctx = _ctx ? { ..._ctx, direction: "backward" } : { direction: "backward" };
  return _safeParseAsync(_Err)(schema, value, ctx);
};
var _safeDecodeAsync = (_Err) => async (schema, value, _ctx) => {
  return _safeParseAsync(_Err)(schema, value, _ctx);
};

// node_modules/zod/v4/core/regexes.js
var cuid = /^[cC][0-9a-z]{6,}$/;
var cuid2 = /^[0-9a-z]+$/;
var ulid = /^[0-7][0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]{25}$/;
var xid = /^[0-9a-vA-V]{20}$/;
var ksuid = /^[A-Za-z0-9]{27}$/;
var nanoid = /^[a-zA-Z0-9_-]{21}$/;
function nanoidOfLength(length) {
  return new RegExp(`^[a-zA-Z0-9_-]{${length}}$`);
}
var duration = /^P(?:(\d+W)|(?!.*W)(?=\d|T\d)(\d+Y)?(\d+M)?(\d+D)?(T(?=\d)(\d+H)?(\d+M)?(\d+([.,]\d+)?S)?)?)$/;
var guid = /^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{12})$/;
var uuid = (version2) => {
  if (!version2)
    return /^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$/;
  return new RegExp(`^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-${version2}[0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12})$`);
};
var email = /^(?:[A-Za-z0-9_'+\-]+\.)*[A-Za-z0-9_'+\-]*[A-Za-z0-9_+-]@(?:[A-Za-z0-9][A-Za-z0-9\-]*\.)+[A-Za-z]{2,}$/;
var _emoji = `^(?=[\\s\\S]*[\\p{Extended_Pictographic}\\p{Regional_Indicator}\\u20E3])[\\p{Extended_Pictographic}\\p{Emoji_Component}]+$`;
function emoji() {
  return new RegExp(_emoji, "u");
}
var ipv4 = /^(?:(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])\.){3}(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])$/;
var ipv6 = /^(([0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,7}:|([0-9a-fA-F]{1,4}:){1,6}:[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,5}(:[0-9a-fA-F]{1,4}){1,2}|([0-9a-fA-F]{1,4}:){1,4}(:[0-9a-fA-F]{1,4}){1,3}|([0-9a-fA-F]{1,4}:){1,3}(:[0-9a-fA-F]{1,4}){1,4}|([0-9a-fA-F]{1,4}:){1,2}(:[0-9a-fA-F]{1,4}){1,5}|[0-9a-fA-F]{1,4}:((:[0-9a-fA-F]{1,4}){1,6})|:((:[0-9a-fA-F]{1,4}){1,7}|:))$/;
var cidrv4 = /^((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])\.){3}(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9][0-9]|[0-9])\/([0-9]|[1-2][0-9]|3[0-2])$/;
var cidrv6 = /^(([0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,7}:|([0-9a-fA-F]{1,4}:){1,6}:[0-9a-fA-F]{1,4}|([0-9a-fA-F]{1,4}:){1,5}(:[0-9a-fA-F]{1,4}){1,2}|([0-9a-fA-F]{1,4}:){1,4}(:[0-9a-fA-F]{1,4}){1,3}|([0-9a-fA-F]{1,4}:){1,3}(:[0-9a-fA-F]{1,4}){1,4}|([0-9a-fA-F]{1,4}:){1,2}(:[0-9a-fA-F]{1,4}){1,5}|[0-9a-fA-F]{1,4}:((:[0-9a-fA-F]{1,4}){1,6})|:((:[0-9a-fA-F]{1,4}){1,7}|:))\/(12[0-8]|1[01][0-9]|[1-9]?[0-9])$/;
var base64 = /^$|^(?:[0-9a-zA-Z+/]{4})*(?:(?:[0-9a-zA-Z+/]{2}==)|(?:[0-9a-zA-Z+/]{3}=))?$/;
var base64url = /^(?:[A-Za-z0-9_-]{4})*(?:[A-Za-z0-9_-]{2,3})?$/;
var httpProtocol = /^https?$/;
var e164 = /^\+[1-9]\d{6,14}$/;
var dateSource = `(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))`;
function anchor(source) {
  return new RegExp(`^${source}$`);
}
var date = /* @__PURE__ */ anchor(dateSource);
function timeSource(args) {
  const hhmm = `(?:[01]\\d|2[0-3]):[0-5]\\d`;
  const regex = typeof args.precision === "number" ? args.precision === -1 ? `${hhmm}` : args.precision === 0 ? `${hhmm}:[0-5]\\d` : `${hhmm}:[0-5]\\d\\.\\d{${args.precision}}` : args.seconds ? `${hhmm}:[0-5]\\d(?:\\.\\d+)?` : `${hhmm}(?::[0-5]\\d(?:\\.\\d+)?)?`;
  return regex;
}
function time(args) {
  return new RegExp(`^${timeSource(args)}$`);
}
function datetime(args) {
  const opts = ["Z"];
  if (args.offset)
    opts.push(`([+-](?:[01]\\d|2[0-3]):[0-5]\\d)`);
  const qualified = `${timeSource({ precision: args.precision, seconds: true })}(?:${opts.join("|")})`;
  const timeRegex = args.local ? `${qualified}|${timeSource({ precision: args.precision })}` : qualified;
  return new RegExp(`^${dateSource}T(?:${timeRegex})$`);
}
var anyString = /^[\s\S]{0,}$/;
var number2 = /^-?\d+(?:\.\d+)?$/;
var boolean = /^(?:true|false)$/i;
var lowercase = /^[^A-Z]*$/;
var uppercase = /^[^a-z]*$/;

// node_modules/zod/v4/core/checks.js
var $ZodCheck = /* @__PURE__ */ $constructor("$ZodCheck", (inst, def) => {
  var _a3;
  inst._zod ?? (inst._zod = {});
  inst._zod.def = def;
  (_a3 = inst._zod).onattach ?? (_a3.onattach = []);
});
var _whenHasLength = (payload) => {
  const val = payload.value;
  return !nullish(val) && val.length !== void 0;
};
var numericOriginMap = {
  number: "number",
  bigint: "bigint",
  object: "date"
};
var $ZodCheckLessThan = /* @__PURE__ */ $constructor("$ZodCheckLessThan", (inst, def) => {
  $ZodCheck.init(inst, def);
  const origin = numericOriginMap[typeof def.value];
  inst._zod.check = (payload) => {
    if (def.inclusive ? payload.value <= def.value : payload.value < def.value) {
      return;
    }
    payload.issues.push({
      origin: numericOriginMap[typeof payload.value] ?? origin,
      code: "too_big",
      maximum: typeof def.value === "object" ? def.value.getTime() : def.value,
      input: payload.value,
      inclusive: def.inclusive,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckGreaterThan = /* @__PURE__ */ $constructor("$ZodCheckGreaterThan", (inst, def) => {
  $ZodCheck.init(inst, def);
  const origin = numericOriginMap[typeof def.value];
  inst._zod.check = (payload) => {
    if (def.inclusive ? payload.value >= def.value : payload.value > def.value) {
      return;
    }
    payload.issues.push({
      origin: numericOriginMap[typeof payload.value] ?? origin,
      code: "too_small",
      minimum: typeof def.value === "object" ? def.value.getTime() : def.value,
      input: payload.value,
      inclusive: def.inclusive,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckMultipleOf = /* @__PURE__ */ $constructor("$ZodCheckMultipleOf", (inst, def) => {
  $ZodCheck.init(inst, def);
  inst._zod.check = (payload) => {
    if (typeof payload.value !== typeof def.value)
      throw new Error("Cannot mix number and bigint in multiple_of check.");
    const isMultiple = typeof payload.value === "bigint" ? (
      // `value % 0n` throws, and nothing is a multiple of zero — the number branch already fails this way via NaN
      def.value !== BigInt(0) && payload.value % def.value === BigInt(0)
    ) : floatSafeRemainder(payload.value, def.value) === 0;
    if (isMultiple)
      return;
    payload.issues.push({
      origin: typeof payload.value,
      code: "not_multiple_of",
      divisor: def.value,
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckNumberFormat = /* @__PURE__ */ $constructor("$ZodCheckNumberFormat", (inst, def) => {
  $ZodCheck.init(inst, def);
  def.format = def.format || "float64";
  const isInt = def.format?.includes("int");
  const origin = isInt ? "int" : "number";
  const [minimum, maximum] = NUMBER_FORMAT_RANGES[def.format];
  inst._zod.check = (payload) => {
    const input = payload.value;
    if (isInt) {
      if (!Number.isInteger(input)) {
        payload.issues.push({
          expected: origin,
          format: def.format,
          code: "invalid_type",
          continue: false,
          input,
          inst
        });
        return;
      }
      if (!Number.isSafeInteger(input)) {
        if (input > 0) {
          payload.issues.push({
            input,
            code: "too_big",
            maximum: Number.MAX_SAFE_INTEGER,
            note: "Integers must be within the safe integer range.",
            inst,
            origin,
            inclusive: true,
            continue: !def.abort
          });
        } else {
          payload.issues.push({
            input,
            code: "too_small",
            minimum: Number.MIN_SAFE_INTEGER,
            note: "Integers must be within the safe integer range.",
            inst,
            origin,
            inclusive: true,
            continue: !def.abort
          });
        }
        return;
      }
    }
    if (input < minimum) {
      payload.issues.push({
        origin: "number",
        input,
        code: "too_small",
        minimum,
        inclusive: true,
        inst,
        continue: !def.abort
      });
    }
    if (input > maximum) {
      payload.issues.push({
        origin: "number",
        input,
        code: "too_big",
        maximum,
        inclusive: true,
        inst,
        continue: !def.abort
      });
    }
  };
});
var $ZodCheckMaxLength = /* @__PURE__ */ $constructor("$ZodCheckMaxLength", (inst, def) => {
  var _a3;
  $ZodCheck.init(inst, def);
  (_a3 = inst._zod.def).when ?? (_a3.when = _whenHasLength);
  inst._zod.check = (payload) => {
    const input = payload.value;
    const units = input.length;
    const length = typeof input === "string" && units > def.maximum ? codePointLength(input) : units;
    if (length <= def.maximum)
      return;
    const origin = getLengthableOrigin(input);
    payload.issues.push({
      origin,
      code: "too_big",
      maximum: def.maximum,
      inclusive: true,
      input,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckMinLength = /* @__PURE__ */ $constructor("$ZodCheckMinLength", (inst, def) => {
  var _a3;
  $ZodCheck.init(inst, def);
  (_a3 = inst._zod.def).when ?? (_a3.when = _whenHasLength);
  inst._zod.check = (payload) => {
    const input = payload.value;
    const units = input.length;
    const length = typeof input === "string" && units >= def.minimum && units < def.minimum * 2 ? codePointLength(input) : units;
    if (length >= def.minimum)
      return;
    const origin = getLengthableOrigin(input);
    payload.issues.push({
      origin,
      code: "too_small",
      minimum: def.minimum,
      inclusive: true,
      input,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckLengthEquals = /* @__PURE__ */ $constructor("$ZodCheckLengthEquals", (inst, def) => {
  var _a3;
  $ZodCheck.init(inst, def);
  (_a3 = inst._zod.def).when ?? (_a3.when = _whenHasLength);
  inst._zod.check = (payload) => {
    const input = payload.value;
    const units = input.length;
    const length = typeof input === "string" && units >= def.length && units <= def.length * 2 ? codePointLength(input) : units;
    if (length === def.length)
      return;
    const origin = getLengthableOrigin(input);
    const tooBig = length > def.length;
    payload.issues.push({
      origin,
      ...tooBig ? { code: "too_big", maximum: def.length } : { code: "too_small", minimum: def.length },
      inclusive: true,
      exact: true,
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckStringFormat = /* @__PURE__ */ $constructor("$ZodCheckStringFormat", (inst, def) => {
  var _a3, _b;
  $ZodCheck.init(inst, def);
  if (def.pattern)
    (_a3 = inst._zod).check ?? (_a3.check = (payload) => {
      def.pattern.lastIndex = 0;
      if (def.pattern.test(payload.value))
        return;
      payload.issues.push({
        origin: "string",
        code: "invalid_format",
        format: def.format,
        input: payload.value,
        ...def.pattern ? { pattern: def.pattern.toString() } : {},
        inst,
        continue: !def.abort
      });
    });
  else
    (_b = inst._zod).check ?? (_b.check = () => {
    });
});
var $ZodCheckRegex = /* @__PURE__ */ $constructor("$ZodCheckRegex", (inst, def) => {
  $ZodCheckStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    def.pattern.lastIndex = 0;
    if (def.pattern.test(payload.value))
      return;
    payload.issues.push({
      origin: "string",
      code: "invalid_format",
      format: "regex",
      input: payload.value,
      pattern: def.pattern.toString(),
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckLowerCase = /* @__PURE__ */ $constructor("$ZodCheckLowerCase", (inst, def) => {
  def.pattern ?? (def.pattern = lowercase);
  $ZodCheckStringFormat.init(inst, def);
});
var $ZodCheckUpperCase = /* @__PURE__ */ $constructor("$ZodCheckUpperCase", (inst, def) => {
  def.pattern ?? (def.pattern = uppercase);
  $ZodCheckStringFormat.init(inst, def);
});
var $ZodCheckIncludes = /* @__PURE__ */ $constructor("$ZodCheckIncludes", (inst, def) => {
  $ZodCheck.init(inst, def);
  const escapedRegex = escapeRegex(def.includes);
  const pattern = new RegExp(typeof def.position === "number" ? `^.{${def.position},}${escapedRegex}` : escapedRegex);
  def.pattern = pattern;
  inst._zod.check = (payload) => {
    if (payload.value.includes(def.includes, def.position))
      return;
    payload.issues.push({
      origin: "string",
      code: "invalid_format",
      format: "includes",
      includes: def.includes,
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckStartsWith = /* @__PURE__ */ $constructor("$ZodCheckStartsWith", (inst, def) => {
  $ZodCheck.init(inst, def);
  const pattern = new RegExp(`^${escapeRegex(def.prefix)}.*`);
  def.pattern ?? (def.pattern = pattern);
  inst._zod.check = (payload) => {
    if (payload.value.startsWith(def.prefix))
      return;
    payload.issues.push({
      origin: "string",
      code: "invalid_format",
      format: "starts_with",
      prefix: def.prefix,
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckEndsWith = /* @__PURE__ */ $constructor("$ZodCheckEndsWith", (inst, def) => {
  $ZodCheck.init(inst, def);
  const pattern = new RegExp(`.*${escapeRegex(def.suffix)}$`);
  def.pattern ?? (def.pattern = pattern);
  inst._zod.check = (payload) => {
    if (payload.value.endsWith(def.suffix))
      return;
    payload.issues.push({
      origin: "string",
      code: "invalid_format",
      format: "ends_with",
      suffix: def.suffix,
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodCheckOverwrite = /* @__PURE__ */ $constructor("$ZodCheckOverwrite", (inst, def) => {
  $ZodCheck.init(inst, def);
  inst._zod.check = (payload) => {
    payload.value = def.tx(payload.value);
  };
});

// node_modules/zod/v4/core/doc.js
var Doc = class {
  constructor(args = [], closed = {}) {
    this.content = [];
    this.indent = 0;
    this.args = args;
    this.closed = closed;
  }
  // the compiler catches a child's throw and keeps writing into this doc, so the indent has to unwind with it
  indented(fn) {
    this.indent += 1;
    try {
      fn(this);
    } finally {
      this.indent -= 1;
    }
  }
  write(arg) {
    if (typeof arg === "function") {
      arg(this, { execution: "sync" });
      arg(this, { execution: "async" });
      return;
    }
    const content = arg;
    const lines = content.split("\n").filter((x) => x);
    const minIndent = Math.min(...lines.map((x) => x.length - x.trimStart().length));
    const dedented = lines.map((x) => x.slice(minIndent)).map((x) => " ".repeat(this.indent * 2) + x);
    for (const line of dedented) {
      this.content.push(line);
    }
  }
  compile() {
    const F = Function;
    const content = this?.content ?? [``];
    const factory = new F(...Object.keys(this.closed), `return function (${this.args.join(", ")}) {
${content.join("\n")}
};`);
    return factory(...Object.values(this.closed));
  }
};

// node_modules/zod/v4/core/versions.js
var version = {
  major: 4,
  minor: 6,
  patch: 7
};

// node_modules/zod/v4/core/schemas.js
var $ZodType = /* @__PURE__ */ $constructor("$ZodType", (inst, def) => {
  var _a3;
  inst ?? (inst = {});
  inst._zod.def = def;
  inst._zod.bag = inst._zod.bag || {};
  inst._zod.version = version;
  const defChecks = inst._zod.def.checks;
  const checks = inst._zod.traits.has("$ZodCheck") ? [inst, ...defChecks ?? []] : defChecks?.length ? [...defChecks] : [];
  for (const ch of checks) {
    for (const fn of ch._zod.onattach) {
      fn(inst);
    }
  }
  if (checks.length === 0) {
    (_a3 = inst._zod).deferred ?? (_a3.deferred = []);
    inst._zod.deferred?.push(() => {
      inst._zod.run = inst._zod.parse;
    });
  } else {
    const runChecks = (payload, checks2, ctx) => {
      if (payload.memo)
        return payload;
      let isAborted = aborted(payload);
      let asyncResult;
      for (const ch of checks2) {
        if (ch._zod.def.when) {
          if (explicitlyAborted(payload))
            continue;
          const shouldRun = ch._zod.def.when(payload);
          if (!shouldRun)
            continue;
        } else if (isAborted) {
          continue;
        }
        const currLen = payload.issues.length;
        const _ = ch._zod.check(payload);
        if (_ instanceof Promise && ctx?.async === false) {
          throw new $ZodAsyncError();
        }
        if (asyncResult || _ instanceof Promise) {
          asyncResult = (asyncResult ?? Promise.resolve()).then(async () => {
            await _;
            const nextLen = payload.issues.length;
            if (nextLen === currLen)
              return;
            attachSchema(payload.issues, currLen, inst);
            if (!isAborted)
              isAborted = aborted(payload, currLen);
          });
        } else {
          const nextLen = payload.issues.length;
          if (nextLen === currLen)
            continue;
          attachSchema(payload.issues, currLen, inst);
          if (!isAborted)
            isAborted = aborted(payload, currLen);
        }
      }
      if (asyncResult) {
        return asyncResult.then(() => {
          return payload;
        });
      }
      return payload;
    };
    const handleCanaryResult = (canary, payload, ctx) => {
      if (aborted(canary)) {
        canary.aborted = true;
        return canary;
      }
      const checkResult = runChecks(payload, checks, ctx);
      if (checkResult instanceof Promise) {
        if (ctx.async === false)
          throw new $ZodAsyncError();
        return checkResult.then((checkResult2) => inst._zod.parse(checkResult2, ctx));
      }
      return inst._zod.parse(checkResult, ctx);
    };
    inst._zod.run = (payload, ctx) => {
      if (ctx.skipChecks) {
        return inst._zod.parse(payload, ctx);
      }
      if (ctx.direction === "backward") {
        const canary = inst._zod.parse({ value: payload.value, issues: [] }, { ...ctx, skipChecks: true });
        if (canary instanceof Promise) {
          return canary.then((canary2) => {
            return handleCanaryResult(canary2, payload, ctx);
          });
        }
        return handleCanaryResult(canary, payload, ctx);
      }
      const result = inst._zod.parse(payload, ctx);
      if (result instanceof Promise) {
        if (ctx.async === false)
          throw new $ZodAsyncError();
        return result.then((result2) => runChecks(result2, checks, ctx));
      }
      return runChecks(result, checks, ctx);
    };
  }
}, {
  // Wrappers extend this by installing a richer factory over it; reading it eagerly would defeat the laziness.
  get "~standard"() {
    return hide(this, "~standard", standardProps(this));
  },
  set "~standard"(value) {
    own(this, "~standard", value);
  }
});
var toStandardResult = (r, ctx) => r.issues.length ? { issues: r.issues.map((iss) => finalizeIssue(iss, ctx, config())) } : { value: r.value };
async function validateAsync2(inst, value) {
  const ctx = { async: true };
  return toStandardResult(await inst._zod.run({ value, issues: [] }, ctx), ctx);
}
function standardProps(inst) {
  return {
    validate: (value) => {
      const ctx = { async: false };
      try {
        const r = inst._zod.run({ value, issues: [] }, ctx);
        if (!(r instanceof Promise))
          return toStandardResult(r, ctx);
      } catch (_) {
      }
      return validateAsync2(inst, value);
    },
    vendor: "zod",
    version: 1
  };
}
var $ZodString = /* @__PURE__ */ $constructor("$ZodString", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = def.pattern ?? anyString;
  inst._zod.parse = (payload, _) => {
    if (def.coerce)
      try {
        payload.value = String(payload.value);
      } catch (_2) {
      }
    if (typeof payload.value === "string")
      return payload;
    payload.issues.push({
      expected: "string",
      code: "invalid_type",
      input: payload.value,
      inst
    });
    return payload;
  };
});
var $ZodStringFormat = /* @__PURE__ */ $constructor("$ZodStringFormat", (inst, def) => {
  $ZodCheckStringFormat.init(inst, def);
  $ZodString.init(inst, def);
});
var $ZodGUID = /* @__PURE__ */ $constructor("$ZodGUID", (inst, def) => {
  def.pattern ?? (def.pattern = guid);
  $ZodStringFormat.init(inst, def);
});
var $ZodUUID = /* @__PURE__ */ $constructor("$ZodUUID", (inst, def) => {
  if (def.version) {
    const versionMap = {
      v1: 1,
      v2: 2,
      v3: 3,
      v4: 4,
      v5: 5,
      v6: 6,
      v7: 7,
      v8: 8
    };
    const v = versionMap[def.version];
    if (v === void 0)
      throw new Error(`Invalid UUID version: "${def.version}"`);
    def.pattern ?? (def.pattern = uuid(v));
  } else
    def.pattern ?? (def.pattern = uuid());
  $ZodStringFormat.init(inst, def);
});
var $ZodEmail = /* @__PURE__ */ $constructor("$ZodEmail", (inst, def) => {
  def.pattern ?? (def.pattern = email);
  $ZodStringFormat.init(inst, def);
});
var URL_BAD_FORMAT = 1;
var URL_UNPARSEABLE = 2;
function canParseURL(input) {
  try {
    if (typeof URL !== "undefined" && typeof URL.canParse === "function")
      return URL.canParse(input);
    new URL(input);
    return true;
  } catch {
    return false;
  }
}
function validateURL(trimmed, def) {
  if (!("normalize" in def) && !("hostname" in def) && !("protocol" in def)) {
    return canParseURL(trimmed) || URL_UNPARSEABLE;
  }
  return parseURLObject(trimmed, def);
}
function parseURLObject(trimmed, def) {
  if (!def.normalize && def.protocol?.source === httpProtocol.source && !/^https?:\/\//i.test(trimmed)) {
    return URL_BAD_FORMAT;
  }
  try {
    if (typeof URL !== "undefined") {
      const URLStatic = URL;
      if (typeof URLStatic.parse === "function")
        return URLStatic.parse(trimmed) ?? URL_UNPARSEABLE;
    }
    return new URL(trimmed);
  } catch {
    return URL_UNPARSEABLE;
  }
}
var asciiTabOrNewline = /[\t\n\r]/g;
function stripTabAndNewline(value) {
  return value.replace(asciiTabOrNewline, "");
}
function urlHostnameOk(url2, hostname) {
  hostname.lastIndex = 0;
  return hostname.test(url2.hostname);
}
function urlProtocolOk(url2, protocol) {
  protocol.lastIndex = 0;
  return protocol.test(url2.protocol.endsWith(":") ? url2.protocol.slice(0, -1) : url2.protocol);
}
var $ZodURL = /* @__PURE__ */ $constructor("$ZodURL", (inst, def) => {
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    try {
      const trimmed = payload.value.trim();
      const url2 = validateURL(trimmed, def);
      if (url2 === URL_BAD_FORMAT) {
        payload.issues.push({
          code: "invalid_format",
          format: "url",
          note: "Invalid URL format",
          input: payload.value,
          inst,
          continue: !def.abort
        });
        return;
      }
      if (url2 === URL_UNPARSEABLE) {
        payload.issues.push({
          code: "invalid_format",
          format: "url",
          input: payload.value,
          inst,
          continue: !def.abort
        });
        return;
      }
      if (url2 === true) {
        payload.value = stripTabAndNewline(trimmed);
        return;
      }
      if (def.hostname && !urlHostnameOk(url2, def.hostname)) {
        payload.issues.push({
          code: "invalid_format",
          format: "url",
          note: "Invalid hostname",
          pattern: def.hostname.source,
          input: payload.value,
          inst,
          continue: !def.abort
        });
      }
      if (def.protocol && !urlProtocolOk(url2, def.protocol)) {
        payload.issues.push({
          code: "invalid_format",
          format: "url",
          note: "Invalid protocol",
          pattern: def.protocol.source,
          input: payload.value,
          inst,
          continue: !def.abort
        });
      }
      payload.value = def.normalize ? url2.href : stripTabAndNewline(trimmed);
      return;
    } catch (_) {
      payload.issues.push({
        code: "invalid_format",
        format: "url",
        input: payload.value,
        inst,
        continue: !def.abort
      });
    }
  };
});
var $ZodEmoji = /* @__PURE__ */ $constructor("$ZodEmoji", (inst, def) => {
  def.pattern ?? (def.pattern = emoji());
  $ZodStringFormat.init(inst, def);
});
var $ZodNanoID = /* @__PURE__ */ $constructor("$ZodNanoID", (inst, def) => {
  if (def.length !== void 0 && (!Number.isInteger(def.length) || def.length < 1))
    throw new Error(`Invalid nanoid length: ${def.length}`);
  def.pattern ?? (def.pattern = def.length === void 0 ? nanoid : nanoidOfLength(def.length));
  $ZodStringFormat.init(inst, def);
});
var $ZodCUID = /* @__PURE__ */ $constructor("$ZodCUID", (inst, def) => {
  def.pattern ?? (def.pattern = cuid);
  $ZodStringFormat.init(inst, def);
});
var $ZodCUID2 = /* @__PURE__ */ $constructor("$ZodCUID2", (inst, def) => {
  def.pattern ?? (def.pattern = cuid2);
  $ZodStringFormat.init(inst, def);
});
var $ZodULID = /* @__PURE__ */ $constructor("$ZodULID", (inst, def) => {
  def.pattern ?? (def.pattern = ulid);
  $ZodStringFormat.init(inst, def);
});
var $ZodXID = /* @__PURE__ */ $constructor("$ZodXID", (inst, def) => {
  def.pattern ?? (def.pattern = xid);
  $ZodStringFormat.init(inst, def);
});
var $ZodKSUID = /* @__PURE__ */ $constructor("$ZodKSUID", (inst, def) => {
  def.pattern ?? (def.pattern = ksuid);
  $ZodStringFormat.init(inst, def);
});
var $ZodISODateTime = /* @__PURE__ */ $constructor("$ZodISODateTime", (inst, def) => {
  def.pattern ?? (def.pattern = datetime(def));
  $ZodStringFormat.init(inst, def);
});
var $ZodISODate = /* @__PURE__ */ $constructor("$ZodISODate", (inst, def) => {
  def.pattern ?? (def.pattern = date);
  $ZodStringFormat.init(inst, def);
});
var $ZodISOTime = /* @__PURE__ */ $constructor("$ZodISOTime", (inst, def) => {
  def.pattern ?? (def.pattern = time(def));
  $ZodStringFormat.init(inst, def);
});
var $ZodISODuration = /* @__PURE__ */ $constructor("$ZodISODuration", (inst, def) => {
  def.pattern ?? (def.pattern = duration);
  $ZodStringFormat.init(inst, def);
});
var $ZodIPv4 = /* @__PURE__ */ $constructor("$ZodIPv4", (inst, def) => {
  def.pattern ?? (def.pattern = ipv4);
  $ZodStringFormat.init(inst, def);
});
var ipv6Alphabet = /^[0-9a-fA-F:.]+$/;
function isValidIPv6(value) {
  if (!ipv6Alphabet.test(value))
    return false;
  return canParseURL(`http://[${value}]`);
}
var $ZodIPv6 = /* @__PURE__ */ $constructor("$ZodIPv6", (inst, def) => {
  def.pattern ?? (def.pattern = ipv6);
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    if (!isValidIPv6(payload.value)) {
      payload.issues.push({
        code: "invalid_format",
        format: "ipv6",
        input: payload.value,
        inst,
        continue: !def.abort
      });
    }
  };
});
var $ZodCIDRv4 = /* @__PURE__ */ $constructor("$ZodCIDRv4", (inst, def) => {
  def.pattern ?? (def.pattern = cidrv4);
  $ZodStringFormat.init(inst, def);
});
function isValidCIDRv6(value) {
  const parts = value.split("/");
  if (parts.length !== 2)
    return false;
  const [address, prefix] = parts;
  if (!prefix)
    return false;
  const prefixNum = Number(prefix);
  if (`${prefixNum}` !== prefix)
    return false;
  if (prefixNum < 0 || prefixNum > 128)
    return false;
  return isValidIPv6(address);
}
var $ZodCIDRv6 = /* @__PURE__ */ $constructor("$ZodCIDRv6", (inst, def) => {
  def.pattern ?? (def.pattern = cidrv6);
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    if (!isValidCIDRv6(payload.value)) {
      payload.issues.push({
        code: "invalid_format",
        format: "cidrv6",
        input: payload.value,
        inst,
        continue: !def.abort
      });
    }
  };
});
function isValidBase64(data) {
  if (data === "")
    return true;
  if (/\s/.test(data))
    return false;
  if (data.length % 4 !== 0)
    return false;
  try {
    atob(data);
    return true;
  } catch {
    return false;
  }
}
var base64Charset = /^[0-9a-zA-Z+/]*={0,2}$/;
var $ZodBase64 = /* @__PURE__ */ $constructor("$ZodBase64", (inst, def) => {
  def.pattern ?? (def.pattern = base64Charset);
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    if (isValidBase64(payload.value))
      return;
    payload.issues.push({
      code: "invalid_format",
      format: "base64",
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var base64urlCharset = /^[A-Za-z0-9_-]*$/;
function isValidBase64URL(data) {
  if (!base64urlCharset.test(data))
    return false;
  const base642 = data.replace(/[-_]/g, (c) => c === "-" ? "+" : "/");
  const padded = base642.padEnd(Math.ceil(base642.length / 4) * 4, "=");
  return isValidBase64(padded);
}
var $ZodBase64URL = /* @__PURE__ */ $constructor("$ZodBase64URL", (inst, def) => {
  def.pattern ?? (def.pattern = base64urlCharset);
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    if (isValidBase64URL(payload.value))
      return;
    payload.issues.push({
      code: "invalid_format",
      format: "base64url",
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodE164 = /* @__PURE__ */ $constructor("$ZodE164", (inst, def) => {
  def.pattern ?? (def.pattern = e164);
  $ZodStringFormat.init(inst, def);
});
function isValidJWT(token, algorithm = null) {
  try {
    const tokensParts = token.split(".");
    if (tokensParts.length !== 3)
      return false;
    const [header] = tokensParts;
    if (!header)
      return false;
    const parsedHeader = JSON.parse(atob(header));
    if ("typ" in parsedHeader && parsedHeader?.typ !== "JWT")
      return false;
    if (!parsedHeader.alg)
      return false;
    if (algorithm && (!("alg" in parsedHeader) || parsedHeader.alg !== algorithm))
      return false;
    return true;
  } catch {
    return false;
  }
}
var $ZodJWT = /* @__PURE__ */ $constructor("$ZodJWT", (inst, def) => {
  $ZodStringFormat.init(inst, def);
  inst._zod.check = (payload) => {
    if (isValidJWT(payload.value, def.alg))
      return;
    payload.issues.push({
      code: "invalid_format",
      format: "jwt",
      input: payload.value,
      inst,
      continue: !def.abort
    });
  };
});
var $ZodNumber = /* @__PURE__ */ $constructor("$ZodNumber", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = number2;
  inst._zod.parse = (payload, _ctx) => {
    if (def.coerce)
      try {
        payload.value = Number(payload.value);
      } catch (_) {
      }
    const input = payload.value;
    if (typeof input === "number" && !Number.isNaN(input) && Number.isFinite(input)) {
      return payload;
    }
    const received = typeof input === "number" ? Number.isNaN(input) ? "NaN" : !Number.isFinite(input) ? String(input) : void 0 : void 0;
    payload.issues.push({
      expected: "number",
      code: "invalid_type",
      input,
      inst,
      ...received ? { received } : {}
    });
    return payload;
  };
});
var $ZodNumberFormat = /* @__PURE__ */ $constructor("$ZodNumberFormat", (inst, def) => {
  $ZodCheckNumberFormat.init(inst, def);
  $ZodNumber.init(inst, def);
});
var $ZodBoolean = /* @__PURE__ */ $constructor("$ZodBoolean", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.pattern = boolean;
  inst._zod.parse = (payload, _ctx) => {
    if (def.coerce)
      try {
        payload.value = Boolean(payload.value);
      } catch (_) {
      }
    const input = payload.value;
    if (typeof input === "boolean")
      return payload;
    payload.issues.push({
      expected: "boolean",
      code: "invalid_type",
      input,
      inst
    });
    return payload;
  };
});
var $ZodUnknown = /* @__PURE__ */ $constructor("$ZodUnknown", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.parse = (payload) => payload;
});
var $ZodNever = /* @__PURE__ */ $constructor("$ZodNever", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.parse = (payload, _ctx) => {
    payload.issues.push({
      expected: "never",
      code: "invalid_type",
      input: payload.value,
      inst
    });
    return payload;
  };
});
function capSize(inst, size) {
  const caps = sizeCaps(inst._zod.def.checks);
  if (!caps.length)
    return;
  const cap = Math.min(...caps.map((c) => c[0]));
  const parse4 = inst._zod.parse;
  inst._zod.parse = (payload, ctx) => {
    const n2 = size(payload.value);
    if (n2 > cap && !ctx?.skipChecks && ctx?.direction !== "backward") {
      for (const [max, ch] of sizeCaps(inst._zod.def.checks)) {
        if (n2 > max && ch._zod.def.when(payload)) {
          const start = payload.issues.length;
          ch._zod.check(payload);
          payload.issues[start].continue = false;
          attachSchema(payload.issues, start, inst);
          return payload;
        }
      }
    }
    return parse4(payload, ctx);
  };
}
var arraySize = (input) => Array.isArray(input) ? input.length : -1;
function handleArrayResult(result, final, index) {
  if (result.issues.length) {
    final.issues.push(...prefixIssues(index, result.issues));
  }
  final.value[index] = result.value;
}
var $ZodArray = /* @__PURE__ */ $constructor("$ZodArray", (inst, def) => {
  $ZodType.init(inst, def);
  const memo2 = globalConfig.memoizer;
  memo2?.attach(inst);
  inst._zod.parse = (payload, ctx) => {
    const input = payload.value;
    if (!Array.isArray(input)) {
      payload.issues.push({
        expected: "array",
        code: "invalid_type",
        input,
        inst
      });
      return payload;
    }
    payload.value = memo2 ? memo2.alloc(inst, payload, Array(input.length), ctx) : Array(input.length);
    const proms = [];
    const abortEarly = ctx?.abortEarly;
    for (let i = 0; i < input.length; i++) {
      const item = input[i];
      const result = def.element._zod.run({
        value: item,
        issues: []
      }, ctx);
      if (result instanceof Promise) {
        proms.push(result.then((result2) => handleArrayResult(result2, payload, i)));
      } else {
        handleArrayResult(result, payload, i);
        if (abortEarly && result.issues.length !== 0 && aborted(result))
          break;
      }
    }
    if (proms.length) {
      return Promise.all(proms).then(() => payload);
    }
    return payload;
  };
  capSize(inst, arraySize);
});
function handlePropertyResult(result, final, key, input, optin, optout) {
  const isPresent = key in input;
  const isOptionalOut = optout === "optional";
  if (!isPresent && isOptionalOut && optin === "optional") {
    return;
  }
  if (result.issues.length) {
    if (optin !== void 0 && isOptionalOut && !isPresent) {
      return;
    }
    final.issues.push(...prefixIssues(key, result.issues));
  }
  if (!isPresent && optin === void 0) {
    if (!result.issues.length) {
      final.issues.push({
        code: "invalid_type",
        expected: "nonoptional",
        input: void 0,
        path: [key]
      });
    }
    return;
  }
  if (result.value === void 0) {
    if (isPresent || optin === "defaulted" && !isOptionalOut) {
      final.value[key] = void 0;
    }
  } else {
    final.value[key] = result.value;
  }
}
var NO_SYMBOL_KEYS = [];
function normalizeDef(def) {
  const keys = Object.keys(def.shape);
  const ownSymbols = Object.getOwnPropertySymbols(def.shape);
  const symbolKeys = ownSymbols.length ? ownSymbols : NO_SYMBOL_KEYS;
  const allKeys = symbolKeys.length ? [...keys, ...symbolKeys] : keys;
  for (const k of allKeys) {
    if (!def.shape?.[k]?._zod?.traits?.has("$ZodType")) {
      throw new Error(`Invalid element at key "${String(k)}": expected a Zod schema`);
    }
  }
  const okeys = optionalKeys(def.shape);
  return {
    ...def,
    allKeys,
    symbolKeys,
    // string-only: handleCatchall matches it against `for...in`, which never yields a symbol
    keySet: new Set(keys),
    numKeys: keys.length,
    optionalKeys: new Set(okeys)
  };
}
function handleCatchall(proms, input, payload, ctx, def, inst, abortEarly) {
  const unrecognized = [];
  const keySet = def.keySet;
  const _catchall = def.catchall._zod;
  const t = _catchall.def.type;
  const optin = _catchall.optin;
  const optout = _catchall.optout;
  let seen = 0;
  for (const key in input) {
    if (abortEarly && payload.issues.length !== seen) {
      if (aborted(payload, seen))
        break;
      seen = payload.issues.length;
    }
    if (keySet.has(key))
      continue;
    if (key === "__proto__") {
      if (t === "never")
        unrecognized.push(key);
      continue;
    }
    if (t === "never") {
      unrecognized.push(key);
      continue;
    }
    const r = _catchall.run({ value: input[key], issues: [] }, ctx);
    if (r instanceof Promise) {
      proms.push(r.then((r2) => handlePropertyResult(r2, payload, key, input, optin, optout)));
    } else {
      handlePropertyResult(r, payload, key, input, optin, optout);
    }
  }
  if (unrecognized.length) {
    payload.issues.push({
      code: "unrecognized_keys",
      keys: unrecognized,
      input,
      inst,
      // Describes the shape of the input, not the validity of the parsed value, so it never aborts. The parse still fails; the schema's own checks just get to run first, and an enclosing intersection can reconcile the key against a sibling operand.
      continue: true
    });
  }
  if (!proms.length)
    return payload;
  return Promise.all(proms).then(() => {
    return payload;
  });
}
var $ZodObject = /* @__PURE__ */ $constructor("$ZodObject", (inst, def) => {
  $ZodType.init(inst, def);
  const desc = Object.getOwnPropertyDescriptor(def, "shape");
  const sh = desc?.get ? desc.get.raw : def.shape ?? {};
  if (sh) {
    const get = () => {
      const newSh = { ...sh };
      Object.defineProperty(def, "shape", { value: newSh });
      get.raw = newSh;
      return newSh;
    };
    get.raw = sh;
    Object.defineProperty(def, "shape", { get });
  }
  const _normalized = cached(() => normalizeDef(def));
  defineLazyInternal(inst, "propValues", (zod) => {
    const shape = zod.def.shape;
    const propValues = {};
    for (const key in shape) {
      const field = shape[key]._zod;
      if (field.values) {
        if (!Object.prototype.hasOwnProperty.call(propValues, key)) {
          assignProp(propValues, key, /* @__PURE__ */ new Set());
        }
        for (const v of field.values)
          propValues[key].add(v);
        if (field.optin !== void 0)
          propValues[key].add(void 0);
      }
    }
    return propValues;
  });
  const isObject2 = isObject;
  const catchall = def.catchall;
  let value;
  const memo2 = globalConfig.memoizer;
  memo2?.attach(inst);
  inst._zod.parse = (payload, ctx) => {
    value ?? (value = _normalized.value);
    const input = payload.value;
    if (!isObject2(input)) {
      payload.issues.push({
        expected: "object",
        code: "invalid_type",
        input,
        inst
      });
      return payload;
    }
    payload.value = memo2 ? memo2.alloc(inst, payload, {}, ctx) : {};
    const proms = [];
    const shape = value.shape;
    const abortEarly = ctx?.abortEarly;
    let seen = payload.issues.length;
    for (const key of value.allKeys) {
      if (abortEarly && payload.issues.length !== seen) {
        if (aborted(payload, seen))
          break;
        seen = payload.issues.length;
      }
      if (key === "__proto__")
        continue;
      const el = shape[key];
      const optin = el._zod.optin;
      const optout = el._zod.optout;
      const r = el._zod.run({ value: input[key], issues: [] }, ctx);
      if (r instanceof Promise) {
        proms.push(r.then((r2) => handlePropertyResult(r2, payload, key, input, optin, optout)));
      } else {
        handlePropertyResult(r, payload, key, input, optin, optout);
      }
    }
    if (!catchall) {
      return proms.length ? Promise.all(proms).then(() => payload) : payload;
    }
    return handleCatchall(proms, input, payload, ctx, _normalized.value, inst, abortEarly === true);
  };
});
var $ZodObjectJIT = /* @__PURE__ */ $constructor("$ZodObjectJIT", (inst, def) => {
  $ZodObject.init(inst, def);
  const superParse = inst._zod.parse;
  const _normalized = cached(() => normalizeDef(def));
  const memo2 = globalConfig.memoizer;
  const generateFastpass = (shape) => {
    const normalized = _normalized.value;
    const syms = normalized.symbolKeys;
    const doc = new Doc(["payload", "ctx"], { shape, inst, memo: memo2, syms });
    const parseStr = (k) => `shape[${k}]._zod.run({ value: input[${k}], issues: [] }, ctx)`;
    const prefixStr = (id, k) => `
          let ${id}_ab = false;
          for (let i = 0; i < ${id}.issues.length; i++) {
            const iss = ${id}.issues[i];
            iss.path = iss.path ? [${k}, ...iss.path] : [${k}];
            payload.issues.push(iss);
            if (iss.continue !== true) ${id}_ab = true;
          }
          if (${id}_ab && ctx && ctx.abortEarly) {
            payload.value = newResult;
            return payload;
          }`;
    doc.write(`const input = payload.value;`);
    const ids = /* @__PURE__ */ Object.create(null);
    let counter = 0;
    for (const key of normalized.allKeys) {
      ids[key] = `key_${counter++}`;
    }
    doc.write(memo2 ? `const newResult = memo.alloc(inst, payload, {}, ctx);` : `const newResult = {};`);
    for (const key of normalized.allKeys) {
      if (key === "__proto__")
        continue;
      const id = ids[key];
      const k = typeof key === "symbol" ? `syms[${syms.indexOf(key)}]` : esc(key);
      const isPresent = `${k} in input`;
      const schema = shape[key];
      const optin = schema?._zod?.optin;
      const isOptionalIn = optin !== void 0;
      const isOptionalOut = schema?._zod?.optout === "optional";
      doc.write(`const ${id} = ${parseStr(k)};`);
      if (isOptionalIn && isOptionalOut) {
        const assign = optin === "optional" ? `${id}_present` : `${id}.value !== undefined || ${id}_present`;
        doc.write(`
        const ${id}_present = ${isPresent};
        if (!${id}.issues.length || ${id}_present) {
          if (${id}.issues.length) {${prefixStr(id, k)}
          }

          if (${assign}) {
            newResult[${k}] = ${id}.value;
          }
        }

      `);
      } else if (!isOptionalIn) {
        doc.write(`
        const ${id}_present = ${isPresent};
        if (${id}.issues.length) {${prefixStr(id, k)}
        }
        if (!${id}_present && !${id}.issues.length) {
          payload.issues.push({
            code: "invalid_type",
            expected: "nonoptional",
            input: undefined,
            path: [${k}]
          });
          if (ctx && ctx.abortEarly) {
            payload.value = newResult;
            return payload;
          }
        }

        if (${id}_present) {
          newResult[${k}] = ${id}.value;
        }

      `);
      } else {
        doc.write(`
        if (${id}.issues.length) {${prefixStr(id, k)}
        }
      `);
        if (optin === "defaulted") {
          doc.write(`newResult[${k}] = ${id}.value;`);
        } else {
          doc.write(`
        if (${id}.value !== undefined || ${isPresent}) {
          newResult[${k}] = ${id}.value;
        }
      `);
        }
      }
    }
    doc.write(`payload.value = newResult;`);
    doc.write(`return payload;`);
    return doc.compile();
  };
  let fastpass;
  const isObject2 = isObject;
  const jit = !globalConfig.jitless;
  const allowsEval2 = allowsEval;
  const fastEnabled = jit && allowsEval2.value;
  const catchall = def.catchall;
  let value;
  inst._zod.parse = (payload, ctx) => {
    value ?? (value = _normalized.value);
    const input = payload.value;
    if (!isObject2(input)) {
      payload.issues.push({
        expected: "object",
        code: "invalid_type",
        input,
        inst
      });
      return payload;
    }
    if (jit && fastEnabled && ctx?.async === false && ctx.jitless !== true) {
      if (!fastpass)
        fastpass = generateFastpass(def.shape);
      payload = fastpass(payload, ctx);
      if (!catchall)
        return payload;
      return handleCatchall([], input, payload, ctx, value, inst, ctx?.abortEarly === true);
    }
    return superParse(payload, ctx);
  };
});
function handleUnionResults(results, final, inst, ctx) {
  for (const result of results) {
    if (result.issues.length === 0) {
      final.value = result.value;
      return final;
    }
  }
  const nonaborted = results.filter((r) => !aborted(r));
  if (nonaborted.length === 1) {
    final.value = nonaborted[0].value;
    return nonaborted[0];
  }
  final.issues.push({
    code: "invalid_union",
    input: final.value,
    inst,
    errors: results.map((result) => result.issues.map((iss) => finalizeIssue(iss, ctx, config())))
  });
  return final;
}
var $ZodUnion = /* @__PURE__ */ $constructor("$ZodUnion", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.options.some((o) => o._zod.optin === "defaulted") ? "defaulted" : zod.def.options.some((o) => o._zod.optin !== void 0) ? "optional" : void 0);
  defineLazyInternal(inst, "optout", (zod) => zod.def.options.some((o) => o._zod.optout === "optional") ? "optional" : void 0);
  defineLazyInternal(inst, "values", (zod) => {
    if (zod.def.options.every((o) => o._zod.values)) {
      return new Set(zod.def.options.flatMap((option) => Array.from(option._zod.values)));
    }
    return void 0;
  });
  defineLazyInternal(inst, "pattern", (zod) => {
    if (zod.def.options.every((o) => o._zod.pattern)) {
      const patterns = zod.def.options.map((o) => o._zod.pattern);
      return new RegExp(`^(${patterns.map((p) => cleanRegex(p.source)).join("|")})$`);
    }
    return void 0;
  });
  const first = def.options.length === 1 ? def.options[0]._zod.run : null;
  inst._zod.parse = (payload, ctx) => {
    if (first) {
      return first(payload, ctx);
    }
    let async = false;
    const results = [];
    for (const option of def.options) {
      const result = option._zod.run({
        value: payload.value,
        issues: []
      }, ctx);
      if (result instanceof Promise) {
        results.push(result);
        async = true;
      } else {
        if (result.issues.length === 0)
          return result;
        results.push(result);
      }
    }
    if (!async)
      return handleUnionResults(results, payload, inst, ctx);
    return Promise.all(results).then((results2) => {
      return handleUnionResults(results2, payload, inst, ctx);
    });
  };
});
var $ZodIntersection = /* @__PURE__ */ $constructor("$ZodIntersection", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.parse = (payload, ctx) => {
    const input = payload.value;
    const left = def.left._zod.run({ value: input, issues: [] }, ctx);
    const right = def.right._zod.run({ value: input, issues: [] }, ctx);
    const async = left instanceof Promise || right instanceof Promise;
    if (async) {
      return Promise.all([left, right]).then(([left2, right2]) => {
        return handleIntersectionResults(payload, left2, right2);
      });
    }
    return handleIntersectionResults(payload, left, right);
  };
});
function mergeValues(a, b) {
  if (a === b) {
    return { valid: true, data: a };
  }
  if (a instanceof Date && b instanceof Date && +a === +b) {
    return { valid: true, data: a };
  }
  if (isPlainObject(a) && isPlainObject(b)) {
    const bKeys = Object.keys(b);
    const sharedKeys = Object.keys(a).filter((key) => bKeys.indexOf(key) !== -1);
    const newObj = { ...a, ...b };
    if (Object.prototype.hasOwnProperty.call(newObj, "__proto__"))
      delete newObj.__proto__;
    for (const key of sharedKeys) {
      if (key === "__proto__")
        continue;
      const sharedValue = mergeValues(a[key], b[key]);
      if (!sharedValue.valid) {
        return {
          valid: false,
          mergeErrorPath: [key, ...sharedValue.mergeErrorPath]
        };
      }
      newObj[key] = sharedValue.data;
    }
    return { valid: true, data: newObj };
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    if (a.length !== b.length) {
      return { valid: false, mergeErrorPath: [] };
    }
    const newArray = [];
    for (let index = 0; index < a.length; index++) {
      const itemA = a[index];
      const itemB = b[index];
      const sharedValue = mergeValues(itemA, itemB);
      if (!sharedValue.valid) {
        return {
          valid: false,
          mergeErrorPath: [index, ...sharedValue.mergeErrorPath]
        };
      }
      newArray.push(sharedValue.data);
    }
    return { valid: true, data: newArray };
  }
  return { valid: false, mergeErrorPath: [] };
}
function handleIntersectionResults(result, left, right) {
  const unrecKeys = /* @__PURE__ */ new Map();
  let unrecIssue;
  const keyIssues = /* @__PURE__ */ new Map();
  const collect = (iss, side) => {
    let keys;
    if (iss.code === "unrecognized_keys" && !iss.path?.length) {
      unrecIssue ?? (unrecIssue = iss);
      keys = iss.keys;
    } else if (iss.code === "invalid_key" && iss.origin === "record" && iss.path?.length === 1) {
      const k = String(iss.path[0]);
      if (!keyIssues.has(k))
        keyIssues.set(k, iss);
      keys = [k];
    } else {
      return false;
    }
    for (const k of keys) {
      if (!unrecKeys.has(k))
        unrecKeys.set(k, {});
      unrecKeys.get(k)[side] = true;
    }
    return true;
  };
  for (const iss of left.issues) {
    if (!collect(iss, "l"))
      result.issues.push(iss);
  }
  for (const iss of right.issues) {
    if (!collect(iss, "r"))
      result.issues.push(iss);
  }
  const bothKeys = [...unrecKeys].filter(([, f]) => f.l && f.r).map(([k]) => k);
  if (bothKeys.length) {
    const aggregated = unrecIssue ? bothKeys.filter((k) => unrecIssue.keys.includes(k)) : [];
    if (aggregated.length)
      result.issues.push({ ...unrecIssue, keys: aggregated });
    for (const k of bothKeys) {
      if (!aggregated.includes(k) && keyIssues.has(k))
        result.issues.push(keyIssues.get(k));
    }
  }
  const merged = mergeValues(left.value, right.value);
  if (!merged.valid) {
    if (aborted(result))
      return result;
    throw new Error(`Unmergable intersection. Error path: ${JSON.stringify(merged.mergeErrorPath)}`);
  }
  result.value = merged.data;
  return result;
}
var $ZodEnum = /* @__PURE__ */ $constructor("$ZodEnum", (inst, def) => {
  $ZodType.init(inst, def);
  const values = getEnumValues(def.entries);
  const valuesSet = new Set(values);
  inst._zod.values = valuesSet;
  defineLazyInternal(inst, "pattern", (zod) => {
    const patternValues = getEnumValues(zod.def.entries).filter((k) => propertyKeyTypes.has(typeof k));
    return new RegExp(patternValues.length ? `^(${patternValues.map((o) => escapeRegex(o.toString())).join("|")})$` : "^[^\\s\\S]$");
  });
  inst._zod.parse = (payload, _ctx) => {
    const input = payload.value;
    if (valuesSet.has(input)) {
      return payload;
    }
    payload.issues.push({
      code: "invalid_value",
      values,
      input,
      inst
    });
    return payload;
  };
});
var $ZodTransform = /* @__PURE__ */ $constructor("$ZodTransform", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.optin = "optional";
  globalConfig.memoizer?.guard(inst);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      throw new $ZodEncodeError(inst.constructor.name);
    }
    const _out = def.transform(payload.value, payload);
    if (ctx.async) {
      const output = _out instanceof Promise ? _out : Promise.resolve(_out);
      return output.then((output2) => {
        payload.value = output2;
        return payload;
      });
    }
    if (_out instanceof Promise) {
      throw new $ZodAsyncError();
    }
    payload.value = _out;
    return payload;
  };
});
function handleOptionalResult(payload, result) {
  payload.value = result.issues.length ? void 0 : result.value;
  return payload;
}
var $ZodOptional = /* @__PURE__ */ $constructor("$ZodOptional", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin === "defaulted" ? "defaulted" : "optional");
  inst._zod.optout = "optional";
  defineLazyInternal(inst, "values", (zod) => {
    const values = zod.def.innerType._zod.values;
    return values ? /* @__PURE__ */ new Set([...values, void 0]) : void 0;
  });
  defineLazyInternal(inst, "pattern", (zod) => {
    const pattern = zod.def.innerType._zod.pattern;
    return pattern ? new RegExp(`^(${cleanRegex(pattern.source)})?$`) : void 0;
  });
  inst._zod.parse = (payload, ctx) => {
    if (payload.value === void 0) {
      if (def.innerType._zod.optin !== "defaulted")
        return payload;
      const result = def.innerType._zod.run({ value: payload.value, issues: [] }, ctx);
      if (result instanceof Promise)
        return result.then((result2) => handleOptionalResult(payload, result2));
      return handleOptionalResult(payload, result);
    }
    return def.innerType._zod.run(payload, ctx);
  };
});
var $ZodExactOptional = /* @__PURE__ */ $constructor("$ZodExactOptional", (inst, def) => {
  $ZodOptional.init(inst, def);
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  defineLazyInternal(inst, "pattern", (zod) => zod.def.innerType._zod.pattern);
  inst._zod.parse = (payload, ctx) => {
    return def.innerType._zod.run(payload, ctx);
  };
});
var $ZodNullable = /* @__PURE__ */ $constructor("$ZodNullable", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin);
  defineLazyInternal(inst, "optout", (zod) => zod.def.innerType._zod.optout);
  defineLazyInternal(inst, "pattern", (zod) => {
    const pattern = zod.def.innerType._zod.pattern;
    return pattern ? new RegExp(`^(${cleanRegex(pattern.source)}|null)$`) : void 0;
  });
  defineLazyInternal(inst, "values", (zod) => {
    return zod.def.innerType._zod.values ? /* @__PURE__ */ new Set([...zod.def.innerType._zod.values, null]) : void 0;
  });
  inst._zod.parse = (payload, ctx) => {
    if (payload.value === null)
      return payload;
    return def.innerType._zod.run(payload, ctx);
  };
});
var $ZodDefault = /* @__PURE__ */ $constructor("$ZodDefault", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.optin = "defaulted";
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      return def.innerType._zod.run(payload, ctx);
    }
    if (payload.value === void 0) {
      payload.value = def.defaultValue;
      return payload;
    }
    const result = def.innerType._zod.run(payload, ctx);
    if (result instanceof Promise) {
      return result.then((result2) => handleDefaultResult(result2, def));
    }
    return handleDefaultResult(result, def);
  };
});
function handleDefaultResult(payload, def) {
  if (payload.value === void 0) {
    payload.value = def.defaultValue;
  }
  return payload;
}
var $ZodPrefault = /* @__PURE__ */ $constructor("$ZodPrefault", (inst, def) => {
  $ZodType.init(inst, def);
  inst._zod.optin = "defaulted";
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      return def.innerType._zod.run(payload, ctx);
    }
    if (payload.value === void 0) {
      payload.value = def.defaultValue;
    }
    return def.innerType._zod.run(payload, ctx);
  };
});
var $ZodNonOptional = /* @__PURE__ */ $constructor("$ZodNonOptional", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "values", (zod) => {
    const v = zod.def.innerType._zod.values;
    return v ? new Set([...v].filter((x) => x !== void 0)) : void 0;
  });
  inst._zod.parse = (payload, ctx) => {
    const result = def.innerType._zod.run(payload, ctx);
    if (result instanceof Promise) {
      return result.then((result2) => handleNonOptionalResult(result2, inst));
    }
    return handleNonOptionalResult(result, inst);
  };
});
function handleNonOptionalResult(payload, inst) {
  if (!payload.issues.length && payload.value === void 0) {
    payload.issues.push({
      code: "invalid_type",
      expected: "nonoptional",
      input: payload.value,
      inst
    });
  }
  return payload;
}
function handleCatchResult(payload, result, def, ctx) {
  if (!result.issues.length) {
    payload.value = result.value;
    if (result.memo)
      payload.memo = true;
    return payload;
  }
  payload.value = def.catchValue({
    ...result,
    value: payload.value,
    error: {
      issues: result.issues.map((iss) => finalizeIssue(iss, ctx, config()))
    },
    input: payload.value
  });
  return payload;
}
var $ZodCatch = /* @__PURE__ */ $constructor("$ZodCatch", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin === "defaulted" ? "defaulted" : "optional");
  defineLazyInternal(inst, "optout", (zod) => zod.def.innerType._zod.optout);
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      return def.innerType._zod.run(payload, ctx);
    }
    const result = def.innerType._zod.run({ value: payload.value, issues: [] }, ctx);
    if (result instanceof Promise) {
      return result.then((result2) => handleCatchResult(payload, result2, def, ctx));
    }
    return handleCatchResult(payload, result, def, ctx);
  };
});
var $ZodPipe = /* @__PURE__ */ $constructor("$ZodPipe", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "values", (zod) => zod.def.in._zod.values);
  defineLazyInternal(inst, "optin", (zod) => zod.def.in._zod.optin);
  defineLazyInternal(inst, "optout", (zod) => zod.def.out._zod.optout);
  defineLazyInternal(inst, "propValues", (zod) => zod.def.in._zod.propValues);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      const right = def.out._zod.run(payload, ctx);
      if (right instanceof Promise) {
        return right.then((right2) => handlePipeResult(right2, def.in, ctx));
      }
      return handlePipeResult(right, def.in, ctx);
    }
    const left = def.in._zod.run(payload, ctx);
    if (left instanceof Promise) {
      return left.then((left2) => handlePipeResult(left2, def.out, ctx));
    }
    return handlePipeResult(left, def.out, ctx);
  };
});
function handlePipeResult(left, next, ctx) {
  if (left.issues.some((iss) => iss.code !== "unrecognized_keys")) {
    left.aborted = true;
    return left;
  }
  return next._zod.run({ value: left.value, issues: left.issues }, ctx);
}
var $ZodPreprocess = /* @__PURE__ */ $constructor("$ZodPreprocess", (inst, def) => {
  $ZodPipe.init(inst, def);
});
var $ZodReadonly = /* @__PURE__ */ $constructor("$ZodReadonly", (inst, def) => {
  $ZodType.init(inst, def);
  defineLazyInternal(inst, "propValues", (zod) => zod.def.innerType._zod.propValues);
  defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
  defineLazyInternal(inst, "optin", (zod) => zod.def.innerType?._zod?.optin);
  defineLazyInternal(inst, "optout", (zod) => zod.def.innerType?._zod?.optout);
  inst._zod.parse = (payload, ctx) => {
    if (ctx.direction === "backward") {
      return def.innerType._zod.run(payload, ctx);
    }
    const result = def.innerType._zod.run(payload, ctx);
    if (result instanceof Promise) {
      return result.then(handleReadonlyResult);
    }
    return handleReadonlyResult(result);
  };
});
function handleReadonlyResult(payload) {
  if (!payload.memo)
    payload.value = Object.freeze(payload.value);
  return payload;
}
var $ZodCustom = /* @__PURE__ */ $constructor("$ZodCustom", (inst, def) => {
  $ZodCheck.init(inst, def);
  $ZodType.init(inst, def);
  inst._zod.parse = (payload, _) => {
    return payload;
  };
  inst._zod.check = (payload) => {
    const input = payload.value;
    const r = def.fn(input);
    if (r instanceof Promise) {
      return r.then((r2) => handleRefineResult(r2, payload, input, inst));
    }
    handleRefineResult(r, payload, input, inst);
    return;
  };
});
function handleRefineResult(result, payload, input, inst) {
  if (!result) {
    const _iss = {
      code: "custom",
      input,
      inst,
      // incorporates params.error into issue reporting
      path: [...inst._zod.def.path ?? []],
      // incorporates params.error into issue reporting
      continue: !inst._zod.def.abort
      // params: inst._zod.def.params,
    };
    if (inst._zod.def.params)
      _iss.params = inst._zod.def.params;
    payload.issues.push(issue(_iss));
  }
}

// node_modules/zod/v4/core/memoizer.js
var $ZodCyclicError = class extends Error {
  constructor() {
    super(`Cannot parse a reference cycle that closes through a transform`);
    this.name = "ZodCyclicError";
  }
};
var STATE = "~memo";
var NO_ISSUES = [];
function isRef(value) {
  return value !== null && typeof value === "object";
}
function cloneIssues(issues) {
  return issues.map((iss) => iss.path ? { ...iss, path: iss.path.slice() } : { ...iss });
}
var recursive = /* @__PURE__ */ new WeakMap();
var NONE = 0;
var ASSUMED = 1;
var PROVEN = 2;
function isRecursive(inst, stack, resolve) {
  const cached2 = recursive.get(inst);
  if (cached2 !== void 0)
    return cached2 ? PROVEN : NONE;
  if (stack.has(inst))
    return PROVEN;
  stack.add(inst);
  let result = NONE;
  const check = (child) => {
    if (result !== PROVEN && child?._zod) {
      const answer = isRecursive(child, stack, resolve);
      if (answer > result)
        result = answer;
    }
  };
  const shape = (sh, spread) => {
    let answer = NONE;
    for (const key of Reflect.ownKeys(sh)) {
      const desc = Object.getOwnPropertyDescriptor(sh, key);
      if (spread && !desc.enumerable)
        continue;
      const child = desc.get ? ASSUMED : desc.value?._zod ? isRecursive(desc.value, stack, resolve) : NONE;
      if (child > answer)
        answer = child;
    }
    return answer;
  };
  const merge2 = (answer) => {
    if (answer > result)
      result = answer;
  };
  const def = inst._zod.def;
  const kind = def.type;
  switch (kind) {
    case "object": {
      const raw = rawShape(def);
      merge2(raw ? shape(raw, true) : ASSUMED);
      check(def.catchall);
      break;
    }
    case "array":
      check(def.element);
      break;
    case "tuple":
      for (const el of def.items)
        check(el);
      check(def.rest);
      break;
    case "record":
    case "map":
      check(def.keyType);
      check(def.valueType);
      break;
    case "set":
      check(def.valueType);
      break;
    case "union":
      for (const el of def.options)
        check(el);
      break;
    case "intersection":
      check(def.left);
      check(def.right);
      break;
    case "optional":
    case "nullable":
    case "default":
    case "prefault":
    case "catch":
    case "readonly":
    case "nonoptional":
    case "promise":
    case "success":
      check(def.innerType);
      break;
    case "pipe":
      check(def.in);
      check(def.out);
      break;
    case "function":
      check(def.input);
      check(def.output);
      break;
    // `$ZodLazy` caches its inner on the def, so a resolved edge is followed exactly
    case "lazy": {
      const inner = def._cachedInner ?? (resolve ? inst._zod.innerType : void 0);
      merge2(inner ? isRecursive(inner, stack, false) : ASSUMED);
      break;
    }
    // a leaf by choice: `parts` are regex fragments, not data positions
    case "template_literal":
    // leaves
    case "string":
    case "number":
    case "int":
    case "boolean":
    case "bigint":
    case "symbol":
    case "undefined":
    case "null":
    case "void":
    case "never":
    case "any":
    case "unknown":
    case "date":
    case "nan":
    case "enum":
    case "literal":
    case "file":
    case "transform":
    case "custom":
      break;
    default: {
      kind;
      for (const key in def) {
        const desc = Object.getOwnPropertyDescriptor(def, key);
        if (!desc || desc.get)
          continue;
        const value = desc.value;
        if (!value || typeof value !== "object")
          continue;
        if (value._zod)
          check(value);
        else if (Array.isArray(value))
          for (const el of value)
            check(el);
      }
    }
  }
  stack.delete(inst);
  return settle(inst, result);
}
function settle(inst, answer) {
  if (answer !== ASSUMED)
    recursive.set(inst, answer === PROVEN);
  return answer;
}
function bucketFor(state, inst) {
  let bucket = state.buckets.get(inst);
  if (!bucket) {
    bucket = /* @__PURE__ */ new WeakMap();
    state.buckets.set(inst, bucket);
  }
  return bucket;
}
var handoff;
var open = [];
var memo = {
  alloc(_inst, payload, empty) {
    const bucket = handoff;
    if (!bucket)
      return empty;
    handoff = void 0;
    const entry = { value: empty, issues: null };
    bucket.set(payload.value, entry);
    open.push(entry);
    return empty;
  },
  guard(inst) {
    var _a3;
    (_a3 = inst._zod).deferred ?? (_a3.deferred = []);
    inst._zod.deferred.push(() => {
      const base = inst._zod.parse;
      const wrapped = (payload, ctx) => {
        if (ctx.direction !== "backward" && isBackEdge(ctx, payload.value))
          throw new $ZodCyclicError();
        return base(payload, ctx);
      };
      inst._zod.parse = wrapped;
      if (inst._zod.run === base)
        inst._zod.run = wrapped;
    });
  },
  attach(inst) {
    var _a3;
    let isRecursiveInst;
    let rechecked = false;
    let lastCtx;
    let lastBucket;
    (_a3 = inst._zod).deferred ?? (_a3.deferred = []);
    inst._zod.deferred.push(() => {
      const base = inst._zod.parse;
      const wrapped = (payload, ctx) => {
        if (isRecursiveInst === void 0) {
          const walked = isRecursive(inst, /* @__PURE__ */ new Set(), false);
          if (walked === NONE) {
            inst._zod.parse = base;
            if (inst._zod.run === wrapped)
              inst._zod.run = base;
            return base(payload, ctx);
          }
          if (walked === PROVEN || rechecked)
            isRecursiveInst = true;
          else
            rechecked = true;
        }
        const input = payload.value;
        if (!isRef(input))
          return base(payload, ctx);
        let state = ctx[STATE];
        if (!state) {
          state = { buckets: /* @__PURE__ */ new WeakMap(), backEdges: void 0 };
          ctx[STATE] = state;
        }
        let bucket;
        if (lastCtx === ctx) {
          bucket = lastBucket;
        } else {
          bucket = bucketFor(state, inst);
          lastCtx = ctx;
          lastBucket = bucket;
        }
        const hit = bucket.get(input);
        if (hit) {
          payload.value = hit.value;
          if (hit.issues) {
            if (hit.issues.length)
              payload.issues.push(...cloneIssues(hit.issues));
          } else {
            payload.memo = true;
            state.backEdges ?? (state.backEdges = /* @__PURE__ */ new WeakSet());
            state.backEdges.add(hit.value);
          }
          return payload;
        }
        handoff = bucket;
        const depth = open.length;
        const result = base(payload, ctx);
        handoff = void 0;
        const entry = open.length > depth ? open.pop() : void 0;
        if (result instanceof Promise) {
          return result.then((r) => {
            if (entry)
              entry.issues = r.issues.length ? cloneIssues(r.issues) : NO_ISSUES;
            return r;
          });
        }
        if (entry)
          entry.issues = result.issues.length ? cloneIssues(result.issues) : NO_ISSUES;
        return result;
      };
      inst._zod.parse = wrapped;
      if (inst._zod.run === base)
        inst._zod.run = wrapped;
    });
  }
};
function memoizer() {
  return memo;
}
function isBackEdge(ctx, value) {
  const backEdges = ctx[STATE]?.backEdges;
  return backEdges !== void 0 && isRef(value) && backEdges.has(value);
}

// node_modules/zod/v4/locales/en.js
var error = () => {
  const Sizable = {
    string: { unit: "characters", verb: "to have" },
    file: { unit: "bytes", verb: "to have" },
    array: { unit: "items", verb: "to have" },
    set: { unit: "items", verb: "to have" },
    map: { unit: "entries", verb: "to have" }
  };
  function getSizing(origin) {
    return Sizable[origin] ?? null;
  }
  const FormatDictionary = {
    regex: "input",
    email: "email address",
    url: "URL",
    emoji: "emoji",
    uuid: "UUID",
    uuidv4: "UUIDv4",
    uuidv6: "UUIDv6",
    nanoid: "nanoid",
    guid: "GUID",
    cuid: "cuid",
    cuid2: "cuid2",
    ulid: "ULID",
    xid: "XID",
    ksuid: "KSUID",
    datetime: "ISO datetime",
    date: "ISO date",
    time: "ISO time",
    duration: "ISO duration",
    ipv4: "IPv4 address",
    ipv6: "IPv6 address",
    mac: "MAC address",
    cidrv4: "IPv4 range",
    cidrv6: "IPv6 range",
    base64: "base64-encoded string",
    base64url: "base64url-encoded string",
    json_string: "JSON string",
    e164: "E.164 number",
    currency_code: "currency code",
    credit_card: "credit card number",
    iban: "IBAN",
    jwt: "JWT",
    template_literal: "input"
  };
  const TypeDictionary = {
    // Compatibility: "nan" -> "NaN" for display
    nan: "NaN"
    // All other type names omitted - they fall back to raw values via ?? operator
  };
  function getTypeName(type, input) {
    if (type === "number" && typeof input === "number" && !Number.isFinite(input)) {
      return String(input);
    }
    return TypeDictionary[type] ?? type;
  }
  return (issue2) => {
    switch (issue2.code) {
      case "invalid_type": {
        const expected = getTypeName(issue2.expected);
        const receivedType = parsedType(issue2.input);
        const received = getTypeName(receivedType, issue2.input);
        return `Invalid input: expected ${expected}, received ${received}`;
      }
      case "invalid_value":
        if (issue2.values.length === 1)
          return `Invalid input: expected ${stringifyPrimitive(issue2.values[0])}`;
        return `Invalid option: expected one of ${joinValues(issue2.values, "|")}`;
      case "too_big": {
        const adj = issue2.exact ? "exactly " : issue2.inclusive ? "<=" : "<";
        const sizing = getSizing(issue2.origin);
        if (sizing)
          return `Too big: expected ${issue2.origin ?? "value"} to have ${adj}${issue2.maximum.toString()} ${sizing.unit ?? "elements"}`;
        return `Too big: expected ${issue2.origin ?? "value"} to be ${adj}${issue2.maximum.toString()}`;
      }
      case "too_small": {
        const adj = issue2.exact ? "exactly " : issue2.inclusive ? ">=" : ">";
        const sizing = getSizing(issue2.origin);
        if (sizing) {
          return `Too small: expected ${issue2.origin} to have ${adj}${issue2.minimum.toString()} ${sizing.unit}`;
        }
        return `Too small: expected ${issue2.origin} to be ${adj}${issue2.minimum.toString()}`;
      }
      case "invalid_format": {
        const _issue = issue2;
        if (_issue.format === "starts_with") {
          return `Invalid string: must start with "${_issue.prefix}"`;
        }
        if (_issue.format === "ends_with")
          return `Invalid string: must end with "${_issue.suffix}"`;
        if (_issue.format === "includes")
          return `Invalid string: must include "${_issue.includes}"`;
        if (_issue.format === "regex")
          return `Invalid string: must match pattern ${_issue.pattern}`;
        return `Invalid ${FormatDictionary[_issue.format] ?? issue2.format}`;
      }
      case "not_multiple_of":
        return `Invalid number: must be a multiple of ${issue2.divisor}`;
      case "unrecognized_keys":
        return `Unrecognized key${issue2.keys.length > 1 ? "s" : ""}: ${joinValues(issue2.keys, ", ")}`;
      case "invalid_key":
        return `Invalid key in ${issue2.origin}`;
      case "invalid_union":
        if (issue2.options && Array.isArray(issue2.options) && issue2.options.length > 0) {
          const opts = issue2.options.map((o) => `'${o}'`).join(" | ");
          return `Invalid discriminator value. Expected ${opts}`;
        }
        if (issue2.inclusive === false) {
          return "Invalid input: more than one option matched";
        }
        return "Invalid input";
      case "invalid_element":
        return `Invalid value in ${issue2.origin}`;
      default:
        return `Invalid input`;
    }
  };
};
function en_default() {
  return {
    localeError: error()
  };
}

// node_modules/zod/v4/core/registries.js
var _a2;
var $ZodRegistry = class {
  constructor() {
    this._map = /* @__PURE__ */ new WeakMap();
    this._idmap = /* @__PURE__ */ new Map();
  }
  add(schema, ..._meta) {
    const meta2 = _meta[0];
    this._map.set(schema, meta2);
    if (meta2 && typeof meta2 === "object" && "id" in meta2) {
      this._idmap.set(meta2.id, schema);
    }
    return this;
  }
  clear() {
    this._map = /* @__PURE__ */ new WeakMap();
    this._idmap = /* @__PURE__ */ new Map();
    return this;
  }
  remove(schema) {
    const meta2 = this._map.get(schema);
    if (meta2 && typeof meta2 === "object" && "id" in meta2) {
      this._idmap.delete(meta2.id);
    }
    this._map.delete(schema);
    return this;
  }
  get(schema) {
    const p = schema._zod.parent;
    if (p) {
      const pm = { ...this.get(p) ?? {} };
      delete pm.id;
      const f = { ...pm, ...this._map.get(schema) };
      return Object.keys(f).length ? f : void 0;
    }
    return this._map.get(schema);
  }
  has(schema) {
    return this._map.has(schema);
  }
};
function registry() {
  return new $ZodRegistry();
}
(_a2 = globalThis).__zod_globalRegistry ?? (_a2.__zod_globalRegistry = registry());
var globalRegistry = globalThis.__zod_globalRegistry;

// node_modules/zod/v4/core/api.js
function snapshotChecks(def) {
  if (def.checks)
    def.checks = [...def.checks];
  return def;
}
// @__NO_SIDE_EFFECTS__
function _string(Class2, params) {
  return new Class2(snapshotChecks({ type: "string", ...normalizeParams(params) }));
}
// @__NO_SIDE_EFFECTS__
function _email(Class2, params) {
  return new Class2({
    type: "string",
    format: "email",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _guid(Class2, params) {
  return new Class2({
    type: "string",
    format: "guid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _uuid(Class2, params) {
  return new Class2({
    type: "string",
    format: "uuid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _uuidv4(Class2, params) {
  return new Class2({
    type: "string",
    format: "uuid",
    check: "string_format",
    abort: false,
    version: "v4",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _uuidv6(Class2, params) {
  return new Class2({
    type: "string",
    format: "uuid",
    check: "string_format",
    abort: false,
    version: "v6",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _uuidv7(Class2, params) {
  return new Class2({
    type: "string",
    format: "uuid",
    check: "string_format",
    abort: false,
    version: "v7",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _url(Class2, params) {
  return new Class2({
    type: "string",
    format: "url",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _emoji2(Class2, params) {
  return new Class2({
    type: "string",
    format: "emoji",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _nanoid(Class2, params) {
  return new Class2({
    type: "string",
    format: "nanoid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _cuid(Class2, params) {
  return new Class2({
    type: "string",
    format: "cuid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _cuid2(Class2, params) {
  return new Class2({
    type: "string",
    format: "cuid2",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _ulid(Class2, params) {
  return new Class2({
    type: "string",
    format: "ulid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _xid(Class2, params) {
  return new Class2({
    type: "string",
    format: "xid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _ksuid(Class2, params) {
  return new Class2({
    type: "string",
    format: "ksuid",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _ipv4(Class2, params) {
  return new Class2({
    type: "string",
    format: "ipv4",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _ipv6(Class2, params) {
  return new Class2({
    type: "string",
    format: "ipv6",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _cidrv4(Class2, params) {
  return new Class2({
    type: "string",
    format: "cidrv4",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _cidrv6(Class2, params) {
  return new Class2({
    type: "string",
    format: "cidrv6",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _base64(Class2, params) {
  return new Class2({
    type: "string",
    format: "base64",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _base64url(Class2, params) {
  return new Class2({
    type: "string",
    format: "base64url",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _e164(Class2, params) {
  return new Class2({
    type: "string",
    format: "e164",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _jwt(Class2, params) {
  return new Class2({
    type: "string",
    format: "jwt",
    check: "string_format",
    abort: false,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _isoDateTime(Class2, params) {
  return new Class2({
    type: "string",
    format: "datetime",
    check: "string_format",
    offset: false,
    local: false,
    precision: null,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _isoDate(Class2, params) {
  return new Class2({
    type: "string",
    format: "date",
    check: "string_format",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _isoTime(Class2, params) {
  return new Class2({
    type: "string",
    format: "time",
    check: "string_format",
    precision: null,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _isoDuration(Class2, params) {
  return new Class2({
    type: "string",
    format: "duration",
    check: "string_format",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _number(Class2, params) {
  return new Class2(snapshotChecks({ type: "number", checks: [], ...normalizeParams(params) }));
}
// @__NO_SIDE_EFFECTS__
function _int(Class2, params) {
  return new Class2({
    type: "number",
    check: "number_format",
    abort: false,
    format: "safeint",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _boolean(Class2, params) {
  return new Class2({
    type: "boolean",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _unknown(Class2) {
  return new Class2({
    type: "unknown"
  });
}
// @__NO_SIDE_EFFECTS__
function _never(Class2, params) {
  return new Class2({
    type: "never",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _lt(value, params) {
  return new $ZodCheckLessThan({
    check: "less_than",
    ...normalizeParams(params),
    value,
    inclusive: false
  });
}
// @__NO_SIDE_EFFECTS__
function _lte(value, params) {
  return new $ZodCheckLessThan({
    check: "less_than",
    ...normalizeParams(params),
    value,
    inclusive: true
  });
}
// @__NO_SIDE_EFFECTS__
function _gt(value, params) {
  return new $ZodCheckGreaterThan({
    check: "greater_than",
    ...normalizeParams(params),
    value,
    inclusive: false
  });
}
// @__NO_SIDE_EFFECTS__
function _gte(value, params) {
  return new $ZodCheckGreaterThan({
    check: "greater_than",
    ...normalizeParams(params),
    value,
    inclusive: true
  });
}
// @__NO_SIDE_EFFECTS__
function _multipleOf(value, params) {
  return new $ZodCheckMultipleOf({
    check: "multiple_of",
    ...normalizeParams(params),
    value
  });
}
// @__NO_SIDE_EFFECTS__
function _maxLength(maximum, params) {
  const ch = new $ZodCheckMaxLength({
    check: "max_length",
    ...normalizeParams(params),
    maximum
  });
  return ch;
}
// @__NO_SIDE_EFFECTS__
function _minLength(minimum, params) {
  return new $ZodCheckMinLength({
    check: "min_length",
    ...normalizeParams(params),
    minimum
  });
}
// @__NO_SIDE_EFFECTS__
function _length(length, params) {
  return new $ZodCheckLengthEquals({
    check: "length_equals",
    ...normalizeParams(params),
    length
  });
}
// @__NO_SIDE_EFFECTS__
function _regex(pattern, params) {
  return new $ZodCheckRegex({
    check: "string_format",
    format: "regex",
    ...normalizeParams(params),
    pattern
  });
}
// @__NO_SIDE_EFFECTS__
function _lowercase(params) {
  return new $ZodCheckLowerCase({
    check: "string_format",
    format: "lowercase",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _uppercase(params) {
  return new $ZodCheckUpperCase({
    check: "string_format",
    format: "uppercase",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _includes(includes, params) {
  return new $ZodCheckIncludes({
    check: "string_format",
    format: "includes",
    ...normalizeParams(params),
    includes
  });
}
// @__NO_SIDE_EFFECTS__
function _startsWith(prefix, params) {
  return new $ZodCheckStartsWith({
    check: "string_format",
    format: "starts_with",
    ...normalizeParams(params),
    prefix
  });
}
// @__NO_SIDE_EFFECTS__
function _endsWith(suffix, params) {
  return new $ZodCheckEndsWith({
    check: "string_format",
    format: "ends_with",
    ...normalizeParams(params),
    suffix
  });
}
// @__NO_SIDE_EFFECTS__
function _overwrite(tx) {
  return new $ZodCheckOverwrite({
    check: "overwrite",
    tx
  });
}
// @__NO_SIDE_EFFECTS__
function _normalize(form) {
  return /* @__PURE__ */ _overwrite((input) => input.normalize(form));
}
// @__NO_SIDE_EFFECTS__
function _trim() {
  return /* @__PURE__ */ _overwrite((input) => input.trim());
}
// @__NO_SIDE_EFFECTS__
function _toLowerCase() {
  return /* @__PURE__ */ _overwrite((input) => input.toLowerCase());
}
// @__NO_SIDE_EFFECTS__
function _toUpperCase() {
  return /* @__PURE__ */ _overwrite((input) => input.toUpperCase());
}
// @__NO_SIDE_EFFECTS__
function _slugify() {
  return /* @__PURE__ */ _overwrite((input) => slugify(input));
}
// @__NO_SIDE_EFFECTS__
function _array(Class2, element, params) {
  return new Class2({
    type: "array",
    element,
    // get element() {
    //   return element;
    // },
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _custom(Class2, fn, _params) {
  const norm = normalizeParams(_params);
  norm.abort ?? (norm.abort = true);
  const schema = new Class2({
    type: "custom",
    check: "custom",
    fn,
    ...norm
  });
  return schema;
}
// @__NO_SIDE_EFFECTS__
function _refine(Class2, fn, _params) {
  const schema = new Class2({
    type: "custom",
    check: "custom",
    fn,
    ...normalizeParams(_params)
  });
  return schema;
}
// @__NO_SIDE_EFFECTS__
function _superRefine(fn, params) {
  const ch = /* @__PURE__ */ _check((payload) => {
    payload.addIssue = (issue2) => {
      if (typeof issue2 === "string") {
        payload.issues.push(issue(issue2, payload.value, ch._zod.def));
      } else {
        const _issue = issue2;
        if (_issue.fatal)
          _issue.continue = false;
        _issue.code ?? (_issue.code = "custom");
        if (!("input" in _issue))
          _issue.input = payload.value;
        _issue.inst ?? (_issue.inst = ch);
        _issue.continue ?? (_issue.continue = !ch._zod.def.abort);
        payload.issues.push(issue(_issue));
      }
    };
    return fn(payload.value, payload);
  }, params);
  return ch;
}
// @__NO_SIDE_EFFECTS__
function _check(fn, params) {
  const ch = new $ZodCheck({
    check: "custom",
    ...normalizeParams(params)
  });
  ch._zod.check = fn;
  return ch;
}

// node_modules/zod/v4/core/to-json-schema.js
function assignProps(target, ...sources) {
  for (const source of sources) {
    for (const key of Reflect.ownKeys(source)) {
      if (Object.prototype.propertyIsEnumerable.call(source, key)) {
        assignProp(target, key, source[key]);
      }
    }
  }
  return target;
}
function initializeContext(params) {
  let target = params?.target ?? "draft-2020-12";
  if (target === "draft-4")
    target = "draft-04";
  if (target === "draft-7")
    target = "draft-07";
  return {
    processors: params.processors ?? {},
    metadataRegistry: params?.metadata ?? globalRegistry,
    target,
    unrepresentable: params?.unrepresentable ?? "throw",
    override: params?.override ?? (() => {
    }),
    io: params?.io ?? "output",
    counter: 0,
    seen: /* @__PURE__ */ new Map(),
    sharedDefsExtractedFor: void 0,
    sharedEmitDoneFor: void 0,
    cycles: params?.cycles ?? "ref",
    reused: params?.reused ?? "inline",
    intersections: [],
    deferred: [],
    external: params?.external ?? void 0
  };
}
function handleUnrepresentable(schema, ctx, json, params, message) {
  const result = typeof ctx.unrepresentable === "function" ? ctx.unrepresentable({ zodSchema: schema, path: params.path, message }) : ctx.unrepresentable;
  if (result === "any")
    return false;
  if (result === void 0 || result === "throw")
    throw new Error(message);
  Object.assign(json, result);
  return true;
}
function processSchema(schema, ctx, _params = { path: [], schemaPath: [] }) {
  var _a3;
  const def = schema._zod.def;
  const seen = ctx.seen.get(schema);
  if (seen) {
    seen.count++;
    const isCycle = _params.schemaPath.includes(schema);
    if (isCycle) {
      seen.cycle = _params.path;
    }
    return seen.schema;
  }
  const result = { schema: {}, count: 1, cycle: void 0, path: _params.path };
  ctx.seen.set(schema, result);
  ctx.sharedDefsExtractedFor = void 0;
  ctx.sharedEmitDoneFor = void 0;
  const overrideSchema = schema._zod.toJSONSchema?.();
  if (overrideSchema) {
    result.schema = overrideSchema;
  } else {
    const params = {
      ..._params,
      schemaPath: [..._params.schemaPath, schema],
      path: _params.path
    };
    if (schema._zod.processJSONSchema) {
      schema._zod.processJSONSchema(ctx, result.schema, params);
    } else {
      const _json = result.schema;
      const processor = ctx.processors[def.type];
      if (!processor) {
        throw new Error(`[toJSONSchema]: Non-representable type encountered: ${def.type}`);
      }
      processor(schema, ctx, _json, params);
    }
    const parent = schema._zod.parent;
    if (parent) {
      if (!result.ref)
        result.ref = parent;
      processSchema(parent, ctx, params);
      ctx.seen.get(parent).isParent = true;
    }
  }
  const meta2 = ctx.metadataRegistry.get(schema);
  if (meta2)
    assignProps(result.schema, meta2);
  if (ctx.io === "input" && isTransforming(schema)) {
    delete result.schema.examples;
    delete result.schema.default;
  }
  if (ctx.io === "input" && "_prefault" in result.schema)
    (_a3 = result.schema).default ?? (_a3.default = result.schema._prefault);
  delete result.schema._prefault;
  const _result = ctx.seen.get(schema);
  return _result.schema;
}
function encodeJSONPointerSegment(segment) {
  return segment.replace(/~/g, "~0").replace(/\//g, "~1");
}
function extractDefs(ctx, schema) {
  const root = ctx.seen.get(schema);
  if (!root)
    throw new Error("Unprocessed schema. This is a bug in Zod.");
  if (ctx.external && ctx.sharedDefsExtractedFor === ctx.external)
    return;
  const idToSchema = /* @__PURE__ */ new Map();
  for (const entry of ctx.seen.entries()) {
    const id = ctx.metadataRegistry.get(entry[0])?.id;
    if (id) {
      const existing = idToSchema.get(id);
      if (existing && existing !== entry[0]) {
        throw new Error(`Duplicate schema id "${id}" detected during JSON Schema conversion. Two different schemas cannot share the same id when converted together.`);
      }
      idToSchema.set(id, entry[0]);
    }
  }
  const makeURI = (entry) => {
    const defsSegment = ctx.target === "draft-2020-12" ? "$defs" : "definitions";
    if (ctx.external) {
      const externalId = ctx.external.registry.get(entry[0])?.id;
      const uriGenerator = ctx.external.uri ?? ((id2) => id2);
      if (externalId) {
        return { ref: uriGenerator(externalId) };
      }
      const id = entry[1].defId ?? entry[1].schema.id ?? `schema${ctx.counter++}`;
      entry[1].defId = id;
      return { defId: id, ref: `${uriGenerator("__shared")}#/${defsSegment}/${encodeJSONPointerSegment(id)}` };
    }
    const uriPrefix = `#`;
    const defUriPrefix = `${uriPrefix}/${defsSegment}/`;
    if (entry[1] === root && !entry[1].schema.id) {
      return { ref: uriPrefix };
    }
    const defId = entry[1].schema.id ?? `__schema${ctx.counter++}`;
    return { defId, ref: defUriPrefix + encodeJSONPointerSegment(defId) };
  };
  const extractToDef = (entry) => {
    if (entry[1].schema.$ref) {
      return;
    }
    const seen = entry[1];
    const { ref, defId } = makeURI(entry);
    seen.def = { ...seen.schema };
    if (defId)
      seen.defId = defId;
    const schema2 = seen.schema;
    for (const key in schema2) {
      delete schema2[key];
    }
    schema2.$ref = ref;
  };
  if (ctx.cycles === "throw") {
    for (const entry of ctx.seen.entries()) {
      const seen = entry[1];
      if (seen.cycle) {
        throw new Error(`Cycle detected: #/${seen.cycle?.join("/")}/<root>

Set the \`cycles\` parameter to \`"ref"\` to resolve cyclical schemas with defs.`);
      }
    }
  }
  for (const entry of ctx.seen.entries()) {
    const seen = entry[1];
    if (schema === entry[0]) {
      extractToDef(entry);
      continue;
    }
    if (ctx.external) {
      const ext = ctx.external.registry.get(entry[0])?.id;
      if (schema !== entry[0] && ext) {
        extractToDef(entry);
        continue;
      }
    }
    const id = ctx.metadataRegistry.get(entry[0])?.id;
    if (id) {
      extractToDef(entry);
      continue;
    }
    if (seen.cycle) {
      extractToDef(entry);
      continue;
    }
    if (seen.count > 1) {
      if (ctx.reused === "ref") {
        extractToDef(entry);
      }
    }
  }
  if (ctx.external)
    ctx.sharedDefsExtractedFor = ctx.external;
}
function compactTypeUnion(schema) {
  const options = schema.anyOf;
  if (!Array.isArray(options) || options.length === 0 || schema.type !== void 0)
    return;
  const types = [];
  for (const option of options) {
    if (!option || typeof option !== "object")
      return;
    compactTypeUnion(option);
    const keys = Object.keys(option);
    if (keys.length !== 1 || keys[0] !== "type")
      return;
    const type = option.type;
    for (const member of Array.isArray(type) ? type : [type]) {
      if (typeof member !== "string")
        return;
      if (!types.includes(member))
        types.push(member);
    }
  }
  delete schema.anyOf;
  schema.type = types.length === 1 ? types[0] : types;
}
var FOLDABLE_KEYS = /* @__PURE__ */ new Set(["type", "properties", "required", "additionalProperties"]);
var UNION_KEYS = ["oneOf", "anyOf"];
function undeclaredConstraint(member) {
  const extra = member.additionalProperties;
  if (extra === void 0 || extra === false || typeof extra !== "object" || extra === null)
    return null;
  return Object.keys(extra).length ? extra : null;
}
function foldObjects(members2) {
  const objects = [];
  for (const member of members2) {
    if (typeof member !== "object" || member.type !== "object")
      return null;
    for (const key in member) {
      if (!FOLDABLE_KEYS.has(key))
        return null;
    }
    objects.push(member);
  }
  const properties = {};
  const required2 = /* @__PURE__ */ new Set();
  for (const object2 of objects) {
    for (const key in object2.properties) {
      if (Object.prototype.hasOwnProperty.call(properties, key))
        continue;
      const parts = [];
      for (const other of objects) {
        const part = other.properties?.[key] ?? undeclaredConstraint(other);
        if (part === null || part === void 0)
          continue;
        if (!parts.some((seen) => JSON.stringify(seen) === JSON.stringify(part)))
          parts.push(part);
      }
      const merged = parts.length === 1 ? parts[0] : foldObjects(parts) ?? { allOf: parts };
      assignProp(properties, key, merged);
    }
    for (const key of object2.required ?? [])
      required2.add(key);
  }
  const folded = { type: "object", properties };
  if (required2.size)
    folded.required = [...required2];
  if (objects.every((object2) => object2.additionalProperties === false)) {
    folded.additionalProperties = false;
  } else {
    const constraints = [];
    for (const object2 of objects) {
      const constraint = undeclaredConstraint(object2);
      if (constraint && !constraints.some((seen) => JSON.stringify(seen) === JSON.stringify(constraint)))
        constraints.push(constraint);
    }
    if (constraints.length === 1)
      folded.additionalProperties = constraints[0];
    else if (constraints.length > 1)
      folded.additionalProperties = { allOf: constraints };
  }
  return folded;
}
function foldIntersection(json) {
  const allOf = json.allOf;
  if (!Array.isArray(allOf) || allOf.length < 2)
    return;
  for (const key of FOLDABLE_KEYS)
    if (key in json)
      return;
  const unions = allOf.filter((m2) => UNION_KEYS.some((k) => Array.isArray(m2[k])));
  let folded = null;
  if (!unions.length) {
    folded = foldObjects(allOf);
  } else {
    const union2 = unions[0];
    const keyword = UNION_KEYS.find((k) => Array.isArray(union2[k]));
    if (Object.keys(union2).length !== 1)
      return;
    const rest = allOf.filter((m2) => m2 !== union2);
    const branches = union2[keyword].map((branch) => foldObjects([...rest, branch]));
    if (branches.some((b) => !b))
      return;
    folded = { [keyword]: branches };
  }
  if (!folded)
    return;
  delete json.allOf;
  assignProps(json, folded);
}
function finalize(ctx, schema) {
  const root = ctx.seen.get(schema);
  if (!root)
    throw new Error("Unprocessed schema. This is a bug in Zod.");
  const flattenRef = (zodSchema) => {
    const seen = ctx.seen.get(zodSchema);
    if (seen.ref === null)
      return;
    const schema2 = seen.def ?? seen.schema;
    const _cached = { ...schema2 };
    const ref = seen.ref;
    seen.ref = null;
    if (ref) {
      flattenRef(ref);
      const refSeen = ctx.seen.get(ref);
      const refSchema = refSeen.schema;
      if (refSchema.$ref && (ctx.target === "draft-07" || ctx.target === "draft-04" || ctx.target === "openapi-3.0")) {
        schema2.allOf = schema2.allOf ?? [];
        schema2.allOf.push(refSchema);
      } else {
        assignProps(schema2, refSchema);
      }
      assignProps(schema2, _cached);
      const isParentRef = zodSchema._zod.parent === ref;
      if (isParentRef) {
        for (const key in schema2) {
          if (key === "$ref" || key === "allOf")
            continue;
          if (!(key in _cached)) {
            delete schema2[key];
          }
        }
      }
      if (refSchema.$ref && refSeen.def) {
        for (const key in schema2) {
          if (key === "$ref" || key === "allOf")
            continue;
          if (key in refSeen.def && JSON.stringify(schema2[key]) === JSON.stringify(refSeen.def[key])) {
            delete schema2[key];
          }
        }
      }
    }
    const parent = zodSchema._zod.parent;
    if (parent && parent !== ref) {
      flattenRef(parent);
      const parentSeen = ctx.seen.get(parent);
      if (parentSeen?.schema.$ref) {
        schema2.$ref = parentSeen.schema.$ref;
        if (parentSeen.def) {
          for (const key in schema2) {
            if (key === "$ref" || key === "allOf")
              continue;
            if (key in parentSeen.def && JSON.stringify(schema2[key]) === JSON.stringify(parentSeen.def[key])) {
              delete schema2[key];
            }
          }
        }
      }
    }
    ctx.override({
      zodSchema,
      jsonSchema: schema2,
      path: seen.path ?? []
    });
  };
  if (!ctx.external || ctx.sharedEmitDoneFor !== ctx.external) {
    for (const entry of [...ctx.seen.entries()].reverse()) {
      flattenRef(entry[0]);
    }
    if (ctx.target !== "openapi-3.0") {
      for (const entry of ctx.seen.entries()) {
        compactTypeUnion(entry[1].def ?? entry[1].schema);
      }
    }
    for (const rewrite of ctx.deferred)
      rewrite();
    if (ctx.intersections.length) {
      const carriers = /* @__PURE__ */ new Map();
      for (const seen of ctx.seen.values()) {
        for (const json of [seen.schema, seen.def]) {
          const allOf = json?.allOf;
          if (!Array.isArray(allOf))
            continue;
          const existing = carriers.get(allOf);
          if (existing)
            existing.push(json);
          else
            carriers.set(allOf, [json]);
        }
      }
      for (const allOf of ctx.intersections) {
        for (const json of carriers.get(allOf) ?? [])
          foldIntersection(json);
      }
    }
  }
  const result = {};
  if (ctx.target === "draft-2020-12") {
    result.$schema = "https://json-schema.org/draft/2020-12/schema";
  } else if (ctx.target === "draft-07") {
    result.$schema = "http://json-schema.org/draft-07/schema#";
  } else if (ctx.target === "draft-04") {
    result.$schema = "http://json-schema.org/draft-04/schema#";
  } else if (ctx.target === "openapi-3.0") {
  } else {
  }
  if (ctx.external?.uri) {
    const id = ctx.external.registry.get(schema)?.id;
    if (!id)
      throw new Error("Schema is missing an `id` property");
    result.$id = ctx.external.uri(id);
  }
  assignProps(result, root.defId ? root.schema : root.def ?? root.schema);
  const rootMetaId = ctx.metadataRegistry.get(schema)?.id;
  if (rootMetaId !== void 0 && result.id === rootMetaId)
    delete result.id;
  const defs = ctx.external?.defs ?? {};
  if (!ctx.external || ctx.sharedEmitDoneFor !== ctx.external) {
    for (const entry of ctx.seen.entries()) {
      const seen = entry[1];
      if (seen.def && seen.defId) {
        if (seen.def.id === seen.defId)
          delete seen.def.id;
        assignProp(defs, seen.defId, seen.def);
      }
    }
  }
  if (ctx.external)
    ctx.sharedEmitDoneFor = ctx.external;
  if (ctx.external) {
  } else {
    if (Object.keys(defs).length > 0) {
      if (ctx.target === "draft-2020-12") {
        result.$defs = defs;
      } else {
        result.definitions = defs;
      }
    }
  }
  try {
    const finalized = JSON.parse(JSON.stringify(result));
    Object.defineProperty(finalized, "~standard", {
      value: {
        ...schema["~standard"],
        jsonSchema: {
          input: createStandardJSONSchemaMethod(schema, "input", ctx.processors),
          output: createStandardJSONSchemaMethod(schema, "output", ctx.processors)
        }
      },
      enumerable: false,
      writable: false
    });
    return finalized;
  } catch (_err) {
    throw new Error("Error converting schema to JSON.");
  }
}
function isTransforming(_schema, _ctx) {
  const ctx = _ctx ?? { seen: /* @__PURE__ */ new Set() };
  if (ctx.seen.has(_schema))
    return false;
  ctx.seen.add(_schema);
  const def = _schema._zod.def;
  if (def.type === "transform")
    return true;
  if (def.type === "array")
    return isTransforming(def.element, ctx);
  if (def.type === "set")
    return isTransforming(def.valueType, ctx);
  if (def.type === "lazy")
    return isTransforming(def.getter(), ctx);
  if (def.type === "promise" || def.type === "optional" || def.type === "nonoptional" || def.type === "nullable" || def.type === "readonly" || def.type === "default" || def.type === "prefault" || def.type === "catch") {
    return isTransforming(def.innerType, ctx);
  }
  if (def.type === "intersection") {
    return isTransforming(def.left, ctx) || isTransforming(def.right, ctx);
  }
  if (def.type === "record" || def.type === "map") {
    return isTransforming(def.keyType, ctx) || isTransforming(def.valueType, ctx);
  }
  if (def.type === "pipe") {
    if (_schema._zod.traits.has("$ZodCodec"))
      return true;
    return isTransforming(def.in, ctx) || isTransforming(def.out, ctx);
  }
  if (def.type === "object") {
    for (const key in def.shape) {
      if (isTransforming(def.shape[key], ctx))
        return true;
    }
    return false;
  }
  if (def.type === "union") {
    for (const option of def.options) {
      if (isTransforming(option, ctx))
        return true;
    }
    return false;
  }
  if (def.type === "tuple") {
    for (const item of def.items) {
      if (isTransforming(item, ctx))
        return true;
    }
    if (def.rest && isTransforming(def.rest, ctx))
      return true;
    return false;
  }
  return false;
}
var createToJSONSchemaMethod = (schema, processors = {}) => (params) => {
  const ctx = initializeContext({ ...params, processors });
  processSchema(schema, ctx);
  extractDefs(ctx, schema);
  return finalize(ctx, schema);
};
var createStandardJSONSchemaMethod = (schema, io, processors = {}) => (params) => {
  const { libraryOptions, target } = params ?? {};
  const ctx = initializeContext({ ...libraryOptions ?? {}, target, io, processors });
  processSchema(schema, ctx);
  extractDefs(ctx, schema);
  return finalize(ctx, schema);
};

// node_modules/zod/v4/core/json-schema-processors.js
var narrowMin = (agg, key, value) => {
  if (agg[key] === void 0 || value > agg[key])
    agg[key] = value;
};
var narrowMax = (agg, key, value) => {
  if (agg[key] === void 0 || value < agg[key])
    agg[key] = value;
};
var narrowBoth = (agg, value) => {
  narrowMin(agg, "minimum", value);
  narrowMax(agg, "maximum", value);
};
var addDivisor = (agg, value) => {
  agg.multipleOf ?? (agg.multipleOf = []);
  if (!agg.multipleOf.includes(value))
    agg.multipleOf.push(value);
};
var addPattern = (agg, pattern) => {
  agg.patterns ?? (agg.patterns = /* @__PURE__ */ new Set());
  agg.patterns.add(pattern);
};
var intersectMime = (agg, mime) => {
  agg.mime = agg.mime ? agg.mime.filter((m2) => mime.includes(m2)) : [...mime];
};
var setFormat = (agg, format) => {
  agg.format = format;
  if (format.includes("int"))
    agg.isInt = true;
};
var minContributor = (agg, def) => narrowMin(agg, "minimum", def.minimum);
var maxContributor = (agg, def) => narrowMax(agg, "maximum", def.maximum);
var formatContributor = (ranges) => (agg, def) => {
  setFormat(agg, def.format);
  const [minimum, maximum] = ranges[def.format];
  narrowMin(agg, "minimum", minimum);
  narrowMax(agg, "maximum", maximum);
};
var contributors = {
  greater_than: (agg, def) => narrowMin(agg, def.inclusive ? "minimum" : "exclusiveMinimum", def.value),
  less_than: (agg, def) => narrowMax(agg, def.inclusive ? "maximum" : "exclusiveMaximum", def.value),
  multiple_of: (agg, def) => addDivisor(agg, def.value),
  number_format: formatContributor(NUMBER_FORMAT_RANGES),
  bigint_format: formatContributor(BIGINT_FORMAT_RANGES),
  min_length: minContributor,
  max_length: maxContributor,
  length_equals: (agg, def) => narrowBoth(agg, def.length),
  min_size: minContributor,
  max_size: maxContributor,
  size_equals: (agg, def) => narrowBoth(agg, def.size),
  string_format: (agg, def) => {
    setFormat(agg, def.format);
    if (def.pattern)
      addPattern(agg, def.pattern);
    if (def.format === "base64" || def.format === "base64url")
      agg.contentEncoding = def.format;
    if (def.local || def.precision === -1)
      agg.laxFormat = true;
  },
  mime_type: (agg, def) => intersectMime(agg, def.mime)
};
function aggregateChecks(schema) {
  const agg = {};
  const def = schema._zod.def;
  const list2 = schema._zod.traits.has("$ZodCheck") ? [schema, ...def.checks ?? []] : def.checks ?? [];
  for (const ch of list2)
    contributors[ch._zod.def.check]?.(agg, ch._zod.def);
  const bag = schema._zod.bag;
  if (bag.minimum !== void 0)
    narrowMin(agg, "minimum", bag.minimum);
  if (bag.exclusiveMinimum !== void 0)
    narrowMin(agg, "exclusiveMinimum", bag.exclusiveMinimum);
  if (bag.maximum !== void 0)
    narrowMax(agg, "maximum", bag.maximum);
  if (bag.exclusiveMaximum !== void 0)
    narrowMax(agg, "exclusiveMaximum", bag.exclusiveMaximum);
  if (bag.multipleOf !== void 0)
    addDivisor(agg, bag.multipleOf);
  if (bag.format !== void 0) {
    agg.format ?? (agg.format = bag.format);
    if (bag.format.includes("int"))
      agg.isInt = true;
  }
  if (bag.mime)
    intersectMime(agg, bag.mime);
  for (const pattern of bag.patterns ?? [])
    addPattern(agg, pattern);
  return agg;
}
var formatMap = {
  guid: "uuid",
  url: "uri",
  datetime: "date-time",
  json_string: "json-string",
  regex: ""
  // do not set
};
var exactPatterns = /* @__PURE__ */ new Map([
  [base64Charset, base64],
  [base64urlCharset, base64url]
]);
var exactPattern = (p) => exactPatterns.get(p) ?? p;
var stringProcessor = (schema, ctx, _json, _params) => {
  const json = _json;
  json.type = "string";
  const { minimum, maximum, format, patterns, contentEncoding, laxFormat } = aggregateChecks(schema);
  if (typeof minimum === "number")
    json.minLength = minimum;
  if (typeof maximum === "number")
    json.maxLength = maximum;
  if (format) {
    json.format = formatMap[format] ?? format;
    if (json.format === "")
      delete json.format;
    if (format === "time" || laxFormat) {
      delete json.format;
    }
  }
  if (contentEncoding)
    json.contentEncoding = contentEncoding;
  if (patterns && patterns.size > 0) {
    const patternList = [...patterns].map(exactPattern);
    if (patternList.length === 1)
      json.pattern = patternList[0].source;
    else if (patternList.length > 1) {
      json.allOf = [
        ...patternList.map((regex) => ({
          ...ctx.target === "draft-07" || ctx.target === "draft-04" || ctx.target === "openapi-3.0" ? { type: "string" } : {},
          pattern: regex.source
        }))
      ];
    }
  }
};
var numberProcessor = (schema, ctx, _json, params) => {
  const json = _json;
  const { minimum, maximum, multipleOf, exclusiveMaximum, exclusiveMinimum, isInt } = aggregateChecks(schema);
  json.type = isInt ? "integer" : "number";
  const exMin = typeof exclusiveMinimum === "number" && exclusiveMinimum >= (minimum ?? Number.NEGATIVE_INFINITY);
  const exMax = typeof exclusiveMaximum === "number" && exclusiveMaximum <= (maximum ?? Number.POSITIVE_INFINITY);
  const legacy = ctx.target === "draft-04" || ctx.target === "openapi-3.0";
  if (exMin) {
    if (legacy) {
      json.minimum = exclusiveMinimum;
      json.exclusiveMinimum = true;
    } else {
      json.exclusiveMinimum = exclusiveMinimum;
    }
  } else if (typeof minimum === "number") {
    json.minimum = minimum;
  }
  if (exMax) {
    if (legacy) {
      json.maximum = exclusiveMaximum;
      json.exclusiveMaximum = true;
    } else {
      json.exclusiveMaximum = exclusiveMaximum;
    }
  } else if (typeof maximum === "number") {
    json.maximum = maximum;
  }
  if (multipleOf) {
    const divisors = /* @__PURE__ */ new Set();
    for (const divisor of multipleOf) {
      if (Number.isFinite(divisor) && divisor !== 0)
        divisors.add(Math.abs(divisor));
      else
        handleUnrepresentable(schema, ctx, json, params, `A multipleOf divisor of ${divisor} cannot be represented in JSON Schema`);
    }
    const [first, ...rest] = divisors;
    if (first !== void 0)
      json.multipleOf = first;
    if (rest.length)
      json.allOf = [...json.allOf ?? [], ...rest.map((m2) => ({ multipleOf: m2 }))];
  }
};
var booleanProcessor = (_schema, _ctx, json, _params) => {
  json.type = "boolean";
};
var neverProcessor = (_schema, _ctx, json, _params) => {
  json.not = {};
};
var unknownProcessor = (_schema, _ctx, _json, _params) => {
};
var enumProcessor = (schema, _ctx, json, _params) => {
  const def = schema._zod.def;
  const values = getEnumValues(def.entries);
  if (values.length === 0) {
    json.not = {};
    return;
  }
  if (values.every((v) => typeof v === "number"))
    json.type = "number";
  if (values.every((v) => typeof v === "string"))
    json.type = "string";
  json.enum = values;
};
var customProcessor = (schema, ctx, json, params) => {
  handleUnrepresentable(schema, ctx, json, params, "Custom types cannot be represented in JSON Schema");
};
var transformProcessor = (schema, ctx, json, params) => {
  handleUnrepresentable(schema, ctx, json, params, "Transforms cannot be represented in JSON Schema");
};
var arrayProcessor = (schema, ctx, _json, params) => {
  const json = _json;
  const def = schema._zod.def;
  const { minimum, maximum } = aggregateChecks(schema);
  if (typeof minimum === "number")
    json.minItems = minimum;
  if (typeof maximum === "number")
    json.maxItems = maximum;
  json.type = "array";
  json.items = processSchema(def.element, ctx, {
    ...params,
    path: [...params.path, "items"]
  });
};
function inputOptin(schema) {
  const def = schema._zod.def;
  if (def.type === "pipe" && def.in._zod.traits.has("$ZodTransform")) {
    return inputOptin(def.out);
  }
  if (def.type === "catch") {
    return inputOptin(def.innerType);
  }
  return schema._zod.optin;
}
var objectProcessor = (schema, ctx, _json, params) => {
  const json = _json;
  const def = schema._zod.def;
  const shape = def.shape;
  const symbolKeys = Object.getOwnPropertySymbols(shape);
  if (symbolKeys.length && handleUnrepresentable(schema, ctx, json, params, "Symbol keys cannot be represented in JSON Schema")) {
    return;
  }
  json.type = "object";
  json.properties = {};
  for (const key in shape) {
    assignProp(json.properties, key, processSchema(shape[key], ctx, {
      ...params,
      path: [...params.path, "properties", key]
    }));
  }
  const requiredKeys = [];
  for (const key of Object.keys(shape)) {
    const field = def.shape[key];
    if (ctx.io === "input" ? inputOptin(field) === void 0 : field._zod.optout === void 0) {
      requiredKeys.push(key);
    }
  }
  if (requiredKeys.length > 0) {
    json.required = requiredKeys;
  }
  if (def.catchall?._zod.def.type === "never") {
    json.additionalProperties = false;
  } else if (!def.catchall) {
    if (ctx.io === "output")
      json.additionalProperties = false;
  } else if (def.catchall) {
    json.additionalProperties = processSchema(def.catchall, ctx, {
      ...params,
      path: [...params.path, "additionalProperties"]
    });
  }
};
var unionProcessor = (schema, ctx, json, params) => {
  const def = schema._zod.def;
  const isExclusive = def.inclusive === false;
  const options = def.options.map((x, i) => processSchema(x, ctx, {
    ...params,
    path: [...params.path, isExclusive ? "oneOf" : "anyOf", i]
  }));
  if (isExclusive) {
    json.oneOf = options;
  } else {
    json.anyOf = options;
  }
};
var intersectionProcessor = (schema, ctx, json, params) => {
  const def = schema._zod.def;
  const a = processSchema(def.left, ctx, {
    ...params,
    path: [...params.path, "allOf", 0]
  });
  const b = processSchema(def.right, ctx, {
    ...params,
    path: [...params.path, "allOf", 1]
  });
  const isSimpleIntersection = (val) => "allOf" in val && Object.keys(val).length === 1;
  const allOf = [
    ...isSimpleIntersection(a) ? a.allOf : [a],
    ...isSimpleIntersection(b) ? b.allOf : [b]
  ];
  json.allOf = allOf;
  ctx.intersections.push(allOf);
};
var nullableProcessor = (schema, ctx, json, params) => {
  const def = schema._zod.def;
  const inner = processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema);
  if (ctx.target === "openapi-3.0") {
    seen.ref = def.innerType;
    json.nullable = true;
  } else {
    json.anyOf = [inner, { type: "null" }];
  }
};
var nonoptionalProcessor = (schema, ctx, _json, params) => {
  const def = schema._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema);
  seen.ref = def.innerType;
};
var UNREPRESENTABLE_DEFAULT = /* @__PURE__ */ Symbol();
function serializeDefaultValue(value, schema, ctx, json, params) {
  let unrepresentable = false;
  const serialized = JSON.stringify(value, (_, val) => {
    if (typeof val !== "bigint")
      return val;
    unrepresentable = true;
    return null;
  });
  if (!unrepresentable)
    return JSON.parse(serialized);
  handleUnrepresentable(schema, ctx, json, params, "BigInt defaults cannot be represented in JSON Schema");
  return UNREPRESENTABLE_DEFAULT;
}
var defaultProcessor = (schema, ctx, json, params) => {
  const def = schema._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema);
  seen.ref = def.innerType;
  const value = serializeDefaultValue(def.defaultValue, schema, ctx, json, params);
  if (value !== UNREPRESENTABLE_DEFAULT)
    json.default = value;
};
var prefaultProcessor = (schema, ctx, json, params) => {
  const def = schema._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema);
  seen.ref = def.innerType;
  if (ctx.io !== "input")
    return;
  const value = serializeDefaultValue(def.defaultValue, schema, ctx, json, params);
  if (value !== UNREPRESENTABLE_DEFAULT)
    json._prefault = value;
};
var catchProcessor = (schema, ctx, json, params) => {
  const def = schema._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema);
  seen.ref = def.innerType;
  let catchValue;
  try {
    catchValue = def.catchValue(void 0);
  } catch {
    handleUnrepresentable(schema, ctx, json, params, "Dynamic catch values are not supported in JSON Schema");
    return;
  }
  json.default = catchValue;
};
var pipeProcessor = (schema, ctx, _json, params) => {
  const def = schema._zod.def;
  const inIsTransform = def.in._zod.traits.has("$ZodTransform");
  const innerType = ctx.io === "input" ? inIsTransform ? def.out : def.in : def.out;
  processSchema(innerType, ctx, params);
  const seen = ctx.seen.get(schema);
  seen.ref = innerType;
};
var readonlyProcessor = (schema, ctx, json, params) => {
  const def = schema._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema);
  seen.ref = def.innerType;
  json.readOnly = true;
};
var optionalProcessor = (schema, ctx, _json, params) => {
  const def = schema._zod.def;
  processSchema(def.innerType, ctx, params);
  const seen = ctx.seen.get(schema);
  seen.ref = def.innerType;
};

// node_modules/zod/v4/classic/errors.js
var _installedErrorProtos = /* @__PURE__ */ new WeakSet([Object.prototype, Error.prototype]);
function _lazyMethod(proto, key, make) {
  Object.defineProperty(proto, key, {
    configurable: true,
    enumerable: false,
    get() {
      const value = make(this);
      Object.defineProperty(this, key, { value, configurable: true, writable: true });
      return value;
    },
    set(value) {
      Object.defineProperty(this, key, { value, configurable: true, writable: true });
    }
  });
}
var initializer2 = (inst, issues) => {
  $ZodError.init(inst, issues);
  inst.name = "ZodError";
  const proto = Object.getPrototypeOf(inst);
  if (_installedErrorProtos.has(proto))
    return;
  _installedErrorProtos.add(proto);
  _lazyMethod(proto, "format", (self) => (mapper) => formatError(self, mapper));
  _lazyMethod(proto, "flatten", (self) => (mapper) => flattenError(self, mapper));
  _lazyMethod(proto, "addIssue", (self) => (issue2) => {
    self.issues.push(issue2);
    self.message = JSON.stringify(self.issues, jsonStringifyReplacer, 2);
  });
  _lazyMethod(proto, "addIssues", (self) => (issues2) => {
    self.issues.push(...issues2);
    self.message = JSON.stringify(self.issues, jsonStringifyReplacer, 2);
  });
  Object.defineProperty(proto, "isEmpty", {
    configurable: true,
    enumerable: false,
    get() {
      return this.issues.length === 0;
    }
  });
};
var ZodRealError = /* @__PURE__ */ $constructor("ZodError", initializer2, void 0, {
  Parent: Error
});

// node_modules/zod/v4/classic/parse.js
var parse2 = /* @__PURE__ */ _parse(ZodRealError);
var parseAsync = /* @__PURE__ */ _parseAsync(ZodRealError);
var safeParse = /* @__PURE__ */ _safeParse(ZodRealError);
var safeParseAsync = /* @__PURE__ */ _safeParseAsync(ZodRealError);
var encode = /* @__PURE__ */ _encode(ZodRealError);
var decode = /* @__PURE__ */ _decode(ZodRealError);
var encodeAsync = /* @__PURE__ */ _encodeAsync(ZodRealError);
var decodeAsync = /* @__PURE__ */ _decodeAsync(ZodRealError);
var safeEncode = /* @__PURE__ */ _safeEncode(ZodRealError);
var safeDecode = /* @__PURE__ */ _safeDecode(ZodRealError);
var safeEncodeAsync = /* @__PURE__ */ _safeEncodeAsync(ZodRealError);
var safeDecodeAsync = /* @__PURE__ */ _safeDecodeAsync(ZodRealError);

// node_modules/zod/v4/classic/schemas.js
function _ensureDefaultLocale() {
  if (!globalConfig.localeError)
    config(en_default());
}
function _ensureDefaultMemoizer() {
  if (!globalConfig.memoizer)
    config({ memoizer: memoizer() });
}
var ZodType = /* @__PURE__ */ $constructor("ZodType", (inst, def) => {
  _ensureDefaultLocale();
  $ZodType.init(inst, def);
  inst.def = def;
  inst.type = def.type;
  return inst;
}, {
  check(...chks) {
    const def = this.def;
    return this.clone(util_exports.mergeDefs(def, {
      checks: [
        ...def.checks ?? [],
        ...chks.map((ch) => typeof ch === "function" ? { _zod: { check: ch, def: { check: "custom" }, onattach: [] } } : ch)
      ]
    }), { parent: true });
  },
  with(...chks) {
    return this.check(...chks);
  },
  clone(def, params) {
    return clone2(this, def, params);
  },
  brand() {
    return this;
  },
  register(reg, meta2) {
    reg.add(this, meta2);
    return this;
  },
  refine(check, params) {
    return this.check(refine(check, params));
  },
  superRefine(refinement, params) {
    return this.check(superRefine(refinement, params));
  },
  overwrite(fn) {
    return this.check(_overwrite(fn));
  },
  optional() {
    return optional(this);
  },
  exactOptional() {
    return exactOptional(this);
  },
  nullable() {
    return nullable(this);
  },
  nullish() {
    return optional(nullable(this));
  },
  nonoptional(params) {
    return nonoptional(this, params);
  },
  array() {
    return array(this);
  },
  or(arg) {
    return union([this, arg]);
  },
  and(arg) {
    return intersection(this, arg);
  },
  transform(tx) {
    return pipe(this, transform(tx));
  },
  default(d2) {
    return _default(this, d2);
  },
  prefault(d2) {
    return prefault(this, d2);
  },
  catch(params) {
    return _catch(this, params);
  },
  pipe(target) {
    return pipe(this, target);
  },
  readonly() {
    return readonly(this);
  },
  describe(description) {
    const cl = this.clone();
    globalRegistry.add(cl, { description });
    return cl;
  },
  meta(...args) {
    if (args.length === 0)
      return globalRegistry.get(this);
    const cl = this.clone();
    globalRegistry.add(cl, args[0]);
    return cl;
  },
  isOptional() {
    return this.safeParse(void 0).success;
  },
  isNullable() {
    return this.safeParse(null).success;
  },
  apply(fn, ...args) {
    return args.length === 0 ? fn(this) : fn(this, ...args);
  },
  // Overrides core's `~standard` to add `jsonSchema`. Must stay a prototype entry: redefining it per instance demotes instances to dictionary mode.
  get "~standard"() {
    return util_exports.hide(this, "~standard", {
      ...standardProps(this),
      jsonSchema: {
        input: createStandardJSONSchemaMethod(this, "input"),
        output: createStandardJSONSchemaMethod(this, "output")
      }
    });
  },
  set "~standard"(value) {
    util_exports.own(this, "~standard", value);
  },
  parse: function _parse2(data, params) {
    return parse2(this, data, params, { callee: _parse2 });
  },
  parseAsync: async function _parseAsync2(data, params) {
    return await parseAsync(this, data, params, { callee: _parseAsync2 });
  },
  safeParse(data, params) {
    return safeParse(this, data, params);
  },
  async safeParseAsync(data, params) {
    return safeParseAsync(this, data, params);
  },
  // `spa` is an alias: same function object as `safeParseAsync`, as before.
  get spa() {
    return this?.safeParseAsync;
  },
  set spa(value) {
    util_exports.own(this, "spa", value);
  },
  validate(data, params) {
    return validate(this, data, params);
  },
  validateAsync(data, params) {
    return validateAsync(this, data, params);
  },
  encode: function _encode2(data, params) {
    return encode(this, data, params, { callee: _encode2 });
  },
  decode: function _decode2(data, params) {
    return decode(this, data, params, { callee: _decode2 });
  },
  encodeAsync: async function _encodeAsync2(data, params) {
    return await encodeAsync(this, data, params, { callee: _encodeAsync2 });
  },
  decodeAsync: async function _decodeAsync2(data, params) {
    return await decodeAsync(this, data, params, { callee: _decodeAsync2 });
  },
  safeEncode(data, params) {
    return safeEncode(this, data, params);
  },
  safeDecode(data, params) {
    return safeDecode(this, data, params);
  },
  async safeEncodeAsync(data, params) {
    return safeEncodeAsync(this, data, params);
  },
  async safeDecodeAsync(data, params) {
    return safeDecodeAsync(this, data, params);
  },
  toJSONSchema(params) {
    return createToJSONSchemaMethod(this, {})(params);
  },
  // Reads through to the registry on every access, so it must not cache.
  get description() {
    return globalRegistry.get(this)?.description;
  },
  // No setter: `schema._def = x` throws, as it did when `_def` was a non-writable own property.
  get _def() {
    return this._zod.def;
  }
});
var _ZodString = /* @__PURE__ */ $constructor(
  "_ZodString",
  (inst, def) => {
    $ZodString.init(inst, def);
    ZodType.init(inst, def);
    inst._zod.processJSONSchema = (ctx, json, params) => stringProcessor(inst, ctx, json, params);
  },
  /* @__PURE__ */ util_exports.derived({
    format: (inst) => aggregateChecks(inst).format ?? null,
    minLength: (inst) => aggregateChecks(inst).minimum ?? null,
    maxLength: (inst) => aggregateChecks(inst).maximum ?? null
  }, {
    regex(...args) {
      return this.check(_regex(...args));
    },
    includes(...args) {
      return this.check(_includes(...args));
    },
    startsWith(...args) {
      return this.check(_startsWith(...args));
    },
    endsWith(...args) {
      return this.check(_endsWith(...args));
    },
    min(...args) {
      return this.check(_minLength(...args));
    },
    max(...args) {
      return this.check(_maxLength(...args));
    },
    length(...args) {
      return this.check(_length(...args));
    },
    nonempty(...args) {
      return this.check(_minLength(1, ...args));
    },
    lowercase(params) {
      return this.check(_lowercase(params));
    },
    uppercase(params) {
      return this.check(_uppercase(params));
    },
    trim() {
      return this.check(_trim());
    },
    normalize(...args) {
      return this.check(_normalize(...args));
    },
    toLowerCase() {
      return this.check(_toLowerCase());
    },
    toUpperCase() {
      return this.check(_toUpperCase());
    },
    slugify() {
      return this.check(_slugify());
    }
  })
);
var ZodString = /* @__PURE__ */ $constructor("ZodString", (inst, def) => {
  $ZodString.init(inst, def);
  _ZodString.init(inst, def);
}, {
  email(params) {
    return this.check(_email(ZodEmail, params));
  },
  url(params) {
    return this.check(_url(ZodURL, params));
  },
  jwt(params) {
    return this.check(_jwt(ZodJWT, params));
  },
  emoji(params) {
    return this.check(_emoji2(ZodEmoji, params));
  },
  guid(params) {
    return this.check(_guid(ZodGUID, params));
  },
  uuid(params) {
    return this.check(_uuid(ZodUUID, params));
  },
  uuidv4(params) {
    return this.check(_uuidv4(ZodUUID, params));
  },
  uuidv6(params) {
    return this.check(_uuidv6(ZodUUID, params));
  },
  uuidv7(params) {
    return this.check(_uuidv7(ZodUUID, params));
  },
  nanoid(params) {
    return this.check(_nanoid(ZodNanoID, params));
  },
  cuid(params) {
    return this.check(_cuid(ZodCUID, params));
  },
  cuid2(params) {
    return this.check(_cuid2(ZodCUID2, params));
  },
  ulid(params) {
    return this.check(_ulid(ZodULID, params));
  },
  base64(params) {
    return this.check(_base64(ZodBase64, params));
  },
  base64url(params) {
    return this.check(_base64url(ZodBase64URL, params));
  },
  xid(params) {
    return this.check(_xid(ZodXID, params));
  },
  ksuid(params) {
    return this.check(_ksuid(ZodKSUID, params));
  },
  ipv4(params) {
    return this.check(_ipv4(ZodIPv4, params));
  },
  ipv6(params) {
    return this.check(_ipv6(ZodIPv6, params));
  },
  cidrv4(params) {
    return this.check(_cidrv4(ZodCIDRv4, params));
  },
  cidrv6(params) {
    return this.check(_cidrv6(ZodCIDRv6, params));
  },
  e164(params) {
    return this.check(_e164(ZodE164, params));
  },
  datetime(params) {
    return this.check(_isoDateTime(ZodISODateTime, params));
  },
  date(params) {
    return this.check(_isoDate(ZodISODate, params));
  },
  time(params) {
    return this.check(_isoTime(ZodISOTime, params));
  },
  duration(params) {
    return this.check(_isoDuration(ZodISODuration, params));
  }
});
function string2(params) {
  return _string(ZodString, params);
}
var ZodStringFormat = /* @__PURE__ */ $constructor("ZodStringFormat", (inst, def) => {
  $ZodStringFormat.init(inst, def);
  _ZodString.init(inst, def);
});
var ZodISODateTime = /* @__PURE__ */ $constructor("ZodISODateTime", (inst, def) => {
  $ZodISODateTime.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodISODate = /* @__PURE__ */ $constructor("ZodISODate", (inst, def) => {
  $ZodISODate.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodISOTime = /* @__PURE__ */ $constructor("ZodISOTime", (inst, def) => {
  $ZodISOTime.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodISODuration = /* @__PURE__ */ $constructor("ZodISODuration", (inst, def) => {
  $ZodISODuration.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodEmail = /* @__PURE__ */ $constructor("ZodEmail", (inst, def) => {
  $ZodEmail.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodGUID = /* @__PURE__ */ $constructor("ZodGUID", (inst, def) => {
  $ZodGUID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodUUID = /* @__PURE__ */ $constructor("ZodUUID", (inst, def) => {
  $ZodUUID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodURL = /* @__PURE__ */ $constructor("ZodURL", (inst, def) => {
  $ZodURL.init(inst, def);
  ZodStringFormat.init(inst, def);
});
function url(params) {
  return _url(ZodURL, params);
}
var ZodEmoji = /* @__PURE__ */ $constructor("ZodEmoji", (inst, def) => {
  $ZodEmoji.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodNanoID = /* @__PURE__ */ $constructor("ZodNanoID", (inst, def) => {
  $ZodNanoID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodCUID = /* @__PURE__ */ $constructor("ZodCUID", (inst, def) => {
  $ZodCUID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodCUID2 = /* @__PURE__ */ $constructor("ZodCUID2", (inst, def) => {
  $ZodCUID2.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodULID = /* @__PURE__ */ $constructor("ZodULID", (inst, def) => {
  $ZodULID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodXID = /* @__PURE__ */ $constructor("ZodXID", (inst, def) => {
  $ZodXID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodKSUID = /* @__PURE__ */ $constructor("ZodKSUID", (inst, def) => {
  $ZodKSUID.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodIPv4 = /* @__PURE__ */ $constructor("ZodIPv4", (inst, def) => {
  $ZodIPv4.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodIPv6 = /* @__PURE__ */ $constructor("ZodIPv6", (inst, def) => {
  $ZodIPv6.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodCIDRv4 = /* @__PURE__ */ $constructor("ZodCIDRv4", (inst, def) => {
  $ZodCIDRv4.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodCIDRv6 = /* @__PURE__ */ $constructor("ZodCIDRv6", (inst, def) => {
  $ZodCIDRv6.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodBase64 = /* @__PURE__ */ $constructor("ZodBase64", (inst, def) => {
  $ZodBase64.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodBase64URL = /* @__PURE__ */ $constructor("ZodBase64URL", (inst, def) => {
  $ZodBase64URL.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodE164 = /* @__PURE__ */ $constructor("ZodE164", (inst, def) => {
  $ZodE164.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodJWT = /* @__PURE__ */ $constructor("ZodJWT", (inst, def) => {
  $ZodJWT.init(inst, def);
  ZodStringFormat.init(inst, def);
});
var ZodNumber = /* @__PURE__ */ $constructor(
  "ZodNumber",
  (inst, def) => {
    $ZodNumber.init(inst, def);
    ZodType.init(inst, def);
    inst._zod.processJSONSchema = (ctx, json, params) => numberProcessor(inst, ctx, json, params);
    inst.isFinite = true;
  },
  /* @__PURE__ */ util_exports.derived({
    minValue: (inst) => {
      const { minimum, exclusiveMinimum } = aggregateChecks(inst);
      return Math.max(minimum ?? Number.NEGATIVE_INFINITY, exclusiveMinimum ?? Number.NEGATIVE_INFINITY);
    },
    maxValue: (inst) => {
      const { maximum, exclusiveMaximum } = aggregateChecks(inst);
      return Math.min(maximum ?? Number.POSITIVE_INFINITY, exclusiveMaximum ?? Number.POSITIVE_INFINITY);
    },
    isInt: (inst) => {
      const { isInt, multipleOf } = aggregateChecks(inst);
      return !!isInt || !!multipleOf?.some(Number.isSafeInteger);
    },
    format: (inst) => aggregateChecks(inst).format ?? null
  }, {
    gt(value, params) {
      return this.check(_gt(value, params));
    },
    gte(value, params) {
      return this.check(_gte(value, params));
    },
    min(value, params) {
      return this.check(_gte(value, params));
    },
    lt(value, params) {
      return this.check(_lt(value, params));
    },
    lte(value, params) {
      return this.check(_lte(value, params));
    },
    max(value, params) {
      return this.check(_lte(value, params));
    },
    int(params) {
      return this.check(int2(params));
    },
    safe(params) {
      return this.check(int2(params));
    },
    positive(params) {
      return this.check(_gt(0, params));
    },
    nonnegative(params) {
      return this.check(_gte(0, params));
    },
    negative(params) {
      return this.check(_lt(0, params));
    },
    nonpositive(params) {
      return this.check(_lte(0, params));
    },
    multipleOf(value, params) {
      return this.check(_multipleOf(value, params));
    },
    step(value, params) {
      return this.check(_multipleOf(value, params));
    },
    finite() {
      return this;
    }
  })
);
function number3(params) {
  return _number(ZodNumber, params);
}
var ZodNumberFormat = /* @__PURE__ */ $constructor("ZodNumberFormat", (inst, def) => {
  $ZodNumberFormat.init(inst, def);
  ZodNumber.init(inst, def);
});
function int2(params) {
  return _int(ZodNumberFormat, params);
}
var ZodBoolean = /* @__PURE__ */ $constructor("ZodBoolean", (inst, def) => {
  $ZodBoolean.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => booleanProcessor(inst, ctx, json, params);
});
function boolean2(params) {
  return _boolean(ZodBoolean, params);
}
var ZodUnknown = /* @__PURE__ */ $constructor("ZodUnknown", (inst, def) => {
  $ZodUnknown.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => unknownProcessor(inst, ctx, json, params);
});
function unknown() {
  return _unknown(ZodUnknown);
}
var ZodNever = /* @__PURE__ */ $constructor("ZodNever", (inst, def) => {
  $ZodNever.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => neverProcessor(inst, ctx, json, params);
});
function never(params) {
  return _never(ZodNever, params);
}
var ZodArray = /* @__PURE__ */ $constructor("ZodArray", (inst, def) => {
  _ensureDefaultMemoizer();
  $ZodArray.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => arrayProcessor(inst, ctx, json, params);
  inst.element = def.element;
}, {
  min(n2, params) {
    return this.check(_minLength(n2, params));
  },
  nonempty(params) {
    return this.check(_minLength(1, params));
  },
  max(n2, params) {
    return this.check(_maxLength(n2, params));
  },
  length(n2, params) {
    return this.check(_length(n2, params));
  },
  unwrap() {
    return this.element;
  }
});
function array(element, params) {
  return _array(ZodArray, element, params);
}
var ZodObject = /* @__PURE__ */ $constructor("ZodObject", (inst, def) => {
  _ensureDefaultMemoizer();
  $ZodObjectJIT.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => objectProcessor(inst, ctx, json, params);
  util_exports.installLazyProp(inst, "shape", (self) => self._zod.def.shape, false);
}, {
  keyof() {
    return _enum(Object.keys(this._zod.def.shape));
  },
  catchall(catchall) {
    return this.clone(util_exports.mergeDefs(this._zod.def, { catchall }));
  },
  passthrough() {
    return this.clone(util_exports.mergeDefs(this._zod.def, { catchall: unknown() }));
  },
  loose() {
    return this.clone(util_exports.mergeDefs(this._zod.def, { catchall: unknown() }));
  },
  strict() {
    return this.clone(util_exports.mergeDefs(this._zod.def, { catchall: never() }));
  },
  strip() {
    return this.clone(util_exports.mergeDefs(this._zod.def, { catchall: void 0 }));
  },
  extend(incoming) {
    return util_exports.extend(this, incoming);
  },
  safeExtend(incoming) {
    return util_exports.safeExtend(this, incoming);
  },
  merge(other) {
    return util_exports.merge(this, other);
  },
  pick(mask) {
    return util_exports.pick(this, mask);
  },
  omit(mask) {
    return util_exports.omit(this, mask);
  },
  partial(...args) {
    return util_exports.partial(ZodOptional, this, args[0]);
  },
  exactPartial(...args) {
    return util_exports.partial(ZodExactOptional, this, args[0], "exactPartial");
  },
  required(...args) {
    return util_exports.required(ZodNonOptional, this, args[0]);
  }
});
function object(shape, params) {
  const def = {
    type: "object",
    shape: shape ?? {},
    ...util_exports.normalizeParams(params)
  };
  return new ZodObject(def);
}
function strictObject(shape, params) {
  return new ZodObject({
    type: "object",
    shape,
    catchall: never(),
    ...util_exports.normalizeParams(params)
  });
}
var ZodUnion = /* @__PURE__ */ $constructor("ZodUnion", (inst, def) => {
  $ZodUnion.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => unionProcessor(inst, ctx, json, params);
  inst.options = def.options;
});
function union(options, params) {
  return new ZodUnion({
    type: "union",
    options,
    ...util_exports.normalizeParams(params)
  });
}
var ZodIntersection = /* @__PURE__ */ $constructor("ZodIntersection", (inst, def) => {
  $ZodIntersection.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => intersectionProcessor(inst, ctx, json, params);
});
function intersection(left, right) {
  return new ZodIntersection({
    type: "intersection",
    left,
    right
  });
}
var ZodEnum = /* @__PURE__ */ $constructor("ZodEnum", (inst, def) => {
  $ZodEnum.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => enumProcessor(inst, ctx, json, params);
  inst.enum = def.entries;
  inst.options = [...inst._zod.values];
  const keys = new Set(Object.keys(def.entries));
  inst.extract = (values, params) => {
    const newEntries = {};
    for (const value of values) {
      if (keys.has(value)) {
        newEntries[value] = def.entries[value];
      } else
        throw new Error(`Key ${value} not found in enum`);
    }
    return new ZodEnum({
      ...def,
      checks: [],
      ...util_exports.normalizeParams(params),
      entries: newEntries
    });
  };
  inst.exclude = (values, params) => {
    const newEntries = { ...def.entries };
    for (const value of values) {
      if (keys.has(value)) {
        delete newEntries[value];
      } else
        throw new Error(`Key ${value} not found in enum`);
    }
    return new ZodEnum({
      ...def,
      checks: [],
      ...util_exports.normalizeParams(params),
      entries: newEntries
    });
  };
});
function _enum(values, params) {
  const entries = Array.isArray(values) ? Object.fromEntries(values.map((v) => [v, v])) : values;
  return new ZodEnum({
    type: "enum",
    entries,
    ...util_exports.normalizeParams(params)
  });
}
var ZodTransform = /* @__PURE__ */ $constructor("ZodTransform", (inst, def) => {
  _ensureDefaultMemoizer();
  $ZodTransform.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => transformProcessor(inst, ctx, json, params);
  inst._zod.parse = (payload, _ctx) => {
    if (_ctx.direction === "backward") {
      throw new $ZodEncodeError(inst.constructor.name);
    }
    payload.addIssue = (issue2) => {
      if (typeof issue2 === "string") {
        payload.issues.push(util_exports.issue(issue2, payload.value, def));
      } else {
        const _issue = issue2;
        if (_issue.fatal)
          _issue.continue = false;
        _issue.code ?? (_issue.code = "custom");
        if (!("input" in _issue))
          _issue.input = payload.value;
        _issue.inst ?? (_issue.inst = inst);
        payload.issues.push(util_exports.issue(_issue));
      }
    };
    const output = def.transform(payload.value, payload);
    if (output instanceof Promise) {
      return output.then((output2) => {
        payload.value = output2;
        return payload;
      });
    }
    payload.value = output;
    return payload;
  };
});
function transform(fn) {
  return new ZodTransform({
    type: "transform",
    transform: fn
  });
}
var ZodOptional = /* @__PURE__ */ $constructor("ZodOptional", (inst, def) => {
  $ZodOptional.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => optionalProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function optional(innerType) {
  return new ZodOptional({
    type: "optional",
    innerType
  });
}
var ZodExactOptional = /* @__PURE__ */ $constructor("ZodExactOptional", (inst, def) => {
  $ZodExactOptional.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => optionalProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function exactOptional(innerType) {
  return new ZodExactOptional({
    type: "optional",
    innerType
  });
}
var ZodNullable = /* @__PURE__ */ $constructor("ZodNullable", (inst, def) => {
  $ZodNullable.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => nullableProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function nullable(innerType) {
  return new ZodNullable({
    type: "nullable",
    innerType
  });
}
var ZodDefault = /* @__PURE__ */ $constructor("ZodDefault", (inst, def) => {
  $ZodDefault.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => defaultProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
  inst.removeDefault = inst.unwrap;
});
function _default(innerType, defaultValue) {
  return new ZodDefault({
    type: "default",
    innerType,
    get defaultValue() {
      return typeof defaultValue === "function" ? defaultValue() : util_exports.shallowClone(defaultValue);
    }
  });
}
var ZodPrefault = /* @__PURE__ */ $constructor("ZodPrefault", (inst, def) => {
  $ZodPrefault.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => prefaultProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function prefault(innerType, defaultValue) {
  return new ZodPrefault({
    type: "prefault",
    innerType,
    get defaultValue() {
      return typeof defaultValue === "function" ? defaultValue() : util_exports.shallowClone(defaultValue);
    }
  });
}
var ZodNonOptional = /* @__PURE__ */ $constructor("ZodNonOptional", (inst, def) => {
  $ZodNonOptional.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => nonoptionalProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function nonoptional(innerType, params) {
  return new ZodNonOptional({
    type: "nonoptional",
    innerType,
    ...util_exports.normalizeParams(params)
  });
}
var ZodCatch = /* @__PURE__ */ $constructor("ZodCatch", (inst, def) => {
  $ZodCatch.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => catchProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
  inst.removeCatch = inst.unwrap;
});
function _catch(innerType, catchValue) {
  return new ZodCatch({
    type: "catch",
    innerType,
    catchValue: typeof catchValue === "function" ? catchValue : util_exports.constantCatch(catchValue)
  });
}
var ZodPipe = /* @__PURE__ */ $constructor("ZodPipe", (inst, def) => {
  $ZodPipe.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => pipeProcessor(inst, ctx, json, params);
  inst.in = def.in;
  inst.out = def.out;
});
function pipe(in_, out) {
  return new ZodPipe({
    type: "pipe",
    in: in_,
    out
    // ...util.normalizeParams(params),
  });
}
var ZodPreprocess = /* @__PURE__ */ $constructor("ZodPreprocess", (inst, def) => {
  ZodPipe.init(inst, def);
  $ZodPreprocess.init(inst, def);
});
var ZodReadonly = /* @__PURE__ */ $constructor("ZodReadonly", (inst, def) => {
  $ZodReadonly.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => readonlyProcessor(inst, ctx, json, params);
  inst.unwrap = () => inst._zod.def.innerType;
});
function readonly(innerType) {
  return new ZodReadonly({
    type: "readonly",
    innerType
  });
}
var ZodCustom = /* @__PURE__ */ $constructor("ZodCustom", (inst, def) => {
  $ZodCustom.init(inst, def);
  ZodType.init(inst, def);
  inst._zod.processJSONSchema = (ctx, json, params) => customProcessor(inst, ctx, json, params);
});
function custom(fn, _params) {
  return _custom(ZodCustom, fn ?? (() => true), _params);
}
function refine(fn, _params = {}) {
  return _refine(ZodCustom, fn, _params);
}
function superRefine(fn, params) {
  return _superRefine(fn, params);
}
function preprocess(fn, schema) {
  return new ZodPreprocess({
    type: "pipe",
    in: transform(fn),
    out: schema
  });
}

// src/words/translate.ts
var LANGUAGES = ["en", "zh"];
function translator(words2) {
  return (key, values = {}) => words2[key].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

// node_modules/parse-duration/locale/en.js
var unit = /* @__PURE__ */ Object.create(null);
var m = 6e4;
var h = m * 60;
var d = h * 24;
var y = d * 365.25;
unit.year = unit.yr = unit.y = y;
unit.month = unit.mo = unit.mth = y / 12;
unit.week = unit.wk = unit.w = d * 7;
unit.day = unit.d = d;
unit.hour = unit.hr = unit.h = h;
unit.minute = unit.min = unit.m = m;
unit.second = unit.sec = unit.s = 1e3;
unit.millisecond = unit.millisec = unit.ms = 1;
unit.microsecond = unit.microsec = unit.us = unit.\u00B5s = 1e-3;
unit.nanosecond = unit.nanosec = unit.ns = 1e-6;
unit.group = ",";
unit.decimal = ".";
unit.placeholder = " _";
var en_default2 = unit;

// node_modules/parse-duration/index.js
var durationRE = /(\d+(?::\d+){1,2}(?:\.\d*)?|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)\s*([\p{L}]{0,14})/gu;
parse3.unit = en_default2;
var groupRE;
var placeholder = null;
var group;
var lookupUnit = (unit3, name) => {
  name = String(name).toLowerCase();
  return unit3[name] ?? (name.endsWith("s") ? unit3[name.slice(0, -1)] : void 0);
};
var smaller = (unit3, v) => {
  for (const u in unit3) if (unit3[u] < v) return unit3[u];
};
function parse3(str = "", format = "ms") {
  let result = null, prev, unit3 = parse3.unit;
  if (unit3.placeholder !== placeholder || unit3.group !== group)
    groupRE = new RegExp(`(\\d)[${(placeholder = unit3.placeholder) ?? ""}${(group = unit3.group) ?? ""}](?=\\d)`, "g");
  str = String(str);
  let s2 = str.replace(groupRE, "$1");
  if (unit3.decimal !== ".") s2 = s2.replaceAll(unit3.decimal, ".");
  durationRE.lastIndex = 0;
  for (let m2; m2 = durationRE.exec(s2); ) {
    const segs = m2[1].split(":");
    let v = m2[2] ? lookupUnit(unit3, m2[2]) : segs.length > 1 ? 1e3 * 60 ** (segs.length - 1) : prev ? smaller(unit3, prev) : lookupUnit(unit3, format);
    for (const seg of segs) {
      if (typeof v == "number") result = (result || 0) + seg * v;
      prev = v, v = smaller(unit3, v);
    }
  }
  return result && result / (lookupUnit(unit3, format) || 1) * (str.trimStart()[0] === "-" ? -1 : 1);
}

// node_modules/parse-duration/locale/zh.js
var unit2 = Object.create(en_default2);
unit2.\u5E74 = en_default2.y;
unit2.\u6708 = en_default2.mo;
unit2.\u5468 = unit2.\u661F\u671F = en_default2.w;
unit2.\u5929 = unit2.\u65E5 = en_default2.d;
unit2.\u5C0F\u65F6 = unit2.\u65F6 = en_default2.h;
unit2.\u5206\u949F = unit2.\u5206 = en_default2.m;
unit2.\u79D2 = unit2.\u79D2\u949F = en_default2.s;
unit2.\u6BEB\u79D2 = en_default2.ms;
unit2.\u5FAE\u79D2 = en_default2.us;
unit2.\u7EB3\u79D2 = en_default2.ns;
unit2.group = ",";
unit2.decimal = ".";
var zh_default = unit2;

// src/config/chinese-durations.ts
var DIGITS = "\u96F6\u4E00\u4E8C\u4E09\u56DB\u4E94\u516D\u4E03\u516B\u4E5D";
var SPELLINGS = {
  \u4E24: "\u4E8C",
  \u5169: "\u4E8C",
  \u4FE9: "\u4E8C",
  \u5006: "\u4E8C",
  \u500B: "\u4E2A",
  \u6642: "\u65F6",
  \u9418: "\u949F",
  \u982D: "\u5934",
  \u9031: "\u5468"
};
var SPELLED = new RegExp(`[${Object.keys(SPELLINGS).join("")}]`, "g");
var FULL_WIDTH = /[！-～]/g;
var NUMERAL = /^(?:([^十百])百(?:零(?=.$)|(?=.?十|$)))?(?:([^十百]?)十)?([^十百])?$/;
function inDigits(numeral) {
  const [whole, hundreds, tens, ones] = NUMERAL.exec(numeral) ?? [];
  const digits = [hundreds, tens === "" ? "\u4E00" : tens, ones].map((digit = "\u96F6") => DIGITS.indexOf(digit));
  return whole ? String(Number(digits.join(""))) : numeral;
}
var inPlainForm = (text2) => text2.replace(FULL_WIDTH, (character) => character.normalize("NFKC")).replace(SPELLED, (character) => SPELLINGS[character] ?? character).replace(/钟头/g, "\u5C0F\u65F6").replace(/礼拜/g, "\u661F\u671F").replace(/(?<=[天时分钟])\s*零/g, "").replace(/(?<![\d.])[零一二三四五六七八九十百]+(?![\d.])/g, inDigits).replace(/(?<![\d.])(\d+)\s*个半/g, "$1.5").replace(/^\s*半/, "0.5").replace(/(?<=\d)\s*个/g, "").replace(/(?<![\d.])(\d+)\s*(天|小时|分钟?)半钟?\s*$/, "$1.5$2").replace(/(?<![\d.])([1-3])\s*刻钟?/g, (_, quarters) => `${Number(quarters) * 15}\u5206`);

// src/config/amounts.ts
var AMOUNT = new RegExp("(\\d+(?:\\.\\d+)?|\\.\\d+)\\s*(\\p{L}+)", "gu");
var NUMBER2 = /^-?(?:\d+|\d{1,3}(?:[,_]\d{3})+)(?:\.\d+)?$/;
var MULTIPLES = { k: 1e3, m: 1e6, \u4E07: 1e4, \u4EBF: 1e8 };
var NO_LIMIT = /^(?:unlimited|infinity|\.?inf|不限)$/i;
var UNLIMITED = "unlimited";
function unitMs(name) {
  const chinese = zh_default[name];
  return typeof chinese === "number" ? chinese : parse3(`1 ${name}`) ?? NaN;
}
function readDuration(typed) {
  const text2 = inPlainForm(typed);
  const amounts = [...text2.matchAll(AMOUNT)].map(([, count2, unit3 = ""]) => Number(count2) * unitMs(unit3));
  const ms = amounts.reduce((sum, amount) => sum + amount, 0);
  return amounts.length > 0 && ms >= 0 && text2.replace(AMOUNT, "").trim() === "" ? Math.round(ms) : void 0;
}
var readNumber = (text2) => NUMBER2.test(text2) ? Number(text2.replace(/[,_]/g, "")) : void 0;
function readLargeNumber(text2) {
  const multiple = MULTIPLES[text2.slice(-1).toLowerCase()];
  const count2 = readNumber(multiple ? text2.slice(0, -1).trim() : text2);
  return multiple && count2 !== void 0 ? Math.round(count2 * multiple) : count2;
}
var readNoLimit = (text2) => NO_LIMIT.test(text2) ? Infinity : void 0;

// node_modules/leven/index.js
var array2 = [];
var characterCodeCache = [];
function leven(first, second, options) {
  if (first === second) {
    return 0;
  }
  const maxDistance = options?.maxDistance;
  const swap = first;
  if (first.length > second.length) {
    first = second;
    second = swap;
  }
  let firstLength = first.length;
  let secondLength = second.length;
  while (firstLength > 0 && first.charCodeAt(~-firstLength) === second.charCodeAt(~-secondLength)) {
    firstLength--;
    secondLength--;
  }
  let start = 0;
  while (start < firstLength && first.charCodeAt(start) === second.charCodeAt(start)) {
    start++;
  }
  firstLength -= start;
  secondLength -= start;
  if (maxDistance !== void 0 && secondLength - firstLength > maxDistance) {
    return maxDistance;
  }
  if (firstLength === 0) {
    return maxDistance !== void 0 && secondLength > maxDistance ? maxDistance : secondLength;
  }
  let bCharacterCode;
  let result;
  let temporary;
  let temporary2;
  let index = 0;
  let index2 = 0;
  while (index < firstLength) {
    characterCodeCache[index] = first.charCodeAt(start + index);
    array2[index] = ++index;
  }
  while (index2 < secondLength) {
    bCharacterCode = second.charCodeAt(start + index2);
    temporary = index2++;
    result = index2;
    for (index = 0; index < firstLength; index++) {
      temporary2 = bCharacterCode === characterCodeCache[index] ? temporary : temporary + 1;
      temporary = array2[index];
      result = array2[index] = temporary > result ? temporary2 > result ? result + 1 : temporary2 : temporary2 > temporary ? temporary + 1 : temporary2;
    }
    if (maxDistance !== void 0) {
      let rowMinimum = result;
      for (index = 0; index < firstLength; index++) {
        if (array2[index] < rowMinimum) {
          rowMinimum = array2[index];
        }
      }
      if (rowMinimum > maxDistance) {
        return maxDistance;
      }
    }
  }
  array2.length = firstLength;
  characterCodeCache.length = firstLength;
  return maxDistance !== void 0 && result > maxDistance ? maxDistance : result;
}

// src/config/names.ts
var lettersOf = (name) => name.slice(0, LONGEST_NAME2).toLowerCase().replace(/[\s_-]/g, "");
var sameName = (written, names) => names.find((name) => lettersOf(name) === lettersOf(written));
var distance = (written, name) => leven(lettersOf(written), lettersOf(name));
function nearestName(written, names) {
  const near = names.filter((name) => distance(written, name) <= Math.ceil(name.length / 3));
  return near.sort((a, b) => distance(written, a) - distance(written, b))[0];
}
function isOneSlipApart(written, name) {
  const [a, b] = [lettersOf(written), lettersOf(name)];
  const at = [...a].findIndex((letter, place) => letter !== b[place]);
  return leven(a, b) <= 1 || at >= 0 && a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2) === b;
}

// src/config/fields.ts
var readFlag = (text2) => /^(?:true|yes|on)$/i.test(text2) ? true : /^(?:false|no|off)$/i.test(text2) ? false : void 0;
function alsoAsText(schema, ...readers) {
  const read = (text2) => readers.map((reader) => reader(text2.trim())).find((value) => value !== void 0) ?? text2;
  return preprocess(
    (value) => typeof value === "string" && value.length <= LONGEST_NAME2 ? read(value) : value,
    schema
  );
}
var atLeast = (least, error2) => custom((value) => typeof value === "number" && value >= least, error2);
var A_DURATION = "expected a length of time such as 30s, 10 min or 2h";
var flag = alsoAsText(boolean2("expected true or false"), readFlag);
var textOf = (expected, longest) => string2(expected).max(longest, atMost(longest, "characters"));
var words = textOf("expected text that is not blank", LONGEST_TEXT).regex(/\S/);
var identifier = (expected) => textOf(expected, LONGEST_NAME2);
var TOO_MANY_ENTRIES = atMost(MOST_ENTRIES, "entries").error;
function duration2(least = 0) {
  const error2 = `${A_DURATION}, or ${UNLIMITED}${least > 0 ? `, and at least ${least} ms` : ""}`;
  return alsoAsText(atLeast(least, error2), readNumber, readDuration, readNoLimit);
}
function count(least, most) {
  const whole = int2(`expected a whole number${most ? ` from ${least} to ${most}` : `, at least ${least}`}`).min(least);
  return alsoAsText(most ? whole.max(most) : whole, readNumber);
}
var tokens = alsoAsText(
  atLeast(0, `expected a number of tokens such as 500000, 500k or 2M, or ${UNLIMITED}`),
  readLargeNumber,
  readNoLimit
);
function oneOf2(names) {
  function error2({ input }) {
    const near = typeof input === "string" && nearestName(input, names);
    return near ? `did you mean ${near}?` : `expected one of ${names.join(", ")}`;
  }
  return alsoAsText(_enum(names, { error: error2 }), (text2) => sameName(text2, names));
}
var siftedLists = /* @__PURE__ */ new WeakSet();
function listOf(entry) {
  const list2 = array(entry).max(MOST_ENTRIES, TOO_MANY_ENTRIES);
  siftedLists.add(list2);
  return list2;
}

// src/config/sift.ts
var isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
var namesIn = ({ path, unknownKey }) => path.concat(unknownKey ?? []);

// src/config/lenient.ts
var cautions = /* @__PURE__ */ new WeakMap();
function cautiousSwitch(field, caution) {
  cautions.set(field, caution);
  return field;
}

// src/core/failure/types.ts
var FAILURE_CLASSES = ["transient", "rate-limit", "quota-window", "balance", "permanent"];

// src/words/sending.ts
var sendingEn = {
  "send.no-answer": "no answer in time",
  "send.refused": "connection refused",
  "send.cut": "the connection was cut",
  "send.no-host": "host not found",
  "send.no-lookup": "the host name could not be looked up",
  "send.timed-out": "the connection timed out",
  "send.blocked-port": "Node.js sends no request to the port in this address, so give the server another port",
  "send.not-sent": "the request could not be sent",
  "send.with-code": "{cause} ({code})",
  "send.status": "HTTP {status}",
  "send.status-code": "HTTP {status}, code {code}",
  "send.with-words": "{cause}: {words}",
  "send.redirect": "HTTP {status}: a redirect, which is not followed",
  "send.no-receipt": "HTTP {status}, but not this service's answer: check the address and format",
  "send.unset": "the variable that {key} names is not set",
  "send.bad-address": "the variable that urlEnv names is wrong: expected an address with http:// or https://, no user or password, and at most {most} characters",
  "send.long-secret": "the variable that secretEnv names is wrong: expected at most {most} characters",
  "send.bad-token": "the secret has a character that a token cannot have",
  "send.no-secret": "{format} has no use for a secret, as its address is the credential, so remove it",
  "send.bad-topic": "the address must end in a topic of 1 to 64 characters from A-Z, a-z, 0-9, - and _, with no / after it",
  "send.topic-slash": "a topic cannot have a / in it, so the message went to the topic before the /",
  "send.no-chat": "Telegram's address must end in /sendMessage?chat_id= and the id of your chat",
  "send.no-program": "program not found",
  "send.no-permission": "no permission to run the program",
  "send.not-started": "the program could not be started",
  "send.keeper-killed": "the program was ended, because the process that watched it was killed",
  "send.signal": "the program was ended by {signal}",
  "send.exit-code": "the program ended with exit code {code}",
  "send.down.not-ntfy": "only ntfy can send the event down, so remove it from events, or use notify.heartbeatUrl",
  "send.down.old-server": "the event down needs ntfy 2.16 or later, and an address that ends in the topic",
  "send.down.quota": "little of today's ntfy quota is left, so the down alarm is off until there is more",
  "send.down.unsaved": "the down alarm is not set while own state cannot be saved",
  "down.heading": "DSH on {machine} has gone silent",
  "down.text": "A job was open in the profile {profile}, and there has been no sign of life for {minutes} minutes. Check that the machine is on, awake and online, and that DSH is running."
};

// src/config/notify-services.ts
var FORMAT_NAMES = [
  "json",
  "ntfy",
  "slack",
  "feishu",
  "dingtalk",
  "wecom",
  "discord",
  "telegram",
  "teams",
  "bark",
  "gotify",
  "serverchan"
];
var ADDRESSES = [
  ["ntfy", /^ntfy\.sh\//],
  ["slack", /^hooks\.slack\.com\/services\//],
  ["feishu", /^open\.(feishu\.cn|larksuite\.com)\/open-apis\/bot\/v2\/hook\//],
  ["dingtalk", /^oapi\.dingtalk\.(com|io)\/robot\/send\b/],
  ["wecom", /^qyapi\.weixin\.qq\.com\/cgi-bin\/webhook\/send\b/],
  // With /slack after the token, Discord answers as Slack does.
  ["discord", /^(\w+\.)?discord(app)?\.com\/api\/(v\d+\/)?webhooks\/(?![^?]*\/slack\b)/],
  ["telegram", /^api\.telegram\.org\/bot/],
  ["teams", /^[^/]+\.(logic\.azure|api\.powerplatform)\.com\/([^?]*\/)?workflows\//],
  ["bark", /^api\.day\.app\//],
  ["serverchan", /^(sctapi\.ftqq|[^/]+\.push\.ft07)\.com\//],
  ["gotify", /^[^?]+\/message\?(.*&)?token=/]
];
function formatAt(url2) {
  if (url2 === void 0 || !URL.canParse(url2)) return void 0;
  const { hostname, pathname, search } = new URL(url2);
  const written = hostname.replace(/\.$/, "") + pathname + search;
  return ADDRESSES.find(([, address]) => address.test(written))?.[0];
}

// src/config/notify-targets.ts
var NOTIFY_EVENTS = ["needs-you", "finished", "waiting", "switched", "resumed"];
var TARGET_EVENTS = [...NOTIFY_EVENTS, "down"];
var REFUSES_SECRET = ["slack", "wecom"];
var TAKES_NO_SECRET = [
  ...REFUSES_SECRET,
  "discord",
  "telegram",
  "teams",
  "bark",
  "serverchan"
];
var MOST = { address: 4e3, secret: 8e3, variable: 200, commandParts: 200, commandLength: 32e3 };
var formatOf = ({ url: url2, format }) => format ?? formatAt(url2) ?? "json";
var addressSchema = url({ protocol: /^https?$/, error: "expected an address that starts with http:// or https://", abort: true }).max(MOST.address, atMost(MOST.address, "characters")).refine((address) => {
  const { username, password } = new URL(address);
  return username === "" && password === "";
}, "expected an address with no user or password in it; put a token in secret");
var linkBaseSchema = addressSchema.transform((address) => address.replace(/[?#].*/s, ""));
var secretSchema = string2("expected text that is not blank").trim().min(1).max(MOST.secret, atMost(MOST.secret, "characters"));
var variable = string2("expected the name of an environment variable, with no $").max(MOST.variable, atMost(MOST.variable, "characters")).regex(/^[a-z_]\w*$/i);
var COMMAND2 = "expected a list of a program and its arguments, each as text";
var fields2 = {
  url: addressSchema.optional(),
  urlEnv: variable.optional(),
  command: array(string2(COMMAND2), COMMAND2).max(MOST.commandParts, atMost(MOST.commandParts, "entries")).refine((parts) => parts.join("").length <= MOST.commandLength, atMost(MOST.commandLength, "characters in all")).refine(([program]) => !!program?.trim(), COMMAND2).optional(),
  format: oneOf2(FORMAT_NAMES).optional(),
  secret: secretSchema.optional(),
  secretEnv: variable.optional(),
  events: listOf(oneOf2(TARGET_EVENTS)).default(NOTIFY_EVENTS.filter((event) => event !== "resumed"))
};
var targetSchema = strictObject(fields2, {
  // An unknown key is not named: with no space after the colon, YAML makes the address a part of the key.
  error: ({ code: code2 }) => `${code2 === "unrecognized_keys" ? "unknown key, expected only" : "expected a map with"} ${Object.keys(fields2).join(", ")}`
}).superRefine(({ url: url2, urlEnv, command, format, secret, secretEnv }, context) => {
  const places = [url2, urlEnv, command].filter((place) => place !== void 0).length;
  const secrets = [secret, secretEnv].filter((given) => given !== void 0).length;
  if (places !== 1) context.addIssue("expected exactly one of url, urlEnv and command");
  if (secrets > 1) context.addIssue("expected secret or secretEnv, not both");
  if (command && (format ?? "json") !== "json") context.addIssue("a command is always given json, so remove format");
  if (command && secrets > 0) context.addIssue("a command has no use for a secret, so remove it");
  const used = formatOf({ url: url2, format });
  if (secrets > 0 && REFUSES_SECRET.includes(used))
    context.addIssue(translator(sendingEn)("send.no-secret", { format: used }));
});

// src/core/settings.ts
var SECOND = 1e3;
var MINUTE = 60 * SECOND;
var HOUR2 = 60 * MINUTE;
var DAY2 = 24 * HOUR2;
var NO_TARGET = "session-00000000-0000-0000-0000-000000000000";
function mayMeanOff(mistake) {
  const { value } = mistake;
  const [key = "", ...inner] = namesIn(mistake);
  if (inner.length > 0) return false;
  if (key === "config" && isRecord(value)) return Object.entries(value).some(saysOff);
  return saysOff([key, value]);
}
function saysOff([written, value]) {
  const [key = "", joined] = written.split(/[:：]/);
  const given = flag.safeParse(joined ?? value).data;
  return isOneSlipApart(key, "disabled") ? given !== false : isOneSlipApart(key, "enabled") && given !== true;
}
var failureRule = strictObject({ match: words, class: oneOf2(FAILURE_CLASSES) }, "expected { match, class }");
var settingsSchema = object({
  enabled: cautiousSwitch(flag.default(true), { cautious: false, mayBeMeant: mayMeanOff }),
  targetSessionId: identifier("expected a session id").transform((id) => id === NO_TARGET || id === "" ? void 0 : id).optional(),
  scanMode: cautiousSwitch(flag.default(true), { cautious: false }),
  scanWindowMs: duration2().default(24 * HOUR2),
  bootGraceMs: duration2().default(Infinity),
  initialDelayMs: duration2().default(0),
  pollIntervalMs: duration2(10).default(5 * SECOND),
  promptText: words.default("\u7EE7\u7EED\uFF08\u81EA\u52A8\uFF09"),
  liveWatch: cautiousSwitch(flag.default(true), { cautious: false }),
  maxResumeAttempts: count(0).default(2),
  /** Unset, a queued message holds the work for `queueGraceMs`. */
  skipWhenInputPending: cautiousSwitch(flag.optional(), { cautious: true }),
  retryDelayMs: duration2().default(3 * SECOND),
  maxWaitMs: duration2().default(24 * HOUR2),
  probeIntervalMs: duration2().default(15 * SECOND),
  headless: object({ maxWaitMs: duration2().default(30 * MINUTE) }).prefault({}),
  neverProbe: listOf(identifier("expected the name of a provider")).default([]),
  maxResumesPerPrompt: count(0).default(20),
  restartLoopDecayMs: duration2().default(10 * MINUTE),
  resumeSpacingMs: duration2().default(250),
  queueGraceMs: duration2().default(5 * MINUTE),
  maxTruncationResumes: count(0).default(3),
  nudge: object({ emptyAnswer: flag.default(true), openTodos: flag.default(false), announcedStep: flag.default(false) }).prefault({}),
  loopBrake: flag.default(true),
  stallTimeoutMs: duration2().default(15 * MINUTE),
  maxTokensPerPrompt: tokens.default(Infinity),
  fallback: object({
    models: listOf(identifier("expected provider/model").regex(/^[^/]+\/./)).default([]),
    afterMs: duration2().default(2 * MINUTE)
  }).prefault({}),
  notify: object({
    to: listOf(targetSchema).default([]),
    afterMs: duration2().default(MINUTE),
    longJobMs: duration2().default(10 * MINUTE),
    linkBase: linkBaseSchema.optional(),
    heartbeatUrl: addressSchema.optional(),
    includeText: flag.default(false),
    language: oneOf2(LANGUAGES).optional()
  }).prefault({}),
  failureRules: listOf(failureRule).default([]),
  dryRun: cautiousSwitch(flag.default(false), { cautious: true }),
  restart: object({
    drainTimeoutMs: duration2(1).default(10 * MINUTE),
    exitCode: count(0, 255).default(75),
    allowTool: flag.default(false)
  }).prefault({})
});
var DEFAULT_SETTINGS = settingsSchema.parse({});
var horizonMs = (settings) => settings.scanWindowMs + settings.maxWaitMs;
var mayStepIn = ({ enabled, liveWatch, dryRun }) => enabled && liveWatch && !dryRun;

// src/core/history/turn.ts
var NOT_AN_ANSWER = ["TOOL_OUTCOME_UNKNOWN", "TOOL_NOT_STARTED", "ABORTED", "ABORTED_BEFORE_DISPATCH", "ASK_ABORTED"];
var BOOKKEEPING = ["todo_write", "update_goal"];
function startTurn(number4, at) {
  return {
    number: number4,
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
var failureOf = (ending, at, { failureRules }) => ending.kind === "error" ? diagnoseFailure(ending.failure, { now: at, rules: failureRules }) : void 0;
var isRunning = (turn) => !!turn && !turn.ending && !turn.reloaded;
var isCutOff = ({ ending }) => ending === void 0 || ending.kind === "interrupted";
var isStopped = ({ ending }) => ending?.kind === "aborted" && ending.by === "user";
function mayBeShutdown(ending) {
  if (ending?.kind === "aborted") return ending.by === "disposed" || ending.by === "parent";
  return ending === void 0 || ending.kind === "interrupted" || ending.kind === "error";
}
var finishesCall = (event) => event.type === "tool-result" && !NOT_AN_ANSWER.includes(event.errorCode ?? "");
function afterAnswer(turn, { callIds, interrupted, shape }) {
  const spoken = { stepped: true, output: true, claimed: [], openCalls: callIds, requesting: false, shape };
  if (interrupted) return { ...spoken, answer: "interrupted" };
  const hasWords = shape === "text" || shape === "question";
  if (callIds.length > 0) return { ...spoken, signedOff: turn.signedOff || hasWords };
  return { ...spoken, answer: "whole", answered: turn.answered || hasWords, finishedSteps: turn.finishedSteps + 1 };
}
function afterResult(turn, result) {
  if (!finishesCall(result)) return {};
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
    case "step-start": {
      const blank = {
        answer: void 0,
        shape: void 0,
        summary: void 0,
        calls: void 0,
        openCalls: [],
        waits: []
      };
      return { ...blank, stepped: true, stepAt: event.time, requesting: true, wentOn: turn.mightHaveEnded };
    }
    case "step-end":
      return { stepped: true };
    case "output":
      return turn.output && event.time < turn.activeAt + MINUTE ? void 0 : { output: true, claimed: [] };
    case "answer":
      return {
        ...event.empty ? {} : afterAnswer(turn, event),
        mightHaveEnded: turn.mightHaveEnded || event.callIds.length === 0
      };
    case "tool-call": {
      const openCalls = [.../* @__PURE__ */ new Set([...turn.openCalls, event.callId])];
      const signedOff = turn.signedOff && BOOKKEEPING.includes(event.name);
      const stillOpen = turn.calls?.filter(({ id }) => turn.openCalls.includes(id)) ?? [];
      const calls = [...stillOpen, { id: event.callId, name: event.name, args: event.args }];
      const called = { output: true, answer: void 0, openCalls, signedOff, calls };
      if (event.question === void 0) return called;
      const kind = event.name === "exit_plan_mode" ? "plan-review" : "question";
      return {
        ...called,
        waits: [...turn.waits, { kind, id: event.callId, subject: event.question, stepAt: turn.stepAt }]
      };
    }
    case "tool-result":
      return afterResult(turn, event);
    case "approval-asked": {
      const args = turn.calls?.find(({ id: id2 }) => id2 === event.callId)?.args;
      const { id, toolName: subject, reason } = event;
      return { waits: [...turn.waits, { kind: "approval", id, subject, args, reason, stepAt: turn.stepAt }] };
    }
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

// src/core/history/shortfall.ts
var isNoAnswer = (shape) => shape === "reasoning" || shape === "printed-call";
var isTruncation = (ending) => ending?.kind === "other" && ending.name === "max-tokens";
var isRepetition = (ending) => ending?.kind === "other" && ending.name === "repeating";
var wasAskedFor = ({ person }, turn) => !turn.goalId && (turn.ours || !!turn.wasOurs || person?.turn === turn.number);
function leadsOn(history) {
  const { turn } = history;
  if (turn?.ending?.kind !== "completed" || turn.wish === "cancel" || turn.shape === "question") return false;
  return wasAskedFor(history, turn) || !!turn.followsOn && !turn.goalId;
}
var owesLastWord = ({ goal, job }, turn) => goal?.closedInTurn === turn.number || !!turn.hasReport && !turn.goalId && (!!turn.followsOn || !!job.roundOf);
function undoneBy(history, turn) {
  const { todos, planMode, job } = history;
  const { shape } = turn;
  const asked = wasAskedFor(history, turn);
  const gaveAnswer = turn.answered || turn.signedOff && !todos;
  const mayGoOn2 = (asked || turn.followsOn && !turn.goalId) && shape !== "question" && !planMode;
  return {
    noAnswer: (asked || owesLastWord(history, turn)) && !gaveAnswer && isNoAnswer(shape) ? shape : void 0,
    todos: mayGoOn2 ? todos : void 0,
    announcesStep: mayGoOn2 && turn.announcesStep && job.counts.hasCalled && job.background.length === 0 || void 0
  };
}
function shortfallsOf(history) {
  const { turn } = history;
  if (!turn) return [];
  const { ending, failure: failure2 } = turn;
  if (isTruncation(ending)) return ["truncated"];
  if (isRepetition(ending)) return ["repeating"];
  if (failure2?.cause) return [failure2.cause];
  if (ending?.kind === "error") return ending.failure.code === "STALLED" ? ["stalled"] : [];
  if (ending?.kind !== "completed" && !(isCutOff(turn) && turn.answer === "whole")) return [];
  const { noAnswer: noAnswer2, todos, announcesStep: announcesStep2 } = undoneBy(history, turn);
  const found = [
    noAnswer2 ? ["no-answer"] : [],
    todos ? ["open-todos"] : [],
    announcesStep2 ? ["announced-step", "announced-idly"] : []
  ];
  return found.flat();
}

// src/core/job/job.ts
var PROGRESS = ["output", "step", "completion"];
var NO_COUNTS = {
  continues: [],
  sentBefore: { output: 0, step: 0, completion: 0 },
  restarts: [],
  tokens: 0,
  mends: {},
  compactions: 0,
  routes: []
};
var NO_RESCUES = { continues: 0, compactions: 0, moves: 0 };
var NO_JOB = {
  startedAt: 0,
  actedAt: 0,
  tokens: 0,
  hasGoal: false,
  leadTurn: 0,
  background: [],
  lost: [],
  counts: NO_COUNTS,
  rescues: NO_RESCUES
};
var withRescue = (job, kind) => ({
  ...job,
  rescues: { ...job.rescues, [kind]: (job.rescues[kind] ?? 0) + 1 }
});

// src/core/job/counts.ts
var continuesSince = ({ continues, sentBefore }, progress) => continues.slice(sentBefore[progress]);
var mendsOf = ({ mends }, shortfall) => mends[shortfall] ?? 0;
var firstContinueAt = ({ continues }) => continues[0]?.at;
function withOutcome(counts, turn, outcome) {
  const last = counts.continues.at(-1);
  return turn.ours && last ? { ...counts, continues: counts.continues.with(-1, { ...last, ...outcome }) } : counts;
}
function countProgress(counts, progress) {
  const sentBefore = { ...counts.sentBefore };
  for (const kind of PROGRESS.slice(0, PROGRESS.indexOf(progress) + 1)) sentBefore[kind] = counts.continues.length;
  const troubleSince = progress === "output" ? counts.troubleSince : void 0;
  return { ...counts, sentBefore, troubleSince, failedBeforeSummary: void 0 };
}
var countFinishedStep = (counts, turn) => countProgress(withOutcome(counts, turn, { finishedStep: true }), "step");
function countFailure(counts, turn) {
  const troubleSince = counts.troubleSince ?? { at: turn.activeAt, turn: turn.number };
  return { ...withOutcome(counts, turn, { failed: true }), troubleSince };
}
var countFinishedCall = (counts) => ({
  ...counts,
  mends: { ...counts.mends, truncated: 0, "no-answer": 0, repeating: 0, "announced-idly": 0 }
});
var countTokens = (counts, tokens2) => counts.continues.length > 0 ? { ...counts, tokens: counts.tokens + tokens2 } : counts;
function countCompaction(counts) {
  const failedTurns = continuesSince(counts, "output").filter(({ failed, compacts }) => failed && !compacts);
  return {
    ...countProgress(counts, "step"),
    compactions: counts.compactions + 1,
    failedBeforeSummary: (counts.failedBeforeSummary ?? 0) + failedTurns.length
  };
}
var countCompletion = (counts, { answered }) => ({
  ...countProgress(counts, "completion"),
  mends: answered ? { ...counts.mends, truncated: 0 } : counts.mends
});

// src/core/progress/cycles.ts
var TELL_AT_REPEATS = 10;
var END_AT_REPEATS = 25;
var LONGEST_CYCLE = 4;
var POLL_MS = 30 * SECOND;
var NO_CALLS = { open: [], finished: [], runs: [] };
var SHELLS = ["bash", "pwsh"];
var DESCRIPTION = /"description":\s*"(?:[^"\\]|\\.)*"/;
var NO_CHANGE = [
  /\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.,]{0,13}/,
  /(?<![\w:.])\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,9})?/,
  /(?<![\w.])(?:\d{1,4} ?[hm] ?){0,2}\d[\d.,]{0,15} ?(?:[nuµm]?s|secs?|seconds?|mins?|minutes?|hours?|毫秒|秒|分钟)(?![A-Za-z])/,
  /\b(?:[Dd]uration|[Ee]lapsed|[Tt]ook|[Tt]ime)(?:_ms|Ms|stamp)?["':= ]{1,4}\d[\d.]{0,20}/,
  // The host keeps each long output in a file of its own.
  /(?:full output|result stored at): \S+/
];
var NOISE = new RegExp(NO_CHANGE.map(({ source }) => source).join("|"), "g");
var argsOf = ({ name, args }) => SHELLS.includes(name) ? args.replace(DESCRIPTION, "") : args;
function isSame(a, b) {
  if (a.name !== b.name || a.args !== b.args && argsOf(a) !== argsOf(b)) return false;
  return a.result === b.result || a.result.replace(NOISE, "") === b.result.replace(NOISE, "");
}
var passes = (matches, place) => Math.floor(matches / (place + 1)) + 1;
function cycleOf({ finished: finished2, runs } = NO_CALLS) {
  const all2 = runs.map(({ length }, place) => passes(length, place));
  const repeats = Math.max(0, ...all2);
  const size = all2.indexOf(repeats) + 1;
  const since = runs[size - 1]?.since;
  return since === void 0 || repeats < 2 ? void 0 : { calls: finished2.slice(0, size).reverse(), repeats, since };
}
var repeatsOf = ({ runs } = NO_CALLS) => Math.max(0, ...runs.map(({ quick }, place) => passes(quick, place)));
function afterCall(calls, { callId: id, name, allArgs: args, isNested }) {
  if (isNested) return calls;
  return args === void 0 ? NO_CALLS : { ...calls, open: [...calls.open, { id, name, args }] };
}
function afterCallsResult(calls, { callId, text: result, time: at }) {
  const call = calls.open.find(({ id }) => id === callId);
  if (!call) return calls;
  const done = { ...call, result, at };
  const runs = calls.finished.map((earlier, place) => {
    const { length = 0, quick = 0, since = at } = calls.runs[place] ?? {};
    const isQuick = at - earlier.at <= POLL_MS;
    if (!isSame(done, earlier)) return { length: 0, quick: 0, since: at };
    return {
      length: length + 1,
      quick: isQuick ? quick + 1 : Math.max(quick - 1, 0),
      since: length > 0 ? since : earlier.at
    };
  });
  const next = {
    open: calls.open.filter((other) => other !== call),
    finished: [done, ...calls.finished].slice(0, LONGEST_CYCLE),
    runs
  };
  return calls.isTold && (cycleOf(next)?.repeats ?? 0) >= TELL_AT_REPEATS ? { ...next, isTold: true } : next;
}

// src/core/progress/circles.ts
var IDLE_ROUNDS = 8;
var GAPS_AFTER_IDLE_MS = [MINUTE, 5 * MINUTE, 25 * MINUTE];
var MOST_BRAKED_SUBAGENTS = 3;
var isBrakeOn = (settings) => settings.loopBrake && mayStepIn(settings);
function repeatedCalls({ calls }) {
  const cycle = cycleOf(calls);
  return cycle && { what: "calls", count: cycle.repeats, tools: cycle.calls.map(({ name }) => plainName(name)) };
}
var gapAfterIdleMs = ({ idleRounds = 0 }, settings) => isBrakeOn(settings) && idleRounds >= IDLE_ROUNDS ? GAPS_AFTER_IDLE_MS[idleRounds - IDLE_ROUNDS] ?? Infinity : 0;
function circleOf(counts, settings) {
  const { calls, idleRounds = 0, brakedSubagents = 0 } = counts;
  if (!isBrakeOn(settings)) return void 0;
  if (calls?.isTold && repeatsOf(calls) >= END_AT_REPEATS) return repeatedCalls(counts);
  if (gapAfterIdleMs(counts, settings) === Infinity) return { what: "rounds", count: idleRounds };
  return brakedSubagents >= MOST_BRAKED_SUBAGENTS ? { what: "subagents", count: brakedSubagents } : void 0;
}

// src/core/job/guards.ts
var TOTAL_PER_STEPLESS = 10;
var SPENDABLE_SHARE = 0.8;
var BUDGET = {
  name: "budget",
  counted: "continues that finished no step, or followed a turn that fell short",
  // A model that keeps falling short finishes steps all along.
  count: ({ continues }) => continues.filter(({ finishedStep, after }) => !finishedStep || after.fellShort).length,
  limit: (settings) => settings.maxResumesPerPrompt
};
var TOTAL_BUDGET = {
  name: "total-budget",
  counted: "continues since a person last acted",
  count: ({ continues }) => continues.length,
  limit: (settings) => settings.maxResumesPerPrompt * TOTAL_PER_STEPLESS
};
var TOKEN_BUDGET = {
  name: "token-budget",
  counted: "tokens used since the first continue",
  count(counts, _settings, stop) {
    const ofSubagents = stop?.note.subagentTokens;
    return counts.tokens + (ofSubagents && ofSubagents.since === firstContinueAt(counts) ? ofSubagents.tokens : 0);
  },
  limit: (settings) => settings.maxTokensPerPrompt
};
var CIRCLES = {
  name: "in-circles",
  counted: "signs that the job goes in circles",
  count: (counts, settings) => Number(!!circleOf(counts, settings)),
  limit: () => 1
};
var BUDGETS = [BUDGET, TOTAL_BUDGET, TOKEN_BUDGET, CIRCLES];
var firstTripped = (guards, counts, settings, stop) => guards.find((guard) => guard.count(counts, settings, stop) >= guard.limit(settings));
var isBudgetSpent = (counts, settings, stop) => !!firstTripped(BUDGETS, counts, settings, stop);
var isNearlySpent = (counts, settings) => BUDGET.count(counts, settings) >= Math.floor(BUDGET.limit(settings) * SPENDABLE_SHARE);

// src/core/job/acts.ts
var withJob = (history, changes) => ({
  ...history,
  job: { ...history.job, ...changes }
});
var withCounts = (history, counts) => withJob(history, { counts });
var withTokens = (history, tokens2) => withJob(history, { tokens: history.job.tokens + tokens2, counts: countTokens(history.job.counts, tokens2) });
var nextTurnNumber = ({ turn }) => (turn?.number ?? 0) + 1;
var comingTurn = (history) => nextTurnNumber(history) - Number(isRunning(history.turn));
var ledBy = (history, leadTurn) => withJob(history, { leadTurn, formerLead: void 0, halt: void 0, question: void 0 });
var hasLiveGoal = ({ goal }) => goal?.phase === "active" && goal.hold !== "ended";
var withNewJob = (history, startedAt) => withJob(history, {
  startedAt,
  actedAt: startedAt,
  tokens: 0,
  answer: void 0,
  hasGoal: false,
  roundOf: void 0,
  background: [],
  lost: [],
  rescues: NO_RESCUES,
  rescuedSince: void 0
});
function afterPersonsAct(history) {
  const { turn } = history;
  return {
    ...withCounts(history, NO_COUNTS),
    turn: turn && { ...turn, ours: false, wasOurs: turn.ours || turn.wasOurs, wish: void 0 },
    restartCalls: 0
  };
}
function afterPersonGoesOn(history, at) {
  const { job, goal } = history;
  const next = withNewJob(ledBy(afterPersonsAct(history), comingTurn(history)), at);
  return withJob(
    { ...next, acts: next.acts + 1 },
    {
      startedAt: job.startedAt,
      answer: job.answer,
      background: job.background,
      lost: job.lost,
      hasGoal: hasLiveGoal(history) || job.hasGoal && goal?.phase === "blocked",
      roundOf: goal?.phase === "paused" ? void 0 : job.roundOf
    }
  );
}
var metRestart = ({ summary, reloaded, ending }) => summary ? summary.outcome === "cut-off" : reloaded || ending?.kind === "interrupted";
function withContinue(history, at, compacts) {
  const { turn, todos, job } = history;
  const { counts } = job;
  const shortfalls = shortfallsOf(history);
  const after = {
    at: turn?.summary?.at ?? turn?.activeAt ?? at,
    turn: turn?.number ?? 0,
    failure: turn?.summary?.failure ?? turn?.failure,
    fellShort: shortfalls.length > 0
  };
  const silent = !!turn?.ours && !turn.output && turn.ending?.kind !== "error";
  const isAsked2 = turn?.wish === "now" && at - (turn.wishAt ?? 0) < MINUTE;
  const next = withJob(history, {
    ...compacts || isAsked2 ? job : withRescue(job, "continues"),
    rescuedSince: job.rescuedSince ?? at,
    counts: {
      ...counts,
      continues: [...counts.continues, { at, after, compacts }],
      restarts: turn && metRestart(turn) ? [...counts.restarts, { at, after, silent }] : counts.restarts,
      mends: { ...counts.mends, ...Object.fromEntries(shortfalls.map((kind) => [kind, mendsOf(counts, kind) + 1])) },
      nudgedList: shortfalls.includes("open-todos") ? todos?.list : counts.nudgedList
    }
  });
  return ledBy(next, nextTurnNumber(history));
}
var haltAt = (turn) => isStopped(turn) || isCutOff(turn) && turn.answer === "interrupted" || isRunning(turn) ? "stopped" : void 0;
function beforeNextTurn(history) {
  const { turn, job } = history;
  if (!turn) return history;
  const holds = turn.number >= job.leadTurn;
  return withJob(history, {
    halt: job.halt ?? (turn.wish === "cancel" ? "cancelled" : holds ? haltAt(turn) : void 0),
    question: job.question ?? (holds && mayBeShutdown(turn.ending) ? turn.waits[0] : void 0)
  });
}
var SETTLING_MS = 1.5 * MINUTE;
var mayGoOn = ({ ending, failure: failure2, requesting }) => mayBeShutdown(ending) && !(requesting && failure2?.class === "permanent" && !failure2.cause);
function isOver(history, at, settings) {
  const { job, goal, hidden: last } = history;
  const isPutAside = !!job.roundOf && goal?.phase === "paused" && !goal.exitMayHavePaused;
  if (job.halt === "cancelled" || (job.halt || isPutAside) && !job.question) return true;
  const restedMs = at - (last?.activeAt ?? -Infinity);
  if (job.question || hasLiveGoal(history) || restedMs < SETTLING_MS) return false;
  if (!last || restedMs > horizonMs(settings)) return true;
  return job.background.length + job.lost.length === 0 && (!mayGoOn(last) || isBudgetSpent(job.counts, settings));
}
function atFirstStep(history, { claimed, number: number4, startedAt }, settings) {
  const isFromOutside = claimed.length > 0 && claimed.every(({ from }) => from === "other");
  if (!isFromOutside || !isOver(history, startedAt, settings)) return history;
  const { counts, halt, leadTurn, formerLead = leadTurn } = history.job;
  const next = withJob(withNewJob(ledBy(history, number4), startedAt), { formerLead: halt ? void 0 : formerLead });
  return { ...withCounts(next, { ...NO_COUNTS, restarts: counts.restarts }), todos: void 0 };
}

// src/core/progress/fold.ts
var SHORT_ANSWER = 200;
var COMPARED = 2e3;
var FEW_DIGITS = 24;
var isShort = (text2) => text2.length < SHORT_ANSWER && new TextEncoder().encode(text2).length < SHORT_ANSWER;
function afterLastWords(counts, text2) {
  if (isShort(text2)) return counts;
  const compared = text2.slice(0, COMPARED) + text2.slice(-COMPARED);
  const words2 = compared.replace(/\d+/g, "");
  const lastAnswer = stableHash(compared.length - words2.length > FEW_DIGITS ? compared : words2);
  return lastAnswer === counts.lastAnswer ? counts : { ...counts, lastAnswer, calls: void 0, idleRounds: 0, hasWorked: true };
}
function followProgress(counts, event) {
  const { calls = NO_CALLS } = counts;
  if (event.type === "step-start" && calls.open.length > 0) return { ...counts, calls: { ...calls, open: [] } };
  if (event.type === "tool-call")
    return { ...counts, calls: afterCall(calls, event), idleRounds: 0, hasWorked: true, hasCalled: true };
  if (event.type === "tool-result" && finishesCall(event)) return { ...counts, calls: afterCallsResult(calls, event) };
  return event.type === "answer" && event.callIds.length === 0 ? afterLastWords(counts, event.text) : counts;
}
function afterTurn(counts, { goalId, ending }) {
  const isIdle = !!goalId && ending?.kind === "completed" && !counts.hasWorked;
  return { ...counts, hasWorked: false, idleRounds: (counts.idleRounds ?? 0) + Number(isIdle) };
}
var withNewTask = (history) => history.header.subagent && history.turn?.brakedBy ? withCounts(history, { ...history.job.counts, calls: void 0 }) : history;
function afterMessage(history, { id, from }, at) {
  const { job } = history;
  const { counts } = job;
  if (from === "report") return withCounts(history, { ...counts, calls: void 0, idleRounds: 0 });
  const note = from === "us" ? brakeNoteOf(id) : void 0;
  if (note === "cycle" && counts.calls)
    return withCounts(history, { ...counts, calls: { ...counts.calls, isTold: true } });
  if (note !== "subagent") return history;
  const braked2 = { ...counts, brakedSubagents: (counts.brakedSubagents ?? 0) + 1 };
  return withJob(history, { ...withRescue(job, "brakes"), rescuedSince: job.rescuedSince ?? at, counts: braked2 });
}
function foldBrake(history, inserted) {
  const brakedBy = inserted.map(({ id }) => brakeNoteOf(id)).find((note) => note === "in-circles" || note === "token-budget");
  return brakedBy && history.turn ? { ...history, turn: { ...history.turn, brakedBy } } : history;
}

// src/core/route/names.ts
function routeOf(entry) {
  const [provider2 = "", ...model] = entry.trim().split("/");
  return { provider: provider2, model: model.join("/") };
}

// src/core/route/health.ts
var routeNoteSchema = object({
  provider: string2(),
  model: string2(),
  down: boolean2(),
  downAt: number3().optional(),
  /** Each kind of refusal since then, the latest last, and when a new one last came. */
  refusals: array(string2()).optional(),
  changedAt: number3().optional(),
  /** When it last answered. */
  answeredAt: number3().optional(),
  /** When it last answered after being seen down. */
  recoveredAt: number3().optional()
});
var UNKNOWN_HEALTH = { down: false };
var isProbed = ({ probeIntervalMs, neverProbe }, route) => probeIntervalMs > 0 && !!route && !neverProbe.includes(route.provider);
var hasAnswered = ({ down, answeredAt = -1 }, since) => !down && answeredAt >= since;
var hasRecovered = ({ down, recoveredAt = -1 }, after) => !down && recoveredAt > after;

// src/core/situation.ts
var factsOf = ({ routing }, route) => routing.routes?.find((facts) => isSameRoute(facts.route, route));
var healthOf = (situation, route) => factsOf(situation, route)?.health ?? UNKNOWN_HEALTH;

// src/core/on-since.ts
var forSession = (name, id) => `${name}:${id}`;
function onSinceOf({ history, host: { onSince = {} } }) {
  const fallback = onSince[forSession("fallback", history.header.id)];
  return fallback === void 0 ? onSince : { ...onSince, fallback };
}
function wasOnAtStop(name, situation) {
  const { history, settings, host } = situation;
  const stoppedAt = history.turn?.activeAt ?? 0;
  return stoppedAt >= (onSinceOf(situation)[name] ?? Infinity) && (settings.liveWatch || stoppedAt <= host.readyAt);
}

// src/core/history/inbox.ts
var EMPTY_INBOX = { "next-turn": [], "next-step": [], discarded: [], lost: [] };
var queuedIn = (inbox) => [...inbox["next-step"], ...inbox["next-turn"]];
var isFromPerson = (message) => message.from === "person";
var hasMessageFromPerson = (inbox) => queuedIn(inbox).some(isFromPerson);
function disown(inbox) {
  const neutral = (list2) => list2.map(({ id }) => ({ id, from: "other" }));
  return { ...EMPTY_INBOX, "next-turn": neutral(inbox["next-turn"]), "next-step": neutral(inbox["next-step"]) };
}
function afterLoad(inbox) {
  const latest = new Map([...inbox.lost, ...inbox.discarded].map((message) => [message.id, message]));
  return { ...inbox, discarded: [], lost: [...latest.values()], blocksRounds: void 0 };
}

// src/core/remedies/no-answer.ts
var TEXTS = {
  reasoning: "Your last step held only reasoning: no answer and no tool call. Go on with the task, or give your answer.",
  "printed-call": "Your last step wrote a tool call out as text, so it did not run. If you meant it, make it as a real tool call."
};
var hasNothingNext = ({ history, note }) => !note.dropped && !hasMessageFromPerson(history.inbox);
var noAnswer = {
  name: "no-answer",
  matches: (stop) => !!stop.noAnswer,
  applies: (stoppage) => wasOnAtStop("no-answer", stoppage) && hasNothingNext(stoppage),
  isOn: (settings) => settings.nudge.emptyAnswer,
  guards: [
    {
      name: "never-answers",
      counted: "continues after turns with no answer, with no tool call finished since",
      count: (counts) => mendsOf(counts, "no-answer"),
      limit: () => 1
    }
  ],
  due: ({ stop, settings }) => ({
    kind: "at",
    code: stop.noAnswer === "printed-call" ? "printed-call" : "no-answer",
    dueAt: stop.at + settings.retryDelayMs
  }),
  text: (stop) => TEXTS[stop.noAnswer ?? "reasoning"]
};

// src/core/remedies/announced-step.ts
var announcedStep = {
  name: "announced-step",
  matches: (stop) => !!stop.announcesStep,
  applies: (stoppage) => wasOnAtStop("announced-step", stoppage) && hasNothingNext(stoppage),
  isOn: (settings) => settings.nudge.announcedStep,
  guards: [
    {
      name: "keeps-announcing",
      counted: "continues for an announced step, where one that no tool call has followed counts as all three",
      count: (counts) => mendsOf(counts, "announced-idly") > 0 ? 3 : mendsOf(counts, "announced-step"),
      limit: () => 3
    }
  ],
  due: ({ stop, settings }) => ({ kind: "at", code: "announced-step", dueAt: stop.at + settings.retryDelayMs }),
  text: () => "You announced a step, and your turn ended before you took it. Take it now. If the work is done, or you need the user, say so."
};

// src/core/stop.ts
var isInterrupted = ({ ending }) => ending.kind === "interrupted";
var isFinished = ({ ending }) => ending.kind === "completed";
var isPassing = ({ failure: failure2 }) => !!failure2 && failure2.class !== "permanent";
var isBroken = (stop) => isInterrupted(stop) || isPassing(stop);
var exitOf = (turn, { exit }) => exit?.turn === turn.number && mayBeShutdown(turn.ending) ? exit : void 0;
var wasCutOff = (turn, note) => isCutOff(turn) || !!exitOf(turn, note);
var isStoppedSince = (turn, { aborted: aborted2 }) => aborted2?.by === "user" && aborted2.turn > turn.number;
var isCancelled = (turn, note) => turn.wish === "cancel" || note.cancelledTurn === turn.number || isStoppedSince(turn, note);
var waitOf = (turn, note) => wasCutOff(turn, note) ? exitOf(turn, note)?.wait ?? turn.waits[0] : void 0;
function stopOf(history, turn, note) {
  const { inbox, job } = history;
  const known = {
    at: turn.activeAt,
    turn: turn.number,
    note,
    unstarted: !!job.counts.undelivered,
    inGoal: !!job.roundOf,
    brakedBy: turn.brakedBy
  };
  if (turn.ending?.kind === "completed") return { ...known, ending: turn.ending, ...undoneBy(history, turn) };
  if (turn.ending && !wasCutOff(turn, note)) {
    const { ending, failure: failure2, summary } = turn;
    return {
      ...known,
      ending,
      failure: failure2,
      at: Math.max(known.at, summary?.at ?? 0),
      shrank: summary?.outcome === "shrank"
    };
  }
  const exit = exitOf(turn, note);
  if (turn.answer === "interrupted" && !exit) return { ...known, ending: { kind: "aborted", by: "user" } };
  if (turn.answer === "whole" && inbox["next-step"].length + turn.claimed.length === 0) {
    return { ...known, ending: { kind: "completed" }, ...undoneBy(history, turn) };
  }
  const silent = turn.ours && !turn.output && !exit && note.outputTurn !== turn.number;
  return { ...known, ending: { kind: "interrupted" }, silent };
}

// src/core/remedies/remedy.ts
var atOnce = (code2) => ({ stop }) => ({ kind: "at", code: code2, dueAt: stop.at });

// src/core/remedies/restart.ts
var RESTART_LIMIT = 3;
var FIRST_TRIAL_MS = 30 * SECOND;
var LATER_TRIAL_MS = 5 * MINUTE;
var recent = (times, at, settings) => times.filter((time2) => at - time2 < settings.restartLoopDecayMs).length;
function isAsked({ restarts }, stop, turn = 0, sent) {
  return !!stop?.note.restartedAtTurns?.includes(turn) && restarts.find(({ after }) => after.turn === turn) === sent;
}
function tally(counts, settings, stop) {
  let times = [];
  let reprieved = false;
  for (const { at, after, silent } of counts.restarts.filter((sent) => !isAsked(counts, stop, sent.after.turn, sent))) {
    const looping = recent(times, after.at, settings) >= RESTART_LIMIT;
    const isReprieve = (looping || silent) && at - after.at >= settings.restartLoopDecayMs;
    reprieved ||= isReprieve && (stop?.at ?? at) - at < DAY2;
    times = isReprieve && looping ? Array(RESTART_LIMIT).fill(at) : [...times, at].slice(-RESTART_LIMIT);
  }
  return { times, reprieved };
}
var stayedUpAt = ({ host, settings }, since = 0) => Math.max(host.readyAt, since) + settings.restartLoopDecayMs;
function reprieve(stoppage) {
  const { history, settings, stop } = stoppage;
  return tally(history.job.counts, settings, stop).reprieved ? void 0 : stayedUpAt(stoppage, stop.at);
}
var RESTART_LOOP = {
  name: "restart-loop",
  counted: "recent continues after restarts",
  count: (counts, settings, stop) => isAsked(counts, stop, stop?.turn) ? 0 : recent(tally(counts, settings, stop).times, stop?.at ?? 0, settings),
  limit: () => RESTART_LIMIT,
  reprieve
};
var silentContinues = (counts) => continuesSince(counts, "output").length;
var isExcused = (counts, settings, stop) => stop.note.sharedTurn === stop.turn && silentContinues(counts) < RESTART_LIMIT && !tally(counts, settings, stop).reprieved;
var SILENT_KILL = {
  name: "silent-kill",
  counted: "continues killed before any output",
  count: (counts, settings, stop) => Number(!!stop?.silent && !isExcused(counts, settings, stop)),
  limit: () => 1,
  reprieve
};
var restart = {
  name: "restart",
  matches: isInterrupted,
  guards: [RESTART_LOOP, SILENT_KILL],
  due: atOnce("cut-off")
};

// src/core/remedies/asked-restart.ts
var isDone = ({ note, host }) => !!note.restart?.byTool && note.restart.process !== host.process;
var askedRestart = {
  name: "asked-restart",
  matches: (stop) => isFinished(stop) && !!stop.note.restart?.byTool,
  applies: (stoppage) => isDone(stoppage) && stoppage.note.restart?.turn === stoppage.turn.number,
  guards: [RESTART_LOOP],
  due: atOnce("restart-done")
};

// src/core/remedies/braked.ts
var braked = {
  name: "braked",
  matches: (stop) => !!stop.brakedBy,
  guards: "counted",
  due: ({ stop }) => ({ kind: "never", code: stop.brakedBy ?? "in-circles" }),
  text: ({ brakedBy }) => brakedBy === "in-circles" ? "Your last turn was ended because it repeated itself and got nowhere. Try another way." : "Your last turn was ended between two steps, at a cap on tokens. The work so far stands."
};

// src/core/history/goal.ts
var GOAL_TOOLS = ["create_goal", "update_goal"];
function mayBeOurRearm({ turn, goal, job }, settings) {
  if (!goal || goal.hold === "ended" || isBudgetSpent(job.counts, settings)) return false;
  if (!turn?.ending) return !turn && goal.phase === "active" && goal.rounds === 0;
  if (goal.phase !== "paused") return goal.phase === "active";
  return goal.exitMayHavePaused || turn.ending.kind !== "completed";
}
function mayBeExitsPause({ turn, goal, loadedAt }, operation) {
  const mayBeArmed = !goal || goal.loadedAt === loadedAt;
  if (operation === "pause") return mayBeArmed && !!turn?.ending && mayBeShutdown(turn.ending);
  return operation === "edit" && !!goal?.exitMayHavePaused;
}
var isModelsChange = ({ turn }) => !!turn && !turn.ending && !!turn.calls?.some(({ id, name }) => GOAL_TOOLS.includes(name) && turn.openCalls.includes(id));
var idleAfter = ({ turn }) => isRunning(turn) ? void 0 : turn?.number ?? 0;
function afterArming(history, { operation, time: time2 }, settings) {
  if (isModelsChange(history)) return history;
  if (operation === "create") return withNewJob(afterPersonGoesOn(history, time2), time2);
  if (!mayBeOurRearm(history, settings)) return afterPersonGoesOn(history, time2);
  const next = withContinue(history, time2);
  const { counts } = next.job;
  const expired = time2 - (counts.troubleSince?.at ?? time2) > settings.maxWaitMs;
  return withCounts(next, { ...counts, rearmed: true, troubleSince: expired ? void 0 : counts.troubleSince });
}
function foldGoal(history, event, settings) {
  const { operation, time: time2 } = event;
  const arms = operation === "create" || operation === "resume";
  const closes = operation === "complete" || operation === "block";
  const before = arms ? void 0 : history.goal;
  const carried = {
    hold: before?.hold,
    armedAt: before?.armedAt ?? time2,
    wasResumed: before?.wasResumed ?? (operation === "resume" && !isModelsChange(history))
  };
  const exitMayHavePaused = mayBeExitsPause(history, operation);
  const goal = event.goal && {
    ...event.goal,
    changedAt: time2,
    loadedAt: history.loadedAt,
    ...carried,
    exitMayHavePaused,
    setAfterTurn: operation === "create" ? idleAfter(history) : history.goal?.setAfterTurn,
    closedInTurn: closes && isModelsChange(history) ? history.turn?.number : void 0
  };
  const next = arms ? afterArming(history, event, settings) : history;
  const isTidied = !goal && history.goal?.phase === "complete";
  return { ...arms || closes || isTidied ? withJob(next, { hasGoal: !isTidied }) : next, goal };
}
function holdAfter({ hidden, person, job }, goal, turn, settings) {
  if (turn.goalId === goal.id) return void 0;
  if (goal.hold === "ended") return "ended";
  const wasHeld = goal.hold === "question";
  if (person?.turn === turn.number && (wasHeld || hidden?.waits.length)) return void 0;
  if (wasHeld || job.question) return "question";
  const idleMs = turn.startedAt - Math.max(hidden?.activeAt ?? 0, goal.changedAt);
  return !turn.ours && !hidden?.failure && idleMs > settings.scanWindowMs ? "ended" : void 0;
}
function goalAfter(history, turn, settings, mendable = false) {
  const { goal } = history;
  const goesOn2 = mendable || turn.ending?.kind === "completed" || mayBeShutdown(turn.ending);
  return goal && { ...goal, hold: goesOn2 ? holdAfter(history, goal, turn, settings) : "ended" };
}
function holdOf(history, settings) {
  const { turn, goal } = history;
  return (turn && !turn.ending ? goalAfter(history, turn, settings) : goal)?.hold;
}

// src/core/remedies/goal.ts
function revivableGoal({ history: { goal }, note }) {
  if (goal?.phase !== "paused") return goal?.phase === "active" ? goal : void 0;
  return note.goal?.id === goal.id && note.goal.exitedLoad === goal.loadedAt ? goal : void 0;
}
function isGoalOwed(situation) {
  const { history, settings, note, host, session } = situation;
  const { turn, job } = history;
  const goal = revivableGoal(situation);
  if (!goal || holdOf(history, settings) === "ended") return false;
  const isContinue2 = !!turn?.ours && (!!session.loaded || turn.ending?.kind !== "completed");
  if (turn && job.roundOf === goal.id && (turn.goalId ? wasCutOff(turn, note) : isContinue2)) return true;
  return note.goal?.id === goal.id && (note.goal.armedBy !== host.process || note.goal.failed === true);
}
function isOwedNow(stoppage) {
  const { history, settings, host } = stoppage;
  return isGoalOwed(stoppage) && holdOf(history, settings) !== "question" && (!host.headless || !!history.job.roundOf);
}
function due({ history: { goal, job }, stop, settings }) {
  const gapMs = gapAfterIdleMs(job.counts, settings);
  const since = Math.max(stop.at + gapMs, goal?.armedAt ?? 0);
  return { kind: "at", code: gapMs > 0 ? "idle-rounds" : "goal-owed", dueAt: stop.at + gapMs, since };
}
var goalAfterRestart = {
  name: "goal-after-restart",
  matches: (stop) => isFinished(stop) && (!!stop.note.goal || stop.inGoal === true),
  applies: isOwedNow,
  guards: [RESTART_LOOP],
  due
};
var goalAfterFailure = {
  ...goalAfterRestart,
  name: "goal-after-failure",
  applies: (stoppage) => stoppage.note.goal?.armedBy === stoppage.host.process && isOwedNow(stoppage),
  guards: []
};

// src/core/history/told.ts
var OPENING = "A restart cut off these subagents, and they are no longer running: ";
var END_OPENING = "A restart lost the notice of subagent ";
var LISTS = new RegExp(`^(?:${OPENING}|${END_OPENING})(.*?)(?:\\. Decide|, which)`);
var QUOTED = /"(?:[^"\\]|\\.)*" /g;
function idsIn(line) {
  const [, list2 = ""] = LISTS.exec(line.replace(QUOTED, "")) ?? [];
  return list2.match(/[^\s,()]+/g) ?? [];
}
var toldOf = (text2 = "") => text2.split("\n").flatMap(idsIn);

// src/core/left-alone.ts
function isDrivenElsewhere({ history: { person }, note: { ran }, host }) {
  if (!ran || person?.headless && person.turn > ran.turn) return person?.headless === true;
  return ran.profile !== host.profile;
}
var OFF_LIMITS = [
  ["subagent", ({ history }) => history.header.subagent],
  ["archived", ({ access }) => access.archived === true],
  ["loaded-elsewhere", ({ access }) => access.elsewhere === "loaded"]
];
var NOT_SERVED = [
  ...OFF_LIMITS,
  ["not-target", ({ history, settings }) => (settings.targetSessionId ?? history.header.id) !== history.header.id],
  ["other-profile", isDrivenElsewhere],
  ["written-elsewhere", ({ access }) => access.elsewhere === "written"],
  ["not-watching", ({ access }) => access.unwatched === true],
  ["grace-over", ({ now: now2, host, settings }) => now2 > host.readyAt + settings.bootGraceMs]
];

// src/core/reasons.ts
var means = (standing, ending, need) => (words2) => ({ words: words2, standing, ending, need });
var [running, waiting, leftAlone] = [means("running"), means("waiting"), means("left-alone")];
var finished = means("finished", "finished");
var stopped = means("left-alone", "stopped");
var asks = means("needs-you", "asked", "answer");
var blocked = means("needs-you", "blocked", "unfinished");
var outOfRounds = means("needs-you", "out-of-rounds", "gave-up");
var givenUp = means("needs-you", "given-up", "gave-up");
var unpaid = means("needs-you", "given-up", "payment");
var held = means("needs-you", void 0, "obstacle");
var goesOn = givenUp;
var REASONS = {
  "cut-off": goesOn("the last turn was cut off"),
  transient: goesOn("the provider failed"),
  "rate-limit": goesOn("the provider is rate limiting"),
  "quota-window": goesOn("a quota is used up"),
  balance: goesOn("the balance is empty"),
  undelivered: goesOn("a continue was sent and never started"),
  "goal-owed": goesOn("the goal was left disarmed"),
  "children-cut-off": goesOn("subagents were cut off"),
  "background-lost": goesOn("a restart lost the result of background work"),
  "restart-done": goesOn("the restart that the model asked for is done"),
  "provider-back": goesOn("the provider answers again"),
  "slow-retry": goesOn("the provider answers probes but refused this work"),
  truncated: goesOn("the answer hit the output limit"),
  "no-answer": goesOn("the model ended its turn with no answer"),
  "printed-call": goesOn("the model wrote a tool call as text"),
  "open-todos": goesOn("the turn ended with todos open"),
  "announced-step": goesOn("the model announced a step and did not take it"),
  repeating: goesOn("an answer kept repeating itself, and was ended"),
  "idle-rounds": goesOn("the goal's last rounds did nothing"),
  credential: goesOn("a key is missing or refused"),
  unrecognised: goesOn("the provider failed in a way that no rule recognises"),
  overflow: goesOn("the conversation is too long for the model"),
  compacted: goesOn("the conversation has been compacted"),
  "model-picked": goesOn("a person picked another model"),
  fallback: goesOn("the work moves to a fallback model"),
  "fallback-wait": goesOn("waiting for another model to answer"),
  "own-model": goesOn("the work moves back to the session's own model"),
  "queue-grace": goesOn("a person's message is queued, so the work waits a while for them"),
  asked: goesOn("a continue was asked for"),
  compacting: waiting("the conversation is being compacted"),
  "restart-pending": waiting("the goal waits for a pending restart"),
  "subagents-held": waiting("subagents are waiting for the provider"),
  "no-progress": waiting("the work runs, and has shown nothing new for an hour"),
  "provider-late": waiting("waiting for the session's provider to register"),
  running: running("a turn is running"),
  "goal-armed": running("the goal is armed"),
  "just-sent": running("a continue has just been sent"),
  "in-background": running("the model has answered, and its background work still runs"),
  completed: finished("the last turn completed"),
  answered: finished("the last turn was cut off after its answer"),
  question: asks("a question is waiting for an answer"),
  "plan-review": asks("a plan is waiting for review"),
  approval: asks("a tool call is waiting for approval"),
  "subagent-asks": asks("a subagent is waiting for an answer"),
  "ends-in-question": asks("the last answer ends in a question"),
  "goal-blocked": blocked("the goal is blocked"),
  unheard: givenUp("background work has ended, and DSH did not wake the model for it"),
  stopped: stopped("a person stopped the last turn"),
  cancelled: stopped("the resume was cancelled"),
  "goal-inactive": stopped("the last turn was a round of a goal that is no longer active"),
  queued: held("a person's message is queued"),
  "no-adapter": held("no adapter is registered for the session's provider"),
  "no-project": held("the project folder is missing"),
  "too-large": held("the session is too large to load safely"),
  "maybe-elsewhere": held("another DSH may have the session loaded"),
  "own-state": held("own state cannot be read or saved"),
  unreadable: held("the log cannot be read"),
  aborted: givenUp("the last turn was aborted"),
  ended: givenUp("the last turn ended in a way that is not resumed"),
  permanent: givenUp("the failure is one that waiting will not fix"),
  attempts: givenUp("continues kept failing with no output"),
  funds: givenUp("the one continue for an empty balance or quota failed too"),
  "silent-kill": givenUp("a continue was killed before any output"),
  "restart-loop": givenUp("the host keeps stopping during this work"),
  budget: givenUp("too many continues have finished no step"),
  "total-budget": givenUp("too many continues have been sent since a person last wrote"),
  "token-budget": givenUp("the work has reached its token cap, maxTokensPerPrompt"),
  "keeps-truncating": givenUp("answers keep hitting the output limit"),
  "never-answers": givenUp("the model gave no answer after a continue either"),
  "todos-unchanged": givenUp("todos are open, and the last continue changed none"),
  "todo-nudges": givenUp("todos are still open after three continues"),
  "keeps-announcing": givenUp("the model keeps announcing steps that it does not take"),
  "keeps-repeating": givenUp("the answer repeated itself after a continue too"),
  "in-circles": givenUp("the work goes in circles"),
  "keeps-overflowing": givenUp("the conversation is still too long after two compactions"),
  "cannot-compact": givenUp("the conversation is too long, and cannot be compacted"),
  "too-far": givenUp("the next try would be later than maxWaitMs allows"),
  "waited-out": givenUp("the provider did not come back within maxWaitMs"),
  "work-refused": givenUp("the provider answers probes and keeps refusing this work"),
  "top-up": unpaid("the balance covers a probe but not this work"),
  "out-of-rounds": outOfRounds("the goal is out of rounds"),
  "send-failed": givenUp("the continue could not be delivered within maxWaitMs"),
  "too-old": givenUp("the work has been due for longer than scanWindowMs"),
  "no-turn": leftAlone("the session has no turn of its own"),
  archived: leftAlone("the session is archived"),
  subagent: leftAlone("the session is a subagent's, so its parent decides"),
  off: leftAlone("resuming is turned off for this session"),
  disabled: leftAlone("resuming is turned off for every session"),
  "loaded-elsewhere": leftAlone("another DSH process has the session loaded"),
  "written-elsewhere": leftAlone("another process has written to the session since this host started"),
  "other-profile": leftAlone("the session was last driven from outside this profile"),
  "moved-on": leftAlone("the person has moved on to another session"),
  "not-target": leftAlone("targetSessionId names another session"),
  "not-watching": leftAlone("liveWatch or scanMode is off"),
  "grace-over": leftAlone("bootGraceMs has passed"),
  "dry-run": leftAlone("dryRun is on"),
  "log-gone": leftAlone("the log was deleted, moved or replaced")
};
var localTime = (at) => DateTime.fromMillis(at).toFormat("yyyy-MM-dd HH:mm:ss ZZ");
var inWords = ({ code: code2, detail }) => REASONS[code2].words + (detail ? ` (${detail})` : "");

// src/core/job/lost.ts
var droppedEnds = ({ note }) => note.dropped?.messages.flatMap(({ message }) => toMessageRef(message).ended ?? []) ?? [];
function lostWork(known) {
  const { history, note, session } = known;
  if (!note.background) return [];
  const putBack = droppedEnds(known);
  return [...history.job.lost, ...session.loaded ? [] : history.job.background].filter(
    ({ id }) => !putBack.includes(id)
  );
}

// src/core/job/held.ts
function heldOf({ history: { job, acts }, note: { held: held2 } }) {
  if (held2?.job !== job.startedAt) return void 0;
  return held2.acts === acts ? held2 : { ...held2, acts, waits: [] };
}
var heldSince = (known, route) => heldOf(known)?.waits.find((wait) => isSameRoute(wait, route))?.since;

// src/core/job/ending.ts
var BACKGROUND_MS = 30 * MINUTE;
function whyGoalEnded({ history: { job, goal } }) {
  if (!job.hasGoal || goal?.phase === "complete") return void 0;
  if (!goal) return { code: "goal-inactive" };
  const isSpent = goal.rounds >= goal.maxRounds && goal.closedInTurn === void 0;
  if (goal.phase === "paused" && !(isSpent && goal.exitMayHavePaused)) return { code: "goal-inactive" };
  if (isSpent) return { code: "out-of-rounds", detail: `${goal.maxRounds} allowed` };
  return { code: goal.phase === "active" ? "goal-owed" : "goal-blocked" };
}

// src/core/remedies/lost-work.ts
var mayWaitForIt = (stoppage) => lostWork(stoppage).length > 0 && stoppage.turn.shape !== "question" && !whyGoalEnded(stoppage);
var lostToRestart = {
  name: "lost-work",
  matches: (stop) => isFinished(stop) && (!!stop.cutChildren?.length || !!stop.note.background),
  applies: (stoppage) => !!stoppage.stop.cutChildren?.length || mayWaitForIt(stoppage),
  guards: [RESTART_LOOP],
  due: (stoppage) => atOnce(stoppage.stop.cutChildren?.length ? "children-cut-off" : "background-lost")(stoppage)
};

// src/core/remedies/open-todos.ts
var BACKGROUND_WAIT_MS = 10 * MINUTE;
var NUDGES = {
  name: "todo-nudges",
  counted: "continues for open todos",
  count: (counts) => mendsOf(counts, "open-todos"),
  limit: () => 3
};
var UNCHANGED = {
  name: "todos-unchanged",
  counted: "continues for open todos that left the list as it was",
  count: (counts, _settings, stop) => Number(!!stop?.todos && stop.todos.list === counts.nudgedList),
  limit: () => 1
};
var openTodos = {
  name: "open-todos",
  matches: (stop) => !!stop.todos,
  applies: (stoppage) => wasOnAtStop("open-todos", stoppage) && hasNothingNext(stoppage),
  isOn: (settings) => settings.nudge.openTodos,
  guards: [UNCHANGED, NUDGES],
  due: ({ stop, settings, session }) => ({
    kind: "at",
    code: "open-todos",
    dueAt: stop.at + Math.max(settings.retryDelayMs, session.background ? BACKGROUND_WAIT_MS : 0)
  }),
  text: () => "Your todo list still has open items. Go on with them, and mark those that are done. If one needs the user, say what you need and stop."
};

// src/core/failure/describe.ts
function describeFailure(failure2) {
  const { codes, status: status2, message } = readEvidence(failure2);
  const label = [codes[0], status2].filter(Boolean).join(" ");
  const detail = message.replace(new RegExp(`^${status2}:? (?!status code)|:? ?\\{\\}$`, "g"), "");
  return oneLine([label, detail].filter(Boolean).join(": ")) || "no details";
}

// src/core/history/route.ts
var requestedRoute = ({ turn, route }) => turn?.pickedFrom ?? route;
function withRoute(history, route, picked = false) {
  const { turn } = history;
  const pickedFrom = picked ? requestedRoute(history) : void 0;
  return { ...history, route, turn: turn && { ...turn, pickedFrom } };
}
var hasNewRoute = ({ turn, route }) => !!turn?.pickedFrom && !isSameRoute(turn.pickedFrom, route);
var triesOn = ({ job }, route) => job.counts.routes.find((tries) => isSameRoute(route, tries.route)) ?? { route, arrivals: 0 };
function withTries(history, tries) {
  const { job } = history;
  const others = job.counts.routes.filter(({ route }) => !isSameRoute(route, tries.route));
  return { ...history, job: { ...job, counts: { ...job.counts, routes: [...others, tries] } } };
}
function moveTo({ moved }, route) {
  if (!moved) return void 0;
  const { former, ...last } = moved;
  return [last, former].find((move) => move && isSameRoute(move.to, route));
}
function foldInheritedRoute(history, { route, picked }) {
  const { sentTo, recalled } = history;
  return {
    ...history,
    route,
    sentTo: picked ? sentTo : route,
    moved: picked ? void 0 : moveTo(history, route),
    recalled: !picked && isSameRoute(route, recalled) ? recalled : void 0
  };
}
var afterAnswer2 = (history) => history.moved ? { ...history, moved: moveTo(history, history.route) } : history;
function foldRoute(history, event) {
  const { route, picked, time: time2 } = event;
  const next = { ...foldInheritedRoute(history, event), turn: withRoute(history, route, picked).turn };
  if (!history.route || isSameRoute(route, history.route)) {
    return picked && history.stint ? { ...next, stint: { ...history.stint, repicked: true } } : next;
  }
  const tries = triesOn(history, route);
  const previous = history.stint && { previousAt: history.stint.at };
  const job = history.job.rescuedSince === void 0 ? history.job : withRescue(history.job, "moves");
  return withTries(
    { ...next, job, stint: { route, at: time2, ...previous, picked, tokens: 0 } },
    { ...tries, arrivals: tries.arrivals + 1 }
  );
}
function withUsage(history, tokens2, answered) {
  const { stint } = history;
  if (!stint || hasNewRoute(history)) return history;
  const next = { ...history, stint: { ...stint, tokens: stint.tokens + tokens2, answered: stint.answered || answered } };
  const tries = triesOn(history, stint.route);
  return answered ? withTries(next, { ...tries, answered, failed: void 0 }) : next;
}
function withRouteFailure(history) {
  const { turn, stint } = history;
  const route = requestedRoute(history);
  if (!stint || !route || turn?.ending?.kind !== "error") return history;
  return withTries(history, {
    ...triesOn(history, route),
    failed: { at: turn.activeAt, failure: turn.failure }
  });
}

// src/core/route/wait.ts
var AFTER_RESET_MS = 5 * SECOND;
var BACKOFF_FACTOR = 5;
var JITTER = 0.1;
var UNSTATED_RATE_LIMIT_MS = MINUTE;
var LONG_WAIT_MS2 = 10 * MINUTE;
var SLOW_WAITS_MS = [LONG_WAIT_MS2, HOUR2];
var SLOWEST_WAIT_MS = 3 * HOUR2;
function statedTime({ failure: failure2, at }) {
  const afterDelay = failure2?.retryAfterMs === void 0 ? void 0 : at + failure2.retryAfterMs;
  if (failure2?.class !== "quota-window") return afterDelay ?? failure2?.resetAt;
  const stated = failure2.resetAt ?? afterDelay;
  return stated === void 0 ? void 0 : stated + AFTER_RESET_MS;
}
var detailOf = ({ ending }) => ending.kind === "error" ? describeFailure(ending.failure) : void 0;
var reasonOf = (stop) => ({ code: stop.failure?.class ?? "permanent", detail: detailOf(stop) });
function waitStart(stoppage) {
  const { history, stop } = stoppage;
  const sinceHeld = heldSince(stoppage, requestedRoute(history));
  return Math.min(history.job.counts.troubleSince?.at ?? stop.at, sinceHeld ?? stop.at, stop.at);
}
function waitEnd(stoppage) {
  const { settings, host } = stoppage;
  return waitStart(stoppage) + (host.headless ? settings.headless : settings).maxWaitMs;
}
function quickWaitMs({ history, turn, stop, settings: { retryDelayMs } }) {
  const kind = stop.failure?.class;
  const isStated = statedTime(stop) !== void 0;
  if (kind !== "transient" && kind !== "rate-limit") return kind === "quota-window" && isStated ? 0 : retryDelayMs;
  const failures = continuesSince(history.job.counts, "step").filter(({ failed }) => failed).length;
  const spread = 1 + JITTER * (stableHash(`${turn.number}:${history.header.id}`) % 2001 / 1e3 - 1);
  const longest = Math.max(retryDelayMs, LONG_WAIT_MS2);
  const plain = Math.min(retryDelayMs * BACKOFF_FACTOR ** Math.min(failures, 64), longest);
  const least = kind === "rate-limit" && !isStated ? UNSTATED_RATE_LIMIT_MS : 0;
  return Math.max(Math.round(Math.min(plain * spread, longest)), least);
}
var slowTries = ({ history }, since = 0) => continuesSince(history.job.counts, "step").reduce(
  (tries, { at, after }) => tries + Number(after.at > since && at - after.at >= slowWaitMs(tries)),
  0
);
var slowWaitMs = (tries) => SLOW_WAITS_MS[tries] ?? SLOWEST_WAIT_MS;

// src/core/route/next-try.ts
var MOST_EARLY_FAILURES = 2;
var MOST_AFTER_LIMITS = 3;
var MOST_SLOW_IF_UNRECOGNISED = 3;
var CROWDED_PROBE_MS = MINUTE;
function needsFunds(failure2) {
  const { class: kind, resetAt, retryAfterMs } = failure2 ?? {};
  return kind === "balance" || kind === "quota-window" && resetAt === void 0 && retryAfterMs === void 0;
}
var FUNDS = {
  name: "funds",
  counted: "continues for an empty balance or quota",
  count: (counts) => continuesSince(counts, "completion").filter(({ after }) => needsFunds(after.failure)).length,
  limit: () => 1,
  slows: ({ failure: failure2 }) => needsFunds(failure2)
};
var ATTEMPTS = {
  name: "attempts",
  counted: "continues in a row that failed with no output",
  count: (counts) => (counts.failedBeforeSummary ?? 0) + continuesSince(counts, "output").filter(({ failed }) => failed).length,
  limit: (settings) => settings.maxResumeAttempts,
  slows: isPassing
};
var QUICK_TRIES = [FUNDS, ATTEMPTS];
function forBadKey(stoppage) {
  const { stop, host, history, settings } = stoppage;
  const health = healthOf(stoppage, history.route);
  if (!isProbed(settings, history.route)) return { code: "permanent", lastly: "permanent" };
  const mayBeNew = stop.at < host.readyAt && hasAnswered(health, host.readyAt);
  const alsoAt = mayBeNew && mendsOf(history.job.counts, "credential") === 0 ? "answeredAt" : void 0;
  return { code: "credential", newsFrom: stop.at, alsoAt, lastly: "permanent", need: "key" };
}
function forUnrecognised(stoppage) {
  const { stop, history, settings } = stoppage;
  if (settings.probeIntervalMs === 0) return { code: "permanent", lastly: "permanent" };
  const waits = { code: "unrecognised", newsFrom: stop.at, alsoAt: "changedAt", lastly: "permanent" };
  const seemsUp = !isProbed(settings, history.route) || hasAnswered(healthOf(stoppage, history.route), stop.at);
  const isFirst = continuesSince(history.job.counts, "step").every(
    ({ after }) => after.failure?.cause !== "unrecognised"
  );
  if (seemsUp && isFirst) return { ...waits, tryAt: stop.at + settings.retryDelayMs };
  const tries = slowTries(stoppage);
  const tryAt = tries < MOST_SLOW_IF_UNRECOGNISED ? stop.at + slowWaitMs(tries) : void 0;
  return { ...waits, tryAt, need: seemsUp ? "doubt" : void 0 };
}
function mayEndEarly({ history: { job }, settings, history }) {
  const early = continuesSince(job.counts, "step").filter(
    ({ at, after, failed }) => failed && at < (statedTime(after) ?? 0)
  );
  const moves = job.counts.routes.reduce((sum, { arrivals }) => sum + arrivals, 0);
  return isProbed(settings, history.route) && early.length - moves < MOST_EARLY_FAILURES;
}
function hasTryAfterLimit({ history }) {
  const afterLimits = continuesSince(history.job.counts, "output").filter(
    ({ after }) => after.failure?.class === "rate-limit"
  );
  return afterLimits.length < MOST_AFTER_LIMITS;
}
function forPassing(stoppage) {
  const { stop, history, settings } = stoppage;
  const code2 = stop.failure?.class ?? "transient";
  const need = code2 === "balance" ? "payment" : void 0;
  const allowedAt = Math.max(stop.at, statedTime(stop) ?? 0);
  const guards = QUICK_TRIES.filter((guard) => guard.slows?.(stop));
  const spent = firstTripped(guards, history.job.counts, settings, stop)?.name;
  if (spent && settings.probeIntervalMs === 0) return { code: spent, lastly: spent };
  const quickAt = Math.max(allowedAt, stop.at + quickWaitMs(stoppage));
  if (allowedAt > Math.min(stop.at + LONG_WAIT_MS2, waitEnd(stoppage))) {
    const newsFrom = mayEndEarly(stoppage) ? stop.at : spent && allowedAt;
    return { code: code2, tryAt: quickAt, newsFrom, lastly: "too-far", need };
  }
  if (!spent) return { code: code2, tryAt: quickAt, lastly: "too-far", need };
  const health = healthOf(stoppage, history.route);
  const tryAt = Math.max(allowedAt, stop.at + slowWaitMs(slowTries(stoppage, health.recoveredAt)));
  const waits = { code: spent, tryAt, newsFrom: allowedAt, need };
  const { crowdedOut } = stoppage.routing;
  const hasSatOut = code2 === "rate-limit" && allowedAt > stop.at && hasAnswered(health, allowedAt);
  if ((crowdedOut || hasSatOut) && hasTryAfterLimit(stoppage)) {
    const probesFrom = crowdedOut ? stop.at + CROWDED_PROBE_MS : allowedAt;
    return { ...waits, code: code2, alsoAt: "answeredAt", probesFrom, lastly: "waited-out" };
  }
  if (!hasAnswered(health, allowedAt)) return { ...waits, alsoAt: "changedAt", lastly: "waited-out" };
  return need ? { ...waits, code: "top-up", lastly: "top-up" } : { ...waits, code: "slow-retry", lastly: "work-refused" };
}
function scheduleOf(stoppage) {
  const { stop } = stoppage;
  if (isPassing(stop)) return forPassing(stoppage);
  if (stop.failure?.cause === "credential") return forBadKey(stoppage);
  return stop.failure?.cause === "unrecognised" ? forUnrecognised(stoppage) : { code: "permanent", lastly: "permanent" };
}
function newsAt(stoppage, { alsoAt }) {
  const { down, ...times } = healthOf(stoppage, stoppage.history.route);
  const ofHealth = down ? [alsoAt === "changedAt" && times.changedAt] : [times.recoveredAt, alsoAt && times[alsoAt]];
  return ofHealth.filter((time2) => typeof time2 === "number").find((time2) => time2 > stoppage.stop.at && time2 <= waitEnd(stoppage));
}
function tryTime(stoppage, { tryAt = Infinity, lastly }, isHopeless) {
  const isKept = isHopeless && lastly !== "too-far" && isNearlySpent(stoppage.history.job.counts, stoppage.settings);
  return isKept ? Math.max(tryAt, waitEnd(stoppage)) : tryAt;
}
function nextTry(stoppage) {
  const { stop, history, settings, session, now: now2 } = stoppage;
  const { route, job } = history;
  const [schedule, health, until] = [scheduleOf(stoppage), healthOf(stoppage, route), waitEnd(stoppage)];
  const { code: code2, newsFrom, lastly, need } = schedule;
  if (stop.at >= until && isPassing(stop) && heldSince(stoppage, route) !== void 0)
    return { kind: "never", code: "waited-out", detail: detailOf(stop) };
  const probes = newsFrom !== void 0 && isProbed(settings, route) && !hasAnswered(health, newsFrom);
  const probesFrom = Math.max(newsFrom ?? Infinity, schedule.probesFrom ?? 0);
  const isBlind = continuesSince(job.counts, "step").some(({ failed }) => failed);
  const tryAt = tryTime(stoppage, schedule, probes && isBlind && (health.downAt ?? 0) <= until);
  const cause = stop.failure?.cause ?? stop.failure?.class;
  const pace = probes && now2 >= probesFrom ? { since: waitStart(stoppage), cause } : void 0;
  const recheckAt = Math.min(...[probesFrom, tryAt, until].filter((time2) => time2 > now2));
  const watch = route && newsFrom !== void 0 && now2 < until ? { routes: [{ route, pace }], recheckAt } : void 0;
  const backAt = newsFrom === void 0 ? void 0 : newsAt(stoppage, schedule);
  if (backAt !== void 0) return { kind: "at", code: "provider-back", dueAt: Math.max(newsFrom ?? 0, backAt), watch };
  const [mayTry, isStated] = [tryAt <= until, lastly === "too-far"];
  const detail = isStated && !mayTry ? tooFar(stoppage, tryAt) : detailOf(stop);
  if (mayTry && (!probes || isStated || now2 >= tryAt)) {
    const failure2 = code2 === "attempts" || code2 === "funds" ? stop.failure?.class : void 0;
    const since = tryAt - (tryAt === statedTime(stop) && stop.failure?.resetAt ? session.setBackMs ?? 0 : 0);
    return { kind: "at", code: failure2 ?? code2, detail, dueAt: tryAt, since, isBlind, need, watch };
  }
  if (probes && probesFrom < until && now2 < until)
    return { kind: "probe", code: code2, detail, dueAt: probesFrom, until, tryAt: mayTry ? tryAt : void 0, need, watch };
  const wasDownThroughout = probes || newsFrom !== void 0 && hasRecovered(health, until);
  return { kind: "never", code: wasDownThroughout && !isStated ? "waited-out" : lastly, detail, watch };
}
function tooFar({ stop }, dueAt) {
  const { resetAt } = stop.failure ?? {};
  return `${resetAt === void 0 ? `due ${localTime(dueAt)}` : `resets ${localTime(resetAt)}`}; ${detailOf(stop)}`;
}

// src/core/remedies/overflow.ts
var COMPACTIONS = {
  name: "keeps-overflowing",
  counted: "compactions after overflows",
  // The compaction that has just finished has yet to get its continue.
  count: (counts, _settings, stop) => Math.max(counts.compactions - Number(stop?.shrank === true), 0),
  limit: () => 2
};
function due2(stoppage) {
  const { turn, stop, note, session } = stoppage;
  const { outcome, error: message, failure: failure2 } = turn.summary ?? {};
  if (outcome === "shrank") return atOnce("compacted")(stoppage);
  if (outcome === "under-way" && session.loaded) return { kind: "never", code: "compacting" };
  if (note.uncompactableTurn === turn.number) return { kind: "never", code: "cannot-compact", detail: detailOf(stop) };
  if (!failure2) return { ...atOnce("overflow")(stoppage), detail: detailOf(stop) };
  if (failure2.class === "permanent" && failure2.cause !== "credential") {
    return { kind: "never", code: "cannot-compact", detail: describeFailure({ message }) };
  }
  return nextTry({ ...stoppage, stop: { ...stop, ending: { kind: "error", failure: { message } }, failure: failure2 } });
}
var overflow2 = {
  name: "overflow",
  matches: ({ failure: failure2 }) => failure2?.cause === "context",
  guards: [COMPACTIONS, RESTART_LOOP],
  due: due2,
  compactsFirst: (stop) => !stop.shrank
};

// src/core/remedies/provider.ts
var provider = {
  name: "provider",
  // What a fallback refuses, the session's own model may well take.
  matches: (stop) => isPassing(stop) || !!stop.failure?.cause || !!stop.failure && !stop.failure.refused && !!stop.note.fallback,
  guards: QUICK_TRIES,
  due: nextTry
};

// src/core/remedies/repeating.ts
var repeating = {
  name: "repeating",
  matches: ({ ending }) => isRepetition(ending),
  isOn: isBrakeOn,
  guards: [
    {
      name: "keeps-repeating",
      counted: "continues after an answer that repeated itself, with no tool call finished since",
      count: (counts) => mendsOf(counts, "repeating"),
      limit: () => 1
    }
  ],
  due: atOnce("repeating"),
  text: () => "Your last answer, or its reasoning, repeated the same sentences a hundred times, so it was ended and dropped. Go on with the task, and act rather than deliberate. If the repetition was wanted, put it in a code block or a file."
};

// src/core/remedies/truncated.ts
var mayHaveAnswered = ({ wentOn, answer, shape }) => !!wentOn && answer === "whole" && (shape === "text" || shape === "question");
var truncated = {
  name: "truncated",
  matches: ({ ending }) => isTruncation(ending),
  applies: ({ turn }) => !!turn.goalId || !!turn.hasReport || !mayHaveAnswered(turn),
  isOn: (settings) => settings.maxTruncationResumes > 0,
  guards: [
    {
      name: "keeps-truncating",
      counted: "continues after truncated answers, with no tool call finished since",
      count: (counts) => mendsOf(counts, "truncated"),
      limit: (settings) => settings.maxTruncationResumes
    }
  ],
  due: ({ stop, settings }) => ({ kind: "at", code: "truncated", dueAt: stop.at + settings.retryDelayMs }),
  text: () => "An answer of yours hit the output limit and was cut short, so none of its tool calls ran. Go on from there in smaller pieces: think briefly, and split long files or answers over several steps."
};

// src/core/remedies/undelivered.ts
var undelivered = {
  name: "undelivered",
  matches: (stop) => stop.unstarted === true,
  guards: "counted",
  due: ({ history, now: now2 }) => ({
    kind: "at",
    code: "undelivered",
    dueAt: Math.min(history.job.counts.undelivered?.at ?? now2, now2)
  })
};

// src/core/remedies/table.ts
var REMEDIES = [
  undelivered,
  // The turn did not finish.
  braked,
  repeating,
  overflow2,
  provider,
  truncated,
  restart,
  // The turn finished, and the job did not.
  goalAfterFailure,
  goalAfterRestart,
  askedRestart,
  lostToRestart,
  noAnswer,
  announcedStep,
  openTodos
];
var remediesFor = (stop, settings) => REMEDIES.filter((remedy) => remedy.matches(stop) && (!settings || (remedy.isOn?.(settings) ?? true)));
var isMendable = (stop, settings) => remediesFor(stop, settings).length > 0;
var guardsOf = (remedies) => [
  ...new Set(remedies.flatMap(({ guards }) => guards === "counted" ? [] : [...BUDGETS, ...guards]))
];
var guardsFor = (stop) => guardsOf(remediesFor(stop)).filter((guard) => guard.slows?.(stop) ?? true);

// src/core/job/background.ts
var ASKING_TOOLS = ["job_output", "job_kill"];
var NAME_LENGTH = 200;
var without = (list2, id) => list2.filter((work) => work.id !== id);
function nameIn(args = "") {
  try {
    const { command, description } = JSON.parse(args);
    const name = command ?? description;
    return typeof name === "string" ? oneLine(name, NAME_LENGTH) : void 0;
  } catch {
    return oneLine(args, NAME_LENGTH) || void 0;
  }
}
function afterResult2(history, { callId, started, tellsOfEnd: tellsOfEnd2 }) {
  if (!started && !tellsOfEnd2) return history;
  const { background, lost } = history.job;
  const { name = "", args } = history.turn?.calls?.find(({ id: id2 }) => id2 === callId) ?? {};
  if (!started) {
    const isOver2 = ({ id: id2 }) => ASKING_TOOLS.includes(name) && !!args?.includes(`"${id2}"`);
    return withJob(history, { background: background.filter((work) => !isOver2(work)) });
  }
  const { isSubagent, ifKnown } = started;
  const known = isSubagent && history.agents?.find((agent) => agent.name === started.id);
  if (ifKnown && !known) return history;
  const id = known ? known.id : started.id;
  return withJob(history, {
    background: [...without(background, id), { id, isSubagent, name: nameIn(args) }],
    lost: isSubagent ? without(lost, id) : lost
  });
}
function afterHearing(history, { id: messageId, from, ended }) {
  const { background, lost } = history.job;
  if (from === "us" && lost.length > 0 && !brakeNoteOf(messageId)) return withJob(history, { lost: [] });
  if (background.some(({ id }) => id === ended)) return withJob(history, { background: without(background, ended) });
  return lost.some(({ id }) => id === ended) ? withJob(history, { lost: without(lost, ended) }) : history;
}
function afterRestart(history) {
  const { background, lost } = history.job;
  return withJob(history, { background: [], lost: [...lost, ...background] });
}

// src/core/job/done.ts
function hasNothingLeft(history) {
  const { turn, job, goal, todos, inbox, isFork } = history;
  const outstanding = job.background.length + job.lost.length + queuedIn(inbox).length;
  if (outstanding > 0 || todos || job.halt || job.question) return false;
  if (goal?.phase === "active" || whyGoalEnded({ history })) return false;
  if (!turn) return !isFork;
  const stop = stopOf(history, turn, {});
  return !isRunning(turn) && isFinished(stop) && !isMendable(stop);
}

// src/core/history/compaction.ts
var NO_USE = /^summary is not smaller|^summarization (?:truncated|produced no text)|^compaction summary cannot/;
function judged(error2, diagnosis) {
  if (NO_USE.test(error2)) return { class: "permanent", rule: "the summary was of no use" };
  return diagnosis?.cause === "unrecognised" ? { class: "transient", rule: diagnosis.rule, refused: diagnosis.refused } : diagnosis;
}
function summaryAfter(event, diagnose) {
  const { phase, error: error2, time: at } = event;
  if (phase === "start") return { at, outcome: "under-way" };
  if (error2 === void 0) return { at, outcome: "shrank" };
  return { at, outcome: "failed", error: error2, failure: judged(error2, diagnose(error2)) };
}
function afterPersons(turn, { outcome, error: error2 = "" }) {
  if (outcome === "shrank") return { ...turn, summary: { outcome, at: turn.activeAt } };
  return /abort|cancel/i.test(error2) ? { ...turn, wish: "cancel" } : turn;
}
function foldCompaction(history, event, diagnose) {
  const { turn, job } = history;
  if (!turn || turn.ending && turn.failure?.cause !== "context") return history;
  const summary = summaryAfter(event, diagnose);
  const failed = summary.outcome === "failed";
  if (!turn.ending) return { ...history, turn: { ...turn, summary: failed ? summary : void 0 } };
  if (event.byPerson) return { ...history, turn: afterPersons(turn, summary) };
  const next = { ...history, turn: { ...turn, summary } };
  if (event.phase === "start") return { ...next, job: withContinue(history, event.time, true).job };
  if (failed) return withCounts(next, countFailure(job.counts, { ...turn, ours: true }));
  return withCounts({ ...next, job: withRescue(job, "compactions") }, countCompaction(job.counts));
}

// src/core/history/language.ts
function withLanguage(history, { isChinese: isChinese2, message }) {
  const counts = message ? message.from === "person" : history.isChinese === void 0;
  return counts && isChinese2 !== void 0 && isChinese2 !== history.isChinese ? { ...history, isChinese: isChinese2 } : history;
}

// src/core/history/messages.ts
function enqueue(history, message, at) {
  const { job, turn, inbox } = history;
  const counted = { ...message, counted: true };
  if (isContinue(message)) {
    const next = job.counts.undelivered?.id === message.id ? history : withContinue(history, at);
    const undelivered2 = { id: message.id, at, loadedAt: history.loadedAt };
    return [withCounts(next, { ...next.job.counts, undelivered: undelivered2 }), counted];
  }
  if (message.goal && job.counts.rearmed) return [withCounts(history, { ...job.counts, rearmed: false }), counted];
  if (!isFromPerson(message)) return [history, message];
  const unadmitted = turn?.ending ? turn.claimed.filter(isFromPerson) : [];
  const place = unadmitted.findIndex(({ id }) => id === message.id);
  if (place === 0) return [withContinue(history, at), counted];
  if (place > 0) return [history, counted];
  const lost = inbox.lost.find(({ id }) => id === message.id);
  if (lost) return [history, { ...lost, counted: void 0, carried: lost.carried || !!turn && !turn.ending }];
  const moved = [...queuedIn(inbox), ...inbox.discarded].findLast(({ id }) => id === message.id);
  const typedAfter = moved ? moved.typedAfter : turn?.reloaded ? turn.number : void 0;
  const joins = !!moved || isRunning(turn) && !job.halt;
  const answered = moved ? history : ledBy({ ...history, acts: history.acts + 1 }, comingTurn(history));
  const acted = afterPersonsAct(joins ? answered : withNewJob(answered, at));
  if (turn?.wish !== "cancel") return [acted, { ...message, typedAfter, liftsCancel: moved?.liftsCancel }];
  return [
    { ...acted, turn },
    { ...message, typedAfter, liftsCancel: !moved || moved.liftsCancel }
  ];
}
function withLead(history, messages, at) {
  const { turn, job } = history;
  const roundOf = messages.find(({ goal }) => goal)?.goal?.id;
  if (!turn || !(roundOf || messages.some(isFromPerson))) return history;
  const next = ledBy(job.halt && !roundOf ? withNewJob(history, at) : history, turn.number);
  return roundOf ? withJob(next, { roundOf, hasGoal: true }) : next;
}
function claim2(history, messages, at) {
  const { turn, job } = history;
  if (!turn || turn.ending) return history;
  const isDelivered = messages.some(({ id }) => id === job.counts.undelivered?.id);
  return {
    ...withLead(isDelivered ? withCounts(history, { ...job.counts, undelivered: void 0 }) : history, messages, at),
    turn: {
      ...turn,
      claimed: [...turn.claimed, ...messages],
      ours: turn.ours || messages.some((message) => message.counted),
      goalId: turn.goalId ?? messages.find((message) => message.goal)?.goal?.id
    }
  };
}
function foldSplice(history, splice) {
  const inserted = splice.inserted.map((message) => {
    const [next, queued] = enqueue(history, message, splice.time);
    history = next;
    return queued;
  });
  const before = history.inbox[splice.list];
  const removed = before.slice(splice.start, splice.start + splice.removed);
  const blocks = splice.list === "next-turn" && !isRunning(history.turn) && inserted.some(({ goal }) => !goal);
  const blocksRounds = !isRunning(history.turn) && history.inbox.blocksRounds || blocks || void 0;
  const inbox = {
    ...history.inbox,
    blocksRounds,
    [splice.list]: before.toSpliced(splice.start, splice.removed, ...inserted)
  };
  if (!splice.canceled) return claim2({ ...history, inbox }, removed, splice.time);
  const turn = history.turn && {
    ...history.turn,
    claimed: history.turn.claimed.filter(({ id }) => !removed.some((message) => message.id === id))
  };
  return { ...history, turn, inbox: { ...inbox, discarded: [...inbox.discarded, ...removed.filter(isFromPerson)] } };
}
function foldAdmission(history, { message, time: time2 }) {
  if (!history.turn || history.turn.ending) return history;
  const queued = history.turn.claimed.find(({ id }) => id === message.id);
  const turn = {
    ...history.turn,
    activeAt: Math.max(history.turn.activeAt, time2),
    goalId: history.turn.goalId ?? message.goal?.id,
    hasReport: history.turn.hasReport || message.from === "report",
    // A hook may admit a person's message under another id, and a step admits all of its messages at once.
    claimed: isFromPerson(message) && !queued ? [] : history.turn.claimed.filter((other) => other !== queued)
  };
  const next = { ...queued ? history : withLead(history, [message], time2), turn };
  if (message.from === "us") {
    const told = { ...history.told, ...Object.fromEntries(toldOf(message.text).map((id) => [id, time2])) };
    if (queued || !isContinue(message)) return { ...next, told };
    const { job } = withContinue({ ...history, turn: history.hidden }, time2);
    return { ...next, turn: { ...turn, ours: true }, job, told };
  }
  if (message.goal && history.goal?.id === message.goal.id) {
    return { ...next, goal: { ...history.goal, rounds: message.goal.round } };
  }
  if (!isFromPerson(message)) return next;
  const person = { id: message.id, at: time2, turn: turn.number, headless: message.headless === true };
  const heard = { ...next, person, todos: void 0, turn: { ...turn, answered: false, signedOff: false } };
  const acted = queued?.counted ? heard : afterPersonsAct(queued ? heard : withNewJob(heard, time2));
  const { goal } = history;
  const isPutAside = (!goal || goal.phase === "paused" && !goal.exitMayHavePaused) && !turn.goalId;
  return withJob(acted, { roundOf: turn.goalId, hasGoal: acted.job.hasGoal && !isPutAside });
}

// src/core/route/probes.ts
var CLOSE_GAP_MS = 55 * SECOND;
var WIDE_GAP_MS = 5 * MINUTE;
var GAP_UNDER_LIMIT_MS = 30 * MINUTE;

// src/core/fallback/away.ts
var BOOT_PROBE_MS = 3 * SECOND;

// src/core/fallback/move.ts
var CAUSES = {
  transient: "the provider failed",
  "rate-limit": "the provider is rate limiting",
  "quota-window": "a quota is used up",
  balance: "the balance is empty",
  credential: "a key is missing or refused",
  stalled: "requests keep stalling",
  overflow: "the conversation is too long"
};

// src/core/history/moved.ts
var MOVED_AWAY = /^This session has moved from .+? to (.+?): (.+)\. The work so far stands\. Its own model is (.+)\.$/m;
function foldMoves(history, inserted, at) {
  const [, to, why, own2] = inserted.map(({ text: text2 = "" }) => MOVED_AWAY.exec(text2)).findLast(Boolean) ?? [];
  if (!to || !own2) return history;
  const cause = Object.keys(CAUSES).find((name) => CAUSES[name] === why) ?? "transient";
  const former = moveTo(history, history.route);
  return { ...history, moved: { to: routeOf(to), home: routeOf(own2), cause, at, former } };
}

// src/core/history/reminders.ts
var latestTime = ({ dueAt, everyMs }, time2) => everyMs && time2 > dueAt ? time2 - (time2 - dueAt) % everyMs : dueAt;
function foldReminder(history, event) {
  const { id, dueAt, everyMs, sentAt } = event;
  const all2 = history.reminders ?? [];
  const known = all2.find((reminder) => reminder.id === id);
  const reminders = all2.filter((reminder) => reminder !== known);
  if (dueAt !== void 0) reminders.push({ id, dueAt, everyMs });
  else if (known?.everyMs && sentAt) reminders.push({ ...known, dueAt: latestTime(known, sentAt) + known.everyMs });
  return { ...history, reminders: reminders.length > 0 ? reminders : void 0 };
}

// src/core/history/unlogged-abort.ts
function withAbort(history, aborted2) {
  const { turn, goal } = history;
  if (!turn || aborted2?.turn !== turn.number || !isCutOff(turn)) return history;
  const ending = { kind: "aborted", by: aborted2.by };
  return {
    ...history,
    turn: { ...turn, ending },
    goal: goal && !mayBeShutdown(ending) ? { ...goal, hold: "ended" } : goal
  };
}
function foldRefusal(history, inserted) {
  const { header, turn } = history;
  if (!turn || !inserted.some(({ from, id }) => from === "us" && id === refusalId(header.id, turn.number)))
    return history;
  return turn.ending ? { ...history, turn: { ...turn, wish: "cancel" } } : withAbort(history, { turn: turn.number, by: "user" });
}

// src/core/history/fold.ts
var RESTART_TOOL = "restart_harness";
var TITLE_LENGTH = 80;
var AGENTS_KEPT = 64;
function startHistory(header) {
  return { header, inbox: EMPTY_INBOX, job: NO_JOB, told: {}, loadedAt: 0, acts: 0, restartCalls: 0, off: false };
}
function disinherit(history) {
  const { header, route, sentTo, planMode, stays, description, inbox } = history;
  const moved = moveTo(history, route) ?? history.moved;
  const kept = { route, sentTo, moved, recalled: moved?.to, planMode, stays: stays || void 0, description };
  return { ...startHistory(header), ...kept, inbox: disown(inbox), isFork: true };
}
function withTurn(history, changes) {
  return history.turn ? { ...history, turn: { ...history.turn, ...changes } } : history;
}
var inTurn = ({ requesting }, failure2) => failure2?.cause === "unrecognised" && !requesting ? { ...failure2, cause: void 0 } : failure2;
function foldEnding(history, { ending, time: time2 }, settings) {
  if (!history.turn || history.turn.ending) return history;
  const at = Math.max(history.turn.activeAt, time2);
  const failure2 = settings.unclassified ? void 0 : inTurn(history.turn, failureOf(ending, time2 || at, settings));
  const summary = failure2?.cause === "context" ? history.turn.summary : void 0;
  const turn = { ...history.turn, ending, failure: failure2, summary, activeAt: at };
  if (ending.kind === "completed" && !turn.stepped) return { ...history, turn: history.hidden, hidden: void 0 };
  let counts = {
    ...settings.unclassified ? history.job.counts : afterTurn(history.job.counts, turn),
    undelivered: void 0,
    rearmed: false
  };
  if (ending.kind === "completed") counts = countCompletion(counts, turn);
  if (ending.kind === "error") counts = countFailure(counts, turn);
  const goal = goalAfter(
    history,
    turn,
    settings,
    isMendable({ ending, at, failure: failure2, brakedBy: turn.brakedBy, note: {} }, settings)
  );
  return withRouteFailure({ ...withCounts(history, counts), turn, hidden: void 0, goal });
}
function foldProgress(history, event, settings) {
  const before = history.turn;
  if (!before || before.ending) return history;
  let turn = foldTurn(before, event);
  if (turn === before) return history;
  if (event.type === "answer" && settings.nudge.announcedStep)
    turn = { ...turn, announcesStep: event.callIds.length === 0 && announcesStep(event.text) };
  if (turn.stepped && !before.stepped) history = atFirstStep(history, before, settings);
  if (event.type === "tool-result") history = afterResult2(history, event);
  let { counts } = history.job;
  if (turn.output && !before.output) counts = countProgress(counts, "output");
  if (turn.finishedSteps > before.finishedSteps) counts = countFinishedStep(counts, turn);
  if (finishesCall(event)) counts = countFinishedCall(counts);
  if (!settings.unclassified) counts = followProgress(counts, event);
  const restartCalls = history.restartCalls + Number(event.type === "tool-call" && event.name === RESTART_TOOL);
  const next = { ...withCounts(history, counts), turn, restartCalls };
  if (event.type !== "answer") return next;
  const spoken = event.text && !settings.unclassified ? withJob(next, { answer: event.text }) : next;
  return withUsage(afterAnswer2(withTokens(spoken, event.tokens)), event.tokens, true);
}
var isAboutMoving = (word) => word === "fallback off" || word === "fallback on";
function foldCommand(history, word, time2) {
  if (isAboutMoving(word)) return { ...history, stays: word === "fallback off" };
  if (word === "back") return { ...history, recalled: history.route };
  if (word === "now" && hasNothingLeft(history)) return history;
  if (word === "now")
    return withTurn(afterPersonGoesOn(history, time2), {
      wish: isRunning(history.turn) ? void 0 : word,
      wishAt: time2
    });
  if (word === "cancel") return withTurn(history, { wish: word });
  return word === "off" || word === "on" ? { ...history, off: word === "off" } : history;
}
function foldDescription(history, description, id, name) {
  if (id === void 0) return { ...history, description: description || void 0 };
  return { ...history, agents: [...history.agents ?? [], { id, description, name }].slice(-AGENTS_KEPT) };
}
function foldLoad(history, time2) {
  const before = history.turn?.summary;
  const summary = before?.outcome === "under-way" ? { ...before, outcome: "cut-off" } : before;
  const reloaded = withTurn(afterRestart(history), { reloaded: true, summary });
  return { ...reloaded, inbox: afterLoad(history.inbox), loadedAt: time2 };
}
function withSignOfLife(history, time2) {
  const { turn } = history;
  return isRunning(turn) && time2 >= (turn?.activeAt ?? 0) + MINUTE ? withTurn(history, { activeAt: time2 }) : history;
}
function foldOwnEvent(history, event, settings) {
  switch (event.type) {
    case "other":
      return withSignOfLife(history, event.time);
    case "turn-start": {
      const turn = { ...startTurn(event.turn, event.time), followsOn: leadsOn(history) };
      return { ...beforeNextTurn(withNewTask(history)), turn, hidden: history.turn };
    }
    case "turn-end":
      return foldEnding(history, event, settings);
    case "inbox": {
      const { inserted, time: time2 } = event;
      return foldBrake(foldRefusal(foldMoves(foldSplice(history, event), inserted, time2), inserted), inserted);
    }
    case "message": {
      const admitted = foldAdmission(withLanguage(history, event), event);
      return afterMessage(afterHearing(admitted, event.message), event.message, event.time);
    }
    case "goal":
      return foldGoal(withLanguage(history, event), event, settings);
    case "route":
      return foldRoute(history, event);
    case "compaction":
      return foldCompaction(
        withSignOfLife(history, event.time),
        event,
        (message) => settings.unclassified ? void 0 : failureOf({ kind: "error", failure: { message } }, event.time, settings)
      );
    case "usage":
      return withUsage(withTokens(history, event.tokens), event.tokens, false);
    case "todos":
      return { ...history, todos: event.open > 0 ? { open: event.open, list: stableHash(event.list) } : void 0 };
    case "title":
      return { ...history, title: oneLine(event.title, TITLE_LENGTH) };
    case "description":
      return foldDescription(history, oneLine(event.description, TITLE_LENGTH), event.childId, event.name);
    case "reminder":
      return foldReminder(history, event);
    case "plan-mode":
      return { ...history, planMode: event.active };
    case "command":
      return foldCommand(history, event.word, event.time);
    case "retry":
      return afterPersonGoesOn(history, event.time);
    case "load":
      return foldLoad(history, event.time);
    case "fork-cut":
      return disinherit(history);
    default:
      return foldProgress(history, event, settings);
  }
}
function foldInherited(history, event, settings) {
  if (event.type === "route") return disinherit(foldInheritedRoute(history, event));
  if (event.type === "inbox") return disinherit(foldMoves(history, event.inserted, event.time));
  if (event.type === "answer") return disinherit(afterAnswer2(history));
  const isKept = ["plan-mode", "description"].includes(event.type) || event.type === "command" && isAboutMoving(event.word);
  return isKept ? disinherit(foldOwnEvent(history, event, settings)) : history;
}
var foldEvent = (history, event, settings) => (event.seq >= history.header.seedLength ? foldOwnEvent : foldInherited)(history, event, settings);

// src/core/state.ts
function finalReason(ending) {
  if (ending.kind === "error") return { code: "permanent", detail: describeFailure(ending.failure) };
  if (ending.kind !== "aborted") return { code: "ended", detail: oneLine("name" in ending ? ending.name : ending.kind) };
  return ending.by === "user" ? { code: "stopped" } : { code: "aborted", detail: `by ${oneLine(ending.by)}` };
}
function stateOfTurn(history, settings, note = {}) {
  const { turn } = history;
  if (!turn) return { state: "settled", code: "no-turn" };
  const wait = waitOf(turn, note);
  if (wait) return { state: "pending-input", code: wait.kind, wait };
  const stop = stopOf(history, turn, note);
  if (isFinished(stop)) return { state: "completed", code: wasCutOff(turn, note) ? "answered" : "completed", stop };
  if (stop.brakedBy) return { state: "settled", code: stop.brakedBy, stop };
  if (!isBroken(stop)) return { state: "settled", ...finalReason(stop.ending), stop };
  if (isCancelled(turn, note)) return { state: "settled", code: "cancelled" };
  const broken = isInterrupted(stop) ? { state: "interrupted", code: "cut-off", stop } : { state: "network-stopped", ...reasonOf(stop), stop };
  const tripped = firstTripped(guardsFor(stop), history.job.counts, settings, stop)?.name;
  return tripped ? { ...broken, state: "settled", code: tripped, tripped } : broken;
}
function withQueue(history, ofTurn) {
  if (ofTurn.wait || !hasMessageFromPerson(history.inbox)) return ofTurn;
  return { state: "pending-input", code: "queued" };
}
var stateOf = (history, settings, note) => withQueue(history, stateOfTurn(history, settings, note));

// src/core/classify-session.ts
function classifySession(rows, options = {}) {
  const { header, ...bounds } = options;
  const given = Object.entries(bounds).filter(([, value]) => value !== void 0);
  const settings = { ...DEFAULT_SETTINGS, ...Object.fromEntries(given) };
  let history = startHistory(toHeader(header) ?? NO_HEADER);
  let position = 0;
  for (const row of rows) {
    const ownHeader = position === 0 && toHeader(row);
    history = ownHeader ? startHistory(ownHeader) : foldEvent(history, toEvent(row, position++), settings);
  }
  const found = stateOf(history, settings);
  const failure2 = history.turn?.failure;
  return {
    state: found.state,
    code: found.code,
    reason: inWords(found),
    ...failure2 && { failure: explained(failure2) }
  };
}
export {
  classifyFailure,
  classifySession
};
