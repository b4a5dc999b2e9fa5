import {
  BUDGETS,
  CAUSES,
  HOUR,
  MINUTE,
  REMEDIES,
  SECOND,
  TOKEN_BUDGET,
  awayOf,
  detailOf,
  firstTripped,
  guardsOf,
  hasNewRoute,
  heldForInputUntil,
  homeOf,
  homecomingOf,
  inWords,
  isCancelled,
  isCutOff,
  isFinished,
  isFromPerson,
  isHomeDown,
  isSameRoute,
  localTime,
  mayBeShutdown,
  nameOf,
  queuedIn,
  reasonOf,
  remedyFor,
  routeKey,
  stateOfTurn,
  stayedUpAt,
  stopOf,
  swallowedIds,
  toEvent,
  toHeader,
  trippedBy,
  untoldChildren,
  waitOf,
  waitsForHomeUntil,
  whyKeptAway,
  whyLeftAlone,
  whyNotServed,
  whyOffLimits,
  withQueue,
  withRoute
} from "./chunk-BN2ICADB.js";
import {
  oneLine
} from "./chunk-75FCV6S4.js";

// src/own-state/processes.ts
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
var nameOfProcess = ({ pid, start }) => `${pid}.${start}`;
function parseProcess(recordName) {
  const [, pid, start] = /\.([1-9]\d*)\.([\w-]+)$/.exec(recordName) ?? [];
  return start ? { pid: Number(pid), start } : void 0;
}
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
var OWN_TICKS = process.platform === "linux" ? linuxStart(process.pid) : void 0;
function systemProcesses(platform = process.platform) {
  const startedAt = Math.round(performance.timeOrigin);
  const ownTicks = platform === "linux" ? OWN_TICKS : void 0;
  const lookups = /* @__PURE__ */ new Map();
  return {
    self: { pid: process.pid, start: ownTicks ?? String(startedAt) },
    startedAt,
    async isAlive({ pid, start }) {
      if (!exists(pid)) return false;
      if (Number.isNaN(Number(start))) return (linuxStart(pid) ?? start) === start;
      const key = `${pid}.${start}`;
      let lookup = lookups.get(key);
      if (!lookup || Date.now() - lookup.at > LOOKUP_LASTS_MS) {
        lookups.set(key, lookup = { at: Date.now(), start: reportedStart(pid, platform) });
      }
      return !(await lookup.start > Number(start) + START_SLACK_MS);
    }
  };
}

// src/own-state/records.ts
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync as readFileSync2,
  renameSync,
  rmSync,
  statSync,
  writeFileSync
} from "node:fs";
import { join } from "node:path";
import { z } from "zod";

// src/log/errors.ts
var UnreadableLog = class extends Error {
  name = "UnreadableLog";
};
var MissingLog = class extends UnreadableLog {
  constructor(message = "the store has no log with this id", options) {
    super(message, options);
  }
};
var UnreadableForNow = class extends UnreadableLog {
};
var isTerminal = (error) => error instanceof UnreadableLog && !(error instanceof UnreadableForNow);
var isMissing = (error) => ["ENOENT", "ENOTDIR"].includes(error.code ?? "");
function asUnreadable(error) {
  if (error instanceof UnreadableLog) return error;
  if (isMissing(error)) return new MissingLog("the file does not exist", { cause: error });
  const { name, code = name, syscall } = error;
  const denied = code === "EACCES" || code === "EPERM";
  const Kind = syscall ? UnreadableForNow : UnreadableLog;
  return new Kind(denied ? "permission to read it was denied" : `reading it failed with ${code}`, { cause: error });
}

