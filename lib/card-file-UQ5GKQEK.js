import {
  CardFile
} from "./chunk-NJ5CRWGA.js";
import "./chunk-2ZWCU5BO.js";
import "./chunk-PYPV5EX6.js";
import "./chunk-6RFDGFXS.js";
import "./chunk-LP5XAUFD.js";
import "./chunk-JNCCTNKV.js";
import "./chunk-JWYLYDHD.js";
export {
  CardFile
};
