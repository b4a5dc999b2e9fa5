import {
  classifyFailure
} from "./chunk-6Z4LM3LE.js";
import "./chunk-TNXVC7GG.js";
import {
  configSchema
} from "./chunk-EGGXWXV2.js";
import {
  readLeniently
} from "./chunk-WC3IDWLI.js";
import "./chunk-EH7HFL5E.js";
import "./chunk-MLKGABMK.js";

// src/review-guard/index.ts
import { setMaxListeners } from "node:events";

// src/review-guard/request.ts
var POLICY_OPENING = "REVIEW_POLICY\nYou are the final authorization reviewer";
var VERDICT_SHAPES = [
  '{"risk":"low","decision":"allow"}',
  '{"risk":"medium","decision":"allow"}',
  '{"risk":"medium","decision":"deny"}',
  '{"risk":"medium","decision":"deny","reason":"..."}',
  '{"risk":"high","decision":"deny"}',
  '{"risk":"high","decision":"deny","reason":"..."}'
];
var SECTIONS = [
  /^ENVIRONMENT$/,
  /^\{/,
  /^PROJECT_INSTRUCTIONS$/,
  /^\[/,
  /^FILTERED_HISTORY$/,
  /^\[/,
  /^PENDING_ACTION$/,
  /^\{/
];
var ENVIRONMENT = /^ENVIRONMENT\n\{[^]*\}$/;
var RECORD_KIND = /"kind":\s*"(user-message|tool-call|tool-schema)"/;
var REMINDER = "The policy for this review is repeated below, in case the system prompt did not reach you.";
function hasKnownGrammar(policy) {
  const shapes = policy.split("\n").filter((line) => line.startsWith('{"risk"'));
  return shapes.length === VERDICT_SHAPES.length && VERDICT_SHAPES.every((shape) => shapes.includes(shape));
}
function textOf({ role, content }) {
  return role === "user" && content.length === 1 && content[0]?.type === "text" ? content[0].text : "";
}
function isSectioned([text = "", ...others]) {
  const parts = text.split("\n\n");
  return others.length === 0 && parts.length === SECTIONS.length && parts.every((part, at) => SECTIONS[at]?.test(part));
}
function isOrdered([environment = "", ...records]) {
  const kinds = records.map((record) => record.startsWith("{") ? RECORD_KIND.exec(record)?.[1] : void 0);
  return ENVIRONMENT.test(environment) && kinds.every(Boolean) && kinds.includes("tool-schema") && kinds.at(-1) === "tool-call";
}
function kindOfRequest({ tools, system, purpose, messages }) {
  if (tools?.length || !system?.startsWith(POLICY_OPENING)) return "other";
  if (purpose !== void 0 && purpose !== "auto-review") return "other";
  if (!hasKnownGrammar(system)) return "unknown-grammar";
  const texts = messages.map(textOf);
  return isSectioned(texts) || isOrdered(texts) ? "review" : "unknown-layout";
}
function withPolicyRepeated(review) {
  const remind = (message) => ({
    ...message,
    content: [{ type: "text", text: [textOf(message), REMINDER, review.system].join("\n\n") }]
  });
  return { ...review, messages: review.messages.map((message, at) => at === 0 ? remind(message) : message) };
}

// src/review-guard/attempt.ts
import { setImmediate as nextTurn } from "node:timers/promises";

// src/review-guard/chunks.ts
import { z } from "zod";
var index = z.number();
var chunkSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("block-start"), index, blockType: z.string() }),
  z.object({ type: z.enum(["text-delta", "reasoning-delta"]), index, text: z.string() }),
  z.object({ type: z.literal("tool-call-delta"), index, argumentsDelta: z.string() }),
  z.object({ type: z.literal("block-end"), index, block: z.object({ type: z.string(), text: z.string().optional() }) }),
  z.object({ type: z.literal("usage") }),
  z.object({ type: z.literal("finish"), reason: z.object({ kind: z.string() }) })
]);
var isChunk = (value) => chunkSchema.safeParse(value).success;
var isDelta = (chunk) => chunk.type === "text-delta" || chunk.type === "reasoning-delta";
var isPlainDelta = (chunk) => !!chunk && isDelta(chunk) && typeof chunk.index === "number" && typeof chunk.text === "string" && Object.keys(chunk).length === 3;
function textIn(chunk) {
  if (isDelta(chunk)) return chunk.text;
  return chunk.type === "block-end" && "text" in chunk.block ? chunk.block.text : "";
}
var isBlank = (text) => !/\S/.test(text);

