import { describe } from 'vitest'
import { noChromium, webUi } from './browser.ts'
import { fallback } from './fallback.cases.ts'
import { looks } from './looks.cases.ts'
import { restart } from './restart.cases.ts'
import { LATER_CLOCK, running } from './running.cases.ts'
import { words } from './strip.cases.ts'

describe.skipIf(noChromium)('the strip', () => {
  const ui = webUi({}, { env: LATER_CLOCK })

  describe("beside the host's goal bar", () => looks(ui))
  describe('the words above the composer', () => words(ui))
  describe('on a fallback model', () => fallback(ui))
  describe('in an open tab, while the host changes under it', () => restart(ui))
  describe('of a job', () => running(ui))
})
