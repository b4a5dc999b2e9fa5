// src/setup/fault.ts
var NAME = /^[\p{L}\p{N}@/._-]{0,48}/u;
var sentenceOf = ({ file, problem, fix }) => `${file}: ${problem}. ${fix}`;
var bootFault = (file, problem, fix) => ({
  file,
  problem: `${problem}, so DSH will not start`,
  fix,
  stopsBoot: true
});
var unreadFault = (file, code, fix) => ({
  ...bootFault(file, `it cannot be read (${code})`, fix),
  isUnread: true
});
function quoted(name) {
  const written = typeof name === "string" || typeof name === "number" ? String(name) : "\u2026";
  const word = NAME.exec(written)?.[0] ?? "";
  return `"${word}${word === written ? "" : "\u2026"}"`;
}

// src/setup/profile.ts
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

// src/log/errors.ts
var UnreadableLog = class extends Error {
  name = "UnreadableLog";
};
var MissingLog = class extends UnreadableLog {
  constructor(message = "the store has no log with this id", options) {
    super(message, options);
  }
};
var UnreadableForNow = class extends UnreadableLog {
};
var isTerminal = (error) => error instanceof UnreadableLog && !(error instanceof UnreadableForNow);
var isMissing = (error) => ["ENOENT", "ENOTDIR"].includes(error.code ?? "");
function asUnreadable(error) {
  if (error instanceof UnreadableLog) return error;
  if (isMissing(error)) return new MissingLog("the file does not exist", { cause: error });
  const { name, code = name, syscall } = error;
  const denied = code === "EACCES" || code === "EPERM";
  const Kind = syscall ? UnreadableForNow : UnreadableLog;
  return new Kind(denied ? "permission to read it was denied" : `reading it failed with ${code}`, { cause: error });
}

// src/setup/profile.ts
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
  const file = join(folder, "package.json");
  try {
    const { dependencies, dsh } = profileManifest.parse(readJson(file));
    const bundles = (dsh?.profile?.bundles ?? []).map((bundle) => ({
      name: bundle,
      source: dependencies[bundle],
      found: findPackage(join(folder, "node_modules", bundle))
    }));
    return { name, folder, bundles };
  } catch (error) {
    if (isMissing(error)) return { name, folder, bundles: [] };
    const { code } = error;
    const fault = code ? unreadFault(file, code, "Make it a file that you may read") : bootFault(file, "it is not a valid manifest", "Mend its JSON, and save it as UTF-8 with no byte-order mark");
    return { name, folder, bundles: [], fault };
  }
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
  UnreadableLog,
  MissingLog,
  UnreadableForNow,
  isTerminal,
  isMissing,
  asUnreadable,
  sentenceOf,
  bootFault,
  unreadFault,
  quoted,
  readProfile,
  profileNames
};