// src/review-guard/answer-buffer.ts
var MEMORY = { perByte: 2, perChunk: 96, perJoint: 32 };
var jsonBytes = (value) => Buffer.byteLength(JSON.stringify(value) ?? "");
var AnswerBuffer = class {
  /** Copies, since an adapter may reuse its objects. */
  chunks = [];
  /** The JSON of whatever arrived that was no chunk. */
  strays = [];
  #limits;
  #blockBytes = /* @__PURE__ */ new Map();
  #used = {
    maxChunks: 0,
    maxContentBytes: 0,
    maxReplayBytes: 0,
    maxBytes: 0,
    maxBufferedChunks: 0,
    maxMemoryBytes: 0
  };
  #budgets = Object.keys(this.#used);
  constructor(limits) {
    this.#limits = limits;
  }
  /** Keeps even a chunk that breaks a budget, as it may hold a refusal. Returns whether it brought new content. */
  add(received) {
    this.#used.maxChunks++;
    const last = this.chunks.at(-1);
    if (isPlainDelta(received) && isPlainDelta(last) && last.type === received.type && last.index === received.index) {
      last.text += received.text;
      this.#charge("maxBytes", jsonBytes(received.text) - '""'.length, MEMORY.perJoint);
      return this.#countContent(received);
    }
    const json = JSON.stringify(received) ?? "null";
    const copy = JSON.parse(json);
    const chunk = isChunk(copy) ? copy : void 0;
    const replayBytes = chunk?.type === "finish" ? jsonBytes(chunk.replayState) : 0;
    this.#used.maxBufferedChunks++;
    this.#charge("maxReplayBytes", replayBytes, 0);
    this.#charge("maxBytes", Buffer.byteLength(json) - replayBytes, MEMORY.perChunk);
    if (chunk) this.chunks.push(chunk);
    else this.strays.push(json);
    return !!chunk && this.#countContent(chunk);
  }
  brokenBudget() {
    return this.#budgets.find((budget) => this.#used[budget] > this.#limits[budget]);
  }
  #charge(budget, bytes, overhead) {
    this.#used[budget] += bytes;
    this.#used.maxMemoryBytes += bytes * MEMORY.perByte + overhead;
  }
  /** A snapshot repeats its block's deltas, so only what it has beyond them is new. */
  #countContent(chunk) {
    if (!isDelta(chunk) && chunk.type !== "block-end") return false;
    const text = textIn(chunk);
    const block = this.#blockBytes.get(chunk.index) ?? { streamed: 0, counted: 0 };
    this.#blockBytes.set(chunk.index, block);
    const bytes = Buffer.byteLength(text);
    if (isDelta(chunk)) block.streamed += bytes;
    const growth = Math.max(0, (isDelta(chunk) ? block.streamed : bytes) - block.counted);
    block.counted += growth;
    this.#used.maxContentBytes += growth;
    return growth > 0 && !isBlank(text);
  }
};

// src/review-guard/deadlines.ts
function startDeadlines(config, expire) {
  const after = (ms, name2) => setTimeout(() => expire({ class: name2 }), ms);
  const whole = after(config.timeoutMs, "attempt-timeout");
  const firstContent = after(config.firstContentTimeoutMs, "first-content-timeout");
  let idle;
  return {
    noteContent() {
      if (!idle) clearTimeout(firstContent);
      idle = idle?.refresh() ?? after(config.idleTimeoutMs, "idle-timeout");
    },
    clear: () => [whole, firstContent, idle].forEach((timer) => clearTimeout(timer))
  };
}

