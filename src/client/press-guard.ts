/**
 * Drops a press on a place that one of our buttons has just left. Holding a control in place cannot cover a finger, or
 * the host moving or replacing the composer.
 */

interface Place {
  button: string
  box: DOMRect
  /** When the button was first missed here. */
  leftAt?: number
}

/** Longer than a double click, and than it takes to stop a press that is under way. */
const GUARD_MS = 1000
/** No event tells that an element has moved. */
const MEASURE_EVERY_MS = 200
const REST_OF_A_PRESS = ['mousedown', 'pointerup', 'mouseup', 'click', 'dblclick'] as const

const covers = ({ box }: Place, { clientX: x, clientY: y }: MouseEvent): boolean =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom

const isSame = (one: Place, other: Place): boolean =>
  one.button === other.button &&
  (['x', 'y', 'width', 'height'] as const).every((key) => one.box[key] === other.box[key])

export class PressGuard {
  readonly #buttons = new Set<HTMLElement>()
  #places: Place[] = []
  #timer: ReturnType<typeof setTimeout> | undefined
  #dropping = false
  #focusPassedAt = -Infinity

  /** A `ref` for each of our buttons. */
  readonly protect = (button: HTMLElement | null): void => {
    if (!button) return
    this.#buttons.add(button)
    this.#timer ??= setTimeout(() => this.#measure())
  }

  /** An Enter that is repeated or held down would otherwise follow the focus, and send the person's draft. */
  passFocus(move: () => void): void {
    this.#focusPassedAt = Date.now()
    move()
  }

  /** Returns the way to stop. */
  start(): () => void {
    const stopped = new AbortController()
    const options = { capture: true, signal: stopped.signal }
    document.addEventListener(
      'pointerdown',
      (event) => {
        this.#dropping = false
        this.#judge(event)
      },
      options,
    )
    // Text that was pasted or dictated is meant to be sent, too.
    document.addEventListener('input', () => (this.#focusPassedAt = -Infinity), options)
    document.addEventListener('keydown', (event) => this.#judgeKey(event), options)
    for (const type of REST_OF_A_PRESS) {
      // A click with no count comes from the keyboard or a screen reader, and has no place.
      document.addEventListener(type, (event) => (type !== 'click' || event.detail > 0) && this.#judge(event), options)
    }
    return () => {
      stopped.abort()
      clearTimeout(this.#timer)
    }
  }

  #judgeKey(event: KeyboardEvent): void {
    const isEcho = event.key === 'Enter' && Math.abs(Date.now() - this.#focusPassedAt) < GUARD_MS
    this.#focusPassedAt = isEcho ? Date.now() : -Infinity
    if (!isEcho) return
    event.preventDefault()
    event.stopPropagation()
  }

  #judge(event: MouseEvent): void {
    this.#measure()
    const here = this.#places.filter((place) => covers(place, event))
    const present = here.filter(({ leftAt }) => leftAt === undefined).map(({ button }) => button)
    const vacated = here.filter(({ button }) => !present.includes(button))
    // Someone who keeps pressing has not seen the change yet.
    for (const place of vacated) place.leftAt = Date.now()
    // A drag that merely ends here is left whole.
    this.#dropping ||= vacated.length > 0 && (event.type === 'pointerdown' || event.type === 'click')
    if (!this.#dropping) return
    event.preventDefault()
    event.stopPropagation()
  }

  /** Repeats itself for as long as there is a button, or a place to guard. */
  #measure(): void {
    const now = Date.now()
    for (const button of this.#buttons) if (!button.isConnected) this.#buttons.delete(button)
    const taken = [...this.#buttons]
      .map((button) => ({ button: button.dataset.autoresume ?? '', box: button.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0)
    const left = this.#places
      .filter((place) => !taken.some((other) => isSame(place, other)))
      .map((place) => ({ ...place, leftAt: place.leftAt ?? now }))
      .filter(({ leftAt }) => Math.abs(now - leftAt) < GUARD_MS)
    this.#places = [...taken, ...left]
    clearTimeout(this.#timer)
    const needed = this.#buttons.size + left.length > 0
    this.#timer = needed ? setTimeout(() => this.#measure(), MEASURE_EVERY_MS) : undefined
  }
}
