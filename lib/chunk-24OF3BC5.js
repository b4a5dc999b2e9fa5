// src/core/lenient-config.ts
import { z } from "zod";
var SHOWN_CHARACTERS = 80;
var isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
function show(value) {
  const text = typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : `${value}`;
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}\u2026` : text;
}
function sift(schema, input, path, problems) {
  const refuse = (keys, value, why) => {
    problems.push(`${["config", keys.join(".")].join(" ").trim()} = ${show(value)} is ignored: ${why}`);
  };
  if (!isRecord(input)) {
    if (input !== void 0 && input !== null) refuse(path, input, "expected a map of keys; the defaults apply");
    return {};
  }
  const kept = {};
  for (const [key, value] of Object.entries(input)) {
    const field = Object.hasOwn(schema.shape, key) ? schema.shape[key] : void 0;
    const inner = field instanceof z.ZodPrefault ? field.unwrap() : field;
    if (!field) {
      refuse([...path, key], value, `unknown key, expected one of ${Object.keys(schema.shape).join(", ")}`);
    } else if (inner instanceof z.ZodObject) {
      kept[key] = sift(inner, value, [...path, key], problems);
    } else if (value !== null) {
      const [issue] = field.safeParse(value).error?.issues ?? [];
      const where = issue?.path.length ? ` at ${issue.path.join(".")}` : "";
      if (issue) refuse([...path, key], value, `${issue.message}${where}; the default applies`);
      else kept[key] = value;
    }
  }
  return kept;
}
function parseLeniently(schema, input) {
  const problems = [];
  return { value: schema.parse(sift(schema, input, [], problems)), problems };
}

export {
  parseLeniently
};
