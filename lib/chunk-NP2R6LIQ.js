import {
  configSchema
} from "./chunk-YQBPEO5E.js";
import {
  settingsSchema
} from "./chunk-4F47DWG7.js";
import {
  namesSwitch,
  ownKey,
  parseLeniently
} from "./chunk-QITCLS5O.js";
import {
  PATCH_NAME,
  bootFault,
  insertedBy,
  quoted,
  readPatch,
  readProfile,
  readYaml,
  sentenceOf,
  settingsFile
} from "./chunk-MJUJ3K2A.js";
import {
  PLUGIN_NAME
} from "./chunk-3GF3GWX7.js";
import {
  Expression
} from "./chunk-HCSMZK2Z.js";
import {
  distance,
  fieldsOf,
  flag,
  isRecord,
  mayMean,
  nearestName,
  sameName,
  valueAt
} from "./chunk-EUDHXXTB.js";

// src/setup/read-setup.ts
import { join as join2 } from "node:path";

// src/setup/own-row.ts
import { isDeepStrictEqual } from "node:util";

// src/setup/parts.ts
var PLUGIN = {
  id: PLUGIN_NAME,
  name: PLUGIN_NAME,
  schema: settingsSchema,
  shipsDisabled: false,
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

// src/setup/own-row.ts
var ROW_KEYS = ["config", "disabled", "id", "name", "insert", "group", "inject", "isolate", "intercept"];
function takeDisabled({ own, faults }, file, value) {
  own.mayBeDisabled = value instanceof Expression;
  own.disabled = !own.mayBeDisabled && Boolean(value);
  own.disabledFile = file;
  if (own.disabled && flag.safeParse(value).data === false) {
    const problem = `disabled in the row ${quoted(own.id)} is text, and any text turns the row off`;
    faults.push({ file, problem, fix: "Write disabled: false, with no quotes" });
  }
}
function adviceOnRowKey(part, key, value) {
  const meant = keysIn(part, value).length > 0 ? "config" : nearestName(key, ["config", "disabled"]);
  if (meant) return `Write "${meant}:" in its place`;
  return 'Remove it, or if it is a setting, indent it below a line "config:"';
}
function takeOverrides(reading, file, row) {
  const { part, own, faults, replaced } = reading;
  function takeBeside([key, value]) {
    own.beside[key] = value;
    own.besideFiles[key] = file;
  }
  if ("config" in row) {
    if (own.configFile) replaced.push({ file: own.configFile, config: own.config });
    Object.assign(own, { config: row.config, configFile: file });
  }
  if ("disabled" in row) takeDisabled(reading, file, row.disabled);
  for (const [key, value] of Object.entries(row).filter(([name]) => !ROW_KEYS.includes(name))) {
    if (ownKey(part.schema, key)) {
      takeBeside([key, value]);
    } else {
      const problem = `the row ${quoted(own.id)} has the key ${quoted(key)}, which DSH ignores`;
      faults.push({ file, problem, fix: adviceOnRowKey(part, key, value) });
      const inner = Object.entries(isRecord(value) ? value : {});
      inner.filter(([name]) => namesSwitch(part.schema, name)).forEach(takeBeside);
    }
  }
}
function takeInsert(reading, file, row) {
  const { part, own, faults } = reading;
  const fix = `Remove that insert, and put its config in a row of its own that starts with "- id: ${part.id}"`;
  if (own.mounted && row.id === own.id) {
    faults.push(bootFault(file, `it inserts the row ${quoted(own.id)}, which is there already`, fix));
  } else if (own.mounted && row.name === part.name) {
    faults.push({ file, problem: `it inserts ${part.name} a second time, as ${quoted(row.id)}`, fix });
  } else if (!own.mounted && (row.name === part.name || row.id === own.id)) {
    Object.assign(own, { id: typeof row.id === "string" ? row.id : own.id, mounted: true, disabled: false });
    takeOverrides(reading, file, row);
  }
}
function takeRow(reading, file, row) {
  const { part, own, faults } = reading;
  const skipped = (what, fix) => void faults.push({ file, problem: `the row ${quoted(own.id)} has ${what}, so DSH skips the whole row`, fix });
  if (row.id !== own.id) insertedBy(row).forEach((inserted) => takeInsert(reading, file, inserted));
  else if (row.insert) skipped("an insert", 'Start a new row with "- insert:"');
  else if (row.name && row.name !== part.name) skipped(`the name ${quoted(row.name)}`, "Remove its name");
  else takeOverrides(reading, file, row);
}
function lostKeys(part, earlier, last) {
  const [before, after] = [earlier, last].map((config) => parseLeniently(part.schema, config).value);
  return keysIn(part, earlier).filter((key) => !isDeepStrictEqual(valueAt(before, key), valueAt(after, key)));
}
function losses({ part, own, replaced }, usersFiles) {
  return replaced.flatMap(({ file, config }) => {
    const lost = usersFiles.includes(file) ? lostKeys(part, config, own.config).join(", ") : "";
    if (!lost) return [];
    const [winner, fix] = file === own.configFile ? ["a later row with the same id", "Join the rows into one"] : [`the one in ${own.configFile}`, "Keep the whole config in one of the two files"];
    return { file, problem: `the config of ${quoted(own.id)} is replaced whole by ${winner}, which loses ${lost}`, fix };
  });
}
function readOwnRow(part, mounted, bundled, users) {
  const own = {
    id: part.id,
    mounted,
    config: void 0,
    beside: {},
    besideFiles: {},
    disabled: part.shipsDisabled,
    mayBeDisabled: false
  };
  const reading = { part, own, faults: [], replaced: [] };
  for (const { file, rows } of [...bundled, ...users]) rows.forEach((row) => takeRow(reading, file, row));
  const usersFiles = users.map(({ file }) => file);
  return { own, faults: [...reading.faults, ...losses(reading, usersFiles)] };
}

// src/setup/settings-file.ts
import { parse } from "yaml";
var isEmpty = (value) => value === null || isRecord(value) && Object.keys(value).length === 0;
function sectionOf(part, [name, value]) {
  const keys = [...keysIn(part, value), ...keysIn(part, isRecord(value) && value.config)];
  return { part, what: `the section ${quoted(name)}${keys.length > 0 ? ` (${keys.join(", ")})` : ""}` };
}
var named = (entry) => {
  const part = partNamed(entry[0]);
  return part && !isEmpty(entry[1]) ? [sectionOf(part, entry)] : [];
};
function misplacedIn(entry) {
  const [name, value] = entry;
  if (partNamed(name)) return named(entry);
  const owner = partConfiguredBy({ [name]: value }) ?? (isRecord(value) || value === null ? void 0 : PLUGIN);
  const keys = owner ? keysIn(owner, { [name]: value }) : [];
  if (owner && keys.length > 0) return [{ part: owner, what: keys.join(", ") }];
  const part = partConfiguredBy(value);
  if (part) return [sectionOf(part, entry)];
  return name === "plugins" && isRecord(value) ? Object.entries(value).flatMap(named) : [];
}
function settingsFaults(home, patchFile, takenNames) {
  const file = settingsFile(home);
  const read = readYaml(file, (text) => parse(text, { logLevel: "error" }));
  if (!read) return [];
  if (read.fault) return [read.fault];
  const sections = read.value ?? {};
  if (!isRecord(sections)) {
    const fix = `Start each section with "NAME:". A row that starts with "- id:" belongs in ${patchFile}`;
    return [bootFault(file, "it is not a map of sections", fix)];
  }
  return Object.entries(sections).filter(([name]) => !takenNames.includes(name)).flatMap(misplacedIn).map(({ part, what }) => ({
    file,
    problem: `this plugin takes nothing from this file, so it ignores ${what}`,
    fix: `Move that under "config:" in the row "- id: ${part.id}" of ${patchFile}`
  }));
}

// src/setup/stray-rows.ts
import { join } from "node:path";
var WRONG_NAMES = ["cordis.patch.yaml", `${PATCH_NAME}.txt`, "cordis.yml"];
function partMeantBy(row) {
  const { id, name, config, ...rest } = row;
  const names = id ? [id, name] : [name, ...Object.entries(rest).flat()];
  return names.map(partNamed).find(Boolean) ?? partConfiguredBy(config) ?? partConfiguredBy(rest);
}
function strayRows({ file, rows }, takenIds) {
  return rows.flatMap((row, place) => {
    if (row.insert || row.id && takenIds.includes(row.id)) return [];
    const followsOurs = !row.id && PARTS.find(({ id }) => id === rows[place - 1]?.id && !("config" in rows[place - 1]));
    if (followsOurs && !row.name) {
      const fix = `Replace its dash with a space, which joins it to the row "${followsOurs.id}" above`;
      return { file, problem: `row ${place + 1} has no id, so DSH skips it`, fix };
    }
    const part = partMeantBy(row);
    if (!part) return [];
    const what = row.id ? `the id ${quoted(row.id)}, which no plugin has` : "no id";
    return { file, problem: `row ${place + 1} has ${what}, so DSH skips it`, fix: `Start it with "- id: ${part.id}"` };
  });
}
function strayFiles(folder) {
  return WRONG_NAMES.flatMap((name) => {
    const file = join(folder, name);
    const rows = readPatch(file)?.rows ?? [];
    const part = [...rows, ...rows.flatMap(insertedBy)].map(({ id }) => partNamed(id)).find(Boolean);
    if (!part || isHostsCopy(name, rows)) return [];
    const problem = `it has a row for ${part.id}, but DSH takes no settings from a file of this name`;
    return { file, problem, fix: `Move the row to ${join(folder, PATCH_NAME)}` };
  });
}
var isHostsCopy = (name, rows) => name === "cordis.yml" && rows.some((row) => typeof row.name === "string" && row.name.startsWith("@deepseek-ai/"));

// src/setup/read-setup.ts
var readPatches = (files) => files.flatMap((file) => readPatch(file) ?? []);
function neighboursIn(patches, ownIds) {
  const rows = patches.flatMap((patch) => patch.rows);
  const inserted = rows.flatMap(insertedBy).filter(({ id }) => !ownIds.includes(id));
  const changesOf = ({ id, name }) => rows.filter((row) => id && row.id === id && !row.insert && (!row.name || row.name === name));
  return inserted.map((row) => Object.assign({}, row, ...changesOf(row), { name: row.name }));
}
var besideFaults = ({ id, besideFiles }) => Object.entries(besideFiles).map(([key, file]) => ({
  file,
  problem: `${quoted(key)} in the row ${quoted(id)} is not under config, so it is ignored`,
  fix: 'Indent it below a line "config:"'
}));
function readSetup(home, profileName) {
  const profile = readProfile(home, profileName);
  const others = profile.bundles.filter(({ name }) => name !== PLUGIN_NAME);
  const isListed = others.length < profile.bundles.length;
  const profilePatch = join2(profile.folder, PATCH_NAME);
  const bundled = readPatches(others.flatMap(({ found }) => found?.patchFiles ?? []));
  const users = readPatches([profilePatch, join2(home, PATCH_NAME)]);
  const plugin = readOwnRow(PLUGIN, isListed, bundled, users);
  const guard = readOwnRow(GUARD, isListed, bundled, users);
  const ownIds = [plugin.own.id, guard.own.id];
  const neighbours = neighboursIn([...bundled, ...users], ownIds);
  const neighbourIds = neighbours.map(({ id }) => id);
  const patchFile = users.find(({ file }) => file === plugin.own.configFile)?.file ?? profilePatch;
  const faults = [
    ...[profile, ...users].flatMap(({ fault }) => fault ?? []),
    ...plugin.faults,
    ...guard.faults,
    ...besideFaults(guard.own),
    ...users.flatMap((patch) => strayRows(patch, [...ownIds, ...neighbourIds])),
    ...[profile.folder, home].flatMap(strayFiles),
    ...settingsFaults(home, patchFile, [...neighbourIds, ...others.map(({ name }) => name)])
  ];
  return { ...plugin.own, guard: guard.own, profile, patchFile, neighbours, faults, warnings: faults.map(sentenceOf) };
}

export {
  PLUGIN,
  GUARD,
  keysIn,
  readSetup
};
