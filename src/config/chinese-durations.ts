/** Rewrites a length of time as Chinese speakers type it into digits and plain units. What is unclear is left as it is. */

const DIGITS = '零一二三四五六七八九'
const SPELLINGS: Record<string, string> = {
  两: '二',
  兩: '二',
  俩: '二',
  倆: '二',
  個: '个',
  時: '时',
  鐘: '钟',
  頭: '头',
  週: '周',
}
const SPELLED = new RegExp(`[${Object.keys(SPELLINGS).join('')}]`, 'g')
const FULL_WIDTH = /[！-～]/g

/** Up to 999. `一百二` is not among them: it may mean 102 or 120. */
const NUMERAL = /^(?:([^十百])百(?:零(?=.$)|(?=.?十|$)))?(?:([^十百]?)十)?([^十百])?$/

function inDigits(numeral: string): string {
  const [whole, hundreds, tens, ones] = NUMERAL.exec(numeral) ?? []
  const digits = [hundreds, tens === '' ? '一' : tens, ones].map((digit = '零') => DIGITS.indexOf(digit))
  return whole ? String(Number(digits.join(''))) : numeral
}

export const inPlainForm = (text: string): string =>
  text
    .replace(FULL_WIDTH, (character) => character.normalize('NFKC'))
    .replace(SPELLED, (character) => SPELLINGS[character] ?? character)
    .replace(/钟头/g, '小时')
    .replace(/礼拜/g, '星期')
    .replace(/(?<=[天时分钟])\s*零/g, '')
    .replace(/(?<![\d.])[零一二三四五六七八九十百]+(?![\d.])/g, inDigits)
    .replace(/(?<![\d.])(\d+)\s*个半/g, '$1.5')
    .replace(/^\s*半/, '0.5')
    .replace(/(?<=\d)\s*个/g, '')
    .replace(/(?<![\d.])(\d+)\s*(天|小时|分钟?)半钟?\s*$/, '$1.5$2')
    .replace(/(?<![\d.])([1-3])\s*刻钟?/g, (_, quarters: string) => `${Number(quarters) * 15}分`)
