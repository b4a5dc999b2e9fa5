/** A modal dialog, so the browser keeps the focus inside, closes it on Escape and hands the focus back. */
import { type CSSProperties, type ReactNode, useEffect, useRef, useState, useSyncExternalStore } from 'react'
import { timeOfDay } from '../../words/times.ts'
import { focusComposer, type PanelProps } from '../host.ts'
import { Icon } from '../icons.tsx'
import { describeRefusal, languageOf, readerOf } from '../sentences.ts'
import type { Refusal } from '../watch.ts'
import { AlertsSwitch } from './alerts-switch.tsx'
import { SessionList } from './session-list.tsx'

export interface Opening {
  /** The right edge of the button that opened it. */
  beside: number
  byTouch: boolean
}

interface Props extends PanelProps {
  opening: Opening
  onClosed: () => void
}

export function Panel({ opening, onClosed, ...props }: Props): ReactNode {
  const { t, feed, sessions, guard } = props
  const { groups, restarted, trouble, unreachable } = useSyncExternalStore(feed.subscribe, feed.snapshot)
  const [problem, setProblem] = useState<string>()
  // Rows measure themselves, which they cannot do in a closed dialog.
  const [isOpen, setOpen] = useState(false)
  const dialog = useRef<HTMLDialogElement>(null)
  const close = (): void => dialog.current?.close()
  useEffect(() => {
    dialog.current?.showModal()
    setOpen(true)
    return feed.demand('panel')
  }, [feed])

  function open(sessionId: string): void {
    if (!sessions.open(sessionId)) return setProblem(t('panel.cannot-open'))
    close()
    if (!opening.byTouch) guard.passFocus(focusComposer)
  }
  const report = (title: string, refusal: Refusal | undefined): void =>
    setProblem(refusal && t('row.problem', { title, problem: describeRefusal(t, refusal) }))

  return (
    <dialog
      ref={dialog}
      className="autoresume-panel"
      data-autoresume="panel"
      aria-label={t('panel.name')}
      style={{ '--beside': `${opening.beside}px` } as CSSProperties}
      onClose={onClosed}
      // Only the backdrop is the dialog itself. The second half of a double click on the button lands there.
      onClick={({ target, detail: clicks }) => target === dialog.current && clicks <= 1 && close()}
      // Keys that are meant for the panel must not reach the host's shortcuts.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <header>
        <h2>{t('panel.name')}</h2>
        <button type="button" aria-label={t('panel.close')} onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      {groups && isOpen ? (
        <SessionList {...props} groups={groups} byTouch={opening.byTouch} onOpen={open} onOutcome={report} />
      ) : (
        <div className="autoresume-list">{!groups && <p className="autoresume-note">{t('panel.scanning')}</p>}</div>
      )}
      <footer>
        <div className="autoresume-error" role="alert">
          {trouble && <p>{trouble[languageOf(t)]}</p>}
          {unreachable && <p>{t('panel.unreachable')}</p>}
          {problem && <p>{problem}</p>}
        </div>
        {restarted && <p>{t('restarted', { time: timeOfDay(t, restarted.at, readerOf(t, Date.now())) })}</p>}
        <AlertsSwitch {...props} />
      </footer>
    </dialog>
  )
}
