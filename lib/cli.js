#!/usr/bin/env node
import {
  Attempts,
  Notes,
  Owners,
  SIZE_LIMIT,
  UnreadableLog,
  defaultHome,
  describeFallback,
  describePlan,
  fallbackStatus,
  listLogs,
  movedToSqlite,
  package_default,
  plan,
  readLog,
  recordsOnDisk,
  steered,
  systemProcesses,
  withAbort
} from "./chunk-5D76M26K.js";
import {
  HOUR,
  MINUTE,
  PLUGIN_NAME,
  REMEDIES,
  SECOND,
  TOKEN_BUDGET,
  describeFailure,
  foldEvent,
  guardsOf,
  inWords,
  isFinished,
  isFromPerson,
  isInherited,
  localTime,
  nameOf,
  namesOn,
  queuedIn,
  remediesFor,
  routesOfInterest,
  settingsSchema,
  startHistory,
  stateOf,
  stateOfTurn
} from "./chunk-BN2ICADB.js";
import {
  explained,
  oneLine,
  parseLeniently
} from "./chunk-75FCV6S4.js";

// src/cli/index.ts
import { Command } from "commander";

// src/cli/choose.ts
import { existsSync as existsSync3 } from "node:fs";

// src/cli/home.ts
import { existsSync as existsSync2 } from "node:fs";
import { dirname, join as join2, resolve } from "node:path";

// src/cli/config.ts
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

// src/cli/terminal.ts
import { styleText } from "node:util";
var UserError = class extends Error {
};
var PROGRESS_AFTER_MS = 500;
var PROGRESS_EVERY_MS = 100;
var UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
var printable = (text) => text.replace(UNPRINTABLE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
var paint = (style, text) => process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text, { validateStream: false }) : text;
var print = (lines) => void process.stdout.write(`${lines.join("\n")}
`);
var printJson = (value) => print(JSON.stringify(value, null, 2).split("\n").map(printable));
var warn = (message) => void process.stderr.write(`dsh-autoresume: ${printable(message)}
`);
async function withProgress(total, work) {
  const { stderr } = process;
  let done = 0;
  const showFrom = Date.now() + PROGRESS_AFTER_MS;
  let line = "";
  const timer = setInterval(() => {
    if (stderr.isTTY && Date.now() >= showFrom) stderr.write(`\r${line = `Reading logs: ${done} of ${total}`}`);
  }, PROGRESS_EVERY_MS);
  try {
    return await work(() => done++);
  } finally {
    clearInterval(timer);
    if (line) stderr.write(`\r${" ".repeat(line.length)}\r`);
  }
}

// src/cli/config.ts
var DEFAULT_PROFILE = "web";
var PATCH = "cordis.patch.yml";
var expression = { tag: "tag:yaml.org,2002:js", resolve: () => ({ "!!js": "only DSH can evaluate this" }) };
function ownRows(rows) {
  if (!Array.isArray(rows)) return [];
  return rows.flatMap((row) => row?.id === PLUGIN_NAME ? row : ownRows(row?.insert));
}
async function rowsIn(path) {
  if (!existsSync(path)) return [];
  const { parse } = await import("yaml");
  try {
    return ownRows(parse(readFileSync(path, "utf8"), { customTags: [expression], logLevel: "error" }));
  } catch (error) {
    const { name, code = name, linePos } = error;
    warn(`${path} cannot be read (${code}${linePos?.[0] ? ` at line ${linePos[0].line}` : ""}), and is ignored`);
    return [];
  }
}
async function readConfig(home, profile) {
  const folder = join(home, "profiles", profile);
  if (profile !== DEFAULT_PROFILE && !existsSync(folder)) {
    throw new UserError(`there is no profile "${profile}": ${folder} does not exist`);
  }
  const rows = [...await rowsIn(join(folder, PATCH)), ...await rowsIn(join(home, PATCH))];
  const { config, disabled } = Object.assign({}, ...rows);
  const { value, problems } = parseLeniently(settingsSchema, config);
  problems.forEach(warn);
  return { settings: value, disabled: disabled === true };
}

