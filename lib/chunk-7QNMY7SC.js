import {
  HOUR,
  MINUTE,
  SECOND,
  holdOf,
  inWords,
  isCancelled,
  isFromPerson,
  isNoteId,
  judge,
  judgeTurn,
  localTime,
  queuedIn,
  stableHash,
  toEvent,
  toHeader,
  toMessageRef,
  trippedGuard,
  wasCutOff
} from "./chunk-IMKAJ6HF.js";
import {
  oneLine
} from "./chunk-MKBX3AVN.js";

// package.json
var package_default = {
  name: "dsh-autoresume",
  version: "1.0.0",
  description: "Carries on DeepSeek Harness work that a restart or a provider failure cut off",
  keywords: [
    "deepseek-harness",
    "dsh",
    "dsh-plugin",
    "cordis",
    "resume",
    "recovery"
  ],
  license: "MIT",
  type: "module",
  main: "./lib/index.js",
  types: "./lib/index.d.ts",
  bin: {
    "dsh-autoresume": "lib/cli.js"
  },
  exports: {
    ".": {
      types: "./lib/index.d.ts",
      default: "./lib/index.js"
    },
    "./core": {
      types: "./lib/core.d.ts",
      default: "./lib/core.js"
    },
    "./review-guard": {
      types: "./lib/review-guard.d.ts",
      default: "./lib/review-guard.js"
    },
    "./client": "./lib/client.js",
    "./package.json": "./package.json"
  },
  files: [
    "lib",
    "cordis.patch.yml",
    "docs",
    "README.zh.md",
    "CHANGELOG.md"
  ],
  dsh: {
    bundle: {
      patch: "./cordis.patch.yml"
    },
    client: {
      platform: "web"
    }
  },
  engines: {
    node: ">=20.17",
    dsh: ">=0.1.0-0 <0.1.1-0 || >=0.1.1-0 <0.1.5-0 || >=0.1.5-0 <0.1.7-0 || >=0.1.7-0 <0.2.0-0 || >=0.2.0-0 <0.2.1-0 || >=0.2.1-0 <0.2.2-0 || >=0.2.2-0 <0.2.3-0 || >=0.2.3-0 <0.3.0-0"
  },
  scripts: {
    build: "tsup",
    "check:lib": "node scripts/with-host.js scripts/check-lib.ts",
    typecheck: "tsc",
    lint: "eslint . && prettier --check --log-level warn .",
    format: "prettier --write --log-level warn .",
    test: "node scripts/with-host.js node_modules/vitest/vitest.mjs run",
    demo: "node scripts/with-host.js scripts/demo.ts",
    simulate: "node scripts/with-host.js scripts/simulate.ts",
    mutate: "node scripts/with-host.js scripts/mutate.ts",
    soak: "node scripts/with-host.js scripts/soak.ts",
    bench: "node scripts/with-host.js bench/index.ts"
  },
  peerDependencies: {
    "@deepseek-ai/cordis": ">=4.0.1",
    "@deepseek-ai/dsh-agent": ">=0.1.0-0 <0.1.1-0 || >=0.1.1-0 <0.1.5-0 || >=0.1.5-0 <0.1.7-0 || >=0.1.7-0 <0.2.0-0 || >=0.2.0-0 <0.2.1-0 || >=0.2.1-0 <0.2.2-0 || >=0.2.2-0 <0.2.3-0 || >=0.2.3-0 <0.3.0-0"
  },
  peerDependenciesMeta: {
    "@deepseek-ai/cordis": {
      optional: true
    },
    "@deepseek-ai/dsh-agent": {
      optional: true
    }
  },
  prettier: {
    semi: false,
    singleQuote: true,
    printWidth: 120
  },
  dependencies: {
    commander: "^14.0.3",
    fzstd: "^0.1.1",
    luxon: "^3.7.2",
    "string-width": "^8.3.0",
    "write-file-atomic": "^7.0.1",
    yaml: "^2.9.1",
    zod: "^4.6.7"
  },
  devDependencies: {
    "@deepseek-ai/cordis": "4.0.1",
    "@deepseek-ai/dsh-agent": "0.1.0-rc.8",
    "@deepseek-ai/dsh-invariants": "0.1.0-rc.8",
    "@deepseek-ai/dsh-llm": "0.1.0-rc.8",
    "@deepseek-ai/dsh-scope": "0.1.0-rc.8",
    "@deepseek-ai/dsh-session": "0.1.0-rc.8",
    "@deepseek-ai/dsh-system-prompt": "0.1.0-rc.8",
    "@deepseek-ai/dsh-typert-protocol": "0.1.0-rc.8",
    "@eslint/js": "^10.0.1",
    "@types/luxon": "^3.7.6",
    "@types/node": "^24.19.5",
    "@types/react": "^18.3.33",
    "@types/write-file-atomic": "^4.0.3",
    eslint: "^10.17.0",
    "fast-check": "^4.11.1",
    globals: "^17.15.1",
    "playwright-core": "^1.66.1",
    prettier: "^3.10.3",
    publint: "^0.3.25",
    react: "^18.3.1",
    semver: "^7.8.6",
    tsup: "^8.5.1",
    typescript: "5.9",
    "typescript-eslint": "^8.77.0",
    vitest: "^4.1.12"
  }
};

