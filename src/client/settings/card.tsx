/** The fold-out frame around the form, for a host that lists its plugins' cards. */
import { type ReactNode, useState, useSyncExternalStore } from 'react'
import type { SettingsProps } from '../props.ts'
import { Icon } from '../icons.tsx'
import { SettingsForm } from './form.tsx'

export function SettingsCard(props: SettingsProps): ReactNode {
  const { t, editor } = props
  const isDirty = useSyncExternalStore(editor.subscribe, () => editor.isDirty)
  const [isOpen, setOpen] = useState(isDirty)
  return (
    <li className="autoresume-card" data-autoresume="card">
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span>
          <b>{t('strip.name')}</b> {t('card.about')}
        </span>
        {isDirty && <small>{t('card.unsaved')}</small>}
        <Icon name="down" />
      </button>
      {isOpen && <SettingsForm {...props} />}
    </li>
  )
}
