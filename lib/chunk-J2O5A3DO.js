import {
  BufferedRecords,
  fileNameOf,
  nameOfProcess,
  parseProcess,
  whole
} from "./chunk-VLW3ZVRN.js";
import {
  OwnStateFault,
  SAY,
  adviceOf
} from "./chunk-OP4AJZ4C.js";
import {
  BUDGETS,
  CAUSES,
  CIRCLES,
  LONG_WAIT_MS,
  MOST_RETURNS,
  NO_RESCUES,
  TOKEN_BUDGET,
  afterPersonGoesOn,
  awayOf,
  causeOf,
  circleOf,
  currentPhaseOf,
  cycleOf,
  describeMove,
  describeRepeated,
  detailOf,
  earlierHalt,
  firstTripped,
  haltOf,
  hasNewRoute,
  hasNothingLeft,
  isBroken,
  isCutOff,
  isFinished,
  isFromPerson,
  isHomeBack,
  isHomeDown,
  isInterrupted,
  isNearlySpent,
  isPassing,
  isReported,
  isStall,
  isTurnedOff,
  latestTime,
  leftAt,
  lostSubagents,
  outcomeOf,
  probesEnd,
  questionOf,
  queuedIn,
  recheck,
  remedyFor,
  repeatedCalls,
  requestedRoute,
  rescuesOf,
  revivableGoal,
  stateOfTurn,
  statedTime,
  stayedUpAt,
  stopOf,
  summaryOf,
  triesOn,
  unlessAhead,
  untoldChildren,
  waitEnd,
  waitOf,
  waitStart,
  waitsForHomeUntil,
  wasCutOff,
  watchAll,
  whyGoBack,
  whyGoalEnded,
  whyKeptAway,
  whyLeftAlone,
  whyNotFinished,
  whyNotServed,
  whyOffLimits,
  whyRoundEnded,
  withQueue,
  withRoute
} from "./chunk-TCHIJIGI.js";
import {
  REASONS,
  actsFrom,
  bareRoute,
  hasAnswered,
  hasRecovered,
  healthOf,
  inWords,
  isFallbackOn,
  isProbed,
  listedRoutes,
  localTime,
  misfitOf,
  modelOf,
  nameOrPlace,
  refusesNow,
  routeName,
  switchRefusalOf,
  wasOnAtStop
} from "./chunk-V67W4AES.js";
import {
  oneLine,
  plainName
} from "./chunk-TNXVC7GG.js";
import {
  UnreadableForNow,
  UnreadableLog,
  asUnreadable,
  codeOf,
  isMissing
} from "./chunk-6RFDGFXS.js";
import {
  HOUR,
  MINUTE,
  SECOND
} from "./chunk-J7EPWI3D.js";
import {
  isSameRoute,
  toEvent,
  toHeader,
  toMessageRef
} from "./chunk-OSF3N2RZ.js";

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
  const { away } = situation.routing;
  if (!away || away.back === "picked") return void 0;
  const { to, home, since, cause, detail } = away;
  const tokens = tokensAway(situation, away);
  const why = detail === void 0 ? { cause } : { cause, detail };
  return { model: routeName(to), ownModel: routeName(home), since, ...why, tokens, ...wayBack(situation, away) };
}
var inTokens = (tokens) => `${tokens.toLocaleString("en")} token${tokens === 1 ? "" : "s"}`;
function describeWayBack({ back, resetAt = 0, keptBy, ownModel }) {
  if (back === "on-request") return `It stays, since ${keptBy}. /autoresume back returns it to ${ownModel}`;
  const when = {
    "next-request": "with the next request",
    answer: "when that answers again",
    reset: `at ${localTime(resetAt)}, or sooner if that comes back`,
    message: "with your next message"
  };
  return `It goes back to ${ownModel} ${when[back]}`;
}
function describeFallback(status) {
  const { model, ownModel, since, cause, detail, tokens } = status;
  return [
    `On the fallback ${model} since ${localTime(since)}, with ${inTokens(tokens)} used there`,
    `It left ${ownModel} because ${CAUSES[cause]}${detail ? ` (${detail})` : ""}`,
    describeWayBack(status)
  ];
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
var shellCall = z.object({ command: z.string() });
function commandIn(args) {
  try {
    return shellCall.parse(JSON.parse(args)).command;
  } catch {
    return args;
  }
}
var waitingCall = ({ args }) => args && commandIn(args);

// src/core/status.ts
var NEXT = {
  continue: "continuing",
  "rearm-goal": "re-arming the goal",
  "repeat-message": "sending the person's message again",
  compact: "compacting the conversation",
  probe: "probing the provider"
};
var LEFT_FOR_A_PERSON = ["off", "disabled", "not-target", "not-watching", "grace-over"];
function describeStep(planned, now) {
  if (planned.action === "none") return inWords(planned);
  const later = planned.dueAt > now;
  if (planned.action !== "probe") {
    const sooner = later && planned.watch?.routes.some(({ pace }) => pace) ? ", or sooner if the provider comes back" : "";
    return `${inWords(planned)}; ${NEXT[planned.action]} ${later ? `at ${localTime(planned.dueAt)}` : "now"}${sooner}`;
  }
  const from = later ? ` from ${localTime(planned.dueAt)}` : "";
  const until = Number.isFinite(planned.until) ? ` until ${localTime(planned.until)}` : "";
  const anyway = planned.tryAt === void 0 ? "" : `, and trying the work at ${localTime(planned.tryAt)}`;
  return `${inWords(planned)}; ${NEXT.probe}${from}${until}${anyway}`;
}
var describePlan = (planned, now) => [describeStep(planned, now), ...(planned.skipped ?? []).map((why) => `the fallback ${why}`)].join("; ");
function withTodos(planned, open) {
  if (!open || planned.state !== "completed" || planned.detail !== void 0) return planned;
  return { ...planned, detail: open === 1 ? "1 todo is open" : `${open} todos are open` };
}
function questionKeyOf({ history, note, session }) {
  const wait = questionOf(history, note) ?? session.subagentWait;
  return wait && `${wait.stepAt ?? history.turn?.stepAt}.${wait.id}`;
}
function stopBehind({ history, settings, note }, { code }) {
  if (code !== "queued" && code !== "queue-grace" && !LEFT_FOR_A_PERSON.includes(code)) return void 0;
  const ofTurn = stateOfTurn(history, settings, note);
  return ofTurn.state === "completed" || ofTurn.code === "no-turn" ? void 0 : ofTurn;
}
var firstHeld = ({ session }, { code }) => code === "subagents-held" ? session.held?.[0] : void 0;
function subagentsOf(situation, { code }) {
  const held = code === "subagents-held" ? situation.session.held : void 0;
  const isLost = code === "children-cut-off" || code === "background-lost";
  const described = isLost ? lostSubagents(situation) : held?.flatMap(({ description }) => description ?? []);
  return described?.length ? described : void 0;
}
function repeatedIn({ history: { job }, settings }, code) {
  const ofPoll = code === "no-progress" ? repeatedCalls(job.counts) : void 0;
  const repeated = code === "in-circles" ? circleOf(job.counts, settings) : ofPoll;
  const calls = repeated?.what === "calls" ? cycleOf(job.counts.calls)?.calls : void 0;
  return { repeated, repeatedCalls: calls?.map(({ args }) => oneLine(commandIn(args))).join("\n") };
}
function waitShown({ history, note, session }, { code }) {
  if (code === "subagent-asks") return session.subagentWait;
  return session.running && REASONS[code].need !== "answer" ? void 0 : questionOf(history, note);
}
function withAdvice(status) {
  const entries = Object.entries({ ...status, next: adviceOf(SAY.en, status) });
  return Object.fromEntries(entries.filter(([, value]) => value !== void 0));
}
function statusOf(situation, bare) {
  const { history, settings, note, now } = situation;
  const { running } = situation.session;
  const { turn } = history;
  const openTodos = running ? void 0 : history.todos?.open;
  const held = firstHeld(situation, bare);
  const behind = held ?? stopBehind(situation, bare);
  const repeats = repeatedIn(situation, bare.code);
  const detail = bare.detail ?? behind?.detail ?? (repeats.repeated && describeRepeated(repeats.repeated));
  const planned = withTodos({ ...bare, detail }, openTodos);
  const wait = waitShown(situation, bare);
  const { standing, ending } = outcomeOf(situation, bare);
  return withAdvice({
    sessionId: history.header.id,
    standing,
    ending: running ? void 0 : ending,
    state: running ? "running" : planned.code === "log-gone" ? "unreadable" : planned.state,
    code: planned.code,
    reason: describePlan(planned, now) + (settings.dryRun && planned.action !== "none" ? " (dryRun: nothing is done)" : ""),
    detail: planned.detail,
    behind: behind?.code,
    subagents: subagentsOf(situation, bare),
    ...repeats,
    quietSince: bare.code === "no-progress" ? situation.session.lastNewsAt : void 0,
    headless: note.ran?.headless || void 0,
    action: planned.action,
    dueAt: planned.action === "none" ? void 0 : planned.dueAt,
    resetAt: held ? held.resetAt : turn && statedTime({ failure: turn.failure, at: turn.activeAt }),
    failureClass: turn?.failure?.class,
    mayNeedPayment: turn?.failure?.mayNeedPayment,
    openTodos,
    goalPhase: currentPhaseOf(history),
    waitingFor: wait && waitingText(wait),
    waitingCall: wait && waitingCall(wait),
    waitingReason: wait?.reason,
    fallback: fallbackStatus(situation),
    skipped: planned.skipped?.length ? planned.skipped : void 0
  });
}
function bareStatus(sessionId, state, why) {
  const { code, detail } = why;
  return withAdvice({
    sessionId,
    standing: REASONS[code].standing,
    ending: REASONS[code].ending,
    state,
    code,
    detail,
    reason: inWords(why),
    action: "none"
  });
}
var unreadableStatus = (sessionId, why) => bareStatus(sessionId, "unreadable", why);

// src/own-state/marks.ts
import { mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
var SPARE = "spare";
function succeeds(work) {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
function marksOnDisk(ownState, { readOnly = false } = {}) {
  const folder = join(ownState, "marks");
  const create = (name) => !readOnly && succeeds(() => {
    mkdirSync(folder, { recursive: true, mode: 448 });
    writeFileSync(join(folder, name), "", { mode: 384 });
  });
  const rename = (from, to) => !readOnly && succeeds(() => renameSync(join(folder, from), join(folder, to)));
  create(SPARE);
  return {
    names() {
      try {
        return readdirSync(folder).filter((name) => name !== SPARE);
      } catch (error) {
        if (readOnly || isMissing(error)) return [];
        throw new OwnStateFault(`a record cannot be read: ${codeOf(error)}`, { cause: error });
      }
    },
    add: (name) => create(name) || rename(SPARE, name),
    remove: (name) => void rename(name, SPARE)
  };
}

// src/own-state/attempts.ts
import { z as z2 } from "zod";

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
  const {
    access: { size, lostWakes = 0 },
    now
  } = situation;
  if (size && size.bytes > size.limit) {
    return { code: "too-large", detail: `${inMiB(size.bytes)}, and the limit is ${inMiB(size.limit)}` };
  }
  if (lostWakes >= MOST_LOST_ATTEMPTS) return LOST_WAKE;
  return lostWakes > 0 && now < stayedUpAt(situation) ? { ...LOST_WAKE, retryAt: stayedUpAt(situation) } : void 0;
}
function whyNotOurs({ access: { otherHost }, request, settings, now }) {
  if (!otherHost || request?.by === "person") return void 0;
  if (otherHost === "unknown")
    return { code: "maybe-elsewhere", detail: "other processes cannot all be seen from here" };
  return { code: "maybe-elsewhere", detail: "one is running on this home", retryAt: now + settings.pollIntervalMs };
}
function whyNotTried({ access: { deliveries }, settings, session, now }) {
  if (!deliveries) return void 0;
  const { failingForMs, refusal, waitMs, cause } = deliveries;
  if (refusal && session.loaded) return void 0;
  if (failingForMs > settings.maxWaitMs) return { code: "send-failed", detail: cause };
  return refusal && waitMs > 0 ? { code: refusal, detail: cause, retryAt: now + waitMs } : void 0;
}
function obstacleOf(situation, startsWork) {
  const {
    access,
    session: { loaded },
    request,
    now
  } = situation;
  const mayHarm = startsWork || !loaded;
  if (access.projectMissing && mayHarm) return { code: "no-project", retryAt: now + PROJECT_CHECK_MS };
  return (mayHarm ? whyNotOurs(situation) : void 0) ?? (loaded ? void 0 : whyNotWoken(situation)) ?? (request ? void 0 : whyNotTried(situation));
}
function nextDeliveryAt({ access: { deliveries }, request, now }) {
  return deliveries?.waitMs && !deliveries.refusal && !request ? now + deliveries.waitMs : 0;
}

// src/own-state/attempts.ts
var attemptSchema = z2.object({ session: z2.string() });
var Attempts = class {
  /** How many attempts are under way for each of this process's records. */
  #underWay = /* @__PURE__ */ new Map();
  #records;
  #processes;
  constructor(open, processes, later) {
    this.#records = new BufferedRecords(open("attempts", attemptSchema), whole(attemptSchema), later);
    this.#processes = processes;
  }
  /** Throws `OwnStateFault`, and does no work, unless the note of it is on the disk. */
  async during(id, kind, work) {
    const name = `${fileNameOf(id)}.${kind}.${nameOfProcess(this.#processes.self)}`;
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
    return this.#names(`${fileNameOf(id)}.${kind}.`).filter((name) => !this.#underWay.has(name)).length > lost;
  }
  /** The host has come through an attempt of this kind. */
  async forgive(id, kind) {
    for (const name of await this.#lostNames(id, kind).catch(() => [])) this.#records.remove(name);
  }
  forget(id) {
    for (const name of this.#names(`${fileNameOf(id)}.`)) this.#records.remove(name);
  }
  /** Forgets those from before `time`, unless their session could still be tried. */
  prune(time, inUse) {
    for (const name of this.#records.olderThan(time)) {
      const id = this.#records.read(name)?.session;
      const final = id !== void 0 && this.#names(`${fileNameOf(id)}.read.`).length >= MOST_LOST_ATTEMPTS;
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
    for (const name of this.#names(`${fileNameOf(id)}.${kind}.`)) {
      const maker = parseProcess(name);
      if (maker && !await this.#processes.isAlive(maker)) lost.push(name);
    }
    return lost;
  }
};

// src/own-state/owners.ts
import { z as z3 } from "zod";
var claimSchema = z3.object({ session: z3.string() });
var lapseSchema = z3.object({ at: z3.number() });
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
    this.#records = new BufferedRecords(open("claims", claimSchema), whole(claimSchema), later);
    this.#lapses = new BufferedRecords(open("lapses", lapseSchema), whole(lapseSchema), later);
    this.#processes = processes;
    this.#now = now;
  }
  /** Gives false while other processes cannot see the claim. */
  hold(id) {
    this.#held.add(id);
    const isVisible = this.#processes.isVisible();
    return this.#records.update(this.#ownName(id), { session: id }) && isVisible;
  }
  release(id) {
    this.#held.delete(id);
    this.#records.update(this.#ownName(id), { session: void 0 });
  }
  /** Releases a session that this process has written to. */
  leave(id) {
    this.#lapses.update(fileNameOf(id), { at: this.#now() + LAST_WRITES_MS });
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
    const prefix = `${fileNameOf(id)}.`;
    const others = this.#records.names().filter((name) => name.startsWith(prefix) && name !== this.#ownName(id));
    return (await Promise.all(others.map((name) => this.#stands(name)))).includes(true);
  }
  /** Takes a process as notes name it. */
  async isAlive(process) {
    const named = parseProcess(`.${process}`);
    return process === this.process || !!named && await this.#processes.isAlive(named);
  }
  /** Writes to the session up to this time may be those of a claimant that has since died or left. */
  lapsedAt(id) {
    return this.#lapses.read(fileNameOf(id))?.at ?? 0;
  }
  forget(id) {
    this.#lapses.remove(fileNameOf(id));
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
    if (this.#lapses.update(name.slice(0, name.indexOf(".")), { at: this.#now() })) this.#records.remove(name);
    return false;
  }
  #ownName(id) {
    return `${fileNameOf(id)}.${this.process}`;
  }
};

// src/core/step.ts
var rest = ({ code, detail }, retryAt) => ({ action: "none", code, detail, retryAt });
var isDue = (planned, now) => planned.action !== "none" && planned.action !== "probe" && planned.dueAt <= now;
var hasWorkNow = (planned, now) => planned.action === "none" ? !!planned.queue : isDue(planned, now);
function stoppageOf(situation) {
  const { history, note, session, now } = situation;
  const { turn } = history;
  if (!turn) return void 0;
  const stop = { ...stopOf(history, turn, note), cutChildren: untoldChildren(situation) };
  const later = isFinished(stop) ? stop.cutChildren.map((child) => child.at) : [];
  const at = Math.min(Math.max(stop.at - (session.setBackMs ?? 0), ...later), now);
  return { ...situation, turn, stop: { ...stop, at } };
}

// src/core/queue/input.ts
function swallowedIds(situation) {
  const { history, note, session } = situation;
  const { turn } = history;
  if (session.running || !turn || waitOf(turn, note)) return [];
  const stop = stopOf(history, turn, note);
  if (!isBroken(stop) && stop.failure?.cause !== "credential") return [];
  const queued = new Set(queuedIn(history.inbox).map(({ id }) => id));
  return turn.claimed.filter((message) => isFromPerson(message) && !queued.has(message.id)).map(({ id }) => id);
}
function isInputPending({ history, settings, note: { dropped } }) {
  const droppedRefs = (dropped?.messages ?? []).map(({ message }) => toMessageRef(message));
  const behindWork = new Set(dropped?.behindTurn === void 0 ? [] : droppedRefs.map(({ id }) => id));
  const waiting = [...queuedIn(history.inbox).filter(({ carried }) => !carried), ...droppedRefs];
  return settings.skipWhenInputPending !== false && waiting.some((message) => isFromPerson(message) && !behindWork.has(message.id));
}
function heldForInputUntil(situation, stop) {
  const { history, settings, note, host } = situation;
  if (!isInputPending(situation)) return 0;
  const wasCut = !!history.turn && wasCutOff(history.turn, note);
  if (settings.skipWhenInputPending || !stop || isFinished(stop) && !wasCut) return Infinity;
  if (note.dropped && note.dropped.behindTurn === void 0) return Infinity;
  const hasCompacted = !!history.turn?.summary && history.job.counts.continues.at(-1)?.after.turn === stop.turn;
  if (history.turn?.ours || hasCompacted) return 0;
  return Math.max(stop.at, wasCut ? host.readyAt : 0) + settings.queueGraceMs;
}

// src/core/means.ts
function meansOf(stoppage, due) {
  const { history, turn, stop } = stoppage;
  if (due?.code === "undelivered") return "continue";
  if (swallowedIds(stoppage).length > 0) return "repeat-message";
  const isOwed = due?.code === "goal-owed" || due?.code === "idle-rounds";
  const goal = revivableGoal(stoppage);
  const isPaused = !goal && history.goal?.phase === "paused";
  const inGoal = (isPaused || !isFinished(stop)) && !!history.job.roundOf && history.goal?.closedInTurn === void 0;
  if (!isOwed && !inGoal) return "continue";
  if (!goal || !isOwed && goal.id !== history.job.roundOf) {
    return history.goal?.phase === "blocked" && !turn.goalId ? "continue" : { code: "goal-inactive" };
  }
  if (!isOwed && !turn.goalId) return "continue";
  if (goal.rounds >= goal.maxRounds) return { code: "out-of-rounds", detail: `${goal.maxRounds} allowed` };
  const wouldNotStart = history.inbox.blocksRounds && queuedIn(history.inbox).length === 0;
  return wouldNotStart || due?.kind === "at" && due.isBlind ? "continue" : "rearm-goal";
}

// src/core/request.ts
var DOUBLE_CLICK_MS = SECOND;
function whyNotAmongAll(situation, state) {
  const { history, settings, note, access } = situation;
  const stoppage = stoppageOf(situation);
  const halt = haltOf(history, note);
  if (!stoppage || halt) return halt ?? state.code;
  const { stop } = stoppage;
  if (!stop.failure && (!isInterrupted(stop) || state.tripped)) return state.code;
  const braked = firstTripped([TOKEN_BUDGET, CIRCLES], history.job.counts, settings, stop);
  if (braked) return braked.name;
  const means = meansOf(stoppage);
  if (typeof means !== "string" && means.code === "goal-inactive") return means.code;
  return whyLeftAlone({ ...situation, access: { ...access, unwatched: false } })?.code;
}
function whyNothingToDo(situation, state) {
  const { history, session } = situation;
  const stoppage = stoppageOf(situation);
  if (stoppage && (!isFinished(stoppage.stop) || remedyFor(stoppage))) return void 0;
  if (session.held?.length) return "subagents-held";
  if (history.turn?.wish === "now" || !hasNothingLeft(history)) return void 0;
  const { code } = whyNotFinished(situation) ?? state;
  return code === state.code || code === "ends-in-question" ? code : void 0;
}
function refusalOf(situation, state) {
  const { request, history, settings, access } = situation;
  if (settings.dryRun) return "dry-run";
  if ((request?.sinceLastMs ?? Infinity) < DOUBLE_CLICK_MS) return "just-sent";
  if (request?.by === "person") return whyNothingToDo(situation, state);
  if (request?.by === "all") return whyNotAmongAll(situation, state);
  if (access.elsewhere) return "written-elsewhere";
  const spent = firstTripped(BUDGETS, history.job.counts, settings, state.stop);
  return spent && (spent.name === "total-budget" ? "budget" : spent.name);
}
function onRequest(situation, state) {
  const { history, note, session, request, now } = situation;
  if (session.running || session.goalArmed && history.job.counts.rearmed) return rest({ code: "running" });
  const code = whyOffLimits(situation)?.code ?? questionOf(history, note)?.kind ?? refusalOf(situation, state);
  if (code) return rest({ code });
  const stoppage = session.goalArmed ? void 0 : stoppageOf(situation);
  const ofGoal = stoppage && isFinished(stoppage.stop) ? whyGoalEnded(situation) : void 0;
  const means = ofGoal ?? (stoppage && meansOf(stoppage));
  if (typeof means === "string") return { action: means, code: "asked", dueAt: now };
  const rearms = request?.by === "person" && (means?.code === "out-of-rounds" || means?.code === "goal-owed");
  return { action: rearms ? "rearm-goal" : "continue", code: "asked", dueAt: now };
}
function wouldContinueRearm(situation) {
  const { settings, note, now } = situation;
  const history = afterPersonGoesOn(situation.history, now);
  const pressed = { ...situation, history, request: { by: "person", sinceLastMs: Infinity } };
  return onRequest(pressed, stateOfTurn(history, settings, note)).action === "rearm-goal";
}

// src/core/fallback/choice.ts
var MOST_MOVES = 4;
var ANSWER_HOLDS_MS = 2 * MINUTE;
var BEFORE_COMPACTING_MS = HOUR;
function longResetOf(stop, { fallback }) {
  const stated = statedTime(stop);
  return stated !== void 0 && stated - stop.at > fallback.afterMs ? stated : void 0;
}
function whyUnsuited(stoppage, from, route) {
  const model = modelOf(stoppage, route);
  if (model && !model.listed) return "is not set up in DSH";
  if (triesOn(stoppage.history, route).arrivals >= MOST_MOVES) return "has had this work four times";
  const isLarger = (model?.window ?? 0) > (modelOf(stoppage, from)?.window ?? Infinity);
  if (stoppage.stop.failure?.cause === "context")
    return model && !isLarger ? "has no larger window" : misfitOf(stoppage, route);
  const noWayBack = stoppage.routing.away ? void 0 : switchRefusalOf(stoppage, from);
  return noWayBack ? `would keep the session for good, since its own model ${noWayBack}` : misfitOf(stoppage, route);
}
var hasBadKey = ({ refusals }) => refusals?.at(-1) === "credential";
var whyRefused = (health) => hasBadKey(health) ? "has no key, or a bad one" : `does not answer a probe: ${health.refusal}`;
function restsUntil(stoppage, route) {
  const { failed, answered } = triesOn(stoppage.history, route);
  if (!failed || hasRecovered(healthOf(stoppage, route), failed.at)) return 0;
  if (failed.failure?.class === "permanent" && !answered) return Infinity;
  return longResetOf(failed, stoppage.settings) ?? (failed.at < waitStart(stoppage) ? 0 : failed.at + LONG_WAIT_MS);
}
function lastResortAt(stoppage) {
  const { away, conversation } = stoppage.routing;
  if (!away || away.cause === "overflow" || triesOn(stoppage.history, away.home).arrivals >= MOST_RETURNS)
    return Infinity;
  if (conversation?.hasImages && modelOf(stoppage, away.home)?.takesImages === false) return Infinity;
  const restedAt = isHomeBack(stoppage, away) ? 0 : away.resetAt ?? leftAt(stoppage, away) + LONG_WAIT_MS;
  return Math.max(restedAt, misfitOf(stoppage, away.home) ? waitStart(stoppage) + BEFORE_COMPACTING_MS : 0);
}
function blindReturnAt(stoppage) {
  const { away } = stoppage.routing;
  if (!away || away.cause === "credential" && hasBadKey(healthOf(stoppage, away.home))) return Infinity;
  return Math.max(lastResortAt(stoppage), waitStart(stoppage) + HOUR);
}
function choose(stoppage, from, homeOnly) {
  const { settings, history, routing, now } = stoppage;
  const { away } = routing;
  const choice = { watch: { routes: [] }, skipped: [] };
  const skip = (route, why) => choice.skipped.push(`${nameOrPlace(stoppage, route)} ${why}`);
  const add = (watch) => choice.watch = watchAll(choice.watch, watch);
  function answers(route, since) {
    const isKnown = !isProbed(settings, route) || hasAnswered(healthOf(stoppage, route), unlessAhead(since, now));
    add({ routes: [{ route, pace: isKnown ? void 0 : { since: waitStart(stoppage) } }] });
    return isKnown;
  }
  function ask(route) {
    const health = healthOf(stoppage, route);
    if (answers(route, now - ANSWER_HOLDS_MS)) choice.to = route;
    else if (refusesNow(health)) skip(route, whyRefused(health));
    else choice.undecided = true;
    return !!choice.to || !!choice.undecided;
  }
  for (const route of homeOnly ? [] : listedRoutes(settings)) {
    if (isSameRoute(route, from) || isSameRoute(route, away?.home)) continue;
    const [why, restedAt] = [whyUnsuited(stoppage, from, route), restsUntil(stoppage, route)];
    if (why) skip(route, why);
    else if (now < restedAt) {
      answers(route, triesOn(history, route).failed?.at ?? 0);
      add(recheck(restedAt));
      skip(route, "has failed at this work");
    } else if (ask(route)) return choice;
  }
  const homeAt = lastResortAt(stoppage);
  if (away && now >= homeAt) ask(bareRoute(away.home));
  else add(recheck(homeAt));
  return choice;
}

// src/core/fallback/reroute.ts
var DEAD_ENDS = ["too-far", "top-up", "work-refused", "cannot-compact", "keeps-overflowing"];
var CHOICE_MS = 70 * SECOND;
var isFallbacksFailure = ({ note, history, turn }) => !!turn.requesting && !!note.fallback && isSameRoute(note.fallback.to, requestedRoute(history));
function isForHomeOnly(stoppage, from) {
  const { stop, history } = stoppage;
  if (stop.failure?.cause === "unrecognised") return !refusesNow(healthOf(stoppage, from));
  const isRefusal = !isPassing(stop) && !stop.failure?.cause;
  return isRefusal && !!history.stint?.answered && modelOf(stoppage, from)?.listed !== false;
}
function isOnReserve(stoppage) {
  const { history, settings, turn } = stoppage;
  const { goal, job } = history;
  const isLastRound = !!turn.goalId && !!goal && goal.maxRounds - goal.rounds <= 1;
  const isLow = isLastRound || isNearlySpent(job.counts, settings);
  const mayReturn = blindReturnAt(stoppage) < Infinity && lastResortAt(stoppage) < waitEnd(stoppage);
  return isLow && isFallbacksFailure(stoppage) && mayReturn;
}
var goOn = ({ stop, now }, code) => ({
  kind: "at",
  code,
  dueAt: stop.at,
  since: now,
  isRerouted: true
});
function moveTo(stoppage, from, to) {
  const { settings, note, turn } = stoppage;
  const ofSummary = turn.summary?.failure;
  const stop = ofSummary && ofSummary.class !== "permanent" ? { ...stoppage.stop, failure: ofSummary } : stoppage.stop;
  const left = { cause: causeOf(stop), detail: detailOf(stop), stoppedAt: stop.at };
  const move = { from, to, stop: { ...left, resetAt: longResetOf(stop, settings) } };
  const home = isSameRoute(to, stoppage.history.route) ? note.fallback?.home : stoppage.routing.away?.home;
  return { ...goOn(stoppage, isSameRoute(to, home) ? "own-model" : "fallback"), detail: describeMove(move), move };
}
function movesFrom(stoppage, usual) {
  const { stop, turn, settings, host, routing, now } = stoppage;
  if (usual.code === "permanent" || usual.need === "doubt")
    return routing.away && isFallbacksFailure(stoppage) ? 0 : Infinity;
  if (usual.kind === "never") return DEAD_ENDS.includes(usual.code) ? 0 : Infinity;
  const lapse = Math.min(waitStart(stoppage), isStall(stop) && turn.stepAt || Infinity) + settings.fallback.afterMs;
  if (usual.kind === "probe") return (statedTime(stop) ?? 0) > lapse ? 0 : lapse;
  const isOutage = (isPassing(stop) || !!turn.summary?.failure) && usual.code !== "provider-back";
  return isOutage && usual.dueAt > Math.max(lapse, host.readyAt, now - CHOICE_MS) ? 0 : Infinity;
}
function withFallback(stoppage, from, own) {
  const {
    stop,
    routing: { away },
    now
  } = stoppage;
  const [until, onReserve] = [waitEnd(stoppage), isOnReserve(stoppage)];
  const usual = onReserve ? { kind: "never", code: "work-refused", detail: detailOf(stop) } : own;
  const start = movesFrom(stoppage, usual);
  if (start >= until) return usual;
  if (now < start) return { ...usual, watch: watchAll(usual.watch, recheck(start)) };
  const isUnheard = usual.watch?.routes.some(({ pace }) => pace) && !refusesNow(healthOf(stoppage, from));
  const { to, undecided, skipped, watch } = isUnheard ? { undecided: true, skipped: [], watch: { routes: [] } } : choose(stoppage, from, onReserve || isForHomeOnly(stoppage, from));
  if (to) return { ...moveTo(stoppage, from, to), watch, skipped };
  const blindAt = usual.kind === "never" ? blindReturnAt(stoppage) : Infinity;
  if (away && now >= blindAt) return { ...moveTo(stoppage, from, bareRoute(away.home)), isBlind: true, watch, skipped };
  const hasHope = watch.routes.some(({ pace }) => pace) || (watch.recheckAt ?? Infinity) < until;
  const yieldsAt = undecided && usual.kind === "at" ? usual.dueAt + CHOICE_MS : Infinity;
  const watching = {
    ...usual,
    skipped,
    watch: watchAll(usual.watch, watch, recheck(Math.min(yieldsAt > now ? yieldsAt : until, blindAt, until)))
  };
  if (usual.kind === "never" ? !hasHope : !undecided || usual.kind === "probe") return watching;
  return { ...watching, kind: "probe", code: "fallback-wait", detail: detailOf(stop), dueAt: stop.at, until };
}
function onNewRoute(stoppage, from, to) {
  const { stop, turn, note, session } = stoppage;
  const noted = note.fallback;
  const mayMend = isPassing(stop) || !!stop.failure?.cause;
  const isOurs = !!noted && (isSameRoute(noted.home, to) || isSameRoute(noted.to, to)) && !isRefused(stoppage);
  if (!isOurs || !(mayMend || isFallbacksFailure(stoppage))) return mayMend ? goOn(stoppage, "model-picked") : void 0;
  if (turn.summary?.outcome === "under-way" && session.loaded) return { kind: "never", code: "compacting" };
  return noted.back === "picked" ? goOn(stoppage, "model-picked") : moveTo(stoppage, from, to);
}
var isRefused = ({ stop, turn }) => !!(stop.failure?.refused ?? turn.summary?.failure?.refused);
function isFreeToMove(stoppage, from) {
  const { history, routing } = stoppage;
  const hasWayBack = !!routing.away || triesOn(history, from).arrivals < MOST_RETURNS;
  return !history.stays && !isRefused(stoppage) && hasWayBack;
}
function isForFallback(stoppage, own) {
  const { route } = stoppage.history;
  const mayMove = !!stoppage.stop.failure && !!route && isFreeToMove(stoppage, route);
  return mayMove && movesFrom(stoppage, own) < waitEnd(stoppage);
}
function withChoiceOfRoute(stoppage, own) {
  const { history, turn, stop, now } = stoppage;
  const { route } = history;
  if (!stop.failure || !route || now >= waitEnd(stoppage)) return own;
  const changed = turn.pickedFrom && hasNewRoute(history) ? onNewRoute(stoppage, turn.pickedFrom, route) : void 0;
  const mayMove = wasOnAtStop("fallback", stoppage) && isFreeToMove(stoppage, route);
  return changed ?? (mayMove ? withFallback(stoppage, route, own) : own);
}

// src/core/queue/reminders.ts
function reminderLoadAt(situation, { code }) {
  const { history, note, host, session, settings, now } = situation;
  if (!note.reminders || !history.reminders || !host.remindsLoaded || session.loaded) return Infinity;
  const needsOwner = REASONS[code].standing === "needs-you" || !!note.dropped;
  if (needsOwner || whyLeftAlone(situation)) return Infinity;
  function loadAt(reminder) {
    const dueAt = latestTime(reminder, now);
    return now - dueAt > settings.scanWindowMs ? dueAt + (reminder.everyMs ?? Infinity) : dueAt;
  }
  return Math.max(Math.min(...history.reminders.map(loadAt)), actsFrom(situation));
}

// src/core/queue/restoration.ts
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
  const { history, settings, note, session, access, now } = situation;
  if (!note.dropped && swallowedIds(situation).length === 0) return void 0;
  if (access.elsewhere || now < actsFrom(situation)) return void 0;
  if (session.running) return isStale(situation) ? void 0 : "wake";
  if (workPlanned || session.goalArmed) return void 0;
  const served = !whyNotServed(situation);
  if (served && mayWake(situation)) return "wake";
  return session.loaded || served && now - (history.turn?.activeAt ?? 0) <= settings.scanWindowMs ? "park" : void 0;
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
function isGoalStuck({ history, session, access }) {
  const last = history.inbox["next-turn"].at(-1);
  return !!session.goalArmed && !session.running && !!last && last.from !== "goal" && access.elsewhere !== "loaded";
}
var queueTaskOf = (situation, workPlanned) => isGoalStuck(situation) ? "start" : restorationOf(situation, workPlanned);
function isReply({ history: { turn, inbox }, note, session }, message) {
  if (session.running || !turn || !waitOf(turn, note) || !isFromPerson(message)) return false;
  const dropped = (note.dropped?.messages ?? []).map((entry) => entry.message);
  const isPutBack = [...dropped, ...inbox.lost, ...inbox.discarded].some(({ id }) => id === message.id);
  return !isPutBack && queuedIn(inbox).every(({ id, typedAfter }) => id === message.id || typedAfter !== turn.number);
}

// src/core/plan.ts
var PROVIDER_WAIT_MS = MINUTE;
var RESTART_CHECK_MS = SECOND;
var NO_PROGRESS_MS = HOUR;
var ageing = (step, limit = Infinity) => ({ ...step, watch: recheck(limit + 1) });
function dueOf(stoppage, remedy) {
  const { history, settings, stop, turn, note } = stoppage;
  const halt = haltOf(history, note);
  if (halt) return { kind: "never", code: halt };
  if (remedy.guards === "counted") return remedy.due(stoppage);
  const logged = { ...stop, at: Math.max(stop.at, turn.activeAt) };
  const guards = [...BUDGETS, ...remedy.guards.filter((guard2) => !guard2.slows)];
  const guard = firstTripped(guards, history.job.counts, settings, logged);
  if (!guard) return withChoiceOfRoute(stoppage, remedy.due(stoppage));
  const dueAt = guard.reprieve?.(stoppage);
  const due = dueAt === void 0 ? { kind: "never", code: guard.name, detail: detailOf(stop) } : { kind: "at", code: guard.name, dueAt, since: stop.at };
  return BUDGETS.includes(guard) ? due : withChoiceOfRoute(stoppage, due);
}
function isLatched({ history: { job, inbox, loadedAt }, session }) {
  const waiting = job.counts.undelivered;
  return !!session.loaded && waiting?.loadedAt === loadedAt && queuedIn(inbox).some(({ id }) => id === waiting.id);
}
function withoutProvider({ history, host, now }) {
  const detail = plainName(history.route?.provider ?? "");
  const retryAt = host.readyAt + PROVIDER_WAIT_MS;
  return now < retryAt ? rest({ code: "provider-late", detail }, retryAt) : rest({ code: "no-adapter", detail });
}
function byRemedy(stoppage, remedy, due, heldUntil) {
  const { host, routing, settings, now } = stoppage;
  const ages = due.kind === "at" && !settings.targetSessionId;
  const ageLimit = ages ? (due.since ?? due.dueAt) + settings.scanWindowMs : Infinity;
  const barred = whyLeftAlone(stoppage);
  if (barred) return rest(barred);
  const means = meansOf(stoppage, due);
  if (typeof means !== "string") return rest(means);
  if (now > ageLimit) return rest({ code: "too-old" });
  if (isLatched(stoppage)) return rest({ code: "just-sent" });
  const isHeld = due.kind === "at" && heldUntil > Math.max(due.dueAt, now);
  const dueAt = Math.max(due.dueAt, actsFrom(stoppage), waitsForHomeUntil(stoppage), isHeld ? heldUntil : 0);
  if (dueAt > host.readyAt + settings.bootGraceMs) return rest({ code: "grace-over" });
  if (routing.providerMissing && !due.move && due.code !== "fallback-wait")
    return ageing(withoutProvider(stoppage), ageLimit);
  const { detail, need, move, skipped } = due;
  const watch = now < actsFrom(stoppage) ? recheck(actsFrom(stoppage)) : due.watch;
  const planned = {
    code: isHeld ? "queue-grace" : due.code,
    detail,
    need,
    move,
    skipped,
    watch,
    dueAt,
    ageLimit
  };
  if (due.kind === "probe") return { ...planned, action: "probe", until: due.until, tryAt: due.tryAt };
  if (means === "rearm-goal" && host.restartPending) return rest({ code: "restart-pending" }, now + RESTART_CHECK_MS);
  const compacts = !due.isRerouted && remedy.compactsFirst?.(stoppage.stop);
  return compacts ? { ...planned, action: "compact" } : { ...planned, action: means, remedy };
}
function withWaits(situation, step) {
  const { session, now } = situation;
  if (step.action !== "none" || step.code !== "running" && step.code !== "in-background") return step;
  if (session.subagentWait) return rest({ code: "subagent-asks" });
  const [held] = session.held ?? [];
  if (held) return { action: "none", code: "subagents-held", detail: held.detail, need: held.need };
  if (session.lastNewsAt === void 0 || isTurnedOff(situation)) return step;
  const quietAt = session.lastNewsAt + NO_PROGRESS_MS;
  return now < quietAt ? { ...step, watch: recheck(quietAt) } : { ...rest({ code: "no-progress" }), watch: recheck(now + MINUTE) };
}
var whileRunning = ({ wait }) => rest({ code: wait?.kind ?? "running" });
function unlessHopeless(due, { stop }) {
  const isHopeless = due.need === "key" || due.need === "doubt";
  return isHopeless ? { kind: "never", code: "permanent", detail: detailOf(stop) } : due;
}
function inHeadlessRun(stoppage, remedy) {
  const due = unlessHopeless(dueOf(stoppage, remedy), stoppage);
  const compacts = due.kind !== "never" && remedy.compactsFirst?.(stoppage.stop) && !due.move;
  return compacts && due.code !== "fallback-wait" ? { kind: "never", code: "cannot-compact", detail: due.detail } : due;
}
function withoutRemedy(situation, state) {
  const halt = earlierHalt(situation.history, situation.note);
  const ofBrokenTurn = halt ? { code: halt } : whyRoundEnded(situation);
  const ofJob = state.state === "completed" ? whyNotFinished(situation) : ofBrokenTurn;
  const { code, detail } = ofJob ?? state;
  return { kind: "never", code, detail };
}
function byTable(situation, state, whole2) {
  const { history, note, host, session } = situation;
  if (session.running) return whileRunning(state);
  const question = questionOf(history, note);
  if (question || session.goalArmed) return rest({ code: question?.kind ?? "goal-armed" });
  const stoppage = state.stop && stoppageOf(situation);
  const remedy = stoppage && remedyFor(stoppage);
  const heldUntil = heldForInputUntil(situation, remedy && stoppage.stop);
  if (heldUntil === Infinity) return rest({ code: "queued" });
  const due = remedy ? (host.headless ? inHeadlessRun : dueOf)(stoppage, remedy) : withoutRemedy(situation, state);
  if (remedy && due.kind !== "never") return byRemedy(stoppage, remedy, due, heldUntil);
  if (due.code === "in-circles" && session.background && state.state === "completed")
    return rest({ code: "in-background" });
  const isOnlyQueued = whole2.code === "queued" && (!remedy || isFinished(stoppage.stop) || isTurnedOff(situation));
  return { ...rest(isOnlyQueued ? whole2 : due), watch: due.watch, skipped: due.skipped };
}
function withQueueTask(situation, step) {
  if (situation.request) return step;
  const loadAt = reminderLoadAt(situation, step);
  const queue = queueTaskOf(situation, step.retryAt !== void 0) ?? (loadAt <= situation.now ? "load" : void 0);
  if (!queue) return loadAt < Infinity ? { ...step, watch: watchAll(step.watch, recheck(loadAt)) } : step;
  const startsWork = queue !== "park" && !situation.session.running;
  const obstacle = obstacleOf(situation, startsWork);
  if (obstacle) return startsWork ? rest(obstacle, obstacle.retryAt) : { ...step, retryAt: obstacle.retryAt };
  const retryAt = nextDeliveryAt(situation);
  return retryAt > situation.now ? { ...step, retryAt } : { ...step, queue };
}
function withObstacles(situation, step) {
  if (step.action === "none") return withQueueTask(situation, step);
  const obstacle = obstacleOf(situation, true);
  if (!obstacle)
    return step.action === "probe" ? step : { ...step, dueAt: Math.max(step.dueAt, nextDeliveryAt(situation)) };
  const { code, detail, retryAt } = obstacle;
  if (code !== "silent-kill" || retryAt === void 0 || situation.request)
    return ageing(rest(obstacle, retryAt), step.ageLimit);
  return { ...step, code, detail, dueAt: Math.max(step.dueAt, retryAt), watch: recheck(retryAt) };
}
function planOfRunning(situation) {
  const state = stateOfTurn(situation.history, situation.settings, situation.note);
  return { state: state.state, ...withWaits(situation, whileRunning(state)) };
}
function plan(situation) {
  const { history, settings, note, access, now } = situation;
  const state = stateOfTurn(history, settings, note);
  const whole2 = withQueue(history, state);
  if (access.logGone) return { state: whole2.state, ...rest({ code: "log-gone" }, now + settings.pollIntervalMs) };
  const step = situation.request ? onRequest(situation, state) : withWaits(situation, byTable(situation, state, whole2));
  return { state: step.code === "queued" ? "pending-input" : whole2.state, ...withObstacles(situation, step) };
}

// src/core/fallback/waiting.ts
function waitsFromBeforeFallback(situation, planned) {
  if (!isFallbackOn(situation.settings) || situation.settings.dryRun) return false;
  if (planned.code === "subagents-held") return !situation.history.stays && !situation.routing.away;
  if (planned.action === "none" || wasOnAtStop("fallback", situation)) return false;
  const stoppage = stoppageOf(situation);
  const remedy = stoppage && remedyFor(stoppage);
  return !!remedy && isForFallback(stoppage, dueOf(stoppage, remedy));
}

// src/core/entry.ts
var projectOf = ({ cwd }) => cwd && oneLine(cwd.split(/[\\/]/).findLast(Boolean) ?? cwd, 60);
var withContinues = (name, { continues }) => `${name}+${continues}`;
function entryOf(situation, planned, status = statusOf(situation, planned)) {
  const { header, title, turn, job } = situation.history;
  const at = turn?.activeAt ?? header.createdAt;
  const { rescues: done, rescuedSince } = rescuesOf(situation);
  const rescues = isFallbackOn(situation.settings) ? done : { ...done, moves: 0 };
  const known = {
    ...{ status, title, project: projectOf(header), at, rescues, rescuedSince },
    job: summaryOf(situation),
    isReported: isReported(situation),
    isMovable: waitsFromBeforeFallback(situation, planned)
  };
  const { standing, need } = outcomeOf(situation, planned);
  if (standing !== "needs-you" && standing !== "waiting") return known;
  const held = firstHeld(situation, planned);
  if (held) return { ...known, stop: `${need ?? standing}:held-${held.since}`, stoppedAt: held.since };
  const { quietSince } = status;
  if (quietSince !== void 0) return { ...known, stop: `${standing}:quiet-${quietSince}`, stoppedAt: quietSince };
  const trouble = turn?.failure && job.counts.troubleSince || { turn: turn?.number, at };
  const question = need === "answer" ? questionKeyOf(situation) : void 0;
  const stoppedTurn = turn?.ending?.kind === "completed" ? Math.min(job.leadTurn, turn.number) : trouble.turn;
  const subject = planned.code === "in-background" ? `job-${job.startedAt}` : question ?? stoppedTurn;
  const name = `${need ?? standing}:${subject}`;
  const isAtRest = need === "gave-up" || planned.code === "in-background";
  const tried = planned.code === "too-old" ? NO_RESCUES : rescues;
  return { ...known, stop: isAtRest ? withContinues(name, tried) : name, stoppedAt: question ? at : trouble.at };
}

// src/core/fallback/logged.ts
var isAwayInLog = ({ header, moved, route }) => !header.subagent && !!moved && isSameRoute(moved.to, route);
function awayInLog(history, profile) {
  const { moved, stint, turn } = history;
  if (!moved || !isAwayInLog(history)) return void 0;
  const { at, ...move } = moved;
  return { ...move, profile, since: at, stoppedAt: at, turn: turn?.number ?? 0, stintAt: stint?.previousAt };
}
function withLoggedMove(note, history, profile) {
  const [noted, logged] = [note.fallback, awayInLog(history, profile)];
  const isStale2 = !!noted && !!logged && logged.since > noted.since && !isSameRoute(logged.to, noted.to);
  const away = isStale2 ? logged : noted ?? logged;
  if (!away) return note;
  return { ...note, fallback: isSameRoute(away.to, history.recalled) ? { ...away, profile } : away };
}

// src/core/fallback/steered.ts
function steered(situation) {
  const noted = awayOf(situation);
  if (!noted) return situation;
  const { history, settings } = situation;
  const back = settings.dryRun ? noted.back : whyGoBack(situation, noted);
  const away = { ...noted, back };
  const route = back ? bareRoute(away.home) : away.to;
  const routing = { ...situation.routing, away };
  const isPicked = hasNewRoute(history) && !isSameRoute(away.to, history.route);
  if (isPicked || isSameRoute(route, history.route)) return { ...situation, routing };
  const hasTried = back === noted.back && !!history.turn?.ending && history.turn.number > away.turn;
  return { ...situation, routing, history: withRoute(history, route, !hasTried) };
}

// src/log/size.ts
import { getHeapStatistics } from "node:v8";
var BYTES_AN_EVENT = 100;
var HEAP_SHARE = 1 / 16;
var LARGEST = 128 * MIB;
var sizeOf = (textBytes, events) => textBytes + events * BYTES_AN_EVENT;
var SIZE_LIMIT = Math.min(getHeapStatistics().heap_size_limit * HEAP_SHARE, LARGEST);

// src/core/history/unlogged-wait.ts
function askingNote({ turn }, asked2, { asking }) {
  if (!turn || turn.reloaded) return asking;
  const isUnlogged = !!asked2 && !turn.ending && turn.openCalls.length > 0 && turn.waits.length === 0;
  return isUnlogged ? { turn: turn.number, wait: { kind: "question", ...asked2, stepAt: turn.stepAt } } : void 0;
}
function withAsking(history, { asking }) {
  const { turn } = history;
  if (!turn || asking?.turn !== turn.number || !isCutOff(turn)) return history;
  return { ...history, turn: { ...turn, waits: [...turn.waits, asking.wait] } };
}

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
  swallowedIds,
  LIMITS,
  MOST_LOST_ATTEMPTS,
  overtakesOwed,
  queueTaskOf,
  isReply,
  isDue,
  hasWorkNow,
  stoppageOf,
  wouldContinueRearm,
  dueOf,
  unlessHopeless,
  planOfRunning,
  plan,
  tokensAway,
  fallbackStatus,
  inTokens,
  describeFallback,
  describePlan,
  questionKeyOf,
  statusOf,
  bareStatus,
  unreadableStatus,
  projectOf,
  withContinues,
  entryOf,
  marksOnDisk,
  Attempts,
  Owners,
  isAwayInLog,
  withLoggedMove,
  steered,
  sizeOf,
  SIZE_LIMIT,
  askingNote,
  withAsking,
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
  readLog
};