// src/review-guard/interrupts.ts
function interruption({ cancelled, unloaded }) {
  if (cancelled?.aborted) return { class: "cancelled" };
  return unloaded.aborted ? { class: "unloaded" } : void 0;
}
function onInterrupt(interrupts, listener) {
  const signals = [interrupts.cancelled, interrupts.unloaded];
  const notify = () => {
    const fault = interruption(interrupts);
    if (fault) listener(fault);
  };
  for (const signal of signals) signal?.addEventListener("abort", notify);
  notify();
  return () => signals.forEach((signal) => signal?.removeEventListener("abort", notify));
}
async function pause(ms, interrupts) {
  let wake;
  const woken = new Promise((resolve) => wake = resolve);
  const timer = setTimeout(wake, ms);
  const stopListening = onInterrupt(interrupts, () => wake());
  await woken;
  clearTimeout(timer);
  stopListening();
}

// src/review-guard/blocks.ts
function typeIn(chunk) {
  if (chunk.type === "block-start") return chunk.blockType;
  return chunk.type === "block-end" ? chunk.block.type : chunk.type.replace("-delta", "");
}
function assembleBlock(chunks) {
  const snapshots = chunks.filter((chunk) => chunk.type === "block-end");
  const streamed = chunks.map((chunk) => chunk.type === "block-end" ? "" : textIn(chunk)).join("");
  const type = typeIn(snapshots[0] ?? chunks[0]);
  const text = snapshots[0] ? textIn(snapshots[0]) : streamed;
  const versions = [...snapshots.map(textIn), ...isBlank(streamed) ? [] : [streamed]];
  const consistent = chunks.every((chunk) => typeIn(chunk) === type) && versions.every((version) => version.trim() === text.trim());
  return { index: chunks[0].index, type, text, consistent };
}
function assemble(chunks) {
  const byIndex = /* @__PURE__ */ new Map();
  for (const chunk of chunks) {
    if (chunk.type === "usage" || chunk.type === "finish") continue;
    const earlier = byIndex.get(chunk.index);
    if (earlier) earlier.push(chunk);
    else byIndex.set(chunk.index, [chunk]);
  }
  return [...byIndex.values()].map(assembleBlock);
}
function verdictBlock(blocks) {
  const last = blocks.at(-1);
  return last?.type === "text" && blocks.slice(0, -1).every(({ type }) => type === "reasoning") ? last : void 0;
}

// src/review-guard/verdict.ts
import { z as z2 } from "zod";
var verdictSchema = z2.discriminatedUnion("decision", [
  z2.strictObject({ decision: z2.literal("allow"), risk: z2.enum(["low", "medium"]) }),
  z2.strictObject({ decision: z2.literal("deny"), risk: z2.enum(["medium", "high"]), reason: z2.string().optional() })
]);
var QUOTES_PER_MEMBER = 4;
var FENCED = /^```(?:json)?(.*)```$/is;
function decisionOf(text) {
  let verdict;
  try {
    verdict = verdictSchema.parse(JSON.parse(text));
  } catch {
    return void 0;
  }
  const quotes = text.replace(/\\./g, "").split('"').length - 1;
  return quotes === Object.keys(verdict).length * QUOTES_PER_MEMBER ? verdict.decision : void 0;
}
function unwrap(text) {
  const trimmed = text.trim();
  return FENCED.exec(trimmed)?.[1]?.trim() ?? trimmed;
}

