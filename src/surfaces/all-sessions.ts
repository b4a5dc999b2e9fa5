/** The words of `/autoresume` that are about every session. */
import type { Entry } from '../core/entry.ts'
import type { CommandResult } from '../host/controls.ts'
import type { Env } from '../recovery/env.ts'
import type { Recovery } from '../recovery/recovery.ts'
import { GROUPS } from '../recovery/status-index.ts'
import { detach, withDeadline } from '../runtime/tasks.ts'
import { causeOfCode, describeRescues, describeStatus, joined, titleOf } from '../words/sentences.ts'
import type { Say } from '../words/server.ts'
import { refusal, success } from './replies.ts'

const MOST_LISTED = 20

function listed<Item>(say: Say, entries: Item[], line: (entry: Item) => string): string[] {
  const count = entries.length - MOST_LISTED
  return [...entries.slice(0, MOST_LISTED).map(line), ...(count > 0 ? [say('more', { count })] : [])]
}

const titleOfEntry = (say: Say, { status, title }: Entry): string => titleOf(say, status.sessionId, title)

export async function listAll(env: Env, recovery: Recovery, say: Say): Promise<CommandResult> {
  const { clock, notifierHealth, settings } = env
  await recovery.indexed()
  const groups = recovery.index.groups()
  function row(entry: Entry): string {
    const { cause, next } = describeStatus(say, entry.status, { now: clock.now() })
    return say('all.row', {
      title: titleOfEntry(say, entry),
      words: joined(say, cause, next, describeRescues(say, entry.rescues)),
    })
  }
  const [needsYou = 0, waiting = 0, running = 0, finished = 0] = GROUPS.map((name) => groups[name].length)
  const sections = GROUPS.filter((name) => groups[name].length > 0).flatMap((name) => [
    say('all.group', { name: say(`standing.${name}`) }),
    ...listed(say, groups[name], row),
  ])
  const failing = notifierHealth.lines(say, settings.notify.to)
  return success(say('all.summary', { needsYou, waiting, running, finished }), ...sections, ...failing)
}

function hasFailed({ status }: Entry): boolean {
  const { state, code, behind, failureClass, goalPhase, waitingFor } = status
  const isHeldByPerson = waitingFor !== undefined || code === 'token-budget' || goalPhase === 'paused'
  return !isHeldByPerson && (!!failureClass || state === 'interrupted' || behind === 'cut-off')
}

/** The person has dealt with that stop, so the same one again is news. */
function forgetTold({ notes }: Env, id: string): void {
  const told = Object.entries(notes.session(id).told ?? {})
  if (told.length > 0) notes.update(id, { told: Object.fromEntries(told.filter(([event]) => event !== 'needs-you')) })
}

/** Those that would go on, and a line for each of the others. It loads none. */
async function sortOut(recovery: Recovery, say: Say, failed: Entry[]): Promise<{ going: Entry[]; left: string[] }> {
  const going: Entry[] = []
  const left: string[] = []
  for (const entry of failed) {
    const code = await recovery.whyNotAmongAll(entry.status.sessionId)
    if (code) left.push(say('all.row', { title: titleOfEntry(say, entry), words: causeOfCode(say, code) }))
    else going.push(entry)
  }
  return { going, left }
}

/** The answer does not wait, since each stored session has to be loaded. The planner checks each once more. */
export async function continueAll(env: Env, recovery: Recovery, say: Say): Promise<CommandResult> {
  const { clock, journal, settings } = env
  if (settings.dryRun) return refusal(say('cause.dry-run'))
  if (!settings.enabled) return refusal(say('cause.disabled'), say('advice.disabled'))
  await recovery.indexed()
  const groups = recovery.index.groups()
  const failed = [...groups['needs-you'], ...groups.waiting].filter(hasFailed)
  if (failed.length === 0) return success(say('all.none'))
  const { going, left } = await sortOut(recovery, say, failed)
  detach(env, 'the sessions could not be continued', async () => {
    for (const { sessionId: id } of going.map(({ status }) => status)) {
      await recovery
        .resumeNow(id, 'all')
        .then(({ sent, reason }) => (sent ? forgetTold(env, id) : journal.say(`${id} was not continued: ${reason}`)))
        .catch((error: unknown) => journal.failed(`${id} was not continued`, error))
      await withDeadline(
        env,
        Infinity,
        () => new Promise<void>((resolve) => clock.after(settings.resumeSpacingMs, resolve)),
      )
    }
  })
  const count = going.length
  return success(
    count > 0 && say(`all.continuing.${count === 1 ? 'one' : 'many'}`, { count }),
    ...listed(say, going, (entry) => `- ${titleOfEntry(say, entry)}`),
    left.length > 0 && say('all.group', { name: say('all.left') }),
    ...listed(say, left, (line) => line),
  )
}
