import { canKeepAwake, commandOn } from '../awake.ts'
import { EXIT_GRACE_S, type Format, RESTART_DELAY_S, throughShell } from '../service.ts'

/** pm2 has no word for "no limit". */
const NEVER_REACHED = 2 ** 31 - 1

export const pm2: Format = {
  inheritsShell: true,
  keepsAwake: canKeepAwake(process.platform),
  fileName: ({ name }) => `${name}.pm2.json`,
  placeForVariable: 'under "env", as "NAME": "value"',

  lines(service) {
    const { name, cwd, env } = service
    const command = commandOn(process.platform, service)
    // Except on Windows, pm2 takes a script with a space in its path for a line of shell, and drops its arguments.
    const [script, ...args] = command[0].includes(' ') && process.platform !== 'win32' ? throughShell(command) : command
    const app = {
      name,
      script,
      args,
      // Given a Node as the interpreter, pm2 would load its own code into DSH.
      interpreter: 'none',
      cwd,
      env,
      autorestart: true,
      restart_delay: RESTART_DELAY_S * 1000,
      max_restarts: NEVER_REACHED,
      // Signal DSH alone, so that it notes what is running before its commands end.
      treekill: false,
      kill_timeout: EXIT_GRACE_S * 1000,
    }
    return JSON.stringify({ apps: [app] }, null, 2).split('\n')
  },

  steps: ({ name }, file) => [
    { text: 'Start DSH. If you have no pm2, "npm install -g pm2" installs it.', commands: [`pm2 start ${file}`] },
    {
      text: 'It keeps running after you log out. To start it after a reboot, run these, and then the command that the second one prints:',
      commands: ['pm2 save', 'pm2 startup'],
    },
    { text: "See DSH's address and its log:", commands: [`pm2 logs ${name}`] },
  ],
}
