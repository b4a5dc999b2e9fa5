/**
 * What own state holds: only what no log can tell. Times are epoch ms. A note points into its log by turn number or
 * message id, since the host renumbers events when it converts a log to a newer format.
 */
import { z } from 'zod'

const droppedMessageSchema = z.object({
  list: z.enum(['next-turn', 'next-step']),
  /** The host's message, whole, so that its attachments come back with it. */
  message: z.looseObject({ id: z.string() }),
})

const waitSchema = z.object({
  kind: z.enum(['question', 'plan-review', 'approval']),
  id: z.string(),
  subject: z.string(),
  args: z.string().optional(),
  reason: z.string().optional(),
  stepAt: z.number().optional(),
})

const routeSchema = z.object({ provider: z.string(), model: z.string() })

const awaySchema = z.object({
  /** Another profile leaves the session's model alone. */
  profile: z.string(),
  /** The session's own model, and the fallback that it has had since `since`. */
  home: routeSchema.extend({ reasoningEffort: z.string().optional() }),
  to: routeSchema,
  since: z.number(),
  /** What stopped the work on its own model and when, and the reset that was stated. */
  cause: z.enum(['transient', 'rate-limit', 'quota-window', 'balance', 'credential', 'stalled', 'overflow']),
  detail: z.string().optional(),
  stoppedAt: z.number(),
  resetAt: z.number().optional(),
  /** Why it is on its way home, which the log does not show yet. */
  back: z.enum(['answers', 'reset', 'message', 'asked', 'picked', 'unlisted', 'none-left']).optional(),
  /** The last turn, and the time of the log's last change of model, as our last switch was made. */
  turn: z.number(),
  stintAt: z.number().optional(),
  subagentTokens: z.number().optional(),
})

const heldSchema = z.object({
  /** The job's `startedAt`, when a request was first held, and how often one was made again. */
  job: z.number(),
  since: z.number(),
  tries: z.number(),
  /** Since when each route has failed them. It holds while the history has these `acts`. */
  acts: z.number(),
  waits: z.array(routeSchema.extend({ since: z.number() })),
})

export const sessionNoteSchema = z.object({
  session: z.string(),
  /** The profile that ran this turn, and the later ones that no person started from elsewhere. */
  ran: z.object({ profile: z.string(), turn: z.number(), headless: z.boolean().optional() }).optional(),
  /** The last turn that ran in a process with this plugin, and when such a process last loaded the log. */
  witnessed: z.object({ turn: z.number(), loadedAt: z.number() }).optional(),
  /**
   * A goal that should be armed. `failed`: a failure disarmed it, or we did. `exitedLoad`: it was armed at the exit of the process
   * that had opened the log at that time, or with 0 had created it. In a log, an exit's pause looks like a person's.
   */
  goal: z
    .object({ id: z.string(), armedBy: z.string(), failed: z.boolean().optional(), exitedLoad: z.number().optional() })
    .optional(),
  /** The turn that was running at a graceful exit, and what it was waiting on a person for. */
  exit: z.object({ turn: z.number(), wait: waitSchema.optional() }).optional(),
  /** What a tool of that turn is asking its person, where the log does not show it. */
  asking: z.object({ turn: z.number(), wait: waitSchema }).optional(),
  /** The last turn that was aborted, and by whom, in the host's word: `user` is a Stop. Its log may not say so. */
  aborted: z.object({ turn: z.number(), by: z.string() }).optional(),
  /**
   * What was queued at a graceful exit. `awake`: the host was going to run it, after `behindTurn` if that is set.
   * `personAt`: the time of the person's last message until then, or 0.
   */
  dropped: z
    .object({
      at: z.number(),
      personAt: z.number().optional(),
      awake: z.boolean(),
      behindTurn: z.number().optional(),
      messages: z.array(droppedMessageSchema),
    })
    .optional(),
  /** The restart that this session asked `process` for. */
  restart: z
    .object({ process: z.string(), since: z.number(), force: z.boolean(), byTool: z.boolean(), turn: z.number() })
    .optional(),
  /** A continue whose turn produced output. A kill can keep that from the log. */
  outputTurn: z.number().optional(),
  /** A continue whose turn has had no output yet, while another session is running. */
  sharedTurn: z.number().optional(),
  /** The turn whose resume was cancelled through the service, which leaves no event. */
  cancelledTurn: z.number().optional(),
  /** In notes of releases up to 1.5. The log tells it now. */
  slowAfterTurns: z.array(z.number()).optional(),
  /** The last turn at each exit that a person asked for with `/restart`. */
  restartedAtTurns: z.array(z.number()).optional(),
  /** The turn whose overflow the host had nothing to compact for, which leaves no event. */
  uncompactableTurn: z.number().optional(),
  /** The time of the goal's last resume, if that was ours. The log does not say whose it was. */
  rearmedAt: z.number().optional(),
  /** What subagents have used since the continue that was sent at `since`. Their logs are their own. */
  subagentTokens: z.object({ since: z.number(), tokens: z.number() }).optional(),
  /** The same since the job's `actedAt`. */
  jobTokens: z.object({ since: z.number(), tokens: z.number() }).optional(),
  /** The requests of its subagents that were held. A hold leaves no event. */
  held: heldSchema.optional(),
  /** Its job has background work outstanding, or it has reminders. The end of its log shows neither. */
  background: z.boolean().optional(),
  reminders: z.boolean().optional(),
  fallback: awaySchema.optional(),
  /** `/autoresume fallback off`, which binds the session's forks, also in other processes. */
  stays: z.boolean().optional(),
  /** So that a boot can list a finished session without reading its log, and knows which ones it has to read. */
  title: z.string().optional(),
  eventful: z.boolean().optional(),
  needsPerson: z.boolean().optional(),
  /** The person has seen that its log cannot be read, which leaves no turn to cancel. */
  dismissed: z.boolean().optional(),
  /** For each kind of notification, what it last told of. */
  told: z.record(z.string(), z.string()).optional(),
})

export type DroppedMessage = z.output<typeof droppedMessageSchema>
export type SessionNote = z.output<typeof sessionNoteSchema>
export type Away = z.output<typeof awaySchema>
export type MoveCause = Away['cause']
export type ReturnCause = NonNullable<Away['back']>
