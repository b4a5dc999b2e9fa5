import {
  LONGEST_NAME
} from "./chunk-EH7HFL5E.js";

// src/core/failure/status.ts
var STATUS = String.raw`([45]\d\d)(?![\w-]|[.,]\d| ?(?:tokens|ms)\b)`;
var POSITIONS = [
  // At the start of a message.
  String.raw`^(?:(?:message|error|failure|raw|body|type): )?\[?${STATUS}`,
  // After a label, in a field or in prose.
  String.raw`(?:status|status ?code|(?<![a-z-])code|\bhttp(?:/[\d.]{1,3})?|error(?:code)?|returned|responded with|状态码|错误码)["']?[ :=：_(（]{0,3}["']?${STATUS}`,
  String.raw`(?:failed|failure|rejected|exception|错误|失败)(?:[:：] ?| ?[(（])${STATUS}`,
  // Before its body or its standard name.
  String.raw`(?<![\w.-])${STATUS}\)?[ :-]{0,3}(?:\[?\{|bad |unauthorized|payment required|forbidden|not found|too many|internal server|service (?:temporarily )?unavailable|gateway time|status code)`
].map((source) => new RegExp(source, "gim"));
function statusesIn(line) {
  const found = POSITIONS.flatMap((position) => [...line.matchAll(position)]);
  return found.sort((a, b) => a.index - b.index).map((match) => Number(match[1]));
}

