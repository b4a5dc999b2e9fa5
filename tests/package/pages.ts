// The manual and both READMEs, parsed as Markdown.
import { globSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { parsers } from 'prettier/plugins/markdown'
import { ROOT } from '../support/install-plugin.ts'

export const PAGES = globSync(['README*.md', 'docs/**/*.md'], { cwd: ROOT }).sort()

const flattened = (node) => [node, ...(node.children ?? []).flatMap(flattened)]

const parsed = new Map()

export async function nodesOf(page) {
  const file = resolve(ROOT, page)
  if (!parsed.has(file)) parsed.set(file, flattened(await parsers.markdown.parse(readFileSync(file, 'utf8'))))
  return parsed.get(file)
}

export const textOf = (node) =>
  flattened(node)
    .map(({ value = '' }) => value)
    .join('')

/** Every code block in one of these languages. */
export async function samplesIn(...languages) {
  const samples = []
  for (const page of PAGES) {
    for (const { type, lang, value, position } of await nodesOf(page)) {
      if (type === 'code' && languages.includes(lang))
        samples.push({ where: `${page}:${position.start.line}`, language: lang, code: value })
    }
  }
  if (samples.length === 0) throw new Error(`The manual has no sample in ${languages.join(' or ')}`)
  return samples
}
