/** What the settings card asks of the running recovery. */
import { isFallbackOn } from '../core/fallback/routes.ts'
import { forSession, optionsOn } from '../core/on-since.ts'
import type { CommandResult } from '../host/controls.ts'
import type { Notifier } from '../notify/notifier.ts'
import { orIfUnknown } from '../own-state/records.ts'
import type { Env } from '../recovery/env.ts'
import type { Recovery } from '../recovery/recovery.ts'
import type { Runtime } from '../runtime/tasks.ts'
import { inEachLanguage, type Say } from '../words/server.ts'
import type { Language } from '../words/translate.ts'
import { testNotifier } from './notify-test.ts'

export interface CardActions {
  testNotifier: (say: Say, lifetime: Runtime) => Promise<CommandResult>
  /** For the page, which may change its language at any time. */
  failingNotifiers: () => Record<Language, string> | undefined
  /** The sessions whose work has waited since before the fallback was set. */
  movable: () => Promise<string[]>
  /** It takes effect with the next reload. Gives false if it could not be saved. */
  letMove: (ids: string[]) => boolean
}

export function cardActions(env: Env, recovery: Recovery, notifier: Notifier): CardActions {
  const { settings, notes, host, clock, notifierHealth } = env
  return {
    testNotifier: (say, lifetime) => testNotifier(env, notifier, say, lifetime),
    failingNotifiers() {
      const failing = inEachLanguage((say) => notifierHealth.lines(say, settings.notify.to).join('\n'))
      return failing.en ? failing : undefined
    },
    async movable() {
      if (!isFallbackOn(settings)) return []
      await recovery.indexed()
      const { waiting, 'needs-you': needing } = recovery.index.groups()
      const onSince = orIfUnknown(() => notes.onSince(host.profile, optionsOn(settings), clock.now()), undefined)
      return [...waiting, ...needing].flatMap(({ isMovable, stoppedAt = 0, status: { sessionId: id } }) =>
        isMovable && stoppedAt < (onSince?.[forSession('fallback', id)] ?? onSince?.fallback ?? 0) ? id : [],
      )
    },
    letMove(ids) {
      const dated = ids.map((id) => forSession('fallback', id))
      return orIfUnknown(() => notes.backdate(host.profile, dated), false)
    },
  }
}
