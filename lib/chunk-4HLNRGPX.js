import {
  GUARD
} from "./chunk-7U2LSJM4.js";
import {
  Expression,
  holdsExpression
} from "./chunk-HCSMZK2Z.js";
import {
  readLeniently
} from "./chunk-JNCCTNKV.js";
import {
  MORE_MISTAKES,
  firstMistakes,
  isRecord,
  lineOf,
  onLine,
  sameName
} from "./chunk-JWYLYDHD.js";

// src/setup/config-problems.ts
var problemLine = ({ file, text }) => file ? `${file}: ${text}` : text;
function isExpression({ value, why, unknownKey }) {
  if (unknownKey !== void 0) return unknownKey === "!!js";
  if (!isRecord(value) || value instanceof Expression) return holdsExpression(value);
  const key = sameName(/^\w+(?=[.:])/.exec(why)?.[0] ?? "", Object.keys(value));
  return key !== void 0 && holdsExpression(value[key]);
}
function expressionProblem({ mistake, file, line }) {
  const expressionAt = mistake.path.join(".") || "config";
  return { file, text: `${expressionAt}${onLine(line)} has a !!js value, which only DSH can evaluate`, expressionAt };
}
function configProblems(schema, row) {
  const inConfig = readLeniently(schema, row.config).mistakes.map((mistake) => {
    return { mistake, file: row.configFile, line: row.configLine?.(...mistake.steps) };
  });
  const beside = readLeniently(schema, void 0, row.beside).mistakes.map((mistake) => {
    return { mistake, ...row.besidePlaces[String(mistake.steps[0])] };
  });
  const problems = firstMistakes(
    [...inConfig.filter(({ mistake }) => !isExpression(mistake)), ...beside],
    ({ mistake, file, line }) => ({ file, text: lineOf(schema, mistake, line) }),
    ({ file }) => ({ file, text: MORE_MISTAKES })
  );
  return [...problems, ...inConfig.filter(({ mistake }) => isExpression(mistake)).map(expressionProblem)];
}
var guardProblems = (guard) => configProblems(GUARD.schema, { ...guard, beside: {} });

export {
  problemLine,
  configProblems,
  guardProblems
};
