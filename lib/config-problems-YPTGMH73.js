import {
  configProblems
} from "./chunk-UUFZPVNI.js";
import "./chunk-QITCLS5O.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-EUDHXXTB.js";
export {
  configProblems
};
