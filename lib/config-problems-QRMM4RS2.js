import {
  configProblems
} from "./chunk-O4POOFCU.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-CF4UNXHK.js";
export {
  configProblems
};
