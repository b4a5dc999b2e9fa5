/** Says which model really works. On host 0.1.0 the picker goes on showing a person's earlier pick. */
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
  const { t, view, pointer, guard, snapshot } = props
  const { answer, busy } = snapshot
  const current = answer && !outlookOf(answer.code).untouchable ? answer.fallback : undefined
  const fallback = useHeld(current, pointer, LINGER_MS)
  if (!fallback) return null
  // It then only keeps its place under the pointer.
  const isOver = !current && (!!answer || !view)
  const { cause, next } = describeFallback(t, fallback, readerOf(t, Date.now()))
  return (
    <div className="autoresume-bar" data-autoresume="fallback" role="group" aria-label={t('fallback.name')}>
      <Icon name="detour" />
      <div className="autoresume-words">
        <span>
          <b>{isOver ? t('fallback.over') : cause}</b>
          {!isOver && t('gap') + next}
        </span>
        <Detail t={t} text={isOver ? undefined : fallback.detail} />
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
