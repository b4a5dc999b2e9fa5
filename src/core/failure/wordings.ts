/**
 * What providers say, by meaning. Patterns see lower-case words with single spaces, so `insufficient balance` also
 * finds `insufficient_balance` and `InsufficientBalance`. Every repeat has a bound, which keeps matching linear.
 */

/** `~` stands for a few other words of the same sentence. */
const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|').replaceAll('~', '[^.。\\n]{0,40}'))

const IS = '(?: is| are| was| has| has been| have been)?'
const USED_UP = '(?:exhausted|depleted|used up|run out|spent)'
const USED_UP_ZH = '(?:不足|不够|用[尽完]|耗尽)'

export const TOO_LARGE = anyOf(
  `(?:request|payload|entity|prompt|input|messages?|body|image|file)${IS} too (?:large|long|big)`,
  'context (?:length|window|size|limit)~(?:exceed|overflow|too |is \\d)',
  '(?:exceed|maximum|(?:long|great|larg)er than)~(?:context (?:length|window|size|limit)|(?:model|input|sequence) len)',
  ', limit: 0,',
  '(?:上下文|输入|提示词|prompt)~(?:过长|超长|太长)|超[过出]~(?:上下文|最大长度)|长度超',
)

export const NO_ACCESS = anyOf(
  '(?:invalid|incorrect|missing|expired|revoked|wrong) (?:x )?(?:api ?key|(?:access|bearer|auth) token|credentials?|grant)',
  `(?:api ?key|token|credentials?)${IS} (?:invalid|not valid|expired|revoked|disabled)`,
  `authentication (?:error|fail)|unauthenticated|unauthorized|not authorized|(?:access|permission)${IS} denied`,
  `(?:account|organization|user|project)${IS} (?:banned|suspended|deactivated|disabled|terminated)`,
  '无效的?(?:令牌|密钥| ?api ?key)|(?:令牌|密钥|api ?key ?)已?(?:无效|过期|错误|禁用)|(?:鉴权|认证|身份验证)失败',
  '无权|没有~权限|封禁|(?:账[户号]|用户)已?被?(?:禁用|锁定|冻结)',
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
  '(?:unknown|invalid|no such) model',
  '模型~(?:不存在|已下线|未配置)',
)

/** Faults in the request that gateways and local servers also report as their own, with a 5xx. */
export const MALFORMED = anyOf(
  "unsupported|not supported|(?:not|n['’]t) support\\b|not implemented",
  '(?:invalid|unknown|unrecognized|missing|missing required) (?:param|argument|field|schema|value|tool|role|image)',
  'validation exception|field required|must (?:be (?:an? |one of|less|greater|followed|between)|alternate)|roles? must',
  '\\btool (?:calls?|use|results?|outputs?)\\b~(?:without|but |not found|missing)|no tool (?:call|output)',
  '不支持|参数~(?:错误|有误|非法|无效|不合法)',
)

export const BROKEN_SETUP = anyOf(
  'self signed cert|unable to (?:verify the first|get local issuer)|cert(?:ificate)? (?:has expired|verify failed)',
  'invalid url|requires more~memory|not (?:registered|configured)',
)

export const NEEDS_PAYMENT = anyOf(
  '(?:insufficient|not enough|negative|low) (?:[a-z]{1,10} )?(?:balance|funds)\\b|requires more credits|all available credits',
  `(?:balance|funds)${IS} (?:too low|insufficient|not enough|not sufficient|negative|${USED_UP})`,
  'overdue|arrear|unpaid|past due|(?:plan|subscription|trial|package)~\\b(?:expired|ended)',
  `余额~${USED_UP_ZH}|欠费|预扣费|(?:套餐|订阅|资源包)~已[到过]期`,
)

