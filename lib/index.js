import {
  NotifierHealth,
  keyOfTarget
} from "./chunk-WITZJ262.js";
import {
  ProfileRecords
} from "./chunk-QDD6ENKC.js";
import {
  Attempts,
  LIMITS,
  MOST_LOST_ATTEMPTS,
  NEWLINE,
  Owners,
  SIZE_LIMIT,
  askingNote,
  badFrame,
  bareStatus,
  dueOf,
  entryOf,
  frameAt,
  frameEndingAt,
  hasWorkNow,
  inTokens,
  isAwayInLog,
  isDue,
  isReply,
  isShort,
  marksOnDisk,
  overtakesOwed,
  parseRow,
  plan,
  planOfRunning,
  projectOf,
  questionKeyOf,
  queueTaskOf,
  readHeader,
  readLog,
  rowTooLong,
  shortFrameLines,
  sizeOf,
  statusOf,
  steered,
  stoppageOf,
  streamFrameLines,
  swallowedIds,
  tokensAway,
  unlessHopeless,
  unreadableStatus,
  withAsking,
  withContinues,
  withLog,
  withLoggedMove,
  wouldContinueRearm
} from "./chunk-J2O5A3DO.js";
import {
  currentLog,
  decodeId,
  defaultHome,
  movedToSqlite,
  projectFolders,
  sessionFolders,
  writtenHome
} from "./chunk-N54W4ESN.js";
import {
  BufferedRecords,
  Notes,
  fileNameOf,
  joinProcesses,
  namesWork,
  whole
} from "./chunk-VLW3ZVRN.js";
import {
  CardFile,
  OwnStateFault,
  SAY,
  STORED_KEYS,
  cardInForce,
  causeOfCode,
  changeCard,
  describeApproval,
  describeFallback,
  describeJob,
  describeRescues,
  describeStatus,
  inEachLanguage,
  joined,
  orIfUnknown,
  package_default,
  readableWhile,
  recordsOnDisk,
  timeOfDay,
  titleOf,
  troubleForPage,
  troubleLine,
  viewOf,
  withCard
} from "./chunk-OP4AJZ4C.js";
import {
  BACKGROUND_MS,
  BUDGETS,
  CAUSES,
  END_AT_REPEATS,
  NO_RESCUES,
  RESTART_TOOL,
  RETURN_CAUSES,
  TELL_AT_REPEATS,
  TOKEN_BUDGET,
  abortOfIdle,
  announcesStep,
  awayOf,
  brakeNoteId,
  circleOf,
  continueId,
  cycleOf,
  describeFailure,
  describeMove,
  describeRepeated,
  excerptOf,
  failureOf,
  finalReason,
  firstContinueAt,
  firstTripped,
  foldEvent,
  foldEvents,
  gapAfterIdleMs,
  haltOf,
  hasNewRoute,
  heldOf,
  heldSince,
  isBrakeOn,
  isBudgetSpent,
  isCancelled,
  isContinue,
  isCutOff,
  isDrivenElsewhere,
  isFinished,
  isFromPerson,
  isGoalOwed,
  isInterrupted,
  isMendable,
  isNoAnswer,
  isOverruled,
  isReported,
  isStopped,
  isStoppedSince,
  isToldToStay,
  isTruncation,
  isUnanswered,
  mayBeShutdown,
  moveId,
  named,
  newsOfIdleRounds,
  newsOfLostWork,
  newsOfRestart,
  noteId,
  noteOfMove,
  noteOfReturn,
  probeGapMs,
  provider,
  questionOf,
  queuedIn,
  reasonOf,
  recheck,
  refusalId,
  remediesFor,
  repeatedCalls,
  repeating,
  repeatsOf,
  requestedRoute,
  rescuesOf,
  revivableGoal,
  stableHash,
  startHistory,
  stateOfTurn,
  statedTime,
  stopOf,
  tellOfMove,
  trialMsOf,
  triesOn,
  waitStart,
  wasCutOff,
  wasRescued,
  watchAll,
  watchOfHome,
  whyGoBack,
  whyGoalEnded,
  whyLeftAlone,
  whyMustLeave,
  whyNotFinished,
  whyNotServed,
  withAbort,
  withCounts,
  withRoute,
  withWait
} from "./chunk-TCHIJIGI.js";
import {
  NEWS,
  REASONS,
  UNKNOWN_HEALTH,
  actsFrom,
  afterAnswer,
  afterRefusal,
  entryFor,
  forSession,
  hasRecovered,
  healthOf,
  inWords,
  isFallbackOn,
  isListed,
  kindOfRefusal,
  listedRoutes,
  localTime,
  onSinceOf,
  optionsOn,
  placeOf,
  routeName,
  routeOf,
  routesOfInterest,
  withoutFuture
} from "./chunk-V67W4AES.js";
import {
  diagnoseFailure
} from "./chunk-6Z4LM3LE.js";
import {
  oneLine
} from "./chunk-TNXVC7GG.js";
import {
  endTree
} from "./chunk-MOCMGYQP.js";
import {
  configFiles,
  readLayers
} from "./chunk-XVENPII4.js";
import {
  PLUGIN_ROW,
  readOwnRow
} from "./chunk-EVULSA56.js";
import {
  holdsExpression
} from "./chunk-6LXSYNPU.js";
import {
  MissingLog,
  UnreadableForNow,
  UnreadableLog,
  asUnreadable,
  codeOf,
  isDiskRefusal,
  isMissing,
  isTerminal
} from "./chunk-6RFDGFXS.js";
import {
  DAY,
  DEFAULT_SETTINGS,
  HOUR,
  LANGUAGES,
  MINUTE,
  MOST,
  NOTIFY_EVENTS,
  REFUSES_SECRET,
  SECOND,
  addressSchema,
  formatOf,
  horizonMs,
  labelOf,
  secretSchema,
  settingsSchema
} from "./chunk-J7EPWI3D.js";
import {
  NO_HEADER,
  PLUGIN_NAME,
  REPEATING,
  commandWord,
  endingOfFailure,
  isInherited,
  isOutputChunk,
  isSameRoute,
  routeKey,
  toEvent,
  toHeader,
  toMessageRef
} from "./chunk-OSF3N2RZ.js";
import {
  readLeniently
} from "./chunk-WC3IDWLI.js";
import {
  isRecord,
  keysOf,
  valueAt,
  writeDuration,
  writeLimit
} from "./chunk-EH7HFL5E.js";
import "./chunk-MLKGABMK.js";

// src/index.ts
import { join as join4 } from "node:path";
import { z as z10 } from "zod";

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
var isHeadless = (ctx) => !!service(ctx, "headlessStartup");
function stayAlive(ctx) {
  const timer = isHeadless(ctx) ? setInterval(() => void 0, EXIT_CHECK_MS) : void 0;
  return () => clearInterval(timer);
}
var remindsLoaded = (ctx) => !service(ctx, "schedule") && [...ctx.registry.values()].some(({ name: name2, fibers }) => name2 === "schedule" && fibers.length > 0);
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
function exitOnceUnloaded(code2) {
  setInterval(() => process.exitCode === code2 && process.exit(code2), EXIT_CHECK_MS).unref();
}
function exitOf(ctx) {
  if (isDesktopApp(ctx)) return "desktop";
  const appExit = service(ctx, "appExit");
  if (!appExit) return "embedded";
  return (code2) => {
    appExit(code2);
    exitOnceUnloaded(code2);
  };
}

// src/mount.ts
import { join } from "node:path";

// src/host/connect.ts
import { stat as stat2 } from "node:fs/promises";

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
var toSelection = ({ provider: provider2, model, reasoningEffort }) => reasoningEffort === void 0 ? { provider: provider2, model } : { provider: provider2, model, reasoningEffort };
var isSameSelection = (a, b) => isSameRoute(a, b) && a.reasoningEffort === b?.reasoningEffort;
function loggedSelection(agent) {
  const config = agent.session.requestHeader()?.config;
  return config && toSelection(config);
}
function presentSelection(agent) {
  const { provider: provider2, model } = agent.options ?? {};
  return loggedSelection(agent) ?? (provider2 && model ? { provider: provider2, model } : void 0);
}
function chosenSelection(agent) {
  const [logged, isDefault] = [loggedSelection(agent), agent.session.requestHeader()?.adapterDefaults?.reasoningEffort];
  return logged && isDefault ? { provider: logged.provider, model: logged.model } : logged;
}
var expectedSelection = (agent) => pickerOf(agent).standing ?? loggedSelection(agent);
var mayBePick = (ctx, agent, proposed) => !service(ctx, "sessionController") && !isHeadless(ctx) && !isSameSelection(proposed, expectedSelection(agent)) && !isSameSelection(proposed, pickerOf(agent).standing ?? chosenSelection(agent));
async function askPicker(ctx, agent) {
  const asking = service(ctx, "apiProxy")?.sessions?.models({ rpcId: randomUUID(), payload: { sessionId: agent.id } });
  const answer = asking && await Promise.race([asking, sleep(PICKER_DEADLINE_MS, void 0, { ref: false })]);
  const current = answer?.result.value?.current;
  return current && toSelection(current);
}
var shownSelection = async (ctx, agent) => await askPicker(ctx, agent) ?? expectedSelection(agent);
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
function leaveSelection(agent, picked) {
  const current = selectorOf(agent)?.current() ?? picked;
  if (current) return toSelection(current);
  const [picker, logged] = [pickerOf(agent), loggedSelection(agent)];
  const shown = logged && isSameSelection(logged, picker.seen?.logged) ? picker.seen?.shown : void 0;
  picker.standing = shown && !isSameSelection(shown, logged) ? shown : void 0;
  return picker.standing ?? chosenSelection(agent);
}
function select(agent, selection) {
  const selector = selectorOf(agent);
  if (!selection) pickers.delete(agent);
  else if (selector && !isSameRoute(selection, selector.current())) selector.select(selection);
}

