import {
  lineOf,
  onLine,
  parseLeniently
} from "./chunk-HSAMJE4F.js";
import "./chunk-WC3IDWLI.js";
import "./chunk-EH7HFL5E.js";
import "./chunk-MLKGABMK.js";
export {
  lineOf,
  onLine,
  parseLeniently
};
