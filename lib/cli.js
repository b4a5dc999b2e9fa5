#!/usr/bin/env node
import {
  DEFAULT_PROFILE,
  readConfig
} from "./chunk-NUMZILTR.js";
import {
  EXIT_GRACE_S,
  NOT_KEPT_AWAKE,
  RESTART_DELAY_S,
  canKeepAwake,
  commandOn,
  throughShell
} from "./chunk-JNE6TQEX.js";
import {
  jsonOf
} from "./chunk-C2GS6TJC.js";
import {
  UserError,
  cut,
  paint,
  paragraph,
  print,
  printJson,
  printable,
  screenWidth,
  warn,
  withProgress
} from "./chunk-HGEMNFY3.js";
import {
  Attempts,
  Owners,
  SIZE_LIMIT,
  describeFallback,
  describePlan,
  fallbackStatus,
  marksOnDisk,
  plan,
  projectOf,
  readLog,
  statusOf,
  steered,
  withAsking,
  withLoggedMove
} from "./chunk-J2O5A3DO.js";
import {
  defaultHome,
  listLogs,
  movedToSqlite
} from "./chunk-N54W4ESN.js";
import {
  Notes,
  watchProcesses
} from "./chunk-VLW3ZVRN.js";
import {
  SAY,
  describeJob,
  describeRescues,
  describeStatus,
  duration,
  endingOf,
  joined,
  package_default,
  recordsOnDisk,
  timeOfDay,
  titleOf
} from "./chunk-OP4AJZ4C.js";
import {
  REMEDIES,
  TOKEN_BUDGET,
  describeFailure,
  foldEvent,
  guardsFor,
  guardsOf,
  isCancelled,
  isFinished,
  isFromPerson,
  isTruncation,
  mayBeShutdown,
  queuedIn,
  startHistory,
  stateOf,
  stateOfTurn,
  stopOf,
  summaryOf,
  waitOf,
  withAbort
} from "./chunk-TCHIJIGI.js";
import {
  UNKNOWN_HEALTH,
  actsFrom,
  inWords,
  localTime,
  optionsOn,
  routeName,
  routesOfInterest,
  withoutFuture
} from "./chunk-V67W4AES.js";
import {
  explained
} from "./chunk-6Z4LM3LE.js";
import {
  oneLine
} from "./chunk-TNXVC7GG.js";
import {
  UnreadableLog
} from "./chunk-6RFDGFXS.js";
import {
  HOUR,
  MINUTE,
  SECOND
} from "./chunk-J7EPWI3D.js";
import {
  PLUGIN_NAME,
  isInherited
} from "./chunk-OSF3N2RZ.js";
import "./chunk-WC3IDWLI.js";
import {
  readDuration
} from "./chunk-EH7HFL5E.js";
import "./chunk-MLKGABMK.js";

// src/cli/index.ts
import { Command, Option } from "commander";

// src/cli/choose.ts
import { existsSync as existsSync2 } from "node:fs";

// src/cli/home.ts
import { existsSync } from "node:fs";
import { dirname, join as join2, resolve } from "node:path";

// src/cli/dsh/archive.ts
import { join } from "node:path";
import { z } from "zod";
var workspaces = z.object({ global: z.object({ archivedSessionIds: z.array(z.string()) }) });
function archivedIn(home) {
  const { data } = workspaces.safeParse(jsonOf(join(home, "storages", "workspace.json")));
  return new Set(data?.global.archivedSessionIds);
}

// src/cli/home.ts
async function openHome(profile) {
  const folder2 = defaultHome();
  const ownState = join2(folder2, PLUGIN_NAME);
  const records = recordsOnDisk(ownState, warn, { readOnly: true });
  const notes = new Notes(records, marksOnDisk(ownState, { readOnly: true }));
  const config = await readConfig(folder2, profile);
  const processes = watchProcesses(ownState);
  return {
    store: join2(folder2, "sessions"),
    profile,
    ...config,
    notes,
    sessionNotes: new Map(notes.sessions().map((note) => [note.session, note])),
    onSince: notes.onSince(profile, optionsOn(config.settings), Date.now()),
    archived: archivedIn(folder2),
    owners: new Owners(records, processes, Date.now),
    attempts: new Attempts(records, processes)
  };
}
function findLogs(paths) {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== void 0) throw new UserError(`${missing} does not exist`);
  const logs = [...new Map(paths.flatMap(listLogs).map((log) => [log.path, log])).values()];
  const roots = [...paths.map((path) => resolve(path)), ...logs.map(({ path }) => dirname(dirname(dirname(path))))];
  for (const root of [...new Set(roots)].filter(movedToSqlite)) {
    warn(`${root} has moved to SQLite, so its log files may be stale. Use /autoresume in DSH for a session's state`);
  }
  return logs;
}
function storedLogs({ store }) {
  if (existsSync(store)) return findLogs([store]);
  throw new UserError(
    `there is no session store at ${store}, so no job has run in this home. Set DSH_HOME if DSH uses another`
  );
}

// src/cli/choose.ts
var IDS_SHOWN = 5;
var SHORT_ID = 8;
function only(logs, none, several) {
  const [first, second] = logs;
  if (!first) throw new UserError(none);
  if (!second) return first;
  const sameId = logs.every(({ id }) => id === first.id);
  const names = logs.slice(0, IDS_SHOWN).map(({ id, path }) => sameId ? path : id);
  throw new UserError(`${several} ${logs.length} sessions: ${names.join(", ")}${logs[IDS_SHOWN] ? ", \u2026" : ""}`);
}
function chooseLog(target, home) {
  if (existsSync2(target) || /[/\\]|\.(jsonl|zstd)$/.test(target)) {
    return only(findLogs([target]), `there is no session log in ${target}`, `${target} holds`);
  }
  const logs = storedLogs(home);
  const exact = logs.filter(({ id }) => id === target);
  const started = logs.filter(({ id }) => id.startsWith(target) || id.startsWith(`session-${target}`));
  const none = `no session in ${home.store} has an id that starts with "${target}"`;
  return only(exact.length > 0 ? exact : started, none, `"${target}" is ambiguous. It starts the ids of`);
}
function shortener(ids) {
  const bare = (id) => id.replace(/^session-/, "");
  const sharers = /* @__PURE__ */ new Map();
  for (const id of new Set(ids)) {
    const start = bare(id).slice(0, SHORT_ID);
    sharers.set(start, (sharers.get(start) ?? 0) + 1);
  }
  return (id) => {
    const start = bare(id).slice(0, SHORT_ID);
    return bare(id).length > SHORT_ID && sharers.get(start) === 1 ? start : id;
  };
}

