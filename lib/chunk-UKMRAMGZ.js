// src/setup/diagnosis/lines.ts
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
var known = /* @__PURE__ */ new WeakMap();
function locate(read, holder, ...steps) {
  const lines = known.get(read) ?? linesOf(read.text ?? "", read.value);
  known.set(read, lines);
  let [value, line] = [holder, lines.get(holder)?.own];
  for (const step of steps) {
    const found = lines.get(value)?.ofKeys.get(String(step));
    if (found) [value, line] = [inside(value, step), found];
  }
  return line;
}

export {
  locate
};
