// Shows the plugin at work in the real host, against a scripted model on loopback. It needs no API key.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import installPlugin from '../tests/support/install-plugin.ts'
import { bash, fail, hang, inOrder, say } from '../tests/support/model.ts'
import { endedAs } from '../tests/support/steps.ts'
import { createWorld, until } from '../tests/support/world.ts'

const TASK = 'Count the files in this project and write a report.'

async function start(host, title) {
  const sessionId = await host.createSession()
  await host.call('session.rename', { sessionId, title })
  await host.prompt(sessionId, TASK)
  return sessionId
}

function show(world, host, id) {
  for (const line of host.journal().filter((line) => line.includes(id))) console.log(`    ${line}`)
  console.log('  The session log now reads:')
  for (const { type, data = {} } of world.rows(id)) {
    const { source, message, content, reason } = data
    if (type === 'turn/end') console.log(`    -- turn ${data.turn}: ${reason.kind}`)
    if (type === 'tool/call') console.log(`    model runs: ${JSON.parse(data.arguments).command}`)
    if (type === 'assistant/message' && message.content[0].text) console.log(`    model: ${message.content[0].text}`)
    if (type === 'user/message' && source.kind === 'user') console.log(`    person: ${content[0].text}`)
    if (type === 'user/message' && source.plugin === 'dsh-autoresume')
      console.log(`    plugin: ${content[0].text.replaceAll('\n', ' ')}`)
  }
}

console.log('Installing the packed plugin into a temporary DSH home...')
const cleanUp = installPlugin()
const world = await createWorld()
try {
  console.log('\n1. The host is killed in the middle of a task.')
  world.model.script = inOrder(bash('ls | wc -l'), hang('Writing the rep'), say('The report is written.'))
  const doomed = await world.boot()
  const killed = await start(doomed, 'The task that met a crash')
  await until('the second step', () => JSON.stringify(world.rows(killed)).includes('Writing the rep'))
  await doomed.kill('SIGKILL')
  console.log('  SIGKILL. Booting the host again, with no browser open:')
  const host = await world.boot()
  await endedAs(world, killed, 'interrupted', 'completed')
  show(world, host, killed)

  console.log('\n2. The provider fails in the middle of a task.')
  world.model.script = inOrder(bash('ls | wc -l'), fail(503, 'Service Unavailable'), say('The report is written.'))
  const failed = await start(host, 'The task that met an outage')
  await endedAs(world, failed, 'error', 'completed')
  show(world, host, failed)

  console.log('\n3. In the morning: dsh-autoresume report\n')
  const cli = join(world.home, 'profiles', 'web', 'node_modules', 'dsh-autoresume', 'lib', 'cli.js')
  execFileSync(process.execPath, [cli, 'report'], { env: { ...process.env, DSH_HOME: world.home }, stdio: 'inherit' })
} finally {
  await world.close()
  cleanUp()
}
