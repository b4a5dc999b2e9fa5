import {
  dshBehind,
  findDsh
} from "./chunk-ZA6N56H4.js";
import {
  bootFaults
} from "./chunk-EKZ4YUAM.js";
import {
  isWithin,
  skipsPlugins
} from "./chunk-7AWIT63M.js";
import {
  NotifierHealth
} from "./chunk-WITZJ262.js";
import {
  ProfileRecords
} from "./chunk-QDD6ENKC.js";
import {
  jsonOf
} from "./chunk-C2GS6TJC.js";
import "./chunk-HGEMNFY3.js";
import {
  nameOfProcess,
  watchProcesses
} from "./chunk-VLW3ZVRN.js";
import {
  CARD_KEYS,
  CardFile,
  SAY,
  cardInForce,
  describeTrouble,
  recordsOnDisk,
  withCard
} from "./chunk-OP4AJZ4C.js";
import {
  isFallbackOn,
  listedRoutes,
  localTime,
  placeOf
} from "./chunk-V67W4AES.js";
import {
  MASK
} from "./chunk-TNXVC7GG.js";
import {
  configProblems,
  guardProblems
} from "./chunk-WBWJE7ZD.js";
import {
  readSetup
} from "./chunk-RVXZF73J.js";
import {
  profileFault
} from "./chunk-ILRO33XB.js";
import {
  isHeadless,
  profileNames
} from "./chunk-XVENPII4.js";
import {
  GUARD,
  PLUGIN,
  keysIn
} from "./chunk-XHEQYNTD.js";
import "./chunk-UKMRAMGZ.js";
import "./chunk-EVULSA56.js";
import {
  Expression,
  PATCH_NAME
} from "./chunk-6LXSYNPU.js";
import "./chunk-EGGXWXV2.js";
import {
  codeOf
} from "./chunk-6RFDGFXS.js";
import {
  HOUR,
  MINUTE,
  labelOf,
  settingsSchema
} from "./chunk-J7EPWI3D.js";
import {
  PLUGIN_NAME
} from "./chunk-OSF3N2RZ.js";
import {
  onLine,
  parseLeniently
} from "./chunk-HSAMJE4F.js";
import {
  readLeniently
} from "./chunk-WC3IDWLI.js";
import {
  FIX_FOR_MORE,
  flag,
  isRecord,
  sift,
  writeDuration
} from "./chunk-EH7HFL5E.js";
import "./chunk-MLKGABMK.js";

// src/cli/check/check.ts
import { basename, join as join3 } from "node:path";

// src/cli/check/verdict.ts
var ok = (text) => ({ status: "ok", text });
var note = (text, file) => ({ status: "note", text, file });
var warning = (text, fix, file) => ({ status: "warn", text, file, fix });
var failure = (text, fix, file) => ({ status: "fail", text, file, fix });
var failureOf = ({ file, problem, fix }) => failure(problem, fix, file);
var orElse = (verdicts, otherwise) => verdicts.length > 0 ? verdicts : [otherwise];

// src/cli/check/boot.ts
var VITAL = ["read", "wake", "scan", "live"];
function checkRunning(boot, living, installed) {
  const isUp = boot?.process === void 0 ? !!boot && living.length > 0 : living.includes(boot.process);
  if (!isUp) return [warning("DSH is not running with this plugin", "Start or restart DSH, then check again")];
  if (installed === void 0 || boot?.release === installed) return [];
  const release = boot?.release ? `version ${boot.release}` : "an earlier version";
  const fix = "Restart DSH. Under a supervisor, type /restart in a session";
  return [warning(`DSH still runs ${release} of the plugin, not ${installed}`, fix)];
}
function checkBoot(boot) {
  if (!boot) return [];
  const last = `The last boot, at ${localTime(boot.at)},`;
  const verdicts = boot.missing.map(
    ({ role, loss }) => (VITAL.includes(role) ? failure : warning)(
      `${last} did not find DSH's "${role}" service: ${loss}`,
      "Undo any patch that disables DSH's own rows, or update this plugin. Then restart DSH"
    )
  );
  return orElse(verdicts, ok(`${last} found all that the plugin needs from DSH`));
}

// src/cli/check/card.ts
var checkCard = ({ trouble }) => trouble ? [failure(...describeTrouble(SAY.en, trouble))] : [];