// src/cli/home.ts
async function openHome(profile) {
  const folder = defaultHome();
  const records = recordsOnDisk(join2(folder, PLUGIN_NAME), warn, { readOnly: true });
  const notes = new Notes(records);
  const config = await readConfig(folder, profile);
  const processes = systemProcesses();
  return {
    store: join2(folder, "sessions"),
    profile,
    ...config,
    notes,
    sessionNotes: new Map(notes.sessions().map((note) => [note.session, note])),
    firstOn: notes.firstOn(namesOn(config.settings), Date.now()),
    owners: new Owners(records, processes, Date.now),
    attempts: new Attempts(records, processes)
  };
}
function findLogs(paths) {
  const missing = paths.find((path) => !existsSync2(path));
  if (missing !== void 0) throw new UserError(`${missing} does not exist`);
  const logs = [...new Map(paths.flatMap(listLogs).map((log) => [log.path, log])).values()];
  const roots = [...paths.map((path) => resolve(path)), ...logs.map(({ path }) => dirname(dirname(dirname(path))))];
  for (const root of [...new Set(roots)].filter(movedToSqlite)) {
    warn(`${root} has moved to SQLite, so its log files may be stale. Use /autoresume in DSH for a session's state`);
  }
  return logs;
}
function storedLogs({ store }) {
  if (existsSync2(store)) return findLogs([store]);
  throw new UserError(`there is no session store at ${store}. Set DSH_HOME, or give a path`);
}

// src/cli/choose.ts
var IDS_SHOWN = 5;
function only(logs, none, several) {
  const [first, second] = logs;
  if (!first) throw new UserError(none);
  if (!second) return first;
  const sameId = logs.every(({ id }) => id === first.id);
  const names = logs.slice(0, IDS_SHOWN).map(({ id, path }) => sameId ? path : id);
  throw new UserError(`${several} ${logs.length} sessions: ${names.join(", ")}${logs[IDS_SHOWN] ? ", \u2026" : ""}`);
}
function chooseLog(target, home) {
  if (existsSync3(target) || /[/\\]|\.(jsonl|zstd)$/.test(target)) {
    return only(findLogs([target]), `there is no session log in ${target}`, `${target} holds`);
  }
  const logs = storedLogs(home);
  const exact = logs.filter(({ id }) => id === target);
  const started = logs.filter(({ id }) => id.startsWith(target) || id.startsWith(`session-${target}`));
  const none = `no session in ${home.store} has an id that starts with "${target}"`;
  return only(exact.length > 0 ? exact : started, none, `"${target}" is ambiguous. It starts the ids of`);
}

// src/cli/explain.ts
import { existsSync as existsSync4 } from "node:fs";

