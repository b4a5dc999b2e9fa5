// What can become of a card that has resuming off, the patch's fallback removed, and a notifier.
export const CARD = 'dsh-autoresume/cards/web.json'

export const cardWith = (url) => ({
  enabled: false,
  promptText: 'From the card.',
  'fallback.models': [],
  notifier: { url, format: 'json' },
})

export const textOf = (card) => `${JSON.stringify({ version: 1, ...card })}\n`

/** Each gives the files in place of the card's, from its text. */
export const DAMAGE = {
  'its last bytes cut off': (text) => ({ [CARD]: text.slice(0, -8) }),
  "a newer release's version": (text) => ({ [CARD]: text.replace('"version":1', '"version":2') }),
  'an unknown notifier format': (text) => ({ [CARD]: text.replace('"json"', '"pigeon"') }),
  'no bytes at all': () => ({ [CARD]: '' }),
  'one bad value': (text) => ({ [CARD]: text.replace('false', '"never"') }),
  'only the file that release 1.5 set aside': (text) => ({ [`${CARD}.damaged`]: text.slice(0, -8) }),
}

export const asWindowsSavesIt = (text) =>
  `\uFEFF${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}\r\n`
