import {
  readSetup
} from "./chunk-QWJJHOJH.js";
import "./chunk-4P7O34X5.js";
import "./chunk-SYY2QSUA.js";
import "./chunk-IVP4Q4JN.js";
import "./chunk-HCSMZK2Z.js";
import "./chunk-CF4UNXHK.js";
export {
  readSetup
};