// src/own-state/records.ts
var STATE_VERSION = 1;
var OwnStateFault = class extends Error {
};
var SUFFIX = ".json";
var versioned = z.object({ version: z.int().positive() });
var CONSEQUENCES = {
  read: "The work that depends on it waits until it can be read",
  written: "Until it can be, no stored session is woken, and what only own state holds is lost at an exit"
};
var codeOf = (error) => error.code;
function syncFolder(folder) {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } catch (error) {
    if (!["EINVAL", "ENOTSUP"].includes(codeOf(error) ?? "")) throw error;
  } finally {
    closeSync(descriptor);
  }
}
function replaceFile(path, text) {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { mode: 384, flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
var RecordFolder = class {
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
    return this.#files().flatMap((file) => file.endsWith(SUFFIX) ? file.slice(0, -SUFFIX.length) : []);
  }
  read(name) {
    const path = this.#path(name);
    this.#newer.delete(name);
    try {
      const stored = JSON.parse(readFileSync2(path, "utf8"));
      const { version } = versioned.parse(stored);
      if (version === STATE_VERSION) return this.#schema.parse(stored);
      this.#newer.add(name);
      this.#complain(path, `own state ${path} has version ${version}, from a newer release; it is left as it is`);
    } catch (error) {
      if (error instanceof SyntaxError || error instanceof z.ZodError) this.#setAside(path);
      else if (!isMissing(error)) this.#couldNotTell("read", error);
    }
    return void 0;
  }
  write(name, value) {
    return this.#change(name, (path) => {
      mkdirSync(this.#folder, { recursive: true, mode: 448 });
      replaceFile(path, `${JSON.stringify({ version: STATE_VERSION, ...value })}
`);
      syncFolder(this.#folder);
    });
  }
  remove(name) {
    return this.#change(name, (path, found) => found && rmSync(path, { force: true }));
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
        if (!isMissing(error)) this.#report("written", error);
      }
      return [];
    });
  }
  #change(name, apply) {
    try {
      const found = this.read(name) !== void 0;
      if (this.#readOnly || this.#newer.has(name)) return false;
      apply(this.#path(name), found);
      return true;
    } catch (error) {
      if (!(error instanceof OwnStateFault)) this.#report("written", error);
      return false;
    }
  }
  #files() {
    try {
      return readdirSync(this.#folder);
    } catch (error) {
      if (!isMissing(error)) this.#couldNotTell("read", error);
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
      if (!isMissing(error)) this.#couldNotTell("written", error);
    }
  }
  /** A reader that changes nothing acts on nothing either, so it goes on with a warning. */
  #couldNotTell(verb, error) {
    this.#report(verb, error);
    if (!this.#readOnly) throw new OwnStateFault(`a record cannot be ${verb}: ${codeOf(error)}`, { cause: error });
  }
  #report(verb, error) {
    const cause = error instanceof Error ? error.message : String(error);
    this.#complain(verb, `own state cannot be ${verb} (${cause}). ${CONSEQUENCES[verb]}`);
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
function orIfUnknown(read, otherwise) {
  try {
    return read();
  } catch (error) {
    if (error instanceof OwnStateFault) return otherwise;
    throw error;
  }
}

// package.json
var package_default = {
  name: "dsh-autoresume",
  version: "1.3.0",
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
    lint: "eslint . && node scripts/with-host.js node_modules/dependency-cruiser/bin/dependency-cruiser.mjs src && prettier --check --log-level warn .",
    format: "prettier --write --log-level warn .",
    test: "node scripts/with-host.js node_modules/vitest/vitest.mjs run",
    "test:quick": "node scripts/with-host.js node_modules/vitest/vitest.mjs run --project quick",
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
    "dependency-cruiser": "^18.9.1",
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
    vitest: "^4.1.12",
    "write-file-atomic": "^7.0.1"
  }
};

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
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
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
    if (isMissing(error)) return void 0;
    throw error;
  }
}
function logsWithin(folder, depth) {
  try {
    const log = currentLog(folder);
    if (log) return [log];
    return depth === 0 ? [] : subfolders(folder).flatMap((child) => logsWithin(child, depth - 1));
  } catch {
    return [{ path: folder, id: decodeId(folder), size: 0, mtimeMs: 0 }];
  }
}
function listLogs(path) {
  const full = resolve(path);
  if (!existsSync(full)) return [];
  return statSync2(full).isDirectory() ? logsWithin(full, 2) : [logFile(full, dirname(full))];
}
var movedToSqlite = (root) => existsSync(join2(root, SQLITE_FOLDER));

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
  const { size, lostWakes = 0, now } = situation;
  if (size && size.bytes > size.limit) {
    return { code: "too-large", detail: `${inMiB(size.bytes)}, and the limit is ${inMiB(size.limit)}` };
  }
  if (lostWakes >= MOST_LOST_ATTEMPTS) return LOST_WAKE;
  return lostWakes > 0 && now < stayedUpAt(situation) ? { ...LOST_WAKE, recheckAt: stayedUpAt(situation) } : void 0;
}
function whyNotTried({ deliveries, settings, loaded, now }) {
  if (!deliveries) return void 0;
  const { failingForMs, refusal, waitMs, cause } = deliveries;
  if (refusal && loaded) return void 0;
  if (failingForMs > settings.maxWaitMs) return { code: "send-failed", detail: cause };
  return refusal && waitMs > 0 ? { code: refusal, detail: cause, recheckAt: now + waitMs } : void 0;
}
function obstacleOf(situation, startsWork) {
  const { projectMissing, loaded, request, now } = situation;
  if (projectMissing && (startsWork || !loaded)) return { code: "no-project", recheckAt: now + PROJECT_CHECK_MS };
  return (loaded ? void 0 : whyNotWoken(situation)) ?? (request ? void 0 : whyNotTried(situation));
}
function nextTry({ deliveries, request, now }) {
  return deliveries?.waitMs && !deliveries.refusal && !request ? now + deliveries.waitMs : 0;
}

// src/own-state/notes.ts
import { createHash } from "node:crypto";
import { z as z3 } from "zod";

