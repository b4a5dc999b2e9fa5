// src/config/limits.ts
var MOST_ENTRIES = 100;
var LONGEST_TEXT = 1e4;
var LONGEST_NAME = 300;
var MOST_MISTAKES = 20;
var atMost = (most, what) => ({
  error: `expected at most ${most} ${what}`,
  abort: true
});
var MORE_MISTAKES = `there are more than ${MOST_MISTAKES} mistakes, and only the first are named`;
var FIX_FOR_MORE = "Mend those, and the next will be named";
var firstMistakes = (all, tell, more) => all.slice(0, MOST_MISTAKES + 1).map((one, place) => place < MOST_MISTAKES ? tell(one) : more(one));

// src/config/names.ts
import leven from "leven";
var lettersOf = (name) => name.slice(0, LONGEST_NAME).toLowerCase().replace(/[\s_-]/g, "");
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

// src/config/fields.ts
import { z } from "zod";

// src/config/amounts.ts
import parse from "parse-duration";
import chineseUnits from "parse-duration/locale/zh.js";

// src/config/chinese-durations.ts
var DIGITS = "\u96F6\u4E00\u4E8C\u4E09\u56DB\u4E94\u516D\u4E03\u516B\u4E5D";
var SPELLINGS = {
  \u4E24: "\u4E8C",
  \u5169: "\u4E8C",
  \u4FE9: "\u4E8C",
  \u5006: "\u4E8C",
  \u500B: "\u4E2A",
  \u6642: "\u65F6",
  \u9418: "\u949F",
  \u982D: "\u5934",
  \u9031: "\u5468"
};
var SPELLED = new RegExp(`[${Object.keys(SPELLINGS).join("")}]`, "g");
var FULL_WIDTH = /[！-～]/g;
var NUMERAL = /^(?:([^十百])百(?:零(?=.$)|(?=.?十|$)))?(?:([^十百]?)十)?([^十百])?$/;
function inDigits(numeral) {
  const [whole, hundreds, tens, ones] = NUMERAL.exec(numeral) ?? [];
  const digits = [hundreds, tens === "" ? "\u4E00" : tens, ones].map((digit = "\u96F6") => DIGITS.indexOf(digit));
  return whole ? String(Number(digits.join(""))) : numeral;
}
var inPlainForm = (text) => text.replace(FULL_WIDTH, (character) => character.normalize("NFKC")).replace(SPELLED, (character) => SPELLINGS[character] ?? character).replace(/钟头/g, "\u5C0F\u65F6").replace(/礼拜/g, "\u661F\u671F").replace(/(?<=[天时分钟])\s*零/g, "").replace(/(?<![\d.])[零一二三四五六七八九十百]+(?![\d.])/g, inDigits).replace(/(?<![\d.])(\d+)\s*个半/g, "$1.5").replace(/^\s*半/, "0.5").replace(/(?<=\d)\s*个/g, "").replace(/(?<![\d.])(\d+)\s*(天|小时|分钟?)半钟?\s*$/, "$1.5$2").replace(/(?<![\d.])([1-3])\s*刻钟?/g, (_, quarters) => `${Number(quarters) * 15}\u5206`);

