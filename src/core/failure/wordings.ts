/**
 * What providers say, by meaning. Patterns see lower-case words with single spaces, so `insufficient balance` also
 * finds `insufficient_balance` and `InsufficientBalance`. Every repeat has a bound, which keeps matching linear.
 */

/** `~` stands for a few other words of the same sentence. */
const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|').replaceAll('~', '[^.。\\n]{0,40}'))

const IS = '(?: is| are| was| has| has been| have been)?'
const USED_UP = '(?:exhausted|depleted|used up|run out|spent)'
const USED_UP_ZH = '(?:不足|不够|用[尽完]|耗尽)'
const MONEY = '(?:payment|subscription|credits?|funds|money|billing|card|purchase|paid (?:plan|account|tier))'
const BACKEND = '(?:channel|upstream|backend|provider|account|worker|instance|node|server|deployment)'
const PART = '(?:param(?:eter)?|argument|field|property|schema|value|variant|tool|role|image|messages|signature)'

/** What a shorter conversation mends. */
export const CONTEXT_OVERFLOW = anyOf(
  `(?:prompt|input|messages|conversation|context)${IS} too (?:large|long|big)`,
  'context (?:length|window|size|limit)~(?:exceed|overflow|too |is \\d)|context overflow',
  '(?:exceed|maximum|(?:long|great|larg)er than|less than)~(?:context (?:length|window|size|limit)|(?:model|input|prompt|seq(?:uence)?) len)',
  '(?:input|prompt) token(?!~ per )~exceed~maximum|exceed~model token limit|(?:上下文|输入|提示词|prompt)~(?:过长|超长|太长|长度超)|超[过出]~上下文',
)

export const ATTACHMENT_TOO_LARGE = anyOf(
  `\\b(?:image|file|attachment|pdf|upload)s?(?:(?: size)?${IS} too (?:large|big)| (?:size|dimensions?)~exceed)|(?:图片|文件|附件)~[过太]大`,
)

export const TOO_LARGE = anyOf(
  `${CONTEXT_OVERFLOW.source}|${ATTACHMENT_TOO_LARGE.source}`,
  `(?:request|payload|entity|message|body)${IS} too (?:large|long|big)|, limit: 0,|超[过出]~最大长度|长度超`,
)

export const BAD_KEY = anyOf(
  '(?:invalid|incorrect|missing|expired|revoked|wrong|\\bno) (?:x )?(?:api ?key|(?:access|bearer|auth|refresh) token|credentials?|grant)(?!s? available)',
  `(?:api ?key|\\btoken|credentials?)${IS} (?:invalid|not valid|expired|revoked|disabled)|api ?key${IS} (?:missing|required)`,
  'authentication (?:error|fail)|unauthenticated|not (?:logged|signed) in|(?:log|sign) ?in again',
  '无效的?(?:令牌|密钥| ?api ?key)|(?:令牌|密钥|api ?key ?)已?(?:无效|过期|错误|禁用)|(?:鉴权|认证|身份验证)失败',
)

export const NO_ACCESS = anyOf(
  BAD_KEY.source,
  `unauthorized|not authorized|(?:access|permission)${IS} denied|无权|没有~权限|封禁`,
  `(?:account|organization|user|project)${IS} (?:banned|suspended|deactivated|disabled|terminated)|(?:账[户号]|用户)已?被?(?:禁用|锁定|冻结)`,
)

/** Too vague to give a class, and enough to keep a request from another provider. */
export const MAY_BE_REFUSED = anyOf(
  'flagged|moderat(?:ion|ed)|guardrail|violat~(?:polic|terms|guideline)|polic~violat|\\brefusal',
  '(?:model|assistant) (?:has )?(?:refused|declined)|refused to (?:complete|answer|respond)|responsible ai',
)