// src/cli/explain.ts
import { existsSync as existsSync3 } from "node:fs";

// src/cli/standing.ts
function asItStands(stored, held) {
  const { history, note, host } = stored;
  const { turn, job, person } = history;
  const session = held ? { loaded: true, running: !!turn && !turn.ending, background: job.background[0] && "command" } : {};
  if (stored.access.archived) {
    const situation2 = { ...stored, session };
    const planned2 = plan(situation2);
    const stands = planned2.code === "completed" || planned2.code === "running";
    return { situation: situation2, planned: stands ? planned2 : { state: planned2.state, code: "archived", action: "none" } };
  }
  if (!(note.ran ? note.ran.headless : person?.headless && !history.header.subagent)) {
    const situation2 = { ...stored, session };
    return { situation: situation2, planned: plan(situation2) };
  }
  const ran = { profile: host.profile, turn: turn?.number ?? 0, headless: true };
  const situation = { ...stored, session, note: { ...note, ran }, host: { ...host, headless: true } };
  const planned = plan(situation);
  const { state, code, detail } = planned;
  return { situation, planned: held ? planned : { state, code, detail, action: "none" } };
}

// src/cli/inspect.ts
var TORN = "the log's end is incomplete, and is left out";
var RUNNING = { state: "running", code: "running" };
async function inspect(log, home, now, watch) {
  const { settings, notes, sessionNotes, owners, attempts, profile, onSince } = home;
  const caveats = [];
  let size = 0;
  function step(before, event) {
    const after = foldEvent(before, event, settings);
    watch?.(event, after);
    return after;
  }
  const reading = readLog(log.path, startHistory, step, void 0, (extent) => {
    size = extent.size;
    if (extent.torn) caveats.push(TORN);
  });
  const logged = await reading.catch((error) => error);
  if (logged instanceof UnreadableLog) {
    const code = "unreadable";
    const reason = inWords({ code, detail: logged.message });
    return { summary: { id: log.id, state: code, code, reason, activeAt: Math.round(log.mtimeMs) } };
  }
  const { id, createdAt } = logged.header;
  const note = withLoggedMove(sessionNotes.get(id) ?? { session: id }, logged, profile);
  const history = withAsking(withAbort(logged, note.aborted), note);
  const held = await owners.isHeldElsewhere(id);
  const isRunning = held && !!history.turn && !history.turn.ending;
  const stored = stateOf(history, settings, note);
  const found = isRunning && !stored.wait ? RUNNING : stored;
  const archived = home.archived.has(id);
  const access = { archived, size: { bytes: size, limit: SIZE_LIMIT }, lostWakes: await attempts.lost(id, "wake") };
  const host = { process: "cli", profile, readyAt: now, onSince };
  const routes = routesOfInterest({ history, settings }, note).map((route) => ({
    route,
    health: withoutFuture(notes.route(route) ?? UNKNOWN_HEALTH, now)
  }));
  const situation = steered({ history, settings, now, note, host, session: {}, access, routing: { routes } });
  const activeAt = history.turn?.activeAt ?? createdAt;
  return {
    summary: { id, state: found.state, code: found.code, reason: inWords(found), activeAt },
    judged: {
      history,
      note,
      situation,
      planned: isRunning || archived || note.ran?.headless ? asItStands(situation, held).planned : plan(situation),
      fallback: fallbackStatus(situation),
      caveats
    }
  };
}

// src/cli/timeline.ts
var TURNS_KEPT = 6;
function describeEnding(ending) {
  if (ending.kind === "error") return `failed: ${describeFailure(ending.failure)}`;
  if (ending.kind === "aborted") return `aborted by ${oneLine(ending.by)}`;
  return ending.kind === "other" ? oneLine(ending.name) : ending.kind;
}
function followTurns(turns, event, history) {
  if (isInherited(event, history.header)) turns.length = 0;
  else if (event.type === "turn-start") {
    const { turn, time: startedAt } = event;
    turns.push({ turn, startedAt, from: [], steps: 0, toolCalls: 0, output: false, ending: "open" });
    if (turns.length > TURNS_KEPT) turns.shift();
  }
  const last = turns.at(-1);
  if (!last) return;
  if (event.type === "message" && !last.from.includes(event.message.from)) last.from.push(event.message.from);
  if (event.type === "step-start") last.steps++;
  if (event.type === "tool-call") last.toolCalls++;
  if (event.type === "turn-end") last.ending = describeEnding(event.ending);
  if (history.turn?.number === last.turn) last.output = history.turn.output;
}

// src/cli/explain.ts
function remarksOn({ history, note, planned, caveats }, home) {
  const { goal, header, todos } = history;
  const noProject = planned.action !== "none" && header.cwd !== void 0 && !existsSync3(header.cwd);
  const queued = queuedIn(history.inbox).filter(isFromPerson).length;
  return [
    ...caveats,
    home.disabled && "the plugin is disabled in this profile, so it does nothing",
    home.settings.dryRun && "dryRun is on, so the plugin only logs its plan",
    !home.settings.scanMode && "scanMode is off, so the plugin serves this session only while it is loaded",
    noProject && "the project folder is missing on this machine, and a host here would wait for it",
    history.stays && "the fallback is off for this session",
    goal && `the goal is ${oneLine(goal.phase)}, with ${goal.rounds} of its rounds started`,
    todos && `todos that are open: ${todos.open}`,
    queued > 0 && `queued messages from a person: ${queued}`,
    note.exit && `the host was shut down during turn ${note.exit.turn}`,
    note.dropped && `queued messages kept from a shutdown: ${note.dropped.messages.length}`
  ].filter((remark) => typeof remark === "string");
}
function guardCounts({ history, note }, { settings }) {
  const { stop } = stateOfTurn(history, settings, note);
  const unfinished = stop && (!isFinished(stop) || stop.noAnswer || stop.todos) ? stop : void 0;
  const binding = unfinished ? guardsFor(unfinished) : [];
  const bounded = guardsOf(REMEDIES).filter((guard) => guard.limit(settings) < Infinity);
  return bounded.map((guard) => ({
    guard: guard.name,
    count: guard.count(history.job.counts, settings, guard === TOKEN_BUDGET ? stop : unfinished),
    limit: guard.limit(settings),
    applies: binding.includes(guard)
  }));
}
var INTERNAL = {
  remedy: void 0,
  queue: void 0,
  need: void 0,
  retryAt: void 0,
  ageLimit: void 0,
  watch: void 0,
  move: void 0
};
async function explain(log, home) {
  const now = Date.now();
  const turns = [];
  const { summary, judged } = await inspect(log, home, now, (event, history2) => followTurns(turns, event, history2));
  if (!judged) return summary;
  const { history, planned, fallback } = judged;
  const { header, route, turn } = history;
  const failure = turn?.failure;
  return {
    ...summary,
    format: header.version,
    route: route && routeName(route),
    fallback,
    turns,
    failure: failure && turn?.ending?.kind === "error" ? { ...explained(failure), text: describeFailure(turn.ending.failure) } : void 0,
    guards: guardCounts(judged, home),
    plan: { ...planned, ...INTERNAL, text: describePlan(planned, now) },
    remarks: remarksOn(judged, home)
  };
}

