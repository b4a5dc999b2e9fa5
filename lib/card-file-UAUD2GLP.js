import {
  CardFile
} from "./chunk-M4Z6KVN7.js";
import "./chunk-2ZWCU5BO.js";
import "./chunk-TQQZ66KU.js";
import "./chunk-6RFDGFXS.js";
import "./chunk-JKNCP3S5.js";
import "./chunk-TCEMYRFR.js";
import "./chunk-Y4GYPHO6.js";
export {
  CardFile
};
