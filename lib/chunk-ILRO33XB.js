import {
  locate
} from "./chunk-UKMRAMGZ.js";
import {
  hasBadInsert
} from "./chunk-6LXSYNPU.js";
import {
  codeOf
} from "./chunk-6RFDGFXS.js";
import {
  onLine
} from "./chunk-HSAMJE4F.js";
import {
  isRecord
} from "./chunk-EH7HFL5E.js";

// src/setup/diagnosis/fault.ts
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

// src/setup/diagnosis/file-faults.ts
import { join } from "node:path";
var ROW_FORM = 'Start each row with "- id: NAME", with a space after the dash and after the colon';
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
function yamlFault({ file, text, error }) {
  if (!error) return void 0;
  if (text !== void 0) return syntaxFault(file, text, error);
  return unreadFault(file, codeOf(error), "Make it a YAML file that you may read");
}
function patchFault(patch) {
  const { file, value, error } = patch;
  if (error) return yamlFault(patch);
  if (value === void 0 || value === null) return bootFault(file, "it is empty", "Write [] in it, or delete it");
  if (!Array.isArray(value)) return bootFault(file, "it is not a list of rows", ROW_FORM);
  const stray = value.findIndex((row) => !isRecord(row));
  if (stray >= 0) return bootFault(file, `the row${onLine(locate(patch, value, stray))} has no keys`, ROW_FORM);
  const insert = value.findIndex(hasBadInsert);
  if (insert >= 0)
    return bootFault(file, `insert${onLine(locate(patch, value, insert, "insert"))} is not a list of rows`, ROW_FORM);
}
function profileFault({ folder, error }) {
  if (!error) return void 0;
  const [file, code] = [join(folder, "package.json"), codeOf(error)];
  if (code) return unreadFault(file, code, "Make it a file that you may read");
  return bootFault(file, "it is not a valid manifest", "Mend its JSON, and save it as UTF-8 with no byte-order mark");
}

export {
  sentenceOf,
  bootFault,
  yamlFault,
  patchFault,
  profileFault
};
