import {
  configProblems,
  guardProblems,
  problemLine
} from "./chunk-WBWJE7ZD.js";
import {
  readSetup
} from "./chunk-RVXZF73J.js";
import {
  sentenceOf
} from "./chunk-ILRO33XB.js";
import "./chunk-XVENPII4.js";
import "./chunk-XHEQYNTD.js";
import "./chunk-UKMRAMGZ.js";
import "./chunk-EVULSA56.js";
import "./chunk-6LXSYNPU.js";
import "./chunk-EGGXWXV2.js";
import "./chunk-6RFDGFXS.js";
import {
  settingsSchema
} from "./chunk-J7EPWI3D.js";
import "./chunk-OSF3N2RZ.js";
import "./chunk-HSAMJE4F.js";
import "./chunk-WC3IDWLI.js";
import "./chunk-EH7HFL5E.js";
import "./chunk-MLKGABMK.js";

// src/setup/diagnosis/index.ts
var ONE_SESSION_ONLY = "config targetSessionId is set, so no other session is resumed. Remove it, unless you want that";
function diagnose(home, { layers, config, isLoaded, beside, hasTarget }) {
  const setup = readSetup(home, layers.profile.name, layers);
  const { configFile, configPlace } = isLoaded ? setup : {};
  return [
    // The host has read these files, so one that we cannot read is a passing fault, such as too many open files.
    ...setup.faults.filter(({ isUnread }) => !isUnread).map((fault) => ({ text: sentenceOf(fault) })),
    ...configProblems(settingsSchema, { ...setup, config, configFile, configPlace, beside }),
    // The guard is a plugin of its own, and does not know which file its config is from.
    ...setup.guard.disabled ? [] : guardProblems(setup.guard).filter(({ expressionAt }) => !expressionAt),
    ...hasTarget ? [{ file: configFile, text: ONE_SESSION_ONLY }] : []
  ].map(problemLine);
}
export {
  diagnose
};
