/** Looks for another DSH on this home, with or without this plugin. A host with no lock leaves no trace but its process. */
import { readdir, readFile, readlink, stat, statfs } from 'node:fs/promises'
import { basename, isAbsolute } from 'node:path'
import { Readable } from 'node:stream'
import { codeOf, isMissing } from '../log/errors.ts'
import { writtenHome } from '../log/layout.ts'

/** Linux gives this number to the one namespace from which every process can be seen. */
const ALL_PROCESSES = 'pid:[4026531836]'
/** File systems that no other machine writes to: ext2 to ext4, XFS, Btrfs, ZFS, F2FS, bcachefs, eCryptfs, overlay, tmpfs. */
const LOCAL_DISKS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0xca451a4e, 0xf15f, 0x794c7630, 0x01021994]
/** Each read waits for a busy host several times. All at once could use up its open files. */
const READS_AT_ONCE = 32
const DSH_SCRIPT = /(?:^|\/)dsh$|\/@deepseek-ai\/dsh\/lib\/bin\.js$/

const fieldsOf = async (pid: string, file: string): Promise<string[]> =>
  (await readFile(`/proc/${pid}/${file}`, 'utf8')).split('\0').filter(Boolean)

async function isDsh(pid: string): Promise<boolean> {
  const fields = await fieldsOf(pid, 'cmdline')
  // pm2 makes one field of the program and its script.
  const [program = '', ...args] = fields.length === 1 ? (fields[0]?.split(/ (.*)/) ?? []) : fields
  return basename(program).startsWith('node') && args.some((arg) => DSH_SCRIPT.test(arg) || arg === process.argv[1])
}

/** Its paths are followed from its own root, since a container has the same folder under another name. */
async function sharesSessions(pid: string, home: string): Promise<boolean> {
  const variables = Object.fromEntries(
    (await fieldsOf(pid, 'environ')).map((entry) => entry.split(/=(.*)/s, 2)),
  ) as NodeJS.ProcessEnv
  const path = writtenHome(variables.DSH_HOME, variables.HOME)
  const theirs = await stat(`/proc/${pid}/${isAbsolute(path) ? 'root' : 'cwd'}/${path}/sessions`)
  const ours = await stat(`${home}/sessions`)
  return theirs.dev === ours.dev && theirs.ino === ours.ino
}

async function isHostOn(pid: string, home: string): Promise<boolean> {
  try {
    return (await isDsh(pid)) && (await sharesSessions(pid, home))
  } catch (error) {
    // One that has ended is none, and one that we may not look at is one until it ends.
    return !isMissing(error) && codeOf(error) !== 'ESRCH'
  }
}

const statusOf = (pid: string): Promise<string> => readFile(`/proc/${pid}/status`, 'utf8').catch(() => '')

/** What started us may have our command line in its own. */
async function withAncestors(pid: string): Promise<string[]> {
  const parent = /^PPid:\s*([1-9]\d*)/m.exec(await statusOf(pid))?.[1]
  return [pid, ...(parent ? await withAncestors(parent) : [])]
}

/** In a container it is another than the one that we see. */
const ownIdOf = async (pid: string): Promise<number> =>
  Number(/^NSpid:.*\s(\d+)$/m.exec(await statusOf(pid))?.[1] ?? pid)

export async function findOtherHosts(home: string): Promise<number[] | undefined> {
  const seen = await readlink('/proc/self/ns/pid').catch(() => undefined)
  if (seen !== ALL_PROCESSES || !LOCAL_DISKS.includes((await statfs(home)).type)) return undefined
  const ours = await withAncestors(String(process.pid))
  const others = (await readdir('/proc')).filter((name) => /^\d+$/.test(name) && !ours.includes(name))
  const hosts = Readable.from(others).filter((pid: string) => isHostOn(pid, home), { concurrency: READS_AT_ONCE })
  return hosts.map(ownIdOf).toArray() as Promise<number[]>
}
