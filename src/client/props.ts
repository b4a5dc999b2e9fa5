/** What our own components are given. */
import type { FunctionComponent } from 'react'
import type { TurnView } from '../surfaces/projection.ts'
import type { QueueDock } from './hidden-queue.ts'
import type { Alerts } from './panel/alerts.ts'
import type { Feed } from './panel/feed.ts'
import type { Link } from './panel/link.ts'
import type { Picker } from './picker.ts'
import type { Pointer } from './pointer.ts'
import type { PressGuard } from './press-guard.ts'
import type { Sessions } from './sessions.ts'
import type { Editor } from './settings/editor.ts'
import type { Reply, Watch } from './watch.ts'
import type { Translate, Words } from './words/en.ts'

/** What the sidebar's button and its panel are given. */
export interface PanelProps {
  t: Translate
  /** False while the sidebar is a rail of icons. */
  wide: boolean
  feed: Feed
  alerts: Alerts
  link: Link
  sessions: Sessions
  guard: PressGuard
  watchOf: (sessionId: string) => Watch
}

/** What each of our controls at the composer is given. */
export interface ControlProps {
  t: Translate
  watch: Watch
  feed: Feed
  /** Missing in a subagent's session, and when the host has no projection of ours. */
  view: TurnView | undefined
  composerEmpty: boolean
  running: boolean
  /** The New Session screen, which has no transcript. */
  blank: boolean
  hostOffersContinue: boolean
  /** The log has a person's message queued, and the page shows none. */
  queueHidden: boolean
  queueDock: QueueDock
  picker: Picker
  sessionId: string
  pointer: Pointer
  guard: PressGuard
}

export interface AnswerProps extends Reply {
  /** The command. */
  name: string
}

/** What the settings card is given. */
export interface SettingsProps {
  t: Translate
  editor: Editor
}

export interface SettingsParts {
  editor: Editor
  card: FunctionComponent<SettingsProps>
  /** The card without its frame. */
  form: FunctionComponent<SettingsProps>
}

export interface Controls extends Omit<PanelProps, 't' | 'wide'> {
  pointer: Pointer
  queueDock: QueueDock
  words: Record<string, Words>
  button: FunctionComponent<ControlProps>
  strip: FunctionComponent<ControlProps>
  overview: FunctionComponent<PanelProps>
  answer: FunctionComponent<AnswerProps>
}
