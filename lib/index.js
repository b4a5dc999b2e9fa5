import {
  Attempts,
  LIMITS,
  MOST_LOST_ATTEMPTS,
  MissingLog,
  NEWLINE,
  Notes,
  OwnStateFault,
  Owners,
  SIZE_LIMIT,
  UnreadableForNow,
  UnreadableLog,
  abortOfIdle,
  actsFrom,
  asUnreadable,
  badFrame,
  currentLog,
  decodeId,
  defaultHome,
  describeFallback,
  frameAt,
  frameEndingAt,
  hasErrand,
  inTokens,
  isDue,
  isMissing,
  isReply,
  isShort,
  isTerminal,
  movedToSqlite,
  namesWork,
  orIfUnknown,
  overtakesOwed,
  package_default,
  parseRow,
  plan,
  projectFolders,
  queueErrandOf,
  readHeader,
  readLog,
  recordsOnDisk,
  rowTooLong,
  sessionFolders,
  shortFrameLines,
  sizeOf,
  statusOf,
  steered,
  streamFrameLines,
  systemProcesses,
  tokensAway,
  unreadableStatus,
  withAbort,
  withLog
} from "./chunk-5D76M26K.js";
import {
  DEFAULT_SETTINGS,
  HOMECOMINGS,
  HOUR,
  MINUTE,
  NO_HEADER,
  PLUGIN_NAME,
  REASONS,
  REMEDIES,
  RESTART_TOOL,
  SECOND,
  TOKEN_BUDGET,
  awayOf,
  commandWord,
  continueId,
  describeFailure,
  describeMove,
  factsOf,
  failureOf,
  finalReason,
  foldEvent,
  foldEvents,
  hasNewRoute,
  homecomingOf,
  horizonMs,
  inWords,
  isBudgetSpent,
  isCancelled,
  isContinue,
  isDrivenElsewhere,
  isFallbackOn,
  isFinished,
  isFromPerson,
  isGoalOwed,
  isInherited,
  isInterrupted,
  isMendable,
  isNoAnswer,
  isOutputChunk,
  isOverruled,
  isSameRoute,
  isTruncation,
  listedRoutes,
  localTime,
  lookoutForHome,
  mayBeShutdown,
  nameOf,
  namesOn,
  noteId,
  noteOfHomecoming,
  noteOfMove,
  queuedIn,
  refusesNow,
  remediesFor,
  requestedRoute,
  revivableGoal,
  routeKey,
  routesOfInterest,
  settingsSchema,
  slowTurns,
  stableHash,
  startHistory,
  stateOfTurn,
  stopOf,
  swallowedIds,
  toEvent,
  toHeader,
  toMessageRef,
  triesOn,
  wasCutOff,
  whyLeftAlone,
  whyNotServed,
  withRoute
} from "./chunk-BN2ICADB.js";
import {
  diagnoseFailure,
  oneLine,
  parseLeniently
} from "./chunk-75FCV6S4.js";

// src/index.ts
import { join } from "node:path";
import { z } from "zod";

// src/host/connect.ts
import { stat } from "node:fs/promises";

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
var EXIT_CHECK_MS = 1e3;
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
function isDesktopApp(ctx) {
  return service(ctx, "profileContext")?.name === "desktop" || /[\\/]dsh-desktop-host[\\/]/.test(process.argv[1] ?? "");
}
function exitOnceUnloaded(code) {
  setInterval(() => process.exitCode === code && process.exit(code), EXIT_CHECK_MS).unref();
}
function exitOf(ctx) {
  if (isDesktopApp(ctx)) return "desktop";
  const appExit = service(ctx, "appExit");
  if (!appExit) return "embedded";
  return (code) => {
    appExit(code);
    exitOnceUnloaded(code);
  };
}

// src/host/live-session.ts
import { dirname } from "node:path";

// src/host/aborts.ts
var LAST_STEPS = /* @__PURE__ */ Symbol.for("dsh-autoresume.lastSteps");
var lastSteps = globalThis[LAST_STEPS] ??= /* @__PURE__ */ new WeakMap();
function abortOf(agent) {
  const step = lastSteps.get(agent);
  if (!step?.signal.aborted) return void 0;
  const { kind = "legacy" } = step.signal.reason ?? {};
  return { turn: step.turn, by: kind };
}
function watchAborts(ctx, listener) {
  const followed = /* @__PURE__ */ new WeakSet();
  function follow({ agent, turn, signal }) {
    if (followed.has(signal)) return;
    followed.add(signal);
    lastSteps.set(agent, { agent, turn, signal });
    signal.addEventListener("abort", () => listener(agent), { once: true });
  }
  for (const agent of service(ctx, "agents")?.list() ?? []) {
    const step = lastSteps.get(agent);
    if (step) follow(step);
  }
  ;
  ctx.on("agent/pre-step", (step, next) => (follow(step), next()), { prepend: true });
}

// src/host/compaction.ts
async function compact(ctx, agent, signal) {
  const engine = service(ctx, "agentPresets")?.serviceFor(agent, "compaction") ?? service(ctx, "compaction");
  try {
    return await engine?.compactNow(agent, signal) ? "logged" : "impossible";
  } catch (error) {
    const { code } = error;
    if (code === "cancelled") return "stopped";
    if (code === "summary" || code === "changed" || signal.aborted) return "logged";
    throw error;
  }
}

// src/host/selection.ts
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
var PICKER_DEADLINE_MS = 5e3;
var PICKERS = /* @__PURE__ */ Symbol.for("dsh-autoresume.pickers");
var pickers = globalThis[PICKERS] ??= /* @__PURE__ */ new WeakMap();
function pickerOf(agent) {
  const picker = pickers.get(agent) ?? {};
  pickers.set(agent, picker);
  return picker;
}
var selectorOf = (agent) => agent.model;
var toSelection = ({ provider, model, reasoningEffort }) => reasoningEffort === void 0 ? { provider, model } : { provider, model, reasoningEffort };
var isSameSelection = (a, b) => isSameRoute(a, b) && a.reasoningEffort === b?.reasoningEffort;
function loggedSelection(agent) {
  const config = agent.session.requestHeader()?.config;
  return config && toSelection(config);
}
var expectedSelection = (agent) => pickerOf(agent).standing ?? loggedSelection(agent);
async function askPicker(ctx, agent) {
  const asking = service(ctx, "apiProxy")?.sessions?.models({ rpcId: randomUUID(), payload: { sessionId: agent.id } });
  const answer = asking && await Promise.race([asking, sleep(PICKER_DEADLINE_MS, void 0, { ref: false })]);
  const current = answer?.result.value?.current;
  return current && toSelection(current);
}
async function unloggedPick(ctx, agent) {
  const picker = pickerOf(agent);
  const shown = await askPicker(ctx, agent);
  if (!shown) return void 0;
  picker.seen = { shown, logged: loggedSelection(agent) };
  return isSameSelection(shown, picker.standing) ? picker.seen.logged : shown;
}
async function newPick(ctx, agent, otherwise) {
  const picker = pickerOf(agent);
  const before = loggedSelection(agent);
  const shown = await askPicker(ctx, agent) ?? otherwise;
  await picker.learning;
  const isFollowingLog = !picker.standing && !!shown && isSameSelection(shown, before);
  if (!shown || isFollowingLog || isSameSelection(shown, expectedSelection(agent))) return void 0;
  return picker.standing = shown;
}
function learnStandingPick(ctx, agent, proposed) {
  const picker = pickerOf(agent);
  picker.learning = askPicker(ctx, agent).then(
    (shown) => shown && isSameSelection(shown, proposed) && (picker.standing = shown),
    () => void 0
  );
}
function leaveSelection(agent) {
  const current = selectorOf(agent)?.current();
  if (current) return toSelection(current);
  const [picker, logged] = [pickerOf(agent), loggedSelection(agent)];
  const shown = logged && isSameSelection(logged, picker.seen?.logged) ? picker.seen?.shown : void 0;
  picker.standing = shown && !isSameSelection(shown, logged) ? shown : void 0;
  return picker.standing ?? logged;
}
function select(agent, selection) {
  const selector = selectorOf(agent);
  if (!selection) pickers.delete(agent);
  else if (selector && !isSameRoute(selection, selector.current())) selector.select(selection);
}

// src/host/models.ts
var SWITCH_HEADROOM = 65536;
var hasImage = (content) => Array.isArray(content) && content.some((block) => block.type === "image" || hasImage(block.content));
function conversationOf(ctx, agent) {
  const messages = [...agent.session.deriveMessages(), ...agent.inbox.nextStep, ...agent.inbox.nextTurn];
  const tokens = service(ctx, "tokenMeter")?.measure(agent.session).totalTokens ?? 0;
  return {
    tokens: tokens + (selectorOf(agent) ? SWITCH_HEADROOM : 0),
    hasImages: messages.some(({ content }) => hasImage(content))
  };
}
async function listModels(ctx) {
  const llm = required(ctx, "llm");
  const lists = llm.listProviders().map(async ({ id: provider }) => {
    const models = await llm.listModels(provider).catch(() => []);
    return models.map(({ id: model }) => ({ provider, model }));
  });
  return (await Promise.all(lists)).flat();
}
async function describeModel(ctx, { provider, model }, signal) {
  const llm = required(ctx, "llm");
  if (!llm.listProviders().some(({ id }) => id === provider)) return { listed: false };
  const models = await llm.listModels(provider);
  const isListed = models.length === 0 || models.some(({ id }) => id === model);
  const info = await llm.resolveModelInfo(provider, model, signal).catch(() => void 0);
  return {
    listed: isListed && !!info,
    window: info?.context?.contextWindow,
    outputCap: info?.defaultMaxTokens,
    takesImages: info?.inputModalities?.includes("image")
  };
}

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
  function rows(from) {
    const found = session.snapshotEvents?.(from) ?? session.events?.slice(from);
    if (!found)
      throw new Error("the host offers neither snapshotEvents nor events, so a loaded session's log is unknown");
    return found;
  }
  function goal() {
    const found = required(ctx, "goals").get(agent);
    if (!found) throw new Error("the host knows no goal for this session");
    return found;
  }
  const own = (message) => message;
  return {
    id: header.id,
    header,
    events: (from) => rows(from).map((row, index) => toEvent(row, from + index)),
    isRunning: () => agent.status !== "idle",
    abort: () => abortOf(agent),
    logFolder() {
      const path = service(ctx, "sessionPersistence")?.locate?.(agent.session.header)?.path;
      return path && dirname(path);
    },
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
      const { phase, activation } = service(ctx, "goals")?.get(agent) ?? {};
      return phase === "active" && activation === "armed";
    },
    rearmGoal() {
      const { id, revision } = goal();
      required(ctx, "goals").resume(agent, { id, revision });
    },
    disarmGoal: () => void required(ctx, "goals").disarm(agent),
    addGoalRound() {
      const { id, revision, roundsStarted } = goal();
      required(ctx, "goals").edit(agent, { id, revision }, { maxGoalRounds: roundsStarted + 1 });
    },
    compact: (signal) => compact(ctx, agent, signal),
    async unloggedPick() {
      const shown = await unloggedPick(ctx, agent);
      return shown && { provider: shown.provider, model: shown.model };
    },
    newPick: () => newPick(ctx, agent),
    leaveModel: () => leaveSelection(agent),
    select: (selection) => select(agent, selection),
    conversation: () => conversationOf(ctx, agent),
    subagentModels: () => rows(0).findLast(({ type }) => type === "subagent/model-selection-policy")?.data?.allowedModels,
    lock: () => lock(agent),
    // The kind of caller that a host does not know sees only jobs with no owner.
    jobCount: () => [agent, header.id].flatMap((caller) => service(ctx, "jobs")?.list(caller) ?? []).filter((job) => job.status === "running" && (job.ownerSession ?? job.owner) === header.id).length
  };
}

// src/host/probe.ts
import { randomUUID as randomUUID2 } from "node:crypto";
async function probeRoute(ctx, route, signal) {
  const source = { kind: `plugin:${PLUGIN_NAME}` };
  const messages = [{ id: randomUUID2(), role: "user", content: [{ type: "text", text: "ping" }], source }];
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

// src/host/rerouting.ts
var OUTERMOST = { prepend: true };
function rerouteRequests(ctx, sessionOf, steering, onError) {
  const rerouted = /* @__PURE__ */ new WeakMap();
  function forSubagent(agent, proposed) {
    const own = rerouted.get(agent)?.own;
    return steering.modelFor(sessionOf(agent), own ?? proposed) ?? own;
  }
  async function forTopLevel(agent, proposed) {
    const session = sessionOf(agent);
    if (!steering.modelFor(session, proposed)) return void 0;
    if (!isSameSelection(proposed, expectedSelection(agent))) {
      const isAsBefore = isSameSelection(proposed, rerouted.get(agent)?.proposed);
      const pick = await newPick(ctx, agent, isAsBefore ? void 0 : proposed);
      if (pick) steering.picked(session, pick);
    }
    return steering.modelFor(session, proposed);
  }
  async function wanted(agent, proposed) {
    try {
      if (!agent || selectorOf(agent)) return void 0;
      return sessionOf(agent).header.subagent ? forSubagent(agent, proposed) : await forTopLevel(agent, proposed);
    } catch (error) {
      onError(error);
      return void 0;
    }
  }
  async function onRequest({ agent, turn, step }, next) {
    const config = await next();
    const [proposed, last] = [toSelection(config), rerouted.get(agent)];
    if (last?.step === `${turn}.${step}` && !isSameSelection(proposed, last.proposed)) return config;
    const selection = await wanted(agent, proposed);
    if (!selection) return config;
    const pending = !isSameSelection(selection, proposed);
    rerouted.set(agent, { step: `${turn}.${step}`, proposed, own: last?.own ?? proposed, pending });
    const rest = { ...config };
    delete rest.reasoningEffort;
    return { ...rest, ...selection };
  }
  async function onAssemble(_, { agent }, next) {
    const assembly = await next();
    const { provider, model } = assembly.variables;
    if (!agent || provider === void 0 || model === void 0) return assembly;
    const selection = await wanted(agent, { ...expectedSelection(agent), provider, model });
    if (!selection) return assembly;
    return { ...assembly, variables: { ...assembly.variables, provider: selection.provider, model: selection.model } };
  }
  const on = ctx.on.bind(ctx);
  on("agent/request", onRequest, OUTERMOST);
  on("system-prompt/assemble", onAssemble, OUTERMOST);
  listen(ctx, "session/event", (session, { type }) => {
    const agent = type === "request/header" ? service(ctx, "agents")?.get(session.id) : void 0;
    const last = agent && rerouted.get(agent);
    if (!agent || !last?.pending || sessionOf(agent).header.subagent) return;
    last.pending = false;
    learnStandingPick(ctx, agent, last.proposed);
  });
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
  ["compaction/end", "changed"],
  ["turn/end", "turn-ended"]
]);
var SETTINGS_EVENTS = [
  "credentials/updated",
  "settings/updated",
  "settings/document-updated",
  "credentials/reference-updated",
  "credentials/record-updated",
  "app-boot/config-reload",
  "llm/models-updated"
];
function watchHost(ctx, sessionOf, listener, onError) {
  function guarded(handle) {
    return (...args) => {
      try {
        handle(...args);
      } catch (error) {
        onError(error);
      }
    };
  }
  const on = (name2, handle) => listen(ctx, name2, guarded(handle));
  const signal = (type, agent) => listener({ type, session: sessionOf(agent) });
  function signalById(type, id) {
    const agent = service(ctx, "agents")?.get(id);
    if (agent) signal(type, agent);
  }
  function signalAnswer(id, row) {
    const [agent, event] = [service(ctx, "agents")?.get(id), toEvent(row)];
    if (!agent || event.type !== "answer") return;
    listener({ type: "answered", session: sessionOf(agent), tokens: event.tokens, interrupted: event.interrupted });
  }
  watchAborts(
    ctx,
    guarded((agent) => signal("aborted", agent))
  );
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
  for (const name2 of SETTINGS_EVENTS) on(name2, () => listener({ type: "settings-changed" }));
  on("agent/assistant-stream", ({ agent, frame }) => {
    if (frame.chunk && isOutputChunk(frame.chunk)) signal("output", agent);
  });
  on("session/event", (session, event) => {
    const type = LOG_SIGNALS.get(event.type);
    if (type) signalById(type, session.id);
    else if (event.type === "assistant/message") signalAnswer(session.id, event);
  });
}

