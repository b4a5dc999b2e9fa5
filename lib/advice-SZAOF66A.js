import {
  isFile,
  orNothing,
  textOf
} from "./chunk-FNE5RJIE.js";
import {
  paragraph
} from "./chunk-HGEMNFY3.js";
import {
  configFiles
} from "./chunk-WN7VVWIW.js";
import "./chunk-LV35JFGB.js";
import "./chunk-6RFDGFXS.js";
import {
  PLUGIN_NAME
} from "./chunk-4POAIMWY.js";
import {
  isRecord
} from "./chunk-OSCZE73Q.js";
import "./chunk-MLKGABMK.js";

// src/cli/supervisor/advice.ts
import { join as join2 } from "node:path";

// src/cli/supervisor/keys.ts
import { statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { load } from "js-yaml";
var API_KEY = "DEEPSEEK_API_KEY";
var REFUSED_IN_ENV_FILE = /^((DSH|XDG)_\w*|PATH|HOME|NODE_(OPTIONS|PATH|EXTRA_CA_CERTS)|DEEPSEEK_(SEARCH_)?BASE_URL|(HTTPS?|ALL|NO)_PROXY)$/i;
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
function bootFaults(places) {
  const faults = envFiles(places).flatMap((file) => {
    const refused = Object.keys(envIn(file)).filter((name) => REFUSED_IN_ENV_FILE.test(name));
    return refused.length > 0 ? `DSH will not start while ${file} sets ${refused.join(", ")}. Take that out.` : [];
  });
  const credentials = credentialsFile(places.home);
  if (process.platform !== "win32" && isFile(credentials) && statSync(credentials).mode & 63) {
    faults.push(`DSH will not start while others can read ${credentials}. Run chmod 600 on it.`);
  }
  const saved = credentialsIn(places.home);
  if ("version" in saved && API_KEY in saved) {
    faults.push(
      `DSH may not start while ${credentials} has ${API_KEY} outside "refs:". Take that line out, and save the key on the Models page of the web UI.`
    );
  }
  return faults;
}

// src/cli/supervisor/advice.ts
var PACKAGE_CACHE = /[\\/](_npx|dlx)[\\/]/;
function* warnings(format, { home, profile, entry, withheld }, places) {
  yield* bootFaults(places);
  if (format.system && format.system.platform !== process.platform) {
    yield `This file is for ${format.system.name}, but holds this machine's paths. Make it where DSH will run.`;
  }
  if (!profile.hasPlugin) yield `${PLUGIN_NAME} is not in the profile "${profile.name}", so no job will be resumed.`;
  if (PACKAGE_CACHE.test(entry)) {
    yield `This DSH is in a cache that may be cleared: ${entry}. Install DSH for good, and make the file again.`;
  }
  if (withheld.length > 0) {
    const remedy = format.inheritsShell ? "pm2 passes these on if you start it from this shell. Otherwise add them" : "DSH will run without these, and refuses them in a .env file. Add them";
    yield `Left out of the file, since a secret may be in there: ${withheld.join(", ")}. ${remedy} to the file ${format.placeForVariable}, and let only yourself read it.`;
  }
  const missed = onlyInShell(places);
  if (missed.length > 0) {
    yield `Your config names ${missed.join(", ")}, which only this shell has. Put each in ${join2(home, ".env")} as NAME=value, and let only yourself read that file.`;
  }
}
function adviceLines(format, found, width) {
  const { service, home, profile } = found;
  const places = { home, profileFolder: profile.folder, cwd: service.cwd };
  const file = format.fileName(service);
  const steps = [
    { text: `Save the file as ${file}, if you have not: run this command again with "> ${file}".`, commands: [] },
    { text: apiKeyAdvice(places, format.inheritsShell === true), commands: [] },
    { text: "Stop any DSH that you started by hand (Ctrl-C). Two at once can ruin a session.", commands: [] },
    ...format.steps(service, file)
  ];
  return [
    ...steps.flatMap(({ text, commands }, index) => [
      ...paragraph(text, 3, width).map((line, row) => row === 0 ? `${index + 1}.${line.slice(2)}` : line),
      // Never wrapped, so that they can be copied.
      ...commands.map((command) => `     ${command}`)
    ]),
    // Last, where they are seen.
    ...[...warnings(format, found, places)].flatMap((text) => ["", ...paragraph(`Warning: ${text}`, 0, width)])
  ];
}
export {
  adviceLines
};
