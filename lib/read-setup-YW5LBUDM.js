import {
  readSetup
} from "./chunk-3YKXSNLY.js";
import "./chunk-5A75EH57.js";
import "./chunk-7U2LSJM4.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-76GQA3LQ.js";
import "./chunk-3GF3GWX7.js";
import "./chunk-6RFDGFXS.js";
import "./chunk-LP5XAUFD.js";
import "./chunk-JNCCTNKV.js";
import "./chunk-JWYLYDHD.js";
export {
  readSetup
};
