import {
  expressionType
} from "./chunk-HCSMZK2Z.js";
import {
  isMissing
} from "./chunk-6RFDGFXS.js";
import {
  isRecord,
  onLine
} from "./chunk-JWYLYDHD.js";

// src/setup/fault.ts
var sentenceOf = ({ file, problem, fix }) => `${file}: ${problem}. ${fix}`;
var bootFault = (file, problem, fix) => ({
  file,
  problem: `${problem}, so DSH will not start`,
  fix,
  stopsBoot: true
});
var unreadFault = (file, code, fix) => ({
  ...bootFault(file, `it cannot be read (${code})`, fix),
  isUnread: true
});

// src/setup/patch.ts
import { JSON_SCHEMA, load } from "js-yaml";

// src/setup/yaml-file.ts
import { readFileSync } from "node:fs";

// src/setup/lines.ts
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
var inside = (holder, step) => holder[step];
function childrenOf(node) {
  if (isSeq(node)) return node.items.map((item, place) => [String(place), item, item]);
  return isMap(node) ? node.items.map(({ key, value }) => [String(isScalar(key) ? key.value : key), key, value]) : [];
}
function linesOf(text, parsed) {
  const lineCounter = new LineCounter();
  const { contents } = parseDocument(text.replace(/\r\n?/g, "\n"), {
    lineCounter,
    uniqueKeys: false,
    prettyErrors: false
  });
  const lineOf = (node) => isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : void 0;
  const lines = /* @__PURE__ */ new Map();
  const pairs = [[parsed, contents]];
  for (const [value, node] of pairs) {
    if (typeof value !== "object" || value === null || !(isMap(node) || isSeq(node))) continue;
    const children = childrenOf(node);
    lines.set(value, { own: lineOf(node), ofKeys: new Map(children.map(([key, start]) => [key, lineOf(start)])) });
    for (const [key, , child] of children) pairs.push([inside(value, key), child]);
  }
  return lines;
}
function locator(text, parsed) {
  let lines;
  return (holder, ...steps) => {
    lines ??= linesOf(text, parsed);
    let [value, line] = [holder, lines.get(holder)?.own];
    for (const step of steps) {
      const found = lines.get(value)?.ofKeys.get(String(step));
      if (found) [value, line] = [inside(value, step), found];
    }
    return line;
  };
}

