import {
  cautiousSwitch
} from "./chunk-LI7GOPWT.js";
import {
  atMost,
  count,
  duration,
  flag,
  identifier,
  isOneSlipApart,
  isRecord,
  listOf,
  namesIn,
  oneOf,
  tokens,
  words
} from "./chunk-OSCZE73Q.js";

// src/core/settings.ts
import { z as z2 } from "zod";

// src/words/translate.ts
var LANGUAGES = ["en", "zh"];
function translator(words2) {
  return (key, values = {}) => words2[key].replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

// src/core/failure/types.ts
var FAILURE_CLASSES = ["transient", "rate-limit", "quota-window", "balance", "permanent"];

// src/config/notify-targets.ts
import { z } from "zod";

// src/config/notify-services.ts
var FORMAT_NAMES = ["json", "ntfy", "slack", "feishu", "dingtalk", "wecom"];
var SERVICES = [
  { name: "ntfy", address: /^ntfy\.sh\//, format: "ntfy" },
  { name: "Slack", address: /^hooks\.slack\.com\/services\//, format: "slack" },
  { name: "Feishu", address: /^open\.(feishu\.cn|larksuite\.com)\/open-apis\/bot\/v2\/hook\//, format: "feishu" },
  { name: "DingTalk", address: /^oapi\.dingtalk\.(com|io)\/robot\/send\b/, format: "dingtalk" },
  { name: "WeCom", address: /^qyapi\.weixin\.qq\.com\/cgi-bin\/webhook\/send\b/, format: "wecom" },
  { name: "Teams", address: /^[^/]+\.(logic\.azure|api\.powerplatform)\.com\/([^?]*\/)?workflows\// },
  { name: "Bark", address: /^api\.day\.app\// },
  // With /slack after the token, Discord answers as Slack does.
  { name: "Discord", address: /^(\w+\.)?discord(app)?\.com\/api\/(v\d+\/)?webhooks\/(?![^?]*\/slack\b)/ },
  { name: "Telegram", address: /^api\.telegram\.org\/bot/, isWorthTrying: true },
  { name: "ServerChan", address: /^(sctapi\.ftqq|[^/]+\.push\.ft07)\.com\//, isWorthTrying: true },
  { name: "Gotify", address: /^[^?]+\/message\?(.*&)?token=/, isWorthTrying: true }
];
function serviceAt(url) {
  if (url === void 0 || !URL.canParse(url)) return void 0;
  const { hostname, pathname, search } = new URL(url);
  const written = hostname.replace(/\.$/, "") + pathname + search;
  return SERVICES.find(({ address }) => address.test(written));
}

// src/config/notify-targets.ts
var NOTIFY_EVENTS = ["needs-you", "finished", "waiting", "switched", "resumed"];
var TAKES_NO_SECRET = ["slack", "wecom"];
var MOST = { address: 4e3, secret: 8e3, variable: 200, commandParts: 200, commandLength: 32e3 };
var formatOf = ({ url, format }) => format ?? serviceAt(url)?.format ?? "json";
function whyNoSecret(format) {
  if (!TAKES_NO_SECRET.includes(format)) return void 0;
  return `${format} has no use for a secret, as its address is the credential, so remove it`;
}
var addressSchema = z.url({ protocol: /^https?$/, error: "expected an address that starts with http:// or https://", abort: true }).max(MOST.address, atMost(MOST.address, "characters")).refine((address) => {
  const { username, password } = new URL(address);
  return username === "" && password === "";
}, "expected an address with no user or password in it; put a token in secret");
var secretSchema = z.string("expected text that is not blank").trim().min(1).max(MOST.secret, atMost(MOST.secret, "characters"));
var variable = z.string("expected the name of an environment variable, with no $").max(MOST.variable, atMost(MOST.variable, "characters")).regex(/^[a-z_]\w*$/i);
var COMMAND = "expected a list of a program and its arguments, each as text";
var fields = {
  url: addressSchema.optional(),
  urlEnv: variable.optional(),
  command: z.array(z.string(COMMAND), COMMAND).max(MOST.commandParts, atMost(MOST.commandParts, "entries")).refine((parts) => parts.join("").length <= MOST.commandLength, atMost(MOST.commandLength, "characters in all")).refine(([program]) => !!program?.trim(), COMMAND).optional(),
  format: oneOf(FORMAT_NAMES).optional(),
  secret: secretSchema.optional(),
  secretEnv: variable.optional(),
  events: listOf(oneOf(NOTIFY_EVENTS)).default(NOTIFY_EVENTS.filter((event) => event !== "resumed"))
};
var targetSchema = z.strictObject(fields, {
  // An unknown key is not named: with no space after the colon, YAML makes the address a part of the key.
  error: ({ code }) => `${code === "unrecognized_keys" ? "unknown key, expected only" : "expected a map with"} ${Object.keys(fields).join(", ")}`
}).superRefine(({ url, urlEnv, command, format, secret, secretEnv }, context) => {
  const places = [url, urlEnv, command].filter((place) => place !== void 0).length;
  const secrets = [secret, secretEnv].filter((given) => given !== void 0).length;
  if (places !== 1) context.addIssue("expected exactly one of url, urlEnv and command");
  if (secrets > 1) context.addIssue("expected secret or secretEnv, not both");
  if (command && (format ?? "json") !== "json") context.addIssue("a command is always given json, so remove format");
  if (command && secrets > 0) context.addIssue("a command has no use for a secret, so remove it");
  const noSecret = secrets > 0 && whyNoSecret(formatOf({ url, format }));
  if (noSecret) context.addIssue(noSecret);
});
function labelOf(target) {
  if (target.command) return "command";
  return (target.url ?? target.format) === void 0 ? "webhook" : formatOf(target);
}

// src/core/settings.ts
var SECOND = 1e3;
var MINUTE = 60 * SECOND;
var HOUR = 60 * MINUTE;
var DAY = 24 * HOUR;
var NO_TARGET = "session-00000000-0000-0000-0000-000000000000";
function mayMeanOff(mistake) {
  const { value } = mistake;
  const [key = "", ...inner] = namesIn(mistake);
  if (inner.length > 0) return false;
  if (key === "config" && isRecord(value)) return Object.entries(value).some(saysOff);
  return saysOff([key, value]);
}
function saysOff([written, value]) {
  const [key = "", joined] = written.split(/[:：]/);
  const given = flag.safeParse(joined ?? value).data;
  return isOneSlipApart(key, "disabled") ? given !== false : isOneSlipApart(key, "enabled") && given !== true;
}
var failureRule = z2.strictObject({ match: words, class: oneOf(FAILURE_CLASSES) }, "expected { match, class }");
var settingsSchema = z2.object({
  enabled: cautiousSwitch(flag.default(true), { cautious: false, mayBeMeant: mayMeanOff }),
  targetSessionId: identifier("expected a session id").transform((id) => id === NO_TARGET || id === "" ? void 0 : id).optional(),
  scanMode: cautiousSwitch(flag.default(true), { cautious: false }),
  scanWindowMs: duration().default(24 * HOUR),
  bootGraceMs: duration().default(Infinity),
  initialDelayMs: duration().default(0),
  pollIntervalMs: duration(10).default(5 * SECOND),
  promptText: words.default("\u7EE7\u7EED\uFF08\u81EA\u52A8\uFF09"),
  liveWatch: cautiousSwitch(flag.default(true), { cautious: false }),
  maxResumeAttempts: count(0).default(2),
  /** Unset, a queued message holds the work for `queueGraceMs`. */
  skipWhenInputPending: cautiousSwitch(flag.optional(), { cautious: true }),
  retryDelayMs: duration().default(3 * SECOND),
  maxWaitMs: duration().default(24 * HOUR),
  probeIntervalMs: duration().default(15 * SECOND),
  headless: z2.object({ maxWaitMs: duration().default(30 * MINUTE) }).prefault({}),
  neverProbe: listOf(identifier("expected the name of a provider")).default([]),
  maxResumesPerPrompt: count(0).default(20),
  restartLoopDecayMs: duration().default(10 * MINUTE),
  resumeSpacingMs: duration().default(250),
  queueGraceMs: duration().default(5 * MINUTE),
  maxTruncationResumes: count(0).default(3),
  nudge: z2.object({ emptyAnswer: flag.default(true), openTodos: flag.default(false), announcedStep: flag.default(false) }).prefault({}),
  loopBrake: flag.default(true),
  stallTimeoutMs: duration().default(15 * MINUTE),
  maxTokensPerPrompt: tokens.default(Infinity),
  fallback: z2.object({
    models: listOf(identifier("expected provider/model").regex(/^[^/]+\/./)).default([]),
    afterMs: duration().default(2 * MINUTE)
  }).prefault({}),
  notify: z2.object({
    to: listOf(targetSchema).default([]),
    afterMs: duration().default(MINUTE),
    includeText: flag.default(false),
    language: oneOf(LANGUAGES).optional()
  }).prefault({}),
  failureRules: listOf(failureRule).default([]),
  dryRun: cautiousSwitch(flag.default(false), { cautious: true }),
  restart: z2.object({
    drainTimeoutMs: duration(1).default(10 * MINUTE),
    exitCode: count(0, 255).default(75),
    allowTool: flag.default(false)
  }).prefault({})
});
var DEFAULT_SETTINGS = settingsSchema.parse({});
var horizonMs = (settings) => settings.scanWindowMs + settings.maxWaitMs;

export {
  LANGUAGES,
  translator,
  FORMAT_NAMES,
  serviceAt,
  NOTIFY_EVENTS,
  TAKES_NO_SECRET,
  formatOf,
  whyNoSecret,
  addressSchema,
  secretSchema,
  targetSchema,
  labelOf,
  SECOND,
  MINUTE,
  HOUR,
  DAY,
  settingsSchema,
  DEFAULT_SETTINGS,
  horizonMs
};
