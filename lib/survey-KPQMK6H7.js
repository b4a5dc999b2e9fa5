import {
  isFile,
  isFolder,
  jsonOf,
  realPath,
  textOf
} from "./chunk-FNE5RJIE.js";
import {
  DEFAULT_PROFILE
} from "./chunk-PGK75PXB.js";
import {
  UserError,
  printable
} from "./chunk-HGEMNFY3.js";
import {
  defaultHome
} from "./chunk-N54W4ESN.js";
import "./chunk-LZ2CXAMC.js";
import {
  profileFault,
  sentenceOf
} from "./chunk-BVL33ASO.js";
import {
  isHeadless,
  readProfile
} from "./chunk-WN7VVWIW.js";
import "./chunk-UKMRAMGZ.js";
import "./chunk-LV35JFGB.js";
import "./chunk-6RFDGFXS.js";
import "./chunk-2W2J27PD.js";
import {
  PLUGIN_NAME
} from "./chunk-4POAIMWY.js";
import "./chunk-ZYTS44XT.js";
import "./chunk-LI7GOPWT.js";
import "./chunk-OSCZE73Q.js";
import "./chunk-MLKGABMK.js";

// src/cli/supervisor/survey.ts
import { homedir } from "node:os";
import { resolve as resolve3 } from "node:path";

// src/cli/supervisor/find-dsh.ts
import { dirname as dirname2, join as join2, resolve } from "node:path";

// src/cli/supervisor/search-path.ts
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

// src/cli/supervisor/find-dsh.ts
var PACKAGE = "@deepseek-ai/dsh";
var SHIM_TARGET = /(?:\$basedir\w*|%~?dp0%?)"?[\\/]'?([^"\n]*?@deepseek-ai[\\/]dsh)[\\/]/;
function entryIn(folder) {
  const { name, bin } = jsonOf(join2(folder, "package.json"));
  const entry = name === PACKAGE && bin?.dsh ? join2(folder, bin.dsh) : void 0;
  return entry && isFile(entry) ? entry : void 0;
}
var entryAbove = (path) => dirname2(path) === path ? void 0 : entryIn(dirname2(path)) ?? entryAbove(dirname2(path));
function entryBehind(path) {
  if (isFolder(path)) return entryIn(path);
  const file = realPath(path);
  if (!file) return void 0;
  const target = SHIM_TARGET.exec(textOf(file))?.[1]?.replaceAll("\\", "/");
  return target && entryIn(resolve(dirname2(file), target)) || (entryAbove(path) ?? entryAbove(file));
}
function givenDsh(path) {
  const entry = entryBehind(resolve(path));
  if (entry) return entry;
  const fault = realPath(path) ? "is not DSH" : "does not exist";
  throw new UserError(`--dsh: ${resolve(path)} ${fault}. Give the dsh command, or the folder of the package ${PACKAGE}`);
}
function findDsh(home) {
  const lastBooted = realPath(join2(home, "profiles", "node_modules", PACKAGE));
  for (const path of [...onPath("dsh"), ...lastBooted ? [lastBooted] : []]) {
    const entry = entryBehind(path);
    if (entry) return entry;
  }
  throw new UserError(
    `DSH is not on PATH, and has not run in ${home}. Start it once, or name the dsh command with --dsh PATH`
  );
}

// src/cli/supervisor/find-node.ts
import { spawnSync } from "node:child_process";
import { dirname as dirname3, resolve as resolve2 } from "node:path";
var NEEDED = "DSH needs Node 22.19 or a later 22, or Node 24 or later";
var ANSWER_WITHIN_MS = 3e4;
var FLEETING = /fnm_multishells/;
function ask(path) {
  const { stdout } = spawnSync(path, ["-p", 'process.version + " " + process.execPath'], {
    encoding: "utf8",
    timeout: ANSWER_WITHIN_MS
  });
  const [, version, binary] = /^v(\d+\.\d+\S*) (.+)$/m.exec(stdout ?? "") ?? [];
  if (!version || !binary) return void 0;
  return { version, path: realPath(path) === binary && !FLEETING.test(path) ? path : binary };
}
function fits({ version }) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major >= 24 || major === 22 && minor >= 19;
}
function givenNode(path) {
  const node = ask(resolve2(path));
  if (!node) throw new UserError(`--node: ${resolve2(path)} is not a Node that can be run`);
  if (!fits(node)) throw new UserError(`--node: ${node.path} is Node ${node.version}, and ${NEEDED}`);
  return node.path;
}
function findNode(entry) {
  const prefix = /^(.*)\/lib\/node_modules\//.exec(entry)?.[1];
  const others = [dirname3(process.execPath), ...prefix ? [`${prefix}/bin`] : []];
  const tooOld = /* @__PURE__ */ new Set();
  for (const path of /* @__PURE__ */ new Set([...onPath("node"), ...onPath("node", others), process.execPath])) {
    const node = ask(path);
    if (node && fits(node)) return node.path;
    if (node) tooOld.add(node.version);
  }
  throw new UserError(
    `${NEEDED}, and only ${[...tooOld].join(" and ")} was found. Install Node 24, or name one with --node PATH`
  );
}

