import type { ReactNode } from 'react'
import { adviceOf, describeApproval } from '../words/sentences.ts'
import { Detail } from './detail.tsx'
import { commandButton, LINGER_MS, useCountdown, useHeld } from './hooks.ts'
import type { ControlProps } from './props.ts'
import { Icon, type IconName } from './icons.tsx'
import { type Answer, hasActions, isPlanned, stripAnswer } from './outlook.ts'
import { describeInSession, detailOf, readerOf } from './sentences.ts'
import type { Snapshot } from './watch.ts'

type Props = ControlProps & { snapshot: Snapshot }

function iconOf(answer: Answer): IconName {
  if (answer.waitingFor !== undefined) return 'question'
  return isPlanned(answer) ? 'clock' : 'alert'
}

/** Why a strip that only holds its place has nothing more to say. Missing while the next answer is on its way. */
function outcomeOf({ view, running, snapshot: { answer } }: Props): 'cause.running' | 'nothing-planned' | undefined {
  if (running || answer?.state === 'running' || answer?.code === 'goal-armed') return 'cause.running'
  return view && (view.ask !== 'repeatedly' || answer) ? 'nothing-planned' : undefined
}

const nextStepAt = ({ action, checkAt, dueAt }: Answer): number | undefined =>
  action === 'probe' ? (checkAt ?? dueAt) : dueAt

export function StatusStrip(props: Props): ReactNode {
  const { t, view, pointer, guard, snapshot } = props
  const current = stripAnswer(view, snapshot.answer)
  const held = useHeld(current && hasActions(current) ? current : undefined, pointer, LINGER_MS)
  const now = useCountdown(current && nextStepAt(current))
  const answer = current ?? held
  if (!answer) return null

  const outcome = current ? undefined : outcomeOf(props)
  const { cause, next } = describeInSession(t, answer, readerOf(t, now))
  const { waitingFor, waitingCall, waitingReason } = answer
  const unreachable = current && snapshot.unreachable
  // "Continuing…" is not known to be so of a host that does not answer.
  const isOverdue = unreachable && (nextStepAt(answer) ?? Infinity) <= now
  const planned = isPlanned(answer)
  // Advice calls the button Continue.
  const resume = planned && !adviceOf(t, answer) ? 'now' : 'continue'
  return (
    <div className="autoresume-bar" data-autoresume="strip" role="group" aria-label={t('strip.name')}>
      <Icon name={iconOf(answer)} />
      <div className="autoresume-words">
        <span>
          <b>{outcome ? t(outcome) : cause}</b>
          {current && next && !isOverdue && t('gap') + next}
        </span>
        <Detail t={t} text={detailOf(answer)} />
        {unreachable && <span className="autoresume-error">{t('unreachable')}</span>}
      </div>
      {hasActions(answer) && (
        <div className="autoresume-actions">
          <button {...commandButton(props, 'now', snapshot.busy || !current)} ref={guard.protect} data-autoresume="now">
            {t(resume)}
          </button>
          <button
            {...commandButton(props, 'cancel', snapshot.busy || outcome === 'nothing-planned')}
            ref={guard.protect}
            data-autoresume="cancel"
            aria-label={planned ? t('cancel.name') : undefined}
          >
            {t(planned ? 'cancel' : 'dismiss')}
          </button>
        </div>
      )}
      {waitingFor !== undefined && (
        <div className="autoresume-question" role="region" aria-label={cause} tabIndex={0}>
          {waitingFor}
          {waitingCall && <code>{waitingCall}</code>}
          {waitingReason && <div>{describeApproval(t, waitingReason)}</div>}
        </div>
      )}
    </div>
  )
}