/** Money, unless the text also names a window after which it comes back. */
export const CREDIT_SPENT = anyOf(
  `(?:insufficient|not enough|no|out of)(?: [a-z]{1,10})? credits?|credits?${IS} (?:insufficient|${USED_UP})`,
  `free (?:allocated quota|quota|trial|tier of)~(?:${USED_UP}|exceeded)|insufficient user quota|(?:user|token) quota is (?:not enough|exhausted)`,
  `(?:用户|令牌|账[户号]|免费)额度已?${USED_UP_ZH}|积分${USED_UP_ZH}`,
)

export const LONG_WINDOW = anyOf(
  '(?:per|this|each|for the) (?:\\d{1,2} )?(?:hour|day|week|month)|\\b[rt]p[dh]\\b|\\d ?/ ?(?:hour|day|week|month)',
  '\\b(?:hour(?:ly|s)?|daily|day|week(?:ly)?|month(?:ly)?|\\d{1,2}[hd])\\b (?:\\w{1,12} ){0,3}(?:limit|quota|allowance|allocation|cap\\b|budget|credits|usage)',
  "today['’]s~(?:limit|quota)|(?:limit|quota)~today|again tomorrow|billing (?:cycle|period)|rolling~window",
  'resets? (?:in|after) \\d{1,3} ?(?:h|d)',
  '(?:每|[今本当单])(?:小时|[日天周月])~(?:限|额|次|用[尽完])|(?:小时|[日周月])内?的?(?:使用|用量|调用|请求)?量?(?:上限|限[额制]|额度|配额)|明[天日]~试',
)

export const SHORT_WINDOW = anyOf(
  'per (?:\\d{1,2} )?(?:sec(?:ond)?|min(?:ute)?)s?\\b|\\b(?:[io]?tpm|rpm|rps|qps|qpm)\\b|\\b429001\\b',
  'concurren~(?:limit|quota|exceed|reached)|(?:many|max|high|limit|exceed)~concurren',
  '每(?:秒|分钟)|分钟内最多|并发',
)

export const ALLOWANCE = anyOf(
  '(?:usage|session) (?:limit|cap)|(?:hit|reached) your limit|(?:quota|allowance|usage|credits)[^\\n]{0,60}(?:reset|refresh|renew)',
  '(?:使用|用量)上限|(?:额度|限额|配额)[^\\n]{0,40}(?:重置|恢复|刷新)',
)

export const RATE_LIMITED = anyOf(
  'rate ?limit|request limit|limiting requests|too many requests|throttl|resource (?:has been )?exhausted',
  'slow down|too (?:frequent|quickly|fast)',
  '限流|限速|频繁|频率|速率|流量限制|请求过[多快]|请求数限制',
)

export const BILLING = anyOf(
  'payment (?:required|method)|billing|top ?up|recharge|(?:add|buy|purchase) (?:more )?(?:credits|funds)',
  `(?:spend(?:ing)?|budget|credit|key) (?:limit|cap)|budget${IS} exceeded|(?:exceeded|out of) budget`,
  `充值|续费|额度~${USED_UP_ZH}`,
)

export const QUOTA = anyOf(`quota~(?:exceeded|${USED_UP})|(?:exceeded|insufficient|out of)~quota`)

export const QUOTA_AS_LIMIT = anyOf('insufficient quota|quota exceeded error')

/** What an adapter writes when the response had no body that it could read. */
export const NO_BODY = anyOf('status code \\(no body\\)|api error \\(http \\d{3}\\)')

/** Gateways answer 400 when their upstream gave them nothing to pass on. */
export const FALSE_400 = anyOf('status code \\(no body\\)|\\boverloaded\\b')

export const OUTAGE = anyOf(
  '(?:service|server|temporarily|currently|upstream|backend|provider|status:) (?:is )?unavailable|bad gateway|no healthy',
  'overload|\\bbusy\\b|(?:at|over|no|insufficient) capacity|high (?:demand|load|traffic)|insufficient system resource',
  '(?:internal|server|upstream|service|unexpected|temporary|transient) (?:error|exception|failure)',
  'server had an error|provider returned error|upstream~(?:fail|error)|error occurred while processing',
  '(?:empty|no) response|(?:is|still) loading|loading model|not ready|maintenance',
  '暂时?不可用|繁忙|负载|过载|拥挤|维护中|(?:服务器?|系统|内部|上游)(?:错误|异常)',
)

