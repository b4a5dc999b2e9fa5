/** The answer hit the output limit. The host drops every tool call of such an answer, the whole ones too. */
import { mendsOf } from '../job/counts.ts'
import { isTruncation } from '../history/shortfall.ts'
import type { Turn } from '../history/turn.ts'
import type { Remedy } from './remedy.ts'

/** The host keeps this ending when steering brings a further step, and that step may have been the answer. */
const mayHaveAnswered = ({ wentOn, answer, shape }: Turn): boolean =>
  !!wentOn && answer === 'whole' && (shape === 'text' || shape === 'question')

export const truncated: Remedy = {
  name: 'truncated',
  matches: ({ ending }) => isTruncation(ending),
  applies: ({ turn }) => !!turn.goalId || !!turn.hasReport || !mayHaveAnswered(turn),
  isOn: (settings) => settings.maxTruncationResumes > 0,
  guards: [
    {
      name: 'keeps-truncating',
      counted: 'continues after truncated answers, with no tool call finished since',
      count: (counts) => mendsOf(counts, 'truncated'),
      limit: (settings) => settings.maxTruncationResumes,
    },
  ],
  due: ({ stop, settings }) => ({ kind: 'at', code: 'truncated', dueAt: stop.at + settings.retryDelayMs }),
  text: () =>
    'An answer of yours hit the output limit and was cut short, so none of its tool calls ran. Go on from there in ' +
    'smaller pieces: think briefly, and split long files or answers over several steps.',
}
