import {
  PATCH_NAME,
  bootFault,
  insertedBy,
  readPatch,
  readProfile,
  readYaml,
  sentenceOf,
  settingsFile
} from "./chunk-5A75EH57.js";
import {
  GUARD,
  PARTS,
  PLUGIN,
  keysIn,
  partConfiguredBy,
  partNamed
} from "./chunk-7U2LSJM4.js";
import {
  Expression
} from "./chunk-HCSMZK2Z.js";
import {
  PLUGIN_NAME
} from "./chunk-3GF3GWX7.js";
import {
  namesSwitch,
  ownKey,
  readLeniently
} from "./chunk-JNCCTNKV.js";
import {
  FIX_FOR_MORE,
  MORE_MISTAKES,
  firstMistakes,
  flag,
  isRecord,
  nearestName,
  onLine,
  valueAt
} from "./chunk-JWYLYDHD.js";

// src/setup/read-setup.ts
import { join as join2 } from "node:path";

// src/setup/own-row.ts
import { isDeepStrictEqual } from "node:util";
var ROW_KEYS = ["config", "disabled", "id", "name", "insert", "group", "inject", "isolate", "intercept"];
function takeDisabled({ own, faults }, { file, locate }, row) {
  const value = row.disabled;
  own.mayBeDisabled = value instanceof Expression;
  own.disabled = !own.mayBeDisabled && Boolean(value);
  own.disabledFile = file;
  if (own.disabled && flag.safeParse(value).data === false) {
    const problem = `disabled${onLine(locate(row, "disabled"))} is text, and any text turns the row off`;
    faults.push({ file, problem, fix: "Write disabled: false, with no quotes" });
  }
}
function adviceOnRowKey(part, key, value) {
  const meant = keysIn(part, value).length > 0 ? "config" : nearestName(key, ["config", "disabled"]);
  if (meant) return `Write "${meant}:" in its place`;
  return 'Remove it, or if it is a setting, indent it below a line "config:"';
}
function takeOverrides(reading, patch, row) {
  const { file, locate } = patch;
  const { part, own, faults, replaced } = reading;
  function takeBeside(holder, key) {
    own.beside[key] = holder[key];
    own.besidePlaces[key] = { file, line: locate(holder, key) };
  }
  if ("config" in row) {
    if (own.configFile) replaced.push({ ...own });
    own.config = row.config;
    own.configFile = file;
    own.configLine = (...steps) => locate(row, "config", ...steps);
  }
  if ("disabled" in row) takeDisabled(reading, patch, row);
  for (const [key, value] of Object.entries(row).filter(([name]) => !ROW_KEYS.includes(name))) {
    if (ownKey(part.schema, key)) {
      takeBeside(row, key);
    } else {
      const problem = `the row of ${part.id} has a key${onLine(locate(row, key))} that DSH ignores`;
      faults.push({ file, problem, fix: adviceOnRowKey(part, key, value) });
      const inner = isRecord(value) ? value : {};
      for (const name of Object.keys(inner)) if (namesSwitch(part.schema, name)) takeBeside(inner, name);
    }
  }
}
function takeInsert(reading, patch, row) {
  const { file, locate } = patch;
  const { part, own, faults } = reading;
  const fix = `Remove that insert, and put its config in a row of its own that starts with "- id: ${part.id}"`;
  if (own.mounted && row.id === own.id) {
    faults.push(bootFault(file, `it inserts the row of ${part.id}${onLine(locate(row))}, which is there already`, fix));
  } else if (own.mounted && row.name === part.name) {
    faults.push({ file, problem: `it inserts ${part.name} a second time${onLine(locate(row))}`, fix });
  } else if (!own.mounted && (row.name === part.name || row.id === own.id)) {
    Object.assign(own, { id: typeof row.id === "string" ? row.id : own.id, mounted: true, disabled: false });
    takeOverrides(reading, patch, row);
  }
}
function takeRow(reading, patch, row) {
  const { file, locate } = patch;
  const { part, own, faults } = reading;
  const skipped = (what, fix) => void faults.push({ file, problem: `the row${onLine(locate(row))} has ${what}, so DSH skips the whole row`, fix });
  if (row.id !== own.id) insertedBy(row).forEach((inserted) => takeInsert(reading, patch, inserted));
  else if (row.insert) skipped("an insert", 'Start a new row with "- insert:"');
  else if (row.name && row.name !== part.name) skipped(`a name that is not ${part.name}`, "Remove its name");
  else takeOverrides(reading, patch, row);
}
function lostKeys(part, earlier, last) {
  const [before, after] = [earlier, last].map((config) => readLeniently(part.schema, config).value);
  return keysIn(part, earlier).filter((key) => !isDeepStrictEqual(valueAt(before, key), valueAt(after, key)));
}
function losses({ part, own, replaced }, usersFiles) {
  return replaced.flatMap(({ config, configFile: file = "", configLine }) => {
    const lost = usersFiles.includes(file) ? lostKeys(part, config, own.config).join(", ") : "";
    if (!lost) return [];
    const [winner, fix] = file === own.configFile ? ["a later row with the same id", "Join the rows into one"] : [`the one in ${own.configFile}`, "Keep the whole config in one of the two files"];
    return {
      file,
      problem: `the config of ${part.id}${onLine(configLine?.())} is replaced whole by ${winner}, which loses ${lost}`,
      fix
    };
  });
}
function readOwnRow(part, mounted, bundled, users) {
  const own = {
    id: part.id,
    mounted,
    config: void 0,
    beside: {},
    besidePlaces: {},
    disabled: part.shipsDisabled,
    mayBeDisabled: false
  };
  const reading = { part, own, faults: [], replaced: [] };
  for (const patch of [...bundled, ...users]) patch.rows.forEach((row) => takeRow(reading, patch, row));
  const usersFiles = users.map(({ file }) => file);
  return { own, faults: [...reading.faults, ...losses(reading, usersFiles)] };
}

