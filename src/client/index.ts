/** The browser entry. A throw here, or a service in `inject` that never came, would take the whole web UI down. */
import { connectServer, connectSettings } from './calls.ts'
import { CommandAnswer } from './command-answer.tsx'
import { ContinueButton } from './continue-button.tsx'
import { Dock } from './dock.tsx'
import { type ClientContext, connectQueueDock, connectSessions, mountControls, mountSettings } from './host.ts'
import { onReconnect, onReply, whenComposerExists, withHostList } from './host.ts'
import { Alerts } from './panel/alerts.ts'
import { Feed } from './panel/feed.ts'
import { Link } from './panel/link.ts'
import { OverviewButton } from './panel/overview-button.tsx'
import { Pointer } from './pointer.ts'
import { PressGuard } from './press-guard.ts'
import { SettingsCard } from './settings/card.tsx'
import { Editor } from './settings/editor.ts'
import { SettingsForm } from './settings/form.tsx'
import { addStyles } from './styles.ts'
import { Watches } from './watch.ts'
import { en } from './words/en.ts'
import { zh } from './words/zh.ts'

export function apply(ctx: ClientContext): void {
  whenComposerExists(ctx, (child) => {
    const server = connectServer(child)
    const sessions = connectSessions(child)
    const pointer = new Pointer()
    const guard = new PressGuard()
    const watches = new Watches(server)
    const feed = new Feed(server.overview)
    const alerts = new Alerts(feed, sessions)
    const link = new Link(sessions)
    const editor = new Editor(connectSettings(child))
    child.effect(addStyles)
    child.effect(() => pointer.track())
    child.effect(() => guard.start())
    child.effect(() => feed.start())
    mountControls(child, {
      ...{ words: { en, zh }, watchOf: watches.of, pointer, guard, feed, alerts, link, sessions },
      ...{ button: ContinueButton, strip: Dock, overview: OverviewButton, answer: CommandAnswer },
      queueDock: connectQueueDock(child, server.queue),
    })
    mountSettings(child, { editor, card: SettingsCard, form: SettingsForm })
    onReply(child, (sessionId, reply) => watches.of(sessionId).showReply(reply))
    onReconnect(child, () => {
      watches.reconnected()
      feed.refresh()
      editor.reconnected()
    })
    child.effect(() => alerts.start())
    withHostList(child, (list) => link.follow(list))
  })
}
