import {
  STATE_VERSION,
  orIfUnknown
} from "./chunk-OP4AJZ4C.js";
import {
  optionOf,
  routeNoteSchema
} from "./chunk-V67W4AES.js";
import {
  codeOf,
  isMissing
} from "./chunk-6RFDGFXS.js";
import {
  HOUR,
  LANGUAGES,
  SECOND
} from "./chunk-J7EPWI3D.js";
import {
  routeKey
} from "./chunk-OSF3N2RZ.js";

// src/own-state/processes.ts
var nameOfProcess = ({ pid, start }) => `${pid}.${start}`;
function parseProcess(recordName) {
  const [, pid, start] = /\.([1-9]\d*)\.([\w-]+)$/.exec(recordName) ?? [];
  return start ? { pid: Number(pid), start } : void 0;
}

// src/own-state/presence/index.ts
import { readdir } from "node:fs/promises";
import { parse } from "node:path";

// src/own-state/presence/beacon.ts
import { randomBytes } from "node:crypto";
import { closeSync as closeSync2, constants, existsSync as existsSync2, mkdirSync, openSync as openSync2, writeFileSync } from "node:fs";
import { createServer } from "node:net";

// src/own-state/presence/signs.ts
import { createHash } from "node:crypto";
import { closeSync, existsSync, openSync, readFileSync, rmSync, statSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
var RENEW_MS = 2 * SECOND;
var LEASE_MS = 15 * SECOND;
var fits = (socket) => Buffer.byteLength(socket) <= 100;
var BOOT_ID = "/proc/sys/kernel/random/boot_id";
var leaseSchema = z.object({ place: z.string().optional(), at: z.number() });
var signsFolder = (ownState) => join(ownState, "alive");
var leasePath = (folder, name) => join(folder, `${name}.json`);
function socketPath(folder, name) {
  if (process.platform === "win32") return `\\\\.\\pipe\\dsh-autoresume-${name}`;
  const path = join(folder, `${name}.sock`);
  return fits(path) || process.platform === "linux" ? path : join(tmpdir(), `${name}.sock`);
}
function atSocket(path, use) {
  if (fits(path) || process.platform !== "linux") return use(path);
  const descriptor = openSync(dirname(path), "r");
  try {
    return use(`/proc/self/fd/${descriptor}/${basename(path)}`);
  } finally {
    closeSync(descriptor);
  }
}
function placeOf(folder) {
  if (process.platform === "linux" && !existsSync(BOOT_ID)) return void 0;
  const kernel = process.platform === "linux" ? readFileSync(BOOT_ID, "utf8") : hostname();
  return createHash("sha256").update(`${kernel} ${statSync(folder).dev}`).digest("hex").slice(0, 16);
}
function parseLease(text) {
  try {
    return leaseSchema.parse(JSON.parse(text));
  } catch {
    return void 0;
  }
}
function removeSigns(folder, name) {
  try {
    for (const path of [leasePath(folder, name), socketPath(folder, name)]) rmSync(path, { force: true });
  } catch {
  }
}

// src/own-state/presence/beacon.ts
var LEASE_LENGTH = 79;
var ignore = () => void 0;
function overwrite(path, text) {
  const descriptor = openSync2(path, constants.O_WRONLY | constants.O_CREAT, 384);
  try {
    writeFileSync(descriptor, text);
  } finally {
    closeSync2(descriptor);
  }
}
var Beacon = class {
  self = { pid: process.pid, start: randomBytes(6).toString("hex") };
  #name = nameOfProcess(this.self);
  #folder;
  #server;
  #isUp = false;
  #hasBeenUp = false;
  constructor(folder) {
    this.#folder = folder;
    this.#renew(true);
    setInterval(() => this.#renew(!this.#hasBeenUp), RENEW_MS).unref();
    process.once("exit", () => removeSigns(folder, this.#name));
  }
  isUp() {
    if (!this.#isUp || !existsSync2(leasePath(this.#folder, this.#name))) this.#renew(true);
    return this.#isUp;
  }
  #renew(makesFolder) {
    try {
      if (makesFolder) mkdirSync(this.#folder, { recursive: true, mode: 448 });
      const place = this.#listen() ? placeOf(this.#folder) : void 0;
      const lease = JSON.stringify({ version: STATE_VERSION, place, at: Date.now() });
      overwrite(leasePath(this.#folder, this.#name), `${lease.padEnd(LEASE_LENGTH)}
`);
      this.#isUp = this.#hasBeenUp = true;
    } catch {
      this.#isUp = false;
    }
  }
  /** Some file systems have no sockets. */
  #listen() {
    const path = socketPath(this.#folder, this.#name);
    if (this.#server?.listening && (process.platform === "win32" || existsSync2(path))) return true;
    this.#server?.close();
    const server = this.#server = createServer((socket) => socket.on("error", ignore).unref().resume());
    atSocket(path, (address) => server.on("error", ignore).listen({ path: address, exclusive: true }).unref());
    return server.listening;
  }
};

// src/own-state/presence/witness.ts
import { readFileSync as readFileSync2 } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
var LOOK_MS = RENEW_MS / 4;
var NOBODY = process.platform === "win32" ? "ENOENT" : "ECONNREFUSED";
var QUEUE_FULL = "EAGAIN";
var Witness = class {
  /** Each connection stays open until its process ends. New ones would fill the queue of a process that is frozen. */
  #connected = /* @__PURE__ */ new Set();
  #renewedAt = /* @__PURE__ */ new Map();
  #asking = /* @__PURE__ */ new Map();
  #folder;
  #readOnly;
  /** One that is `readOnly` changes nothing and acts on nothing, so it trusts the clocks and does not wait. */
  constructor(folder, { readOnly = false } = {}) {
    this.#folder = folder;
    this.#readOnly = readOnly;
  }
  /** One that has no lease has ended. */
  isAlive(name) {
    const asking = this.#asking.get(name) ?? this.#ask(name).catch((error) => !isMissing(error)).finally(() => this.#asking.delete(name));
    this.#asking.set(name, asking);
    return asking;
  }
  async #ask(name) {
    if (this.#connected.has(name)) return true;
    const text = this.#read(name);
    const { place, at = 0 } = parseLease(text) ?? {};
    const refusal = await this.#connect(name);
    if (refusal === void 0 || refusal === QUEUE_FULL) return true;
    const isProvedDead = refusal === NOBODY && place !== void 0 && place === placeOf(this.#folder);
    if (this.#readOnly) return !isProvedDead && Math.abs(Date.now() - at) < LEASE_MS;
    if (!isProvedDead && await this.#isRenewed(name, text)) return true;
    removeSigns(this.#folder, name);
    return false;
  }
  #read(name) {
    return readFileSync2(leasePath(this.#folder, name), "utf8");
  }
  /** Gives the code of the failure, if there was one. */
  #connect(name) {
    return new Promise((resolve) => {
      const socket = atSocket(socketPath(this.#folder, name), (address) => connect(address));
      socket.on("connect", () => {
        this.#connected.add(name);
        socket.unref().resume();
        resolve(void 0);
      });
      socket.on("error", (error) => resolve(codeOf(error) ?? "UNKNOWN"));
      socket.on("close", () => this.#connected.delete(name));
    });
  }
  /** Two machines' clocks may differ, so only a change counts. Looks are counted, since this process may itself stand still. */
  async #isRenewed(name, first) {
    if (performance.now() - (this.#renewedAt.get(name) ?? -Infinity) < LEASE_MS) return true;
    for (let looks = 0; looks < LEASE_MS / LOOK_MS; looks++) {
      await sleep(LOOK_MS, void 0, { ref: false });
      if (this.#read(name) === first) continue;
      this.#renewedAt.set(name, performance.now());
      return true;
    }
    this.#renewedAt.delete(name);
    return false;
  }
};

// src/own-state/presence/index.ts
var startedAt = Math.round(performance.timeOrigin);
var JOINED = /* @__PURE__ */ Symbol.for("dsh-autoresume.processes");
var joined = globalThis[JOINED] ??= /* @__PURE__ */ new Map();
async function living(folder, witness, but) {
  const names = new Set((await readdir(folder).catch(() => [])).map((file) => parse(file).name));
  const asking = [...names].map(
    async (name) => name !== but && await witness.isAlive(name) && parseProcess(`.${name}`) || []
  );
  return (await Promise.all(asking)).flat();
}
function join2(folder) {
  const [beacon, witness] = [new Beacon(folder), new Witness(folder)];
  const own = nameOfProcess(beacon.self);
  const others = () => living(folder, witness, own);
  void others();
  return {
    self: beacon.self,
    startedAt,
    isVisible: () => beacon.isUp(),
    others,
    isAlive: async (other) => nameOfProcess(other) === own || witness.isAlive(nameOfProcess(other))
  };
}
function joinProcesses(ownState) {
  const processes = joined.get(ownState) ?? join2(signsFolder(ownState));
  joined.set(ownState, processes);
  return processes;
}
function watchProcesses(ownState) {
  const witness = new Witness(signsFolder(ownState), { readOnly: true });
  return {
    self: { pid: process.pid, start: "reader" },
    startedAt,
    isVisible: () => false,
    others: () => living(signsFolder(ownState), witness),
    isAlive: (other) => witness.isAlive(nameOfProcess(other))
  };
}

// src/own-state/buffered.ts
var BufferedRecords = class {
  #unsaved;
  #records;
  #complete;
  #later;
  #retrying = false;
  constructor(records, complete, later, unsaved = /* @__PURE__ */ new Map()) {
    this.#unsaved = unsaved;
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
  /** Without the changes that have not reached the disk. */
  saved(name) {
    return this.#records.read(name);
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
import { createHash as createHash2 } from "node:crypto";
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
  subject: z2.string(),
  args: z2.string().optional(),
  reason: z2.string().optional(),
  stepAt: z2.number().optional()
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
var heldSchema = z2.object({
  /** The job's `startedAt`, when a request was first held, and how often one was made again. */
  job: z2.number(),
  since: z2.number(),
  tries: z2.number(),
  /** Since when each route has failed them. It holds while the history has these `acts`. */
  acts: z2.number(),
  waits: z2.array(routeSchema.extend({ since: z2.number() }))
});
var sessionNoteSchema = z2.object({
  session: z2.string(),
  /** The profile that ran this turn, and the later ones that no person started from elsewhere. */
  ran: z2.object({ profile: z2.string(), turn: z2.number(), headless: z2.boolean().optional() }).optional(),
  /** The last turn that ran in a process with this plugin, and when such a process last loaded the log. */
  witnessed: z2.object({ turn: z2.number(), loadedAt: z2.number() }).optional(),
  /**
   * A goal that should be armed. `failed`: a failure disarmed it, or we did. `exitedLoad`: it was armed at the exit of the process
   * that had opened the log at that time.
   */
  goal: z2.object({ id: z2.string(), armedBy: z2.string(), failed: z2.boolean().optional(), exitedLoad: z2.number().optional() }).optional(),
  /** The turn that was running at a graceful exit, and what it was waiting on a person for. */
  exit: z2.object({ turn: z2.number(), wait: waitSchema.optional() }).optional(),
  /** What a tool of that turn is asking its person, where the log does not show it. */
  asking: z2.object({ turn: z2.number(), wait: waitSchema }).optional(),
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
  /** A continue whose turn produced output. A kill can keep that from the log. */
  outputTurn: z2.number().optional(),
  /** A continue whose turn has had no output yet, while another session is running. */
  sharedTurn: z2.number().optional(),
  /** The turn whose resume was cancelled through the service, which leaves no event. */
  cancelledTurn: z2.number().optional(),
  /** In notes of releases up to 1.5. The log tells it now. */
  slowAfterTurns: z2.array(z2.number()).optional(),
  /** The last turn at each exit that a person asked for with `/restart`. */
  restartedAtTurns: z2.array(z2.number()).optional(),
  /** The turn whose overflow the host had nothing to compact for, which leaves no event. */
  uncompactableTurn: z2.number().optional(),
  /** The time of the goal's last resume, if that was ours. The log does not say whose it was. */
  rearmedAt: z2.number().optional(),
  /** What subagents have used since the continue that was sent at `since`. Their logs are their own. */
  subagentTokens: z2.object({ since: z2.number(), tokens: z2.number() }).optional(),
  /** The same since the job's `actedAt`. */
  jobTokens: z2.object({ since: z2.number(), tokens: z2.number() }).optional(),
  /** The requests of its subagents that were held. A hold leaves no event. */
  held: heldSchema.optional(),
  /** Its job has background work outstanding, or it has reminders. The end of its log shows neither. */
  background: z2.boolean().optional(),
  reminders: z2.boolean().optional(),
  fallback: awaySchema.optional(),
  /** `/autoresume fallback off`, which binds the session's forks, also in other processes. */
  stays: z2.boolean().optional(),
  /** So that a boot can list a finished session without reading its log, and knows which ones it has to read. */
  title: z2.string().optional(),
  eventful: z2.boolean().optional(),
  needsPerson: z2.boolean().optional(),
  /** The person has seen that its log cannot be read, which leaves no turn to cancel. */
  dismissed: z2.boolean().optional(),
  /** For each kind of notification, what it last told of. */
  told: z2.record(z2.string(), z2.string()).optional()
});

// src/own-state/refusals.ts
var MARK = /^\w+\.(\d+)\.(?:cancelled|aborted-by-(.*))$/;
var marksOf = (note, { aborted, cancelledTurn }) => [
  ...aborted ? [`${note}.${aborted.turn}.aborted-by-${encodeURIComponent(aborted.by)}`] : [],
  ...cancelledTurn === void 0 ? [] : [`${note}.${cancelledTurn}.cancelled`]
];
var Refusals = class {
  #marks;
  constructor(marks) {
    this.#marks = marks;
  }
  /** What the marks tell that is later than what was `saved`. */
  since(note, saved = {}) {
    const later = {};
    for (const [, written, by] of this.#names(note).map((name) => MARK.exec(name) ?? [])) {
      const [turn, { aborted, cancelledTurn }] = [Number(written), { ...saved, ...later }];
      if (by === void 0 && turn > (cancelledTurn ?? 0)) later.cancelledTurn = turn;
      if (by !== void 0 && turn > (aborted?.turn ?? 0)) later.aborted = { turn, by: decodeURIComponent(by) };
    }
    return later;
  }
  /** Marks what is `wanted` and not `saved`, and with `only` removes the other marks. Gives false if any is missing. */
  keep(note, wanted, saved = {}, only) {
    const there = orIfUnknown(() => this.#names(note), []);
    const needed = marksOf(note, wanted).filter((name) => !marksOf(note, saved).includes(name));
    for (const name of only ? there : []) if (!needed.includes(name)) this.#marks.remove(name);
    return needed.map((name) => there.includes(name) || this.#marks.add(name)).every(Boolean);
  }
  #names(note) {
    return this.#marks.names().filter((name) => name.startsWith(`${note}.`));
  }
};

// src/own-state/notes.ts
var KEEP_OWED_MS = 30 * 24 * HOUR;
var installSchema = z3.object({
  firstRunAt: z3.number(),
  /** Of releases up to 1.5, for all profiles. Each takes its own `onSince` from it. */
  firstOn: z3.record(z3.string(), z3.number()).optional(),
  language: z3.enum(LANGUAGES).optional(),
  /** The restart that a session has asked a process for. */
  restart: z3.object({ session: z3.string(), process: z3.string() }).optional()
});
var optionsSchema = z3.object({ onSince: z3.record(z3.string(), z3.number()) });
var fileNameOf = (key) => createHash2("sha256").update(key).digest("hex").slice(0, 32);
var routeFile = (route) => fileNameOf(routeKey(route));
var namesWork = (note) => !!(note.exit ?? note.dropped ?? note.goal ?? note.background ?? note.reminders ?? note.restart?.byTool);
var isKeptLong = (note) => namesWork(note) || !!note.needsPerson || !!note.aborted || note.cancelledTurn !== void 0;
function unlessEmpty(fields) {
  const said = Object.values(fields).filter((value) => value !== void 0);
  return said.length > 1 ? sessionNoteSchema.parse(fields) : void 0;
}
var Notes = class {
  #install;
  #options;
  #sessions;
  #routes;
  #refusals;
  /** Sessions with a Stop or a cancel that neither their note nor a mark has. */
  #atRisk = /* @__PURE__ */ new Set();
  constructor(open, marks, later, unsaved) {
    this.#refusals = new Refusals(marks);
    this.#install = new BufferedRecords(open(".", installSchema), whole(installSchema), later);
    this.#options = new BufferedRecords(open("options", optionsSchema), whole(optionsSchema), later);
    this.#sessions = new BufferedRecords(open("sessions", sessionNoteSchema), unlessEmpty, later, unsaved);
    this.#routes = new BufferedRecords(open("routes", routeNoteSchema), whole(routeNoteSchema), later);
  }
  /** When the plugin first ran on this home, which is `now` if it never has. */
  firstRunAt(now) {
    const known = this.#install.read("install");
    if (!known) this.#install.update("install", { firstRunAt: now });
    return known?.firstRunAt ?? now;
  }
  /** Since when each of `names` has been on in a profile. It forgets any other, so that begins anew when it is next on. */
  onSince(profile, names, now) {
    const file = encodeURIComponent(profile);
    this.firstRunAt(now);
    const known = this.#options.read(file)?.onSince ?? this.#install.read("install")?.firstOn ?? {};
    const sinceOf = (time = now) => time < now + 24 * HOUR ? time : now;
    const kept = [...names, ...Object.keys(known).filter((dated) => names.includes(optionOf(dated)))];
    const onSince = Object.fromEntries(kept.map((name) => [name, sinceOf(known[name])]));
    this.#options.update(file, { onSince });
    return onSince;
  }
  /** Each of `dated` then counts as always on, until its option is turned off. Gives false if the disk did not take it. */
  backdate(profile, dated) {
    const file = encodeURIComponent(profile);
    const known = this.#options.read(file)?.onSince;
    const isSaved = this.#options.update(file, {
      onSince: { ...known, ...Object.fromEntries(dated.map((name) => [name, 0])) }
    });
    if (!isSaved) this.#options.update(file, { onSince: known });
    return isSaved;
  }
  /** That of the last page that was open. */
  language() {
    return orIfUnknown(() => this.#install.read("install")?.language, void 0) ?? "en";
  }
  askedRestart() {
    return this.#install.read("install")?.restart;
  }
  updateInstall(changes) {
    this.#install.update("install", changes);
  }
  session(id) {
    return this.#withMarked(this.#sessions.read(fileNameOf(id)) ?? { session: id });
  }
  /** The changes that have not reached the disk. Unlike the note, they can always be told. */
  unsaved(id) {
    return this.#sessions.unsaved(fileNameOf(id));
  }
  /** Those that can be read. */
  sessions() {
    const read = (name) => {
      const note = this.#sessions.read(name);
      return note && this.#withMarked(note);
    };
    return this.#sessions.names().flatMap((name) => orIfUnknown(() => read(name), void 0) ?? []);
  }
  /** Tells the sessions that may have a note, at the cost of one listing. */
  listed() {
    const names = orIfUnknown(() => new Set(this.#sessions.names()), void 0);
    return (id) => !names || names.size > 0 && names.has(fileNameOf(id));
  }
  /** Gives false while the note on the disk is not the one that this process has. */
  update(id, changes) {
    const name = fileNameOf(id);
    const saved = orIfUnknown(() => this.#sessions.saved(name) ?? {}, void 0);
    const marked = saved && orIfUnknown(() => this.#refusals.since(name, saved), void 0);
    const all = { ...marked, ...this.unsaved(id), ...changes, session: id };
    const isSaved = this.#sessions.update(name, all);
    if (this.#refusals.keep(name, all, isSaved ? all : saved, !!marked)) this.#atRisk.delete(id);
    else this.#atRisk.add(id);
    return isSaved;
  }
  /** Whether a kill now would lose a Stop or a cancel. */
  isRefusalAtRisk(id) {
    return this.#atRisk.has(id) && !!this.unsaved(id);
  }
  saveUnsaved() {
    this.#sessions.saveUnsaved();
  }
  /** All but a Stop and a cancel, which are left to age: a log that was only moved may be put back. */
  forget(id) {
    const { aborted, cancelledTurn, ...rest } = this.session(id);
    const cleared = Object.fromEntries(Object.keys(rest).map((key) => [key, void 0]));
    this.update(id, { ...cleared, aborted, cancelledTurn });
  }
  route(route) {
    return this.#routes.read(routeFile(route));
  }
  saveRoute({ provider, model }, health) {
    const { down, downAt, refusals, changedAt, answeredAt, recoveredAt } = health;
    const note = { provider, model, down, downAt, refusals, changedAt, answeredAt, recoveredAt };
    this.#routes.update(routeFile(note), note);
  }
  /** Forgets what is older than `horizonMs`, unless its session is still in use. */
  prune(now, horizonMs, inUse) {
    const expired = new Set(this.#sessions.olderThan(now - Math.max(horizonMs, KEEP_OWED_MS)));
    for (const name of this.#sessions.olderThan(now - horizonMs)) {
      const note = orIfUnknown(() => this.#sessions.read(name), void 0);
      if (note?.fallback || note?.stays) continue;
      if (note && !inUse(note.session) && (expired.has(name) || !isKeptLong(note))) this.#sessions.remove(name);
    }
    for (const name of this.#routes.olderThan(now - horizonMs)) this.#routes.remove(name);
  }
  #withMarked(note) {
    return { ...note, ...this.#refusals.since(fileNameOf(note.session), note), ...this.unsaved(note.session) };
  }
};

export {
  BufferedRecords,
  whole,
  fileNameOf,
  namesWork,
  Notes,
  nameOfProcess,
  parseProcess,
  joinProcesses,
  watchProcesses
};
