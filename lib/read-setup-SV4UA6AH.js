import {
  readSetup
} from "./chunk-AUY5WTQA.js";
import "./chunk-T7SJLC5A.js";
import "./chunk-O4NQ2QMY.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-LEVHBQHY.js";
import "./chunk-3GF3GWX7.js";
import "./chunk-6RFDGFXS.js";
import "./chunk-JKNCP3S5.js";
import "./chunk-TCEMYRFR.js";
import "./chunk-Y4GYPHO6.js";
export {
  readSetup
};