// src/recovery/own-state/notes.ts
import { createHash } from "node:crypto";
import { z as z2 } from "zod";

// src/core/note.ts
import { z } from "zod";
var droppedMessageSchema = z.object({
  list: z.enum(["next-turn", "next-step"]),
  /** The host's message, whole, so that its attachments come back with it. */
  message: z.looseObject({ id: z.string() })
});
var waitSchema = z.object({
  kind: z.enum(["question", "plan-review", "approval"]),
  id: z.string(),
  subject: z.string()
});
var sessionNoteSchema = z.object({
  session: z.string(),
  /** The profile that ran this turn, and the later ones that no person started from elsewhere. */
  ran: z.object({ profile: z.string(), turn: z.number() }).optional(),
  /**
   * A goal that should be armed. `failed`: a failure disarmed it. `exitedLoad`: it was armed at the exit of the process
   * that had opened the log at that time.
   */
  goal: z.object({ id: z.string(), armedBy: z.string(), failed: z.boolean().optional(), exitedLoad: z.number().optional() }).optional(),
  /** The turn that was running at a graceful exit, and what it was waiting on a person for. */
  exit: z.object({ turn: z.number(), wait: waitSchema.optional() }).optional(),
  /** What was queued at a graceful exit. `awake`: the host was going to run it, after `behindTurn` if that is set. */
  dropped: z.object({
    at: z.number(),
    awake: z.boolean(),
    behindTurn: z.number().optional(),
    messages: z.array(droppedMessageSchema)
  }).optional(),
  /** The restart that this session asked `process` for. */
  restart: z.object({ process: z.string(), since: z.number(), force: z.boolean(), byTool: z.boolean(), turn: z.number() }).optional(),
  /** A continue whose turn produced output, in a format that keeps no unfinished stream. */
  outputTurn: z.number().optional(),
  /** The turn whose resume was cancelled through the service, which leaves no event. */
  cancelledTurn: z.number().optional(),
  /** The turns that got a slow continue: one sent although the provider answered probes all along. */
  slowAfterTurns: z.array(z.number()).optional()
});
var routeNoteSchema = z.object({
  provider: z.string(),
  model: z.string(),
  down: z.boolean(),
  answeredAt: z.number().optional(),
  /** When it last answered after being seen down. */
  recoveredAt: z.number().optional()
});

