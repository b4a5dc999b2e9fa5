import {
  readSetup
} from "./chunk-RVXZF73J.js";
import "./chunk-ILRO33XB.js";
import "./chunk-XVENPII4.js";
import "./chunk-XHEQYNTD.js";
import "./chunk-UKMRAMGZ.js";
import "./chunk-EVULSA56.js";
import "./chunk-6LXSYNPU.js";
import "./chunk-EGGXWXV2.js";
import "./chunk-6RFDGFXS.js";
import "./chunk-J7EPWI3D.js";
import "./chunk-OSF3N2RZ.js";
import "./chunk-HSAMJE4F.js";
import "./chunk-WC3IDWLI.js";
import "./chunk-EH7HFL5E.js";
import "./chunk-MLKGABMK.js";
export {
  readSetup
};
