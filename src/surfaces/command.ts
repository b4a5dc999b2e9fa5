/** `/autoresume`. The host logs the command before it runs, and the fold reads `cancel` and each `off` and `on` from there. */
import { isFallbackOn } from '../core/fallback/routes.ts'
import { REASONS } from '../core/reasons.ts'
import { isGoalOwed } from '../core/remedies/goal.ts'
import { wouldContinueRearm } from '../core/request.ts'
import { routeName } from '../core/route/names.ts'
import type { Status } from '../core/status.ts'
import type { Command, CommandResult } from '../host/controls.ts'
import type { Env } from '../recovery/env.ts'
import type { Recovery } from '../recovery/recovery.ts'
import { causeOfCode, describeApproval, describeFallback, describeStatus, joined } from '../words/sentences.ts'
import { SAY, type Say } from '../words/server.ts'
import { continueAll, listAll } from './all-sessions.ts'
import { headline, refusal, success } from './replies.ts'

type Handler = (id: string) => CommandResult | Promise<CommandResult>

/** What other parts of the plugin add to the command. */
export interface Extras {
  /** Further lines for the status, such as what a pending restart waits for. */
  aside: () => string[]
  testNotifier: (say: Say) => Promise<CommandResult>
  config: (say: Say) => Promise<CommandResult>
}

const WORDS = 'all | now | now all | cancel | off | on | back | fallback off | fallback on | notify | config'

export function autoresumeCommand(env: Env, recovery: Recovery, { aside, testNotifier, config }: Extras): Command {
  const { host, settings, notes, clock } = env
  const say: Say = (...args) => SAY[notes.language()](...args)

  /** As it was before the command, which is in the log by now. The loop has yet to act on it. */
  const statusBefore = (id: string): Status | undefined => recovery.index.get(id)?.status

  /** What becomes of a goal that is not armed. `ifOwed` is said instead of one that we would re-arm. */
  function goalAdvice(id: string, ifOwed?: string | false): string | false {
    const session = host.live(id)
    const situation = session && recovery.view.ifKnown(session)
    const phase = situation?.history.goal?.phase
    if (!situation || situation.session.goalArmed || (phase !== 'paused' && phase !== 'active')) return false
    if (ifOwed !== undefined && isGoalOwed(situation)) return ifOwed
    if (wouldContinueRearm(situation)) return say('goal.until-continue')
    return say(phase === 'paused' ? 'goal.paused' : 'goal.stopped')
  }

  async function status(id: string): Promise<CommandResult> {
    const found = await recovery.status(id)
    const { state, code, action, detail, waitingFor, waitingCall, waitingReason, fallback, skipped = [] } = found
    const session = host.live(id)
    const { off, stays } = session ? recovery.view.history(session) : {}
    const reader = { now: clock.now() }
    const away = fallback && describeFallback(say, fallback, reader)
    const isIdle = action === 'none' && state !== 'running'
    const ifOwed = off || !settings.enabled ? undefined : code !== 'restart-pending' && say('goal.goes-on')
    return success(
      ...(await headline(say, describeStatus(say, found, reader))),
      // After a completed turn it only repeats the number of open todos.
      (state !== 'completed' || !!found.behind) && !found.repeated && detail,
      found.repeatedCalls,
      waitingFor,
      waitingCall,
      waitingReason && describeApproval(say, waitingReason),
      ...skipped.map((why) => say('skipped', { why })),
      isIdle && code !== 'goal-inactive' && goalAdvice(id, ifOwed),
      off && code !== 'off' && say('off'),
      away?.cause,
      away?.next,
      fallback?.detail,
      stays && say('stays'),
      !!found.failureClass && recovery.isKeptBySource(id) && say('stays.fork'),
      ...aside(),
      ...env.notifierHealth.lines(say, settings.notify.to),
    )
  }

  async function now(id: string): Promise<CommandResult> {
    const wasHolding = statusBefore(id)?.code === 'subagents-held'
    const { sent, code, reason, action } = await recovery.resumeNow(id, 'person')
    if (!sent && wasHolding) return success(say('continuing.held'))
    if (!sent) return refusal(say('not-continued', { reason, cause: causeOfCode(say, code) }))
    if (action === 'rearm-goal') return success(say('continuing.goal'))
    const goal = action === 'continue' && goalAdvice(id, false)
    return success(goal ? joined(say, say('continuing.once'), goal) : say('continuing'))
  }

  async function cancel(id: string): Promise<CommandResult> {
    const before = statusBefore(id)
    const { code, state, standing } = await recovery.status(id)
    // The page knows these answers by their first words.
    const tooLate = say('too-late')
    if (before?.code === 'subagents-held') return success(say('cancel.held'))
    if (state === 'running') return refusal(say('late.running', { tooLate }), say('late.marked'))
    if (code === 'goal-armed') return refusal(say('late.goal', { tooLate }))
    if (before && (before.action !== 'none' || before.standing === 'waiting')) return success(say('cancel.done'))
    if (standing === 'left-alone' && REASONS[code].standing === 'needs-you') return success(say('cancel.dismissed'))
    return success(say(code === 'cancelled' ? 'cancel.done' : 'cancel.nothing'))
  }

  function back(id: string): CommandResult {
    const session = host.live(id)
    if (settings.dryRun) return refusal(say('cause.dry-run'))
    const away = session && recovery.switcher.sendBack(session)
    if (!away) return success(say('back.home'))
    const mayMoveAgain = isFallbackOn(settings) && !recovery.view.history(session).stays
    return success(say('back.done', { model: routeName(away.home) }), mayMoveAgain && say('back.again'))
  }

  async function fallbackOff(id: string): Promise<CommandResult> {
    recovery.switcher.router.settleSubagents()
    const { fallback } = await recovery.status(id)
    return success(say('stays'), fallback?.back === 'on-request' && say('stays.away', { model: fallback.model }))
  }

  const handlers = new Map<string, Handler>([
    ['', status],
    ['all', () => listAll(env, recovery, say)],
    ['now', now],
    ['now all', () => continueAll(env, recovery, say)],
    ['cancel', cancel],
    ['off', (id) => success(say('off'), goalAdvice(id))],
    ['on', () => success(settings.enabled ? say('on') : joined(say, say('cause.disabled'), say('advice.disabled')))],
    ['back', back],
    ['fallback off', fallbackOff],
    ['fallback on', () => success(say('moves'), !isFallbackOn(settings) && say('moves.unset'))],
    ['notify', () => testNotifier(say)],
    ['config', () => config(say)],
  ])

  return {
    name: 'autoresume',
    description: 'Show or change what happens to work that has stopped',
    hint: WORDS,
    async run(id, word) {
      const handler = handlers.get(word)
      if (!handler) return refusal(say('usage', { usage: `/autoresume [${WORDS}]` }))
      const result = await handler(id)
      // The answer promises that the choice will outlast a crash.
      await host.live(id)?.flush()
      return result
    },
  }
}
