import type { ReactNode } from 'react'
import { commandButton, useCountdown, useWatch } from './hooks.ts'
import type { ControlProps } from './host.ts'
import { Icon, type IconName } from './icons.tsx'
import { stripAnswer } from './outlook.ts'
import { describeAnswer, describeRefusal } from './sentences.ts'
import type { Answer, Refusal } from './watch.ts'

type Props = Pick<ControlProps, 't' | 'watch'>

function iconOf({ action, waitingFor }: Answer): IconName {
  if (waitingFor !== undefined) return 'question'
  return action === 'none' ? 'alert' : 'clock'
}

function StatusBar({ t, watch, answer, busy }: Props & { answer: Answer; busy?: boolean }): ReactNode {
  const { cause, next } = describeAnswer(t, answer, useCountdown(answer.dueAt))
  const { detail, waitingFor } = answer
  return (
    <div className="autoresume-bar" data-autoresume="strip" role="group" aria-label={t('strip.name')}>
      <Icon name={iconOf(answer)} />
      <div className="autoresume-words">
        <span>
          <b>{cause}</b>
          {next && t('gap') + next}
        </span>
        {detail && (
          <span className="autoresume-detail" title={detail}>
            {detail}
          </span>
        )}
      </div>
      {waitingFor === undefined ? (
        <div className="autoresume-actions">
          <button {...commandButton(watch, 'now', busy)} data-autoresume="now" aria-label={t('now.name')}>
            {t('now')}
          </button>
          <button {...commandButton(watch, 'cancel', busy)} data-autoresume="cancel" aria-label={t('cancel.name')}>
            {t('cancel')}
          </button>
        </div>
      ) : (
        <div className="autoresume-question" role="region" aria-label={cause} tabIndex={0}>
          {waitingFor}
        </div>
      )}
    </div>
  )
}

function RefusalBar({ t, watch, refusal }: Props & { refusal: Refusal }): ReactNode {
  return (
    <div className="autoresume-bar" data-autoresume="refusal">
      <Icon name="alert" />
      <div className="autoresume-words autoresume-error" role="alert">
        {describeRefusal(t, refusal)}
      </div>
      <div className="autoresume-actions">
        <button type="button" onClick={() => watch.dismissRefusal()}>
          {t('dismiss')}
        </button>
      </div>
    </div>
  )
}

export function StatusStrip({ t, watch, view }: ControlProps): ReactNode {
  const { answer: latest, refusal, busy } = useWatch(watch, view)
  const answer = stripAnswer(view, latest)
  return (
    <>
      {/* A screen reader announces changes only in a region that was already there. */}
      <div className="autoresume-spoken" data-autoresume="spoken" role="status">
        {answer && describeAnswer(t, answer, Date.now()).spoken}
      </div>
      {answer && <StatusBar t={t} watch={watch} answer={answer} busy={busy} />}
      {refusal && <RefusalBar t={t} watch={watch} refusal={refusal} />}
    </>
  )
}