// src/setup/yaml-file.ts
var EMPTY_LIST = /^\uFEFF?\[ *\]/;
var ROW = /^(?:\[ *\])?\s*-(?!--)/;
var ADVICE_BY_LINE = [
  [/\0/, "Save the file as UTF-8"],
  [/^\s*```/, "Delete the lines that start with ```"],
  [/^[\s-]*[\w.]+：/, 'Write ": " in place of "\uFF1A" there or on the line before'],
  [
    /^[ -]*(?:[\w.]+:?)?[\u00A0\u3000]/,
    "Type the spaces there and on the line before again: one only looks like a space"
  ]
];
var ADVICE_BY_REASON = [
  [/non-printable|valid JSON character/, "Remove the control character there"],
  [/tab char|Tabs are/, "Indent with spaces, not tabs"],
  [/duplicated mapping key|must be unique/, "A key is written twice there, so remove one"],
  [/single document|multiple documents/, 'Remove the "---" or "..." between its parts'],
  [/escape sequence|hexadecimal/, "Put a value with a backslash in single quotes"],
  [/quoted scalar|closing .quote/, "Close the quote that was opened on or before that line"],
  [/flow (?:collection|map|sequence)/i, "Look for a missing comma, quote, bracket or indent on or before that line"],
  [/\btag\b|alias|anchor/, "Put a value that starts with !, * or & in quotes"]
];
var GENERAL_ADVICE = "Check the indent and the quotes there and on the line before, and that a space follows each colon";
var adviceOn = (texts, table) => table.find(([sign]) => texts.some((text) => sign.test(text)))?.[1];
function syntaxFault(file, text, { reason, message, mark, linePos }) {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const emptyList = lines.findIndex((line2) => EMPTY_LIST.test(line2));
  if (emptyList >= 0 && lines.some((line2) => ROW.test(line2))) {
    return bootFault(file, `it has rows as well as the empty list "[]" on line ${emptyList + 1}`, 'Delete that "[]"');
  }
  const fix = adviceOn([reason ?? message.replace(/\n.*/s, "")], ADVICE_BY_REASON) ?? GENERAL_ADVICE;
  const stated = mark ? mark.line + 1 : linePos?.[0]?.line;
  if (stated === void 0) return bootFault(file, "it is not one valid YAML document", fix);
  const line = Math.min(stated, lines.length);
  const near = lines.slice(Math.max(line - 2, 0), line);
  return bootFault(file, `it is not valid YAML at line ${line}`, adviceOn(near, ADVICE_BY_LINE) ?? fix);
}
function readYaml(file, parse) {
  let text;
  try {
    text = readFileSync(file, "utf8");
    const value = parse(text);
    return { value, locate: locator(text, value) };
  } catch (error) {
    if (text !== void 0) return { fault: syntaxFault(file, text, error) };
    if (isMissing(error)) return void 0;
    const { code } = error;
    return { fault: unreadFault(file, code, "Make it a YAML file that you may read") };
  }
}

// src/setup/patch.ts
var PATCH_NAME = "cordis.patch.yml";
var SCHEMA = JSON_SCHEMA.extend(expressionType);
var ROW_FORM = 'Start each row with "- id: NAME", with a space after the dash and after the colon';
var isRowList = (value) => Array.isArray(value) && value.every(isRecord);
function shapeFault(file, value, locate) {
  if (value === void 0 || value === null) return bootFault(file, "it is empty", "Write [] in it, or delete it");
  if (!Array.isArray(value)) return bootFault(file, "it is not a list of rows", ROW_FORM);
  const stray = value.findIndex((row) => !isRecord(row));
  if (stray >= 0) return bootFault(file, `the row${onLine(locate(value, stray))} has no keys`, ROW_FORM);
  const insert = value.findIndex((row) => !row.id && row.insert && !isRowList(row.insert));
  if (insert >= 0)
    return bootFault(file, `insert${onLine(locate(value, insert, "insert"))} is not a list of rows`, ROW_FORM);
}
function readPatch(file) {
  const read = readYaml(file, (text) => load(text, { schema: SCHEMA }));
  if (!read) return void 0;
  if (read.fault) return { file, rows: [], locate: () => void 0, fault: read.fault };
  const { value, locate } = read;
  const fault = shapeFault(file, value, locate);
  return { file, rows: fault ? [] : value, locate, fault };
}
function insertedBy({ insert }) {
  const rowsIn = (list) => Array.isArray(list) ? list.filter(isRecord) : [];
  const found = new Set(rowsIn(insert));
  for (const row of found) if (row.group) rowsIn(row.config).forEach((inner) => found.add(inner));
  return [...found];
}

// src/setup/profile.ts
import { existsSync, readdirSync, readFileSync as readFileSync2 } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
var profileManifest = z.object({
  dependencies: z.record(z.string(), z.string()).catch({}),
  dsh: z.object({ profile: z.object({ bundles: z.array(z.string()).optional() }).optional() }).optional()
});
var packageManifest = z.object({
  version: z.string().optional(),
  exports: z.unknown().optional(),
  // Later hosts take a list of patches.
  dsh: z.object({ bundle: z.object({ patch: z.string().or(z.array(z.string())) }).optional() }).optional()
});
var settingsFile = (home) => join(home, "settings.yaml");
var configFiles = (home, profileFolder) => [
  settingsFile(home),
  join(home, PATCH_NAME),
  join(profileFolder, PATCH_NAME)
];
var readJson = (file) => JSON.parse(readFileSync2(file, "utf8"));
function findPackage(folder) {
  try {
    const { version, exports, dsh } = packageManifest.parse(readJson(join(folder, "package.json")));
    return { version, exports, patchFiles: [dsh?.bundle?.patch ?? []].flat().map((file) => join(folder, file)) };
  } catch {
    return void 0;
  }
}
function readProfile(home, name) {
  const folder = join(home, "profiles", name);
  const file = join(folder, "package.json");
  try {
    const { dependencies, dsh } = profileManifest.parse(readJson(file));
    const bundles = (dsh?.profile?.bundles ?? []).map((bundle) => ({
      name: bundle,
      source: dependencies[bundle],
      found: findPackage(join(folder, "node_modules", bundle))
    }));
    return { name, folder, bundles };
  } catch (error) {
    if (isMissing(error)) return { name, folder, bundles: [] };
    const { code } = error;
    const fault = code ? unreadFault(file, code, "Make it a file that you may read") : bootFault(file, "it is not a valid manifest", "Mend its JSON, and save it as UTF-8 with no byte-order mark");
    return { name, folder, bundles: [], fault };
  }
}
function profileNames(home) {
  const folder = join(home, "profiles");
  try {
    return readdirSync(folder).filter((name) => existsSync(join(folder, name, "package.json")));
  } catch {
    return [];
  }
}

export {
  sentenceOf,
  bootFault,
  readYaml,
  PATCH_NAME,
  readPatch,
  insertedBy,
  settingsFile,
  configFiles,
  readProfile,
  profileNames
};
