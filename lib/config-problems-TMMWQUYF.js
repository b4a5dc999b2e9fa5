import {
  configProblems,
  guardProblems,
  problemLine
} from "./chunk-XQLVGZY5.js";
import "./chunk-OX4Q2FIY.js";
import "./chunk-UKMRAMGZ.js";
import "./chunk-K6N3C2UX.js";
import "./chunk-LV35JFGB.js";
import "./chunk-TMW5NNUA.js";
import "./chunk-6RFDGFXS.js";
import "./chunk-2W2J27PD.js";
import "./chunk-4POAIMWY.js";
import "./chunk-ZYTS44XT.js";
import "./chunk-LI7GOPWT.js";
import "./chunk-OSCZE73Q.js";
import "./chunk-MLKGABMK.js";
export {
  configProblems,
  guardProblems,
  problemLine
};
