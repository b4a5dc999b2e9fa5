import {
  ProfileRecords,
  withCard
} from "./chunk-JLUZ5ZCJ.js";
import {
  settingsSchema
} from "./chunk-4F47DWG7.js";
import {
  parseLeniently
} from "./chunk-QITCLS5O.js";
import {
  UserError,
  warn
} from "./chunk-HGEMNFY3.js";

// src/cli/config.ts
import { existsSync } from "node:fs";
var DEFAULT_PROFILE = "web";
async function readConfig(home, profile, records) {
  const { readSetup } = await import("./read-setup-M7VCHEEO.js");
  const { configProblems } = await import("./config-problems-YPTGMH73.js");
  const setup = readSetup(home, profile);
  const { folder } = setup.profile;
  if (profile !== DEFAULT_PROFILE && !existsSync(folder)) {
    throw new UserError(`there is no profile "${profile}": ${folder} does not exist`);
  }
  setup.warnings.forEach(warn);
  for (const { file, text } of configProblems(settingsSchema, setup)) warn(`${file}: ${text}`);
  const patched = parseLeniently(settingsSchema, setup.config, setup.beside).value;
  const settings = withCard(patched, new ProfileRecords(records, profile).card());
  return { settings, disabled: setup.disabled || !settings.enabled };
}

export {
  DEFAULT_PROFILE,
  readConfig
};