// src/recovery/own-state/notes.ts
var KEEP_OWED_MS = 30 * 24 * HOUR;
var nameOf = (key) => createHash("sha256").update(key).digest("hex").slice(0, 32);
var routeName = ({ provider, model }) => nameOf(JSON.stringify([provider, model]));
var namesWork = (note) => !!(note.exit ?? note.dropped ?? note.goal ?? note.restart?.byTool);
var Notes = class {
  #install;
  #sessions;
  #routes;
  constructor(open) {
    this.#install = open(".", z2.object({ firstRunAt: z2.number() }));
    this.#sessions = open("sessions", sessionNoteSchema);
    this.#routes = open("routes", routeNoteSchema);
  }
  /** When the plugin first ran on this home, which is `now` if it never has. */
  firstRunAt(now) {
    const known = this.#install.read("install");
    if (!known) this.#install.write("install", { firstRunAt: now });
    return known?.firstRunAt ?? now;
  }
  session(id) {
    return this.#sessions.read(nameOf(id)) ?? { session: id };
  }
  sessions() {
    return this.#sessions.names().flatMap((name) => this.#sessions.read(name) ?? []);
  }
  /** Writes only a note that differs. Gives false when that write did not reach the disk. */
  update(id, changes) {
    const before = this.session(id);
    const after = sessionNoteSchema.parse({ ...before, ...changes });
    if (JSON.stringify(before) === JSON.stringify(after)) return true;
    if (Object.values(after).filter((value) => value !== void 0).length > 1) {
      return this.#sessions.write(nameOf(id), after);
    }
    this.#sessions.remove(nameOf(id));
    return true;
  }
  route(route) {
    return this.#routes.read(routeName(route));
  }
  setRoute(note) {
    this.#routes.write(routeName(note), note);
  }
  /** Forgets what is older than `horizonMs`, unless its session is still in use. */
  prune(now, horizonMs, inUse) {
    const expired = new Set(this.#sessions.olderThan(now - Math.max(horizonMs, KEEP_OWED_MS)));
    for (const name of this.#sessions.olderThan(now - horizonMs)) {
      const note = this.#sessions.read(name);
      if (note && !inUse(note.session) && (expired.has(name) || !namesWork(note))) this.#sessions.remove(name);
    }
    for (const name of this.#routes.olderThan(now - horizonMs)) this.#routes.remove(name);
  }
};

// src/recovery/own-state/claims.ts
import { z as z3 } from "zod";
var CLAIM_NAME = /^(\w+)\.([1-9]\d*)\.([\w-]+)$/;
var LAST_WRITES_MS = 5e3;
var Claims = class {
  /** This process, as notes name it. */
  process;
  #records;
  #processes;
  #now;
  #held = /* @__PURE__ */ new Set();
  /** When a claim on each session last lapsed. Whoever removes the claim leaves this for the other hosts. */
  #lapses;
  constructor(open, processes, now) {
    this.process = `${processes.self.pid}.${processes.self.start}`;
    this.#records = open("claims", z3.object({ session: z3.string() }));
    this.#lapses = open("lapses", z3.object({ at: z3.number() }));
    this.#processes = processes;
    this.#now = now;
  }
  hold(id) {
    if (!this.#held.has(id)) this.#records.write(this.#ownName(id), { session: id });
    this.#held.add(id);
  }
  release(id) {
    this.#held.delete(id);
    this.#records.remove(this.#ownName(id));
  }
  /** Releases a session that this process has written to. */
  leave(id) {
    this.#lapses.write(nameOf(id), { at: this.#now() + LAST_WRITES_MS });
    this.release(id);
  }
  /** Gives false, holding nothing, when another live process has claimed the session too. */
  async acquire(id) {
    this.hold(id);
    if (!await this.isHeldElsewhere(id)) return true;
    this.release(id);
    return false;
  }
  async isHeldElsewhere(id) {
    const prefix = `${nameOf(id)}.`;
    const others = this.#records.names().filter((name) => name.startsWith(prefix) && name !== this.#ownName(id));
    return (await Promise.all(others.map((name) => this.#stands(name)))).includes(true);
  }
  /** Writes to the session up to this time may be those of a claimant that has since died or left. */
  lapsedAt(id) {
    return this.#lapses.read(nameOf(id))?.at ?? 0;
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
    const [, session, pid, start] = CLAIM_NAME.exec(name) ?? [];
    if (!session || !start) return false;
    if (await this.#processes.isAlive({ pid: Number(pid), start })) return true;
    this.#lapses.write(session, { at: this.#now() });
    this.#records.remove(name);
    return false;
  }
  #ownName(id) {
    return `${nameOf(id)}.${this.process}`;
  }
};

// src/recovery/own-state/processes.ts
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
var START_SLACK_MS = 2e3;
var LOOKUP_LASTS_MS = 6e4;
var LOOKUP_TIMEOUT_MS = 1e4;
function exists(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === "EPERM";
  }
}
function linuxStart(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").slice(0, 8);
    return state === "Z" ? "ended" : `${boot}-${fields[18]}`;
  } catch {
    return void 0;
  }
}
async function reportedStart(pid, platform) {
  const script = `(Get-Process -Id ${pid}).StartTime.ToUniversalTime().ToString('s')`;
  const [command, ...args] = platform === "win32" ? ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", script] : ["ps", "-o", "lstart=", "-p", String(pid)];
  const options = { env: { ...process.env, LC_ALL: "C", TZ: "UTC" }, timeout: LOOKUP_TIMEOUT_MS, windowsHide: true };
  const { stdout } = await promisify(execFile)(command, args, options).catch(() => ({ stdout: "" }));
  return Date.parse(stdout.trim() + (platform === "win32" ? "Z" : " UTC"));
}
function systemProcesses(platform = process.platform) {
  const startedAt = Math.round(performance.timeOrigin);
  const ownTicks = platform === "linux" ? linuxStart(process.pid) : void 0;
  const lookups = /* @__PURE__ */ new Map();
  return {
    self: { pid: process.pid, start: ownTicks ?? String(startedAt) },
    startedAt,
    async isAlive({ pid, start }) {
      if (!exists(pid)) return false;
      if (ownTicks) return (linuxStart(pid) ?? start) === start;
      const key = `${pid}.${start}`;
      let lookup = lookups.get(key);
      if (!lookup || Date.now() - lookup.at > LOOKUP_LASTS_MS) {
        lookups.set(key, lookup = { at: Date.now(), start: reportedStart(pid, platform) });
      }
      return !(await lookup.start > Number(start) + START_SLACK_MS);
    }
  };
}

// src/recovery/own-state/records.ts
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync as readFileSync2,
  renameSync,
  rmSync,
  statSync
} from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z as z4 } from "zod";
var STATE_VERSION = 1;
var SUFFIX = ".json";
var versioned = z4.object({ version: z4.int().positive() });
var codeOf = (error) => error.code;
var isMissing = (error) => codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
function syncFolder(folder) {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
var RecordFolder = class {
  /** What could not be written. `undefined` stands for a removal. */
  #unsaved = /* @__PURE__ */ new Map();
  #newer = /* @__PURE__ */ new Set();
  #folder;
  #schema;
  #complain;
  #readOnly;
  constructor(folder, schema, complain, readOnly) {
    this.#folder = folder;
    this.#schema = schema;
    this.#complain = complain;
    this.#readOnly = readOnly;
  }
  names() {
    const stored = this.#files().flatMap((file) => file.endsWith(SUFFIX) ? file.slice(0, -SUFFIX.length) : []);
    const all = /* @__PURE__ */ new Set([...stored, ...this.#unsaved.keys()]);
    return [...all].filter((name) => !this.#unsaved.has(name) || this.#unsaved.get(name) !== void 0);
  }
  read(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    const path = this.#path(name);
    try {
      const stored = JSON.parse(readFileSync2(path, "utf8"));
      const { version } = versioned.parse(stored);
      if (version === STATE_VERSION) return this.#schema.parse(stored);
      this.#newer.add(name);
      this.#complain(path, `own state ${path} has version ${version}, from a newer release; it is left as it is`);
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof z4.ZodError) this.#setAside(path);
      else if (!isMissing(error)) this.#fail("read", error);
    }
    return void 0;
  }
  write(name, value) {
    return this.#change(name, value, (path) => {
      mkdirSync(this.#folder, { recursive: true, mode: 448 });
      writeFileAtomic.sync(path, `${JSON.stringify({ version: STATE_VERSION, ...value })}
`, { mode: 384 });
      syncFolder(this.#folder);
    });
  }
  remove(name) {
    if (this.#change(name, void 0, (path) => rmSync(path, { force: true }))) this.#unsaved.delete(name);
  }
  olderThan(time) {
    return this.#files().flatMap((file) => {
      const path = join(this.#folder, file);
      try {
        const stats = statSync(path);
        if (!stats.isFile() || stats.mtimeMs >= time) return [];
        if (file.endsWith(SUFFIX)) return file.slice(0, -SUFFIX.length);
        rmSync(path);
      } catch (error) {
        if (!isMissing(error)) this.#fail("written", error);
      }
      return [];
    });
  }
  #change(name, value, apply) {
    this.read(name);
    this.#unsaved.set(name, value);
    if (this.#readOnly || this.#newer.has(name)) return false;
    try {
      apply(this.#path(name));
      return this.#unsaved.delete(name);
    } catch (error) {
      this.#fail("written", error);
      return false;
    }
  }
  #files() {
    try {
      return readdirSync(this.#folder);
    } catch (error) {
      if (!isMissing(error)) this.#fail("read", error);
      return [];
    }
  }
  #path(name) {
    return join(this.#folder, name + SUFFIX);
  }
  #setAside(path) {
    if (this.#readOnly) return this.#complain(path, `own state ${path} is damaged, and is ignored`);
    try {
      renameSync(path, `${path}.damaged`);
      this.#complain(path, `own state ${path} is damaged; it was set aside as ${path}.damaged`);
    } catch (error) {
      this.#fail("written", error);
    }
  }
  #fail(verb, error) {
    const cause = error instanceof Error ? error.message : String(error);
    const loss = "Recovery goes on, but what only own state holds will not outlast this process";
    this.#complain(verb, `own state cannot be ${verb} (${cause}). ${loss}`);
  }
};
function recordsOnDisk(root, report, { readOnly = false } = {}) {
  const reported = /* @__PURE__ */ new Set();
  function complain(topic, line) {
    if (!reported.has(topic)) report(line);
    reported.add(topic);
  }
  return (folder, schema) => new RecordFolder(join(root, folder), schema, complain, readOnly);
}

// src/log/layout.ts
import { existsSync, readdirSync as readdirSync2, statSync as statSync2 } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join as join2, resolve } from "node:path";
var LOG_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/;
var SQLITE_FOLDER = ".segments";
var defaultHome = () => resolve((process.env.DSH_HOME?.trim() || "~/.dsh").replace(/^~(?=$|[/\\])/, homedir));
var decodeId = (folder) => basename(folder).replace(/~([0-9A-F]{4})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
function subfolders(folder) {
  try {
    return readdirSync2(folder, { withFileTypes: true }).filter((entry) => (entry.isDirectory() || entry.isSymbolicLink()) && entry.name !== SQLITE_FOLDER).map((entry) => join2(folder, entry.name));
  } catch {
    return [];
  }
}
var projectFolders = subfolders;
var sessionFolders = subfolders;
function logFile(path, sessionFolder) {
  const { size, mtimeMs } = statSync2(path);
  return { path, id: decodeId(sessionFolder), size, mtimeMs };
}
function highestGeneration(names) {
  let best;
  for (const name of names) {
    const match = LOG_NAME.exec(name);
    const generation = Number(match?.[1] ?? 0);
    if (match && generation >= (best?.generation ?? 0)) best = { name, generation };
  }
  return best?.name;
}
function currentLog(sessionFolder) {
  try {
    const name = highestGeneration(readdirSync2(sessionFolder));
    return name === void 0 ? void 0 : logFile(join2(sessionFolder, name), sessionFolder);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(error.code ?? "")) return void 0;
    return { path: sessionFolder, id: decodeId(sessionFolder), size: 0, mtimeMs: 0 };
  }
}
function logsWithin(folder, depth) {
  const log = currentLog(folder);
  if (log) return [log];
  return depth === 0 ? [] : subfolders(folder).flatMap((child) => logsWithin(child, depth - 1));
}
function listLogs(path) {
  const full = resolve(path);
  if (!existsSync(full)) return [];
  return statSync2(full).isDirectory() ? logsWithin(full, 2) : [logFile(full, dirname(full))];
}
var movedToSqlite = (root) => existsSync(join2(root, SQLITE_FOLDER));

// src/log/errors.ts
var UnreadableLog = class extends Error {
  name = "UnreadableLog";
};

// src/core/goal.ts
function revivableGoal({ history: { goal }, note }) {
  if (goal?.phase !== "paused") return goal?.phase === "active" ? goal : void 0;
  return note.goal?.id === goal.id && note.goal.exitedLoad === goal.loadedAt ? goal : void 0;
}
function isGoalOwed(situation) {
  const { history, settings, note, host } = situation;
  const goal = revivableGoal(situation);
  if (!goal || holdOf(history, settings) === "ended") return false;
  if (history.turn?.goalId === goal.id && wasCutOff(history.turn, note)) return true;
  return note.goal?.id === goal.id && (note.goal.armedBy !== host.process || note.goal.failed === true);
}

// src/core/input.ts
function swallowedIds({ history, settings, note, running }) {
  const { trouble, code } = judgeTurn(history, settings, note);
  if (running || !trouble && code !== "cancelled") return [];
  const queued = new Set(queuedIn(history.inbox).map(({ id }) => id));
  return (history.turn?.claimed ?? []).filter((message) => isFromPerson(message) && !queued.has(message.id)).map(({ id }) => id);
}
function isInputPending({ history, settings, note: { dropped } }) {
  const droppedRefs = (dropped?.messages ?? []).map(({ message }) => toMessageRef(message));
  const behindWork = new Set(dropped?.behindTurn === void 0 ? [] : droppedRefs.map(({ id }) => id));
  const waiting = [...queuedIn(history.inbox).filter(({ carried }) => !carried), ...droppedRefs];
  return settings.skipWhenInputPending && waiting.some((message) => isFromPerson(message) && !behindWork.has(message.id));
}

// src/core/left-alone.ts
function isDrivenElsewhere({ history: { person }, note: { ran }, host }) {
  if (!ran || person?.headless && person.turn > ran.turn) return person?.headless === true;
  return ran.profile !== host.profile;
}
var OFF_LIMITS = [
  ["subagent", ({ history }) => history.header.subagent],
  ["archived", ({ archived }) => archived === true],
  ["loaded-elsewhere", ({ elsewhere }) => elsewhere === "loaded"]
];
var NOT_SERVED = [
  ...OFF_LIMITS,
  ["not-target", ({ history, settings }) => (settings.targetSessionId ?? history.header.id) !== history.header.id],
  ["other-profile", isDrivenElsewhere],
  ["written-elsewhere", ({ elsewhere }) => elsewhere === "written"],
  ["not-watching", ({ unwatched }) => unwatched === true],
  ["grace-over", ({ now, host, settings }) => now > host.readyAt + settings.bootGraceMs]
];
function firstFit(rules, situation) {
  const [code] = rules.find(([, fits]) => fits(situation)) ?? [];
  return code && { code };
}
var whyOffLimits = (situation) => firstFit(OFF_LIMITS, situation);
var whyNotServed = (situation) => firstFit(NOT_SERVED, situation);
function whyLeftAlone(situation) {
  const { history, movedOnTo } = situation;
  if (history.off) return { code: "off" };
  return whyNotServed(situation) ?? (movedOnTo ? { code: "moved-on", detail: movedOnTo } : void 0);
}

// src/core/situation.ts
function actsFrom({ host, settings, now }) {
  return now < host.readyAt ? now : host.readyAt + settings.initialDelayMs;
}

// src/core/timing.ts
var BACKOFF_FACTOR = 5;
var LONGEST_BACKOFF_MS = 10 * MINUTE;
var JITTER = 0.1;
var UNSTATED_RATE_LIMIT_MS = MINUTE;
var AFTER_RESET_MS = 5 * SECOND;
var SLOW_WAITS_MS = [10 * MINUTE, HOUR, 6 * HOUR];
function statedTime({ class: kind, resetAt, retryAfterMs }, failedAt) {
  const afterDelay = retryAfterMs === void 0 ? void 0 : failedAt + retryAfterMs;
  if (kind !== "quota-window") return afterDelay ?? resetAt;
  const stated = resetAt ?? afterDelay;
  return stated === void 0 ? void 0 : stated + AFTER_RESET_MS;
}
function backoffMs(firstMs, failedAttempts, seed) {
  const spread = 1 + JITTER * (stableHash(seed) % 2001 / 1e3 - 1);
  const longest = Math.max(firstMs, LONGEST_BACKOFF_MS);
  const plain = Math.min(firstMs * BACKOFF_FACTOR ** Math.min(failedAttempts, 64), longest);
  return Math.round(Math.min(plain * spread, longest));
}
function retryTime(failure, failedAt, firstMs, backoff) {
  const stated = statedTime(failure, failedAt);
  switch (failure.class) {
    case "quota-window":
      return stated ?? failedAt + firstMs;
    case "balance":
      return Math.max(failedAt + firstMs, stated ?? 0);
    case "rate-limit":
      return Math.max(failedAt + backoff, stated ?? failedAt + UNSTATED_RATE_LIMIT_MS);
    default:
      return Math.max(failedAt + backoff, stated ?? 0);
  }
}

// src/core/work.ts
var none = ({ code, detail }) => ({ kind: "none", code, detail });
function resume({ code, detail }, dueAt, since = dueAt) {
  return { kind: "resume", code, detail, dueAt, since };
}
function untoldChildren({ history, cutChildren = [] }) {
  if (queuedIn(history.inbox).some(({ id, from }) => from === "us" && isNoteId(id))) return [];
  return cutChildren.filter((child) => child.at > history.toldAt);
}
function slowTurns({ history, note }) {
  const since = history.ledger.troubleSince?.turn ?? Infinity;
  return (note.slowAfterTurns ?? []).filter((turn) => turn >= since && turn !== history.turn?.number);
}
function afterRestart({ history, settings, host, now }, reason, at, guard) {
  if (!guard) return resume(reason, Math.min(at, now));
  if (guard !== "silent-kill" && guard !== "restart-loop" || history.ledger.graceUsed) return none({ code: guard });
  return resume({ code: guard }, Math.max(host.readyAt, at) + settings.restartLoopDecayMs, at);
}
function afterProbes(situation, turn, verdict, failure, until) {
  const { route, now } = situation;
  const { detail } = verdict;
  const from = Math.max(turn.activeAt, statedTime(failure, turn.activeAt) ?? 0);
  const { recoveredAt = -1, answeredAt = -1 } = route && !route.down ? route : {};
  if (recoveredAt > turn.activeAt && recoveredAt <= until) {
    return resume({ code: "provider-back" }, Math.max(from, recoveredAt));
  }
  if (answeredAt >= from && recoveredAt <= turn.activeAt) {
    if (failure.class === "balance") return none({ code: "top-up", detail });
    const wait = SLOW_WAITS_MS[slowTurns(situation).length];
    if (wait === void 0) return none({ code: "work-refused", detail });
    return resume({ code: "slow-retry", detail }, Math.max(from, turn.activeAt + wait));
  }
  if (now >= until) return none({ code: "waited-out", detail });
  return { kind: "probe", code: verdict.code, detail, dueAt: from, until };
}
function afterFailure(situation, turn, verdict, failure) {
  const { history, settings } = situation;
  const until = (history.ledger.troubleSince?.at ?? turn.activeAt) + settings.maxWaitMs;
  let work;
  if (!verdict.guard) {
    const backoff = backoffMs(
      settings.retryDelayMs,
      history.ledger.failedAttempts,
      `${turn.number}:${history.header.id}`
    );
    work = resume(verdict, retryTime(failure, turn.activeAt, settings.retryDelayMs, backoff));
  } else {
    const mayProbe = ["attempts", "funds"].includes(verdict.guard) && settings.probeIntervalMs > 0 && history.route;
    work = mayProbe ? afterProbes(situation, turn, verdict, failure, until) : none(verdict);
  }
  if (work.kind === "none" || work.dueAt <= until) return work;
  const reset = failure.resetAt === void 0 ? `due ${localTime(work.dueAt)}` : `resets ${localTime(failure.resetAt)}`;
  return none({ code: "too-far", detail: `${reset}; ${verdict.detail}` });
}
function afterCompletion(situation, turn, verdict) {
  const { history, settings, note, host } = situation;
  const children = untoldChildren(situation);
  const restarted = note.restart?.byTool && note.restart.process !== host.process && note.restart.turn === turn.number;
  const goalOwed = isGoalOwed(situation) && holdOf(history, settings) !== "question";
  const code = goalOwed ? "goal-owed" : restarted ? "restart-done" : children[0] && "children-cut-off";
  if (!code) return none(verdict);
  if (isCancelled(turn, note)) return none({ code: "cancelled" });
  const at = Math.max(turn.activeAt, ...children.map((child) => child.at));
  const guard = trippedGuard(history.ledger, settings, { kind: "restart", at, silentContinue: false });
  const spared = guard === "restart-loop" && code === "goal-owed" && note.goal?.armedBy === host.process;
  return afterRestart(situation, { code }, at, spared ? void 0 : guard);
}
function findWork(situation, verdict) {
  const { turn, ledger } = situation.history;
  if (!turn || verdict.state === "pending-input" || verdict.code === "cancelled") return none(verdict);
  if (ledger.undelivered && !isCancelled(turn, situation.note)) {
    return resume({ code: "undelivered" }, ledger.undelivered.at);
  }
  if (verdict.trouble?.kind === "restart") return afterRestart(situation, verdict, turn.activeAt, verdict.guard);
  if (verdict.trouble) return afterFailure(situation, turn, verdict, verdict.trouble.failure);
  return verdict.state === "completed" ? afterCompletion(situation, turn, verdict) : none(verdict);
}

// src/core/plan.ts
var PROVIDER_WAIT_MS = MINUTE;
var isDue = (planned, now) => planned.action !== "none" && planned.action !== "probe" && planned.dueAt <= now;
function meansOf(situation, verdict, forGoal) {
  const { turn } = situation.history;
  const unfinished = verdict.state !== "completed";
  if (swallowedIds(situation).length > 0) return "repeat-message";
  if (!forGoal && !(unfinished && turn?.goalId)) return "continue";
  const goal = revivableGoal(situation);
  if (!goal || !forGoal && goal.id !== turn?.goalId) return { code: "goal-inactive" };
  return goal.rounds < goal.maxRounds ? "rearm-goal" : { code: "out-of-rounds", detail: `${goal.maxRounds} allowed` };
}
function isTooOld({ now, settings }, work) {
  return work.kind === "resume" && !settings.targetSessionId && now - work.since > settings.scanWindowMs;
}
function isLatched({ history: { ledger, inbox, loadedAt }, loaded }) {
  const waiting = ledger.undelivered;
  return !!loaded && waiting?.loadedAt === loadedAt && queuedIn(inbox).some(({ id }) => id === waiting.id);
}
function plan(situation) {
  const { history, settings, note, now, host } = situation;
  const whole = judge(history, settings, note);
  const rest = ({ code, detail }) => ({ state: whole.state, action: "none", code, detail });
  if (situation.running) return rest({ code: "running" });
  if (situation.goalArmed) return rest({ code: "goal-armed" });
  const verdict = judgeTurn(history, settings, note);
  if (!verdict.wait && isInputPending(situation)) return { state: "pending-input", action: "none", code: "queued" };
  const work = findWork(situation, verdict);
  if (work.kind === "none") return rest(whole.code === "queued" && !verdict.trouble ? whole : work);
  const barred = whyLeftAlone(situation) ?? (isTooOld(situation, work) ? { code: "too-old" } : void 0);
  if (barred) return rest(barred);
  if (isLatched(situation)) return rest({ code: "just-sent" });
  const dueAt = Math.max(work.dueAt, actsFrom(situation));
  if (dueAt > host.readyAt + settings.bootGraceMs) return rest({ code: "grace-over" });
  const means = work.code === "undelivered" ? "continue" : meansOf(situation, verdict, work.code === "goal-owed");
  if (typeof means !== "string") return rest(means);
  if (situation.providerMissing) {
    const detail = oneLine(history.route?.provider ?? "");
    const recheckAt = host.readyAt + PROVIDER_WAIT_MS;
    if (now >= recheckAt) return rest({ code: "no-adapter", detail });
    return { state: whole.state, action: "none", code: "provider-late", detail, recheckAt };
  }
  const planned = { state: whole.state, code: work.code, detail: work.detail, dueAt };
  return work.kind === "probe" ? { ...planned, action: "probe", until: work.until } : { ...planned, action: means };
}
function planOnRequest(situation) {
  const { history, settings, note, now } = situation;
  const { state, wait, code } = judge(history, settings, note);
  const busy = situation.running || situation.goalArmed && history.ledger.rearmed;
  const refusal = busy ? { code: "running" } : whyOffLimits(situation) ?? (wait && { code });
  if (refusal) return { state, action: "none", ...refusal };
  const means = meansOf(situation, judgeTurn(history, settings, note), false);
  return {
    state,
    action: typeof means === "string" && !situation.goalArmed ? means : "continue",
    code: "asked",
    dueAt: now
  };
}
var NEXT = {
  continue: "continuing",
  "rearm-goal": "re-arming the goal",
  "repeat-message": "sending the person's message again",
  probe: "probing the provider"
};
function describePlan(planned, now) {
  if (planned.action === "none") return inWords(planned);
  const later = planned.dueAt > now;
  if (planned.action !== "probe") {
    return `${inWords(planned)}; ${NEXT[planned.action]} ${later ? `at ${localTime(planned.dueAt)}` : "now"}`;
  }
  const from = later ? ` from ${localTime(planned.dueAt)}` : "";
  const until = Number.isFinite(planned.until) ? ` until ${localTime(planned.until)}` : "";
  return `${inWords(planned)}; ${NEXT.probe}${from}${until}`;
}

// src/log/file.ts
import { closeSync as closeSync2, constants, fstatSync, openSync as openSync2, readSync } from "node:fs";
import { scheduler } from "node:timers/promises";
var PIECE_BYTES = 32 * 1024;
var TIME_SLICE_MS = 4;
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
      if (this.#end < end) throw new UnreadableLog("the file shrank while it was being read");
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
var SYSTEM_CAUSES = {
  ENOENT: "the file does not exist",
  EACCES: "permission to read it was denied",
  EPERM: "permission to read it was denied"
};
async function withLog(path, signal, use) {
  let fd;
  try {
    fd = openSync2(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const log = new OpenLog(fd, path.endsWith(".zstd"), signal);
    await log.giveWay();
    return await use(log);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof UnreadableLog) throw error;
    const { name, code = name } = error;
    throw new UnreadableLog(SYSTEM_CAUSES[code] ?? `reading it failed with ${code}`, { cause: error });
  } finally {
    if (fd !== void 0) closeSync2(fd);
  }
}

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
var inMiB = (bytes) => `${bytes / MIB} MiB`;

// src/log/frames.ts
var MAGIC = Buffer.from([40, 181, 47, 253]);
var LONGEST_HEADER = 18;
var [CHECKSUM_FLAG, RESERVED_FLAGS, SINGLE_SEGMENT_FLAG] = [4, 24, 32];
var [RLE_BLOCK, RESERVED_BLOCK] = [1, 3];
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
function frameAt(log, start) {
  const header = measureHeader(log.bytes(start, start + LONGEST_HEADER), start);
  if (!header) return void 0;
  let at = start + header.length;
  for (let blocks = 1; at + 3 <= log.size; blocks++) {
    if (blocks > LIMITS.frameBlocks) throw badFrame(start, `is over the limit of ${LIMITS.frameBlocks} blocks`);
    const block = log.bytes(at, at + 3).readUIntLE(0, 3);
    const type = block >> 1 & 3;
    if (type === RESERVED_BLOCK) throw badFrame(start, "is damaged");
    at += 3 + (type === RLE_BLOCK ? 1 : block >> 3);
    if (block & 1) return at + header.checksum <= log.size ? { start, end: at + header.checksum, blocks } : void 0;
  }
  return void 0;
}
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
var portableDecoder = {
  atOnce: (frame) => asBuffer(decompress(frame)),
  async inPieces(frame, take) {
    const stream = new Decompress((text) => void take(asBuffer(text)));
    for await (const piece of frame) stream.push(piece);
  }
};
var decoder = typeof zlib.zstdDecompressSync === "function" ? nodeDecoder : portableDecoder;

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
    return !splitter.midLine;
  }
  let at = start;
  for (let frame = frameAt(log, at); frame; frame = frameAt(log, at)) {
    if (isShort(frame)) shortFrameLines(log, frame).forEach(take);
    else await streamFrameLines(log, frame, take);
    at = frame.end;
    await log.giveWay();
  }
  return at === log.size;
}
function readLog(path, start, step, signal, torn) {
  return withLog(path, signal, async (log) => {
    const { header, bodyStart } = readHeader(log);
    let state = start(header);
    let lineNumber = 1;
    let nextSeq = 0;
    let fault;
    const whole = await forEachLine(log, bodyStart, (line) => {
      lineNumber++;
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
    if (!whole || fault) torn?.();
    return state;
  });
}

export {
  defaultHome,
  projectFolders,
  sessionFolders,
  currentLog,
  listLogs,
  movedToSqlite,
  UnreadableLog,
  package_default,
  namesWork,
  Notes,
  Claims,
  systemProcesses,
  recordsOnDisk,
  revivableGoal,
  isGoalOwed,
  swallowedIds,
  isDrivenElsewhere,
  whyNotServed,
  actsFrom,
  untoldChildren,
  slowTurns,
  isDue,
  plan,
  planOnRequest,
  describePlan,
  withLog,
  LIMITS,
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