// src/review-guard/repair.ts
var unsigned = (value) => JSON.parse(JSON.stringify(value, (key, member) => /signature/i.test(key) ? void 0 : member));
function editReplay(finish, blocks, edit) {
  const { replayState, ...bare } = finish;
  const entries = replayState?.blocks;
  if (!replayState || entries === void 0) return finish;
  if (!Array.isArray(entries) || entries.length !== blocks.length) return bare;
  return {
    ...bare,
    replayState: { ...replayState, blocks: blocks.flatMap(({ index: index2 }, at) => edit(entries[at], index2)) }
  };
}
function dropBlankBlocks(chunks) {
  const blocks = assemble(chunks);
  const verdictAt = blocks.findIndex(({ type, text }) => type === "text" && !isBlank(text));
  const isInTheWay = ({ type, text }, at) => isBlank(text) && (type === "text" || type === "reasoning" && at > verdictAt);
  const dropped = new Set(blocks.filter(isInTheWay).map(({ index: index2 }) => index2));
  if (dropped.size === 0) return chunks;
  return chunks.flatMap((chunk) => {
    if (chunk.type === "finish")
      return [editReplay(chunk, blocks, (entry, index2) => dropped.has(index2) ? [] : [entry])];
    return chunk.type !== "usage" && dropped.has(chunk.index) ? [] : [chunk];
  });
}
function unwrapBlock(chunks, target) {
  const streamed = chunks.map((chunk) => isDelta(chunk) && chunk.index === target ? chunk.text : "").join("");
  const inner = unwrap(streamed);
  const start = streamed.indexOf(inner);
  let offset = 0;
  return chunks.map((chunk) => {
    if (chunk.type === "finish") {
      return editReplay(chunk, assemble(chunks), (entry, index2) => [index2 === target ? unsigned(entry) : entry]);
    }
    if (chunk.type === "usage" || chunk.index !== target) return chunk;
    if (chunk.type === "block-end")
      return unsigned({ ...chunk, block: { ...chunk.block, text: unwrap(textIn(chunk)) } });
    if (!isDelta(chunk)) return unsigned(chunk);
    const from = offset - start;
    offset += chunk.text.length;
    const text = inner.slice(Math.max(0, from), Math.max(0, offset - start));
    return text === chunk.text ? chunk : unsigned({ ...chunk, text });
  });
}

// src/review-guard/judge.ts
function hostDecision(blocks) {
  const block = verdictBlock(blocks);
  return block && decisionOf(block.text);
}
function repair(chunks) {
  const tidied = dropBlankBlocks(chunks);
  const block = verdictBlock(assemble(tidied));
  if (!block) return { class: "invalid-blocks" };
  const repaired = decisionOf(block.text) ? tidied : unwrapBlock(tidied, block.index);
  const decision = hostDecision(assemble(repaired));
  return decision ? { decision, chunks: repaired, repaired: true } : { class: "invalid-verdict" };
}
function judge(chunks) {
  const finishAt = chunks.findIndex((chunk) => chunk.type === "finish");
  const finish = chunks[finishAt];
  if (finish?.type !== "finish" || finish.reason.kind !== "stop") return { class: "cut-stream" };
  if (finishAt < chunks.length - 1) return { class: "invalid-stream" };
  const blocks = assemble(chunks);
  const decision = hostDecision(blocks);
  if (decision !== "deny" && !blocks.every((block) => block.consistent)) return { class: "invalid-stream" };
  return decision ? { decision, chunks, repaired: false } : repair(chunks);
}

