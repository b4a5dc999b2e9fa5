/** What a row offers, and where it stands while the person is at the list. Pure. */
import type { PageStatus, Row } from '../../surfaces/overview.ts'
import { titleOf } from '../../words/sentences.ts'
import type { Sessions } from '../sessions.ts'
import { isPlanned } from '../outlook.ts'
import type { Translate } from '../words/en.ts'
import type { Group } from './feed.ts'

export interface Buttons {
  resume: boolean
  end?: 'cancel' | 'dismiss'
}

export interface Place {
  row: Row
  /** As they were when the row took this place. */
  buttons: Buttons
  /** The overview no longer lists it. */
  isGone?: boolean
}

export interface Section {
  standing: Group['standing']
  places: Place[]
  /** How many the server left out. */
  more: number
}

const NOT_TO_CONTINUE: PageStatus['code'][] = [
  ...(['question', 'plan-review', 'approval'] as const),
  ...(['completed', 'answered', 'ends-in-question', 'compacting', 'unreadable'] as const),
]

export const idOf = ({ status }: Row): string => status.sessionId

export const titleOfRow = (t: Translate, row: Row, sessions: Pick<Sessions, 'titleOf'>): string =>
  titleOf(t, idOf(row), row.title || sessions.titleOf(idOf(row)))

export function buttonsOf(status: PageStatus): Buttons {
  const { standing, state, code } = status
  if (state === 'running' || (standing !== 'needs-you' && standing !== 'waiting')) return { resume: false }
  return { resume: !NOT_TO_CONTINUE.includes(code), end: isPlanned(status) ? 'cancel' : 'dismiss' }
}

export const sectionsOf = (groups: Group[]): Section[] =>
  groups
    .filter(({ rows }) => rows.length > 0)
    .map(({ standing, count, rows }) => ({
      standing,
      places: rows.map((row) => ({ row, buttons: buttonsOf(row.status) })),
      more: count - rows.length,
    }))

/** Newer rows have pushed it among those that the server leaves out. */
const isPastPage = ({ at, status }: Row, groups: Group[]): boolean =>
  groups.some(
    ({ standing, count, rows }) =>
      standing === status.standing && count > rows.length && rows.every((row) => row.at > at),
  )

/** Every row that is shown stays where it is, with its latest status. New rows go below them all. */
export function keepPlaces(shown: Section[], groups: Group[]): Section[] {
  const unplaced = new Map(groups.flatMap(({ rows }) => rows.map((row) => [idOf(row), row] as const)))
  const kept = shown.map((section) => ({
    ...section,
    places: section.places.map((place) => {
      const row = unplaced.get(idOf(place.row))
      unplaced.delete(idOf(place.row))
      return { ...place, row: row ?? place.row, isGone: !row && (!!place.isGone || !isPastPage(place.row, groups)) }
    }),
  }))
  const added = groups.map((group) => {
    const rows = group.rows.filter((row) => unplaced.has(idOf(row)))
    return { ...group, rows, count: rows.length }
  })
  return [...kept, ...sectionsOf(added)]
}