// src/cli/table.ts
import stringWidth from "string-width";
function table(rows) {
  const measured = rows.map(
    (row) => row.map((cell, column) => {
      const text = printable(typeof cell === "string" ? cell : cell.text);
      const shown = typeof cell === "string" ? text : paint(cell.style, text);
      return { shown, width: column === row.length - 1 ? void 0 : stringWidth(text) };
    })
  );
  const widths = [];
  for (const row of measured) row.forEach(({ width = 0 }, at) => widths[at] = Math.max(widths[at] ?? 0, width));
  return measured.map(
    (row) => row.map(({ shown, width }, at) => shown + " ".repeat(width === void 0 ? 0 : widths[at] - width)).join("  ")
  );
}

// src/cli/explain-text.ts
var COUNTED = new Map(guardsOf(REMEDIES).map(({ name, counted: counted3 }) => [name, counted3]));
var SENDERS = [
  ["person", "a person"],
  ["us", "a continue"],
  ["goal", "a goal round"],
  ["report", "a command or subagent"],
  ["other", "the host or a plugin"]
];
var counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
function turnCells({ turn, startedAt, from, steps, toolCalls, output, ending }) {
  const sender = SENDERS.find(([kind]) => from.includes(kind))?.[1] ?? "no message";
  const work = output ? `${counted(steps, "step")}, ${counted(toolCalls, "tool call")}` : "no output";
  return [String(turn), localTime(startedAt), sender, work, ending];
}
function guardCells({ guard, count, limit, applies }) {
  return [guard, `${count} of ${limit}`, `${COUNTED.get(guard)}${applies && count >= limit ? " (tripped)" : ""}`];
}
function failureRows(failure) {
  if (!failure) return [];
  const { text, rule, retryAfterMs, resetAt } = failure;
  const rows = [
    ["Failure", text],
    ["Class", failure.class],
    ["Rule", rule]
  ];
  if (retryAfterMs !== void 0) rows.push(["Stated delay", `${retryAfterMs / SECOND} s`]);
  if (resetAt !== void 0) rows.push(["Stated reset", localTime(resetAt)]);
  return rows;
}
var section = (title, rows) => rows.length === 0 ? [] : ["", paint("bold", title), ...table(rows).map((line) => `  ${line}`)];
function explanationLines(found) {
  const head = [
    ["Session", found.id],
    ["State", found.state],
    ["Reason", found.reason]
  ];
  if (found.format === void 0) return table(head);
  const { plan: plan2, remarks, route, fallback, format } = found;
  const why = plan2.code === found.code ? "" : `: ${plan2.text}`;
  return [
    ...table([
      ...head,
      ["Plan", plan2.action === "none" ? `do nothing${why}` : plan2.text],
      ...remarks.map((remark) => ["Note", remark]),
      ["Model", route ?? "none yet"],
      ...(fallback ? describeFallback(fallback) : []).map((line, index) => [index ? "" : "Fallback", line]),
      ["Format", String(format)]
    ]),
    ...section("Last turns", found.turns.map(turnCells)),
    ...section("Last failure", failureRows(found.failure)),
    ...section("Guards", found.guards.map(guardCells))
  ];
}

// src/cli/since.ts
import { InvalidArgumentError } from "commander";
function parseSince(text) {
  const ms = readDuration(text);
  if (ms) return ms;
  throw new InvalidArgumentError('Give a length of time with its unit, such as 12h, "30 min" or "2 days".');
}
var writtenSince = (logs, from) => logs.filter(({ mtimeMs }) => mtimeMs === 0 || mtimeMs >= from);

// src/cli/report/outcome.ts
var say = SAY.en;
function whileProbing({ code, next, resetAt = 0 }, now) {
  const resets = resetAt > now && say("resets", { time: timeOfDay(say, resetAt, { now, inOwnZone: true }) });
  return joined(say, resets, next ?? say(code === "fallback-wait" ? "ends.fallback-wait" : "ends.provider"));
}
function whatFollows(situation, status, dueAt, { held, disabled }) {
  const { now, settings } = situation;
  if (disabled) return "The plugin is disabled in this profile, so nothing is sent.";
  if (settings.dryRun) return say("cause.dry-run");
  const isProbing = status.action === "probe";
  if (!held && !isProbing && dueAt <= actsFrom(situation)) return "Start DSH, and the work goes on.";
  const planned = isProbing ? whileProbing(status, now) : describeStatus(say, status, { now, inOwnZone: true }).next;
  return joined(say, planned, !held && "DSH has to be running for that.");
}
function outcomeOf(situation, planned, status, hosting) {
  const { cause, next } = describeStatus(say, status, { now: situation.now, inOwnZone: true });
  const isPlanned = planned.action !== "none";
  return {
    standing: hosting.disabled && status.standing === "waiting" ? "left-alone" : status.standing,
    ending: status.ending,
    code: status.code,
    outcome: cause,
    // After a completed turn the detail is the open todos, which the sentence has already.
    detail: status.state === "completed" ? void 0 : status.detail,
    next: isPlanned ? whatFollows(situation, status, planned.dueAt, hosting) : next
  };
}

