import {
  findDsh,
  givenDsh,
  onPath,
  servicePath
} from "./chunk-ZA6N56H4.js";
import {
  handlesProxies,
  isWithin
} from "./chunk-7AWIT63M.js";
import {
  ProfileRecords
} from "./chunk-QDD6ENKC.js";
import {
  DEFAULT_PROFILE
} from "./chunk-NUMZILTR.js";
import {
  isFile,
  isFolder,
  realPath
} from "./chunk-C2GS6TJC.js";
import {
  UserError,
  printable,
  warn
} from "./chunk-HGEMNFY3.js";
import {
  defaultHome
} from "./chunk-N54W4ESN.js";
import {
  recordsOnDisk
} from "./chunk-OP4AJZ4C.js";
import {
  profileFault,
  sentenceOf
} from "./chunk-ILRO33XB.js";
import {
  isHeadless,
  readProfile
} from "./chunk-XVENPII4.js";
import "./chunk-UKMRAMGZ.js";
import "./chunk-6LXSYNPU.js";
import "./chunk-6RFDGFXS.js";
import "./chunk-J7EPWI3D.js";
import {
  PLUGIN_NAME
} from "./chunk-OSF3N2RZ.js";
import "./chunk-HSAMJE4F.js";
import "./chunk-WC3IDWLI.js";
import "./chunk-EH7HFL5E.js";
import "./chunk-MLKGABMK.js";

// src/cli/supervisor/survey.ts
import { homedir } from "node:os";
import { join as join2, resolve as resolve2 } from "node:path";

// src/cli/supervisor/find-node.ts
import { spawnSync } from "node:child_process";
import { dirname, resolve } from "node:path";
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
var needs = ({ version, nodes }) => `DSH ${version} needs Node ${nodes.replaceAll("||", "or")}`;
function givenNode(path, dsh) {
  const node = ask(resolve(path));
  if (!node) throw new UserError(`--node: ${resolve(path)} is not a Node that can be run`);
  if (isWithin(node.version, dsh.nodes)) return node;
  throw new UserError(`--node: ${node.path} is Node ${node.version}, and ${needs(dsh)}`);
}
function findNode(dsh) {
  const prefix = /^(.*)\/lib\/node_modules\//.exec(dsh.entry)?.[1];
  const others = [dirname(process.execPath), ...prefix ? [`${prefix}/bin`] : []];
  const unfit = /* @__PURE__ */ new Set();
  for (const path of /* @__PURE__ */ new Set([...onPath("node"), ...onPath("node", others), process.execPath])) {
    const node = ask(path);
    if (node && isWithin(node.version, dsh.nodes)) return node;
    if (node) unfit.add(node.version);
  }
  throw new UserError(
    `${needs(dsh)}, and only ${[...unfit].join(" and ")} was found. Install the latest Node 24, or name one with --node PATH`
  );
}

// src/cli/supervisor/profile.ts
import { basename, dirname as dirname2, join } from "node:path";
var profileHere = (profiles) => dirname2(process.cwd()) === realPath(profiles) ? basename(process.cwd()) : void 0;
function chooseProfile(home, given) {
  const profiles = join(home, "profiles");
  const name = given ?? profileHere(profiles) ?? DEFAULT_PROFILE;
  if (basename(name) !== name) throw new UserError(`--profile takes a name, such as web, and "${name}" is a path`);
  const folder = join(profiles, name);
  const manifest = join(folder, "package.json");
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

// src/cli/supervisor/proxy.ts
var NODES_WITH_SWITCH = "^22.21 || >=24";
var THIS_MACHINE = "localhost,127.0.0.1,[::1]";
function proxying(env, dsh, nodeVersion) {
  const addresses = ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"].flatMap((name) => env[name] || []);
  if (addresses.length === 0 || handlesProxies(dsh) || env.NODE_USE_ENV_PROXY) return { added: {} };
  const areUsable = addresses.every((address) => /^https?:\/\//.test(address) && URL.canParse(address));
  if (!areUsable || !isWithin(nodeVersion, NODES_WITH_SWITCH)) {
    const needs2 = areUsable ? "Node 22.21 or later" : "HTTP_PROXY and HTTPS_PROXY to begin with http:// or https://";
    return { added: {}, warning: `DSH will not use your proxy: version ${dsh.version} needs ${needs2} for that.` };
  }
  const bypass = env.no_proxy ? "no_proxy" : "NO_PROXY";
  const direct = env[bypass] === "*" ? "*" : [env[bypass], THIS_MACHINE].filter(Boolean).join(",");
  return {
    added: { NODE_USE_ENV_PROXY: "1", [bypass]: direct },
    warning: "DSH will send its requests through this shell's proxy, except those to this machine. If it should not, export NODE_USE_ENV_PROXY=0 and make the file again."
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
  const folder = resolve2(given ?? homedir());
  if (!isFolder(folder)) throw new UserError(`DSH cannot run in ${folder}, which is no folder. Name one with --cwd`);
  return folder;
}
function refuseUnprintable({ command, cwd, env }) {
  const parts = { ...env, "the working folder": cwd, "the command": command.join(" ") };
  for (const [what, text] of Object.entries(parts)) {
    if (printable(text) !== text) throw new UserError(`${what} holds a line break or a control character: ${text}`);
  }
}
function installedDsh(home, profile) {
  const records = recordsOnDisk(join2(home, PLUGIN_NAME), warn, { readOnly: true });
  const dsh = findDsh(home, new ProfileRecords(records, profile).lastBoot()?.script);
  if (dsh) return dsh;
  throw new UserError(
    `DSH is not on PATH, and has not run in ${home}. Start it once, or name the dsh command with --dsh PATH`
  );
}
function survey(choices, hostArgs) {
  const home = defaultHome();
  const profile = chooseProfile(home, choices.profile);
  const dsh = choices.dsh === void 0 ? installedDsh(home, profile.name) : givenDsh(choices.dsh);
  const node = choices.node === void 0 ? findNode(dsh) : givenNode(choices.node, dsh);
  const { carried, withheld } = sortVariables(process.env);
  const proxy = proxying(process.env, dsh, node.version);
  const service = {
    name: serviceName(profile.name),
    command: [node.path, dsh.entry, ...hostArguments(profile, choices.port, hostArgs)],
    cwd: workingFolder(choices.cwd),
    env: { DSH_HOME: home, PATH: servicePath(node.path, profile.folder), ...carried, ...proxy.added },
    keepsAwake: !choices.allowSleep
  };
  refuseUnprintable(service);
  return { service, home, profile, dsh, withheld, proxyWarning: proxy.warning };
}
export {
  survey
};
