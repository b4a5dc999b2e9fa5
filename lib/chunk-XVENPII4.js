import {
  PATCH_NAME,
  readPatch
} from "./chunk-6LXSYNPU.js";
import {
  isMissing
} from "./chunk-6RFDGFXS.js";
import {
  PLUGIN_NAME
} from "./chunk-OSF3N2RZ.js";

// src/setup/profile.ts
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
var profileManifest = z.object({
  dependencies: z.record(z.string(), z.string()).catch({}),
  dsh: z.object({ profile: z.object({ bundles: z.array(z.string()).optional() }).optional() }).optional()
});
var packageManifest = z.object({
  version: z.string().optional(),
  exports: z.unknown().optional(),
  // Later hosts take a list of patches.
  dsh: z.object({ bundle: z.object({ patch: z.string().or(z.array(z.string())) }).optional() }).optional()
});
var settingsFile = (home) => join(home, "settings.yaml");
var configFiles = (home, profileFolder) => [
  settingsFile(home),
  join(home, PATCH_NAME),
  join(profileFolder, PATCH_NAME)
];
var readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
function findPackage(folder) {
  try {
    const { version, exports, dsh } = packageManifest.parse(readJson(join(folder, "package.json")));
    return { version, exports, patchFiles: [dsh?.bundle?.patch ?? []].flat().map((file) => join(folder, file)) };
  } catch {
    return void 0;
  }
}
function readProfile(home, name) {
  const folder = join(home, "profiles", name);
  try {
    const { dependencies, dsh } = profileManifest.parse(readJson(join(folder, "package.json")));
    const bundles = (dsh?.profile?.bundles ?? []).map((bundle) => ({
      name: bundle,
      source: dependencies[bundle],
      found: findPackage(join(folder, "node_modules", bundle))
    }));
    return { name, folder, bundles };
  } catch (error) {
    return { name, folder, bundles: [], error: isMissing(error) ? void 0 : error };
  }
}
var isHeadless = ({ bundles }) => bundles.some(({ name }) => name === "@deepseek-ai/dsh-headless");
function readLayers(home, profileName) {
  const profile = readProfile(home, profileName);
  const read = (files) => files.flatMap((file) => readPatch(file) ?? []);
  return {
    profile,
    bundled: read(profile.bundles.flatMap(({ name, found }) => name !== PLUGIN_NAME && found?.patchFiles || [])),
    users: read([join(profile.folder, PATCH_NAME), join(home, PATCH_NAME)])
  };
}
function profileNames(home) {
  const folder = join(home, "profiles");
  try {
    return readdirSync(folder).filter((name) => existsSync(join(folder, name, "package.json")));
  } catch {
    return [];
  }
}

export {
  settingsFile,
  configFiles,
  readProfile,
  isHeadless,
  readLayers,
  profileNames
};
