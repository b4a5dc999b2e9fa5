/** All the words that the server has, in one language. */
import { en, type SharedKey } from './en.ts'
import { repliesEn } from './replies-en.ts'
import { repliesZh } from './replies-zh.ts'
import { type Language, type Translator, translator } from './translate.ts'
import { zh } from './zh.ts'

export type Say = Translator<SharedKey | keyof typeof repliesEn>

export const SAY: Record<Language, Say> = {
  en: translator({ ...en, ...repliesEn }),
  zh: translator({ ...zh, ...repliesZh }),
}
