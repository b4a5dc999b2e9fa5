// The scripted model. A prompt is a list of steps, after which the model answers.
import { isNotice } from './transcript.ts'

const asking = { questions: [{ question: 'Which?' }] }

/** Each step's tool and its arguments. The step `answer` ends a turn, and leaves the rest for the next. */
export const CALLS = {
  tool: ['bash', asking],
  approval: ['bash', asking],
  question: ['ask_user_question', asking],
  plan: ['exit_plan_mode', asking],
  delegate: ['subagent', { description: 'Help', prompt: 'Help.' }],
  workflow: ['workflow', { script: 'return parallel(parts)' }],
  schedule: ['schedule_create', { after_seconds: 1200 }],
  daily: ['schedule_create', { after_seconds: 86_400 }],
  background: ['bash', { command: 'npm run build', run_in_background: true }],
  server: ['bash', { command: 'npm run dev', run_in_background: true }],
  spin: ['bash', { command: 'npm test' }],
  poll: ['bash', { command: 'sleep 60; ci status' }],
  hang: ['bash', { command: 'wait-for-it' }],
  crash: ['bash', { command: 'exhaust-memory' }],
  complete: ['update_goal', { action: 'complete' }],
  block: ['update_goal', { action: 'blocked', blocked_reason: 'I have no access.' }],
}

/** Far past any limit. With resuming off, nothing else would end it. */
export const MOST_SPINS = 120

export const ANSWER = 'Done.'
/** The steps that end a turn, and their words. */
export const WORDS = { answer: ANSWER, announce: 'Let me run the tests.', ask: 'What is the password?' }

/** Builds twice, in three turns of which the host starts two, and then takes the host down. */
export const CRASH_AFTER_NOTICES = ['background', 'answer', 'background', 'answer', 'crash']

/** The first step of the latest prompt that is not done. After a `crash` the model starts over, and `spin` goes on and on. */
export function nextStep(rows) {
  const start = rows.findLastIndex(({ type, data }) => type === 'user/message' && !isNotice(data))
  const steps = JSON.parse(rows[start]?.data.content[0].text ?? '[]')
  let done = 0
  for (const { type, data } of rows.slice(start)) {
    if (type === 'tool/call' && steps[done] === 'crash') done = 0
    if (type === 'tool/result' && !data.error) done++
    if (type === 'assistant/message' && Object.values(WORDS).includes(data.message.content[0].text)) done++
  }
  return steps.slice(0, done).includes('spin') && done < MOST_SPINS ? 'spin' : (steps[done] ?? 'answer')
}
