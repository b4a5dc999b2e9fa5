import {
  Claims,
  LIMITS,
  NEWLINE,
  Notes,
  UnreadableLog,
  actsFrom,
  badFrame,
  currentLog,
  defaultHome,
  describePlan,
  frameAt,
  frameEndingAt,
  isDrivenElsewhere,
  isDue,
  isGoalOwed,
  isShort,
  movedToSqlite,
  namesWork,
  package_default,
  parseRow,
  plan,
  planOnRequest,
  projectFolders,
  readHeader,
  readLog,
  recordsOnDisk,
  revivableGoal,
  rowTooLong,
  sessionFolders,
  shortFrameLines,
  slowTurns,
  streamFrameLines,
  swallowedIds,
  systemProcesses,
  untoldChildren,
  whyNotServed,
  withLog
} from "./chunk-7QNMY7SC.js";
import {
  DEFAULT_SETTINGS,
  HOUR,
  MINUTE,
  NO_HEADER,
  PLUGIN_NAME,
  REASONS,
  RESTART_TOOL,
  SECOND,
  continueId,
  describeFailure,
  failureOf,
  finalReason,
  foldEvent,
  foldEvents,
  horizonMs,
  inWords,
  isBudgetSpent,
  isCancelled,
  isContinue,
  isInherited,
  isOutputChunk,
  judgeTurn,
  localTime,
  mayBeShutdown,
  noteId,
  queuedIn,
  settingsSchema,
  stableHash,
  startHistory,
  toEvent,
  toHeader,
  toMessageRef,
  wasCutOff
} from "./chunk-IMKAJ6HF.js";
import {
  parseLeniently
} from "./chunk-24OF3BC5.js";
import {
  classifyFailure,
  oneLine
} from "./chunk-MKBX3AVN.js";

// src/index.ts
import { join } from "node:path";
import { z as z2 } from "zod";

// src/host/services.ts
function service(ctx, name2) {
  return ctx.get(name2);
}
function required(ctx, name2) {
  const found = service(ctx, name2);
  if (found === void 0) throw new Error(`the host's ${name2} service is not available`);
  return found;
}
function whenPresent(ctx, name2, failed, use) {
  ctx.inject([name2], async (child) => {
    try {
      await use(child);
    } catch (error) {
      failed(error);
    }
  });
}
function listen(ctx, name2, listener) {
  ;
  ctx.on(name2, listener);
}

// src/host/lifecycle.ts
var UNLOADING = 5;
var EXIT_SIGNALS = ["SIGTERM", "SIGINT"];
var READY_AT = /* @__PURE__ */ Symbol.for("dsh-autoresume.readyAt");
var processWide = globalThis;
var homeOf = (ctx) => service(ctx, "dshHomePath")?.() ?? defaultHome();
function profileOf(ctx) {
  const inUrl = /\/profiles\/([^/]+)\/?$/.exec(ctx.baseUrl ?? "")?.[1];
  return service(ctx, "profileContext")?.name ?? decodeURIComponent(inUrl ?? "unknown");
}
async function whenReady(ctx) {
  const appReady = service(ctx, "appReady");
  if (appReady && processWide[READY_AT] === void 0) {
    await new Promise((resolve) => ctx.effect(() => appReady.onReady(resolve)));
  } else {
    await Promise.resolve();
    await service(ctx, "loader")?.await();
  }
  return processWide[READY_AT] ??= Date.now();
}
function onExit(ctx, listener) {
  listen(ctx, "internal/status", (fiber) => {
    if (fiber.uid === 0 && fiber.state === UNLOADING) listener();
  });
  for (const signal of EXIT_SIGNALS.filter((name2) => process.listenerCount(name2) > 0)) {
    ctx.effect(() => {
      process.prependListener(signal, listener);
      return () => void process.off(signal, listener);
    });
  }
}
var exitOf = (ctx) => service(ctx, "appExit");

// src/host/live-session.ts
var FIRST_PRODUCER_KIND_FORMAT = 4;
var SUMMARY_LENGTH = 120;
function headerOf(raw, inheritedEventCount) {
  const header = toHeader(raw);
  if (!header) throw new Error("the host gave a session with no header");
  return { ...header, seedLength: inheritedEventCount ?? header.seedLength };
}
function noticeSource(format, summary) {
  const notice = { form: "notice", summary: summary.slice(0, SUMMARY_LENGTH) };
  if (format < FIRST_PRODUCER_KIND_FORMAT) return { kind: "plugin", plugin: PLUGIN_NAME, ...notice };
  return { kind: `plugin:${PLUGIN_NAME}`, ...notice };
}
function lock(agent) {
  let release;
  const hold = (signal) => new Promise((resolve) => {
    release = resolve;
    signal.addEventListener("abort", () => resolve(), { once: true });
  });
  try {
    agent.runMaintenance(hold).catch(() => void 0);
  } catch {
  }
  return release;
}
function liveSession(ctx, agent) {
  const session = agent.session;
  const header = headerOf(agent.session.header, session.inheritedEventCount);
  const rows = (from) => session.snapshotEvents?.(from) ?? session.events?.slice(from) ?? [];
  const own = (message) => message;
  return {
    id: header.id,
    header,
    events: (from) => rows(from).map((row, index) => toEvent(row, from + index)),
    isRunning: () => agent.status !== "idle",
    queue: () => [
      ...agent.inbox.nextStep.map((message) => ({ list: "next-step", message: { ...message } })),
      ...agent.inbox.nextTurn.map((message) => ({ list: "next-turn", message: { ...message } }))
    ],
    findMessage: (id) => rows(0).flatMap((row) => row.type === "agent/inbox/spliced" && row.data?.inserted || []).findLast((message) => message.id === id),
    notice: (id, text, summary) => ({
      id,
      role: "user",
      content: [{ type: "text", text }],
      source: noticeSource(header.version, summary)
    }),
    send: (list, message) => list === "next-turn" ? agent.followup(own(message)) : agent.steer(own(message)),
    park: (list, message, place) => agent.inbox[place === "first" ? "prepend" : "append"](list, own(message)),
    remove: (id) => void agent.inbox.remove(id),
    flush: async () => void await required(ctx, "sessions").flush(agent.session),
    isGoalArmed() {
      const goal = service(ctx, "goals")?.get(agent);
      return goal?.phase === "active" && goal.activation === "armed";
    },
    rearmGoal() {
      const goals = required(ctx, "goals");
      const goal = goals.get(agent);
      if (!goal) throw new Error("the host knows no goal for this session");
      goals.resume(agent, { id: goal.id, revision: goal.revision });
    },
    lock: () => lock(agent),
    // The kind of caller that a host does not know sees only jobs with no owner.
    jobCount: () => [agent, header.id].flatMap((caller) => service(ctx, "jobs")?.list(caller) ?? []).filter((job) => job.status === "running" && (job.ownerSession ?? job.owner) === header.id).length
  };
}

// src/host/probe.ts
import { randomUUID } from "node:crypto";
async function probeRoute(ctx, route, signal) {
  const source = { kind: `plugin:${PLUGIN_NAME}` };
  const messages = [{ id: randomUUID(), role: "user", content: [{ type: "text", text: "ping" }], source }];
  try {
    for await (const { type, reason } of required(ctx, "llm").stream({ ...route, messages, maxTokens: 1, signal })) {
      if (type !== "finish") continue;
      return reason?.kind === "error" || reason?.kind === "aborted" ? reason.failure ?? {} : void 0;
    }
    return { code: "STREAM_CLOSED" };
  } catch (error) {
    const { failure, code } = error;
    return failure ?? { code, message: String(error) };
  }
}

// src/host/types.ts
var SessionHeld = class extends Error {
};

// src/host/resolver.ts
var HELD = /writer-held|SessionAlreadyOwned|already owned/i;
function findResolver(ctx) {
  const controller = service(ctx, "sessionController");
  if (controller?.resolveAgent) {
    return {
      name: "sessionController.resolveAgent",
      async resolve(id) {
        const { agent, error } = await controller.resolveAgent?.(id) ?? {};
        if (error) throw new Error(`${error.code}: ${error.message}`);
        return agent;
      }
    };
  }
  const lookup = service(ctx, "apiProxy") ? service(ctx, "typert")?.lookups.get("agent") : void 0;
  return lookup && { name: "typert agent lookup", resolve: (id) => lookup.resolve(id) };
}
async function resolveAgent(ctx, id) {
  const resolver = findResolver(ctx);
  if (!resolver) throw new Error("the host has no session resolver");
  try {
    const agent = await resolver.resolve(id);
    if (!agent) throw new Error("the host does not know this session");
    return agent;
  } catch (error) {
    const { failure } = error;
    const cause = failure ? `${failure.code}: ${failure.message}` : String(error).replace(/^Error: /, "");
    throw new (HELD.test(cause) ? SessionHeld : Error)(cause, { cause: error });
  }
}

// src/host/signals.ts
var LOG_SIGNALS = /* @__PURE__ */ new Map([
  ["turn/start", "changed"],
  ["user/message", "changed"],
  ["agent/inbox/spliced", "changed"],
  ["command/run", "changed"],
  ["model/selection", "changed"],
  ["turn/end", "turn-ended"]
]);
function watchHost(ctx, sessionOf, listener, onError) {
  function on(name2, handle) {
    listen(ctx, name2, (...args) => {
      try {
        handle(...args);
      } catch (error) {
        onError(error);
      }
    });
  }
  const signal = (type, agent) => listener({ type, session: sessionOf(agent) });
  function signalById(type, id) {
    const agent = service(ctx, "agents")?.get(id);
    if (agent) signal(type, agent);
  }
  on("agent/created", ({ agent }) => signal("loaded", agent));
  on("agent/disposed", ({ agent }) => signal("unloaded", agent));
  on("agent/status", ({ agent, status }) => status === "idle" && signal("idle", agent));
  on(
    "agent/inbox/inserted",
    ({ agent, message }) => listener({ type: "queued", session: sessionOf(agent), message })
  );
  on(
    "agent/inbox/discarded",
    ({ agent, message }) => listener({ type: "discarded", session: sessionOf(agent), message })
  );
  on("goal/changed", ({ agent }) => signal("changed", agent));
  on("goal/activation-changed", ({ sessionId }) => signalById("changed", sessionId));
  on("llm/adapters-updated", () => listener({ type: "providers-changed" }));
  on("agent/assistant-stream", ({ agent, frame }) => {
    if (frame.chunk && isOutputChunk(frame.chunk)) signal("output", agent);
  });
  on("session/event", (session, event) => {
    const type = LOG_SIGNALS.get(event.type);
    if (type) signalById(type, session.id);
  });
}

