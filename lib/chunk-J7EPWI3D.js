import {
  cautiousSwitch
} from "./chunk-WC3IDWLI.js";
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
} from "./chunk-EH7HFL5E.js";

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

// src/words/sending.ts
var sendingEn = {
  "send.no-answer": "no answer in time",
  "send.refused": "connection refused",
  "send.cut": "the connection was cut",
  "send.no-host": "host not found",
  "send.no-lookup": "the host name could not be looked up",
  "send.timed-out": "the connection timed out",
  "send.blocked-port": "Node.js sends no request to the port in this address, so give the server another port",
  "send.not-sent": "the request could not be sent",
  "send.with-code": "{cause} ({code})",
  "send.status": "HTTP {status}",
  "send.status-code": "HTTP {status}, code {code}",
  "send.with-words": "{cause}: {words}",
  "send.redirect": "HTTP {status}: a redirect, which is not followed",
  "send.no-receipt": "HTTP {status}, but not this service's answer: check the address and format",
  "send.unset": "the variable that {key} names is not set",
  "send.bad-address": "the variable that urlEnv names is wrong: expected an address with http:// or https://, no user or password, and at most {most} characters",
  "send.long-secret": "the variable that secretEnv names is wrong: expected at most {most} characters",
  "send.bad-token": "the secret has a character that a token cannot have",
  "send.no-secret": "{format} has no use for a secret, as its address is the credential, so remove it",
  "send.bad-topic": "the address must end in a topic of 1 to 64 characters from A-Z, a-z, 0-9, - and _, with no / after it",
  "send.topic-slash": "a topic cannot have a / in it, so the message went to the topic before the /",
  "send.no-chat": "Telegram's address must end in /sendMessage?chat_id= and the id of your chat",
  "send.no-program": "program not found",
  "send.no-permission": "no permission to run the program",
  "send.not-started": "the program could not be started",
  "send.keeper-killed": "the program was ended, because the process that watched it was killed",
  "send.signal": "the program was ended by {signal}",
  "send.exit-code": "the program ended with exit code {code}",
  "send.down.not-ntfy": "only ntfy can send the event down, so remove it from events, or use notify.heartbeatUrl",
  "send.down.old-server": "the event down needs ntfy 2.16 or later, and an address that ends in the topic",
  "send.down.quota": "little of today's ntfy quota is left, so the down alarm is off until there is more",
  "send.down.unsaved": "the down alarm is not set while own state cannot be saved",
  "down.heading": "DSH on {machine} has gone silent",
  "down.text": "A job was open in the profile {profile}, and there has been no sign of life for {minutes} minutes. Check that the machine is on, awake and online, and that DSH is running."
};
var sendingZh = {
  "send.no-answer": "\u672A\u80FD\u53CA\u65F6\u5F97\u5230\u56DE\u5E94",
  "send.refused": "\u8FDE\u63A5\u88AB\u62D2\u7EDD",
  "send.cut": "\u8FDE\u63A5\u88AB\u4E2D\u65AD",
  "send.no-host": "\u627E\u4E0D\u5230\u4E3B\u673A",
  "send.no-lookup": "\u65E0\u6CD5\u89E3\u6790\u4E3B\u673A\u540D",
  "send.timed-out": "\u8FDE\u63A5\u8D85\u65F6",
  "send.blocked-port": "Node.js \u4E0D\u4F1A\u5411\u5730\u5740\u4E2D\u7684\u8FD9\u4E2A\u7AEF\u53E3\u53D1\u9001\u8BF7\u6C42\uFF0C\u8BF7\u7ED9\u670D\u52A1\u5668\u6362\u4E00\u4E2A\u7AEF\u53E3",
  "send.not-sent": "\u8BF7\u6C42\u672A\u80FD\u53D1\u51FA",
  "send.with-code": "{cause}\uFF08{code}\uFF09",
  "send.status": "HTTP {status}",
  "send.status-code": "HTTP {status}\uFF0C\u9519\u8BEF\u7801 {code}",
  "send.with-words": "{cause}\uFF1A{words}",
  "send.redirect": "HTTP {status}\uFF1A\u5BF9\u65B9\u8981\u6C42\u91CD\u5B9A\u5411\uFF0C\u63D2\u4EF6\u4E0D\u4F1A\u8DDF\u968F",
  "send.no-receipt": "HTTP {status}\uFF0C\u4F46\u56DE\u5E94\u4E0D\u50CF\u6765\u81EA\u8FD9\u4E2A\u670D\u52A1\uFF1A\u8BF7\u68C0\u67E5\u5730\u5740\u548C\u683C\u5F0F",
  "send.unset": "{key} \u6307\u5B9A\u7684\u73AF\u5883\u53D8\u91CF\u6CA1\u6709\u8BBE\u7F6E",
  "send.bad-address": "urlEnv \u6307\u5B9A\u7684\u73AF\u5883\u53D8\u91CF\u6709\u8BEF\uFF1A\u5730\u5740\u5E94\u4EE5 http:// \u6216 https:// \u5F00\u5934\uFF0C\u4E0D\u542B\u7528\u6237\u540D\u548C\u5BC6\u7801\uFF0C\u4E14\u4E0D\u8D85\u8FC7 {most} \u4E2A\u5B57\u7B26",
  "send.long-secret": "secretEnv \u6307\u5B9A\u7684\u73AF\u5883\u53D8\u91CF\u6709\u8BEF\uFF1A\u4E0D\u80FD\u8D85\u8FC7 {most} \u4E2A\u5B57\u7B26",
  "send.bad-token": "\u5BC6\u94A5\u91CC\u6709\u4EE4\u724C\u4E0D\u80FD\u5305\u542B\u7684\u5B57\u7B26",
  "send.no-secret": "{format} \u7684\u5730\u5740\u672C\u8EAB\u5C31\u662F\u51ED\u636E\uFF0C\u4E0D\u9700\u8981\u5BC6\u94A5\uFF0C\u8BF7\u5220\u9664\u5BC6\u94A5",
  "send.bad-topic": "\u5730\u5740\u5FC5\u987B\u4EE5\u4E3B\u9898\u540D\u7ED3\u5C3E\uFF1A1 \u5230 64 \u4E2A\u5B57\u7B26\uFF0C\u53EA\u80FD\u7528 A-Z\u3001a-z\u30010-9\u3001- \u548C _\uFF0C\u540E\u9762\u4E0D\u80FD\u6709 /",
  "send.topic-slash": "\u4E3B\u9898\u540D\u4E0D\u80FD\u5305\u542B /\uFF0C\u6D88\u606F\u53D1\u5230\u4E86 / \u4E4B\u524D\u7684\u90A3\u4E2A\u4E3B\u9898",
  "send.no-chat": "Telegram \u7684\u5730\u5740\u5FC5\u987B\u4EE5 /sendMessage?chat_id= \u52A0\u4E0A\u4F60\u7684\u804A\u5929 ID \u7ED3\u5C3E",
  "send.no-program": "\u627E\u4E0D\u5230\u7A0B\u5E8F",
  "send.no-permission": "\u6CA1\u6709\u8FD0\u884C\u8BE5\u7A0B\u5E8F\u7684\u6743\u9650",
  "send.not-started": "\u7A0B\u5E8F\u672A\u80FD\u542F\u52A8",
  "send.keeper-killed": "\u770B\u7BA1\u7A0B\u5E8F\u7684\u8FDB\u7A0B\u88AB\u7EC8\u6B62\uFF0C\u7A0B\u5E8F\u4E5F\u968F\u4E4B\u7ED3\u675F",
  "send.signal": "\u7A0B\u5E8F\u88AB {signal} \u7EC8\u6B62",
  "send.exit-code": "\u7A0B\u5E8F\u4EE5\u9000\u51FA\u7801 {code} \u7ED3\u675F",
  "send.down.not-ntfy": "\u53EA\u6709 ntfy \u80FD\u53D1\u9001 down \u4E8B\u4EF6\uFF0C\u8BF7\u628A\u5B83\u4ECE events \u4E2D\u5220\u9664\uFF0C\u6216\u6539\u7528 notify.heartbeatUrl",
  "send.down.old-server": "down \u4E8B\u4EF6\u9700\u8981 ntfy 2.16 \u6216\u66F4\u65B0\u7684\u7248\u672C\uFF0C\u4E14\u5730\u5740\u4EE5\u4E3B\u9898\u540D\u7ED3\u5C3E",
  "send.down.quota": "\u4ECA\u5929\u7684 ntfy \u989D\u5EA6\u6240\u5269\u4E0D\u591A\uFF0C\u5931\u8054\u8B66\u62A5\u6682\u505C\uFF0C\u7B49\u989D\u5EA6\u6062\u590D\u540E\u518D\u5F00\u542F",
  "send.down.unsaved": "\u63D2\u4EF6\u81EA\u8EAB\u7684\u72B6\u6001\u65E0\u6CD5\u4FDD\u5B58\uFF0C\u6682\u4E0D\u8BBE\u7F6E\u5931\u8054\u8B66\u62A5",
  "down.heading": "{machine} \u4E0A\u7684 DSH \u5931\u8054\u4E86",
  "down.text": "profile {profile} \u4E2D\u8FD8\u6709\u4EFB\u52A1\u6CA1\u7ED3\u675F\uFF0C\u4F46\u5DF2\u7ECF {minutes} \u5206\u949F\u6CA1\u6709\u97F3\u8BAF\u3002\u8BF7\u786E\u8BA4\u8FD9\u53F0\u673A\u5668\u5DF2\u5F00\u673A\u3001\u6CA1\u6709\u4F11\u7720\u3001\u7F51\u7EDC\u6B63\u5E38\uFF0C\u5E76\u4E14 DSH \u6B63\u5728\u8FD0\u884C\u3002"
};

