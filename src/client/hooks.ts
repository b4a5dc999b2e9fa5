import { type ButtonHTMLAttributes, useEffect, useReducer, useRef, useSyncExternalStore } from 'react'
import type { TurnView } from '../surfaces/projection.ts'
import type { Pointer } from './pointer.ts'
import type { Snapshot, Watch, Word } from './watch.ts'

/** Long enough for a finger that is on its way to a button to land on it. */
export const LINGER_MS = 1500

/** What is known about this very view. An answer about an earlier one is never drawn. */
export function useWatch(watch: Watch, view: TurnView | undefined): Snapshot {
  const { revision, ask, switched } = view ?? {}
  useEffect(
    () => (revision && ask ? watch.follow({ revision, ask, switched }) : undefined),
    [watch, revision, ask, switched],
  )
  const snapshot = useSyncExternalStore(watch.subscribe, watch.snapshot)
  if (view && snapshot.revision === revision) return snapshot
  // A refusal to continue is moot once a turn runs. One to cancel is not.
  const { refusal, reply, busy } = snapshot
  return { reply, busy, refusal: refusal?.kind === 'refused' ? undefined : refusal }
}

/**
 * The value, or else its last one until the pointer has been off our controls for `lingerMs`. A control that went at once
 * would let another slide under the pointer. Any of ours can move the others, so they all wait.
 */
export function useHeld<Value>(value: Value | undefined, pointer: Pointer, lingerMs = 0): Value | undefined {
  const [, redraw] = useReducer((count: number) => count + 1, 0)
  const last = useRef(value)
  const pointedAt = useSyncExternalStore(pointer.subscribe, pointer.isOnOurs)
  const present = value !== undefined
  useEffect(() => {
    if (present) last.current = value
  })
  useEffect(() => {
    if (present || pointedAt || last.current === undefined) return undefined
    const timer = setTimeout(() => {
      last.current = undefined
      redraw()
    }, lingerMs)
    return () => clearTimeout(timer)
  }, [present, pointedAt, lingerMs])
  return value ?? last.current
}

/** The time, drawn again at each whole second before `dueAt`. */
export function useCountdown(dueAt: number | undefined): number {
  const [, redraw] = useReducer((count: number) => count + 1, 0)
  const now = Date.now()
  useEffect(() => {
    if (dueAt === undefined || dueAt <= now) return undefined
    const timer = setTimeout(redraw, (dueAt - now) % 1000 || 1000)
    return () => clearTimeout(timer)
  })
  return now
}

/** A button that runs `/autoresume <word>`. The attribute `disabled` would take the keyboard's focus away. */
export function commandButton(watch: Watch, word: Word, disabled = false): ButtonHTMLAttributes<HTMLButtonElement> {
  return {
    type: 'button',
    'aria-disabled': disabled,
    onClick({ detail: clicks }) {
      if (clicks <= 1 && !disabled) void watch.run(word)
    },
  }
}
