/** Tells a review from every other request, and builds the one variant of it that the guard sends. */
import type { GenerateOptions, Message } from '@deepseek-ai/dsh-llm'

export type RequestKind = 'review' | 'other' | 'unknown-grammar' | 'unknown-layout'

const POLICY_OPENING = 'REVIEW_POLICY\nYou are the final authorization reviewer'
const VERDICT_SHAPES = [
  '{"risk":"low","decision":"allow"}',
  '{"risk":"medium","decision":"allow"}',
  '{"risk":"medium","decision":"deny"}',
  '{"risk":"medium","decision":"deny","reason":"..."}',
  '{"risk":"high","decision":"deny"}',
  '{"risk":"high","decision":"deny","reason":"..."}',
]
const SECTIONS = [
  /^ENVIRONMENT$/,
  /^\{/,
  /^PROJECT_INSTRUCTIONS$/,
  /^\[/,
  /^FILTERED_HISTORY$/,
  /^\[/,
  /^PENDING_ACTION$/,
  /^\{/,
]
const ENVIRONMENT = /^ENVIRONMENT\n\{[^]*\}$/
const RECORD_KIND = /"kind":\s*"(user-message|tool-call|tool-schema)"/
const REMINDER = 'The policy for this review is repeated below, in case the system prompt did not reach you.'

function hasKnownGrammar(policy: string): boolean {
  const shapes = policy.split('\n').filter((line) => line.startsWith('{"risk"'))
  return shapes.length === VERDICT_SHAPES.length && VERDICT_SHAPES.every((shape) => shapes.includes(shape))
}

/** Empty unless the message is one text from the user, as all of a review's are. */
function textOf({ role, content }: Message): string {
  return role === 'user' && content.length === 1 && content[0]?.type === 'text' ? content[0].text : ''
}

/** Up to host 0.2.1: one message of headings and JSON values. JSON has no blank line, so none can be forged. */
function isSectioned([text = '', ...others]: string[]): boolean {
  const parts = text.split('\n\n')
  return others.length === 0 && parts.length === SECTIONS.length && parts.every((part, at) => SECTIONS[at]?.test(part))
}

/** From host 0.2.2: the environment, then one record a message. Records are not parsed: a history can be megabytes. */
function isOrdered([environment = '', ...records]: string[]): boolean {
  const kinds = records.map((record) => (record.startsWith('{') ? RECORD_KIND.exec(record)?.[1] : undefined))
  return (
    ENVIRONMENT.test(environment) &&
    kinds.every(Boolean) &&
    kinds.includes('tool-schema') &&
    kinds.at(-1) === 'tool-call'
  )
}

/** Only the system prompt can say that this is a review: a user can paste anything into a message. */
export function kindOfRequest({ tools, system, purpose, messages }: GenerateOptions): RequestKind {
  if (tools?.length || !system?.startsWith(POLICY_OPENING)) return 'other'
  if (purpose !== undefined && (purpose as string) !== 'auto-review') return 'other'
  if (!hasKnownGrammar(system)) return 'unknown-grammar'
  const texts = messages.map(textOf)
  return isSectioned(texts) || isOrdered(texts) ? 'review' : 'unknown-layout'
}

/** For gateways that drop the system prompt. It joins the first message, as the last must stay the pending call. */
export function withPolicyRepeated(review: GenerateOptions): GenerateOptions {
  const remind = (message: Message): Message => ({
    ...message,
    content: [{ type: 'text', text: [textOf(message), REMINDER, review.system].join('\n\n') }],
  })
  return { ...review, messages: review.messages.map((message, at) => (at === 0 ? remind(message) : message)) }
}
