import { type PointerEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import { useNow } from '../hooks.ts'
import type { PanelProps } from '../host.ts'
import { readerOf } from '../sentences.ts'
import type { Refusal } from '../watch.ts'
import type { Group } from './feed.ts'
import { idOf, keepPlaces, type Section, sectionsOf } from './rows.ts'
import { SessionRow } from './session-row.tsx'

interface Props extends PanelProps {
  groups: Group[]
  /** A finger gives no sign that it is near, so rows then keep their places until the panel closes. */
  byTouch: boolean
  onOpen: (sessionId: string) => void
  onOutcome: (title: string, refusal: Refusal | undefined) => void
}

function useSections(groups: Group[], isHeld: boolean): Section[] {
  const shown = useRef<Section[]>([])
  const sections = useMemo(
    () => (isHeld && shown.current.length > 0 ? keepPlaces(shown.current, groups) : sectionsOf(groups)),
    [groups, isHeld],
  )
  useEffect(() => {
    shown.current = sections
  })
  return sections
}

export function SessionList({ groups, byTouch, ...props }: Props): ReactNode {
  const { t } = props
  const [pointedAt, setPointedAt] = useState(byTouch)
  const [keyedInto, setKeyedInto] = useState(false)
  const isHeld = pointedAt || keyedInto
  const sections = useSections(groups, isHeld)
  const reader = readerOf(t, useNow(), 'time-of-day')
  const countOf = (standing: Group['standing']): number | undefined =>
    groups.find((group) => group.standing === standing)?.count
  return (
    <div
      className="autoresume-list"
      onPointerMove={() => setPointedAt(true)}
      onPointerDown={() => setPointedAt(true)}
      onPointerLeave={({ pointerType }: PointerEvent) => setPointedAt(pointerType === 'touch')}
      onFocus={({ target }) => setKeyedInto(target.matches(':focus-visible'))}
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setKeyedInto(false)}
    >
      {sections[0]?.standing !== 'needs-you' && !props.feed.snapshot().trouble && (
        <p className="autoresume-note" data-autoresume="calm">
          {t(sections.length > 0 ? 'panel.calm' : 'panel.empty')}
        </p>
      )}
      {sections.map(({ standing, places, more }, at) => (
        <section
          key={`${standing}${sections.slice(0, at).filter((earlier) => earlier.standing === standing).length}`}
          aria-label={t(`standing.${standing}`)}
          data-standing={standing}
        >
          <h3>
            {t(`standing.${standing}`)} <span>{countOf(standing)}</span>
          </h3>
          <ul>
            {places.map((place) => (
              <SessionRow key={idOf(place.row)} {...props} {...{ place, reader, isHeld }} />
            ))}
          </ul>
          {more > 0 && <p className="autoresume-note">{t('panel.more', { count: more })}</p>}
        </section>
      ))}
    </div>
  )
}