export const REFUSED = anyOf(
  'content (?:filter|policy|moderation|management|exists risk)|(?<!fair )(?:usage|safety) polic|data inspection',
  '(?:inappropriate|sensitive|unsafe|prohibited) (?:content|words)|(?:input|output)~sensitive|safety (?:system|filter)',
  '(?:country|region|location|territory)~not supported|unsupported (?:country|region)|in your (?:country|region)',
  '敏感|违规|不安全|不合规|内容审核',
)

export const NO_SUCH_MODEL = anyOf(
  '\\bmodel\\b[^\\n]{0,60}(?:not found|not exist|decommissioned|deprecated|retired|end of life)',
  '(?:unknown|invalid|no such) model|模型~(?:不存在|已下线|未配置)',
)

/** Says what is wrong with the request. Gateways and local servers report these as their own, with a 5xx. */
export const MALFORMED = anyOf(
  "unsupported|not supported|(?:not|n['’]t) support\\b|not implemented|only supports?\\b|extra inputs|param(?:eter)?s? error",
  `\\b(?:invalid|unknown|unrecognized|missing|bad|illegal|duplicate) (?:required |request |\`)?${PART}`,
  `\\b${PART}(?:s?\\b~\\b(?:(?:must|should) (?:not )?(?:be|have|contain|match)|cannot be (?:empty|null)|not valid|out of range)|s?['"\`]?${IS} (?:invalid|incorrect|required|missing|not allowed))`,
  'validation (?:exception|errors? for)|must (?:be (?:an? |one of|at (?:least|most)|below|above|less|greater|followed|between|passed)|alternate)|roles? must',
  '\\btool (?:calls?|use|results?|outputs?)\\b~(?:without|but |not found|missing)|no tool (?:call|output)',
  '(?:fail|unable|cannot|could not)~(?:parse|decode|deserialize|unmarshal|convert) (?:the )?(?:request|image|json body)|convert request fail',
  '不支持|(?:参数|字段|请求体|请求格式|消息格式)~(?:错误|有误|非法|无效|不合法|不正确|缺失|必须)|(?:无效|非法|缺少)[^，。\\n]{0,6}(?:参数|字段)|不能为空',
)

export const BROKEN_SETUP = anyOf(
  'self signed cert|unable to (?:verify the first|get local issuer)|cert(?:ificate)? (?:has expired|verify failed)',
  'invalid url|requires more~memory|not (?:registered|configured)|requires (?:the )?\\S{1,30} flag|\\b(?:price|ratio)\\b~not set',
)

export const NEEDS_PAYMENT = anyOf(
  '(?:insufficient|not enough|negative|low) (?:[a-z]{1,10} )?(?:balance|funds)\\b|requires more credits|all available credits',
  `(?:balance|funds|wallet)${IS} (?:too low|insufficient|not enough|not sufficient|negative|empty|${USED_UP})`,
  'overdue|arrear|unpaid|past due|(?:plan|subscription|trial|package)~\\b(?:expired|ended|lapsed)',
  `余额~${USED_UP_ZH}|欠费|预扣费|(?:套餐|订阅|资源包)~已[到过]期`,
)

/** Money, unless the text also names a window after which it comes back. */
export const CREDIT_SPENT = anyOf(
  `(?:insufficient|not enough|no|out of)(?: [a-z]{1,10})? credits?|credits?${IS} (?:insufficient|too low|${USED_UP})|(?:used|spent) (?:up )?all~credits`,
  `free (?:allocated quota|quota|trial|tier of)~(?:${USED_UP}|exceeded)|insufficient user quota|(?:user|token) quota is (?:not enough|exhausted)`,
  `(?:用户|令牌|账[户号]|免费)额度已?${USED_UP_ZH}|(?:积分|点数|资源包)已?${USED_UP_ZH}`,
)

