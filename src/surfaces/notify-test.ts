/** `/autoresume notify`: one message to every target, and how each took it. */
import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import type { CommandResult } from '../host/controls.ts'
import type { Notifier } from '../notify/notifier.ts'
import type { Env } from '../recovery/env.ts'
import type { Runtime } from '../runtime/tasks.ts'
import type { Say } from '../words/server.ts'
import { refusal, success } from './replies.ts'

/** Give it a `lifetime` longer than that of `env`, or a change of the settings ends the test as if it had failed. */
export async function testNotifier(env: Env, notifier: Notifier, say: Say, lifetime: Runtime): Promise<CommandResult> {
  const { settings, clock } = env
  const { couriers } = notifier
  if (couriers.length === 0) return refusal(say('notify.unset'))
  if (settings.dryRun) return refusal(say('notify.dry-run'))
  const heading = notifier.say('notify.test')
  const text = `${heading}\n${notifier.say('notify.test.body')}`
  const message = {
    id: randomUUID(),
    event: 'test' as const,
    at: clock.now(),
    machine: hostname(),
    heading,
    text,
    sessions: [],
  }
  const failures = await Promise.all(couriers.map((courier) => courier.deliver(message, lifetime)))
  const lines = couriers.map(({ label: target }, place) => {
    const why = failures[place]?.inWords(say)
    return why === undefined ? say('notify.sent', { target }) : say('notify.failed', { target, why })
  })
  const reached = failures.filter((failure) => !failure).length
  return (reached === couriers.length ? success : refusal)(
    say('notify.summary', { reached, all: couriers.length }),
    ...lines,
  )
}
