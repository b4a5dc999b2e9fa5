/** Ends a model request whose answer, or reasoning, keeps repeating itself. */
import { PassageWatch } from '../../core/progress/passages.ts'
import type { TurnRequest } from '../../host/streams.ts'
import { REPEATING } from '../../log/events.ts'
import type { Env } from '../env.ts'

const MESSAGE = 'the model repeated the same sentences a hundred times'

/** `isLeftAlone` is asked only once it repeats. */
export function watchForRepeats({ journal }: Env, request: TurnRequest, isLeftAlone: () => boolean): void {
  const watches = { text: new PassageWatch(), reasoning: new PassageWatch() }
  request.onText = (kind, text) => {
    if (!watches[kind].add(text)) return
    request.onText = undefined
    if (isLeftAlone()) return
    journal.say(`${request.sessionId} goes in circles: ${MESSAGE}, so its request is ended`)
    request.end({ code: REPEATING, message: MESSAGE })
  }
}
