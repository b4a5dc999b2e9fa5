import type { ReactNode } from 'react'
import { composerButton, useHeld } from './hooks.ts'
import type { ControlProps } from './props.ts'
import { Icon } from './icons.tsx'
import type { Reply } from './watch.ts'

export interface Message extends Reply {
  dismiss: () => void
}

/** A refusal, a command's answer or news. Once it is dismissed, its place stays empty until the pointer leaves. */
export function MessageBar({ t, pointer, guard, message }: ControlProps & { message?: Message }): ReactNode {
  const shown = useHeld(message, pointer)
  if (!shown) return null
  return (
    <div className={`autoresume-bar ${message ? '' : 'autoresume-vacant'}`} data-autoresume="refusal">
      <Icon name={shown.isError ? 'alert' : 'info'} />
      <div
        className={`autoresume-words autoresume-reply ${shown.isError ? 'autoresume-error' : ''}`}
        role="alert"
        tabIndex={0}
      >
        {shown.text}
      </div>
      <div className="autoresume-actions">
        <button {...composerButton(guard, shown.dismiss)} ref={guard.protect} data-autoresume="dismiss">
          {t('close')}
        </button>
      </div>
    </div>
  )
}
