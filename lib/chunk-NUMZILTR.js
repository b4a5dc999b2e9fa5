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
} from "./chunk-OP4AJZ4C.js";
import {
  settingsSchema
} from "./chunk-J7EPWI3D.js";
import {
  PLUGIN_NAME
} from "./chunk-OSF3N2RZ.js";
import {
  readLeniently
} from "./chunk-WC3IDWLI.js";

// src/cli/config.ts
import { existsSync } from "node:fs";
import { join } from "node:path";
var DEFAULT_PROFILE = "web";
async function readConfig(home, profile) {
  const { readSetup } = await import("./read-setup-IONNFJKQ.js");
  const { configProblems, problemLine } = await import("./config-problems-3VQCFXAI.js");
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
