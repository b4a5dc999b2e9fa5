/** The link in a notification, which the page follows. It holds a session's id and nothing else. */
export const sessionLink = (base: string, id: string): string =>
  new URL(`#autoresume=${encodeURIComponent(id)}`, base).href