// src/host/stored.ts
var readsByHandle = (store) => typeof store.open === "function";
async function listStored(ctx, signal) {
  const store = required(ctx, "sessionPersistence");
  const snapshots = await (readsByHandle(store) ? store.list({ signal }) : store.listSnapshots(signal));
  return snapshots.map(({ header, revision }) => ({ id: header.id, revision: JSON.stringify(revision) }));
}
async function readRaw(ctx, id, signal) {
  const store = required(ctx, "sessionPersistence");
  if (!readsByHandle(store)) {
    const { meta, events } = await store.readFrom(id, 0, signal);
    return { header: headerOf(meta, void 0), events: events.map(toEvent) };
  }
  const handle = await store.open(id, "read", { signal });
  try {
    const { events } = await handle.read(void 0, void 0, { signal });
    return { header: headerOf(handle.header, handle.inheritedEventCount), events: events.map(toEvent) };
  } finally {
    await handle.close();
  }
}
var REFUSAL = /Corruption|Unsupported|NotFound/;
function readStored(ctx, id, signal) {
  return readRaw(ctx, id, signal).catch((error) => {
    if (error instanceof Error && REFUSAL.test(error.name))
      throw new UnreadableLog(`the host refuses it: ${error.name}`);
    throw error;
  });
}
function logRoot(ctx) {
  const root = service(ctx, "sessionPersistence")?.root;
  return typeof root === "string" && !movedToSqlite(root) ? root : void 0;
}

// src/host/connect.ts
function connectHost(ctx, onError) {
  const sessions = /* @__PURE__ */ new WeakMap();
  function sessionOf(agent) {
    const session = sessions.get(agent) ?? liveSession(ctx, agent);
    sessions.set(agent, session);
    return session;
  }
  return {
    profile: profileOf(ctx),
    canServeStored: () => !!service(ctx, "sessionPersistence") && !!findResolver(ctx),
    live(id) {
      const agent = service(ctx, "agents")?.get(id);
      return agent && sessionOf(agent);
    },
    liveSessions: () => (service(ctx, "agents")?.list() ?? []).map(sessionOf),
    wake: async (id) => sessionOf(await resolveAgent(ctx, id)),
    list: (signal) => listStored(ctx, signal),
    read: (id, signal) => readStored(ctx, id, signal),
    isArchived: (id) => [...service(ctx, "workspaceRegistry")?.archivedSessionIds ?? []].includes(id),
    hasProvider: (provider) => !!service(ctx, "llm")?.listProviders().some(({ id }) => id === provider),
    probe: (route, signal) => probeRoute(ctx, route, signal),
    watch: (listener) => watchHost(ctx, sessionOf, listener, onError)
  };
}

// src/host/controls.ts
function register(ctx, registry, name2, entry, report) {
  const failed = (error) => report(`could not register ${name2}`, error);
  whenPresent(ctx, registry, failed, (child) => void child.effect(() => required(child, registry).register(entry)));
}
function registerCommand(ctx, command, report) {
  const { name: name2, description, hint } = command;
  async function handler({ agent, rawInput }) {
    try {
      return await command.run(agent.id, (rawInput ?? "").trim().toLowerCase());
    } catch (error) {
      report(`/${name2} failed`, error);
      return { kind: "error", text: `/${name2} failed: ${error instanceof Error ? error.message : String(error)}` };
    }
  }
  register(ctx, "commands", `/${name2}`, { name: name2, description, ...hint && { input: { hint } }, handler }, report);
}
function registerTool(ctx, tool, report) {
  const definition = {
    name: tool.name,
    description: tool.description,
    parameters: { type: "object", properties: {} },
    output: { schema: { type: "string" }, render: (_, text) => [{ type: "text", text }] },
    execute: (_, { agent }) => Promise.resolve().then(() => tool.run(agent?.id ?? ""))
  };
  register(ctx, "tools", tool.name, definition, report);
}

// src/host/seams.ts
function seamsOf(ctx) {
  const store = service(ctx, "sessionPersistence");
  const named = (name2) => service(ctx, name2) ? name2 : void 0;
  return [
    {
      role: "read",
      found: store && (readsByHandle(store) ? "open/read" : "readFrom" in store ? "readFrom" : void 0),
      loss: "stored sessions cannot be read, so only loaded ones are served"
    },
    {
      role: "wake",
      found: findResolver(ctx)?.name,
      loss: "stored sessions cannot be woken, so only loaded ones are served"
    },
    { role: "scan", found: logRoot(ctx) ? "files" : store && "host", loss: "there is no boot scan" },
    {
      role: "ready",
      found: named("appReady") ?? named("loader"),
      loss: "recovery starts without waiting for the boot"
    },
    { role: "probe", found: named("llm"), loss: "providers cannot be probed" },
    { role: "goals", found: named("goals"), loss: "goals cannot be re-armed" },
    { role: "archive", found: named("workspaceRegistry"), loss: "archived sessions cannot be told apart" },
    { role: "commands", found: named("commands"), loss: "there is no /autoresume and no /restart" },
    { role: "exit", found: named("appExit"), loss: "/restart cannot exit" }
  ];
}
function describeSeams(ctx) {
  const seams = seamsOf(ctx);
  const found = seams.filter((seam) => seam.found).map((seam) => `${seam.role}=${seam.found}`);
  const missing = seams.filter((seam) => !seam.found).map((seam) => `; missing ${seam.role}: ${seam.loss}`);
  return `host seams: ${found.join(", ") || "none"}${missing.join("")}`;
}

// src/host/browser.ts
var ANYTHING = { parse: (value) => value };
function registerProjection(ctx, projection, report) {
  function init(header, inheritedEventCount) {
    try {
      return projection.init(headerOf(header, inheritedEventCount));
    } catch {
      return projection.init();
    }
  }
  const wire = { viewSchema: ANYTHING, view: projection.view };
  const definition = { ...projection, init, schema: ANYTHING, stateSchema: ANYTHING, wire };
  whenPresent(
    ctx,
    "sessionProjections",
    (error) => report("the web UI will have no Continue button", error),
    (child) => child.get("sessionProjections").register(definition)
  );
}
function registerStatusRemote(ctx, namespace, answer, report) {
  async function serve(child) {
    const loader = child.get("loader");
    const { Remote, TypertRemoteService } = await loader.import("@deepseek-ai/dsh-typert-protocol");
    class StatusRemote extends TypertRemoteService {
      constructor(owner) {
        super(owner, `${namespace}Remote`, { namespace });
        const context = { name: "status", addInitializer: (mark) => mark.call(this) };
        Remote(() => void 0, context);
      }
      /** The gateway reads the parameter's name from this text. One named `agent` would load the session. */
      status(sessionId) {
        return answer(sessionId);
      }
    }
    await child.plugin(StatusRemote);
  }
  whenPresent(ctx, "typertGateway", (error) => report("the web UI will have no status strip", error), serve);
}

// src/recovery/clock.ts
var LONGEST_NAP_MS = 5e3;
var systemClock = {
  now: () => Date.now(),
  at(time, task) {
    let timer;
    function nap() {
      const wait = Math.min(Math.max(time - Date.now(), 0), LONGEST_NAP_MS);
      timer = setTimeout(() => Date.now() >= time ? task() : nap(), wait).unref();
    }
    nap();
    return () => clearTimeout(timer);
  }
};
function untilAborted(clock, signal) {
  const pending = /* @__PURE__ */ new Set();
  signal.addEventListener("abort", () => pending.forEach((cancel) => cancel()), { once: true });
  return {
    now: () => clock.now(),
    at(time, task) {
      if (signal.aborted || time === Infinity) return () => void 0;
      const stop = clock.at(time, () => {
        pending.delete(stop);
        task();
      });
      pending.add(stop);
      return () => {
        pending.delete(stop);
        stop();
      };
    }
  };
}
async function withDeadline({ clock, signal }, limitMs, work) {
  signal.throwIfAborted();
  const own = new AbortController();
  const aborted = new Promise((_, reject) => {
    own.signal.addEventListener("abort", () => reject(own.signal.reason));
  });
  const unload = () => own.abort(signal.reason);
  const cancel = clock.at(clock.now() + limitMs, () => own.abort(new Error(`no answer within ${limitMs / 1e3} s`)));
  signal.addEventListener("abort", unload);
  try {
    return await Promise.race([work(own.signal), aborted]);
  } finally {
    cancel();
    signal.removeEventListener("abort", unload);
  }
}

// src/recovery/projection.ts
import { isDeepStrictEqual } from "node:util";
var NAME = "autoresume";
var NOTHING = { offer: false, ask: "never", revision: "" };
var STATE_VERSION = package_default.version.split(".", 3).reduce((number, part) => number * 1e3 + Number.parseInt(part, 10), 0);
var asJson = (value) => JSON.parse(JSON.stringify(value));
function viewOf(history) {
  const { turn, header, off, loadedAt } = history;
  if (!turn || header.subagent) return NOTHING;
  const { state, code, wait } = judgeTurn(history, DEFAULT_SETTINGS);
  if (state === "completed") return NOTHING;
  const cancelled = isCancelled(turn, {});
  const revision = [turn.number, turn.ending?.kind, cancelled, off, loadedAt].join();
  if (wait) return { offer: false, ask: "repeatedly", revision };
  const offer = code !== "aborted" && code !== "ended";
  const unsettled = mayBeShutdown(turn.ending);
  if (unsettled && !cancelled) return { offer, ask: "repeatedly", revision };
  const doubtful = offer ? turn.reloaded : unsettled;
  return { offer, ask: doubtful ? "once" : "never", revision };
}
function turnProjection(failed) {
  const init = (header = NO_HEADER) => ({ history: asJson(startHistory(header)), view: NOTHING });
  let reported = false;
  function apply2(state, row) {
    try {
      const history = foldEvent(state.history, toEvent(row), DEFAULT_SETTINGS);
      if (history === state.history) return state;
      const view2 = viewOf(history);
      return { history: asJson(history), view: isDeepStrictEqual(view2, state.view) ? state.view : view2 };
    } catch (error) {
      if (!reported) failed("the web UI lost track of a session until its next turn", error);
      reported = true;
      return init();
    }
  }
  const view = (state) => state?.view ?? NOTHING;
  return { key: NAME, stateVersion: STATE_VERSION, init, apply: apply2, view };
}

// src/recovery/browser.ts
var ANSWER_WITHIN_MS = SECOND;
async function polledStatus(env, recovery, sessionId) {
  if (typeof sessionId !== "string") throw new TypeError("sessionId must be a string");
  const status = await withDeadline(env, ANSWER_WITHIN_MS, () => recovery.status(sessionId)).catch(() => null);
  if (!status) return null;
  const { code, detail, action, failureClass, waitingFor, dueAt } = status;
  const inMs = dueAt === void 0 ? void 0 : Math.max(0, dueAt - env.clock.now());
  return asJson({ code, detail, action, failureClass, waitingFor, inMs });
}
function provideBrowserHalf(ctx, env, recovery) {
  const { failed } = env.journal;
  registerProjection(ctx, turnProjection(failed), failed);
  registerStatusRemote(ctx, NAME, (sessionId) => polledStatus(env, recovery, sessionId), failed);
}

