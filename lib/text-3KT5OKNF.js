import {
  paint,
  printable
} from "./chunk-HGEMNFY3.js";
import "./chunk-MLKGABMK.js";

// src/cli/check/text.ts
var MARKS = {
  ok: ["ok  ", "green"],
  note: ["note", "dim"],
  warn: ["warn", "yellow"],
  fail: ["FAIL", "red"]
};
function summary({ ok, ready, checks }) {
  const count = (wanted, word) => {
    const { length } = checks.filter(({ status }) => status === wanted);
    return length > 0 ? [`${length} ${word}${length > 1 ? "s" : ""}`] : [];
  };
  const counts = [...count("fail", "failure"), ...count("warn", "warning")].join(", ");
  if (!ok) return `Not ready: ${counts}.`;
  if (!ready) return "Not ready until DSH is started or restarted. Nothing else stands in the way.";
  return `Ready${counts && `, with ${counts}`}. After a crash, only a supervisor starts DSH again.`;
}
function checkLines(checked) {
  const width = Math.max(...checked.checks.map(({ check }) => check.length));
  const lines = checked.checks.flatMap(({ check, status, text, file, fix }) => {
    const [mark, style] = MARKS[status];
    const line = `${paint(style, mark)}  ${check.padEnd(width)}  ${printable(file ? `${file}: ${text}` : text)}`;
    return fix ? [line, `${" ".repeat(mark.length + width + 4)}Fix: ${printable(fix)}`] : line;
  });
  return [printable(`Profile ${checked.profile} in ${checked.home}`), "", ...lines, "", summary(checked)];
}
export {
  checkLines
};
