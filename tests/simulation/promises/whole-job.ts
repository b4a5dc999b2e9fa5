// The four promises, for what runs beside a job's own turns: commands, subagents and reminders.
import { AILMENTS } from '../provider.ts'
import { remindersIn } from '../scheduler.ts'
import { admitted, commandsIn, endingOf, isOurs, lastTurn } from '../transcript.ts'
import { isOff, lastActivity, lastRealTurn, mayBeHalted, sinceAct, surelyThisJob } from '../work.ts'

const DAY = 86_400_000
const textOf = ({ content }) => content[0].text
const resultOf = ({ type, data }) => (type === 'tool/result' && JSON.stringify(data.message)) || ''

/** The commands and subagents of this job whose end the model has heard of from nobody, though their process is gone. */
export function unheardOf(world, id) {
  const { referee } = world
  const { rows } = surelyThisJob(world.rows(id))
  return rows.flatMap((row, place) => {
    const [, name] = /started (?:background job|subagent) ([\w-]+)/.exec(resultOf(row)) ?? []
    const death = name && referee.lostWith.get(row.data.message.source.callId)
    const isHeard = admitted(rows.slice(place)).some((message) => new RegExp(`${name}\\b`).test(textOf(message)))
    return death && !isHeard && death.quietMs < DAY && !death.hasUnsaved ? name : []
  })
}

/** For a request of a subagent that the plugin has had the host make again. */
export function faultsOfRetryingHeld(world, { process, session, failed, requested }) {
  const { referee, settings, time } = world
  const rows = world.rows(session.header.parentSession) ?? []
  const turn = lastTurn(rows)
  const sinceLastAct = failed.all.filter(({ ledger }) => ledger === referee.ledgerOf(session.header.parentSession))
  const { failure, model, elapsed, at } = failed.all.at(-1)
  const mayWait = sinceLastAct.length > 0 && model === requested.model && !referee.clockWentBack
  return {
    'while off': isOff(rows),
    'after a Stop': referee.isKnownAborted(turn) && sinceAct(rows).turns.some((each) => each[0] === turn[0]),
    'after a cancel': commandsIn(turn).at(-1) === 'cancel' && commandsIn(sinceAct(rows).rows).includes('cancel'),
    'beyond maxResumesPerPrompt': sinceLastAct.length > settings.maxResumesPerPrompt + world.hostRetries + 1,
    'before the time that the provider named':
      mayWait && Math.max(time.elapsed - elapsed, time.now() - at) < failure.providerRetryAfterMs,
    'with a key that was refused': mayWait && failure.code === 'AUTH' && process.alive,
  }
}

/** A subagent has ended with this failure. An outage alone is no reason for that. */
export function wasLeftToFail(world, { process, session, failed }, failure) {
  const { referee, settings, time } = world
  const id = session.header.parentSession
  const rows = world.rows(id)
  if (!rows || failure.message !== AILMENTS.outage.failure().message || !process.recovery || process.exiting)
    return false
  const ledgers = referee.ledgersOf(id)
  const total = (key) => ledgers.reduce((sum, ledger) => sum + ledger[key], 0)
  return !Object.values({
    'a person has called it off': mayBeHalted(world, rows) || commandsIn(rows).includes('cancel'),
    'its tries are spent': Math.max(failed.all.length, total('sends')) >= settings.maxResumesPerPrompt,
    'its tokens are spent': total('tokens') >= settings.maxTokensPerPrompt,
    'the provider was away for too long': time.now() - referee.subagentFailures.get(id).firstAt >= settings.maxWaitMs,
    'the plugin cannot tell whose it is':
      referee.diskWasFaulty || world.slots.length > 1 || referee.clockWentBack || process.faults.flush !== 0,
  }).some(Boolean)
}

export const subagentsOf = (world, id) =>
  [...(world.ownerOf(id)?.agents.values() ?? [])].filter(({ session }) => session.header.parentSession === id)

/** Once every fault has been over for hours. */
export function faultsOfLeavingParts(world, id, { standing }) {
  const { referee, settings, time } = world
  const rows = world.rows(id)
  const isOverdue = ({ dueAt }) => dueAt < time.now() - DAY / 24 && dueAt > time.now() - settings.scanWindowMs
  const mayRemind = world.format < 4 && standing === 'finished' && !isOff(rows) && !referee.diskWasFaulty
  const isRecent = time.now() - lastActivity(lastRealTurn(rows)) < 30 * DAY
  return [
    ...subagentsOf(world, id).map((child) => `${child.id} still waits`),
    ...(standing === 'finished' && isRecent
      ? unheardOf(world, id).map((name) => `it never heard what became of ${name}`)
      : []),
    ...(mayRemind && !world.ownerOf(id) && remindersIn(rows).some(isOverdue) ? ['its reminder was never sent'] : []),
  ]
}

/** The subagents whose end we have told the model of, once for each time. */
export const reportedChildren = (rows) =>
  admitted(rows).flatMap(
    (message) => (isOurs(message) && textOf(message).match(/child-id\d+(?=\)?, which has finished)/g)) || [],
  )

export const hasCompleted = (rows) => endingOf(lastTurn(rows))?.kind === 'completed'
