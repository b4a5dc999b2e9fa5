// src/core/config/names.ts
import leven from "leven";
var lettersOf = (name) => name.toLowerCase().replace(/[\s_-]/g, "");
var sameName = (written, names) => names.find((name) => lettersOf(name) === lettersOf(written));
var distance = (written, name) => leven(lettersOf(written), lettersOf(name));
function nearestName(written, names) {
  const near = names.filter((name) => distance(written, name) <= Math.ceil(name.length / 3));
  return near.sort((a, b) => distance(written, a) - distance(written, b))[0];
}
function isOneSlipApart(written, name) {
  const [a, b] = [lettersOf(written), lettersOf(name)];
  const at = [...a].findIndex((letter, place) => letter !== b[place]);
  return leven(a, b) <= 1 || at >= 0 && a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2) === b;
}
var mayMean = (written, name) => lettersOf(written).includes(lettersOf(name)) || isOneSlipApart(written, name);

// src/core/config/fields.ts
import { z } from "zod";

// src/core/config/amounts.ts
import parse from "parse-duration";
import chineseUnits from "parse-duration/locale/zh.js";
var AMOUNT = new RegExp("(\\d+(?:\\.\\d+)?|\\.\\d+)\\s*(\\p{L}+)", "gu");
var NUMBER = /^-?(?:\d+|\d{1,3}(?:[,_]\d{3})+)(?:\.\d+)?$/;
var MULTIPLES = { k: 1e3, m: 1e6, \u4E07: 1e4, \u4EBF: 1e8 };
var NO_LIMIT = /^(?:unlimited|infinity|\.?inf|不限)$/i;
var UNITS_SHOWN = ["h", "min", "s"];
var UNLIMITED = "unlimited";
function unitMs(name) {
  const chinese = chineseUnits[name];
  return typeof chinese === "number" ? chinese : parse(`1 ${name}`) ?? NaN;
}
function readDuration(text) {
  const amounts = [...text.matchAll(AMOUNT)].map(([, count2, unit = ""]) => Number(count2) * unitMs(unit));
  const ms = amounts.reduce((sum, amount) => sum + amount, 0);
  return amounts.length > 0 && ms >= 0 && text.replace(AMOUNT, "").trim() === "" ? Math.round(ms) : void 0;
}
var readNumber = (text) => NUMBER.test(text) ? Number(text.replace(/[,_]/g, "")) : void 0;
function readLargeNumber(text) {
  const multiple = MULTIPLES[text.slice(-1).toLowerCase()];
  const count2 = readNumber(multiple ? text.slice(0, -1).trim() : text);
  return multiple && count2 !== void 0 ? Math.round(count2 * multiple) : count2;
}
var readNoLimit = (text) => NO_LIMIT.test(text) ? Infinity : void 0;
function writeDuration(ms) {
  if (ms === Infinity) return UNLIMITED;
  if (ms === 0 || !Number.isSafeInteger(ms)) return String(ms);
  const unit = UNITS_SHOWN.find((name) => ms % unitMs(name) === 0) ?? "ms";
  return `${ms / unitMs(unit)} ${unit}`;
}
var writeLimit = (limit) => limit === Infinity ? UNLIMITED : String(limit);

// src/core/config/fields.ts
var readFlag = (text) => /^(?:true|yes|on)$/i.test(text) ? true : /^(?:false|no|off)$/i.test(text) ? false : void 0;
function alsoAsText(schema, ...readers) {
  const read = (text) => readers.map((reader) => reader(text.trim())).find((value) => value !== void 0) ?? text;
  return z.preprocess((value) => typeof value === "string" ? read(value) : value, schema);
}
var atLeast = (least, error) => z.custom((value) => typeof value === "number" && value >= least, error);
var A_DURATION = "expected a length of time such as 30s, 10 min or 2h";
var flag = alsoAsText(z.boolean("expected true or false"), readFlag);
var words = z.string("expected text that is not blank").regex(/\S/);
function duration(least = 0) {
  const error = `${A_DURATION}, or ${UNLIMITED}${least > 0 ? `, and at least ${least} ms` : ""}`;
  return alsoAsText(atLeast(least, error), readNumber, readDuration, readNoLimit);
}
function durationBetween(least, most) {
  const error = `${A_DURATION}, from ${least} to ${most} ms`;
  return alsoAsText(z.int(error).min(least).max(most), readNumber, readDuration);
}
function count(least, most) {
  const whole = z.int(`expected a whole number${most ? ` from ${least} to ${most}` : `, at least ${least}`}`).min(least);
  return alsoAsText(most ? whole.max(most) : whole, readNumber);
}
var tokens = alsoAsText(
  atLeast(0, `expected a number of tokens such as 500000, 500k or 2M, or ${UNLIMITED}`),
  readLargeNumber,
  readNoLimit
);
function oneOf(names) {
  function error({ input }) {
    const near = typeof input === "string" && nearestName(input, names);
    return near ? `did you mean ${near}?` : `expected one of ${names.join(", ")}`;
  }
  return alsoAsText(z.enum(names, { error }), (text) => sameName(text, names));
}
var siftedLists = /* @__PURE__ */ new WeakSet();
function listOf(entry) {
  const list = z.array(entry);
  siftedLists.add(list);
  return list;
}
function bare(field) {
  const isWrapped = field instanceof z.ZodDefault || field instanceof z.ZodPrefault || field instanceof z.ZodOptional;
  return isWrapped ? bare(field.unwrap()) : field;
}
function entryOf(field) {
  const list = bare(field);
  return siftedLists.has(list) ? list.element : void 0;
}
function fieldsOf(field) {
  const map = bare(field);
  return map instanceof z.ZodObject ? map.shape : void 0;
}
var keysOf = (schema) => Object.entries(fieldsOf(schema) ?? {}).flatMap(
  ([key, field]) => fieldsOf(field) ? keysOf(field).map((inner) => `${key}.${inner}`) : key
);