export const NETWORK = anyOf(
  'timed? ?out|deadline exceeded|fetch failed|failed to fetch|socket|network|premature|broken pipe|other side closed',
  '\\beof\\b|unexpected end of|: terminated|(?:cannot|could not|unable to|failed to) (?:connect|reach)|disconnected',
  '\\be(?:conn(?:reset|refused|aborted)|pipe|notfound|ai again|(?:host|net)unreach)\\b',
  '(?:connection|stream)~(?:error|reset|refused|closed|lost|fail|ended|abort|interrupt|terminated)',
  '网络(?:错误|异常)|超时|连接~(?:失败|中断|断开|重置)|无法连接',
)

export const INVALID = anyOf('invalid|bad request|malformed|forbidden|not allowed')

export const RETRY_ADVICE = anyOf(
  '(?:try|retry)(?: your request)?(?: again)? (?:later|shortly|in |after)|please (?:retry|try again)|you can retry',
  '[后候]再?重?试|请重试',
)

/** The part of `TOO_LARGE` that a shorter conversation mends, and other ways to say it. */
export const CONTEXT_OVERFLOW = anyOf(
  `(?:prompt|input|messages|conversation|context)${IS} too (?:large|long|big)`,
  'context (?:length|window|size|limit)~(?:exceed|overflow|too |is \\d)|context overflow',
  '(?:exceed|maximum|(?:long|great|larg)er than|less than)~(?:context (?:length|window|size|limit)|(?:model|input|prompt|seq(?:uence)?) len)',
  '(?:input|prompt) token~exceed~maximum|exceed~model token limit',
  '(?:上下文|输入|提示词|prompt)~(?:过长|超长|太长|长度超)|超[过出]~上下文',
)

export const ATTACHMENT_TOO_LARGE = anyOf(
  `\\b(?:image|file|attachment|pdf|upload)s?(?: size)?${IS} too (?:large|big)`,
  '(?:图片|文件|附件)~(?:过大|太大)',
)

export const BAD_KEY = anyOf(
  '(?:invalid|incorrect|missing|expired|revoked|wrong|\\bno) (?:x )?(?:api ?key|(?:access|bearer|auth|refresh) token|credentials?|grant)',
  `(?:api ?key|\\btoken|credentials?)${IS} (?:invalid|not valid|expired|revoked|disabled)|api ?key${IS} (?:missing|required)`,
  'authentication (?:error|fail)|unauthenticated|not (?:logged|signed) in|(?:log|sign) ?in again',
  '无效的?(?:令牌|密钥| ?api ?key)|(?:令牌|密钥|api ?key ?)已?(?:无效|过期|错误|禁用)|(?:鉴权|认证|身份验证)失败',
)

/** A firewall or an operator shut the door, and another key would not open it. */
export const BLOCKED = anyOf(
  '\\b(?:blocked|banned|firewall|flagged|moderation)\\b|\\b(?:country|region)\\b',
  '拦截|封禁|地区|渠道~禁用',
)

/** Says what is down. `OUTAGE` also takes words such as `server error`, which come with any 5xx whatever its cause. */
export const NO_ROOM = anyOf(
  '\\bno (?:[a-z]{1,12} )?(?:available|free|healthy|idle|usable) (?:channel|upstream|backend|provider|account|worker|instance|node|server|deployment)',
  '\\bno (?:channel|upstream|backend|provider|account|worker|instance|node|server|deployment)s?~\\b(?:available|free)\\b',
  '(?:service|server|temporarily|upstream|backend) (?:is )?unavailable|bad gateway|gateway time|no healthy',
  `(?:service|server|system|model|upstream|channel)s?${IS} (?:too |currently )?busy`,
  'overload|(?:at|over|no|insufficient) capacity|high (?:demand|load|traffic)|(?:is|still) loading',
  '(?:无|没有)(?:可用|空闲)的?(?:渠道|通道|账号|节点)|渠道~不可用|暂时不可用|繁忙|负载|过载',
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
  `\\bto (?:unlock|raise|increase|lift)\\b${REST_OF_OFFER}`,
  `\\b(?:paid|pro|higher) (?:plan|tier|account|user)s? (?:get|allow|offer|include)${REST_OF_OFFER}`,
  `(?:充值|升级|订阅)[^，。\\n]{0,12}(?:解锁|提[升高]|可享|获得)${REST_OF_OFFER}`,
)

