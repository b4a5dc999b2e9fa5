import { homedir } from 'node:os'
import { join } from 'node:path'
import { commandOn } from '../awake.ts'
import { EXIT_GRACE_S, type Format, RESTART_DELAY_S } from '../service.ts'

const string = (text: string): string =>
  `<string>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</string>`

const label = (name: string): string => `local.${name}`

const logFile = (name: string): string => join(homedir(), 'Library', 'Logs', `${name}.log`)

export const launchd: Format = {
  system: { platform: 'darwin', name: 'macOS' },
  keepsAwake: true,
  fileName: ({ name }) => `${label(name)}.plist`,
  placeForVariable: 'under EnvironmentVariables, as <key>NAME</key><string>value</string>, with each & as &amp;',

  lines: (service) => [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">',
    '<plist version="1.0">',
    '<dict>',
    `  <key>Label</key>${string(label(service.name))}`,
    '  <key>ProgramArguments</key>',
    '  <array>',
    ...commandOn('darwin', service).map((word) => `    ${string(word)}`),
    '  </array>',
    `  <key>WorkingDirectory</key>${string(service.cwd)}`,
    '  <key>EnvironmentVariables</key>',
    '  <dict>',
    ...Object.entries(service.env).map(([key, value]) => `    <key>${key}</key>${string(value)}`),
    '  </dict>',
    '  <key>RunAtLoad</key><true/>',
    '  <key>KeepAlive</key><true/>',
    // Any other type has its CPU and its disk throttled, and so has every command that it runs.
    '  <key>ProcessType</key><string>Interactive</string>',
    `  <key>ThrottleInterval</key><integer>${RESTART_DELAY_S}</integer>`,
    `  <key>ExitTimeOut</key><integer>${EXIT_GRACE_S}</integer>`,
    `  <key>StandardOutPath</key>${string(logFile(service.name))}`,
    `  <key>StandardErrorPath</key>${string(logFile(service.name))}`,
    '</dict>',
    '</plist>',
  ],

  steps: ({ name }, file) => [
    {
      text: 'Install the file and start DSH:',
      commands: [
        'mkdir -p ~/Library/LaunchAgents',
        `mv ${file} ~/Library/LaunchAgents/`,
        `launchctl bootout gui/$(id -u)/${label(name)} 2>/dev/null`,
        // That returns before the old job has gone, and until then the new one is refused.
        `while launchctl print gui/$(id -u)/${label(name)} >/dev/null 2>&1; do sleep 1; done`,
        `launchctl bootstrap gui/$(id -u) ~/Library/LaunchAgents/${file}`,
      ],
    },
    {
      text: 'DSH starts at each login and stops when you log out, so lock the screen instead.',
      commands: [],
    },
    { text: "See DSH's address and its log:", commands: [`tail -f ~/Library/Logs/${name}.log`] },
  ],
}
