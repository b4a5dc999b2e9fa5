/** All the words that the server has, in one language. */
import { en } from './en.ts'
import { jobEn, jobZh } from './job.ts'
import { newsEn, newsZh } from './news.ts'
import { repliesEn } from './replies-en.ts'
import { repliesZh } from './replies-zh.ts'
import { sendingEn, sendingZh } from './sending.ts'
import { type Language, type Translator, translator } from './translate.ts'
import { zh } from './zh.ts'

const english = { ...en, ...repliesEn, ...jobEn, ...newsEn, ...sendingEn }

export type Say = Translator<keyof typeof english>

export const SAY: Record<Language, Say> = {
  en: translator(english),
  zh: translator({ ...zh, ...repliesZh, ...jobZh, ...newsZh, ...sendingZh }),
}

/** For words that are stored or sent to a page, whose reader may have either language. */
export const inEachLanguage = <Words>(word: (say: Say) => Words): Record<Language, Words> => ({
  en: word(SAY.en),
  zh: word(SAY.zh),
})
