import {
  package_default
} from "./chunk-OP4AJZ4C.js";

// src/own-state/profiles.ts
import { z } from "zod";
var bootSchema = z.object({
  at: z.number(),
  /** The process, the script that it was started with, and its release of the plugin. An older record has none. */
  process: z.string().optional(),
  script: z.string().optional(),
  release: z.string().optional(),
  /** The seams of the host that were not found, and what does not work without each. */
  missing: z.array(z.object({ role: z.string(), loss: z.string() }))
});
var ProfileRecords = class {
  #name;
  #boots;
  constructor(open, profile) {
    this.#name = encodeURIComponent(profile);
    this.#boots = open("boots", bootSchema);
  }
  lastBoot() {
    return this.#boots.read(this.#name);
  }
  /** The release is the one that was built in: after an upgrade, the files on the disk are another's. */
  saveBoot(boot) {
    this.#boots.write(this.#name, { ...boot, release: package_default.version });
  }
};

export {
  ProfileRecords
};
