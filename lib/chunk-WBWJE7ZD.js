import {
  GUARD
} from "./chunk-XHEQYNTD.js";
import {
  locate
} from "./chunk-UKMRAMGZ.js";
import {
  Expression,
  holdsExpression
} from "./chunk-6LXSYNPU.js";
import {
  lineOf,
  onLine
} from "./chunk-HSAMJE4F.js";
import {
  readLeniently
} from "./chunk-WC3IDWLI.js";
import {
  MORE_MISTAKES,
  firstMistakes,
  isRecord,
  sameName
} from "./chunk-EH7HFL5E.js";

// src/setup/diagnosis/config-problems.ts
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
  const { configFile: file, configPlace: place } = row;
  const inConfig = readLeniently(schema, row.config).mistakes.map((mistake) => {
    return { mistake, file, line: place && locate(place.patch, place.row, "config", ...mistake.steps) };
  });
  const beside = readLeniently(schema, void 0, row.beside).mistakes.map((mistake) => {
    const at = row.besidePlaces[String(mistake.steps[0])];
    return { mistake, file: at?.patch.file, line: at && locate(at.patch, at.row, ...mistake.steps) };
  });
  const problems = firstMistakes(
    [...inConfig.filter(({ mistake }) => !isExpression(mistake)), ...beside],
    ({ mistake, file: file2, line }) => ({ file: file2, text: lineOf(schema, mistake, line) }),
    ({ file: file2 }) => ({ file: file2, text: MORE_MISTAKES })
  );
  return [...problems, ...inConfig.filter(({ mistake }) => isExpression(mistake)).map(expressionProblem)];
}
var guardProblems = (guard) => configProblems(GUARD.schema, { ...guard, beside: {} });

export {
  problemLine,
  configProblems,
  guardProblems
};
