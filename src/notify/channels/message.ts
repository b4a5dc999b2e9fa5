import type { NotifyEvent } from '../../config/notify-targets.ts'

/** Already worded. Titles and conversation text are in it as they were written, so no part is trusted. */
export interface Message {
  id: string
  event: NotifyEvent | 'test'
  at: number
  /** The name of this machine. */
  machine: string
  /** One line. */
  heading: string
  /** The whole message as plain text. Its first line is the heading. */
  text: string
  /** It opens the session, or DSH where the message is about several. It is not in `text`. */
  link?: string
  sessions: {
    id: string
    title: string
    standing: string
    code: string
    reason: string
    next?: string
    dueAt?: number
    project?: string
    durationMs?: number
    tokens?: number
    url?: string
  }[]
}

/** A public shape: what `json` posts, and what a command reads. */
export const asJson = ({ id, event, at, machine, text, sessions }: Message): string =>
  JSON.stringify({ id, event, at, machine, text, sessions })
