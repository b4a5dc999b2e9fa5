const OURS = '.autoresume-bar, .autoresume-continue'

/** Whether a mouse or a pen is on one of our controls at the composer. A finger is on nothing until it presses. */
export class Pointer {
  readonly #listeners = new Set<() => void>()
  #onOurs = false

  readonly isOnOurs = (): boolean => this.#onOurs

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Returns the way to stop. */
  track(): () => void {
    const stopped = new AbortController()
    const options = { capture: true, passive: true, signal: stopped.signal }
    const arrive = ({ target, pointerType }: PointerEvent): void =>
      this.#set(pointerType !== 'touch' && target instanceof Element && !!target.closest(OURS))
    document.addEventListener('pointerover', arrive, options)
    document.addEventListener('pointerout', ({ relatedTarget }) => relatedTarget ?? this.#set(false), options)
    return () => stopped.abort()
  }

  #set(onOurs: boolean): void {
    if (onOurs === this.#onOurs) return
    this.#onOurs = onOurs
    this.#listeners.forEach((listener) => listener())
  }
}
