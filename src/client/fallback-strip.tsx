/** Says which model really works. On host 0.1.0 the picker can go on showing the one that the session has left. */
import type { ReactNode } from 'react'
import { describeFallback } from '../words/sentences.ts'
import { Detail } from './detail.tsx'
import { commandButton, LINGER_MS, useHeld } from './hooks.ts'
import type { ControlProps } from './props.ts'
import { Icon } from './icons.tsx'
import { outlookOf } from './outlook.ts'
import { readerOf } from './sentences.ts'
import type { Snapshot } from './watch.ts'

export function FallbackStrip(props: ControlProps & { snapshot: Snapshot }): ReactNode {
  const { t, pointer, guard, snapshot } = props
  const { answer, busy } = snapshot
  const current = answer && !outlookOf(answer.code).untouchable ? answer.fallback : undefined
  const fallback = useHeld(current, pointer, LINGER_MS)
  if (!fallback) return null
  const { cause, next } = describeFallback(t, fallback, readerOf(t, Date.now()))
  return (
    <div className="autoresume-bar" data-autoresume="fallback" role="group" aria-label={t('fallback.name')}>
      <Icon name="detour" />
      <div className="autoresume-words">
        <span>
          <b>{cause}</b>
          {t('gap') + next}
        </span>
        <Detail t={t} text={fallback.detail} />
      </div>
      <div className="autoresume-actions">
        <button
          {...commandButton(props, 'back', busy || !current || current.back === 'next-request')}
          ref={guard.protect}
          data-autoresume="back"
          title={t('back.name', { ownModel: fallback.ownModel })}
        >
          {t('back')}
        </button>
      </div>
    </div>
  )
}
