import { describe } from 'vitest'
import { noChromium, webUi } from './browser.ts'
import { damagedCard } from './damaged-card.cases.ts'
import { saving } from './settings-saving.cases.ts'
import { settings } from './settings.cases.ts'

describe.skipIf(noChromium)('the settings card', () => {
  const ui = webUi()

  describe('when it is damaged', () => damagedCard(ui))
  describe('in use', () => settings(ui))
  describe('when it is saved', () => saving(ui))
})
