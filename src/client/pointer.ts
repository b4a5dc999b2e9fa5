const OURS = '.autoresume-bar, .autoresume-continue'

/** Whether a mouse, a pen or the keyboard is on one of our controls at the composer. A finger is on nothing until it presses. */
export class Pointer {
  readonly #listeners = new Set<() => void>()
  #onOurs = false
  #focused: Element | undefined

  readonly isOnOurs = (): boolean => this.#onOurs || this.#focused === document.activeElement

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
    const focus = ({ type, target }: FocusEvent): void => {
      // A tap leaves the focus on a button too.
      const isOurs = target instanceof Element && target.matches(':focus-visible') && target.closest(OURS)
      if (type === 'focusin') this.#focused = isOurs ? target : undefined
      this.#tell()
    }
    for (const type of ['focusin', 'focusout'] as const) document.addEventListener(type, focus, options)
    return () => stopped.abort()
  }

  #set(onOurs: boolean): void {
    if (onOurs === this.#onOurs) return
    this.#onOurs = onOurs
    this.#tell()
  }

  #tell(): void {
    this.#listeners.forEach((listener) => listener())
  }
}
