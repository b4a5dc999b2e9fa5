import {
  MAX_DEPTH,
  MAX_TEXT_LENGTH,
  oneLine,
  readEvidence
} from "./chunk-TNXVC7GG.js";
import {
  __export
} from "./chunk-MLKGABMK.js";

// src/core/failure/clues.ts
function says(...patterns) {
  return ({ words }) => patterns.some((pattern) => pattern.test(words));
}
function code(pattern) {
  return ({ codes }) => codes.some((value) => pattern.test(value));
}
function status(pattern) {
  return (clues) => pattern.test(String(clues.status));
}
function not(test) {
  return (clues) => !test(clues);
}
function either(...tests) {
  return (clues) => tests.some((test) => test(clues));
}
function all(...tests) {
  return (clues) => tests.every((test) => test(clues));
}
function toWords(text) {
  return text.replace(/^code: (?:RATE_LIMIT|QUOTA|TIMEOUT|INVALID_REQUEST)$|https?:\/\/[!#-~]+/gm, "").replace(/([a-z])([A-Z])/g, "$1 $2").replace(/(?:[_ -]|\.(?=\w))+/g, " ").toLowerCase();
}

// src/core/failure/wordings.ts
var wordings_exports = {};
__export(wordings_exports, {
  ALLOWANCE: () => ALLOWANCE,
  ASKS_FOR_MONEY: () => ASKS_FOR_MONEY,
  ATTACHMENT_TOO_LARGE: () => ATTACHMENT_TOO_LARGE,
  BAD_KEY: () => BAD_KEY,
  BILLING: () => BILLING,
  BLAMES_REQUEST: () => BLAMES_REQUEST,
  BLOCKED: () => BLOCKED,
  BROKEN_MODEL: () => BROKEN_MODEL,
  BROKEN_SETUP: () => BROKEN_SETUP,
  BROKEN_STREAM: () => BROKEN_STREAM,
  CHALLENGE: () => CHALLENGE,
  CONTEXT_OVERFLOW: () => CONTEXT_OVERFLOW,
  CREDIT_SPENT: () => CREDIT_SPENT,
  HINTS_AT_MONEY: () => HINTS_AT_MONEY,
  INVALID: () => INVALID,
  LONG_WINDOW: () => LONG_WINDOW,
  MALFORMED: () => MALFORMED,
  MAY_BE_REFUSED: () => MAY_BE_REFUSED,
  NEEDS_PAYMENT: () => NEEDS_PAYMENT,
  NEGATED_LIMIT: () => NEGATED_LIMIT,
  NETWORK: () => NETWORK,
  NOT_JSON: () => NOT_JSON,
  NOT_YET: () => NOT_YET,
  NO_ACCESS: () => NO_ACCESS,
  NO_ROOM: () => NO_ROOM,
  NO_SUCH_MODEL: () => NO_SUCH_MODEL,
  OUTAGE: () => OUTAGE,
  QUOTA: () => QUOTA,
  QUOTED_ANSWER: () => QUOTED_ANSWER,
  RATE_LIMITED: () => RATE_LIMITED,
  REFUSED: () => REFUSED,
  RETRY_ADVICE: () => RETRY_ADVICE,
  SHORT_WINDOW: () => SHORT_WINDOW,
  TOO_LARGE: () => TOO_LARGE,
  UPSELL: () => UPSELL,
  ZERO_RESET: () => ZERO_RESET
});
var anyOf = (...patterns) => new RegExp(patterns.join("|").replaceAll("~", "[^.\u3002\\n]{0,40}"));
var IS = "(?: is| are| was| has| has been| have been)?";
var USED_UP = "(?:exhausted|depleted|used up|run out|spent)";
var USED_UP_ZH = "(?:\u4E0D\u8DB3|\u4E0D\u591F|\u7528[\u5C3D\u5B8C]|\u8017\u5C3D)";
var MONEY = "(?:payment|subscription|credits?|funds|money|billing|card|purchase|paid (?:plan|account|tier))";
var BACKEND = "(?:channel|upstream|backend|provider|account|worker|instance|node|server|deployment)";
var PART = "(?:param(?:eter)?|argument|field|property|schema|value|variant|tool|role|image|messages|signature)";
var CONTEXT_OVERFLOW = anyOf(
  `(?:prompt|input|messages|conversation|context)${IS} too (?:large|long|big)`,
  "context (?:length|window|size|limit)~(?:exceed|overflow|too |is \\d)|context overflow",
  "(?:exceed|maximum|(?:long|great|larg)er than|less than)~(?:context (?:length|window|size|limit)|(?:model|input|prompt|seq(?:uence)?) len)",
  "(?:input|prompt) token(?!~ per )~exceed~maximum|exceed~model token limit|(?:\u4E0A\u4E0B\u6587|\u8F93\u5165|\u63D0\u793A\u8BCD|prompt)~(?:\u8FC7\u957F|\u8D85\u957F|\u592A\u957F|\u957F\u5EA6\u8D85)|\u8D85[\u8FC7\u51FA]~\u4E0A\u4E0B\u6587"
);
var ATTACHMENT_TOO_LARGE = anyOf(
  `\\b(?:image|file|attachment|pdf|upload)s?(?:(?: size)?${IS} too (?:large|big)| (?:size|dimensions?)~exceed)|(?:\u56FE\u7247|\u6587\u4EF6|\u9644\u4EF6)~[\u8FC7\u592A]\u5927`
);
var TOO_LARGE = anyOf(
  `${CONTEXT_OVERFLOW.source}|${ATTACHMENT_TOO_LARGE.source}`,
  `(?:request|payload|entity|message|body)${IS} too (?:large|long|big)|, limit: 0,|\u8D85[\u8FC7\u51FA]~\u6700\u5927\u957F\u5EA6|\u957F\u5EA6\u8D85`
);
var BAD_KEY = anyOf(
  "(?:invalid|incorrect|missing|expired|revoked|wrong|\\bno) (?:x )?(?:api ?key|(?:access|bearer|auth|refresh) token|credentials?|grant)(?!s? available)",
  `(?:api ?key|\\btoken|credentials?)${IS} (?:invalid|not valid|expired|revoked|disabled)|api ?key${IS} (?:missing|required)`,
  "authentication (?:error|fail)|unauthenticated|not (?:logged|signed) in|(?:log|sign) ?in again",
  "\u65E0\u6548\u7684?(?:\u4EE4\u724C|\u5BC6\u94A5| ?api ?key)|(?:\u4EE4\u724C|\u5BC6\u94A5|api ?key ?)\u5DF2?(?:\u65E0\u6548|\u8FC7\u671F|\u9519\u8BEF|\u7981\u7528)|(?:\u9274\u6743|\u8BA4\u8BC1|\u8EAB\u4EFD\u9A8C\u8BC1)\u5931\u8D25"
);
var NO_ACCESS = anyOf(
  BAD_KEY.source,
  `unauthorized|not authorized|(?:access|permission)${IS} denied|\u65E0\u6743|\u6CA1\u6709~\u6743\u9650|\u5C01\u7981`,
  `(?:account|organization|user|project)${IS} (?:banned|suspended|deactivated|disabled|terminated)|(?:\u8D26[\u6237\u53F7]|\u7528\u6237)\u5DF2?\u88AB?(?:\u7981\u7528|\u9501\u5B9A|\u51BB\u7ED3)`
);
var MAY_BE_REFUSED = anyOf(
  "flagged|moderat(?:ion|ed)|guardrail|violat~(?:polic|terms|guideline)|polic~violat|\\brefusal",
  "(?:model|assistant) (?:has )?(?:refused|declined)|refused to (?:complete|answer|respond)|responsible ai"
);
var REFUSED = anyOf(
  "content (?:filter|policy|moderation|management|exists risk)|(?<!fair )(?:usage|safety) polic|data inspection",
  "(?:inappropriate|sensitive|unsafe|prohibited) (?:content|words)|(?:input|output)~sensitive|safety (?:system|filter)",
  "(?:country|region|location|territory)~not supported|unsupported (?:country|region)|in your (?:country|region)",
  "\u654F\u611F|\u8FDD\u89C4|\u4E0D\u5B89\u5168|\u4E0D\u5408\u89C4|\u5185\u5BB9\u5BA1\u6838"
);
var NO_SUCH_MODEL = anyOf(
  "\\bmodel\\b[^\\n]{0,60}(?:not found|not exist|decommissioned|deprecated|retired|end of life)",
  "(?:unknown|invalid|no such) model|\u6A21\u578B~(?:\u4E0D\u5B58\u5728|\u5DF2\u4E0B\u7EBF|\u672A\u914D\u7F6E)"
);
var MALFORMED = anyOf(
  "unsupported|not supported|(?:not|n['\u2019]t) support\\b|not implemented|only supports?\\b|extra inputs|param(?:eter)?s? error",
  `\\b(?:invalid|unknown|unrecognized|missing|bad|illegal|duplicate) (?:required |request |\`)?${PART}`,
  `\\b${PART}(?:s?\\b~\\b(?:(?:must|should) (?:not )?(?:be|have|contain|match)|cannot be (?:empty|null)|not valid|out of range)|s?['"\`]?${IS} (?:invalid|incorrect|required|missing|not allowed))`,
  "validation (?:exception|errors? for)|must (?:be (?:an? |one of|at (?:least|most)|below|above|less|greater|followed|between|passed)|alternate)|roles? must",
  "\\btool (?:calls?|use|results?|outputs?)\\b~(?:without|but |not found|missing)|no tool (?:call|output)",
  "(?:fail|unable|cannot|could not)~(?:parse|decode|deserialize|unmarshal|convert) (?:the )?(?:request|image|json body)|convert request fail",
  "\u4E0D\u652F\u6301|(?:\u53C2\u6570|\u5B57\u6BB5|\u8BF7\u6C42\u4F53|\u8BF7\u6C42\u683C\u5F0F|\u6D88\u606F\u683C\u5F0F)~(?:\u9519\u8BEF|\u6709\u8BEF|\u975E\u6CD5|\u65E0\u6548|\u4E0D\u5408\u6CD5|\u4E0D\u6B63\u786E|\u7F3A\u5931|\u5FC5\u987B)|(?:\u65E0\u6548|\u975E\u6CD5|\u7F3A\u5C11)[^\uFF0C\u3002\\n]{0,6}(?:\u53C2\u6570|\u5B57\u6BB5)|\u4E0D\u80FD\u4E3A\u7A7A"
);
var BROKEN_SETUP = anyOf(
  "self signed cert|unable to (?:verify the first|get local issuer)|cert(?:ificate)? (?:has expired|verify failed)",
  "invalid url|requires more~memory|not (?:registered|configured)|requires (?:the )?\\S{1,30} flag|\\b(?:price|ratio)\\b~not set"
);
var NEEDS_PAYMENT = anyOf(
  "(?:insufficient|not enough|negative|low) (?:[a-z]{1,10} )?(?:balance|funds)\\b|requires more credits|all available credits",
  `(?:balance|funds|wallet)${IS} (?:too low|insufficient|not enough|not sufficient|negative|empty|${USED_UP})`,
  "overdue|arrear|unpaid|past due|(?:plan|subscription|trial|package)~\\b(?:expired|ended|lapsed)",
  `\u4F59\u989D~${USED_UP_ZH}|\u6B20\u8D39|\u9884\u6263\u8D39|(?:\u5957\u9910|\u8BA2\u9605|\u8D44\u6E90\u5305)~\u5DF2[\u5230\u8FC7]\u671F`
);
var CREDIT_SPENT = anyOf(
  `(?:insufficient|not enough|no|out of)(?: [a-z]{1,10})? credits?|credits?${IS} (?:insufficient|too low|${USED_UP})|(?:used|spent) (?:up )?all~credits`,
  `free (?:allocated quota|quota|trial|tier of)~(?:${USED_UP}|exceeded)|insufficient user quota|(?:user|token) quota is (?:not enough|exhausted)`,
  `(?:\u7528\u6237|\u4EE4\u724C|\u8D26[\u6237\u53F7]|\u514D\u8D39)\u989D\u5EA6\u5DF2?${USED_UP_ZH}|(?:\u79EF\u5206|\u70B9\u6570|\u8D44\u6E90\u5305)\u5DF2?${USED_UP_ZH}`
);
var ASKS_FOR_MONEY = anyOf(
  `(?:requires?|needs?|only (?:available )?(?:to|for|on|with)|\\bno|without) (?:an? )?(?:active |valid |usage )?(?:${MONEY}|paid|paying)\\b`,
  `${MONEY}${IS} (?:required|needed|failed|declined|inactive|not (?:active|enabled))|no active plan|(?:extra|prepaid) usage`,
  `\\b(?:add|buy|purchase|renew|pay|settle|make|complete|enable|outstanding) (?:\\w{1,12} ){0,2}(?:${MONEY}|bill|invoice)\\b`,
  "\\b(?:buy|purchase|renew) (?:\\w{1,12} ){0,2}(?:plan|package|pack|tokens|usage)\\b|\\btop ?up|recharge",
  "\\b(?:pay|subscribe|upgrade (?:your (?:plan|account|subscription)|to (?:a paid|pro|plus|premium)))\\b~(?:to (?:continue|proceed|resume|use|access)|keep (?:going|using))",
  "\u5145\u503C|\u7EED[\u8D39\u8BA2]|\u8BF7\u5148?(?:\u8D2D\u4E70|\u4ED8\u8D39|\u4ED8\u6B3E|\u7F34\u8D39)|\u9700\u8981?(?:\u4ED8\u8D39|\u8D2D\u4E70|\u8BA2\u9605)|\u4EC5\u9650\u4ED8\u8D39"
);
var LONG_WINDOW = anyOf(
  "(?:per|this|each|for the) (?:\\d{1,2} )?(?:hour|day|week|month)|\\b[rt]p[dh]\\b|\\d ?/ ?(?:hour|day|week|month)",
  "\\b(?:hour(?:ly|s)?|daily|day|week(?:ly)?|month(?:ly)?|\\d{1,2}[hd])\\b (?:\\w{1,12} ){0,3}(?:limit|quota|allowance|allocation|cap\\b|budget|credits|usage|count\\b)",
  "today['\u2019]s~(?:limit|quota)|(?:limit|quota)~today|again tomorrow|billing (?:cycle|period)|rolling~window",
  "resets? (?:in|after) \\d{1,3} ?(?:h|d)",
  "(?:\u6BCF|[\u4ECA\u672C\u5F53\u5355])(?:\u5C0F\u65F6|[\u65E5\u5929\u5468\u6708])~(?:\u9650|\u989D|\u6B21|\u7528[\u5C3D\u5B8C])|(?:\u5C0F\u65F6|[\u65E5\u5468\u6708])\u5185?\u7684?(?:\u4F7F\u7528|\u7528\u91CF|\u8C03\u7528|\u8BF7\u6C42)?\u91CF?(?:\u4E0A\u9650|\u9650[\u989D\u5236]|\u989D\u5EA6|\u914D\u989D)|\u660E[\u5929\u65E5]~\u8BD5"
);
var SHORT_WINDOW = anyOf(
  "per (?:\\d{1,2} )?(?:sec(?:ond)?|min(?:ute)?)s?\\b|\\b(?:[io]?tpm|rpm|rps|qps|qpm)\\b|\\b429001\\b",
  "concurren~(?:limit|quota|exceed|reached)|(?:many|max|high|limit|exceed)~concurren|\u6BCF(?:\u79D2|\u5206\u949F)|\u5206\u949F\u5185\u6700\u591A|\u5E76\u53D1"
);
var ALLOWANCE = anyOf(
  "(?:usage|session) (?:limit|cap)|(?:hit|reached) your limit|(?:quota|allowance|usage|credits)[^\\n]{0,60}(?:reset|refresh|renew)",
  "(?:\u4F7F\u7528|\u7528\u91CF)\u4E0A\u9650|(?:\u989D\u5EA6|\u9650\u989D|\u914D\u989D)[^\\n]{0,40}(?:\u91CD\u7F6E|\u6062\u590D|\u5237\u65B0)"
);
var RATE_LIMITED = anyOf(
  "rate ?limit|request limit|limiting requests|too many requests|throttl|resource (?:has been )?exhausted",
  "slow down|too (?:frequent|quickly|fast)|\u9650\u6D41|\u9650\u901F|\u9891\u7E41|\u9891\u7387|\u901F\u7387|\u6D41\u91CF\u9650\u5236|\u8BF7\u6C42\u8FC7[\u591A\u5FEB]|\u8BF7\u6C42\u6570\u9650\u5236"
);
var BILLING = anyOf(
  `billing|(?:spend(?:ing)?|budget|credit|key) (?:limit|cap)|budget${IS} exceeded|(?:exceeded|out of) budget|\u989D\u5EA6~${USED_UP_ZH}`
);
var QUOTA = anyOf(`quota~(?:exceeded|${USED_UP})|(?:exceeded|insufficient|out of)~quota`);
var HINTS_AT_MONEY = anyOf(
  `quota|budget|top ?up|\\b(?:${MONEY}|plans?|balance|pay|paid|spending)\\b|\u4F59\u989D|\u989D\u5EA6|\u914D\u989D|\u5957\u9910|\u5145\u503C|[\u4ED8\u7EED]\u8D39|\u8BA2\u9605|\u79EF\u5206`
);
var NO_ROOM = anyOf(
  `\\bno (?:(?:[a-z]{1,12} )?(?:available|free|healthy|idle|usable) ${BACKEND}|${BACKEND}s?~\\b(?:available|free)\\b)`,
  "(?:service|server|temporarily|upstream|backend) (?:is )?(?:unavailable|down\\b)|bad gateway|gateway time|no healthy|degraded|unhealthy",
  `(?:service|server|system|model|upstream|channel)s?${IS} (?:too |currently )?busy`,
  "overload|(?:at|over|no|insufficient) capacity|high (?:demand|load|traffic)|(?:is|still) loading|maintenance",
  "(?:\u65E0|\u6CA1\u6709)(?:\u53EF\u7528|\u7A7A\u95F2)\u7684?(?:\u6E20\u9053|\u901A\u9053|\u8D26\u53F7|\u8282\u70B9)|\u6E20\u9053~\u4E0D\u53EF\u7528|\u6682\u65F6?\u4E0D\u53EF\u7528|\u7E41\u5FD9|\u8D1F\u8F7D|\u8FC7\u8F7D|\u62E5\u6324|\u7EF4\u62A4\u4E2D"
);
var OUTAGE = anyOf(
  NO_ROOM.source,
  "(?:internal|server|service|engine|unexpected|temporary|transient) (?:error|exception|failure|issue|problem)|server had an error",
  "(?:upstream|backend|server|worker|engine|inference)~(?:timed? ?out|crashed|unreachable|not respond)|connection (?:reset|refused|closed)",
  "(?:currently|provider|status:) (?:is )?unavailable|\\bbusy\\b|loading model|not ready|insufficient system resource",
  "(?:try|retry)(?: your request)?(?: again)? (?:later|shortly|in a (?:moment|few|little))",
  "(?:\u670D\u52A1\u5668?|\u670D\u52A1\u7AEF|\u7CFB\u7EDF|\u5185\u90E8|\u5F15\u64CE)(?:\u9519\u8BEF|\u5F02\u5E38|\u6545\u969C)|(?:\u4E0A\u6E38|\u670D\u52A1|\u63A8\u7406)~\u8D85\u65F6|\u7A0D[\u540E\u5019]\u518D?\u91CD?\u8BD5"
);
var RETRY_ADVICE = anyOf("(?:try|retry)~ (?:in|after) |please (?:retry|try again)|can retry|\u540E\u518D?\u91CD?\u8BD5|\u8BF7\u91CD\u8BD5");
var NETWORK = anyOf(
  "timed? ?out|deadline exceeded|fetch failed|failed to fetch|socket|network|premature|broken pipe|other side closed",
  "\\beof\\b|unexpected end of|: terminated|(?:cannot|could not|unable to|failed to) (?:connect|reach)|disconnected",
  "\\be(?:conn(?:reset|refused|aborted)|pipe|notfound|ai again|(?:host|net)unreach)\\b|goaway|rst stream",
  "(?:connection|stream)~(?:error|exception|reset|refused|closed|lost|fail|ended|abort|interrupt|terminated)",
  "provider returned error|error occurred while processing|(?:\u7F51\u7EDC|\u4E0A\u6E38)(?:\u9519\u8BEF|\u5F02\u5E38)|\u8D85\u65F6|\u8FDE\u63A5~(?:\u5931\u8D25|\u4E2D\u65AD|\u65AD\u5F00|\u91CD\u7F6E)|\u65E0\u6CD5\u8FDE\u63A5"
);
var BLAMES_REQUEST = anyOf("(?:invalid|bad|malformed) request|(?:\u65E0\u6548|\u975E\u6CD5)\u7684?\u8BF7\u6C42");
var INVALID = anyOf("invalid|bad request|malformed|forbidden|not allowed");
var BLOCKED = anyOf(
  "\\b(?:blocked|banned|firewall|flagged|moderation|country|region)\\b|\u62E6\u622A|\u5C01\u7981|\u5730\u533A|\u6E20\u9053~\u7981\u7528"
);
var NEGATED_LIMIT = anyOf(
  "(?:\\bnot|n['\u2019]t|\\bunrelated to|\\brather than|\\bnothing to do with) (?:(?:yet )?(?:reached|hit|exceeded) |because of |(?:due|related) to |caused by |affect |count(?:ed)? (?:against|towards?) )?(?:your|an?|the|any) (?:\\w{1,12} ){0,3}(?:limit|quota|allowance|cap\\b)",
  "(?:\u5E76\u975E|\u4E0D\u662F|\u800C\u975E|\u672A\u8FBE\u5230?)[^\uFF0C\u3002\\n]{0,12}(?:\u4E0A\u9650|\u9650[\u989D\u5236]|\u989D\u5EA6|\u914D\u989D)"
);
var REST_OF_OFFER = "(?:(?! or )[^.\u3002\\n,\uFF0C;\uFF1B:\u6216]|,(?=\\d)){0,100}";
var UPSELL = anyOf(
  `\\b(?:upgrad(?:e|ing)|subscribe|top ?up|(?:add|buy|purchase) (?:\\S{1,10} ){0,3}credits?)\\b${REST_OF_OFFER}`,
  `\\b(?:to (?:unlock|raise|increase|lift)\\b|(?:paid|pro|higher) (?:plan|tier|account|user)s? (?:get|allow|offer|include))${REST_OF_OFFER}`,
  `(?:\u5145\u503C|\u5347\u7EA7|\u8BA2\u9605)[^\uFF0C\u3002\\n]{0,12}(?:\u89E3\u9501|\u63D0[\u5347\u9AD8]|\u53EF\u4EAB|\u83B7\u5F97)${REST_OF_OFFER}`
);
var ZERO_RESET = anyOf(
  "resets? (?:in|after) (?:0 ?[hm] ?){0,2}0(?: 0{1,3})? ?(?:m?s|secs?|seconds?)\\b|resets? in seconds: 0(?!\\d| \\d)",
  "(?<!\\d|[\u5206\u65F6\u949F] ?)0 ?\u79D2\u540E(?:\u91CD\u7F6E|\u6062\u590D|\u5237\u65B0)"
);
var BROKEN_MODEL = anyOf(
  "jinja|raise exception|template (?:syntax )?(?:error|exception)|(?:chat|prompt) template~(?:error|fail|raise|missing|invalid)",
  "(?:error|fail|unable|cannot|could not|couldn['\u2019]t)~(?:(?:render|apply|pars|execut)~|chat |prompt )template",
  "(?:(?:failed|unable) to|cannot|could not|can['\u2019]t|couldn['\u2019]t) load (?:the )?(?:model|weights)|error (?:while )?loading (?:the )?model",
  "\\bmodel\\b[^\\n]{0,60}(?:failed to load|(?:cannot|could not) be loaded)|model load(?:ing)? (?:fail|error)",
  "\u6A21\u578B\u52A0\u8F7D\u5931\u8D25|(?:\u65E0\u6CD5\u52A0\u8F7D|\u672A\u80FD\u52A0\u8F7D)\u6A21\u578B|\u52A0\u8F7D\u6A21\u578B\u5931\u8D25|\u6A21\u677F~(?:\u9519\u8BEF|\u5931\u8D25)"
);
var NOT_YET = anyOf(
  "(?:is|still|currently) (?:loading|starting|downloading)|warming up|temporar|timed? ?out|\\bbusy\\b|\u6B63\u5728\u52A0\u8F7D|\u52A0\u8F7D\u4E2D|\u6682\u65F6|\u8D85\u65F6"
);
var CHALLENGE = anyOf(
  "just a moment|one moment|attention required|one more step|checking your browser|security check|ddos (?:guard|protection)",
  "(?:human|bot|browser) (?:verification|check)|(?:are you|you are) (?:a )?(?:human|robot)|captcha|\u8BF7\u7A0D\u5019|(?:\u5B89\u5168|\u4EBA\u673A)(?:\u9A8C\u8BC1|\u68C0\u67E5)"
);
var BROKEN_STREAM = anyOf(
  `(?:finish reason|stop reason|model stopped)["':= ]{1,4}(?:error|cancell?ed)\\b|error (?:stop|finish) reason|event order`,
  "\\babort(?:ed)?\\b|(?:context|request|operation|stream)(?: was)? cancell?ed|(?:read|decod)(?:e|ing)? (?:the )?(?:response|stream)|\u8BF7\u6C42~\u4E2D[\u6B62\u65AD]",
  "\\b(?:stream(?:ing)?|response|request|body|sse)\\b~\\b(?:ended|closed|cut (?:off|short)|truncated|incomplete|interrupted|stalled|broke|dropped)",
  "\\b(?:no|empty|incomplete|truncated|partial|broken|missing|without|before) (?:\\w{1,12} ){0,2}(?:response|stream|chunk|choices|finish reason|stop reason|message stop|(?:terminal|final|done) event)",
  "(?:\u6D41\u5F0F?|\u54CD\u5E94|\u8F93\u51FA|\u4F20\u8F93)~(?:\u4E2D\u65AD|\u65AD\u5F00|\u622A\u65AD|\u4E0D\u5B8C\u6574|\u4E3A\u7A7A|(?:\u63D0\u524D|\u610F\u5916|\u5F02\u5E38)(?:\u7ED3\u675F|\u5173\u95ED|\u7EC8\u6B62))|\u7A7A\u54CD\u5E94|\u672A(?:\u6536\u5230|\u8FD4\u56DE)~(?:\u54CD\u5E94|\u6570\u636E|\u5185\u5BB9)"
);
var NOT_JSON = anyOf(
  "json at position|is not valid json|json parse error|json ?decode ?error|expecting value: line",
  "(?:malformed|invalid|unparse?able|(?:could not|failed to|unable to) (?:parse|decode))~\\b(?:sse|frame|chunk|stream|event)\\b"
);
var QUOTED_ANSWER = anyOf('(?<=sse (?:payload|event))[^]{0,400}"(?:choices|delta)"[^]{0,16384}');

// src/core/failure/cause.ts
var tooLong = either(code(/^CONTEXT_WINDOW_EXCEEDED$/i), says(CONTEXT_OVERFLOW));
var overflow = all(tooLong, not(says(ATTACHMENT_TOO_LARGE)));
var { TOO_LARGE: TOO_LARGE2, NO_SUCH_MODEL: NO_SUCH_MODEL2, BROKEN_SETUP: BROKEN_SETUP2, MALFORMED: MALFORMED2, BLOCKED: BLOCKED2 } = wordings_exports;
var namesSomethingElse = says(TOO_LARGE2, NO_SUCH_MODEL2, BROKEN_SETUP2, MALFORMED2, BLOCKED2);
var denied = either(status(/403/), all(code(/^AUTH$/), not(status(/\d/))));
var deniedWithoutWords = all(status(/403/), says(/status code \(no body\)|api error \(http \d{3}\)/));
var badCredential = either(
  code(/^(?:(?:MISSING|INVALID)_CREDENTIAL|ACCOUNT_(?:SIGN_IN_REQUIRED|TOKEN_INVALID))$/i),
  all(not(says(REFUSED)), either(status(/401/), says(BAD_KEY), all(denied, not(namesSomethingElse))))
);
var codedAsRefusal = either(code(/^CONTENT_(?:FILTER|REFUSED)$/i), status(/451/));
var refusedOnPolicy = either(says(REFUSED, MAY_BE_REFUSED), codedAsRefusal);
function causeOf(clues, recognised) {
  if (overflow(clues)) return "context";
  if (deniedWithoutWords(clues)) return "unrecognised";
  if (badCredential(clues)) return "credential";
  return recognised || refusedOnPolicy(clues) ? void 0 : "unrecognised";
}

// src/core/failure/delay.ts
var UNITS = [
  ["milliseconds?|msecs?|ms|\u6BEB\u79D2", 1],
  ["seconds?|secs?|s|\u79D2\u949F?", 1e3],
  ["minutes?|mins?|m|\u5206\u949F?", 6e4],
  ["hours?|hrs?|h|\u4E2A?\u5C0F\u65F6", 36e5],
  ["days?|d|\u5929", 864e5],
  ["weeks?|\u5468", 6048e5]
];
var NUMBER = String.raw`\d{1,12}(?:\.\d{1,20})?`;
var UNIT = UNITS.map(([names]) => `(${names})`).join("|");
var PART2 = String.raw`(${NUMBER}|\b(?:an?|one)(?= )|一) ?(?:${UNIT})(?![a-z])(?:\(s\))?`;
var PARTS = new RegExp(PART2, "gi");
var DURATION = String.raw`(?<duration>(?:${PART2}(?:,? and |,? ?)){1,5})`;
var ROUGHLY = "(?:about |approximately |around |at least |another |~ ?)?";
var SEPARATOR = `["']?[:= ]{1,3}["']?`;
var CUES = [
  "(?:again|retry(?: (?:your|the) request| it)?|reset(?:s|ting)?|refresh(?:es|ed)?|renews?|resumes?)[ _-]?(?:in|after)",
  "(?:available|(?:come|check) back) in",
  "wait(?: for)?",
  "cool(?:ing)? ?down(?: for| of)?",
  "(?:retry|reset)[ _-]?delay",
  String.raw`ratelimit-reset(?:-\w{1,10})?`
];
var PHRASES = [
  `(?:${CUES.join("|")})${SEPARATOR}${ROUGHLY}${DURATION}`,
  String.raw`(?<![\d.:月点时十])${DURATION}[之以]?后[^，。,\n]{0,6}(?:试|重置|恢复|刷新|解除|再)`,
  `(?:\u8BF7\u7B49\u5F85|\u9700\u7B49\u5F85|\u7A0D\u7B49|\u7A0D\u5019|(?:\u91CD\u7F6E|\u6062\u590D)\u8FD8[\u6709\u9700])\u7EA6? ?${DURATION}`
].map((source) => new RegExp(source, "i"));
var COUNTS = new RegExp(
  String.raw`(?:retry[ _-]?after|(?<!\bx-(?!rate)[\w-]{1,40})resets?[_-]?(?:in|after|(?=[_-]seconds))|ratelimit-reset)(?:[ _-]?(?<ms>ms|millis)|[_-]?s(?:ec(?:ond)?s?)?)?${SEPARATOR}(?<count>${NUMBER})(?![\w:/-]|[.,]\d| [a-z]{1,12}\b(?![:-]))`,
  "gi"
);
var EPOCH_SECONDS = 1e9;
function durationMs(duration) {
  let total = 0;
  for (const [, amount, ...units] of duration.matchAll(PARTS)) {
    const count = Number.isNaN(Number(amount)) ? 1 : Number(amount);
    total += count * (UNITS[units.findIndex(Boolean)]?.[1] ?? 0);
  }
  return total;
}
function countMs({ groups }) {
  const count = Number(groups?.count);
  if (groups?.ms) return count;
  return count < EPOCH_SECONDS ? count * 1e3 : 0;
}
function readDelay(text) {
  const phrases = PHRASES.map((phrase) => durationMs(phrase.exec(text)?.groups?.duration ?? ""));
  return Math.round(Math.max(...phrases, ...Array.from(text.matchAll(COUNTS), countMs))) || void 0;
}

// src/core/failure/misleading.ts
var DOUBTFUL = "UNKNOWN_MODEL|MODEL_NOT_FOUND|MISSING_CREDENTIAL|NO_ADAPTER|INVALID_MODEL_INFO|CONTEXT_(?:WINDOW|LENGTH)_EXCEEDED";
var DOUBTFUL_CODE = new RegExp(`^(?:${DOUBTFUL})$`, "i");
var DOUBTFUL_LINES = new RegExp(`^(?:code|type): (?:${DOUBTFUL})$`, "gim");
var GENERIC_TYPE = /^(?:code|type|status): (?:invalid (?:argument|param(?:eter)?)|validation exception)(?: error)?$/gm;
var saysWindow = says(LONG_WINDOW, ALLOWANCE);
var saysRateLimit = says(SHORT_WINDOW, RATE_LIMITED);
var contradictsCode = all(
  status(/429|5\d\d/),
  either(saysRateLimit, saysWindow, says(NO_ROOM, NEEDS_PAYMENT)),
  not(says(CONTEXT_OVERFLOW, NO_SUCH_MODEL, BAD_KEY))
);
function withoutWrongCode(clues) {
  const codes = clues.codes.filter((code2) => !DOUBTFUL_CODE.test(code2));
  if (codes.length === clues.codes.length) return clues;
  const rest = { ...clues, codes, words: toWords(clues.text.replace(DOUBTFUL_LINES, "")) };
  return contradictsCode(rest) ? rest : clues;
}
function withoutWindowsIn(passages2, clues) {
  const drop = (words) => saysWindow({ ...clues, words }) ? "\n" : words;
  return { ...clues, words: clues.words.replace(new RegExp(passages2, "g"), drop) };
}
function withoutAdvice(clues) {
  const rest = withoutWindowsIn(UPSELL, clues);
  return either(saysRateLimit, status(/429/))(rest) ? rest : clues;
}
function withoutMisleading(clues) {
  const rest = withoutWrongCode(clues);
  const unquoted = rest.words.replace(QUOTED_ANSWER, "");
  const words = status(/4\d\d/)(rest) ? unquoted.replace(GENERIC_TYPE, "") : unquoted;
  return withoutAdvice(withoutWindowsIn(NEGATED_LIMIT, { ...rest, words }));
}

// src/core/failure/explained.ts
function explained(diagnosis) {
  const result = { ...diagnosis };
  delete result.cause;
  delete result.refused;
  delete result.mayNeedPayment;
  return result;
}

// src/core/failure/wall-time.ts
import { DateTime } from "luxon";

// src/core/failure/zone.ts
import { FixedOffsetZone, Info } from "luxon";
var BEIJING = FixedOffsetZone.instance(8 * 60);
var ZONE_NAMES = [
  [/^(?:Z|UTC|GMT)\b/i, "UTC"],
  [/^(?:北京时间|中国标准时间|东八区|Beijing|China Standard|SGT\b|HKT\b)/i, "UTC+8"],
  [/^(?:JST|KST)\b/, "UTC+9"],
  [/^AEST\b/, "UTC+10"],
  [/^AEDT\b/, "UTC+11"],
  [/^CET\b/, "UTC+1"],
  [/^CEST\b/, "UTC+2"],
  [/^EDT\b/, "UTC-4"],
  [/^(?:EST|CDT)\b/, "UTC-5"],
  [/^MDT\b/, "UTC-6"],
  [/^(?:PDT|MST)\b/, "UTC-7"],
  [/^PST\b/, "UTC-8"],
  [/^(?:PT\b|Pacific|太平洋时间)/i, "America/Los_Angeles"],
  [/^(?:ET\b|Eastern(?! Europe)|美东时间)/i, "America/New_York"]
];
var OFFSET = /^(?:(?:UTC|GMT) ?([+-])(1[0-4]|0?\d)|([+-])(1[0-4]|0\d))(?::?([0-5]\d))?(?!\d)/i;
var IANA_NAME = /^[A-Z][A-Za-z]{1,10}(?:\/[\w+-]{2,30}){1,2}/;
var UNKNOWN_ZONE = /^(?:(?!CST)[A-Z]{2,5}\b|[+-]\d)/;
var NAMED_ELSEWHERE = /(?:北京时间|太平洋时间|美东时间|UTC|GMT).{0,7}/;
function zoneAtStart(text) {
  const offset = OFFSET.exec(text);
  if (offset) {
    const [sign, hours, minutes = 0] = offset.slice(1).filter(Boolean);
    return FixedOffsetZone.instance((sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)));
  }
  const name = IANA_NAME.exec(text)?.[0] ?? ZONE_NAMES.find(([names]) => names.test(text))?.[1];
  return name === void 0 ? void 0 : Info.normalizeZone(name);
}
function readZone(passage, end, implied) {
  const following = passage.slice(end).replace(/^[ ,(（[]{0,3}(?:in )?/, "");
  const named = zoneAtStart(following);
  if (named ?? UNKNOWN_ZONE.test(following)) return named;
  return zoneAtStart(NAMED_ELSEWHERE.exec(passage)?.[0] ?? "") ?? implied;
}

// src/core/failure/wall-time.ts
var MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
var MONTH = String.raw`\b(?<month>${MONTHS.join("|")})[a-z]{0,6}\.?`;
var DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
var YEAR = String.raw`(?:,? (?<year>\d{4}))?(?![\d:])`;
var DATES = [
  String.raw`(?<year>\d{4}) ?[-/年] ?(?<month>\d\d?) ?[-/月] ?(?<day>\d\d?)`,
  String.raw`(?<month>\d\d?) ?月 ?(?<day>\d\d?) ?[日号]`,
  String.raw`(?<![\d:])${DAY} ${MONTH}${YEAR}`,
  String.raw`${MONTH} ${DAY}${YEAR}`,
  String.raw`(?<![\d-])(?<month>\d\d)-(?<day>\d\d)(?= \d\d:)`
].map((source) => new RegExp(source, "i"));
var HALF = "(?<half>\u51CC\u6668|\u4E0A\u5348|\u4E0B\u5348|\u665A\u4E0A)? ?";
var HOUR = String.raw`(?<![\d:.+-]|[a-su-z])(?<hour>\d\d?)`;
var MINUTES = String.raw`[:点](?<minute>\d\d)分?(?::(?<second>\d\d)(?<fraction>\.\d{1,9})?)?(?!\d)`;
var MERIDIEM = String.raw`(?: ?(?<meridiem>[ap])\.?m\b\.?)?`;
var CLOCK = new RegExp(
  String.raw`${HALF}${HOUR}(?:${MINUTES}|(?= ?[ap]\.?m\b)| ?点(?! ?[半数\d]))${MERIDIEM}|midnight|零点`,
  "i"
);
var WEEKDAYS = [
  /\bmon(?:day)?\b|周一/i,
  /\btue(?:sday)?\b|周二/i,
  /\bwed(?:nesday)?\b|周三/i,
  /\bthu(?:rsday)?\b|周四/i,
  /\bfri(?:day)?\b|周五/i,
  /\bsat(?:urday)?\b|周六/i,
  /\bsun(?:day)?\b|周日/i
];
var OTHER_DAY = /\d\/\d|\d[.-]\d\d?[.-]\d|week|month|\d(?:st|nd|rd|th)|\d ?(?:days|[号日天])|周(?![一二三四五六日])|月|星期|后天/i;
var JUST_PAST_MS = 2 * 36e5;
function timeOfDay(clock) {
  const { hour = 0, minute = 0, second = 0, fraction = 0, meridiem, half = meridiem } = clock.groups ?? {};
  const hourOfHalf = half === "\u665A\u4E0A" && hour === "12" ? 12 : Number(hour) % 12;
  return {
    hour: half ? hourOfHalf + (/p|下午|晚上/i.test(half) ? 12 : 0) : Number(hour),
    minute: Number(minute),
    second: Number(second),
    millisecond: Math.min(999, Math.round(Number(fraction) * 1e3))
  };
}
function possibleDays(passage, today) {
  if (OTHER_DAY.test(passage)) return [];
  if (/tomorrow|明[天日]|次日/i.test(passage)) return [1];
  if (/today|今[天日]/i.test(passage)) return [0];
  const weekday = WEEKDAYS.findIndex((names) => names.test(passage)) + 1;
  if (weekday === 0) return [-1, 0, 1];
  const ahead = (weekday - today.weekday + 7) % 7;
  return [ahead, ahead + 7];
}
function readWallTime(passage, now, implied) {
  const clock = CLOCK.exec(passage);
  const zone = clock && readZone(passage, clock.index + clock[0].length, implied);
  if (!clock || !zone) return void 0;
  const options = { zone, locale: "en-US" };
  const on = ({ year, month: month2, day }) => DateTime.fromObject({ year, month: month2, day, ...timeOfDay(clock) }, options);
  const date = DATES.map((pattern) => pattern.exec(passage)?.groups).find(Boolean);
  const month = Number(date?.month) || MONTHS.indexOf(date?.month?.toLowerCase() ?? "") + 1;
  if (date?.year) return on({ year: Number(date.year), month, day: Number(date.day) });
  if (now === void 0) return void 0;
  const today = DateTime.fromMillis(now, options);
  if (!today.isValid) return void 0;
  if (date) {
    const year = today.year + Math.round((today.month - month) / 12);
    return on({ year, month, day: Number(date.day) });
  }
  return possibleDays(passage, today).map((days) => today.plus({ days })).filter((day) => day.isValid).map(on).find((candidate) => candidate.toMillis() > now - JUST_PAST_MS);
}

// src/core/failure/reset.ts
var TIME_FOLLOWS = /(?<!connection )reset|renew|refresh|replenish|(?:again|retry)[ _-]?(?:at|on|after|tomorrow)|until|regain access|resume|available[ _]?(?:at|on|after)|limit reached(?=\|)|重置|恢复|刷新|解除/gi;
var TIME_PRECEDES = /重置|恢复|刷新|解除|(?<!稍)后再?[重再尝]?试/g;
var CLAUSE_END = /[\n。，；;]|(?<![ap]\.m)\. (?=[A-Z])/;
var REACH = 80;
var MAX_CUES = 16;
var EPOCH = /^[\w-]{0,24}(?: (?:at|after|on|time|epoch|unix|timestamp|reached)){0,3}["']?[ :=|]{1,3}["']?(?:(?<ms>[12]\d{12})|(?<!ms..)(?<seconds>[12]\d{9}(?:\.\d{1,9})?))(?!\w)/i;
var BEIJING_STYLE = new RegExp("\\p{Script=Han}|limit will reset at \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(?! CST)", "u");
function passages(text) {
  const cues = (cue) => Array.from(text.matchAll(cue), ({ index }) => index).slice(0, MAX_CUES);
  const clauses = (start, end) => text.slice(Math.max(0, start), end).split(CLAUSE_END);
  return [
    ...cues(TIME_PRECEDES).flatMap((at) => clauses(at - REACH, at).slice(-1)),
    ...cues(TIME_FOLLOWS).flatMap((at) => clauses(at, at + REACH).slice(0, 1))
  ];
}
function instantIn(passage, now, implied) {
  const epoch = EPOCH.exec(passage)?.groups;
  if (epoch) return Math.round(Number(epoch.ms ?? Number(epoch.seconds) * 1e3));
  const time = readWallTime(passage, now, implied);
  return time?.isValid && time.getPossibleOffsets().length === 1 ? time.toMillis() : void 0;
}
function readReset(text, now) {
  const implied = BEIJING_STYLE.test(text) ? BEIJING : void 0;
  return passages(text).map((passage) => instantIn(passage, now, implied)).find((instant) => instant !== void 0 && instant > Math.max(0, now ?? 0));
}

// src/core/failure/signs.ts
function guessed(name, digits) {
  return ({ codes, text }) => codes.includes(name) && !digits.test(text);
}
var exceedsWholeLimit = ({ words }) => {
  const [, limit, requested] = /limit:? (\d{1,12}),(?: used:? \d{1,12},)? requested:? ~?(\d{1,12})/.exec(words) ?? [];
  return Number(requested) > Number(limit);
};
var statesTime = (clues) => clues.statesTime;
var linksToLimits = ({ text }) => /[/#](?:rate|token)-limit/.test(text);
var MINUTE_MS = 6e4;
var LONG_WAIT_MS = 120 * MINUTE_MS;
var waitsHours = (clues) => (clues.delayMs ?? 0) >= LONG_WAIT_MS && !says(NO_ACCESS, MALFORMED)(clues);
var resetsAtOnce = all(
  says(ZERO_RESET),
  (clues) => clues.delayMs === void 0 ? !clues.statesTime : clues.delayMs <= MINUTE_MS,
  says(LONG_WINDOW, ALLOWANCE),
  not(status(/401|404|405|413/))
);
function messageSays(...patterns) {
  return (clues) => says(...patterns)({ ...clues, words: toWords(clues.message) });
}
var offersMore = says(/(?:for|unlock|get) (?:more|higher|faster)|to (?:raise|increase|lift)|解锁|提[升高]|更[高多]/);
var asksForMoney = all(
  says(ASKS_FOR_MONEY),
  not(either(says(SHORT_WINDOW), statesTime, linksToLimits, all(status(/429/), offersMore))),
  not(messageSays(RATE_LIMITED, BAD_KEY))
);
var demandsPayment = all(either(says(CREDIT_SPENT), asksForMoney), not(says(ALLOWANCE)));
var quota = either(code(/^(?:ACCOUNT_)?QUOTA$/), ({ message }) => message === "QUOTA");
var quotaAsLimit = either(says(/insufficient quota|quota exceeded error/), all(quota, statesTime));
var spentQuota = either(all(status(/403/), says(QUOTA)), all(quota, not(quotaAsLimit)));
var pointsToBilling = either(says(BILLING), spentQuota);
var hintsAtMoney = either(says(HINTS_AT_MONEY), status(/402/), quota);
var blamesServer = all(messageSays(OUTAGE), not(messageSays(/image|\burl\b|download|图片|下载/)));
var falseRejection = either(
  all(status(/400/), says(/status code \(no body\)|\boverloaded\b/)),
  all(status(/400|409|42[2-5]/), blamesServer, not(says(MAY_BE_REFUSED)))
);
var falseFault = all(status(/500/), messageSays(BLAMES_REQUEST), not(says(NO_ROOM)));
var ofAnswer = messageSays(/(?:pars|decod|serializ)(?:e|ing) (?:the |upstream )?response|解析响应|响应中?缺少/);
var malformed = all(says(MALFORMED), not(ofAnswer));
var challengePage = all(
  either(status(/403/), not(status(/\d/))),
  ({ sources }) => /<(?:!doctype html|html|title)/i.test(sources.join("\n")),
  either(says(CHALLENGE), ({ sources }) => /cf[-_]chl|enable javascript and cookies/i.test(sources.join("\n")))
);
var brokenStream = all(
  either(says(BROKEN_STREAM), all(says(NOT_JSON), not(code(/^UNKNOWN$/)))),
  not(says(BLAMES_REQUEST, MAY_BE_REFUSED))
);

// src/core/failure/rules.ts
var FINAL_CODES = /^(?:UNKNOWN_MODEL|MODEL_(?:NOT_FOUND|UNSUPPORTED)|(?:MISSING|INVALID)_CREDENTIAL|NO_(?:ADAPTER|CREDENTIAL_STORE)|INVALID_(?:MODEL_\w{1,30}|REPLAY_STATE|CONFIG)|UNSUPPORTED_\w{1,30}|CONTEXT_WINDOW_EXCEEDED|CONTENT_(?:FILTER|REFUSED)|ACCOUNT_(?:SIGN_IN_REQUIRED|TOKEN_INVALID)|CLIENT_UPGRADE_REQUIRED|IMAGE_OFFLOAD_REQUIRED|TOOL_ACTIVATION_FAILED)$/i;
var TRANSPORT_CODES = /^(?:TRANSPORT|TIMEOUT|STREAM_CLOSED|(?:EMPTY|MALFORMED|INVALID)_RESPONSE)$/;
var RULES = [
  ["transient", "the turn stalled", ({ codes }) => codes[0] === "STALLED"],
  ["permanent", "a code that no wait can mend", code(FINAL_CODES)],
  ["transient", "a CDN's challenge page", challengePage],
  ["permanent", "the request is too large", either(says(TOO_LARGE), exceedsWholeLimit)],
  ["balance", "the balance or plan has run out", says(NEEDS_PAYMENT)],
  ["permanent", "refused by policy", says(REFUSED)],
  ["permanent", "the model is not offered", says(NO_SUCH_MODEL)],
  ["permanent", "a fault in the setup", says(BROKEN_SETUP)],
  ["rate-limit", "a limit that resets at once", resetsAtOnce],
  ["quota-window", "a limit by the hour, day, week or month", says(LONG_WINDOW)],
  ["balance", "a demand for payment", demandsPayment],
  ["permanent", "a status that rejects the key, address or size", status(/401|404|405|413/)],
  ["quota-window", "a stated wait of hours", waitsHours],
  ["rate-limit", "a limit by the second or minute, or on concurrency", says(SHORT_WINDOW)],
  ["quota-window", "an allowance that resets", says(ALLOWANCE)],
  ["balance", "status 402", status(/402/)],
  ["rate-limit", "a rate limit", either(says(RATE_LIMITED), all(status(/429/), linksToLimits))],
  ["balance", "billing or a quota, with no sign of a limit", pointsToBilling],
  ["permanent", "access was denied", says(NO_ACCESS)],
  ["rate-limit", "status 429, or a quota with no sign of payment", either(status(/429/), quotaAsLimit)],
  ["permanent", "the request is malformed or not supported", malformed],
  ["permanent", "the model or its template is broken", all(says(BROKEN_MODEL), not(says(NOT_YET)))],
  ["transient", "a server's fault sent as a 4xx", falseRejection],
  ["transient", "a status for a timeout or server fault", all(status(/408|499|5(?!01|05)\d\d/), not(falseFault))],
  ["permanent", "a status that says what is wrong", status(/40[367]|41[0145]|431|451|50[15]/)],
  ["permanent", "the request was blocked", all(status(/4\d\d/), says(BLOCKED))],
  ["unrecognised", "a rejection in words that no rule recognises", status(/\d/)],
  ["rate-limit", "the host's code for a rate limit", guessed("RATE_LIMIT", /\b429\b/)],
  ["transient", "the provider is down or busy", either(says(OUTAGE), guessed("SERVER", /\b5\d\d\b/))],
  [
    "transient",
    "a network fault or a cut stream",
    either(says(NETWORK), code(TRANSPORT_CODES), brokenStream)
  ],
  ["transient", "advice to try again", all(says(RETRY_ADVICE), not(says(INVALID)))]
];

// src/core/failure/classify.ts
var CUT_NOTE = ` (only ${MAX_TEXT_LENGTH} characters and ${MAX_DEPTH} levels of the failure were read)`;
function modelSwitchVerdict({ codes }) {
  if (!codes.includes("MODEL_SWITCH_COMPACTION_FAILED")) return void 0;
  return { class: "permanent", rule: "the old model failed during a switch of models" };
}
function userVerdict({ sources }, rules) {
  const written = sources.join("\n").toLowerCase();
  const rule = rules.find(({ match }) => match !== "" && written.includes(match.toLowerCase()));
  return rule && { class: rule.class, rule: `failureRules: "${oneLine(rule.match)}"` };
}
function builtInVerdict(clues) {
  const sound = withoutMisleading(clues);
  const [found, rule] = RULES.find(([, , fits]) => fits(sound)) ?? ["unrecognised", "no rule recognises it"];
  if (found !== "permanent" && found !== "unrecognised") return { class: found, rule };
  const cause = causeOf(sound, found === "permanent");
  return { class: "permanent", rule, ...cause && { cause } };
}
function isFalseDelay(verdict, text, delayMs) {
  return verdict.class === "quota-window" && delayMs <= 6e4 && /RESOURCE_EXHAUSTED|quota.{0,14}metric/i.test(text);
}
var mayWaitInVain = ({ class: found, cause, retryAfterMs, resetAt }) => found === "rate-limit" || cause === "unrecognised" || found === "quota-window" && !retryAfterMs && !resetAt;
function diagnoseFailure(failure, { now, rules = [] } = {}) {
  const evidence = readEvidence(failure);
  const retryAfterMs = readDelay(evidence.text);
  const resetAt = readReset(evidence.text, Number.isFinite(now) ? now : void 0);
  const statesTime2 = (retryAfterMs ?? resetAt) !== void 0;
  const clues = { ...evidence, words: toWords(evidence.text), statesTime: statesTime2, delayMs: retryAfterMs };
  const ofUser = userVerdict(evidence, rules);
  const verdict = modelSwitchVerdict(evidence) ?? ofUser ?? builtInVerdict(clues);
  const result = { ...verdict, rule: verdict.rule + (evidence.cut ? CUT_NOTE : "") };
  if (refusedOnPolicy(clues) || ofUser?.class === "permanent") result.refused = true;
  if (verdict.class !== "permanent") {
    if (retryAfterMs && !isFalseDelay(verdict, evidence.text, retryAfterMs)) result.retryAfterMs = retryAfterMs;
    if (resetAt) result.resetAt = resetAt;
  }
  if (!ofUser && mayWaitInVain(result) && hintsAtMoney(clues)) result.mayNeedPayment = true;
  return result;
}
function explainFailure(failure, options) {
  return explained(diagnoseFailure(failure, options));
}
function classifyFailure(failure, options) {
  const result = explainFailure(failure, options);
  delete result.rule;
  return result;
}

export {
  explained,
  diagnoseFailure,
  classifyFailure
};
