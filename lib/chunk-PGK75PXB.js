import {
  UserError,
  warn
} from "./chunk-HGEMNFY3.js";
import {
  CardFile,
  SAY,
  cardInForce,
  troubleLine,
  withCard
} from "./chunk-LZ2CXAMC.js";
import {
  settingsSchema
} from "./chunk-2W2J27PD.js";
import {
  PLUGIN_NAME
} from "./chunk-4POAIMWY.js";
import {
  readLeniently
} from "./chunk-LI7GOPWT.js";

// src/cli/config.ts
import { existsSync } from "node:fs";
import { join } from "node:path";
var DEFAULT_PROFILE = "web";
async function readConfig(home, profile) {
  const { readSetup } = await import("./read-setup-KZRJO5VY.js");
  const { configProblems, problemLine } = await import("./config-problems-TMMWQUYF.js");
  const setup = readSetup(home, profile);
  const { folder } = setup.profile;
  if (profile !== DEFAULT_PROFILE && !existsSync(folder)) {
    throw new UserError(`there is no profile "${profile}": ${folder} does not exist`);
  }
  setup.warnings.forEach(warn);
  configProblems(settingsSchema, setup).map(problemLine).forEach(warn);
  const patched = readLeniently(settingsSchema, setup.config, setup.beside).value;
  const { card, trouble } = cardInForce(patched, new CardFile(join(home, PLUGIN_NAME), profile).readOrDoubt());
  if (trouble) warn(troubleLine(SAY.en, trouble));
  const settings = withCard(patched, card);
  return { settings, disabled: setup.disabled || !settings.enabled };
}

export {
  DEFAULT_PROFILE,
  readConfig
};
