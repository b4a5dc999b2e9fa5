import { FixedOffsetZone, Info, type Zone } from 'luxon'

export const BEIJING: Zone = FixedOffsetZone.instance(8 * 60)

/** Names with one usual meaning. `CST`, `IST` and `BST` have several, and are left out. */
const ZONE_NAMES: [names: RegExp, zone: string][] = [
  [/^(?:Z|UTC|GMT)\b/i, 'UTC'],
  [/^(?:北京时间|中国标准时间|东八区|Beijing|China Standard|SGT\b|HKT\b)/i, 'UTC+8'],
  [/^(?:JST|KST)\b/, 'UTC+9'],
  [/^AEST\b/, 'UTC+10'],
  [/^AEDT\b/, 'UTC+11'],
  [/^CET\b/, 'UTC+1'],
  [/^CEST\b/, 'UTC+2'],
  [/^EDT\b/, 'UTC-4'],
  [/^(?:EST|CDT)\b/, 'UTC-5'],
  [/^MDT\b/, 'UTC-6'],
  [/^(?:PDT|MST)\b/, 'UTC-7'],
  [/^PST\b/, 'UTC-8'],
  [/^(?:PT\b|Pacific|太平洋时间)/i, 'America/Los_Angeles'],
  [/^(?:ET\b|Eastern(?! Europe)|美东时间)/i, 'America/New_York'],
]

const OFFSET = /^(?:(?:UTC|GMT) ?([+-])(1[0-4]|0?\d)|([+-])(1[0-4]|0\d))(?::?([0-5]\d))?(?!\d)/i
const IANA_NAME = /^[A-Z][A-Za-z]{1,10}(?:\/[\w+-]{2,30}){1,2}/
/** Looks like a zone, though none of the above. `CST` is not here: in a text from China it has one meaning. */
const UNKNOWN_ZONE = /^(?:(?!CST)[A-Z]{2,5}\b|[+-]\d)/
const NAMED_ELSEWHERE = /(?:北京时间|太平洋时间|美东时间|UTC|GMT).{0,7}/

function zoneAtStart(text: string): Zone | undefined {
  const offset = OFFSET.exec(text)
  if (offset) {
    const [sign, hours, minutes = 0] = offset.slice(1).filter(Boolean)
    return FixedOffsetZone.instance((sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)))
  }
  const name = IANA_NAME.exec(text)?.[0] ?? ZONE_NAMES.find(([names]) => names.test(text))?.[1]
  return name === undefined ? undefined : Info.normalizeZone(name)
}

/** The zone of the time that ends at `end`. The machine's own is never used: it says nothing about the provider's. */
export function readZone(passage: string, end: number, implied?: Zone): Zone | undefined {
  const following = passage.slice(end).replace(/^[ ,(（[]{0,3}(?:in )?/, '')
  const named = zoneAtStart(following)
  if (named ?? UNKNOWN_ZONE.test(following)) return named
  return zoneAtStart(NAMED_ELSEWHERE.exec(passage)?.[0] ?? '') ?? implied
}
