import {
  lineOf,
  onLine,
  parseLeniently
} from "./chunk-ZYTS44XT.js";
import "./chunk-LI7GOPWT.js";
import "./chunk-OSCZE73Q.js";
import "./chunk-MLKGABMK.js";
export {
  lineOf,
  onLine,
  parseLeniently
};
