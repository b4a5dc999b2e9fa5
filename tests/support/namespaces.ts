// Containers and small disks, made with Linux's namespaces. They need no root, but some systems forbid them.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { onTestFinished } from 'vitest'

/** A process in here sees no other, and has id 1. */
export const CONTAINER = ['unshare', '--map-root-user', '--pid', '--fork', '--kill-child', '--mount-proc']

export const hasNamespaces = spawnSync(CONTAINER[0], [...CONTAINER.slice(1), 'true']).status === 0

/** Puts a disk of its own under `folder`, for the hosts that are booted `within` it. It ends with the running test. */
export async function smallDisk(folder, cwd, onClose = onTestFinished) {
  mkdirSync(folder, { recursive: true })
  const mount = 'mount -t tmpfs -o size=8m,nr_inodes=400 small "$0" && echo ready && cat'
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', mount, folder])
  onClose(() => void holder.kill())
  await once(holder.stdout, 'data')
  const within = ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials', `--wdns=${cwd}`]
  const run = (line) => void execFileSync(within[0], [...within.slice(1), 'sh', '-c', line, folder], { stdio: 'pipe' })
  const faults = {
    full: 'mkdir "$0/junk"; cat /dev/zero > "$0/junk/large"; true',
    'out of files': 'mkdir "$0/junk"; n=0; while touch "$0/junk/$n"; do n=$((n + 1)); done',
    'read-only': 'mount -o remount,ro,bind "$0"',
  }
  return {
    within,
    /** Puts another folder on this disk too. */
    cover(other) {
      mkdirSync(other, { recursive: true })
      run(`mkdir "$0/covered" && mount --bind "$0/covered" '${other}'`)
    },
    become: (fault) => run(faults[fault]),
    mend: () => run('mount -o remount,rw,bind "$0" && rm -rf "$0/junk"'),
  }
}
