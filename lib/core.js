import {
  DEFAULT_SETTINGS,
  failureOf,
  foldEvent,
  inWords,
  judge,
  startHistory,
  toEvent,
  toHeader
} from "./chunk-4O5ZUW6O.js";
import {
  classifyFailure
} from "./chunk-MKBX3AVN.js";

// src/core/classify-session.ts
function classifySession(rows, options = {}) {
  const { header, ...bounds } = options;
  const given = Object.entries(bounds).filter(([, value]) => value !== void 0);
  const settings = { ...DEFAULT_SETTINGS, ...Object.fromEntries(given) };
  let history = startHistory(
    toHeader(header) ?? { id: "", version: 0, createdAt: 0, subagent: false, seedLength: 0 }
  );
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