// src/recovery/command.ts
var WORDS = "now | cancel | off | on";
var success = (text) => ({ kind: "success", text });
function autoresumeCommand({ host }, recovery, aside) {
  async function status(id) {
    const { state, reason, action, waitingFor } = await recovery.status(id);
    const session = host.live(id);
    const off = session && recovery.view.history(session).off;
    const next = action === "none" && state !== "running" ? " Nothing is planned." : "";
    const lines = [
      `${state}: ${reason}.${next}`,
      waitingFor,
      off && "Resuming is off here until /autoresume on.",
      aside()
    ];
    return success(lines.filter(Boolean).join("\n"));
  }
  async function now(id) {
    const { sent, reason, action } = await recovery.resumeNow(id, "person");
    if (!sent) return { kind: "error", text: `Not continued: ${reason}.` };
    return success(action === "rearm-goal" ? "Continuing the goal." : "Continuing.");
  }
  async function cancel(id) {
    const { code, state } = await recovery.status(id);
    if (code !== "cancelled" && state !== "running") return success("Nothing is planned for this turn.");
    return success("Cancelled: this turn will not be resumed. /autoresume now continues it.");
  }
  const handlers = /* @__PURE__ */ new Map([
    ["", status],
    ["now", now],
    ["cancel", cancel],
    ["off", () => success("Resuming is off for this session until /autoresume on.")],
    ["on", () => success("Resuming is on for this session.")]
  ]);
  return {
    name: "autoresume",
    description: "Show or change what happens to cut-off work in this session",
    hint: WORDS,
    async run(id, word) {
      const handler = handlers.get(word);
      if (!handler) return { kind: "error", text: `Usage: /autoresume [${WORDS}]` };
      const result = await handler(id);
      await host.live(id)?.flush();
      return result;
    }
  };
}

// src/recovery/env.ts
function detach({ journal, signal }, what, work) {
  Promise.resolve().then(() => signal.aborted ? void 0 : work()).catch((error) => signal.aborted || journal.failed(what, error));
}

// src/recovery/journal.ts
var causeOf = (error) => oneLine(error instanceof Error ? error.message : String(error));
function createJournal(write) {
  const say = (text) => write(`[${PLUGIN_NAME}] ${text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ")}`);
  return { say, failed: (what, error) => say(`${what}: ${causeOf(error)}`) };
}

// src/recovery/announcer.ts
var Announcer = class {
  #last = /* @__PURE__ */ new Map();
  #env;
  #emit;
  constructor(env, emit) {
    this.#env = env;
    this.#emit = emit;
  }
  /** `turn` tells a new failure from the same one seen again. */
  decided(status, turn = 0) {
    const { sessionId, state, code, action, reason } = status;
    if (state === "running" || code === "goal-armed") return;
    const ordinary = code === "completed" || code === "no-turn";
    const key = ordinary ? void 0 : [turn, state, code, action].join();
    if (this.#last.get(sessionId) === key) return;
    if (key) this.#last.set(sessionId, key);
    else this.#last.delete(sessionId);
    this.#env.journal.say(`${sessionId} state=${state} reason=${reason}`);
    this.#tell(status, false);
  }
  sent(status, line) {
    this.#env.journal.say(`${line} session=${status.sessionId}`);
    this.#tell(status, true);
  }
  #tell(status, sent) {
    const decision = { ...status, sent };
    delete decision.waitingFor;
    this.#emit(decision);
  }
};

// src/core/triage.ts
var OUTSIDE_TURNS = ["other", "load", "goal", "route", "command", "retry", "inbox"];
function mayGoOn(ending, at, { failureRules: rules }) {
  if (ending.kind !== "error") return ending.kind === "interrupted";
  return classifyFailure(ending.failure, { now: at, rules }).class !== "permanent";
}
function triage(settings) {
  const tail = { candidate: false, activeAt: 0 };
  function settle(found) {
    Object.assign(tail, found);
    return true;
  }
  let completedAt;
  function visit(event, header) {
    if (isInherited(event, header)) return true;
    const activeAt = event.time;
    if (event.type === "inbox" && event.inserted.some(({ from }) => from === "us")) {
      return settle({ candidate: true, activeAt });
    }
    if (completedAt !== void 0) {
      if (event.type === "step-start" || event.type === "step-end") {
        return settle({ candidate: false, activeAt: completedAt, ending: { kind: "completed" } });
      }
      if (event.type === "turn-start") completedAt = void 0;
      return false;
    }
    if (event.type !== "turn-end") return !OUTSIDE_TURNS.includes(event.type) && settle({ candidate: true, activeAt });
    if (event.ending.kind === "completed") {
      completedAt = activeAt;
      return false;
    }
    const candidate = mayGoOn(event.ending, activeAt, settings);
    return settle({ candidate, activeAt, ending: candidate ? void 0 : event.ending });
  }
  return { visit, tail };
}

// src/recovery/catalog.ts
function isPersonsWork(event) {
  if (event.type === "message") return event.message.from === "person";
  return event.type === "command" && event.word === "now" || event.type === "goal" && event.operation === "create";
}
async function cached(cache, id, stamp, read) {
  const known = cache.get(id);
  if (known && stamp !== void 0 && known.stamp === stamp) return known.value;
  const value = await read();
  cache.set(id, { stamp, value });
  return value;
}
var Catalog = class {
  #entries = /* @__PURE__ */ new Map();
  #histories = /* @__PURE__ */ new Map();
  #env;
  #store;
  constructor(env, store) {
    this.#env = env;
    this.#store = store;
  }
  /** Looks at the logs that changed since the last call. A loaded session speaks for itself, and is skipped. */
  async refresh() {
    const { settings, host, notes, clock } = this.#env;
    const changed = await this.#store.changes();
    const named = new Set(
      changed.length > 0 ? notes.sessions().filter(namesWork).map((note) => note.session) : []
    );
    const loaded = new Set(host.liveSessions().map(({ id }) => id));
    const oldest = clock.now() - horizonMs(settings);
    const found = [];
    const findings = { candidates: [], ruledOut: [], old: 0 };
    for (const { id, modifiedAt, stamp } of changed) {
      if (loaded.has(id)) continue;
      if (modifiedAt < oldest && !named.has(id)) {
        findings.old++;
        continue;
      }
      const entry = await this.entry(id, stamp).catch(() => this.#env.signal.throwIfAborted());
      if (!entry || named.has(id)) found.push({ id, at: entry?.activeAt ?? 0 });
      else if (entry.activeAt < oldest && entry.activeAt > 0) findings.old++;
      else if (entry.candidate) found.push({ id, at: entry.activeAt });
      else findings.ruledOut.push(entry);
    }
    return { ...findings, candidates: found.sort((a, b) => b.at - a.at).map(({ id }) => id) };
  }
  /** As last read. It may be behind the log. */
  entries() {
    return [...this.#entries.values()].map(({ value }) => value);
  }
  entry(id, stamp = this.#store.stamp(id)) {
    return cached(this.#entries, id, stamp, async () => {
      const { visit, tail } = triage(this.#env.settings);
      let writtenAt;
      const header = await this.#store.readBackwards(id, (event, seen) => {
        writtenAt ??= event.time;
        return visit(event, seen);
      });
      return { ...tail, header, writtenAt: writtenAt ?? 0 };
    });
  }
  /** `staleWillDo` spares a log that another process is writing from being read whole at every poll. */
  async history(id, { staleWillDo = false } = {}) {
    const stale = staleWillDo && this.#histories.get(id);
    if (stale) return stale.value;
    const { settings } = this.#env;
    return cached(
      this.#histories,
      id,
      this.#store.stamp(id),
      () => this.#store.read(id, startHistory, (history, event) => foldEvent(history, event, settings))
    );
  }
  /** Whether a person set the session to work after `time`. */
  async wasPromptedAfter(id, time) {
    let prompted = false;
    await this.#store.readBackwards(id, (event, header) => {
      if (event.time <= time || isInherited(event, header)) return true;
      return prompted = isPersonsWork(event);
    });
    return prompted;
  }
};