// src/config/notify-services.ts
var FORMAT_NAMES = [
  "json",
  "ntfy",
  "slack",
  "feishu",
  "dingtalk",
  "wecom",
  "discord",
  "telegram",
  "teams",
  "bark",
  "gotify",
  "serverchan"
];
var ADDRESSES = [
  ["ntfy", /^ntfy\.sh\//],
  ["slack", /^hooks\.slack\.com\/services\//],
  ["feishu", /^open\.(feishu\.cn|larksuite\.com)\/open-apis\/bot\/v2\/hook\//],
  ["dingtalk", /^oapi\.dingtalk\.(com|io)\/robot\/send\b/],
  ["wecom", /^qyapi\.weixin\.qq\.com\/cgi-bin\/webhook\/send\b/],
  // With /slack after the token, Discord answers as Slack does.
  ["discord", /^(\w+\.)?discord(app)?\.com\/api\/(v\d+\/)?webhooks\/(?![^?]*\/slack\b)/],
  ["telegram", /^api\.telegram\.org\/bot/],
  ["teams", /^[^/]+\.(logic\.azure|api\.powerplatform)\.com\/([^?]*\/)?workflows\//],
  ["bark", /^api\.day\.app\//],
  ["serverchan", /^(sctapi\.ftqq|[^/]+\.push\.ft07)\.com\//],
  ["gotify", /^[^?]+\/message\?(.*&)?token=/]
];
function formatAt(url) {
  if (url === void 0 || !URL.canParse(url)) return void 0;
  const { hostname, pathname, search } = new URL(url);
  const written = hostname.replace(/\.$/, "") + pathname + search;
  return ADDRESSES.find(([, address]) => address.test(written))?.[0];
}

// src/config/notify-targets.ts
var NOTIFY_EVENTS = ["needs-you", "finished", "waiting", "switched", "resumed"];
var TARGET_EVENTS = [...NOTIFY_EVENTS, "down"];
var REFUSES_SECRET = ["slack", "wecom"];
var TAKES_NO_SECRET = [
  ...REFUSES_SECRET,
  "discord",
  "telegram",
  "teams",
  "bark",
  "serverchan"
];
var MOST = { address: 4e3, secret: 8e3, variable: 200, commandParts: 200, commandLength: 32e3 };
var formatOf = ({ url, format }) => format ?? formatAt(url) ?? "json";
var addressSchema = z.url({ protocol: /^https?$/, error: "expected an address that starts with http:// or https://", abort: true }).max(MOST.address, atMost(MOST.address, "characters")).refine((address) => {
  const { username, password } = new URL(address);
  return username === "" && password === "";
}, "expected an address with no user or password in it; put a token in secret");
var linkBaseSchema = addressSchema.transform((address) => address.replace(/[?#].*/s, ""));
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
  events: listOf(oneOf(TARGET_EVENTS)).default(NOTIFY_EVENTS.filter((event) => event !== "resumed"))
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
  const used = formatOf({ url, format });
  if (secrets > 0 && REFUSES_SECRET.includes(used))
    context.addIssue(translator(sendingEn)("send.no-secret", { format: used }));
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
    longJobMs: duration().default(10 * MINUTE),
    linkBase: linkBaseSchema.optional(),
    heartbeatUrl: addressSchema.optional(),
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
  sendingEn,
  sendingZh,
  LANGUAGES,
  translator,
  FORMAT_NAMES,
  NOTIFY_EVENTS,
  REFUSES_SECRET,
  TAKES_NO_SECRET,
  MOST,
  formatOf,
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
