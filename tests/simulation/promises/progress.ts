// Never loop, and never harm, within a turn: work that goes in circles is ended, and no other.
import { TOKENS_PER_ANSWER } from '../provider.ts'
import { admitted, commandsIn, isContinue, isPersons } from '../transcript.ts'
import { isOff, surelyThisJob } from '../work.ts'

/** The manual's figures. */
const MOST_REPEATS = 25
const POLL_MS = 30_000

const isSpin = ({ type, data }) => type === 'tool/result' && JSON.stringify(data.message).includes('No change.')
const isPersonsTask = ({ session }, message) => isPersons(message) && !session.header.origin

/** The same results in a row at the end of these rows, with no pause and nothing new heard in between. */
function lastRepeats(rows, all) {
  const isNews = (row) =>
    (row.type === 'tool/result' && !isSpin(row)) ||
    // The model is warned before its turn is ended, and gets no warning while the plugin is off.
    (commandsIn([row])[0] === 'on' && isOff(all.slice(0, all.indexOf(row)))) ||
    admitted([row]).some(({ source }) => source.kind !== 'goal' && !/autoresume/.test(JSON.stringify(source)))
  const repeats = rows.slice(rows.findLastIndex(isNews) + 1).filter(isSpin)
  const isAfterPause = (row, place) => row.time - repeats[place - 1]?.time > POLL_MS
  return repeats.length - Math.max(repeats.findLastIndex(isAfterPause), 0)
}

const sinceHeard = (rows) => rows.slice(rows.findLastIndex((row) => admitted([row]).some(isPersons)) + 1)

const topRows = (world, { id, session }) => world.rows(session.header.origin ? session.header.parentSession : id) ?? []

/** Faults of the machine can hide from the plugin whose session it is. */
const mayLeaveAlone = (world, agent) =>
  isOff(topRows(world, agent)) ||
  world.referee.diskWasFaulty ||
  world.referee.clockWentBack ||
  !agent.process.recovery ||
  agent.process.exiting

export function faultsOfGoingOn(world, agent) {
  const { rows } = surelyThisJob(agent.log.rows)
  const count = lastRepeats(rows, agent.log.rows)
  const firstContinue = rows.findIndex((row) => admitted([row]).some(isContinue))
  const answers = firstContinue < 0 ? [] : rows.slice(firstContinue).filter(({ data }) => data.usage)
  if (mayLeaveAlone(world, agent)) return {}
  const { loopBrake, enabled, liveWatch, dryRun } = world.settings
  return {
    'in a circle': loopBrake && enabled && liveWatch && !dryRun && count > MOST_REPEATS,
    'beyond maxTokensPerPrompt': answers.length * TOKENS_PER_ANSWER >= world.settings.maxTokensPerPrompt,
  }
}

export function faultsOfBraking(world, agent, step) {
  const { referee, settings } = world
  const { origin, parentSession } = agent.session.header
  const id = origin ? parentSession : agent.id
  const spins = (rows) => rows.filter(isSpin).length
  const hasCircled = spins(sinceHeard(agent.log.rows)) >= MOST_REPEATS || (!!world.subagentSteps && !origin)
  const isCapped = referee.ledgersOf(id).reduce((sum, { tokens }) => sum + tokens, 0) >= settings.maxTokensPerPrompt
  return {
    'to work that gets somewhere': !(hasCircled && settings.loopBrake) && !isCapped,
    'while off': isOff(topRows(world, agent)),
    "at a turn's first step": step === 1 && !origin,
    "over a person's message": agent.inbox.nextStep.some((message) => isPersonsTask(agent, message)),
  }
}
