import {
  DEFAULT_SETTINGS,
  NO_HEADER,
  foldEvent,
  inWords,
  startHistory,
  stateOf,
  toEvent,
  toHeader
} from "./chunk-V2AXWKDL.js";
import {
  classifyFailure,
  explained
} from "./chunk-WY5QTBCM.js";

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
