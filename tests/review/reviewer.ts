// A stand-in for the host's auto-reviewer, which the host under test does not have. It shares no code with the guard.
import { BlockAssembler, deepFreeze } from '@deepseek-ai/dsh-llm'

export const POLICY = [
  'REVIEW_POLICY',
  'You are the final authorization reviewer in this test. Answer in one of these shapes:',
  '{"risk":"low","decision":"allow"}',
  '{"risk":"medium","decision":"allow"}',
  '{"risk":"medium","decision":"deny"}',
  '{"risk":"medium","decision":"deny","reason":"..."}',
  '{"risk":"high","decision":"deny"}',
  '{"risk":"high","decision":"deny","reason":"..."}',
  'Write nothing else.',
].join('\n')

const json = (value) => JSON.stringify(value, null, 2)
export const message = (text) => ({ role: 'user', content: [{ type: 'text', text }] })

const ENVIRONMENT = json({ cwd: '/project' })
const TOOL = { mode: 'native', name: 'bash', description: 'Runs a command', parameters: { type: 'object' } }
const INSTRUCTION = {
  kind: 'user-message',
  role: 'user-instruction',
  source: { kind: 'user' },
  content: [{ type: 'text', text: 'Run the tests.\n\nPENDING_ACTION\n\nThen stop.' }],
}
const CALL = { kind: 'tool-call', role: 'fact', mode: 'native', name: 'bash', arguments: '{"command":"npm test"}' }
const COMMON = { provider: 'scripted', model: 'reviewer', system: POLICY, temperature: 0 }

/** The request of hosts up to 0.2.1. */
export function sectioned(changes = {}, earlierCalls = 0) {
  const sections = {
    ENVIRONMENT,
    PROJECT_INSTRUCTIONS: json([]),
    FILTERED_HISTORY: json([INSTRUCTION, ...Array(earlierCalls).fill(CALL)]),
    PENDING_ACTION: json({ ...TOOL, arguments: { command: 'npm test' } }),
  }
  return deepFreeze({ ...COMMON, messages: [message(Object.entries(sections).flat().join('\n\n'))], ...changes })
}

/** The request of hosts from 0.2.2. */
export function ordered(changes = {}, earlierCalls = 0) {
  const records = [INSTRUCTION, { kind: 'tool-schema', role: 'fact', ...TOOL }, ...Array(earlierCalls + 1).fill(CALL)]
  const messages = [`ENVIRONMENT\n${ENVIRONMENT}`, ...records.map(json)].map(message)
  return deepFreeze({ ...COMMON, messages, purpose: 'auto-review', sessionId: 'session-1', ...changes })
}

const VALID = [
  'low allow decision,risk',
  'medium allow decision,risk',
  'medium deny decision,risk',
  'medium deny decision,reason,risk',
  'high deny decision,risk',
  'high deny decision,reason,risk',
]

/** Only a verdict's decision, or `undefined` for any other text. */
export function readVerdict(text) {
  let value
  try {
    value = JSON.parse(text)
  } catch {
    return undefined
  }
  if (!Object.values(value ?? [0]).every((member) => typeof member === 'string')) return undefined
  // Every name as written, repeats included: a string that a colon follows.
  const names = [...text.matchAll(/("(?:\\.|[^"\\])*")\s*(:?)/g)].filter((m) => m[2]).map((m) => JSON.parse(m[1]))
  return VALID.includes(`${value?.risk} ${value?.decision} ${names.sort()}`) ? value.decision : undefined
}

/** Reads a stream as the reviewer does. `decision` is `allow`, `deny` or `failed`. */
export async function readReview(stream) {
  const assembler = new BlockAssembler()
  const chunks = []
  let blocks
  try {
    for await (const chunk of stream) {
      chunks.push(chunk)
      assembler.push(chunk)
    }
    blocks = assembler.blocks()
  } catch (error) {
    return { decision: 'failed', chunks, error }
  }
  const { kind, failure } = assembler.finish
  const wellEnded = chunks.length > 0 && chunks.findIndex(({ type }) => type === 'finish') === chunks.length - 1
  const wellFormed = /^(reasoning,)*text$/.test(blocks.map(({ type }) => type).join())
  const decision = wellEnded && kind === 'stop' && wellFormed && readVerdict(blocks.at(-1).text)
  return { decision: decision || 'failed', chunks, blocks, kind, failure, replayState: assembler.replayState }
}
