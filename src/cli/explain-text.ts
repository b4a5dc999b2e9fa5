/** An explanation as lines for a person. */
import { describeFallback } from '../core/fallback/report.ts'
import { localTime } from '../core/reasons.ts'
import { guardsOf, REMEDIES } from '../core/remedies/table.ts'
import { SECOND } from '../core/settings.ts'
import type { MessageRef } from '../log/events.ts'
import type { Explanation, Findings, GuardCount } from './explain.ts'
import { type Cell, table } from './table.ts'
import { paint } from './terminal.ts'
import type { TurnStory } from './timeline.ts'

const COUNTED = new Map(guardsOf(REMEDIES).map(({ name, counted }) => [name, counted]))

/** A turn is put down to the first of these that it heard from: the host adds messages of its own to most turns. */
const SENDERS: [MessageRef['from'], string][] = [
  ['person', 'a person'],
  ['us', 'a continue'],
  ['goal', 'a goal round'],
  ['report', 'a command or subagent'],
  ['other', 'the host or a plugin'],
]

const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`

function turnCells({ turn, startedAt, from, steps, toolCalls, output, ending }: TurnStory): Cell[] {
  const sender = SENDERS.find(([kind]) => from.includes(kind))?.[1] ?? 'no message'
  const work = output ? `${counted(steps, 'step')}, ${counted(toolCalls, 'tool call')}` : 'no output'
  return [String(turn), localTime(startedAt), sender, work, ending]
}

function guardCells({ guard, count, limit, applies }: GuardCount): Cell[] {
  return [guard, `${count} of ${limit}`, `${COUNTED.get(guard)}${applies && count >= limit ? ' (tripped)' : ''}`]
}

function failureRows(failure: Findings['failure']): Cell[][] {
  if (!failure) return []
  const { text, rule, retryAfterMs, resetAt } = failure
  const rows = [
    ['Failure', text],
    ['Class', failure.class],
    ['Rule', rule],
  ]
  if (retryAfterMs !== undefined) rows.push(['Stated delay', `${retryAfterMs / SECOND} s`])
  if (resetAt !== undefined) rows.push(['Stated reset', localTime(resetAt)])
  return rows
}

const section = (title: string, rows: Cell[][]): string[] =>
  rows.length === 0 ? [] : ['', paint('bold', title), ...table(rows).map((line) => `  ${line}`)]

export function explanationLines(found: Explanation): string[] {
  const head = [
    ['Session', found.id],
    ['State', found.state],
    ['Reason', found.reason],
  ]
  if (found.format === undefined) return table(head)
  const { plan, remarks, route, fallback, format } = found
  const why = plan.code === found.code ? '' : `: ${plan.text}`
  return [
    ...table([
      ...head,
      ['Plan', plan.action === 'none' ? `do nothing${why}` : plan.text],
      ...remarks.map((remark) => ['Note', remark]),
      ['Model', route ?? 'none yet'],
      ...(fallback ? describeFallback(fallback) : []).map((line, index) => [index ? '' : 'Fallback', line]),
      ['Format', String(format)],
    ]),
    ...section('Last turns', found.turns.map(turnCells)),
    ...section('Last failure', failureRows(found.failure)),
    ...section('Guards', found.guards.map(guardCells)),
  ]
}