// src/cli/check/extras.ts
var addKey = (example, { patchFile }) => `Set one in the web UI's settings, or write "${example}" in this plugin's config in ${patchFile}`;
function checkNotifier(setup, { settings, isOpen }, health) {
  const { to } = settings.notify;
  if (to.length === 0) {
    if (isOpen("notify.to")) return [note("That depends on the !!js value of notify.to")];
    const fix = addKey("notify: { to: [{ url: ADDRESS, format: ntfy }] }", setup);
    return [warning("No notifier is set, so nobody is told when a job needs you", fix)];
  }
  const failing = health.lines(SAY.en, to).map((text) => ({ status: "warn", text }));
  if (!to.some(({ events }) => events.includes("needs-you"))) {
    const fix = "Add needs-you to its events";
    return [...failing, warning("No notifier tells you when a job needs you", fix, setup.configFile)];
  }
  const kinds = to.map(labelOf).join(", ");
  const set = orElse(failing, ok(`Set: ${kinds}. To send a test, type /autoresume notify in a session`));
  const usesVariables = to.some(({ urlEnv, secretEnv }) => urlEnv ?? secretEnv);
  return usesVariables ? [...set, note("The variables that urlEnv and secretEnv name must be set where DSH runs")] : set;
}
function checkFallback(setup, { settings, card, trouble, isOpen }) {
  if (trouble?.heldOff.includes("fallback.models")) return [note("None is used until the settings card is mended")];
  const routes = listedRoutes(settings);
  if (routes.length === 0) {
    if (isOpen("fallback.models") && !card["fallback.models"]) {
      return [note("That depends on the !!js value of fallback.models")];
    }
    const fix = addKey("fallback: { models: [PROVIDER/MODEL] }", setup);
    return [warning("No fallback model is set, so a job waits out an outage or a quota", fix)];
  }
  if (!isFallbackOn(settings)) {
    return [warning("probeIntervalMs is 0, which turns the fallback off", "Remove probeIntervalMs", setup.configFile)];
  }
  const wrong = routes.filter(({ provider, model }) => !provider || !model || (provider + model).includes(MASK));
  if (wrong.length === 0) {
    return [ok(`Set: ${routes.length} model${routes.length > 1 ? "s" : ""}. For the names, type /autoresume config`)];
  }
  const text = `fallback.models has ${wrong.map((route) => placeOf(settings, route)).join(", ")}, which DSH does not have`;
  if (card["fallback.models"]) return [warning(text, "Choose each again in the web UI's settings")];
  return [warning(text, "Write each as provider/model", setup.configFile)];
}

// src/cli/check/in-force.ts
function withoutExpressions(config) {
  if (config instanceof Expression) return void 0;
  if (!isRecord(config)) return config;
  return Object.fromEntries(Object.entries(config).filter(([, value]) => !(value instanceof Expression)));
}
function inForce(setup, stored) {
  const patch = readLeniently(settingsSchema, withoutExpressions(setup.config), setup.beside).value;
  const { card, trouble } = cardInForce(patch, stored);
  const problems = configProblems(settingsSchema, setup);
  const written = keysIn(PLUGIN, setup.config);
  const open = problems.flatMap(({ expressionAt }) => expressionAt ?? []);
  const isWithin2 = (inner, outer) => `${inner}.`.startsWith(`${outer}.`);
  return {
    settings: withCard(patch, card),
    card,
    trouble,
    cardKeys: CARD_KEYS.filter((key) => stored.card[key] !== void 0 && written.includes(key)),
    problems,
    isOpen: (key) => open.some((at) => at === "config" || isWithin2(at, key) || isWithin2(key, at))
  };
}

// src/cli/check/installs.ts
import { join } from "node:path";

