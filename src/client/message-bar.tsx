import type { ReactNode } from 'react'
import { useHeld } from './hooks.ts'
import type { ControlProps } from './host.ts'
import { Icon } from './icons.tsx'
import type { Reply } from './watch.ts'

/** A refusal or a command's answer. Once it is dismissed, its place stays empty until the pointer leaves. */
export function MessageBar({ t, watch, pointer, guard, message }: ControlProps & { message?: Reply }): ReactNode {
  const shown = useHeld(message, pointer)
  if (!shown) return null
  return (
    <div className={`autoresume-bar ${message ? '' : 'autoresume-vacant'}`} data-autoresume="refusal">
      <Icon name={shown.isError ? 'alert' : 'clock'} />
      <div className={`autoresume-words autoresume-reply ${shown.isError ? 'autoresume-error' : ''}`} role="alert">
        {shown.text}
      </div>
      <div className="autoresume-actions">
        <button type="button" ref={guard.protect} data-autoresume="dismiss" onClick={() => watch.dismiss()}>
          {t('dismiss')}
        </button>
      </div>
    </div>
  )
}