// src/core/note.ts
import { z as z2 } from "zod";
var droppedMessageSchema = z2.object({
  list: z2.enum(["next-turn", "next-step"]),
  /** The host's message, whole, so that its attachments come back with it. */
  message: z2.looseObject({ id: z2.string() })
});
var waitSchema = z2.object({
  kind: z2.enum(["question", "plan-review", "approval"]),
  id: z2.string(),
  subject: z2.string()
});
var routeSchema = z2.object({ provider: z2.string(), model: z2.string() });
var awaySchema = z2.object({
  /** Another profile leaves the session's model alone. */
  profile: z2.string(),
  /** The session's own model, and the fallback that it has had since `since`. */
  home: routeSchema.extend({ reasoningEffort: z2.string().optional() }),
  to: routeSchema,
  since: z2.number(),
  /** What stopped the work on its own model and when, and the reset that was stated. */
  cause: z2.enum(["transient", "rate-limit", "quota-window", "balance", "credential", "stalled", "overflow"]),
  detail: z2.string().optional(),
  stoppedAt: z2.number(),
  resetAt: z2.number().optional(),
  /** Why it is on its way home, which the log does not show yet. */
  back: z2.enum(["answers", "reset", "message", "asked", "picked", "unlisted", "none-left"]).optional(),
  /** The last turn, and the time of the log's last change of model, as our last switch was made. */
  turn: z2.number(),
  stintAt: z2.number().optional(),
  subagentTokens: z2.number().optional()
});
var sessionNoteSchema = z2.object({
  session: z2.string(),
  /** The profile that ran this turn, and the later ones that no person started from elsewhere. */
  ran: z2.object({ profile: z2.string(), turn: z2.number() }).optional(),
  /**
   * A goal that should be armed. `failed`: a failure disarmed it, or we did. `exitedLoad`: it was armed at the exit of the process
   * that had opened the log at that time.
   */
  goal: z2.object({ id: z2.string(), armedBy: z2.string(), failed: z2.boolean().optional(), exitedLoad: z2.number().optional() }).optional(),
  /** The turn that was running at a graceful exit, and what it was waiting on a person for. */
  exit: z2.object({ turn: z2.number(), wait: waitSchema.optional() }).optional(),
  /** The last turn that was aborted, and by whom, in the host's word: `user` is a Stop. Its log may not say so. */
  aborted: z2.object({ turn: z2.number(), by: z2.string() }).optional(),
  /**
   * What was queued at a graceful exit. `awake`: the host was going to run it, after `behindTurn` if that is set.
   * `personAt`: the time of the person's last message until then, or 0.
   */
  dropped: z2.object({
    at: z2.number(),
    personAt: z2.number().optional(),
    awake: z2.boolean(),
    behindTurn: z2.number().optional(),
    messages: z2.array(droppedMessageSchema)
  }).optional(),
  /** The restart that this session asked `process` for. */
  restart: z2.object({ process: z2.string(), since: z2.number(), force: z2.boolean(), byTool: z2.boolean(), turn: z2.number() }).optional(),
  /** A continue whose turn produced output, in a format that keeps no unfinished stream. */
  outputTurn: z2.number().optional(),
  /** The turn whose resume was cancelled through the service, which leaves no event. */
  cancelledTurn: z2.number().optional(),
  /** The turns that got a slow continue: one sent although the provider answered probes all along. */
  slowAfterTurns: z2.array(z2.number()).optional(),
  /** The last turn at each exit that a person asked for with `/restart`. */
  restartedAtTurns: z2.array(z2.number()).optional(),
  /** The turn whose overflow the host had nothing to compact for, which leaves no event. */
  uncompactableTurn: z2.number().optional(),
  /** The time of the goal's last resume, if that was ours. The log does not say whose it was. */
  rearmedAt: z2.number().optional(),
  /** What subagents have used since the continue that was sent at `since`. Their logs are their own. */
  subagentTokens: z2.object({ since: z2.number(), tokens: z2.number() }).optional(),
  fallback: awaySchema.optional()
});
var routeNoteSchema = routeSchema.extend({
  down: z2.boolean(),
  /** When it was first seen down, if it is. */
  downAt: z2.number().optional(),
  answeredAt: z2.number().optional(),
  /** When it last answered after being seen down. */
  recoveredAt: z2.number().optional()
});

