/** After work with tools, the model said what it would do next, and ended its turn. */
import { mendsOf } from '../job/counts.ts'
import { wasOnAtStop } from '../on-since.ts'
import { hasNothingNext } from './no-answer.ts'
import type { Remedy } from './remedy.ts'

export const announcedStep: Remedy = {
  name: 'announced-step',
  matches: (stop) => !!stop.announcesStep,
  applies: (stoppage) => wasOnAtStop('announced-step', stoppage) && hasNothingNext(stoppage),
  isOn: (settings) => settings.nudge.announcedStep,
  guards: [
    {
      name: 'keeps-announcing',
      counted: 'continues for an announced step, where one that no tool call has followed counts as all three',
      count: (counts) => (mendsOf(counts, 'announced-idly') > 0 ? 3 : mendsOf(counts, 'announced-step')),
      limit: () => 3,
    },
  ],
  due: ({ stop, settings }) => ({ kind: 'at', code: 'announced-step', dueAt: stop.at + settings.retryDelayMs }),
  text: () =>
    'You announced a step, and your turn ended before you took it. Take it now. If the work is done, or you need the user, say so.',
}
