import {
  OwnStateFault,
  STATE_VERSION,
  decode,
  orIfUnknown,
  replaceFile,
  saveRecord
} from "./chunk-2ZWCU5BO.js";
import {
  STORED_KEYS,
  cardSchema
} from "./chunk-PYPV5EX6.js";
import {
  codeOf,
  isMissing
} from "./chunk-6RFDGFXS.js";
import {
  isRecord
} from "./chunk-JWYLYDHD.js";

// src/own-state/card-file.ts
import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";

// src/own-state/card-text.ts
import { isMap, isNode, parseDocument } from "yaml";
var SALVAGED_CHARACTERS = 1e5;
var ADDRESS = /"url"\s*:\s*"[^"]*"/;
function objectIn(text) {
  try {
    const value = JSON.parse(text);
    return isRecord(value) ? value : void 0;
  } catch {
    return void 0;
  }
}
function salvage(text) {
  const { contents } = parseDocument(text.slice(0, SALVAGED_CHARACTERS), { uniqueKeys: false, prettyErrors: false });
  const members = (isMap(contents) ? contents.items : []).flatMap(
    ({ key, value }) => isNode(key) && isNode(value) ? Object.entries(objectIn(`{${text.slice(key.range[0], value.range[1])}}`) ?? {}) : []
  );
  return Object.fromEntries(members);
}
function readCardText(text) {
  const whole = objectIn(text);
  const { version, ...members } = whole ?? salvage(text);
  const readable = STORED_KEYS.filter((key) => key in members && cardSchema.shape[key].safeParse(members[key]).success);
  const card = cardSchema.parse(Object.fromEntries(readable.map((key) => [key, members[key]])));
  const isComplete = !!whole && version === STATE_VERSION && Object.keys(members).every((key) => STORED_KEYS.includes(key));
  const unknown = STORED_KEYS.filter((key) => !readable.includes(key) && (key in members || !isComplete));
  if (isComplete && unknown.length === 0) return { card, unknown };
  return { card, unknown, cause: typeof version === "number" && version > STATE_VERSION ? "newer" : "damaged" };
}
var hasDropped = (text, url) => !text.includes(JSON.stringify(url)) && (!!objectIn(text) || ADDRESS.test(text));

// src/own-state/card-file.ts
function bytesOf(file) {
  try {
    return readFileSync(file);
  } catch (error) {
    if (isMissing(error)) return void 0;
    throw new OwnStateFault(`the settings card cannot be read: ${codeOf(error)}`, { cause: error });
  }
}
var CardFile = class {
  path;
  /** Where releases up to 1.5 moved a card that they could not read. */
  setAside;
  #copy;
  constructor(ownState, profile) {
    this.path = join(ownState, "cards", `${encodeURIComponent(profile)}.json`);
    this.setAside = `${this.path}.damaged`;
    this.#copy = `${this.path}.last-good`;
  }
  /** Changes nothing. Throws `OwnStateFault` where the system will not hand the file over. */
  read() {
    const found = this.#find();
    return found ? this.#understand(found) : { card: {} };
  }
  /** For a reader that must go on whatever happens. */
  readOrDoubt() {
    return orIfUnknown(() => this.read(), {
      card: {},
      fault: { file: this.path, cause: "unreadable", unknown: STORED_KEYS, copy: {} }
    });
  }
  /** Takes a card that was read with no fault. A copy that cannot be written is tried again at the next read. */
  keepCopy(card) {
    try {
      if (!isDeepStrictEqual(this.#readCopy(), card)) saveRecord(this.#copy, card);
    } catch {
    }
  }
  /** Throws when the card is not on the disk. A file with a fault is kept, under a name that nothing reads. */
  save(card) {
    const found = this.#find();
    if (found && this.#understand(found).fault) {
      const mark = createHash("sha256").update(found.bytes).digest("hex").slice(0, 8);
      replaceFile(`${this.path}.unread-${mark}`, found.bytes);
    }
    saveRecord(this.path, card);
    this.keepCopy(card);
    if (found?.file === this.setAside) rmSync(this.setAside, { force: true });
  }
  #find() {
    for (const file of [this.path, this.setAside]) {
      const bytes = bytesOf(file);
      if (bytes) return { file, bytes };
    }
  }
  #understand({ file, bytes }) {
    const text = decode(bytes);
    const { card, unknown, cause = file === this.setAside ? "damaged" : void 0 } = readCardText(text);
    if (!cause) return { card };
    const copy = this.#readCopy();
    if (copy.notifier && hasDropped(text, copy.notifier.url)) delete copy.notifier;
    return { card, fault: { file, cause, unknown, copy } };
  }
  #readCopy() {
    const bytes = orIfUnknown(() => bytesOf(this.#copy), void 0);
    return bytes ? readCardText(decode(bytes)).card : {};
  }
};

export {
  CardFile
};
