import {
  PLUGIN_ROW
} from "./chunk-EVULSA56.js";
import {
  configSchema
} from "./chunk-EGGXWXV2.js";
import {
  PLUGIN_NAME
} from "./chunk-OSF3N2RZ.js";
import {
  ownKey
} from "./chunk-WC3IDWLI.js";
import {
  distance,
  fieldsOf,
  isRecord,
  mayMean,
  sameName
} from "./chunk-EH7HFL5E.js";

// src/setup/diagnosis/parts.ts
var PLUGIN = {
  ...PLUGIN_ROW,
  aliases: ["autoresume"],
  commonKeys: [
    ...["enabled", "dryRun", "promptText", "nudge", "fallback", "notify", "restart", "notify.language"],
    ...["initialDelayMs", "pollIntervalMs", "retryDelayMs", "maxWaitMs", "probeIntervalMs", "stallTimeoutMs"]
  ]
};
var GUARD = {
  id: `${PLUGIN_NAME}-review-guard`,
  name: `${PLUGIN_NAME}/review-guard`,
  schema: configSchema,
  shipsDisabled: true,
  aliases: ["autoresume-review-guard", "review-guard", "dsh-review-format-guard", "review-format-guard"],
  commonKeys: [
    ...["enabled", "providerIds", "retries", "retryDelayMs", "timeoutMs", "idleTimeoutMs"],
    ...["maxBytes", "maxContentBytes", "maxChunks", "maxMemoryBytes"]
  ]
};
var PARTS = [PLUGIN, GUARD];
var SLIPS = 2;
function partNamed(written) {
  if (typeof written !== "string") return void 0;
  const near = PARTS.find(({ id, aliases }) => [id, ...aliases].some((name) => distance(written, name) <= SLIPS));
  if (near || !mayMean(written, "autoresume")) return near;
  return mayMean(written, "guard") ? GUARD : PLUGIN;
}
function keysIn({ schema }, map) {
  const keys = Object.entries(isRecord(map) ? map : {}).flatMap(([written, value]) => {
    const key = ownKey(schema, written);
    if (key === void 0) return [];
    const names = Object.keys(fieldsOf(schema.shape[key]) ?? {});
    const inner = written.includes(".") ? written.split(".").slice(1) : isRecord(value) ? Object.keys(value) : [];
    const dotted = inner.flatMap((name) => sameName(name, names) ?? []).map((name) => `${key}.${name}`);
    return dotted.length > 0 ? dotted : key;
  });
  return [...new Set(keys)];
}
var partConfiguredBy = (map) => PARTS.find((part) => {
  const written = Object.keys(isRecord(map) ? map : {});
  const own = written.filter((key) => ownKey(part.schema, key));
  return own.length * 2 >= written.length && keysIn(part, map).some((key) => !part.commonKeys.includes(key));
});

export {
  PLUGIN,
  GUARD,
  PARTS,
  partNamed,
  keysIn,
  partConfiguredBy
};
