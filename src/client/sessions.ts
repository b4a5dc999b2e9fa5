/** The host's list of sessions. Reading it loads none. */
export interface Sessions {
  titleOf(id: string): string | undefined
  current(): string | undefined
  /** Gives false when the page could not. */
  open(id: string): boolean
}