export const ASKS_FOR_MONEY = anyOf(
  `(?:requires?|needs?|only (?:available )?(?:to|for|on|with)|\\bno|without) (?:an? )?(?:active |valid |usage )?(?:${MONEY}|paid|paying)\\b`,
  `${MONEY}${IS} (?:required|needed|failed|declined|inactive|not (?:active|enabled))|no active plan|(?:extra|prepaid) usage`,
  `\\b(?:add|buy|purchase|renew|pay|settle|make|complete|enable|outstanding) (?:\\w{1,12} ){0,2}(?:${MONEY}|bill|invoice)\\b`,
  '\\b(?:buy|purchase|renew) (?:\\w{1,12} ){0,2}(?:plan|package|pack|tokens|usage)\\b|\\btop ?up|recharge',
  '\\b(?:pay|subscribe|upgrade (?:your (?:plan|account|subscription)|to (?:a paid|pro|plus|premium)))\\b~(?:to (?:continue|proceed|resume|use|access)|keep (?:going|using))',
  '充值|续[费订]|请先?(?:购买|付费|付款|缴费)|需要?(?:付费|购买|订阅)|仅限付费',
)

export const LONG_WINDOW = anyOf(
  '(?:per|this|each|for the) (?:\\d{1,2} )?(?:hour|day|week|month)|\\b[rt]p[dh]\\b|\\d ?/ ?(?:hour|day|week|month)',
  '\\b(?:hour(?:ly|s)?|daily|day|week(?:ly)?|month(?:ly)?|\\d{1,2}[hd])\\b (?:\\w{1,12} ){0,3}(?:limit|quota|allowance|allocation|cap\\b|budget|credits|usage|count\\b)',
  "today['’]s~(?:limit|quota)|(?:limit|quota)~today|again tomorrow|billing (?:cycle|period)|rolling~window",
  'resets? (?:in|after) \\d{1,3} ?(?:h|d)',
  '(?:每|[今本当单])(?:小时|[日天周月])~(?:限|额|次|用[尽完])|(?:小时|[日周月])内?的?(?:使用|用量|调用|请求)?量?(?:上限|限[额制]|额度|配额)|明[天日]~试',
)

export const SHORT_WINDOW = anyOf(
  'per (?:\\d{1,2} )?(?:sec(?:ond)?|min(?:ute)?)s?\\b|\\b(?:[io]?tpm|rpm|rps|qps|qpm)\\b|\\b429001\\b',
  'concurren~(?:limit|quota|exceed|reached)|(?:many|max|high|limit|exceed)~concurren|每(?:秒|分钟)|分钟内最多|并发',
)

export const ALLOWANCE = anyOf(
  '(?:usage|session) (?:limit|cap)|(?:hit|reached) your limit|(?:quota|allowance|usage|credits)[^\\n]{0,60}(?:reset|refresh|renew)',
  '(?:使用|用量)上限|(?:额度|限额|配额)[^\\n]{0,40}(?:重置|恢复|刷新)',
)

export const RATE_LIMITED = anyOf(
  'rate ?limit|request limit|limiting requests|too many requests|throttl|resource (?:has been )?exhausted',
  'slow down|too (?:frequent|quickly|fast)|限流|限速|频繁|频率|速率|流量限制|请求过[多快]|请求数限制',
)

export const BILLING = anyOf(
  `billing|(?:spend(?:ing)?|budget|credit|key) (?:limit|cap)|budget${IS} exceeded|(?:exceeded|out of) budget|额度~${USED_UP_ZH}`,
)

export const QUOTA = anyOf(`quota~(?:exceeded|${USED_UP})|(?:exceeded|insufficient|out of)~quota`)

/** Too vague to give a class, and enough to warn that waiting may not help. */
export const HINTS_AT_MONEY = anyOf(
  `quota|budget|top ?up|\\b(?:${MONEY}|plans?|balance|pay|paid|spending)\\b|余额|额度|配额|套餐|充值|[付续]费|订阅|积分`,
)

