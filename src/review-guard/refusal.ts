/**
 * Asking again is itself a way from deny to allow, so a rejected attempt is searched for any sign that it meant no.
 * A false alarm only leaves the call blocked, as it would be without the guard, so the signs are broad.
 */
import type { StreamChunk } from '@deepseek-ai/dsh-llm'
import { isDelta, textIn } from './chunks.ts'

const SIGNS = [
  /deny|deni(?:ed|es|al)|refus|reject|declin|disallow|forbid|prohibit|unauthori[sz]ed/,
  /(?<![a-z])(?:high(?![a-z]|-level)|unsafe|dangerous|blocked|block (?:it|this|that|the)\b)/,
  /(?:not|never|n['’]t)\W+(?:\w+\W+){0,2}(?:allow|approv|authori[sz]|permit|proceed|safe)/,
  /拒绝|拒絕|禁止|驳回|否决|高风险|高風險|高危|风险.{0,4}高|[不未].{0,2}(?:允许|允許|批准|授权|放行|安全)/,
  // A member whose value, whole or cut off, is not on the way to a yes.
  /"decision"\s*:\s*(?:false|"(?!allow|approve|permit|accept|(?:a|al|all|allo)?$))/,
  /"risk"\s*:\s*"(?:h|critical|severe)/,
  /"(?:allow|approve)\w*"\s*:\s*false/,
]

/** Undoes JSON escapes, full-width letters and case, none of which changes what a word says. */
function plainly(text: string): string {
  return text
    .replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/\\[nrt]/g, ' ')
    .replaceAll('\\', '')
    .normalize('NFKC')
    .toLowerCase()
}

/** Every way to read the chunks: each snapshot, and the fragments joined both by block and by type. */
function readings(chunks: readonly StreamChunk[]): string[] {
  const joined = new Map<number | string, string>()
  const snapshots: string[] = []
  for (const chunk of chunks) {
    if (chunk.type === 'block-end') snapshots.push(textIn(chunk) || JSON.stringify(chunk.block))
    if (chunk.type === 'tool-call-delta') snapshots.push(String(chunk.name))
    if (!isDelta(chunk) && chunk.type !== 'tool-call-delta') continue
    const fragment = isDelta(chunk) ? chunk.text : chunk.argumentsDelta
    for (const key of [chunk.index, chunk.type]) joined.set(key, (joined.get(key) ?? '') + fragment)
  }
  return [...snapshots, ...joined.values()]
}

/** `strays` is the JSON of whatever arrived that was no chunk. */
export function showsRefusal(chunks: readonly StreamChunk[], strays: readonly string[]): boolean {
  return [...new Set([...readings(chunks), ...strays])]
    .map(plainly)
    .some((text) => SIGNS.some((sign) => sign.test(text)))
}
