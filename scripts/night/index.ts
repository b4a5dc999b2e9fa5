// Twelve jobs in the real host, each stopped in another way, with the plugin and without. It needs no API key.
import installPlugin from '../../tests/support/install-plugin.ts'
import { playNight, SHORTENED } from './play.ts'

const seconds = (ms) => `${Math.round(ms / 1000)} s`

console.error('Installing the packed plugin into a temporary DSH home...')
const cleanUp = installPlugin()
try {
  console.error('The night with the plugin, about a minute...')
  const { rows, lengths, hostOutput } = await playNight({ installed: true })
  const missed = rows.filter(({ meetsGoal }) => !meetsGoal).map(({ stop, outcome }) => `${stop}: ${outcome}`)
  if (missed.length > 0) throw new Error(`The goal is missed.\n${missed.join('\n')}\n\n${hostOutput}`)
  console.error('The same night without it...\n')
  const bare = await playNight({ installed: false, lengths })

  console.log('| What happens | Without the plugin | With it |\n|---|---|---|')
  rows.forEach(({ stop, outcome }, index) => console.log(`| ${stop} | ${bare.rows[index].outcome} | ${outcome} |`))
  console.log(`
Each night ran for ${seconds(lengths.beforeKill)} before the kill and ${seconds(lengths.afterBoot)} after the next boot, with DSH's own retries on.
One wait is shortened: ${SHORTENED.key}, from ${SHORTENED.from} to ${SHORTENED.to}.`)
} finally {
  cleanUp()
}
