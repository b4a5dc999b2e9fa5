/** The sidebar's button, with the count that needs the person. */
import { type ReactNode, useEffect, useRef, useState, useSyncExternalStore } from 'react'
import { isTouch } from '../hooks.ts'
import type { PanelProps } from '../props.ts'
import { Icon } from '../icons.tsx'
import { needingYou, warningsOf } from './feed.ts'
import { Panel } from './panel.tsx'

const MOST_IN_BADGE = 99

export function OverviewButton(props: PanelProps): ReactNode {
  const { t, feed, link, wide } = props
  const state = useSyncExternalStore(feed.subscribe, feed.snapshot)
  const { failed } = useSyncExternalStore(link.subscribe, link.snapshot)
  const [opening, setOpening] = useState<{ byTouch: boolean }>()
  const button = useRef<HTMLButtonElement>(null)
  useEffect(() => feed.speak(t))
  if (!state.served) return null
  const count = needingYou(state.groups)?.count ?? 0
  const warnings = warningsOf(t, state)
  // The panel says why a link led nowhere, and lists the sessions that are there.
  const isOpen = !!(opening ?? failed)
  function closed(): void {
    setOpening(undefined)
    if (failed) link.forget()
  }
  const name = count > 0 ? t(count === 1 ? 'panel.name.one' : 'panel.name.many', { count }) : t('panel.name')
  return (
    <>
      <button
        ref={button}
        type="button"
        className={`autoresume-overview ${wide ? '' : 'autoresume-rail'}`}
        data-autoresume="overview"
        aria-label={warnings.length > 0 ? t('panel.name.warned', { name }) : name}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        title={warnings.join('\n') || name}
        onClick={(event) => setOpening({ byTouch: isTouch(event) })}
      >
        <Icon name="list" />
        {wide && <span>{t('panel.name')}</span>}
        {count > 0 && <b data-autoresume="count">{count > MOST_IN_BADGE ? `${MOST_IN_BADGE}+` : count}</b>}
        {warnings.length > 0 && <b data-autoresume="warning">!</b>}
      </button>
      {isOpen && (
        <Panel
          {...props}
          button={button}
          byTouch={opening?.byTouch ?? matchMedia('(pointer: coarse)').matches}
          onClosed={closed}
        />
      )}
    </>
  )
}
