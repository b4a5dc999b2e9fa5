/** The card's state and its calls. It outlives the card, so closing the settings loses nothing that was typed. */
import type { CardAnswer, CardChange, CardView } from '../../config/card.ts'
import type { Language } from '../../words/translate.ts'
import { Store } from '../store.ts'
import { changeOf, type Draft, lacksUnit } from './draft.ts'

export interface TestResult {
  ok: boolean
  text: string
}

/** Any call may throw. */
export interface SettingsServer {
  read(): Promise<CardView>
  save(change: CardChange): Promise<CardAnswer>
  test(language: Language): Promise<TestResult>
}

export interface EditorState {
  view?: CardView
  /** The last read failed, so a view that is there may be out of date. */
  unread?: boolean
  draft: Draft
  /** The fields that the last save was refused for, less those edited since. */
  refused: string[]
  save?: 'saving' | 'saved' | 'refused' | 'unwritten' | 'unanswered'
  test?: TestResult | 'testing' | 'unanswered'
}

const filtered = (draft: Draft, keep: (key: keyof Draft) => boolean): Draft =>
  Object.fromEntries(Object.entries(draft).filter(([key]) => keep(key as keyof Draft)))

export class Editor extends Store<EditorState> {
  readonly #server: SettingsServer
  /** A read that a later read or a save has overtaken is dropped. */
  #round = 0

  constructor(server: SettingsServer) {
    super({ draft: {}, refused: [] })
    this.#server = server
  }

  get change(): CardChange {
    const { view, draft } = this.snapshot()
    return view ? changeOf(view, draft) : {}
  }

  get isDirty(): boolean {
    return Object.keys(this.change).length > 0
  }

  /** A save with no change mends a card whose file has a fault. */
  get canSave(): boolean {
    return !this.#isSaving && (this.isDirty || !!this.snapshot().view?.trouble)
  }

  get #isSaving(): boolean {
    return this.snapshot().save === 'saving'
  }

  async load(): Promise<void> {
    if (this.#isSaving) return
    const round = ++this.#round
    const view = await this.#server.read().catch(() => undefined)
    if (round !== this.#round) return
    if (!view) return this.update({ unread: true })
    // A value that was typed and put back must not turn into a change when the saved one moves on.
    const draft = filtered(this.snapshot().draft, (key) => key in this.change || key === 'notifier')
    this.update({ view, draft, unread: false })
  }

  reconnected(): void {
    const { view, unread } = this.snapshot()
    if (view || unread) void this.load()
  }

  /** `field` is the name that a refusal gives it, such as `notifier.url`. */
  edit(field: string, typed: Draft): void {
    const { draft, refused } = this.snapshot()
    this.update({
      draft: { ...draft, ...typed },
      refused: refused.filter((each) => !each.startsWith(field)),
      save: this.#isSaving ? 'saving' : undefined,
    })
  }

  discard(): void {
    this.update({ draft: {}, refused: [], save: undefined })
  }

  async save(): Promise<void> {
    if (!this.canSave) return
    const [change, sent] = [this.change, this.snapshot().draft]
    if (lacksUnit(change)) return this.update({ save: 'refused', refused: ['maxWaitMs'] })
    this.#round++
    this.update({ save: 'saving', refused: [] })
    const answer = await this.#server.save(change).catch(() => undefined)
    if (!answer) {
      this.update({ save: 'unanswered' })
      // It may have been saved all the same.
      return this.load()
    }
    if (!answer.saved) {
      return this.update({ save: answer.refused.length > 0 ? 'refused' : 'unwritten', refused: answer.refused })
    }
    const { draft, test } = this.snapshot()
    this.update({
      ...{ view: answer.view, unread: false, save: 'saved' },
      draft: filtered(draft, (key) => draft[key] !== sent[key]),
      test: 'notifier' in change ? undefined : test,
    })
  }

  async test(language: Language): Promise<void> {
    if (this.snapshot().test === 'testing') return
    this.update({ test: 'testing' })
    const test = await this.#server.test(language).catch(() => 'unanswered' as const)
    // A notifier that was saved meanwhile is not the one that was tested.
    if (this.snapshot().test === 'testing') this.update({ test })
  }
}