// src/cli/check/commands.ts
import { existsSync } from "node:fs";
import { resolve } from "node:path";
var DESKTOP = "desktop";
var PUBLIC_GIT = /^(?:github:|git\+(?:https|file):\/\/|git\+ssh:\/\/git@)[^@?]+$/;
function shellWord(word) {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}
var pluginCommand = (profile, ...args) => `Run: ${["dsh", "plugin", "--profile", profile, ...args].map(shellWord).join(" ")}`;
var removeCommand = (profile, name) => profile === DESKTOP ? `Remove ${name} on the app's Plugins page` : pluginCommand(profile, "remove", name);
var reinstallCommand = (profile, name) => profile === DESKTOP ? `Add ${name} again on the app's Plugins page` : pluginCommand(profile, "install");
function sourceIn({ folder, bundles }) {
  const source = bundles.find(({ name }) => name === PLUGIN_NAME)?.source ?? "";
  const tarball = /^file:(.+\.tgz)$/.exec(source)?.[1];
  if (tarball) return [resolve(folder, tarball)].find(existsSync);
  return PUBLIC_GIT.test(source) ? source : void 0;
}
function addCommand(profile, installed) {
  if (profile === DESKTOP) return "Give this plugin's git URL to the app's Plugins page";
  const source = installed.map(sourceIn).find(Boolean);
  if (source) return pluginCommand(profile, "add", source);
  return `${pluginCommand(profile, "add")} SOURCE, with the path of this plugin's tarball or its git URL as SOURCE`;
}

// src/cli/check/installs.ts
var ownBundle = ({ profile }) => profile.bundles.find(({ name }) => name === PLUGIN_NAME);
var installedVersion = (setup) => ownBundle(setup)?.found?.version;
function hasNamesake(setup) {
  const found = ownBundle(setup)?.found;
  return !!found && !(isRecord(found.exports) && "./review-guard" in found.exports);
}
var hasPlugin = (setup) => setup.mounted && !hasNamesake(setup);
var howToAdd = ({ profile }, all) => addCommand(
  profile.name,
  all.filter(hasPlugin).map((setup) => setup.profile)
);
function missingFiles({ profile }, dsh) {
  const starts = !!dsh && skipsPlugins(dsh);
  return profile.bundles.filter(({ source, found }) => source !== void 0 && !found).map(
    ({ name }) => (starts && name !== PLUGIN_NAME ? warning : failure)(
      `The files of ${name} are missing, so DSH ${starts ? "starts without it" : "will not start"}`,
      reinstallCommand(profile.name, name)
    )
  );
}
function checkFiles(home, setup, dsh) {
  const inSecrets = dsh ? bootFaults({ home, cwd: home, profileFolder: setup.profile.folder }, dsh) : [];
  const verdicts = [
    ...setup.faults.filter(({ stopsBoot }) => stopsBoot).map(failureOf),
    ...missingFiles(setup, dsh),
    ...inSecrets.map(({ problem, fix, isCertain }) => (isCertain ? failure : warning)(problem, fix))
  ];
  return orElse(verdicts, ok("DSH can read its patches and its settings"));
}
function isSkipped(setup, dsh) {
  const { folder } = setup.profile;
  const { engines } = jsonOf(join(folder, "node_modules", PLUGIN_NAME, "package.json"));
  const exemptions = jsonOf(join(folder, "compatibility.json"));
  const allowed = exemptions[`${PLUGIN_NAME}@${installedVersion(setup)}`];
  const isAllowed = Array.isArray(allowed) && allowed.includes(dsh.version);
  return skipsPlugins(dsh) && !isWithin(dsh.version, engines?.dsh ?? "*") && !isAllowed;
}
function checkPlugin(setup, others, dsh) {
  if (setup.profile.error) return [note("Not checked, since the profile's package.json cannot be read")];
  if (hasNamesake(setup)) {
    return [failure(`This profile has the earlier ${PLUGIN_NAME} from npm, not this one`, howToAdd(setup, others))];
  }
  if (!setup.mounted) return [failure("The plugin is not in this profile", howToAdd(setup, others))];
  const version = installedVersion(setup);
  if (dsh && isSkipped(setup, dsh)) {
    const fix = 'Update this plugin, or go back to the DSH that you had. "dsh plugin allow-version" lets it run untested';
    return [failure(`DSH ${dsh.version} skips ${PLUGIN_NAME} ${version}, which was made for earlier versions`, fix)];
  }
  return [ok(`${PLUGIN_NAME}${version ? ` ${version}` : ""} is in this profile`)];
}
function checkOther(other, all) {
  const fault = profileFault(other.profile);
  const { name } = other.profile;
  const loss = isHeadless(other.profile) ? "a run that meets an outage fails" : "a job that stops there may wait for you";
  const risk = (what) => `The profile ${name} is not covered: it ${what}, so ${loss}`;
  if (fault) return warning(fault.problem, fault.fix, fault.file);
  if (!hasPlugin(other)) return warning(risk("lacks this plugin"), howToAdd(other, all));
  if (other.disabled) return warning(risk("has this plugin disabled"), 'Remove "disabled:"', other.disabledFile);
  return ok(`The profile ${name} is covered, with settings of its own. --profile ${shellWord(name)} checks those`);
}
function checkProfiles(setup, others) {
  const verdicts = others.map((other) => checkOther(other, [setup, ...others]));
  return orElse(verdicts, ok("No other profile shares this home"));
}

