/** The journal as a file, since the desktop app swallows stderr. Several hosts may append to it. */
import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DateTime } from 'luxon'

const MOST_BYTES = 1024 * 1024
/** The time's form does not depend on it, and looking up the system's would slow the boot. */
const ANY_LOCALE = { locale: 'en' }

/** Each line is written at once, so that a kill loses none. A fault goes to `complain`, once until a write works again. */
export function journalFile(
  folder: string,
  complain: (error: unknown) => void,
  mostBytes = MOST_BYTES,
): (line: string) => void {
  const path = join(folder, 'journal.log')
  let isFailing = false
  return (line) => {
    try {
      const size = statSync(path, { throwIfNoEntry: false })?.size
      if (size === undefined) mkdirSync(folder, { recursive: true, mode: 0o700 })
      else if (size >= mostBytes) renameSync(path, join(folder, 'journal.old.log'))
      appendFileSync(path, `${DateTime.local(ANY_LOCALE).toISO()} ${line}\n`, { mode: 0o600 })
      isFailing = false
    } catch (error) {
      if (!isFailing) complain(error)
      isFailing = true
    }
  }
}