// src/cli/report/rescues.ts
var MOVED = /This session has moved from (\S+) to (\S+): /;
var isContinue = (before, after) => after.job.rescues.continues > before.job.rescues.continues;
var isRescue = (event, before, after) => isContinue(before, after) || event.type === "compaction" && after.job.counts.continues.length > before.job.counts.continues.length;
var RescueLog = class {
  #deeds = [];
  /** Each runs from the first rescue of a job until the next job. */
  #spans = [];
  #away;
  follow(event, before, after) {
    const { time: at } = event;
    const { rescuedSince, rescues } = after.job;
    const last = this.#spans.at(-1);
    if (last?.to === Infinity && rescuedSince === void 0) last.to = at;
    if (last?.to !== Infinity && isRescue(event, before, after)) this.#spans.push({ from: at, to: Infinity });
    if (isContinue(before, after)) this.#deeds.push({ kind: "continues", at });
    if (rescues.compactions > before.job.rescues.compactions) this.#deeds.push({ kind: "compactions", at });
    if (event.type === "message" && this.#leavesHome(event.message.text)) this.#deeds.push({ kind: "moves", at });
  }
  since(from) {
    const rescues = { continues: 0, compactions: 0, moves: 0 };
    for (const { kind, at } of this.#deeds) if (at >= from) rescues[kind]++;
    return rescues;
  }
  /** Whether the work of that moment was going on because of a rescue. */
  covers(at) {
    return this.#spans.some(({ from, to }) => from <= at && at < to);
  }
  /** The way back to the session's own model is told in the same words. */
  #leavesHome(text = "") {
    const [told, from, to] = MOVED.exec(text) ?? [];
    if (!told) return false;
    const home = this.#away?.on === from ? this.#away?.home : from;
    this.#away = { home, on: to };
    return to !== home;
  }
};

// src/cli/report/stops.ts
var PROMPT_REPLY_MS = MINUTE;
function kindOf({ ending, failure }) {
  if (ending.kind === "interrupted" || ending.kind === "aborted" && ending.by === "disposed") return "restart";
  if (ending.kind === "error" && ending.failure.code === "STALLED") return "stalled";
  return isTruncation(ending) ? "truncated" : failure?.cause ?? failure?.class ?? "other";
}
var Stops = class {
  #all = [];
  #note;
  /** The last turn completed. That is a stop only if the job proves to have needed more. */
  #completed;
  #outputAt = 0;
  #isTurnOpen = false;
  constructor(note) {
    this.#note = note;
  }
  follow(event, before, after) {
    const { turn } = after;
    const wasOpen = before.turn && !before.turn.ending ? before.turn : void 0;
    this.#isTurnOpen = !!turn && !turn.ending;
    if (isRescue(event, before, after)) this.#stopAfterCompletion("restart");
    if (event.type === "output") this.#outputAt = event.time;
    if (event.type === "command" && event.word === "cancel") this.#close(event.time);
    if (!turn || !wasOpen) return;
    if (event.type === "turn-start") return this.#close(wasOpen.activeAt);
    if (turn.number !== wasOpen.number) return;
    if (turn.ending) return this.#turnStopped(withAbort(after, this.#note.aborted));
    if (event.type === "answer" && !event.empty && !event.interrupted) this.#wentOn(turn);
    const [wait] = turn.waits;
    if (wait && wasOpen.waits.length === 0) this.#open(wait.kind, event.time);
    if (!wait && wasOpen.waits.length > 0) this.#replied(event.time);
  }
  /** Call it once, after the last event. */
  finish(history, { state, standing, code, action }) {
    const { turn } = history;
    if (state === "running") {
      if (turn?.output && turn.waits.length === 0) this.#wentOn(turn);
      return this.#all;
    }
    if (this.#isTurnOpen) this.#turnStopped(history);
    const needsMore = (standing === "waiting" || standing === "needs-you") && !["completed", "answered"].includes(code);
    if (needsMore) this.#stopAfterCompletion(action === "none" ? "other" : "restart");
    return this.#all;
  }
  #turnStopped(history) {
    const { turn } = history;
    if (!turn) return;
    const stop = stopOf(history, turn, this.#note);
    const at = Math.max(turn.activeAt, this.#outputAt);
    if (stop.ending.kind === "aborted" && stop.ending.by === "user") return this.#close(at);
    const wait = waitOf(turn, this.#note) ?? (mayBeShutdown(turn.ending) ? turn.waits[0] : void 0);
    if (!wait && isFinished(stop)) {
      this.#completed = { at, kind: stop.noAnswer ? "no-answer" : stop.todos && "open-todos" };
      return this.#close(at);
    }
    this.#open(wait?.kind ?? kindOf(stop), at);
    if (isCancelled(turn, this.#note)) this.#close(at);
  }
  #stopAfterCompletion(otherwise) {
    if (this.#completed) this.#open(this.#completed.kind ?? otherwise, this.#completed.at);
  }
  /** From the start of the request, since later formats log nothing of an answer until it is whole. */
  #wentOn({ stepAt, activeAt }) {
    this.#completed = void 0;
    this.#close(stepAt ?? activeAt);
  }
  #replied(at) {
    const wait = this.#lasting();
    if (wait && at - wait.from < PROMPT_REPLY_MS) this.#all.pop();
    else this.#close(at);
  }
  #lasting() {
    const last = this.#all.at(-1);
    return last?.to === void 0 ? last : void 0;
  }
  /** A retry that fails as before is no new stop. */
  #open(kind, from) {
    this.#completed = void 0;
    if (this.#lasting()?.kind === kind) return;
    this.#close(from);
    this.#all.push({ kind, from });
  }
  #close(at) {
    const lasting = this.#lasting();
    if (lasting) lasting.to = Math.max(lasting.from, at);
  }
};

// src/cli/report/account.ts
async function accountOf(log, home, from, now) {
  const start = (id) => ({
    stops: new Stops(home.sessionNotes.get(id) ?? { session: id }),
    rescues: new RescueLog(),
    usage: []
  });
  let followers;
  let last;
  function follow(event, after) {
    const before = last ?? startHistory(after.header);
    last = after;
    if (isInherited(event, after.header)) return void (followers = void 0);
    followers ??= start(after.header.id);
    followers.stops.follow(event, before, after);
    followers.rescues.follow(event, before, after);
    if ("tokens" in event && event.time >= from) followers.usage.push({ at: event.time, tokens: event.tokens });
  }
  const { summary, judged } = await inspect(log, home, now, follow);
  if (!judged) return { id: log.id, path: log.path, reason: summary.reason };
  const { history } = judged;
  const { header, title, turn } = history;
  const held = await home.owners.isHeldElsewhere(header.id);
  const { situation, planned } = asItStands(judged.situation, held);
  const status = statusOf(situation, planned);
  const { stops, rescues, usage } = followers ?? start(header.id);
  return {
    header,
    title,
    project: projectOf(header),
    activeAt: turn?.activeAt,
    outcome: outcomeOf(situation, planned, status, { held, disabled: home.disabled }),
    latest: summaryOf(situation),
    standstills: stops.finish(history, status),
    rescues,
    usage
  };
}

// src/cli/report/figures.ts
var sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);
function added(counts) {
  const all = {};
  for (const [kind, count] of counts.flatMap((each) => Object.entries(each))) all[kind] = (all[kind] ?? 0) + count;
  return all;
}
function figuresOf(job, subagents, from, now) {
  const stops = job.standstills.filter(({ to = now }) => to >= from);
  const usage = [job, ...subagents].flatMap((account) => account.usage);
  return {
    stops: stops.length,
    stopKinds: added(stops.map(({ kind }) => ({ [kind]: 1 }))),
    rescues: job.rescues.since(from),
    stoodStillMs: sum(stops, (stop) => Math.max(0, Math.min(stop.to ?? now, now) - Math.max(stop.from, from))),
    tokens: sum(usage, ({ at, tokens }) => job.rescues.covers(at) ? tokens : 0)
  };
}
var totalOf = (jobs) => ({
  stops: sum(jobs, ({ stops }) => stops),
  stopKinds: added(jobs.map(({ stopKinds }) => stopKinds)),
  rescues: {
    continues: sum(jobs, ({ rescues }) => rescues.continues),
    compactions: sum(jobs, ({ rescues }) => rescues.compactions),
    moves: sum(jobs, ({ rescues }) => rescues.moves)
  },
  stoodStillMs: sum(jobs, ({ stoodStillMs }) => stoodStillMs),
  tokens: sum(jobs, ({ tokens }) => tokens)
});

// src/cli/report/report.ts
var STANDINGS = ["needs-you", "waiting", "running", "finished", "left-alone"];
var parentOf = ({ header }) => header.subagent ? header.parent : void 0;
async function readAll(home, from, now) {
  const stored = storedLogs(home);
  const byId = new Map(stored.map((log) => [log.id, log]));
  const logs = new Set(writtenSince(stored, from));
  const read = [];
  await withProgress(logs.size, async (step) => {
    const counted3 = logs.size;
    for (const log of logs) {
      const account = await accountOf(log, home, from, now);
      if (read.push(account) <= counted3) step();
      const parent = "header" in account && byId.get(parentOf(account) ?? "");
      if (parent) logs.add(parent);
    }
  });
  return read;
}
function toJobs(accounts, from, now) {
  const children = /* @__PURE__ */ new Map();
  for (const account of accounts.filter(({ header }) => header.subagent)) {
    children.set(parentOf(account), [...children.get(parentOf(account)) ?? [], account]);
  }
  return accounts.flatMap((job) => {
    const { header, title, project, outcome, latest } = job;
    if (header.subagent || job.activeAt === void 0) return [];
    const subagents = new Set(children.get(header.id));
    for (const subagent of subagents) children.get(subagent.header.id)?.forEach((below) => subagents.add(below));
    const activeAt = [...subagents].reduce((last, { activeAt: activeAt2 = 0 }) => Math.max(last, activeAt2), job.activeAt);
    if (activeAt < from) return [];
    return { id: header.id, title, project, activeAt, ...outcome, latest, ...figuresOf(job, [...subagents], from, now) };
  });
}
async function report(home, sinceMs) {
  const now = Date.now();
  const from = Math.max(0, Math.round(now - sinceMs));
  const read = await readAll(home, from, now);
  const accounts = read.filter((each) => "header" in each);
  const jobs = toJobs(accounts, from, now);
  jobs.sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) || b.activeAt - a.activeAt);
  const standings = STANDINGS.map((name) => [name, jobs.filter(({ standing }) => standing === name).length]);
  const rescued = jobs.filter(({ rescues }) => Object.values(rescues).some(Boolean)).length;
  return {
    from,
    to: now,
    jobs,
    unreadable: read.filter((each) => "reason" in each),
    totals: { jobs: jobs.length, standings: Object.fromEntries(standings), rescued, ...totalOf(jobs) }
  };
}

