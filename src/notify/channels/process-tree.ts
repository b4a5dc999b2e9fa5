/** Ends a program with all that it started, because what hangs is most often a program that a script started. */
import { execFile } from 'node:child_process'
import { join } from 'node:path'

export const HAS_PROCESS_GROUPS = process.platform !== 'win32'

/** Where there are process groups, `pid` must lead one. */
export function endTree(pid: number): void {
  try {
    if (HAS_PROCESS_GROUPS) return void process.kill(-pid, 'SIGKILL')
    // By its full path, since Windows looks in the working folder first.
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
    execFile(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true }, () => {})
  } catch {
    // It has gone already, or has become another user's.
  }
}
