import {
  handlesProxies,
  ignoresStrayKeys
} from "./chunk-7AWIT63M.js";
import {
  isFile,
  orNothing,
  textOf
} from "./chunk-C2GS6TJC.js";
import {
  configFiles
} from "./chunk-XVENPII4.js";
import {
  isRecord
} from "./chunk-EH7HFL5E.js";

// src/cli/supervisor/keys.ts
import { statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { load } from "js-yaml";
var API_KEY = "DEEPSEEK_API_KEY";
var REFUSED_IN_ENV_FILE = /^((DSH|XDG)_\w*|PATH|HOME|NODE_(OPTIONS|PATH|EXTRA_CA_CERTS)|DEEPSEEK_(SEARCH_)?BASE_URL|(HTTPS?|ALL|NO)_PROXY)$/i;
var PROXY = /_PROXY$/i;
var VARIABLE = /^[A-Z]+(_[A-Z\d]+)+$/;
var NAMED_VARIABLE = /(?:\b(?:apiKey|url|secret)Env["']?\s*:\s*["']?|\bprocess\.env\.)([A-Z_][A-Z\d_]*)\b/g;
var credentialsFile = (home) => join(home, ".credentials.yaml");
var envFiles = ({ cwd, home }) => [.../* @__PURE__ */ new Set([join(cwd, ".env"), join(home, ".env")])];
var envIn = (file) => parseEnv(textOf(file));
function credentialsIn(home) {
  const parsed = orNothing(() => load(textOf(credentialsFile(home))));
  return isRecord(parsed) ? parsed : {};
}
function isSaved(name, home) {
  const credentials = credentialsIn(home);
  const keys = "version" in credentials ? credentials.refs : credentials;
  return isRecord(keys) && !!keys[name];
}
var envFileWith = (name, places) => envFiles(places).find((file) => envIn(file)[name]);
var fileWith = (name, places) => isSaved(name, places.home) ? credentialsFile(places.home) : envFileWith(name, places);
function apiKeyAdvice(places, inheritsShell) {
  const found = fileWith(API_KEY, places);
  const inShell = !!process.env[API_KEY];
  if (found) {
    const outranked = ` pm2 also passes on this shell's, which can outrank it: run "unset ${API_KEY}" first.`;
    return `Your API key is in ${found}, where DSH will find it.${inShell && inheritsShell ? outranked : ""}`;
  }
  const shellOnly = inheritsShell ? `${API_KEY} is only in this shell. pm2 passes it on, but "pm2 save" then writes it to a file of its own.` : `${API_KEY} is only in this shell, and the supervisor will not have it.`;
  return `${inShell ? shellOnly : `No ${API_KEY} was found. Without a key, every job on DeepSeek waits.`} Save the key on the Models page of the web UI, or put the line "${API_KEY}=your-key" in ${join(places.home, ".env")} and let only yourself read that file (chmod 600).`;
}
function onlyInShell(places) {
  const configs = configFiles(places.home, places.profileFolder);
  const missed = configs.flatMap((file) => [...textOf(file).matchAll(NAMED_VARIABLE)]).filter(([use, name = ""]) => !(use.startsWith("apiKey") ? fileWith : envFileWith)(name, places)).map(([, name = ""]) => name);
  return [...new Set(missed)].filter((name) => name !== API_KEY && process.env[name] && !REFUSED_IN_ENV_FILE.test(name));
}
function envFaults(places, dsh) {
  return envFiles(places).flatMap((file) => {
    const takesProxies = handlesProxies(dsh) && file === join(places.home, ".env");
    const refused = Object.keys(envIn(file)).filter(
      (name) => REFUSED_IN_ENV_FILE.test(name) && !(takesProxies && PROXY.test(name))
    );
    const problem = `DSH will not start while ${file} sets ${refused.join(", ")}`;
    return refused.length > 0 ? { problem, fix: "Take that out", isCertain: true } : [];
  });
}
function bootFaults(places, dsh) {
  const faults = envFaults(places, dsh);
  const credentials = credentialsFile(places.home);
  if (process.platform !== "win32" && isFile(credentials) && statSync(credentials).mode & 63) {
    const problem = `DSH will not start while others can read ${credentials}`;
    faults.push({ problem, fix: "Run chmod 600 on it", isCertain: true });
  }
  const saved = credentialsIn(places.home);
  const stray = "version" in saved ? Object.keys(saved).filter((name) => VARIABLE.test(name)) : [];
  if (stray.length > 0) {
    const effect = ignoresStrayKeys(dsh) ? "ignores a key" : "may not start";
    faults.push({
      problem: `DSH ${effect} while ${credentials} has ${stray.join(", ")} outside "refs:"`,
      fix: "Take that line out, and save the key on the Models page of the web UI",
      isCertain: false
    });
  }
  return faults;
}

export {
  apiKeyAdvice,
  onlyInShell,
  bootFaults
};
