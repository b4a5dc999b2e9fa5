import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { journalFile } from '../../src/runtime/journal-file.ts'
import { removeFolder, scratchFolder } from '../support/install-plugin.ts'

function folder() {
  const root = scratchFolder()
  onTestFinished(() => removeFolder(root))
  return join(root, 'own')
}

it('keeps the newest lines, with their times, in two bounded files', () => {
  const own = folder()
  const write = journalFile(own, expect.unreachable, 1000)
  for (let line = 0; line < 200; line++) write(`line ${line}`)
  const files = ['journal.old.log', 'journal.log']
  expect(readdirSync(own).sort()).toEqual(files.toSorted())
  expect(files.filter((name) => statSync(join(own, name)).size > 1100)).toEqual([])
  const lines = files.flatMap((name) => readFileSync(join(own, name), 'utf8').trimEnd().split('\n'))
  const numbers = lines.map((line) => Number(/^\d{4}-\d\d-\d\dT\S+ line (\d+)$/.exec(line)[1]))
  expect(numbers).toEqual(numbers.map((_, place) => 200 - numbers.length + place))
})

it('complains once while it cannot write, and then goes on', () => {
  const own = folder()
  const complaints = []
  const write = journalFile(own, (error) => complaints.push(error))
  writeFileSync(own, 'in the way')
  for (const line of ['one', 'two']) write(line)
  rmSync(own)
  write('three')
  expect([complaints.length, readFileSync(join(own, 'journal.log'), 'utf8')]).toEqual([
    1,
    expect.stringMatching(/^\S+ three\n$/),
  ])
})
