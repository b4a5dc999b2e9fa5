import {
  readSetup
} from "./chunk-DHSHNQWW.js";
import "./chunk-BVL33ASO.js";
import "./chunk-TLSPUXCQ.js";
import "./chunk-H4I7RKDK.js";
import "./chunk-UKMRAMGZ.js";
import "./chunk-MWZI372N.js";
import "./chunk-LV35JFGB.js";
import "./chunk-TMW5NNUA.js";
import "./chunk-6RFDGFXS.js";
import "./chunk-NPBYL74J.js";
import "./chunk-LJE44IO3.js";
import "./chunk-ZYTS44XT.js";
import "./chunk-LI7GOPWT.js";
import "./chunk-OSCZE73Q.js";
import "./chunk-MLKGABMK.js";
export {
  readSetup
};
