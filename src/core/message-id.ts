/** Ids of our messages. One is made from the turn that it follows, so a repeated delivery carries the same id. */
import type { MessageRef } from '../log/events.ts'

const NOTE_SUFFIX = '-note'

/** FNV-1a. It only has to be stable and well spread. */
export function stableHash(text: string): number {
  let hash = 0x811c9dc5
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193)
  return hash >>> 0
}

export function continueId(sessionId: string, afterTurn: number): string {
  return `autoresume-${stableHash(sessionId).toString(36)}-${afterTurn}`
}

/** A note rides along with a goal round or a repeated message. It starts no turn, so it is no continue. */
export const noteId = (sessionId: string, afterTurn: number): string => continueId(sessionId, afterTurn) + NOTE_SUFFIX

/** A note that is never sent. It marks in the log that a person stopped or cancelled that turn. */
export const refusalId = (sessionId: string, turn: number): string =>
  `${continueId(sessionId, turn)}-stop${NOTE_SUFFIX}`

/** A note that is never sent. It marks in the log that a held subagent took the session to another model. */
export const moveId = (sessionId: string, turn: number): string => `${continueId(sessionId, turn)}-move${NOTE_SUFFIX}`

const BRAKE_NOTES = ['cycle', 'subagent', 'in-circles', 'token-budget'] as const

/** The first two go into a step. The others are never sent, and mark in the log why we ended its turn. */
export type BrakeNote = (typeof BRAKE_NOTES)[number]

export const brakeNoteId = (sessionId: string, place: string, note: BrakeNote): string =>
  `${continueId(sessionId, 0)}-${place}-${note}${NOTE_SUFFIX}`

export const brakeNoteOf = (id: string): BrakeNote | undefined =>
  isNoteId(id) ? BRAKE_NOTES.find((note) => id.endsWith(`-${note}${NOTE_SUFFIX}`)) : undefined

export const isNoteId = (id: string): boolean => id.startsWith('autoresume-') && id.endsWith(NOTE_SUFFIX)

export const isContinue = (message: MessageRef): boolean => message.from === 'us' && !isNoteId(message.id)
