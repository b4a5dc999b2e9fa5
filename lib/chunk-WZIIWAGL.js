import {
  isMissing
} from "./chunk-56L2OYVD.js";
import {
  DEFAULT_SETTINGS,
  FORMAT_NAMES,
  TAKES_NO_SECRET,
  settingsSchema,
  targetSchema
} from "./chunk-HIGHYST5.js";
import {
  duration,
  flag,
  isRecord,
  tokens,
  words,
  writeDuration,
  writeLimit
} from "./chunk-YX2RZDJO.js";

// src/own-state/records.ts
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync
} from "node:fs";
import { join } from "node:path";
import { z } from "zod";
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
      const stored = JSON.parse(readFileSync(path, "utf8"));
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
function readableWhile(open, canTell) {
  return (folder, schema) => {
    const records = open(folder, schema);
    function readable() {
      if (canTell()) return records;
      throw new OwnStateFault("the settings card cannot be read");
    }
    return {
      names: () => readable().names(),
      read: (name) => readable().read(name),
      olderThan: (time) => readable().olderThan(time),
      write: (name, value) => records.write(name, value),
      remove: (name) => records.remove(name)
    };
  };
}

// src/own-state/profiles.ts
import { z as z3 } from "zod";

// src/core/config/card.ts
import { z as z2 } from "zod";
var textFor = (field) => z2.string().refine((text) => field.safeParse(text).success);
var valuesSchema = z2.object({
  enabled: flag,
  promptText: words,
  "fallback.models": z2.array(words),
  "nudge.openTodos": flag,
  maxWaitMs: textFor(duration()),
  maxTokensPerPrompt: textFor(tokens)
});
var notifierSchema = z2.strictObject({ url: z2.string(), format: z2.enum(FORMAT_NAMES), secret: z2.string().optional() });
var cardSchema = valuesSchema.partial().extend({
  notifier: notifierSchema.refine((notifier) => targetSchema.safeParse(notifier).success).optional()
});
var CARD_KEYS = Object.keys(valuesSchema.shape);
var valuesOf = (settings) => ({
  enabled: settings.enabled,
  promptText: settings.promptText,
  "fallback.models": settings.fallback.models,
  "nudge.openTodos": settings.nudge.openTodos,
  maxWaitMs: writeDuration(settings.maxWaitMs),
  maxTokensPerPrompt: writeLimit(settings.maxTokensPerPrompt)
});
function withCard(patch, card) {
  const { fallback, nudge, notify } = patch;
  const { maxWaitMs, maxTokensPerPrompt } = settingsSchema.shape;
  return {
    ...patch,
    enabled: card.enabled ?? patch.enabled,
    promptText: card.promptText ?? patch.promptText,
    fallback: { ...fallback, models: card["fallback.models"] ?? fallback.models },
    nudge: { ...nudge, openTodos: card["nudge.openTodos"] ?? nudge.openTodos },
    maxWaitMs: maxWaitMs.parse(card.maxWaitMs ?? patch.maxWaitMs),
    maxTokensPerPrompt: maxTokensPerPrompt.parse(card.maxTokensPerPrompt ?? patch.maxTokensPerPrompt),
    notify: { ...notify, to: card.notifier ? [...notify.to, targetSchema.parse(card.notifier)] : notify.to }
  };
}
function viewOf(patch, card, models) {
  const [defaults, patched] = [valuesOf(DEFAULT_SETTINGS), valuesOf(patch)];
  function field(key) {
    const isDefault = JSON.stringify(patched[key]) === JSON.stringify(defaults[key]);
    const beneath = { value: patched[key], source: isDefault ? "default" : "patch" };
    return card[key] === void 0 ? beneath : { value: card[key], source: "card", beneath };
  }
  return {
    fields: Object.fromEntries(CARD_KEYS.map((key) => [key, field(key)])),
    notifier: card.notifier ? { format: card.notifier.format, hasSecret: card.notifier.secret !== void 0 } : null,
    patchNotifiers: patch.notify.to.length,
    formats: FORMAT_NAMES.map((name) => ({ name, takesSecret: !TAKES_NO_SECRET.includes(name) })),
    models,
    dryRun: patch.dryRun
  };
}
function changedNotifier(stored, change) {
  if (!isRecord(change)) return change;
  const keepsSecret = !TAKES_NO_SECRET.includes(change.format);
  const kept = change.url === void 0 && { url: stored?.url, secret: keepsSecret ? stored?.secret : void 0 };
  const { secret, ...rest } = { ...kept, ...change };
  return secret === "" || secret === void 0 ? rest : { ...rest, secret };
}
function faultsOfNotifier(notifier) {
  const shaped = notifierSchema.safeParse(notifier);
  const issues = (shaped.success ? targetSchema.safeParse(notifier) : shaped).error?.issues ?? [];
  return issues.map(
    ({ path: [key] }) => key ? `notifier.${String(key)}` : shaped.success ? "notifier.secret" : "notifier"
  );
}
function changeCard(card, change) {
  if (!isRecord(change)) return { refused: ["change"] };
  const given = Object.entries({ ...card, ...change }).filter(([, value]) => value !== null);
  const next = Object.fromEntries(given);
  if (isRecord(change.notifier)) next.notifier = changedNotifier(card.notifier, change.notifier);
  const refused = Object.entries(next).flatMap(([key, value]) => {
    if (key === "notifier") return faultsOfNotifier(value);
    const known = CARD_KEYS.find((each) => each === key);
    return known && valuesSchema.shape[known].safeParse(value).success ? [] : key;
  });
  return refused.length > 0 ? { refused: [...new Set(refused)] } : { card: cardSchema.parse(next) };
}

// src/own-state/profiles.ts
var bootSchema = z3.object({
  at: z3.number(),
  /** The seams of the host that were not found, and what does not work without each. */
  missing: z3.array(z3.object({ role: z3.string(), loss: z3.string() }))
});
var CARDS = "cards";
var cardFile = (profile) => `${CARDS}/${encodeURIComponent(profile)}.json`;
var ProfileRecords = class {
  #name;
  #cards;
  #boots;
  constructor(open, profile) {
    this.#name = encodeURIComponent(profile);
    this.#cards = open(CARDS, cardSchema);
    this.#boots = open("boots", bootSchema);
  }
  card() {
    return this.#cards.read(this.#name) ?? {};
  }
  /** Gives false when the change is not on the disk. */
  saveCard(card) {
    return this.#cards.write(this.#name, card);
  }
  lastBoot() {
    return this.#boots.read(this.#name);
  }
  saveBoot(boot) {
    this.#boots.write(this.#name, boot);
  }
};

export {
  OwnStateFault,
  recordsOnDisk,
  orIfUnknown,
  readableWhile,
  CARD_KEYS,
  withCard,
  viewOf,
  changeCard,
  cardFile,
  ProfileRecords
};
