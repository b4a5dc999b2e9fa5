/** What the page says beyond the shared sentences. Pure. */
import type { PageStatus } from '../surfaces/overview.ts'
import { causeOfCode, describeStatus, joined, type Sentences } from '../words/sentences.ts'
import type { Reader } from '../words/times.ts'
import type { Language } from '../words/translate.ts'
import type { Refusal } from './watch.ts'
import type { Translate } from './words/en.ts'

export const languageOf = (t: Translate): Language => (t('language').startsWith('zh') ? 'zh' : 'en')

/** The browser's own, unless the person has set the page to the other of our languages. */
function localeFor(t: Translate): string | undefined {
  const { locale } = new Intl.DateTimeFormat().resolvedOptions()
  const language = locale.replace(/-.*/, '')
  return (language === 'en' || language === 'zh') && !t('language').startsWith(language) ? undefined : locale
}

export function readerOf(t: Translate, now: number, manner: 'ticking' | 'time-of-day' | 'lasting' = 'ticking'): Reader {
  return { now, locale: localeFor(t), inOwnZone: true, ticking: manner === 'ticking', lasting: manner === 'lasting' }
}

export const inOneLine = (t: Translate, { cause, next }: Sentences): string => joined(t, cause, next)

/** The shared advice sends a person to the session, and this one is there already. */
export function describeInSession(t: Translate, status: PageStatus, reader: Reader): Sentences {
  const { code } = status
  const sentences = describeStatus(t, status, reader)
  const isWait = code === 'question' || code === 'plan-review' || code === 'approval'
  return isWait ? { ...sentences, next: t(`here.${code}`) } : sentences
}

/** After a completed turn its own detail only repeats, in English, the number of open todos. */
export const detailOf = ({ state, behind, detail, skipped = [] }: PageStatus): string =>
  [(state !== 'completed' || !!behind) && detail, ...skipped].filter(Boolean).join('; ')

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