// src/cli/report/text.ts
var say2 = SAY.en;
var GROUPS = {
  "needs-you": { name: say2("standing.needs-you"), style: "red" },
  waiting: { name: say2("standing.waiting"), style: "yellow" },
  running: { name: say2("standing.running"), style: "cyan" },
  finished: { name: "Finished", style: "green" },
  "left-alone": { name: "Left alone", style: "dim" }
};
var STOPS = {
  restart: "restart",
  transient: "provider failure",
  "rate-limit": "rate limit",
  "quota-window": "used-up quota",
  balance: "empty balance",
  credential: "key problem",
  context: "context overflow",
  unrecognised: "unknown failure",
  permanent: "lasting failure",
  stalled: "stall",
  truncated: "cut-short answer",
  "no-answer": "missing answer",
  "open-todos": "unfinished todo list",
  question: "question",
  "plan-review": "plan review",
  approval: "approval",
  other: "early end"
};
var counted2 = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
function describeFigures({ stops, stopKinds, rescues, stoodStillMs, tokens }) {
  const kinds = Object.entries(stopKinds).map(([kind, count]) => counted2(count, STOPS[kind]));
  const did = describeRescues(say2, rescues);
  return joined(
    say2,
    stops > 0 && `${counted2(stops, "stop")}: ${kinds.join(", ")}. Stood still for ${duration(say2, stoodStillMs)}.`,
    did,
    (!!did || tokens > 0) && `Tokens since the first continue: ${tokens.toLocaleString("en")}.`
  );
}
function jobLines(job, width) {
  const { id, title, project, ending, outcome, detail, next, latest } = job;
  const name = titleOf(say2, id, title) + (project ? ` [${project}]` : "");
  const heading = ending && ending !== "finished" ? `${name}: ${endingOf(say2, ending)}` : name;
  const answer = latest.answer?.split("\n").map((line) => `> ${line}`) ?? [];
  const below = [joined(say2, outcome, next), detail, ...answer, describeJob(say2, latest), describeFigures(job), id];
  return [
    ...paragraph(heading, 2, width).map((line) => paint("bold", line)),
    ...below.flatMap((text) => text ? paragraph(text, 4, width) : [])
  ];
}
var section2 = (heading, style, lines) => lines.length === 0 ? [] : ["", paint(style, heading), ...lines];
function reportLines({ from, to, jobs, unreadable, totals }, width) {
  const since = from > 0 ? ` since ${timeOfDay(say2, from, { now: to, inOwnZone: true })}` : "";
  const groups = STANDINGS.map((name) => ({ ...GROUPS[name], jobs: jobs.filter(({ standing }) => standing === name) }));
  const summary = joined(
    say2,
    `${jobs.length > 0 ? counted2(jobs.length, "job") : "No jobs"}${since}.`,
    ...groups.map(({ name, jobs: { length } }) => length > 0 && `${name}: ${length}.`),
    unreadable.length > 0 && `${counted2(unreadable.length, "log")} cannot be read.`
  );
  const rescued = `Rescued ${totals.rescued} of ${counted2(totals.jobs, "job")}.`;
  const total = totals.stops + totals.tokens > 0 ? `${rescued} ${describeFigures(totals)}` : "No stops.";
  const damaged = unreadable.flatMap(({ id, reason }) => [...paragraph(id, 2, width), ...paragraph(reason, 4, width)]);
  return [
    ...paragraph(summary, 0, width),
    ...groups.flatMap(({ name, style, jobs: members }) => {
      const lines = members.flatMap((job) => jobLines(job, width));
      return section2(name, style, lines);
    }),
    ...section2("Cannot be read", "red", damaged),
    ...section2("In all", "bold", jobs.length > 0 ? paragraph(total, 2, width) : [])
  ];
}

