import {
  DEFAULT_SETTINGS,
  NO_HEADER,
  failureOf,
  foldEvent,
  inWords,
  judge,
  startHistory,
  toEvent,
  toHeader
} from "./chunk-IMKAJ6HF.js";
import {
  classifyFailure
} from "./chunk-MKBX3AVN.js";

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
  const verdict = judge(history, settings);
  const failure = history.turn && failureOf(history.turn, settings);
  return { state: verdict.state, code: verdict.code, reason: inWords(verdict), ...failure && { failure } };
}
export {
  classifyFailure,
  classifySession
};
