import {
  EARLY_NODES
} from "./chunk-7AWIT63M.js";
import {
  isFile,
  isFolder,
  jsonOf,
  realPath,
  textOf
} from "./chunk-C2GS6TJC.js";
import {
  UserError
} from "./chunk-HGEMNFY3.js";

// src/cli/search-path.ts
import { delimiter, dirname, isAbsolute, join } from "node:path";
var ENDINGS = process.platform === "win32" ? [".exe", ".cmd"] : [""];
var folders = () => [...new Set((process.env.PATH ?? "").split(delimiter).filter(isAbsolute))];
var onPath = (program, among = folders()) => among.flatMap((folder) => ENDINGS.map((ending) => join(folder, program + ending))).filter(isFile);
function servicePath(node, profileFolder) {
  const plugins = realPath(join(profileFolder, "node_modules", ".bin"));
  const kept = folders().filter((folder) => !plugins || realPath(folder) !== plugins);
  const first = onPath("node", kept)[0] === node ? [] : [dirname(node)];
  return [.../* @__PURE__ */ new Set([...first, ...kept])].join(delimiter);
}

// src/cli/dsh/find.ts
import { dirname as dirname2, join as join2, resolve } from "node:path";
var PACKAGE = "@deepseek-ai/dsh";
var SHIM_TARGET = /(?:\$basedir\w*|%~?dp0%?)"?[\\/]'?([^"\n]*?@deepseek-ai[\\/]dsh)[\\/]/;
function dshIn(folder) {
  const { name, version = "", bin, engines } = jsonOf(join2(folder, "package.json"));
  const entry = name === PACKAGE && bin?.dsh ? join2(folder, bin.dsh) : void 0;
  return entry && isFile(entry) ? { entry, version, nodes: engines?.node ?? EARLY_NODES } : void 0;
}
var dshAbove = (path) => dirname2(path) === path ? void 0 : dshIn(dirname2(path)) ?? dshAbove(dirname2(path));
function dshBehind(path) {
  if (isFolder(path)) return dshIn(path);
  const file = realPath(path);
  if (!file) return void 0;
  const target = SHIM_TARGET.exec(textOf(file))?.[1]?.replaceAll("\\", "/");
  return target && dshIn(resolve(dirname2(file), target)) || (dshAbove(path) ?? dshAbove(file));
}
function givenDsh(path) {
  const dsh = dshBehind(resolve(path));
  if (dsh) return dsh;
  const fault = realPath(path) ? "is not DSH" : "does not exist";
  throw new UserError(`--dsh: ${resolve(path)} ${fault}. Give the dsh command, or the folder of the package ${PACKAGE}`);
}
function findDsh(home, lastScript) {
  const linked = realPath(join2(home, "profiles", "node_modules", PACKAGE));
  return [...onPath("dsh"), lastScript, linked].flatMap((path) => path && dshBehind(path) || [])[0];
}

export {
  onPath,
  servicePath,
  dshBehind,
  givenDsh,
  findDsh
};
