/** A report as lines for a person. */
import type { Standing } from '../../core/reasons.ts'
import { describeJob, endingOf } from '../../words/job.ts'
import { describeRescues, joined, titleOf } from '../../words/sentences.ts'
import { SAY } from '../../words/server.ts'
import { duration, timeOfDay } from '../../words/times.ts'
import { paint, paragraph, type Style } from '../terminal.ts'
import type { Figures } from './figures.ts'
import { type Job, type Report, STANDINGS } from './report.ts'
import type { StopKind } from './stops.ts'

const say = SAY.en

const GROUPS: Record<Standing, { name: string; style: Style }> = {
  'needs-you': { name: say('standing.needs-you'), style: 'red' },
  waiting: { name: say('standing.waiting'), style: 'yellow' },
  running: { name: say('standing.running'), style: 'cyan' },
  finished: { name: 'Finished', style: 'green' },
  'left-alone': { name: 'Left alone', style: 'dim' },
}

/** Each takes an `s` for its plural. */
const STOPS: Record<StopKind, string> = {
  restart: 'restart',
  transient: 'provider failure',
  'rate-limit': 'rate limit',
  'quota-window': 'used-up quota',
  balance: 'empty balance',
  credential: 'key problem',
  context: 'context overflow',
  unrecognised: 'unknown failure',
  permanent: 'lasting failure',
  stalled: 'stall',
  truncated: 'cut-short answer',
  'no-answer': 'missing answer',
  'open-todos': 'unfinished todo list',
  question: 'question',
  'plan-review': 'plan review',
  approval: 'approval',
  other: 'early end',
}

const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`

function describeFigures({ stops, stopKinds, rescues, stoodStillMs, tokens }: Figures): string {
  const kinds = Object.entries(stopKinds).map(([kind, count]) => counted(count, STOPS[kind as StopKind]))
  const did = describeRescues(say, rescues)
  return joined(
    say,
    stops > 0 && `${counted(stops, 'stop')}: ${kinds.join(', ')}. Stood still for ${duration(say, stoodStillMs)}.`,
    did,
    (!!did || tokens > 0) && `Tokens since the first continue: ${tokens.toLocaleString('en')}.`,
  )
}

function jobLines(job: Job, width: number): string[] {
  const { id, title, project, ending, outcome, detail, next, latest } = job
  const name = titleOf(say, id, title) + (project ? ` [${project}]` : '')
  // A finished job's group and its outcome both say so already.
  const heading = ending && ending !== 'finished' ? `${name}: ${endingOf(say, ending)}` : name
  const answer = latest.answer?.split('\n').map((line) => `> ${line}`) ?? []
  const below = [joined(say, outcome, next), detail, ...answer, describeJob(say, latest), describeFigures(job), id]
  return [
    ...paragraph(heading, 2, width).map((line) => paint('bold', line)),
    ...below.flatMap((text) => (text ? paragraph(text, 4, width) : [])),
  ]
}

const section = (heading: string, style: Style, lines: string[]): string[] =>
  lines.length === 0 ? [] : ['', paint(style, heading), ...lines]

export function reportLines({ from, to, jobs, unreadable, totals }: Report, width: number): string[] {
  const since = from > 0 ? ` since ${timeOfDay(say, from, { now: to, inOwnZone: true })}` : ''
  const groups = STANDINGS.map((name) => ({ ...GROUPS[name], jobs: jobs.filter(({ standing }) => standing === name) }))
  const summary = joined(
    say,
    `${jobs.length > 0 ? counted(jobs.length, 'job') : 'No jobs'}${since}.`,
    ...groups.map(({ name, jobs: { length } }) => length > 0 && `${name}: ${length}.`),
    unreadable.length > 0 && `${counted(unreadable.length, 'log')} cannot be read.`,
  )
  const rescued = `Rescued ${totals.rescued} of ${counted(totals.jobs, 'job')}.`
  const total = totals.stops + totals.tokens > 0 ? `${rescued} ${describeFigures(totals)}` : 'No stops.'
  const damaged = unreadable.flatMap(({ id, reason }) => [...paragraph(id, 2, width), ...paragraph(reason, 4, width)])
  return [
    ...paragraph(summary, 0, width),
    ...groups.flatMap(({ name, style, jobs: members }) => {
      const lines = members.flatMap((job) => jobLines(job, width))
      return section(name, style, lines)
    }),
    ...section('Cannot be read', 'red', damaged),
    ...section('In all', 'bold', jobs.length > 0 ? paragraph(total, 2, width) : []),
  ]
}
