import {
  readSetup
} from "./chunk-43PON7IA.js";
import "./chunk-XIZBDMI2.js";
import "./chunk-56L2OYVD.js";
import "./chunk-HIGHYST5.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-YX2RZDJO.js";
export {
  readSetup
};