// src/cli/inspect.ts
var TORN = "the log's end is incomplete, and is left out";
var MAY_BE_RUNNING = "a running DSH has this session loaded, so the turn may still be going";
async function inspect(log, home, now, watch) {
  const { settings, notes, sessionNotes, owners, attempts, profile, firstOn } = home;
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
  const note = sessionNotes.get(id) ?? { session: id };
  const history = withAbort(logged, note.aborted);
  if (history.turn && !history.turn.ending && await owners.isHeldElsewhere(id)) caveats.push(MAY_BE_RUNNING);
  const found = stateOf(history, settings, note);
  const route = history.turn?.failure && history.route && notes.route(history.route);
  const loading = { size: { bytes: size, limit: SIZE_LIMIT }, lostWakes: await attempts.lost(id, "wake") };
  const host = { process: "cli", profile, readyAt: now };
  const routes = routesOfInterest({ history, settings }, note).map((other) => ({
    route: other,
    note: notes.route(other)
  }));
  const situation = steered({ history, settings, now, note, route, routes, firstOn, host, ...loading });
  const activeAt = history.turn?.activeAt ?? createdAt;
  return {
    summary: { id, state: found.state, code: found.code, reason: inWords(found), activeAt },
    judged: { history, note, planned: plan(situation), fallback: fallbackStatus(situation), caveats }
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
  const noProject = planned.action !== "none" && header.cwd !== void 0 && !existsSync4(header.cwd);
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
  const binding = guardsOf(unfinished ? remediesFor(unfinished) : []);
  const bounded = guardsOf(REMEDIES).filter((guard) => guard.limit(settings) < Infinity);
  return bounded.map((guard) => ({
    guard: guard.name,
    count: guard.count(history.counts, settings, guard === TOKEN_BUDGET ? stop : unfinished),
    limit: guard.limit(settings),
    applies: binding.includes(guard)
  }));
}
var INTERNAL = {
  remedy: void 0,
  queue: void 0,
  routeUntil: void 0,
  pace: void 0,
  lookout: void 0,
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
    route: route && nameOf(route),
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
var COUNTED = new Map(guardsOf(REMEDIES).map(({ name, counted: counted2 }) => [name, counted2]));
var SENDERS = [
  ["person", "a person"],
  ["us", "a continue"],
  ["goal", "a goal round"],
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

// src/cli/scan.ts
var STATES = {
  interrupted: "yellow",
  "network-stopped": "yellow",
  "pending-input": "cyan",
  unreadable: "red",
  settled: "dim",
  completed: "green"
};
var ORDER = Object.keys(STATES);
var UNITS = [
  ["d", 24 * HOUR],
  ["h", HOUR],
  ["m", MINUTE]
];
function shortAge(ms) {
  const [unit, length] = UNITS.find(([, length2]) => ms >= length2) ?? ["s", SECOND];
  return `${Math.floor(ms / length)}${unit}`;
}
async function toRow(log, home, now) {
  const { summary, judged } = await inspect(log, home, now);
  const { history, planned, caveats = [] } = judged ?? {};
  const declined = planned?.action === "none" && planned.code !== summary.code;
  const remarks = declined ? [...caveats, `not resumed: ${inWords(planned)}`] : caveats;
  return { ...summary, path: log.path, ageMs: Math.max(0, now - summary.activeAt), cwd: history?.header.cwd, remarks };
}
function toCells({ state, ageMs, id, cwd = "", reason, remarks }) {
  const project = cwd.split(/[/\\]/).findLast(Boolean) ?? "-";
  return [{ text: state, style: STATES[state] }, shortAge(ageMs), id, project, [reason, ...remarks].join("; ")];
}
async function scan(paths, home, json) {
  const logs = paths.length > 0 ? findLogs(paths) : storedLogs(home);
  const now = Date.now();
  const rows = [];
  await withProgress(logs.length, async (step) => {
    for (const log of logs) {
      rows.push(await toRow(log, home, now));
      step();
    }
  });
  rows.sort((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state) || b.activeAt - a.activeAt);
  if (rows.length === 0) warn(`there are no session logs in ${paths.join(", ") || home.store}`);
  const heading = ["STATE", "AGE", "SESSION", "PROJECT", "REASON"].map((text) => ({ text, style: "bold" }));
  if (json) printJson(rows);
  else if (rows.length > 0) print(table([heading, ...rows.map(toCells)]));
}

// src/cli/index.ts
var [FAILED, BAD_USAGE] = [1, 2];
process.stdout.on("error", (error) => {
  if (error.code !== "EPIPE") warn(`the output cannot be written (${error.code})`);
  process.exit(error.code === "EPIPE" ? 0 : FAILED);
});
var program = new Command("dsh-autoresume").description("Says what state DSH sessions are in, and why. It only reads, and needs no running host.").version(package_default.version).showHelpAfterError('Run "dsh-autoresume --help" for usage.').addHelpText("after", "\nThe DSH home is $DSH_HOME, or else ~/.dsh.").exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : BAD_USAGE));
var command = (name, description) => program.command(name).description(description).option("--json", "print JSON").option("--profile <name>", "the profile to take the plugin's config from", DEFAULT_PROFILE);
command("scan", "list every session with its state, those that need attention first").argument("[PATH...]", "a sessions root, a project or session folder, or a log file (default: the home's store)").action(async (paths, { json, profile }) => scan(paths, await openHome(profile), json === true));
command("explain", "show one session's last turns, its guards and the plan, with no conversation text").argument("<ID|FILE>", "a session id or the start of one, a session folder, or a log file").action(async (target, { json, profile }) => {
  const home = await openHome(profile);
  const found = await explain(chooseLog(target, home), home);
  if (json) printJson(found);
  else print(explanationLines(found));
});
try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  warn(error.message);
  process.exitCode = FAILED;
}
