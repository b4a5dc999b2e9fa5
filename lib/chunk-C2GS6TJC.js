// src/cli/files.ts
import { readFileSync, realpathSync, statSync } from "node:fs";
function orNothing(look) {
  try {
    return look();
  } catch {
    return void 0;
  }
}
var textOf = (path) => orNothing(() => readFileSync(path, "utf8")) ?? "";
var jsonOf = (path) => orNothing(() => JSON.parse(textOf(path))) ?? {};
var realPath = (path) => orNothing(() => realpathSync(path));
var isFile = (path) => orNothing(() => statSync(path).isFile()) ?? false;
var isFolder = (path) => orNothing(() => statSync(path).isDirectory()) ?? false;

export {
  orNothing,
  textOf,
  jsonOf,
  realPath,
  isFile,
  isFolder
};
