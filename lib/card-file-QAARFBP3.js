import {
  CardFile
} from "./chunk-TK67BEME.js";
import "./chunk-TTCY5LAW.js";
import "./chunk-TQQZ66KU.js";
import "./chunk-5MAYQHU5.js";
import "./chunk-JKNCP3S5.js";
import "./chunk-TCEMYRFR.js";
import "./chunk-Y4GYPHO6.js";
export {
  CardFile
};
