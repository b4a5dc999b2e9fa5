/** Finds a stated reset in a failure's text. */
import type { Zone } from 'luxon'
import { readWallTime } from './wall-time.ts'
import { BEIJING } from './zone.ts'

/** A time counts only beside a cue: errors also quote when they happened and when a plan ends. */
const TIME_FOLLOWS =
  /(?<!connection )reset|renew|refresh|replenish|(?:again|retry)[ _-]?(?:at|on|after|tomorrow)|until|regain access|resume|available[ _]?(?:at|on|after)|limit reached(?=\|)|重置|恢复|刷新|解除/gi
const TIME_PRECEDES = /重置|恢复|刷新|解除|(?<!稍)后再?[重再尝]?试/g
const CLAUSE_END = /[\n。，；;]|(?<![ap]\.m)\. (?=[A-Z])/
/** How far from its cue a time is looked for, and at how many cues. */
const REACH = 80
const MAX_CUES = 16

const EPOCH =
  /^[\w-]{0,24}(?: (?:at|after|on|time|epoch|unix|timestamp|reached)){0,3}["']?[ :=|]{1,3}["']?(?:(?<ms>[12]\d{12})|(?<!ms..)(?<seconds>[12]\d{9}(?:\.\d{1,9})?))(?!\w)/i
/** Chinese providers write Beijing time with no zone, and Zhipu does so in English too. */
const BEIJING_STYLE = /\p{Script=Han}|limit will reset at \d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?! CST)/u

function passages(text: string): string[] {
  const cues = (cue: RegExp): number[] => Array.from(text.matchAll(cue), ({ index }) => index).slice(0, MAX_CUES)
  const clauses = (start: number, end: number): string[] => text.slice(Math.max(0, start), end).split(CLAUSE_END)
  return [
    ...cues(TIME_PRECEDES).flatMap((at) => clauses(at - REACH, at).slice(-1)),
    ...cues(TIME_FOLLOWS).flatMap((at) => clauses(at, at + REACH).slice(0, 1)),
  ]
}

function instantIn(passage: string, now: number | undefined, implied?: Zone): number | undefined {
  const epoch = EPOCH.exec(passage)?.groups
  if (epoch) return Math.round(Number(epoch.ms ?? Number(epoch.seconds) * 1000))
  const time = readWallTime(passage, now, implied)
  // The hour in which clocks go back happens twice.
  return time?.isValid && time.getPossibleOffsets().length === 1 ? time.toMillis() : undefined
}

/** The first stated reset that is still to come, in epoch ms. */
export function readReset(text: string, now?: number): number | undefined {
  const implied = BEIJING_STYLE.test(text) ? BEIJING : undefined
  return passages(text)
    .map((passage) => instantIn(passage, now, implied))
    .find((instant) => instant !== undefined && instant > Math.max(0, now ?? 0))
}
