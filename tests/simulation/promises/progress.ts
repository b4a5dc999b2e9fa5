// Never loop, and never harm, within a turn: work that goes in circles is ended, and no other.
import { TOKENS_PER_ANSWER } from '../provider.ts'
import { admitted, isContinue, isPersons } from '../transcript.ts'
import { isOff, sinceAct, surelyThisJob } from '../work.ts'

/** The manual's figure. */
const MOST_REPEATS = 25

const isSpin = ({ type, data }) => type === 'tool/result' && JSON.stringify(data.message).includes('No change.')
const isPersonsTask = ({ session }, message) => isPersons(message) && !session.header.origin

/** The same results in a row at the end of these rows, with nothing new heard in between, and how long they took. */
function lastRepeats(rows) {
  const isNews = (row) =>
    (row.type === 'tool/result' && !isSpin(row)) ||
    admitted([row]).some(({ source }) => source.kind !== 'goal' && !/autoresume/.test(JSON.stringify(source)))
  const repeats = rows.slice(rows.findLastIndex(isNews) + 1).filter(isSpin)
  return { count: repeats.length, eachMs: (repeats.at(-1)?.time - repeats[0]?.time) / repeats.length }
}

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
  const { count, eachMs } = lastRepeats(rows)
  const firstContinue = rows.findIndex((row) => admitted([row]).some(isContinue))
  const answers = firstContinue < 0 ? [] : rows.slice(firstContinue).filter(({ data }) => data.usage)
  if (mayLeaveAlone(world, agent)) return {}
  const { loopBrake, enabled, liveWatch, dryRun } = world.settings
  return {
    'in a circle': loopBrake && enabled && liveWatch && !dryRun && count > MOST_REPEATS && eachMs < 20_000,
    'beyond maxTokensPerPrompt': answers.length * TOKENS_PER_ANSWER >= world.settings.maxTokensPerPrompt,
  }
}

export function faultsOfBraking(world, agent, step) {
  const { referee, settings } = world
  const { origin, parentSession } = agent.session.header
  const id = origin ? parentSession : agent.id
  const spins = (rows) => rows.filter(isSpin).length
  const hasCircled = spins(sinceAct(agent.log.rows).rows) >= MOST_REPEATS || (!!world.subagentSteps && !origin)
  const isCapped = referee.ledgersOf(id).reduce((sum, { tokens }) => sum + tokens, 0) >= settings.maxTokensPerPrompt
  return {
    'to work that gets somewhere': !(hasCircled && settings.loopBrake) && !isCapped,
    'while off': isOff(topRows(world, agent)),
    "at a turn's first step": step === 1 && !origin,
    "over a person's message": agent.inbox.nextStep.some((message) => isPersonsTask(agent, message)),
  }
}