// src/cli/check/keys.ts
var PROBLEM = /^(.* is ignored): (.*)$/s;
function verdictOn({ file, text, expressionAt }) {
  if (expressionAt) return note(text, file);
  const [, what, advice = ""] = PROBLEM.exec(text) ?? [];
  const fix = advice.replace(/^[a-z](?=\w* )/, (letter) => letter.toUpperCase());
  return what ? failure(what, fix, file) : failure(text, FIX_FOR_MORE, file);
}
function checkKeys({ faults, configFile }, { problems, cardKeys }) {
  const verdicts = [...faults.filter(({ stopsBoot }) => !stopsBoot).map(failureOf), ...problems.map(verdictOn)];
  const fine = configFile ? `Every key in ${configFile} is understood` : "No patch has a config, so the defaults apply";
  const card = cardKeys.length > 0 ? note(`The settings card overrides the patch for ${cardKeys.join(", ")}`) : [];
  return orElse(verdicts, ok(fine)).concat(card);
}
function guardState({ guard }) {
  if (guard.mayBeDisabled)
    return note('Its "disabled" has a !!js value, which only DSH can evaluate', guard.disabledFile);
  const { enabled } = parseLeniently(GUARD.schema, guard.config).value;
  if (!guard.disabled) return ok(`The review guard is ${enabled ? "on" : "off"}`);
  if (!guard.configFile || guard.disabledFile) return ok("The review guard is off");
  const fix = 'Add "disabled: false" to its row';
  return warning("The review guard has a config, but is off", fix, guard.configFile);
}
function checkGuard(setup) {
  return [guardState(setup), ...guardProblems(setup.guard).map(verdictOn)];
}

// src/cli/check/neighbours.ts
var RESUMES = {
  names: /keep-going|auto-?continue|auto-?resume/i,
  status: "fail",
  effect: "also resumes sessions, so a job can get two continues"
};
var OVERLAPS = [
  RESUMES,
  { names: /resume-button/i, status: "warn", effect: "adds a second Continue button" },
  {
    names: /review-format-guard/i,
    status: "fail",
    effect: "retries the same reviews as the review guard",
    applies: ({ guard }) => !guard.disabled
  },
  {
    names: /llm-fallbacks/i,
    status: "note",
    effect: "switches models first, and this plugin sees what it gives up on"
  }
];
function overlapsIn(setup, overlaps) {
  const { profile, neighbours, patchFile } = setup;
  return neighbours.flatMap(({ row: { name, disabled }, file, line }) => {
    if (typeof name !== "string" || disabled && typeof disabled !== "object") return [];
    const overlap = overlaps.find(({ names, applies }) => names.test(name) && (applies?.(setup) ?? true));
    if (!overlap) return [];
    const { status, effect } = overlap;
    const bundle = profile.bundles.find((each) => `${name}/`.startsWith(`${each.name}/`));
    const fix = bundle ? removeCommand(profile.name, bundle.name) : `Add the row "- { id: ID, disabled: true }" to ${patchFile}, with that plugin's id as ID`;
    const plugin = bundle ? `"${bundle.name}"` : `The plugin${onLine(line())} of ${file}`;
    const text = `${plugin} in the profile ${profile.name} ${effect}`;
    return status === "note" ? { status, text } : { status, text, fix };
  });
}
function checkNeighbours(setup, others) {
  const elsewhere = others.flatMap((other) => overlapsIn(other, [{ ...RESUMES, status: "warn" }]));
  return orElse([...overlapsIn(setup, OVERLAPS), ...elsewhere], ok("No other resume plugin is installed"));
}

