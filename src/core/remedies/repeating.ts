/** We ended a request whose answer kept repeating itself. The host keeps none of that answer. */
import { isRepetition } from '../history/shortfall.ts'
import { mendsOf } from '../job/counts.ts'
import { isBrakeOn } from '../progress/circles.ts'
import { atOnce, type Remedy } from './remedy.ts'

export const repeating: Remedy = {
  name: 'repeating',
  matches: ({ ending }) => isRepetition(ending),
  isOn: isBrakeOn,
  guards: [
    {
      name: 'keeps-repeating',
      counted: 'continues after an answer that repeated itself, with no tool call finished since',
      count: (counts) => mendsOf(counts, 'repeating'),
      limit: () => 1,
    },
  ],
  due: atOnce('repeating'),
  text: () =>
    'Your last answer, or its reasoning, repeated the same sentences a hundred times, so it was ended and dropped. Go on with ' +
    'the task, and act rather than deliberate. If the repetition was wanted, put it in a code block or a file.',
}