// src/host/stored.ts
var readsByHandle = (store) => typeof store.open === "function";
async function listStored(ctx, signal) {
  const store = required(ctx, "sessionPersistence");
  const snapshots = await (readsByHandle(store) ? store.list({ signal }) : store.listSnapshots(signal));
  return snapshots.map(({ header, revision }) => ({ id: header.id, revision: JSON.stringify(revision) }));
}
async function storedRevision(ctx, id, signal) {
  const store = required(ctx, "sessionPersistence");
  if (!readsByHandle(store) || !store.stat)
    return (await listStored(ctx, signal)).find((log) => log.id === id)?.revision;
  const snapshot = await store.stat(id, { signal });
  return snapshot && JSON.stringify(snapshot.revision);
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
function hasFolder(path) {
  return stat(path).then(
    (stats) => stats.isDirectory(),
    (error) => isMissing(error) ? false : Promise.reject(error)
  );
}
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
    revision: (id, signal) => storedRevision(ctx, id, signal),
    read: (id, signal) => readStored(ctx, id, signal),
    hasFolder,
    isArchived: (id) => [...service(ctx, "workspaceRegistry")?.archivedSessionIds ?? []].includes(id),
    hasProvider: (provider) => !!service(ctx, "llm")?.listProviders().some(({ id }) => id === provider),
    models: () => listModels(ctx),
    describeModel: (route, signal) => describeModel(ctx, route, signal),
    steer: (steering) => rerouteRequests(ctx, sessionOf, steering, onError),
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
      return await command.run(agent.id, commandWord(rawInput ?? ""));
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
async function liveLogSeam(ctx) {
  const loaded = service(ctx, "agents")?.list()[0]?.session;
  const exported = await service(ctx, "loader")?.import("@deepseek-ai/dsh-session").catch(() => void 0);
  const session = loaded ?? exported?.Session?.prototype;
  return session ? ["snapshotEvents", "events"].find((member) => member in session) : "unchecked";
}
async function seamsOf(ctx) {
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
    {
      role: "live",
      found: await liveLogSeam(ctx),
      loss: "sessions have neither snapshotEvents nor events, so nothing can be resumed. Update the plugin"
    },
    { role: "exit", found: named("appExit"), loss: "/restart cannot exit" }
  ];
}
async function describeSeams(ctx) {
  const seams = await seamsOf(ctx);
  const found = seams.filter((seam) => seam.found).map((seam) => `${seam.role}=${seam.found}`);
  const missing = seams.filter((seam) => !seam.found).map((seam) => `; missing ${seam.role}: ${seam.loss}`);
  return `host seams: ${found.join(", ") || "none"}${missing.join("")}`;
}

// src/host/streams.ts
var DONE = { done: true, value: void 0 };
var IN_FRONT = { prepend: true };
var ignore = () => void 0;
var OPEN_REQUESTS = /* @__PURE__ */ Symbol.for("dsh-autoresume.openRequests");
var openRequests = globalThis[OPEN_REQUESTS] ??= /* @__PURE__ */ new Map();
var Relay = class {
  sessionId;
  #abort = new AbortController();
  #source;
  #chunks = 0;
  #waiting = false;
  #finished = false;
  #ended = false;
  #resolve = ignore;
  #reject = ignore;
  constructor(sessionId, send2) {
    this.sessionId = sessionId;
    openRequests.set(sessionId, this);
    try {
      this.#source = send2(this.#abort.signal)[Symbol.asyncIterator]();
    } catch (error) {
      this.#close();
      throw error;
    }
  }
  get isOpen() {
    return openRequests.get(this.sessionId) === this;
  }
  get awaitedChunk() {
    return this.#waiting ? this.#chunks : void 0;
  }
  next() {
    return this.#ended ? Promise.resolve(DONE) : new Promise(this.#ask);
  }
  async return() {
    this.#close();
    if (!this.#ended) await this.#source.return?.();
    return DONE;
  }
  end(failure) {
    this.#ended = true;
    this.#close();
    this.#resolve(this.#finished ? DONE : { value: { type: "finish", reason: { kind: "error", failure } } });
    this.#abort.abort(new Error(failure.message));
    this.#source.return?.().catch(ignore);
  }
  #ask = (resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
    this.#waiting = true;
    this.#source.next().then(this.#pass, this.#fail);
  };
  #pass = (result) => {
    this.#waiting = false;
    this.#chunks++;
    if (result.done) this.#close();
    else if (result.value.type === "finish") this.#finished = true;
    this.#resolve(result);
  };
  #fail = (error) => {
    this.#close();
    this.#reject(error);
  };
  #close() {
    if (this.isOpen) openRequests.delete(this.sessionId);
  }
};
async function importLlm(ctx) {
  const found = await required(ctx, "loader").import("@deepseek-ai/dsh-llm");
  if (!found.LlmRuntime || !found.isAgentLoopRequest || !found.markAgentLoopRequest)
    throw new Error("the host does not say which requests are a turn's");
  return found;
}
function watchRequests(ctx, llmModule, watcher) {
  let reportedOtherCopy = false;
  function guarded(work) {
    try {
      return work();
    } catch (error) {
      watcher.failed(error);
      return void 0;
    }
  }
  function sessionToWatch(llm, request) {
    const { sessionId, purpose, signal } = request;
    if (sessionId === void 0 || signal?.aborted || openRequests.has(sessionId)) return void 0;
    if (!reportedOtherCopy && !(llm instanceof llmModule.LlmRuntime)) {
      reportedOtherCopy = true;
      throw new Error("the profile has its own copy of dsh-llm, which cannot tell a turn's requests");
    }
    const holdsUpTurn = purpose === void 0 ? llmModule.isAgentLoopRequest(request) : purpose === "compaction";
    return holdsUpTurn && watcher.wants(sessionId) ? sessionId : void 0;
  }
  function intercept(request, next) {
    const sessionId = guarded(() => sessionToWatch(this, request));
    if (sessionId === void 0) return next();
    const send2 = (ours) => {
      const signal = request.signal ? AbortSignal.any([request.signal, ours]) : ours;
      const copy = Object.freeze({ ...request, signal });
      return this.stream(request.purpose === void 0 ? llmModule.markAgentLoopRequest(copy) : copy);
    };
    return {
      // The host drops a stream unread when Stop comes first, so nothing opens before this.
      [Symbol.asyncIterator]() {
        const relay = new Relay(sessionId, send2);
        guarded(() => watcher.opened(relay));
        return relay;
      }
    };
  }
  let stopListening = ctx.on("llm/stream", intercept, IN_FRONT);
  function moveToFront() {
    stopListening();
    stopListening = ctx.on("llm/stream", intercept, IN_FRONT);
  }
  ctx.on("internal/dispatch", (_mode, name2) => {
    if (name2 === "llm/stream") guarded(moveToFront);
  });
  const on = ctx.on.bind(ctx);
  on(
    "agent/pre-step",
    ({ agent }, next) => {
      guarded(() => {
        openRequests.delete(agent.id);
        watcher.stepBegins(agent.id);
      });
      return next();
    },
    IN_FRONT
  );
  on(
    "agent/request-error",
    ({ failure }, next) => failure?.code === "STALLED" ? Promise.resolve(void 0) : next(),
    IN_FRONT
  );
  for (const request of openRequests.values()) guarded(() => watcher.opened(request));
}

// src/runtime/tasks.ts
import { setMaxListeners } from "node:events";

