/** What only the page says. It has the shared words too. */
import { en as shared } from '../../words/en.ts'
import type { Translator } from '../../words/translate.ts'
import { cardEn } from './card.ts'
import { panelEn } from './panel.ts'

export const en = {
  ...shared,
  ...panelEn,
  ...cardEn,
  continue: 'Continue',
  'continue.name': 'Continue the last turn',
  'strip.name': 'Automatic resume',
  'detail.name': 'Details',
  now: 'Continue now',
  cancel: 'Cancel',
  'cancel.name': 'Cancel the automatic resume',
  dismiss: 'Dismiss',
  close: 'Dismiss',
  unreachable: 'DSH cannot be reached. Trying again…',
  'here.question': 'Type your answer below.',
  'here.plan-review': 'Type your reply below.',
  'here.approval': 'Say below whether it may run.',
  failed: 'The request did not go through: {text}',
  unchecked: 'Nothing was done: DSH could not check this session just now. Try again.',
  barred: 'Nothing was done. {cause}',
  'too-late.running': 'Too late to cancel: the work is already running. Press Stop to end it.',
  'too-late.over': 'Too late to cancel: the work had already gone on.',
  'nothing-planned': 'No resume is planned.',
  back: 'Switch back',
  'back.name': 'Use {ownModel} again from the next request',
  'fallback.over': 'No longer on a fallback model.',
  'fallback.name': 'Fallback model',
}

export type Key = keyof typeof en
export type Words = Record<Key, string>
export type Translate = Translator<Key>
