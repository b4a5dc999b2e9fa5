/** How many places a text takes on a screen. A Chinese character takes two. */
import { createRequire } from 'node:module'
import type * as StringWidth from 'string-width'

const PLAIN = /^[ -~]*$/

/** It is slow to load, and plain text has no need of it. An older Node cannot load it in the middle of a call. */
let library = process.features.require_module ? undefined : await import('string-width')

export function widthOf(text: string): number {
  if (PLAIN.test(text)) return text.length
  library ??= createRequire(import.meta.url)('string-width') as typeof StringWidth
  return library.default(text)
}
