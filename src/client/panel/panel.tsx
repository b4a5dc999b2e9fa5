/** A modal dialog, so the browser keeps the focus inside, closes it on Escape and hands the focus back. */
import { type ReactNode, type RefObject, useEffect, useRef, useState, useSyncExternalStore } from 'react'
import { timeOfDay } from '../../words/times.ts'
import { focusComposer } from '../host.ts'
import type { PanelProps } from '../props.ts'
import { Icon } from '../icons.tsx'
import { describeRefusal, readerOf } from '../sentences.ts'
import type { Refusal } from '../watch.ts'
import { AlertsSwitch } from './alerts-switch.tsx'
import { warningsOf } from './feed.ts'
import { keepFocusIn } from './focus.ts'
import { SessionList } from './session-list.tsx'

interface Props extends PanelProps {
  /** The panel stands beside it. */
  button: RefObject<HTMLElement>
  byTouch: boolean
  onClosed: () => void
}

export function Panel({ button, byTouch, onClosed, ...props }: Props): ReactNode {
  const { t, feed, link, sessions, guard } = props
  const state = useSyncExternalStore(feed.subscribe, feed.snapshot)
  const { groups, restarted, unreachable } = state
  const { failed } = useSyncExternalStore(link.subscribe, link.snapshot)
  const [problem, setProblem] = useState<{ text: string; isLost?: boolean }>()
  // Rows measure themselves, which they cannot do in a closed dialog.
  const [isOpen, setOpen] = useState(false)
  const dialog = useRef<HTMLDialogElement>(null)
  const close = (): void => dialog.current?.close()
  useEffect(() => {
    const element = dialog.current
    if (!element) return undefined
    element.style.setProperty('--beside', `${button.current?.getBoundingClientRect().right ?? 0}px`)
    const letGo = keepFocusIn(element)
    element.showModal()
    setOpen(true)
    return letGo
  }, [button])
  useEffect(() => feed.demand('panel'), [feed])
  // That the host did not answer is no longer so once it is back.
  useEffect(() => {
    if (!unreachable) setProblem((shown) => (shown?.isLost ? undefined : shown))
  }, [unreachable])

  function open(sessionId: string): void {
    if (!sessions.open(sessionId)) return setProblem({ text: t('panel.cannot-open') })
    close()
    if (!byTouch) guard.passFocus(focusComposer)
  }
  const report = (title: string, refusal: Refusal | undefined): void =>
    setProblem(
      refusal && {
        text: t('row.problem', { title, problem: describeRefusal(t, refusal) }),
        isLost: refusal.kind === 'failed' || refusal.kind === 'unchecked',
      },
    )
  const warnings = [...warningsOf(t, state), ...(unreachable ? [t('panel.unreachable')] : [])]

  return (
    <dialog
      ref={dialog}
      className="autoresume-panel"
      data-autoresume="panel"
      aria-label={t('panel.name')}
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
      {failed && (
        <div className="autoresume-error autoresume-lost" role="alert">
          {t(`link.${failed.why}`, { id: failed.sessionId })}
        </div>
      )}
      {groups && isOpen ? (
        <SessionList
          {...props}
          {...{ groups, byTouch }}
          isWarned={warnings.length > 0}
          onOpen={open}
          onOutcome={report}
        />
      ) : (
        <div className="autoresume-list">{!groups && <p className="autoresume-note">{t('panel.scanning')}</p>}</div>
      )}
      <footer>
        <div className="autoresume-error" role="alert">
          {problem && <p>{problem.text}</p>}
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </div>
        {restarted && <p>{t('restarted', { time: timeOfDay(t, restarted.at, readerOf(t, Date.now())) })}</p>}
        <AlertsSwitch {...props} />
      </footer>
    </dialog>
  )
}
