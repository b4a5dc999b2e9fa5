import type { ReactNode } from 'react'
import { commandButton, useWatch } from './hooks.ts'
import type { ControlProps } from './host.ts'
import { Icon } from './icons.tsx'
import { offersContinue } from './outlook.ts'

export function ContinueButton({ t, watch, view, composerEmpty }: ControlProps): ReactNode {
  const { answer, busy } = useWatch(watch, view)
  if (!offersContinue(view, answer)) return null
  return (
    <button
      {...commandButton(watch, 'now', busy)}
      className="autoresume-continue"
      data-autoresume="continue"
      hidden={!composerEmpty}
      aria-label={t('continue.name')}
      title={t('continue.name')}
    >
      <Icon name="play" />
      <span>{t('continue')}</span>
    </button>
  )
}
