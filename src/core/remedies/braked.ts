/** We ended the turn, since it went in circles or met the cap on tokens. Only a person lets it go on, and its goal with it. */
import type { Remedy } from './remedy.ts'

export const braked: Remedy = {
  name: 'braked',
  matches: (stop) => !!stop.brakedBy,
  guards: 'counted',
  due: ({ stop }) => ({ kind: 'never', code: stop.brakedBy ?? 'in-circles' }),
  text: ({ brakedBy }) =>
    brakedBy === 'in-circles'
      ? 'Your last turn was ended because it repeated itself and got nowhere. Try another way.'
      : 'Your last turn was ended between two steps, at a cap on tokens. The work so far stands.',
}