// src/own-state/kept.ts
var Kept = class {
  /** Changes, not whole records: what they apply to may not be readable yet. */
  #unsaved = /* @__PURE__ */ new Map();
  #records;
  #complete;
  #later;
  #retrying = false;
  constructor(records, complete, later) {
    this.#records = records;
    this.#complete = complete;
    this.#later = later;
  }
  names() {
    return [.../* @__PURE__ */ new Set([...this.#records.names(), ...this.#unsaved.keys()])];
  }
  read(name) {
    const stored = this.#records.read(name);
    return this.#unsaved.has(name) ? this.#complete({ ...stored, ...this.#unsaved.get(name) }) : stored;
  }
  unsaved(name) {
    return this.#unsaved.get(name);
  }
  /** Writes only a record that differs. Gives false for as long as any change to it is not on the disk. */
  update(name, changes) {
    const all = { ...this.#unsaved.get(name), ...changes };
    const saved = orIfUnknown(() => this.#save(name, all), false);
    if (saved) this.#unsaved.delete(name);
    else this.#keep(name, all);
    return saved;
  }
  saveUnsaved() {
    for (const name of [...this.#unsaved.keys()]) this.update(name, {});
  }
  remove(name) {
    this.#unsaved.delete(name);
    this.#records.remove(name);
  }
  olderThan(time) {
    return this.#records.olderThan(time);
  }
  #save(name, changes) {
    const stored = this.#records.read(name);
    const next = this.#complete({ ...stored, ...changes });
    if (JSON.stringify(stored) === JSON.stringify(next)) return true;
    return next ? this.#records.write(name, next) : this.#records.remove(name);
  }
  #keep(name, changes) {
    this.#unsaved.set(name, changes);
    if (this.#retrying) return;
    this.#retrying = true;
    this.#later?.(() => {
      this.#retrying = false;
      this.saveUnsaved();
    });
  }
};
var whole = (schema) => (fields) => schema.safeParse(fields).data;

// src/own-state/notes.ts
var KEEP_OWED_MS = 30 * 24 * HOUR;
var installSchema = z3.object({ firstRunAt: z3.number(), firstOn: z3.record(z3.string(), z3.number()).optional() });
var nameOf2 = (key) => createHash("sha256").update(key).digest("hex").slice(0, 32);
var routeName = (route) => nameOf2(routeKey(route));
var namesWork = (note) => !!(note.exit ?? note.dropped ?? note.goal ?? note.restart?.byTool);
var isKeptLong = (note) => namesWork(note) || !!note.aborted || note.cancelledTurn !== void 0;
function unlessEmpty(fields) {
  const said = Object.values(fields).filter((value) => value !== void 0);
  return said.length > 1 ? sessionNoteSchema.parse(fields) : void 0;
}
var Notes = class {
  #install;
  #sessions;
  #routes;
  constructor(open, later) {
    this.#install = new Kept(open(".", installSchema), whole(installSchema), later);
    this.#sessions = new Kept(open("sessions", sessionNoteSchema), unlessEmpty, later);
    this.#routes = new Kept(open("routes", routeNoteSchema), whole(routeNoteSchema), later);
  }
  /** When the plugin first ran on this home, which is `now` if it never has. */
  firstRunAt(now) {
    const known = this.#install.read("install");
    if (!known) this.#install.update("install", { firstRunAt: now });
    return known?.firstRunAt ?? now;
  }
  /** When each remedy was first on, which is `now` for those of `names` that never were. */
  firstOn(names, now) {
    const { firstRunAt = now, firstOn: known } = this.#install.read("install") ?? {};
    const believable = Object.entries(known ?? {}).filter(([, time]) => time < now + 24 * HOUR);
    const firstOn = Object.fromEntries([...names.map((name) => [name, now]), ...believable]);
    this.#install.update("install", { firstRunAt, firstOn: names.length > 0 ? firstOn : known });
    return firstOn;
  }
  session(id) {
    return this.#sessions.read(nameOf2(id)) ?? { session: id };
  }
  /** The changes that have not reached the disk. Unlike the note, they can always be told. */
  unsaved(id) {
    return this.#sessions.unsaved(nameOf2(id));
  }
  /** Those that can be read. */
  sessions() {
    return this.#sessions.names().flatMap((name) => orIfUnknown(() => this.#sessions.read(name), void 0) ?? []);
  }
  /** Tells the sessions that may have a note, at the cost of one listing. */
  listed() {
    const names = orIfUnknown(() => new Set(this.#sessions.names()), void 0);
    return (id) => !names || names.size > 0 && names.has(nameOf2(id));
  }
  /** Gives false while the note on the disk is not the one that this process has. */
  update(id, changes) {
    return this.#sessions.update(nameOf2(id), { ...changes, session: id });
  }
  saveUnsaved() {
    this.#sessions.saveUnsaved();
  }
  /** All but a Stop and a cancel, which are left to age: a log that was only moved may be put back. */
  forget(id) {
    const { aborted, cancelledTurn, ...rest2 } = this.session(id);
    const cleared = Object.fromEntries(Object.keys(rest2).map((key) => [key, void 0]));
    this.update(id, { ...cleared, aborted, cancelledTurn });
  }
  route(route) {
    return this.#routes.read(routeName(route));
  }
  updateRoute(route, changes) {
    this.#routes.update(routeName(route), { ...changes, ...route });
  }
  /** Forgets what is older than `horizonMs`, unless its session is still in use. */
  prune(now, horizonMs, inUse) {
    const expired = new Set(this.#sessions.olderThan(now - Math.max(horizonMs, KEEP_OWED_MS)));
    for (const name of this.#sessions.olderThan(now - horizonMs)) {
      const note = orIfUnknown(() => this.#sessions.read(name), void 0);
      if (note?.fallback) continue;
      if (note && !inUse(note.session) && (expired.has(name) || !isKeptLong(note))) this.#sessions.remove(name);
    }
    for (const name of this.#routes.olderThan(now - horizonMs)) this.#routes.remove(name);
  }
};

// src/own-state/attempts.ts
import { z as z4 } from "zod";
var attemptSchema = z4.object({ session: z4.string() });
var Attempts = class {
  /** How many attempts are under way for each of this process's records. */
  #underWay = /* @__PURE__ */ new Map();
  #records;
  #processes;
  constructor(open, processes, later) {
    this.#records = new Kept(open("attempts", attemptSchema), whole(attemptSchema), later);
    this.#processes = processes;
  }
  /** Throws `OwnStateFault`, and does no work, unless the note of it is on the disk. */
  async during(id, kind, work) {
    const name = `${nameOf2(id)}.${kind}.${nameOfProcess(this.#processes.self)}`;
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
    return this.#names(`${nameOf2(id)}.${kind}.`).filter((name) => !this.#underWay.has(name)).length > lost;
  }
  /** The host has come through an attempt of this kind. */
  async forgive(id, kind) {
    for (const name of await this.#lostNames(id, kind).catch(() => [])) this.#records.remove(name);
  }
  forget(id) {
    for (const name of this.#names(`${nameOf2(id)}.`)) this.#records.remove(name);
  }
  /** Forgets those from before `time`, unless their session could still be tried. */
  prune(time, inUse) {
    for (const name of this.#records.olderThan(time)) {
      const id = this.#records.read(name)?.session;
      const final = id !== void 0 && this.#names(`${nameOf2(id)}.read.`).length >= MOST_LOST_ATTEMPTS;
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
    for (const name of this.#names(`${nameOf2(id)}.${kind}.`)) {
      const maker = parseProcess(name);
      if (maker && !await this.#processes.isAlive(maker)) lost.push(name);
    }
    return lost;
  }
};

// src/own-state/owners.ts
import { z as z5 } from "zod";
var claimSchema = z5.object({ session: z5.string() });
var lapseSchema = z5.object({ at: z5.number() });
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
    this.#records = new Kept(open("claims", claimSchema), whole(claimSchema), later);
    this.#lapses = new Kept(open("lapses", lapseSchema), whole(lapseSchema), later);
    this.#processes = processes;
    this.#now = now;
  }
  /** Gives false while other processes cannot see the claim. */
  hold(id) {
    this.#held.add(id);
    return this.#records.update(this.#ownName(id), { session: id });
  }
  release(id) {
    this.#held.delete(id);
    this.#records.update(this.#ownName(id), { session: void 0 });
  }
  /** Releases a session that this process has written to. */
  leave(id) {
    this.#lapses.update(nameOf2(id), { at: this.#now() + LAST_WRITES_MS });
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
    const prefix = `${nameOf2(id)}.`;
    const others = this.#records.names().filter((name) => name.startsWith(prefix) && name !== this.#ownName(id));
    return (await Promise.all(others.map((name) => this.#stands(name)))).includes(true);
  }
  /** Writes to the session up to this time may be those of a claimant that has since died or left. */
  lapsedAt(id) {
    return this.#lapses.read(nameOf2(id))?.at ?? 0;
  }
  forget(id) {
    this.#lapses.remove(nameOf2(id));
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
    this.#lapses.update(name.slice(0, name.indexOf(".")), { at: this.#now() });
    this.#records.remove(name);
    return false;
  }
  #ownName(id) {
    return `${nameOf2(id)}.${this.process}`;
  }
};

// src/core/remedies/remedy.ts
var routingOf = ({ routeUntil, lookout, move, skipped }) => ({
  routeUntil,
  lookout,
  move,
  skipped
});

// src/core/situation.ts
function actsFrom({ host, settings, now }) {
  return now < host.readyAt ? now : host.readyAt + settings.initialDelayMs;
}

// src/core/restoration.ts
function isStale({ history: { person }, note: { dropped } }) {
  if (!dropped || !person || dropped.messages.some(({ message }) => message.id === person.id)) return false;
  return dropped.personAt === void 0 ? person.at > dropped.at : person.at !== dropped.personAt;
}
function mayWake(situation) {
  const { history, settings, note, now } = situation;
  const { dropped } = note;
  if (!dropped?.awake || history.off || isStale(situation) || now - dropped.at > settings.scanWindowMs) return false;
  return dropped.behindTurn === void 0 || stateOfTurn(history, settings, note).state === "completed";
}
function restorationOf(situation, workPlanned) {
  const { history, settings, note, now, loaded } = situation;
  if (!note.dropped && swallowedIds(situation).length === 0) return void 0;
  if (situation.elsewhere || now < actsFrom(situation)) return void 0;
  if (situation.running) return isStale(situation) ? void 0 : "wake";
  if (workPlanned || situation.goalArmed) return void 0;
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
var queueErrandOf = (situation, workPlanned) => isGoalStuck(situation) ? "start" : restorationOf(situation, workPlanned);
function isReply({ history: { turn, inbox }, note, running }, message) {
  if (running || !turn || !waitOf(turn, note) || !isFromPerson(message)) return false;
  const dropped = (note.dropped?.messages ?? []).map((entry) => entry.message);
  const isPutBack = [...dropped, ...inbox.lost, ...inbox.discarded].some(({ id }) => id === message.id);
  return !isPutBack && queuedIn(inbox).every(({ id, typedAfter }) => id === message.id || typedAfter !== turn.number);
}

// src/core/plan.ts
var PROVIDER_WAIT_MS = MINUTE;
var DOUBLE_CLICK_MS = SECOND;
var RESTART_CHECK_MS = SECOND;
var isDue = (planned, now) => planned.action !== "none" && planned.action !== "probe" && planned.dueAt <= now;
var hasErrand = (planned, now) => planned.action === "none" ? !!planned.queue : isDue(planned, now);
var rest = ({ code, detail }, recheckAt) => ({ action: "none", code, detail, recheckAt });
function caseOf(situation, { tripped }) {
  const { history, note, setBackMs = 0 } = situation;
  const { turn } = history;
  if (!turn) return void 0;
  const stop = { ...stopOf(history, turn, note), cutChildren: untoldChildren(situation) };
  const later = isFinished(stop) ? stop.cutChildren.map((child) => child.at) : [];
  return { ...situation, turn, tripped, stop: { ...stop, at: Math.max(stop.at - setBackMs, ...later) } };
}
function dueOf(at, remedy) {
  const { history, settings, stop, turn, note } = at;
  if (isCancelled(turn, note)) return { kind: "never", code: "cancelled" };
  const logged = { ...stop, at: Math.max(stop.at, turn.activeAt) };
  const guard = firstTripped(guardsOf([remedy]), history.counts, settings, logged);
  if (!guard) return remedy.due(at, (other) => dueBelow(at, remedy, other));
  const dueAt = guard.reprieve?.(at);
  if (dueAt === void 0) return { kind: "never", code: guard.name, detail: detailOf(stop) };
  return { kind: "at", code: guard.name, dueAt, since: stop.at };
}
function dueBelow(at, above, stop) {
  const other = stop === at.stop ? at : { ...at, stop, tripped: trippedBy(at.history, at.settings, stop) };
  const remedy = remedyFor(other, above);
  return remedy ? dueOf(other, remedy) : { kind: "never", ...reasonOf(stop) };
}
function meansOf(at, acting) {
  return REMEDIES.reduce((found, row) => found ?? row.means?.(at, acting), void 0) ?? "continue";
}
function isTooOld({ now, settings }, due) {
  return due.kind === "at" && !settings.targetSessionId && now - (due.since ?? due.dueAt) > settings.scanWindowMs;
}
function isLatched({ history: { counts, inbox, loadedAt }, loaded }) {
  const waiting = counts.undelivered;
  return !!loaded && waiting?.loadedAt === loadedAt && queuedIn(inbox).some(({ id }) => id === waiting.id);
}
function withoutProvider({ history, host, now }) {
  const detail = oneLine(history.route?.provider ?? "");
  const recheckAt = host.readyAt + PROVIDER_WAIT_MS;
  return now < recheckAt ? rest({ code: "provider-late", detail }, recheckAt) : rest({ code: "no-adapter", detail });
}
function byRemedy(at, remedy, due, heldUntil) {
  const { host, settings, now } = at;
  const barred = whyLeftAlone(at) ?? (isTooOld(at, due) ? { code: "too-old" } : void 0);
  if (barred) return rest(barred);
  if (isLatched(at)) return rest({ code: "just-sent" });
  const isHeld = due.kind === "at" && heldUntil > Math.max(due.dueAt, now);
  const dueAt = Math.max(due.dueAt, actsFrom(at), waitsForHomeUntil(at), isHeld ? heldUntil : 0);
  if (dueAt > host.readyAt + settings.bootGraceMs) return rest({ code: "grace-over" });
  const means = meansOf(at, remedy);
  if (typeof means !== "string") return rest(means);
  if (at.providerMissing && !due.move) return withoutProvider(at);
  const { detail, pace } = due;
  const planned = { code: isHeld ? "queue-grace" : due.code, detail, pace, dueAt, ...routingOf(due) };
  if (due.kind === "probe") return { ...planned, action: "probe", until: due.until };
  if (means === "rearm-goal" && at.restartPending) return rest({ code: "restart-pending" }, now + RESTART_CHECK_MS);
  const preparation = remedy.prepare?.(at, due);
  return preparation ? { ...planned, action: preparation } : { ...planned, action: means, remedy };
}
function byTable(situation, state, whole2) {
  if (situation.running) return rest({ code: "running" });
  if (situation.goalArmed) return rest({ code: "goal-armed" });
  const at = state.stop && caseOf(situation, state);
  const remedy = at && remedyFor(at);
  const heldUntil = state.wait ? 0 : heldForInputUntil(situation, remedy && at?.stop);
  if (heldUntil === Infinity) return rest({ code: "queued" });
  const due = remedy ? dueOf(at, remedy) : { kind: "never", code: state.code, detail: state.detail };
  if (at && remedy && due.kind !== "never") return byRemedy(at, remedy, due, heldUntil);
  const isOnlyQueued = whole2.code === "queued" && (!remedy || isFinished(at.stop) || at.history.off);
  return { ...rest(isOnlyQueued ? whole2 : due), ...routingOf(due) };
}
function refusalOf(situation, { stop }) {
  const { request, sinceRequestMs = Infinity, history, settings, elsewhere } = situation;
  if (settings.dryRun) return "dry-run";
  if (sinceRequestMs < DOUBLE_CLICK_MS) return "just-sent";
  if (request === "person") return void 0;
  if (elsewhere) return "written-elsewhere";
  const spent = firstTripped(BUDGETS, history.counts, settings, stop);
  return spent && (spent === TOKEN_BUDGET ? spent.name : "budget");
}
function onRequest(situation, state) {
  const { history, running, goalArmed, now } = situation;
  if (running || goalArmed && history.counts.rearmed) return rest({ code: "running" });
  const code = whyOffLimits(situation)?.code ?? state.wait?.kind ?? refusalOf(situation, state);
  if (code) return rest({ code });
  const at = goalArmed ? void 0 : caseOf(situation, state);
  const means = at && meansOf(at);
  if (typeof means === "string") return { action: means, code: "asked", dueAt: now };
  const addsRound = means?.code === "out-of-rounds" && situation.request === "person";
  return { action: addsRound ? "rearm-goal" : "continue", code: "asked", dueAt: now };
}
function withQueueErrand(situation, step) {
  const queue = situation.request ? void 0 : queueErrandOf(situation, step.recheckAt !== void 0);
  if (!queue) return step;
  const startsWork = queue !== "park" && !situation.running;
  const obstacle = obstacleOf(situation, startsWork);
  if (obstacle) return startsWork ? rest(obstacle, obstacle.recheckAt) : { ...step, recheckAt: obstacle.recheckAt };
  return nextTry(situation) > situation.now ? { ...step, recheckAt: nextTry(situation) } : { ...step, queue };
}
function withObstacles(situation, step) {
  if (step.action === "none") return withQueueErrand(situation, step);
  const obstacle = obstacleOf(situation, true);
  if (!obstacle) return step.action === "probe" ? step : { ...step, dueAt: Math.max(step.dueAt, nextTry(situation)) };
  const { code, detail, recheckAt } = obstacle;
  if (code !== "silent-kill" || recheckAt === void 0 || situation.request) return rest(obstacle, recheckAt);
  return { ...step, code, detail, dueAt: Math.max(step.dueAt, recheckAt) };
}
function plan(situation) {
  const { history, settings, note, now } = situation;
  const state = stateOfTurn(history, settings, note);
  const whole2 = withQueue(history, state);
  if (situation.logGone) return { state: whole2.state, ...rest({ code: "log-gone" }, now + settings.pollIntervalMs) };
  const step = situation.request ? onRequest(situation, state) : byTable(situation, state, whole2);
  return { state: step.code === "queued" ? "pending-input" : whole2.state, ...withObstacles(situation, step) };
}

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
  if (resetAt > situation.now) return { back: "reset", resetAt };
  return { back: isHomeDown(situation, away) ? "answer" : "message" };
}
function fallbackStatus(situation) {
  const { away } = situation;
  if (!away || away.back === "picked") return void 0;
  const { to, home, since, cause, detail } = away;
  const tokens = tokensAway(situation, away);
  const why = detail === void 0 ? { cause } : { cause, detail };
  return { model: nameOf(to), ownModel: nameOf(home), since, ...why, tokens, ...wayBack(situation, away) };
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
import { z as z6 } from "zod";
var option = z6.object({ label: z6.string(), description: z6.string().optional() });
var asked = z6.union([
  z6.object({ questions: z6.array(z6.object({ question: z6.string(), options: z6.array(option).optional() })) }),
  z6.object({ plan: z6.string() })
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

// src/core/status.ts
var NEXT = {
  continue: "continuing",
  "rearm-goal": "re-arming the goal",
  "repeat-message": "sending the person's message again",
  compact: "compacting the conversation",
  probe: "probing the provider"
};
function describeStep(planned, now) {
  if (planned.action === "none") return inWords(planned);
  const later = planned.dueAt > now;
  if (planned.action !== "probe") {
    const sooner = later && planned.pace ? ", or sooner if the provider comes back" : "";
    return `${inWords(planned)}; ${NEXT[planned.action]} ${later ? `at ${localTime(planned.dueAt)}` : "now"}${sooner}`;
  }
  const from = later ? ` from ${localTime(planned.dueAt)}` : "";
  const until = Number.isFinite(planned.until) ? ` until ${localTime(planned.until)}` : "";
  return `${inWords(planned)}; ${NEXT.probe}${from}${until}`;
}
var describePlan = (planned, now) => [describeStep(planned, now), ...(planned.skipped ?? []).map((why) => `the fallback ${why}`)].join("; ");
function withTodos(planned, open) {
  if (!open || planned.state !== "completed" || planned.detail !== void 0) return planned;
  return { ...planned, detail: open === 1 ? "1 todo is open" : `${open} todos are open` };
}
function statusOf(situation, bare) {
  const { history, settings, note, now, running } = situation;
  const openTodos = running ? void 0 : history.todos?.open;
  const planned = withTodos(bare, openTodos);
  const wait = history.turn && waitOf(history.turn, note);
  const status = {
    sessionId: history.header.id,
    state: running ? "running" : planned.code === "log-gone" ? "unreadable" : planned.state,
    code: planned.code,
    reason: describePlan(planned, now) + (settings.dryRun && planned.action !== "none" ? " (dryRun: nothing is done)" : ""),
    detail: planned.detail,
    action: planned.action,
    dueAt: planned.action === "none" ? void 0 : planned.dueAt,
    failureClass: history.turn?.failure?.class,
    openTodos,
    waitingFor: wait && waitingText(wait),
    fallback: fallbackStatus(situation),
    skipped: planned.skipped?.length ? planned.skipped : void 0
  };
  return Object.fromEntries(Object.entries(status).filter(([, value]) => value !== void 0));
}
function unreadableStatus(sessionId, why) {
  return { sessionId, state: "unreadable", ...why, reason: inWords(why), action: "none" };
}

// src/log/size.ts
import { getHeapStatistics } from "node:v8";
var BYTES_AN_EVENT = 100;
var HEAP_SHARE = 1 / 16;
var LARGEST = 128 * MIB;
var sizeOf = (textBytes, events) => textBytes + events * BYTES_AN_EVENT;
var SIZE_LIMIT = Math.min(getHeapStatistics().heap_size_limit * HEAP_SHARE, LARGEST);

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
    fd = openSync2(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const log = new OpenLog(fd, path.endsWith(".zstd"), signal);
    await log.giveWay();
    return await use(log);
  } catch (error) {
    signal?.throwIfAborted();
    throw asUnreadable(error);
  } finally {
    if (fd !== void 0) closeSync2(fd);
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

// src/core/fallback/steered.ts
function steered(situation) {
  const noted = awayOf(situation);
  if (!noted) return situation;
  const { history, settings } = situation;
  const back = settings.dryRun ? noted.back : homecomingOf(situation, noted);
  const away = { ...noted, back };
  const route = back ? homeOf(away) : away.to;
  const isPicked = hasNewRoute(history) && !isSameRoute(away.to, history.route);
  if (isPicked || isSameRoute(route, history.route)) return { ...situation, away };
  const hasTried = back === noted.back && !!history.turn?.ending && history.turn.number > away.turn;
  return { ...situation, away, history: withRoute(history, route, !hasTried) };
}

// src/core/history/unlogged-abort.ts
function withAbort(history, aborted) {
  const { turn, goal } = history;
  if (!turn || aborted?.turn !== turn.number || !isCutOff(turn)) return history;
  const ending = { kind: "aborted", by: aborted.by };
  return {
    ...history,
    turn: { ...turn, ending },
    goal: goal && !mayBeShutdown(ending) ? { ...goal, hold: "ended" } : goal
  };
}
function abortOfIdle({ turn }, noted) {
  if (!turn || turn.ending || turn.reloaded || noted?.turn === turn.number) return noted;
  return { turn: turn.number, by: "an unknown cause" };
}

export {
  UnreadableLog,
  MissingLog,
  UnreadableForNow,
  isTerminal,
  isMissing,
  asUnreadable,
  defaultHome,
  decodeId,
  projectFolders,
  sessionFolders,
  currentLog,
  listLogs,
  movedToSqlite,
  systemProcesses,
  OwnStateFault,
  recordsOnDisk,
  orIfUnknown,
  LIMITS,
  MOST_LOST_ATTEMPTS,
  namesWork,
  Notes,
  Attempts,
  Owners,
  actsFrom,
  overtakesOwed,
  queueErrandOf,
  isReply,
  isDue,
  hasErrand,
  plan,
  tokensAway,
  fallbackStatus,
  inTokens,
  describeFallback,
  describePlan,
  statusOf,
  unreadableStatus,
  steered,
  withAbort,
  abortOfIdle,
  sizeOf,
  SIZE_LIMIT,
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
  readLog,
  package_default
};