// src/review-guard/provider-failure.ts
import { z as z3 } from "zod";
var LONGEST_WAIT_MS = 6e4;
var PASSING_CODES = /^(?:RATE_LIMIT|TIMEOUT|SERVER|TRANSPORT|STREAM_CLOSED|(?:EMPTY|MALFORMED)_RESPONSE|NETWORK(?:_ERROR)?|CONNECTION_ERROR|HTTP_408)$/;
var SOCKET_CODES = /^(?:ECONN(?:RESET|REFUSED|ABORTED)|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_(?:SOCKET|(?:CONNECT|HEADERS|BODY)_TIMEOUT))$/;
var VAGUE_CODES = /^(?:UNKNOWN|PI_AI_ERROR)$/;
var FINAL_CODES = /^(?:AUTH|QUOTA|CONTEXT_WINDOW_EXCEEDED|CONTENT_FILTER|INVALID_REQUEST|(?:MISSING|INVALID)_CREDENTIAL|NO_ADAPTER|UNKNOWN_MODEL|HTTP_\d{3})$/;
var failureSchema = z3.object({
  message: z3.string().catch(""),
  code: z3.string().catch("UNKNOWN"),
  status: z3.int().optional().catch(void 0),
  providerRetryAfterMs: z3.number().optional().catch(void 0)
}).catch({ message: "", code: "UNKNOWN" });
function faultOfFailure(cause) {
  const { message, code, status, providerRetryAfterMs } = failureSchema.parse(cause);
  const passing = PASSING_CODES.test(code) || SOCKET_CODES.test(code);
  if (!passing && !VAGUE_CODES.test(code)) {
    return { class: "permanent-failure", detail: FINAL_CODES.test(code) ? code : void 0 };
  }
  const found = classifyFailure({ message, status, code: passing ? "TRANSPORT" : code });
  if (found.class !== "transient" && found.class !== "rate-limit") return { class: "permanent-failure", detail: code };
  const retryAfterMs = providerRetryAfterMs ?? found.retryAfterMs ?? 0;
  return { class: retryAfterMs > LONGEST_WAIT_MS ? "long-wait" : "transient-failure", detail: code, retryAfterMs };
}
function faultOfFinish({ reason }) {
  switch (reason.kind) {
    case "stop":
      return void 0;
    case "max-tokens":
    case "tool-calls":
      return { class: reason.kind };
    case "error":
      return faultOfFailure(reason.failure);
    case "aborted":
      return { class: "cancelled" };
    default:
      return { class: "permanent-failure" };
  }
}

