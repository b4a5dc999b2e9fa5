import {
  codeOf,
  isMissing
} from "./chunk-6RFDGFXS.js";

// src/own-state/records.ts
import { randomUUID } from "node:crypto";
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
import { dirname, join } from "node:path";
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
function replaceFile(path, content) {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, content, { mode: 384, flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
function saveRecord(path, value) {
  mkdirSync(dirname(path), { recursive: true, mode: 448 });
  replaceFile(path, `${JSON.stringify({ version: STATE_VERSION, ...value })}
`);
  syncFolder(dirname(path));
}
var decode = (bytes) => new TextDecoder().decode(bytes);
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
      const stored = JSON.parse(decode(readFileSync(path)));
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
    return this.#change(name, (path) => saveRecord(path, value));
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

export {
  STATE_VERSION,
  OwnStateFault,
  replaceFile,
  saveRecord,
  decode,
  recordsOnDisk,
  orIfUnknown,
  readableWhile
};
