import {
  configProblems
} from "./chunk-BTXW7ET5.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-YX2RZDJO.js";
export {
  configProblems
};
