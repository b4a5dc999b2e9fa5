/** An earlier release called this failure permanent and left the job. An upgrade must not wake it. */
import { stoppedBefore } from '../first-on.ts'
import { detailOf } from './failed.ts'
import type { Remedy } from './remedy.ts'

export const beforeUpgrade: Remedy = {
  name: 'before-upgrade',
  matches: ({ failure }) => !!failure?.passingSinceUpgrade,
  applies: (at) => stoppedBefore('wider-failures', at),
  guards: 'counted',
  due: ({ stop }) => ({ kind: 'never', code: 'before-upgrade', detail: detailOf(stop) }),
}
