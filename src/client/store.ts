/** State that React reads with `useSyncExternalStore`. */
export class Store<State extends object> {
  readonly #listeners = new Set<() => void>()
  #state: State

  constructor(state: State) {
    this.#state = state
  }

  readonly snapshot = (): State => this.#state

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  protected update(changes: Partial<State>): void {
    this.#state = { ...this.#state, ...changes }
    this.#listeners.forEach((listener) => listener())
  }
}