// src/runtime/clock.ts
var LONGEST_NAP_MS = 5e3;
var DRIFT_MS = 1e3;
var systemClock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, task) {
    const [wallEnd, elapsedEnd] = [Date.now() + ms, performance.now() + ms + DRIFT_MS];
    const left = () => Math.min(wallEnd - Date.now(), elapsedEnd - performance.now());
    let timer;
    function nap() {
      timer = setTimeout(() => left() <= 0 ? task() : nap(), Math.min(Math.max(left(), 0), LONGEST_NAP_MS)).unref();
    }
    nap();
    return () => clearTimeout(timer);
  }
};
function setBackSince(clock, time) {
  const elapsedThen = clock.elapsed() - Math.max(clock.now() - time, 0);
  return () => {
    const lost = Math.round(time + (clock.elapsed() - elapsedThen) - clock.now());
    return lost > DRIFT_MS ? lost : 0;
  };
}
function untilAborted(clock, signal) {
  const pending = /* @__PURE__ */ new Set();
  signal.addEventListener("abort", () => pending.forEach((cancel) => cancel()), { once: true });
  return {
    now: () => clock.now(),
    elapsed: () => clock.elapsed(),
    after(ms, task) {
      if (signal.aborted || ms === Infinity) return () => void 0;
      const stop = clock.after(ms, () => {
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

// src/runtime/tasks.ts
var HOST_CALL_MS = 12e4;
function createRuntime(clock, journal, signal) {
  setMaxListeners(0, signal);
  return { clock: untilAborted(clock, signal), journal, signal, tasks: /* @__PURE__ */ new Set() };
}
function detach({ journal, signal, tasks }, what, work) {
  const task = Promise.resolve().then(() => signal.aborted ? void 0 : work()).catch((error) => signal.aborted || journal.failed(what, error)).finally(() => tasks.delete(task));
  tasks.add(task);
}
async function drain({ tasks }) {
  await Promise.all(tasks);
}
async function withDeadline({ clock, signal }, limitMs, work) {
  signal.throwIfAborted();
  const own = new AbortController();
  const aborted = new Promise((_, reject) => {
    own.signal.addEventListener("abort", () => reject(own.signal.reason));
  });
  const unload = () => own.abort(signal.reason);
  const cancel = clock.after(limitMs, () => own.abort(new Error(`no answer within ${limitMs / 1e3} s`)));
  signal.addEventListener("abort", unload);
  try {
    return await Promise.race([work(own.signal), aborted]);
  } finally {
    cancel();
    signal.removeEventListener("abort", unload);
  }
}
var hostCall = (runtime, work) => withDeadline(runtime, HOST_CALL_MS, work);

// src/recovery/memory.ts
var Memory = class {
  #records = /* @__PURE__ */ new Map();
  #now;
  constructor(now) {
    this.#now = now;
  }
  get size() {
    return this.#records.size;
  }
  of(id) {
    const record = this.#records.get(id) ?? { usedAt: 0 };
    record.usedAt = this.#now();
    this.#records.set(id, record);
    return record;
  }
  /** Neither makes a record nor counts as its use. */
  peek(id) {
    return this.#records.get(id);
  }
  glimpses() {
    return [...this.#records.values()].flatMap(({ glimpse }) => glimpse?.value ?? []);
  }
  drop(id) {
    this.#records.delete(id);
  }
  dropUnusedSince(time, keep) {
    for (const [id, { usedAt }] of this.#records) if (usedAt < time && !keep(id)) this.#records.delete(id);
  }
};
async function fresh(known, stamp, read) {
  return known?.stamp === stamp ? known : { stamp, value: await read() };
}

// src/recovery/route-memory.ts
var RouteMemory = class {
  #records = /* @__PURE__ */ new Map();
  of(route) {
    const record = this.#records.get(routeKey(route)) ?? {};
    this.#records.set(routeKey(route), record);
    return record;
  }
  doubtModels() {
    for (const record of this.#records.values()) record.looking = void 0;
  }
};

// src/recovery/env.ts
var OWN_STATE_RETRY_MS = SECOND;
function createEnv(runtime, { settings, host, records, processes }) {
  const { clock, signal } = runtime;
  const now = () => clock.now();
  function later(task) {
    clock.after(OWN_STATE_RETRY_MS, () => detach(runtime, "own state could not be saved", task));
  }
  const notes = new Notes(records, later);
  const attempts = new Attempts(records, processes, later);
  signal.addEventListener("abort", () => {
    attempts.endAll();
    notes.saveUnsaved();
  });
  const owners = new Owners(records, processes, now, later);
  const memory = new Memory(now);
  const routes = new RouteMemory();
  return { ...runtime, settings, host, notes, owners, attempts, memory, routes, later, startedAt: processes.startedAt };
}

// src/runtime/journal.ts
var causeOf = (error) => oneLine(error instanceof Error ? error.message : String(error));
function createJournal(write) {
  const say = (text) => write(`[${PLUGIN_NAME}] ${text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ")}`);
  return { say, failed: (what, error) => say(`${what}: ${causeOf(error)}`) };
}

// src/recovery/announcer.ts
var Announcer = class {
  #env;
  #emit;
  constructor(env, emit) {
    this.#env = env;
    this.#emit = emit;
  }
  /** `turn` tells a new failure from the same one seen again. */
  decided(status, turn = 0) {
    const { sessionId, state, code, action, reason, skipped = [] } = status;
    if (state === "running" || code === "goal-armed") return;
    const ordinary = code === "completed" || code === "no-turn";
    const key = ordinary ? void 0 : [turn, state, code, action, skipped.length].join();
    const record = this.#env.memory.of(sessionId);
    if (record.announced === key) return;
    record.announced = key;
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

// src/recovery/compactor.ts
var LONGEST_COMPACTION_MS = 30 * MINUTE;
function startCompaction(env, session, turn) {
  const running = withDeadline(env, LONGEST_COMPACTION_MS, (signal) => session.compact(signal));
  running.catch(() => void 0);
  detach(env, `${session.id} could not be compacted`, async () => {
    const outcome = await running;
    if (outcome === "impossible") env.notes.update(session.id, { uncompactableTurn: turn });
    if (outcome === "stopped") env.notes.update(session.id, { cancelledTurn: turn });
  });
}

// src/core/notice.ts
var CAUTION = "The earlier work was cut off, so the outcome of its last tool call may be unknown, and a process that it started may still be running. Check both first. Do not repeat steps that have finished.";
function newsFor(situation, { remedy, move }) {
  const { history, note } = situation;
  const stop = history.turn && stopOf(history, history.turn, note);
  const own = stop && (remedy ?? remediesFor(stop)[0])?.text?.(stop);
  const moved = move && `This session has moved ${describeMove(move)}. The work so far stands.`;
  return [moved, own, ...REMEDIES.map((row) => row.news?.(situation))].filter((text) => text !== void 0);
}
function continueText(situation, planned) {
  const { openCalls = [], wish } = situation.history.turn ?? {};
  const caution = openCalls.length > 0 || wish === "now" || planned.code === "asked" ? [CAUTION] : [];
  return [situation.settings.promptText, ...caution, ...newsFor(situation, planned)].join("\n\n");
}
var noticeSummary = ({ code, move }) => move ? `Moved ${describeMove(move)}` : `Continuing: ${REASONS[code]}`;

// src/recovery/sending.ts
function removeWhere(session, unwanted) {
  for (const { message } of session.queue()) if (unwanted(toMessageRef(message))) session.remove(message.id);
}
var withdrawAll = (session) => removeWhere(session, ({ from }) => from === "us");
function withdrawOvertaken(session, { counts }) {
  removeWhere(session, (message) => isContinue(message) && message.id !== counts.undelivered?.id);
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
function putReplyFirst(session, reply) {
  const others = session.queue().filter(({ message }) => message.id !== reply.id);
  const steered2 = others.filter(({ list, message }) => list === "next-step" && isFromPerson(toMessageRef(message)));
  if (steered2.length === 0 && others.every(({ list }) => list === "next-step")) return;
  for (const message of [reply, ...steered2.map((entry) => entry.message)].reverse()) {
    session.remove(message.id);
    session.park("next-turn", message, "first");
  }
}
var swallowed = (session, situation) => swallowedIds(situation).flatMap((id) => session.findMessage(id) ?? []);
function startQueue(session, situation) {
  for (const message of swallowed(session, situation).reverse()) session.park("next-turn", message, "first");
  wakeQueue(session);
}
function send(session, situation, planned) {
  const { turn, counts, goal } = situation.history;
  const after = turn?.number ?? 0;
  removeWhere(session, (message) => message.from === "goal" || isContinue(message));
  if (planned.action === "continue") {
    const waiting = counts.undelivered && session.findMessage(counts.undelivered.id);
    const text = continueText(situation, planned);
    const message = waiting ?? session.notice(continueId(session.id, after), text, noticeSummary(planned));
    sendFirst(session, message);
    return `injected\u300C${situation.settings.promptText}\u300Dinject#${message.id}`;
  }
  const news = newsFor(situation, planned).join("\n\n");
  if (news) {
    session.remove(noteId(session.id, after));
    session.park("next-step", session.notice(noteId(session.id, after), news, noticeSummary(planned)));
  }
  if (planned.action === "rearm-goal") {
    if (goal && goal.rounds >= goal.maxRounds) session.addGoalRound();
    session.rearmGoal();
    return `re-armed goal#${goal?.id}`;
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

// src/recovery/deliver.ts
var Delivery = class {
  /** How many deliveries and wakes under way depend on our claim on each stored session. */
  #claimUses = /* @__PURE__ */ new Map();
  #env;
  #gatherer;
  #announcer;
  #switcher;
  constructor(env, gatherer, announcer, switcher) {
    this.#env = env;
    this.#gatherer = gatherer;
    this.#announcer = announcer;
    this.#switcher = switcher;
  }
  look(facts) {
    this.#env.signal.throwIfAborted();
    const situation = this.#gatherer.look(facts);
    return { situation, planned: plan(situation) };
  }
  /** For a loaded session `seen` is the last look, so call this in the tick that made it. */
  deliver(seen) {
    const session = this.#env.host.live(seen.situation.history.header.id);
    return session ? this.#act(session, seen) : this.#deliverStored(seen);
  }
  async flush(session) {
    const record = this.#env.memory.of(session.id);
    record.unflushed = true;
    await hostCall(this.#env, () => session.flush());
    this.#env.signal.throwIfAborted();
    record.unflushed = false;
  }
  async #deliverStored({ situation }) {
    const { owners, attempts } = this.#env;
    const { id } = situation.history.header;
    const held = () => ({ ...this.look({ ...situation, elsewhere: "loaded" }), sent: false });
    return this.#keepingClaim(id, async () => {
      try {
        if (!await owners.acquire(id)) return held();
        return await attempts.during(id, "wake", () => this.#wakeAndAct(situation));
      } catch (error) {
        if (error instanceof SessionHeld) return held();
        throw error;
      }
    });
  }
  async #keepingClaim(id, work) {
    const { host, owners, signal } = this.#env;
    this.#claimUses.set(id, (this.#claimUses.get(id) ?? 0) + 1);
    try {
      return await work();
    } finally {
      const left = (this.#claimUses.get(id) ?? 1) - 1;
      if (left > 0) this.#claimUses.set(id, left);
      else this.#claimUses.delete(id);
      if (left === 0 && !host.live(id) && !signal.aborted) owners.release(id);
    }
  }
  /** The host goes on loading after we have stopped waiting, so the claim and the attempt last until it is done. */
  #wake(id) {
    const { host, attempts } = this.#env;
    return hostCall(this.#env, () => this.#keepingClaim(id, () => attempts.during(id, "wake", () => host.wake(id))));
  }
  async #wakeAndAct(facts) {
    const { host, attempts } = this.#env;
    const { id } = facts.history.header;
    const confirmed = this.look(await this.#gatherer.confirm(facts));
    if (!hasErrand(confirmed.planned, confirmed.situation.now)) return { ...confirmed, sent: false };
    await this.#wake(id);
    const last = this.look(await this.#gatherer.gather(id, { request: facts.request }));
    const session = host.live(id);
    if (!session) throw new Error("the host unloaded the session again");
    if (!hasErrand(last.planned, last.situation.now)) return { ...last, sent: false };
    const outcome = await this.#act(session, last);
    await attempts.forgive(id, "wake");
    return outcome;
  }
  /** From the last look to the flush there is no `await`, so nothing can come between the look and the send. */
  async #act(session, { situation, planned }) {
    const { notes, journal } = this.#env;
    const sent = this.#sendIfDue(session, situation, planned);
    const after = sent ? this.#gatherer.look(situation) : situation;
    if (sent && planned.action === "rearm-goal") notes.update(session.id, { rearmedAt: after.history.goal?.armedAt });
    const errand = planned.action === "none" ? planned.queue : queueErrandOf(after, true);
    if (errand === "start") startQueue(session, after);
    const restores = errand === "wake" || errand === "park";
    const restored = restores ? restore(session, after, errand) : 0;
    if (restored > 0) journal.say(`restored ${restored} queued message(s) session=${session.id}`);
    await this.flush(session);
    if (restores) notes.update(session.id, { dropped: void 0 });
    return { situation, planned, sent };
  }
  #sendIfDue(session, situation, planned) {
    if (!isDue(planned, situation.now)) return false;
    const { notes, memory, clock } = this.#env;
    const turn = situation.history.turn?.number ?? 0;
    if (planned.code === "slow-retry") notes.update(session.id, { slowAfterTurns: [...slowTurns(situation), turn] });
    const status = statusOf(situation, planned);
    this.#announcer.decided(status, turn);
    if (planned.move) this.#switcher.move(session, situation, planned.move);
    this.#switcher.settle(session);
    if (planned.action === "compact") startCompaction(this.#env, session, turn);
    this.#announcer.sent(status, planned.action === "compact" ? "compacting" : send(session, situation, planned));
    if (situation.request) memory.of(session.id).requestedAt = clock.elapsed();
    return true;
  }
};

// src/recovery/fallback/facts.ts
var LOOKUP_MS = 10 * SECOND;
function lookUpModel(env, route) {
  const record = env.routes.of(route);
  return record.looking ??= withDeadline(env, LOOKUP_MS, (call) => env.host.describeModel(route, call)).then(
    (model) => void (record.model = model),
    () => void Object.assign(record, { model: record.model ?? { listed: false }, looking: void 0 })
  );
}
async function lookUpModels(env, history) {
  const { settings, notes } = env;
  if (!history.stint && !history.turn?.failure && !history.hidden?.failure) return;
  const routes = routesOfInterest({ history, settings }, notes.session(history.header.id));
  await Promise.all(routes.map((route) => lookUpModel(env, route)));
}
function withFallback({ notes, routes: memory, host }, situation) {
  const ofInterest = routesOfInterest(situation, situation.note);
  if (ofInterest.length === 0) return situation;
  const routes = ofInterest.map((route) => {
    const { refusal, model } = memory.of(route);
    return { route, note: notes.route(route), refusal, model };
  });
  return steered({ ...situation, routes, conversation: host.live(situation.history.header.id)?.conversation() });
}

// src/recovery/fallback/names.ts
var MOST_NAMES = 40;
var NameCheck = class {
  #env;
  #wrong = /* @__PURE__ */ new Set();
  constructor(env) {
    this.#env = env;
    const { fallback, probeIntervalMs } = env.settings;
    if (fallback.models.length > 0 && probeIntervalMs === 0) {
      env.journal.say("fallback.models has no effect: a model must answer a probe first, and probeIntervalMs is 0");
    }
  }
  /** Says only what has changed since the last time, as when a provider registers late. */
  async run() {
    const { settings, journal, routes, host } = this.#env;
    const listed = listedRoutes(settings);
    if (listed.length === 0) return;
    await Promise.all(listed.map((route) => lookUpModel(this.#env, route)));
    const before = this.#wrong;
    const wrong = this.#wrong = new Set(listed.filter((route) => !routes.of(route).model?.listed).map(nameOf));
    for (const name2 of before) if (!wrong.has(name2)) journal.say(`fallback.models: ${name2} is set up now`);
    const news = [...wrong].filter((name2) => !before.has(name2));
    if (news.length === 0) return;
    const known = (await hostCall(this.#env, () => host.models())).map(nameOf);
    for (const name2 of news) {
      const isNear = (other) => Number(other.split("/")[0] === name2.split("/")[0]);
      const shown = known.toSorted((a, b) => isNear(b) - isNear(a)).slice(0, MOST_NAMES);
      const more = known.length > shown.length ? ` and ${known.length - shown.length} more` : "";
      journal.say(
        `fallback.models: ${name2} is not set up in DSH, so it is skipped. DSH has ${shown.join(", ") || "no models"}${more}`
      );
    }
  }
};

// src/core/fallback/subagents.ts
function subagentModel(parent, away, own, allowed) {
  const { home, to, cause, back } = away;
  const isProviderDead = ["credential", "balance"].includes(cause) && own.provider === home.provider;
  const isDead = isProviderDead || isSameRoute(own, home) || !!triesOn(parent, own).failed;
  const isAllowed = allowed?.some((route) => isSameRoute(route, to)) ?? true;
  return !back && cause !== "overflow" && isDead && isAllowed ? to : void 0;
}

// src/core/quick-look.ts
var OUTSIDE_TURNS = [
  "other",
  "load",
  "goal",
  "route",
  "command",
  "retry",
  "inbox",
  "compaction",
  "usage",
  "plan-mode"
];
var CUT_OFF = { kind: "interrupted" };
function quickLook(settings) {
  const found = {};
  function settle(ending, at, unstarted = false) {
    found.stop = { ending, at, unstarted, failure: failureOf(ending, at, settings) };
    return true;
  }
  let completedAt;
  let metAnswer = false;
  function visitCompleted(event, stop) {
    const { emptyAnswer, openTodos } = settings.nudge;
    if (event.type === "answer" && !metAnswer && isNoAnswer(event.shape)) stop.noAnswer = event.shape;
    if (event.type === "todos" && event.open > 0) stop.todos = { open: event.open, list: 0 };
    metAnswer ||= event.type === "answer" || event.type === "step-start";
    const metTodos = event.type === "todos" || event.type === "message" && event.message.from === "person";
    return openTodos ? metTodos : metAnswer || !emptyAnswer;
  }
  function visit(event, header) {
    if (isInherited(event, header)) return true;
    if (found.stop) return visitCompleted(event, found.stop);
    if (event.type === "inbox" && event.inserted.some(({ from }) => from === "us")) {
      return settle(CUT_OFF, event.time, true);
    }
    if (completedAt !== void 0) {
      if (event.type === "step-start" || event.type === "step-end") settle({ kind: "completed" }, completedAt);
      if (event.type === "turn-start") completedAt = void 0;
      return false;
    }
    if (event.type !== "turn-end") return !OUTSIDE_TURNS.includes(event.type) && settle(CUT_OFF, event.time);
    if (event.ending.kind !== "completed") return settle(event.ending, event.time);
    completedAt = event.time;
    return false;
  }
  return { visit, found };
}

// src/recovery/scan/store.ts
async function unlessUnreadable(reading) {
  try {
    return await reading;
  } catch (error) {
    if (isTerminal(error)) return void 0;
    throw error;
  }
}

// src/recovery/scan/catalog.ts
var DEEPEST = 32;
function isPersonsWork(event) {
  if (event.type === "message") return event.message.from === "person";
  return event.type === "command" && event.word === "now" || event.type === "goal" && event.operation === "create";
}
var Catalog = class {
  store;
  #env;
  constructor(env, store) {
    this.#env = env;
    this.store = store;
  }
  async stamp(id) {
    const stamp = await this.store.stamp(id);
    if (stamp === void 0) throw new MissingLog();
    return stamp;
  }
  async glimpse(id, stamp) {
    const record = this.#env.memory.of(id);
    record.glimpse = await fresh(record.glimpse, stamp, async () => {
      const { visit, found } = quickLook(this.#env.settings);
      let writtenAt;
      const header = await this.store.readBackwards(id, (event, seen) => {
        writtenAt ??= event.time;
        return visit(event, seen);
      });
      return { ...found, header, writtenAt: writtenAt ?? 0 };
    });
    return record.glimpse.value;
  }
  async history(id, options) {
    const { memory, settings } = this.#env;
    const stale = options.staleWillDo && memory.of(id).stored;
    if (stale) return stale.value;
    const stamp = options.stamp ?? await this.stamp(id);
    const record = memory.of(id);
    record.stored = await fresh(record.stored, stamp, async () => {
      const { value, size } = await this.store.read(id, startHistory, (past, event) => foldEvent(past, event, settings));
      return { history: value, size };
    });
    return record.stored.value;
  }
  /** Takes the host's own reading of a log, or its refusal, in place of ours. It has the whole rows of a torn frame too. */
  correct(id, reading) {
    const { stored } = this.#env.memory.of(id);
    if (stored) stored.value = { ...stored.value, ...reading };
  }
  /** The top-level session above a subagent, which is the only one that the host lets us wake. */
  async rootOf(header) {
    let current = header;
    for (let depth = 0; current?.subagent && depth < DEEPEST; depth++) {
      current = current.parent ? await unlessUnreadable(this.#header(current.parent)) : void 0;
    }
    return current?.subagent ? void 0 : current?.id;
  }
  /** Whether a person set the session to work after `time`. */
  async wasPromptedAfter(id, time) {
    const stamp = `${await this.stamp(id)}:${time}`;
    const record = this.#env.memory.of(id);
    record.prompted = await fresh(record.prompted, stamp, async () => {
      let prompted = false;
      await this.store.readBackwards(id, (event, header) => {
        if (event.time <= time || isInherited(event, header)) return true;
        return prompted = isPersonsWork(event);
      });
      return prompted;
    });
    return record.prompted.value;
  }
  /** A header never changes, so any copy will do. */
  async #header(id) {
    const { host, memory } = this.#env;
    const known = host.live(id) ?? memory.peek(id)?.glimpse?.value;
    return (known ?? await this.glimpse(id, await this.stamp(id))).header;
  }
};

// src/recovery/relatives.ts
function topLevelOf({ host }, id) {
  let session = host.live(id);
  for (let depth = 0; session?.header.subagent && depth < DEEPEST; depth++) {
    session = session.header.parent === void 0 ? void 0 : host.live(session.header.parent);
  }
  return session?.header.subagent ? void 0 : session;
}
function isBusyInBackground(env, session) {
  const running = env.host.liveSessions().filter((other) => other.header.subagent && other.isRunning());
  return session.jobCount() > 0 || running.some(({ id }) => topLevelOf(env, id) === session);
}
async function cutChildrenOf(env, catalog, id, staleWillDo) {
  const { host, notes, settings, clock, memory } = env;
  const oldest = clock.now() - settings.scanWindowMs;
  const children = [];
  for (const { header, stop } of memory.glimpses()) {
    if (!header.subagent || !stop || stop.ending.kind === "completed" || stop.at < oldest || host.live(header.id))
      continue;
    if (await catalog.rootOf(header).catch(() => void 0) !== id) continue;
    const stored = await unlessUnreadable(catalog.history(header.id, { staleWillDo }));
    const note = notes.session(header.id);
    const history = stored && withAbort(stored.history, note.aborted);
    if (history?.turn && wasCutOff(history.turn, note) && stopOf(history, history.turn, note).ending.kind !== "aborted") {
      children.push({ id: header.id, at: history.turn.activeAt, restarted: history.turn.number > 1 });
    }
  }
  return children;
}
async function successorOf({ host, notes, clock, memory }, catalog, { header, turn, person }) {
  if (!turn) return void 0;
  const failedUnwatched = turn.ending?.kind === "error" && turn.activeAt < notes.firstRunAt(clock.now());
  const mayReplace = (other) => other.parent === header.id && other.createdAt >= (person?.at ?? 0) || failedUnwatched && other.cwd !== void 0 && other.cwd === header.cwd;
  const stored = memory.glimpses().filter(({ writtenAt }) => writtenAt > turn.activeAt);
  const others = new Map([...stored, ...host.liveSessions()].map((other) => [other.header.id, other.header]));
  for (const [id, other] of others) {
    if (id === header.id || other.subagent || !mayReplace(other)) continue;
    if (await unlessUnreadable(catalog.wasPromptedAfter(id, turn.activeAt))) return id;
  }
  return void 0;
}

// src/recovery/scope.ts
var isScanned = ({ settings }, id) => settings.scanMode || settings.targetSessionId === id;
function beginBootWork(env, id) {
  if (!env.settings.liveWatch && isScanned(env, id)) env.memory.of(id).bootWork = true;
}
var isFollowed = ({ settings, memory }, id) => settings.liveWatch || memory.peek(id)?.bootWork === true;
function isWatched(env, { history: { header, turn }, loaded, host }) {
  if (!loaded && !isScanned(env, header.id)) return false;
  const failedSinceBoot = turn?.ending?.kind === "error" && turn.activeAt > host.readyAt;
  return env.settings.liveWatch || isFollowed(env, header.id) && !failedSinceBoot;
}

// src/recovery/fallback/switcher.ts
var Switcher = class {
  /** Loaded sessions whose note is known to name no fallback. They cost nothing further. */
  #atHome = /* @__PURE__ */ new WeakSet();
  #env;
  #view;
  #onChange;
  #isSteering = false;
  constructor(env, view, onChange) {
    this.#env = env;
    this.#view = view;
    this.#onChange = onChange;
  }
  mayBeAway(session) {
    if (this.#atHome.has(session) || session.header.subagent) return false;
    const isNoted = orIfUnknown(() => !!this.#env.notes.session(session.id).fallback, true);
    if (isNoted) this.#steer();
    else this.#atHome.add(session);
    return isNoted;
  }
  /** Sends the session home if that is due, and sees that its next request goes where the note says. */
  settle(session, personWrites = false) {
    const situation = this.#look(session);
    const noted = situation?.note.fallback;
    if (!situation || noted?.profile !== this.#env.host.profile) return;
    if (!awayOf(situation)) return this.#letGo(session, situation, noted);
    const archived = this.#env.host.isArchived(session.id);
    const whole = withFallback(this.#env, { ...situation, archived, unwatched: !isWatched(this.#env, situation) });
    const back = homecomingOf(whole, noted, personWrites);
    if (back && !noted.back) this.#sendHome(session, situation, noted, back);
    session.select(back ? noted.home : noted.to);
  }
  /** Call it in the tick of the continue. Throws where the way back could not be saved. */
  move(session, situation, move) {
    const { notes, journal } = this.#env;
    if (isSameRoute(move.to, situation.history.route)) return;
    const away = noteOfMove(situation, move, () => session.leaveModel() ?? move.from);
    if (!notes.update(session.id, { fallback: away })) {
      notes.update(session.id, { fallback: situation.note.fallback });
      throw new Error("the model to come back to could not be saved, so the work does not move");
    }
    this.#atHome.delete(session);
    const spent = situation.away ? `; ${inTokens(tokensAway(situation, situation.away))} used there` : "";
    journal.say(`${session.id} moves ${describeMove(move)}${spent}`);
  }
  /** `/autoresume back`. Gives the note as it was, if the session was away. */
  sendBack(session) {
    const situation = this.#view.of(session);
    const away = awayOf(situation);
    if (!away || away.back === "picked") return void 0;
    if (!away.back) this.#sendHome(session, situation, away, "asked");
    this.settle(session);
    return away;
  }
  /** Host 0.1.0 announces no pick. */
  lookForPick(session) {
    if (!this.#awayOf(session)) return;
    detach(this.#env, `${session.id} could not be asked for its model`, async () => {
      const pick = await hostCall(this.#env, () => session.newPick());
      if (pick) this.picked(session, pick);
    });
  }
  /** The pick is noted as the session's own model, so that a kill cannot leave it on the fallback. */
  picked(session, home) {
    const situation = this.#look(session);
    const away = situation && awayOf(situation);
    if (away) this.#sendHome(session, situation, { ...away, home }, "picked");
  }
  modelFor(session, own) {
    const topLevel = topLevelOf(this.#env, session.id);
    const away = topLevel && this.#awayOf(topLevel);
    if (!away) return void 0;
    if (session === topLevel) return away.back ? away.home : away.to;
    return subagentModel(this.#view.history(topLevel), away, own, topLevel.subagentModels());
  }
  chargeSubagent(subagent, tokens) {
    const topLevel = topLevelOf(this.#env, subagent.id);
    const away = topLevel && this.#awayOf(topLevel);
    if (!away || !isSameRoute(away.to, requestedRoute(this.#view.history(subagent)))) return;
    this.#env.notes.update(topLevel.id, { fallback: { ...away, subagentTokens: (away.subagentTokens ?? 0) + tokens } });
  }
  /** No request passes through us until some session is away. */
  #steer() {
    if (!this.#isSteering && !this.#env.settings.dryRun) this.#env.host.steer(this);
    this.#isSteering = true;
  }
  #look(session) {
    const mayAct = !this.#env.settings.dryRun && this.#env.host.live(session.id) === session;
    return mayAct && this.mayBeAway(session) ? this.#view.ifKnown(session) : void 0;
  }
  #awayOf(session) {
    const situation = this.#look(session);
    return situation && awayOf(situation);
  }
  #sendHome(session, situation, away, back) {
    const { notes, journal } = this.#env;
    notes.update(session.id, { fallback: noteOfHomecoming(situation, away, back) });
    const spent = `${inTokens(tokensAway(situation, away))} used there`;
    journal.say(`${session.id} leaves ${nameOf(away.to)} for ${nameOf(away.home)}: ${HOMECOMINGS[back]}; ${spent}`);
    this.#onChange(session.id);
  }
  /** The note outlasts the switch until the log has that on disk, or a kill could leave the session on the fallback. */
  #letGo(session, situation, noted) {
    const { notes } = this.#env;
    const { route } = situation.history;
    if (!noted.back && route && isOverruled(situation, noted)) {
      this.#sendHome(session, situation, { ...noted, home: route }, "picked");
    }
    if (situation.running || situation.history.turn?.failure && hasNewRoute(situation.history)) return;
    detach(this.#env, `${session.id} could not be flushed`, async () => {
      await hostCall(this.#env, () => session.flush());
      const now = this.#look(session);
      if (!now || now.running || awayOf(now)) return;
      notes.update(session.id, { fallback: void 0 });
      session.select(void 0);
    });
  }
};

// src/recovery/log-check.ts
function endsAs(end, session, count) {
  if (end?.header.id !== session.id || end.header.createdAt !== session.header.createdAt || !end.last) return false;
  return end.last.seq + 1 >= count && session.events(end.last.seq)[0]?.time === end.last.time;
}
async function isLogGone(env, view, store, session) {
  const { files } = store;
  const count = view.eventCount(session);
  if (!files || count === 0) return false;
  const record = env.memory.of(session.id);
  const find = () => {
    const folder = session.logFolder() ?? (record.logFolder ??= files.folderOf(session.id));
    return folder === void 0 ? void 0 : files.logIn(folder);
  };
  const matches = async () => endsAs(await unlessUnreadable(find()?.end()), session, count);
  const log = find();
  if (!log && view.history(session).turn?.stepped) return true;
  record.logGone = await fresh(record.logGone, `${log?.stamp}:${count}`, async () => {
    if (await matches()) return false;
    await hostCall(env, () => session.flush());
    return !await matches();
  });
  return record.logGone.value;
}

// src/recovery/other-writers.ts
var OWNER_RETURNS_WITHIN_MS = 30 * SECOND;
async function isOwnedElsewhere({ owners, memory, clock }, id) {
  const owned = await owners.isHeldElsewhere(id);
  if (owned) memory.of(id).seenOwnedAt = clock.now();
  return owned;
}
function ownerExpectedUntil(env, id, writtenAt, readyAt) {
  const lastSign = Math.max(env.memory.of(id).seenOwnedAt ?? 0, writtenAt);
  const lapsedAt = lastSign > readyAt ? env.owners.lapsedAt(id) : 0;
  const [now, until] = [env.clock.now(), lapsedAt + OWNER_RETURNS_WITHIN_MS];
  return lapsedAt >= lastSign && lapsedAt <= now && now < until ? until : void 0;
}
function isStranger({ startedAt, owners, memory, clock }, id, time) {
  const record = memory.of(id);
  if (time > clock.now()) record.excusedAt = Math.max(time, record.excusedAt ?? 0);
  return time > Math.max(startedAt, record.excusedAt ?? 0) && time > owners.lapsedAt(id);
}

// src/recovery/tries.ts
var LONGEST_WAIT_MS = MINUTE;
var LONGEST_HELD_WAIT_MS = 5 * MINUTE;
var SERIES_ENDS_MS = 10 * MINUTE;
var isHeld = ({ refusal }) => refusal === "loaded-elsewhere";
function afterTry(before, outcome, now, spreadMs = 0) {
  const goesOn = before && before.turn === outcome.turn && isHeld(before) === isHeld(outcome) && now < before.nextAt + SERIES_ENDS_MS;
  const { count, since } = goesOn ? before : { count: 0, since: now };
  const waitMs = Math.min(SECOND * 2 ** count, isHeld(outcome) ? LONGEST_HELD_WAIT_MS : LONGEST_WAIT_MS);
  return { ...outcome, count: count + 1, since, nextAt: now + waitMs + spreadMs };
}
function standingOf(tries, now) {
  const { refusal, cause, since, nextAt } = tries;
  return {
    refusal,
    cause,
    waitMs: Math.max(Math.ceil(nextAt - now), 0),
    failingForMs: isHeld(tries) ? 0 : nextAt - since
  };
}

// src/recovery/gather.ts
var earlierTurnTime = ({ turn }) => turn?.reloaded ? turn.activeAt : 0;
var Gatherer = class {
  #env;
  #view;
  #catalog;
  #firstOn;
  constructor(env, view, catalog) {
    this.#env = env;
    this.#view = view;
    this.#catalog = catalog;
  }
  async gather(id, options = {}) {
    const { host } = this.#env;
    const session = host.live(id);
    const facts = await this.#factsOf(id, session, options);
    return host.live(id) === session ? facts : this.gather(id, options);
  }
  /** The same, with the history as the host reads it. The host is the authority. */
  async confirm(facts) {
    const { host, settings } = this.#env;
    const { id } = facts.history.header;
    const { header, events } = await hostCall(this.#env, (call) => host.read(id, call)).catch((error) => {
      if (isTerminal(error)) this.#catalog.correct(id, { refusal: error });
      throw error;
    });
    const history = foldEvents(startHistory(header), events, settings);
    this.#catalog.correct(id, { history });
    const written = isStranger(this.#env, id, events.at(-1)?.time ?? 0);
    return { ...facts, history, elsewhere: facts.elsewhere ?? (written ? "written" : void 0) };
  }
  /** Adds, with no `await`, all that can change from one tick to the next. */
  look(facts) {
    const { host, notes, memory, clock, settings } = this.#env;
    const { id } = facts.history.header;
    const session = host.live(id);
    const seen = session ? this.#view.of(session) : this.#view.ofStored(facts.history);
    const record = memory.of(id);
    const { turn, todos } = seen.history;
    const pick = session && !seen.running && record.pick?.turn === turn?.number ? record.pick : void 0;
    const picked = pick ? withRoute(seen.history, pick.route, true) : seen.history;
    const served = { archived: host.isArchived(id), unwatched: !isWatched(this.#env, seen) };
    const situation = withFallback(this.#env, { ...facts, ...seen, ...served, history: picked });
    const { route } = situation.history;
    const at = Math.max(turn?.activeAt ?? 0, turn?.summary?.at ?? 0);
    const mayNudge = settings.nudge.openTodos && !!todos && !seen.running;
    const moment = `${at}:${!!turn?.ending}`;
    const routeNote = route && notes.route(route);
    if (record.stopped?.moment !== moment) {
      const { recoveredAt = Infinity } = routeNote ?? {};
      const earlierRecovery = recoveredAt <= at && at <= clock.now() ? recoveredAt : void 0;
      record.stopped = { moment, setBackMs: setBackSince(clock, at), earlierRecovery };
    }
    const { deliveries, requestedAt = -Infinity } = record;
    return {
      ...situation,
      route: routeNote,
      busyInBackground: mayNudge && !!session && isBusyInBackground(this.#env, session),
      firstOn: this.#firstOn ??= notes.firstOn(namesOn(settings), clock.now()),
      setBackMs: record.stopped.setBackMs(),
      earlierRecovery: record.stopped.earlierRecovery,
      sinceRequestMs: clock.elapsed() - requestedAt,
      providerMissing: !!route && !host.hasProvider(route.provider),
      deliveries: deliveries && deliveries.turn === turn?.number ? standingOf(deliveries, clock.elapsed()) : void 0
    };
  }
  async #factsOf(id, session, options) {
    const [env, catalog] = [this.#env, this.#catalog];
    const owned = await isOwnedElsewhere(env, id);
    const { history, writtenAt, ...ofStored } = session ? { history: this.#view.history(session), writtenAt: earlierTurnTime(this.#view.history(session)) } : await this.#stored(id, owned, options);
    let written = !owned && isStranger(env, id, writtenAt);
    const children = await cutChildrenOf(env, catalog, id, owned || written);
    const cutChildren = children.filter((child) => !isStranger(env, id, child.at));
    written ||= !session && cutChildren.length < children.length;
    const heldUntil = owned || session ? void 0 : ownerExpectedUntil(env, id, writtenAt, this.#view.readyAt);
    await lookUpModels(env, history);
    const { cwd } = history.header;
    const movedOnTo = await successorOf(env, catalog, history);
    const checkLog = async () => !!session && !owned && await this.#isLogGone(session, options);
    await checkLog();
    return {
      ...ofStored,
      history,
      cutChildren,
      request: options.request,
      heldUntil,
      elsewhere: owned || heldUntil ? "loaded" : written ? "written" : void 0,
      movedOnTo,
      projectMissing: cwd !== void 0 && !await hostCall(env, () => env.host.hasFolder(cwd)),
      // Last, so that no read comes between it and the last look.
      logGone: await checkLog()
    };
  }
  async #stored(id, owned, { staleWillDo }) {
    const stamp = await this.#catalog.stamp(id);
    const { writtenAt } = await this.#catalog.glimpse(id, stamp);
    const busy = staleWillDo && (owned || isStranger(this.#env, id, writtenAt));
    const { history, size, refusal } = await this.#catalog.history(id, { stamp, staleWillDo: busy });
    if (refusal) throw refusal;
    const lostWakes = await this.#env.attempts.lost(id, "wake");
    return { history, writtenAt, size: { bytes: size, limit: SIZE_LIMIT }, lostWakes };
  }
  /** A running turn writes whatever we do, and a session with no turn may have no file yet. */
  async #isLogGone(session, { request }) {
    const mayWrite = !!(request ?? this.#view.history(session).turn ?? this.#env.notes.session(session.id).dropped);
    return mayWrite && !session.isRunning() && isLogGone(this.#env, this.#view, this.#catalog.store, session);
  }
};

// src/recovery/live-view.ts
var LiveView = class {
  /** Set by the restart control. */
  restartPending = false;
  #folds = /* @__PURE__ */ new WeakMap();
  #env;
  /** Nothing is due before the host is ready. */
  #readyAt = () => Infinity;
  constructor(env) {
    this.#env = env;
  }
  /** On the clock as it is now set. */
  get readyAt() {
    return this.#readyAt();
  }
  set readyAt(time) {
    const setBackMs = setBackSince(this.#env.clock, time);
    this.#readyAt = () => time - setBackMs();
  }
  /** Folds only the events that are new since the last call. */
  history(session) {
    return this.#fold(session).history;
  }
  eventCount(session) {
    return this.#fold(session).position;
  }
  /** Like `of`, it throws `OwnStateFault` where the note cannot be read. */
  ofStored(history) {
    return this.#situation(history, this.#env.notes.session(history.header.id));
  }
  of(session, note = this.#env.notes.session(session.id)) {
    const history = this.history(session);
    const running = session.isRunning();
    const known = session.abort() ?? note.aborted;
    const aborted = running ? known : abortOfIdle(history, known);
    return {
      ...this.#situation(history, { ...note, aborted }),
      loaded: true,
      running,
      goalArmed: session.isGoalArmed()
    };
  }
  /** Gives nothing where the note cannot be read. */
  ifKnown(session) {
    return orIfUnknown(() => this.of(session), void 0);
  }
  #fold(session) {
    const { history, position } = this.#folds.get(session) ?? { history: startHistory(session.header), position: 0 };
    const events = session.events(position);
    const folded = { history: foldEvents(history, events, this.#env.settings), position: position + events.length };
    this.#folds.set(session, folded);
    return folded;
  }
  #situation(history, note) {
    const { settings, clock, owners, host } = this.#env;
    return {
      history: withAbort(history, note.aborted),
      settings,
      now: clock.now(),
      host: { process: owners.process, profile: host.profile, readyAt: this.readyAt },
      note,
      restartPending: this.restartPending
    };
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
  if (!history.turn?.ending) {
    const truncated = isTruncation(history.hidden?.ending) && settings.maxTruncationResumes > 0;
    return noted && truncated ? { ...noted, failed: true } : noted;
  }
  const { state, stop } = stateOfTurn(history, settings, note);
  const mendable = !!stop && !isFinished(stop) && isMendable(stop, settings);
  if (isCancelled(history.turn, note) || state === "settled" && !mendable) return void 0;
  if (noted && mendable && !isInterrupted(stop)) return { ...noted, failed: true };
  return isGoalOwed(situation) ? noted ?? { id: goal.id, armedBy: "unknown" } : void 0;
}
function nextNote(situation) {
  const { history, note, host } = situation;
  const { turn, hidden, counts } = history;
  const current = (turn?.stepped || turn?.ending ? turn : hidden)?.number ?? 0;
  const holds = (noted) => noted !== void 0 && noted >= current;
  const { exit, restart, aborted } = note;
  const answerOwed = restart?.byTool && holds(restart.turn);
  const slow = note.slowAfterTurns?.filter((after) => after >= (counts.troubleSince?.turn ?? Infinity));
  const isCounted = (after) => holds(after) || counts.continues.some((sent) => sent.after.turn === after);
  const restarted = note.restartedAtTurns?.filter(isCounted);
  return {
    ...note,
    ran: ranNote(situation),
    goal: goalNote(situation),
    exit: holds(exit?.turn) ? exit : void 0,
    // A kill can lose a whole turn, and the next one then takes its number.
    aborted: aborted && holds(aborted.turn) && aborted.turn <= (turn?.number ?? 0) ? aborted : void 0,
    restart: restart?.process === host.process ? { ...restart, turn: current } : answerOwed ? restart : void 0,
    outputTurn: holds(note.outputTurn) ? note.outputTurn : void 0,
    cancelledTurn: holds(note.cancelledTurn) ? note.cancelledTurn : void 0,
    slowAfterTurns: slow?.length ? slow : void 0,
    restartedAtTurns: restarted?.length ? restarted : void 0,
    uncompactableTurn: holds(note.uncompactableTurn) ? note.uncompactableTurn : void 0,
    rearmedAt: situation.goalArmed && note.rearmedAt === history.goal?.armedAt ? note.rearmedAt : void 0,
    subagentTokens: note.subagentTokens?.since === counts.prompt.since ? note.subagentTokens : void 0
  };
}

// src/recovery/note-keeper.ts
var NoteKeeper = class {
  /** Sessions whose output has been seen since their last change, so that a token costs one lookup. */
  #streaming = /* @__PURE__ */ new WeakSet();
  /** Sessions whose note is about to be brought up to date. The signals of one tick share that. */
  #behind = /* @__PURE__ */ new WeakSet();
  /** Sessions whose note could not be read, and will be tried again. */
  #retrying = /* @__PURE__ */ new WeakSet();
  #lastNotes = /* @__PURE__ */ new WeakMap();
  #env;
  #view;
  constructor(env, view) {
    this.#env = env;
    this.#view = view;
  }
  observe({ type, session }) {
    const env = this.#env;
    if (type === "output") return this.#noteOutput(session);
    if (type === "unloaded") return env.owners.leave(session.id);
    if (type === "loaded") {
      env.owners.hold(session.id);
      env.memory.of(session.id).stored = void 0;
    }
    this.#streaming.delete(session);
    if (!this.#behind.has(session)) detach(env, `${session.id} could not be noted`, () => this.#updateNote(session));
    this.#behind.add(session);
    if (type !== "turn-ended") return;
    detach(env, `${session.id} could not be flushed`, () => hostCall(env, () => session.flush()));
    detach(env, `${session.id} could not be noted`, () => env.attempts.forgive(session.id, "wake"));
  }
  /** At once, since a kill may follow. */
  noteAbort(session) {
    this.#env.notes.update(session.id, { aborted: session.abort() });
  }
  #updateNote(session) {
    const { host, notes, later } = this.#env;
    this.#behind.delete(session);
    if (host.live(session.id) !== session) return;
    const situation = this.#view.ifKnown(session);
    if (situation) {
      const note = nextNote(situation);
      this.#lastNotes.set(session, note);
      return void notes.update(session.id, note);
    }
    this.#followGoalUnread(session);
    if (!this.#retrying.has(session)) later(() => this.#retrying.delete(session) && this.#updateNote(session));
    this.#retrying.add(session);
  }
  /** The log does not say that this process armed a goal, or what disarmed it, so that cannot be caught up on later. */
  #followGoalUnread(session) {
    const { notes, owners } = this.#env;
    const known = { ...this.#lastNotes.get(session), ...notes.unsaved(session.id), session: session.id };
    const { goal } = nextNote(this.#view.of(session, known));
    if ((goal ?? known.goal)?.armedBy === owners.process) notes.update(session.id, { goal });
  }
  #noteOutput(session) {
    if (this.#streaming.has(session)) return;
    this.#streaming.add(session);
    const { turn } = this.#view.history(session);
    if (turn?.ours && !turn.output) this.#env.notes.update(session.id, { outputTurn: turn.number });
  }
};

// src/recovery/queue-keeper.ts
function keepQueueInOrder(env, view, session, message) {
  const queued = toMessageRef(message);
  if (env.settings.dryRun || queued.from === "us") return;
  const situation = view.of(
    session,
    orIfUnknown(() => env.notes.session(session.id), { session: session.id })
  );
  withdrawOvertaken(session, situation.history);
  if (overtakesOwed(situation, queued)) putOwedFirst(env, session, situation);
  if (isReply(situation, queued)) putReplyFirst(session, message);
}
function putOwedFirst(env, session, situation) {
  restore(session, situation, "park");
  detach(env, `${session.id} could not be flushed`, async () => {
    await hostCall(env, () => session.flush());
    if (situation.note.dropped && !env.signal.aborted) env.notes.update(session.id, { dropped: void 0 });
  });
}
function forgetDeleted(env, view, session, { id }) {
  function forget() {
    const note = orIfUnknown(() => env.notes.session(session.id), void 0);
    if (!note) return env.later(forget);
    const messages = note.dropped?.messages.filter(({ message }) => message.id !== id) ?? [];
    if (note.dropped) env.notes.update(session.id, { dropped: messages[0] && { ...note.dropped, messages } });
  }
  detach(env, `${session.id} could not be noted`, () => {
    if (env.host.live(session.id) !== session) return;
    const { inbox, turn } = view.history(session);
    if (![...queuedIn(inbox), ...turn?.claimed ?? []].some((kept) => kept.id === id)) forget();
  });
}

// src/recovery/fallback/lookouts.ts
function withLookouts(situation, planned, result) {
  const { away, history, now } = situation;
  const lookouts = [planned.lookout, lookoutForHome(situation)].filter((lookout) => lookout !== void 0);
  if (lookouts.length === 0) return result;
  const pace = { closeUntil: (history.counts.troubleSince?.at ?? away?.stoppedAt ?? now) + HOUR };
  let waits = result.routes ?? [];
  for (const { route, probe } of lookouts.flatMap(({ routes }) => routes)) {
    const facts = factsOf(situation, route);
    const same = waits.find((wait2) => isSameRoute(wait2.route, route));
    const unheard = probe && !refusesNow(facts, now) || same?.unheard;
    const wait = { route, known: facts.note, pace: same?.pace ?? (probe ? pace : void 0), unheard };
    waits = [...waits.filter((other) => other !== same), wait];
  }
  const afterMs = Math.min(result.afterMs ?? Infinity, ...lookouts.map(({ recheckAt = Infinity }) => recheckAt - now));
  return { ...result, routes: waits, afterMs, provider: result.provider || !!planned.lookout };
}

// src/recovery/reconcile.ts
var BACKGROUND_CHECK_MS = 5 * SECOND;
function whyUnreadable(error) {
  if (error instanceof OwnStateFault) return { code: "own-state", detail: error.message };
  return error instanceof UnreadableLog ? { code: "unreadable", detail: error.message } : void 0;
}
var Reconciler = class {
  #env;
  #parts;
  constructor(env, parts) {
    this.#env = env;
    this.#parts = parts;
  }
  async reconcile(id, line) {
    const { gatherer, delivery, switcher } = this.#parts;
    let seen;
    try {
      if (this.#needsNothingWhileRunning(id)) return {};
      const facts = await gatherer.gather(id, { staleWillDo: true });
      const session = this.#env.host.live(id);
      if (session && !facts.logGone && !facts.elsewhere) switcher.settle(session);
      seen = delivery.look(facts);
      this.#env.memory.of(id).reads = void 0;
      return await this.#act(seen, line);
    } catch (error) {
      if (this.#env.signal.aborted) return {};
      return seen && !isTerminal(error) ? this.#deliveryFailed(seen, error) : this.#gatheringFailed(id, error);
    }
  }
  #needsNothingWhileRunning(id) {
    const { host, notes, memory } = this.#env;
    const session = host.live(id);
    if (!session?.isRunning() || memory.peek(id)?.unflushed) return false;
    return !notes.session(id).dropped && !this.#parts.switcher.mayBeAway(session);
  }
  async #act(seen, line) {
    const { host, memory, settings } = this.#env;
    const { situation, planned } = seen;
    const { history, now, loaded, running, deliveries } = situation;
    const { id } = history.header;
    if (!(isDue(planned, now) && deliveries?.refusal)) this.#announce(seen);
    if (settings.dryRun) return {};
    if (hasErrand(planned, now)) {
      const place = { activeAt: history.turn?.activeAt ?? 0, wakes: !loaded, suspect: !!situation.lostWakes };
      const mayGo = running || line.enter(id, place);
      return mayGo ? this.#delivered(await this.#parts.delivery.deliver(seen)) : { inLine: true };
    }
    const result = this.#rest(seen);
    const session = host.live(id);
    if (session && memory.of(id).unflushed && !situation.logGone) await this.#parts.delivery.flush(session);
    return result;
  }
  #announce({ situation, planned }) {
    this.#parts.announcer.decided(statusOf(situation, planned), situation.history.turn?.number);
  }
  #tried({ situation: { history } }, outcome, spreadMs = 0) {
    const record = this.#env.memory.of(history.header.id);
    const now = this.#env.clock.elapsed();
    record.deliveries = afterTry(record.deliveries, { ...outcome, turn: history.turn?.number }, now, spreadMs);
    return record.deliveries.nextAt - now;
  }
  #delivered(outcome) {
    const { situation, planned, sent } = outcome;
    if (!sent) this.#announce(outcome);
    if (situation.elsewhere === "loaded") {
      const spreadMs = stableHash(`${situation.now}:${situation.host.process}`) % 1e3;
      return { afterMs: this.#tried(outcome, { refusal: "loaded-elsewhere" }, spreadMs) };
    }
    const afterMs = this.#tried(outcome, {});
    return hasErrand(planned, situation.now) ? { afterMs } : this.#rest(outcome);
  }
  #deliveryFailed(seen, error) {
    const { journal, memory, settings, clock } = this.#env;
    const { id } = seen.situation.history.header;
    const cause = causeOf(error);
    const refusal = error instanceof OwnStateFault ? "own-state" : void 0;
    const before = memory.of(id).deliveries;
    if (before?.cause !== cause && !refusal) journal.failed(`${id} will be tried again`, error);
    const wasGivenUp = !!before && standingOf(before, clock.elapsed()).failingForMs > settings.maxWaitMs;
    const afterMs = this.#tried(seen, { refusal, cause });
    return wasGivenUp && !hasErrand(seen.planned, seen.situation.now) ? {} : { afterMs: refusal ? 0 : afterMs };
  }
  #gatheringFailed(id, error) {
    const { journal, memory, settings, clock } = this.#env;
    const why = whyUnreadable(error);
    if (why) this.#parts.announcer.decided(unreadableStatus(id, why));
    if (error instanceof MissingLog) this.#parts.forgetGone(id);
    if (isTerminal(error)) return {};
    const record = memory.of(id);
    if (!why && record.reads?.cause !== causeOf(error)) journal.failed(`${id} will be tried again`, error);
    record.reads = afterTry(record.reads, { cause: causeOf(error) }, clock.elapsed());
    const { waitMs, failingForMs } = standingOf(record.reads, clock.elapsed());
    return failingForMs > settings.maxWaitMs ? {} : { afterMs: waitMs };
  }
  /** What a session waits for when nothing is due. */
  #rest({ situation, planned }) {
    const { now, history, settings, providerMissing, loaded, busyInBackground } = situation;
    const onlyProbes = planned.action === "probe" && planned.dueAt <= now;
    const pace = planned.action !== "probe" || onlyProbes ? planned.pace : void 0;
    const routeUntil = planned.action !== "none" || settings.liveWatch ? planned.routeUntil ?? 0 : 0;
    const route = history.route && routeUntil > now ? { route: history.route, known: situation.route, pace } : void 0;
    const at = planned.action === "none" ? this.#idleUntil({ situation, planned }, planned.recheckAt) : planned.dueAt;
    const watchesJobs = busyInBackground && planned.action !== "none";
    const { recoveredAt = 0 } = situation.route ?? {};
    const routeChangesAt = Math.min(routeUntil, recoveredAt > now ? recoveredAt : Infinity);
    const until = Math.min(onlyProbes ? Infinity : at, route ? routeChangesAt : Infinity);
    const waitsForRoute = providerMissing || !!route || planned.action !== "none" && !!history.turn?.failure;
    return withLookouts(situation, planned, {
      afterMs: Math.min(until - now, watchesJobs ? BACKGROUND_CHECK_MS : Infinity),
      routes: route ? [route] : [],
      provider: providerMissing,
      pickAfter: loaded && waitsForRoute && !situation.running ? history.turn?.number : void 0
    });
  }
  #idleUntil({ situation, planned }, recheckAt) {
    const { now, history, settings } = situation;
    const { id } = history.header;
    if (situation.logGone) this.#parts.forgetGone(id);
    if (recheckAt !== void 0) return recheckAt;
    if (situation.running || situation.goalArmed || ["just-sent", "compacting"].includes(planned.code)) return Infinity;
    if (now < actsFrom(situation)) return actsFrom(situation);
    const session = this.#env.host.live(id);
    if (session && !whyNotServed(situation)) withdrawAll(session);
    this.#env.memory.of(id).bootWork = false;
    const watchesOwner = situation.elsewhere === "loaded" && settings.liveWatch;
    return watchesOwner ? situation.heldUntil ?? now + settings.pollIntervalMs : Infinity;
  }
};

// src/recovery/scan/pruner.ts
var PRUNE_EVERY_MS = 6 * HOUR;
var WITNESSES = 3;
var Pruner = class {
  #env;
  #store;
  #isQueued;
  #prunedAt = -Infinity;
  constructor(env, store, isQueued) {
    this.#env = env;
    this.#store = store;
    this.#isQueued = isQueued;
  }
  /** For a session whose log has been seen to be gone. */
  async forgetGone(id) {
    const { notes, attempts, owners, memory, host } = this.#env;
    if (!host.live(id)) memory.drop(id);
    if (orIfUnknown(() => namesWork(notes.session(id)), true) && !await this.#hasLogBeside(id)) return;
    orIfUnknown(() => {
      notes.forget(id);
      attempts.forget(id);
      owners.forget(id);
    }, void 0);
  }
  /** The same, unless it has an owner, who sees to that. */
  async forgetIfOurs(id) {
    const { host, owners } = this.#env;
    if (!await owners.isHeldElsewhere(id).catch(() => true) && !host.live(id)) await this.forgetGone(id);
  }
  /** `listed`: the store has been listed whole, so a session that it does not know may be gone. */
  async pruneIfDue({ listed }) {
    const { clock } = this.#env;
    if (Math.abs(clock.now() - this.#prunedAt) < PRUNE_EVERY_MS) return;
    try {
      if (listed) await this.#forgetUnlisted();
      await this.#pruneByAge();
      this.#prunedAt = clock.now();
    } catch (error) {
      if (!(error instanceof OwnStateFault)) throw error;
    }
  }
  /** By a fresh look: what the last poll saw may have gone with this log. */
  async #hasLogBeside(id) {
    for (const other of [...this.#store.known().keys()].filter((known) => known !== id).slice(0, WITNESSES)) {
      if (await this.#store.stamp(other).catch(() => void 0) !== void 0) return true;
    }
    return false;
  }
  async #forgetUnlisted() {
    const { notes, host } = this.#env;
    for (const { session: id } of notes.sessions().filter(({ ran }) => ran?.profile === host.profile)) {
      if (!this.#store.known().has(id) && await this.#store.stamp(id) === void 0) await this.forgetIfOurs(id);
    }
  }
  async #pruneByAge() {
    const { settings, clock, notes, owners, attempts, memory, host } = this.#env;
    const [now, horizon] = [clock.now(), horizonMs(settings)];
    const isActive = (id) => id === settings.targetSessionId || !!host.live(id) || this.#isQueued(id);
    const inUse = (id) => isActive(id) || now - (memory.peek(id)?.glimpse?.value.stop?.at ?? 0) < horizon;
    notes.prune(now, horizon, inUse);
    attempts.prune(now - horizon, inUse);
    memory.dropUnusedSince(now - horizon, isActive);
    const giveWay2 = () => new Promise((resolve) => clock.after(0, resolve));
    await owners.prune(horizon, () => withDeadline(this.#env, Infinity, giveWay2));
  }
};

// src/recovery/scan/sorter.ts
var Sorter = class {
  /** Changed logs that have not been sorted yet. `failed`: a try has failed for a passing cause. */
  #backlog = /* @__PURE__ */ new Map();
  #env;
  #catalog;
  constructor(env, catalog) {
    this.#env = env;
    this.#catalog = catalog;
  }
  get hasBacklog() {
    return this.#backlog.size > 0;
  }
  async sort() {
    const { host, signal } = this.#env;
    const { changed, gone, failure } = await this.#catalog.store.changes();
    for (const log of changed) this.#backlog.set(log.id, log);
    for (const id of gone) this.#backlog.delete(id);
    const counts = { toLookAt: 0, needNothing: 0, old: 0 };
    const findings = { candidates: [], counts, unmended: [], gone, failure };
    const found = [];
    const hasNote = this.hasBacklog ? this.#env.notes.listed() : () => false;
    const loaded = new Set(host.liveSessions().map(({ id }) => id));
    for (const log of this.#backlog.values()) {
      try {
        const candidate = !loaded.has(log.id) && await this.#sortOne(log, hasNote(log.id), findings);
        if (candidate) found.push(candidate);
        this.#backlog.delete(log.id);
      } catch {
        signal.throwIfAborted();
        if (!log.failed) found.push({ id: log.id, at: 0 });
        counts.toLookAt += Number(!log.failed);
        log.failed = true;
      }
    }
    return { ...findings, candidates: [...new Set(found.sort((a, b) => b.at - a.at).map(({ id }) => id))] };
  }
  async #sortOne({ id, modifiedAt, stamp }, hasNote, { counts, unmended }) {
    const { settings, notes, clock, memory } = this.#env;
    const note = hasNote ? notes.session(id) : { session: id };
    const hasWork = namesWork(note) || clock.now() < (note.fallback?.stoppedAt ?? -Infinity) + settings.maxWaitMs;
    const oldest = hasWork ? -Infinity : clock.now() - horizonMs(settings);
    if (modifiedAt < oldest) return void counts.old++;
    const glimpse = await unlessUnreadable(this.#catalog.glimpse(id, stamp));
    const stop = glimpse?.stop;
    if (stop && stop.at < oldest && stop.at > 0 && glimpse.writtenAt < oldest) memory.drop(id);
    if (stop && stop.at < oldest && stop.at > 0) return void counts.old++;
    if (glimpse && !hasWork && !(stop && isMendable({ ...stop, note }))) {
      if (stop && stop.ending.kind !== "completed" && !glimpse.header.subagent) unmended.push({ id, stop });
      return void counts.needNothing++;
    }
    const root = glimpse ? await this.#catalog.rootOf(glimpse.header) : id;
    counts.toLookAt++;
    return root === void 0 ? void 0 : { id: root, at: stop?.at ?? 0 };
  }
};

// src/recovery/scan/scanner.ts
var Scanner = class {
  #env;
  #parts;
  #sorter;
  /** What the boot scan has found so far. It is over, and reported, once the whole store has been listed. */
  #boot = [];
  /** The scans that have failed in a row. */
  #failures;
  constructor(env, parts) {
    this.#env = env;
    this.#parts = parts;
    this.#sorter = new Sorter(env, parts.catalog);
  }
  /** The time left until a failed scan is made again. */
  get retryInMs() {
    const { clock, settings } = this.#env;
    return this.#failures ? Math.min(standingOf(this.#failures, clock.elapsed()).waitMs, settings.pollIntervalMs) : 0;
  }
  /** Resolves once every recent log has had its quick look, so that no parent is resumed before its children are known. */
  async look() {
    const { settings, clock } = this.#env;
    const candidates = await this.#scan().catch((error) => (this.#noteFailure(error), []));
    detach(this.#env, "the scan failed", async () => {
      try {
        for (const id of candidates) await this.#handOver(id);
        await this.#parts.pruner.pruneIfDue({ listed: !this.#boot && !this.#failures });
      } finally {
        const again = settings.liveWatch || !!this.#failures || this.#sorter.hasBacklog;
        const poll = () => detach(this.#env, "the poll failed", () => this.look());
        if (again) clock.after(this.#failures ? this.retryInMs : settings.pollIntervalMs, poll);
      }
    });
  }
  async #scan() {
    const { settings, host } = this.#env;
    const { scanMode, targetSessionId: target } = settings;
    if (!scanMode && !target || !host.canServeStored()) return [];
    const findings = await this.#sorter.sort();
    this.#noteFailure(findings.failure);
    for (const id of findings.gone) {
      if (host.live(id)) this.#parts.found(id);
      else await this.#parts.pruner.forgetIfOurs(id);
    }
    const boot = this.#boot;
    if (boot && (!findings.failure || findings.counts.toLookAt + findings.counts.needNothing + findings.counts.old > 0)) {
      boot.push(findings);
    }
    if (!findings.failure) this.#boot = void 0;
    if (target) return boot || findings.candidates.includes(target) ? [target] : [];
    if (boot && !findings.failure) this.#report(boot);
    return findings.candidates;
  }
  #noteFailure(error) {
    const { signal, journal, clock } = this.#env;
    signal.throwIfAborted();
    const cause = error === void 0 ? void 0 : causeOf(error);
    if (cause && cause !== this.#failures?.cause) journal.failed("the scan failed and will be tried again", error);
    this.#failures = cause === void 0 ? void 0 : afterTry(this.#failures, { cause }, clock.elapsed());
  }
  /** The whole reads take turns, so that the newest session is also the first to be resumed. */
  async #handOver(id) {
    const { catalog, found } = this.#parts;
    if (!this.#env.host.live(id)) await catalog.history(id, { staleWillDo: true }).catch(() => void 0);
    found(id);
  }
  #report(boot) {
    const sum = (kind) => boot.reduce((total, { counts: counts2 }) => total + counts2[kind], 0);
    const [toLookAt, needNothing, old] = [sum("toLookAt"), sum("needNothing"), sum("old")];
    const counts = `${toLookAt} to look at, ${needNothing} that need nothing, ${old} too old`;
    this.#env.journal.say(`scanned ${toLookAt + needNothing + old} stored sessions: ${counts}`);
    for (const { id, stop } of boot.flatMap(({ unmended }) => unmended)) {
      const why = finalReason(stop.ending);
      this.#parts.announcer.decided({ sessionId: id, state: "settled", action: "none", ...why, reason: inWords(why) });
    }
  }
};

// src/core/goal-hold.ts
function shouldHoldGoal(situation) {
  const { history, settings, note, goalArmed, restartPending } = situation;
  const { turn, goal, counts } = history;
  if (!goalArmed || turn?.ending?.kind !== "completed" || !goal || goal.rounds >= goal.maxRounds) return false;
  if (settings.dryRun || !settings.liveWatch || whyLeftAlone(situation)) return false;
  const stop = stopOf(history, turn, note);
  const wouldRearm = !isBudgetSpent(counts, settings, stop) && !isCancelled(turn, note) && settings.bootGraceMs === Infinity;
  if (restartPending && wouldRearm) return true;
  return note.rearmedAt === goal.armedAt && TOKEN_BUDGET.count(counts, settings, stop) >= TOKEN_BUDGET.limit(settings);
}

// src/recovery/spending.ts
function chargeSubagent(env, view, subagent, tokens) {
  const { settings, notes } = env;
  const payer = settings.maxTokensPerPrompt < Infinity && topLevelOf(env, subagent.id);
  const since = payer ? view.history(payer).counts.prompt.since : void 0;
  if (!payer || since === void 0) return;
  function charge(id, from) {
    const note = orIfUnknown(() => notes.session(id), void 0);
    if (!note) return env.later(() => charge(id, from));
    const before = note.subagentTokens?.since === from ? note.subagentTokens.tokens : 0;
    notes.update(id, { subagentTokens: { since: from, tokens: before + tokens } });
  }
  charge(payer.id, since);
}
function holdGoalIfDue(env, view, session) {
  if (!session.isGoalArmed()) return;
  const situation = view.ifKnown(session);
  const goal = situation?.history.goal;
  if (!situation || !goal || !shouldHoldGoal({ ...situation, archived: env.host.isArchived(session.id) })) return;
  env.notes.update(session.id, { goal: { id: goal.id, armedBy: env.owners.process, failed: true } });
  session.disarmGoal();
}

// src/recovery/line.ts
var WAKES_AT_ONCE = 2;
var loadOf = ({ wakes, suspect }) => wakes ? suspect ? WAKES_AT_ONCE : 1 : 0;
var Line = class {
  #waiting = /* @__PURE__ */ new Map();
  #admitted = /* @__PURE__ */ new Map();
  #env;
  #onTurn;
  #lastStart = -Infinity;
  /** The time between the last two starts of a busy line. */
  #paceMs = 0;
  /** Until a wake is over, the newest work has the host to itself. */
  #hasWoken = false;
  #cancelTimer;
  constructor(env, onTurn) {
    this.#env = env;
    this.#onTurn = onTurn;
  }
  /** Gives false when the session has to wait. It keeps its place, or its turn, until it leaves. */
  enter(id, place) {
    if (!this.#admitted.has(id)) {
      this.#waiting.set(id, place);
      this.#admit(id);
    }
    return this.#admitted.has(id);
  }
  leave(id) {
    this.#waiting.delete(id);
    this.#hasWoken ||= this.#admitted.get(id)?.wakes === true;
    if (this.#admitted.delete(id)) this.#admit();
  }
  /** An estimate, for the status. */
  waitMs(id) {
    const place = this.#waiting.get(id);
    if (!place) return 0;
    const ahead = [...this.#waiting.values()].filter(({ activeAt }) => activeAt >= place.activeAt).length;
    return Math.round(ahead * Math.max(this.#paceMs, this.#env.settings.resumeSpacingMs));
  }
  #newest() {
    const load = [...this.#admitted.values()].reduce((sum, place) => sum + loadOf(place), 0);
    return [...this.#waiting].filter(([, place]) => load + loadOf(place) <= WAKES_AT_ONCE && (this.#hasWoken || load === 0 || !place.wakes)).sort(([, a], [, b]) => b.activeAt - a.activeAt)[0];
  }
  /** `asker` learns of its turn from `enter`. */
  #admit(asker) {
    const { clock, settings } = this.#env;
    this.#cancelTimer?.();
    for (let next = this.#newest(); next; next = this.#newest()) {
      const sinceLast = clock.elapsed() - this.#lastStart;
      if (sinceLast < settings.resumeSpacingMs) {
        this.#cancelTimer = clock.after(settings.resumeSpacingMs - sinceLast, () => this.#admit());
        return;
      }
      const [id, place] = next;
      this.#waiting.delete(id);
      this.#admitted.set(id, place);
      this.#lastStart = clock.elapsed();
      this.#paceMs = id === asker || sinceLast === Infinity ? 0 : sinceLast;
      if (id !== asker) this.#onTurn(id);
    }
  }
};

// src/recovery/picks.ts
var ASKED_PER_POLL = 4;
var Picks = class {
  /** The failed turn that each session waits after. */
  #waiting = /* @__PURE__ */ new Map();
  #env;
  #onPick;
  #cancelLook;
  constructor(env, onPick) {
    this.#env = env;
    this.#onPick = onPick;
  }
  assign(id, turn) {
    if (turn === void 0) return void this.#waiting.delete(id);
    const isNew = this.#waiting.get(id) !== turn;
    this.#waiting.set(id, turn);
    if (isNew) detach(this.#env, `${id} could not be asked for its model`, () => this.#ask(id, turn));
    this.#lookLater();
  }
  lookNow(most = Infinity) {
    detach(this.#env, "a session could not be asked for its model", async () => {
      for (const [id, turn] of [...this.#waiting].slice(0, most)) {
        if (this.#waiting.get(id) !== turn) continue;
        this.#waiting.delete(id);
        this.#waiting.set(id, turn);
        await this.#ask(id, turn);
      }
    });
  }
  #lookLater() {
    if (this.#cancelLook || this.#waiting.size === 0) return;
    this.#cancelLook = this.#env.clock.after(this.#env.settings.pollIntervalMs, () => {
      this.#cancelLook = void 0;
      this.lookNow(ASKED_PER_POLL);
      this.#lookLater();
    });
  }
  async #ask(id, turn) {
    const { host, memory } = this.#env;
    const session = host.live(id);
    const route = session && await hostCall(this.#env, () => session.unloggedPick());
    const record = memory.of(id);
    if (!route || isSameRoute(route, record.pick?.route)) return;
    record.pick = { route, turn };
    this.#onPick(id);
  }
};

// src/recovery/route-notes.ts
var BAD_PARAMETERS = /^(INVALID_REQUEST|UNSUPPORTED_|HTTP_422)/;
function refusesParameters(failure, found) {
  const badRequest = failure.status === 400 || failure.status === 422 || BAD_PARAMETERS.test(failure.code ?? "");
  return badRequest && found.class === "permanent" && found.cause !== "credential";
}
function noteAnswer({ notes, clock, journal }, route, to) {
  const known = notes.route(route);
  const now = clock.now();
  const earlier = known?.recoveredAt !== void 0 && known.recoveredAt <= now ? known.recoveredAt : void 0;
  notes.updateRoute(route, {
    down: false,
    downAt: void 0,
    answeredAt: now,
    recoveredAt: known?.down ? now : earlier
  });
  journal.say(`probe ${nameOf(route)}: answered${to ? ` (${to})` : ""}`);
}
function noteProbe(env, route, failure) {
  const { notes, routes, clock, journal, settings } = env;
  const found = failure && diagnoseFailure(failure, { rules: settings.failureRules });
  if (!failure || !found || refusesParameters(failure, found)) return noteAnswer(env, route);
  const text = describeFailure(failure);
  routes.of(route).refusal = { at: clock.now(), text, ofKey: found.cause === "credential" };
  if (notes.route(route)?.down) return;
  notes.updateRoute(route, { down: true, downAt: clock.now() });
  journal.say(`probe ${nameOf(route)}: down (${text})`);
}

// src/recovery/prober.ts
var PROBE_DEADLINE_MS = MINUTE;
var CLOSE_GAP_MS = MINUTE;
var WIDE_GAP_MS = 5 * MINUTE;
var SETTLE_MS = 200;
var Prober = class {
  #watches = /* @__PURE__ */ new Map();
  #env;
  #onNews;
  constructor(env, onNews) {
    this.#env = env;
    this.#onNews = onNews;
  }
  /** Makes the session wait on these routes, and on no others. */
  assign(id, waits = []) {
    const wanted = new Map(waits.map((wait) => [routeKey(wait.route), wait]));
    for (const [key, { route }] of wanted) {
      if (!this.#watches.has(key)) this.#watches.set(key, { route, waiting: /* @__PURE__ */ new Map() });
    }
    for (const [key, watch] of this.#watches) {
      const wait = wanted.get(key);
      if (wait) watch.waiting.set(id, wait);
      else if (!watch.waiting.delete(id)) continue;
      this.#arrange(key, watch);
    }
  }
  probeAllSoon() {
    for (const watch of this.#watches.values()) {
      if (watch.probing) watch.probing.stale = true;
      this.#schedule(watch);
    }
  }
  /** A turn's step that began at `startedAt` has succeeded. On a route that is down, that counts as an answered probe. */
  sawAnswer(route, startedAt) {
    const { notes, settings } = this.#env;
    const watch = this.#watches.get(routeKey(route));
    const known = orIfUnknown(() => notes.route(route), void 0);
    if (!known?.down || startedAt <= (known.downAt ?? 0) || settings.dryRun) return;
    detach(this.#env, "a route could not be noted", () => {
      orIfUnknown(() => noteAnswer(this.#env, route, "a turn's request"), void 0);
      if (watch) this.#tellNews(watch);
    });
  }
  #arrange(key, watch) {
    if (![...watch.waiting.values()].some(({ pace }) => pace)) {
      watch.probing?.cancel?.();
      watch.probing = void 0;
    } else if (watch.probing) this.#schedule(watch);
    else {
      watch.probing = { count: 0 };
      this.#probeNow(watch);
    }
    if (watch.waiting.size > 0) return void (watch.cancelLook ?? this.#lookLater(watch));
    watch.cancelLook?.();
    this.#watches.delete(key);
  }
  /** Another host on this home may probe the route too, and no event tells us. */
  #lookLater(watch) {
    watch.cancelLook = this.#env.clock.after(this.#env.settings.pollIntervalMs, () => {
      this.#lookLater(watch);
      detach(this.#env, "a route could not be looked at", () => this.#tellNews(watch));
    });
  }
  #tellNews({ route, waiting }, probed = false) {
    const note = JSON.stringify(orIfUnknown(() => this.#env.notes.route(route), void 0));
    for (const [id, { known, unheard }] of waiting) {
      if (JSON.stringify(known) !== note || probed && unheard) this.#onNews(id);
    }
  }
  /** The gap doubles, up to the longest that the most eager of the waiting sessions allows. */
  #gapMs({ waiting }, { count }) {
    const { settings, clock } = this.#env;
    const doubled = settings.probeIntervalMs * 2 ** (count - 1);
    const gapFor = (pace) => pace === "rare" ? WIDE_GAP_MS : Math.min(doubled, clock.now() < pace.closeUntil ? CLOSE_GAP_MS : WIDE_GAP_MS);
    const gaps = [...waiting.values()].flatMap(({ pace }) => pace ? gapFor(pace) : []);
    return Math.max(settings.probeIntervalMs, Math.min(...gaps));
  }
  #schedule(watch) {
    const { clock } = this.#env;
    const { probing } = watch;
    if (probing?.endedAt === void 0) return;
    const leftMs = probing.stale ? SETTLE_MS : probing.endedAt + this.#gapMs(watch, probing) - clock.elapsed();
    probing.cancel?.();
    probing.cancel = clock.after(Math.max(leftMs, 0), () => this.#probeNow(watch));
  }
  #probeNow(watch) {
    const { probing } = watch;
    if (!probing) return;
    Object.assign(probing, { endedAt: void 0, stale: false });
    detach(this.#env, "could not probe", () => this.#probe(watch, probing));
  }
  async #probe(watch, probing) {
    const { host, clock, signal } = this.#env;
    const failure = await withDeadline(this.#env, PROBE_DEADLINE_MS, (call) => host.probe(watch.route, call)).catch(
      (error) => ({ code: "TIMEOUT", message: causeOf(error) })
    );
    if (signal.aborted || watch.probing !== probing) return;
    Object.assign(probing, { count: probing.count + 1, endedAt: clock.elapsed() });
    this.#schedule(watch);
    orIfUnknown(() => noteProbe(this.#env, watch.route, failure), void 0);
    this.#tellNews(watch, true);
  }
};

// src/recovery/work-queue.ts
var WorkQueue = class {
  line;
  prober;
  /** Only the sessions that are being reconciled, or wait for something. */
  #items = /* @__PURE__ */ new Map();
  #env;
  #picks;
  #reconcile;
  constructor(env, reconcile) {
    this.#env = env;
    this.#reconcile = reconcile;
    this.line = new Line(env, (id) => this.add(id));
    this.prober = new Prober(env, (id) => this.add(id));
    this.#picks = new Picks(env, (id) => this.add(id));
  }
  has(id) {
    return this.#items.has(id);
  }
  /** One reconcile of a session at a time. Signals that come during it are answered by one more. */
  add(id) {
    const item = this.#items.get(id) ?? { running: false, again: false, result: {} };
    this.#items.set(id, item);
    item.again = true;
    if (item.running) return;
    item.running = true;
    detach(this.#env, `${id} could not be reviewed`, () => this.#run(id, item));
  }
  providersChanged() {
    for (const [id, { result, running }] of this.#items) if (result.provider || running) this.add(id);
  }
  settingsChanged() {
    this.providersChanged();
    this.prober.probeAllSoon();
    this.#picks.lookNow();
  }
  async #run(id, item) {
    try {
      while (item.again && !this.#env.signal.aborted) {
        item.again = false;
        this.#wait(id, item, await this.#reconcile(id, this.line));
      }
    } finally {
      item.running = false;
      const { afterMs = Infinity, routes, provider, inLine } = item.result;
      if (afterMs === Infinity && !routes?.length && !provider && !inLine) this.#items.delete(id);
    }
  }
  #wait(id, item, result) {
    item.result = result;
    item.cancelTimer?.();
    item.cancelTimer = this.#env.clock.after(result.afterMs ?? Infinity, () => this.add(id));
    this.prober.assign(id, result.routes);
    this.#picks.assign(id, result.pickAfter);
    if (!result.inLine) this.line.leave(id);
  }
};

// src/recovery/recovery.ts
var Recovery = class {
  view;
  switcher;
  #names;
  #env;
  #noteKeeper;
  #announcer;
  #whenStarted;
  #settleStart;
  #queue;
  /** Own state is kept from this moment. Nothing is sent before `start`. */
  constructor(env, emit) {
    const { notes, clock, host, settings, signal } = env;
    this.#env = env;
    this.view = new LiveView(env);
    this.switcher = new Switcher(env, this.view, (id) => this.#queue?.add(id));
    this.#names = new NameCheck(env);
    this.#noteKeeper = new NoteKeeper(env, this.view);
    this.#announcer = new Announcer(env, emit);
    const starting = new Promise((resolve) => this.#settleStart = resolve);
    this.#whenStarted = withDeadline(env, Infinity, () => starting).catch((error) => {
      throw new Error(`recovery has not started: ${causeOf(error)}`, { cause: error });
    });
    this.#whenStarted.catch(() => void 0);
    orIfUnknown(() => notes.firstOn(namesOn(settings), clock.now()), void 0);
    host.watch((seen) => signal.aborted || this.#observe(seen));
    for (const session of host.liveSessions()) this.#observe({ type: "loaded", session });
  }
  async start(boot) {
    const starting = this.#start(boot);
    this.#settleStart(starting);
    await starting;
  }
  async status(id) {
    const { gatherer, delivery, queue, scanner } = await this.#whenStarted;
    try {
      const { situation, planned } = delivery.look(await gatherer.gather(id));
      const session = situation.away && this.#env.host.live(id);
      if (session) this.switcher.lookForPick(session);
      const { reads } = this.#env.memory.of(id);
      const readInMs = reads ? standingOf(reads, this.#env.clock.elapsed()).waitMs : 0;
      const waitMs = queue.has(id) ? Math.max(queue.line.waitMs(id), readInMs) : scanner.retryInMs;
      const waits = waitMs > 0 && isDue(planned, situation.now);
      return statusOf(situation, waits ? { ...planned, dueAt: situation.now + waitMs } : planned);
    } catch (error) {
      if (error instanceof MissingLog) this.#env.memory.drop(id);
      const why = whyUnreadable(error);
      if (why) return unreadableStatus(id, why);
      throw error;
    }
  }
  async resumeNow(id, by) {
    const { gatherer, delivery } = await this.#whenStarted;
    const seen = delivery.look(await gatherer.gather(id, { request: by }));
    const { situation, planned, sent } = seen.planned.action === "none" ? { ...seen, sent: false } : await delivery.deliver(seen);
    const overtaken = by === "person" && planned.code === "running" && situation.history.counts.continues.length > 0;
    return { ...statusOf(situation, planned), sent: sent || overtaken };
  }
  async cancel(id) {
    const { gatherer, queue } = await this.#whenStarted;
    const { turn } = (await gatherer.gather(id)).history;
    if (turn) this.#env.notes.update(id, { cancelledTurn: turn.number });
    queue.add(id);
    return this.status(id);
  }
  async #start(boot) {
    const [env, announcer] = [this.#env, this.#announcer];
    const { readyAt, store } = await withDeadline(env, Infinity, boot);
    this.view.readyAt = readyAt;
    const catalog = new Catalog(env, store);
    const gatherer = new Gatherer(env, this.view, catalog);
    const queue = new WorkQueue(env, (id, line) => reconciler.reconcile(id, line));
    const pruner = new Pruner(env, store, (id) => queue.has(id));
    const delivery = new Delivery(env, gatherer, announcer, this.switcher);
    const forgetGone = (id) => detach(env, `${id} could not be forgotten`, () => pruner.forgetGone(id));
    const parts = { gatherer, delivery, announcer, switcher: this.switcher, forgetGone };
    const reconciler = new Reconciler(env, parts);
    function found(id) {
      beginBootWork(env, id);
      queue.add(id);
    }
    const scanner = new Scanner(env, { catalog, pruner, announcer, found });
    await scanner.look();
    this.#queue = queue;
    this.#checkNames();
    for (const { id, header } of env.host.liveSessions()) if (!header.subagent) found(id);
    return { ...parts, queue, scanner };
  }
  #observe(signal) {
    if (signal.type === "providers-changed" || signal.type === "settings-changed") return this.#observeSetUp(signal);
    if (signal.type === "answered") return this.#observeAnswer(signal);
    const { session } = signal;
    if (signal.type === "aborted") return this.#noteKeeper.noteAbort(session);
    if (session.header.subagent) return;
    if (signal.type === "discarded") return forgetDeleted(this.#env, this.view, session, signal.message);
    if (signal.type === "queued") return this.#observeQueued(session, signal.message);
    if (signal.type === "loaded") this.switcher.mayBeAway(session);
    this.#noteKeeper.observe(signal);
    if (signal.type === "turn-ended") holdGoalIfDue(this.#env, this.view, session);
    if (this.#mayChangePlan(signal)) this.#queue?.add(session.id);
  }
  #checkNames() {
    detach(this.#env, "fallback.models could not be checked", () => this.#names.run());
  }
  #observeSetUp({ type }) {
    this.#env.routes.doubtModels();
    if (!this.#queue) return;
    this.#checkNames();
    if (type === "providers-changed") return this.#queue.providersChanged();
    this.#queue.settingsChanged();
    for (const session of this.#env.host.liveSessions()) this.switcher.lookForPick(session);
  }
  /** The message may start a turn in this very tick, so its model is settled now. */
  #observeQueued(session, message) {
    keepQueueInOrder(this.#env, this.view, session, message);
    this.switcher.settle(session, toMessageRef(message).from === "person");
  }
  #observeAnswer({ session, tokens, interrupted }) {
    if (session.header.subagent) chargeSubagent(this.#env, this.view, session, tokens);
    if (session.header.subagent) this.switcher.chargeSubagent(session, tokens);
    const history = this.view.history(session);
    const [route, stepAt] = [requestedRoute(history), history.turn?.stepAt];
    if (route && stepAt !== void 0 && !interrupted) this.#queue?.prober.sawAnswer(route, stepAt);
  }
  #mayChangePlan({ type, session }) {
    if (type === "output" || type === "turn-ended") return false;
    if (isFollowed(this.#env, session.id) || this.switcher.mayBeAway(session)) return true;
    if (type === "loaded") return orIfUnknown(() => !!this.#env.notes.session(session.id).dropped, true);
    return !session.isRunning() && session.queue().length > 0;
  }
};

// src/recovery/scan/file-store.ts
import { existsSync, statSync } from "node:fs";
import { dirname as dirname2 } from "node:path";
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

// src/recovery/scan/file-store.ts
var QUIET_PER_POLL = 100;
var ACTIVE_POLLS = 720;
var LOOKS_PER_TICK = 100;
var COARSEST_TICK_MS = 2e3;
var stampOf = (log) => `${log.path}:${log.size}:${log.mtimeMs}`;
function asLogFault(look) {
  try {
    return look();
  } catch (error) {
    throw asUnreadable(error);
  }
}
var FileStore = class {
  /** Each project folder's mtime, which moves when a session is added to it or taken out. */
  #projects = /* @__PURE__ */ new Map();
  /** Each session folder, as the last poll saw it. */
  #folders = /* @__PURE__ */ new Map();
  /** Each log as last seen. Listing a folder costs as much as reading a tail, so a read goes by this. */
  #logs = /* @__PURE__ */ new Map();
  #root;
  #signal;
  #rota = [];
  #booted = false;
  files = {
    folderOf: (id) => {
      const log = this.#logs.get(id) ?? this.#find(id);
      return log && dirname2(log.path);
    },
    logIn: (folder) => {
      const log = asLogFault(() => currentLog(folder));
      return log && { stamp: stampOf(log), end: () => this.#endOf(log) };
    }
  };
  constructor(root, signal) {
    this.#root = root;
    this.#signal = signal;
  }
  async changes() {
    const found = { changed: [], gone: [] };
    if (this.#rota.length === 0) this.#rota = [...this.#folders.keys()];
    const folders = /* @__PURE__ */ new Set([...this.#inChangedProjects(found), ...this.#rota.splice(0, QUIET_PER_POLL)]);
    for (const [folder, { activePolls }] of this.#folders) if (activePolls > 0) folders.add(folder);
    for (const [index, folder] of [...folders].entries()) {
      if (index % LOOKS_PER_TICK === LOOKS_PER_TICK - 1) await giveWay(void 0, { signal: this.#signal });
      this.#poll(folder, found);
    }
    this.#booted = true;
    return { ...found, gone: found.gone.filter((id) => !this.#logs.has(id)) };
  }
  known() {
    return this.#logs;
  }
  stamp(id) {
    return Promise.resolve(id).then(() => this.#find(id)).then((log) => log && stampOf(log));
  }
  async read(id, start, step) {
    let size = 0;
    const value = await readLog(this.#pathOf(id), start, step, this.#signal, (extent) => size = extent.size);
    return { value, size };
  }
  async readBackwards(id, visit) {
    return readBackwards(this.#pathOf(id), visit, this.#signal);
  }
  async #endOf({ path }) {
    let last;
    const header = await readBackwards(path, (event) => !!(last = event), this.#signal);
    return { header, last };
  }
  /** The session folders that have come or gone since the last poll. */
  #inChangedProjects(found) {
    const projects = /* @__PURE__ */ new Set([...projectFolders(this.#root), ...this.#projects.keys()]);
    return [...projects].flatMap((project) => {
      try {
        const modifiedAt = statSync(project, { throwIfNoEntry: false })?.mtimeMs;
        if (modifiedAt !== void 0 && this.#projects.get(project) === modifiedAt) return [];
        const listed = new Set(sessionFolders(project));
        const left = [...this.#folders.keys()].filter((folder) => !listed.has(folder) && dirname2(folder) === project);
        if (modifiedAt === void 0) this.#projects.delete(project);
        else this.#projects.set(project, Math.abs(Date.now() - modifiedAt) > COARSEST_TICK_MS ? modifiedAt : void 0);
        return [...left, ...[...listed].filter((folder) => !this.#folders.has(folder))];
      } catch (error) {
        found.failure ??= error;
        return [];
      }
    });
  }
  #poll(folder, found) {
    const known = this.#folders.get(folder);
    try {
      const log = this.#look(folder);
      const stamp = log && stampOf(log);
      const same = !!known && known.stamp === stamp;
      const activePolls = same ? Math.max(known.activePolls - 1, 0) : this.#booted ? ACTIVE_POLLS : 0;
      if (log || existsSync(folder)) this.#folders.set(folder, { stamp, activePolls });
      else this.#folders.delete(folder);
      if (!same && log) found.changed.push({ id: log.id, modifiedAt: log.mtimeMs, stamp: stampOf(log) });
      else if (!same && known) found.gone.push(decodeId(folder));
    } catch (error) {
      found.failure ??= error;
      this.#folders.set(folder, { stamp: known?.stamp, activePolls: 1 });
    }
  }
  #look(folder) {
    const log = currentLog(folder);
    const id = decodeId(folder);
    if (log) this.#logs.set(id, log);
    else if (dirname2(this.#logs.get(id)?.path ?? "") === folder) this.#logs.delete(id);
    return log;
  }
  #find(id) {
    return asLogFault(() => {
      const known = this.#logs.get(id);
      if (known) return this.#look(dirname2(known.path));
      const folders = projectFolders(this.#root).flatMap(sessionFolders);
      return folders.flatMap((folder) => decodeId(folder) === id && this.#look(folder) || [])[0];
    });
  }
  #pathOf(id) {
    const log = this.#logs.get(id) ?? this.#find(id);
    if (!log) throw new MissingLog();
    return log.path;
  }
};

// src/recovery/scan/host-store.ts
var LOST_READ = "DSH stopped while it was reading it";
function hostStore(env) {
  const { host, attempts, clock, settings } = env;
  const createdAt = clock.elapsed();
  let revisions = /* @__PURE__ */ new Map();
  async function read(id) {
    const lost = await attempts.lost(id, "read");
    if (lost >= MOST_LOST_ATTEMPTS) throw new UnreadableLog(`${LOST_READ}, twice`);
    const hasStayedUp = clock.elapsed() - createdAt >= settings.restartLoopDecayMs;
    if (lost > 0 && (!hasStayedUp || attempts.isUnderWayElsewhere(id, "read", lost))) {
      throw new UnreadableForNow(`${LOST_READ}; it is read again once DSH has stayed up`);
    }
    const stored = await attempts.during(id, "read", () => hostCall(env, (call) => host.read(id, call)));
    if (lost > 0) await attempts.forgive(id, "read");
    return stored;
  }
  return {
    async changes() {
      const before = revisions;
      const listed = await hostCall(env, (call) => host.list(call));
      revisions = new Map(listed.map(({ id, revision }) => [id, revision]));
      const changed = listed.filter(({ id, revision }) => before.get(id) !== revision);
      return {
        changed: changed.map(({ id, revision }) => ({ id, stamp: revision, modifiedAt: clock.now() })),
        gone: [...before.keys()].filter((id) => !revisions.has(id))
      };
    },
    known: () => revisions,
    stamp: (id) => hostCall(env, (call) => host.revision(id, call)),
    async read(id, start, step) {
      const { header, events } = await read(id);
      return { value: events.reduce(step, start(header)), size: sizeOf(0, events.length) };
    },
    async readBackwards(id, visit) {
      const { header, events } = await read(id);
      events.findLast((event) => visit(event, header));
      return header;
    }
  };
}

// src/recovery/stall-watch.ts
var STALLS_PER_STEP = 3;
var LOOKS_PER_TIMEOUT = 10;
var LONGEST_LOOK_GAP_MS = 5 * SECOND;
var watchesStalls = ({ stallTimeoutMs, liveWatch, dryRun }) => stallTimeoutMs > 0 && stallTimeoutMs < Infinity && liveWatch && !dryRun;
var inWords2 = (ms) => ms < MINUTE ? `${ms / SECOND} s` : `${Number((ms / MINUTE).toFixed(1))} min`;
var StallWatch = class {
  #env;
  #view;
  #stallsOfStep = /* @__PURE__ */ new WeakMap();
  constructor(env, view) {
    this.#env = env;
    this.#view = view;
  }
  stepBegins(sessionId) {
    const session = this.#env.host.live(sessionId);
    if (session) this.#stallsOfStep.delete(session);
  }
  wants(sessionId) {
    const { targetSessionId } = this.#env.settings;
    return targetSessionId === void 0 || topLevelOf(this.#env, sessionId)?.id === targetSessionId;
  }
  opened(request) {
    const { host, settings } = this.#env;
    const session = host.live(request.sessionId);
    if (!session) return;
    const stall = (this.#stallsOfStep.get(session) ?? 0) + 1;
    const timeoutMs = settings.stallTimeoutMs * (stall > 1 ? 2 : 1);
    this.#onSilence(request, timeoutMs, () => {
      if (this.#isLeftAlone(session.id)) return;
      this.#stallsOfStep.set(session, stall);
      this.#end(request, stall, timeoutMs);
    });
  }
  failed(error) {
    this.#env.journal.failed("a request is not watched for stalls", error);
  }
  /** Calls `stalled` each time that the open request has kept its turn waiting for `timeoutMs`. */
  #onSilence(request, timeoutMs, stalled) {
    const { clock } = this.#env;
    const gapMs = Math.min(timeoutMs / LOOKS_PER_TIMEOUT, LONGEST_LOOK_GAP_MS);
    let lookedAt = clock.elapsed();
    let awaited;
    let silentMs = 0;
    const lookLater = () => void clock.after(gapMs, () => detach(this.#env, "a stall check failed", look));
    function look() {
      if (!request.isOpen) return;
      lookLater();
      const now = clock.elapsed();
      const stillWaiting = awaited !== void 0 && awaited === request.awaitedChunk;
      silentMs = stillWaiting ? silentMs + Math.min(now - lookedAt, gapMs) : 0;
      lookedAt = now;
      awaited = request.awaitedChunk;
      if (silentMs < timeoutMs) return;
      silentMs = 0;
      stalled();
    }
    lookLater();
  }
  #end(request, stall, timeoutMs) {
    const { journal, settings } = this.#env;
    const isLast = stall >= STALLS_PER_STEP;
    const silence = `the model gave no output for ${inWords2(timeoutMs)}`;
    const repeated = `the model timed out: no output for ${inWords2(settings.stallTimeoutMs)} or more, three times`;
    journal.say(
      `${request.sessionId} stalled: ${silence}, so its ${isLast ? "turn" : "request"} is ended (stall ${stall} of ${STALLS_PER_STEP} in this step)`
    );
    request.end(isLast ? { code: "STALLED", message: repeated } : { code: "TIMEOUT", message: silence });
  }
  /** Asked only at a stall: it folds the log, and a person may have turned resuming off meanwhile. */
  #isLeftAlone(sessionId) {
    const topLevel = topLevelOf(this.#env, sessionId);
    const situation = topLevel && this.#view.ifKnown(topLevel);
    return !situation || !!whyLeftAlone({ ...situation, archived: this.#env.host.isArchived(topLevel.id) });
  }
};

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
  async attempt(exit, { force, byTool }, stillWanted) {
    const { host, journal, settings } = this.#env;
    let exiting = false;
    try {
      if (!this.#lockIdle() && !force) return;
      await withDeadline(this.#env, MINUTE, () => Promise.all(host.liveSessions().map((session) => session.flush())));
      if (!stillWanted()) return;
      if (!this.#recorder.recordAhead({ byPerson: force || !byTool }))
        throw new Error("the exit record could not be saved");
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
var WHY_NO_EXIT = {
  desktop: "The desktop app would take the exit for a crash. Quit the app and open it again instead.",
  embedded: "This host cannot be asked to exit."
};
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
    if (!env.settings.dryRun) this.#takeUpRequest();
  }
  request(session, { force = false, byTool = false }) {
    const { notes, owners, host, clock, settings, journal } = this.#env;
    if (settings.dryRun) throw new RestartRefused("dryRun is on.");
    const exit = this.#findExit();
    if (typeof exit === "string") throw new RestartRefused(WHY_NO_EXIT[exit]);
    if (this.#pending && (!force || this.#pending.force)) throw new RestartRefused(`${this.describe()}`);
    const live = host.live(session);
    const turn = (live && this.#view.history(live).turn?.number) ?? 0;
    const { session: asker, ...restart } = this.#pending ? { ...this.#pending, force } : { session, process: owners.process, since: clock.now(), force, byTool, turn };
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
  /** A config reload must not lose the request. */
  #takeUpRequest() {
    const { host, notes, owners, later } = this.#env;
    const read = orIfUnknown(() => host.liveSessions().map(({ id }) => notes.session(id)), void 0);
    if (!read) return later(() => this.#takeUpRequest());
    for (const { session, restart } of read)
      if (restart?.process === owners.process) this.#wait({ ...restart, session });
  }
  #wait(pending) {
    this.#pending = pending;
    this.#view.restartPending = true;
    this.#reportAt = this.#env.clock.elapsed() + this.#env.settings.restart.drainTimeoutMs;
    this.#checkLater();
  }
  #withdraw(session) {
    this.#pending = void 0;
    this.#view.restartPending = false;
    this.#cancelCheck?.();
    this.#env.notes.update(session, { restart: void 0 });
  }
  #checkLater() {
    const { clock } = this.#env;
    this.#cancelCheck?.();
    this.#cancelCheck = clock.after(
      CHECK_EVERY_MS,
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
    if (!pending || typeof exit === "string" || this.#handOver.underWay || signal.aborted) return;
    const mayGo = () => this.#pending === pending && (pending.force || this.#busy().length === 0);
    if (mayGo()) {
      this.#handOver.attempt(exit, pending, mayGo).catch((error) => {
        if (signal.aborted) return;
        this.#withdraw(pending.session);
        journal.failed("restart withdrawn", error);
      });
    } else if (clock.elapsed() >= this.#reportAt) {
      this.#reportAt = clock.elapsed() + settings.restart.drainTimeoutMs;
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
function withDropped({ note: { dropped }, history, now }, queue, awake, behindTurn) {
  const known = new Set(dropped?.messages.map(({ message }) => message.id));
  const added = queue.filter((entry) => isWorthKeeping(entry) && !known.has(entry.message.id));
  if (added.length === 0 && (!dropped || behindTurn === void 0)) return dropped;
  return {
    at: now,
    personAt: history.person?.at ?? 0,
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
    dropped: withDropped(
      situation,
      session.queue(),
      !!running && history.turn?.ending?.kind !== "aborted" || woken,
      turn
    ),
    restart: note.restart?.process === host.process ? { ...note.restart, turn: history.turn?.number ?? 0 } : note.restart
  };
}
function asAsked({ history: { header, turn }, note }) {
  if (!turn || header.subagent) return {};
  return { restartedAtTurns: [.../* @__PURE__ */ new Set([...note.restartedAtTurns ?? [], turn.number])] };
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
      if (!this.#exiting || signal.type !== "discarded" || signal.session.header.subagent) return;
      this.#record(signal.session, () => this.#withLate(signal.session, signal.message));
    });
  }
  /** Never throws, never exits, and leaves the exit code alone. */
  exitBegins() {
    if (!this.#exiting) this.#recordAll();
    this.#exiting = true;
  }
  /** For an exit that we are about to ask for. If anything cannot be saved, all is taken back and it gives false. */
  recordAhead({ byPerson }) {
    const { host, notes } = this.#env;
    const before = host.liveSessions().map(({ id }) => notes.session(id));
    if (this.#recordAll(byPerson)) return true;
    for (const { session, exit, goal, dropped, restart, restartedAtTurns } of before)
      notes.update(session, { exit, goal, dropped, restart, restartedAtTurns });
    return false;
  }
  #recordAll(byPerson = false) {
    const changesOf = (session) => {
      const situation = this.#view.of(session);
      return { ...changesAtExit(session, situation, this.woken.has(session.id)), ...byPerson && asAsked(situation) };
    };
    const saved = this.#env.host.liveSessions().map((session) => this.#record(session, () => changesOf(session)));
    return saved.every(Boolean);
  }
  #record({ id }, changes) {
    try {
      return this.#env.notes.update(id, changes());
    } catch (error) {
      this.#env.journal.failed(`${id} could not be recorded at exit`, error);
      return false;
    }
  }
  /** A message that arrived after the record was made. */
  #withLate(session, message) {
    const situation = this.#view.ofStored(this.#view.history(session));
    const { note, history } = situation;
    const behind = note.exit?.turn === history.turn?.number && !history.turn?.reloaded ? note.exit?.turn : void 0;
    if (note.dropped?.messages.some((known) => known.message.id === message.id)) return {};
    return { dropped: withDropped(situation, [{ list: "next-turn", message }], true, behind) };
  }
};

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
function queueItemsOf(session) {
  return session.queue().map(({ list, message }) => {
    const inStep = toMessageRef(message).from === "person" ? "steering" : "context";
    return { id: message.id, placement: list === "next-turn" ? "queued" : inStep, message };
  });
}
function registerRemote(ctx, namespace, answers, report) {
  async function serve(child) {
    const loader = child.get("loader");
    const { Remote, TypertRemoteService } = await loader.import("@deepseek-ai/dsh-typert-protocol");
    class PageRemote extends TypertRemoteService {
      constructor(owner) {
        super(owner, `${namespace}Remote`, { namespace });
        for (const name2 of Object.keys(answers)) {
          const context = { name: name2, addInitializer: (mark) => mark.call(this) };
          Remote(() => void 0, context);
        }
      }
      /** The gateway reads the parameter's name from this text. One named `agent` would load the session. */
      status(sessionId) {
        return answers.status(sessionId);
      }
      queue(sessionId) {
        return answers.queue(sessionId);
      }
    }
    await child.plugin(PageRemote);
  }
  whenPresent(ctx, "typertGateway", (error) => report("the web UI will have no status strip", error), serve);
}

// src/surfaces/projection.ts
import { isDeepStrictEqual } from "node:util";
var NAME = "autoresume";
var UNCLASSIFIED = { ...DEFAULT_SETTINGS, unclassified: true };
var NOTHING = { offer: false, ask: "never", revision: "" };
var STATE_VERSION = package_default.version.split(".", 3).reduce((number, part) => number * 1e3 + Number.parseInt(part, 10), 0);
var asJson = (value) => JSON.parse(JSON.stringify(value));
function viewOfTurn(history) {
  const { turn, header, off, loadedAt } = history;
  if (!turn || header.subagent) return NOTHING;
  const { state, code, wait, stop } = stateOfTurn(history, DEFAULT_SETTINGS);
  const mendable = !!stop && isMendable({ ...stop, unstarted: false });
  if (state === "completed" && !mendable) return NOTHING;
  const cancelled = isCancelled(turn, {});
  const revision = [turn.number, turn.ending?.kind, cancelled, off, loadedAt].join();
  if (wait) return { offer: false, ask: "repeatedly", revision };
  const offer = mendable || code !== "aborted" && code !== "ended";
  const unsettled = mendable || mayBeShutdown(turn.ending);
  if (unsettled && !cancelled) return { offer, ask: "repeatedly", revision };
  const doubtful = offer ? turn.reloaded : unsettled;
  return { offer, ask: doubtful ? "once" : "never", revision };
}
function viewOf(history) {
  const { stint, stays, header } = history;
  const ofTurn = viewOfTurn(history);
  const view = stint && !header.subagent ? {
    ...ofTurn,
    ask: ofTurn.ask === "never" ? "once" : ofTurn.ask,
    revision: [ofTurn.revision, stint.at, stays].join(),
    switched: true
  } : ofTurn;
  return queuedIn(history.inbox).some(isFromPerson) ? { ...view, queued: true } : view;
}
function turnProjection(failed) {
  const init = (header = NO_HEADER) => ({ history: asJson(startHistory(header)), view: NOTHING });
  let reported = false;
  function apply2(state, row) {
    try {
      const history = foldEvent(state.history, toEvent(row), UNCLASSIFIED);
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

// src/surfaces/browser.ts
var ANSWER_WITHIN_MS = SECOND;
function assertId(sessionId) {
  if (typeof sessionId !== "string") throw new TypeError("sessionId must be a string");
}
async function polledStatus(env, recovery, sessionId) {
  assertId(sessionId);
  const status = await withDeadline(env, ANSWER_WITHIN_MS, () => recovery.status(sessionId)).catch(() => null);
  if (!status) return null;
  const { code, detail, action, failureClass, waitingFor, fallback, skipped, dueAt } = status;
  const inMs = dueAt === void 0 ? void 0 : Math.max(0, dueAt - env.clock.now());
  return asJson({ code, detail, action, failureClass, waitingFor, fallback, skipped, inMs });
}
function queueOf({ host }, sessionId) {
  assertId(sessionId);
  const session = host.live(sessionId);
  return session ? asJson(queueItemsOf(session)) : null;
}
function provideBrowserHalf(ctx, env, recovery) {
  const { failed } = env.journal;
  registerProjection(ctx, turnProjection(failed), failed);
  const status = (sessionId) => polledStatus(env, recovery, sessionId);
  registerRemote(ctx, NAME, { status, queue: (sessionId) => queueOf(env, sessionId) }, failed);
}

// src/surfaces/command.ts
var WORDS = "now | cancel | off | on | back | fallback off | fallback on";
var GOAL_GOES_ON = "The goal goes on after your next message or Continue. /goal pause prevents that.";
var success = (text) => ({ kind: "success", text });
var TOO_LATE = "Too late to cancel";
function tooLate(cause, ...more) {
  return { kind: "error", text: [`${TOO_LATE}: ${cause}. Press Stop to end it.`, ...more].join(" ") };
}
function autoresumeCommand({ host, settings }, recovery, aside) {
  function goalAdvice(id, ifOwed) {
    const session = host.live(id);
    const situation = session && recovery.view.ifKnown(session);
    const phase = situation?.history.goal?.phase;
    if (!situation || situation.goalArmed || phase !== "paused" && phase !== "active") return;
    if (isGoalOwed(situation)) return ifOwed;
    return `The goal stays ${phase === "paused" ? "paused" : "stopped"}. /goal resume starts it again.`;
  }
  async function status(id) {
    const { state, code, reason, action, waitingFor, fallback } = await recovery.status(id);
    const session = host.live(id);
    const { off, stays } = session ? recovery.view.history(session) : {};
    const next = action === "none" && state !== "running" ? " Nothing is planned." : "";
    const lines = [
      `${state}: ${reason}.${next}`,
      waitingFor,
      action === "none" && state !== "running" && goalAdvice(id, code === "restart-pending" ? void 0 : GOAL_GOES_ON),
      off && "Resuming is off here until /autoresume on.",
      ...fallback ? describeFallback(fallback).map((line) => `${line}.`) : [],
      stays && "The fallback is off here until /autoresume fallback on.",
      aside()
    ];
    return success(lines.filter(Boolean).join("\n"));
  }
  async function now(id) {
    const { sent, reason, action } = await recovery.resumeNow(id, "person");
    if (!sent) return { kind: "error", text: `Not continued: ${reason}.` };
    if (action === "rearm-goal") return success("Continuing the goal.");
    const goal = action === "continue" && goalAdvice(id);
    return success(goal ? `Continuing for one turn. ${goal}` : "Continuing.");
  }
  async function cancel(id) {
    const { code, state } = await recovery.status(id);
    if (state === "running")
      return tooLate("a turn is already running", "If it is cut off or fails, it will not be resumed.");
    if (code === "goal-armed") return tooLate("the goal is already going on");
    if (code !== "cancelled") return success("Nothing is planned for this turn.");
    return success("Cancelled: this turn will not be resumed. /autoresume now continues it.");
  }
  function back(id) {
    const session = host.live(id);
    if (settings.dryRun) return { kind: "error", text: "Not switched: dryRun is on." };
    const away = session && recovery.switcher.sendBack(session);
    if (!away) return success("This session is on its own model already.");
    const mayMoveAgain = isFallbackOn(settings) && !recovery.view.history(session).stays;
    const again = mayMoveAgain ? " If that still fails, the work moves again. /autoresume fallback off prevents that." : "";
    return success(`Back on ${nameOf(away.home)} from the next request.${again}`);
  }
  async function fallbackOff(id) {
    const { fallback } = await recovery.status(id);
    const where = fallback?.back === "on-request" ? ` It stays on ${fallback.model} until /autoresume back.` : "";
    return success(`This session will not move to another model until /autoresume fallback on.${where}`);
  }
  const fallbackOn = () => success(
    isFallbackOn(settings) ? "This session may move to a fallback model." : "This session may move to a fallback model, once the config has fallback.models and probes are on."
  );
  const handlers = /* @__PURE__ */ new Map([
    ["", status],
    ["now", now],
    ["cancel", cancel],
    ["off", () => success("Resuming is off for this session until /autoresume on.")],
    ["back", back],
    ["fallback off", fallbackOff],
    ["fallback on", fallbackOn],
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

// src/surfaces/service.ts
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

// src/index.ts
var name = PLUGIN_NAME;
var inject = ["agents", "sessions"];
var Config = z.unknown();
function envOf(ctx, config, runtime) {
  const { journal } = runtime;
  const { value: settings, problems } = parseLeniently(settingsSchema, config);
  problems.forEach(journal.say);
  return createEnv(runtime, {
    settings,
    host: connectHost(ctx, (error) => journal.failed("a host event could not be handled", error)),
    records: recordsOnDisk(join(homeOf(ctx), PLUGIN_NAME), journal.say),
    processes: systemProcesses()
  });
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
  if (watchesStalls(settings)) {
    detach(
      env,
      "stalled requests will not be ended",
      async () => watchRequests(ctx, await hostCall(env, () => importLlm(ctx)), new StallWatch(env, recovery.view))
    );
  }
  detach(
    env,
    "recovery could not start",
    () => recovery.start(async () => {
      const readyAt = await whenReady(ctx);
      const seams = await describeSeams(ctx);
      signal.throwIfAborted();
      journal.say(seams);
      const root = logRoot(ctx);
      return { readyAt, store: root ? new FileStore(root, signal) : hostStore(env) };
    })
  );
}
function apply(ctx, config) {
  const lifetime = new AbortController();
  const runtime = createRuntime(systemClock, createJournal(console.error), lifetime.signal);
  const stop = () => lifetime.abort(new Error("the plugin is unloading"));
  ctx.effect(() => () => {
    stop();
    return drain(runtime);
  });
  try {
    mount(ctx, envOf(ctx, config, runtime), stop);
  } catch (error) {
    stop();
    runtime.journal.failed("could not start, so nothing will be resumed", error);
  }
}
export {
  Config,
  apply,
  inject,
  name
};
