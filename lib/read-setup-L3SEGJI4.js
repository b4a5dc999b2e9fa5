import {
  readSetup
} from "./chunk-74HJW5MC.js";
import "./chunk-YQBPEO5E.js";
import "./chunk-4F47DWG7.js";
import "./chunk-QITCLS5O.js";
import "./chunk-MJUJ3K2A.js";
import "./chunk-5MAYQHU5.js";
import "./chunk-HSPKH7BS.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-EUDHXXTB.js";
export {
  readSetup
};
