/** How large a config may be. Each limit is far above real use, and is checked before any work for each entry. */

/** Of a list, and the keys of a map. */
export const MOST_ENTRIES = 100
export const LONGEST_TEXT = 10_000
/** Also of a time or a number that is written as text. */
export const LONGEST_NAME = 300
export const MOST_MISTAKES = 20

/** What a schema says of a value past its limit. No later check then works on that value. */
export const atMost = (most: number, what: string): { error: string; abort: true } => ({
  error: `expected at most ${most} ${what}`,
  abort: true,
})

export const MORE_MISTAKES = `there are more than ${MOST_MISTAKES} mistakes, and only the first are named`
export const FIX_FOR_MORE = 'Mend those, and the next will be named'

/** The mistakes to report, with `more` in place of the rest. */
export const firstMistakes = <Found, Told>(
  all: Found[],
  tell: (one: Found) => Told,
  more: (one: Found) => Told,
): Told[] => all.slice(0, MOST_MISTAKES + 1).map((one, place) => (place < MOST_MISTAKES ? tell(one) : more(one)))
