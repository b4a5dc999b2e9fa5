// src/cli/dsh/versions.ts
import satisfies from "semver/functions/satisfies.js";
var EARLY_NODES = "^22.19 || >=24";
var isWithin = (version, range) => satisfies(version, range, { includePrerelease: true });
var from = (first) => ({ version }) => isWithin(version, `>=${first}-0`);
var handlesProxies = from("0.1.5");
var skipsPlugins = from("0.1.7");
var ignoresStrayKeys = from("0.2.3");

export {
  EARLY_NODES,
  isWithin,
  handlesProxies,
  skipsPlugins,
  ignoresStrayKeys
};