// src/cli/scan-text.ts
import stringWidth2 from "string-width";
var STATES = {
  interrupted: "yellow",
  "network-stopped": "yellow",
  "pending-input": "cyan",
  unreadable: "red",
  running: "green",
  settled: "dim",
  completed: "green"
};
var HEADING = ["STATE", "AGE", "SESSION", "PROJECT", "TITLE", "REASON"].map((text) => ({ text, style: "bold" }));
var GAP = 2;
var [PROJECT, TITLE] = [3, 4];
var UNITS = [
  ["d", 24 * HOUR],
  ["h", HOUR],
  ["m", MINUTE]
];
function shortAge(ms) {
  const [unit, length] = UNITS.find(([, length2]) => ms >= length2) ?? ["s", SECOND];
  return `${Math.floor(ms / length)}${unit}`;
}
var projectOf2 = ({ cwd = "" }) => printable(cwd.split(/[/\\]/).findLast(Boolean) ?? "-");
var titleOf2 = ({ title }) => printable(title || "-");
var reasonOf = ({ reason, remarks }) => [reason, ...remarks].join("; ");
var startCells = ({ state, ageMs, id }) => [{ text: state, style: STATES[state] }, shortAge(ageMs), id];
var widest = (texts) => texts.reduce((most, text) => Math.max(most, stringWidth2(text)), 0);
var oneLineEach = (rows) => table([HEADING, ...rows.map((row) => [...startCells(row), projectOf2(row), titleOf2(row), reasonOf(row)])]);
function stacked(rows, width) {
  const room = width - widest(table([HEADING.slice(0, PROJECT), ...rows.map(startCells)])) - 2 * GAP;
  const forProject = Math.max("PROJECT".length, Math.min(widest(rows.map(projectOf2)), Math.floor(room / 3)));
  const hasProject = room - forProject >= forProject;
  const forTitle = Math.max("TITLE".length, hasProject ? room - forProject : room + GAP);
  const columns = (cells2) => cells2.filter((_, at) => at <= TITLE && (hasProject || at !== PROJECT));
  const cells = rows.map((row) => [...startCells(row), cut(projectOf2(row), forProject), cut(titleOf2(row), forTitle)]);
  return table([HEADING, ...cells].map(columns)).flatMap((line, at) => {
    const row = rows[at - 1];
    const isPlain = !row || row.code === "completed" && row.remarks.length === 0;
    return isPlain ? [line] : [line, ...paragraph(reasonOf(row), GAP, width).map((part) => paint("dim", part))];
  });
}
function scanLines(rows, width, knownIds) {
  const fits = (lines2) => width === Infinity || lines2.every((line) => stringWidth2(line) <= width);
  const whole = oneLineEach(rows);
  if (fits(whole)) return whole;
  const shorten = shortener(knownIds());
  const shortened = rows.map((row) => ({ ...row, id: shorten(row.id) }));
  const lines = oneLineEach(shortened);
  return fits(lines) ? lines : stacked(shortened, width);
}