// src/core/config/sift.ts
var DEFAULT_APPLIES = "the default applies";
var isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
var valueAt = (settings, key) => key.split(".").reduce((map, name) => isRecord(map) ? map[name] : void 0, settings);
var isUnset = (value) => value === void 0 || value === null;
function undotted([key, value], fields) {
  const [first = "", ...rest] = key.split(".");
  const section = sameName(first, Object.keys(fields));
  const isDotted = rest.length > 0 && section !== void 0 && fieldsOf(fields[section]);
  return isDotted ? [first, { [rest.join(".")]: value }] : [key, value];
}
function taken(field, value, at, mistakes) {
  const [issue] = field.safeParse(value).error?.issues ?? [];
  if (!issue) return value;
  mistakes.push({ ...at, why: (issue.path.length > 0 ? `${issue.path.join(".")}: ` : "") + issue.message });
}
function siftEntry(entry, value, path, mistakes) {
  const at = { path, value, outcome: "the other entries apply" };
  const fields = fieldsOf(entry);
  if (!fields || !isRecord(value)) return taken(entry, value, at, mistakes);
  const names = Object.keys(fields);
  const tidy = {};
  for (const [written, given] of Object.entries(value)) {
    const key = sameName(written, names);
    if (key === void 0 || key in tidy) {
      const near = nearestName(written, names);
      const unknown = near ? `unknown key, did you mean ${near}?` : `unknown key, expected only ${names.join(", ")}`;
      return void mistakes.push({ ...at, why: key ? `${key} is written twice` : unknown });
    }
    const isList = entryOf(fields[key]) && !isUnset(given);
    tidy[key] = isList ? siftValue(fields[key], given, [...path, key], mistakes) : given ?? void 0;
  }
  return taken(entry, tidy, at, mistakes);
}
function siftValue(field, value, path, mistakes) {
  const entry = entryOf(field);
  if (!entry) return taken(field, value, { path, value, outcome: DEFAULT_APPLIES }, mistakes);
  const entries = Array.isArray(value) ? value : [value];
  const kept = entries.flatMap((each, place) => siftEntry(entry, each, [...path, `#${place + 1}`], mistakes) ?? []);
  return kept.length === 0 && entries.length > 0 ? void 0 : kept;
}
function siftKey(field, spellings, path, mistakes) {
  const section = fieldsOf(field);
  const values = spellings.map(([, value]) => value);
  if (section) return siftSection(section, values, path, mistakes);
  const chosen = spellings.find(([name]) => name === path.at(-1)) ?? spellings[0];
  for (const [name, value] of spellings.filter((spelling) => spelling !== chosen)) {
    mistakes.push({ path: path.with(-1, name), value, why: `${path.join(".")} is written twice, so remove one` });
  }
  return chosen && siftValue(field, chosen[1], path, mistakes);
}
function siftSection(fields, maps, parent, mistakes) {
  for (const value of maps.filter((map) => !isRecord(map) && !isUnset(map))) {
    mistakes.push({ path: parent, value, why: "expected a map of keys", outcome: "the defaults apply" });
  }
  const written = maps.filter(isRecord).flatMap((map) => Object.entries(map).map((each) => undotted(each, fields)));
  const kept = {};
  for (const [name, value] of written) {
    const key = sameName(name, Object.keys(fields));
    if (!key) {
      mistakes.push({ path: [...parent, name], value, why: "unknown key", isUnknown: true });
    } else if (!(key in kept)) {
      const spellings = written.filter(([other, given]) => sameName(other, [key]) && !isUnset(given));
      kept[key] = siftKey(fields[key], spellings, [...parent, key], mistakes);
    }
  }
  return kept;
}
function sift(schema, input) {
  const mistakes = [];
  return { kept: siftSection(schema.shape, [input], [], mistakes), mistakes };
}

export {
  readDuration,
  writeDuration,
  writeLimit,
  sameName,
  distance,
  nearestName,
  isOneSlipApart,
  mayMean,
  flag,
  words,
  duration,
  durationBetween,
  count,
  tokens,
  oneOf,
  listOf,
  fieldsOf,
  keysOf,
  isRecord,
  valueAt,
  sift
};
