import {
  UserError,
  warn
} from "./chunk-HGEMNFY3.js";
import {
  SAY,
  cardInForce,
  troubleLine
} from "./chunk-P3H7FG7C.js";
import {
  withCard
} from "./chunk-PYPV5EX6.js";
import {
  PLUGIN_NAME
} from "./chunk-3GF3GWX7.js";
import {
  settingsSchema
} from "./chunk-LP5XAUFD.js";
import {
  readLeniently
} from "./chunk-JNCCTNKV.js";

// src/cli/config.ts
import { existsSync } from "node:fs";
import { join } from "node:path";
var DEFAULT_PROFILE = "web";
async function readConfig(home, profile) {
  const { readSetup } = await import("./read-setup-YW5LBUDM.js");
  const { configProblems, problemLine } = await import("./config-problems-TSAYMFB3.js");
  const { CardFile } = await import("./card-file-UQ5GKQEK.js");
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
