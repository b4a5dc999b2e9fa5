import {
  apiKeyAdvice,
  bootFaults,
  onlyInShell
} from "./chunk-EKZ4YUAM.js";
import "./chunk-7AWIT63M.js";
import {
  sleepAdvice
} from "./chunk-JNE6TQEX.js";
import "./chunk-C2GS6TJC.js";
import {
  paragraph
} from "./chunk-HGEMNFY3.js";
import "./chunk-XVENPII4.js";
import "./chunk-6LXSYNPU.js";
import "./chunk-6RFDGFXS.js";
import {
  PLUGIN_NAME
} from "./chunk-OSF3N2RZ.js";
import "./chunk-EH7HFL5E.js";
import "./chunk-MLKGABMK.js";

// src/cli/supervisor/advice.ts
import { join } from "node:path";
var PACKAGE_CACHE = /[\\/](_npx|dlx)[\\/]/;
var WSL_STOPS = 'Windows stops WSL, and DSH with it, soon after its last terminal closes. Put instanceIdleTimeout=-1 under [general] in the file .wslconfig in your Windows home folder, run "wsl --shutdown", and turn sleep off in Windows.';
function* warnings(format, found, places) {
  const { home, profile, dsh, withheld, proxyWarning } = found;
  yield* bootFaults(places, dsh).map(({ problem, fix }) => `${problem}. ${fix}.`);
  if (process.env.WSL_DISTRO_NAME) yield WSL_STOPS;
  if (proxyWarning) yield proxyWarning;
  if (format.system && format.system.platform !== process.platform) {
    yield `This file is for ${format.system.name}, but holds this machine's paths. Make it where DSH will run.`;
  }
  if (!profile.hasPlugin) yield `${PLUGIN_NAME} is not in the profile "${profile.name}", so no job will be resumed.`;
  if (PACKAGE_CACHE.test(dsh.entry)) {
    yield `This DSH is in a cache that may be cleared: ${dsh.entry}. Install DSH for good, and make the file again.`;
  }
  if (withheld.length > 0) {
    const remedy = format.inheritsShell ? "pm2 passes these on if you start it from this shell. Otherwise add them" : "DSH will run without these, and may refuse them in a .env file. Add them";
    yield `Left out of the file, since a secret may be in there: ${withheld.join(", ")}. ${remedy} to the file ${format.placeForVariable}, and let only yourself read it.`;
  }
  const missed = onlyInShell(places);
  if (missed.length > 0) {
    yield `Your config names ${missed.join(", ")}, which only this shell has. Put each in ${join(home, ".env")} as NAME=value, and let only yourself read that file.`;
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
    ...format.steps(service, file),
    { text: sleepAdvice(service, format.keepsAwake), commands: [] }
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