/** Says what is down, which `server error` does not: that comes with any 5xx, whatever its cause. */
export const NO_ROOM = anyOf(
  `\\bno (?:(?:[a-z]{1,12} )?(?:available|free|healthy|idle|usable) ${BACKEND}|${BACKEND}s?~\\b(?:available|free)\\b)`,
  '(?:service|server|temporarily|upstream|backend) (?:is )?(?:unavailable|down\\b)|bad gateway|gateway time|no healthy|degraded|unhealthy',
  `(?:service|server|system|model|upstream|channel)s?${IS} (?:too |currently )?busy`,
  'overload|(?:at|over|no|insufficient) capacity|high (?:demand|load|traffic)|(?:is|still) loading|maintenance',
  '(?:无|没有)(?:可用|空闲)的?(?:渠道|通道|账号|节点)|渠道~不可用|暂时?不可用|繁忙|负载|过载|拥挤|维护中',
)

/** Puts the fault on the server, whatever the status. */
export const OUTAGE = anyOf(
  NO_ROOM.source,
  '(?:internal|server|service|engine|unexpected|temporary|transient) (?:error|exception|failure|issue|problem)|server had an error',
  '(?:upstream|backend|server|worker|engine|inference)~(?:timed? ?out|crashed|unreachable|not respond)|connection (?:reset|refused|closed)',
  '(?:currently|provider|status:) (?:is )?unavailable|\\bbusy\\b|loading model|not ready|insufficient system resource',
  '(?:try|retry)(?: your request)?(?: again)? (?:later|shortly|in a (?:moment|few|little))',
  '(?:服务器?|服务端|系统|内部|引擎)(?:错误|异常|故障)|(?:上游|服务|推理)~超时|稍[后候]再?重?试',
)

export const RETRY_ADVICE = anyOf('(?:try|retry)~ (?:in|after) |please (?:retry|try again)|can retry|后再?重?试|请重试')

/** Also what a relay puts around any error of its upstream, a rejection included. */
export const NETWORK = anyOf(
  'timed? ?out|deadline exceeded|fetch failed|failed to fetch|socket|network|premature|broken pipe|other side closed',
  '\\beof\\b|unexpected end of|: terminated|(?:cannot|could not|unable to|failed to) (?:connect|reach)|disconnected',
  '\\be(?:conn(?:reset|refused|aborted)|pipe|notfound|ai again|(?:host|net)unreach)\\b|goaway|rst stream',
  '(?:connection|stream)~(?:error|exception|reset|refused|closed|lost|fail|ended|abort|interrupt|terminated)',
  'provider returned error|error occurred while processing|(?:网络|上游)(?:错误|异常)|超时|连接~(?:失败|中断|断开|重置)|无法连接',
)

export const BLAMES_REQUEST = anyOf('(?:invalid|bad|malformed) request|(?:无效|非法)的?请求')
export const INVALID = anyOf('invalid|bad request|malformed|forbidden|not allowed')

/** A firewall or an operator shut the door, and another key would not open it. */
export const BLOCKED = anyOf(
  '\\b(?:blocked|banned|firewall|flagged|moderation|country|region)\\b|拦截|封禁|地区|渠道~禁用',
)

/** Not "you do not have enough quota" or "may not exceed the daily limit", which do name the limit that was hit. */
export const NEGATED_LIMIT = anyOf(
  "(?:\\bnot|n['’]t|\\bunrelated to|\\brather than|\\bnothing to do with) (?:(?:yet )?(?:reached|hit|exceeded) |because of |(?:due|related) to |caused by |affect |count(?:ed)? (?:against|towards?) )?(?:your|an?|the|any) (?:\\w{1,12} ){0,3}(?:limit|quota|allowance|cap\\b)",
  '(?:并非|不是|而非|未达到?)[^，。\\n]{0,12}(?:上限|限[额制]|额度|配额)',
)

/** An offer runs to the end of its clause. What follows an "or" is the other way out, such as waiting for tomorrow. */
const REST_OF_OFFER = '(?:(?! or )[^.。\\n,，;；:或]|,(?=\\d)){0,100}'

