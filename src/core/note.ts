/** What own state holds: only what no log can tell. docs/own-state.md describes each field. */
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
})

export const sessionNoteSchema = z.object({
  session: z.string(),
  /** The profile that ran this turn, and the later ones that no person started from elsewhere. */
  ran: z.object({ profile: z.string(), turn: z.number() }).optional(),
  /**
   * A goal that should be armed. `failed`: a failure disarmed it, or we did. `exitedLoad`: it was armed at the exit of the process
   * that had opened the log at that time.
   */
  goal: z
    .object({ id: z.string(), armedBy: z.string(), failed: z.boolean().optional(), exitedLoad: z.number().optional() })
    .optional(),
  /** The turn that was running at a graceful exit, and what it was waiting on a person for. */
  exit: z.object({ turn: z.number(), wait: waitSchema.optional() }).optional(),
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
  /** A continue whose turn produced output, in a format that keeps no unfinished stream. */
  outputTurn: z.number().optional(),
  /** The turn whose resume was cancelled through the service, which leaves no event. */
  cancelledTurn: z.number().optional(),
  /** The turns that got a slow continue: one sent although the provider answered probes all along. */
  slowAfterTurns: z.array(z.number()).optional(),
  /** The last turn at each exit that a person asked for with `/restart`. */
  restartedAtTurns: z.array(z.number()).optional(),
  /** The turn whose overflow the host had nothing to compact for, which leaves no event. */
  uncompactableTurn: z.number().optional(),
  /** The time of the goal's last resume, if that was ours. The log does not say whose it was. */
  rearmedAt: z.number().optional(),
  /** What subagents have used since the continue that was sent at `since`. Their logs are their own. */
  subagentTokens: z.object({ since: z.number(), tokens: z.number() }).optional(),
})

export const routeNoteSchema = z.object({
  provider: z.string(),
  model: z.string(),
  down: z.boolean(),
  /** When it was first seen down, if it is. */
  downAt: z.number().optional(),
  answeredAt: z.number().optional(),
  /** When it last answered after being seen down. */
  recoveredAt: z.number().optional(),
})

export type DroppedMessage = z.output<typeof droppedMessageSchema>
export type SessionNote = z.output<typeof sessionNoteSchema>
export type RouteNote = z.output<typeof routeNoteSchema>
