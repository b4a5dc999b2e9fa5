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

export {
  Expression,
  expressionType,
  holdsExpression
};
