import {
  foldEvent,
  startHistory,
  stateOf
} from "./chunk-TCHIJIGI.js";
import {
  inWords
} from "./chunk-V67W4AES.js";
import {
  classifyFailure,
  explained
} from "./chunk-6Z4LM3LE.js";
import "./chunk-TNXVC7GG.js";
import {
  DEFAULT_SETTINGS
} from "./chunk-J7EPWI3D.js";
import {
  NO_HEADER,
  toEvent,
  toHeader
} from "./chunk-OSF3N2RZ.js";
import "./chunk-WC3IDWLI.js";
import "./chunk-EH7HFL5E.js";
import "./chunk-MLKGABMK.js";

// src/core/classify-session.ts
function classifySession(rows, options = {}) {
  const { header, ...bounds } = options;
  const given = Object.entries(bounds).filter(([, value]) => value !== void 0);
  const settings = { ...DEFAULT_SETTINGS, ...Object.fromEntries(given) };
  let history = startHistory(toHeader(header) ?? NO_HEADER);
  let position = 0;
  for (const row of rows) {
    const ownHeader = position === 0 && toHeader(row);
    history = ownHeader ? startHistory(ownHeader) : foldEvent(history, toEvent(row, position++), settings);
  }
  const found = stateOf(history, settings);
  const failure = history.turn?.failure;
  return {
    state: found.state,
    code: found.code,
    reason: inWords(found),
    ...failure && { failure: explained(failure) }
  };
}
export {
  classifyFailure,
  classifySession
};
