import type { ReactNode } from 'react'
import { commandButton, useHeld, useView, useWatch } from './hooks.ts'
import type { ControlProps } from './props.ts'
import { Icon } from './icons.tsx'
import { offersContinue } from './outlook.ts'

export function ContinueButton(props: ControlProps): ReactNode {
  const { t, watch, running, composerEmpty, hostOffersContinue, pointer, guard } = props
  const view = useView(props)
  const { answer, busy } = useWatch(watch, view)
  const offered = offersContinue(view, answer) && !running && !hostOffersContinue
  const usable = offered && composerEmpty
  const shown = useHeld(usable || undefined, pointer)
  if (!offered && !shown) return null
  return (
    <button
      {...commandButton(props, 'now', busy || !usable)}
      ref={guard.protect}
      className="autoresume-continue"
      data-autoresume="continue"
      hidden={!shown}
      aria-label={t('continue.name')}
      title={t('continue.name')}
    >
      <Icon name="play" />
      <span>{t('continue')}</span>
    </button>
  )
}
