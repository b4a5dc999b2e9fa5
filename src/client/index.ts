/** The browser entry. A throw here, or a service in `inject` that never came, would take the whole web UI down. */
import { ContinueButton } from './continue-button.tsx'
import { type ClientContext, connectServer, mountControls, whenComposerExists } from './host.ts'
import { StatusStrip } from './status-strip.tsx'
import { addStyles } from './styles.ts'
import { sharedWatches } from './watch.ts'
import { en } from './words/en.ts'
import { zh } from './words/zh.ts'

export function apply(ctx: ClientContext): void {
  whenComposerExists(ctx, (child) => {
    child.effect(addStyles)
    mountControls(child, {
      words: { en, zh },
      watchOf: sharedWatches(connectServer(child)),
      button: ContinueButton,
      strip: StatusStrip,
    })
  })
}
