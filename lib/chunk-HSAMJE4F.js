import {
  readLeniently
} from "./chunk-WC3IDWLI.js";
import {
  MORE_MISTAKES,
  firstMistakes,
  keysOf,
  nearestName
} from "./chunk-EH7HFL5E.js";

// src/setup/diagnosis/mistake-line.ts
function nearestKey(schema, [section], written) {
  const isOwn = (key) => Number(section ? key.startsWith(`${section}.`) : !key.includes("."));
  const keys = [.../* @__PURE__ */ new Set([...keysOf(schema), ...Object.keys(schema.shape)])].sort((a, b) => isOwn(b) - isOwn(a));
  const lastParts = keys.map((key) => key.slice(key.indexOf(".") + 1));
  const near = nearestName(written, [...lastParts, ...keys]);
  return near && (keys[lastParts.indexOf(near)] ?? near);
}
function adviceOnUnknown(schema, path, written) {
  if (/\S[:：]/.test(written)) return 'unknown key, so put a space after the colon, and make that a plain ":"';
  const near = nearestKey(schema, path, written);
  if (!near) return "unknown key, so remove it";
  return `unknown key, did you mean ${near}${path.length > 0 && !near.includes(".") ? ", directly under config" : ""}?`;
}
var onLine = (line) => line === void 0 ? "" : ` on line ${line}`;
function lineOf(schema, mistake, line) {
  const { path, unknownKey, outcome } = mistake;
  const key = `config ${path.join(".")}`.trim();
  const [what, why] = unknownKey === void 0 ? [key + onLine(line), mistake.why] : [`${key} has a key${onLine(line)} that`, adviceOnUnknown(schema, path, unknownKey)];
  const then = outcome ? `${why.endsWith("?") ? " For now" : ";"} ${outcome}` : "";
  return `${what} is ignored: ${why}${then}`;
}
function parseLeniently(schema, input, beside) {
  const { value, mistakes } = readLeniently(schema, input, beside);
  const tell = (mistake) => lineOf(schema, mistake);
  return { value, problems: firstMistakes(mistakes, tell, () => MORE_MISTAKES) };
}

export {
  onLine,
  lineOf,
  parseLeniently
};