// src/config/amounts.ts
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
function readDuration(typed) {
  const text = inPlainForm(typed);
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

// src/config/fields.ts
var readFlag = (text) => /^(?:true|yes|on)$/i.test(text) ? true : /^(?:false|no|off)$/i.test(text) ? false : void 0;
function alsoAsText(schema, ...readers) {
  const read = (text) => readers.map((reader) => reader(text.trim())).find((value) => value !== void 0) ?? text;
  return z.preprocess(
    (value) => typeof value === "string" && value.length <= LONGEST_NAME ? read(value) : value,
    schema
  );
}
var atLeast = (least, error) => z.custom((value) => typeof value === "number" && value >= least, error);
var A_DURATION = "expected a length of time such as 30s, 10 min or 2h";
var flag = alsoAsText(z.boolean("expected true or false"), readFlag);
var textOf = (expected, longest) => z.string(expected).max(longest, atMost(longest, "characters"));
var words = textOf("expected text that is not blank", LONGEST_TEXT).regex(/\S/);
var identifier = (expected) => textOf(expected, LONGEST_NAME);
var TOO_MANY_ENTRIES = atMost(MOST_ENTRIES, "entries").error;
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
  const list = z.array(entry).max(MOST_ENTRIES, TOO_MANY_ENTRIES);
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

// src/config/sift.ts
var DEFAULT_APPLIES = "the default applies";
var isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
var valueAt = (settings, key) => key.split(".").reduce((map, name) => isRecord(map) ? map[name] : void 0, settings);
var namesIn = ({ path, unknownKey }) => path.concat(unknownKey ?? []);
var isUnset = (value) => value === void 0 || value === null;
var keysIn = ({ value, steps }) => Object.entries(value).map(([name, inner]) => ({
  name,
  value: inner,
  steps: [...steps, name]
}));
function undotted(written, fields) {
  const [first = "", ...rest] = written.name.split(".");
  const section = sameName(first, Object.keys(fields));
  const isDotted = rest.length > 0 && section !== void 0 && fieldsOf(fields[section]);
  return isDotted ? { ...written, name: first, value: { [rest.join(".")]: written.value } } : written;
}
function taken(field, value, at, mistakes) {
  const [issue] = field.safeParse(value).error?.issues ?? [];
  if (!issue) return value;
  const [key] = issue.path;
  const written = isRecord(at.value) && sameName(String(key), Object.keys(at.value));
  const why = (key === void 0 ? "" : `${issue.path.join(".")}: `) + issue.message;
  mistakes.push({ ...at, steps: written ? [...at.steps, written] : at.steps, why });
}
function siftEntry(entry, written, path, mistakes) {
  const at = { ...written, path, outcome: "the other entries apply" };
  const fields = fieldsOf(entry);
  if (!fields || !isRecord(written.value)) return taken(entry, written.value, at, mistakes);
  const names = Object.keys(fields);
  const tidy = {};
  for (const given of keysIn(written)) {
    const key = sameName(given.name, names);
    if (key === void 0 || key in tidy) {
      const near = nearestName(given.name, names);
      const unknown = near ? `unknown key, did you mean ${near}?` : `unknown key, expected only ${names.join(", ")}`;
      return void mistakes.push({ ...at, steps: given.steps, why: key ? `${key} is written twice` : unknown });
    }
    const isList = entryOf(fields[key]) && !isUnset(given.value);
    tidy[key] = isList ? siftValue(fields[key], given, [...path, key], mistakes) : given.value ?? void 0;
  }
  return taken(entry, tidy, at, mistakes);
}
function siftValue(field, { value, steps }, path, mistakes) {
  const at = { path, value, steps, outcome: DEFAULT_APPLIES };
  const entry = entryOf(field);
  if (!entry) return taken(field, value, at, mistakes);
  const entries = Array.isArray(value) ? value : [value];
  if (entries.length > MOST_ENTRIES) return void mistakes.push({ ...at, why: TOO_MANY_ENTRIES });
  const kept = entries.flatMap(
    (each, place) => siftEntry(entry, { value: each, steps: [...steps, place] }, [...path, `#${place + 1}`], mistakes) ?? []
  );
  return kept.length === 0 && entries.length > 0 ? void 0 : kept;
}
function siftKey(field, spellings, path, mistakes) {
  const section = fieldsOf(field);
  if (section) return siftSection(section, spellings, path, mistakes);
  const chosen = spellings.find(({ name }) => name === path.at(-1)) ?? spellings[0];
  for (const { value, steps } of spellings.filter((spelling) => spelling !== chosen)) {
    mistakes.push({ path, value, steps, why: `${path.join(".")} is written twice, so remove one` });
  }
  return chosen && siftValue(field, chosen, path, mistakes);
}
function faultOfMap(value) {
  if (!isRecord(value)) return "expected a map of keys";
  return Object.keys(value).length > MOST_ENTRIES ? atMost(MOST_ENTRIES, "keys").error : void 0;
}
function siftSection(fields, maps, parent, mistakes) {
  const written = maps.flatMap(({ value, steps }) => {
    if (isUnset(value)) return [];
    const why = faultOfMap(value);
    if (why) mistakes.push({ path: parent, value, steps, why, outcome: "the defaults apply" });
    return why ? [] : keysIn({ value, steps }).map((each) => undotted(each, fields));
  });
  const kept = {};
  for (const { name, value, steps } of written) {
    const key = sameName(name, Object.keys(fields));
    if (!key) {
      mistakes.push({ path: parent, value, steps, why: "unknown key", unknownKey: name });
    } else if (!(key in kept)) {
      const spellings = written.filter((other) => sameName(other.name, [key]) && !isUnset(other.value));
      kept[key] = siftKey(fields[key], spellings, [...parent, key], mistakes);
    }
  }
  return kept;
}
function sift(schema, input) {
  const mistakes = [];
  return { kept: siftSection(schema.shape, [{ value: input, steps: [] }], [], mistakes), mistakes };
}

export {
  readDuration,
  readNumber,
  writeDuration,
  writeLimit,
  MOST_ENTRIES,
  LONGEST_NAME,
  atMost,
  MORE_MISTAKES,
  FIX_FOR_MORE,
  firstMistakes,
  sameName,
  distance,
  nearestName,
  isOneSlipApart,
  mayMean,
  flag,
  words,
  identifier,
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
  namesIn,
  sift
};
