/** The sidebar's button, with the count that needs the person. */
import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react'
import { isTouch } from '../hooks.ts'
import type { PanelProps } from '../host.ts'
import { Icon } from '../icons.tsx'
import { languageOf } from '../sentences.ts'
import { needingYou } from './feed.ts'
import { type Opening, Panel } from './panel.tsx'

const MOST_IN_BADGE = 99

export function OverviewButton(props: PanelProps): ReactNode {
  const { t, feed, wide } = props
  const { served, groups, trouble } = useSyncExternalStore(feed.subscribe, feed.snapshot)
  const [opening, setOpening] = useState<Opening>()
  useEffect(() => feed.speak(t))
  if (!served) return null
  const count = needingYou(groups)?.count ?? 0
  const name = count > 0 ? t(count === 1 ? 'panel.name.one' : 'panel.name.many', { count }) : t('panel.name')
  return (
    <>
      <button
        type="button"
        className={`autoresume-overview ${wide ? '' : 'autoresume-rail'}`}
        data-autoresume="overview"
        aria-label={name}
        aria-haspopup="dialog"
        aria-expanded={!!opening}
        title={trouble?.[languageOf(t)] ?? name}
        onClick={(event) =>
          setOpening({ beside: event.currentTarget.getBoundingClientRect().right, byTouch: isTouch(event) })
        }
      >
        <Icon name="list" />
        {wide && <span>{t('panel.name')}</span>}
        {count > 0 && <b data-autoresume="count">{count > MOST_IN_BADGE ? `${MOST_IN_BADGE}+` : count}</b>}
        {count === 0 && trouble && <b>!</b>}
      </button>
      {opening && <Panel {...props} opening={opening} onClosed={() => setOpening(undefined)} />}
    </>
  )
}
