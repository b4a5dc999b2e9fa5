// Never keep quiet: the owner is shown and told how the work ended, and nothing is called finished that is not.
import { readFileSync } from 'node:fs'
import { isWaiting, lastTurn, turnsOf } from '../transcript.ts'
import { hasBackgroundWork, lastActivity, lastRealTurn, mayAwaitAnswer, mayBeHalted } from '../work.ts'
import { goalOfJob, sinceAct, surelyThisJob, whyUnfinished } from '../work.ts'
import { diedLoading, isInDoubt, whyNeeded } from './never-strand.ts'

/** Each reason's words as the manual gives them, which is what a person searches for. */
const MANUAL = readFileSync(new URL('../../../docs/why-not-resumed.md', import.meta.url), 'utf8')
const WORDS = new Map([...MANUAL.matchAll(/^\| (.+?) \| `([\w-]+)` \|/gm)].map(([, words, code]) => [code, words]))

const ON_ITS_WAY_MS = 1000

const wholeLog = (rows) => ({ rows })

const isOnList = ({ standing }) => ['needs-you', 'waiting', 'running'].includes(standing)

/** A message takes a while, so the next job may have begun. A second copy has the id of the first. */
export function checkFinishedMessage(world, message) {
  if (world.phone.messages.some(({ id }) => id === message.id)) return
  for (const { id } of message.sessions.filter((session) => world.logs.has(session.id))) {
    const why = whyUnfinished(world, id)
    if (!world.referee.wereFinished.delete(id) && why && !isInDoubt(world, id))
      world.violate(`${id}: it was sent as finished, though ${why}`)
  }
}

/** The same news twice, with no work in between. A second copy has the id of the first. */
export function checkToldOnce(world, message) {
  const { phone, referee } = world
  if (referee.diskWasFaulty || phone.messages.some(({ id }) => id === message.id)) return
  for (const { id, code } of message.sessions.filter((session) => world.logs.has(session.id))) {
    const last = phone.about(id).at(-1)
    const isSame = last?.event === message.event && last.sessions.some((one) => one.id === id && one.code === code)
    // The first may have been on its way while the work moved once more.
    if (isSame && referee.workedAt.get(id) < last.elapsed - ON_ITS_WAY_MS)
      world.violate(`${id}: it was told twice as ${message.event} (${code})`)
  }
}

/** What the panel and the notifier go by must agree with a fresh status. */
function faultsOfListing(world, id, status) {
  const { recovery } = world.ownerOf(id) ?? world.running().find((process) => process.recovery)
  const listed = recovery.index.get(id)?.status
  const isRecent = world.time.now() - lastActivity(lastTurn(world.rows(id))) < world.settings.scanWindowMs
  const differs = listed
    ? listed.standing !== status.standing && [listed, status].some(isOnList)
    : isRecent && isOnList(status)
  return differs ? [`the index has it as ${listed?.standing} (${listed?.code})`] : []
}

function faultsOfShowing(world, id, { standing }) {
  const [unfinished, needed] = [whyUnfinished(world, id), whyNeeded(world, id)]
  if (unfinished && standing === 'finished') return [`it is shown as finished, though ${unfinished}`]
  return needed && standing !== 'needs-you' ? [`it is not shown as needing its owner, though ${needed}`] : []
}

/** When the work began, if it had a goal or took so long that nobody sat beside it. */
function longWorkSince({ referee, settings }, rows) {
  const job = surelyThisJob(rows)
  const turns = job.turns.filter((turn) => referee.startedAt.has(turn[0]))
  if (turns.length === 0) return undefined
  const tookMs = lastActivity(turns.at(-1)) - Math.max(job.rows[0].time, turns[0][0].time)
  const isLong = !referee.clockWentBack && tookMs > settings.notify.longJobMs
  return isLong || goalOfJob(rows) ? referee.startedAt.get(turns[0][0]) : undefined
}

function faultsOfTelling(world, id) {
  const { referee, phone } = world
  const rows = world.rows(id)
  const wasTold = (since, ...events) =>
    phone.about(id).some(({ event, elapsed }) => events.includes(event) && elapsed >= since)
  const needed = whyNeeded(world, id)
  if (needed) {
    // A question is told once, whatever was put back or ran behind it.
    const asking = mayAwaitAnswer(world, rows) ? turnsOf(rows).findLast(isWaiting) : undefined
    const [start] = asking ?? sinceAct(rows).turns[0] ?? lastRealTurn(rows)
    const since = Math.max(referee.startedAt.get(start) ?? 0, referee.resumedAt.get(id) ?? 0)
    return wasTold(since, 'needs-you') ? [] : [`nobody was told, though ${needed}`]
  }
  const hasPaused = sinceAct(rows).rows.some(({ data }) => data.goal?.byPerson)
  const unwatchedSince = referee.rescuedAt.get(id) ?? longWorkSince(world, rows)
  const isOwed = unwatchedSince !== undefined && !mayBeHalted(world, rows) && !hasPaused
  // An answer can leave todos open, or be none at all, and its owner is then needed.
  const events = ['finished', 'needs-you', ...(hasBackgroundWork(world, id, wholeLog) ? ['waiting'] : [])]
  return isOwed && !wasTold(unwatchedSince, ...events)
    ? ['it was rescued, had a goal or ran long, and nobody was told how it ended']
    : []
}

export function faultsOfKeepingQuiet(world, id, status) {
  const { referee, phone } = world
  const canKnow = !isInDoubt(world, id)
  const canTell = phone.isOn && !referee.diskWasFaulty && !diedLoading(world, id)
  const isNews = lastActivity(lastRealTurn(world.rows(id))) >= referee.installedAt
  return [
    ...(status.reason.startsWith(WORDS.get(status.code)) ? [] : ['the reason is not in the words of the manual']),
    ...faultsOfListing(world, id, status),
    ...(canKnow ? faultsOfShowing(world, id, status) : []),
    ...(canKnow && canTell && isNews ? faultsOfTelling(world, id) : []),
  ]
}
