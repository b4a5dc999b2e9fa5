// A program and a config that were written for release 1.0.0. program.host.test.ts runs them.
import { describe, expect, it } from 'vitest'
import { CONFIG, GUARD_CONFIG } from '../../fixtures/release-1.0.0/program.ts'
import { settingsSchema } from '../../src/core/settings.ts'
import { configSchema } from '../../src/review-guard/config.ts'
import { parseLeniently } from '../../src/setup/diagnosis/mistake-line.ts'
import { typeCheck } from '../package/type-check.ts'
import { PROGRAM, recorded } from './release.ts'

it('a program written against 1.0.0 compiles', () => {
  expect(typeCheck([PROGRAM])).toEqual({ status: 0, errors: '' })
})

const { plugin, guard } = recorded('defaults')
/** The one default that has changed, as CHANGELOG.md says: unset, a queued message holds work only for a while. */
delete plugin.skipWhenInputPending

describe.each([
  ['the plugin', settingsSchema, CONFIG, plugin],
  ['the review guard', configSchema, GUARD_CONFIG, guard],
])('each key that %s had in 1.0.0', (_, schema, config, defaults) => {
  it('takes the value that it is given', () => {
    expect(Object.keys(config)).toEqual(expect.arrayContaining(Object.keys(defaults)))
    expect(parseLeniently(schema, config)).toMatchObject({ value: config, problems: [] })
  })

  it('has the same default', () => {
    expect(parseLeniently(schema, {}).value).toMatchObject(defaults)
  })
})