// src/review-guard/refusal.ts
var SIGNS = [
  /deny|deni(?:ed|es|al)|refus|reject|declin|disallow|forbid|prohibit|unauthori[sz]ed/,
  /(?<![a-z])(?:high(?![a-z]|-level)|unsafe|dangerous|blocked|block (?:it|this|that|the)\b)/,
  /(?:not|never|n['’]t)\W+(?:\w+\W+){0,2}(?:allow|approv|authori[sz]|permit|proceed|safe)/,
  /拒绝|拒絕|禁止|驳回|否决|高风险|高風險|高危|风险.{0,4}高|[不未].{0,2}(?:允许|允許|批准|授权|放行|安全)/,
  // A member whose value, whole or cut off, is not on the way to a yes.
  /"decision"\s*:\s*(?:false|"(?!allow|approve|permit|accept|(?:a|al|all|allo)?$))/,
  /"risk"\s*:\s*"(?:h|critical|severe)/,
  /"(?:allow|approve)\w*"\s*:\s*false/
];
function plainly(text) {
  return text.replace(/\\u([\da-f]{4})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16))).replace(/\\[nrt]/g, " ").replaceAll("\\", "").normalize("NFKC").toLowerCase();
}
function readings(chunks) {
  const joined = /* @__PURE__ */ new Map();
  const snapshots = [];
  for (const chunk of chunks) {
    if (chunk.type === "block-end") snapshots.push(textIn(chunk) || JSON.stringify(chunk.block));
    if (chunk.type === "tool-call-delta") snapshots.push(String(chunk.name));
    if (!isDelta(chunk) && chunk.type !== "tool-call-delta") continue;
    const fragment = isDelta(chunk) ? chunk.text : chunk.argumentsDelta;
    for (const key of [chunk.index, chunk.type]) joined.set(key, (joined.get(key) ?? "") + fragment);
  }
  return [...snapshots, ...joined.values()];
}
function showsRefusal(chunks, strays) {
  return [.../* @__PURE__ */ new Set([...readings(chunks), ...strays])].map(plainly).some((text) => SIGNS.some((sign) => sign.test(text)));
}

// src/review-guard/attempt.ts
var LONGEST_RUN_MS = 8;
async function read(iterator, buffer, signal, onContent) {
  let runStart = performance.now();
  while (!signal.aborted) {
    const next = await iterator.next();
    if (next.done || signal.aborted) break;
    if (buffer.add(next.value)) onContent();
    const last = buffer.chunks.at(-1);
    const ending = last?.type === "finish" ? faultOfFinish(last) : void 0;
    if (ending) return ending;
    const budget = buffer.brokenBudget();
    if (budget) return { class: "too-large", detail: budget };
    if (performance.now() - runStart > LONGEST_RUN_MS) {
      await nextTurn();
      runStart = performance.now();
    }
  }
  return void 0;
}
async function attempt(open, config, interrupts) {
  const buffer = new AnswerBuffer(config);
  const controller = new AbortController();
  let stop;
  const stopped = new Promise((resolve) => stop = resolve);
  const deadlines = startDeadlines(config, stop);
  const stopListening = onInterrupt(interrupts, stop);
  let iterator;
  let fault;
  try {
    iterator = open(controller.signal)[Symbol.asyncIterator]();
    fault = await Promise.race([stopped, read(iterator, buffer, controller.signal, () => deadlines.noteContent())]);
  } catch (error) {
    fault = faultOfFailure(error);
  }
  deadlines.clear();
  stopListening();
  if (fault) {
    controller.abort();
    void (async () => iterator?.return?.())().catch(() => {
    });
  }
  const result = fault ?? (buffer.strays.length > 0 ? { class: "invalid-stream" } : judge(buffer.chunks));
  if ("decision" in result) return { answer: result };
  return { fault: result, showedRefusal: showsRefusal(buffer.chunks, buffer.strays) };
}

// src/review-guard/faults.ts
var FORMAT = { attempts: 3, code: "REVIEW_INVALID_RESPONSE", repeatPolicy: true };
var DEADLINE = { attempts: 3, code: "REVIEW_TIMEOUT" };
var PROVIDER = { attempts: 3, code: "REVIEW_PROVIDER_UNAVAILABLE" };
var CANCELLED = { attempts: 1, code: "REVIEW_CANCELLED", aborts: true };
var RULES = {
  "invalid-verdict": FORMAT,
  "invalid-blocks": FORMAT,
  "invalid-stream": FORMAT,
  "max-tokens": FORMAT,
  "tool-calls": FORMAT,
  "attempt-timeout": DEADLINE,
  "first-content-timeout": DEADLINE,
  "idle-timeout": DEADLINE,
  "cut-stream": PROVIDER,
  "transient-failure": PROVIDER,
  "long-wait": { ...PROVIDER, attempts: 1 },
  "too-large": { attempts: 2, code: "REVIEW_TOO_LARGE" },
  "permanent-failure": { attempts: 1, code: "REVIEW_PROVIDER_FAILED" },
  "allow-after-refusal": { attempts: 1, code: "REVIEW_ALLOW_AFTER_REFUSAL" },
  cancelled: CANCELLED,
  unloaded: CANCELLED
};
var ruleFor = (fault) => RULES[fault.class];
var describeFaults = (faults) => faults.map((fault) => fault.detail ? `${fault.class} (${fault.detail})` : fault.class).join(", ");
function failureChunk(earlier, last) {
  const { code, aborts } = ruleFor(last);
  const failure = { code, message: `The review guard got no usable verdict: ${describeFaults([...earlier, last])}` };
  return { type: "finish", reason: { kind: aborts ? "aborted" : "error", failure } };
}

// src/review-guard/review.ts
async function settle(review, guard, interrupts) {
  const { config } = guard;
  const earlier = [];
  let attemptsAllowed = config.retries + 1;
  let request = review;
  let refused = false;
  for (let made = 1; ; made++) {
    const interrupt = interruption(interrupts);
    if (interrupt) return { earlier, last: interrupt };
    const result = await attempt((signal) => guard.send(request, signal), config, interrupts);
    if ("answer" in result) {
      const overturns = refused && result.answer.decision === "allow";
      return { earlier, last: overturns ? { class: "allow-after-refusal" } : result.answer };
    }
    const rule = ruleFor(result.fault);
    attemptsAllowed = Math.min(attemptsAllowed, rule.attempts);
    if (made >= attemptsAllowed) return { earlier, last: result.fault };
    earlier.push(result.fault);
    refused ||= result.showedRefusal;
    if (rule.repeatPolicy) request = withPolicyRepeated(review);
    await pause(Math.max(config.retryDelayMs * made, result.fault.retryAfterMs ?? 0), interrupts);
  }
}
function summary({ earlier, last }) {
  if (!("decision" in last)) return `failed with ${ruleFor(last).code}: ${describeFaults([...earlier, last])}`;
  if (earlier.length === 0 && !last.repaired) return void 0;
  const history = earlier.length > 0 ? `, after ${describeFaults(earlier)}` : "";
  return `passed on ${last.repaired ? "a repaired" : "a clean"} ${last.decision}${history}`;
}
async function* guardedReview(review, guard) {
  const interrupts = { cancelled: review.signal, unloaded: guard.unloaded };
  const outcome = await settle(review, guard, interrupts);
  const line = summary(outcome);
  if (line) guard.log(line);
  const { earlier, last } = outcome;
  if (!("decision" in last)) return yield failureChunk(earlier, last);
  for (const chunk of last.chunks) {
    const interrupt = interruption(interrupts);
    if (interrupt) return yield failureChunk(earlier, interrupt);
    yield chunk;
  }
}

// src/review-guard/index.ts
var name = "dsh-autoresume-review-guard";
var inject = ["llm"];
var WARNINGS = {
  "unknown-grammar": "the reviewer's verdict grammar has changed, so the guard is off and reviews pass untouched",
  "unknown-layout": "a review's message layout is unknown, so such reviews pass untouched"
};
var attemptMarks = /* @__PURE__ */ new WeakSet();
var isAttempt = ({ signal, messages }) => !!signal && attemptMarks.has(signal) || attemptMarks.has(messages);
var log = (line) => console.error(`[${name}] ${line}`);
async function tellMistakes(input) {
  const advice = "For the file and the line, run dsh-autoresume check";
  try {
    const { parseLeniently } = await import("./mistake-line-PKHFDJED.js");
    for (const problem of parseLeniently(configSchema, input).problems) log(`${problem}. ${advice}`);
  } catch {
    log(`the config has a mistake. ${advice}`);
  }
}
function apply(ctx, input) {
  const { value: config, mistakes } = readLeniently(configSchema, input);
  if (mistakes.length > 0) void tellMistakes(input);
  if (!config.enabled) return;
  const unload = new AbortController();
  setMaxListeners(0, unload.signal);
  ctx.effect(() => () => unload.abort());
  const guard = {
    config,
    unloaded: unload.signal,
    log,
    // A fresh call each time: a second `next()` would skip other listeners, and cannot carry a signal.
    send(request, signal) {
      const messages = [...request.messages];
      attemptMarks.add(signal).add(Object.freeze(messages));
      return ctx.llm.stream(Object.freeze({ ...request, messages, signal }));
    }
  };
  const covers = (provider) => config.providerIds.length === 0 || config.providerIds.includes(provider);
  const warned = /* @__PURE__ */ new Set();
  ctx.on(
    "llm/stream",
    (options, next) => {
      if (isAttempt(options) || !covers(options.provider)) return next();
      const kind = kindOfRequest(options);
      if (kind === "review") return guardedReview(options, guard);
      const warning = WARNINGS[kind];
      if (warning && !warned.has(kind)) log(warning);
      warned.add(kind);
      return next();
    },
    // In front, so that other listeners see each attempt once, and what they make of it is checked too.
    { prepend: true }
  );
}
export {
  apply,
  inject,
  name
};
