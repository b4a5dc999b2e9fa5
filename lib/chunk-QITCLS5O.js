import {
  fieldsOf,
  flag,
  isRecord,
  keysOf,
  mayMean,
  nearestName,
  sameName,
  sift
} from "./chunk-EUDHXXTB.js";

// src/core/config/mistake-line.ts
var SHOWN_CHARACTERS = 80;
var MAY_BE_SECRET = /^(?!notify\.(?:afterMs|includeText|language) )not\w*(?:\.|\s)|^to |url|secret|command|api.?key|password|:\/\//i;
var BEYOND_NAME = /(?<=url|secret|command)\w* .*|[^\p{L}\p{N}#._ -].*/isu;
function nearestKey(schema, path) {
  const [written = "", section] = path.toReversed();
  const isOwn = (key) => Number(section ? key.startsWith(`${section}.`) : !key.includes("."));
  const keys = [.../* @__PURE__ */ new Set([...keysOf(schema), ...Object.keys(schema.shape)])].sort((a, b) => isOwn(b) - isOwn(a));
  const lastParts = keys.map((key) => key.slice(key.indexOf(".") + 1));
  const near = nearestName(written, [...lastParts, ...keys]);
  return near && (keys[lastParts.indexOf(near)] ?? near);
}
function adviceOnUnknown(path, near) {
  if (/\S[:：]/.test(path.at(-1) ?? "")) return 'unknown key, so put a space after the colon, and make that a plain ":"';
  if (!near) return "unknown key, so remove it";
  return `unknown key, did you mean ${near}${path.length > 1 && !near.includes(".") ? ", directly under config" : ""}?`;
}
function textOf(value) {
  try {
    return typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : `${value}`;
  } catch {
    return "(a value that contains itself)";
  }
}
function show({ path, value, isUnknown }, near) {
  const text = textOf(value);
  const isUnheardOf = isUnknown && typeof value !== "boolean" && (!near || near.startsWith("notify"));
  if (isUnheardOf || MAY_BE_SECRET.test(`${path.join(".")} ${text}`)) return "(hidden)";
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}\u2026` : text;
}
function lineOf(schema, mistake) {
  const { path, isUnknown, outcome } = mistake;
  const near = isUnknown && nearestKey(schema, path);
  const why = isUnknown ? adviceOnUnknown(path, near) : mistake.why;
  const key = `config ${path.join(".").replace(BEYOND_NAME, "\u2026")}`.trim();
  const then = outcome ? `${why.endsWith("?") ? " For now" : ";"} ${outcome}` : "";
  return `${key} = ${show(mistake, near)} is ignored: ${why}${then}`;
}

// src/core/config/lenient.ts
var cautions = /* @__PURE__ */ new WeakMap();
function cautiousSwitch(field, caution) {
  cautions.set(field, caution);
  return field;
}
function resembles({ path, value }, key) {
  const written = [...path, ...isRecord(value) ? Object.keys(value) : []];
  return path.length === 0 || written.some((name) => mayMean(name, key));
}
var switchesInDoubt = (schema, mistake) => Object.entries(schema.shape).flatMap(([key, field]) => {
  const caution = cautions.get(field);
  return caution && (caution.mayBeMeant?.(mistake) ?? resembles(mistake, key)) ? [[key, caution.cautious]] : [];
});
function inForce(switches, { path }) {
  const sides = switches.map(([key, cautious]) => `${key} is ${cautious}`).join(", ");
  if (path.length === 0) return `${sides} until you write one "key: value" on each line under config`;
  const forms = switches.map(([key]) => `${key}: true or ${key}: false`).join(", and ");
  return `${sides} until you write ${forms} instead, directly under config`;
}
var ownKey = (schema, written) => sameName(written.split(".")[0] ?? "", Object.keys(fieldsOf(schema) ?? {}));
var cautionOf = (schema, written) => cautions.get(schema.shape[ownKey(schema, written) ?? ""]);
var namesSwitch = (schema, written) => !!cautionOf(schema, written);
function doubtBeside(schema, [key, value]) {
  const mistake = { path: [key], value, why: 'it is not under config, so indent it below a line "config:"' };
  const caution = cautionOf(schema, key);
  const allows = caution && flag.safeParse(value).data === !caution.cautious;
  return { mistake, switches: allows ? [] : switchesInDoubt(schema, mistake) };
}
function parseLeniently(schema, input, beside = {}) {
  const { kept, mistakes } = sift(schema, input);
  const doubts = [
    ...mistakes.map((mistake) => ({ mistake, switches: switchesInDoubt(schema, mistake) })),
    ...Object.entries(beside).map((entry) => doubtBeside(schema, entry))
  ];
  return {
    value: schema.parse({ ...kept, ...Object.fromEntries(doubts.flatMap(({ switches }) => switches)) }),
    problems: doubts.map(
      ({ mistake, switches }) => lineOf(schema, switches.length > 0 ? { ...mistake, outcome: inForce(switches, mistake) } : mistake)
    )
  };
}

export {
  cautiousSwitch,
  ownKey,
  namesSwitch,
  parseLeniently
};
