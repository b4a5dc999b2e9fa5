/** What the page says beyond the shared sentences. Pure. */
import { causeOfCode, describeStatus, joined, type Sentences, type Told } from '../words/sentences.ts'
import type { Reader } from '../words/times.ts'
import type { Refusal } from './watch.ts'
import type { Translate } from './words/en.ts'

/** Times of day are in the browser's own form, where that is a form of the page's language. */
export function readerOf(t: Translate, now: number, locales: readonly string[] = navigator.languages): Reader {
  const [language] = t('language').split('-')
  return { now, ticking: true, locale: locales.find((locale) => locale.split('-')[0] === language) }
}

export const inOneLine = (t: Translate, { cause, next }: Sentences): string => joined(t, cause, next)

/** With times of day and no countdown, so that a screen reader is told it once. */
export function spokenStatus(t: Translate, told: Told, reader: Reader): string {
  return inOneLine(t, describeStatus(t, { ...told, checkAt: undefined }, { ...reader, ticking: false }))
}

export function describeRefusal(t: Translate, refusal: Refusal, running = false): string {
  switch (refusal.kind) {
    case 'failed':
      return t('failed', { text: refusal.text })
    case 'refused':
      return refusal.text
    case 'unchecked':
      return t('unchecked')
    case 'barred':
      return t('barred', { cause: causeOfCode(t, refusal.code) })
    case 'too-late':
      return t(running ? 'too-late.running' : 'too-late.over')
  }
}
