/** The card's state and its calls. It outlives the card, so closing the settings loses nothing that was typed. */
import type { CardChange, CardView } from '../../config/card.ts'
import type { Language } from '../../words/translate.ts'
import { Store } from '../store.ts'
import { changeOf, type Draft, MODELS, rebased } from './draft.ts'
import type { SettingsServer, TestResult } from './server.ts'

export interface EditorState {
  view?: CardView
  /** The last read failed, so a view that is there may be out of date. */
  unread?: boolean
  draft: Draft
  /** The fields that the last save was refused for, less those edited since. */
  refused: string[]
  /** The keys of the draft that have been saved elsewhere while it was typed. */
  clashes: string[]
  /** The sessions that the person may move to the fallback. */
  waiting: string[]
  save?: 'saving' | 'saved' | 'moved' | 'refused' | 'clashed' | 'unwritten' | 'unanswered'
  test?: TestResult | 'testing' | 'unanswered'
}

const filtered = (draft: Draft, keep: (key: keyof Draft) => boolean): Draft =>
  Object.fromEntries(Object.entries(draft).filter(([key]) => keep(key as keyof Draft)))

export class Editor extends Store<EditorState> {
  readonly #server: SettingsServer
  /** A read that a later read or a save has overtaken is dropped. */
  #round = 0
  #isCounting = false

  constructor(server: SettingsServer) {
    super({ draft: {}, refused: [], clashes: [], waiting: [] })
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

  /** The jobs would go to the saved models, so those must be the ones that the person sees. */
  get canMove(): boolean {
    return !this.#isSaving && !(MODELS in this.change)
  }

  get #isSaving(): boolean {
    return this.snapshot().save === 'saving'
  }

  async load(): Promise<void> {
    if (this.#isSaving) return
    const round = ++this.#round
    const view = await this.#server.read().catch(() => undefined)
    if (round !== this.#round) return
    if (view) this.#takeUp(view)
    else this.update({ unread: true })
  }

  /** Gives true where it brings a change from elsewhere to something that is being edited here. */
  #takeUp(view: CardView): boolean {
    const { view: old = view, draft: typed, clashes: known } = this.snapshot()
    const { draft, clashes } = rebased(old, view, typed)
    const change = changeOf(view, draft)
    this.update({ view, draft, unread: false, clashes: [...known.filter((key) => key in change), ...clashes] })
    return clashes.length > 0
  }

  async countWaiting(): Promise<void> {
    if (this.#isCounting || this.#isSaving) return
    this.#isCounting = true
    const round = this.#round
    const hasFallback = !!this.snapshot().view?.fields[MODELS].value.length
    const waiting = hasFallback ? await this.#server.waiting().catch(() => []) : []
    this.#isCounting = false
    if (round === this.#round) this.update({ waiting })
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
    this.update({ draft: {}, refused: [], clashes: [], save: undefined })
  }

  async save(): Promise<void> {
    if (!this.canSave) return
    this.#round++
    this.update({ save: 'saving', refused: [] })
    // Nothing tells a tab that another has saved.
    const latest = await this.#server.read().catch(() => undefined)
    if (latest && this.#takeUp(latest)) return this.update({ save: 'clashed' })
    const [change, sent] = [this.change, this.snapshot().draft]
    const answer = latest && (await this.#server.save(change).catch(() => undefined))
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
      ...{ view: answer.view, unread: false, save: 'saved', clashes: [] },
      draft: filtered(draft, (key) => draft[key] !== sent[key]),
      test: 'notifier' in change ? undefined : test,
    })
  }

  async move(): Promise<void> {
    if (!this.canMove) return
    this.#round++
    this.update({ save: 'saving' })
    const answer = await this.#server.move(this.snapshot().waiting).catch(() => undefined)
    if (answer?.saved) this.update({ save: 'moved', waiting: [] })
    else this.update({ save: answer ? 'unwritten' : 'unanswered' })
  }

  async test(language: Language): Promise<void> {
    if (this.snapshot().test === 'testing') return
    this.update({ test: 'testing' })
    const test = await this.#server.test(language).catch(() => 'unanswered' as const)
    // A notifier that was saved meanwhile is not the one that was tested.
    if (this.snapshot().test === 'testing') this.update({ test })
    // The test has changed which notifiers are known to fail.
    await this.load()
  }
}
