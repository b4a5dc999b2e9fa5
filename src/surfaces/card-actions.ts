/** What the settings card asks of the running recovery. */
import type { CommandResult } from '../host/controls.ts'
import type { Notifier } from '../notify/notifier.ts'
import type { Env } from '../recovery/env.ts'
import type { Recovery } from '../recovery/recovery.ts'
import type { Say } from '../words/server.ts'
import { testNotifier } from './notify-test.ts'

export interface CardActions {
  testNotifier: (say: Say) => Promise<CommandResult>
}

export const cardActions = (env: Env, _recovery: Recovery, notifier: Notifier): CardActions => ({
  testNotifier: (say) => testNotifier(env, notifier, say),
})