// src/cli/check/storage.ts
import { accessSync, constants, existsSync as existsSync2, lstatSync, readdirSync, statfsSync, statSync } from "node:fs";
import { dirname, join as join2 } from "node:path";
var MB = 1e6;
var GB = 1e9;
var LEAST_BYTES = 100 * MB;
var LEAST_FILES = 100;
function isThere(path) {
  try {
    return !!lstatSync(path);
  } catch {
    return false;
  }
}
var nearest = (path, exists) => exists(path) || dirname(path) === path ? path : nearest(dirname(path), exists);
function fixFor(folder, code) {
  if (code === "EROFS") return "Mount that disk for writing, or move DSH_HOME";
  if (code !== "EACCES" && code !== "EPERM") return "Move it away, so that a folder can be made there";
  if (process.platform === "win32") return "Allow your user to write to it, in its Properties";
  const path = shellWord(folder);
  const isOwn = lstatSync(folder).uid === process.getuid?.();
  return `Run: ${isOwn ? "" : `sudo chown -R "$(id -un)" ${path} && `}chmod -R u+rwX ${path}`;
}
function unwritable(folder) {
  const refusal = (code) => [
    failure(`${folder} cannot be written (${code}), so no job is resumed after a restart`, fixFor(folder, code))
  ];
  try {
    if (!statSync(folder).isDirectory()) return refusal("ENOTDIR");
    accessSync(folder, constants.R_OK | constants.W_OK | constants.X_OK);
    return [];
  } catch (error) {
    return refusal(codeOf(error));
  }
}
function checkState(folder) {
  const found = nearest(folder, isThere);
  const outer = unwritable(found);
  const inner = outer.length === 0 && found === folder ? readdirSync(folder, { withFileTypes: true }) : [];
  const verdicts = inner.filter((entry) => entry.isDirectory()).flatMap(({ name }) => unwritable(join2(folder, name)));
  return orElse([...outer, ...verdicts], ok(`${folder} can be written`));
}
function verdictOnRoom(folder, { bavail, bsize, files, ffree }) {
  const free = bavail * bsize;
  const size = free < GB ? `${Math.floor(free / MB)} MB` : `${Math.floor(free / GB)} GB`;
  const text = `${size} free on the disk of ${folder}`;
  if (files > 0 && ffree < LEAST_FILES) {
    return failure(`The disk of ${folder} has room for only ${ffree} more files`, "Delete files that you do not need");
  }
  if (free >= GB) return ok(text);
  return (free < LEAST_BYTES ? failure : warning)(`Only ${text}`, "Make room, so that at least 1 GB is free");
}
function checkDisks(folders) {
  try {
    const found = folders.map((folder) => nearest(folder, existsSync2));
    const disks = new Map(found.toReversed().map((folder) => [statSync(folder).dev, folder]));
    return [...disks.values()].map((folder) => verdictOnRoom(folder, statfsSync(folder)));
  } catch (error) {
    return [note(`The free space cannot be told (${codeOf(error)})`)];
  }
}

// src/cli/check/switches.ts
var SWITCHES = ["enabled", "dryRun", "scanMode", "liveWatch", "targetSessionId", "bootGraceMs"];
function oddTimes(settings, file) {
  const is = (key) => `${key} is ${writeDuration(settings[key])}`;
  const long = ["initialDelayMs", "retryDelayMs", "resumeSpacingMs"].filter((key) => settings[key] > HOUR);
  const short = ["maxWaitMs", "scanWindowMs"].filter((key) => settings[key] < MINUTE);
  return [
    ...long.map((key) => warning(`${is(key)}, and a stopped job waits that long`, `Remove ${key}`, file)),
    ...short.map((key) => warning(`${is(key)}, so jobs are given up at once`, "Give it a unit, as in 12h", file))
  ];
}
function checkSwitches(setup, { settings, card, trouble, isOpen }) {
  const { enabled, dryRun, scanMode, liveWatch, targetSessionId, bootGraceMs } = settings;
  const { kept } = sift(settingsSchema, setup.config);
  function turned(say, key, value, effect) {
    const text = `${key} is ${value}, so ${effect}`;
    if (flag.safeParse(kept[key]).data === value) return say(text, `Remove ${key}`, setup.configFile);
    return say(text, "Mend the config mistake above that names it");
  }
  function whyOff() {
    if (trouble?.heldOff.includes("enabled")) return note("Nothing is resumed until the settings card is mended");
    if (card.enabled === false)
      return failure("The settings card has resuming off", "Turn it on in the web UI's settings");
    return turned(failure, "enabled", false, "nothing is resumed");
  }
  const partly = scanMode || liveWatch ? warning : failure;
  const verdicts = [
    setup.disabled && failure("The row is disabled, so nothing is resumed", 'Remove "disabled:"', setup.disabledFile),
    setup.mayBeDisabled && note('"disabled" has a !!js value, which only DSH can evaluate', setup.disabledFile),
    !enabled && whyOff(),
    dryRun && turned(failure, "dryRun", true, "the plugin logs its plans and resumes nothing"),
    targetSessionId !== void 0 && failure("targetSessionId is set, so no other session is resumed", "Remove targetSessionId", setup.configFile),
    !scanMode && turned(partly, "scanMode", false, "after a restart a job waits until you open it"),
    !liveWatch && turned(partly, "liveWatch", false, "a job that fails after the boot is not resumed"),
    bootGraceMs < Infinity && warning(
      `bootGraceMs is set, so the plugin stops ${writeDuration(bootGraceMs)} after each boot`,
      "Remove bootGraceMs",
      setup.configFile
    ),
    ...oddTimes(settings, setup.configFile)
  ].filter((verdict) => verdict !== false);
  if (!setup.mounted) return orElse(verdicts, note("Nothing is resumed until the plugin is in this profile"));
  const open = SWITCHES.filter(isOpen).join(", ");
  return orElse(verdicts, open ? note(`That depends on the !!js value of ${open}`) : ok("Resuming is on"));
}

