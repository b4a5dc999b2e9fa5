import {
  bootFault,
  patchFault,
  profileFault,
  sentenceOf,
  yamlFault
} from "./chunk-ILRO33XB.js";
import {
  readLayers,
  settingsFile
} from "./chunk-XVENPII4.js";
import {
  GUARD,
  PARTS,
  PLUGIN,
  keysIn,
  partConfiguredBy,
  partNamed
} from "./chunk-XHEQYNTD.js";
import {
  locate
} from "./chunk-UKMRAMGZ.js";
import {
  ignoredKeys,
  readOwnRow
} from "./chunk-EVULSA56.js";
import {
  PATCH_NAME,
  insertedBy,
  readPatch,
  readYaml
} from "./chunk-6LXSYNPU.js";
import {
  PLUGIN_NAME
} from "./chunk-OSF3N2RZ.js";
import {
  onLine
} from "./chunk-HSAMJE4F.js";
import {
  ownKey,
  readLeniently
} from "./chunk-WC3IDWLI.js";
import {
  FIX_FOR_MORE,
  MORE_MISTAKES,
  firstMistakes,
  flag,
  isRecord,
  nearestName,
  valueAt
} from "./chunk-EH7HFL5E.js";

// src/setup/diagnosis/read-setup.ts
import { join as join2 } from "node:path";

// src/setup/diagnosis/row-faults.ts
import { isDeepStrictEqual } from "node:util";
function adviceOnRowKey(part, key, value) {
  const meant = keysIn(part, value).length > 0 ? "config" : nearestName(key, ["config", "disabled"]);
  if (meant) return `Write "${meant}:" in its place`;
  return 'Remove it, or if it is a setting, indent it below a line "config:"';
}
function faultsOf(part, { patch, row, outcome }) {
  const { file } = patch;
  const at = (...steps) => onLine(locate(patch, row, ...steps));
  const skipped = (what, fix2) => [
    { file, problem: `the row${at()} has ${what}, so DSH skips the whole row`, fix: fix2 }
  ];
  const fix = `Remove that insert, and put its config in a row of its own that starts with "- id: ${part.id}"`;
  if (outcome === "same-id")
    return [bootFault(file, `it inserts the row of ${part.id}${at()}, which is there already`, fix)];
  if (outcome === "second-copy") return [{ file, problem: `it inserts ${part.name} a second time${at()}`, fix }];
  if (outcome === "has-insert") return skipped("an insert", 'Start a new row with "- insert:"');
  if (outcome === "other-name") return skipped(`a name that is not ${part.name}`, "Remove its name");
  const faults = ignoredKeys(row).filter((key) => !ownKey(part.schema, key)).map((key) => ({
    file,
    problem: `the row of ${part.id} has a key${at(key)} that DSH ignores`,
    fix: adviceOnRowKey(part, key, row[key])
  }));
  if (!row.disabled || flag.safeParse(row.disabled).data !== false) return faults;
  const problem = `disabled${at("disabled")} is text, and any text turns the row off`;
  return [{ file, problem, fix: "Write disabled: false, with no quotes" }, ...faults];
}
function lostKeys(part, earlier, last) {
  const [before, after] = [earlier, last].map((config) => readLeniently(part.schema, config).value);
  return keysIn(part, earlier).filter((key) => !isDeepStrictEqual(valueAt(before, key), valueAt(after, key)));
}
function losses(part, own, users) {
  const replaced = own.mentions.filter(({ row, outcome }) => outcome === "taken" && "config" in row).slice(0, -1);
  return replaced.flatMap(({ patch, row }) => {
    const { file } = patch;
    const lost = users.includes(patch) ? lostKeys(part, row.config, own.config).join(", ") : "";
    if (!lost) return [];
    const [winner, fix] = file === own.configFile ? ["a later row with the same id", "Join the rows into one"] : [`the one in ${own.configFile}`, "Keep the whole config in one of the two files"];
    return {
      file,
      problem: `the config of ${part.id}${onLine(locate(patch, row, "config"))} is replaced whole by ${winner}, which loses ${lost}`,
      fix
    };
  });
}
var rowFaults = (part, own, users) => [
  ...own.mentions.flatMap((mention) => faultsOf(part, mention)),
  ...losses(part, own, users)
];

