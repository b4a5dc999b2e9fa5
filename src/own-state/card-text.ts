/** What the text of a settings card's file still says, however it was damaged. */
import type * as Yaml from 'yaml'
import { type Card, cardSchema, STORED_KEYS } from '../config/card.ts'
import type { CardFault } from '../config/card-fault.ts'
import { isRecord } from '../config/sift.ts'
import { loadYaml } from './load-yaml.ts'
import { STATE_VERSION } from './records.ts'

export interface CardReading {
  card: Card
  /** Missing where all of it was understood. */
  cause?: CardFault['cause']
  unknown: (keyof Card)[]
}

/** More than a card within its limits takes. */
const SALVAGED_CHARACTERS = 100_000
const ADDRESS = /"url"\s*:\s*"[^"]*"/

function objectIn(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return isRecord(value) ? value : undefined
  } catch {
    return undefined
  }
}

/** Only a damaged card needs it, and at once. Without it no key is known, which only holds more off. */
function yamlIfThere(): typeof Yaml | undefined {
  try {
    return loadYaml()
  } catch {
    return undefined
  }
}

/** JSON is YAML, whose parser goes on after an error. It only finds the members: each must be whole JSON by itself. */
function salvage(text: string): Record<string, unknown> {
  const yaml = yamlIfThere()
  if (!yaml) return {}
  const { isMap, isNode, parseDocument } = yaml
  const { contents } = parseDocument(text.slice(0, SALVAGED_CHARACTERS), { uniqueKeys: false, prettyErrors: false })
  const members = (isMap(contents) ? contents.items : []).flatMap(({ key, value }) =>
    isNode(key) && isNode(value) ? Object.entries(objectIn(`{${text.slice(key.range[0], value.range[1])}}`) ?? {}) : [],
  )
  return Object.fromEntries(members)
}

/** A key that is absent is known to be unset only where nothing else in the file could stand for it. */
export function readCardText(text: string): CardReading {
  const whole = objectIn(text)
  const { version, ...members } = whole ?? salvage(text)
  const readable = STORED_KEYS.filter((key) => key in members && cardSchema.shape[key].safeParse(members[key]).success)
  const card = cardSchema.parse(Object.fromEntries(readable.map((key) => [key, members[key]])))
  const isComplete =
    !!whole && version === STATE_VERSION && Object.keys(members).every((key) => STORED_KEYS.includes(key as keyof Card))
  const unknown = STORED_KEYS.filter((key) => !readable.includes(key) && (key in members || !isComplete))
  if (isComplete && unknown.length === 0) return { card, unknown }
  return { card, unknown, cause: typeof version === 'number' && version > STATE_VERSION ? 'newer' : 'damaged' }
}

/** Whether the text shows that this is no longer the notifier's address: it is whole, or has an address, and lacks it. */
export const hasDropped = (text: string, url: string): boolean =>
  !text.includes(JSON.stringify(url)) && (!!objectIn(text) || ADDRESS.test(text))
