import {
  MOST_ENTRIES,
  fieldsOf,
  flag,
  isRecord,
  keysOf,
  mayMean,
  namesIn,
  sameName,
  sift
} from "./chunk-EH7HFL5E.js";

// src/config/lenient.ts
var cautions = /* @__PURE__ */ new WeakMap();
function cautiousSwitch(field, caution) {
  cautions.set(field, caution);
  return field;
}
function resembles(mistake, key) {
  const names = namesIn(mistake);
  const inner = isRecord(mistake.value) ? Object.keys(mistake.value).slice(0, MOST_ENTRIES) : [];
  return names.length === 0 || [...names, ...inner].some((name) => mayMean(name, key));
}
var switchesInDoubt = (schema, mistake) => Object.entries(schema.shape).flatMap(([key, field]) => {
  const caution = cautions.get(field);
  return caution && (caution.mayBeMeant?.(mistake) ?? resembles(mistake, key)) ? [[key, caution.cautious]] : [];
});
function inForce(switches, mistake) {
  const sides = switches.map(([key, cautious]) => `${key} is ${cautious}`).join(", ");
  if (namesIn(mistake).length === 0) return `${sides} until you write one "key: value" on each line under config`;
  const forms = switches.map(([key]) => `${key}: true or ${key}: false`).join(", and ");
  return `${sides} until you write ${forms} instead, directly under config`;
}
var ownKey = (schema, written) => sameName(written.split(".")[0] ?? "", Object.keys(fieldsOf(schema) ?? {}));
var cautionOf = (schema, written) => cautions.get(schema.shape[ownKey(schema, written) ?? ""]);
var namesSwitch = (schema, written) => !!cautionOf(schema, written);
function doubtBeside(schema, [key, value]) {
  const path = [sameName(key, keysOf(schema)) ?? ownKey(schema, key) ?? ""];
  const mistake = { path, value, steps: [key], why: 'it is not under config, so indent it below a line "config:"' };
  const caution = cautionOf(schema, key);
  const allows = caution && flag.safeParse(value).data === !caution.cautious;
  return { mistake, switches: allows ? [] : switchesInDoubt(schema, mistake) };
}
function readLeniently(schema, input, beside = {}) {
  const { kept, mistakes } = sift(schema, input);
  const doubts = [
    ...mistakes.map((mistake) => ({ mistake, switches: switchesInDoubt(schema, mistake) })),
    ...Object.entries(beside).map((entry) => doubtBeside(schema, entry))
  ];
  return {
    value: schema.parse({ ...kept, ...Object.fromEntries(doubts.flatMap(({ switches }) => switches)) }),
    mistakes: doubts.map(
      ({ mistake, switches }) => switches.length > 0 ? { ...mistake, outcome: inForce(switches, mistake) } : mistake
    )
  };
}

export {
  cautiousSwitch,
  ownKey,
  namesSwitch,
  readLeniently
};
