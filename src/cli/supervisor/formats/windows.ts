import { NOT_KEPT_AWAKE } from '../awake.ts'
import { type Format, RESTART_DELAY_S } from '../service.ts'

/** In ASCII alone, since Windows PowerShell guesses the encoding both of what it redirects and of what it runs. */
const string = (text: string): string =>
  `"${text.replace(/["$`]/g, '`$&').replace(/[^ -~]/g, (unit) => `$([char]0x${unit.charCodeAt(0).toString(16)})`)}"`

/** The number is ES_CONTINUOUS with ES_SYSTEM_REQUIRED. Unlike a change by `powercfg`, it ends with the script. */
const KEEP_AWAKE = [
  '# Keeps the PC awake.',
  'try {',
  `  $call = '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'`,
  '  $power = Add-Type -MemberDefinition $call -Name Power -Namespace Dsh -PassThru -ErrorAction Stop',
  '  if ($power::SetThreadExecutionState([uint32]2147483649) -eq 0) { throw }',
  `} catch { "${NOT_KEPT_AWAKE}" | Out-File -LiteralPath $log -Append -Encoding utf8 }`,
]

export const windows: Format = {
  system: { platform: 'win32', name: 'Windows' },
  keepsAwake: true,
  fileName: ({ name }) => `${name}-supervisor.ps1`,
  placeForVariable: "above the loop, as $env:NAME = 'value'",

  lines: ({ name, command, cwd, env, keepsAwake }) => [
    '# Runs DeepSeek Harness, and starts it again after any exit.',
    ...Object.entries(env).map(([key, value]) => `$env:${key} = ${string(value)}`),
    `Set-Location -LiteralPath ${string(cwd)} -ErrorAction Stop`,
    '[Console]::OutputEncoding = [Text.Encoding]::UTF8',
    `$log = Join-Path $HOME "${name}.log"`,
    ...(keepsAwake ? KEEP_AWAKE : []),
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
        // Windows Terminal shows even a hidden window, and closing that would end the loop.
        `$run = New-ScheduledTaskAction -Execute conhost.exe -Argument "--headless powershell.exe -NoProfile -ExecutionPolicy Bypass -File \`"$HOME\\${file}\`""`,
        '$when = New-ScheduledTaskTrigger -AtLogOn -User $env:USERNAME',
        // By default a task has a low priority, and is ended after three days or when the machine goes on battery.
        '$how = New-ScheduledTaskSettingsSet -Priority 4 -ExecutionTimeLimit 0 -AllowStartIfOnBatteries -DontStopIfGoingOnBatteries',
        `Register-ScheduledTask ${name} -Action $run -Trigger $when -Settings $how -Force`,
        `Start-ScheduledTask ${name}`,
      ],
    },
    {
      text: 'DSH starts when you sign in and stops when you sign out, so lock the screen instead.',
      commands: [],
    },
    { text: "See DSH's address and its log:", commands: [`Get-Content -Wait $HOME\\${name}.log`] },
  ],
}
