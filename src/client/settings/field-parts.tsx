/** What every field has around its control: a hint, a refusal, and where its value comes from. */
import type { AriaAttributes, ReactNode } from 'react'
import type { CardKey, CardValues, CardView } from '../../config/card.ts'
import { pressable } from '../hooks.ts'
import type { SettingsProps } from '../props.ts'
import type { Translate } from '../words/en.ts'
import type { EditorState } from './editor.ts'

export type FieldProps = SettingsProps & EditorState & { view: CardView }

export const idOf = (name: string): string => `autoresume-${name}`

/** For a button that goes once it is pressed, and would take the keyboard's place with it. */
export const focusOn = (name: string): void => document.getElementById(idOf(name))?.focus()

/** Ties a control to its label and to its `Notes`. */
export const described = (name: string, refused: string[]): AriaAttributes & { id: string } => ({
  id: idOf(name),
  'aria-describedby': idOf(`${name}-notes`),
  'aria-invalid': refused.includes(name),
})

export function Notes({ name, fix, children }: { name: string; fix?: string | false; children: ReactNode }): ReactNode {
  return (
    <div id={idOf(`${name}-notes`)}>
      {fix && <p className="autoresume-error">{fix}</p>}
      <p>{children}</p>
    </div>
  )
}

/** The server writes a limit in English, and reads it in either language. */
export function inWords(t: Translate, name: CardKey, value: CardValues[CardKey]): string {
  if (typeof value === 'string' && name !== 'promptText')
    return value.replace(/\b(unlimited|h|min)$/, (unit) => t(`card.unit.${unit as 'unlimited' | 'h' | 'min'}`))
  if (typeof value === 'boolean') return t(value ? 'card.on' : 'card.off')
  return typeof value === 'string' ? value : value.join(', ') || t('card.none')
}

export function Clash({ t, editor, view, clashes, name }: FieldProps & { name: CardKey | 'notifier' }): ReactNode {
  if (!clashes.includes(name) || !(name in editor.change)) return null
  return (
    <p className="autoresume-notice autoresume-error" tabIndex={-1} data-clash="">
      {name === 'notifier'
        ? t('card.clash.notifier')
        : t('card.clash', { value: inWords(t, name, view.fields[name].value) })}
    </p>
  )
}

export function Origin({ t, editor, view, name }: FieldProps & { name: CardKey }): ReactNode {
  const { source, beneath } = view.fields[name]
  if (!beneath) return source === 'patch' && !(name in editor.change) && <p>{t('card.from.patch')}</p>
  if (editor.change[name] === null) return <p>{t(`card.back-to.${beneath.source}`)}</p>
  function reset(): void {
    editor.edit(name, { [name]: null })
    focusOn(name)
  }
  return (
    <p className="autoresume-notice">
      <span>
        {t(`card.over.${beneath.source}`)}
        <b>{inWords(t, name, beneath.value)}</b>
      </span>
      <button {...pressable(reset)} aria-label={t('row.action', { action: t('card.reset'), title: t(`card.${name}`) })}>
        {t('card.reset')}
      </button>
    </p>
  )
}
