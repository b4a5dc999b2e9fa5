import {
  isMissing
} from "./chunk-6RFDGFXS.js";
import {
  isRecord
} from "./chunk-EH7HFL5E.js";

// src/setup/expression.ts
import { Type } from "js-yaml";
var Expression = class {
  "!!js" = "only DSH can evaluate this";
};
var expressionType = new Type("tag:yaml.org,2002:js", {
  kind: "scalar",
  resolve: (data) => typeof data === "string",
  construct: () => new Expression()
});
function holdsExpression(value, seen = /* @__PURE__ */ new Set()) {
  if (value instanceof Expression) return true;
  if (typeof value !== "object" || value === null || seen.has(value)) return false;
  seen.add(value);
  return Object.values(value).some((inner) => holdsExpression(inner, seen));
}

// src/setup/patch.ts
import { JSON_SCHEMA, load } from "js-yaml";

// src/setup/yaml-file.ts
import { readFileSync } from "node:fs";
function readYaml(file, parse) {
  let text;
  try {
    text = readFileSync(file, "utf8");
    return { file, text, value: parse(text) };
  } catch (error) {
    return isMissing(error) ? void 0 : { file, text, error };
  }
}

// src/setup/patch.ts
var PATCH_NAME = "cordis.patch.yml";
var SCHEMA = JSON_SCHEMA.extend(expressionType);
var isRowList = (value) => Array.isArray(value) && value.every(isRecord);
var hasBadInsert = ({ id, insert }) => !id && !!insert && !isRowList(insert);
function readPatch(file) {
  const read = readYaml(file, (text) => load(text, { schema: SCHEMA }));
  const rows = isRowList(read?.value) && !read.value.some(hasBadInsert) ? read.value : void 0;
  return read && { ...read, rows: rows ?? [], isRefused: !rows };
}
function insertedBy({ insert }) {
  const rowsIn = (list) => Array.isArray(list) ? list.filter(isRecord) : [];
  const found = new Set(rowsIn(insert));
  for (const row of found) if (row.group) rowsIn(row.config).forEach((inner) => found.add(inner));
  return [...found];
}

export {
  Expression,
  holdsExpression,
  readYaml,
  PATCH_NAME,
  hasBadInsert,
  readPatch,
  insertedBy
};
