import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { expect, it } from 'vitest'
import { ROOT } from '../support/install-plugin.ts'
import { nodesOf, PAGES, textOf } from './pages.ts'

/** As GitHub makes them: punctuation goes, and a heading that comes again gets a number. */
async function anchorsOf(file) {
  const slugs = (await nodesOf(file))
    .filter(({ type }) => type === 'heading')
    .map((heading) => textOf(heading).toLowerCase())
    .map((text) => text.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'))
  return slugs.map((slug, place) => {
    const earlier = slugs.slice(0, place).filter((other) => other === slug).length
    return earlier ? `${slug}-${earlier}` : slug
  })
}

const targetsOf = ({ type, url, value }) =>
  type === 'html' ? [...value.matchAll(/(?:href|src|srcset)="([^"]+)"/g)].map(([, target]) => target) : (url ?? [])

async function resolves(link, page) {
  const [path, anchor] = decodeURI(link).split('#')
  const file = path ? resolve(ROOT, dirname(page), path) : resolve(ROOT, page)
  return existsSync(file) && (anchor === undefined || (await anchorsOf(file)).includes(anchor))
}

it.each(PAGES)('every relative link in %s leads to a file, and to a heading if it names one', async (page) => {
  const links = (await nodesOf(page)).flatMap(targetsOf).filter((link) => !URL.canParse(link))
  const broken = []
  for (const link of new Set(links)) if (!(await resolves(link, page))) broken.push(link)
  expect(broken).toEqual([])
})
