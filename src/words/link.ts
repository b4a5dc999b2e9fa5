/** The link in a notification, which the page follows. It holds a session's id and nothing else. */
const MARK = '#autoresume='

/** The id is in the fragment, which reaches no server or proxy, and which an open tab follows without a reload. */
export const sessionLink = (base: string, id: string): string => new URL(MARK + encodeURIComponent(id), base).href

/** The id in an address's fragment. One that an app has mangled is given as it stands. */
export function linkedSession(hash: string): string | undefined {
  if (!hash.startsWith(MARK)) return undefined
  const id = hash.slice(MARK.length)
  try {
    return decodeURIComponent(id)
  } catch {
    return id
  }
}
