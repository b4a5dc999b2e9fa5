// Never loop: the limits that the config and the manual give in plain numbers, against what the world has seen.
import { TOKENS_PER_ANSWER } from '../provider.ts'
import { endingOf, lastTurn } from '../transcript.ts'
import { shortfallOf } from '../work.ts'

const MINUTE = 60_000
/** A provider gets all of a wait up to this long. The plugin adds a few seconds to a reset before it compares. */
const KEPT_WAIT_MS = 10 * MINUTE - 5000
/** The manual allows three restarts in `restartLoopDecayMs`, and one more try. */
const MOST_CRASHES = 4

/** For a continue or a re-arm that no person asked for. */
export function faultsOfSpending({ referee, settings, time }, { id, log }, { kind, todos }) {
  const { job, crashes } = referee.ledgerOf(id)
  const { tries } = job
  const nudges = tries.filter((each) => each.kind === 'todos')
  // An answer that a kill kept from the log cannot be counted.
  const answers = log.rows.slice(tries[0]?.fromRow ?? Infinity).filter(({ data }) => data.usage)
  const isRecent = ({ at, elapsed }) => Math.max(time.now() - at, time.elapsed - elapsed) < settings.restartLoopDecayMs
  return {
    'into a crash loop': crashes.filter(isRecent).length >= MOST_CRASHES,
    'beyond maxResumesPerPrompt': tries.filter(({ isFruitless }) => isFruitless).length >= settings.maxResumesPerPrompt,
    'beyond ten times maxResumesPerPrompt': tries.length >= settings.maxResumesPerPrompt * 10,
    'beyond maxTokensPerPrompt': answers.length * TOKENS_PER_ANSWER >= settings.maxTokensPerPrompt,
    'beyond maxTruncationResumes': kind === 'truncated' && job.truncatedInARow >= settings.maxTruncationResumes,
    'after a second turn with no answer': kind === 'no-answer' && job.unansweredInARow > 0,
    'for todos a fourth time': kind === 'todos' && nudges.length >= 3,
    'for the same todos': kind === 'todos' && nudges.at(-1)?.todos === todos,
  }
}

/** For one that goes to `model`, on which the last turn ended, and is sure to be wasted. */
export function faultsOfRetrying({ referee, provider, time }, { id, log }, model) {
  const turn = lastTurn(log.rows)
  const failure = referee.wasCutOff(turn) ? undefined : endingOf(turn).error
  if (!failure) return {}
  const [endedAt, failedAt] = [turn.find(({ type }) => type === 'turn/end').time, referee.failedAt.get(id)]
  const hasAnswered =
    referee.answeredAt.get(model) >= failedAt ||
    provider.probes.some((probe) => probe.model === model && probe.answered && probe.elapsed >= failedAt)
  const mayEndEarly = hasAnswered && (failure.statedUntil - endedAt > KEPT_WAIT_MS || referee.clockWentBack)
  const waitedMs = Math.max(time.now() - endedAt, time.passedSince(failedAt))
  const summary = turn.findLast(({ type, data }) => type === 'compaction/end' && data.turn === null)
  return {
    'before the time that the provider named':
      (time.now() < failure.statedUntil && !mayEndEarly) || waitedMs < failure.providerRetryAfterMs,
    'with a key that nothing had shown to be mended': failure.code === 'AUTH' && !hasAnswered,
    'though the conversation has not shrunk': shortfallOf(turn) === 'overflow' && (!summary || !!summary.data.error),
  }
}

/** For probes that all came out alike. Under a limit each costs quota, so they thin out to two an hour. */
export function isTooManyProbes(count, forMs, failure) {
  const [atFirst, gapMs] = failure?.status === 429 ? [15, 25 * MINUTE] : [90, 4 * MINUTE]
  return count > atFirst + forMs / gapMs
}
