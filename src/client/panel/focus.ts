const sessionOf = (element: Element): string | undefined =>
  element.closest<HTMLElement>('[data-session]')?.dataset.session

/**
 * A browser drops the focus when its button goes. This hands it to the title of the same session's row, or of the row
 * that is now in that place. So it never lands on a button that acts on another session. Returns the way to stop.
 */
export function keepFocusIn(dialog: HTMLElement): () => void {
  let last: { sessionId?: string; rowsAbove: number } | undefined
  function follow(): void {
    const titles = Array.from(dialog.querySelectorAll<HTMLElement>('.autoresume-title'))
    const focused = document.activeElement ?? document.body
    if (dialog.contains(focused)) {
      const sessionId = sessionOf(focused)
      const isAbove = (title: Element): boolean =>
        sessionOf(title) !== sessionId && !!(focused.compareDocumentPosition(title) & Node.DOCUMENT_POSITION_PRECEDING)
      last = { sessionId, rowsAbove: titles.filter(isAbove).length }
    } else if (last && focused === document.body) {
      const { sessionId, rowsAbove } = last
      const heir = titles.find((title) => sessionOf(title) === sessionId) ?? titles[rowsAbove] ?? titles.at(-1)
      const target = heir ?? dialog.querySelector('button')
      target?.focus({ preventScroll: true })
    }
  }
  const observer = new MutationObserver(follow)
  observer.observe(dialog, { childList: true, subtree: true })
  dialog.addEventListener('focusin', follow)
  return () => {
    observer.disconnect()
    dialog.removeEventListener('focusin', follow)
  }
}