// src/cli/supervisor/profile.ts
import { basename, dirname as dirname4, join as join3 } from "node:path";
var profileHere = (profiles) => dirname4(process.cwd()) === realPath(profiles) ? basename(process.cwd()) : void 0;
function chooseProfile(home, given) {
  const profiles = join3(home, "profiles");
  const name = given ?? profileHere(profiles) ?? DEFAULT_PROFILE;
  if (basename(name) !== name) throw new UserError(`--profile takes a name, such as web, and "${name}" is a path`);
  const folder = join3(profiles, name);
  const manifest = join3(folder, "package.json");
  if (!isFile(manifest)) {
    throw new UserError(`there is no profile "${name}": ${manifest} does not exist. Check DSH_HOME and --profile`);
  }
  const profile = readProfile(home, name);
  const fault = profileFault(profile);
  if (fault) throw new UserError(sentenceOf(fault));
  const bundles = profile.bundles.map((bundle) => bundle.name);
  if (isHeadless(profile)) {
    throw new UserError(
      `the profile "${name}" runs one task and exits, so a supervisor would repeat that task for ever. Use --profile web`
    );
  }
  return {
    name,
    folder,
    servesWeb: bundles.includes("@deepseek-ai/dsh-web-app"),
    hasPlugin: bundles.includes(PLUGIN_NAME)
  };
}

// src/cli/supervisor/variables.ts
var PLAIN = new RegExp(
  "^(DSH_(TELEMETRY_(DISABLED|MODE)|(PERMISSION|TOOLS)_MODE|AGENTS_HOME|WEB_(FETCH|SEARCH)_PROVIDER)|NO_PROXY|NODE_USE_ENV_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|LANG|LC_ALL|TZ)$",
  "i"
);
var ADDRESS = /^(DEEPSEEK_(SEARCH_)?BASE_URL|DSH_TELEMETRY_OTLP_URL|(HTTPS?|ALL)_PROXY)$/i;
var NOT_SETTINGS = /^DSH_(HOME|SHELL|(PTY_)?SESSION_\w+|WEB_(URL|MODE))$/;
var BARE_ADDRESS = /^(\w+:\/\/)?([\w.-]+|\[[\da-f:]+\])(:\d+)?(\/(v\d+|api|beta|openai|anthropic|deepseek|logs))*\/?$/i;
var HEAP_SIZE = /^--max[-_]old[-_]space[-_]size=\d+$/;
var matters = (name) => PLAIN.test(name) || ADDRESS.test(name) || name === "NODE_OPTIONS" || /^DSH_/.test(name) && !NOT_SETTINGS.test(name);
var isSafe = (name, value) => PLAIN.test(name) || ADDRESS.test(name) && BARE_ADDRESS.test(value) || name === "NODE_OPTIONS" && HEAP_SIZE.test(value.trim());
function sortVariables(env) {
  const sorted = { carried: {}, withheld: [] };
  for (const name of Object.keys(env).filter(matters).sort()) {
    const value = env[name];
    if (value && isSafe(name, value)) sorted.carried[name] = value;
    else if (value) sorted.withheld.push(name);
  }
  return sorted;
}

// src/cli/supervisor/survey.ts
var serviceName = (profile) => profile === DEFAULT_PROFILE ? "dsh" : `dsh-${profile.replace(/[^\w-]/gu, (character) => `_${Buffer.from(character).toString("hex")}`)}`;
function hostArguments({ name, servesWeb }, port, given) {
  if (servesWeb && given[0] !== void 0 && !given[0].startsWith("-")) {
    throw new UserError(`"${given[0]}" is not an option of DSH. To choose a profile, use --profile NAME`);
  }
  const args = ["--profile", name, ...given, ...port === void 0 ? [] : ["--port", port]];
  return servesWeb && !given.includes("--no-open") ? [...args, "--no-open"] : args;
}
function workingFolder(given) {
  const folder = resolve3(given ?? homedir());
  if (!isFolder(folder)) throw new UserError(`DSH cannot run in ${folder}, which is no folder. Name one with --cwd`);
  return folder;
}
function refuseUnprintable({ command, cwd, env }) {
  const parts = { ...env, "the working folder": cwd, "the command": command.join(" ") };
  for (const [what, text] of Object.entries(parts)) {
    if (printable(text) !== text) throw new UserError(`${what} holds a line break or a control character: ${text}`);
  }
}
function survey(choices, hostArgs) {
  const home = defaultHome();
  const profile = chooseProfile(home, choices.profile);
  const entry = choices.dsh === void 0 ? findDsh(home) : givenDsh(choices.dsh);
  const node = choices.node === void 0 ? findNode(entry) : givenNode(choices.node);
  const { carried, withheld } = sortVariables(process.env);
  const service = {
    name: serviceName(profile.name),
    command: [node, entry, ...hostArguments(profile, choices.port, hostArgs)],
    cwd: workingFolder(choices.cwd),
    env: { DSH_HOME: home, PATH: servicePath(node, profile.folder), ...carried }
  };
  refuseUnprintable(service);
  return { service, home, profile, entry, withheld };
}
export {
  survey
};
