/** What `explain` finds. A user pastes it into a bug report, so it holds no conversation text, key or folder name. */
import { describeFailure } from '../core/failure/describe.ts'
import { oneLine } from '../core/failure/redact.ts'
import type { ExplainedFailure } from '../core/failure/types.ts'
import { failureOf, type GuardCount, guardCounts } from '../core/guards.ts'
import { isFromPerson, queuedIn } from '../core/inbox.ts'
import { describePlan, type Plan } from '../core/plan.ts'
import { judgeTurn } from '../core/verdict.ts'
import type { LogFile } from '../log/layout.ts'
import type { Home } from './home.ts'
import { inspect, type Judged, type Summary } from './inspect.ts'
import { followTurns, type TurnStory } from './timeline.ts'

export interface Findings {
  format: number
  route?: string
  turns: TurnStory[]
  failure?: ExplainedFailure & { text: string }
  guards: GuardCount[]
  plan: Plan & { text: string }
  remarks: string[]
}

/** An unreadable log has no findings. */
export type Explanation = Summary & (Findings | { format?: undefined })

function remarksOn({ history, note, caveats }: Judged, home: Home): string[] {
  const { goal } = history
  const queued = queuedIn(history.inbox).filter(isFromPerson).length
  return [
    ...caveats,
    home.disabled && 'the plugin is disabled in this profile, so it does nothing',
    home.settings.dryRun && 'dryRun is on, so the plugin only logs its plan',
    !home.settings.scanMode && 'scanMode is off, so the plugin serves this session only while it is loaded',
    goal && `the goal is ${oneLine(goal.phase)}, with ${goal.rounds} of its rounds started`,
    queued > 0 && `queued messages from a person: ${queued}`,
    note.exit && `the host was shut down during turn ${note.exit.turn}`,
    note.dropped && `queued messages kept from a shutdown: ${note.dropped.messages.length}`,
  ].filter((remark) => typeof remark === 'string')
}

export async function explain(log: LogFile, home: Home): Promise<Explanation> {
  const now = Date.now()
  const turns: TurnStory[] = []
  const { summary, judged } = await inspect(log, home, now, (event, history) => followTurns(turns, event, history))
  if (!judged) return summary

  const { settings } = home
  const { history, note, planned } = judged
  const { header, route, turn, ledger } = history
  const failure = turn && failureOf(turn, settings)
  return {
    ...summary,
    format: header.version,
    route: route && `${oneLine(route.provider)}/${oneLine(route.model)}`,
    turns,
    failure:
      failure && turn.ending?.kind === 'error' ? { ...failure, text: describeFailure(turn.ending.failure) } : undefined,
    guards: guardCounts(ledger, settings, judgeTurn(history, settings, note).trouble),
    plan: { ...planned, text: describePlan(planned, now) },
    remarks: remarksOn(judged, home),
  }
}
