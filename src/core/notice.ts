/** The words of our message to the model. */
import { causeOfCode } from '../words/sentences.ts'
import { SAY } from '../words/server.ts'
import type { Language } from '../words/translate.ts'
import { CAUSES } from './fallback/move.ts'
import { routeName } from './route/names.ts'
import { tellOfMove } from './history/moved.ts'
import type { Sending } from './step.ts'
import { REASONS } from './reasons.ts'
import { newsOfRestart } from './remedies/asked-restart.ts'
import { newsOfIdleRounds } from './remedies/goal.ts'
import { newsOfLostWork } from './remedies/lost-work.ts'
import { remediesFor } from './remedies/table.ts'
import { DEFAULT_SETTINGS } from './settings.ts'
import type { Situation } from './situation.ts'
import { stopOf } from './stop.ts'

const CAUTION =
  'The earlier work was cut off, so the outcome of its last tool call may be unknown, and a process that it started ' +
  'may still be running. Check both first. Do not repeat steps that have finished.'

const KEEP_LANGUAGE = 'Continue, in the language that this conversation has used so far.'

/** The default text is Chinese, and a model answers in the language that it was last addressed in. */
function promptFor({ settings: { promptText }, history }: Situation): string {
  return promptText === DEFAULT_SETTINGS.promptText && !history.isChinese
    ? `${promptText}\n${KEEP_LANGUAGE}`
    : promptText
}

/** What the model needs to know that no turn of its own shows. A goal round gets this too. */
export function newsFor(situation: Situation, { remedy, move }: Sending): string[] {
  const {
    history,
    note,
    routing: { away },
  } = situation
  const stop = history.turn && stopOf(history, history.turn, note)
  // A continue on request has no remedy, and the model still has to hear what went wrong.
  const own = stop && (remedy ?? remediesFor(stop)[0])?.text?.(stop)
  const moved = move && tellOfMove(move, away?.back ? undefined : away?.home)
  return [moved, own, newsOfRestart(situation), newsOfIdleRounds(situation), ...newsOfLostWork(situation)].filter(
    (text) => text !== undefined,
  )
}

export function continueText(situation: Situation, planned: Sending): string {
  const { openCalls = [], wish } = situation.history.turn ?? {}
  const caution = openCalls.length > 0 || wish === 'now' || planned.code === 'asked' ? [CAUTION] : []
  return [promptFor(situation), ...caution, ...newsFor(situation, planned)].join('\n\n')
}

/** The one line that the web UI shows for the notice. */
export function noticeSummary({ code, move }: Sending, language: Language = 'en'): string {
  const say = SAY[language]
  if (!move)
    return say('notice.continuing', { reason: language === 'en' ? REASONS[code].words : causeOfCode(say, code) })
  const [from, to, { cause }] = [routeName(move.from), routeName(move.to), move.stop]
  const why = language === 'en' ? CAUSES[cause] : say(`fallback.cause.${cause}`, { ownModel: from })
  return say('notice.moved', { from, to, why })
}
