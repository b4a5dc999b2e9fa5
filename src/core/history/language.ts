/** The part of the fold that follows the language in which the person writes. */
import type { History } from './types.ts'

interface Written {
  type: 'message' | 'goal'
  isChinese?: boolean
  message?: { from: string }
}

/** Takes a message or a goal. The model can word a goal too, so a goal counts only until a person has written. */
export function withLanguage(history: History, { isChinese, message }: Written): History {
  const counts = message ? message.from === 'person' : history.isChinese === undefined
  return counts && isChinese !== undefined && isChinese !== history.isChinese ? { ...history, isChinese } : history
}