// src/cli/scan.ts
var ORDER = Object.keys(STATES);
async function toRow(log, home, now) {
  const { summary, judged } = await inspect(log, home, now);
  const { history, planned, caveats = [] } = judged ?? {};
  const declined = planned?.action === "none" && planned.code !== summary.code && summary.state !== "running";
  const remarks = declined ? [...caveats, `not resumed: ${inWords(planned)}`] : caveats;
  const ageMs = Math.max(0, now - summary.activeAt);
  return { ...summary, path: log.path, ageMs, cwd: history?.header.cwd, title: history?.title, remarks };
}
async function scan(paths, home, json, sinceMs = Infinity) {
  const logs = paths.length > 0 ? findLogs(paths) : storedLogs(home);
  const now = Date.now();
  const recent = writtenSince(logs, now - sinceMs);
  const rows = [];
  await withProgress(recent.length, async (step) => {
    for (const log of recent) {
      const row = await toRow(log, home, now);
      if (row.ageMs <= sinceMs || row.state === "unreadable") rows.push(row);
      step();
    }
  });
  rows.sort((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || b.activeAt - a.activeAt);
  const where = paths.join(", ") || home.store;
  if (logs.length === 0) warn(`there are no session logs in ${where}`);
  else if (rows.length === 0) warn(`no session in ${where} was active in that time`);
  const knownIds = () => [...logs, ...paths.length > 0 ? listLogs(home.store) : []].map(({ id }) => id);
  if (json) printJson(rows);
  else if (rows.length > 0) print(scanLines(rows, screenWidth(), knownIds));
}

// src/cli/supervisor/index.ts
import { Argument, InvalidArgumentError as InvalidArgumentError2 } from "commander";

// src/cli/supervisor/formats/launchd.ts
import { homedir } from "node:os";
import { join as join3 } from "node:path";
var string = (text) => `<string>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</string>`;
var label = (name) => `local.${name}`;
var logFile = (name) => join3(homedir(), "Library", "Logs", `${name}.log`);
var launchd = {
  system: { platform: "darwin", name: "macOS" },
  keepsAwake: true,
  fileName: ({ name }) => `${label(name)}.plist`,
  placeForVariable: "under EnvironmentVariables, as <key>NAME</key><string>value</string>, with each & as &amp;",
  lines: (service) => [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">',
    '<plist version="1.0">',
    "<dict>",
    `  <key>Label</key>${string(label(service.name))}`,
    "  <key>ProgramArguments</key>",
    "  <array>",
    ...commandOn("darwin", service).map((word) => `    ${string(word)}`),
    "  </array>",
    `  <key>WorkingDirectory</key>${string(service.cwd)}`,
    "  <key>EnvironmentVariables</key>",
    "  <dict>",
    ...Object.entries(service.env).map(([key, value]) => `    <key>${key}</key>${string(value)}`),
    "  </dict>",
    "  <key>RunAtLoad</key><true/>",
    "  <key>KeepAlive</key><true/>",
    // Any other type has its CPU and its disk throttled, and so has every command that it runs.
    "  <key>ProcessType</key><string>Interactive</string>",
    `  <key>ThrottleInterval</key><integer>${RESTART_DELAY_S}</integer>`,
    `  <key>ExitTimeOut</key><integer>${EXIT_GRACE_S}</integer>`,
    `  <key>StandardOutPath</key>${string(logFile(service.name))}`,
    `  <key>StandardErrorPath</key>${string(logFile(service.name))}`,
    "</dict>",
    "</plist>"
  ],
  steps: ({ name }, file) => [
    {
      text: "Install the file and start DSH:",
      commands: [
        "mkdir -p ~/Library/LaunchAgents",
        `mv ${file} ~/Library/LaunchAgents/`,
        `launchctl bootout gui/$(id -u)/${label(name)} 2>/dev/null`,
        // That returns before the old job has gone, and until then the new one is refused.
        `while launchctl print gui/$(id -u)/${label(name)} >/dev/null 2>&1; do sleep 1; done`,
        `launchctl bootstrap gui/$(id -u) ~/Library/LaunchAgents/${file}`
      ]
    },
    {
      text: "DSH starts at each login and stops when you log out, so lock the screen instead.",
      commands: []
    },
    { text: "See DSH's address and its log:", commands: [`tail -f ~/Library/Logs/${name}.log`] }
  ]
};

// src/cli/supervisor/formats/pm2.ts
var NEVER_REACHED = 2 ** 31 - 1;
var pm2 = {
  inheritsShell: true,
  keepsAwake: canKeepAwake(process.platform),
  fileName: ({ name }) => `${name}.pm2.json`,
  placeForVariable: 'under "env", as "NAME": "value"',
  lines(service) {
    const { name, cwd, env } = service;
    const command2 = commandOn(process.platform, service);
    const [script, ...args] = command2[0].includes(" ") && process.platform !== "win32" ? throughShell(command2) : command2;
    const app = {
      name,
      script,
      args,
      // Given a Node as the interpreter, pm2 would load its own code into DSH.
      interpreter: "none",
      cwd,
      env,
      autorestart: true,
      restart_delay: RESTART_DELAY_S * 1e3,
      max_restarts: NEVER_REACHED,
      // Signal DSH alone, so that it notes what is running before its commands end.
      treekill: false,
      kill_timeout: EXIT_GRACE_S * 1e3
    };
    return JSON.stringify({ apps: [app] }, null, 2).split("\n");
  },
  steps: ({ name }, file) => [
    { text: 'Start DSH. If you have no pm2, "npm install -g pm2" installs it.', commands: [`pm2 start ${file}`] },
    {
      text: "It keeps running after you log out. To start it after a reboot, run these, and then the command that the second one prints:",
      commands: ["pm2 save", "pm2 startup"]
    },
    { text: "See DSH's address and its log:", commands: [`pm2 logs ${name}`] }
  ]
};

// src/cli/supervisor/formats/systemd.ts
var literal = (text) => text.replaceAll("%", "%%");
var quoted = (text) => `"${literal(text).replace(/["\\]/g, "\\$&")}"`;
var execStart = (command2) => (/["'\\$]/.test(command2[0]) ? throughShell(command2) : command2).map((word) => quoted(word.replace(/\$/g, "$$$$"))).join(" ");
var folder = (path) => literal(path).replace(/[ \\]$/, "$&/");
var systemd = {
  system: { platform: "linux", name: "Linux" },
  keepsAwake: true,
  fileName: ({ name }) => `${name}.service`,
  placeForVariable: 'under [Service], as Environment="NAME=value", with each % doubled',
  lines: (service) => [
    "[Unit]",
    "Description=DeepSeek Harness",
    "# Never give up, however often DSH exits.",
    "StartLimitIntervalSec=0",
    "",
    "[Service]",
    `ExecStart=${execStart(commandOn("linux", service))}`,
    `SyslogIdentifier=${service.name}`,
    `WorkingDirectory=${folder(service.cwd)}`,
    ...Object.entries(service.env).map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`),
    "# DSH exits with code 0 after a plain kill, so on-failure would leave it down.",
    "Restart=always",
    `RestartSec=${RESTART_DELAY_S}`,
    "# Signal DSH alone, so that it notes what is running before its commands end.",
    "KillMode=mixed",
    `TimeoutStopSec=${EXIT_GRACE_S}`,
    "# A job's command that runs out of memory does not take DSH with it.",
    "OOMPolicy=continue",
    "",
    "[Install]",
    "WantedBy=default.target"
  ],
  steps: ({ name }, file) => [
    {
      text: "Install the file and start DSH:",
      commands: [
        "mkdir -p ~/.config/systemd/user",
        `mv ${file} ~/.config/systemd/user/`,
        "systemctl --user daemon-reload",
        `systemctl --user enable ${name}`,
        `systemctl --user restart ${name}`
      ]
    },
    { text: "Keep it running after you log out, and start it after a reboot:", commands: ["loginctl enable-linger"] },
    { text: "See DSH's address and its log:", commands: [`journalctl --user -u ${name} -f`] }
  ]
};

// src/cli/supervisor/formats/windows.ts
var string2 = (text) => `"${text.replace(/["$`]/g, "`$&").replace(/[^ -~]/g, (unit) => `$([char]0x${unit.charCodeAt(0).toString(16)})`)}"`;
var KEEP_AWAKE = [
  "# Keeps the PC awake.",
  "try {",
  `  $call = '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'`,
  "  $power = Add-Type -MemberDefinition $call -Name Power -Namespace Dsh -PassThru -ErrorAction Stop",
  "  if ($power::SetThreadExecutionState([uint32]2147483649) -eq 0) { throw }",
  `} catch { "${NOT_KEPT_AWAKE}" | Out-File -LiteralPath $log -Append -Encoding utf8 }`
];
var windows = {
  system: { platform: "win32", name: "Windows" },
  keepsAwake: true,
  fileName: ({ name }) => `${name}-supervisor.ps1`,
  placeForVariable: "above the loop, as $env:NAME = 'value'",
  lines: ({ name, command: command2, cwd, env, keepsAwake }) => [
    "# Runs DeepSeek Harness, and starts it again after any exit.",
    ...Object.entries(env).map(([key, value]) => `$env:${key} = ${string2(value)}`),
    `Set-Location -LiteralPath ${string2(cwd)} -ErrorAction Stop`,
    "[Console]::OutputEncoding = [Text.Encoding]::UTF8",
    `$log = Join-Path $HOME "${name}.log"`,
    ...keepsAwake ? KEEP_AWAKE : [],
    "while ($true) {",
    `  & ${command2.map(string2).join(" ")} 2>&1 |`,
    '    ForEach-Object { "$_" } | Out-File -LiteralPath $log -Append -Encoding utf8',
    `  Start-Sleep -Seconds ${RESTART_DELAY_S}`,
    "}"
  ],
  steps: ({ name }, file) => [
    {
      text: "Install the file and start DSH, in a PowerShell that runs as administrator:",
      commands: [
        `Move-Item -Force ${file} $HOME`,
        // Windows Terminal shows even a hidden window, and closing that would end the loop.
        `$run = New-ScheduledTaskAction -Execute conhost.exe -Argument "--headless powershell.exe -NoProfile -ExecutionPolicy Bypass -File \`"$HOME\\${file}\`""`,
        "$when = New-ScheduledTaskTrigger -AtLogOn -User $env:USERNAME",
        // By default a task has a low priority, and is ended after three days or when the machine goes on battery.
        "$how = New-ScheduledTaskSettingsSet -Priority 4 -ExecutionTimeLimit 0 -AllowStartIfOnBatteries -DontStopIfGoingOnBatteries",
        `Register-ScheduledTask ${name} -Action $run -Trigger $when -Settings $how -Force`,
        `Start-ScheduledTask ${name}`
      ]
    },
    {
      text: "DSH starts when you sign in and stops when you sign out, so lock the screen instead.",
      commands: []
    },
    { text: "See DSH's address and its log:", commands: [`Get-Content -Wait $HOME\\${name}.log`] }
  ]
};