// src/setup/settings-file.ts
import { parse } from "yaml";
var isEmpty = (value) => value === null || isRecord(value) && Object.keys(value).length === 0;
function sectionOf(part, [name, value]) {
  const keys = [...keysIn(part, value), ...keysIn(part, isRecord(value) && value.config)];
  return { part, keys, steps: [name] };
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
  if (owner && keys.length > 0) return [{ part: owner, keys, steps: [name] }];
  const part = partConfiguredBy(value);
  if (part) return [sectionOf(part, entry)];
  const inner = name === "plugins" && isRecord(value) ? Object.entries(value).flatMap(named) : [];
  return inner.map((found) => ({ ...found, steps: [name, ...found.steps] }));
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
  return Object.entries(sections).filter(([name]) => !takenNames.includes(name)).flatMap(misplacedIn).map(({ part, keys, steps }) => ({
    file,
    problem: `this plugin takes nothing from this file, so it ignores ${keys.join(", ") || "the section"}${onLine(read.locate(sections, ...steps))}`,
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
function strayRows({ file, rows, locate }, takenIds) {
  return rows.flatMap((row, place) => {
    if (row.insert || row.id && takenIds.includes(row.id)) return [];
    const skipped = (what) => `the row${onLine(locate(row))} has ${what}, so DSH skips it`;
    const followsOurs = !row.id && PARTS.find(({ id }) => id === rows[place - 1]?.id && !("config" in rows[place - 1]));
    if (followsOurs && !row.name) {
      const fix = `Replace its dash with a space, which joins it to the row "${followsOurs.id}" above`;
      return { file, problem: skipped("no id"), fix };
    }
    const part = partMeantBy(row);
    if (!part) return [];
    const problem = skipped(row.id ? "an id that no plugin has" : "no id");
    return { file, problem, fix: `Start it with "- id: ${part.id}"` };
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
  const changesOf = ({ id, name }) => rows.filter((row) => id && row.id === id && !row.insert && (!row.name || row.name === name));
  return patches.flatMap(
    ({ file, rows: own, locate }) => own.flatMap(insertedBy).filter(({ id }) => !ownIds.includes(id)).map((row) => ({
      row: Object.assign({}, row, ...changesOf(row), { name: row.name }),
      file,
      line: () => locate(row)
    }))
  );
}
var besideFaults = ({ besidePlaces }) => Object.entries(besidePlaces).map(([key, { file, line }]) => ({
  file,
  problem: `the review guard's ${keysIn(GUARD, { [key]: null }).join()}${onLine(line)} is not under config, so it is ignored`,
  fix: 'Indent it below a line "config:"'
}));
function readSetup(home, profileName) {
  const profile = readProfile(home, profileName);
  const others = profile.bundles.filter(({ name }) => name !== PLUGIN_NAME);
  const isListed = others.length < profile.bundles.length;
  const profilePatch = join2(profile.folder, PATCH_NAME);
  const bundled = readPatches(others.flatMap(({ found: found2 }) => found2?.patchFiles ?? []));
  const users = readPatches([profilePatch, join2(home, PATCH_NAME)]);
  const plugin = readOwnRow(PLUGIN, isListed, bundled, users);
  const guard = readOwnRow(GUARD, isListed, bundled, users);
  const ownIds = [plugin.own.id, guard.own.id];
  const neighbours = neighboursIn([...bundled, ...users], ownIds);
  const neighbourIds = neighbours.map(({ row }) => row.id);
  const patchFile = users.find(({ file }) => file === plugin.own.configFile)?.file ?? profilePatch;
  const found = [
    ...[profile, ...users].flatMap(({ fault }) => fault ?? []),
    ...plugin.faults,
    ...guard.faults,
    ...besideFaults(guard.own),
    ...users.flatMap((patch) => strayRows(patch, [...ownIds, ...neighbourIds])),
    ...[profile.folder, home].flatMap(strayFiles),
    ...settingsFaults(home, patchFile, [...neighbourIds, ...others.map(({ name }) => name)])
  ];
  const faults = firstMistakes(
    found.toSorted((a, b) => Number(!!b.stopsBoot) - Number(!!a.stopsBoot)),
    (fault) => fault,
    ({ file }) => ({ file, problem: MORE_MISTAKES, fix: FIX_FOR_MORE })
  );
  return { ...plugin.own, guard: guard.own, profile, patchFile, neighbours, faults, warnings: faults.map(sentenceOf) };
}

export {
  readSetup
};
