/** Where in a YAML file something was written. A message gives the line, since it may not quote what stands there. */
import { loadYaml } from '../../own-state/load-yaml.ts'
import type { YamlFile } from '../yaml-file.ts'

type Step = string | number

interface Lines {
  own?: number
  ofKeys: Map<string, number | undefined>
}

type Child = [key: string, start: unknown, node: unknown]

const inside = (holder: unknown, step: Step): unknown => (holder as Record<Step, unknown>)[step]

function childrenOf(node: unknown): Child[] {
  const { isMap, isScalar, isSeq } = loadYaml()
  if (isSeq(node)) return node.items.map((item, place) => [String(place), item, item])
  return isMap(node) ? node.items.map(({ key, value }) => [String(isScalar(key) ? key.value : key), key, value]) : []
}

/** An alias is the same object as its anchor, and so gets that one's lines. */
function linesOf(text: string, parsed: unknown): Map<unknown, Lines> {
  const { isMap, isNode, isSeq, LineCounter, parseDocument } = loadYaml()
  const lineCounter = new LineCounter()
  // The host's parser also ends a line at a CR alone.
  const { contents } = parseDocument(text.replace(/\r\n?/g, '\n'), {
    lineCounter,
    uniqueKeys: false,
    prettyErrors: false,
  })
  const lineOf = (node: unknown): number | undefined =>
    isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : undefined
  const lines = new Map<unknown, Lines>()
  const pairs: [value: unknown, node: unknown][] = [[parsed, contents]]
  for (const [value, node] of pairs) {
    if (typeof value !== 'object' || value === null || !(isMap(node) || isSeq(node))) continue
    const children = childrenOf(node)
    lines.set(value, { own: lineOf(node), ofKeys: new Map(children.map(([key, start]) => [key, lineOf(start)])) })
    for (const [key, , child] of children) pairs.push([inside(value, key), child])
  }
  return lines
}

/** A text is parsed again only once a line is asked for, which a file with no mistake never needs. */
const known = new WeakMap<YamlFile, Map<unknown, Lines>>()

/** The line of what `steps` lead to from `holder`, a map or list of the parsed file. A step to nothing is passed over. */
export function locate(read: YamlFile, holder: unknown, ...steps: Step[]): number | undefined {
  const lines = known.get(read) ?? linesOf(read.text ?? '', read.value)
  known.set(read, lines)
  let [value, line] = [holder, lines.get(holder)?.own]
  for (const step of steps) {
    const found = lines.get(value)?.ofKeys.get(String(step))
    if (found) [value, line] = [inside(value, step), found]
  }
  return line
}
