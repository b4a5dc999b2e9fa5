/** The host's model picker reads the session's model only as it opens, and announces no pick. */
import { useEffect } from 'react'
import type { TurnView } from '../surfaces/projection.ts'
import type { Watch } from './watch.ts'

export interface Picker {
  /** Has it read the session's model again. */
  refresh(sessionId: string): void
  /** Returns the way to stop. */
  onPick(sessionId: string, listener: () => void): (() => void) | undefined
}

interface Parts {
  picker: Picker
  watch: Watch
  sessionId: string
  view: TurnView | undefined
}

/** Keeps the picker and the fallback line in step with each other, once the session has changed its model. */
export function usePickerInStep({ picker, watch, sessionId, view }: Parts): void {
  const switched = view?.switched
  useEffect(() => {
    if (switched === undefined) return undefined
    picker.refresh(sessionId)
    return picker.onPick(sessionId, () => watch.lookAgain())
  }, [picker, watch, sessionId, switched])
}
