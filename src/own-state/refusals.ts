/** A Stop or a cancel that its note could not take, kept as a mark. Losing one would have us override a person. */
import type { SessionNote } from '../core/note.ts'
import type { Marks } from './marks.ts'
import { orIfUnknown } from './records.ts'

type Refusal = Pick<SessionNote, 'aborted' | 'cancelledTurn'>

const MARK = /^\w+\.(\d+)\.(?:cancelled|aborted-by-(.*))$/

const marksOf = (note: string, { aborted, cancelledTurn }: Refusal): string[] => [
  ...(aborted ? [`${note}.${aborted.turn}.aborted-by-${encodeURIComponent(aborted.by)}`] : []),
  ...(cancelledTurn === undefined ? [] : [`${note}.${cancelledTurn}.cancelled`]),
]

/** Each `note` is the name of a session's note. */
export class Refusals {
  readonly #marks: Marks

  constructor(marks: Marks) {
    this.#marks = marks
  }

  /** What the marks tell that is later than what was `saved`. */
  since(note: string, saved: Refusal = {}): Refusal {
    const later: Refusal = {}
    for (const [, written, by] of this.#names(note).map((name) => MARK.exec(name) ?? [])) {
      const [turn, { aborted, cancelledTurn }] = [Number(written), { ...saved, ...later }]
      if (by === undefined && turn > (cancelledTurn ?? 0)) later.cancelledTurn = turn
      if (by !== undefined && turn > (aborted?.turn ?? 0)) later.aborted = { turn, by: decodeURIComponent(by) }
    }
    return later
  }

  /** Marks what is `wanted` and not `saved`, and with `only` removes the other marks. Gives false if any is missing. */
  keep(note: string, wanted: Refusal, saved: Refusal = {}, only: boolean): boolean {
    const there = orIfUnknown(() => this.#names(note), [])
    const needed = marksOf(note, wanted).filter((name) => !marksOf(note, saved).includes(name))
    for (const name of only ? there : []) if (!needed.includes(name)) this.#marks.remove(name)
    return needed.map((name) => there.includes(name) || this.#marks.add(name)).every(Boolean)
  }

  #names(note: string): string[] {
    return this.#marks.names().filter((name) => name.startsWith(`${note}.`))
  }
}