// src/core/failure/tokens.ts
var RUN_CHARACTER = /[\w.+/=~%\\-]/;
var SHORTEST_TOKEN = 16;
var RUNS = new RegExp(`${RUN_CHARACTER.source}{${SHORTEST_TOKEN},}`, "g");
var LEAST_NOISE = 8;
var HUMPS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
var SESSION_ID = /(?<![a-z\d])session-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?![\w-])/g;
var PATH_START = /^(?:[.~]{0,2}\/|\\{1,2}[A-Z])/;
var USUAL_NAME = /^(?:[A-Z][a-z]{2,}|[^A-Z+]+)$/;
var VOWELS = /[aeiouy]/gi;
var RARE_LETTERS = /[jkqvwxz]/gi;
var UNSPEAKABLE = /[^aeiouy]{6}/i;
var shareOf = (letters, text) => (text.match(letters)?.length ?? 0) / text.length;
var isWord = (hump) => hump.length >= 2 && hump.length <= 20 && shareOf(VOWELS, hump) >= 1 / 6 && !UNSPEAKABLE.test(hump);
var hasEnglishLetters = (piece) => !/\d/.test(piece) && !UNSPEAKABLE.test(piece) && shareOf(VOWELS, piece) >= 0.28 && shareOf(RARE_LETTERS, piece) <= 0.13;
function isPlain(piece) {
  const humps = piece.match(HUMPS) ?? [];
  const numbers = humps.filter((hump) => /\d/.test(hump));
  if (numbers[0] === piece) return piece.length < SHORTEST_TOKEN;
  if (piece.length <= 5) return humps.length <= 3;
  if (piece.length < SHORTEST_TOKEN && humps.length <= 3 && humps.every(isWord)) return true;
  const words = humps.filter((hump) => !/\d/.test(hump));
  const otherLetters = words.filter((word) => !isWord(word)).join("").length;
  if (words.length > Math.max(2, piece.length / 4) || otherLetters > Math.min(4, piece.length / 3)) return false;
  return piece.length < SHORTEST_TOKEN ? numbers.length <= 1 && numbers.join("").length <= 4 : hasEnglishLetters(piece);
}
function isEvenlyGrouped(part) {
  const groups = part.split("-");
  if (groups.every((group) => /^(?:[a-z]*|\d+)$/.test(group))) return false;
  return groups.some(({ length }, at) => {
    const [before = 0, second, third, after = 0] = [-1, 1, 2, 3].map((step) => groups[at + step]?.length);
    const threeEven = length >= 4 && second === length && third === length;
    return threeEven && (after === length || Math.min(before, after) >= length);
  });
}
function noiseIn(part) {
  const pieces = part.match(/[a-z\d]+/gi) ?? [];
  return (isEvenlyGrouped(part) ? pieces : pieces.filter((piece) => !isPlain(piece))).join("").length;
}
function tokenIn(run) {
  const parts = [...run.matchAll(/[^/\\.]+/g)];
  if (parts.reduce((sum, [part]) => sum + noiseIn(part), 0) < LEAST_NOISE) return void 0;
  const suspect = parts.filter(([part]) => noiseIn(part) > 0 || !USUAL_NAME.test(part));
  const [first, last] = [suspect[0], suspect.at(-1)];
  if (first && last && PATH_START.test(run)) return [first.index, last.index + last[0].length];
  return [0, run.endsWith(".") ? run.length - 1 : run.length];
}
function tokensIn(text) {
  const withoutIds = text.replace(SESSION_ID, (id) => "-".repeat(id.length));
  return [...withoutIds.matchAll(RUNS)].flatMap(({ 0: run, index }) => {
    const token = tokenIn(run);
    return token ? [[index + token[0], index + token[1]]] : [];
  });
}
function cutBetweenRuns(text, maxLength) {
  if (text.length <= maxLength) return text;
  const joins = (character) => RUN_CHARACTER.test(character) || new RegExp("(?!\\s)\\p{C}", "u").test(character);
  let end = Math.max(0, maxLength);
  while (end > 0 && joins(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

// src/core/failure/evidence.ts
var MAX_TEXT_LENGTH = 16384;
var MAX_DEPTH = 32;
var MAX_TITLE_LENGTH = 200;
var MESSAGE_KEY = /^(?:|message|msg|errors?|failure|detail|raw|body|error_?(?:message|msg)|status_msg)$/i;
var CODE_KEY = /^(?:code|type)$/;
var IGNORED_KEY = /(?:request|trace)[-_]?id$|^(?:input|prompt|messages|failed_generation|flagged_input)$/i;
var isProse = (value) => typeof value === "string" && value.includes(" ");
var isLong = (value) => typeof value === "string" && value.length > 100;
var toLine = ({ key, value }) => key ? `${key}: ${value}` : value;
function splitJson(text) {
  const start = text.indexOf("{");
  const end = text.lastIndexOf("}") + 1;
  if (start < 0) return void 0;
  try {
    return { around: `${text.slice(0, start)}{}${text.slice(end)}`, body: JSON.parse(text.slice(start, end)) };
  } catch {
    return void 0;
  }
}
function withoutPage(text) {
  const start = text.search(/<!doctype html|<html/i);
  if (start < 0) return text;
  return text.slice(0, start) + cutBetweenRuns(/<(?:title|h1)>([^<]+)/i.exec(text)?.[1] ?? "", MAX_TITLE_LENGTH);
}
function unwrap(failure) {
  const result = { fields: [], sources: [], cut: false };
  let room = MAX_TEXT_LENGTH;
  function visitObject(key, object, depth) {
    const names = Object.keys(object).filter((name) => !IGNORED_KEY.test(name));
    const holdsLong = (name) => isLong(object[name]);
    for (const name of [...names.filter((name2) => !holdsLong(name2)), ...names.filter(holdsLong)]) {
      if (room <= 0 || depth > MAX_DEPTH) {
        result.cut = true;
        return;
      }
      room -= 1;
      visit(Array.isArray(object) ? key : name.slice(0, 64), object[name], depth);
    }
  }
  function visitText(key, text, depth) {
    const source = text.slice(0, room);
    const whole = cutBetweenRuns(text, room);
    const json = splitJson(whole);
    const value = json?.around ?? whole;
    room -= key.length + value.length + source.length - whole.length;
    result.cut ||= source.length < text.length;
    result.sources.push(source);
    result.fields.push({ key, value: withoutPage(value).trim(), depth });
    if (json) visit(key, json.body, depth);
  }
  function visit(key, value, depth) {
    if (typeof value === "string" || typeof value === "number") visitText(key, String(value), depth);
    else if (typeof value === "object" && value !== null) visitObject(key, value, depth + 1);
  }
  visit("", failure, 0);
  return result;
}
function innermostStatus(inward) {
  let status;
  for (const field of inward) {
    for (const next of statusesIn(toLine(field))) {
      const mentionedInRefusal = isProse(field.value) && next >= 500 && status !== void 0 && status < 500;
      if (!mentionedInRefusal) status = next;
    }
  }
  return status;
}
function readEvidence(failure) {
  const { fields, sources, cut } = unwrap(failure);
  const inward = fields.toSorted((a, b) => a.depth - b.depth || Number(isProse(a.value)) - Number(isProse(b.value)));
  return {
    text: fields.map(toLine).join("\n"),
    sources,
    codes: inward.filter(({ key }) => CODE_KEY.test(key)).map(({ value }) => value),
    status: innermostStatus(inward),
    message: inward.findLast(({ key, value }) => MESSAGE_KEY.test(key) && new RegExp("\\p{L}", "u").test(value))?.value ?? "",
    cut
  };
}

// src/core/failure/redact.ts
var MASK = "***";
var SECRETS = [
  /(:\/\/)[^\s/]{1,512}(?=@)/g,
  /([?&](?:key|sig|signature|auth|[\w-]{0,20}(?:token|secret|password|credential|signature))=)[^\s&"']+/gi,
  /\b(bearer |authorization["']?: ?["']?basic )[\w.~+/=-]{6,}/gi,
  /((?:(?:api|access|secret)[ _-]?key|\btoken|(?:access|auth|api|refresh|session)[ _-]?token|secret|password|authorization|密钥|令牌)(?: provided| is)?[\\"' :=：[(<]{1,7})(?=[\w.~+/=-]{0,64}[\d*]|[\w.~+/=-]{20})(?!\d{1,9}\b(?!-))[\w.~+/=*-]{6,}/gi,
  /(password[\\"']{0,2} ?[:=] ?[\\"']{0,2})[^\s"'&]+/gi,
  /(?<=^|[^a-z\d]|%[\da-f]{2}|\\[a-z]|\\[ux][\da-f]{2,4})((?:sk|ak|pk|gsk|csk|xai|hf|nvapi|pplx|gh[opsu]|github_pat)[-_])[\w*.-]{6,}/gi,
  /\b(AIza|AKIA|ASIA|eyJ|ya29\.)[\w.-]{12,}/g,
  // At this length even words are taken for a key.
  /()(?<![a-z\d])[a-z\d]{32,}(?:\.[a-z\d]{8,})?/gi
];
var ESCAPE_SEQUENCES = /\u001b\[[\d;?]{0,32}[a-z]/gi;
var INVISIBLE = new RegExp("(?!\\s)\\p{Cc}|[\\p{Cf}\\p{Cs}]", "gu");
function secretsIn(line) {
  const matches = SECRETS.flatMap((secret) => [...line.matchAll(secret)]);
  return matches.map(({ 0: whole, 1: kept = "", index }) => [index + kept.length, index + whole.length]);
}
function masked(line) {
  let result = "";
  let shownFrom = 0;
  for (const [start, end] of [...secretsIn(line), ...tokensIn(line)].sort(([a], [b]) => a - b)) {
    if (start > shownFrom || result === "") result += line.slice(shownFrom, start) + MASK;
    shownFrom = Math.max(shownFrom, end);
  }
  return result + line.slice(shownFrom);
}
var visibleLine = (text) => cutBetweenRuns(text, MAX_TEXT_LENGTH).replace(ESCAPE_SEQUENCES, "").replace(INVISIBLE, "").replace(/\s+/g, " ").trim();
function shortened(line, maxLength) {
  const characters = [...line];
  if (characters.length <= maxLength) return line;
  return maxLength < 1 ? "" : `${characters.slice(0, maxLength - 1).join("")}\u2026`;
}
var oneLine = (text, maxLength = 160) => shortened(masked(visibleLine(text)), maxLength);
var plainName = (name) => shortened(visibleLine(name), LONGEST_NAME);

export {
  MAX_TEXT_LENGTH,
  MAX_DEPTH,
  readEvidence,
  MASK,
  oneLine,
  plainName
};
