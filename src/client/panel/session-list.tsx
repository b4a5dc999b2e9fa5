import { type PointerEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import { pressable, useNow } from '../hooks.ts'
import type { PanelProps } from '../props.ts'
import { readerOf } from '../sentences.ts'
import type { Refusal } from '../watch.ts'
import { type Group, needingYou } from './feed.ts'
import { idOf, keepPlaces, type Section, sectionsOf } from './rows.ts'
import { SessionRow } from './session-row.tsx'

interface Props extends PanelProps {
  groups: Group[]
  /** A finger gives no sign that it is near, so rows then keep their places until the panel closes. */
  byTouch: boolean
  /** The panel's foot has a warning. */
  isWarned: boolean
  onOpen: (sessionId: string) => void
  onOutcome: (title: string, refusal: Refusal | undefined) => void
}

/** Rows that the person has asked for go in their own group, though that moves others. */
function useSections(groups: Group[], isHeld: boolean, extensions?: number): Section[] {
  const shown = useRef({ sections: [] as Section[], extensions })
  const sections = useMemo(() => {
    const last = shown.current
    const keeps = isHeld && last.sections.length > 0 && last.extensions === extensions
    return keeps ? keepPlaces(last.sections, groups) : sectionsOf(groups)
  }, [groups, isHeld, extensions])
  useEffect(() => {
    shown.current = { sections, extensions }
  })
  return sections
}

export function SessionList({ groups, byTouch, isWarned, ...props }: Props): ReactNode {
  const { t, feed } = props
  const [pointedAt, setPointedAt] = useState(byTouch)
  const [keyedInto, setKeyedInto] = useState(false)
  const isHeld = pointedAt || keyedInto
  const sections = useSections(groups, isHeld, feed.snapshot().extensions)
  // This line changes its words and stays, or the rows below it would move.
  const calm = sections.length > 0 ? 'calm' : 'empty'
  const mood = needingYou(groups)?.count ? 'below' : isWarned ? 'warned' : calm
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
      {sections[0]?.standing !== 'needs-you' && (
        <p className="autoresume-note" data-autoresume={mood === calm ? 'calm' : undefined}>
          {t(`panel.${mood}`)}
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
          {more > 0 && (
            // A new button for each page, so that the focus passes to the first new row.
            <button key={places.length} {...pressable(() => feed.showMore(standing))} className="autoresume-more">
              {t('panel.more', { count: more })}
            </button>
          )}
        </section>
      ))}
    </div>
  )
}
