// A model of the host's compaction: once in a turn that overflows, and on request.
import { USAGE } from './provider.ts'

const SUMMARY_MS = 4000

/** The host sends it to the model of the last request. */
function requestSummary(agent) {
  const route = agent.session.requestHeader()?.config ?? agent.route
  agent.process.stream({ ...route, sessionId: agent.id, purpose: 'compaction' })
  return agent.process.world.provider.summary(agent)
}

function finish(agent, turn, failure) {
  const { provider, referee } = agent.process.world
  if (failure) referee.sawFailure(agent)
  else {
    referee.sawSummary(agent, turn === null)
    provider.tooLong.set(agent.id, (provider.tooLong.get(agent.id) ?? 0) - 1)
    agent.log.append('compaction/summary', { usage: USAGE })
  }
  agent.log.append('compaction/end', { turn, error: failure?.message })
}

/** The host's own, which it tries once in a turn. Gives true when the request is to be made again. */
export async function summarise(agent, turn) {
  if (agent.summarisedIn === turn) return false
  agent.summarisedIn = turn
  const failure = requestSummary(agent)
  agent.log.append('compaction/start', { turn })
  finish(agent, turn, failure)
  return !failure
}

export function compactNow(agent, signal) {
  const { process, log } = agent
  return agent.runMaintenance(async (stopped) => {
    process.world.referee.compacts(agent)
    log.append('compaction/start', { turn: null })
    agent.compacting = true
    const aborted = new Promise((resolve) => {
      for (const each of [signal, stopped]) each.addEventListener('abort', resolve)
    })
    await Promise.race([process.sleep(process.world.summaryMs ?? SUMMARY_MS), aborted])
    agent.compacting = false
    if (!process.alive || process.exiting) await new Promise(() => {})
    const failure = signal.aborted || stopped.aborted ? { message: 'aborted' } : requestSummary(agent)
    if (stopped.aborted) process.world.referee.sawStoppedCompaction(agent)
    finish(agent, null, failure)
    if (failure) throw Object.assign(new Error('no summary'), { code: stopped.aborted ? 'cancelled' : 'summary' })
    return {}
  })
}