// src/host/rerouting.ts
var OUTERMOST = { prepend: true };
var REROUTED = /* @__PURE__ */ Symbol.for("dsh-autoresume.rerouted");
var rerouted = globalThis[REROUTED] ??= /* @__PURE__ */ new WeakMap();
var GIVEN = /* @__PURE__ */ Symbol.for("dsh-autoresume.givenModels");
var given = globalThis[GIVEN] ??= /* @__PURE__ */ new WeakMap();
var ownModelOf = (agent) => given.get(agent) ?? rerouted.get(agent)?.own;
var giveOwnModel = (agent, selection) => void given.set(agent, selection);
function withModel(config, selection) {
  const rest = { ...config };
  delete rest.reasoningEffort;
  return { ...rest, ...selection };
}
function rerouteRequests(ctx, sessionOf, steering, onError) {
  function forSubagent(agent, proposed) {
    const own = ownModelOf(agent);
    return steering.modelFor(sessionOf(agent), own ?? proposed) ?? own;
  }
  async function forTopLevel(agent, proposed) {
    const session = sessionOf(agent);
    if (!steering.modelFor(session, proposed)) return void 0;
    if (mayBePick(ctx, agent, proposed)) {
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
    const isOthersTry = last?.step === `${turn}.${step}` && !isSameSelection(proposed, last.proposed) && !isSameRoute(proposed, last.chosen);
    const chosen = isOthersTry ? void 0 : await wanted(agent, proposed);
    if (!chosen) return config;
    const pending = !isSameSelection(chosen, proposed);
    rerouted.set(agent, { step: `${turn}.${step}`, proposed, chosen, own: last?.own ?? proposed, pending });
    return withModel(config, chosen);
  }
  async function onAssemble(_, { agent }, next) {
    const assembly = await next();
    const { provider: provider2, model } = assembly.variables;
    if (!agent || provider2 === void 0 || model === void 0) return assembly;
    const selection = await wanted(agent, { ...expectedSelection(agent), provider: provider2, model });
    if (!selection) return assembly;
    return { ...assembly, variables: { ...assembly.variables, provider: selection.provider, model: selection.model } };
  }
  const on2 = ctx.on.bind(ctx);
  on2("agent/request", onRequest, OUTERMOST);
  on2("system-prompt/assemble", onAssemble, OUTERMOST);
  listen(ctx, "session/event", (session, { type }) => {
    const agent = type === "request/header" ? service(ctx, "agents")?.get(session.id) : void 0;
    const last = agent && rerouted.get(agent);
    if (!agent || !last?.pending || sessionOf(agent).header.subagent) return;
    last.pending = false;
    learnStandingPick(ctx, agent, last.proposed);
  });
}

// src/host/gate.ts
var REFUSAL = { code: "MODEL_LEFT", message: "The session has left this fallback model, so the request was not sent" };
async function* refused() {
  yield { type: "finish", reason: { kind: "error", failure: REFUSAL } };
}
function guardRequests(ctx, sessionOf, steering, onError) {
  function following(agent, request2) {
    const isSessions = !selectorOf(agent) && isSameRoute(request2, agent.session.requestHeader()?.config);
    if (request2.purpose === void 0 || !isSessions) return void 0;
    const session = sessionOf(agent);
    const own = session.header.subagent ? ownModelOf(agent) : void 0;
    return steering.modelFor(session, own ?? request2) ?? own;
  }
  function otherModel(request2) {
    try {
      const agent = request2.sessionId === void 0 ? void 0 : service(ctx, "agents")?.get(request2.sessionId);
      return agent && (following(agent, request2) ?? steering.insteadOf(sessionOf(agent), request2));
    } catch (error) {
      onError(error);
      return void 0;
    }
  }
  ctx.on("llm/stream", function(request2, next) {
    const other = otherModel(request2);
    if (!other || isSameRoute(other, request2)) return next();
    if (request2.purpose === void 0) return refused();
    return this.stream(withModel(request2, { provider: other.provider, model: other.model }));
  });
  const retried = /* @__PURE__ */ new WeakMap();
  function onFailure({ agent, turn, step, failure }, next) {
    if (failure?.code !== REFUSAL.code) return next();
    const mayRetry = !selectorOf(agent) && retried.get(agent) !== `${turn}.${step}`;
    retried.set(agent, `${turn}.${step}`);
    return Promise.resolve(mayRetry ? { kind: "retry" } : void 0);
  }
  ;
  ctx.on("agent/request-error", onFailure, { prepend: true });
}

// src/host/holds.ts
var OUR_CODES = ["STALLED", REPEATING];
var RETRY = { kind: "retry" };
var TAKE_OVER_MS = 2e3;
var KEPT = /* @__PURE__ */ Symbol.for("dsh-autoresume.holds");
var kept = globalThis[KEPT] ??= /* @__PURE__ */ new WeakMap();
function keptOf(agent) {
  const known = kept.get(agent) ?? { lasting: {} };
  kept.set(agent, known);
  return known;
}
function holdRequests(ctx, sessionOf, holding) {
  const keeper = { agents: /* @__PURE__ */ new Set(), isGone: false };
  function takeOn(agent) {
    const { request: request2 } = keptOf(agent);
    if (!request2) return;
    request2.keeper = keeper;
    keeper.agents.add(agent);
    void request2.over.then(() => keeper.agents.delete(agent));
    holding.held(sessionOf(agent));
  }
  function hold({ agent, failure = {}, signal }) {
    let resolve;
    const over = new Promise((settle) => resolve = settle);
    const abandon = () => end(false);
    function end(again) {
      signal?.removeEventListener("abort", abandon);
      if (keptOf(agent).request?.over === over) keptOf(agent).request = void 0;
      resolve(again ? RETRY : void 0);
    }
    signal?.addEventListener("abort", abandon);
    keptOf(agent).request = { failure, over, end, keeper };
    takeOn(agent);
    return over;
  }
  async function onFailure(failed, next) {
    const byHost = OUR_CODES.includes(failed.failure?.code) ? void 0 : await next();
    if (byHost || failed.signal?.aborted || !holding.wants(sessionOf(failed.agent))) return byHost;
    return keeper.isGone ? RETRY : hold(failed);
  }
  ;
  ctx.on("agent/request-error", onFailure, { prepend: true });
  for (const agent of service(ctx, "agents")?.list() ?? []) takeOn(agent);
  function endUntaken() {
    for (const { request: request2 } of [...keeper.agents].map(keptOf)) if (request2?.keeper === keeper) request2.end(false);
  }
  return () => {
    keeper.isGone = true;
    if (keeper.agents.size > 0) setTimeout(endUntaken, TAKE_OVER_MS);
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
var engineOf = (ctx, agent) => service(ctx, "agentPresets")?.serviceFor(agent, "compaction") ?? service(ctx, "compaction");
function switchLimitOf(ctx, agent) {
  const config = selectorOf(agent) && engineOf(ctx, agent)?.config;
  if (!config?.auto) return void 0;
  return (route, { window = 0, outputCap = 0 }) => {
    const own = config.modelPolicies?.find((policy) => isSameRoute(policy, route));
    const { thresholdRatio = config.thresholdRatio, headroomTokens = config.headroomTokens } = own ?? {};
    const { retainTokens, retainRatio = 0 } = own && (own.retainTokens ?? own.retainRatio) !== void 0 ? own : config;
    const threshold = Math.floor(Math.min(window * thresholdRatio, window - outputCap - headroomTokens));
    return threshold > Math.max(0, retainTokens ?? (window - outputCap) * retainRatio) ? threshold : 0;
  };
}
async function compact(ctx, agent, signal) {
  try {
    return await engineOf(ctx, agent)?.compactNow(agent, signal) ? "logged" : "impossible";
  } catch (error) {
    const { code: code2 } = error;
    if (code2 === "cancelled") return "stopped";
    if (code2 === "summary" || code2 === "changed" || signal.aborted) return "logged";
    throw error;
  }
}

// src/host/models.ts
var hasImage = (content) => Array.isArray(content) && content.some((block) => block.type === "image" || hasImage(block.content));
function conversationOf(ctx, agent) {
  const messages = [...agent.session.deriveMessages(), ...agent.inbox.nextStep, ...agent.inbox.nextTurn];
  return {
    tokens: service(ctx, "tokenMeter")?.measure(agent.session).totalTokens ?? 0,
    hasImages: messages.some(({ content }) => hasImage(content)),
    switchLimit: switchLimitOf(ctx, agent)
  };
}
async function listModels(ctx) {
  const llm = required(ctx, "llm");
  const lists = llm.listProviders().map(async ({ id: provider2 }) => {
    const models = await llm.listModels(provider2).catch(() => []);
    return models.map(({ id: model }) => ({ provider: provider2, model }));
  });
  return (await Promise.all(lists)).flat();
}
async function describeModel(ctx, { provider: provider2, model }, signal) {
  const llm = required(ctx, "llm");
  if (!llm.listProviders().some(({ id }) => id === provider2)) return { listed: false };
  const models = await llm.listModels(provider2);
  const isListed2 = models.length === 0 || models.some(({ id }) => id === model);
  const info = await llm.resolveModelInfo(provider2, model, signal).catch(() => void 0);
  return {
    listed: isListed2 && !!info,
    window: info?.context?.contextWindow,
    outputCap: info?.defaultMaxTokens,
    takesImages: info?.inputModalities?.includes("image")
  };
}

// src/host/questions.ts
var OPEN = /* @__PURE__ */ Symbol.for("dsh-autoresume.questions");
var open = globalThis[OPEN] ??= /* @__PURE__ */ new WeakMap();
function askingOf(agent) {
  const [request2] = open.get(agent)?.keys() ?? [];
  if (!request2) return void 0;
  const questions = request2.questions.map(({ question, options }) => ({ question, options }));
  return { id: request2.questions.map(({ id }) => id).join(), subject: JSON.stringify({ questions }) };
}
function watchQuestions(ctx, listener) {
  const follow = (agent, over) => void over.then(() => listener(agent));
  function onRequest(request2, next) {
    const [{ agent }, answer] = [request2, next()];
    if (!agent) return answer;
    const requests = open.get(agent) ?? /* @__PURE__ */ new Map();
    const over = Promise.allSettled([answer]).then(() => requests.delete(request2));
    open.set(agent, requests.set(request2, over));
    follow(agent, over);
    listener(agent);
    return answer;
  }
  ;
  ctx.on("user-questions/request", onRequest, { prepend: true });
  for (const agent of service(ctx, "agents")?.list() ?? [])
    for (const over of open.get(agent)?.values() ?? []) follow(agent, over);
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
  function unusedPick() {
    const last = rows(0).findLast(({ type }) => type === "model/selection" || type === "request/header");
    return last?.type === "model/selection" ? last.data : void 0;
  }
  const own = (message) => message;
  return {
    id: header.id,
    header,
    lasting: keptOf(agent).lasting,
    heldRequest: () => keptOf(agent).request,
    ownModel: () => ownModelOf(agent) ?? presentSelection(agent),
    events: (from) => rows(from).map((row, index) => toEvent(row, from + index)),
    isRunning: () => agent.status !== "idle",
    abort: () => abortOf(agent),
    asking: () => askingOf(agent),
    logFolder() {
      const path = service(ctx, "sessionPersistence")?.locate?.(agent.session.header)?.path;
      return path && dirname(path);
    },
    queue: () => [
      ...agent.inbox.nextStep.map((message) => ({ list: "next-step", message: { ...message } })),
      ...agent.inbox.nextTurn.map((message) => ({ list: "next-turn", message: { ...message } }))
    ],
    findMessage: (id) => rows(0).flatMap((row) => row.type === "agent/inbox/spliced" && row.data?.inserted || []).findLast((message) => message.id === id),
    notice: (id, text2, summary) => ({
      id,
      role: "user",
      content: [{ type: "text", text: text2 }],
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
    shownModel: () => shownSelection(ctx, agent),
    newPick: () => newPick(ctx, agent),
    leaveModel: () => leaveSelection(agent, unusedPick()),
    select: (selection) => selection && header.subagent && !selectorOf(agent) ? giveOwnModel(agent, selection) : select(agent, selection),
    selected: () => selectorOf(agent)?.current(),
    conversation: () => conversationOf(ctx, agent),
    subagentModels: () => rows(0).findLast(({ type }) => type === "subagent/model-selection-policy")?.data?.allowedModels,
    lock: () => lock(agent),
    // The kind of caller that a host does not know sees only jobs with no owner.
    commands: () => [agent, header.id].flatMap((caller) => service(ctx, "jobs")?.list(caller) ?? []).filter((job) => job.status === "running" && (job.ownerSession ?? job.owner) === header.id)
  };
}

// src/host/other-hosts.ts
import { readdir, readFile, readlink, stat, statfs } from "node:fs/promises";
import { basename, isAbsolute } from "node:path";
var ALL_PROCESSES = "pid:[4026531836]";
var LOCAL_DISKS = [61267, 1481003842, 2435016766, 801189825, 4076150800, 3393526350, 61791, 2035054128, 16914836];
var DSH_SCRIPT = /(?:^|\/)dsh$|\/@deepseek-ai\/dsh\/lib\/bin\.js$/;
var fieldsOf = async (pid, file) => (await readFile(`/proc/${pid}/${file}`, "utf8")).split("\0").filter(Boolean);
async function isDsh(pid) {
  const fields = await fieldsOf(pid, "cmdline");
  const [program = "", ...args] = fields.length === 1 ? fields[0]?.split(/ (.*)/) ?? [] : fields;
  return basename(program).startsWith("node") && args.some((arg) => DSH_SCRIPT.test(arg) || arg === process.argv[1]);
}
async function sharesSessions(pid, home) {
  const variables = Object.fromEntries(
    (await fieldsOf(pid, "environ")).map((entry) => entry.split(/=(.*)/s, 2))
  );
  const path = writtenHome(variables.DSH_HOME, variables.HOME);
  const theirs = await stat(`/proc/${pid}/${isAbsolute(path) ? "root" : "cwd"}/${path}/sessions`);
  const ours = await stat(`${home}/sessions`);
  return theirs.dev === ours.dev && theirs.ino === ours.ino;
}
async function isHostOn(pid, home) {
  try {
    return await isDsh(pid) && await sharesSessions(pid, home);
  } catch (error) {
    return !isMissing(error) && codeOf(error) !== "ESRCH";
  }
}
var statusOf2 = (pid) => readFile(`/proc/${pid}/status`, "utf8").catch(() => "");
async function withAncestors(pid) {
  const parent = /^PPid:\s*([1-9]\d*)/m.exec(await statusOf2(pid))?.[1];
  return [pid, ...parent ? await withAncestors(parent) : []];
}
var ownIdOf = async (pid) => Number(/^NSpid:.*\s(\d+)$/m.exec(await statusOf2(pid))?.[1] ?? pid);
async function findOtherHosts(home) {
  const seen = await readlink("/proc/self/ns/pid").catch(() => void 0);
  if (seen !== ALL_PROCESSES || !LOCAL_DISKS.includes((await statfs(home)).type)) return void 0;
  const ours = await withAncestors(String(process.pid));
  const found = [];
  for (const pid of (await readdir("/proc")).filter((name2) => /^\d+$/.test(name2) && !ours.includes(name2))) {
    if (await isHostOn(pid, home)) found.push(await ownIdOf(pid));
  }
  return found;
}

// src/host/probe.ts
import { randomUUID as randomUUID2 } from "node:crypto";
async function probeRoute(ctx, route, signal) {
  const source = { kind: `plugin:${PLUGIN_NAME}` };
  const messages = [{ id: randomUUID2(), role: "user", content: [{ type: "text", text: "ping" }], source }];
  try {
    for await (const { type, reason } of required(ctx, "llm").stream({ ...route, messages, maxTokens: 1, signal })) {
      if (type !== "finish") continue;
      if (reason?.failure?.code === "EMPTY_RESPONSE") return void 0;
      return reason?.kind === "error" || reason?.kind === "aborted" ? reason.failure ?? {} : void 0;
    }
    return { code: "STREAM_CLOSED" };
  } catch (error) {
    const { failure, code: code2 } = error;
    return failure ?? { code: code2, message: String(error) };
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
  ["compaction/end", "changed"],
  ["session/title", "changed"],
  ["schedule/change", "changed"],
  ["approval/asked", "changed"],
  ["approval/decided", "changed"],
  ["turn/end", "turn-ended"]
]);
var CALLS = /* @__PURE__ */ new Set([
  "tool/call",
  "tool/result",
  "tool/code-dispatch-start",
  "tool/code-dispatch",
  "tool/ptc-dispatch-start",
  "tool/ptc-dispatch"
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
  const on2 = (name2, handle) => listen(ctx, name2, guarded(handle));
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
  function signalRetry(id, { failure = {} } = {}) {
    const agent = service(ctx, "agents")?.get(id);
    if (agent) listener({ type: "retrying", session: sessionOf(agent), failure });
  }
  const silent = /* @__PURE__ */ new WeakSet();
  function signalFirstOutput(session, { chunk } = {}) {
    if (!silent.has(session) || !isOutputChunk(chunk)) return;
    silent.delete(session);
    signalById("output", session.id);
  }
  const withoutQuestion = /* @__PURE__ */ new WeakSet();
  function isNewsOfCall(session, event) {
    if (event.type === "tool-result" && (event.started ?? event.tellsOfEnd)) return true;
    if (event.type !== "tool-call") return !withoutQuestion.has(session);
    if (event.question === void 0) return false;
    withoutQuestion.delete(session);
    return true;
  }
  watchAborts(
    ctx,
    guarded((agent) => signal("aborted", agent))
  );
  watchQuestions(
    ctx,
    guarded((agent) => signal("changed", agent))
  );
  on2("agent/created", ({ agent }) => signal("loaded", agent));
  on2("agent/disposed", ({ agent }) => signal("unloaded", agent));
  on2("agent/status", ({ agent, status }) => status === "idle" && signal("idle", agent));
  on2(
    "agent/inbox/inserted",
    ({ agent, message }) => listener({ type: "queued", session: sessionOf(agent), message })
  );
  on2(
    "agent/inbox/discarded",
    ({ agent, message }) => listener({ type: "discarded", session: sessionOf(agent), message })
  );
  on2("goal/changed", ({ agent }) => signal("changed", agent));
  on2("goal/activation-changed", ({ sessionId }) => signalById("changed", sessionId));
  on2("llm/adapters-updated", () => listener({ type: "providers-changed" }));
  for (const name2 of SETTINGS_EVENTS) on2(name2, () => listener({ type: "settings-changed" }));
  on2("agent/assistant-stream", ({ agent, frame }) => {
    if (frame.chunk && isOutputChunk(frame.chunk)) signal("output", agent);
  });
  on2("session/event", (session, event) => {
    if (event.type === "assistant/chunk") return signalFirstOutput(session, event.data);
    const type = LOG_SIGNALS.get(event.type);
    if (event.type === "step/start") for (const sessions of [withoutQuestion, silent]) sessions.add(session);
    if (type) signalById(type, session.id);
    else if (event.type === "llm/retry") signalRetry(session.id, event.data);
    else if (event.type === "assistant/message") signalAnswer(session.id, event);
    else if (CALLS.has(event.type) && isNewsOfCall(session, toEvent(event))) signalById("changed", session.id);
  });
}

// src/host/steps.ts
function gateSteps(ctx, sessionOf, gate, onError) {
  function ask({ agent, messages = [], step }) {
    try {
      const session = sessionOf(agent);
      const verdict = gate(session, { number: step, messages });
      if (verdict === "end") for (const message of messages.toReversed()) session.park("next-step", message, "first");
      return verdict;
    } catch (error) {
      onError(error);
      return [];
    }
  }
  async function onStep(step, next) {
    const verdict = ask(step);
    if (verdict === "end") return { kind: "reject" };
    const decision = await next();
    return verdict.length > 0 && decision.kind === "enter" ? { ...decision, messages: [...decision.messages, ...verdict] } : decision;
  }
  ;
  ctx.on("agent/pre-step", onStep, { prepend: true });
}

// src/host/stored.ts
var readsByHandle = (store) => typeof store.open === "function";
function locksSessions(ctx) {
  const store = service(ctx, "sessionPersistence");
  return !!store && readsByHandle(store);
}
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
var REFUSAL2 = /Corruption|Unsupported|NotFound/;
function readStored(ctx, id, signal) {
  return readRaw(ctx, id, signal).catch((error) => {
    if (error instanceof Error && REFUSAL2.test(error.name))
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
  return stat2(path).then(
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
    isHeadless: () => isHeadless(ctx),
    stayAlive: () => stayAlive(ctx),
    remindsLoaded: () => remindsLoaded(ctx),
    canServeStored: () => !!service(ctx, "sessionPersistence") && !!findResolver(ctx),
    locksSessions: () => locksSessions(ctx),
    otherHosts: () => findOtherHosts(homeOf(ctx)),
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
    hasProvider: (provider2) => !!service(ctx, "llm")?.listProviders().some(({ id }) => id === provider2),
    models: () => listModels(ctx),
    describeModel: (route, signal) => describeModel(ctx, route, signal),
    steer(steering) {
      rerouteRequests(ctx, sessionOf, steering, onError);
      guardRequests(ctx, sessionOf, steering, onError);
    },
    hold: (holding) => holdRequests(ctx, sessionOf, holding),
    gateSteps: (gate) => gateSteps(ctx, sessionOf, gate, onError),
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
    output: { schema: { type: "string" }, render: (_, text2) => [{ type: "text", text: text2 }] },
    execute: (_, { agent }) => Promise.resolve().then(() => tool.run(agent?.id ?? ""))
  };
  register(ctx, "tools", tool.name, definition, report);
}

// src/host/seams.ts
var HEADLESS_ROLES = ["ready", "probe", "live"];
async function liveLogSeam(ctx) {
  const loaded = service(ctx, "agents")?.list()[0]?.session;
  const exported = await service(ctx, "loader")?.import("@deepseek-ai/dsh-session").catch(() => void 0);
  const session = loaded ?? exported?.Session?.prototype;
  return session ? ["snapshotEvents", "events"].find((member) => member in session) : "unchecked";
}
async function findSeams(ctx) {
  const store = service(ctx, "sessionPersistence");
  const named2 = (name2) => service(ctx, name2) ? name2 : void 0;
  const seams = [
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
      found: named2("appReady") ?? named2("loader"),
      loss: "recovery starts without waiting for the boot"
    },
    { role: "probe", found: named2("llm"), loss: "providers cannot be probed" },
    { role: "goals", found: named2("goals"), loss: "goals cannot be re-armed" },
    { role: "archive", found: named2("workspaceRegistry"), loss: "archived sessions cannot be told apart" },
    { role: "commands", found: named2("commands"), loss: "there is no /autoresume and no /restart" },
    {
      role: "live",
      found: await liveLogSeam(ctx),
      loss: "sessions have neither snapshotEvents nor events, so nothing can be resumed. Update the plugin"
    },
    { role: "exit", found: named2("appExit"), loss: "/restart cannot exit" }
  ];
  return isHeadless(ctx) ? seams.filter(({ role }) => HEADLESS_ROLES.includes(role)) : seams;
}
var missingOf = (seams) => seams.filter(({ found }) => !found).map(({ role, loss }) => ({ role, loss }));
function describeSeams(seams) {
  const found = seams.filter((seam) => seam.found).map((seam) => `${seam.role}=${seam.found}`);
  const missing = missingOf(seams).map(({ role, loss }) => `; missing ${role}: ${loss}`);
  return `host seams: ${found.join(", ") || "none"}${missing.join("")}`;
}

// src/host/streams.ts
var DONE = { done: true, value: void 0 };
var IN_FRONT = { prepend: true };
var OF_EVERY_SCOPE = { global: true };
var ignore = () => void 0;
var OPEN_REQUESTS = /* @__PURE__ */ Symbol.for("dsh-autoresume.openRequests");
var openRequests = globalThis[OPEN_REQUESTS] ??= /* @__PURE__ */ new Map();
var Relay = class {
  sessionId;
  onText;
  #isStep;
  #abort = new AbortController();
  #source;
  #chunks = 0;
  #waiting = false;
  #finished = false;
  #ended = false;
  #resolve = ignore;
  #reject = ignore;
  constructor(sessionId, isStep, send3) {
    this.sessionId = sessionId;
    this.#isStep = isStep;
    openRequests.set(sessionId, this);
    try {
      this.#source = send3(this.#abort.signal)[Symbol.asyncIterator]();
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
    else if (this.onText && this.#isStep) this.#showText(result.value);
    this.#resolve(result);
  };
  /** A fault of ours must not fail the request. */
  #showText(chunk) {
    try {
      if (chunk.type === "text-delta") this.onText?.("text", chunk.text);
      else if (chunk.type === "reasoning-delta") this.onText?.("reasoning", chunk.text);
    } catch {
      this.onText = void 0;
    }
  }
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
  function sessionToWatch(llm, request2) {
    const { sessionId, purpose, signal } = request2;
    if (sessionId === void 0 || signal?.aborted || openRequests.has(sessionId)) return void 0;
    if (!reportedOtherCopy && !(llm instanceof llmModule.LlmRuntime)) {
      reportedOtherCopy = true;
      throw new Error("the profile has its own copy of dsh-llm, which cannot tell a turn's requests");
    }
    const holdsUpTurn = purpose === void 0 ? llmModule.isAgentLoopRequest(request2) : purpose === "compaction";
    return holdsUpTurn && watcher.wants(sessionId) ? sessionId : void 0;
  }
  function intercept(request2, next) {
    const sessionId = guarded(() => sessionToWatch(this, request2));
    if (sessionId === void 0) return next();
    const send3 = (ours) => {
      const signal = request2.signal ? AbortSignal.any([request2.signal, ours]) : ours;
      const copy = Object.freeze({ ...request2, signal });
      return this.stream(request2.purpose === void 0 ? llmModule.markAgentLoopRequest(copy) : copy);
    };
    return {
      // The host drops a stream unread when Stop comes first, so nothing opens before this.
      [Symbol.asyncIterator]() {
        const relay = new Relay(sessionId, request2.purpose === void 0, send3);
        guarded(() => watcher.opened(relay));
        return relay;
      }
    };
  }
  let stopListening = ctx.on("llm/stream", intercept, IN_FRONT);
  let stopWaiting;
  function moveToFront() {
    stopListening();
    stopListening = ctx.on("llm/stream", intercept, IN_FRONT);
    stopWaiting?.();
    stopWaiting = void 0;
  }
  function waitForRequest() {
    stopWaiting ??= ctx.on("internal/dispatch", (_mode, name2) => {
      if (name2 === "llm/stream") guarded(moveToFront);
    });
  }
  ctx.on("internal/listener", (name2) => void (name2 === "llm/stream" && guarded(waitForRequest)), OF_EVERY_SCOPE);
  const on2 = ctx.on.bind(ctx);
  on2(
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
  for (const request2 of openRequests.values()) guarded(() => watcher.opened(request2));
}

// src/notify/dead-machine/index.ts
import { hostname } from "node:os";

// src/runtime/tasks.ts
import { setMaxListeners } from "node:events";

// src/runtime/clock.ts
var LONGEST_NAP_MS = 5e3;
var DRIFT_MS = 1e3;
var systemClock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, task) {
    const elapsedEnd = performance.now() + ms + DRIFT_MS;
    let wallEnd = Date.now() + ms;
    const left = () => (wallEnd = Math.min(wallEnd, Date.now() + elapsedEnd - performance.now())) - Date.now();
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
  let mostMs = 0;
  return () => {
    const lost = Math.round(time + (clock.elapsed() - elapsedThen) - clock.now());
    return mostMs = lost > mostMs + DRIFT_MS ? lost : mostMs;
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

// src/notify/channels/failure.ts
import { z } from "zod";

// src/runtime/journal.ts
var causeOf = (error) => oneLine(error instanceof Error ? error.message : String(error));
function createJournal(write) {
  const say = (text2) => write(`[${PLUGIN_NAME}] ${text2.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ")}`);
  return { say, failed: (what, error) => say(`${what}: ${causeOf(error)}`) };
}

// src/notify/channels/failure.ts
var worded = (...words2) => (say) => say(...words2);
var NETWORK_CAUSES = {
  ECONNREFUSED: worded("send.refused"),
  ECONNRESET: worded("send.cut"),
  UND_ERR_SOCKET: worded("send.cut"),
  ENOTFOUND: worded("send.no-host"),
  EAI_AGAIN: worded("send.no-lookup"),
  ETIMEDOUT: worded("send.timed-out"),
  UND_ERR_CONNECT_TIMEOUT: worded("send.timed-out")
};
var PROGRAM_MISTAKES = {
  ENOENT: worded("send.no-program"),
  EACCES: worded("send.no-permission")
};
var coded = z.object({ code: z.string().regex(/^[A-Z][A-Z\d_]+$/) });
var systemError = z.union([coded, z.object({ cause: coded }).transform(({ cause }) => cause)]);
var blockedPort = z.object({ cause: z.object({ message: z.literal("bad port") }) });
var codeOf2 = (error) => systemError.safeParse(error).data?.code ?? "";
var withCode = (cause, code2) => code2 ? (say) => say("send.with-code", { cause: cause(say), code: code2 }) : cause;
var SendFailed = class _SendFailed extends Error {
  name = "SendFailed";
  /** How long the service wants to be left alone. */
  retryAfterMs;
  /** The same request cannot succeed, or the service may have taken it already, so it is not made again. */
  isFinal = false;
  inWords;
  constructor(why, retryAfterMs) {
    const inWords3 = typeof why === "string" ? () => why : why;
    super(inWords3(SAY.en));
    this.inWords = inWords3;
    this.retryAfterMs = retryAfterMs;
  }
  static final(why) {
    return Object.assign(new _SendFailed(why), { isFinal: true });
  }
  /** For an error of our own, such as a deadline's, whose words are safe to show. */
  static of(error) {
    return error instanceof _SendFailed ? error : new _SendFailed(causeOf(error));
  }
  static ofRequest(error) {
    if (blockedPort.safeParse(error).success) return _SendFailed.final(worded("send.blocked-port"));
    const code2 = codeOf2(error);
    return new _SendFailed(NETWORK_CAUSES[code2] ?? withCode(worded("send.not-sent"), code2));
  }
  static ofProgram(error) {
    const code2 = codeOf2(error);
    const mistake = PROGRAM_MISTAKES[code2];
    return mistake ? _SendFailed.final(mistake) : new _SendFailed(withCode(worded("send.not-started"), code2));
  }
};

// src/notify/channels/text.ts
var UNPRINTABLE = new RegExp("(?![\\t\\n])\\p{Cc}|[\\p{Cs}\\p{Bidi_Control}]", "gu");
var ELLIPSIS = "\u2026";
var printable = (text2) => text2.replace(UNPRINTABLE, "");
var unmentioning = (text2) => printable(text2).replaceAll("@", "\uFF20");
var defused = (text2) => unmentioning(text2).replaceAll("<", "\uFF1C").replaceAll(">", "\uFF1E").replaceAll("](", "] (");
var entityEscaped = (text2) => text2.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
var markdownEscaped = (text2) => entityEscaped(text2.replace(/[\\`*_~|[\]#]/g, "\\$&"));
var discordEscaped = (text2) => text2.replace(/[\\`*_~|[\]#<>]/g, "\\$&");
var asciiLink = (link) => link && new URL(link).href;
var markdownLink = (link) => `[${markdownEscaped(link)}](${link.replaceAll("(", "%28").replaceAll(")", "%29")})`;
var characters = (text2) => text2.length;
var bytes = (text2) => Buffer.byteLength(text2);
var bytesInJson = (text2) => bytes(JSON.stringify(text2)) - '""'.length;
function fitted(text2, limit, measure = bytes) {
  if (measure(text2) <= limit) return text2;
  let room = limit - measure(ELLIPSIS);
  for (const { segment, index } of new Intl.Segmenter().segment(text2)) {
    room -= measure(segment);
    if (room < 0) return text2.slice(0, index) + ELLIPSIS;
  }
  return text2;
}
function aboveLink(text2, link, limit, measure = bytes, escaped = (part) => part) {
  const lastLine = link && measure(link) < limit / 2 ? `
${link}` : "";
  return escaped(fitted(text2, limit - measure(lastLine), (part) => measure(escaped(part)))) + lastLine;
}

// src/notify/channels/variables.ts
var valueOf = (name2) => name2 && process.env[name2]?.trim() || void 0;
var withAddress = (target) => ({ ...target, url: target.url ?? valueOf(target.urlEnv) });
function variableOf(target, key) {
  const value = valueOf(target[key]);
  if (target[key] && !value) throw SendFailed.final(worded("send.unset", { key }));
  return value;
}
function addressOf(target) {
  const { data, error } = addressSchema.safeParse(target.url ?? variableOf(target, "urlEnv"));
  if (error) throw SendFailed.final(worded("send.bad-address", { most: MOST.address }));
  return new URL(data);
}
function secretOf(target) {
  const { data, error } = secretSchema.optional().safeParse(target.secret ?? variableOf(target, "secretEnv"));
  if (error) throw SendFailed.final(worded("send.long-secret", { most: MOST.secret }));
  return data;
}

// src/notify/dead-machine/down-alarm.ts
import { randomUUID as randomUUID3 } from "node:crypto";
var BEAT_MS = 15 * MINUTE;
var DELAY_MS = 2 * BEAT_MS;
var RETRY_MS = MINUTE;
var REST_MS = HOUR;
var FIRST_WAIT_MS = 10 * SECOND;
var WAIT_STEP_MS = MINUTE;
var QUOTA_RESERVE = 25;
var DownAlarm = class {
  #parts;
  /** All that may be on the server. Only the first is kept there. */
  #waiting = [];
  #isWanted;
  #isLeft = false;
  #stepping;
  #cancelTimer;
  #lastCause;
  constructor(parts) {
    this.#parts = parts;
  }
  /** One that an earlier process left. Nothing is done with it before `want`. */
  takeOver(left) {
    const alarm = { ...left, ...this.#parts.owner };
    this.#parts.alarms.save(alarm);
    this.#waiting.push(alarm);
  }
  want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    if (!this.#stepping) this.#stepIn(this.#dueInMs());
  }
  /** Resolves after one try. */
  async withdrawNow() {
    this.#isWanted = false;
    await this.#stepping;
    await this.#step();
  }
  /** What waits is left to fire, unless the next process takes it over. */
  leave() {
    this.#isLeft = true;
    this.#cancelTimer?.();
  }
  #setToday() {
    const { alarms, owner, clock } = this.#parts;
    return orIfUnknown(() => alarms.setToday(owner.target, clock.now()), 0);
  }
  #spare() {
    return this.#waiting.slice(this.#isWanted ? 1 : 0);
  }
  #dueInMs() {
    const [kept2] = this.#waiting;
    if (this.#spare().length > 0) return 0;
    if (!this.#isWanted) return Infinity;
    if (!kept2) return FIRST_WAIT_MS + this.#setToday() * WAIT_STEP_MS;
    const ageMs = this.#parts.clock.now() - kept2.confirmedAt;
    return ageMs < 0 ? 0 : Math.max(BEAT_MS - ageMs, 0);
  }
  #stepIn(ms) {
    this.#cancelTimer?.();
    if (ms < Infinity && !this.#isLeft) this.#cancelTimer = this.#parts.clock.after(ms, () => void this.#step());
  }
  /** It never rejects. */
  #step() {
    const wasWanted = this.#isWanted;
    this.#cancelTimer?.();
    const failing = this.#bringInLine().then(
      () => void 0,
      (error) => SendFailed.of(error)
    );
    return this.#stepping = failing.then((failure) => {
      this.#stepping = void 0;
      this.#stepIn(failure && wasWanted === this.#isWanted ? this.#retryInMs(failure) : this.#dueInMs());
      if (failure && failure.message !== this.#lastCause) this.#parts.report(failure);
      this.#lastCause = failure?.message;
    });
  }
  /** While an alarm could still fire, nothing counts as final. */
  #retryInMs({ isFinal, retryAfterMs = 0 }) {
    const mayFire = ({ confirmedAt }) => this.#parts.clock.now() < confirmedAt + DELAY_MS;
    if (this.#spare().length > 0 || this.#waiting.some(mayFire)) return RETRY_MS;
    if (!this.#isWanted) return Infinity;
    return isFinal || retryAfterMs > RETRY_MS ? REST_MS : RETRY_MS;
  }
  async #bringInLine() {
    const { topic, alarms, clock } = this.#parts;
    for (const alarm2 of this.#spare()) await this.#withdraw(alarm2);
    const left = this.#isWanted ? await topic.messagesLeft() : void 0;
    if (!this.#isWanted) return;
    if (left !== void 0 && left < QUOTA_RESERVE) {
      for (const alarm2 of [...this.#waiting]) await this.#withdraw(alarm2);
      throw SendFailed.final(worded("send.down.quota"));
    }
    const alarm = this.#waiting[0] ?? await this.#begin();
    const triedAt = clock.now();
    alarms.save(Object.assign(alarm, { triedAt }));
    await topic.post(alarm.id, this.#parts.notice(), DELAY_MS);
    alarms.save(Object.assign(alarm, { confirmedAt: triedAt }));
    this.#parts.onSet();
  }
  /** No alarm is set that this process, or the next, could not withdraw. */
  async #begin() {
    const { topic, alarms, owner, clock } = this.#parts;
    const alarm = { ...owner, id: `dsh-down-${randomUUID3()}`, triedAt: clock.now(), confirmedAt: 0 };
    const count = this.#setToday();
    if (count === 0) await topic.withdraw(alarm.id);
    if (!alarms.saveSetToday(owner.target, clock.now(), count + 1) || !alarms.save(alarm))
      throw SendFailed.final(worded("send.down.unsaved"));
    this.#waiting.push(alarm);
    return alarm;
  }
  async #withdraw(alarm) {
    const { topic, alarms, clock } = this.#parts;
    await topic.withdraw(alarm.id).catch((failure) => {
      if (clock.now() < alarm.triedAt + DELAY_MS) throw failure;
    });
    alarms.remove(alarm);
    this.#waiting.splice(this.#waiting.indexOf(alarm), 1);
  }
};

// src/notify/channels/answer.ts
import { z as z3 } from "zod";

// src/notify/channels/complaint.ts
import { z as z2 } from "zod";
var YES = /^(ok|success(ful)?|succeeded|none|(请求|操作|发送)?成功)[.!！。]?$/i;
var NO = /^(error|fail(ed|ure)?)$/i;
var ifAny = (schema) => schema.optional().catch(void 0);
var code = ifAny(
  z2.union([
    z2.int(),
    z2.string().regex(/^-?\d{1,15}$/).transform(Number)
  ])
);
var text = z2.string().min(1);
var words = ifAny(text);
var flag = ifAny(z2.boolean());
var bodySchema = z2.object({
  ok: flag,
  success: flag,
  status: words,
  errcode: code,
  code,
  error_code: code,
  errmsg: words,
  msg: words,
  description: words,
  errorDescription: words,
  message: words,
  error: ifAny(z2.union([z2.literal(true), text, z2.object({ message: text }).transform(({ message }) => message)]))
});
var isErrorCode = (code2 = 0) => code2 !== 0 && (code2 < 200 || code2 > 299);
function complaintIn(answer) {
  if (typeof answer === "string") return { isError: false, words: answer.startsWith("<") ? void 0 : answer };
  const body = bodySchema.safeParse(answer).data;
  if (!body) return { isError: false };
  const { ok, success: success2, status = "", error } = body;
  const code2 = body.errcode ?? body.code ?? body.error_code;
  const errorWords = error === true ? void 0 : error;
  const words2 = body.errmsg ?? body.msg ?? body.description ?? body.errorDescription ?? errorWords ?? body.message;
  const saysNo = ok === false || success2 === false || NO.test(status);
  const saysYes = ok || success2 || YES.test(status) || YES.test(words2 ?? "");
  const hasError = !!error && !YES.test(errorWords ?? "");
  return { isError: saysNo || !saysYes && (isErrorCode(code2) || hasError), code: code2, words: words2 };
}

// src/notify/channels/answer.ts
var MAX_ANSWER_BYTES = 64 * 1024;
var MAX_PAUSE_MS = 24 * HOUR;
var TRY_LATER = [408, 425, 429];
async function startOf(body, patienceMs) {
  const reader = body.getReader();
  const leave = () => void reader.cancel().catch(() => {
  });
  const timer = patienceMs === void 0 ? void 0 : setTimeout(leave, patienceMs);
  const chunks = [];
  try {
    for (let length = 0; length < MAX_ANSWER_BYTES; ) {
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      length += value.length;
    }
  } catch (error) {
    if (patienceMs === void 0) throw error;
  } finally {
    clearTimeout(timer);
    leave();
  }
  return Buffer.concat(chunks);
}
async function readAnswer({ body }, patienceMs) {
  const text2 = body ? (await startOf(body, patienceMs)).toString("utf8", 0, MAX_ANSWER_BYTES).trim() : "";
  try {
    return JSON.parse(text2);
  } catch {
    return text2;
  }
}
var statedSeconds = z3.union([
  z3.object({ retry_after: z3.number() }),
  z3.object({ parameters: z3.object({ retry_after: z3.number() }) }).transform(({ parameters }) => parameters)
]);
function statedPauseMs(headers, answer) {
  const inBody = statedSeconds.safeParse(answer).data?.retry_after.toString();
  const stated = inBody ?? headers.get("retry-after") ?? headers.get("x-ogw-ratelimit-reset") ?? "";
  const pauseMs = /^[\d.]+$/.test(stated) ? Number(stated) * SECOND : Date.parse(stated) - Date.now();
  return pauseMs > 0 ? Math.min(pauseMs, MAX_PAUSE_MS) : void 0;
}
var blamesRequest = (status) => status >= 400 && status < 500 && !TRY_LATER.includes(status);
function refusalOf({ status, ok, headers }, answer, { pauses, finalCodes }, conceal) {
  if (status >= 300 && status < 400) return SendFailed.final(worded("send.redirect", { status }));
  const { isError, code: code2 = 0, words: words2 } = complaintIn(answer);
  if (ok && !isError) return SendFailed.final(worded("send.no-receipt", { status }));
  const cause = worded(code2 && code2 !== status ? "send.status-code" : "send.status", { status, code: code2 });
  const shown = words2 && conceal(words2);
  const why = shown ? (say) => say("send.with-words", { cause: cause(say), words: shown }) : cause;
  const pauseMs = statedPauseMs(headers, answer) ?? pauses?.[code2]?.();
  const isFinal = pauseMs === void 0 && (blamesRequest(status) || finalCodes?.includes(code2));
  return isFinal ? SendFailed.final(why) : new SendFailed(why, pauseMs);
}

// src/notify/channels/conceal.ts
import { unescape } from "node:querystring";
var MAX_LENGTH = 120;
var TELLING_LENGTH = 5;
var PUBLIC_WORDS = ["send", "robot", "webhook", "webhooks", "workflows", "services", "message", "sendmessage"];
var piecesOf = (text2) => unescape(text2).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
var holds = (whole2, part) => part.length < TELLING_LENGTH ? whole2 === part : whole2.includes(part);
function concealer(address, secrets) {
  const values = [...address.searchParams].map(([key, value]) => value || key);
  const hidden = [address.host, address.pathname, ...values, ...secrets].flatMap((secret) => piecesOf(secret ?? "")).filter((piece) => !PUBLIC_WORDS.includes(piece));
  const betrays = (word) => piecesOf(word).some((piece) => hidden.some((secret) => holds(piece, secret) || holds(secret, piece)));
  const masked = (text2) => text2.replace(/\S+/g, (word) => betrays(word) ? "***" : word);
  return (text2) => masked(oneLine(masked(text2), MAX_LENGTH));
}

// src/notify/channels/request.ts
var PATIENCE_MS = 3 * SECOND;
async function request({ address, secrets = [], ...init }, answers, signal) {
  const response = await fetch(address, { ...init, redirect: "manual", signal });
  const { receipt } = answers;
  const answer = await readAnswer(response, response.ok && !receipt ? PATIENCE_MS : void 0);
  const mistake = answers.mistakeOf?.(address, response.status, answer);
  if (mistake) throw mistake;
  if (response.ok && (receipt ? receipt.safeParse(answer).success : !complaintIn(answer).isError)) return answer;
  throw refusalOf(response, answer, answers, concealer(address, secrets));
}

// src/notify/dead-machine/attempt.ts
var ANSWER_MS = 20 * SECOND;
async function attempt(lifetime, requests) {
  let deadline;
  try {
    return await withDeadline(lifetime, ANSWER_MS, (signal) => requests(deadline = signal));
  } catch (error) {
    if (error instanceof SendFailed) throw error;
    throw deadline?.aborted ? new SendFailed(worded("send.no-answer")) : SendFailed.ofRequest(error);
  }
}

// src/notify/dead-machine/heartbeat.ts
var BEAT_MS2 = 5 * MINUTE;
var RETRY_MS2 = MINUTE;
function startHeartbeat(runtime, address) {
  const { clock, journal, signal } = runtime;
  let lastCause;
  async function beat() {
    const asking = attempt(runtime, (deadline) => request({ method: "GET", address }, {}, deadline));
    const cause = await asking.then(() => void 0, causeOf);
    if (signal.aborted) return;
    if (cause !== lastCause) journal.say(cause ? `the heartbeat failed: ${cause}` : "the heartbeat works again");
    clock.after(cause && !lastCause ? RETRY_MS2 : BEAT_MS2, start);
    lastCause = cause;
  }
  const start = () => detach(runtime, "the heartbeat has stopped", beat);
  start();
}

// src/notify/dead-machine/ntfy-topic.ts
import { z as z5 } from "zod";

// src/notify/channels/format.ts
function tokenHeader(name2, token) {
  if (token && /[^ -~]/.test(token)) throw SendFailed.final(worded("send.bad-token"));
  return token ? { [name2]: token } : {};
}
var bearer = (token) => tokenHeader("authorization", token && `Bearer ${token}`);
function withQuery(address, query) {
  const changed = new URL(address);
  for (const [key, value] of Object.entries(query)) {
    if (value === void 0) changed.searchParams.delete(key);
    else changed.searchParams.set(key, value);
  }
  return changed;
}

// src/notify/channels/push-formats.ts
import { z as z4 } from "zod";
function partsOf({ heading, text: text2 }) {
  const detail = printable(text2.slice(heading.length)).trim();
  return detail ? { title: printable(heading), body: detail } : { body: printable(heading) };
}
var ENDS_IN_TOPIC = /\/[-\w]{1,64}$/;
var replacement = z4.object({ sequence_id: z4.string() });
var ntfy = {
  gapMs: 5 * SECOND,
  post(message, { secret }) {
    const { title, body } = partsOf(message);
    return {
      body: fitted(body, 4e3),
      headers: {
        "content-type": "text/plain; charset=utf-8",
        // RFC 2047 carries any language, and leaves nothing that could end the header.
        ...title && { title: `=?UTF-8?B?${Buffer.from(fitted(title, 1e3)).toString("base64")}?=` },
        ...message.link && { "x-click": message.link },
        ...bearer(secret)
      }
    };
  },
  receipt: z4.object({ id: z4.string(), event: z4.literal("message") }),
  // The daily quota starts anew at midnight UTC.
  pauses: { 42908: () => DAY - Date.now() % DAY },
  // Not before the request: a relay in front of ntfy may have any path.
  mistakeOf({ pathname }, status, answer) {
    if (replacement.safeParse(answer).success) return SendFailed.final(worded("send.topic-slash"));
    const isBadTopic = (status === 400 || status === 404) && !ENDS_IN_TOPIC.test(pathname);
    return isBadTopic ? SendFailed.final(worded("send.bad-topic")) : void 0;
  }
};
var bytesAtApple = (text2) => bytesInJson(text2.replace(/[<>&\u2028\u2029]/g, "\\uXXXX"));
var BARK_BYTES = 3600;
var bark = {
  gapMs: SECOND,
  post(message, { address }) {
    const parts = partsOf(message);
    const title = parts.title && fitted(parts.title, 1e3, bytesAtApple);
    const url = bytesAtApple(message.link ?? "") < BARK_BYTES / 2 ? message.link : void 0;
    const body = fitted(parts.body, BARK_BYTES - bytesAtApple([title, url].join("")), bytesAtApple);
    return {
      body: JSON.stringify({ title, body, url }),
      // The app's samples have a text after the key, which would be shown in place of ours.
      address: new URL(address.href.replace(/^(https?:\/\/api\.day\.app\/[^/?]+)[^?]*/, "$1"))
    };
  },
  receipt: z4.object({ code: z4.literal(200) })
};
var WITH_SOUND = 5;
var gotify = {
  gapMs: 0,
  post(message, { secret }) {
    const { title, body } = partsOf(message);
    return {
      body: JSON.stringify({
        title: title && fitted(title, 1e3),
        message: fitted(body, 2e4),
        priority: WITH_SOUND,
        extras: message.link && { "client::notification": { click: { url: message.link } } }
      }),
      headers: tokenHeader("x-gotify-key", secret)
    };
  },
  receipt: z4.object({ id: z4.number(), appid: z4.number() })
};
var asParagraphs = (text2) => markdownEscaped(text2).replaceAll("\n", "\n\n");
var serverchan = {
  gapMs: 5 * SECOND,
  post: ({ heading, text: text2, link }) => ({
    body: JSON.stringify({
      title: fitted(printable(heading).replaceAll("\n", " "), 32, characters),
      // The heading again, since few fit in the title.
      desp: aboveLink(printable(text2), link && `
${markdownLink(link)}`, 3e4, bytesInJson, asParagraphs)
    })
  }),
  receipt: z4.object({ code: z4.literal(0) })
};

// src/notify/dead-machine/ntfy-topic.ts
var accountSchema = z5.object({ stats: z5.object({ messages_remaining: z5.number() }) });
var answersAbout = (id) => ({
  receipt: z5.object({ sequence_id: z5.literal(id) }),
  pauses: ntfy.pauses,
  mistakeOf: (_, status) => status === 404 ? SendFailed.final(worded("send.down.old-server")) : void 0
});
function ntfyTopic(target, clock) {
  const lifetime = { clock, signal: new AbortController().signal };
  function ask(path, answers, partsOf2) {
    return attempt(lifetime, (signal) => {
      const [{ origin, pathname, search }, secret] = [addressOf(target), secretOf(target)];
      const address = new URL(path + search, `${origin}${pathname}/`);
      return request({ ...partsOf2(secret), address, secrets: [secret, pathname] }, answers, signal);
    });
  }
  return {
    // The id is in the path, which an old server refuses. In a header it would be ignored, and the alarm would stay.
    async post(id, notice, delayMs) {
      await ask(id, answersAbout(id), (secret) => {
        const { body, headers } = ntfy.post(notice, { secret });
        return { method: "POST", body, headers: { ...headers, "x-delay": `${delayMs / SECOND}s` } };
      });
    },
    async withdraw(id) {
      await ask(id, answersAbout(id), (secret) => ({ method: "DELETE", headers: bearer(secret) }));
    },
    async messagesLeft() {
      const asking = ask("../v1/account", {}, (secret) => ({ method: "GET", headers: bearer(secret) }));
      return accountSchema.safeParse(await asking.catch(() => void 0)).data?.stats.messages_remaining;
    }
  };
}

// src/notify/dead-machine/open-jobs.ts
var SETTLE_MS = 3 * SECOND;
var LOOK_AGAIN_MS = MINUTE;
function isOpen({ standing, state, action, code: code2 }) {
  const hasSubagents = code2 === "subagent-asks" || code2 === "subagents-held";
  if (standing === "needs-you") return state === "running" || action !== "none" || hasSubagents;
  return standing === "running" || standing === "waiting";
}
var OpenJobs = class {
  #ids = /* @__PURE__ */ new Set();
  #index;
  #clock;
  #listener;
  #cancelTimer;
  /** The index must still be empty. */
  constructor(index, clock) {
    this.#index = index;
    this.#clock = clock;
    index.onChange((id) => {
      if (this.#isOpen(id)) this.#ids.add(id);
      else if (!this.#ids.delete(id)) return;
      this.#lookIn(this.#ids.size > 0 ? 0 : SETTLE_MS);
    });
  }
  /** For an exit, which cannot wait for the index to learn that a turn has just ended. */
  isAnyOpenNow(host) {
    const hasJustEnded = (id) => this.#index.get(id)?.status.state === "running" && !host.live(id)?.isRunning() && !host.live(id)?.isGoalArmed();
    return [...this.#ids].some((id) => this.#isOpen(id) && !hasJustEnded(id));
  }
  /** It may be told the same many times. */
  watch(listener) {
    this.#listener = listener;
    this.#lookIn(0);
  }
  #isOpen(id) {
    const entry = this.#index.get(id);
    return !!entry && isOpen(entry.status);
  }
  #lookIn(ms) {
    this.#cancelTimer?.();
    this.#cancelTimer = this.#clock.after(ms, () => {
      this.#listener?.([...this.#ids].some((id) => this.#isOpen(id)));
      if (this.#ids.size > 0) this.#lookIn(LOOK_AGAIN_MS);
    });
  }
};

// src/notify/dead-machine/index.ts
var LAST_TRY_MS = 3 * SECOND;
var wantsDown = ({ events }) => events.includes("down");
function isNtfy(target) {
  const known = withAddress(target);
  return formatOf(known) === "ntfy" || !!known.urlEnv && !known.url && !known.format;
}
var DeadMachine = class {
  #env;
  #parts;
  /** By target. One that no longer wants `down` may still have an alarm to withdraw. */
  #downs = /* @__PURE__ */ new Map();
  #wanted = /* @__PURE__ */ new Set();
  #jobs;
  #knowsJobs = false;
  constructor(env, parts) {
    this.#env = env;
    this.#parts = parts;
    if (env.settings.dryRun) return;
    for (const courier of parts.notifier.couriers) this.#add(courier);
    if (this.#wanted.size > 0) this.#jobs = new OpenJobs(parts.recovery.index, env.clock);
    this.#startAlarms();
    const { heartbeatUrl } = env.settings.notify;
    if (heartbeatUrl) this.#startHeartbeat(new URL(heartbeatUrl));
  }
  /** Call it as the plugin unloads. After a reload the new settings set their own alarms, as they may have another address. */
  unload({ isExiting }) {
    const { host, tasks } = this.#env;
    const downs = [...this.#downs.values()];
    const strandsJob = isExiting && !host.isHeadless() && (!this.#knowsJobs || this.#jobs?.isAnyOpenNow(host));
    if (strandsJob) return downs.forEach((down) => down.leave());
    const tried = new Promise((resolve) => {
      const cancel = this.#parts.lastingClock.after(LAST_TRY_MS, resolve);
      void Promise.all(downs.map((down) => down.withdrawNow())).then(cancel).then(resolve);
    });
    tasks.add(tried);
  }
  #add(courier) {
    const { host, owners, notifierHealth } = this.#env;
    const { alarms, lastingClock: clock } = this.#parts;
    const { target, key } = courier;
    const report = (failure) => this.#report(courier, failure);
    if (!isNtfy(target)) return wantsDown(target) ? report(SendFailed.final(worded("send.down.not-ntfy"))) : void 0;
    const owner = { target: key, profile: host.profile, process: owners.process };
    const notice = () => this.#notice();
    const [topic, onSet] = [ntfyTopic(target, clock), () => notifierHealth.setAlarm(target)];
    this.#downs.set(key, new DownAlarm({ topic, alarms, clock, owner, notice, report, onSet }));
    if (wantsDown(target)) this.#wanted.add(key);
  }
  #notice() {
    const { host, settings } = this.#env;
    const { say } = this.#parts.notifier;
    const heading = say("down.heading", { machine: hostname() });
    const text2 = say("down.text", { profile: host.profile, minutes: DELAY_MS / MINUTE });
    return { heading, text: `${heading}
${text2}`, link: asciiLink(settings.notify.linkBase) };
  }
  #report({ target, label }, failure) {
    const { journal, notifierHealth } = this.#env;
    journal.say(`the down alarm of notifier ${label} failed: ${failure.message}`);
    if (failure.isFinal) notifierHealth.setAlarm(target, inEachLanguage(failure.inWords));
  }
  #startAlarms() {
    const { owners, host, journal, later, signal } = this.#env;
    const { alarms, recovery } = this.#parts;
    const stored = orIfUnknown(() => alarms.all().filter(({ profile }) => profile === host.profile), void 0);
    if (!stored) return later(() => this.#startAlarms());
    if (stored.length + this.#wanted.size === 0) return;
    detach(this.#env, "the down alarm could not start", async () => {
      for (const alarm of stored) {
        if (await owners.isAlive(alarm.process)) continue;
        const down = this.#downs.get(alarm.target);
        if (down) down.takeOver(alarm);
        else alarms.remove(alarm);
        if (!down) journal.say("a down alarm cannot be withdrawn, because its notifier has left the config");
      }
      await recovery.indexed();
      signal.throwIfAborted();
      const tell = (isAnyOpen) => this.#downs.forEach((down, key) => down.want(isAnyOpen && this.#wanted.has(key)));
      this.#knowsJobs = true;
      if (this.#jobs) this.#jobs.watch(tell);
      else tell(false);
    });
  }
  /** To a monitor, the end of a headless run looks like a death, and its beats would hide that of another host. */
  #startHeartbeat(address) {
    detach(this.#env, "the heartbeat could not start", async () => {
      await this.#parts.recovery.indexed();
      if (!this.#env.host.isHeadless()) startHeartbeat(this.#env, address);
    });
  }
};

// src/notify/compose.ts
import { hostname as hostname2 } from "node:os";

// src/words/link.ts
var MARK = "#autoresume=";
var sessionLink = (base, id) => new URL(MARK + encodeURIComponent(id), base).href;

// src/notify/news.ts
var LONG_WAIT_MS = 30 * MINUTE;
var HOME = "home";
var FINDERS = {
  "needs-you": ({ status, stop }, { neededAt }) => status.standing === "needs-you" && stop ? { key: stop, dueAt: neededAt } : void 0,
  finished({ status, at, isReported: isReported2, job, rescues, rescuedSince }, { note, endingsSince }) {
    const isNews = note.ran && (wasRescued({ rescues }) || at >= endingsSince);
    return status.ending === "finished" && isReported2 && isNews ? { key: withContinues(`${rescuedSince ?? job?.startedAt}`, rescues), dueAt: 0 } : void 0;
  },
  waiting({ status: { standing, action, code: code2, dueAt = Infinity, resetAt = 0 }, stop, stoppedAt = 0 }, { now }) {
    if (standing !== "waiting" || !stop || action !== "probe" && dueAt <= now) return void 0;
    const lastsUntil = action === "none" || code2 === "fallback-wait" ? 0 : Math.max(dueAt, action === "probe" ? resetAt : 0);
    return { key: stop, dueAt: lastsUntil - stoppedAt >= LONG_WAIT_MS ? 0 : stoppedAt + LONG_WAIT_MS };
  },
  switched({ status: { fallback } }, { note, onSince }) {
    if (fallback && fallback.back !== "next-request") {
      return fallback.since >= onSince ? { key: `${fallback.model}@${fallback.since}`, dueAt: 0 } : void 0;
    }
    const hasEnded = !!fallback || !note.fallback || !!note.fallback.back;
    return hasEnded && note.told?.switched ? { key: `${HOME}@${note.told.switched.split("@").at(-1)}`, dueAt: 0 } : void 0;
  },
  resumed: ({ rescues: { continues }, rescuedSince }) => continues > 0 ? { key: `${rescuedSince}:${continues}`, dueAt: 0 } : void 0
};
var isTold = (key, told) => key === told || key.startsWith(`${told}+`);
function newsOf(entry, events, circumstances) {
  if (entry.at < circumstances.onSince && circumstances.onSince <= circumstances.now) return [];
  return events.flatMap((event) => {
    const found = FINDERS[event](entry, circumstances);
    return found && !isTold(found.key, circumstances.note.told?.[event]) ? { event, ...found } : [];
  });
}
var isAboutStop = (event) => event === "needs-you" || event === "waiting";

// src/notify/compose.ts
var MOST_TITLES = 8;
function sentencesOf(say, { status, rescues }, { event, key }, now) {
  if (event === "resumed") return { cause: describeRescues(say, rescues) };
  if (event === "switched") {
    const isAway = status.fallback && !key.startsWith(HOME);
    return isAway && status.fallback ? describeFallback(say, status.fallback, { now }) : { cause: say("news.back") };
  }
  const { cause, next } = describeStatus(say, status, { now, lasting: true });
  return event === "finished" ? { cause: joined(say, cause, describeRescues(say, rescues)) } : { cause, next };
}
function textOf(say, { status, job }, { event }) {
  const text2 = status.waitingCall ?? status.waitingFor ?? status.repeatedCalls;
  const asksFor = status.waitingReason && excerptOf(describeApproval(say, status.waitingReason));
  if (text2 !== void 0) return [excerptOf(text2), asksFor].filter(Boolean).join("\n");
  return event === "finished" || status.state === "completed" ? job?.answer : void 0;
}
var withoutText = (entry) => ({ ...entry, status: { ...entry.status, subagents: void 0 } });
function itemOf(say, entry, news, how) {
  const { status, title, project, job } = entry;
  const { sessionId: id, standing, code: code2, dueAt } = status;
  const { cause: reason, next } = sentencesOf(say, how.includeText ? entry : withoutText(entry), news, how.now);
  return {
    ...{ id, title: titleOf(say, id, title), project, standing, code: code2, reason, next, dueAt },
    durationMs: job?.durationMs,
    tokens: job?.tokens,
    key: news.key,
    text: how.includeText ? textOf(say, entry, news) : void 0
  };
}
var tookOf = (say, { durationMs, tokens }) => durationMs === void 0 || tokens === void 0 ? void 0 : describeJob(say, { durationMs, tokens });
function linesOfOne(say, item, machine) {
  const { project, text: text2 } = item;
  return [tookOf(say, item), project ? say("news.place", { project, machine }) : say("news.machine", { machine }), text2];
}
function linesOfMany(say, items, machine) {
  const count = items.length - MOST_TITLES;
  const lineOf = (item) => [`- ${item.title}`, item.project && `[${item.project}]`, tookOf(say, item)].filter(Boolean).join(" ");
  return [
    ...items.slice(0, MOST_TITLES).map(lineOf),
    count > 0 && say("more", { count }),
    say("news.machine", { machine })
  ];
}
function messageOf(say, { id, event, at, items }, linkBase) {
  const machine = hostname2();
  const only = items.length === 1 ? items[0] : void 0;
  const shared = (key) => new Set(items.map((item) => item[key])).size === 1 ? items[0]?.[key] : void 0;
  const heading = only ? say(`news.${event}.one`, { title: only.title }) : say(`news.${event}.many`, { count: items.length });
  const rest = only ? linesOfOne(say, only, machine) : linesOfMany(say, items, machine);
  const text2 = [heading, joined(say, shared("reason"), shared("next")), ...rest].filter(Boolean).join("\n");
  const linkTo = (session) => linkBase && sessionLink(linkBase, session);
  const sessions = items.map(({ id: id2, title, project, standing, code: code2, reason, next, dueAt, durationMs, tokens }) => ({
    ...{ id: id2, title, project, standing, code: code2, reason, next, dueAt, durationMs, tokens },
    url: linkTo(id2)
  }));
  return { id, event, at, machine, heading, text: text2, link: only ? linkTo(only.id) : linkBase, sessions };
}

// src/notify/channels/command.ts
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
function startKeeper() {
  const file = fileURLToPath(new URL(`keeper${extname(fileURLToPath(import.meta.url))}`, import.meta.url));
  const keeper = spawn(process.execPath, [file], {
    // The host's preloads and debugger are not for the keeper. In the desktop app, Node may be Electron.
    env: { ...process.env, NODE_OPTIONS: void 0, ELECTRON_RUN_AS_NODE: "1" },
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    // Otherwise it would die with the host's process group, or on Windows with the host itself.
    detached: true,
    windowsHide: true
  });
  return keeper.on("error", () => {
  });
}
async function endingOf(keeper, order, signal) {
  await once(keeper, "spawn").catch(({ code: code2 }) => {
    throw new SendFailed((say) => say("send.with-code", { cause: say("send.not-started"), code: String(code2) }));
  });
  const reports = on(keeper, "message", { signal, close: ["disconnect"] });
  keeper.send(order, () => {
  });
  let pid;
  for await (const [report] of reports) {
    if (!("pid" in report)) return report;
    pid = report.pid;
  }
  if (pid === void 0) throw new SendFailed(worded("send.not-started"));
  endTree(pid);
  throw new SendFailed(worded("send.keeper-killed"));
}
async function runCommand(command, input, signal) {
  const keeper = startKeeper();
  const ending = await endingOf(keeper, { command, input, env: process.env }, signal).finally(() => {
    if (keeper.connected) keeper.disconnect();
  });
  if ("error" in ending) throw Object.assign(new Error(), ending.error);
  if (ending.signal) throw new SendFailed(worded("send.signal", { signal: ending.signal }));
  if (ending.exitCode !== 0) throw new SendFailed(worded("send.exit-code", { code: String(ending.exitCode) }));
}

// src/notify/channels/chat-formats.ts
import { createHmac } from "node:crypto";
import { z as z6 } from "zod";
var hmac = (key, data) => createHmac("sha256", key).update(data).digest("base64");
var slack = {
  gapMs: 1100,
  post: ({ text: text2, link }) => ({
    body: JSON.stringify({
      text: aboveLink(unmentioning(text2), link && entityEscaped(link), 4e3, characters, entityEscaped),
      mrkdwn: false,
      parse: "none",
      unfurl_links: false,
      unfurl_media: false
    })
  }),
  receipt: z6.literal("ok")
};
var NO_PREVIEWS = 4;
var discord = {
  gapMs: 2100,
  post: ({ text: text2, link }, { address }) => ({
    body: JSON.stringify({
      content: aboveLink(printable(text2), link, 2e3, characters, discordEscaped),
      allowed_mentions: { parse: [] },
      flags: NO_PREVIEWS
    }),
    // Otherwise it says yes before it has tried.
    address: withQuery(address, { wait: "true" })
  }),
  receipt: z6.object({ id: z6.string() })
};
var telegram = {
  gapMs: 3100,
  post({ text: text2, link }, { address }) {
    const chat = address.searchParams.get("chat_id");
    if (!chat || !/\/sendMessage$/i.test(address.pathname)) throw SendFailed.final(worded("send.no-chat"));
    return {
      body: JSON.stringify({
        chat_id: chat,
        text: aboveLink(unmentioning(text2), link, 4096, characters),
        link_preview_options: { is_disabled: true }
      }),
      // An address that was copied from a sample may set these.
      address: withQuery(address, { text: void 0, parse_mode: void 0 })
    };
  },
  receipt: z6.object({ ok: z6.literal(true) })
};
var plainBlock = (text2) => ({ type: "RichTextBlock", inlines: [{ type: "TextRun", text: text2 }] });
var BLOCK_BYTES = JSON.stringify(plainBlock("")).length;
var bytesInBlocks = (text2) => bytesInJson(text2) + BLOCK_BYTES * (text2.split("\n").length - 1);
var teams = {
  gapMs: 300,
  post({ text: text2, link }) {
    const lines = fitted(defused(text2), 12e3, bytesInBlocks).split("\n").filter(Boolean);
    const linkBlocks = link ? [{ type: "TextBlock", text: markdownLink(link), wrap: true }] : [];
    const content = { type: "AdaptiveCard", version: "1.4", body: [...lines.map(plainBlock), ...linkBlocks] };
    const attachments = [{ contentType: "application/vnd.microsoft.card.adaptive", content }];
    return { body: JSON.stringify({ type: "message", attachments }) };
  },
  // A workflow answers with nothing, and an older connector with 1.
  receipt: z6.literal(["", 1])
};
function feishuBody(text2, link) {
  const shown = fitted(defused(text2), 19e3 - 2 * (link?.length ?? 0), bytesInJson);
  if (!link) return { msg_type: "text", content: { text: shown } };
  const paragraphs = [[{ tag: "text", text: shown }], [{ tag: "a", text: link, href: link }]];
  return { msg_type: "post", content: { post: { zh_cn: { content: paragraphs } } } };
}
var feishu = {
  gapMs: 650,
  post({ text: text2, link }, { secret }) {
    const body = feishuBody(text2, link);
    if (!secret) return { body: JSON.stringify(body) };
    const timestamp = String(Math.floor(Date.now() / SECOND));
    const signature = hmac(`${timestamp}
${secret}`, "");
    return { body: JSON.stringify({ ...body, timestamp, sign: signature }), signature };
  },
  receipt: z6.object({ code: z6.literal(0) }),
  finalCodes: [9499, 19021, 19022, 19024],
  pauses: { 11232: () => MINUTE }
};
var robotText = (content) => JSON.stringify({ msgtype: "text", text: { content } });
var dingtalk = {
  gapMs: 3100,
  post({ text: text2, link }, { address, secret }) {
    const body = robotText(aboveLink(defused(text2), link, 19e3, bytesInJson));
    if (!secret) return { body };
    const timestamp = String(Date.now());
    const signature = hmac(secret, `${timestamp}
${secret}`);
    return { body, address: withQuery(address, { timestamp, sign: signature }), signature };
  },
  receipt: z6.object({ errcode: z6.literal(0) }),
  finalCodes: [300001, 300005, 31e4],
  pauses: { 130101: () => 10 * MINUTE, 410100: () => 10 * MINUTE }
};
var wecom = {
  gapMs: 3100,
  // Its type `markdown` has no way to escape a title.
  post: ({ text: text2, link }) => ({ body: robotText(aboveLink(defused(text2), link, 2048)) }),
  receipt: z6.object({ errcode: z6.literal(0) }),
  finalCodes: [93e3, 40008],
  pauses: { 45009: () => MINUTE }
};

// src/notify/channels/message.ts
var asJson = ({ id, event, at, machine, text: text2, sessions }) => JSON.stringify({ id, event, at, machine, text: text2, sessions });

// src/notify/channels/formats.ts
var json = {
  gapMs: 0,
  post: (message, { secret }) => ({ body: asJson(message), headers: bearer(secret) })
};
var FORMATS = {
  json,
  ntfy,
  slack,
  feishu,
  dingtalk,
  wecom,
  discord,
  telegram,
  teams,
  bark,
  gotify,
  serverchan
};

// src/notify/channels/webhook.ts
async function postToWebhook(target, message, signal) {
  const address = addressOf(target);
  const name2 = formatOf({ ...target, url: address.href });
  if ((target.secret ?? target.secretEnv) && REFUSES_SECRET.includes(name2))
    throw SendFailed.final(worded("send.no-secret", { format: name2 }));
  const secret = secretOf(target);
  const post = FORMATS[name2].post({ ...message, link: asciiLink(message.link) }, { address, secret });
  const headers = { "content-type": "application/json; charset=utf-8", ...post.headers };
  await request(
    { method: "POST", address: post.address ?? address, headers, body: post.body, secrets: [secret, post.signature] },
    FORMATS[name2],
    signal
  );
}

// src/notify/channels/index.ts
async function send(target, message, signal) {
  try {
    signal.throwIfAborted();
    if (target.command) await runCommand(target.command, asJson(message), signal);
    else await postToWebhook(target, message, signal);
  } catch (error) {
    if (error instanceof SendFailed) throw error;
    if (signal.aborted) throw new SendFailed(worded("send.no-answer"));
    throw target.command ? SendFailed.ofProgram(error) : SendFailed.ofRequest(error);
  }
}
var gapMsOf = (target) => FORMATS[formatOf(withAddress(target))].gapMs;
var labelHere = (target) => labelOf(withAddress(target));

// src/notify/courier.ts
var SEND_MS = 20 * SECOND;
var FIRST_RETRY_MS = 5 * SECOND;
var STEADY_GAP_MS = 15 * MINUTE;
var LONGEST_PAUSE_MS = HOUR;
var RETRY_FOR_MS = DAY;
var LEAST_RETRIES = 10;
var backoffMs = ({ tries, at }, now) => Math.min(FIRST_RETRY_MS * 2 ** (tries - 1), Math.max(STEADY_GAP_MS, (now - at) / 4));
var Courier = class {
  target;
  /** It names the target in own state. */
  key;
  /** It names the target for people. */
  label;
  /** Unlike the key, it changes with the secret. */
  #fingerprint;
  #env;
  #render;
  #letters = /* @__PURE__ */ new Set();
  #onTried = [];
  #isSending = false;
  #isFailing = false;
  /** When the target's rate allows the next send, in elapsed time. */
  #freeAt = 0;
  #cancelTimer;
  constructor(env, target, place, render) {
    this.target = target;
    this.key = keyOfTarget(target);
    this.label = `#${place + 1} ${labelHere(target)}`;
    this.#fingerprint = fileNameOf(JSON.stringify(target));
    this.#env = env;
    this.#render = render;
  }
  take(letter) {
    this.#env.outbox.save(letter);
    this.#letters.add(letter);
    this.#schedule();
  }
  /** Resolves once every letter has had a try. */
  whenTried() {
    const tried = new Promise((resolve) => this.#onTried.push(resolve));
    this.#schedule();
    return tried;
  }
  /** One try, which ends with `lifetime`. Gives why it failed, if it did. */
  async deliver(message, lifetime = this.#env) {
    const sending = withDeadline(lifetime, SEND_MS, (signal) => send(this.target, message, signal));
    const failure = await sending.then(
      () => void 0,
      (error) => SendFailed.of(error)
    );
    const why = failure && inEachLanguage(failure.inWords);
    if (!lifetime.signal.aborted) this.#env.notifierHealth.sent(this.target, why);
    const pauseMs = Math.max(gapMsOf(this.target), Math.min(failure?.retryAfterMs ?? 0, LONGEST_PAUSE_MS));
    this.#freeAt = this.#env.clock.elapsed() + pauseMs;
    return failure;
  }
  #schedule() {
    const { clock } = this.#env;
    const [letter] = [...this.#letters].sort((a, b) => a.nextAt - b.nextAt);
    this.#cancelTimer?.();
    if (this.#isSending) return;
    if (letter?.tries !== 0) for (const resolve of this.#onTried.splice(0)) resolve();
    if (!letter) return;
    const leftMs = Math.min(letter.nextAt - clock.now(), backoffMs(letter, clock.now()));
    const waitMs = Math.max(letter.tries > 0 ? leftMs : 0, this.#freeAt - clock.elapsed(), 0);
    this.#cancelTimer = clock.after(waitMs, () => {
      this.#isSending = true;
      detach(this.#env, "a notification failed", () => this.#send(letter));
    });
  }
  async #send(letter) {
    const { outbox, journal, signal } = this.#env;
    try {
      this.#letters.delete(letter);
      const message = this.#render(letter);
      if (message && letter.refusedWith === this.#fingerprint) return;
      const failure = message && await this.deliver(message);
      if (failure && signal.aborted) return;
      if (failure) return this.#retry(letter, failure);
      outbox.remove(letter);
      if (!message) return;
      this.#isFailing = false;
      journal.say(`notified ${this.label}: ${letter.event} session=${message.sessions.map(({ id }) => id).join()}`);
    } finally {
      this.#isSending = false;
      this.#schedule();
    }
  }
  #retry(letter, { message: why, isFinal }) {
    const { outbox, journal, clock } = this.#env;
    const { event, at, tries } = letter;
    const isOld = !isAboutStop(event) && clock.now() >= at + RETRY_FOR_MS && tries >= LEAST_RETRIES;
    if (isFinal || isOld) {
      if (isAboutStop(event)) outbox.save({ ...letter, refusedWith: this.#fingerprint });
      else outbox.remove(letter);
      const how = isFinal ? "failed in a way that no retry mends" : "was given up after a day";
      return journal.say(`notifier ${this.label} ${how}, so a ${event} message was not sent: ${why}`);
    }
    const tried = { ...letter, tries: tries + 1 };
    this.take({ ...tried, nextAt: clock.now() + backoffMs(tried, clock.now()) });
    if (!this.#isFailing) journal.say(`notifier ${this.label} failed, and is tried again: ${why}`);
    this.#isFailing = true;
  }
};

// src/notify/notifier.ts
var GATHER_MS = 3 * SECOND;
var BOOT_GRACE_MS = 10 * SECOND;
var LAST_SEND_MS = 30 * SECOND;
var OWN_STATE = "own-state";
function causeOf2({ status: { code: code2, failureClass, fallback } }, { event }, { reason, next }) {
  if (isAboutStop(event)) return [event, code2, failureClass, reason].join();
  return event === "switched" ? [event, fallback?.model, fallback?.cause, !next].join() : event;
}
var Notifier = class {
  couriers;
  #env;
  #recovery;
  #events;
  /** A boot, or a change of settings. Neither gives a person who is needed their time anew. */
  #startedAt;
  /** When each session that has news is next looked at. */
  #dueAt = /* @__PURE__ */ new Map();
  /** For each session that needs a person, its stop and when they have had their time. */
  #needed = /* @__PURE__ */ new Map();
  /** Own state cannot remember that it was unreadable. */
  #toldOfOwnState = /* @__PURE__ */ new Set();
  #onSince;
  #timer;
  constructor(env, recovery) {
    const { to } = env.settings.notify;
    this.#env = env;
    this.#recovery = recovery;
    this.#startedAt = env.clock.now();
    this.couriers = to.map((target, place) => new Courier(env, target, place, (letter) => this.#render(letter)));
    this.#events = NOTIFY_EVENTS.filter((event) => to.some(({ events }) => events.includes(event)));
    if (env.settings.dryRun) return;
    if (to.length > 0) recovery.index.onChange((id) => this.#look(id));
    this.#takeUpLetters();
  }
  get say() {
    return SAY[this.#env.settings.notify.language ?? this.#env.notes.language()];
  }
  /** For a process that is about to exit. Each letter gets one try, and the next process takes up those that fail. */
  async sendNow() {
    this.#timer?.cancel();
    this.#post();
    await withDeadline(this.#env, LAST_SEND_MS, () => Promise.all(this.couriers.map((courier) => courier.whenTried())));
  }
  /** Those that a reload, or the end of a process, left unsent. */
  #takeUpLetters() {
    const { outbox, owners, host, later } = this.#env;
    const letters = orIfUnknown(() => outbox.all().filter(({ profile }) => profile === host.profile), void 0);
    if (!letters) return later(() => this.#takeUpLetters());
    detach(this.#env, "unsent notifications could not be taken up", async () => {
      for (const letter of letters) {
        if (letter.process !== owners.process && await owners.isAlive(letter.process)) continue;
        const courier = this.couriers.find(({ key }) => key === letter.target);
        await this.#recovery.indexed(courier && letter.items.map(({ id }) => id));
        if (courier) courier.take({ ...letter, process: owners.process });
        else this.#withdraw(letter);
      }
    });
  }
  /** Its target is out of the config. One that has taken its place, as when an address was corrected, is told instead. */
  #withdraw(letter) {
    this.#env.outbox.remove(letter);
    for (const item of isAboutStop(letter.event) ? letter.items : []) this.#untell(letter.event, item);
  }
  #neededAt({ status: { sessionId: id, standing }, stop, at }) {
    const { clock, settings, host } = this.#env;
    const [now, afterMs] = [clock.now(), host.isHeadless() ? 0 : settings.notify.afterMs];
    const known = this.#needed.get(id);
    const fresh2 = at < this.#startedAt ? Math.max(at + afterMs, now + Math.min(afterMs, BOOT_GRACE_MS)) : now + afterMs;
    const neededAt = Math.min(known && known.stop === stop ? known.at : fresh2, now + afterMs);
    if (standing === "needs-you") this.#needed.set(id, { stop, at: neededAt });
    else this.#needed.delete(id);
    return neededAt;
  }
  /** Gives nothing where own state cannot tell what has been told. */
  #newsOf(entry) {
    const { notes, clock, settings, host } = this.#env;
    const [now, neededAt] = [clock.now(), this.#neededAt(entry)];
    const { sessionId: session, code: code2 } = entry.status;
    if (code2 === OWN_STATE && entry.stop === OWN_STATE) {
      const told = this.#toldOfOwnState.has(session) ? { "needs-you": OWN_STATE } : void 0;
      return newsOf(entry, this.#events, { note: { session, told }, now, onSince: 0, endingsSince: 0, neededAt });
    }
    return orIfUnknown(() => {
      const note = notes.session(session);
      this.#onSince ??= notes.onSince(host.profile, optionsOn(settings), now);
      const { notify: onSince = now, endings = now } = this.#onSince;
      const endingsSince = endings <= now ? endings : 0;
      const isOthers = !!note.ran && note.ran.profile !== host.profile;
      return isOthers ? [] : newsOf(entry, this.#events, { note, now, onSince, endingsSince, neededAt });
    }, void 0);
  }
  #look(id) {
    const { clock } = this.#env;
    const entry = this.#recovery.index.get(id);
    if (!entry) this.#needed.delete(id);
    const times = entry ? this.#newsOf(entry)?.map(({ dueAt: dueAt2 }) => dueAt2) ?? [0] : [];
    if (times.length === 0) return void this.#dueAt.delete(id);
    const dueAt = Math.max(Math.min(...times), clock.now());
    this.#dueAt.set(id, Math.min(...times));
    if (this.#timer && this.#timer.at <= dueAt) return;
    this.#timer?.cancel();
    const post = () => detach(this.#env, "notifications could not be made", () => this.#post());
    this.#timer = { at: dueAt, cancel: clock.after(dueAt - clock.now() + GATHER_MS, post) };
  }
  #post() {
    const { clock, settings } = this.#env;
    const now = clock.now();
    const ids = [...this.#dueAt.keys()];
    const byCause = /* @__PURE__ */ new Map();
    for (const entry of ids.flatMap((id) => this.#recovery.index.get(id) ?? [])) {
      for (const news of this.#newsOf(entry)?.filter(({ dueAt }) => dueAt <= now) ?? []) {
        const item = itemOf(this.say, entry, news, { now, includeText: settings.notify.includeText });
        const key = causeOf2(entry, news, item);
        byCause.set(key, { event: news.event, items: [...byCause.get(key)?.items ?? [], item] });
      }
    }
    this.#timer = void 0;
    const letters = [...byCause.values()].sort(
      (a, b) => Number(a.event === "finished") - Number(b.event === "finished")
    );
    for (const { event, items } of letters) this.#hand(event, items);
    for (const id of ids) this.#look(id);
  }
  /** The letters are saved before the notes, so a kill in between can repeat a message under its id, but not lose it. */
  #hand(event, items) {
    const { clock, host, owners } = this.#env;
    const id = fileNameOf(JSON.stringify([event, items.map((item) => [item.id, item.key])]));
    const letter = {
      id,
      event,
      at: clock.now(),
      items,
      profile: host.profile,
      process: owners.process,
      tries: 0,
      nextAt: 0
    };
    for (const courier of this.couriers)
      if (courier.target.events.includes(event)) courier.take({ ...letter, target: courier.key });
    for (const { id: id2, key } of items) {
      if (key === OWN_STATE) this.#toldOfOwnState.add(id2);
      else this.#setTold(id2, event, key);
    }
  }
  #setTold(id, event, key) {
    const { notes } = this.#env;
    const others = Object.entries(orIfUnknown(() => notes.session(id).told, void 0) ?? {}).filter(
      ([name2]) => name2 !== event
    );
    notes.update(id, { told: Object.fromEntries(key === void 0 ? others : [...others, [event, key]]) });
  }
  /** So that a stop which only seemed to be over, as during a retry, is still told. */
  #untell(event, { id, key }) {
    if (orIfUnknown(() => this.#env.notes.session(id).told?.[event], void 0) === key)
      this.#setTold(id, event, void 0);
    this.#look(id);
  }
  #render(letter) {
    const isOver = ({ id, key }) => isAboutStop(letter.event) && this.#recovery.index.get(id)?.stop !== key;
    const [over, items] = [letter.items.filter(isOver), letter.items.filter((item) => !isOver(item))];
    letter.items = items;
    for (const item of over) this.#untell(letter.event, item);
    return items.length > 0 ? messageOf(this.say, letter, this.#env.settings.notify.linkBase) : void 0;
  }
};

// src/own-state/alarms.ts
import { z as z7 } from "zod";
var alarmSchema = z7.object({
  /** Its name on the server. It is random, so that machines, profiles and processes can share a topic. */
  id: z7.string().regex(/^[-\w]{1,64}$/),
  /** A hash of the target, whose address is a secret. */
  target: z7.string(),
  /** Who keeps it. Another process of that profile takes it over once this one is gone. */
  profile: z7.string(),
  process: z7.string(),
  /** When it was last posted, and when the server last confirmed that. A post with no answer may have arrived. */
  triedAt: z7.number(),
  confirmedAt: z7.number()
});
var countSchema = z7.object({ day: z7.number(), count: z7.number() });
var dayOf = (time) => Math.floor(time / DAY);
var Alarms = class {
  #alarms;
  #counts;
  constructor(open2) {
    this.#alarms = open2("alarms", alarmSchema);
    this.#counts = open2("alarm-counts", countSchema);
  }
  all() {
    return this.#alarms.names().flatMap((name2) => this.#alarms.read(name2) ?? []);
  }
  save(alarm) {
    return this.#alarms.write(alarm.id, alarm);
  }
  remove({ id }) {
    this.#alarms.remove(id);
  }
  setToday(target, now) {
    const stored = this.#counts.read(target);
    return stored?.day === dayOf(now) ? stored.count : 0;
  }
  saveSetToday(target, now, count) {
    return this.#counts.write(target, { day: dayOf(now), count });
  }
};

// src/recovery/act/headless-run.ts
var SPARE_MS = 5 * MINUTE;
var HeadlessRun = class {
  #env;
  #view;
  #index;
  #sendNews;
  #kept;
  constructor(env, { view, index }, sendNews) {
    this.#env = env;
    this.#view = view;
    this.#index = index;
    this.#sendNews = sendNews;
    env.host.watch((signal) => this.#observe(signal));
    env.signal.addEventListener("abort", () => this.#kept?.stopTimers());
    index.onChange((id) => this.#review(id));
    for (const session of env.host.liveSessions()) this.#keep(session, session.lasting.lock?.unlock);
  }
  get isKeeping() {
    return !!this.#kept;
  }
  /** It does nothing once a later run of the plugin has taken over. */
  release() {
    const { session, stopTimers } = this.#kept ?? {};
    this.#kept = void 0;
    stopTimers?.();
    if (session?.lasting.lock?.keeper !== this) return;
    session.lasting.lock.unlock();
    session.lasting.lock = void 0;
  }
  #observe(signal) {
    if (signal.type === "idle" && this.#mayHaveMore(signal.session)) this.#keep(signal.session, signal.session.lock());
    const startsTurn = signal.type === "queued" && signal.session === this.#kept?.session && hasNextTurn(signal.session);
    if (startsTurn) this.release();
  }
  /** It has to be told in this tick. A run that went well, with nobody to tell, loses no time. */
  #mayHaveMore(session) {
    const { host, settings, signal } = this.#env;
    if (!host.isHeadless() || session.header.subagent || signal.aborted || settings.dryRun || !settings.liveWatch)
      return false;
    const situation = this.#view.ifKnown(session);
    const stop = situation && stateOfTurn(situation.history, settings, situation.note).stop;
    return !!stop && !session.isGoalArmed() && (isMendable(stop, settings) || settings.notify.to.length > 0);
  }
  #keep(session, unlock) {
    const { host, clock, settings } = this.#env;
    if (!unlock) return;
    this.release();
    session.lasting.lock = { unlock, keeper: this };
    const timers = [host.stayAlive(), clock.after(settings.headless.maxWaitMs + SPARE_MS, () => this.release())];
    this.#kept = { session, stopTimers: () => timers.forEach((stop) => stop()) };
  }
  #review(id) {
    const [kept2, status] = [this.#kept, this.#index.get(id)?.status];
    if (kept2?.session.id !== id || kept2.isEnding || status?.state === "running" || status && status.action !== "none")
      return;
    kept2.isEnding = true;
    detach(
      this.#env,
      "the notification could not be sent",
      () => this.#sendNews().finally(() => this.#kept === kept2 && this.release())
    );
  }
};
var hasNextTurn = (session) => session.queue().some(({ list }) => list === "next-turn");

// src/own-state/outbox.ts
import { z as z8 } from "zod";
var itemSchema = z8.object({
  id: z8.string(),
  title: z8.string(),
  standing: z8.string(),
  code: z8.string(),
  reason: z8.string(),
  next: z8.string().optional(),
  dueAt: z8.number().optional(),
  project: z8.string().optional(),
  durationMs: z8.number().optional(),
  tokens: z8.number().optional(),
  /** What it tells of, as the session's note names it. */
  key: z8.string(),
  /** With `notify.includeText`, the first lines of the question or the answer. */
  text: z8.string().optional()
});
var letterSchema = z8.object({
  id: z8.string(),
  event: z8.enum(NOTIFY_EVENTS),
  at: z8.number(),
  items: z8.array(itemSchema),
  /** A hash of the target, whose address is a secret. */
  target: z8.string(),
  /** Who sends it. Another process of that profile takes it over once this one is gone. */
  profile: z8.string(),
  process: z8.string(),
  tries: z8.number(),
  nextAt: z8.number(),
  /** A hash of the target's settings, with which it was refused for good. */
  refusedWith: z8.string().optional()
});
var letterName = ({ id, target }) => `${id}.${target}`;
var Outbox = class {
  #letters;
  constructor(open2, later) {
    this.#letters = new BufferedRecords(open2("outbox", letterSchema), whole(letterSchema), later);
  }
  /** Throws `OwnStateFault` where they cannot be listed. */
  all() {
    return this.#letters.names().flatMap((name2) => this.#letters.read(name2) ?? []);
  }
  save(letter) {
    this.#letters.update(letterName(letter), letter);
  }
  remove(letter) {
    this.#letters.update(letterName(letter), { id: void 0 });
  }
};

// src/recovery/sessions.ts
var Sessions = class {
  #runtimes = /* @__PURE__ */ new Map();
  #loaded = /* @__PURE__ */ new WeakMap();
  #now;
  constructor(now) {
    this.#now = now;
  }
  get size() {
    return this.#runtimes.size;
  }
  of(id) {
    const runtime = this.#runtimes.get(id) ?? { usedAt: 0 };
    runtime.usedAt = this.#now();
    this.#runtimes.set(id, runtime);
    return runtime;
  }
  loaded(session) {
    const loaded = this.#loaded.get(session) ?? {};
    this.#loaded.set(session, loaded);
    return loaded;
  }
  /** Neither makes a runtime nor counts as its use. */
  peek(id) {
    return this.#runtimes.get(id);
  }
  ids() {
    return [...this.#runtimes.keys()];
  }
  tails() {
    return [...this.#runtimes.values()].flatMap(({ tail }) => tail?.value ?? []);
  }
  /** Work that is under way stays until it ends, so that no second reconcile can run beside it. */
  drop(id) {
    const work = this.peek(id)?.work;
    if (work) this.#runtimes.set(id, { usedAt: 0, work });
    else this.#runtimes.delete(id);
  }
  /** Nothing is left of a session that was dropped meanwhile. */
  endWork(id) {
    const runtime = this.peek(id);
    if (runtime?.usedAt === 0) this.#runtimes.delete(id);
    else if (runtime) runtime.work = void 0;
  }
  dropUnusedSince(time, keep) {
    for (const [id, { usedAt }] of this.#runtimes) if (usedAt < time && !keep(id)) this.drop(id);
  }
};
async function fresh(known, stamp, read) {
  return known?.stamp === stamp ? known : { stamp, value: await read() };
}

// src/recovery/routes.ts
var Routes = class {
  #runtimes = /* @__PURE__ */ new Map();
  #notes;
  #clock;
  constructor(notes, clock) {
    this.#notes = notes;
    this.#clock = clock;
  }
  of(route) {
    const runtime = this.#runtimes.get(routeKey(route)) ?? {};
    this.#runtimes.set(routeKey(route), runtime);
    return runtime;
  }
  /** Throws `OwnStateFault` where own state cannot tell. */
  health(route) {
    const noted = this.#notes.route(route) ?? UNKNOWN_HEALTH;
    const health = withoutFuture(noted, this.#clock.now());
    if (health !== noted) this.#notes.saveRoute(route, health);
    const { text: text2, holdsUntil = 0 } = this.of(route).refusal ?? {};
    const refusal2 = this.#clock.elapsed() < holdsUntil ? text2 : void 0;
    const revision = [health.down, health.downAt, !!refusal2, ...NEWS.map((name2) => health[name2])].join();
    return { ...health, refusal: refusal2, revision };
  }
  doubtModels() {
    for (const runtime of this.#runtimes.values()) runtime.looking = void 0;
  }
};

// src/recovery/env.ts
var OWN_STATE_RETRY_MS = SECOND;
var unsavedNotes = /* @__PURE__ */ new WeakMap();
function createEnv(runtime, { settings, host, records, marks, ...world }) {
  const { clock, signal } = runtime;
  const now = () => clock.now();
  function later(task) {
    clock.after(OWN_STATE_RETRY_MS, () => detach(runtime, "own state could not be saved", task));
  }
  const processes = {
    ...world.processes,
    // An unload does not wait for a lease to run out.
    isAlive: (other) => withDeadline(runtime, Infinity, () => world.processes.isAlive(other))
  };
  const unsaved = unsavedNotes.get(processes.self) ?? /* @__PURE__ */ new Map();
  unsavedNotes.set(processes.self, unsaved);
  const notes = new Notes(records, marks, later, unsaved);
  notes.saveUnsaved();
  const attempts = new Attempts(records, processes, later);
  signal.addEventListener("abort", () => {
    attempts.endAll();
    notes.saveUnsaved();
  });
  const owners = new Owners(records, processes, now, later);
  const sessions = new Sessions(now);
  const [routes, outbox] = [new Routes(notes, clock), new Outbox(records, later)];
  return {
    ...runtime,
    settings,
    host,
    notes,
    processes,
    owners,
    attempts,
    outbox,
    notifierHealth: new NotifierHealth(records, later),
    sessions,
    routes,
    later,
    startedAt: processes.startedAt
  };
}

// src/recovery/act/announcer.ts
var Announcer = class {
  #env;
  #index;
  #emit;
  constructor(env, index, emit) {
    this.#env = env;
    this.#index = index;
    this.#emit = emit;
  }
  planned(situation, planned, status = statusOf(situation, planned)) {
    if (planned.code !== "log-gone") this.#index.write(entryOf(situation, planned, status));
    this.decided(status, questionKeyOf(situation) ?? situation.history.turn?.number);
  }
  unread(status) {
    const isDismissed = orIfUnknown(() => this.#env.notes.session(status.sessionId).dismissed, false);
    this.#index.writeBare(isDismissed ? { ...status, standing: "left-alone" } : status);
    this.decided(status);
  }
  /** `subject` tells a new failure or question from the same one seen again. */
  decided(status, subject = 0) {
    const { sessionId, state, code: code2, action, reason, skipped = [] } = status;
    const isWaiting = REASONS[code2].need === "answer" || REASONS[code2].standing === "waiting";
    if (state === "running" && !isWaiting || code2 === "goal-armed") return;
    const ordinary = code2 === "completed" || code2 === "no-turn" || code2 === "in-background";
    const key = ordinary ? void 0 : [subject, state, code2, action, skipped.length].join();
    const record = this.#env.sessions.of(sessionId);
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
    delete decision.waitingCall;
    delete decision.waitingReason;
    delete decision.subagents;
    delete decision.repeatedCalls;
    this.#emit(decision);
  }
};

// src/core/history/types.ts
var descriptionOf = ({ header, description, title }, topLevel) => description ?? (topLevel.agents?.find(({ id }) => id === header.id)?.description || title);

// src/core/hold.ts
function withEvents(hold, bodies, time, settings) {
  const events = bodies.map((body) => ({ ...body, seq: Infinity, time }));
  return { ...hold, history: foldEvents(hold.history, events, settings) };
}
var caughtUp = (hold, events, settings) => ({
  ...hold,
  history: foldEvents(hold.history, events, settings),
  position: hold.position + events.length
});
var withFailure = (hold, failure, now, settings) => withEvents(hold, [{ type: "turn-end", turn: 0, ending: endingOfFailure(failure) }], now, settings);
function withTry(hold, now, settings) {
  const turn = hold.history.turn?.number ?? 0;
  const message = { id: continueId(hold.history.header.id, turn), from: "us" };
  return withEvents(
    { ...hold, staysBehind: false },
    [{ type: "turn-start", turn }, { type: "step-start" }, { type: "message", message }],
    now,
    settings
  );
}
function whyNotHeld(parent) {
  const { history, note, settings } = parent;
  const stop = history.turn && stopOf(history, history.turn, note);
  if (stop && isStopped(stop)) return "stopped";
  return haltOf(history, note) ?? whyLeftAlone(parent)?.code ?? firstTripped(BUDGETS, history.job.counts, settings, stop)?.name;
}
function mayMoveJob({ history, routing }, failed, { own, next }) {
  const follows = routing.away ? isSameRoute(own, routing.away.home) : isSameRoute(own, history.route);
  return !!next && !history.stays && follows && !!failed && isSameRoute(failed, history.route);
}
function situationOfHold({ history: failed, staysBehind }, parent, steerage) {
  const { history: top, settings, routing } = parent;
  const { next, allowed } = steerage;
  const { counts } = failed.job;
  const routes = [...counts.routes, ...top.job.counts.routes].map((tries) => ({
    ...tries,
    arrivals: Math.max(tries.arrivals, triesOn(top, tries.route).arrivals)
  }));
  const stays = staysBehind || !mayMoveJob(parent, failed.route, steerage);
  const history = { ...withCounts(failed, { ...counts, routes }), stays };
  const models = settings.fallback.models.filter(
    (entry) => allowed?.some((one) => isSameRoute(one, routeOf(entry))) ?? true
  );
  const held = heldOf(parent);
  return {
    ...parent,
    history: next && !isSameRoute(next, history.route) ? withRoute(history, next, true) : history,
    note: {
      session: history.header.id,
      fallback: parent.note.fallback,
      held: held && { ...held, job: history.job.startedAt, acts: history.acts }
    },
    host: { ...parent.host, onSince: onSinceOf(parent) },
    settings: { ...settings, fallback: { ...settings.fallback, models } },
    session: { loaded: true },
    // The parent's log shows its return only with its own next request.
    routing: { away: routing.away?.back && isSameRoute(routing.away.home, failed.route) ? void 0 : routing.away }
  };
}
function planHold(stoppage) {
  const remedy = [repeating, provider].find((each) => each.matches(stoppage.stop));
  return remedy ? unlessHopeless(dueOf(stoppage, remedy), stoppage) : { kind: "never", code: "permanent" };
}

// src/core/history/last-words.ts
var REPORT_TOOL = "report";
var MOST_CHARACTERS = 2e4;
var CUT_SHORT = "\u2026 (cut short)";
var shortened = (text2) => text2.length > MOST_CHARACTERS ? text2.slice(0, MOST_CHARACTERS) + CUT_SHORT : text2;
function reportIn(args = "") {
  try {
    const { output } = JSON.parse(args);
    return typeof output === "string" ? output : args;
  } catch {
    return args + CUT_SHORT;
  }
}
function foldLastWords(words2, event) {
  switch (event.type) {
    case "description":
      return { ...words2, description: oneLine(event.description) || void 0 };
    case "turn-start":
      return { description: words2.description, finished: false };
    case "tool-call":
      return event.name === REPORT_TOOL ? { ...words2, report: reportIn(event.args) } : words2;
    case "answer":
      return event.text ? { ...words2, answer: shortened(event.text) } : words2;
    case "turn-end":
      return { ...words2, finished: event.ending.kind === "completed" };
    default:
      return words2;
  }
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
  "plan-mode",
  "title",
  "description",
  "reminder"
];
var CUT_OFF = { kind: "interrupted" };
function quickLook(settings) {
  const found = {};
  let inGoal;
  function settle(ending, at, more) {
    found.stop = { ending, at, unstarted: false, inGoal, ...more, failure: failureOf(ending, at, settings) };
    return true;
  }
  let completed;
  let metAnswer = false;
  function visitCompleted(event, stop) {
    const { emptyAnswer, openTodos, announcedStep } = settings.nudge;
    if (event.type === "answer" && !metAnswer && announcedStep && announcesStep(event.text)) stop.announcesStep = true;
    if (event.type === "answer" && !metAnswer && isNoAnswer(event.shape)) stop.noAnswer = event.shape;
    if (event.type === "todos" && event.open > 0) stop.todos = { open: event.open, list: 0 };
    metAnswer ||= event.type === "answer" || event.type === "step-start";
    const metTodos = event.type === "todos" || event.type === "message" && event.message.from === "person";
    return openTodos ? metTodos : metAnswer || !(emptyAnswer || announcedStep);
  }
  function visit(event, header) {
    if (isInherited(event, header)) return true;
    if (found.stop) return visitCompleted(event, found.stop);
    if (event.type === "goal") inGoal = true;
    if (event.type === "inbox" && event.inserted.some(({ from }) => from === "us")) {
      return settle(CUT_OFF, event.time, { unstarted: true });
    }
    if (completed) {
      if (event.type === "step-start" || event.type === "step-end")
        settle({ kind: "completed" }, completed.time, { turn: completed.turn });
      if (event.type === "turn-start") completed = void 0;
      return false;
    }
    if (event.type !== "turn-end") return !OUTSIDE_TURNS.includes(event.type) && settle(CUT_OFF, event.time);
    if (event.ending.kind !== "completed") return settle(event.ending, event.time);
    completed = event;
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
  async tail(id, stamp) {
    const record = this.#env.sessions.of(id);
    record.tail = await fresh(record.tail, stamp, async () => {
      const { visit, found } = quickLook(this.#env.settings);
      let writtenAt;
      const header = await this.store.readBackwards(id, (event, seen) => {
        writtenAt ??= event.time;
        return visit(event, seen);
      });
      return { ...found, header, writtenAt: writtenAt ?? 0 };
    });
    return record.tail.value;
  }
  async history(id, options) {
    const { sessions, settings } = this.#env;
    const stale = options.staleWillDo && sessions.of(id).stored;
    if (stale) return stale.value;
    const stamp = options.stamp ?? await this.stamp(id);
    const record = sessions.of(id);
    record.stored = await fresh(record.stored, stamp, async () => {
      const { value, size } = await this.store.read(id, startHistory, (past, event) => foldEvent(past, event, settings));
      return { history: value, size };
    });
    return record.stored.value;
  }
  /** Takes the host's own reading of a log, or its refusal, in place of ours. It has the whole rows of a torn frame too. */
  correct(id, reading) {
    const { stored } = this.#env.sessions.of(id);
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
    const record = this.#env.sessions.of(id);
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
  /** Of a subagent. */
  async lastWords(id) {
    const stamp = await this.stamp(id);
    const record = this.#env.sessions.of(id);
    record.lastWords = await fresh(record.lastWords, stamp, async () => {
      const { value } = await this.store.read(id, () => ({ finished: false }), foldLastWords);
      return value;
    });
    return record.lastWords.value;
  }
  /** A header never changes, so any copy will do. */
  async #header(id) {
    const { host, sessions } = this.#env;
    const known = host.live(id) ?? sessions.peek(id)?.tail?.value;
    return (known ?? await this.tail(id, await this.stamp(id))).header;
  }
};

// src/recovery/gather/sources.ts
var asksItsSource = ({ header, stays, isFork }) => stays === void 0 && (!!isFork || header.parent !== void 0);
async function lookUpSources(env, view, catalog, history) {
  const { settings, host, sessions } = env;
  if (!isFallbackOn(settings) || !asksItsSource(history)) return;
  const sources = /* @__PURE__ */ new Map();
  let next = history;
  while (next?.header.parent !== void 0 && asksItsSource(next) && !sources.has(next.header.parent)) {
    const id = next.header.parent;
    const live = host.live(id);
    next = live ? view.history(live) : (await catalog.history(id, {}).catch(() => void 0))?.history;
    if (next) sources.set(id, { header: next.header, stays: next.stays, isFork: next.isFork });
  }
  sessions.of(history.header.id).sources = sources;
}
function withSources(env, view, situation) {
  const { history } = situation;
  if (!asksItsSource(history)) return situation;
  const read = env.sessions.peek(history.header.id)?.sources;
  function stays(session, depth) {
    const id = session.header.parent;
    if (!asksItsSource(session)) return !!session.stays;
    if (id === void 0 || depth >= DEEPEST || orIfUnknown(() => env.notes.session(id).stays, true)) return true;
    const live = env.host.live(id);
    const source = live ? view.history(live) : read?.get(id);
    return !source || stays(source, depth + 1);
  }
  return stays(history, 0) ? { ...situation, history: { ...history, stays: true }, routing: { ...situation.routing, keptBySource: true } } : situation;
}

// src/recovery/gather/routing.ts
var LOOKUP_MS = 10 * SECOND;
function lookUpModel(env, route) {
  const record = env.routes.of(route);
  return record.looking ??= withDeadline(env, LOOKUP_MS, (call) => env.host.describeModel(route, call)).then(
    (model) => void (record.model = model),
    () => void Object.assign(record, { model: record.model ?? { listed: false }, looking: void 0 })
  );
}
var mayChooseModel = ({ stint, moved, turn, hidden }) => !!(stint ?? moved ?? turn?.failure ?? hidden?.failure);
async function lookUpModels(env, history) {
  const { settings, notes, host } = env;
  const note = withLoggedMove(notes.session(history.header.id), history, host.profile);
  if (!isFallbackOn(settings) && !note.fallback) return;
  await Promise.all(routesOfInterest({ history, settings }, note).map((route) => lookUpModel(env, route)));
}
var routeFactsOf = (env, situation) => routesOfInterest(situation, situation.note).map((route) => ({
  route,
  health: env.routes.health(route),
  model: env.routes.of(route).model
}));
function withRouting(env, view, situation) {
  const { history, note, settings } = situation;
  const routes = routeFactsOf(env, situation);
  if (routes.length === 0 || !(isFallbackOn(settings) || note.fallback)) return { ...situation, routing: { routes } };
  const conversation = env.host.live(history.header.id)?.conversation();
  return steered(withSources(env, view, { ...situation, routing: { routes, conversation } }));
}

// src/recovery/gather/times.ts
function withSoundTimes({ sessions, clock }, situation) {
  const { history, session, routing } = situation;
  const { header, turn, route } = history;
  const runtime = sessions.of(header.id);
  const stoppedAt = Math.max(turn?.activeAt ?? 0, turn?.summary?.at ?? 0);
  const moment = `${stoppedAt}:${!!turn?.ending}`;
  const health = healthOf(situation, route);
  if (runtime.stopped?.moment !== moment)
    runtime.stopped = { moment, setBackMs: setBackSince(clock, stoppedAt), health };
  const [setBackMs, then] = [runtime.stopped.setBackMs(), runtime.stopped.health];
  if (setBackMs === 0) return situation;
  const moved = NEWS.filter((name2) => health[name2] === then[name2] && (health[name2] ?? Infinity) <= stoppedAt);
  const sound = moved.reduce((left, name2) => ({ ...left, [name2]: (health[name2] ?? 0) - setBackMs }), health);
  const routes = routing.routes?.map((facts) => isSameRoute(facts.route, route) ? { ...facts, health: sound } : facts);
  return { ...situation, session: { ...session, setBackMs }, routing: { ...routing, routes } };
}

// src/recovery/gather/held.ts
function holdOf({ settings, clock }, view, { subagent, topLevel }, failure) {
  const { acts } = view.history(topLevel);
  const last = subagent.lasting.hold;
  const known = last?.acts === acts || last?.history.turn?.ending ? last : void 0;
  const hold = known ? caughtUp(known, subagent.events(known.position), settings) : { history: view.history(subagent), position: view.eventCount(subagent), acts };
  return subagent.lasting.hold = withFailure(hold, failure, clock.now(), settings);
}
function nextRouteOf(steering, subagent, failed) {
  const own = subagent.ownModel() ?? failed;
  return steering.modelFor(subagent, own) ?? own;
}
function stoppageOfHold(env, steering, family, hold, parent) {
  const { subagent, topLevel } = family;
  const failed = requestedRoute(hold.history);
  if (!failed) return void 0;
  const own = subagent.ownModel() ?? failed;
  const next = subagent.selected() ? void 0 : nextRouteOf(steering, subagent, failed);
  const situation = situationOfHold(hold, parent, { own, next, allowed: topLevel.subagentModels() });
  const both = env.settings.fallback.models.length > 0 ? [subagent.conversation(), topLevel.conversation()] : [];
  const routing = {
    ...situation.routing,
    routes: routeFactsOf(env, situation),
    conversation: {
      tokens: Math.max(0, ...both.map(({ tokens }) => tokens)),
      hasImages: both.some(({ hasImages }) => hasImages)
    },
    crowdedOut: env.sessions.of(subagent.id).crowdedOutTurn !== void 0
  };
  return stoppageOf(withSoundTimes(env, { ...situation, routing }));
}

// src/recovery/gather/relatives.ts
function topLevelOf({ host }, id) {
  let session = host.live(id);
  for (let depth = 0; session?.header.subagent && depth < DEEPEST; depth++) {
    session = session.header.parent === void 0 ? void 0 : host.live(session.header.parent);
  }
  return session?.header.subagent ? void 0 : session;
}
function backgroundOf(env, session, { job }) {
  const running = env.host.liveSessions().filter((other) => other.header.subagent && other.isRunning());
  if (running.some(({ id }) => topLevelOf(env, id) === session)) return "subagent";
  const isOwn = session.commands().some(({ id, startedAt }) => job.background.some((work) => work.id === id) || startedAt >= job.startedAt);
  return isOwn && !env.host.isHeadless() ? "command" : void 0;
}
async function cutChildrenOf(env, catalog, parent, staleWillDo) {
  const { host, notes, settings, clock, sessions } = env;
  const oldest = clock.now() - settings.scanWindowMs;
  const children = [];
  for (const { header, stop } of sessions.tails()) {
    if (!header.subagent || !stop || stop.ending.kind === "completed" || stop.at < oldest || host.live(header.id))
      continue;
    if (await catalog.rootOf(header).catch(() => void 0) !== parent.header.id) continue;
    const stored = await unlessUnreadable(catalog.history(header.id, { staleWillDo }));
    const note = notes.session(header.id);
    const history = stored && withAbort(stored.history, note.aborted);
    if (history?.turn && wasCutOff(history.turn, note) && stopOf(history, history.turn, note).ending.kind !== "aborted") {
      const { activeAt: at, number } = history.turn;
      children.push({ id: header.id, description: descriptionOf(history, parent), at, restarted: number > 1 });
    }
  }
  return children;
}
async function lastWordsOf(catalog, { job }) {
  const found = {};
  for (const { id } of job.lost.filter(({ isSubagent }) => isSubagent)) {
    found[id] = await unlessUnreadable(catalog.lastWords(id)) ?? { finished: false };
  }
  return found;
}
async function successorOf({ host, notes, clock, sessions }, catalog, { header, turn, person }) {
  if (!turn) return void 0;
  const failedUnwatched = turn.ending?.kind === "error" && turn.activeAt < notes.firstRunAt(clock.now());
  const mayReplace = (other) => other.parent === header.id && other.createdAt >= (person?.at ?? 0) || failedUnwatched && other.cwd !== void 0 && other.cwd === header.cwd;
  const stored = sessions.tails().filter(({ writtenAt }) => writtenAt > turn.activeAt);
  const others = new Map([...stored, ...host.liveSessions()].map((other) => [other.header.id, other.header]));
  for (const [id, other] of others) {
    if (id === header.id || other.subagent || !mayReplace(other)) continue;
    if (await unlessUnreadable(catalog.wasPromptedAfter(id, turn.activeAt))) return id;
  }
  return void 0;
}

// src/core/notice.ts
var CAUTION = "The earlier work was cut off, so the outcome of its last tool call may be unknown, and a process that it started may still be running. Check both first. Do not repeat steps that have finished.";
var KEEP_LANGUAGE = "Continue, in the language that this conversation has used so far.";
function promptFor({ settings: { promptText }, history }) {
  return promptText === DEFAULT_SETTINGS.promptText && !history.isChinese ? `${promptText}
${KEEP_LANGUAGE}` : promptText;
}
function newsFor(situation, { remedy, move }) {
  const {
    history,
    note,
    routing: { away }
  } = situation;
  const stop = history.turn && stopOf(history, history.turn, note);
  const own = stop && (remedy ?? remediesFor(stop)[0])?.text?.(stop);
  const moved = move && tellOfMove(move, away?.back ? void 0 : away?.home);
  return [moved, own, newsOfRestart(situation), newsOfIdleRounds(situation), ...newsOfLostWork(situation)].filter(
    (text2) => text2 !== void 0
  );
}
function continueText(situation, planned) {
  const { openCalls = [], wish } = situation.history.turn ?? {};
  const caution = openCalls.length > 0 || wish === "now" || planned.code === "asked" ? [CAUTION] : [];
  return [promptFor(situation), ...caution, ...newsFor(situation, planned)].join("\n\n");
}
function noticeSummary({ code: code2, move }, language = "en") {
  const say = SAY[language];
  if (!move)
    return say("notice.continuing", { reason: language === "en" ? REASONS[code2].words : causeOfCode(say, code2) });
  const [from, to, { cause }] = [routeName(move.from), routeName(move.to), move.stop];
  const why = language === "en" ? CAUSES[cause] : say(`fallback.cause.${cause}`, { ownModel: from });
  return say("notice.moved", { from, to, why });
}

// src/recovery/act/sending.ts
function removeWhere(session, unwanted) {
  for (const { message } of session.queue()) if (unwanted(toMessageRef(message))) session.remove(message.id);
}
var withdrawAll = (session) => removeWhere(session, ({ from }) => from === "us");
function logUnsent(session, id, text2) {
  session.park("next-step", session.notice(id, text2, text2));
  session.remove(id);
}
function withdrawOvertaken(session, { job: { counts } }) {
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
function send2(session, situation, planned, language) {
  const summary = noticeSummary(planned, language);
  const {
    turn,
    job: { counts },
    goal
  } = situation.history;
  const after = turn?.number ?? 0;
  removeWhere(session, (message) => message.from === "goal" || isContinue(message));
  if (planned.action === "continue") {
    const waiting = counts.undelivered && session.findMessage(counts.undelivered.id);
    const text2 = continueText(situation, planned);
    const message = waiting ?? session.notice(continueId(session.id, after), text2, summary);
    sendFirst(session, message);
    return `injected\u300C${situation.settings.promptText}\u300Dinject#${message.id}`;
  }
  const news = newsFor(situation, planned).join("\n\n");
  if (news) {
    session.remove(noteId(session.id, after));
    session.park("next-step", session.notice(noteId(session.id, after), news, summary));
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
  const requeue = how === "wake" && !situation.session.running;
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

// src/recovery/act/holder.ts
var Holder = class {
  #env;
  #parts;
  #isClosed = false;
  constructor(env, parts) {
    this.#env = env;
    this.#parts = parts;
  }
  wants({ header }) {
    const { enabled, liveWatch, dryRun } = this.#env.settings;
    return header.subagent && enabled && liveWatch && !dryRun && !this.#isClosed;
  }
  held(subagent) {
    const { host, sessions } = this.#env;
    const request2 = subagent.heldRequest();
    if (!this.wants(subagent)) return request2?.end(false);
    const letExit = host.stayAlive();
    void request2?.over.then(() => (letExit(), this.#parts.add(subagent.id)));
    sessions.of(subagent.id).isHeld = true;
    this.#parts.add(subagent.id);
  }
  /** Recovery could not start, so nothing would ever end a hold. */
  close() {
    this.#isClosed = true;
    for (const session of this.#env.host.liveSessions()) session.heldRequest()?.end(false);
  }
  async reconcile(id, gatherer, line) {
    const { host, signal } = this.#env;
    const subagent = host.live(id);
    const request2 = subagent?.heldRequest();
    if (!subagent || !request2) return {};
    try {
      const topLevel = topLevelOf(this.#env, id);
      if (!topLevel) return this.#letThrough(subagent, "its parent is not loaded");
      const held = { subagent, topLevel, request: request2 };
      const hold = holdOf(this.#env, this.#parts.view, held, request2.failure);
      const facts = await gatherer.gatherForHold(topLevel.id, hold.history);
      signal.throwIfAborted();
      if (subagent.heldRequest() !== request2) return {};
      return this.#act(held, hold, () => withSources(this.#env, this.#parts.view, gatherer.situationOf(facts)), line);
    } catch (error) {
      return signal.aborted ? {} : this.#letThrough(subagent, causeOf(error));
    }
  }
  #act(held, hold, parentNow, line) {
    const { subagent, topLevel } = held;
    const { waits, switcher } = this.#parts;
    const code2 = whyNotHeld(parentNow());
    if (code2) return this.#letThrough(subagent, inWords({ code: code2 }));
    const [failed, failedAt] = [requestedRoute(hold.history), hold.history.turn?.activeAt];
    if (failed && failedAt !== void 0 && hold.history.turn?.failure) waits.begin(topLevel, failed, failedAt);
    const parent = parentNow();
    const stoppage = stoppageOfHold(this.#env, switcher.router, held, hold, parent);
    const due = stoppage ? planHold(stoppage) : { kind: "never", code: "permanent" };
    if (!stoppage || due.kind === "never") return this.#letThrough(subagent, inWords(due));
    if (hold.acts !== parent.history.acts) return this.#tryAgain(held, void 0, { code: "asked" });
    if (stoppage.stop.failure) this.#show(subagent, stoppage, due, descriptionOf(stoppage.history, parent.history));
    if (due.kind !== "at" || due.dueAt > stoppage.now) return waitFor(stoppage, due);
    const route = due.move?.to ?? stoppage.history.route;
    if (!line.enter(subagent.id, { activeAt: stoppage.stop.at, wakes: false, killedAWake: false, trialMs: 0, route }))
      return { inLine: true };
    if (due.move) this.#moveJob(topLevel, parent, due.move);
    if (due.move && failed && !hold.staysBehind && isSameRoute(nextRouteOf(switcher.router, subagent, failed), failed)) {
      subagent.lasting.hold = { ...hold, staysBehind: true };
      return { afterMs: 0 };
    }
    return this.#tryAgain(held, withTry(hold, stoppage.now, stoppage.settings), due);
  }
  #show(subagent, stoppage, { need }, description) {
    const { stop } = stoppage;
    const why = reasonOf(stop);
    const code2 = why.code === "permanent" ? "unrecognised" : why.code;
    const wait = {
      ...why,
      code: code2,
      description,
      since: waitStart(stoppage),
      resetAt: statedTime(stop),
      need
    };
    this.#parts.waits.show(subagent, wait);
    const record = this.#env.sessions.of(subagent.id);
    if (record.announced === `${stop.at}`) return;
    record.announced = `${stop.at}`;
    this.#env.journal.say(`${subagent.id} is a subagent, and its request is held: ${inWords(wait)}`);
  }
  /** The subagents follow their top-level session, whose log then says where home is, as after a continue. */
  #moveJob(topLevel, parent, move) {
    const { switcher, add } = this.#parts;
    const moved = switcher.move(topLevel, parent, move);
    if (moved === parent) return;
    const { away } = moved.routing;
    const text2 = tellOfMove(move, away?.back ? void 0 : away?.home);
    if (!parent.access.logGone) logUnsent(topLevel, moveId(topLevel.id, parent.history.turn?.number ?? 0), text2);
    switcher.settle(topLevel);
    add(topLevel.id);
  }
  #tryAgain({ subagent, topLevel, request: request2 }, hold, why) {
    subagent.lasting.hold = hold;
    this.#parts.waits.countTry(topLevel);
    this.#env.journal.say(`retried the held request session=${subagent.id}: ${inWords(why)}`);
    request2.end(true);
    return {};
  }
  #letThrough(subagent, why) {
    if (this.#env.sessions.of(subagent.id).announced) this.#env.journal.say(`${subagent.id} is no longer held: ${why}`);
    subagent.lasting.hold = void 0;
    this.#parts.waits.show(subagent);
    subagent.heldRequest()?.end(false);
    return {};
  }
};
function waitFor(stoppage, { dueAt, watch }) {
  const { now } = stoppage;
  return {
    afterMs: Math.min(dueAt > now ? dueAt : Infinity, watch?.recheckAt ?? Infinity) - now,
    routes: watch?.routes.map((wait) => ({ ...wait, known: healthOf(stoppage, wait.route) })),
    provider: true
  };
}

// src/recovery/observe/held-waits.ts
var HeldWaits = class {
  #env;
  #view;
  #onChange;
  constructor(env, view, onChange) {
    this.#env = env;
    this.#view = view;
    this.#onChange = onChange;
  }
  /** Later subagents join the wait that is under way, so a workflow of many does not wait that many times. */
  begin(topLevel, route, at) {
    const { notes, routes, sessions } = this.#env;
    const known = this.#view.of(topLevel);
    const since = heldSince(known, route);
    if (since !== void 0 && since <= at && !hasRecovered(routes.health(route), since)) return;
    sessions.loaded(topLevel).hasNoWait = false;
    notes.update(topLevel.id, { held: withWait(known, route, at) });
  }
  countTry(topLevel) {
    const held = heldOf(this.#view.of(topLevel));
    if (held) this.#env.notes.update(topLevel.id, { held: { ...held, tries: held.tries + 1 } });
  }
  /** Any session of the job has had an answer, which ends the wait for that route. */
  sawAnswer(session) {
    const { sessions, notes } = this.#env;
    const topLevel = topLevelOf(this.#env, session.id);
    const known = topLevel && !sessions.loaded(topLevel).hasNoWait ? this.#view.ifKnown(topLevel) : void 0;
    if (!topLevel || !known) return;
    const route = requestedRoute(this.#view.history(session));
    if (route && heldSince(known, route) !== void 0) notes.update(topLevel.id, { held: withWait(known, route) });
    else sessions.loaded(topLevel).hasNoWait = !heldOf(known)?.waits.length;
  }
  /** With no `wait`, the subagent no longer waits. */
  show(subagent, wait) {
    const topLevel = topLevelOf(this.#env, subagent.header.parent ?? "");
    if (!topLevel) return;
    const held = this.#env.sessions.loaded(topLevel).held ??= /* @__PURE__ */ new Map();
    if (JSON.stringify(held.get(subagent.id)) === JSON.stringify(wait)) return;
    if (wait) held.set(subagent.id, wait);
    else held.delete(subagent.id);
    this.#onChange(topLevel.id);
  }
  idsBelow(topLevel) {
    return [...this.#env.sessions.loaded(topLevel).held?.keys() ?? []];
  }
};

// src/core/progress/brake.ts
function brakingOf(counts, settings) {
  const circle = circleOf(counts, settings);
  if (circle) return { kind: "end", code: "in-circles", repeated: circle };
  const isDue2 = isBrakeOn(settings) && !counts.calls?.isTold && repeatsOf(counts.calls) >= TELL_AT_REPEATS;
  const repeated = isDue2 ? repeatedCalls(counts) : void 0;
  return repeated && { kind: "tell", repeated };
}
var mayMeetCap = (counts, { maxTokensPerPrompt }) => maxTokensPerPrompt < Infinity && counts.continues.length > 0;
function isCapped({ history, settings, note, session }) {
  const { turn, job, goal } = history;
  const isPersonsGoal = !!session.goalArmed && !!goal?.wasResumed && note.rearmedAt !== goal.armedAt;
  if (!turn || isPersonsGoal || !mayMeetCap(job.counts, settings)) return false;
  return TOKEN_BUDGET.count(job.counts, settings, stopOf(history, turn, note)) >= TOKEN_BUDGET.limit(settings);
}
function brakingIn(job, own) {
  const { settings } = job;
  if (settings.dryRun || !settings.liveWatch || whyLeftAlone({ ...job, settings: { ...settings, enabled: true } }))
    return void 0;
  return isCapped(job) ? { kind: "end", code: "token-budget" } : own;
}
var tellOfCycle = (repeated) => `You are going in circles: ${describeRepeated(repeated)}, with the same arguments. Another try will show nothing new. Change your approach, or say what blocks you and stop. If you are waiting for something, wait a minute between checks. At ${END_AT_REPEATS} repeats this turn is ended.`;
var tellOfSubagent = (name2, repeated) => `Subagent ${name2} went in circles and was stopped: ${describeRepeated(repeated)}. Its task is not done. Do not start it again unchanged.`;

// src/recovery/act/step-brake.ts
function stepBrake(env, view) {
  const { settings, sessions, journal, notes, owners, signal } = env;
  function note(session, kind, text2, place = 0) {
    return session.notice(brakeNoteId(session.id, `${view.eventCount(session)}.${place}`, kind), text2, text2);
  }
  function brakingFor(session, topLevel, bringsNews) {
    const own = bringsNews ? void 0 : brakingOf(view.history(session).job.counts, settings);
    const job = own || mayMeetCap(view.history(topLevel).job.counts, settings) ? view.ifKnown(topLevel) : void 0;
    return job && brakingIn(job, own);
  }
  function end(session, topLevel, { code: code2, repeated }) {
    const history = view.history(session);
    const why = inWords({ code: code2, detail: repeated && describeRepeated(repeated) });
    journal.say(`ended the turn session=${session.id}: ${why}`);
    logUnsent(session, brakeNoteId(session.id, `${view.eventCount(session)}`, code2), `The turn was ended: ${why}`);
    for (const above of new Set(
      session === topLevel ? [] : [topLevel, env.host.live(session.header.parent ?? "") ?? topLevel]
    )) {
      const name2 = named(session.id, descriptionOf(history, view.history(topLevel)));
      if (repeated) (sessions.loaded(above).brakedSubagents ??= []).push(tellOfSubagent(name2, repeated));
    }
    if (!history.goal || !session.isGoalArmed()) return;
    notes.update(session.id, { goal: { id: history.goal.id, armedBy: owners.process, failed: true } });
    session.disarmGoal();
  }
  return (session, { number, messages }) => {
    const topLevel = signal.aborted ? void 0 : topLevelOf(env, session.id);
    if (!topLevel || number === 1 && messages.length === 0) return [];
    const isSubagent = session !== topLevel;
    const refs = messages.map(toMessageRef);
    const braking = brakingFor(
      session,
      topLevel,
      refs.some(({ from }) => from === "report")
    );
    const hasPersons = refs.some(({ from, headless }) => from === "person" && !(isSubagent && headless));
    if (braking?.kind === "end" && !hasPersons && (number > 1 || isSubagent)) {
      end(session, topLevel, braking);
      return "end";
    }
    const ofSubagents = sessions.loaded(session).brakedSubagents?.splice(0) ?? [];
    const added = ofSubagents.map((text2, place) => note(session, "subagent", text2, place));
    if (braking?.kind !== "tell" || hasPersons) return added;
    journal.say(`${session.id} goes in circles, and its model is told: ${describeRepeated(braking.repeated)}`);
    return [...added, note(session, "cycle", tellOfCycle(braking.repeated))];
  };
}

// src/recovery/act/compactor.ts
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

// src/recovery/gather/log-check.ts
function endsAs(end, session, count) {
  if (end?.header.id !== session.id || end.header.createdAt !== session.header.createdAt || !end.last) return false;
  return end.last.seq + 1 >= count && session.events(end.last.seq)[0]?.time === end.last.time;
}
async function isLogGone(env, view, store, session) {
  const { files } = store;
  const count = view.eventCount(session);
  if (!files || count === 0) return false;
  const record = env.sessions.of(session.id);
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

// src/recovery/gather/news.ts
var LEAST_POLLS = 3;
var waitOf = (view, subagent) => view.history(subagent).turn?.waits.find(({ kind }) => kind !== "approval");
function lastNewsOf(view, session) {
  const { turn, job } = view.history(session);
  const cycle = cycleOf(job.counts.calls);
  if (turn?.waits.length || session.asking()) return Infinity;
  return cycle && cycle.repeats >= LEAST_POLLS ? cycle.since : view.lastOutputAt(session);
}
function withLastNews(env, view, session, situation) {
  const { running, background } = situation.session;
  if (!env.settings.liveWatch || !running && background !== "subagent") return situation;
  const below = env.host.liveSessions().filter((other) => other.header.subagent && topLevelOf(env, other.id) === session);
  const times = [session, ...below].map((each) => lastNewsOf(view, each));
  const lastNewsAt = Math.max(...times, env.sessions.loaded(session).subagentEndedAt ?? 0);
  const subagentWait = below.flatMap((each) => each.isRunning() && waitOf(view, each) || [])[0];
  const news = { lastNewsAt: Math.min(lastNewsAt, situation.now), subagentWait };
  return { ...situation, session: { ...situation.session, ...news } };
}

// src/recovery/gather/other-writers.ts
var OWNER_RETURNS_WITHIN_MS = 30 * SECOND;
async function isOwnedElsewhere({ owners, sessions, clock }, id) {
  const owned = await owners.isHeldElsewhere(id);
  if (owned) sessions.of(id).seenOwnedAt = clock.now();
  return owned;
}
function ownerExpectedUntil(env, id, writtenAt, readyAt) {
  const lastSign = Math.max(env.sessions.of(id).seenOwnedAt ?? 0, writtenAt);
  const lapsedAt = lastSign > readyAt ? env.owners.lapsedAt(id) : 0;
  const [now, until] = [env.clock.now(), lapsedAt + OWNER_RETURNS_WITHIN_MS];
  return lapsedAt >= lastSign && lapsedAt <= now && now < until ? until : void 0;
}
function isStranger({ startedAt, owners, sessions, clock }, id, time) {
  const record = sessions.of(id);
  if (time > clock.now()) record.excusedAt = Math.max(time, record.excusedAt ?? 0);
  return time > Math.max(startedAt, record.excusedAt ?? 0) && time > owners.lapsedAt(id);
}

// src/recovery/gather/scope.ts
var isScanned = ({ settings }, id) => settings.scanMode || settings.targetSessionId === id;
function beginBootWork(env, id) {
  if (!env.settings.liveWatch && isScanned(env, id)) env.sessions.of(id).bootWork = true;
}
var isFollowed = ({ settings, sessions }, id) => settings.liveWatch || sessions.peek(id)?.bootWork === true;
function isWatched(env, { history: { header, turn }, session, host }) {
  if (host.headless && (!session.loaded || turn?.reloaded)) return false;
  if (!session.loaded && !isScanned(env, header.id)) return false;
  const failedSinceBoot = !!turn && (turn.ending?.kind === "error" || isTruncation(turn.ending)) && turn.activeAt > host.readyAt;
  return env.settings.liveWatch || isFollowed(env, header.id) && !failedSinceBoot;
}

// src/recovery/gather/strangers.ts
var LOOK_HOLDS_MS = SECOND;
function lastHeldBy({ host, notes }, history, writtenAt) {
  const { header, turn, loadedAt } = history;
  const isStored = writtenAt !== void 0;
  if (!turn || host.locksSessions() || !isStored && !turn.reloaded) return "ours";
  const { witnessed, exit } = notes.session(header.id);
  if (!witnessed) return exit?.turn === turn.number ? "likely-ours" : "anyone";
  if (turn.number > witnessed.turn || isStored && loadedAt > witnessed.loadedAt) return "anyone";
  return writtenAt === loadedAt ? "likely-ours" : "ours";
}
var Strangers = class {
  #env;
  #last;
  constructor(env) {
    this.#env = env;
  }
  /** `writtenAt` is missing for a session that is loaded here. */
  async whoMayHave(history, writtenAt) {
    const holder = lastHeldBy(this.#env, history, writtenAt);
    if (holder === "ours") return void 0;
    const hosts = await this.#otherHosts();
    const suspects = holder === "anyone" ? hosts : await this.#withoutPlugin(hosts ?? []);
    return !suspects ? "unknown" : suspects.length > 0 ? "running" : void 0;
  }
  #otherHosts() {
    const { clock, host } = this.#env;
    const at = clock.elapsed();
    if (!this.#last || at - this.#last.at >= LOOK_HOLDS_MS)
      this.#last = { at, hosts: hostCall(this.#env, () => host.otherHosts()) };
    return this.#last.hosts;
  }
  /** Each of ours accounts for one host only, since containers give out the same ids. */
  async #withoutPlugin(hosts) {
    const ours = hosts.length > 0 ? await hostCall(this.#env, () => this.#env.processes.others()) : [];
    return ours.reduce((left, { pid }) => left.filter((_, place) => place !== left.indexOf(pid)), hosts);
  }
};

// src/recovery/tries.ts
var LONGEST_WAIT_MS = MINUTE;
var LONGEST_HELD_WAIT_MS = 5 * MINUTE;
var SERIES_ENDS_MS = 10 * MINUTE;
var isHeld = ({ refusal: refusal2 }) => refusal2 === "loaded-elsewhere";
function afterTry(before, outcome, now, spreadMs = 0) {
  const goesOn = before && before.turn === outcome.turn && isHeld(before) === isHeld(outcome) && now < before.nextAt + SERIES_ENDS_MS;
  const { count, since } = goesOn ? before : { count: 0, since: now };
  const waitMs = Math.min(SECOND * 2 ** count, isHeld(outcome) ? LONGEST_HELD_WAIT_MS : LONGEST_WAIT_MS);
  return { ...outcome, count: count + 1, since, nextAt: now + waitMs + spreadMs };
}
function tallyOf(tries, now) {
  const { refusal: refusal2, cause, since, nextAt } = tries;
  return {
    refusal: refusal2,
    cause,
    waitMs: Math.max(Math.ceil(nextAt - now), 0),
    failingForMs: isHeld(tries) ? 0 : nextAt - since
  };
}

// src/recovery/gather/gather.ts
var factsOf = ({ history, session, access, request: request2 }) => ({
  history,
  cutChildren: session.cutChildren,
  lastWords: session.lastWords,
  access,
  by: request2?.by
});
var earlierTurnTime = ({ turn }) => turn?.reloaded ? turn.activeAt : 0;
var Gatherer = class {
  #env;
  #view;
  #catalog;
  #strangers;
  #onSince;
  constructor(env, view, catalog) {
    this.#env = env;
    this.#view = view;
    this.#catalog = catalog;
    this.#strangers = new Strangers(env);
  }
  async gather(id, options = {}) {
    const { host } = this.#env;
    const session = host.live(id);
    const facts = await this.#factsOf(id, session, options);
    return host.live(id) === session ? facts : this.gather(id, options);
  }
  /** The same for a session whose subagent has failed, with all that a move of the job would need. */
  async gatherForHold(id, failed) {
    const facts = await this.gather(id);
    await lookUpModels(this.#env, failed);
    await lookUpSources(this.#env, this.#view, this.#catalog, facts.history);
    return facts;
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
    const otherHost = await this.#strangers.whoMayHave(history, events.at(-1)?.time ?? 0);
    const elsewhere = facts.access.elsewhere ?? (written ? "written" : void 0);
    return { ...facts, history, access: { ...facts.access, otherHost, elsewhere } };
  }
  /** Adds, with no `await`, all that can change from one tick to the next. */
  situationOf({ history: gathered, cutChildren, lastWords, access, by }) {
    const [env, view] = [this.#env, this.#view];
    const { host, notes, sessions, clock, settings } = env;
    const { id } = gathered.header;
    const live = host.live(id);
    const seen = live ? view.of(live) : view.ofStored(gathered);
    const { pick, deliveries, crowdedOutTurn, requestedAt = -Infinity } = sessions.of(id);
    const { turn } = seen.history;
    const isIdle = !!live && !seen.session.running;
    if (pick && isSameRoute(pick.route, seen.history.route)) pick.tried = true;
    this.#onSince ??= notes.onSince(host.profile, optionsOn(settings), clock.now());
    const situation = withRouting(env, view, {
      ...seen,
      // As it would be had the host logged the pick.
      history: isIdle && pick && pick.turn === turn?.number ? withRoute(seen.history, pick.route, true) : seen.history,
      host: { ...seen.host, onSince: this.#onSince, remindsLoaded: !!seen.history.reminders && host.remindsLoaded() },
      session: {
        ...seen.session,
        cutChildren,
        lastWords,
        background: isIdle && turn?.ending?.kind === "completed" ? backgroundOf(env, live, seen.history) : void 0
      },
      access: {
        ...access,
        ...seen.access,
        unwatched: !isWatched(env, seen),
        deliveries: deliveries && deliveries.turn === turn?.number ? tallyOf(deliveries, clock.elapsed()) : void 0
      },
      request: by && { by, sinceLastMs: clock.elapsed() - requestedAt }
    });
    const { route } = situation.history;
    const providerMissing = !!route && !host.hasProvider(route.provider);
    const routing = { ...situation.routing, providerMissing, crowdedOut: !!turn && crowdedOutTurn === turn.number };
    const whole2 = withSoundTimes(env, { ...situation, routing });
    return live ? withLastNews(env, view, live, whole2) : whole2;
  }
  async #factsOf(id, session, options) {
    const [env, catalog] = [this.#env, this.#catalog];
    const owned = await isOwnedElsewhere(env, id);
    const { history, writtenAt, ...ofStored } = session ? { history: this.#view.history(session), writtenAt: earlierTurnTime(this.#view.history(session)) } : await this.#stored(id, owned, options);
    let written = !owned && isStranger(env, id, writtenAt);
    const children = await cutChildrenOf(env, catalog, history, owned || written);
    const cutChildren = children.filter((child) => !isStranger(env, id, child.at));
    written ||= !session && cutChildren.length < children.length;
    const lastWords = session && await lastWordsOf(catalog, history);
    const heldUntil = owned || session ? void 0 : ownerExpectedUntil(env, id, writtenAt, this.#view.readyAt);
    if (mayChooseModel(history)) {
      await lookUpModels(env, history);
      await lookUpSources(env, this.#view, catalog, history);
    }
    const { cwd } = history.header;
    const movedOnTo = await successorOf(env, catalog, history);
    const checkLog = async () => !!session && !owned && await this.#isLogGone(session, options);
    await checkLog();
    const access = {
      ...ofStored,
      heldUntil,
      elsewhere: owned || heldUntil ? "loaded" : written ? "written" : void 0,
      otherHost: owned ? void 0 : await this.#strangers.whoMayHave(history, session ? void 0 : writtenAt),
      movedOnTo,
      projectMissing: cwd !== void 0 && !await hostCall(env, () => env.host.hasFolder(cwd)),
      // Last, so that no read comes between it and the last look.
      logGone: await checkLog()
    };
    return { history, cutChildren, lastWords, access, by: options.by };
  }
  async #stored(id, owned, { staleWillDo }) {
    const stamp = await this.#catalog.stamp(id);
    const { writtenAt } = await this.#catalog.tail(id, stamp);
    const busy = staleWillDo && (owned || isStranger(this.#env, id, writtenAt));
    const { history, size, refusal: refusal2 } = await this.#catalog.history(id, { stamp, staleWillDo: busy });
    if (refusal2) throw refusal2;
    const lostWakes = await this.#env.attempts.lost(id, "wake");
    return { history, writtenAt, size: { bytes: size, limit: SIZE_LIMIT }, lostWakes };
  }
  /** A running turn writes whatever we do, and a session with no turn may have no file yet. */
  async #isLogGone(session, { by }) {
    const mayWrite = !!(by ?? this.#view.history(session).turn ?? this.#env.notes.session(session.id).dropped);
    return mayWrite && !session.isRunning() && isLogGone(this.#env, this.#view, this.#catalog.store, session);
  }
};

// src/recovery/act/deliver.ts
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
  review(facts) {
    this.#env.signal.throwIfAborted();
    const situation = this.#gatherer.situationOf(facts);
    return { situation, planned: plan(situation) };
  }
  /** For a loaded session `seen` is the last look, so call this in the tick that made it. */
  deliver(seen) {
    const session = this.#env.host.live(seen.situation.history.header.id);
    return session ? this.#act(session, seen) : this.#deliverStored(seen);
  }
  async flush(session) {
    const record = this.#env.sessions.of(session.id);
    record.unflushed = true;
    await hostCall(this.#env, () => session.flush());
    this.#env.signal.throwIfAborted();
    record.unflushed = false;
  }
  async #deliverStored({ situation }) {
    const { owners, attempts } = this.#env;
    const { id } = situation.history.header;
    const facts = factsOf(situation);
    const held = () => ({
      ...this.review({ ...facts, access: { ...facts.access, elsewhere: "loaded" } }),
      sent: false
    });
    return this.#keepingClaim(id, async () => {
      try {
        if (!await owners.acquire(id)) return held();
        return await attempts.during(id, "wake", () => this.#wakeAndAct(facts));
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
    const confirmed = this.review(await this.#gatherer.confirm(facts));
    if (!hasWorkNow(confirmed.planned, confirmed.situation.now)) return { ...confirmed, sent: false };
    await this.#wake(id);
    if (confirmed.planned.action === "none" && confirmed.planned.queue === "load")
      this.#env.journal.say(`loaded for a reminder session=${id}`);
    const last = this.review(await this.#gatherer.gather(id, { by: facts.by }));
    const session = host.live(id);
    if (!session) throw new Error("the host unloaded the session again");
    if (!hasWorkNow(last.planned, last.situation.now)) return { ...last, sent: false };
    const outcome = await this.#act(session, last);
    await attempts.forgive(id, "wake");
    return outcome;
  }
  /** From the last look to the flush there is no `await`, so nothing can come between the look and the send. */
  async #act(session, { situation, planned }) {
    const { notes, journal } = this.#env;
    const sent = this.#sendIfDue(session, situation, planned);
    const after = sent ? this.#gatherer.situationOf(factsOf(situation)) : situation;
    if (sent && planned.action === "rearm-goal") notes.update(session.id, { rearmedAt: after.history.goal?.armedAt });
    const task = planned.action === "none" ? planned.queue : queueTaskOf(after, true);
    if (task === "start") startQueue(session, after);
    const restores = task === "wake" || task === "park";
    const restored = restores ? restore(session, after, task) : 0;
    if (restored > 0) journal.say(`restored ${restored} queued message(s) session=${session.id}`);
    await this.flush(session);
    if (restores) notes.update(session.id, { dropped: void 0 });
    return { situation, planned, sent };
  }
  #sendIfDue(session, situation, planned) {
    if (!isDue(planned, situation.now)) return false;
    const { notes, sessions, clock } = this.#env;
    const turn = situation.history.turn?.number ?? 0;
    const status = statusOf(situation, planned);
    this.#announcer.planned(situation, planned, status);
    const moved = planned.move ? this.#switcher.move(session, situation, planned.move) : situation;
    this.#switcher.settle(session);
    if (planned.action === "compact") startCompaction(this.#env, session, turn);
    this.#announcer.sent(
      status,
      planned.action === "compact" ? "compacting" : send2(session, moved, planned, notes.language())
    );
    if (situation.request) sessions.of(session.id).requestedAt = clock.elapsed();
    return true;
  }
};

// src/core/fallback/consent.ts
function leftFallback(situation, route) {
  const { note, host, history } = situation;
  const noted = note.fallback;
  if (noted?.profile !== host.profile || !isSameRoute(route, noted.to)) return void 0;
  const isPersonsPick = isSameRoute(route, noted.home) || isOverruled(situation, noted) && isSameRoute(route, history.route);
  return !isPersonsPick && whyMustLeave(situation, noted) ? noted : void 0;
}
function insteadOf(situation, route) {
  const left = leftFallback(situation, route);
  if (!left) return void 0;
  const isByPerson = situation.history.stays || left.back === "asked" || whyMustLeave(situation, { ...left, back: void 0 });
  return isByPerson ? left.home : void 0;
}
function insteadForSubagent(parent, route) {
  const { history, settings } = parent;
  const parents = history.route && (insteadOf(parent, history.route) ?? history.route);
  const isKeptFromIt = isToldToStay(parent) && isListed(settings, route) && !isSameRoute(route, parents);
  return insteadOf(parent, route) ?? (isKeptFromIt ? parents : void 0);
}

// src/core/fallback/subagents.ts
function subagentModel(parent, away, own, allowed) {
  const { home, to, cause, back } = away;
  const isProviderDead = ["credential", "balance"].includes(cause) && own.provider === home.provider;
  const isDead = isProviderDead || isSameRoute(own, home) || !!triesOn(parent, own).failed;
  const isAllowed = allowed?.some((route) => isSameRoute(route, to)) ?? true;
  return !back && cause !== "overflow" && isDead && isAllowed ? to : void 0;
}

// src/recovery/act/router.ts
var Router = class {
  #env;
  #view;
  #switching;
  #isStarted = false;
  constructor(env, view, switching) {
    this.#env = env;
    this.#view = view;
    this.#switching = switching;
  }
  /** No request passes through us until some session is away, or has a subagent. */
  start() {
    if (!this.#isStarted && !this.#env.settings.dryRun) this.#env.host.steer(this);
    this.#isStarted = true;
  }
  modelFor(session, own) {
    const wanted = this.#wanted(session, own);
    return this.insteadOf(session, wanted ?? own) ?? wanted;
  }
  insteadOf(session, route) {
    const topLevel = topLevelOf(this.#env, session.id);
    if (!topLevel || session === topLevel && !this.#switching.mayBeAway(session)) return void 0;
    const situation = withSources(this.#env, this.#view, this.#view.ifKnown(topLevel) ?? this.#byLogAlone(topLevel));
    return (session === topLevel ? insteadOf : insteadForSubagent)(situation, route);
  }
  picked(session, selection) {
    this.#switching.picked(session, selection);
  }
  /** The note that bars a subagent's model may be gone by its next step, so it is told ahead. It may append to the log. */
  settleSubagent(subagent) {
    const selected = this.#env.settings.dryRun ? void 0 : subagent.selected() ?? subagent.ownModel();
    const instead = selected && this.insteadOf(subagent, selected);
    if (instead) subagent.select(instead);
  }
  settleSubagents() {
    for (const session of this.#env.host.liveSessions()) if (session.header.subagent) this.settleSubagent(session);
  }
  #wanted(session, own) {
    const topLevel = topLevelOf(this.#env, session.id);
    const known = topLevel && this.#switching.mayBeAway(topLevel) ? this.#view.ifKnown(topLevel) : void 0;
    const noted = known && awayOf(known);
    if (!topLevel || !noted) return known && session === topLevel ? leftFallback(known, own)?.home : void 0;
    const away = { ...noted, back: whyMustLeave(withSources(this.#env, this.#view, known), noted) };
    if (session === topLevel) return away.back ? away.home : away.to;
    return subagentModel(known.history, away, own, topLevel.subagentModels());
  }
  /** The note that cannot be read may say that the session was on its way home when a person kept it from moving. */
  #byLogAlone(session) {
    const situation = this.#view.of(session, { session: session.id });
    return { ...situation, history: { ...situation.history, sentTo: void 0 } };
  }
};

// src/recovery/act/switcher.ts
var Switcher = class {
  router;
  #env;
  #view;
  #onChange;
  constructor(env, view, onChange) {
    this.router = new Router(env, view, this);
    this.#env = env;
    this.#view = view;
    this.#onChange = onChange;
  }
  mayBeAway(session) {
    const loaded = this.#env.sessions.loaded(session);
    if (loaded.isAtHome || session.header.subagent) return false;
    const isNoted = orIfUnknown(() => !!this.#env.notes.session(session.id).fallback, true);
    const mayBe = isNoted || isAwayInLog(this.#view.history(session));
    if (mayBe) this.router.start();
    else loaded.isAtHome = true;
    return mayBe;
  }
  /** Sends the session home if that is due, and sees that its next request goes where the note says. */
  settle(session, personWrites = false) {
    const situation = this.#look(session);
    const noted = situation?.note.fallback;
    if (!situation || noted?.profile !== this.#env.host.profile) return;
    if (!awayOf(situation)) return this.#letGo(session, situation, noted);
    const access = { ...situation.access, unwatched: !isWatched(this.#env, situation) };
    const whole2 = withRouting(this.#env, this.#view, { ...situation, access });
    const back = whyGoBack(whole2, noted, personWrites);
    if (back && !noted.back) this.#sendHome(session, situation, noted, back);
    session.select(back ? noted.home : noted.to);
    if (back) this.router.settleSubagents();
  }
  /** Call it in the tick of the continue, and word that from the result. A note that cannot be saved leaves it as the way back. */
  move(session, situation, move) {
    const { notes, journal } = this.#env;
    if (isSameRoute(move.to, situation.history.route)) return situation;
    const away = noteOfMove(situation, move, () => session.leaveModel() ?? move.from);
    notes.update(session.id, { fallback: away });
    this.#env.sessions.loaded(session).isAtHome = false;
    const { routing } = situation;
    const spent = routing.away ? `; ${inTokens(tokensAway(situation, routing.away))} used there` : "";
    journal.say(`${session.id} moves ${describeMove(move)}${spent}`);
    return { ...situation, routing: { ...routing, away } };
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
    if (!this.#look(session)?.note.fallback) return;
    detach(this.#env, `${session.id} could not be asked for its model`, async () => {
      const pick = await hostCall(this.#env, () => session.newPick());
      if (pick) this.picked(session, pick);
    });
  }
  /** The pick is noted as the session's own model, so that a kill cannot leave it on the fallback. */
  picked(session, home) {
    const situation = this.#look(session);
    const noted = situation?.note.fallback;
    if (situation && noted?.profile === this.#env.host.profile)
      this.#sendHome(session, situation, { ...noted, home }, "picked");
  }
  chargeSubagent(subagent, tokens) {
    const topLevel = topLevelOf(this.#env, subagent.id);
    const away = topLevel && this.#awayOf(topLevel);
    if (!away || !isSameRoute(away.to, requestedRoute(this.#view.history(subagent)))) return;
    this.#env.notes.update(topLevel.id, { fallback: { ...away, subagentTokens: (away.subagentTokens ?? 0) + tokens } });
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
    notes.update(session.id, { fallback: noteOfReturn(situation, away, back) });
    const spent = `${inTokens(tokensAway(situation, away))} used there`;
    journal.say(
      `${session.id} leaves ${routeName(away.to)} for ${routeName(away.home)}: ${RETURN_CAUSES[back]}; ${spent}`
    );
    this.#onChange(session.id);
  }
  /** The note outlasts the switch until the log has that on disk, or a kill could leave the session on the fallback. */
  #letGo(session, situation, noted) {
    const { notes } = this.#env;
    const { route, stint } = situation.history;
    if (!noted.back && route && isOverruled(situation, noted)) {
      this.#sendHome(session, situation, { ...noted, home: route }, "picked");
    }
    if (situation.session.running || situation.history.turn?.failure && hasNewRoute(situation.history)) return;
    if (isSameRoute(noted.to, situation.history.sentTo) || isAwayInLog(situation.history)) return;
    if (session.selected() && stint && !stint.answered) return;
    detach(this.#env, `${session.id} could not be flushed`, async () => {
      await hostCall(this.#env, () => session.flush());
      if (noted.back === "asked" && isSameRoute(noted.to, await hostCall(this.#env, () => session.shownModel()))) return;
      const now = this.#look(session);
      if (!now || now.session.running || awayOf(now)) return;
      notes.update(session.id, { fallback: void 0 });
      session.select(void 0);
    });
  }
};

// src/recovery/gather/live-view.ts
var OUTPUT = ["turn-start", "output", "answer", "tool-result", "approval-decided"];
var byUrgency = (a, b) => Number(!a.need) - Number(!b.need) || a.since - b.since;
var LiveView = class {
  /** Set by the restart control. */
  restartPending = false;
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
  lastOutputAt(session) {
    return Math.max(this.#fold(session).outputAt, this.#env.sessions.loaded(session).streamedAt ?? 0);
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
    const held = [...this.#env.sessions.loaded(session).held?.values() ?? []];
    const known = session.abort() ?? note.aborted;
    const aborted = running ? known : abortOfIdle(history, known);
    return {
      ...this.#situation(history, { ...note, aborted, asking: askingNote(history, session.asking(), note) }),
      session: { loaded: true, running, goalArmed: session.isGoalArmed(), held: held.sort(byUrgency) }
    };
  }
  /** Gives nothing where the note cannot be read. */
  ifKnown(session) {
    return orIfUnknown(() => this.of(session), void 0);
  }
  #fold(session) {
    const loaded = this.#env.sessions.loaded(session);
    const { history = startHistory(session.header), position = 0, outputAt = 0 } = loaded.folded ?? {};
    const events = session.events(position);
    loaded.folded = {
      history: foldEvents(history, events, this.#env.settings),
      position: position + events.length,
      outputAt: events.findLast(({ type }) => OUTPUT.includes(type))?.time ?? outputAt
    };
    return loaded.folded;
  }
  #situation(history, note) {
    const { settings, clock, owners, host } = this.#env;
    return {
      history: withAsking(withAbort(history, note.aborted), note),
      settings,
      now: clock.now(),
      host: {
        process: owners.process,
        profile: host.profile,
        headless: host.isHeadless(),
        readyAt: this.readyAt,
        restartPending: this.restartPending
      },
      note: withLoggedMove(note, history, host.profile),
      session: {},
      access: { archived: host.isArchived(history.header.id) },
      routing: {}
    };
  }
};

// src/recovery/act/log-refusal.ts
async function logRefusal(env, session, turn) {
  logUnsent(session, refusalId(session.id, turn), "A person stopped this work");
  await hostCall(env, () => session.flush());
}

// src/recovery/observe/fallback-names.ts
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
    const listed2 = listedRoutes(settings);
    if (listed2.length === 0) return;
    await Promise.all(listed2.map((route) => lookUpModel(this.#env, route)));
    const isSetUp = (route) => !!routes.of(route).model?.listed;
    const changed = listed2.filter((route) => isSetUp(route) === this.#wrong.has(entryFor(route)));
    this.#wrong = new Set(listed2.filter((route) => !isSetUp(route)).map(entryFor));
    for (const route of changed.filter(isSetUp)) journal.say(`fallback.models: ${routeName(route)} is set up now`);
    const news = changed.filter((route) => !isSetUp(route));
    if (news.length === 0) return;
    const known = await hostCall(this.#env, () => host.models());
    for (const route of news) {
      const isNear = ({ provider: provider2 }) => Number(provider2 === route.provider);
      const shown = known.toSorted((a, b) => isNear(b) - isNear(a)).slice(0, MOST_NAMES);
      const more = known.length > shown.length ? ` and ${known.length - shown.length} more` : "";
      const has = `DSH has ${shown.map(routeName).join(", ") || "no models"}${more}`;
      journal.say(`fallback.models: ${placeOf(settings, route)} is not set up in DSH, so it is skipped. ${has}`);
    }
  }
};

// src/core/note-keeping.ts
function ranNote(situation) {
  const { history, note, host } = situation;
  const { turn } = history;
  const ranHere = turn && !turn.reloaded;
  return ranHere && (!note.ran || isDrivenElsewhere(situation)) ? { profile: host.profile, turn: turn.number, headless: host.headless || void 0 } : note.ran;
}
function witnessedNote({ history: { turn, loadedAt }, note }) {
  const last = turn && !turn.reloaded ? turn.number : note.witnessed?.turn;
  return last === void 0 ? void 0 : { turn: last, loadedAt: Math.max(loadedAt, note.witnessed?.loadedAt ?? 0) };
}
function goalNote(situation) {
  const { history, settings, note, host } = situation;
  const goal = revivableGoal(situation);
  if (!goal) return void 0;
  const noted = note.goal?.id === goal.id ? note.goal : void 0;
  if (situation.session.goalArmed) return { id: goal.id, armedBy: host.process, exitedLoad: noted?.exitedLoad };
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
function sharedNote({ history: { turn }, note, session }, hasCompany) {
  if (!session.running || !turn || turn.ending) return note.sharedTurn;
  return hasCompany && turn.ours && !turn.output && note.outputTurn !== turn.number ? turn.number : void 0;
}
function backgroundNote({ history: { job, turn }, note, host, session, now }) {
  const isAwaited = job.background.length > 0 && (session.running || now < (turn?.activeAt ?? 0) + DAY);
  return !host.headless && (isAwaited || job.lost.length > 0 && note.background) || void 0;
}
function isEventful(situation) {
  const { job, turn, todos } = situation.history;
  return wasRescued(rescuesOf(situation)) || situation.settings.notify.to.length > 0 && isReported(situation) || !!todos || !!job.question || turn?.shape === "question" || !!whyNotFinished(situation);
}
function nextNote(situation, hasCompany = false) {
  const { history, note, host } = situation;
  const { turn, hidden, job } = history;
  const current = (turn?.stepped || turn?.ending ? turn : hidden)?.number ?? 0;
  const holds2 = (noted) => noted !== void 0 && noted >= current;
  const holdsInJob = (noted) => holds2(noted) || (noted ?? -1) >= job.leadTurn;
  const untilTurnEnds = (noted) => situation.session.running || turn?.reloaded ? noted : void 0;
  const { exit, restart, aborted } = note;
  const answerOwed = restart?.byTool && holds2(restart.turn);
  const isCounted = (after) => holds2(after) || job.counts.restarts.some((sent) => sent.after.turn === after);
  const cancelled = turn && isStoppedSince(turn, note) ? turn.number : note.cancelledTurn;
  const shared = sharedNote(situation, hasCompany);
  const restarted = note.restartedAtTurns?.filter(isCounted);
  return {
    ...note,
    ran: ranNote(situation),
    witnessed: witnessedNote(situation),
    stays: history.stays || void 0,
    dismissed: void 0,
    title: turn && history.title,
    eventful: isEventful(situation) || void 0,
    goal: goalNote(situation),
    exit: holds2(exit?.turn) || isUnanswered(job, note) ? exit : void 0,
    // A kill can lose a whole turn, and the next one then takes its number.
    aborted: aborted && holdsInJob(aborted.turn) && aborted.turn <= (turn?.number ?? 0) ? aborted : void 0,
    restart: restart?.process === host.process ? { ...restart, turn: current } : answerOwed ? restart : void 0,
    outputTurn: holds2(note.outputTurn) ? note.outputTurn : void 0,
    sharedTurn: holds2(shared) ? shared : void 0,
    cancelledTurn: holdsInJob(cancelled) ? cancelled : void 0,
    held: heldOf(situation),
    background: backgroundNote(situation) ?? untilTurnEnds(note.background),
    reminders: history.reminders && !host.headless ? true : untilTurnEnds(note.reminders),
    slowAfterTurns: void 0,
    restartedAtTurns: restarted?.length ? restarted : void 0,
    uncompactableTurn: holds2(note.uncompactableTurn) ? note.uncompactableTurn : void 0,
    rearmedAt: situation.session.goalArmed && note.rearmedAt === history.goal?.armedAt ? note.rearmedAt : void 0,
    subagentTokens: note.subagentTokens?.since === firstContinueAt(job.counts) ? note.subagentTokens : void 0,
    jobTokens: note.jobTokens?.since === job.actedAt ? note.jobTokens : void 0
  };
}

// src/recovery/observe/note-keeper.ts
var NoteKeeper = class {
  #running = /* @__PURE__ */ new Set();
  #env;
  #view;
  constructor(env, view) {
    this.#env = env;
    this.#view = view;
  }
  observe({ type, session }) {
    const env = this.#env;
    if (type === "output") return this.#noteOutput(session);
    this.#followCompany(session, type !== "unloaded" && session.isRunning());
    if (type === "unloaded") return env.owners.leave(session.id);
    if (type === "loaded") {
      env.owners.hold(session.id);
      env.sessions.of(session.id).stored = void 0;
    }
    env.sessions.loaded(session).streaming = false;
    this.#updateSoon(session);
    if (type === "idle" && env.notes.isRefusalAtRisk(session.id)) {
      detach(env, `the Stop in ${session.id} could not be saved`, () => this.#logStop(session));
    }
    if (type !== "turn-ended") return;
    detach(env, `${session.id} could not be flushed`, () => hostCall(env, () => session.flush()));
    detach(env, `${session.id} could not be noted`, () => env.attempts.forgive(session.id, "wake"));
  }
  /** At once, since a kill may follow. */
  noteAbort(session) {
    this.#env.notes.update(session.id, { aborted: session.abort() });
  }
  /** Only where the host has left the stopped turn open. */
  async #logStop(session) {
    const { turn } = this.#view.history(session);
    const { turn: stopped, by } = session.abort() ?? {};
    const isUnlogged = by === "user" && !!turn && turn.number === stopped && !turn.ending && !session.isRunning();
    if (isUnlogged && !this.#env.settings.dryRun) await logRefusal(this.#env, session, turn.number);
  }
  /** The note of a session that was running alone, or now is, changes with no signal of its own. */
  #followCompany(session, isRunning) {
    if (isRunning === this.#running.has(session)) return;
    this.#running.delete(session);
    if (this.#running.size === 1) for (const other of this.#running) this.#updateSoon(other);
    if (isRunning) this.#running.add(session);
  }
  #updateSoon(session) {
    const loaded = this.#env.sessions.loaded(session);
    if (loaded.noteIsBehind) return;
    loaded.noteIsBehind = true;
    detach(this.#env, `${session.id} could not be noted`, () => this.#updateNote(session));
  }
  #updateNote(session) {
    const { host, notes, sessions, later } = this.#env;
    const loaded = sessions.loaded(session);
    loaded.noteIsBehind = false;
    if (host.live(session.id) !== session) return;
    const situation = this.#view.ifKnown(session);
    if (situation) {
      loaded.lastNote = nextNote(situation, this.#running.size > 1);
      return void notes.update(session.id, loaded.lastNote);
    }
    this.#followGoalUnread(session);
    if (loaded.noteIsRetried) return;
    loaded.noteIsRetried = true;
    later(() => {
      loaded.noteIsRetried = false;
      this.#updateNote(session);
    });
  }
  /** The log does not say that this process armed a goal, or what disarmed it, so that cannot be caught up on later. */
  #followGoalUnread(session) {
    const { notes, owners } = this.#env;
    const known = { ...this.#env.sessions.loaded(session).lastNote, ...notes.unsaved(session.id), session: session.id };
    const { goal } = nextNote(this.#view.of(session, known));
    if ((goal ?? known.goal)?.armedBy === owners.process) notes.update(session.id, { goal });
  }
  #noteOutput(session) {
    const loaded = this.#env.sessions.loaded(session);
    if (loaded.streaming) return;
    loaded.streaming = true;
    const { turn } = this.#view.history(session);
    if (turn?.ours) this.#env.notes.update(session.id, { outputTurn: turn.number, sharedTurn: void 0 });
  }
};

// src/recovery/observe/queue-keeper.ts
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
    if (![...queuedIn(inbox), ...turn?.claimed ?? []].some((kept2) => kept2.id === id)) forget();
  });
}

// src/core/job/goal-hold.ts
function shouldHoldGoal(situation) {
  const { history, settings, note, session, host } = situation;
  const {
    turn,
    goal,
    job: { counts }
  } = history;
  if (!session.goalArmed || turn?.ending?.kind !== "completed" || !goal || goal.rounds >= goal.maxRounds) return false;
  const ifOn = { ...situation, settings: { ...settings, enabled: true } };
  if (settings.dryRun || !settings.liveWatch || whyLeftAlone(ifOn)) return false;
  const stop = stopOf(history, turn, note);
  const wouldRearm = settings.enabled && !isBudgetSpent(counts, settings, stop) && !isCancelled(turn, note) && settings.bootGraceMs === Infinity;
  if (host.restartPending && wouldRearm || gapAfterIdleMs(counts, settings) > 0 || circleOf(counts, settings))
    return true;
  return isCapped(situation);
}

// src/recovery/observe/spending.ts
function charge(env, id, account, since, tokens) {
  const note = orIfUnknown(() => env.notes.session(id), void 0);
  if (!note) return env.later(() => charge(env, id, account, since, tokens));
  const before = note[account]?.since === since ? note[account].tokens : 0;
  env.notes.update(id, { [account]: { since, tokens: before + tokens } });
}
function chargeSubagent(env, view, subagent, tokens) {
  const payer = topLevelOf(env, subagent.id);
  if (!payer) return;
  const { actedAt, counts } = view.history(payer).job;
  const cappedSince = env.settings.maxTokensPerPrompt < Infinity ? firstContinueAt(counts) : void 0;
  if (cappedSince !== void 0) charge(env, payer.id, "subagentTokens", cappedSince, tokens);
  charge(env, payer.id, "jobTokens", actedAt, tokens);
}
function holdGoalIfDue(env, view, session) {
  if (!session.isGoalArmed()) return;
  const situation = view.ifKnown(session);
  const goal = situation?.history.goal;
  if (!situation || !goal || !shouldHoldGoal(situation)) return;
  env.notes.update(session.id, { goal: { id: goal.id, armedBy: env.owners.process, failed: true } });
  session.disarmGoal();
}

// src/recovery/observe/throttle.ts
var FIRST_RISE_MS = 5 * SECOND;
var SLOWEST_RISE_MS = MINUTE;
var FORGET_MS = 10 * MINUTE;
var Throttle = class {
  #env;
  #view;
  constructor(env, view) {
    this.#env = env;
    this.#view = view;
  }
  /** Gives whether the route was serving other sessions at the time. */
  sawRefusal(session) {
    const route = requestedRoute(this.#view.history(session));
    if (!route) return false;
    const { sessions } = this.#env;
    const isRetry = sessions.loaded(session).isTurnedAway;
    sessions.loaded(session).isTurnedAway = true;
    const served = this.#runningOn(route).filter((other) => !sessions.loaded(other).isTurnedAway).length;
    if (served === 0) this.#env.routes.of(route).limit = void 0;
    else if (!isRetry) this.#setLimit(route, served);
    return served > 0;
  }
  /** Its request was taken, or its turn is over. */
  forgetRefusal(session) {
    this.#env.sessions.loaded(session).isTurnedAway = false;
  }
  /** How many more sessions may start on the route. Each rise adds twice as many as the one before. */
  room(route) {
    const limit = this.#limitOf(route);
    if (!limit) return Infinity;
    const rises = Math.floor(this.#ageOf(limit) / limit.riseMs);
    return limit.sessions + 2 ** rises - 1 - this.#runningOn(route).length;
  }
  nextRiseInMs(route) {
    const limit = this.#limitOf(route);
    return limit ? limit.riseMs - this.#ageOf(limit) % limit.riseMs : Infinity;
  }
  #setLimit(route, sessions) {
    const { routes, clock, journal } = this.#env;
    const last = this.#limitOf(route);
    const riseMs = last ? Math.min(last.riseMs * 2, SLOWEST_RISE_MS) : FIRST_RISE_MS;
    routes.of(route).limit = { sessions, at: clock.elapsed(), riseMs };
    if (sessions === last?.sessions) return;
    journal.say(`${routeName(route)} is rate limiting; sessions go on ${sessions} at a time for now`);
  }
  #ageOf({ at }) {
    return this.#env.clock.elapsed() - at;
  }
  #limitOf(route) {
    const { limit } = this.#env.routes.of(route);
    return limit && this.#ageOf(limit) < FORGET_MS ? limit : void 0;
  }
  #runningOn(route) {
    return this.#env.host.liveSessions().filter((session) => {
      const history = session.isRunning() && !session.heldRequest() && this.#view.history(session);
      return history && !history.turn?.waits.length && isSameRoute(route, requestedRoute(history));
    });
  }
};

// src/recovery/observe/observer.ts
var Observer = class {
  throttle;
  #env;
  #view;
  #index;
  #switcher;
  #waits;
  #noteKeeper;
  #names;
  #queue;
  constructor(env, view, index, switcher, waits) {
    this.#env = env;
    this.#view = view;
    this.#index = index;
    this.#switcher = switcher;
    this.#waits = waits;
    this.#noteKeeper = new NoteKeeper(env, view);
    this.throttle = new Throttle(env, view);
    this.#names = new NameCheck(env);
  }
  /** Until this, signals are only noted. */
  feed(queue) {
    this.#queue = queue;
    this.#checkNames();
  }
  observe(signal) {
    if (signal.type === "providers-changed" || signal.type === "settings-changed") return this.#observeSetUp(signal);
    this.#observeTraffic(signal);
    if (signal.type === "retrying") return;
    if (signal.type === "answered" || signal.type === "idle") this.#refreshSource(signal.session);
    if (signal.type === "answered") return this.#observeAnswer(signal);
    const { session } = signal;
    if (signal.type === "aborted") return this.#noteKeeper.noteAbort(session);
    if (session.header.subagent) return this.#observeSubagent(signal.type, session);
    if (signal.type === "discarded") return forgetDeleted(this.#env, this.#view, session, signal.message);
    if (signal.type === "queued") return this.#observeQueued(session, signal.message);
    if (signal.type === "loaded") this.#switcher.mayBeAway(session);
    if (signal.type === "output") this.#env.sessions.loaded(session).streamedAt = this.#env.clock.now();
    this.#noteKeeper.observe(signal);
    if (signal.type === "turn-ended") holdGoalIfDue(this.#env, this.#view, session);
    if (this.#mayChangePlan(signal)) this.#queue?.add(session.id);
    else if (signal.type === "changed") this.#refreshUnfollowed(session);
  }
  /** What tells the line that another session may go, or may not. A subagent's requests count too. */
  #observeTraffic(signal) {
    const { type, session } = signal;
    const { settings, sessions, routes } = this.#env;
    if (type === "retrying") {
      const { class: kind } = diagnoseFailure(signal.failure, { rules: settings.failureRules });
      if (kind === "rate-limit") this.throttle.sawRefusal(session);
    } else if (type === "turn-ended") {
      const { turn, route } = this.#view.history(session);
      if (route && turn?.failure?.class === "rate-limit" && this.throttle.sawRefusal(session)) {
        sessions.of(session.id).crowdedOutTurn = turn.number;
        routes.of(route).answerAwaited = true;
      }
    } else if (type === "output" || type === "idle" || type === "unloaded") {
      this.throttle.forgetRefusal(session);
      this.#queue?.line.trial.end(session.id);
      if (type !== "output") this.#queue?.line.moveUp();
    }
  }
  #observeSubagent(type, subagent) {
    if (type === "loaded") this.#switcher.router.start();
    if (type === "queued") this.#switcher.router.settleSubagent(subagent);
    const topLevel = (type === "idle" || type === "changed") && topLevelOf(this.#env, subagent.id);
    if (topLevel && type === "idle") this.#env.sessions.loaded(topLevel).subagentEndedAt = this.#env.clock.now();
    if (topLevel && this.#isAboutQuestion(topLevel, subagent)) this.#queue?.add(topLevel.id);
    if (type === "output" || type === "turn-ended" || type === "idle" || type === "unloaded") this.#waits.show(subagent);
  }
  #isAboutQuestion({ id }, subagent) {
    if (this.#index.get(id)?.status.code === "subagent-asks") return true;
    return isFollowed(this.#env, id) && !!waitOf(this.#view, subagent);
  }
  /** Work in a fork can show that the person has left its source. By now their message is on disk. */
  #refreshSource({ header: { parent, subagent } }) {
    if (parent !== void 0 && !subagent && this.#index.get(parent)?.stop) this.#queue?.add(parent);
  }
  /** Nothing follows it, so an entry from the boot would go stale. */
  #refreshUnfollowed(session) {
    if (session.isRunning()) this.#index.drop(session.id);
    else if (this.#index.get(session.id)) this.#queue?.add(session.id);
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
    for (const session of this.#env.host.liveSessions()) this.#switcher.lookForPick(session);
  }
  /** The message may start a turn in this very tick, so its model is settled now. */
  #observeQueued(session, message) {
    keepQueueInOrder(this.#env, this.#view, session, message);
    this.#switcher.settle(session, toMessageRef(message).from === "person");
  }
  #observeAnswer({ session, tokens, interrupted }) {
    if (session.header.subagent) {
      this.#waits.show(session);
      chargeSubagent(this.#env, this.#view, session, tokens);
      this.#switcher.chargeSubagent(session, tokens);
    }
    if (!interrupted) this.#waits.sawAnswer(session);
    const history = this.#view.history(session);
    const [route, stepAt] = [requestedRoute(history), history.turn?.stepAt];
    if (route && stepAt !== void 0 && !interrupted) this.#queue?.monitor.sawAnswer(route, stepAt);
  }
  #mayChangePlan({ type, session }) {
    if (type === "output" || type === "turn-ended") return false;
    if (isFollowed(this.#env, session.id) || this.#switcher.mayBeAway(session)) return true;
    if (type === "loaded") return orIfUnknown(() => !!this.#env.notes.session(session.id).dropped, true);
    return !session.isRunning() && session.queue().length > 0;
  }
};

// src/recovery/reconcile.ts
var BACKGROUND_CHECK_MS = 5 * SECOND;
function whyUnreadable(error) {
  if (error instanceof OwnStateFault) return { code: "own-state", detail: error.message };
  if (isDiskRefusal(error)) return { code: "own-state", detail: `the disk takes no more: ${codeOf(error)}` };
  return error instanceof UnreadableLog ? { code: "unreadable", detail: error.message } : void 0;
}
function placeOf2({ situation, planned }) {
  const { history, session, access, now } = situation;
  const startsWork = isDue(planned, now);
  return {
    activeAt: history.turn?.activeAt ?? 0,
    wakes: !session.loaded,
    killedAWake: !!access.lostWakes,
    trialMs: startsWork ? trialMsOf(situation) : 0,
    route: startsWork ? planned.move?.to ?? history.route : void 0
  };
}
function nextUnsignalledAt({ situation: { history, session, routing, now }, planned }) {
  const quietMs = now - (history.turn?.activeAt ?? 0);
  if (session.background && quietMs < DAY) return now + (quietMs < BACKGROUND_MS ? BACKGROUND_CHECK_MS : MINUTE);
  if (planned.code === "ends-in-question") return now - quietMs + DAY;
  return routing.keptBySource && planned.action !== "none" ? now + MINUTE : Infinity;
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
      if (this.#needsNothingWhileRunning(id)) return this.#announceRunning(id);
      const facts = await gatherer.gather(id, { staleWillDo: true });
      const session = this.#env.host.live(id);
      if (session && !facts.access.logGone && !facts.access.elsewhere) switcher.settle(session);
      seen = delivery.review(facts);
      this.#env.sessions.of(id).reads = void 0;
      return await this.#act(seen, line);
    } catch (error) {
      if (this.#env.signal.aborted) return {};
      return seen && !isTerminal(error) ? this.#deliveryFailed(seen, error) : this.#gatheringFailed(id, error);
    }
  }
  #needsNothingWhileRunning(id) {
    const { host, notes, sessions } = this.#env;
    const session = host.live(id);
    if (!session?.isRunning() || sessions.peek(id)?.unflushed) return false;
    return !notes.session(id).dropped && !this.#parts.switcher.mayBeAway(session);
  }
  async #act(seen, line) {
    const { host, sessions, settings } = this.#env;
    const { situation, planned } = seen;
    const { history, access, now } = situation;
    const { id } = history.header;
    if (!(isDue(planned, now) && access.deliveries?.refusal)) this.#announce(seen);
    if (settings.dryRun) return {};
    if (hasWorkNow(planned, now)) {
      const mayGo = situation.session.running || line.enter(id, placeOf2(seen));
      return mayGo ? this.#delivered(await this.#parts.delivery.deliver(seen)) : { inLine: true };
    }
    const result = this.#rest(seen);
    const session = host.live(id);
    if (session && sessions.of(id).unflushed && !access.logGone) await this.#parts.delivery.flush(session);
    return result;
  }
  #announce({ situation, planned }) {
    this.#parts.announcer.planned(situation, planned);
  }
  /** Its log alone tells that it runs, or waits for a person. */
  #announceRunning(id) {
    const { view, announcer } = this.#parts;
    const session = this.#env.host.live(id);
    if (!session) return {};
    const situation = withLastNews(this.#env, view, session, view.of(session));
    const planned = planOfRunning(situation);
    announcer.planned(situation, planned);
    return { afterMs: (planned.watch?.recheckAt ?? Infinity) - situation.now };
  }
  #tried({ situation: { history } }, outcome, spreadMs = 0) {
    const record = this.#env.sessions.of(history.header.id);
    const now = this.#env.clock.elapsed();
    record.deliveries = afterTry(record.deliveries, { ...outcome, turn: history.turn?.number }, now, spreadMs);
    return record.deliveries.nextAt - now;
  }
  #delivered(outcome) {
    const { situation, planned, sent } = outcome;
    if (!sent) this.#announce(outcome);
    if (situation.access.elsewhere === "loaded") {
      const spreadMs = stableHash(`${situation.now}:${situation.host.process}`) % 1e3;
      return { afterMs: this.#tried(outcome, { refusal: "loaded-elsewhere" }, spreadMs) };
    }
    const afterMs = this.#tried(outcome, {});
    return hasWorkNow(planned, situation.now) ? { afterMs, sent } : this.#rest(outcome);
  }
  #deliveryFailed(seen, error) {
    const { journal, sessions, settings, clock } = this.#env;
    const { id } = seen.situation.history.header;
    const cause = causeOf(error);
    const refusal2 = error instanceof OwnStateFault ? "own-state" : void 0;
    const before = sessions.of(id).deliveries;
    if (before?.cause !== cause && !refusal2) journal.failed(`${id} will be tried again`, error);
    const wasGivenUp = !!before && tallyOf(before, clock.elapsed()).failingForMs > settings.maxWaitMs;
    const afterMs = this.#tried(seen, { refusal: refusal2, cause });
    return wasGivenUp && !hasWorkNow(seen.planned, seen.situation.now) ? {} : { afterMs: refusal2 ? 0 : afterMs };
  }
  #gatheringFailed(id, error) {
    const { journal, sessions, settings, clock } = this.#env;
    const why = whyUnreadable(error);
    if (why) this.#parts.announcer.unread(unreadableStatus(id, why));
    if (error instanceof MissingLog) this.#parts.forgetGone(id);
    if (isTerminal(error)) return {};
    const record = sessions.of(id);
    if (!why && record.reads?.cause !== causeOf(error)) journal.failed(`${id} will be tried again`, error);
    record.reads = afterTry(record.reads, { cause: causeOf(error) }, clock.elapsed());
    const { waitMs, failingForMs } = tallyOf(record.reads, clock.elapsed());
    return failingForMs > settings.maxWaitMs ? {} : { afterMs: waitMs };
  }
  /** What a session waits for when nothing is due. */
  #rest({ situation, planned }) {
    const { now, history, settings, session, routing } = situation;
    const isPlanned = planned.action !== "none";
    const own = isPlanned || settings.liveWatch ? planned.watch : void 0;
    const watch = watchAll(own, watchOfHome(situation), recheck(nextUnsignalledAt({ situation, planned })));
    const at = isPlanned ? planned.dueAt : this.#idleUntil({ situation, planned }, planned.retryAt);
    const waitsForRoute = routing.providerMissing || !!history.turn?.failure && (isPlanned || !!own?.routes.length);
    return {
      afterMs: Math.min(at > now || !isPlanned ? at : Infinity, watch.recheckAt ?? Infinity) - now,
      routes: watch.routes.map((wait) => ({ ...wait, known: healthOf(situation, wait.route) })),
      // A model that is not set up may be at any time.
      provider: routing.providerMissing || !!planned.skipped?.length,
      pickAfter: session.loaded && waitsForRoute && !session.running ? history.turn?.number : void 0
    };
  }
  #idleUntil({ situation, planned }, retryAt) {
    const { now, history, settings, session, access } = situation;
    const { id } = history.header;
    if (access.logGone) this.#parts.forgetGone(id);
    if (retryAt !== void 0) return retryAt;
    if (session.running || session.goalArmed || ["just-sent", "compacting"].includes(planned.code)) return Infinity;
    if (now < actsFrom(situation)) return actsFrom(situation);
    if (session.background && now - (history.turn?.activeAt ?? 0) >= DAY)
      this.#env.notes.update(id, { background: void 0 });
    const live = this.#env.host.live(id);
    if (live && !whyNotServed(situation)) withdrawAll(live);
    this.#env.sessions.of(id).bootWork = false;
    const isRecent = now - (history.turn?.activeAt ?? 0) < settings.scanWindowMs;
    const watchesOwner = access.elsewhere === "loaded" || planned.code === "written-elsewhere" && isRecent;
    return watchesOwner && settings.liveWatch ? access.heldUntil ?? now + settings.pollIntervalMs : Infinity;
  }
};

// src/recovery/scan/pruner.ts
var PRUNE_EVERY_MS = 6 * HOUR;
var WITNESSES = 3;
var Pruner = class {
  #env;
  #store;
  #isQueued;
  #index;
  #prunedAt = -Infinity;
  constructor(env, store, index, isQueued) {
    this.#env = env;
    this.#store = store;
    this.#index = index;
    this.#isQueued = isQueued;
  }
  /** For a session whose log has been seen to be gone. */
  async forgetGone(id) {
    const { notes, attempts, owners, sessions, host } = this.#env;
    if (!host.live(id)) sessions.drop(id);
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
  /** The sessions whose log came and went between two polls, so that neither of them met it. */
  async goneUnseen() {
    const { sessions, host } = this.#env;
    const known = this.#store.known();
    const isIdle = (id) => !host.live(id) && !this.#isQueued(id);
    const gone = [];
    for (const id of sessions.ids().filter((id2) => !known.has(id2) && isIdle(id2))) {
      const hasLog = await this.#store.stamp(id).then(Boolean, () => true);
      if (!hasLog) gone.push(id);
    }
    return gone;
  }
  /** `listed`: the store has been listed whole, so a session that it does not know may be gone. */
  async pruneIfDue({ listed: listed2 }) {
    const { clock } = this.#env;
    if (Math.abs(clock.now() - this.#prunedAt) < PRUNE_EVERY_MS) return;
    try {
      if (listed2) await this.#forgetUnlisted();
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
    const { settings, clock, notes, owners, attempts, sessions, host, signal } = this.#env;
    signal.throwIfAborted();
    const [now, horizon] = [clock.now(), horizonMs(settings)];
    const isActive = (id) => id === settings.targetSessionId || !!host.live(id) || this.#isQueued(id);
    const inUse = (id) => isActive(id) || !!this.#index.get(id) || now - (sessions.peek(id)?.tail?.value.stop?.at ?? 0) < horizon;
    notes.prune(now, horizon, inUse);
    attempts.prune(now - horizon, inUse);
    sessions.dropUnusedSince(now - horizon, isActive);
    const giveWay2 = () => new Promise((resolve) => clock.after(0, resolve));
    await owners.prune(horizon, () => withDeadline(this.#env, Infinity, giveWay2));
  }
};

// src/recovery/scan/sorter.ts
var isPlain = ({ notes, clock }, note, { turn = 0, at }) => !note.eventful && !note.needsPerson && (note.witnessed ? note.witnessed.turn === turn : at < notes.firstRunAt(clock.now()));
function sortIdle(header, stop, note, env, findings) {
  const { id } = header;
  const { ending, at } = stop;
  if (ending.kind !== "completed") findings.unmended.push({ id, stop });
  if (isStopped(stop)) findings.stopped.push(id);
  else if (ending.kind === "completed" && isPlain(env, note, stop))
    findings.finished.push({ header, at, title: note.title });
  else findings.toList.push(id);
}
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
    const findings = {
      candidates: [],
      counts,
      unmended: [],
      toList: [],
      finished: [],
      stopped: [],
      gone,
      failure
    };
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
  async #sortOne({ id, modifiedAt, stamp }, hasNote, findings) {
    const { settings, notes, clock, sessions } = this.#env;
    const { counts } = findings;
    const note = hasNote ? notes.session(id) : { session: id };
    const hasWork = namesWork(note) || clock.now() < (note.fallback?.stoppedAt ?? -Infinity) + settings.maxWaitMs;
    const oldest = hasWork ? -Infinity : clock.now() - horizonMs(settings);
    const isUnchanged = modifiedAt < oldest && !note.ran;
    const tail = isUnchanged ? void 0 : await unlessUnreadable(this.#catalog.tail(id, stamp));
    const stop = tail?.stop;
    if (isUnchanged || (stop ? stop.at < oldest && stop.at > 0 : modifiedAt < oldest)) {
      if ((tail?.writtenAt ?? 0) < oldest) sessions.drop(id);
      const wasLeft = !!note.ran && !!stop && stop.ending.kind !== "completed" && !isStopped(stop);
      if (note.needsPerson || note.eventful || wasLeft) findings.toList.push(id);
      return void counts.old++;
    }
    if (tail && !hasWork && !(stop && isMendable({ ...stop, note }))) {
      if (stop && !tail.header.subagent) sortIdle(tail.header, stop, note, this.#env, findings);
      return void counts.needNothing++;
    }
    const root = tail ? await this.#catalog.rootOf(tail.header) : id;
    counts.toLookAt++;
    return root === void 0 ? void 0 : { id: root, at: stop?.at ?? 0 };
  }
};

// src/recovery/scan/scanner.ts
var Scanner = class {
  /** Settles once all that the first look found is in the index. */
  listed;
  #env;
  #parts;
  #sorter;
  /** What the boot scan has found so far. It is over, and reported, once the whole store has been listed. */
  #boot = [];
  #toList = [];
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
    return this.#failures ? Math.min(tallyOf(this.#failures, clock.elapsed()).waitMs, settings.pollIntervalMs) : 0;
  }
  /** Resolves once every recent log has had its quick look, so that no parent is resumed before its children are known. */
  async look() {
    const { settings, clock } = this.#env;
    const candidates = await this.#scan().catch((error) => (this.#noteFailure(error), []));
    this.#env.signal.throwIfAborted();
    const handing = this.#handOverAll(candidates);
    const settled = handing.catch(() => void 0);
    const isFirst = !this.listed;
    this.listed ??= settled;
    detach(this.#env, "the scan failed", async () => {
      try {
        await handing;
        if (isFirst && this.#env.host.isHeadless()) return;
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
    for (const finished of findings.finished)
      this.#parts.index.writeFinished(finished.header, finished.at, finished.title);
    for (const id of findings.stopped) this.#parts.index.drop(id);
    this.#toList.push(...findings.toList);
    const goneUnseen = findings.failure ? [] : await this.#parts.pruner.goneUnseen();
    for (const id of /* @__PURE__ */ new Set([...findings.gone, ...goneUnseen])) {
      this.#parts.index.drop(id);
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
  async #handOverAll(candidates) {
    const { index, list, handingOver } = this.#parts;
    index.forgetOld();
    handingOver(candidates);
    for (const id of candidates) await this.#handOver(id);
    for (const id of candidates) if (!index.get(id)) await list(id);
    for (const id of this.#toList.splice(0)) await list(id);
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
      this.#parts.announcer.decided(bareStatus(id, "settled", finalReason(stop.ending)));
    }
  }
};

// src/recovery/status-index.ts
var GROUPS = ["needs-you", "waiting", "running", "finished"];
var LATELY_MS = 24 * HOUR;
var QUIET_MS = 3 * MINUTE;
var needsPerson = ({ status }) => status.standing === "needs-you";
var StatusIndex = class {
  /** Set once the loop runs. It changes with every probe, so no entry holds it. */
  nextCheckAt = () => void 0;
  #entries = /* @__PURE__ */ new Map();
  #listeners = [];
  #env;
  #view;
  constructor(env, view) {
    this.#env = env;
    this.#view = view;
  }
  onChange(listener) {
    this.#listeners.push(listener);
  }
  write(entry, isWhole = true) {
    const { sessionId } = entry.status;
    const before = this.#entries.get(sessionId);
    const isChange = before ? needsPerson(before) !== needsPerson(entry) : isWhole;
    if (isChange && entry.status.state !== "unreadable") {
      this.#env.notes.update(sessionId, { needsPerson: needsPerson(entry) || void 0 });
    }
    this.#entries.set(sessionId, entry);
    for (const listener of this.#listeners) listener(sessionId);
  }
  /** For a session whose log could not be read, or was not read whole. */
  writeBare(status, known = {}) {
    const before = this.#entries.get(status.sessionId);
    const stop = status.standing === "needs-you" ? status.code : void 0;
    const at = before?.stop === stop ? before?.at : void 0;
    this.write(
      { title: before?.title, at: at ?? this.#env.clock.now(), rescues: NO_RESCUES, stop, ...known, status },
      false
    );
  }
  writeFinished(header, at, title) {
    this.writeBare(bareStatus(header.id, "completed", { code: "completed" }), { at, title, project: projectOf(header) });
  }
  drop(id) {
    if (this.#entries.delete(id)) for (const listener of this.#listeners) listener(id);
  }
  /** No event says that a session was archived. */
  get(id) {
    const entry = this.#entries.get(id);
    if (!entry || !this.#env.host.isArchived(id)) return entry && { ...entry, status: this.upToDate(entry.status) };
    return { ...entry, stop: void 0, status: bareStatus(id, entry.status.state, { code: "archived" }) };
  }
  /** Adds what changes with no new plan. */
  upToDate(status) {
    const { host, clock } = this.#env;
    const checkAt = status.action === "none" ? void 0 : this.nextCheckAt(status.sessionId);
    if (checkAt !== void 0) return { ...status, checkAt };
    const session = status.code === "running" ? host.live(status.sessionId) : void 0;
    const quietSince = session && this.#view.lastOutputAt(session);
    const minutes = Math.floor((clock.now() - (quietSince ?? Infinity)) / MINUTE);
    if (minutes * MINUTE < QUIET_MS) return status;
    return { ...status, quietSince, reason: `${status.reason}, with no output for ${minutes} min` };
  }
  /** Each group has its newest first. */
  groups() {
    const groups = { "needs-you": [], waiting: [], running: [], finished: [] };
    this.forgetOld();
    for (const id of this.#entries.keys()) {
      const entry = this.get(id);
      if (entry && entry.status.standing !== "left-alone") groups[entry.status.standing].push(entry);
    }
    for (const entries of Object.values(groups)) entries.sort((a, b) => b.at - a.at);
    return groups;
  }
  forgetOld() {
    const { clock, notes, settings } = this.#env;
    for (const [id, { status, at }] of this.#entries) {
      const age = clock.now() - at;
      if (age <= LATELY_MS || status.standing !== "finished" && status.standing !== "left-alone") continue;
      this.drop(id);
      if (status.ending && age > horizonMs(settings)) notes.update(id, { eventful: void 0 });
    }
  }
};

// src/recovery/act/trial.ts
var Trial = class {
  #env;
  #onEnd;
  #current;
  constructor(env, onEnd) {
    this.#env = env;
    this.#onEnd = onEnd;
  }
  get isOn() {
    return !!this.#current;
  }
  begin(id) {
    this.#current = { id };
    this.#env.journal.say(`${id} may be what stopped DSH, so no other session is resumed until its model has answered`);
  }
  /** Its continue has gone. The time that it took to load the session does not count. */
  limit(id, ms) {
    if (this.#current?.id !== id) return;
    const { clock } = this.#env;
    this.#current = { id, endsAt: clock.elapsed() + ms, cancel: clock.after(ms, () => this.end(id)) };
  }
  /** The session has output, is no longer running, or was sent nothing. */
  end(id) {
    if (this.#current?.id !== id) return;
    this.#current.cancel?.();
    this.#current = void 0;
    this.#onEnd();
  }
  /** At most. */
  leftMs() {
    const endsAt = this.#current?.endsAt;
    return endsAt === void 0 ? 0 : endsAt - this.#env.clock.elapsed();
  }
};

// src/recovery/act/line.ts
var WAKES_AT_ONCE = 2;
var loadOf = ({ wakes, killedAWake }) => wakes ? killedAWake ? WAKES_AT_ONCE : 1 : 0;
var inOrder = (a, b) => Math.sign(b.trialMs) - Math.sign(a.trialMs) || b.activeAt - a.activeAt;
var Line = class {
  trial;
  #expected = /* @__PURE__ */ new Set();
  #waiting = /* @__PURE__ */ new Map();
  #admitted = /* @__PURE__ */ new Map();
  #env;
  #throttle;
  #onTurn;
  #lastStart = -Infinity;
  /** The time between the last two starts of a busy line. */
  #paceMs = 0;
  /** Until a wake is over, the newest work has the host to itself. */
  #hasWoken = false;
  #cancelTimer;
  constructor(env, throttle, onTurn) {
    this.#env = env;
    this.#throttle = throttle;
    this.#onTurn = onTurn;
    this.trial = new Trial(env, () => this.moveUp());
  }
  /** A session that may be a suspect is on its way here. Nobody goes until it has entered or left. */
  expect(id) {
    this.#expected.add(id);
  }
  /** Gives false when the session has to wait. It keeps its place, or its turn, until it leaves. */
  enter(id, place) {
    this.#expected.delete(id);
    if (!this.#admitted.has(id)) {
      this.#waiting.set(id, place);
      this.moveUp(id);
    }
    return this.#admitted.has(id);
  }
  leave(id, sent) {
    const admitted = this.#admitted.get(id);
    const heldOthersUp = this.#expected.delete(id) || admitted || this.#waiting.get(id)?.trialMs;
    this.#waiting.delete(id);
    this.#admitted.delete(id);
    this.#hasWoken ||= admitted?.wakes === true;
    if (admitted && (sent || this.#env.host.live(id)?.isRunning())) this.trial.limit(id, admitted.trialMs);
    else if (admitted) this.trial.end(id);
    if (heldOthersUp) this.moveUp();
  }
  /** An estimate, for the status. */
  waitMs(id) {
    const place = this.#waiting.get(id);
    if (!place) return 0;
    const ahead = [...this.#waiting.values()].filter((other) => inOrder(other, place) <= 0).length;
    const forRoomMs = place.route && this.#isFull(place.route) ? this.#throttle.nextRiseInMs(place.route) : 0;
    const inLineMs = ahead * Math.max(this.#paceMs, this.#env.settings.resumeSpacingMs);
    return Math.round(Math.max(inLineMs, forRoomMs, this.trial.leftMs()));
  }
  /** Lets in those whose turn has come. `asker` learns of its turn from `enter`. */
  moveUp(asker) {
    const { clock, settings } = this.#env;
    this.#cancelTimer?.();
    for (let next = this.#next(); next; next = this.#next()) {
      const sinceLast = clock.elapsed() - this.#lastStart;
      if (sinceLast < settings.resumeSpacingMs) return this.#moveUpAfter(settings.resumeSpacingMs - sinceLast);
      const [id, place] = next;
      this.#waiting.delete(id);
      this.#admitted.set(id, place);
      if (place.trialMs > 0) this.trial.begin(id);
      this.#lastStart = clock.elapsed();
      this.#paceMs = id === asker || sinceLast === Infinity ? 0 : sinceLast;
      if (id !== asker) this.#onTurn(id);
    }
    this.#moveUpAfter(Math.min(...this.#routes().map((route) => this.#throttle.nextRiseInMs(route))));
  }
  #moveUpAfter(ms) {
    this.#cancelTimer = this.#env.clock.after(ms, () => this.moveUp());
  }
  #routes() {
    const routes = [...this.#waiting.values()].flatMap(({ route }) => route ?? []);
    return [...new Map(routes.map((route) => [routeKey(route), route])).values()];
  }
  #isFull(route) {
    const starting = [...this.#admitted.values()].filter((place) => isSameRoute(route, place.route));
    return this.#throttle.room(route) <= starting.length;
  }
  #next() {
    if (this.trial.isOn || this.#expected.size > 0) return void 0;
    const admitted = [...this.#admitted.values()];
    const full = this.#routes().filter((route) => this.#isFull(route));
    const line = [...this.#waiting].filter(([, place]) => !full.some((route) => isSameRoute(route, place.route))).sort(([, a], [, b]) => inOrder(a, b));
    if (line[0]?.[1].trialMs) return admitted.length === 0 ? line[0] : void 0;
    const load = admitted.reduce((sum, place) => sum + loadOf(place), 0);
    return line.find(
      ([, place]) => load + loadOf(place) <= WAKES_AT_ONCE && (this.#hasWoken || load === 0 || !place.wakes)
    );
  }
};

// src/recovery/observe/picks.ts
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
    const { host, sessions } = this.#env;
    const session = host.live(id);
    const route = session && await hostCall(this.#env, () => session.unloggedPick());
    const record = sessions.of(id);
    const isNews = !!record.pick?.tried && record.pick.turn !== turn;
    if (!route || isSameRoute(route, record.pick?.route) && !isNews) return;
    record.pick = { route, turn };
    this.#onPick(id);
  }
};

// src/recovery/observe/route-monitor.ts
var PROBE_DEADLINE_MS = MINUTE;
var SETTLE_MS2 = 200;
var RouteMonitor = class {
  #watched = /* @__PURE__ */ new Map();
  #env;
  #onNews;
  constructor(env, onNews) {
    this.#env = env;
    this.#onNews = onNews;
  }
  /** Makes the session wait on these routes, and on no others. */
  assign(id, waits = []) {
    for (const { route } of waits) {
      if (this.#watched.has(routeKey(route))) continue;
      const { at, holdsUntil = 0 } = this.#env.routes.of(route).refusal ?? {};
      const probedAt = this.#env.clock.elapsed() < holdsUntil ? at : void 0;
      this.#watched.set(routeKey(route), { route, waiting: /* @__PURE__ */ new Map(), probedAt });
    }
    for (const [key, watched] of this.#watched) {
      const own = waits.filter(({ route }) => routeKey(route) === key);
      if (own.length > 0) watched.waiting.set(id, own);
      else if (!watched.waiting.delete(id)) continue;
      this.#schedule(watched);
      if (watched.waiting.size > 0) watched.cancelPoll ??= this.#pollLater(watched);
      else if (this.#watched.delete(key)) watched.cancelPoll?.();
    }
  }
  /** How long until a route that the session wants probed is asked again. */
  nextProbeInMs(id) {
    const probed = [...this.#watched.values()].filter(({ waiting }) => waiting.get(id)?.some(({ pace }) => pace));
    return probed.length > 0 ? Math.min(...probed.map((watched) => this.#leftMs(watched))) : void 0;
  }
  probeAllSoon() {
    for (const watched of this.#watched.values()) {
      watched.isStale = true;
      this.#schedule(watched);
    }
  }
  /** A turn's step that began at `startedAt` has succeeded. Where that is news, it counts as an answered probe. */
  sawAnswer(route, startedAt) {
    const { routes, settings } = this.#env;
    const { down, downAt = 0 } = this.#healthOf(route);
    if (settings.dryRun || !(down ? startedAt > downAt : routes.of(route).answerAwaited)) return;
    routes.of(route).answerAwaited = false;
    detach(this.#env, "a route could not be noted", () => {
      orIfUnknown(() => this.#noteAnswer(route, " (a turn's request)"), void 0);
      this.#tellNews(this.#watched.get(routeKey(route)));
    });
  }
  #healthOf = (route) => orIfUnknown(() => this.#env.routes.health(route), UNKNOWN_HEALTH);
  /** Another host on this home may probe the route too, and no event tells us. */
  #pollLater(watched) {
    return this.#env.clock.after(this.#env.settings.pollIntervalMs, () => {
      watched.cancelPoll = this.#pollLater(watched);
      detach(this.#env, "a route could not be looked at", () => this.#tellNews(watched));
    });
  }
  #tellNews(watched) {
    if (!watched) return;
    const { revision } = this.#healthOf(watched.route);
    for (const [id, waits] of watched.waiting)
      if (waits.some(({ known }) => known.revision !== revision)) this.#onNews(id);
  }
  /** The most eager of the waiting sessions decides. With none that wants probes, it is endless. */
  #gapMs({ route, waiting }, agoMs) {
    const { settings, clock } = this.#env;
    const paces = [...waiting.values()].flat().flatMap(({ pace }) => pace ?? []);
    const health = paces.length > 0 ? this.#healthOf(route) : UNKNOWN_HEALTH;
    return Math.min(...paces.map((pace) => probeGapMs(pace, health, clock.now() - agoMs, settings)));
  }
  #leftMs(watched) {
    const { probedAt, isProbing, isStale } = watched;
    const agoMs = probedAt === void 0 ? 0 : this.#env.clock.elapsed() - probedAt;
    const gapMs = this.#gapMs(watched, agoMs);
    if (gapMs === Infinity) return gapMs;
    return isProbing || probedAt === void 0 ? 0 : isStale ? SETTLE_MS2 : Math.max(gapMs - agoMs, 0);
  }
  #schedule(watched) {
    watched.cancelProbe?.();
    if (watched.isProbing) return;
    const probe = () => {
      Object.assign(watched, { isProbing: true, isStale: false });
      detach(this.#env, "could not probe", () => this.#probe(watched));
    };
    const leftMs = this.#leftMs(watched);
    if (leftMs === 0) probe();
    else watched.cancelProbe = this.#env.clock.after(leftMs, probe);
  }
  async #probe(watched) {
    const { host, clock, signal } = this.#env;
    const startedAt = clock.elapsed();
    let hasSlept = false;
    const failure = await withDeadline(this.#env, PROBE_DEADLINE_MS, (call) => host.probe(watched.route, call)).catch(
      (error) => {
        hasSlept = clock.elapsed() - startedAt < PROBE_DEADLINE_MS / 2;
        return { code: "TIMEOUT", message: causeOf(error) };
      }
    );
    if (signal.aborted || watched.waiting.size === 0) return;
    Object.assign(watched, { isProbing: false, probedAt: clock.elapsed() });
    if (!hasSlept) orIfUnknown(() => this.#noteProbe(watched, failure), void 0);
    this.#schedule(watched);
    this.#tellNews(watched);
  }
  #noteAnswer(route, what = "") {
    const { notes, routes, clock, journal } = this.#env;
    notes.saveRoute(route, afterAnswer(routes.health(route), clock.now()));
    routes.of(route).refusal = void 0;
    journal.say(`probe ${routeName(route)}: answered${what}`);
  }
  #noteProbe(watched, failure) {
    const { notes, routes, clock, journal, settings } = this.#env;
    const { route } = watched;
    const kind = failure && kindOfRefusal(failure, diagnoseFailure(failure, { rules: settings.failureRules }));
    if (!failure || !kind) return this.#noteAnswer(route);
    const [health, text2, at] = [routes.health(route), describeFailure(failure), clock.elapsed()];
    const isAskedFor = [...watched.waiting.values()].flat().some(({ pace, known }) => pace && known.down === health.down);
    if (!health.down && !isAskedFor) return;
    notes.saveRoute(route, afterRefusal(health, kind, clock.now()));
    const gapMs = this.#gapMs(watched, 0);
    routes.of(route).refusal = { text: text2, at, holdsUntil: at + (gapMs < Infinity ? gapMs : 0) + 2 * PROBE_DEADLINE_MS };
    if (!health.refusals?.includes(kind)) journal.say(`probe ${routeName(route)}: down (${text2})`);
  }
};

// src/recovery/work-queue.ts
var WorkQueue = class {
  line;
  monitor;
  #env;
  #picks;
  #reconcile;
  constructor(env, throttle, reconcile) {
    this.#env = env;
    this.#reconcile = reconcile;
    this.line = new Line(env, throttle, (id) => this.add(id));
    this.monitor = new RouteMonitor(env, (id) => this.add(id));
    this.#picks = new Picks(env, (id) => this.add(id));
  }
  has(id) {
    return !!this.#env.sessions.peek(id)?.work;
  }
  /** One reconcile of a session at a time. Signals that come during it are answered by one more. */
  add(id) {
    const work = this.#env.sessions.of(id).work ??= { running: false, again: false, result: {} };
    work.again = true;
    if (work.running) return;
    work.running = true;
    detach(this.#env, `${id} could not be reviewed`, () => this.#run(id, work));
  }
  providersChanged() {
    const { sessions } = this.#env;
    for (const id of sessions.ids()) {
      const work = sessions.peek(id)?.work;
      if (work?.result.provider || work?.running) this.add(id);
    }
  }
  settingsChanged() {
    this.providersChanged();
    this.monitor.probeAllSoon();
    this.#picks.lookNow();
  }
  async #run(id, work) {
    try {
      while (work.again && !this.#env.signal.aborted) {
        work.again = false;
        this.#wait(id, work, await this.#reconcile(id, this.line));
      }
    } finally {
      work.running = false;
      const { afterMs = Infinity, routes, provider: provider2, inLine } = work.result;
      if (afterMs === Infinity && !routes?.length && !provider2 && !inLine) this.#env.sessions.endWork(id);
    }
  }
  #wait(id, work, result) {
    work.result = result;
    work.cancelTimer?.();
    work.cancelTimer = this.#env.clock.after(result.afterMs ?? Infinity, () => this.add(id));
    this.monitor.assign(id, result.routes);
    this.#picks.assign(id, result.pickAfter);
    if (!result.inLine) this.line.leave(id, !!result.sent);
  }
};

// src/recovery/recovery.ts
var Recovery = class {
  view;
  index;
  switcher;
  /** Call it as the plugin unloads, unless the host is exiting. */
  endHolds;
  #holder;
  #waits;
  #env;
  #observer;
  #announcer;
  #whenStarted;
  #settleStart;
  #queue;
  /** Own state is kept from this moment. Nothing is sent before `start`. */
  constructor(env, emit) {
    const { notes, clock, host, settings, signal } = env;
    this.#env = env;
    this.view = new LiveView(env);
    const add = (id) => this.#queue?.add(id);
    this.switcher = new Switcher(env, this.view, add);
    this.#waits = new HeldWaits(env, this.view, add);
    this.#holder = new Holder(env, { view: this.view, switcher: this.switcher, waits: this.#waits, add });
    this.index = new StatusIndex(env, this.view);
    this.#observer = new Observer(env, this.view, this.index, this.switcher, this.#waits);
    this.#announcer = new Announcer(env, this.index, emit);
    const starting = new Promise((resolve) => this.#settleStart = resolve);
    this.#whenStarted = withDeadline(env, Infinity, () => starting).catch((error) => {
      throw new Error(`recovery has not started: ${causeOf(error)}`, { cause: error });
    });
    this.#whenStarted.catch(() => signal.aborted || this.#holder.close());
    orIfUnknown(() => notes.onSince(host.profile, optionsOn(settings), clock.now()), void 0);
    host.watch((seen) => signal.aborted || this.#observer.observe(seen));
    for (const session of host.liveSessions()) this.#observer.observe({ type: "loaded", session });
    host.gateSteps(stepBrake(env, this.view));
    this.endHolds = host.hold(this.#holder);
  }
  async start(boot) {
    const starting = this.#start(boot);
    this.#settleStart(starting);
    await starting;
  }
  async status(id) {
    const { gatherer, delivery, queue, scanner } = await this.#whenStarted;
    try {
      const { situation, planned } = delivery.review(await gatherer.gather(id));
      const session = situation.routing.away && this.#env.host.live(id);
      if (session) this.switcher.lookForPick(session);
      const { reads } = this.#env.sessions.of(id);
      const readInMs = reads ? tallyOf(reads, this.#env.clock.elapsed()).waitMs : 0;
      const waitMs = queue.has(id) ? Math.max(queue.line.waitMs(id), readInMs) : scanner.retryInMs;
      const waits = waitMs > 0 && isDue(planned, situation.now);
      return this.index.upToDate(statusOf(situation, waits ? { ...planned, dueAt: situation.now + waitMs } : planned));
    } catch (error) {
      if (error instanceof MissingLog) this.#env.sessions.drop(id);
      const why = whyUnreadable(error);
      if (why) return unreadableStatus(id, why);
      throw error;
    }
  }
  async resumeNow(id, by) {
    const { gatherer, delivery } = await this.#whenStarted;
    const seen = delivery.review(await gatherer.gather(id, { by }));
    const { situation, planned, sent } = seen.planned.action === "none" ? { ...seen, sent: false } : await delivery.deliver(seen);
    const overtaken = by === "person" && planned.code === "running" && situation.history.job.counts.continues.length > 0;
    return { ...statusOf(situation, planned), sent: sent || overtaken };
  }
  /** Why `resumeNow` for all sessions would leave this one as it is. It sends nothing and loads nothing. */
  async whyNotAmongAll(id) {
    const { gatherer, delivery } = await this.#whenStarted;
    try {
      const { planned } = delivery.review(await gatherer.gather(id, { by: "all" }));
      return planned.action === "none" ? planned.code : void 0;
    } catch (error) {
      this.#env.journal.failed(`${id} was not continued`, error);
      return whyUnreadable(error)?.code ?? "unreadable";
    }
  }
  /** Call it after `status`, which reads the sources. */
  isKeptBySource(id) {
    const session = isFallbackOn(this.#env.settings) ? this.#env.host.live(id) : void 0;
    const situation = session && this.view.ifKnown(session);
    return !!situation && !!withSources(this.#env, this.view, situation).routing.keptBySource;
  }
  async cancel(id) {
    const { gatherer, queue } = await this.#whenStarted;
    const { notes, host, settings } = this.#env;
    const {
      history,
      access: { logGone, elsewhere }
    } = await gatherer.gather(id);
    const { turn } = history;
    if (turn) notes.update(id, { cancelledTurn: turn.number });
    queue.add(id);
    if (turn && notes.isRefusalAtRisk(id)) {
      const session = turn.ending && !logGone && !elsewhere && !settings.dryRun ? host.live(id) : void 0;
      if (!session)
        throw new Error("the cancel cannot be saved, so it holds only until DSH stops. Type /autoresume cancel");
      await logRefusal(this.#env, session, turn.number);
    }
    return this.status(id);
  }
  /** A button's cancel. It leaves work that has gone on, and also takes a session whose log cannot be read off the list. */
  async dismiss(id) {
    const status = await this.status(id);
    if (status.state === "running" || status.standing === "running" || status.standing === "finished") return status;
    if (status.code !== "unreadable") return this.cancel(id);
    this.#env.notes.update(id, { dismissed: true });
    this.#announcer.unread(status);
    return { ...status, standing: "left-alone" };
  }
  /** Resolves once the boot scan has filled the index, and sees that it has these sessions too, with their jobs. */
  async indexed(ids = []) {
    const parts = await this.#whenStarted;
    await parts.scanner.listed;
    for (const id of ids) if (!this.index.get(id)?.job) await this.#list(parts, id);
  }
  /** Like a reconcile that does not act. */
  async #list({ gatherer, delivery, queue }, id) {
    const facts = await gatherer.gather(id).catch(() => void 0);
    const seen = facts && orIfUnknown(() => delivery.review(facts), void 0);
    if (seen) this.index.write(entryOf(seen.situation, seen.planned));
    if (!seen || seen.situation.access.elsewhere === "loaded") queue.add(id);
  }
  async #start(boot) {
    const [env, announcer] = [this.#env, this.#announcer];
    const { readyAt, store } = await withDeadline(env, Infinity, boot);
    this.view.readyAt = readyAt;
    const catalog = new Catalog(env, store);
    const gatherer = new Gatherer(env, this.view, catalog);
    const queue = new WorkQueue(env, this.#observer.throttle, (id, line) => {
      if (env.sessions.peek(id)?.isHeld) return this.#holder.reconcile(id, gatherer, line);
      const session = env.host.live(id);
      for (const held of session ? this.#waits.idsBelow(session) : []) queue.add(held);
      return reconciler.reconcile(id, line);
    });
    const pruner = new Pruner(env, store, this.index, (id) => queue.has(id));
    const delivery = new Delivery(env, gatherer, announcer, this.switcher);
    const forgetGone = (id) => {
      this.index.drop(id);
      detach(env, `${id} could not be forgotten`, () => pruner.forgetGone(id));
    };
    this.index.nextCheckAt = (id) => {
      const leftMs = queue.monitor.nextProbeInMs(id);
      return leftMs === void 0 ? void 0 : Math.round(env.clock.now() + leftMs);
    };
    const parts = { view: this.view, gatherer, delivery, announcer, switcher: this.switcher, forgetGone };
    const reconciler = new Reconciler(env, parts);
    function found(id) {
      beginBootWork(env, id);
      queue.add(id);
    }
    function handingOver(ids) {
      const isSuspect = (id) => orIfUnknown(() => env.notes.session(id).sharedTurn !== void 0, false);
      for (const id of ids.filter(isSuspect)) queue.line.expect(id);
    }
    const scanner = new Scanner(env, {
      catalog,
      pruner,
      announcer,
      index: this.index,
      handingOver,
      found,
      list: (id) => this.#list({ ...parts, queue }, id)
    });
    await scanner.look();
    this.#queue = queue;
    this.#observer.feed(queue);
    const loaded = env.host.liveSessions().flatMap(({ id, header }) => header.subagent ? [] : id);
    handingOver(loaded);
    for (const id of loaded) found(id);
    for (const session of env.host.liveSessions()) if (session.heldRequest()) queue.add(session.id);
    return { ...parts, queue, scanner };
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
        const listed2 = new Set(sessionFolders(project));
        const left = [...this.#folders.keys()].filter((folder) => !listed2.has(folder) && dirname2(folder) === project);
        if (modifiedAt === void 0) this.#projects.delete(project);
        else this.#projects.set(project, Math.abs(Date.now() - modifiedAt) > COARSEST_TICK_MS ? modifiedAt : void 0);
        return [...left, ...[...listed2].filter((folder) => !this.#folders.has(folder))];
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
      const all = projectFolders(this.#root).flatMap(sessionFolders);
      const folders = all.filter((folder) => decodeId(folder) === id);
      for (const folder of folders) if (!this.#folders.has(folder)) this.#folders.set(folder, { activePolls: 1 });
      return folders.flatMap((folder) => this.#look(folder) ?? [])[0];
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
      const listed2 = await hostCall(env, (call) => host.list(call));
      revisions = new Map(listed2.map(({ id, revision }) => [id, revision]));
      const changed = listed2.filter(({ id, revision }) => before.get(id) !== revision);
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

// src/core/progress/passages.ts
var MOST_STALE_SENTENCES = 100;
var MOST_WORDS = 300;
var LONGEST_SENTENCE = 600;
var MAY_END = /[\n.!?。！？]/;
var SENTENCE_END = /\n|[.!?](?= )|[。！？]/;
var FENCE = /^\s*(`{3,}|~{3,})/;
var STARTS_AS_PROSE = new RegExp('^ {0,3}(?![A-Z]{3,}\\b|[\\w.-]{1,30}[:=\\][])[*"\u201C(]{0,2}\\p{L}', "u");
var ENDS_AS_PROSE = /[.!?:…。！？：][*"”)]{0,2}\s*$/;
var TALKS_TO_ITSELF = /\b(?:I|me|again)\b|我/;
var CELLS = /[|\t]|\S,\S+,\S/;
var WORDS = new RegExp("\\p{Script=Han}{1,2}|\\d+|[^\\P{L}\\p{Script=Han}]+", "gu");
var isNumber = (word) => word[0] !== void 0 && word[0] >= "0" && word[0] <= "9";
var PassageWatch = class {
  #seen = /* @__PURE__ */ new Set();
  #rest = "";
  #stale = 0;
  #count = 0;
  /** The fence that opened the code block that is being read. */
  #fence;
  /** Whether the line that is being read began as prose. Missing at the start of one. */
  #isProseLine;
  /** Gives true once the text repeats itself. */
  add(text2) {
    const mayEnd = MAY_END.test(text2) || MAY_END.test(this.#rest.at(-1) ?? "");
    this.#rest += text2;
    if (!mayEnd && this.#rest.length < LONGEST_SENTENCE) return false;
    for (let end = this.#nextEnd(); end > 0 && this.#stale < MOST_STALE_SENTENCES; end = this.#nextEnd()) {
      this.#read(this.#rest.slice(0, end));
      this.#rest = this.#rest.slice(end);
    }
    return this.#stale >= MOST_STALE_SENTENCES;
  }
  #nextEnd() {
    const end = this.#rest.slice(0, LONGEST_SENTENCE).search(SENTENCE_END) + 1;
    return end === 0 && this.#rest.length >= LONGEST_SENTENCE ? LONGEST_SENTENCE : end;
  }
  #read(sentence) {
    const fence = this.#isProseLine === void 0 ? FENCE.exec(sentence)?.[1] : void 0;
    if (fence) this.#fence = this.#fence && fence.startsWith(this.#fence) ? void 0 : this.#fence ?? fence;
    const isProseLine = this.#isProseLine ?? (!this.#fence && STARTS_AS_PROSE.test(sentence));
    this.#isProseLine = sentence.endsWith("\n") ? void 0 : isProseLine;
    const words2 = sentence.toLowerCase().match(WORDS) ?? [];
    const numbers = words2.filter(isNumber);
    const isProse = isProseLine && words2.length > 0 && ENDS_AS_PROSE.test(sentence) && !CELLS.test(sentence);
    const onlyCounts = isProse && numbers.length === 1 && TALKS_TO_ITSELF.test(sentence) && Number(numbers[0]) === this.#count + 1;
    if (numbers.length === 1) this.#count = Number(numbers[0]);
    const known = this.#seen.size;
    for (const word of words2) if (!isNumber(word)) this.#seen.add(word);
    if (!onlyCounts) this.#seen.add(numbers.join());
    if (this.#seen.size > known) this.#stale = 0;
    else if (isProse && (numbers.length === 0 || onlyCounts)) this.#stale++;
    if (this.#seen.size > MOST_WORDS) this.#seen.clear();
  }
};

// src/recovery/observe/repeat-watch.ts
var MESSAGE = "the model repeated the same sentences a hundred times";
function watchForRepeats({ journal }, request2, isLeftAlone) {
  const watches = { text: new PassageWatch(), reasoning: new PassageWatch() };
  request2.onText = (kind, text2) => {
    if (!watches[kind].add(text2)) return;
    request2.onText = void 0;
    if (isLeftAlone()) return;
    journal.say(`${request2.sessionId} goes in circles: ${MESSAGE}, so its request is ended`);
    request2.end({ code: REPEATING, message: MESSAGE });
  };
}

// src/recovery/observe/stall-watch.ts
var STALLS_PER_STEP = 3;
var LOOKS_PER_TIMEOUT = 10;
var LONGEST_LOOK_GAP_MS = 5 * SECOND;
var watchesStalls = ({ stallTimeoutMs, liveWatch, dryRun, enabled }) => stallTimeoutMs > 0 && stallTimeoutMs < Infinity && liveWatch && enabled && !dryRun;
var watchesRequests = (settings) => watchesStalls(settings) || isBrakeOn(settings);
var inWords2 = (ms) => ms < MINUTE ? `${ms / SECOND} s` : `${Number((ms / MINUTE).toFixed(1))} min`;
var StallWatch = class {
  #env;
  #view;
  constructor(env, view) {
    this.#env = env;
    this.#view = view;
  }
  stepBegins(sessionId) {
    const session = this.#env.host.live(sessionId);
    if (session) this.#env.sessions.loaded(session).stallsOfStep = 0;
  }
  wants(sessionId) {
    const { targetSessionId } = this.#env.settings;
    return targetSessionId === void 0 || topLevelOf(this.#env, sessionId)?.id === targetSessionId;
  }
  opened(request2) {
    const { host, settings } = this.#env;
    const session = host.live(request2.sessionId);
    if (!session) return;
    if (isBrakeOn(settings)) watchForRepeats(this.#env, request2, () => this.#isLeftAlone(session.id));
    if (!watchesStalls(settings)) return;
    const loaded = this.#env.sessions.loaded(session);
    const stall = (loaded.stallsOfStep ?? 0) + 1;
    const timeoutMs = settings.stallTimeoutMs * (stall > 1 ? 2 : 1);
    this.#onSilence(request2, timeoutMs, () => {
      if (this.#isLeftAlone(session.id)) return;
      loaded.stallsOfStep = stall;
      this.#end(request2, stall, timeoutMs);
    });
  }
  failed(error) {
    this.#env.journal.failed("a request is not watched for stalls", error);
  }
  /** Calls `stalled` each time that the open request has kept its turn waiting for `timeoutMs`. */
  #onSilence(request2, timeoutMs, stalled) {
    const { clock } = this.#env;
    const gapMs = Math.min(timeoutMs / LOOKS_PER_TIMEOUT, LONGEST_LOOK_GAP_MS);
    let lookedAt = clock.elapsed();
    let awaited;
    let silentMs = 0;
    const lookLater = () => void clock.after(gapMs, () => detach(this.#env, "a stall check failed", look));
    function look() {
      if (!request2.isOpen) return;
      lookLater();
      const now = clock.elapsed();
      const stillWaiting = awaited !== void 0 && awaited === request2.awaitedChunk;
      silentMs = stillWaiting ? silentMs + Math.min(now - lookedAt, gapMs) : 0;
      lookedAt = now;
      awaited = request2.awaitedChunk;
      if (silentMs < timeoutMs) return;
      silentMs = 0;
      stalled();
    }
    lookLater();
  }
  #end(request2, stall, timeoutMs) {
    const { journal, settings } = this.#env;
    const isLast = stall >= STALLS_PER_STEP;
    const silence = `the model gave no output for ${inWords2(timeoutMs)}`;
    const repeated = `the model timed out: no output for ${inWords2(settings.stallTimeoutMs)} or more, three times`;
    journal.say(
      `${request2.sessionId} stalled: ${silence}, so its ${isLast ? "turn" : "request"} is ended (stall ${stall} of ${STALLS_PER_STEP} in this step)`
    );
    request2.end(isLast ? { code: "STALLED", message: repeated } : { code: "TIMEOUT", message: silence });
  }
  /** Asked only at a stall: it folds the log, and a person may have turned resuming off meanwhile. */
  #isLeftAlone(sessionId) {
    const topLevel = topLevelOf(this.#env, sessionId);
    const situation = topLevel && this.#view.ifKnown(topLevel);
    return !situation || !!whyLeftAlone(situation);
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
var DELEGATING_TOOLS = /^(?:subagent|workflow|ralph)/;
var RestartRefused = class extends Error {
  why;
  constructor(why) {
    super(SAY.en(`restart.${why}`));
    this.why = why;
  }
};
var RestartControl = class {
  /** This process is the result of a restart that a session asked for. */
  done;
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
    detach(env, "the last restart could not be looked up", () => this.#noteDone());
  }
  request(session, { force = false, byTool = false }) {
    const { notes, owners, host, clock, settings, journal } = this.#env;
    if (settings.dryRun) throw new RestartRefused("dry-run");
    const exit = this.#findExit();
    if (typeof exit === "string") throw new RestartRefused(exit);
    if (this.#pending && (!force || this.#pending.force)) throw new RestartRefused("already");
    const live = host.live(session);
    const turn = (live && this.#view.history(live).turn?.number) ?? 0;
    const { session: asker, ...restart } = this.#pending ? { ...this.#pending, force } : { session, process: owners.process, since: clock.now(), force, byTool, turn };
    if (!notes.update(asker, { restart })) {
      this.#withdraw(asker);
      throw new RestartRefused("unsaved");
    }
    notes.updateInstall({ restart: { session: asker, process: owners.process } });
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
  waiting() {
    if (!this.#pending) return void 0;
    const jobs = this.#env.host.liveSessions().reduce((sum, session) => sum + session.commands().length, 0);
    return { since: this.#pending.since, busy: this.#pending.force ? [] : this.#busy(), jobs };
  }
  /** For the journal, which holds no titles. */
  describe() {
    const { since, busy = [], jobs = 0 } = this.waiting() ?? {};
    if (since === void 0) return void 0;
    return [
      `A restart has been pending since ${localTime(since)}.`,
      busy.length > 0 && `It waits for the running turns of ${busy.map(({ id }) => id).join(", ")}.`,
      jobs > 0 && `It will end ${jobs} background job(s).`
    ].filter(Boolean).join(" ");
  }
  async #noteDone() {
    const { notes, owners, journal, startedAt } = this.#env;
    const asked = orIfUnknown(() => notes.askedRestart(), void 0);
    if (!asked || await owners.isAlive(asked.process)) return;
    notes.updateInstall({ restart: void 0 });
    this.done = { sessionId: asked.session, at: startedAt };
    journal.say(`restart done, as asked by session=${asked.session}`);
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
    this.#env.notes.updateInstall({ restart: void 0 });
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
  /** A turn that waits for a person is quiet: it is still waiting after the boot. So is one that waits for a provider. */
  #busy() {
    const running = this.#env.host.liveSessions().filter((session) => session.isRunning());
    const isQuiet = (session) => {
      const { waits = [], calls = [], openCalls = [] } = this.#view.history(session).turn ?? {};
      if (waits.length > 0 || session.heldRequest()) return true;
      const open2 = calls.filter(({ id }) => openCalls.includes(id));
      const children = running.filter(({ header }) => header.subagent && header.parent === session.id);
      const onlyDelegates = open2.length > 0 && open2.every(({ name: name2 }) => DELEGATING_TOOLS.test(name2));
      return onlyDelegates && children.length > 0 && children.every(isQuiet);
    };
    return running.filter((session) => !isQuiet(session));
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
function describeRestart(env, view, control) {
  const [say, waiting, reader] = [SAY[env.notes.language()], control.waiting(), { now: env.clock.now() }];
  if (!waiting) return [];
  const { since, busy, jobs } = waiting;
  const owners = new Set(busy.map((session) => topLevelOf(env, session.id) ?? session));
  const titles = [...owners].map((session) => titleOf(say, session.id, view.history(session).title));
  return [
    say("restart.pending", { time: timeOfDay(say, since, reader) }),
    ...titles.length > 0 ? [say("restart.busy", { titles: titles.join("; ") }), say("restart.options")] : [],
    ...jobs > 0 ? [say("restart.jobs", { count: jobs })] : []
  ];
}
function restartCommands(env, view, control) {
  const say = (...args) => SAY[env.notes.language()](...args);
  function restart(session, word) {
    if (word !== "" && word !== "force") return { kind: "error", text: say("usage", { usage: "/restart [force]" }) };
    const lines = [];
    let kind = "success";
    try {
      control.request(session, { force: word === "force" });
    } catch (error) {
      if (!(error instanceof RestartRefused)) throw error;
      const why = say(`restart.${error.why}`);
      if (error.why !== "already") return { kind: "error", text: say("restart.refused", { why }) };
      lines.push(why);
      kind = "error";
    }
    lines.push(say(control.waiting()?.busy.length ? "restart.later" : "restart.soon"));
    lines.push(...describeRestart(env, view, control), say("restart.code", { code: env.settings.restart.exitCode }));
    return { kind, text: lines.join("\n") };
  }
  return [
    { name: "restart", description: "Restart DSH once no turn is running", hint: "force", run: restart },
    {
      name: "cancel-restart",
      description: "Withdraw a pending restart",
      run: () => control.cancel() ? { kind: "success", text: say("restart.withdrawn") } : { kind: "error", text: say("restart.none") }
    }
  ];
}
function restartTool({ host }, view, control) {
  return {
    name: RESTART_TOOL,
    description: "Restart DeepSeek Harness, for example to load a plugin that you installed. The restart happens once every running turn has ended, yours too. This conversation is continued after it.",
    run(id) {
      const session = host.live(id);
      if (!session || session.header.subagent) throw new Error("Only a top-level session may restart DSH.");
      if (view.history(session).restartCalls > TOOL_RESTARTS_PER_ACT) {
        throw new Error(`You have asked for ${TOOL_RESTARTS_PER_ACT} restarts already. Ask the user to restart.`);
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
  const { history, note, host } = situation;
  const { running, goalArmed } = situation.session;
  const turn = running && history.turn && !history.turn.ending ? history.turn.number : void 0;
  const exit = turn === void 0 ? note.exit : { turn, wait: questionOf(history, note) };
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
  if (!turn || turn.reloaded || header.subagent) return {};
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
function registerRemote(ctx, namespace, answers, failed) {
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
        return answers.status?.(sessionId);
      }
      queue(sessionId) {
        return answers.queue?.(sessionId);
      }
      dismiss(sessionId) {
        return answers.dismiss?.(sessionId);
      }
      overview(language, pages) {
        return answers.overview?.(language, pages);
      }
      read() {
        return answers.read?.();
      }
      save(change) {
        return answers.save?.(change);
      }
      test(language) {
        return answers.test?.(language);
      }
      waiting() {
        return answers.waiting?.();
      }
      move(sessionIds) {
        return answers.move?.(sessionIds);
      }
    }
    await child.plugin(PageRemote);
  }
  whenPresent(ctx, "typertGateway", failed, serve);
}
function registerCardSlot(ctx, namespace, failed) {
  whenPresent(ctx, "settings", failed, async (child) => {
    const settings = required(child, "settings");
    if (!settings.register) return;
    const schemas = await required(child, "loader").import("@deepseek-ai/schemastery");
    settings.register(namespace, schemas.default.object({}));
  });
}

// src/surfaces/overview.ts
import { z as z9 } from "zod";
var pagesSchema = z9.partialRecord(z9.enum(GROUPS), z9.int().positive()).nullish();
var PAGE_ROWS = { "needs-you": 100, waiting: 50, running: 50, finished: 20 };
var MOST_TEXT = 300;
function forPage(status) {
  const shown = { ...status };
  delete shown.reason;
  delete shown.next;
  return shown;
}
var startOf2 = (text2) => text2 && text2.length > MOST_TEXT ? `${[...text2.slice(0, MOST_TEXT + 1)].slice(0, -1).join("")}\u2026` : text2;
function rowOf({ title, project, at, rescues, stop, job, status }) {
  const waiting = {
    waitingFor: startOf2(status.waitingFor),
    waitingCall: startOf2(status.waitingCall),
    waitingReason: startOf2(status.waitingReason)
  };
  return { title, project, at, rescues, stop, job, status: { ...forPage(status), ...waiting } };
}
function overviewOf({ clock }, index, restarted, pages) {
  const all = index.groups();
  const groups = GROUPS.map((standing) => ({
    standing,
    count: all[standing].length,
    rows: all[standing].slice(0, PAGE_ROWS[standing] * (pages?.[standing] ?? 1)).map(rowOf)
  }));
  return { now: clock.now(), groups, restarted };
}
function jobReader(recovery) {
  const tried = /* @__PURE__ */ new Set();
  let reading = Promise.resolve();
  async function read(id) {
    await recovery.indexed([id]).catch(() => void 0);
    if (recovery.index.get(id)?.job) tried.delete(id);
  }
  return ({ groups }) => {
    for (const { job, status } of groups.flatMap(({ rows }) => rows)) {
      const id = status.sessionId;
      if (job || status.state === "unreadable" || tried.has(id)) continue;
      tried.add(id);
      reading = reading.then(() => read(id));
    }
    return reading;
  };
}

// src/surfaces/projection.ts
import { isDeepStrictEqual } from "node:util";
var NAME = "autoresume";
var UNCLASSIFIED = { ...DEFAULT_SETTINGS, unclassified: true };
var NOTHING = { offer: false, ask: "never", revision: "" };
var STATE_VERSION = package_default.version.split(".", 3).reduce((number, part) => number * 1e3 + Number.parseInt(part, 10), 0);
var asJson2 = (value) => JSON.parse(JSON.stringify(value));
function viewOfTurn(history) {
  const { turn, header, off, loadedAt } = history;
  if (!turn || header.subagent) return NOTHING;
  const { state, code: code2, stop } = stateOfTurn(history, DEFAULT_SETTINGS);
  const note = { background: history.job.lost.length > 0 };
  const mendable = !!stop && isMendable({ ...stop, note, unstarted: false, inGoal: stop.inGoal && isCutOff(turn) });
  const ofGoal = whyGoalEnded({ history })?.code;
  const isGoalStuck = ofGoal === "out-of-rounds" || ofGoal === "goal-blocked";
  const question = questionOf(history, {});
  if (state === "completed" && !mendable && !isGoalStuck && !question) return NOTHING;
  const cancelled = isCancelled(turn, {});
  const revision = [turn.number, turn.ending?.kind, cancelled, off, loadedAt, isGoalStuck].join();
  if (question) return { offer: false, ask: "repeatedly", revision };
  const offer = mendable || code2 !== "aborted" && code2 !== "ended";
  const unsettled = mendable || isGoalStuck || mayBeShutdown(turn.ending);
  if (unsettled && !cancelled) return { offer, ask: "repeatedly", revision };
  const doubtful = offer ? turn.reloaded : unsettled;
  return { offer, ask: doubtful ? "once" : "never", revision };
}
function viewOf2(history) {
  const { stint, moved, stays, header } = history;
  const switched = Math.max(stint?.at ?? 0, moved?.at ?? 0);
  const ofTurn = viewOfTurn(history);
  const view = (stint ?? moved) && !header.subagent ? {
    ...ofTurn,
    ask: ofTurn.ask === "never" ? "once" : ofTurn.ask,
    revision: [ofTurn.revision, switched, stays].join(),
    switched
  } : ofTurn;
  return queuedIn(history.inbox).some(isFromPerson) ? { ...view, queued: true } : view;
}
function turnProjection(failed) {
  const init = (header = NO_HEADER) => ({ history: asJson2(startHistory(header)), view: NOTHING });
  let reported = false;
  function apply2(state, row) {
    try {
      const history = foldEvent(state.history, toEvent(row), UNCLASSIFIED);
      if (history === state.history) return state;
      const view2 = viewOf2(history);
      return { history: asJson2(history), view: isDeepStrictEqual(view2, state.view) ? state.view : view2 };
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
  const now = env.clock.now();
  return asJson2({
    ...forPage(status),
    now,
    inMs: status.dueAt === void 0 ? void 0 : Math.max(0, status.dueAt - now)
  });
}
function queueOf({ host }, sessionId) {
  assertId(sessionId);
  const session = host.live(sessionId);
  return session ? asJson2(queueItemsOf(session)) : null;
}
function provideBrowserHalf(ctx, env, recovery, restart, configuration) {
  const { journal, notes, notifierHealth, settings } = env;
  const readJobs = jobReader(recovery);
  const isDoneInTime = (work) => withDeadline(env, ANSWER_WITHIN_MS, work).then(
    () => true,
    () => false
  );
  async function overview(pageLanguage, shownPages) {
    const pages = pagesSchema.parse(shownPages);
    const language = LANGUAGES.find((known) => known === pageLanguage);
    if (language && language !== notes.language()) notes.updateInstall({ language });
    if (!await isDoneInTime(() => recovery.indexed())) return null;
    const listed2 = () => overviewOf(env, recovery.index, restart.done, pages);
    if (pages) await isDoneInTime(() => readJobs(listed2()));
    const failing = inEachLanguage((say) => notifierHealth.lines(say, settings.notify.to));
    const trouble = troubleForPage(configuration.inForce.trouble);
    return asJson2({ ...listed2(), trouble, failing });
  }
  async function dismiss(sessionId) {
    assertId(sessionId);
    return asJson2(forPage(await recovery.dismiss(sessionId)));
  }
  registerProjection(ctx, turnProjection(journal.failed), journal.failed);
  const status = (sessionId) => polledStatus(env, recovery, sessionId);
  registerRemote(
    ctx,
    NAME,
    { status, queue: (sessionId) => queueOf(env, sessionId), dismiss, overview },
    (error) => journal.failed("the web UI will have no status strip", error)
  );
}

// src/surfaces/notify-test.ts
import { randomUUID as randomUUID4 } from "node:crypto";
import { hostname as hostname3 } from "node:os";

// src/surfaces/replies.ts
var FIRST_LINE_WIDTH = 92;
var textOf2 = (lines) => lines.filter(Boolean).join("\n");
var success = (...lines) => ({ kind: "success", text: textOf2(lines) });
var refusal = (...lines) => ({ kind: "error", text: textOf2(lines) });
var loading;
var loadStringWidth = () => loading ??= import("string-width");
async function headline(say, { cause, next }) {
  const { default: stringWidth } = await loadStringWidth();
  const whole2 = joined(say, cause, next);
  return stringWidth(whole2) > FIRST_LINE_WIDTH ? [cause, next] : [whole2];
}

// src/surfaces/notify-test.ts
async function testNotifier(env, notifier, say, lifetime) {
  const { settings, clock } = env;
  const { couriers } = notifier;
  if (couriers.length === 0) return refusal(say("notify.unset"));
  if (settings.dryRun) return refusal(say("notify.dry-run"));
  const heading = notifier.say("notify.test");
  const text2 = `${heading}
${notifier.say("notify.test.body")}`;
  const message = {
    id: randomUUID4(),
    event: "test",
    at: clock.now(),
    machine: hostname3(),
    heading,
    text: text2,
    sessions: []
  };
  const failures = await Promise.all(couriers.map((courier) => courier.deliver(message, lifetime)));
  const lines = couriers.map(({ label: target }, place) => {
    const why = failures[place]?.inWords(say);
    return why === void 0 ? say("notify.sent", { target }) : say("notify.failed", { target, why });
  });
  const reached = failures.filter((failure) => !failure).length;
  return (reached === couriers.length ? success : refusal)(
    say("notify.summary", { reached, all: couriers.length }),
    ...lines
  );
}

// src/surfaces/card-actions.ts
function cardActions(env, recovery, notifier) {
  const { settings, notes, host, clock, notifierHealth } = env;
  return {
    testNotifier: (say, lifetime) => testNotifier(env, notifier, say, lifetime),
    failingNotifiers() {
      const failing = inEachLanguage((say) => notifierHealth.lines(say, settings.notify.to).join("\n"));
      return failing.en ? failing : void 0;
    },
    async movable() {
      if (!isFallbackOn(settings)) return [];
      await recovery.indexed();
      const { waiting, "needs-you": needing } = recovery.index.groups();
      const onSince = orIfUnknown(() => notes.onSince(host.profile, optionsOn(settings), clock.now()), void 0);
      return [...waiting, ...needing].flatMap(
        ({ isMovable, stoppedAt = 0, status: { sessionId: id } }) => isMovable && stoppedAt < (onSince?.[forSession("fallback", id)] ?? onSince?.fallback ?? 0) ? id : []
      );
    },
    letMove(ids) {
      const dated = ids.map((id) => forSession("fallback", id));
      return orIfUnknown(() => notes.backdate(host.profile, dated), false);
    }
  };
}

// src/surfaces/all-sessions.ts
var MOST_LISTED = 20;
function listed(say, entries, line) {
  const count = entries.length - MOST_LISTED;
  return [...entries.slice(0, MOST_LISTED).map(line), ...count > 0 ? [say("more", { count })] : []];
}
var titleOfEntry = (say, { status, title }) => titleOf(say, status.sessionId, title);
async function listAll(env, recovery, say) {
  const { clock, notifierHealth, settings } = env;
  await recovery.indexed();
  const groups = recovery.index.groups();
  function row(entry) {
    const { cause, next } = describeStatus(say, entry.status, { now: clock.now() });
    return say("all.row", {
      title: titleOfEntry(say, entry),
      words: joined(say, cause, next, describeRescues(say, entry.rescues))
    });
  }
  const [needsYou = 0, waiting = 0, running = 0, finished = 0] = GROUPS.map((name2) => groups[name2].length);
  const sections = GROUPS.filter((name2) => groups[name2].length > 0).flatMap((name2) => [
    say("all.group", { name: say(`standing.${name2}`) }),
    ...listed(say, groups[name2], row)
  ]);
  const failing = notifierHealth.lines(say, settings.notify.to);
  return success(say("all.summary", { needsYou, waiting, running, finished }), ...sections, ...failing);
}
function hasFailed({ status }) {
  const { state, code: code2, behind, failureClass, goalPhase, waitingFor } = status;
  const isHeldByPerson = waitingFor !== void 0 || code2 === "token-budget" || goalPhase === "paused";
  return !isHeldByPerson && (!!failureClass || state === "interrupted" || behind === "cut-off");
}
function forgetTold({ notes }, id) {
  const told = Object.entries(notes.session(id).told ?? {});
  if (told.length > 0) notes.update(id, { told: Object.fromEntries(told.filter(([event]) => event !== "needs-you")) });
}
async function sortOut(recovery, say, failed) {
  const going = [];
  const left = [];
  for (const entry of failed) {
    const code2 = await recovery.whyNotAmongAll(entry.status.sessionId);
    if (code2) left.push(say("all.row", { title: titleOfEntry(say, entry), words: causeOfCode(say, code2) }));
    else going.push(entry);
  }
  return { going, left };
}
async function continueAll(env, recovery, say) {
  const { clock, journal, settings } = env;
  if (settings.dryRun) return refusal(say("cause.dry-run"));
  if (!settings.enabled) return refusal(say("cause.disabled"), say("advice.disabled"));
  await recovery.indexed();
  const groups = recovery.index.groups();
  const failed = [...groups["needs-you"], ...groups.waiting].filter(hasFailed);
  if (failed.length === 0) return success(say("all.none"));
  const { going, left } = await sortOut(recovery, say, failed);
  detach(env, "the sessions could not be continued", async () => {
    for (const { sessionId: id } of going.map(({ status }) => status)) {
      await recovery.resumeNow(id, "all").then(({ sent, reason }) => sent ? forgetTold(env, id) : journal.say(`${id} was not continued: ${reason}`)).catch((error) => journal.failed(`${id} was not continued`, error));
      await withDeadline(
        env,
        Infinity,
        () => new Promise((resolve) => clock.after(settings.resumeSpacingMs, resolve))
      );
    }
  });
  const count = going.length;
  return success(
    count > 0 && say(`all.continuing.${count === 1 ? "one" : "many"}`, { count }),
    ...listed(say, going, (entry) => `- ${titleOfEntry(say, entry)}`),
    left.length > 0 && say("all.group", { name: say("all.left") }),
    ...listed(say, left, (line) => line)
  );
}

// src/surfaces/command.ts
var WORDS2 = "all | now | now all | cancel | off | on | back | fallback off | fallback on | notify | config";
function autoresumeCommand(env, recovery, { aside, testNotifier: testNotifier2, config }) {
  const { host, settings, notes, clock } = env;
  const say = (...args) => SAY[notes.language()](...args);
  const statusBefore = (id) => recovery.index.get(id)?.status;
  function goalAdvice(id, ifOwed) {
    const session = host.live(id);
    const situation = session && recovery.view.ifKnown(session);
    const phase = situation?.history.goal?.phase;
    if (!situation || situation.session.goalArmed || phase !== "paused" && phase !== "active") return false;
    if (ifOwed !== void 0 && isGoalOwed(situation)) return ifOwed;
    if (wouldContinueRearm(situation)) return say("goal.until-continue");
    return say(phase === "paused" ? "goal.paused" : "goal.stopped");
  }
  async function status(id) {
    const found = await recovery.status(id);
    const { state, code: code2, action, detail, waitingFor, waitingCall, waitingReason, fallback, skipped = [] } = found;
    const session = host.live(id);
    const { off, stays } = session ? recovery.view.history(session) : {};
    const reader = { now: clock.now() };
    const away = fallback && describeFallback(say, fallback, reader);
    const isIdle = action === "none" && state !== "running";
    const ifOwed = off || !settings.enabled ? void 0 : code2 !== "restart-pending" && say("goal.goes-on");
    return success(
      ...await headline(say, describeStatus(say, found, reader)),
      // After a completed turn it only repeats the number of open todos.
      (state !== "completed" || !!found.behind) && !found.repeated && detail,
      found.repeatedCalls,
      waitingFor,
      waitingCall,
      waitingReason && describeApproval(say, waitingReason),
      ...skipped.map((why) => say("skipped", { why })),
      isIdle && code2 !== "goal-inactive" && goalAdvice(id, ifOwed),
      off && code2 !== "off" && say("off"),
      away?.cause,
      away?.next,
      fallback?.detail,
      stays && say("stays"),
      !!found.failureClass && recovery.isKeptBySource(id) && say("stays.fork"),
      ...aside(),
      ...env.notifierHealth.lines(say, settings.notify.to)
    );
  }
  async function now(id) {
    const wasHolding = statusBefore(id)?.code === "subagents-held";
    const { sent, code: code2, reason, action } = await recovery.resumeNow(id, "person");
    if (!sent && wasHolding) return success(say("continuing.held"));
    if (!sent) return refusal(say("not-continued", { reason, cause: causeOfCode(say, code2) }));
    if (action === "rearm-goal") return success(say("continuing.goal"));
    const goal = action === "continue" && goalAdvice(id, false);
    return success(goal ? joined(say, say("continuing.once"), goal) : say("continuing"));
  }
  async function cancel(id) {
    const before = statusBefore(id);
    const { code: code2, state, standing } = await recovery.status(id);
    const tooLate = say("too-late");
    if (before?.code === "subagents-held") return success(say("cancel.held"));
    if (state === "running") return refusal(say("late.running", { tooLate }), say("late.marked"));
    if (code2 === "goal-armed") return refusal(say("late.goal", { tooLate }));
    if (before && (before.action !== "none" || before.standing === "waiting")) return success(say("cancel.done"));
    if (standing === "left-alone" && REASONS[code2].standing === "needs-you") return success(say("cancel.dismissed"));
    return success(say(code2 === "cancelled" ? "cancel.done" : "cancel.nothing"));
  }
  function back(id) {
    const session = host.live(id);
    if (settings.dryRun) return refusal(say("cause.dry-run"));
    const away = session && recovery.switcher.sendBack(session);
    if (!away) return success(say("back.home"));
    const mayMoveAgain = isFallbackOn(settings) && !recovery.view.history(session).stays;
    return success(say("back.done", { model: routeName(away.home) }), mayMoveAgain && say("back.again"));
  }
  async function fallbackOff(id) {
    recovery.switcher.router.settleSubagents();
    const { fallback } = await recovery.status(id);
    return success(say("stays"), fallback?.back === "on-request" && say("stays.away", { model: fallback.model }));
  }
  const handlers = /* @__PURE__ */ new Map([
    ["", status],
    ["all", () => listAll(env, recovery, say)],
    ["now", now],
    ["now all", () => continueAll(env, recovery, say)],
    ["cancel", cancel],
    ["off", (id) => success(say("off"), goalAdvice(id))],
    ["on", () => success(settings.enabled ? say("on") : joined(say, say("cause.disabled"), say("advice.disabled")))],
    ["back", back],
    ["fallback off", fallbackOff],
    ["fallback on", () => success(say("moves"), !isFallbackOn(settings) && say("moves.unset"))],
    ["notify", () => testNotifier2(say)],
    ["config", () => config(say)]
  ]);
  return {
    name: "autoresume",
    description: "Show or change what happens to work that has stopped",
    hint: WORDS2,
    async run(id, word) {
      const handler = handlers.get(word);
      if (!handler) return refusal(say("usage", { usage: `/autoresume [${WORDS2}]` }));
      const result = await handler(id);
      await host.live(id)?.flush();
      return result;
    }
  };
}

// src/config/shown.ts
var providersOf = (models) => models.flatMap((model) => model.split("/", 1));
function textOf3(settings, key, models, say) {
  if (key === "targetSessionId") return settings.targetSessionId && say("config.set");
  if (key === "notify.heartbeatUrl") return settings.notify.heartbeatUrl && say("config.set");
  const listOf = (entries, known) => `[${entries.map((entry) => known.includes(entry.trim()) ? JSON.stringify(entry) : say("config.unlisted")).join(", ")}]`;
  if (key === "fallback.models") return listOf(settings.fallback.models, models);
  if (key === "neverProbe") return listOf(settings.neverProbe, providersOf(models));
  if (key === "notify.to") {
    return `[${settings.notify.to.map(labelOf).join(", ")}]`;
  }
  const value = valueAt(settings, key);
  if (typeof value === "number") return key.endsWith("Ms") ? writeDuration(value) : writeLimit(value);
  return JSON.stringify(value);
}
function shownSettings(patch, card, models, say) {
  const layers = [DEFAULT_SETTINGS, patch, withCard(patch, card)];
  return keysOf(settingsSchema).map((key) => {
    const [byDefault, inPatch, value] = layers.map((settings) => textOf3(settings, key, models, say));
    const isPatched = inPatch !== byDefault;
    if (!((key === "notify.to" ? "notifier" : key) in card))
      return { key, value, source: isPatched ? "patch" : "default" };
    return { key, value, source: "card", ...isPatched && inPatch !== value && { inPatch } };
  });
}

// src/surfaces/models.ts
var LIST_WITHIN_MS = 3 * SECOND;
async function modelsOfHost(ctx, runtime) {
  const models = await withDeadline(runtime, LIST_WITHIN_MS, () => listModels(ctx)).catch(() => []);
  return models.map(entryFor);
}

// src/surfaces/config-reply.ts
async function describeConfig(ctx, runtime, configuration, say) {
  const [models, problems] = await Promise.all([modelsOfHost(ctx, runtime), configuration.problems()]);
  const { patch, card = {}, trouble } = configuration.inForce;
  function line({ key, value = say("config.unset"), inPatch }) {
    return `${key}: ${value}${inPatch === void 0 ? "" : say("config.in-patch", { value: inPatch })}`;
  }
  const group = (name2, lines) => lines.length === 0 ? [] : [say("all.group", { name: name2 }), ...lines.map((text2) => `- ${text2}`)];
  const shown = shownSettings(patch, card, models, say);
  const mistakes = [...trouble ? [troubleLine(say, trouble)] : [], ...problems];
  const set = shown.filter(({ source }) => source !== "default").length;
  return success(
    say("config.summary", { set, mistakes: mistakes.length }),
    ...group(say("config.mistakes"), mistakes),
    ...["card", "patch", "default"].flatMap(
      (from) => group(say(`config.${from}`), shown.filter(({ source }) => source === from).map(line))
    )
  );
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

// src/mount.ts
function mount(ctx, runtime, configuration, stop, outer) {
  const { journal, signal } = runtime;
  const { settings } = configuration.inForce;
  const ownState = join(homeOf(ctx), PLUGIN_NAME);
  const env = createEnv(runtime, {
    settings,
    host: connectHost(ctx, (error) => journal.failed("a host event could not be handled", error)),
    records: configuration.records,
    marks: marksOnDisk(ownState),
    processes: joinProcesses(ownState)
  });
  const recovery = new Recovery(env, decisionEmitter(ctx, journal));
  const recorder = new ExitRecorder(env, recovery.view);
  const restart = new RestartControl(env, recovery.view, recorder, () => exitOf(ctx));
  const notifier = new Notifier(env, recovery);
  const headless = new HeadlessRun(env, recovery, () => notifier.sendNow());
  const alarms = new Alarms(configuration.records);
  const deadMachine = new DeadMachine(env, { recovery, notifier, alarms, lastingClock: systemClock });
  let isExiting = false;
  signal.addEventListener("abort", () => {
    try {
      deadMachine.unload({ isExiting });
    } catch (error) {
      journal.failed("the down alarm was left as it is", error);
    }
    if (isExiting) return headless.release();
    recovery.endHolds();
    if (headless.isKeeping) setTimeout(() => headless.release(), TAKE_OVER_MS);
  });
  provideService(ctx, recovery);
  provideBrowserHalf(ctx, env, recovery, restart, configuration);
  const extras = {
    aside: () => describeRestart(env, recovery.view, restart),
    testNotifier: (say) => testNotifier(env, notifier, say, outer),
    config: (say) => describeConfig(ctx, env, configuration, say)
  };
  const commands = [autoresumeCommand(env, recovery, extras), ...restartCommands(env, recovery.view, restart)];
  for (const command of commands) registerCommand(ctx, command, journal.failed);
  if (settings.restart.allowTool) registerTool(ctx, restartTool(env, recovery.view, restart), journal.failed);
  if (watchesRequests(settings)) {
    detach(
      env,
      "requests that stall or repeat will not be ended",
      async () => watchRequests(ctx, await hostCall(env, () => importLlm(ctx)), new StallWatch(env, recovery.view))
    );
  }
  detach(
    env,
    "recovery could not start",
    () => recovery.start(async () => {
      const readyAt = await whenReady(ctx);
      const seams = await findSeams(ctx);
      signal.throwIfAborted();
      const host = { process: env.owners.process, script: process.argv[1] };
      configuration.profile.saveBoot({ at: readyAt, missing: missingOf(seams), ...host });
      if (!env.host.isHeadless() || missingOf(seams).length > 0) journal.say(describeSeams(seams));
      const root = logRoot(ctx);
      return { readyAt, store: root ? new FileStore(root, signal) : hostStore(env) };
    })
  );
  return {
    forCard: cardActions(env, recovery, notifier),
    exitBegins() {
      isExiting = true;
      stop();
      recorder.exitBegins();
    }
  };
}

// src/runtime/journal-file.ts
import { appendFileSync, mkdirSync, renameSync, statSync as statSync2 } from "node:fs";
import { join as join2 } from "node:path";
import { DateTime } from "luxon";
var MOST_BYTES = 1024 * 1024;
var ANY_LOCALE = { locale: "en" };
function journalFile(folder, complain, mostBytes = MOST_BYTES) {
  const path = join2(folder, "journal.log");
  let isFailing = false;
  return (line) => {
    try {
      const size = statSync2(path, { throwIfNoEntry: false })?.size;
      if (size === void 0) mkdirSync(folder, { recursive: true, mode: 448 });
      else if (size >= mostBytes) renameSync(path, join2(folder, "journal.old.log"));
      appendFileSync(path, `${DateTime.local(ANY_LOCALE).toISO()} ${line}
`, { mode: 384 });
      isFailing = false;
    } catch (error) {
      if (!isFailing) complain(error);
      isFailing = true;
    }
  };
}

// src/setup/configuration.ts
import { unwatchFile, watchFile } from "node:fs";
import { join as join3 } from "node:path";
import { isDeepStrictEqual as isDeepStrictEqual2 } from "node:util";
var undiagnosed = (error) => `the config could not be checked for mistakes (${codeOf(error) ?? "unknown error"}). After an upgrade, restart DSH. Or run dsh-autoresume check`;
function isLoadedAs(written, loaded) {
  if (!isRecord(written) || !isRecord(loaded)) return isDeepStrictEqual2(written, loaded);
  const keys = Object.keys({ ...written, ...loaded });
  return keys.every((key) => holdsExpression(written[key]) || isDeepStrictEqual2(written[key], loaded[key]));
}
var Configuration = class {
  profile;
  cardFile;
  /** A card that cannot be read may say "off". So until it can, no record can, and nothing is resumed. */
  records;
  #origin;
  #inForce;
  #sources;
  constructor(origin) {
    this.#origin = origin;
    this.profile = new ProfileRecords(origin.records, origin.profile);
    this.cardFile = new CardFile(join3(origin.home, PLUGIN_NAME), origin.profile);
    this.records = readableWhile(origin.records, () => this.inForce.card !== void 0);
  }
  get inForce() {
    return this.#inForce ?? this.takeUp();
  }
  takeUp() {
    return this.#inForce = this.#read();
  }
  /** Whether recovery has to start anew. Where it need not, `tell` gets a trouble of the card that is new. */
  isOutdated(tell) {
    const [old, now] = [this.inForce, this.#read()];
    if (now.card && !isDeepStrictEqual2(now.settings, old.settings)) return true;
    const { card, trouble } = now;
    tell({ trouble: isDeepStrictEqual2(trouble, old.trouble) ? void 0 : trouble });
    this.#inForce = { ...old, card, trouble };
    return false;
  }
  /** One line for each mistake in the config as it was last read. No setting waits for this. */
  async problems() {
    try {
      const { diagnose } = await import("./diagnosis-S2WRMKY6.js");
      return this.#sources ? diagnose(this.#origin.home, this.#sources) : [];
    } catch (error) {
      return [undiagnosed(error)];
    }
  }
  /** The host reloads us for no edit outside our `config`, and for no card that another process saves. */
  watch(changed) {
    const { home, profile } = this.#origin;
    const files = [...configFiles(home, join3(home, "profiles", profile)), this.cardFile.path, this.cardFile.setAside];
    for (const file of files) watchFile(file, { persistent: false, interval: SECOND }, changed);
    return () => files.forEach((file) => unwatchFile(file, changed));
  }
  #read() {
    const { config, home, profile } = this.#origin;
    const layers = readLayers(home, profile);
    const row = readOwnRow(PLUGIN_ROW, layers);
    const isLoaded = isLoadedAs(row.config ?? {}, config ?? {});
    const isBroken = !!layers.profile.error || layers.users.some(({ isRefused }) => isRefused) || row.mentions.some(({ outcome }) => outcome === "same-id");
    const beside = isLoaded && !isBroken ? row.beside : { ...this.#sources?.beside, ...row.beside };
    const patch = readLeniently(settingsSchema, config, beside).value;
    this.#sources = { layers, config, isLoaded, beside, hasTarget: !!patch.targetSessionId };
    return { patch, ...this.#withCard(patch) };
  }
  #withCard(patch) {
    const stored = this.cardFile.readOrDoubt();
    if (!stored.fault) this.cardFile.keepCopy(stored.card);
    const { card, trouble } = cardInForce(patch, stored);
    if (trouble?.cause === "unreadable") return { settings: patch, trouble };
    return { settings: withCard(patch, card), card, trouble };
  }
};

// src/surfaces/card.ts
import { createHash } from "node:crypto";
var markOf = ({ notifier }) => notifier && createHash("sha256").update(JSON.stringify(notifier)).digest("hex").slice(0, 4);
function provideCard(ctx, runtime, configuration, running) {
  const { journal } = runtime;
  const stored = () => cardInForce(configuration.inForce.patch, configuration.cardFile.read());
  async function read() {
    const [models, actions] = await Promise.all([modelsOfHost(ctx, runtime), running.actions()]);
    const { card, trouble } = stored();
    return asJson2({
      ...viewOf(configuration.inForce.patch, card, models),
      notifierMark: markOf(card),
      failing: actions?.failingNotifiers(),
      trouble: troubleForPage(trouble)
    });
  }
  async function save(change) {
    const { card, trouble } = stored();
    const changed = changeCard(card, change);
    if ("refused" in changed) return { saved: false, ...changed };
    try {
      configuration.cardFile.save(changed.card);
    } catch (error) {
      journal.failed("the settings card could not be saved", error);
      return { saved: false, refused: [] };
    }
    const keys = STORED_KEYS.filter((key) => key in change);
    if (trouble) journal.say("the settings card is mended");
    if (keys.length > 0) journal.say(`the settings card changed ${keys.join(", ")}`);
    await running.reload();
    return { saved: true, view: await read() };
  }
  async function test(pageLanguage) {
    const actions = await running.actions();
    if (!actions) throw new Error("the plugin could not start. The journal gives the cause");
    const say = SAY[LANGUAGES.find((known) => known === pageLanguage) ?? "en"];
    const { kind, text: text2 } = await actions.testNotifier(say, runtime);
    return { ok: kind === "success", text: text2 };
  }
  const waiting = async () => (await running.actions())?.movable() ?? [];
  async function move(sessionIds) {
    const ids = (await waiting()).filter((id) => Array.isArray(sessionIds) && sessionIds.includes(id));
    if (ids.length === 0) return { saved: true };
    if (!(await running.actions())?.letMove(ids)) return { saved: false };
    journal.say(`the settings card lets waiting work move to a fallback session=${ids.join()}`);
    await running.reload();
    return { saved: true };
  }
  const failed = (error) => journal.failed("the web UI will have no settings card", error);
  registerCardSlot(ctx, PLUGIN_NAME, failed);
  registerRemote(ctx, `${NAME}Settings`, { read, save, test, waiting, move }, failed);
}

// src/index.ts
var name = PLUGIN_NAME;
var inject = ["agents", "sessions"];
var Config = z10.unknown();
var CARD_RETRY_MS = 1e3;
var HEADLESS_CHORES_MS = 5e3;
var folderOf = (ctx) => join4(homeOf(ctx), PLUGIN_NAME);
function journalOf(ctx) {
  let toFile;
  const complain = (error) => createJournal(console.error).failed("the journal file cannot be written", error);
  return createJournal((line) => {
    console.error(line);
    toFile ??= journalFile(folderOf(ctx), complain);
    toFile(line);
  });
}
function withRuntime(ctx, journal, start) {
  const lifetime = new AbortController();
  const runtime = createRuntime(systemClock, journal, lifetime.signal);
  const stop = () => lifetime.abort(new Error("the plugin is unloading"));
  ctx.effect(() => () => {
    stop();
    return drain(runtime);
  });
  try {
    start(runtime, stop);
  } catch (error) {
    stop();
    journal.failed("could not start, so nothing will be resumed", error);
  }
}
function run(ctx, config, outer, stopOuter) {
  const { journal } = outer;
  const records = recordsOnDisk(folderOf(ctx), journal.say);
  const configuration = new Configuration({ config, home: homeOf(ctx), profile: profileOf(ctx), records });
  let mounted;
  let isRetryDue = false;
  let told = [];
  function tell({ trouble }) {
    if (trouble) journal.say(troubleLine(SAY.en, trouble));
    const tellProblems = () => detach(outer, "the config could not be checked", async () => {
      const problems = await configuration.problems();
      problems.filter((line) => !told.includes(line)).forEach(journal.say);
      told = problems;
    });
    const tellInTime = () => isHeadless(ctx) ? outer.clock.after(HEADLESS_CHORES_MS, tellProblems) : tellProblems();
    whenReady(ctx).then(tellInTime, () => void 0);
  }
  function lookAgain() {
    detach(outer, "the settings could not be read again", async () => {
      await reloading;
      if (configuration.isOutdated(tell)) await reload();
      retryCard();
    });
  }
  function retryCard() {
    if (isRetryDue || configuration.inForce.card) return;
    isRetryDue = true;
    outer.clock.after(CARD_RETRY_MS, () => {
      isRetryDue = false;
      lookAgain();
    });
  }
  const recovery = ctx.plugin({
    name: `${PLUGIN_NAME}-recovery`,
    inject,
    apply: (child) => withRuntime(child, journal, (runtime, stop) => {
      if (outer.signal.aborted) return;
      told = [];
      tell(configuration.takeUp());
      retryCard();
      mounted = mount(child, runtime, configuration, stop, outer);
    })
  });
  let reloading = Promise.resolve();
  async function reload() {
    const mine = reloading.then(() => recovery.await()).then((fiber) => fiber.restart());
    reloading = mine.catch(() => void 0);
    await mine;
  }
  onExit(ctx, () => {
    stopOuter();
    mounted?.exitBegins();
  });
  ctx.effect(() => configuration.watch(lookAgain));
  provideCard(ctx, outer, configuration, { reload, actions: () => reloading.then(() => mounted?.forCard) });
}
function apply(ctx, config) {
  withRuntime(ctx, journalOf(ctx), (runtime, stop) => run(ctx, config, runtime, stop));
}
export {
  Config,
  apply,
  inject,
  name
};
