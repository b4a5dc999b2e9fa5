import { type ReactNode, useSyncExternalStore } from 'react'
import type { PanelProps } from '../props.ts'

export function AlertsSwitch({ t, alerts }: PanelProps): ReactNode {
  const { mode } = useSyncExternalStore(alerts.subscribe, alerts.snapshot)
  if (mode === 'blocked' || mode === 'unavailable') return <p>{t(`alerts.${mode}`)}</p>
  return (
    <button
      type="button"
      className="autoresume-switch"
      role="switch"
      aria-checked={mode === 'on'}
      onClick={() => void alerts.toggle()}
    >
      {t('alerts.name')}
    </button>
  )
}
