/** Whether a person's text is Chinese. */

/** What is pasted, such as a log, tends to follow the person's own words. */
const START_LENGTH = 400

const HAN = /\p{Script=Han}/gu
const KANA = /[\p{Script=Hiragana}\p{Script=Katakana}]/u
const LETTER = /\p{L}/u

/** A path or a name in code is one word, however long. Text with no letters tells nothing. */
export function isChinese(text: string): boolean | undefined {
  const start = text.slice(0, START_LENGTH)
  if (!LETTER.test(start)) return undefined
  const otherWords = start.split(/[\s\p{Script=Han}]+/u).filter((word) => LETTER.test(word))
  return !KANA.test(start) && (start.match(HAN)?.length ?? 0) > otherWords.length
}