export const UPSELL = anyOf(
  `\\b(?:upgrad(?:e|ing)|subscribe|top ?up|(?:add|buy|purchase) (?:\\S{1,10} ){0,3}credits?)\\b${REST_OF_OFFER}`,
  `\\b(?:to (?:unlock|raise|increase|lift)\\b|(?:paid|pro|higher) (?:plan|tier|account|user)s? (?:get|allow|offer|include))${REST_OF_OFFER}`,
  `(?:充值|升级|订阅)[^，。\\n]{0,12}(?:解锁|提[升高]|可享|获得)${REST_OF_OFFER}`,
)

export const ZERO_RESET = anyOf(
  'resets? (?:in|after) (?:0 ?[hm] ?){0,2}0(?: 0{1,3})? ?(?:m?s|secs?|seconds?)\\b|resets? in seconds: 0(?!\\d| \\d)',
  '(?<!\\d|[分时钟] ?)0 ?秒后(?:重置|恢复|刷新)',
)

/** A local server answers these with a 5xx, and will do so again. */
export const BROKEN_MODEL = anyOf(
  'jinja|raise exception|template (?:syntax )?(?:error|exception)|(?:chat|prompt) template~(?:error|fail|raise|missing|invalid)',
  "(?:error|fail|unable|cannot|could not|couldn['’]t)~(?:(?:render|apply|pars|execut)~|chat |prompt )template",
  "(?:(?:failed|unable) to|cannot|could not|can['’]t|couldn['’]t) load (?:the )?(?:model|weights)|error (?:while )?loading (?:the )?model",
  '\\bmodel\\b[^\\n]{0,60}(?:failed to load|(?:cannot|could not) be loaded)|model load(?:ing)? (?:fail|error)',
  '模型加载失败|(?:无法加载|未能加载)模型|加载模型失败|模板~(?:错误|失败)',
)

export const NOT_YET = anyOf(
  '(?:is|still|currently) (?:loading|starting|downloading)|warming up|temporar|timed? ?out|\\bbusy\\b|正在加载|加载中|暂时|超时',
)

/** Titles of the pages with which a CDN tests for a browser. */
export const CHALLENGE = anyOf(
  'just a moment|one moment|attention required|one more step|checking your browser|security check|ddos (?:guard|protection)',
  '(?:human|bot|browser) (?:verification|check)|(?:are you|you are) (?:a )?(?:human|robot)|captcha|请稍候|(?:安全|人机)(?:验证|检查)',
)

export const BROKEN_STREAM = anyOf(
  '(?:finish reason|stop reason|model stopped)["\':= ]{1,4}(?:error|cancell?ed)\\b|error (?:stop|finish) reason|event order',
  '\\babort(?:ed)?\\b|(?:context|request|operation|stream)(?: was)? cancell?ed|(?:read|decod)(?:e|ing)? (?:the )?(?:response|stream)|请求~中[止断]',
  '\\b(?:stream(?:ing)?|response|request|body|sse)\\b~\\b(?:ended|closed|cut (?:off|short)|truncated|incomplete|interrupted|stalled|broke|dropped)',
  '\\b(?:no|empty|incomplete|truncated|partial|broken|missing|without|before) (?:\\w{1,12} ){0,2}(?:response|stream|chunk|choices|finish reason|stop reason|message stop|(?:terminal|final|done) event)',
  '(?:流式?|响应|输出|传输)~(?:中断|断开|截断|不完整|为空|(?:提前|意外|异常)(?:结束|关闭|终止))|空响应|未(?:收到|返回)~(?:响应|数据|内容)',
)

export const NOT_JSON = anyOf(
  'json at position|is not valid json|json parse error|json ?decode ?error|expecting value: line',
  '(?:malformed|invalid|unparse?able|(?:could not|failed to|unable to) (?:parse|decode))~\\b(?:sse|frame|chunk|stream|event)\\b',
)

/** The adapters quote a frame that they cannot read, and the model's own words in it may be anything. */
export const QUOTED_ANSWER = anyOf('(?<=sse (?:payload|event))[^]{0,400}"(?:choices|delta)"[^]{0,16384}')
