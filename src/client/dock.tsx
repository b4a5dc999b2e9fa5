/** All that we draw above the composer. */
import { type ReactNode, useEffect } from 'react'
import { FallbackStrip } from './fallback-strip.tsx'
import { useQueueShown } from './hidden-queue.ts'
import { useWatch } from './hooks.ts'
import type { ControlProps } from './host.ts'
import { MessageBar } from './message-bar.tsx'
import { stripAnswer } from './outlook.ts'
import { describeRefusal, readerOf, spokenStatus } from './sentences.ts'
import { StatusStrip } from './status-strip.tsx'
import type { Reply, Snapshot } from './watch.ts'

function messageOf({ t, view, running, blank }: ControlProps, { answer, refusal, reply }: Snapshot): Reply | undefined {
  // Anywhere else the transcript shows the reply.
  if (!refusal) return blank ? reply : undefined
  const saidByStrip = refusal.kind === 'barred' && stripAnswer(view, answer)
  return saidByStrip ? undefined : { text: describeRefusal(t, refusal, running), isError: true }
}

export function Dock(props: ControlProps): ReactNode {
  const { t, watch, view, running } = props
  const snapshot = useWatch(watch, view)
  const answer = stripAnswer(view, snapshot.answer)
  useEffect(() => (running ? () => watch.turnEnded() : undefined), [watch, running])
  useQueueShown(props.queueDock, props.sessionId, props.queueHidden)
  return (
    <>
      {/* A screen reader announces changes only in a region that was already there. */}
      <div className="autoresume-spoken" data-autoresume="spoken" role="status">
        {answer && spokenStatus(t, answer, readerOf(t, Date.now()))}
      </div>
      {/* The dock grows upwards, so a message above the strip moves none of its buttons. */}
      <MessageBar {...props} message={messageOf(props, snapshot)} />
      <FallbackStrip {...props} snapshot={snapshot} />
      <StatusStrip {...props} snapshot={snapshot} />
    </>
  )
}
