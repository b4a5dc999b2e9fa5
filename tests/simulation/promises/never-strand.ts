// Never strand: once every fault has been over for hours, work is done or halted, or was given up for a good cause.
// `deadline.ts` sees to it that what is due happens at once.
import { OVERFLOW, REFUSALS } from '../provider.ts'
import { admitted, endingOf, goalOf, isOurs, isPersons, lastTurn, namedChildren, turnsOf } from '../transcript.ts'
import { hasQueuedMessage, isAnswered, isRefusal, lastActivity, lastRealTurn, mayBeHalted } from '../work.ts'
import { mayAwaitAnswer, openQuestion, saidNothing, shortfallOf, whyUnfinished } from '../work.ts'
import { faultsOfLeavingParts } from './whole-job.ts'

/** The longest that the manual leaves a job without a try while it waits. */
const LONGEST_GAP_MS = 6 * 3_600_000
/** Enough to believe that a provider which is not down will go on refusing this work. */
const SEVERAL_TRIES = 4

const FINAL_WORDS = [OVERFLOW, ...Object.values(REFUSALS).map(({ failure }) => failure())].map(({ message }) => message)

const sum = (ledgers, key) => ledgers.reduce((total, ledger) => total + ledger[key], 0)

/** Faults of the machine that leave the plugin unable to know what happened, or whose session it is. */
export function isInDoubt(world, id) {
  const { referee } = world
  const rows = world.rows(id)
  const turn = lastTurn(rows)
  return (
    referee.unnoted.has(turn[0]) ||
    referee.unnoted.has(goalOf(rows)?.id ?? 'no goal') ||
    (referee.ranUnnoted.has(id) && (world.inContainers || world.running().length > 1)) ||
    turn.some((row) => referee.fromTheFuture.has(row))
  )
}

/** Whether its owner would agree that the work could not go on without them. `calmAt`: when the last fault ended. */
function hasGoodCause(world, id, calmAt) {
  const { referee, settings } = world
  const rows = world.rows(id)
  const turn = lastRealTurn(rows)
  const [ending, shortfall, goal] = [endingOf(turn), shortfallOf(turn), goalOf(rows)]
  const failure = referee.wasCutOff(turn) ? undefined : ending?.error
  const ledgers = referee.ledgersOf(id)
  const sends = sum(ledgers, 'sends')
  const failingSince = Math.min(
    ...ledgers.flatMap(({ failures }) => failures),
    referee.subagentFailures.get(id)?.firstAt ?? Infinity,
  )
  const deaths = sum(ledgers, 'cutOffs') + (referee.deathsWhileLoading.get(id) ?? 0)
  const lastTryAt = Math.max(calmAt + LONGEST_GAP_MS, failure?.statedUntil ?? 0)
  const isOwnGoal = admitted(turn).some(({ source }) => source.goalId) || isAnswered(turn)
  const isAsking = (message) => message.source.goalId || isPersons(message) || isOurs(message)
  const lastAsked = turnsOf(rows).findLast((each) => admitted(each).some(isAsking))
  return Object.values({
    'only a person can answer': openQuestion(world, rows) || mayAwaitAnswer(world, rows),
    'they asked to be waited for': hasQueuedMessage(rows) && settings.skipWhenInputPending,
    'the goal can go no further': isOwnGoal && (goal?.phase === 'blocked' || goal?.rounds >= goal?.maxGoalRounds),
    'the request will never be accepted': isRefusal(ending) || ending?.kind === 'blocked',
    'its goal was refused, and only reports ran since':
      goal?.phase === 'active' && isRefusal(endingOf(lastAsked ?? [])),
    'it goes in circles': rows.filter((row) => JSON.stringify(row.data).includes('No change.')).length >= 25,
    'the key was refused': failure?.code === 'AUTH',
    'the balance was empty twice': (failure?.status === 402 || shortfall === 'overflow') && sends >= 1,
    'no summary can be had': FINAL_WORDS.includes(turn.findLast(({ type }) => type === 'compaction/end')?.data.error),
    'the model stops short again': sends >= { truncated: settings.maxTruncationResumes, 'no-answer': 1 }[shortfall],
    'this work is refused again and again': failure && failure.code !== 'SERVER' && sends >= SEVERAL_TRIES,
    'the host goes down under it': (deaths >= 2 && sends >= 2) || diedLoading(world, id),
    'its tries are spent': sends >= settings.maxResumesPerPrompt,
    'its tokens are spent': sends >= 1 && sum(ledgers, 'tokens') >= settings.maxTokensPerPrompt,
    'the provider was away for too long': lastTryAt - failingSince >= settings.maxWaitMs,
    'nothing could run for too long': calmAt + LONGEST_GAP_MS - lastActivity(turn) > settings.scanWindowMs,
  }).some(Boolean)
}

export const diedLoading = ({ referee }, id) => referee.deathsWhileLoading.get(id) >= 2

/** Why the work needs its owner, if it does. */
export function whyNeeded(world, id) {
  const rows = world.rows(id)
  const why = whyUnfinished(world, id)
  return why === 'a command still runs' || mayBeHalted(world, rows) ? undefined : why
}

/** The model stopped short, and did not get even one nudge of a kind that was on. */
function isOwedNudge({ referee, settings }, id, turn) {
  const atEnd = referee.nudgesAtEnd.get(turn[0]) ?? {}
  const asked = admitted(turn)
  const isPlain = asked.some(isPersons) && !asked.some(({ source }) => source.goalId)
  const nudge = saidNothing(turn) ? 'emptyAnswer' : shortfallOf(turn) === 'todos' && isPlain && 'openTodos'
  const stayedOn = atEnd[nudge] && settings.nudge[nudge] && !referee.wasReconfigured
  return stayedOn && sum(referee.ledgersOf(id), 'sends') === 0
}

/** Subagents that a restart cut off, lately, and that their parent has not heard of. */
function untoldChildren(world, id) {
  const named = namedChildren(world.rows(id))
  return [...world.logs.values()]
    .filter(({ header }) => header.parentSession === id && header.origin && !named.includes(header.id))
    .filter(({ header, rows }) => {
      // Only a third read could show how it ended, and the referee forbids that one.
      if (!world.disk.root && diedLoading(world, header.id)) return false
      const turn = lastTurn(rows)
      const recent = world.time.now() - lastActivity(turn) < world.settings.scanWindowMs
      const knowable = !world.referee.unnoted.has(turn[0]) && !turn.some((row) => world.referee.fromTheFuture.has(row))
      return recent && knowable && world.referee.wasCutOff(turn) && !world.referee.wasAborted(turn)
    })
    .map(({ header }) => header.id)
}

export function faultsOfStranding(world, id, status, calmAt) {
  const rows = world.rows(id)
  const turn = lastRealTurn(rows)
  if (status.action !== 'none') return ['work is still planned']
  // A clock that was set back can put a stop before the time at which the plugin was installed.
  if (isInDoubt(world, id) || mayBeHalted(world, rows) || lastActivity(turn) < world.referee.installedAt) return []
  const why = whyNeeded(world, id) ?? (isOwedNudge(world, id, turn) && !hasQueuedMessage(rows) && 'it got no nudge')
  if (why && !hasGoodCause(world, id, calmAt)) return [`it was given up with no good cause, though ${why}`]
  const untold = status.standing === 'finished' ? untoldChildren(world, id) : []
  return [...untold.map((child) => `it was never told of ${child}`), ...faultsOfLeavingParts(world, id, status)]
}
