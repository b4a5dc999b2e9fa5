// Twelve jobs in the real host, each stopped in another way, with the plugin and without. It needs no API key.
import installPlugin from '../../tests/support/install-plugin.ts'
import { HOST_IDLE_SECONDS, playNight, SHORTENED } from './play.ts'

const seconds = (ms) => `${Math.round(ms / 1000)} s`

console.error('Installing the packed plugin into a temporary DSH home...')
const cleanUp = installPlugin()
try {
  console.error('The night with the plugin, about a minute...')
  const { rows, lengths, hostOutput } = await playNight({ installed: true })
  console.error('The same night without it...\n')
  const bare = await playNight({ installed: false, lengths })

  console.log('| What happens | Without the plugin | With it |\n|---|---|---|')
  rows.forEach(({ stop, outcome }, index) => console.log(`| ${stop} | ${bare.rows[index].outcome} | ${outcome} |`))
  const shortened = Object.entries(SHORTENED).map(([key, { from, to }]) => `${key} from ${from} to ${to}`)
  console.log(`
Each night ran for ${seconds(lengths.beforeKill)} before the kill and ${seconds(lengths.afterBoot)} after the next boot, with DSH's own retries on.
Shortened in the plugin: ${shortened.join(', ')}.
Shortened in DSH, in both nights: streamIdleTimeoutMs from 5 min to ${HOST_IDLE_SECONDS} s.`)

  const missed = rows.filter(({ meetsGoal }) => !meetsGoal)
  if (missed.length > 0) {
    console.error(`\n${hostOutput}\nThe goal is missed: ${missed.map(({ stop }) => stop).join('; ')}.`)
    process.exitCode = 1
  }
} finally {
  cleanUp()
}
