// src/cli/terminal.ts
import { styleText } from "node:util";

// src/cli/fit.ts
import stringWidth from "string-width";
var segmenter;
function startOf(text, width) {
  let start = "";
  let used = 0;
  for (const { segment } of (segmenter ??= new Intl.Segmenter()).segment(text)) {
    used += stringWidth(segment);
    if (used > width && start) break;
    start += segment;
  }
  return start;
}
var cut = (text, width) => stringWidth(text) <= width ? text : `${startOf(text, width - 1)}\u2026`;
function wrap(text, width) {
  if (width === Infinity || stringWidth(text) <= width) return [text];
  const start = startOf(text, width);
  const space = text.lastIndexOf(" ", start.length);
  const line = space > 0 ? text.slice(0, space) : start;
  const rest = text.slice(line.length).trimStart();
  return rest ? [line, ...wrap(rest, width)] : [line];
}

// src/cli/terminal.ts
var UserError = class extends Error {
};
var PROGRESS_AFTER_MS = 500;
var PROGRESS_EVERY_MS = 100;
var UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
var printable = (text) => text.replace(UNPRINTABLE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
var paint = (style, text) => process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text, { validateStream: false }) : text;
var screenWidth = () => process.stdout.isTTY && process.stdout.columns || Infinity;
var paragraph = (text, indent, width) => wrap(printable(text), width - indent).map((line) => " ".repeat(indent) + line);
var print = (lines) => void process.stdout.write(`${lines.join("\n")}
`);
var printJson = (value) => print(JSON.stringify(value, null, 2).split("\n").map(printable));
var warn = (message) => void process.stderr.write(`dsh-autoresume: ${printable(message)}
`);
async function withProgress(total, work) {
  const { stderr } = process;
  let done = 0;
  const showFrom = Date.now() + PROGRESS_AFTER_MS;
  let line = "";
  const timer = setInterval(() => {
    if (stderr.isTTY && Date.now() >= showFrom) stderr.write(`\r${line = `Reading logs: ${done} of ${total}`}`);
  }, PROGRESS_EVERY_MS);
  try {
    return await work(() => done++);
  } finally {
    clearInterval(timer);
    if (line) stderr.write(`\r${" ".repeat(line.length)}\r`);
  }
}

export {
  cut,
  UserError,
  printable,
  paint,
  screenWidth,
  paragraph,
  print,
  printJson,
  warn,
  withProgress
};
