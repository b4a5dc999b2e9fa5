import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { FIXTURES, scratch, SHARED, skipWithoutShared, tableRows } from '../log/support.ts'
import { fixtureLabels, sharedLabels, sharedPrefixLabels, statesByPath } from './labels.ts'
import { runCli, SYSTEM_NODE, testCli } from './run.ts'

const cli = await testCli()
const { folder, save } = scratch()
const scan = (paths, node) => statesByPath(runCli(cli, folder, ['scan', '--json', ...paths], node).json())

describe.each([
  ["the system's Node", SYSTEM_NODE],
  ["the host's Node", process.execPath],
])('on %s, scan gives the labelled state of', (_, node) => {
  test('every fixture', () => expect(scan([FIXTURES], node)).toEqual(fixtureLabels()))

  test('every shared log', (context) => {
    skipWithoutShared(context)
    expect(scan([join(SHARED, 'logs')], node)).toEqual(sharedLabels())
  })

  test('every shared prefix', (context) => {
    skipWithoutShared(context)
    const labels = sharedPrefixLabels(save)
    expect(Object.keys(labels)).toHaveLength(19)
    expect(scan(Object.keys(labels), node)).toEqual(labels)
  })
})

test.for([0, 3, 4])('scan gives the labelled states of a shared store of format %i', (format, context) => {
  skipWithoutShared(context)
  const root = join(folder, `store-${format}`)
  const events = format === 0 ? '60000' : '6000'
  execFileSync(process.execPath, [join(SHARED, 'make-store.mjs'), root, '120', events, `--format=${format}`])
  const labels = tableRows(join(root, 'expected.tsv')).map(([, state, , , path]) => ({ path: join(root, path), state }))
  for (const node of [SYSTEM_NODE, process.execPath]) expect(scan([root], node)).toEqual(statesByPath(labels))
})
