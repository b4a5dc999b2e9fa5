/** The browser entry. A throw here, or a service in `inject` that never came, would take the whole web UI down. */
import { ContinueButton } from './continue-button.tsx'
import { Dock } from './dock.tsx'
import { type ClientContext, connectServer, mountControls, onReply, whenComposerExists } from './host.ts'
import { Pointer } from './pointer.ts'
import { PressGuard } from './press-guard.ts'
import { addStyles } from './styles.ts'
import { sharedWatches } from './watch.ts'
import { en } from './words/en.ts'
import { zh } from './words/zh.ts'

export function apply(ctx: ClientContext): void {
  whenComposerExists(ctx, (child) => {
    const pointer = new Pointer()
    const guard = new PressGuard()
    const watchOf = sharedWatches(connectServer(child))
    child.effect(addStyles)
    child.effect(() => pointer.track())
    child.effect(() => guard.start())
    mountControls(child, { words: { en, zh }, watchOf, pointer, guard, button: ContinueButton, strip: Dock })
    onReply(child, (sessionId, reply) => watchOf(sessionId).showReply(reply))
  })
}
