/** The fields in their order, with Save and Discard. */
import {
  type FocusEvent,
  type FormEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useSyncExternalStore,
} from 'react'
import { pressable } from '../hooks.ts'
import type { SettingsProps } from '../props.ts'
import { languageOf } from '../sentences.ts'
import { idOf } from './field-parts.tsx'
import { SwitchField, TextField } from './fields.tsx'
import { ModelsField } from './models-field.tsx'
import { MoveOffer } from './move-offer.tsx'
import { NotifierField } from './notifier-field.tsx'

/** A browser takes a control that lies under the sticky footer to be in sight. A scroll would make a click miss. */
function showFocused({ target, currentTarget }: FocusEvent): void {
  if (target !== currentTarget && target.matches(':focus-visible')) target.scrollIntoView({ block: 'nearest' })
}

export function SettingsForm({ t, editor }: SettingsProps): ReactNode {
  const state = useSyncExternalStore(editor.subscribe, editor.snapshot)
  const { view, unread, save } = state
  const form = useRef<HTMLFormElement>(null)
  useEffect(() => {
    const load = (): void => void editor.load()
    load()
    // The person may be back from editing the patch, or from another tab.
    window.addEventListener('focus', load)
    return () => window.removeEventListener('focus', load)
  }, [editor])
  useEffect(() => {
    const marked = save === 'refused' ? '[aria-invalid=true]' : save === 'clashed' && '[data-clash]'
    if (marked) form.current?.querySelector<HTMLElement>(marked)?.focus()
  }, [save])
  // An answer from the server can take away the control that has the focus.
  const hadFocus = form.current?.contains(document.activeElement)
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) form.current?.focus({ preventScroll: true })
  })

  function submit(event: FormEvent): void {
    event.preventDefault()
    void editor.save()
  }
  const props = view && { t, editor, ...state, view }
  const isIdle = !editor.isDirty || save === 'saving'
  const isFault = save !== 'saving' && save !== 'saved' && save !== 'moved'
  return (
    <form
      className="autoresume-form"
      ref={form}
      aria-label={t('strip.name')}
      tabIndex={-1}
      noValidate
      onSubmit={submit}
      onFocus={showFocused}
    >
      {unread && (
        <p className="autoresume-notice" role="alert">
          {t('card.unread')} <button {...pressable(() => void editor.load())}>{t('card.retry')}</button>
        </p>
      )}
      {!view && !unread && <p className="autoresume-notice">{t('card.loading')}</p>}
      {view?.trouble && (
        <p className="autoresume-notice autoresume-error" role="alert">
          {view.trouble[languageOf(t)]}
        </p>
      )}
      {view?.dryRun && <p className="autoresume-notice">{t('card.dry-run')}</p>}
      {props && (
        <>
          <SwitchField {...props} name="enabled" />
          <TextField {...props} name="promptText" />
          <ModelsField {...props} />
          <NotifierField {...props} />
          <SwitchField {...props} name="nudge.openTodos" />
          <SwitchField {...props} name="nudge.announcedStep" />
          <SwitchField {...props} name="loopBrake" />
          <TextField {...props} name="maxWaitMs" />
          <TextField {...props} name="maxTokensPerPrompt" />
          <footer>
            <MoveOffer {...props} />
            <p role="status" id={idOf('outcome')} tabIndex={-1} className={isFault ? 'autoresume-error' : undefined}>
              {save && !(save === 'saved' && editor.isDirty) && t(`card.${save}`)}
            </p>
            <button {...pressable(() => editor.discard(), isIdle)}>{t('card.discard')}</button>
            <button type="submit" aria-disabled={!editor.canSave}>
              {t('card.save')}
            </button>
          </footer>
        </>
      )}
    </form>
  )
}
