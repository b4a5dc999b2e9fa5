/** The turn completed, and the model's own todo list says that the work has not. */
import type { Guard } from '../job/guards.ts'
import { mendsOf } from '../job/counts.ts'
import { wasOnAtStop } from '../on-since.ts'
import { MINUTE } from '../settings.ts'
import { hasNothingNext } from './no-answer.ts'
import type { Remedy } from './remedy.ts'

/** The model may be waiting for a job or a subagent. A job may also be a server that never ends. */
const BACKGROUND_WAIT_MS = 10 * MINUTE

const NUDGES: Guard = {
  name: 'todo-nudges',
  counted: 'continues for open todos',
  count: (counts) => mendsOf(counts, 'open-todos'),
  limit: () => 3,
}

const UNCHANGED: Guard = {
  name: 'todos-unchanged',
  counted: 'continues for open todos that left the list as it was',
  count: (counts, _settings, stop) => Number(!!stop?.todos && stop.todos.list === counts.nudgedList),
  limit: () => 1,
}

export const openTodos: Remedy = {
  name: 'open-todos',
  matches: (stop) => !!stop.todos,
  applies: (stoppage) => wasOnAtStop('open-todos', stoppage) && hasNothingNext(stoppage),
  isOn: (settings) => settings.nudge.openTodos,
  guards: [UNCHANGED, NUDGES],
  due: ({ stop, settings, session }) => ({
    kind: 'at',
    code: 'open-todos',
    dueAt: stop.at + Math.max(settings.retryDelayMs, session.background ? BACKGROUND_WAIT_MS : 0),
  }),
  text: () =>
    'Your todo list still has open items. Go on with them, and mark those that are done. If one needs the user, ' +
    'say what you need and stop.',
}