// src/core/restoration.ts
var isStale = ({ history: { person }, note: { dropped } }) => !!dropped && !!person && person.at > dropped.at && !dropped.messages.some(({ message }) => message.id === person.id);
function mayWake(situation) {
  const { history, settings, note, now } = situation;
  const { dropped } = note;
  if (!dropped?.awake || history.off || isStale(situation) || now - dropped.at > settings.scanWindowMs) return false;
  return dropped.behindTurn === void 0 || judgeTurn(history, settings, note).state === "completed";
}
function restorationOf(situation, planned) {
  const { history, settings, note, now, loaded } = situation;
  if (!note.dropped && swallowedIds(situation).length === 0) return void 0;
  if (situation.elsewhere || now < actsFrom(situation)) return void 0;
  if (situation.running) return isStale(situation) ? void 0 : "wake";
  if (planned.action !== "none" || planned.recheckAt || situation.goalArmed) return void 0;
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

// src/core/notice.ts
var CAUTION = "The earlier work was cut off, so the outcome of its last tool call may be unknown, and a process that it started may still be running. Check both first. Do not repeat steps that have finished.";
var RESTARTED = "DSH has restarted, as you asked. Do not ask again for the same purpose.";
function newsFor(situation) {
  const { note, host } = situation;
  const children = untoldChildren(situation).map(({ id }) => id);
  const news = note.restart?.byTool && note.restart.process !== host.process ? [RESTARTED] : [];
  if (children.length === 0) return news;
  return [
    ...news,
    `A restart cut off these subagents, and they are no longer running: ${children.join(", ")}. Decide for each whether to message it, start it again or do without it.`
  ];
}
function continueText(situation, { code }) {
  const { openCalls = [], wish } = situation.history.turn ?? {};
  const caution = openCalls.length > 0 || wish === "now" || code === "asked" ? [CAUTION] : [];
  return [situation.settings.promptText, ...caution, ...newsFor(situation)].join("\n\n");
}
var noticeSummary = ({ code }) => `Continuing: ${REASONS[code]}`;

// src/recovery/sending.ts
function removeWhere(session, unwanted) {
  for (const { message } of session.queue()) if (unwanted(toMessageRef(message))) session.remove(message.id);
}
var withdrawAll = (session) => removeWhere(session, ({ from }) => from === "us");
function withdrawOvertaken(session, { ledger }) {
  removeWhere(session, (message) => isContinue(message) && message.id !== ledger.undelivered?.id);
}
function wakeQueue(session) {
  const knock = session.notice(noteId(session.id, 0), "Starting the queue", "Starting the queue");
  session.send("next-turn", knock);
  session.remove(knock.id);
}
function sendFirst(session, message) {
  if (!session.queue().some(({ list }) => list === "next-turn")) return session.send("next-turn", message);
  session.park("next-turn", message, "first");
  wakeQueue(session);
}
var swallowed = (session, situation) => swallowedIds(situation).flatMap((id) => session.findMessage(id) ?? []);
function startQueue(session, situation) {
  for (const message of swallowed(session, situation).reverse()) session.park("next-turn", message, "first");
  wakeQueue(session);
}
function send(session, situation, planned) {
  const { turn, ledger } = situation.history;
  const after = turn?.number ?? 0;
  removeWhere(session, (message) => message.from === "goal" || isContinue(message));
  if (planned.action === "continue") {
    const waiting = ledger.undelivered && session.findMessage(ledger.undelivered.id);
    const text = continueText(situation, planned);
    const message = waiting ?? session.notice(continueId(session.id, after), text, noticeSummary(planned));
    sendFirst(session, message);
    return `injected\u300C${situation.settings.promptText}\u300Dinject#${message.id}`;
  }
  const news = newsFor(situation).join("\n\n");
  if (news) {
    session.remove(noteId(session.id, after));
    session.park("next-step", session.notice(noteId(session.id, after), news, noticeSummary(planned)));
  }
  if (planned.action === "rearm-goal") {
    session.rearmGoal();
    return `re-armed goal#${situation.history.goal?.id}`;
  }
  const messages = swallowed(session, situation);
  const last = messages.at(-1);
  if (!last) throw new Error("the log no longer holds the message to repeat");
  for (const message of messages.slice(0, -1)) session.park("next-step", message);
  sendFirst(session, last);
  return `repeated ${messages.map(({ id }) => `message#${id}`).join(" ")}`;
}
function restore(session, situation, how) {
  const { history, note } = situation;
  const admitted = session.events(0).flatMap((event) => event.type === "message" ? event.message : []);
  const requeue = how === "wake" && !situation.running;
  const safe = [...admitted, ...history.turn?.claimed ?? [], ...requeue ? [] : queuedIn(history.inbox)];
  const safeIds = new Set(safe.map(({ id }) => id));
  const owed = (note.dropped?.messages ?? []).filter(({ message }) => !safeIds.has(message.id));
  if (how === "park") {
    const first = swallowed(session, situation).map((message) => ({ list: "next-turn", message }));
    for (const { list, message } of [...first, ...owed].reverse()) session.park(list, message, "first");
    return first.length + owed.length;
  }
  for (const { message } of owed) session.remove(message.id);
  for (const { list, message } of owed) {
    if (list === "next-turn" || toMessageRef(message).from === "person") session.send(list, message);
    else session.park(list, message);
  }
  return owed.length;
}

// src/core/question.ts
import { z } from "zod";
var option = z.object({ label: z.string(), description: z.string().optional() });
var asked = z.union([
  z.object({ questions: z.array(z.object({ question: z.string(), options: z.array(option).optional() })) }),
  z.object({ plan: z.string() })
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

// src/recovery/status.ts
function statusOf(situation, planned) {
  const { history, settings, note, now, running } = situation;
  const { wait } = judgeTurn(history, settings, note);
  const status = {
    sessionId: history.header.id,
    state: running ? "running" : planned.state,
    code: planned.code,
    reason: describePlan(planned, now) + (settings.dryRun && planned.action !== "none" ? " (dryRun: nothing is done)" : ""),
    detail: planned.detail,
    action: planned.action,
    dueAt: planned.action === "none" ? void 0 : planned.dueAt,
    failureClass: history.turn && failureOf(history.turn, settings)?.class,
    waitingFor: wait && waitingText(wait)
  };
  return Object.fromEntries(Object.entries(status).filter(([, value]) => value !== void 0));
}
function unreadableStatus(sessionId, detail) {
  const reason = inWords({ code: "unreadable", detail });
  return { sessionId, state: "unreadable", code: "unreadable", reason, detail, action: "none" };
}

// src/recovery/delivery.ts
var HOST_CALL_MS = 2 * MINUTE;
var hasErrand = (situation, planned) => isDue(planned, situation.now) || isGoalStuck(situation) || restorationOf(situation, planned) !== void 0;
var Delivery = class {
  #unflushed = /* @__PURE__ */ new Set();
  #env;
  #inspector;
  #announcer;
  constructor(env, inspector, announcer) {
    this.#env = env;
    this.#inspector = inspector;
    this.#announcer = announcer;
  }
  needsFlush(id) {
    return this.#unflushed.has(id) && !!this.#env.host.live(id);
  }
  async deliver(seen, planner, onSent) {
    const { host, notes, signal } = this.#env;
    const { id } = seen.history.header;
    if (!host.live(id)) {
      const declined = await this.#load(seen, planner);
      if (declined) return { situation: declined, planned: planner(declined), sent: false };
    }
    const inspected = await this.#inspector.inspect(id);
    signal.throwIfAborted();
    const session = host.live(id);
    if (!session) throw new Error("the host unloaded the session again");
    const situation = this.#inspector.lookAgain(inspected);
    const planned = planner(situation);
    const sent = this.#sendIfDue(session, situation, planned);
    if (sent) onSent?.();
    const after = sent ? this.#inspector.lookAgain(situation) : situation;
    if (isGoalStuck(after)) startQueue(session, after);
    const restoration = restorationOf(after, planned);
    const restored = restoration ? restore(session, after, restoration) : 0;
    if (restored > 0) this.#env.journal.say(`restored ${restored} queued message(s) session=${id}`);
    this.#unflushed.add(id);
    await withDeadline(this.#env, HOST_CALL_MS, () => session.flush());
    signal.throwIfAborted();
    this.#unflushed.delete(id);
    if (restoration) notes.update(id, { dropped: void 0 });
    return { situation, planned, sent };
  }
  /** Wakes a stored session, or gives the situation that speaks against it. */
  async #load(seen, planner) {
    const { host, claims, signal } = this.#env;
    const { id } = seen.history.header;
    if (!await claims.acquire(id)) return { ...seen, elsewhere: "loaded" };
    try {
      const confirmed = await withDeadline(this.#env, HOST_CALL_MS, (call) => this.#inspector.confirm(seen, call));
      if (!hasErrand(confirmed, planner(confirmed))) return confirmed;
      await withDeadline(this.#env, HOST_CALL_MS, () => host.wake(id));
      return void 0;
    } catch (error) {
      if (error instanceof SessionHeld) return { ...seen, elsewhere: "loaded" };
      throw error;
    } finally {
      if (!host.live(id) && !signal.aborted) claims.release(id);
    }
  }
  #sendIfDue(session, situation, planned) {
    if (!isDue(planned, situation.now)) return false;
    const turn = situation.history.turn?.number ?? 0;
    if (planned.code === "slow-retry") {
      this.#env.notes.update(session.id, { slowAfterTurns: [...slowTurns(situation), turn] });
    }
    const status = statusOf(situation, planned);
    this.#announcer.decided(status, turn);
    this.#announcer.sent(status, send(session, situation, planned));
    return true;
  }
};

// src/recovery/relatives.ts
var DEEPEST = 32;
async function rootOf(catalog, header) {
  let current = header;
  for (let depth = 0; current?.subagent && depth < DEEPEST; depth++) {
    const parent = current.parent;
    current = parent ? (await catalog.entry(parent).catch(() => void 0))?.header : void 0;
  }
  return current?.subagent ? void 0 : current?.id;
}
async function cutChildrenOf(env, catalog, id, staleWillDo) {
  const { host, notes, settings, clock } = env;
  const oldest = clock.now() - settings.scanWindowMs;
  const children = [];
  for (const { header, ending, activeAt } of catalog.entries()) {
    if (!header.subagent || ending?.kind === "completed" || activeAt < oldest || host.live(header.id)) continue;
    if (await rootOf(catalog, header) !== id) continue;
    const history = await catalog.history(header.id, { staleWillDo }).catch(() => void 0);
    const note = notes.session(header.id);
    if (history?.turn && wasCutOff(history.turn, note) && judgeTurn(history, settings, note).code !== "stopped") {
      children.push({ id: header.id, at: history.turn.activeAt });
    }
  }
  return children;
}
async function successorOf({ host, notes, clock }, catalog, { header, turn, person }) {
  if (!turn) return void 0;
  const failedUnwatched = turn.ending?.kind === "error" && turn.activeAt < notes.firstRunAt(clock.now());
  const mayReplace = (other) => other.parent === header.id && other.createdAt >= (person?.at ?? 0) || failedUnwatched && other.cwd !== void 0 && other.cwd === header.cwd;
  const stored = catalog.entries().filter(({ writtenAt }) => writtenAt > turn.activeAt);
  const others = new Map([...stored, ...host.liveSessions()].map((other) => [other.header.id, other.header]));
  for (const [id, other] of others) {
    if (id === header.id || other.subagent || !mayReplace(other)) continue;
    if (await catalog.wasPromptedAfter(id, turn.activeAt).catch(() => false)) return id;
  }
  return void 0;
}

// src/recovery/finder.ts
var PRUNE_EVERY_MS = 6 * HOUR;
var Finder = class {
  #env;
  #catalog;
  #announcer;
  #found;
  #scanned = false;
  #prunedAt = -Infinity;
  #lastFailure;
  constructor(env, catalog, announcer, found) {
    this.#env = env;
    this.#catalog = catalog;
    this.#announcer = announcer;
    this.#found = found;
  }
  /** Resolves once every recent tail has been read, so that no parent is resumed before its children are known. */
  async look() {
    const { settings, clock, journal, signal } = this.#env;
    let candidates = [];
    try {
      candidates = await this.#scan();
      this.#lastFailure = void 0;
    } catch (error) {
      signal.throwIfAborted();
      if (this.#lastFailure !== causeOf(error)) journal.failed("the scan failed and will be tried again", error);
      this.#lastFailure = causeOf(error);
    }
    detach(this.#env, "the scan failed", async () => {
      const again = settings.liveWatch || this.#lastFailure !== void 0;
      try {
        for (const id of candidates) await this.#handOver(id);
        if (clock.now() - this.#prunedAt >= PRUNE_EVERY_MS) await this.#prune();
      } finally {
        const poll = () => detach(this.#env, "the poll failed", () => this.look());
        if (again) clock.at(clock.now() + settings.pollIntervalMs, poll);
      }
    });
  }
  async #scan() {
    const { settings, host } = this.#env;
    const { scanMode, targetSessionId: target } = settings;
    if (!scanMode && !target || !host.canServeStored()) return [];
    const findings = await this.#catalog.refresh();
    const first = !this.#scanned;
    this.#scanned = true;
    if (target) return first || findings.candidates.includes(target) ? [target] : [];
    if (first) this.#report(findings);
    return findings.candidates;
  }
  /** The whole reads take turns, so that the newest session is also the first to be resumed. */
  async #handOver(id) {
    const entry = await this.#catalog.entry(id).catch(() => void 0);
    const root = entry?.header.subagent ? await rootOf(this.#catalog, entry.header) : id;
    if (!root) return;
    if (!this.#env.host.live(root)) await this.#catalog.history(root, { staleWillDo: true }).catch(() => void 0);
    this.#found(root);
  }
  #report({ candidates, ruledOut, old }) {
    const counts = `${candidates.length} to look at, ${ruledOut.length} that need nothing, ${old} too old`;
    this.#env.journal.say(`scanned ${candidates.length + ruledOut.length + old} stored sessions: ${counts}`);
    for (const { header, ending } of ruledOut) {
      if (!ending || ending.kind === "completed" || header.subagent) continue;
      const why = finalReason(ending);
      this.#announcer.decided({ sessionId: header.id, state: "settled", action: "none", ...why, reason: inWords(why) });
    }
  }
  async #prune() {
    const { settings, clock, notes, claims, host } = this.#env;
    const now = this.#prunedAt = clock.now();
    const recent = this.#catalog.entries().filter(({ activeAt }) => now - activeAt < horizonMs(settings));
    const inUse = /* @__PURE__ */ new Set([...recent.map(({ header }) => header.id), settings.targetSessionId]);
    notes.prune(now, horizonMs(settings), (id) => inUse.has(id) || !!host.live(id));
    await claims.prune(horizonMs(settings), () => new Promise((resolve) => clock.at(clock.now(), resolve)));
  }
};

// src/recovery/other-writers.ts
var OWNER_RETURNS_WITHIN_MS = 30 * SECOND;
var OtherWriters = class {
  /** When each session was last seen under another live process's claim. */
  #seenHeld = /* @__PURE__ */ new Map();
  /** For each session, the time of a row that was seen to lie in the future. */
  #excused = /* @__PURE__ */ new Map();
  #env;
  constructor(env) {
    this.#env = env;
  }
  async isClaimed(id) {
    const claimed = await this.#env.claims.isHeldElsewhere(id);
    if (claimed) this.#seenHeld.set(id, this.#env.clock.now());
    return claimed;
  }
  /** Whether a claimant that was alive after `readyAt` has only just died. */
  isOwnerExpected(id, writtenAt, readyAt) {
    const { claims, clock } = this.#env;
    const lastSign = Math.max(this.#seenHeld.get(id) ?? 0, writtenAt);
    const lapsedAt = lastSign > readyAt ? claims.lapsedAt(id) : 0;
    return lapsedAt >= lastSign && lapsedAt <= clock.now() && clock.now() < lapsedAt + OWNER_RETURNS_WITHIN_MS;
  }
  /** Whether a write at `time` came from a process that keeps no record. */
  isStranger(id, time) {
    const { startedAt, claims, clock } = this.#env;
    if (time > clock.now()) this.#excused.set(id, time);
    return time > Math.max(startedAt, this.#excused.get(id) ?? 0) && time > claims.lapsedAt(id);
  }
};

// src/recovery/inspector.ts
var earlierTurnTime = ({ turn }) => turn?.reloaded ? turn.activeAt : 0;
var Inspector = class {
  #env;
  #view;
  #catalog;
  #scope;
  #others;
  constructor(env, view, catalog, scope) {
    this.#env = env;
    this.#view = view;
    this.#catalog = catalog;
    this.#scope = scope;
    this.#others = new OtherWriters(env);
  }
  /** With `staleWillDo`, a log that another process writes is not read again. */
  async inspect(id, { staleWillDo = false } = {}) {
    const claimed = await this.#others.isClaimed(id);
    const session = this.#env.host.live(id);
    let history = session && this.#view.history(session);
    const writtenAt = history ? earlierTurnTime(history) : (await this.#catalog.entry(id)).writtenAt;
    let written = !claimed && this.#others.isStranger(id, writtenAt);
    history ??= await this.#catalog.history(id, { staleWillDo: staleWillDo && (claimed || written) });
    const children = await cutChildrenOf(this.#env, this.#catalog, id, claimed || written);
    const cutChildren = children.filter((child) => !this.#others.isStranger(id, child.at));
    written ||= !session && cutChildren.length < children.length;
    const held = claimed || !session && this.#others.isOwnerExpected(id, writtenAt, this.#view.readyAt);
    const elsewhere = held ? "loaded" : written ? "written" : void 0;
    const situation = this.lookAgain({ ...this.#view.ofStored(history), cutChildren, elsewhere });
    if (plan(situation).action === "none") return situation;
    return { ...situation, movedOnTo: await successorOf(this.#env, this.#catalog, situation.history) };
  }
  /** The same, with the history as the host reads it. The host is the authority. */
  async confirm(situation, signal) {
    const { header, events } = await this.#env.host.read(situation.history.header.id, signal);
    const history = foldEvents(startHistory(header), events, this.#env.settings);
    const written = this.#others.isStranger(header.id, events.at(-1)?.time ?? 0);
    return this.lookAgain({
      ...situation,
      history,
      elsewhere: situation.elsewhere ?? (written ? "written" : void 0)
    });
  }
  /** Brings up to date, with no `await`, all that can change from one tick to the next. */
  lookAgain(situation) {
    const { host, notes } = this.#env;
    const { id } = situation.history.header;
    const session = host.live(id);
    const fresh = session ? this.#view.of(session) : this.#view.ofStored(situation.history);
    const { route } = fresh.history;
    return {
      ...situation,
      ...fresh,
      route: route && notes.route(route),
      archived: host.isArchived(id),
      providerMissing: !!route && !host.hasProvider(route.provider),
      unwatched: !this.#scope.covers(fresh)
    };
  }
};

// src/recovery/live-view.ts
var LiveView = class {
  /** Nothing is due before the host is ready. */
  readyAt = Infinity;
  #folds = /* @__PURE__ */ new WeakMap();
  #env;
  constructor(env) {
    this.#env = env;
  }
  /** Folds only the events that are new since the last call. */
  history(session) {
    const { history, position } = this.#folds.get(session) ?? { history: startHistory(session.header), position: 0 };
    const events = session.events(position);
    const folded = foldEvents(history, events, this.#env.settings);
    this.#folds.set(session, { history: folded, position: position + events.length });
    return folded;
  }
  ofStored(history) {
    const { settings, clock, claims, host, notes } = this.#env;
    return {
      history,
      settings,
      now: clock.now(),
      host: { process: claims.process, profile: host.profile, readyAt: this.readyAt },
      note: notes.session(history.header.id)
    };
  }
  of(session) {
    return {
      ...this.ofStored(this.history(session)),
      loaded: true,
      running: session.isRunning(),
      goalArmed: session.isGoalArmed()
    };
  }
};

// src/recovery/queue-keeper.ts
function keepQueueInOrder(env, view, session, message) {
  const queued = toMessageRef(message);
  if (env.settings.dryRun || queued.from === "us") return;
  const situation = view.of(session);
  withdrawOvertaken(session, situation.history);
  if (!overtakesOwed(situation, queued)) return;
  restore(session, situation, "park");
  detach(env, `${session.id} could not be flushed`, async () => {
    await session.flush();
    if (!env.signal.aborted) env.notes.update(session.id, { dropped: void 0 });
  });
}
function forgetDeleted(env, view, session, { id }) {
  detach(env, `${session.id} could not be noted`, () => {
    if (env.host.live(session.id) !== session) return;
    const { history, note } = view.of(session);
    const wasMoved = [...queuedIn(history.inbox), ...history.turn?.claimed ?? []].some((kept) => kept.id === id);
    if (!note.dropped || wasMoved) return;
    const messages = note.dropped.messages.filter(({ message }) => message.id !== id);
    env.notes.update(session.id, { dropped: messages.length > 0 ? { ...note.dropped, messages } : void 0 });
  });
}

// src/recovery/pacing.ts
var LONGEST_HELD_WAIT_MS = 5 * MINUTE;
var Pacing = class {
  #tries = /* @__PURE__ */ new Map();
  #held = /* @__PURE__ */ new Map();
  #slots = /* @__PURE__ */ new Map();
  #settings;
  #lastSlot = -Infinity;
  constructor(settings) {
    this.#settings = settings;
  }
  /** A try that worked counts too: if the same turn is due again, it did not take, and must not spin. */
  tried(id, turn, now) {
    const { count, since } = this.#triesAt(id, turn) ?? { count: 0, since: now };
    this.#tries.set(id, { turn, count: count + 1, since, nextAt: now + Math.min(SECOND * 2 ** count, MINUTE) });
    this.#held.delete(id);
    this.leave(id);
    return this.nextTry(id, turn);
  }
  /** A lock that another process holds is no failed try. The longer it has been held, the less often we ask. */
  foundHeld(id, now, spreadMs) {
    const since = this.#held.get(id)?.since ?? now;
    const nextAt = now + Math.min(Math.max(now - since, SECOND), LONGEST_HELD_WAIT_MS) + spreadMs;
    this.#held.set(id, { since, nextAt });
    this.leave(id);
    return nextAt;
  }
  /** When to ask again for a session that was found held, if it was. */
  heldUntil(id) {
    return this.#held.get(id)?.nextAt;
  }
  /** Infinity once the tries have gone on for `maxWaitMs`. */
  nextTry(id, turn) {
    const tries = this.#triesAt(id, turn);
    if (!tries) return 0;
    return tries.nextAt - tries.since > this.#settings.maxWaitMs ? Infinity : tries.nextAt;
  }
  /** Keeps the session's place in the line until it is tried or leaves. */
  slot(id, now) {
    const slot = this.#slots.get(id) ?? Math.max(now, this.#lastSlot + this.#settings.resumeSpacingMs);
    if (!this.#slots.has(id)) this.#lastSlot = slot;
    this.#slots.set(id, slot);
    return slot;
  }
  leave(id) {
    this.#slots.delete(id);
  }
  #triesAt(id, turn) {
    const tries = this.#tries.get(id);
    return tries?.turn === turn ? tries : void 0;
  }
};

// src/recovery/prober.ts
var PROBE_DEADLINE_MS = MINUTE;
var LONGEST_INTERVAL_MS = 5 * MINUTE;
var BAD_PARAMETERS = /^(INVALID_REQUEST|UNSUPPORTED_|HTTP_422)/;
var Prober = class {
  #watches = /* @__PURE__ */ new Map();
  #env;
  #onAnswer;
  constructor(env, onAnswer) {
    this.#env = env;
    this.#onAnswer = onAnswer;
  }
  /** Makes the session wait on `route`, or on none. */
  assign(id, route) {
    const wanted = route && JSON.stringify([route.provider, route.model]);
    for (const [key, watch2] of this.#watches) {
      if (key === wanted || !watch2.waiting.delete(id) || watch2.waiting.size > 0) continue;
      watch2.cancel?.();
      this.#watches.delete(key);
    }
    if (!route || !wanted) return;
    const running = this.#watches.get(wanted);
    if (running) return void running.waiting.add(id);
    const watch = { route, waiting: /* @__PURE__ */ new Set([id]), intervalMs: this.#env.settings.probeIntervalMs };
    this.#watches.set(wanted, watch);
    this.#probeSoon(wanted, watch);
  }
  #probeSoon(key, watch) {
    detach(this.#env, "could not probe", () => this.#probe(key, watch));
  }
  async #probe(key, watch) {
    const { host, clock, signal } = this.#env;
    const failure = await withDeadline(this.#env, PROBE_DEADLINE_MS, (call) => host.probe(watch.route, call)).catch(
      (error) => ({ code: "TIMEOUT", message: causeOf(error) })
    );
    if (signal.aborted || this.#watches.get(key) !== watch) return;
    const down = failure && !this.#refusesParameters(failure) ? failure : void 0;
    this.#record(watch.route, down);
    if (down) {
      watch.cancel = clock.at(clock.now() + watch.intervalMs, () => this.#probeSoon(key, watch));
      watch.intervalMs = Math.max(watch.intervalMs, Math.min(watch.intervalMs * 2, LONGEST_INTERVAL_MS));
      return;
    }
    this.#watches.delete(key);
    watch.waiting.forEach((id) => this.#onAnswer(id));
  }
  /** Some models will not write as little as one token. Saying so is an answer. */
  #refusesParameters(failure) {
    const badRequest = failure.status === 400 || failure.status === 422 || BAD_PARAMETERS.test(failure.code ?? "");
    return badRequest && classifyFailure(failure, { rules: this.#env.settings.failureRules }).class === "permanent";
  }
  #record(route, down) {
    const { notes, clock, journal } = this.#env;
    const known = notes.route(route);
    const name2 = oneLine(`${route.provider}/${route.model}`);
    if (down) {
      if (known?.down) return;
      notes.setRoute({ ...known, ...route, down: true });
      return journal.say(`probe ${name2}: down (${describeFailure(down)})`);
    }
    const now = clock.now();
    notes.setRoute({ ...route, down: false, answeredAt: now, recoveredAt: known?.down ? now : known?.recoveredAt });
    journal.say(`probe ${name2}: answered`);
  }
};

// src/recovery/reviewer.ts
var Reviewer = class {
  /** The sessions under review, and whether each must be looked at once more. */
  #reviewing = /* @__PURE__ */ new Map();
  #timers = /* @__PURE__ */ new Map();
  #lastFailure = /* @__PURE__ */ new Map();
  #lackingProvider = /* @__PURE__ */ new Set();
  #env;
  #parts;
  #pacing;
  #prober;
  constructor(env, parts) {
    this.#env = env;
    this.#parts = parts;
    this.#pacing = new Pacing(env.settings);
    this.#prober = new Prober(env, (id) => this.consider(id));
  }
  /** One review of a session at a time. Calls that come during it are answered by one more. */
  consider(id) {
    if (this.#reviewing.has(id)) return void this.#reviewing.set(id, true);
    this.#reviewing.set(id, true);
    detach(this.#env, `${id} could not be reviewed`, async () => {
      try {
        while (this.#reviewing.get(id) && !this.#env.signal.aborted) {
          this.#reviewing.set(id, false);
          this.#reviewAt(id, await this.#review(id));
        }
      } finally {
        this.#reviewing.delete(id);
      }
    });
  }
  providersChanged() {
    this.#lackingProvider.forEach((id) => this.consider(id));
  }
  /** The plan, unless it is known that it cannot be delivered. */
  planFor(situation) {
    const planned = plan(situation);
    const { history, now, loaded } = situation;
    const { id } = history.header;
    if (!isDue(planned, now)) return planned;
    const none = { state: planned.state, action: "none" };
    const recheckAt = this.#pacing.heldUntil(id) ?? 0;
    if (!loaded && recheckAt > now) return { ...none, code: "loaded-elsewhere", recheckAt };
    const givenUp = this.#pacing.nextTry(id, history.turn?.number) === Infinity;
    return givenUp ? { ...none, code: "send-failed", detail: this.#lastFailure.get(id) } : planned;
  }
  #reviewAt(id, time) {
    this.#timers.get(id)?.();
    this.#timers.delete(id);
    if (time === Infinity) return;
    const cancel = this.#env.clock.at(time, () => this.consider(id));
    this.#timers.set(id, cancel);
  }
  /** Gives the time of the next review. */
  async #review(id) {
    const { inspector, delivery, announcer } = this.#parts;
    const { settings, signal } = this.#env;
    let turn;
    try {
      const situation = inspector.lookAgain(await inspector.inspect(id, { staleWillDo: true }));
      signal.throwIfAborted();
      turn = situation.history.turn?.number;
      const planned = this.planFor(situation);
      const asksAgain = isDue(planned, situation.now) && this.#pacing.heldUntil(id) !== void 0;
      if (!asksAgain) announcer.decided(statusOf(situation, planned), turn);
      if (settings.dryRun) return Infinity;
      if (!hasErrand(situation, planned) && !delivery.needsFlush(id)) return this.#rest(situation, planned);
      this.#prober.assign(id, void 0);
      const nextTry = this.#pacing.nextTry(id, turn);
      const notBefore = nextTry > situation.now || situation.running ? nextTry : this.#pacing.slot(id, situation.now);
      if (notBefore > situation.now) return notBefore;
      return this.#after(await delivery.deliver(situation, plan), turn);
    } catch (error) {
      return signal.aborted ? Infinity : this.#failed(id, turn, error);
    }
  }
  #after({ situation, planned, sent }, turn) {
    const { id } = situation.history.header;
    const now = this.#env.clock.now();
    this.#lastFailure.delete(id);
    if (!sent) this.#parts.announcer.decided(statusOf(situation, planned), turn);
    if (situation.elsewhere === "loaded") {
      return this.#pacing.foundHeld(id, now, stableHash(`${now}:${situation.host.process}`) % 1e3);
    }
    const again = this.#pacing.tried(id, turn, now);
    return sent ? again : this.#rest(situation, planned);
  }
  #failed(id, turn, error) {
    const { journal, clock } = this.#env;
    this.#prober.assign(id, void 0);
    if (error instanceof UnreadableLog) {
      this.#parts.announcer.decided(unreadableStatus(id, error.message));
      return Infinity;
    }
    if (this.#lastFailure.get(id) !== causeOf(error)) journal.failed(`${id} will be tried again`, error);
    this.#lastFailure.set(id, causeOf(error));
    const again = this.#pacing.tried(id, turn, clock.now());
    if (again === Infinity && turn !== void 0) this.#reviewing.set(id, true);
    return again;
  }
  /** Sets up whatever waits when nothing is due: a probe, a timer, or nothing at all. */
  #rest(situation, planned) {
    const { now, history, settings } = situation;
    const { id } = history.header;
    this.#pacing.leave(id);
    const probing = planned.action === "probe" && planned.dueAt <= now;
    this.#prober.assign(id, probing ? history.route : void 0);
    if (situation.providerMissing) this.#lackingProvider.add(id);
    else this.#lackingProvider.delete(id);
    if (planned.action !== "none") return probing ? planned.until : planned.dueAt;
    if (planned.recheckAt) return planned.recheckAt;
    if (situation.running || situation.goalArmed || planned.code === "just-sent") return Infinity;
    if (now < actsFrom(situation)) return actsFrom(situation);
    const session = this.#env.host.live(id);
    if (session && !whyNotServed(situation)) withdrawAll(session);
    this.#parts.scope.cameToRest(id);
    return situation.elsewhere === "loaded" && settings.liveWatch ? now + settings.pollIntervalMs : Infinity;
  }
};

// src/recovery/scope.ts
var Scope = class {
  /** With `liveWatch` off, the sessions whose boot recovery is not over. */
  #bootWork = /* @__PURE__ */ new Set();
  #settings;
  constructor(settings) {
    this.#settings = settings;
  }
  found(id) {
    if (!this.#settings.liveWatch && this.#isScanned(id)) this.#bootWork.add(id);
  }
  cameToRest(id) {
    this.#bootWork.delete(id);
  }
  follows(id) {
    return this.#settings.liveWatch || this.#bootWork.has(id);
  }
  covers({ history: { header, turn }, loaded, host }) {
    if (!loaded && !this.#isScanned(header.id)) return false;
    const failedSinceBoot = turn?.ending?.kind === "error" && turn.activeAt > host.readyAt;
    return this.#settings.liveWatch || this.#bootWork.has(header.id) && !failedSinceBoot;
  }
  #isScanned(id) {
    return this.#settings.scanMode || this.#settings.targetSessionId === id;
  }
};

// src/core/note-keeping.ts
function ranNote(situation) {
  const { history, note, host } = situation;
  const { turn } = history;
  const ranHere = turn && !turn.reloaded;
  return ranHere && (!note.ran || isDrivenElsewhere(situation)) ? { profile: host.profile, turn: turn.number } : note.ran;
}
function goalNote(situation) {
  const { history, settings, note, host } = situation;
  const goal = revivableGoal(situation);
  if (!goal) return void 0;
  const noted = note.goal?.id === goal.id ? note.goal : void 0;
  if (situation.goalArmed) return { id: goal.id, armedBy: host.process, exitedLoad: noted?.exitedLoad };
  if (isDrivenElsewhere(situation)) return history.turn?.reloaded ? note.goal : void 0;
  if (!history.turn?.ending) return noted;
  const { state, trouble } = judgeTurn(history, settings, note);
  if (isCancelled(history.turn, note) || state === "settled" && !trouble) return void 0;
  if (noted && trouble?.kind === "failure") return { ...noted, failed: true };
  return isGoalOwed(situation) ? noted ?? { id: goal.id, armedBy: "unknown" } : void 0;
}
function nextNote(situation) {
  const { history, note, host } = situation;
  const { turn, hidden, ledger } = history;
  const current = (turn?.stepped || turn?.ending ? turn : hidden)?.number ?? 0;
  const holds = (noted) => noted !== void 0 && noted >= current;
  const { exit, restart } = note;
  const slow = note.slowAfterTurns?.filter((after) => after >= (ledger.troubleSince?.turn ?? Infinity));
  return {
    ...note,
    ran: ranNote(situation),
    goal: goalNote(situation),
    exit: holds(exit?.turn) ? exit : void 0,
    restart: restart?.process === host.process || restart?.byTool && holds(restart.turn) ? restart : void 0,
    outputTurn: holds(note.outputTurn) ? note.outputTurn : void 0,
    cancelledTurn: holds(note.cancelledTurn) ? note.cancelledTurn : void 0,
    slowAfterTurns: slow?.length ? slow : void 0
  };
}

// src/recovery/tracker.ts
var Tracker = class {
  /** Sessions whose output has been seen since their last change, so that a token costs one lookup. */
  #streaming = /* @__PURE__ */ new WeakSet();
  #env;
  #view;
  constructor(env, view) {
    this.#env = env;
    this.#view = view;
  }
  observe({ type, session }) {
    if (type === "output") return this.#noteOutput(session);
    if (type === "unloaded") return this.#env.claims.leave(session.id);
    if (type === "loaded") this.#env.claims.hold(session.id);
    this.#streaming.delete(session);
    detach(this.#env, `${session.id} could not be noted`, () => this.#updateNote(session));
    if (type === "turn-ended") detach(this.#env, `${session.id} could not be flushed`, () => session.flush());
  }
  #updateNote(session) {
    const { host, notes } = this.#env;
    if (host.live(session.id) === session) notes.update(session.id, nextNote(this.#view.of(session)));
  }
  #noteOutput(session) {
    if (this.#streaming.has(session)) return;
    this.#streaming.add(session);
    const { turn } = this.#view.history(session);
    if (turn?.ours && !turn.output) this.#env.notes.update(session.id, { outputTurn: turn.number });
  }
};

// src/recovery/recovery.ts
var DOUBLE_CLICK_MS = SECOND;
var Recovery = class {
  view;
  #requestedAt = /* @__PURE__ */ new Map();
  #env;
  #tracker;
  #announcer;
  #whenStarted;
  #markStarted;
  #started;
  /** Own state is kept from this moment. Nothing is sent before `start`. */
  constructor(env, emit) {
    this.#env = env;
    this.view = new LiveView(env);
    this.#tracker = new Tracker(env, this.view);
    this.#announcer = new Announcer(env, emit);
    this.#whenStarted = new Promise((resolve) => this.#markStarted = resolve);
    env.notes.firstRunAt(env.clock.now());
    env.host.watch((signal) => env.signal.aborted || this.#observe(signal));
    for (const session of env.host.liveSessions()) this.#observe({ type: "loaded", session });
  }
  async start(readyAt, store) {
    const env = this.#env;
    this.view.readyAt = readyAt;
    const catalog = new Catalog(env, store);
    const scope = new Scope(env.settings);
    const inspector = new Inspector(env, this.view, catalog, scope);
    const announcer = this.#announcer;
    const parts = { inspector, announcer, scope, delivery: new Delivery(env, inspector, announcer) };
    const reviewer = new Reviewer(env, parts);
    function found(id) {
      scope.found(id);
      reviewer.consider(id);
    }
    await new Finder(env, catalog, announcer, found).look();
    this.#markStarted(this.#started = { ...parts, reviewer });
    for (const { id, header } of env.host.liveSessions()) if (!header.subagent) found(id);
  }
  async status(id) {
    const { inspector, reviewer } = await this.#whenStarted;
    try {
      const situation = await inspector.inspect(id);
      return statusOf(situation, reviewer.planFor(situation));
    } catch (error) {
      if (error instanceof UnreadableLog) return unreadableStatus(id, error.message);
      throw error;
    }
  }
  /** A person's request is in the log already, where it has reset the guards. Another plugin's resets nothing. */
  async resumeNow(id, asker) {
    const { inspector, delivery } = await this.#whenStarted;
    const planner = (situation2) => {
      const planned2 = planOnRequest(situation2);
      const code = planned2.action === "none" ? void 0 : this.#refusalOf(situation2, asker);
      return code ? { state: planned2.state, action: "none", code } : planned2;
    };
    const seen = await inspector.inspect(id);
    const first = planner(seen);
    const { situation, planned, sent } = first.action === "none" ? { situation: seen, planned: first, sent: false } : await delivery.deliver(seen, planner, () => this.#requestedAt.set(id, this.#env.clock.now()));
    const overtaken = asker === "person" && planned.code === "running" && situation.history.ledger.total > 0;
    return { ...statusOf(situation, planned), sent: sent || overtaken };
  }
  async cancel(id) {
    const { inspector, reviewer } = await this.#whenStarted;
    const { turn } = (await inspector.inspect(id)).history;
    if (turn) this.#env.notes.update(id, { cancelledTurn: turn.number });
    reviewer.consider(id);
    return this.status(id);
  }
  #refusalOf({ history, settings, elsewhere, now }, asker) {
    if (settings.dryRun) return "dry-run";
    if (now - (this.#requestedAt.get(history.header.id) ?? -Infinity) < DOUBLE_CLICK_MS) return "just-sent";
    if (asker === "person") return void 0;
    if (elsewhere) return "written-elsewhere";
    return isBudgetSpent(history.ledger, settings) ? "budget" : void 0;
  }
  #observe(signal) {
    if (signal.type === "providers-changed") return this.#started?.reviewer.providersChanged();
    if (signal.session.header.subagent) return;
    if (signal.type === "discarded") return forgetDeleted(this.#env, this.view, signal.session, signal.message);
    if (signal.type === "queued") return keepQueueInOrder(this.#env, this.view, signal.session, signal.message);
    this.#tracker.observe(signal);
    if (!this.#started || signal.type === "output") return;
    const { session, type } = signal;
    const { id } = session;
    const owes = type === "loaded" ? this.#env.notes.session(id).dropped : !session.isRunning() && session.queue()[0];
    if (this.#started.scope.follows(id) || owes) this.#started.reviewer.consider(id);
  }
};

// src/recovery/service.ts
function decisionEmitter(ctx, journal) {
  return (decision) => void Promise.resolve().then(() => ctx.parallel("autoresume/decision", decision)).catch((error) => {
    journal.failed(
      "a listener of autoresume/decision failed",
      error instanceof AggregateError ? error.errors[0] : error
    );
  });
}
function provideService(ctx, recovery) {
  const service2 = {
    status: (id) => recovery.status(id),
    resumeNow: (id) => recovery.resumeNow(id, "plugin"),
    cancel: (id) => recovery.cancel(id)
  };
  ctx.provide("autoresume", service2);
}

// src/recovery/store.ts
import { statSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as giveWay } from "node:timers/promises";

// src/log/tail.ts
var LINE_END = Buffer.of(NEWLINE);
function lineStart(log, bodyStart, end) {
  const floor = Math.max(bodyStart, end - LIMITS.rowBytes - 1);
  const found = log.lastIndexOf(LINE_END, floor, end);
  if (found < 0 && floor > bodyStart) throw rowTooLong();
  return found < 0 ? bodyStart : found + 1;
}
async function visitLines(log, bodyStart, visit) {
  let turnEnded = false;
  for (let end = lineStart(log, bodyStart, log.size); end > bodyStart; await log.giveWay()) {
    const start = lineStart(log, bodyStart, end - 1);
    const row = parseRow(log.bytes(start, end));
    end = start;
    if (!row && turnEnded) throw new UnreadableLog(`the line at byte ${start} is not a JSON row`);
    if (!row) continue;
    const event = toEvent(row);
    if (visit(event)) return;
    turnEnded ||= event.type === "turn-end";
  }
}
async function visitFrame(log, frame, visit) {
  const eventOf = (line) => {
    const row = parseRow(line);
    if (!row) throw badFrame(frame.start, "holds a line that is not a JSON row");
    return toEvent(row);
  };
  if (isShort(frame)) return shortFrameLines(log, frame).findLastIndex((line) => visit(eventOf(line))) >= 0;
  const events = [];
  await streamFrameLines(log, frame, (line) => events.push(eventOf(line)));
  for (const event of events.reverse()) {
    if (visit(event)) return true;
    await log.giveWay();
  }
  return false;
}
async function framesBefore(log, bodyStart, end) {
  const frames = [];
  for (let at = bodyStart; at < end; await log.giveWay()) {
    const frame = frameAt(log, at);
    if (end < log.size && (!frame || frame.end > end)) throw badFrame(at, "is damaged");
    if (!frame) break;
    frames.push(frame);
    at = frame.end;
  }
  return frames;
}
async function visitFrames(log, bodyStart, visit) {
  for (let end = log.size; end > bodyStart; ) {
    const last = frameEndingAt(log, bodyStart, end);
    for (const frame of last ? [last] : (await framesBefore(log, bodyStart, end)).reverse()) {
      if (await visitFrame(log, frame, visit)) return;
      await log.giveWay();
    }
    end = last?.start ?? bodyStart;
  }
}
function readBackwards(path, visit, signal) {
  return withLog(path, signal, async (log) => {
    const { header, bodyStart } = readHeader(log);
    await (log.compressed ? visitFrames : visitLines)(log, bodyStart, (event) => visit(event, header));
    return header;
  });
}

// src/recovery/store.ts
var QUIET_PER_POLL = 100;
var LOOKS_PER_TICK = 100;
var stampOf = (log) => `${log.path}:${log.size}:${log.mtimeMs}`;
function fileStore(root, signal) {
  const projects = /* @__PURE__ */ new Map();
  const stamps = /* @__PURE__ */ new Map();
  const seen = /* @__PURE__ */ new Map();
  const active = /* @__PURE__ */ new Set();
  let rota = [];
  let booted = false;
  function newFolders() {
    return projectFolders(root).flatMap((project) => {
      const modifiedAt = statSync(project, { throwIfNoEntry: false })?.mtimeMs;
      if (projects.has(project) && projects.get(project) === modifiedAt) return [];
      projects.set(project, modifiedAt);
      return sessionFolders(project).filter((folder) => !stamps.has(folder));
    });
  }
  function look(folder) {
    const log = currentLog(folder);
    if (log) seen.set(log.id, log);
    return log;
  }
  function logOf(id) {
    const known = seen.get(id);
    if (known) return look(dirname(known.path));
    const folders = projectFolders(root).flatMap(sessionFolders);
    return folders.flatMap((folder) => stamps.get(folder) ? [] : look(folder) ?? []).find((log) => log.id === id);
  }
  function pathOf(id) {
    const log = seen.get(id) ?? logOf(id);
    if (!log) throw new UnreadableLog("the store has no log with this id");
    return log.path;
  }
  return {
    async changes() {
      if (rota.length === 0) rota = [...stamps.keys()];
      const folders = /* @__PURE__ */ new Set([...newFolders(), ...active, ...rota.splice(0, QUIET_PER_POLL)]);
      const changed = [];
      for (const [index, folder] of [...folders].entries()) {
        if (index % LOOKS_PER_TICK === LOOKS_PER_TICK - 1) await giveWay(void 0, { signal });
        const log = look(folder);
        const stamp = log && stampOf(log);
        if (stamps.has(folder) && stamps.get(folder) === stamp) continue;
        stamps.set(folder, stamp);
        if (booted) active.add(folder);
        if (log) changed.push({ id: log.id, modifiedAt: log.mtimeMs, stamp });
      }
      booted = true;
      return changed;
    },
    stamp(id) {
      const log = logOf(id);
      return log && stampOf(log);
    },
    read: async (id, start, step) => readLog(pathOf(id), start, step, signal),
    readBackwards: async (id, visit) => readBackwards(pathOf(id), visit, signal)
  };
}
function hostStore(host, now, signal) {
  const revisions = /* @__PURE__ */ new Map();
  return {
    async changes() {
      const changed = (await host.list(signal)).filter(({ id, revision }) => revisions.get(id) !== revision);
      for (const { id, revision } of changed) revisions.set(id, revision);
      return changed.map(({ id }) => ({ id, modifiedAt: now() }));
    },
    stamp: () => void 0,
    async read(id, start, step) {
      const { header, events } = await host.read(id, signal);
      return events.reduce(step, start(header));
    },
    async readBackwards(id, visit) {
      const { header, events } = await host.read(id, signal);
      events.findLast((event) => visit(event, header));
      return header;
    }
  };
}

// src/restart/hand-over.ts
var HandOver = class {
  #env;
  #recorder;
  /** The release of each session that is locked, while a hand-over is under way. */
  #locks;
  constructor(env, recorder) {
    this.#env = env;
    this.#recorder = recorder;
    env.host.watch((signal) => {
      if (signal.type === "queued" && this.#locks?.has(signal.session.id)) recorder.woken.add(signal.session.id);
    });
  }
  get underWay() {
    return this.#locks !== void 0;
  }
  /** Locks before its first `await`. If it does not exit, everything is released again. */
  async attempt(exit, force, stillWanted) {
    const { host, journal, settings } = this.#env;
    let exiting = false;
    try {
      if (!this.#lockIdle() && !force) return;
      await withDeadline(this.#env, MINUTE, () => Promise.all(host.liveSessions().map((session) => session.flush())));
      if (!stillWanted()) return;
      if (!this.#recorder.recordAhead()) throw new Error("the exit record could not be saved");
      journal.say(`restarting: exit code ${settings.restart.exitCode}`);
      exit(settings.restart.exitCode);
      exiting = true;
    } finally {
      if (!exiting) this.#release();
    }
  }
  /** Gives false when an agent that reads as idle is busy after all. */
  #lockIdle() {
    const locks = this.#locks = /* @__PURE__ */ new Map();
    const idle = this.#env.host.liveSessions().filter((session) => !session.isRunning());
    for (const session of idle) {
      const release = session.lock();
      if (release) locks.set(session.id, release);
    }
    return locks.size === idle.length;
  }
  #release() {
    this.#locks?.forEach((release) => release());
    this.#locks = void 0;
    this.#recorder.woken.clear();
  }
};

// src/restart/restart-control.ts
var CHECK_EVERY_MS = 500;
var RestartRefused = class extends Error {
};
var RestartControl = class {
  #env;
  #view;
  #handOver;
  #findExit;
  #pending;
  #cancelCheck;
  #reportAt = 0;
  constructor(env, view, recorder, findExit) {
    this.#env = env;
    this.#view = view;
    this.#handOver = new HandOver(env, recorder);
    this.#findExit = findExit;
    env.host.watch((signal) => {
      if (signal.type === "idle") this.#check();
    });
    for (const { id } of env.host.liveSessions()) {
      const { restart } = env.notes.session(id);
      if (restart?.process === env.claims.process && !env.settings.dryRun) this.#wait({ ...restart, session: id });
    }
  }
  request(session, { force = false, byTool = false }) {
    const { notes, claims, clock, settings, journal } = this.#env;
    if (settings.dryRun) throw new RestartRefused("dryRun is on.");
    if (!this.#findExit()) throw new RestartRefused("This host cannot be asked to exit.");
    if (this.#pending && (!force || this.#pending.force)) throw new RestartRefused(`${this.describe()}`);
    const { session: asker, ...restart } = this.#pending ? { ...this.#pending, force } : { session, process: claims.process, since: clock.now(), force, byTool, turn: 0 };
    if (!notes.update(asker, { restart })) {
      this.#withdraw(asker);
      throw new RestartRefused("The restart record could not be saved. The journal gives the cause.");
    }
    journal.say(`restart ${force ? "forced" : "requested"} by session=${session}`);
    this.#wait({ ...restart, session: asker });
  }
  /** Gives false when there was nothing to withdraw. */
  cancel() {
    if (!this.#pending || this.#env.signal.aborted) return false;
    this.#withdraw(this.#pending.session);
    this.#env.journal.say("restart withdrawn");
    return true;
  }
  describe() {
    if (!this.#pending) return void 0;
    const busy = this.#pending.force ? [] : this.#busy().map(({ id }) => id);
    const jobs = this.#env.host.liveSessions().reduce((sum, session) => sum + session.jobCount(), 0);
    return [
      `A restart has been pending since ${localTime(this.#pending.since)}.`,
      busy.length > 0 && `It waits for the running turns of ${busy.join(", ")}.`,
      jobs > 0 && `It will end ${jobs} background job(s).`
    ].filter(Boolean).join(" ");
  }
  #wait(pending) {
    this.#pending = pending;
    this.#reportAt = this.#env.clock.now() + this.#env.settings.restart.drainTimeoutMs;
    this.#checkLater();
  }
  #withdraw(session) {
    this.#pending = void 0;
    this.#cancelCheck?.();
    this.#env.notes.update(session, { restart: void 0 });
  }
  #checkLater() {
    const { clock } = this.#env;
    this.#cancelCheck?.();
    this.#cancelCheck = clock.at(
      clock.now() + CHECK_EVERY_MS,
      () => detach(this.#env, "the restart check failed", () => {
        if (this.#pending) this.#checkLater();
        this.#check();
      })
    );
  }
  /** A turn that waits for a person is quiet: it is still waiting after the boot. */
  #busy() {
    const waits = (session) => !!this.#view.history(session).turn?.waits.length;
    return this.#env.host.liveSessions().filter((session) => session.isRunning() && !waits(session));
  }
  #check() {
    const { clock, journal, settings, signal } = this.#env;
    const pending = this.#pending;
    const exit = this.#findExit();
    if (!pending || !exit || this.#handOver.underWay || signal.aborted) return;
    const mayGo = () => this.#pending === pending && (pending.force || this.#busy().length === 0);
    if (mayGo()) {
      this.#handOver.attempt(exit, pending.force, mayGo).catch((error) => {
        if (signal.aborted) return;
        this.#withdraw(pending.session);
        journal.failed("restart withdrawn", error);
      });
    } else if (clock.now() >= this.#reportAt) {
      this.#reportAt = clock.now() + settings.restart.drainTimeoutMs;
      journal.say(`${this.describe()} /restart force cuts them off.`);
    }
  }
};

// src/restart/controls.ts
var TOOL_RESTARTS_PER_ACT = 3;
function restartCommands({ settings }, control) {
  function restart(session, word) {
    if (word !== "" && word !== "force") return { kind: "error", text: "Usage: /restart [force]" };
    try {
      control.request(session, { force: word === "force" });
    } catch (error) {
      if (error instanceof RestartRefused) return { kind: "error", text: `Not scheduled. ${error.message}` };
      throw error;
    }
    const exit = `DSH will exit with code ${settings.restart.exitCode}, and a supervisor has to start it again.`;
    return { kind: "success", text: `${control.describe()} ${exit}` };
  }
  return [
    { name: "restart", description: "Restart DSH once no turn is running", hint: "force", run: restart },
    {
      name: "cancel-restart",
      description: "Withdraw a pending restart",
      run: () => control.cancel() ? { kind: "success", text: "The restart is withdrawn." } : { kind: "error", text: "No restart is pending." }
    }
  ];
}
function restartTool({ host }, view, control) {
  return {
    name: RESTART_TOOL,
    description: "Restart DeepSeek Harness, for example to load a plugin that you installed. The restart happens once every running turn has ended, yours too. This conversation is continued after it.",
    run(id) {
      const session = host.live(id);
      if (!session || session.header.subagent) throw new RestartRefused("Only a top-level session may restart DSH.");
      if (view.history(session).restartCalls > TOOL_RESTARTS_PER_ACT) {
        throw new RestartRefused(
          `You have asked for ${TOOL_RESTARTS_PER_ACT} restarts already. Ask the user to restart.`
        );
      }
      control.request(id, { byTool: true });
      return "The restart is scheduled. End your turn now; you will be told when it is done.";
    }
  };
}

// src/restart/exit-record.ts
var isWorthKeeping = ({ message }) => !["us", "goal"].includes(toMessageRef(message).from);
function withDropped({ note: { dropped }, now }, queue, awake, behindTurn) {
  const known = new Set(dropped?.messages.map(({ message }) => message.id));
  const added = queue.filter((entry) => isWorthKeeping(entry) && !known.has(entry.message.id));
  if (added.length === 0 && (!dropped || behindTurn === void 0)) return dropped;
  return {
    at: now,
    awake: awake || !!dropped?.awake,
    behindTurn: behindTurn ?? dropped?.behindTurn,
    messages: [...dropped?.messages ?? [], ...added]
  };
}
function changesAtExit(session, situation, woken) {
  const { history, note, host, running, goalArmed } = situation;
  const turn = running && history.turn && !history.turn.ending ? history.turn.number : void 0;
  const exit = turn === void 0 ? note.exit : { turn, wait: history.turn?.waits[0] };
  if (session.header.subagent) return { exit };
  return {
    exit,
    goal: goalArmed && history.goal ? { id: history.goal.id, armedBy: host.process, exitedLoad: history.loadedAt } : note.goal,
    dropped: withDropped(situation, session.queue(), !!running || woken, turn),
    restart: note.restart?.process === host.process ? { ...note.restart, turn: history.turn?.number ?? 0 } : note.restart
  };
}
var ExitRecorder = class {
  /** Sessions that got input while a restart held them idle. */
  woken = /* @__PURE__ */ new Set();
  #env;
  #view;
  #exiting = false;
  constructor(env, view) {
    this.#env = env;
    this.#view = view;
    env.host.watch((signal) => {
      if (this.#exiting && signal.type === "discarded") this.#keepLate(signal.session, signal.message);
    });
  }
  /** Never throws, never exits, and leaves the exit code alone. */
  exitBegins() {
    if (!this.#exiting) this.#recordAll();
    this.#exiting = true;
  }
  /** For an exit that we are about to ask for. If anything cannot be saved, all is taken back and it gives false. */
  recordAhead() {
    const { host, notes } = this.#env;
    const before = host.liveSessions().map(({ id }) => notes.session(id));
    if (this.#recordAll()) return true;
    for (const { session, exit, goal, dropped, restart } of before)
      notes.update(session, { exit, goal, dropped, restart });
    return false;
  }
  #recordAll() {
    const { host, notes, journal } = this.#env;
    const saved = host.liveSessions().map((session) => {
      try {
        return notes.update(session.id, changesAtExit(session, this.#view.of(session), this.woken.has(session.id)));
      } catch (error) {
        journal.failed(`${session.id} could not be recorded at exit`, error);
        return false;
      }
    });
    return saved.every(Boolean);
  }
  /** A message that arrived after the record was made. */
  #keepLate(session, message) {
    if (session.header.subagent) return;
    const situation = this.#view.ofStored(this.#view.history(session));
    const { note, history } = situation;
    const behind = note.exit?.turn === history.turn?.number && !history.turn?.reloaded ? note.exit?.turn : void 0;
    if (note.dropped?.messages.some((known) => known.message.id === message.id)) return;
    this.#env.notes.update(session.id, {
      dropped: withDropped(situation, [{ list: "next-turn", message }], true, behind)
    });
  }
};

// src/index.ts
var name = PLUGIN_NAME;
var inject = ["agents", "sessions"];
var Config = z2.unknown();
function createEnv(ctx, config, journal, signal) {
  const { value: settings, problems } = parseLeniently(settingsSchema, config);
  problems.forEach(journal.say);
  const records = recordsOnDisk(join(homeOf(ctx), PLUGIN_NAME), journal.say);
  const processes = systemProcesses();
  return {
    settings,
    journal,
    signal,
    host: connectHost(ctx, (error) => journal.failed("a host event could not be handled", error)),
    clock: untilAborted(systemClock, signal),
    notes: new Notes(records),
    claims: new Claims(records, processes, Date.now),
    startedAt: processes.startedAt
  };
}
function mount(ctx, env, stop) {
  const { journal, settings, signal } = env;
  const recovery = new Recovery(env, decisionEmitter(ctx, journal));
  const recorder = new ExitRecorder(env, recovery.view);
  const restart = new RestartControl(env, recovery.view, recorder, () => exitOf(ctx));
  onExit(ctx, () => {
    stop();
    recorder.exitBegins();
  });
  provideService(ctx, recovery);
  provideBrowserHalf(ctx, env, recovery);
  const commands = [autoresumeCommand(env, recovery, () => restart.describe()), ...restartCommands(env, restart)];
  for (const command of commands) registerCommand(ctx, command, journal.failed);
  if (settings.restart.allowTool) registerTool(ctx, restartTool(env, recovery.view, restart), journal.failed);
  detach(env, "recovery could not start", async () => {
    const readyAt = await whenReady(ctx);
    signal.throwIfAborted();
    journal.say(describeSeams(ctx));
    const root = logRoot(ctx);
    await recovery.start(readyAt, root ? fileStore(root, signal) : hostStore(env.host, Date.now, signal));
  });
}
function apply(ctx, config) {
  const journal = createJournal(console.error);
  const lifetime = new AbortController();
  const stop = () => lifetime.abort(new Error("the plugin is unloading"));
  ctx.effect(() => stop);
  try {
    mount(ctx, createEnv(ctx, config, journal, lifetime.signal), stop);
  } catch (error) {
    stop();
    journal.failed("could not start, so nothing will be resumed", error);
  }
}
export {
  Config,
  apply,
  inject,
  name
};
