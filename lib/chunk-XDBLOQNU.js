import {
  MAX_DEPTH,
  MAX_TEXT_LENGTH,
  oneLine,
  readEvidence
} from "./chunk-B42URRUU.js";

// src/core/failure/clues.ts
function says(pattern) {
  return ({ words }) => pattern.test(words);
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
var anyOf = (...patterns) => new RegExp(patterns.join("|").replaceAll("~", "[^.\u3002\\n]{0,40}"));
var IS = "(?: is| are| was| has| has been| have been)?";
var USED_UP = "(?:exhausted|depleted|used up|run out|spent)";
var USED_UP_ZH = "(?:\u4E0D\u8DB3|\u4E0D\u591F|\u7528[\u5C3D\u5B8C]|\u8017\u5C3D)";
var TOO_LARGE = anyOf(
  `(?:request|payload|entity|prompt|input|messages?|body|image|file)${IS} too (?:large|long|big)`,
  "context (?:length|window|size|limit)~(?:exceed|overflow|too |is \\d)",
  "(?:exceed|maximum|(?:long|great|larg)er than)~(?:context (?:length|window|size|limit)|(?:model|input|sequence) len)",
  ", limit: 0,",
  "(?:\u4E0A\u4E0B\u6587|\u8F93\u5165|\u63D0\u793A\u8BCD|prompt)~(?:\u8FC7\u957F|\u8D85\u957F|\u592A\u957F)|\u8D85[\u8FC7\u51FA]~(?:\u4E0A\u4E0B\u6587|\u6700\u5927\u957F\u5EA6)|\u957F\u5EA6\u8D85"
);
var NO_ACCESS = anyOf(
  "(?:invalid|incorrect|missing|expired|revoked|wrong) (?:x )?(?:api ?key|(?:access|bearer|auth) token|credentials?|grant)",
  `(?:api ?key|token|credentials?)${IS} (?:invalid|not valid|expired|revoked|disabled)`,
  `authentication (?:error|fail)|unauthenticated|unauthorized|not authorized|(?:access|permission)${IS} denied`,
  `(?:account|organization|user|project)${IS} (?:banned|suspended|deactivated|disabled|terminated)`,
  "\u65E0\u6548\u7684?(?:\u4EE4\u724C|\u5BC6\u94A5| ?api ?key)|(?:\u4EE4\u724C|\u5BC6\u94A5|api ?key ?)\u5DF2?(?:\u65E0\u6548|\u8FC7\u671F|\u9519\u8BEF|\u7981\u7528)|(?:\u9274\u6743|\u8BA4\u8BC1|\u8EAB\u4EFD\u9A8C\u8BC1)\u5931\u8D25",
  "\u65E0\u6743|\u6CA1\u6709~\u6743\u9650|\u5C01\u7981|(?:\u8D26[\u6237\u53F7]|\u7528\u6237)\u5DF2?\u88AB?(?:\u7981\u7528|\u9501\u5B9A|\u51BB\u7ED3)"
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
  "(?:unknown|invalid|no such) model",
  "\u6A21\u578B~(?:\u4E0D\u5B58\u5728|\u5DF2\u4E0B\u7EBF|\u672A\u914D\u7F6E)"
);
var MALFORMED = anyOf(
  "unsupported|not supported|(?:not|n['\u2019]t) support\\b|not implemented",
  "(?:invalid|unknown|unrecognized|missing|missing required) (?:param|argument|field|schema|value|tool|role|image)",
  "validation exception|field required|must (?:be (?:an? |one of|less|greater|followed|between)|alternate)|roles? must",
  "\\btool (?:calls?|use|results?|outputs?)\\b~(?:without|but |not found|missing)|no tool (?:call|output)",
  "\u4E0D\u652F\u6301|\u53C2\u6570~(?:\u9519\u8BEF|\u6709\u8BEF|\u975E\u6CD5|\u65E0\u6548|\u4E0D\u5408\u6CD5)"
);
var BROKEN_SETUP = anyOf(
  "self signed cert|unable to (?:verify the first|get local issuer)|cert(?:ificate)? (?:has expired|verify failed)",
  "invalid url|requires more~memory|not (?:registered|configured)"
);
var NEEDS_PAYMENT = anyOf(
  "(?:insufficient|not enough|negative|low) (?:[a-z]{1,10} )?(?:balance|funds)\\b|requires more credits|all available credits",
  `(?:balance|funds)${IS} (?:too low|insufficient|not enough|not sufficient|negative|${USED_UP})`,
  "overdue|arrear|unpaid|past due|(?:plan|subscription|trial|package)~\\b(?:expired|ended)",
  `\u4F59\u989D~${USED_UP_ZH}|\u6B20\u8D39|\u9884\u6263\u8D39|(?:\u5957\u9910|\u8BA2\u9605|\u8D44\u6E90\u5305)~\u5DF2[\u5230\u8FC7]\u671F`
);
var CREDIT_SPENT = anyOf(
  `(?:insufficient|not enough|no|out of)(?: [a-z]{1,10})? credits?|credits?${IS} (?:insufficient|${USED_UP})`,
  `free (?:allocated quota|quota|trial|tier of)~(?:${USED_UP}|exceeded)|insufficient user quota|(?:user|token) quota is (?:not enough|exhausted)`,
  `(?:\u7528\u6237|\u4EE4\u724C|\u8D26[\u6237\u53F7]|\u514D\u8D39)\u989D\u5EA6\u5DF2?${USED_UP_ZH}|\u79EF\u5206${USED_UP_ZH}`
);
var LONG_WINDOW = anyOf(
  "(?:per|this|each|for the) (?:\\d{1,2} )?(?:hour|day|week|month)|\\b[rt]p[dh]\\b|\\d ?/ ?(?:hour|day|week|month)",
  "\\b(?:hour(?:ly|s)?|daily|day|week(?:ly)?|month(?:ly)?|\\d{1,2}[hd])\\b (?:\\w{1,12} ){0,3}(?:limit|quota|allowance|allocation|cap\\b|budget|credits|usage)",
  "today['\u2019]s~(?:limit|quota)|(?:limit|quota)~today|again tomorrow|billing (?:cycle|period)|rolling~window",
  "resets? (?:in|after) \\d{1,3} ?(?:h|d)",
  "(?:\u6BCF|[\u4ECA\u672C\u5F53\u5355])(?:\u5C0F\u65F6|[\u65E5\u5929\u5468\u6708])~(?:\u9650|\u989D|\u6B21|\u7528[\u5C3D\u5B8C])|(?:\u5C0F\u65F6|[\u65E5\u5468\u6708])\u5185?\u7684?(?:\u4F7F\u7528|\u7528\u91CF|\u8C03\u7528|\u8BF7\u6C42)?\u91CF?(?:\u4E0A\u9650|\u9650[\u989D\u5236]|\u989D\u5EA6|\u914D\u989D)|\u660E[\u5929\u65E5]~\u8BD5"
);
var SHORT_WINDOW = anyOf(
  "per (?:\\d{1,2} )?(?:sec(?:ond)?|min(?:ute)?)s?\\b|\\b(?:[io]?tpm|rpm|rps|qps|qpm)\\b|\\b429001\\b",
  "concurren~(?:limit|quota|exceed|reached)|(?:many|max|high|limit|exceed)~concurren",
  "\u6BCF(?:\u79D2|\u5206\u949F)|\u5206\u949F\u5185\u6700\u591A|\u5E76\u53D1"
);
var ALLOWANCE = anyOf(
  "(?:usage|session) (?:limit|cap)|(?:hit|reached) your limit|(?:quota|allowance|usage|credits)[^\\n]{0,60}(?:reset|refresh|renew)",
  "(?:\u4F7F\u7528|\u7528\u91CF)\u4E0A\u9650|(?:\u989D\u5EA6|\u9650\u989D|\u914D\u989D)[^\\n]{0,40}(?:\u91CD\u7F6E|\u6062\u590D|\u5237\u65B0)"
);
var RATE_LIMITED = anyOf(
  "rate ?limit|request limit|limiting requests|too many requests|throttl|resource (?:has been )?exhausted",
  "slow down|too (?:frequent|quickly|fast)",
  "\u9650\u6D41|\u9650\u901F|\u9891\u7E41|\u9891\u7387|\u901F\u7387|\u6D41\u91CF\u9650\u5236|\u8BF7\u6C42\u8FC7[\u591A\u5FEB]|\u8BF7\u6C42\u6570\u9650\u5236"
);
var BILLING = anyOf(
  "payment (?:required|method)|billing|top ?up|recharge|(?:add|buy|purchase) (?:more )?(?:credits|funds)",
  `(?:spend(?:ing)?|budget|credit|key) (?:limit|cap)|budget${IS} exceeded|(?:exceeded|out of) budget`,
  `\u5145\u503C|\u7EED\u8D39|\u989D\u5EA6~${USED_UP_ZH}`
);
var QUOTA = anyOf(`quota~(?:exceeded|${USED_UP})|(?:exceeded|insufficient|out of)~quota`);
var QUOTA_AS_LIMIT = anyOf("insufficient quota|quota exceeded error");
var NO_BODY = anyOf("status code \\(no body\\)|api error \\(http \\d{3}\\)");
var FALSE_400 = anyOf("status code \\(no body\\)|\\boverloaded\\b");
var OUTAGE = anyOf(
  "(?:service|server|temporarily|currently|upstream|backend|provider|status:) (?:is )?unavailable|bad gateway|no healthy",
  "overload|\\bbusy\\b|(?:at|over|no|insufficient) capacity|high (?:demand|load|traffic)|insufficient system resource",
  "(?:internal|server|upstream|service|unexpected|temporary|transient) (?:error|exception|failure)",
  "server had an error|provider returned error|upstream~(?:fail|error)|error occurred while processing",
  "(?:empty|no) response|(?:is|still) loading|loading model|not ready|maintenance",
  "\u6682\u65F6?\u4E0D\u53EF\u7528|\u7E41\u5FD9|\u8D1F\u8F7D|\u8FC7\u8F7D|\u62E5\u6324|\u7EF4\u62A4\u4E2D|(?:\u670D\u52A1\u5668?|\u7CFB\u7EDF|\u5185\u90E8|\u4E0A\u6E38)(?:\u9519\u8BEF|\u5F02\u5E38)"
);
var NETWORK = anyOf(
  "timed? ?out|deadline exceeded|fetch failed|failed to fetch|socket|network|premature|broken pipe|other side closed",
  "\\beof\\b|unexpected end of|: terminated|(?:cannot|could not|unable to|failed to) (?:connect|reach)|disconnected",
  "\\be(?:conn(?:reset|refused|aborted)|pipe|notfound|ai again|(?:host|net)unreach)\\b",
  "(?:connection|stream)~(?:error|reset|refused|closed|lost|fail|ended|abort|interrupt|terminated)",
  "\u7F51\u7EDC(?:\u9519\u8BEF|\u5F02\u5E38)|\u8D85\u65F6|\u8FDE\u63A5~(?:\u5931\u8D25|\u4E2D\u65AD|\u65AD\u5F00|\u91CD\u7F6E)|\u65E0\u6CD5\u8FDE\u63A5"
);
var INVALID = anyOf("invalid|bad request|malformed|forbidden|not allowed");
var RETRY_ADVICE = anyOf(
  "(?:try|retry)(?: your request)?(?: again)? (?:later|shortly|in |after)|please (?:retry|try again)|you can retry",
  "[\u540E\u5019]\u518D?\u91CD?\u8BD5|\u8BF7\u91CD\u8BD5"
);
var CONTEXT_OVERFLOW = anyOf(
  `(?:prompt|input|messages|conversation|context)${IS} too (?:large|long|big)`,
  "context (?:length|window|size|limit)~(?:exceed|overflow|too |is \\d)|context overflow",
  "(?:exceed|maximum|(?:long|great|larg)er than|less than)~(?:context (?:length|window|size|limit)|(?:model|input|prompt|seq(?:uence)?) len)",
  "(?:input|prompt) token~exceed~maximum|exceed~model token limit",
  "(?:\u4E0A\u4E0B\u6587|\u8F93\u5165|\u63D0\u793A\u8BCD|prompt)~(?:\u8FC7\u957F|\u8D85\u957F|\u592A\u957F|\u957F\u5EA6\u8D85)|\u8D85[\u8FC7\u51FA]~\u4E0A\u4E0B\u6587"
);
var ATTACHMENT_TOO_LARGE = anyOf(
  `\\b(?:image|file|attachment|pdf|upload)s?(?: size)?${IS} too (?:large|big)`,
  "(?:\u56FE\u7247|\u6587\u4EF6|\u9644\u4EF6)~(?:\u8FC7\u5927|\u592A\u5927)"
);
var BAD_KEY = anyOf(
  "(?:invalid|incorrect|missing|expired|revoked|wrong|\\bno) (?:x )?(?:api ?key|(?:access|bearer|auth|refresh) token|credentials?|grant)",
  `(?:api ?key|\\btoken|credentials?)${IS} (?:invalid|not valid|expired|revoked|disabled)|api ?key${IS} (?:missing|required)`,
  "authentication (?:error|fail)|unauthenticated|not (?:logged|signed) in|(?:log|sign) ?in again",
  "\u65E0\u6548\u7684?(?:\u4EE4\u724C|\u5BC6\u94A5| ?api ?key)|(?:\u4EE4\u724C|\u5BC6\u94A5|api ?key ?)\u5DF2?(?:\u65E0\u6548|\u8FC7\u671F|\u9519\u8BEF|\u7981\u7528)|(?:\u9274\u6743|\u8BA4\u8BC1|\u8EAB\u4EFD\u9A8C\u8BC1)\u5931\u8D25"
);
var BLOCKED = anyOf(
  "\\b(?:blocked|banned|firewall|flagged|moderation)\\b|\\b(?:country|region)\\b",
  "\u62E6\u622A|\u5C01\u7981|\u5730\u533A|\u6E20\u9053~\u7981\u7528"
);
var NO_ROOM = anyOf(
  "\\bno (?:[a-z]{1,12} )?(?:available|free|healthy|idle|usable) (?:channel|upstream|backend|provider|account|worker|instance|node|server|deployment)",
  "\\bno (?:channel|upstream|backend|provider|account|worker|instance|node|server|deployment)s?~\\b(?:available|free)\\b",
  "(?:service|server|temporarily|upstream|backend) (?:is )?unavailable|bad gateway|gateway time|no healthy",
  `(?:service|server|system|model|upstream|channel)s?${IS} (?:too |currently )?busy`,
  "overload|(?:at|over|no|insufficient) capacity|high (?:demand|load|traffic)|(?:is|still) loading",
  "(?:\u65E0|\u6CA1\u6709)(?:\u53EF\u7528|\u7A7A\u95F2)\u7684?(?:\u6E20\u9053|\u901A\u9053|\u8D26\u53F7|\u8282\u70B9)|\u6E20\u9053~\u4E0D\u53EF\u7528|\u6682\u65F6\u4E0D\u53EF\u7528|\u7E41\u5FD9|\u8D1F\u8F7D|\u8FC7\u8F7D"
);
var NEGATED_LIMIT = anyOf(
  "(?:\\bnot|n['\u2019]t|\\bunrelated to|\\brather than|\\bnothing to do with) (?:(?:yet )?(?:reached|hit|exceeded) |because of |(?:due|related) to |caused by |affect |count(?:ed)? (?:against|towards?) )?(?:your|an?|the|any) (?:\\w{1,12} ){0,3}(?:limit|quota|allowance|cap\\b)",
  "(?:\u5E76\u975E|\u4E0D\u662F|\u800C\u975E|\u672A\u8FBE\u5230?)[^\uFF0C\u3002\\n]{0,12}(?:\u4E0A\u9650|\u9650[\u989D\u5236]|\u989D\u5EA6|\u914D\u989D)"
);
var REST_OF_OFFER = "(?:(?! or )[^.\u3002\\n,\uFF0C;\uFF1B:\u6216]|,(?=\\d)){0,100}";
var UPSELL = anyOf(
  `\\b(?:upgrad(?:e|ing)|subscribe|top ?up|(?:add|buy|purchase) (?:\\S{1,10} ){0,3}credits?)\\b${REST_OF_OFFER}`,
  `\\bto (?:unlock|raise|increase|lift)\\b${REST_OF_OFFER}`,
  `\\b(?:paid|pro|higher) (?:plan|tier|account|user)s? (?:get|allow|offer|include)${REST_OF_OFFER}`,
  `(?:\u5145\u503C|\u5347\u7EA7|\u8BA2\u9605)[^\uFF0C\u3002\\n]{0,12}(?:\u89E3\u9501|\u63D0[\u5347\u9AD8]|\u53EF\u4EAB|\u83B7\u5F97)${REST_OF_OFFER}`
);
var ZERO_RESET = anyOf(
  "resets? (?:in|after) (?:0 ?[hm] ?){0,2}0(?: 0{1,3})? ?(?:m?s|secs?|seconds?)\\b|resets? in seconds: 0(?!\\d| \\d)",
  "(?<!\\d|[\u5206\u65F6\u949F] ?)0 ?\u79D2\u540E(?:\u91CD\u7F6E|\u6062\u590D|\u5237\u65B0)"
);
var DEMANDS_PAYMENT = anyOf(
  "(?:requires?|needs?|only (?:available )?(?:to|for|on|with)) (?:an? )?(?:active |valid )?(?:paid|paying|payment|subscription)\\b",
  `(?:payment|subscription|paid (?:plan|account|tier)|purchase)${IS} (?:required|needed)|no active (?:subscription|plan)`,
  `(?:payment|card|charge)${IS} (?:failed|declined)|(?:no|add an?) (?:valid )?(?:payment (?:method|details)|credit card)`,
  "\\b(?:pay|settle) (?:your|the) (?:\\w{1,12} )?(?:bill|invoice)|(?:outstanding|open) (?:bill|invoice)|(?:make|complete) (?:a|your) payment",
  "\\b(?:buy|purchase|renew) (?:an? |your |more )(?:\\w{1,12} )?(?:plan|subscription|package|pack|tokens|usage)\\b",
  "\\b(?:pay|subscribe|upgrade (?:your (?:plan|account|subscription)|to (?:a paid|pro|plus|premium))|top ?up|(?:add|buy) (?:more|money|funds|credits?))\\b[^.\u3002\\n]{0,60}(?:to (?:continue|proceed|resume)|keep (?:going|using))",
  `(?:extra|prepaid) usage|wallet${IS} (?:empty|${USED_UP})`,
  "\u8BF7\u5148?(?:\u8D2D\u4E70|\u4ED8\u8D39|\u4ED8\u6B3E|\u7F34\u8D39|\u7EED\u8BA2)|\u9700\u8981?(?:\u4ED8\u8D39|\u8D2D\u4E70|\u8BA2\u9605)|\u4EC5\u9650\u4ED8\u8D39"
);
var BROKEN_MODEL = anyOf(
  "jinja|raise exception|template (?:syntax )?(?:error|exception)|(?:chat|prompt) template~(?:error|fail|raise|missing|invalid)",
  "(?:error|fail|unable|cannot|could not|couldn['\u2019]t)~(?:(?:render|apply|pars|execut)~|chat |prompt )template",
  "(?:(?:failed|unable) to|cannot|could not|can['\u2019]t|couldn['\u2019]t) load (?:the )?(?:model|weights)|error (?:while )?loading (?:the )?model",
  "\\bmodel\\b[^\\n]{0,60}(?:failed to load|(?:cannot|could not) be loaded)|model load(?:ing)? (?:fail|error)",
  "\u6A21\u578B\u52A0\u8F7D\u5931\u8D25|(?:\u65E0\u6CD5\u52A0\u8F7D|\u672A\u80FD\u52A0\u8F7D)\u6A21\u578B|\u52A0\u8F7D\u6A21\u578B\u5931\u8D25|\u6A21\u677F~(?:\u9519\u8BEF|\u5931\u8D25)"
);
var NOT_YET = anyOf(
  "(?:is|still|currently) (?:loading|starting|downloading)|warming up|temporar|timed? ?out|\\bbusy\\b",
  "\u6B63\u5728\u52A0\u8F7D|\u52A0\u8F7D\u4E2D|\u6682\u65F6|\u8D85\u65F6"
);
var CHALLENGE = anyOf(
  "just a moment|one moment|attention required|one more step|checking your browser|security check|ddos (?:guard|protection)",
  "(?:human|bot|browser) (?:verification|check)|(?:are you|you are) (?:a )?(?:human|robot)|captcha",
  "\u8BF7\u7A0D\u5019|(?:\u5B89\u5168|\u4EBA\u673A)(?:\u9A8C\u8BC1|\u68C0\u67E5)"
);
var BROKEN_STREAM = anyOf(
  `(?:finish reason|stop reason|model stopped)["':= ]{1,4}(?:error|cancell?ed)\\b|error (?:stop|finish) reason`,
  "\\babort(?:ed)?\\b|(?:context|request|operation|stream)(?: was)? cancell?ed|\u8BF7\u6C42~\u4E2D[\u6B62\u65AD]"
);
var NOT_JSON = anyOf(
  "json at position|is not valid json|json parse error|json ?decode ?error|expecting value: line",
  "(?:malformed|invalid|unparse?able|(?:could not|failed to|unable to) (?:parse|decode))~\\b(?:sse|frame|chunk|stream|event)\\b"
);
var QUOTED_ANSWER = anyOf('(?<=sse (?:payload|event))[^]{0,400}"(?:choices|delta)"[^]{0,16384}');

// src/core/failure/cause.ts
var overflow = all(
  either(code(/^CONTEXT_WINDOW_EXCEEDED$/i), says(CONTEXT_OVERFLOW)),
  not(says(ATTACHMENT_TOO_LARGE))
);
var namesSomethingElse = either(
  ...[TOO_LARGE, NO_SUCH_MODEL, BROKEN_SETUP, MALFORMED, BLOCKED].map(says)
);
var denied = either(status(/403/), all(code(/^AUTH$/), not(status(/\d/))));
var deniedWithoutWords = all(status(/403/), says(NO_BODY));
var badCredential = either(
  code(/^(?:(?:MISSING|INVALID)_CREDENTIAL|ACCOUNT_(?:SIGN_IN_REQUIRED|TOKEN_INVALID))$/i),
  all(not(says(REFUSED)), either(status(/401/), says(BAD_KEY), all(denied, not(namesSomethingElse))))
);
var refusedOnPolicy = either(
  says(REFUSED),
  says(MAY_BE_REFUSED),
  code(/^CONTENT_(?:FILTER|REFUSED)$/i)
);
function causeOf(clues, recognised) {
  if (overflow(clues)) return "context";
  if (deniedWithoutWords(clues)) return "unrecognised";
  if (badCredential(clues)) return "credential";
  return recognised ? void 0 : "unrecognised";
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
var PART = String.raw`(${NUMBER}|\b(?:an?|one)(?= )|一) ?(?:${UNIT})(?![a-z])(?:\(s\))?`;
var PARTS = new RegExp(PART, "gi");
var DURATION = String.raw`(?<duration>(?:${PART}(?:,? and |,? ?)){1,5})`;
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
].map((source2) => new RegExp(source2, "i"));
var COUNTS = new RegExp(
  String.raw`(?:retry[ _-]?after|resets?[_-]?(?:in|after|(?=[_-]seconds))|ratelimit-reset)(?:[ _-]?(?<ms>ms|millis)|[_-]?s(?:ec(?:ond)?s?)?)?${SEPARATOR}(?<count>${NUMBER})(?![\w:/-]|[.,]\d| [a-z]{1,12}\b(?![:-]))`,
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
var saysWindow = either(says(LONG_WINDOW), says(ALLOWANCE));
var saysRateLimit = either(says(SHORT_WINDOW), says(RATE_LIMITED));
var contradictsCode = all(
  status(/429|5\d\d/),
  either(saysRateLimit, saysWindow, says(NO_ROOM), says(NEEDS_PAYMENT)),
  not(either(says(CONTEXT_OVERFLOW), says(NO_SUCH_MODEL), says(BAD_KEY)))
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
  const words = rest.words.replace(QUOTED_ANSWER, "");
  return withoutAdvice(withoutWindowsIn(NEGATED_LIMIT, { ...rest, words }));
}

// src/core/failure/explained.ts
function explained(diagnosis) {
  const result = { ...diagnosis };
  delete result.cause;
  delete result.refused;
  delete result.passingSinceUpgrade;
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
].map((source2) => new RegExp(source2, "i"));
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
var waitsHours = all(
  ({ delayMs = 0 }) => delayMs >= LONG_WAIT_MS,
  not(either(says(NO_ACCESS), says(MALFORMED)))
);
var resetsAtOnce = all(
  says(ZERO_RESET),
  (clues) => clues.delayMs === void 0 ? !clues.statesTime : clues.delayMs <= MINUTE_MS,
  either(says(LONG_WINDOW), says(ALLOWANCE)),
  not(status(/401|404|405|413/))
);
function messageSays(pattern) {
  return ({ message }) => pattern.test(toWords(message));
}
var demandsPayment = all(
  says(DEMANDS_PAYMENT),
  not(either(says(SHORT_WINDOW), says(ALLOWANCE), statesTime, linksToLimits)),
  not(either(messageSays(RATE_LIMITED), messageSays(BAD_KEY)))
);
function source(pattern) {
  return ({ sources }) => sources.some((text) => pattern.test(text));
}
var challengePage = all(
  either(status(/403/), not(status(/\d/))),
  source(/<(?:!doctype html|html|title)/i),
  either(says(CHALLENGE), source(/cf[-_]chl|enable javascript and cookies/i))
);
var brokenStream = all(
  either(says(BROKEN_STREAM), all(says(NOT_JSON), not(code(/^UNKNOWN$/)))),
  not(says(/(?:invalid|bad) request/))
);

// src/core/failure/rules.ts
var NEW = true;
var FINAL_CODES = /^(?:UNKNOWN_MODEL|MODEL_(?:NOT_FOUND|UNSUPPORTED)|(?:MISSING|INVALID)_CREDENTIAL|NO_(?:ADAPTER|CREDENTIAL_STORE)|INVALID_(?:MODEL_\w{1,30}|REPLAY_STATE|CONFIG)|UNSUPPORTED_\w{1,30}|CONTEXT_WINDOW_EXCEEDED|CONTENT_(?:FILTER|REFUSED)|ACCOUNT_(?:SIGN_IN_REQUIRED|TOKEN_INVALID)|CLIENT_UPGRADE_REQUIRED|IMAGE_OFFLOAD_REQUIRED|TOOL_ACTIVATION_FAILED)$/i;
var TRANSPORT_CODES = /^(?:TRANSPORT|TIMEOUT|STREAM_CLOSED|(?:EMPTY|MALFORMED|INVALID)_RESPONSE)$/;
var quota = either(code(/^(?:ACCOUNT_)?QUOTA$/), ({ message }) => message === "QUOTA");
var RULES = [
  ["transient", "the turn stalled", ({ codes }) => codes[0] === "STALLED"],
  ["permanent", "a code that no wait can mend", code(FINAL_CODES)],
  ["transient", "a CDN's challenge page", challengePage, NEW],
  ["permanent", "the request is too large", either(says(TOO_LARGE), exceedsWholeLimit)],
  ["balance", "the balance or plan has run out", says(NEEDS_PAYMENT)],
  ["permanent", "refused by policy", says(REFUSED)],
  ["permanent", "the model is not offered", says(NO_SUCH_MODEL)],
  ["permanent", "a fault in the setup", says(BROKEN_SETUP)],
  ["rate-limit", "a limit that resets at once", resetsAtOnce, NEW],
  ["quota-window", "a limit by the hour, day, week or month", says(LONG_WINDOW)],
  ["balance", "the credit is spent", all(says(CREDIT_SPENT), not(says(ALLOWANCE)))],
  ["balance", "a demand for payment", demandsPayment, NEW],
  ["permanent", "a status that rejects the key, address or size", status(/401|404|405|413/)],
  ["quota-window", "a stated wait of hours", waitsHours, NEW],
  ["rate-limit", "a limit by the second or minute, or on concurrency", says(SHORT_WINDOW)],
  ["quota-window", "an allowance that resets", says(ALLOWANCE)],
  ["balance", "status 402", status(/402/)],
  ["rate-limit", "a rate limit", either(says(RATE_LIMITED), all(status(/429/), linksToLimits))],
  ["balance", "a request for payment", either(says(BILLING), all(status(/403/), says(QUOTA)))],
  ["permanent", "access was denied", says(NO_ACCESS)],
  ["permanent", "the request is malformed or not supported", says(MALFORMED)],
  [
    "permanent",
    "the model or its template is broken",
    all(says(BROKEN_MODEL), not(says(NOT_YET))),
    NEW
  ],
  ["rate-limit", "a quota with no sign of payment", either(says(QUOTA_AS_LIMIT), all(quota, statesTime))],
  ["balance", "a quota with no sign of a limit", quota],
  ["rate-limit", "status 429", status(/429/)],
  ["transient", "status 400 with no body, or for an overload", all(status(/400/), says(FALSE_400))],
  ["transient", "a status for a timeout or server fault", status(/408|499|5(?!01|05)\d\d/)],
  ["permanent", "a status that rejects the request", status(/\d/)],
  ["rate-limit", "the host's code for a rate limit", guessed("RATE_LIMIT", /\b429\b/)],
  ["transient", "the provider is down or busy", either(says(OUTAGE), guessed("SERVER", /\b5\d\d\b/))],
  ["transient", "a network fault or a cut stream", either(says(NETWORK), code(TRANSPORT_CODES))],
  ["transient", "a stream that broke or was aborted", brokenStream, NEW],
  ["transient", "advice to try again", all(says(RETRY_ADVICE), not(says(INVALID)))]
];

// src/core/failure/classify.ts
var CUT_NOTE = ` (only ${MAX_TEXT_LENGTH} characters and ${MAX_DEPTH} levels of the failure were read)`;
var RELEASED_RULES = RULES.filter(([, , , isNew]) => !isNew);
function modelSwitchVerdict({ codes }) {
  if (!codes.includes("MODEL_SWITCH_COMPACTION_FAILED")) return void 0;
  return { class: "permanent", rule: "the old model failed during a switch of models" };
}
function userVerdict({ sources }, rules) {
  const written = sources.join("\n").toLowerCase();
  const rule = rules.find(({ match }) => match !== "" && written.includes(match.toLowerCase()));
  return rule && { class: rule.class, rule: `failureRules: "${oneLine(rule.match)}"` };
}
var firstFit = (rules, clues) => rules.find(([, , fits]) => fits(clues));
function builtInVerdict(clues) {
  const sound = withoutMisleading(clues);
  const row = firstFit(RULES, sound);
  const [found, rule] = row ?? ["permanent", "no rule recognises it"];
  if (found === "permanent") {
    const cause = causeOf(sound, row !== void 0);
    return { class: found, rule, ...cause && { cause } };
  }
  const [before] = firstFit(RELEASED_RULES, clues) ?? ["permanent"];
  return { class: found, rule, ...before === "permanent" && { passingSinceUpgrade: true } };
}
function isFalseDelay(verdict, text, delayMs) {
  return verdict.class === "quota-window" && delayMs <= 6e4 && /RESOURCE_EXHAUSTED|quota.{0,14}metric/i.test(text);
}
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
  if (verdict.class === "permanent") return result;
  if (retryAfterMs && !isFalseDelay(verdict, evidence.text, retryAfterMs)) result.retryAfterMs = retryAfterMs;
  if (resetAt) result.resetAt = resetAt;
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
