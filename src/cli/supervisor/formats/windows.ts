import { type Format, RESTART_DELAY_S } from '../service.ts'

/** In ASCII alone, since Windows PowerShell guesses the encoding both of what it redirects and of what it runs. */
const string = (text: string): string =>
  `"${text.replace(/["$`]/g, '`$&').replace(/[^ -~]/g, (unit) => `$([char]0x${unit.charCodeAt(0).toString(16)})`)}"`

export const windows: Format = {
  system: { platform: 'win32', name: 'Windows' },
  fileName: ({ name }) => `${name}-supervisor.ps1`,
  placeForVariable: "above the loop, as $env:NAME = 'value'",

  lines: ({ name, command, cwd, env }) => [
    '# Runs DeepSeek Harness, and starts it again after any exit.',
    ...Object.entries(env).map(([key, value]) => `$env:${key} = ${string(value)}`),
    `Set-Location -LiteralPath ${string(cwd)} -ErrorAction Stop`,
    '[Console]::OutputEncoding = [Text.Encoding]::UTF8',
    `$log = Join-Path $HOME "${name}.log"`,
    'while ($true) {',
    `  & ${command.map(string).join(' ')} 2>&1 |`,
    '    ForEach-Object { "$_" } | Out-File -LiteralPath $log -Append -Encoding utf8',
    `  Start-Sleep -Seconds ${RESTART_DELAY_S}`,
    '}',
  ],

  steps: ({ name }, file) => [
    {
      text: 'Install the file and start DSH, in a PowerShell that runs as administrator:',
      commands: [
        `Move-Item -Force ${file} $HOME`,
        `$run = New-ScheduledTaskAction -Execute powershell.exe -Argument "-NoProfile -ExecutionPolicy Bypass -WindowStyle Hidden -File \`"$HOME\\${file}\`""`,
        '$when = New-ScheduledTaskTrigger -AtLogOn -User $env:USERNAME',
        // By default a task is ended after three days, and when the machine goes on battery.
        '$how = New-ScheduledTaskSettingsSet -ExecutionTimeLimit 0 -AllowStartIfOnBatteries -DontStopIfGoingOnBatteries',
        `Register-ScheduledTask ${name} -Action $run -Trigger $when -Settings $how -Force`,
        `Start-ScheduledTask ${name}`,
      ],
    },
    {
      text: 'DSH starts when you sign in and stops when you sign out, so lock the screen instead, and keep the PC awake.',
      commands: [],
    },
    { text: "See DSH's address and its log:", commands: [`Get-Content -Wait $HOME\\${name}.log`] },
  ],
}