// src/setup/diagnosis/settings-file.ts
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
  const fault = yamlFault(read);
  if (fault) return [fault];
  const sections = read.value ?? {};
  if (!isRecord(sections)) {
    const fix = `Start each section with "NAME:". A row that starts with "- id:" belongs in ${patchFile}`;
    return [bootFault(file, "it is not a map of sections", fix)];
  }
  return Object.entries(sections).filter(([name]) => !takenNames.includes(name)).flatMap(misplacedIn).map(({ part, keys, steps }) => ({
    file,
    problem: `this plugin takes nothing from this file, so it ignores ${keys.join(", ") || "the section"}${onLine(locate(read, sections, ...steps))}`,
    fix: `Move that under "config:" in the row "- id: ${part.id}" of ${patchFile}`
  }));
}

// src/setup/diagnosis/stray-rows.ts
import { join } from "node:path";
var WRONG_NAMES = ["cordis.patch.yaml", `${PATCH_NAME}.txt`, "cordis.yml"];
function partMeantBy(row) {
  const { id, name, config, ...rest } = row;
  const names = id ? [id, name] : [name, ...Object.entries(rest).flat()];
  return names.map(partNamed).find(Boolean) ?? partConfiguredBy(config) ?? partConfiguredBy(rest);
}
function strayRows(patch, takenIds) {
  const { file, rows } = patch;
  return rows.flatMap((row, place) => {
    if (row.insert || row.id && takenIds.includes(row.id)) return [];
    const skipped = (what) => `the row${onLine(locate(patch, row))} has ${what}, so DSH skips it`;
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

// src/setup/diagnosis/read-setup.ts
function neighboursIn(patches, ownIds) {
  const rows = patches.flatMap((patch) => patch.rows);
  const changesOf = ({ id, name }) => rows.filter((row) => id && row.id === id && !row.insert && (!row.name || row.name === name));
  return patches.flatMap(
    (patch) => patch.rows.flatMap(insertedBy).filter(({ id }) => !ownIds.includes(id)).map((row) => ({
      row: Object.assign({}, row, ...changesOf(row), { name: row.name }),
      file: patch.file,
      line: () => locate(patch, row)
    }))
  );
}
var besideFaults = ({ besidePlaces }) => Object.entries(besidePlaces).map(([key, { patch, row }]) => ({
  file: patch.file,
  problem: `the review guard's ${keysIn(GUARD, { [key]: null }).join()}${onLine(locate(patch, row, key))} is not under config, so it is ignored`,
  fix: 'Indent it below a line "config:"'
}));
function readSetup(home, profileName, layers = readLayers(home, profileName)) {
  const { profile, bundled, users } = layers;
  const others = profile.bundles.filter(({ name }) => name !== PLUGIN_NAME);
  const plugin = readOwnRow(PLUGIN, layers);
  const guard = readOwnRow(GUARD, layers);
  const ownIds = [plugin.id, guard.id];
  const neighbours = neighboursIn([...bundled, ...users], ownIds);
  const neighbourIds = neighbours.map(({ row }) => row.id);
  const patchFile = users.find(({ file }) => file === plugin.configFile)?.file ?? join2(profile.folder, PATCH_NAME);
  const found = [
    ...[profileFault(profile), ...users.map(patchFault)].filter((fault) => !!fault),
    ...rowFaults(PLUGIN, plugin, users),
    ...rowFaults(GUARD, guard, users),
    ...besideFaults(guard),
    ...users.flatMap((patch) => strayRows(patch, [...ownIds, ...neighbourIds])),
    ...[profile.folder, home].flatMap(strayFiles),
    ...settingsFaults(home, patchFile, [...neighbourIds, ...others.map(({ name }) => name)])
  ];
  const faults = firstMistakes(
    found.toSorted((a, b) => Number(!!b.stopsBoot) - Number(!!a.stopsBoot)),
    (fault) => fault,
    ({ file }) => ({ file, problem: MORE_MISTAKES, fix: FIX_FOR_MORE })
  );
  return { ...plugin, guard, profile, patchFile, neighbours, faults, warnings: faults.map(sentenceOf) };
}

export {
  readSetup
};
