import {
  readSetup
} from "./chunk-NP2R6LIQ.js";
import "./chunk-YQBPEO5E.js";
import "./chunk-4F47DWG7.js";
import "./chunk-QITCLS5O.js";
import "./chunk-MJUJ3K2A.js";
import "./chunk-5MAYQHU5.js";
import "./chunk-3GF3GWX7.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-EUDHXXTB.js";
export {
  readSetup
};
