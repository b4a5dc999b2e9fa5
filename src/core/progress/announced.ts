/** Whether an answer's last sentence announces a step that the model is about to take. In doubt it does not. */

const END_LENGTH = 1500
const SENTENCE_END = /(?<=[.!?])\s+|(?<=[。！？])|\n+/
const LIST_ITEM = /^\s*(?:[-*•]\s|[>|#]|\d{1,2}[.)、])/
const MARKUP = /[*_]|`[^`]*`/g

const LEAD = String.raw`(?:^|[,;:—–-] ?)(?:(?:now|next|first|then|so|and|but|ok|okay|alright|finally|meanwhile),? )*`
const INTENT = String.raw`I(?:'ll| will)|(?:I'm|I am) (?:now )?(?:going|about) to|let me|let's|I (?:now |also |still )?need to`
/** Many other words in -ing are nouns, as in "Logging works now". */
const DOING = '(?:runn|writ|add|updat|fix|creat|check|read|implement|apply|mov|start|remov|edit|commit+|verify|do)ing'
const ENGLISH = [
  new RegExp(`${LEAD}(?:${INTENT}) \\w`, 'i'),
  new RegExp(`${LEAD}(?:I'm|I am) (?:now \\w+ing|\\w+ing\\b.*\\b(?:now|next)\\W*$)`, 'i'),
  new RegExp(
    `^(?:(?:now|next),? (?:(?:I'm|I am) \\w+ing|${DOING}) |(?:proceeding|continuing|moving on) |${DOING}\\b(?!.*\\b(?:is|are|works?)\\b).*\\b(?:now|next)\\W*$)`,
    'i',
  ),
]
const CHINESE = [
  /(?:^|[，；：—])(?:好的?|那么?|现在|接下来|下面|然后|接着|最后|首先|下一步)*，?(?:让我|我们?(?:现在|这就|马上|接下来|先|再)*(?:来|去|将|会|要|需要|正在|继续|开始|先|这就|马上|现在))/,
  /^(?:现在|接下来|下面|马上|继续|正在|先)(?!.*(?:是|了|都|应该|支持)).{2,40}[：…]$|^(?:现在|接下来|下面|马上)(?:来|开始|去|继续)/,
]

/** An offer, a condition, a wait, a promise for later, or words to the reader. */
const NOT_NOW = new RegExp(
  [
    String.raw`\b(?:(?<!(?:see|check) )if|once|when|whenever|after|until|unless|as soon as|should|would|could|you|your|know|confirm\w*ion)\b`,
    String.raw`\b(?:wait\w*|stop\w*|leav\w+|keep\w*|hold\w*|paus\w+|stand by|remember|report back|be|not|never|later|tomorrow|future)\b`,
    String.raw`\b(?:from now on|going forward|next time)\b|n't\b`,
    '如果|如需|如有|若|的话|[你您]|请(?!求)|可以|建议|等|[完成束认]后|之后|以后|今后|稍后|随时|一旦|不会|不再|记住|保持|停',
  ].join('|'),
  'i',
)
const PLAN = /\bplan\b|\bpropos|计划|方案/i

export function announcesStep(answer: string): boolean {
  const end = answer.slice(-END_LENGTH).replaceAll('’', "'")
  const lines = end.split('\n')
  const lastLine = lines.at(-1) ?? ''
  const isPlan = PLAN.test(answer) && lines.filter((line) => LIST_ITEM.test(line)).length >= 2
  if (isPlan || LIST_ITEM.test(lastLine) || /[?？]/.test(lastLine)) return false
  const sentence = lastLine.replace(MARKUP, '').trim().split(SENTENCE_END).findLast(Boolean) ?? ''
  return !NOT_NOW.test(sentence) && [...ENGLISH, ...CHINESE].some((pattern) => pattern.test(sentence))
}