// src/cli/check/check.ts
var hasBrokenPatch = ({ faults }) => faults.some(({ file, stopsBoot }) => stopsBoot && basename(file) === PATCH_NAME);
function checkProfile(home, setup, others, living) {
  const state = join3(home, PLUGIN_NAME);
  const complaints = [];
  const open = recordsOnDisk(state, (line) => complaints.push(line), { readOnly: true });
  const boot = new ProfileRecords(open, setup.profile.name).lastBoot();
  const inUse = boot?.script && living.includes(boot.process ?? "") ? dshBehind(boot.script) : void 0;
  const dsh = inUse ?? findDsh(home, boot?.script);
  const toStart = isHeadless(setup.profile) ? [] : checkRunning(boot, living, installedVersion(setup));
  const found = inForce(setup, new CardFile(state, setup.profile.name).readOrDoubt());
  const ifPatched = (verdicts) => hasBrokenPatch(setup) ? [note("Not checked until the patch is mended")] : verdicts;
  const notifier = ifPatched(checkNotifier(setup, found, new NotifierHealth(open)));
  const folder = checkState(state);
  const damaged = folder.some(({ status }) => status === "fail") ? [] : complaints.map((line) => warning(line, "Restart DSH"));
  const topics = {
    files: checkFiles(home, setup, dsh),
    plugin: checkPlugin(setup, others, dsh),
    profiles: checkProfiles(setup, others),
    config: ifPatched(checkKeys(setup, found)),
    card: checkCard(found),
    resuming: ifPatched(checkSwitches(setup, found)),
    guard: ifPatched(checkGuard(setup)),
    state: [...folder, ...damaged],
    disk: checkDisks([state, join3(home, "sessions")]),
    neighbours: checkNeighbours(setup, others),
    boot: orElse([...toStart, ...checkBoot(boot)], note("No run with this plugin is on record")),
    notifier,
    fallback: ifPatched(checkFallback(setup, found))
  };
  return { topics, needsStart: toStart.length > 0 };
}
function noProfile(home, profile, names) {
  const fix = names.length > 0 ? `Give --profile one of ${names.join(", ")}` : "Set DSH_HOME to the home that DSH uses";
  return { topics: { plugin: [failure(`There is no profile "${profile}" in ${home}`, fix)] } };
}
var livingHosts = async (home) => (await watchProcesses(join3(home, PLUGIN_NAME)).others()).map(nameOfProcess);
function check(home, profile, living = []) {
  const names = profileNames(home);
  const setup = readSetup(home, profile);
  const others = names.filter((name) => name !== profile).map((name) => readSetup(home, name));
  const { topics, needsStart } = names.includes(profile) ? checkProfile(home, setup, others, living) : noProfile(home, profile, names);
  const checks = Object.entries(topics).flatMap(([check2, verdicts]) => verdicts.map((each) => ({ check: check2, ...each })));
  const ok2 = checks.every(({ status }) => status !== "fail");
  return { ok: ok2, ready: ok2 && !needsStart, home, profile, checks };
}
export {
  check,
  livingHosts
};
