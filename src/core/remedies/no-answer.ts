/** The turn completed, but the model neither answered nor acted. */
import { mendsOf } from '../job/counts.ts'
import { hasMessageFromPerson } from '../history/inbox.ts'
import { wasOnAtStop } from '../on-since.ts'
import type { Stoppage } from '../situation.ts'
import type { Remedy } from './remedy.ts'

const TEXTS = {
  reasoning:
    'Your last step held only reasoning: no answer and no tool call. Go on with the task, or give your answer.',
  'printed-call':
    'Your last step wrote a tool call out as text, so it did not run. If you meant it, make it as a real tool call.',
}

/** A message that waits behind a completed turn is what comes next, and no nudge goes ahead of it. */
export const hasNothingNext = ({ history, note }: Stoppage): boolean =>
  !note.dropped && !hasMessageFromPerson(history.inbox)

export const noAnswer: Remedy = {
  name: 'no-answer',
  matches: (stop) => !!stop.noAnswer,
  applies: (stoppage) => wasOnAtStop('no-answer', stoppage) && hasNothingNext(stoppage),
  isOn: (settings) => settings.nudge.emptyAnswer,
  guards: [
    {
      name: 'never-answers',
      counted: 'continues after turns with no answer, with no tool call finished since',
      count: (counts) => mendsOf(counts, 'no-answer'),
      limit: () => 1,
    },
  ],
  due: ({ stop, settings }) => ({
    kind: 'at',
    code: stop.noAnswer === 'printed-call' ? 'printed-call' : 'no-answer',
    dueAt: stop.at + settings.retryDelayMs,
  }),
  text: (stop) => TEXTS[stop.noAnswer ?? 'reasoning'],
}
