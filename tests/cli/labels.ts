// The labelled logs, each set as a map from a log's path to its state.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { listLogs } from '../../src/log/layout.ts'
import { FIXTURES, SHARED, tableRows } from '../log/support.ts'

export const fixtureLabels = () =>
  Object.fromEntries(tableRows(join(FIXTURES, 'expected.tsv')).map(([path, state]) => [join(FIXTURES, path), state]))

const sharedLog = (set, name) => listLogs(join(SHARED, 'logs', set, name))[0].path

export const sharedLabels = () =>
  Object.fromEntries(
    ['v0', 'upstream-v0', 'upstream-v3', 'upstream-v4'].flatMap((set) =>
      tableRows(join(SHARED, 'logs', set, 'expected.tsv')).map(([name, state]) => [sharedLog(set, name), state]),
    ),
  )

/** A log's first lines are an earlier state of it. Those of format 0 are in a table, and the later ones in prose. */
export function sharedPrefixLabels(save) {
  const readme = readFileSync(join(SHARED, 'logs', 'upstream-v0', 'README.md'), 'utf8')
  const prefixes = [
    ...[...readme.matchAll(/^\| (\S+) \| (\d+) \| (\S+) \|/gm)].map(([, ...cells]) => ['upstream-v0', ...cells]),
    ['upstream-v3', 'semantic-checkpoint', 7, 'interrupted'],
    ['upstream-v3', 'semantic-checkpoint', 11, 'interrupted'],
    ['upstream-v3', 'semantic-checkpoint', 15, 'pending-input'],
    ['upstream-v4', 'cancel-tool-calls', 15, 'interrupted'],
    ['upstream-v4', 'cancel-tool-calls', 16, 'interrupted'],
    ['upstream-v4', 'cancel-tool-calls', 5, 'pending-input'],
  ]
  return Object.fromEntries(
    prefixes.map(([set, name, count, state]) => {
      const lines = readFileSync(sharedLog(set, name), 'utf8').split(/(?<=\n)/)
      return [save(`${set}-${name}-${count}.jsonl`, lines.slice(0, count).join('')), state]
    }),
  )
}

export const statesByPath = (rows) => Object.fromEntries(rows.map(({ path, state }) => [path, state]))
