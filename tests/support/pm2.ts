// A real pm2 with a home of its own, and the DSH that it runs.
import { execFile } from 'node:child_process'
import { existsSync, globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { onTestFailed, onTestFinished } from 'vitest'
import { pageCalls } from './host-process.ts'
import { removeFolder, ROOT, scratchFolder } from './install-plugin.ts'
import { until } from './world.ts'

const PM2 = join(ROOT, 'node_modules', 'pm2', 'bin', 'pm2')

const textOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '')

/**
 * Ends with the running test, and takes its apps with it. Call it after `testWorld`, so that it ends before the world.
 * Its environment is bare: an app has only what its file gives it.
 */
export function testPm2({ cwd }) {
  const home = scratchFolder()
  /** Spread this into the environment of any shell that runs `pm2`. */
  const env = {
    PM2_HOME: home,
    // These stop the version checks, at the first start and daily, and the link to pm2's monitoring service.
    PM2_DISCRETE_MODE: 'true',
    PM2_DISABLE_VERSION_CHECK: 'true',
    PM2_NO_INTERACTION: 'true',
  }
  const logs = (pattern) => globSync(join(home, pattern)).map(textOf).join('')
  const addresses = () => [...logs('logs/*-out*.log').matchAll(/dsh web: (http:\S+)\s/g)].map(([, url]) => url)
  let boots = 0
  const pm2 = {
    env,
    async run(...args) {
      const options = { cwd: home, env: { PATH: '/usr/bin:/bin', HOME: home, ...env } }
      return (await promisify(execFile)(process.execPath, [PM2, ...args], options)).stdout
    },
    /** How the app has exited so far, each as its code or its signal. pm2 says SIGINT where there was no signal. */
    exits: () =>
      [...logs('pm2.log').matchAll(/exited with code \[(\d+)] via signal \[(\w+)]/g)].map(([, code, signal]) =>
        signal === 'SIGINT' ? Number(code) : signal,
      ),
    /** Waits for a boot of DSH that this has not given yet. */
    async nextHost() {
      await until('DSH to boot under pm2', () => addresses().length > boots)
      boots = addresses().length
      const [url, pid] = [addresses().at(-1), Number(logs('pids/*.pid'))]
      return { kill: (signal = 'SIGKILL') => process.kill(pid, signal), ...pageCalls(() => url, cwd) }
    },
  }
  let output = ''
  onTestFailed(() => console.error(`--- pm2\n${output}`))
  onTestFinished(async () => {
    output = logs('pm2.log') + logs('logs/*.log')
    if (existsSync(join(home, 'pm2.pid'))) await pm2.run('kill')
    removeFolder(home)
  })
  return pm2
}
