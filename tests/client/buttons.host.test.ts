import { describe } from 'vitest'
import { noChromium, webUi } from './browser.ts'
import { checks } from './checks.cases.ts'
import { controls } from './controls.cases.ts'
import { laterHosts } from './later-hosts.cases.ts'
import { pointer } from './pointer.cases.ts'

describe.skipIf(noChromium)('the buttons', () => {
  const ui = webUi({ retryDelayMs: 200_000 })

  describe('beside the composer and in the strip', () => controls(ui))
  describe('a control that goes', () => pointer(ui))
  describe('before a button runs its command', () => checks(ui))
  describe('on a host with a Continue button of its own', () => laterHosts(ui))
})
