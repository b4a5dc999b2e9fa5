/** What the page is given: the projection, which is pushed, and the plan, the queue and the overview, which it asks for. */
import type { Context } from '@deepseek-ai/cordis'
import { troubleForPage } from '../config/card-fault.ts'
import { SECOND } from '../core/settings.ts'
import { type QueueItem, queueItemsOf, registerProjection, registerRemote } from '../host/browser.ts'
import type { Env } from '../recovery/env.ts'
import type { Recovery } from '../recovery/recovery.ts'
import type { RestartControl } from '../restart/restart-control.ts'
import { withDeadline } from '../runtime/tasks.ts'
import type { Configuration } from '../setup/configuration.ts'
import { inEachLanguage } from '../words/server.ts'
import { LANGUAGES } from '../words/translate.ts'
import { forPage, jobReader, type Overview, overviewOf, pagesSchema, type PageStatus } from './overview.ts'
import { asJson, NAME, turnProjection } from './projection.ts'

export type PolledStatus = PageStatus & {
  /** The server's clock, which may differ from the page's. */
  now: number
  /** The time left until the action is due. */
  inMs?: number
}

/** The boot scan can hold a status up, and a browser has only six connections to the host. */
const ANSWER_WITHIN_MS = SECOND

function assertId(sessionId: unknown): asserts sessionId is string {
  if (typeof sessionId !== 'string') throw new TypeError('sessionId must be a string')
}

/** Gives `null` when there is no answer in time. It reads a stored session and loads none. */
export async function polledStatus(
  env: Pick<Env, 'clock' | 'signal'>,
  recovery: Pick<Recovery, 'status'>,
  sessionId: unknown,
): Promise<PolledStatus | null> {
  assertId(sessionId)
  const status = await withDeadline(env, ANSWER_WITHIN_MS, () => recovery.status(sessionId)).catch(() => null)
  if (!status) return null
  const now = env.clock.now()
  return asJson({
    ...forPage(status),
    now,
    inMs: status.dueAt === undefined ? undefined : Math.max(0, status.dueAt - now),
  })
}

/** Gives `null` while the session is not loaded. */
function queueOf({ host }: Env, sessionId: unknown): QueueItem[] | null {
  assertId(sessionId)
  const session = host.live(sessionId)
  return session ? asJson(queueItemsOf(session)) : null
}

export function provideBrowserHalf(
  ctx: Context,
  env: Env,
  recovery: Recovery,
  restart: RestartControl,
  configuration: Configuration,
): void {
  const { journal, notes, notifierHealth, settings } = env
  const readJobs = jobReader(recovery)
  const isDoneInTime = (work: () => Promise<void>): Promise<boolean> =>
    withDeadline(env, ANSWER_WITHIN_MS, work).then(
      () => true,
      () => false,
    )

  /** Gives `null` until the boot scan is done, since a count from before that would be wrong. */
  async function overview(pageLanguage: unknown, shownPages?: unknown): Promise<Overview | null> {
    const pages = pagesSchema.parse(shownPages)
    // Commands answer with stored text, and the host does not say in which language they were typed.
    const language = LANGUAGES.find((known) => known === pageLanguage)
    if (language && language !== notes.language()) notes.updateInstall({ language })
    if (!(await isDoneInTime(() => recovery.indexed()))) return null
    const listed = (): Overview => overviewOf(env, recovery.index, restart.done, pages)
    if (pages) await isDoneInTime(() => readJobs(listed()))
    const failing = inEachLanguage((say) => notifierHealth.lines(say, settings.notify.to))
    const trouble = troubleForPage(configuration.inForce.trouble)
    return asJson({ ...listed(), trouble, failing })
  }

  /** Unlike `/autoresume cancel`, it does not load the session. */
  async function dismiss(sessionId: unknown): Promise<PageStatus> {
    assertId(sessionId)
    return asJson(forPage(await recovery.dismiss(sessionId)))
  }

  registerProjection(ctx, turnProjection(journal.failed), journal.failed)
  const status = (sessionId: unknown): unknown => polledStatus(env, recovery, sessionId)
  registerRemote(ctx, NAME, { status, queue: (sessionId) => queueOf(env, sessionId), dismiss, overview }, (error) =>
    journal.failed('the web UI will have no status strip', error),
  )
}
