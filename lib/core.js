import {
  foldEvent,
  startHistory,
  stateOf
} from "./chunk-I25F72CH.js";
import {
  inWords
} from "./chunk-I2LIV4UW.js";
import {
  classifyFailure,
  explained
} from "./chunk-XDBLOQNU.js";
import "./chunk-B42URRUU.js";
import {
  NO_HEADER,
  toEvent,
  toHeader
} from "./chunk-3GF3GWX7.js";
import {
  DEFAULT_SETTINGS
} from "./chunk-LP5XAUFD.js";
import "./chunk-JNCCTNKV.js";
import "./chunk-JWYLYDHD.js";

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
