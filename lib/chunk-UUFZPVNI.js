import {
  parseLeniently
} from "./chunk-QITCLS5O.js";
import {
  Expression,
  holdsExpression
} from "./chunk-HCSMZK2Z.js";
import {
  isRecord,
  sameName,
  sift
} from "./chunk-EUDHXXTB.js";

// src/setup/config-problems.ts
function isExpression({ path, value, why, isUnknown }) {
  if (isUnknown) return path.at(-1) === "!!js";
  if (!isRecord(value) || value instanceof Expression) return holdsExpression(value);
  const key = sameName(/^\w+(?=[.:])/.exec(why)?.[0] ?? "", Object.keys(value));
  return key !== void 0 && holdsExpression(value[key]);
}
function problemsInConfig(schema, config, file) {
  const { mistakes } = sift(schema, config);
  return parseLeniently(schema, config).problems.map((text, place) => {
    const mistake = mistakes[place];
    const key = mistake && isExpression(mistake) ? mistake.path.filter((part) => part !== "!!js") : void 0;
    return { file, text, expressionAt: key && (key.join(".") || "config") };
  });
}
var configProblems = (schema, row) => [
  ...row.configFile ? problemsInConfig(schema, row.config, row.configFile) : [],
  ...Object.entries(row.besideFiles).flatMap(
    ([key, file]) => parseLeniently(schema, void 0, { [key]: row.beside[key] }).problems.map((text) => ({ file, text }))
  )
];

export {
  configProblems
};
