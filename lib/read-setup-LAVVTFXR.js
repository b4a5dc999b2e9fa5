import {
  readSetup
} from "./chunk-VPAI5SPO.js";
import "./chunk-XIZBDMI2.js";
import "./chunk-SYY2QSUA.js";
import "./chunk-HIGHYST5.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-YX2RZDJO.js";
export {
  readSetup
};
