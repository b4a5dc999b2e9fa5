/** What `explain` finds. A user pastes it into a bug report, so it holds no conversation text, key or folder name. */
import { existsSync } from 'node:fs'
import { describeFailure } from '../core/failure/describe.ts'
import { oneLine } from '../core/failure/redact.ts'
import { explained } from '../core/failure/explained.ts'
import type { ExplainedFailure } from '../core/failure/types.ts'
import { type FallbackStatus, fallbackStatus } from '../core/fallback/report.ts'
import { routeName } from '../core/route/names.ts'
import { TOKEN_BUDGET } from '../core/job/guards.ts'
import { isFromPerson, queuedIn } from '../core/history/inbox.ts'
import type { Plan } from '../core/step.ts'
import type { ReasonCode } from '../core/reasons.ts'
import { guardsFor, guardsOf, REMEDIES } from '../core/remedies/table.ts'
import { stateOfTurn } from '../core/state.ts'
import { describePlan } from '../core/status.ts'
import { isFinished } from '../core/stop.ts'
import type { LogFile } from '../log/layout.ts'
import type { Home } from './home.ts'
import { inspect, type Judged, planAtStart, type Summary } from './inspect.ts'
import { followTurns, type TurnStory } from './timeline.ts'

export interface GuardCount {
  guard: ReasonCode
  count: number
  limit: number
  /** It binds a remedy for the way in which the last turn stopped. */
  applies: boolean
}

export interface Findings {
  format: number
  route?: string
  fallback?: FallbackStatus
  turns: TurnStory[]
  failure?: ExplainedFailure & { text: string }
  guards: GuardCount[]
  plan: Plan & { text: string }
  remarks: string[]
}

/** An unreadable log has no findings. */
export type Explanation = Summary & (Findings | { format?: undefined })

function remarksOn({ history, note, caveats }: Judged, planned: Plan, home: Home): string[] {
  const { goal, header, todos } = history
  // The log may be another machine's, so this does not decide the plan.
  const noProject = planned.action !== 'none' && header.cwd !== undefined && !existsSync(header.cwd)
  const queued = queuedIn(history.inbox).filter(isFromPerson).length
  return [
    ...caveats,
    home.disabled && 'the plugin is disabled in this profile, so it does nothing',
    home.settings.dryRun && 'dryRun is on, so the plugin only logs its plan',
    !home.settings.scanMode && 'scanMode is off, so the plugin serves this session only while it is loaded',
    noProject && 'the project folder is missing on this machine, and a host here would wait for it',
    history.stays && 'the fallback is off for this session',
    goal && `the goal is ${oneLine(goal.phase)}, with ${goal.rounds} of its rounds started`,
    todos && `todos that are open: ${todos.open}`,
    queued > 0 && `queued messages from a person: ${queued}`,
    note.exit && `the host was shut down during turn ${note.exit.turn}`,
    note.dropped && `queued messages kept from a shutdown: ${note.dropped.messages.length}`,
  ].filter((remark) => typeof remark === 'string')
}

function guardCounts({ history, note }: Judged, { settings }: Home): GuardCount[] {
  const { stop } = stateOfTurn(history, settings, note)
  const unfinished = stop && (!isFinished(stop) || stop.noAnswer || stop.todos) ? stop : undefined
  const binding = unfinished ? guardsFor(unfinished) : []
  const bounded = guardsOf(REMEDIES).filter((guard) => guard.limit(settings) < Infinity)
  return bounded.map((guard) => ({
    guard: guard.name,
    count: guard.count(history.job.counts, settings, guard === TOKEN_BUDGET ? stop : unfinished),
    limit: guard.limit(settings),
    applies: binding.includes(guard),
  }))
}

/** These are for the loop alone. JSON leaves out what is undefined. */
const INTERNAL = {
  remedy: undefined,
  queue: undefined,
  need: undefined,
  retryAt: undefined,
  ageLimit: undefined,
  watch: undefined,
  move: undefined,
}

export async function explain(log: LogFile, home: Home): Promise<Explanation> {
  const now = Date.now()
  const turns: TurnStory[] = []
  const { summary, judged } = await inspect(log, home, now, (event, history) => followTurns(turns, event, history))
  if (!judged) return summary

  const { history, situation } = judged
  const planned = planAtStart(judged)
  const { header, route, turn } = history
  const failure = turn?.failure
  return {
    ...summary,
    format: header.version,
    route: route && routeName(route),
    fallback: fallbackStatus(situation),
    turns,
    failure:
      failure && turn?.ending?.kind === 'error'
        ? { ...explained(failure), text: describeFailure(turn.ending.failure) }
        : undefined,
    guards: guardCounts(judged, home),
    plan: { ...planned, ...INTERNAL, text: describePlan(planned, now) },
    remarks: remarksOn(judged, planned, home),
  }
}
