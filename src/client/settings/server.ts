/** What the card asks of the server. Any call may throw. */
import type { CardAnswer, CardChange, CardView } from '../../config/card.ts'
import type { Language } from '../../words/translate.ts'

export interface TestResult {
  ok: boolean
  text: string
}

export interface SettingsServer {
  read(): Promise<CardView>
  save(change: CardChange): Promise<CardAnswer>
  test(language: Language): Promise<TestResult>
  /** The sessions whose work has waited since before the fallback was set. */
  waiting(): Promise<string[]>
  move(sessionIds: string[]): Promise<{ saved: boolean }>
}

export const settingsServer = (request: <Value>(method: string, args: object) => Promise<Value>): SettingsServer => ({
  read: () => request('read', {}),
  save: (change) => request('save', { change }),
  test: (language) => request('test', { language }),
  waiting: () => request('waiting', {}),
  move: (sessionIds) => request('move', { sessionIds }),
})