export const ZERO_RESET = anyOf(
  'resets? (?:in|after) (?:0 ?[hm] ?){0,2}0(?: 0{1,3})? ?(?:m?s|secs?|seconds?)\\b|resets? in seconds: 0(?!\\d| \\d)',
  '(?<!\\d|[分时钟] ?)0 ?秒后(?:重置|恢复|刷新)',
)

export const DEMANDS_PAYMENT = anyOf(
  '(?:requires?|needs?|only (?:available )?(?:to|for|on|with)) (?:an? )?(?:active |valid )?(?:paid|paying|payment|subscription)\\b',
  `(?:payment|subscription|paid (?:plan|account|tier)|purchase)${IS} (?:required|needed)|no active (?:subscription|plan)`,
  `(?:payment|card|charge)${IS} (?:failed|declined)|(?:no|add an?) (?:valid )?(?:payment (?:method|details)|credit card)`,
  '\\b(?:pay|settle) (?:your|the) (?:\\w{1,12} )?(?:bill|invoice)|(?:outstanding|open) (?:bill|invoice)|(?:make|complete) (?:a|your) payment',
  '\\b(?:buy|purchase|renew) (?:an? |your |more )(?:\\w{1,12} )?(?:plan|subscription|package|pack|tokens|usage)\\b',
  '\\b(?:pay|subscribe|upgrade (?:your (?:plan|account|subscription)|to (?:a paid|pro|plus|premium))|top ?up|(?:add|buy) (?:more|money|funds|credits?))\\b[^.。\\n]{0,60}(?:to (?:continue|proceed|resume)|keep (?:going|using))',
  `(?:extra|prepaid) usage|wallet${IS} (?:empty|${USED_UP})`,
  '请先?(?:购买|付费|付款|缴费|续订)|需要?(?:付费|购买|订阅)|仅限付费',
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
  '(?:is|still|currently) (?:loading|starting|downloading)|warming up|temporar|timed? ?out|\\bbusy\\b',
  '正在加载|加载中|暂时|超时',
)

/** Titles of the pages with which a CDN tests for a browser. */
export const CHALLENGE = anyOf(
  'just a moment|one moment|attention required|one more step|checking your browser|security check|ddos (?:guard|protection)',
  '(?:human|bot|browser) (?:verification|check)|(?:are you|you are) (?:a )?(?:human|robot)|captcha',
  '请稍候|(?:安全|人机)(?:验证|检查)',
)

export const BROKEN_STREAM = anyOf(
  '(?:finish reason|stop reason|model stopped)["\':= ]{1,4}(?:error|cancell?ed)\\b|error (?:stop|finish) reason',
  '\\babort(?:ed)?\\b|(?:context|request|operation|stream)(?: was)? cancell?ed|请求~中[止断]',
)

export const NOT_JSON = anyOf(
  'json at position|is not valid json|json parse error|json ?decode ?error|expecting value: line',
  '(?:malformed|invalid|unparse?able|(?:could not|failed to|unable to) (?:parse|decode))~\\b(?:sse|frame|chunk|stream|event)\\b',
)

/** The adapters quote a frame that they cannot read, and the model's own words in it may be anything. */
export const QUOTED_ANSWER = anyOf('(?<=sse (?:payload|event))[^]{0,400}"(?:choices|delta)"[^]{0,16384}')
