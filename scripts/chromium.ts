// Finds the browser that the tests drive, and installs it where that takes no question. It is a global setup of vitest.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome']
const OFF_PATH = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
]
/** The fonts are for the Chinese page. */
const DEBIAN_PACKAGES = ['chromium', 'fonts-noto-cjk']
const ON_LINUX = {
  'apt-get': `apt-get install ${DEBIAN_PACKAGES.join(' ')}`,
  dnf: 'dnf install chromium',
  pacman: 'pacman -S chromium',
  zypper: 'zypper install chromium',
  apk: 'apk add chromium',
}

const thisMachine = () => ({
  env: process.env,
  places: OFF_PATH,
  platform: process.platform,
  isRoot: process.getuid?.() === 0,
  // Ubuntu's package holds no browser, only a script that asks for the snap.
  isUbuntu: existsSync('/etc/os-release') && /^ID=ubuntu$/m.test(readFileSync('/etc/os-release', 'utf8')),
})

const onPath = (command, { PATH = '' }) =>
  PATH.split(delimiter)
    .map((folder) => join(folder, command))
    .find(existsSync)

export const findChromium = ({ env, places } = thisMachine()) =>
  env.CHROMIUM || COMMANDS.map((command) => onPath(command, env)).find(Boolean) || places.find(existsSync)

function installWithApt({ env, isRoot, isUbuntu }) {
  if (isUbuntu || !onPath('apt-get', env)) return
  const asRoot = isRoot ? [] : ['sudo', '-n']
  const succeeds = ([command, ...args], stderr) =>
    spawnSync(command, args, { env, stdio: ['ignore', 'ignore', stderr] }).status === 0
  if (!isRoot && !succeeds([...asRoot, 'true'], 'ignore')) return
  console.error('Installing Chromium for the browser tests...')
  const aptGet = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq']
  // One source that cannot be reached fails the update, and the install may still work.
  succeeds([...aptGet, 'update'], 'inherit')
  succeeds([...aptGet, 'install', '-y', ...DEBIAN_PACKAGES], 'inherit')
}

function installCommand({ env, platform, isRoot, isUbuntu }) {
  if (platform === 'darwin') return 'brew install --cask google-chrome'
  if (platform === 'win32') return 'winget install Google.Chrome'
  const command = isUbuntu ? 'snap install chromium' : ON_LINUX[Object.keys(ON_LINUX).find((name) => onPath(name, env))]
  return command && (isRoot ? command : `sudo ${command}`)
}

/** Gives the line to end the run with, if there is still no browser. */
export function provideChromium(machine = thisMachine()) {
  if (!findChromium(machine)) installWithApt(machine)
  if (findChromium(machine)) return undefined
  const command = installCommand(machine)
  const advice = command ? `To add it, run: ${command}` : 'Install it, or set CHROMIUM to its path.'
  return `The browser tests ${machine.env.CI ? 'failed' : 'were skipped'}: no Chromium was found. ${advice}`
}

export const needsBrowser = (testFile) => /from '(\.|\.\.\/client)\/browser\.ts'/.test(readFileSync(testFile, 'utf8'))

/** Vitest runs what this returns after its summary. */
export default function setUp({ vitest }) {
  const lastLine = vitest.state.getPaths().some(needsBrowser) && provideChromium()
  return () => lastLine && console.error(lastLine)
}
