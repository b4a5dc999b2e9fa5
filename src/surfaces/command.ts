/** `/autoresume`. The host logs the command before it runs, and the fold reads `cancel` and each `off` and `on` from there. */
import { describeFallback } from '../core/fallback/report.ts'
import { isFallbackOn, nameOf } from '../core/fallback/routes.ts'
import { isGoalOwed } from '../core/remedies/goal.ts'
import type { Command, CommandResult } from '../host/controls.ts'
import type { Env } from '../recovery/env.ts'
import type { Recovery } from '../recovery/recovery.ts'

const WORDS = 'now | cancel | off | on | back | fallback off | fallback on'

const GOAL_GOES_ON = 'The goal goes on after your next message or Continue. /goal pause prevents that.'

const success = (text: string): CommandResult => ({ kind: 'success', text })

/** The page knows the answer by these words. */
export const TOO_LATE = 'Too late to cancel'

function tooLate(cause: string, ...more: string[]): CommandResult {
  return { kind: 'error', text: [`${TOO_LATE}: ${cause}. Press Stop to end it.`, ...more].join(' ') }
}

/** `aside` gives a further line for the status, such as what a pending restart waits for. */
export function autoresumeCommand(
  { host, settings }: Env,
  recovery: Recovery,
  aside: () => string | undefined,
): Command {
  /** What becomes of a goal that is not armed. `ifOwed` is said of one that we would re-arm. */
  function goalAdvice(id: string, ifOwed?: string): string | undefined {
    const session = host.live(id)
    const situation = session && recovery.view.ifKnown(session)
    const phase = situation?.history.goal?.phase
    if (!situation || situation.goalArmed || (phase !== 'paused' && phase !== 'active')) return
    if (isGoalOwed(situation)) return ifOwed
    return `The goal stays ${phase === 'paused' ? 'paused' : 'stopped'}. /goal resume starts it again.`
  }

  async function status(id: string): Promise<CommandResult> {
    const { state, code, reason, action, waitingFor, fallback } = await recovery.status(id)
    const session = host.live(id)
    const { off, stays } = session ? recovery.view.history(session) : {}
    const next = action === 'none' && state !== 'running' ? ' Nothing is planned.' : ''
    const lines = [
      `${state}: ${reason}.${next}`,
      waitingFor,
      action === 'none' && state !== 'running' && goalAdvice(id, code === 'restart-pending' ? undefined : GOAL_GOES_ON),
      off && 'Resuming is off here until /autoresume on.',
      ...(fallback ? describeFallback(fallback).map((line) => `${line}.`) : []),
      stays && 'The fallback is off here until /autoresume fallback on.',
      aside(),
    ]
    return success(lines.filter(Boolean).join('\n'))
  }

  async function now(id: string): Promise<CommandResult> {
    const { sent, reason, action } = await recovery.resumeNow(id, 'person')
    if (!sent) return { kind: 'error', text: `Not continued: ${reason}.` }
    if (action === 'rearm-goal') return success('Continuing the goal.')
    const goal = action === 'continue' && goalAdvice(id)
    return success(goal ? `Continuing for one turn. ${goal}` : 'Continuing.')
  }

  async function cancel(id: string): Promise<CommandResult> {
    const { code, state } = await recovery.status(id)
    if (state === 'running')
      return tooLate('a turn is already running', 'If it is cut off or fails, it will not be resumed.')
    if (code === 'goal-armed') return tooLate('the goal is already going on')
    if (code !== 'cancelled') return success('Nothing is planned for this turn.')
    return success('Cancelled: this turn will not be resumed. /autoresume now continues it.')
  }

  function back(id: string): CommandResult {
    const session = host.live(id)
    if (settings.dryRun) return { kind: 'error', text: 'Not switched: dryRun is on.' }
    const away = session && recovery.switcher.sendBack(session)
    if (!away) return success('This session is on its own model already.')
    const mayMoveAgain = isFallbackOn(settings) && !recovery.view.history(session).stays
    const again = mayMoveAgain
      ? ' If that still fails, the work moves again. /autoresume fallback off prevents that.'
      : ''
    return success(`Back on ${nameOf(away.home)} from the next request.${again}`)
  }

  async function fallbackOff(id: string): Promise<CommandResult> {
    const { fallback } = await recovery.status(id)
    const where = fallback?.back === 'on-request' ? ` It stays on ${fallback.model} until /autoresume back.` : ''
    return success(`This session will not move to another model until /autoresume fallback on.${where}`)
  }

  const fallbackOn = (): CommandResult =>
    success(
      isFallbackOn(settings)
        ? 'This session may move to a fallback model.'
        : 'This session may move to a fallback model, once the config has fallback.models and probes are on.',
    )

  const handlers = new Map<string, (id: string) => CommandResult | Promise<CommandResult>>([
    ['', status],
    ['now', now],
    ['cancel', cancel],
    ['off', () => success('Resuming is off for this session until /autoresume on.')],
    ['back', back],
    ['fallback off', fallbackOff],
    ['fallback on', fallbackOn],
    ['on', () => success('Resuming is on for this session.')],
  ])

  return {
    name: 'autoresume',
    description: 'Show or change what happens to cut-off work in this session',
    hint: WORDS,
    async run(id, word) {
      const handler = handlers.get(word)
      if (!handler) return { kind: 'error', text: `Usage: /autoresume [${WORDS}]` }
      const result = await handler(id)
      // The answer promises that the choice will outlast a crash.
      await host.live(id)?.flush()
      return result
    },
  }
}
