/** What only the page says. It has the shared words too. */
import { en as shared } from '../../words/en.ts'
import type { Translator } from '../../words/translate.ts'

export const en = {
  ...shared,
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
  'fallback.name': 'Fallback model',

  'panel.name': 'Overview',
  'panel.name.one': 'Overview: {count} session needs you',
  'panel.name.many': 'Overview: {count} sessions need you',
  'panel.close': 'Close',
  'panel.scanning': 'Looking through the sessions…',
  'panel.calm': 'Nothing needs you.',
  'panel.empty': 'Nothing needs you. Work that is waiting, running or lately finished is listed here.',
  'panel.more': '…and {count} more.',
  'panel.unreachable': 'DSH cannot be reached, so this list may be out of date.',
  'panel.cannot-open': 'This session could not be opened from here. Look for it in the sidebar.',
  'row.gone': 'No longer on the list.',
  'row.action': '{action}: {title}',
  'row.problem': '{title}: {problem}',
  'alerts.name': 'Notify me in this browser',
  'alerts.blocked': "Notifications are blocked. Allow them in the browser's settings for this site.",
  'alerts.unavailable': 'This browser offers no notifications here. They need HTTPS or localhost.',
  'alert.one': '{title} needs you',
  'alert.many': '{count} sessions need you',
}

export type Key = keyof typeof en
export type Words = Record<Key, string>
export type Translate = Translator<Key>
