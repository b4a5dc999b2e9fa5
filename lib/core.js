import {
  foldEvent,
  startHistory,
  stateOf
} from "./chunk-P7E4DN5B.js";
import {
  inWords
} from "./chunk-YW4XYGDY.js";
import {
  classifyFailure,
  explained
} from "./chunk-I5GRIXIH.js";
import "./chunk-GSMBGK5D.js";
import {
  DEFAULT_SETTINGS
} from "./chunk-2W2J27PD.js";
import {
  NO_HEADER,
  toEvent,
  toHeader
} from "./chunk-4POAIMWY.js";
import "./chunk-LI7GOPWT.js";
import "./chunk-OSCZE73Q.js";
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
