import {
  configProblems,
  guardProblems,
  problemLine
} from "./chunk-WTFCI3XB.js";
import "./chunk-33AMA2XS.js";
import "./chunk-UKMRAMGZ.js";
import "./chunk-KSPBLPZ2.js";
import "./chunk-LV35JFGB.js";
import "./chunk-TMW5NNUA.js";
import "./chunk-6RFDGFXS.js";
import "./chunk-NPBYL74J.js";
import "./chunk-IMD5EDEQ.js";
import "./chunk-ZYTS44XT.js";
import "./chunk-LI7GOPWT.js";
import "./chunk-OSCZE73Q.js";
import "./chunk-MLKGABMK.js";
export {
  configProblems,
  guardProblems,
  problemLine
};
