import { commandOn } from '../awake.ts'
import { EXIT_GRACE_S, type Format, RESTART_DELAY_S, throughShell } from '../service.ts'

const literal = (text: string): string => text.replaceAll('%', '%%')

const quoted = (text: string): string => `"${literal(text).replace(/["\\]/g, '\\$&')}"`

/** systemd refuses a program with a quote or a backslash in its path, and reads `$` there unlike in an argument. */
const execStart = (command: [string, ...string[]]): string =>
  (/["'\\$]/.test(command[0]) ? throughShell(command) : command)
    .map((word) => quoted(word.replace(/\$/g, '$$$$')))
    .join(' ')

/** This setting takes no quotes. A last space would be trimmed, and a last backslash would join the next line. */
const folder = (path: string): string => literal(path).replace(/[ \\]$/, '$&/')

export const systemd: Format = {
  system: { platform: 'linux', name: 'Linux' },
  keepsAwake: true,
  fileName: ({ name }) => `${name}.service`,
  placeForVariable: 'under [Service], as Environment="NAME=value", with each % doubled',

  lines: (service) => [
    '[Unit]',
    'Description=DeepSeek Harness',
    '# Never give up, however often DSH exits.',
    'StartLimitIntervalSec=0',
    '',
    '[Service]',
    `ExecStart=${execStart(commandOn('linux', service))}`,
    `SyslogIdentifier=${service.name}`,
    `WorkingDirectory=${folder(service.cwd)}`,
    ...Object.entries(service.env).map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`),
    '# DSH exits with code 0 after a plain kill, so on-failure would leave it down.',
    'Restart=always',
    `RestartSec=${RESTART_DELAY_S}`,
    '# Signal DSH alone, so that it notes what is running before its commands end.',
    'KillMode=mixed',
    `TimeoutStopSec=${EXIT_GRACE_S}`,
    "# A job's command that runs out of memory does not take DSH with it.",
    'OOMPolicy=continue',
    '',
    '[Install]',
    'WantedBy=default.target',
  ],

  steps: ({ name }, file) => [
    {
      text: 'Install the file and start DSH:',
      commands: [
        'mkdir -p ~/.config/systemd/user',
        `mv ${file} ~/.config/systemd/user/`,
        'systemctl --user daemon-reload',
        `systemctl --user enable ${name}`,
        `systemctl --user restart ${name}`,
      ],
    },
    { text: 'Keep it running after you log out, and start it after a reboot:', commands: ['loginctl enable-linger'] },
    { text: "See DSH's address and its log:", commands: [`journalctl --user -u ${name} -f`] },
  ],
}
