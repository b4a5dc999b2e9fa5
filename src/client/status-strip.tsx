import type { ReactNode } from 'react'
import { describeStatus } from '../words/sentences.ts'
import { commandButton, LINGER_MS, useCountdown, useHeld } from './hooks.ts'
import type { ControlProps } from './host.ts'
import { Icon, type IconName } from './icons.tsx'
import { type Answer, hasActions, stripAnswer } from './outlook.ts'
import { readerOf } from './sentences.ts'
import type { Snapshot } from './watch.ts'

type Props = ControlProps & { snapshot: Snapshot }

function iconOf({ action, waitingFor }: Answer): IconName {
  if (waitingFor !== undefined) return 'question'
  return action === 'none' ? 'alert' : 'clock'
}

/** Why a strip that only holds its place has nothing more to say. Missing while the next answer is on its way. */
function outcomeOf({ view, running, snapshot: { answer } }: Props): 'cause.running' | 'nothing-planned' | undefined {
  if (running || answer?.code === 'running' || answer?.code === 'goal-armed') return 'cause.running'
  return view && (view.ask !== 'repeatedly' || answer) ? 'nothing-planned' : undefined
}

export function StatusStrip(props: Props): ReactNode {
  const { t, watch, view, pointer, guard, snapshot } = props
  const current = stripAnswer(view, snapshot.answer)
  const held = useHeld(current && hasActions(current) ? current : undefined, pointer, LINGER_MS)
  const now = useCountdown(current?.dueAt)
  const answer = current ?? held
  if (!answer) return null

  const outcome = current ? undefined : outcomeOf(props)
  const { cause, next } = describeStatus(t, answer, readerOf(t, now))
  const { waitingFor, skipped = [] } = answer
  const detail = [answer.detail, ...skipped].filter(Boolean).join('; ')
  return (
    <div className="autoresume-bar" data-autoresume="strip" role="group" aria-label={t('strip.name')}>
      <Icon name={iconOf(answer)} />
      <div className="autoresume-words">
        <span>
          <b>{outcome ? t(outcome) : cause}</b>
          {current && next && t('gap') + next}
        </span>
        {detail && (
          <span className="autoresume-detail" title={detail}>
            {detail}
          </span>
        )}
      </div>
      {hasActions(answer) && (
        <div className="autoresume-actions">
          <button
            {...commandButton(watch, 'now', snapshot.busy || !current)}
            ref={guard.protect}
            data-autoresume="now"
            aria-label={t('now.name')}
          >
            {t('now')}
          </button>
          <button
            {...commandButton(watch, 'cancel', snapshot.busy || outcome === 'nothing-planned')}
            ref={guard.protect}
            data-autoresume="cancel"
            aria-label={t('cancel.name')}
          >
            {t('cancel')}
          </button>
        </div>
      )}
      {waitingFor !== undefined && (
        <div className="autoresume-question" role="region" aria-label={cause} tabIndex={0}>
          {waitingFor}
        </div>
      )}
    </div>
  )
}
