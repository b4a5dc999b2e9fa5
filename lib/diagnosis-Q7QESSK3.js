import {
  configProblems,
  guardProblems,
  problemLine
} from "./chunk-XQLVGZY5.js";
import {
  readSetup
} from "./chunk-5GUTX7J7.js";
import {
  sentenceOf
} from "./chunk-BVL33ASO.js";
import "./chunk-WN7VVWIW.js";
import "./chunk-OX4Q2FIY.js";
import "./chunk-UKMRAMGZ.js";
import "./chunk-K6N3C2UX.js";
import "./chunk-LV35JFGB.js";
import "./chunk-TMW5NNUA.js";
import "./chunk-6RFDGFXS.js";
import {
  settingsSchema
} from "./chunk-2W2J27PD.js";
import "./chunk-4POAIMWY.js";
import "./chunk-ZYTS44XT.js";
import "./chunk-LI7GOPWT.js";
import "./chunk-OSCZE73Q.js";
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
