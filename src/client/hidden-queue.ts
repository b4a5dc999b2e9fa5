/** A queued message that the page does not show would run unseen, and could not be deleted. */
import { useEffect } from 'react'
import type { QueueItem } from '../host/browser.ts'

export type AskQueue = (sessionId: string) => Promise<QueueItem[] | null | 'no-remote'>

export interface QueueDock {
  /** Hands the server's queue to the host's own dock. Gives true when there is nothing that could be shown. */
  refill(sessionId: string): Promise<boolean>
}

/** The host pushes the queue and our view one after the other, so they often differ for a moment. */
const FIRST_PAUSE_MS = 250
const LONGEST_PAUSE_MS = 10_000

/** Asks until the page shows the queue, since the host empties its dock whenever it loads the session. */
export function useQueueShown(dock: QueueDock, sessionId: string, hidden: boolean): void {
  useEffect(() => {
    if (!hidden) return undefined
    let stopped = false
    let timer: ReturnType<typeof setTimeout>
    async function refill(pauseMs: number): Promise<void> {
      const done = await dock.refill(sessionId).catch(() => false)
      if (!done && !stopped) refillAfter(Math.min(pauseMs * 2, LONGEST_PAUSE_MS))
    }
    function refillAfter(pauseMs: number): void {
      timer = setTimeout(() => void refill(pauseMs), pauseMs)
    }
    refillAfter(FIRST_PAUSE_MS)
    return () => {
      stopped = true
      clearTimeout(timer)
    }
  }, [dock, sessionId, hidden])
}
