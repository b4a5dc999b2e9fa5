import { type ButtonHTMLAttributes, useEffect, useReducer, useSyncExternalStore } from 'react'
import type { TurnView } from '../recovery/projection.ts'
import type { Snapshot, Watch, Word } from './watch.ts'

/** What is known about this very view. An answer about an earlier one is never drawn. */
export function useWatch(watch: Watch, view: TurnView | undefined): Snapshot {
  const { revision, ask } = view ?? {}
  useEffect(() => (revision && ask ? watch.follow({ revision, ask }) : undefined), [watch, revision, ask])
  const snapshot = useSyncExternalStore(watch.subscribe, watch.snapshot)
  return view && snapshot.revision === revision ? snapshot : {}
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

/** A button that runs `/autoresume <word>`. `disabled` would take the keyboard's focus away while it runs. */
export function commandButton(watch: Watch, word: Word, busy = false): ButtonHTMLAttributes<HTMLButtonElement> {
  return {
    type: 'button',
    'aria-disabled': busy,
    onClick({ detail: clicks }) {
      if (clicks <= 1) void watch.run(word)
    },
  }
}
