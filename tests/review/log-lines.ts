import { afterEach, beforeEach, vi } from 'vitest'

/** Collects what each test of the calling file writes to stderr. */
export function logLines() {
  const lines = []
  beforeEach(() => {
    lines.length = 0
    vi.spyOn(console, 'error').mockImplementation((line) => void lines.push(line))
  })
  afterEach(() => vi.restoreAllMocks())
  return lines
}
