import { type ButtonHTMLAttributes, type MouseEvent, useEffect, useReducer, useRef, useSyncExternalStore } from 'react'
import type { TurnView } from '../surfaces/projection.ts'
import { focusComposer } from './host.ts'
import { viewToFollow } from './outlook.ts'
import type { Pointer } from './pointer.ts'
import type { PressGuard } from './press-guard.ts'
import type { ControlProps } from './props.ts'
import type { Snapshot, Watch, Word } from './watch.ts'

/** Long enough for a finger that is on its way to a button to land on it. */
export const LINGER_MS = 1500

export function useView({ view, running, feed, sessionId }: ControlProps): TurnView | undefined {
  const { groups } = useSyncExternalStore(feed.subscribe, feed.snapshot)
  const row = groups?.flatMap(({ rows }) => rows).find(({ status }) => status.sessionId === sessionId)
  return viewToFollow(view, running, row?.status)
}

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
 * The value, or else its last one until the pointer and the keyboard have been off our controls for `lingerMs`. A control that went at once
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

/** The time, drawn again each second. */
export function useNow(): number {
  const [, redraw] = useReducer((count: number) => count + 1, 0)
  useEffect(() => {
    const timer = setInterval(redraw, 1000)
    return () => clearInterval(timer)
  }, [])
  return Date.now()
}

type Button = ButtonHTMLAttributes<HTMLButtonElement>

export const isTouch = ({ nativeEvent }: MouseEvent): boolean =>
  'pointerType' in nativeEvent && nativeEvent.pointerType === 'touch'

/** A double click is one press. The attribute `disabled` would take the keyboard's focus away. */
export function pressable(press: (event: MouseEvent) => void, disabled = false): Button {
  return {
    type: 'button',
    'aria-disabled': disabled,
    onClick(event) {
      if (event.detail <= 1 && !disabled) press(event)
    },
  }
}

/** A button that goes once it is pressed. After a tap, focus in the composer would raise a keyboard over the page. */
export function composerButton(guard: PressGuard, press: () => void, disabled = false): Button {
  return pressable((event) => {
    press()
    if (!isTouch(event)) guard.passFocus(focusComposer)
  }, disabled)
}

/** A button that runs `/autoresume <word>`. */
export const commandButton = ({ watch, guard }: ControlProps, word: Word, disabled = false): Button =>
  composerButton(guard, () => void watch.run(word), disabled)
