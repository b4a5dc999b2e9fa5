import {
  configProblems,
  guardProblems,
  problemLine
} from "./chunk-4HLNRGPX.js";
import "./chunk-7U2LSJM4.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-76GQA3LQ.js";
import "./chunk-3GF3GWX7.js";
import "./chunk-LP5XAUFD.js";
import "./chunk-JNCCTNKV.js";
import "./chunk-JWYLYDHD.js";
export {
  configProblems,
  guardProblems,
  problemLine
};
