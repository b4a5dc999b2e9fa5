// src/own-state/profiles.ts
import { z } from "zod";
var bootSchema = z.object({
  at: z.number(),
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
  saveBoot(boot) {
    this.#boots.write(this.#name, boot);
  }
};

export {
  ProfileRecords
};
