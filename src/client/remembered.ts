/** What this browser remembers, for all its tabs. A browser may refuse to, and that must not break the page. */
type Name = 'alerts' | 'alerted' | 'restart-seen'

export function recall(name: Name): string {
  try {
    return localStorage.getItem(`dsh-autoresume.${name}`) ?? ''
  } catch {
    return ''
  }
}

/** Gives false when it was refused. */
export function remember(name: Name, value: string): boolean {
  try {
    localStorage.setItem(`dsh-autoresume.${name}`, value)
    return true
  } catch {
    return false
  }
}
