/** The words of `/autoresume` that are about every session. */
import type { Entry } from '../core/entry.ts'
import type { CommandResult } from '../host/controls.ts'
import type { Env } from '../recovery/env.ts'
import type { Recovery } from '../recovery/recovery.ts'
import { GROUPS } from '../recovery/status-index.ts'
import { detach, withDeadline } from '../runtime/tasks.ts'
import { describeRescues, describeStatus, joined, titleOf } from '../words/sentences.ts'
import type { Say } from '../words/server.ts'
import { refusal, success } from './replies.ts'

const MOST_LISTED = 20

function listed(say: Say, entries: Entry[], line: (entry: Entry) => string): string[] {
  const count = entries.length - MOST_LISTED
  return [...entries.slice(0, MOST_LISTED).map(line), ...(count > 0 ? [say('more', { count })] : [])]
}

const titleOfEntry = (say: Say, { status, title }: Entry): string => titleOf(say, status.sessionId, title)

export async function listAll({ clock }: Env, recovery: Recovery, say: Say): Promise<CommandResult> {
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
  return success(say('all.summary', { needsYou, waiting, running, finished }), ...sections)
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

/** The answer does not wait, since each stored session has to be loaded. The planner checks each once more. */
export async function continueAll(env: Env, recovery: Recovery, say: Say): Promise<CommandResult> {
  const { clock, journal, settings } = env
  if (settings.dryRun) return refusal(say('cause.dry-run'))
  if (!settings.enabled) return refusal(say('cause.disabled'), say('advice.disabled'))
  await recovery.indexed()
  const groups = recovery.index.groups()
  const failed = [...groups['needs-you'], ...groups.waiting].filter(hasFailed)
  if (failed.length === 0) return success(say('all.none'))
  detach(env, 'the sessions could not be continued', async () => {
    for (const { sessionId: id } of failed.map(({ status }) => status)) {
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
  const count = failed.length
  return success(
    say(`all.continuing.${count === 1 ? 'one' : 'many'}`, { count }),
    ...listed(say, failed, (entry) => `- ${titleOfEntry(say, entry)}`),
  )
}