// src/cli/supervisor/index.ts
var FORMATS = { systemd, launchd, pm2, windows };
var LAST_PORT = 65535;
function parsePort(text) {
  if (/^\d+$/.test(text) && Number(text) <= LAST_PORT) return text;
  throw new InvalidArgumentError2(`A port is a number up to ${LAST_PORT}.`);
}
function addSupervisorCommand(program2) {
  program2.command("supervisor").description("print a file that has a supervisor start DSH again after any exit, and say how to install it").usage(`${Object.keys(FORMATS).join("|")} [options] [-- DSH_ARGS...]`).addArgument(new Argument("<KIND>", "the supervisor").choices(Object.keys(FORMATS))).argument("[DSH_ARGS...]", "more arguments for DSH, after --").option("--profile <name>", "the profile to run (default: the one whose folder this runs in, or else web)").option("--port <number>", "the web UI's port (default: DSH's own)", parsePort).option("--cwd <folder>", "the folder that DSH runs in (default: your home folder)").option("--dsh <path>", "the dsh command, or the folder of its package (default: found for you)").option("--node <path>", "the Node to run DSH on (default: the first on PATH that DSH can use)").option("--allow-sleep", "let the machine sleep while DSH runs").showHelpAfterError(
    'Run "dsh-autoresume supervisor --help" for usage. Options for DSH go after "--". Through "dsh plugin", put another "--" before "exec".'
  ).action(async (kind, hostArgs, choices) => {
    const [{ survey }, { adviceLines }] = await Promise.all([import("./survey-SQSA6GHI.js"), import("./advice-KLCOBYXU.js")]);
    const { stderr } = process;
    const found = survey(choices, hostArgs);
    print(FORMATS[kind].lines(found.service));
    stderr.write(`
${adviceLines(FORMATS[kind], found, stderr.isTTY && stderr.columns || Infinity).join("\n")}
`);
  });
}

// src/cli/index.ts
var [FAILED, BAD_USAGE] = [1, 2];
process.stdout.on("error", (error) => {
  if (error.code !== "EPIPE") warn(`the output cannot be written (${error.code})`);
  process.exit(error.code === "EPIPE" ? process.exitCode : FAILED);
});
var program = new Command("dsh-autoresume").description("Says what state DSH sessions are in, and why. It only reads, and needs no running host.").version(package_default.version).showHelpAfterError('Run "dsh-autoresume --help" for usage.').addHelpText("after", "\nThe DSH home is $DSH_HOME, or else ~/.dsh.").exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : BAD_USAGE));
var command = (name, description) => program.command(name).description(description).option("--json", "print JSON").option("--profile <name>", "the profile to take the plugin's config from", DEFAULT_PROFILE);
var sinceOption = () => new Option("--since <time>", 'how far back to look, such as 12h, "30 min" or "2 days"').argParser(parseSince);
command("check", "say whether a job will survive tonight, and how to mend what stands in the way").action(
  async ({ json, profile }) => {
    const [{ check, livingHosts }, { checkLines }] = await Promise.all([
      import("./check-X22X54FG.js"),
      import("./text-3KT5OKNF.js")
    ]);
    const checked = check(defaultHome(), profile, await livingHosts(defaultHome()));
    if (!checked.ok) process.exitCode = FAILED;
    if (json) printJson(checked);
    else print(checkLines(checked));
  }
);
command("report", "say what became of each job: its outcome, its stops, its rescues and their cost").addOption(sinceOption().default(24 * HOUR, "24h")).action(async ({ json, profile, since }) => {
  const found = await report(await openHome(profile), since);
  if (json) printJson(found);
  else print(reportLines(found, screenWidth()));
});
command("scan", "list every session with its state, those that need attention first").argument("[PATH...]", "a sessions root, a project or session folder, or a log file (default: the home's store)").addOption(sinceOption()).action(
  async (paths, { json, profile, since }) => scan(paths, await openHome(profile), json === true, since)
);
command("explain", "show one session's last turns, its guards and the plan, with no conversation text").argument("<ID|FILE>", "a session id or the start of one, a session folder, or a log file").action(async (target, { json, profile }) => {
  const home = await openHome(profile);
  const found = await explain(chooseLog(target, home), home);
  if (json) printJson(found);
  else print(explanationLines(found));
});
addSupervisorCommand(program);
try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  warn(error.message);
  process.exitCode = FAILED;
}
