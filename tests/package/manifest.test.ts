import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import semver from 'semver'
import { describe, expect, it } from 'vitest'
import { parse } from 'yaml'
import { ROOT } from '../support/install-plugin.ts'

const read = (file) => readFileSync(join(ROOT, file), 'utf8')
const manifest = JSON.parse(read('package.json'))
const hostRanges = [manifest.engines.dsh, manifest.peerDependencies['@deepseek-ai/dsh-agent']]

describe.each(hostRanges)('a host range', (range) => {
  const lines = ['0.1.0', '0.1.5', '0.1.7', '0.2.0', '0.2.1', '0.2.2', '0.2.3']

  it('admits every line that users run, prereleases too', () => {
    const versions = [...lines.flatMap((line) => [line, `${line}-alpha.1`, `${line}-rc.8`]), '0.1.6', '0.2.9']
    expect(versions.filter((version) => !semver.satisfies(version, range))).toEqual([])
  })

  it('admits nothing from 0.3 on, or before 0.1', () => {
    const versions = ['0.0.9', '0.3.0-0', '0.3.0-rc.1', '0.3.0', '1.0.0']
    expect(versions.filter((version) => semver.satisfies(version, range))).toEqual([])
  })
})

it('has optional peers only, and no install script', () => {
  const peers = Object.keys(manifest.peerDependencies)
  expect(peers.filter((peer) => !manifest.peerDependenciesMeta[peer].optional)).toEqual([])
  expect(manifest.peerDependencies['@deepseek-ai/cordis']).toBe('>=4.0.1')
  expect(Object.keys(manifest.dependencies).filter((name) => name.startsWith('@deepseek-ai/'))).toEqual([])
  expect(Object.keys(manifest.scripts).filter((name) => /^(prepare|(pre|post)?install)$/.test(name))).toEqual([])
})

it('mounts the plugin first, and ships the review guard disabled', () => {
  expect(parse(read('cordis.patch.yml'))[0].insert).toEqual([
    { id: 'dsh-autoresume', name: 'dsh-autoresume' },
    { id: 'dsh-autoresume-review-guard', name: 'dsh-autoresume/review-guard', disabled: true },
  ])
})
