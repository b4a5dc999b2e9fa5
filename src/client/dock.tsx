/** All that we draw above the composer. */
import { type ReactNode, useEffect, useSyncExternalStore } from 'react'
import { timeOfDay } from '../words/times.ts'
import { FallbackStrip } from './fallback-strip.tsx'
import { useQueueShown } from './hidden-queue.ts'
import { useView, useWatch } from './hooks.ts'
import type { ControlProps } from './props.ts'
import { type Message, MessageBar } from './message-bar.tsx'
import { stripAnswer } from './outlook.ts'
import type { FeedState } from './panel/feed.ts'
import { usePickerInStep } from './picker.ts'
import { describeInSession, describeRefusal, inOneLine, readerOf } from './sentences.ts'
import { StatusStrip } from './status-strip.tsx'
import type { Snapshot } from './watch.ts'

function answerMessage(props: ControlProps, { answer, refusal, reply }: Snapshot): Message | undefined {
  const { t, watch, view, running, blank } = props
  const dismiss = (): void => watch.dismiss()
  // Anywhere else the transcript shows the reply.
  if (!refusal) return blank && reply ? { ...reply, dismiss } : undefined
  const saidByStrip = refusal.kind === 'barred' && stripAnswer(view, answer)
  return saidByStrip ? undefined : { text: describeRefusal(t, refusal, running), isError: true, dismiss }
}

/** A New Session screen may have another id after the restart that it asked for. */
function restartMessage({ t, feed, sessionId, blank }: ControlProps, { restarted }: FeedState): Message | undefined {
  if (!restarted?.isNews || (restarted.sessionId !== sessionId && !blank)) return undefined
  const time = timeOfDay(t, restarted.at, readerOf(t, Date.now()))
  return { text: t('restarted', { time }), isError: false, dismiss: () => feed.dismissRestart() }
}

export function Dock(given: ControlProps): ReactNode {
  const props = { ...given, view: useView(given) }
  const { t, watch, feed, view, running } = props
  const snapshot = useWatch(watch, view)
  const overview = useSyncExternalStore(feed.subscribe, feed.snapshot)
  const answer = stripAnswer(view, snapshot.answer)
  const standing = snapshot.answer?.standing
  useEffect(() => (running ? () => watch.turnEnded() : undefined), [watch, running])
  useEffect(() => feed.speak(t))
  // The count in the sidebar should not lag behind the session that is on show.
  useEffect(() => () => feed.refresh(), [feed, running, standing])
  usePickerInStep(props)
  useQueueShown(props.queueDock, props.sessionId, props.queueHidden)
  const spoken = answer && inOneLine(t, describeInSession(t, answer, readerOf(t, Date.now(), 'lasting')))
  return (
    <>
      {/* A screen reader announces changes only in a region that was already there. */}
      <div className="autoresume-spoken" data-autoresume="spoken" role="status">
        {answer && snapshot.unreachable ? t('unreachable') : spoken}
      </div>
      {/* The dock grows upwards, so a message above the strip moves none of its buttons. */}
      <MessageBar {...props} message={answerMessage(props, snapshot) ?? restartMessage(props, overview)} />
      <FallbackStrip {...props} snapshot={snapshot} />
      <StatusStrip {...props} snapshot={snapshot} />
    </>
  )
}
