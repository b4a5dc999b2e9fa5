/** Opens the session that the page's address names. The address keeps the name until then, so a reload loses nothing. */
import { linkedSession } from '../../words/link.ts'
import type { Sessions } from '../sessions.ts'
import { Store } from '../store.ts'

/** The host's list of sessions, which comes some time after the page. */
export interface HostList {
  /** Gives nothing while the list is on its way. */
  find(id: string): 'listed' | 'archived' | 'missing' | undefined
  /** Returns the way to stop. */
  subscribe(listener: () => void): () => void
  refresh(): Promise<unknown> | undefined
}

export interface LinkState {
  /** The session that could not be opened, until the person has seen that. */
  failed?: { sessionId: string; why: 'archived' | 'missing' | 'listed' }
}

export class Link extends Store<LinkState> {
  readonly #sessions: Pick<Sessions, 'open'>

  constructor(sessions: Pick<Sessions, 'open'>) {
    super({})
    this.#sessions = sessions
  }

  /** Returns the way to stop. */
  follow(list: HostList): () => void {
    const stopped = new AbortController()
    let refreshing = 0
    const look = (): void => {
      const sessionId = linkedSession(location.hash)
      const why = sessionId && !stopped.signal.aborted && list.find(sessionId)
      if (!why) return
      if (why === 'listed' && this.#sessions.open(sessionId)) this.forget()
      else if (refreshing === 0) this.update({ failed: { sessionId, why } })
    }
    // A tab that has slept does not know the sessions that began meanwhile.
    async function lookAfresh(): Promise<void> {
      refreshing++
      look()
      if (linkedSession(location.hash)) await list.refresh()?.catch(() => undefined)
      refreshing--
      look()
    }
    // Opening a session changes the list, which must not happen inside the list's own call.
    const unsubscribe = list.subscribe(() => queueMicrotask(look))
    window.addEventListener('hashchange', () => void lookAfresh(), { signal: stopped.signal })
    look()
    return () => {
      stopped.abort()
      unsubscribe()
    }
  }

  /** Or a reload would go back to that session, and a second click on the link would do nothing. */
  forget(): void {
    if (linkedSession(location.hash)) history.replaceState(history.state, '', location.pathname + location.search)
    this.update({ failed: undefined })
  }
}
