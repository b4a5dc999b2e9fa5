/**
 * Notices an answer, or its reasoning, that says the same thing over and over: a hundred sentences in a row with no new word.
 * Tables, lists, logs, data and code may well repeat, so only prose counts. Each chunk costs the same, however long the answer.
 */

const MOST_STALE_SENTENCES = 100
/** A passage that repeats has few words. Any long text would run out of new ones, were they all remembered. */
const MOST_WORDS = 300
const LONGEST_SENTENCE = 600

const MAY_END = /[\n.!?。！？]/
const SENTENCE_END = /\n|[.!?](?= )|[。！？]/
const FENCE = /^\s*(`{3,}|~{3,})/
const STARTS_AS_PROSE = /^ {0,3}(?![A-Z]{3,}\b|[\w.-]{1,30}[:=\][])[*"“(]{0,2}\p{L}/u
const ENDS_AS_PROSE = /[.!?:…。！？：][*"”)]{0,2}\s*$/
/** A log does not speak of itself. */
const TALKS_TO_ITSELF = /\b(?:I|me|again)\b|我/
const CELLS = /[|\t]|\S,\S+,\S/
/** Chinese has no spaces, so each pair of its characters stands for a word. */
const WORDS = /\p{Script=Han}{1,2}|\d+|[^\P{L}\p{Script=Han}]+/gu

const isNumber = (word: string): boolean => word[0] !== undefined && word[0] >= '0' && word[0] <= '9'

export class PassageWatch {
  readonly #seen = new Set<string>()
  #rest = ''
  #stale = 0
  #count = 0
  /** The fence that opened the code block that is being read. */
  #fence: string | undefined
  /** Whether the line that is being read began as prose. Missing at the start of one. */
  #isProseLine: boolean | undefined

  /** Gives true once the text repeats itself. */
  add(text: string): boolean {
    const mayEnd = MAY_END.test(text) || MAY_END.test(this.#rest.at(-1) ?? '')
    this.#rest += text
    if (!mayEnd && this.#rest.length < LONGEST_SENTENCE) return false
    for (let end = this.#nextEnd(); end > 0 && this.#stale < MOST_STALE_SENTENCES; end = this.#nextEnd()) {
      this.#read(this.#rest.slice(0, end))
      this.#rest = this.#rest.slice(end)
    }
    return this.#stale >= MOST_STALE_SENTENCES
  }

  #nextEnd(): number {
    const end = this.#rest.slice(0, LONGEST_SENTENCE).search(SENTENCE_END) + 1
    return end === 0 && this.#rest.length >= LONGEST_SENTENCE ? LONGEST_SENTENCE : end
  }

  #read(sentence: string): void {
    const fence = this.#isProseLine === undefined ? FENCE.exec(sentence)?.[1] : undefined
    if (fence) this.#fence = this.#fence && fence.startsWith(this.#fence) ? undefined : (this.#fence ?? fence)
    const isProseLine = this.#isProseLine ?? (!this.#fence && STARTS_AS_PROSE.test(sentence))
    this.#isProseLine = sentence.endsWith('\n') ? undefined : isProseLine

    const words = sentence.toLowerCase().match(WORDS) ?? []
    const numbers = words.filter(isNumber)
    const isProse = isProseLine && words.length > 0 && ENDS_AS_PROSE.test(sentence) && !CELLS.test(sentence)
    // A count of its own tries is no news. Any other numbers are, unless they have come in just this order before.
    const onlyCounts =
      isProse && numbers.length === 1 && TALKS_TO_ITSELF.test(sentence) && Number(numbers[0]) === this.#count + 1
    if (numbers.length === 1) this.#count = Number(numbers[0])
    const known = this.#seen.size
    for (const word of words) if (!isNumber(word)) this.#seen.add(word)
    if (!onlyCounts) this.#seen.add(numbers.join())
    if (this.#seen.size > known) this.#stale = 0
    else if (isProse && (numbers.length === 0 || onlyCounts)) this.#stale++
    if (this.#seen.size > MOST_WORDS) this.#seen.clear()
  }
}
