/** The ways in which the server speaks to the page. A host without the service simply never gets them. */
import type { Context } from '@deepseek-ai/cordis'
import type * as Protocol from '@deepseek-ai/dsh-typert-protocol'
import type { SessionHeader } from '../log/events.ts'
import { toMessageRef } from '../log/to-event.ts'
import { headerOf } from './live-session.ts'
import { type Report, required, whenPresent } from './services.ts'
import type { HostMessage, LiveSession } from './types.ts'

/** A fold that the host drives, caches and pushes to every tab. The host guards none of these calls. */
export interface Projection<State, View> {
  key: string
  /** Cached states of any other version are folded afresh. */
  stateVersion: number
  /** 0.1.0 gives no header. */
  init: (header?: SessionHeader) => State
  apply: (state: State, row: unknown) => State
  view: (state: State) => View
}

/** A schema that threw would fail the host's own read of the session. */
const ANYTHING = { parse: (value: unknown): unknown => value }

export function registerProjection<State, View>(
  ctx: Context,
  projection: Projection<State, View>,
  report: Report,
): void {
  function init(header?: unknown, inheritedEventCount?: number): State {
    try {
      return projection.init(headerOf(header, inheritedEventCount))
    } catch {
      return projection.init()
    }
  }
  // 0.1.0 reads `schema` and `view`. Later hosts read `stateSchema` and `wire`.
  const wire = { viewSchema: ANYTHING, view: projection.view }
  const definition = { ...projection, init, schema: ANYTHING, stateSchema: ANYTHING, wire }
  whenPresent(
    ctx,
    'sessionProjections',
    (error) => report('the web UI will have no Continue button', error),
    (child) => (child.get('sessionProjections') as { register(definition: object): unknown }).register(definition),
  )
}

/** A queued message as 0.1.0 sends it to its page. */
export interface QueueItem {
  id: string
  placement: 'queued' | 'steering' | 'context'
  message: HostMessage
}

export function queueItemsOf(session: LiveSession): QueueItem[] {
  return session.queue().map(({ list, message }) => {
    const inStep = toMessageRef(message).from === 'person' ? 'steering' : 'context'
    return { id: message.id, placement: list === 'next-turn' ? 'queued' : inStep, message }
  })
}

type Method = 'status' | 'queue' | 'dismiss' | 'overview' | 'read' | 'save' | 'test' | 'waiting' | 'move'
type Answers = Partial<Record<Method, (...given: unknown[]) => unknown>>

/** Serves `<namespace>/<method>` through the host's gateway, which applies its own origin and login checks. */
export function registerRemote(
  ctx: Context,
  namespace: string,
  answers: Answers,
  failed: (error: unknown) => void,
): void {
  async function serve(child: Context): Promise<void> {
    // The gateway sees only the marks of the host's own copy of this package.
    const loader = child.get('loader') as { import(name: string): Promise<typeof Protocol> }
    const { Remote, TypertRemoteService } = await loader.import('@deepseek-ai/dsh-typert-protocol')
    class PageRemote extends TypertRemoteService {
      constructor(owner: Context) {
        super(owner, `${namespace}Remote`, { namespace })
        // This is `@Remote` spelled out: Node runs TypeScript, but not decorators.
        for (const name of Object.keys(answers)) {
          const context = { name, addInitializer: (mark: () => void) => mark.call(this) }
          Remote(() => undefined, context as ClassMethodDecoratorContext<this, () => undefined>)
        }
      }

      /** The gateway reads the parameter's name from this text. One named `agent` would load the session. */
      status(sessionId: unknown): unknown {
        return answers.status?.(sessionId)
      }

      queue(sessionId: unknown): unknown {
        return answers.queue?.(sessionId)
      }

      dismiss(sessionId: unknown): unknown {
        return answers.dismiss?.(sessionId)
      }

      overview(language: unknown, pages: unknown): unknown {
        return answers.overview?.(language, pages)
      }

      read(): unknown {
        return answers.read?.()
      }

      save(change: unknown): unknown {
        return answers.save?.(change)
      }

      test(language: unknown): unknown {
        return answers.test?.(language)
      }

      waiting(): unknown {
        return answers.waiting?.()
      }

      move(sessionIds: unknown): unknown {
        return answers.move?.(sessionIds)
      }
    }
    await child.plugin(PageRemote)
  }
  whenPresent(ctx, 'typertGateway', failed, serve)
}

interface Schemastery {
  default: { object(fields: object): unknown }
}

/** Up to 0.1.5 a card is drawn only for a namespace of the host's settings. Ours is empty. Later hosts need none. */
export function registerCardSlot(ctx: Context, namespace: string, failed: (error: unknown) => void): void {
  whenPresent(ctx, 'settings', failed, async (child) => {
    const settings = required(child, 'settings')
    if (!settings.register) return
    const schemas = (await required(child, 'loader').import('@deepseek-ai/schemastery')) as Schemastery
    settings.register(namespace, schemas.default.object({}))
  })
}
