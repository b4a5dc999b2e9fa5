/** The card's one notifier, and the test of all. The page is never told a saved address or secret. */
import type { ReactNode } from 'react'
import { pressable } from '../hooks.ts'
import { languageOf } from '../sentences.ts'
import { type NotifierDraft, shownFormat, takesSecret } from './draft.ts'
import { Clash, described, type FieldProps, focusOn, idOf, Notes } from './field-parts.tsx'

function TestOutcome({ t, test }: FieldProps): ReactNode {
  const failed = typeof test === 'object' ? !test.ok : test === 'unanswered'
  return (
    <p role="status" className={failed ? 'autoresume-error' : undefined}>
      {typeof test === 'string' ? t(`card.test.${test}`) : test?.text}
    </p>
  )
}

export function NotifierField(props: FieldProps): ReactNode {
  const { t, editor, view, draft, refused, test } = props
  const typed = draft.notifier ?? {}
  const isRemoved = editor.change.notifier === null
  const isEdited = 'notifier' in editor.change
  const saved = isRemoved ? null : view.notifier
  const format = shownFormat(view, draft)
  const hasSecret = !!saved?.hasSecret && typed.secret !== null
  const keepsSecret = hasSecret && !typed.url?.trim()
  const count = view.patchNotifiers
  const picked = saved && !isEdited && t(`card.format.${saved.sentAs}`)

  function type(part: keyof NotifierDraft, value: string | null): void {
    // After a removal the menu has left the saved format, and must not jump back to it.
    editor.edit(`notifier.${part}`, { notifier: { ...typed, ...(isRemoved && { format }), [part]: value } })
  }
  function remove(): void {
    editor.edit('notifier', { notifier: null })
    focusOn('notifier.url')
  }
  function removeSecret(): void {
    type('secret', null)
    focusOn('notifier.secret')
  }
  function input(part: 'url' | 'secret', isSaved: boolean, hint: string): ReactNode {
    const name = `notifier.${part}` as const
    return (
      <>
        <label htmlFor={idOf(name)}>{t(`card.${name}`)}</label>
        <input
          {...described(name, refused)}
          type={part === 'url' ? 'url' : 'password'}
          // With `off`, a browser still fills in the password that it has for this site.
          autoComplete={part === 'url' ? 'off' : 'new-password'}
          placeholder={isSaved ? t('card.hidden') : undefined}
          value={typed[part] ?? ''}
          onChange={({ target }) => type(part, target.value)}
        />
        <Notes name={name} fix={refused.includes(name) && t(`card.${name}.fix`)}>
          {hint}
        </Notes>
      </>
    )
  }
  return (
    <div className="autoresume-field" data-field="notifier" role="group" aria-labelledby={idOf('notifier-title')}>
      <b id={idOf('notifier-title')}>{t('card.notifier')}</b>
      <p>
        {t('card.notifier.hint')}
        {count > 0 && t(count === 1 ? 'card.notifier.one' : 'card.notifier.many', { count })}
      </p>
      {view.failing && (
        <p className="autoresume-notice autoresume-error" data-autoresume="failing">
          {view.failing[languageOf(t)]}
        </p>
      )}
      <div className="autoresume-pairs">
        <label htmlFor={idOf('format')}>{t('card.format')}</label>
        <select
          {...described('format', refused)}
          value={format}
          onChange={({ target }) => type('format', target.value)}
        >
          {view.formats.map(({ name }) => (
            <option key={name} value={name}>
              {t(name === 'json' ? 'card.format.automatic' : `card.format.${name}`)}
            </option>
          ))}
        </select>
        <Notes name="format">
          {format === 'json' && t('card.format.hint')}
          {format === 'json' && picked && t('card.format.picked', { format: picked })}
        </Notes>
        {input('url', !!saved, isRemoved ? t('card.notifier.removed') : '')}
        {takesSecret(view, format) &&
          input(
            'secret',
            keepsSecret,
            t(saved?.hasSecret && !keepsSecret ? 'card.secret.dropped' : 'card.secret.hint'),
          )}
      </div>
      <Clash {...props} name="notifier" />
      <div className="autoresume-line">
        <button
          {...pressable(
            () => void editor.test(languageOf(t)),
            isEdited || test === 'testing' || (!saved && count === 0),
          )}
        >
          {t('card.test')}
        </button>
        {keepsSecret && takesSecret(view, format) && (
          <button {...pressable(removeSecret)}>{t('card.remove-secret')}</button>
        )}
        {saved && <button {...pressable(remove)}>{t('card.remove-notifier')}</button>}
      </div>
      {isEdited && !isRemoved && <p>{t('card.test.save-first')}</p>}
      <TestOutcome {...props} test={isEdited ? undefined : test} />
    </div>
  )
}
