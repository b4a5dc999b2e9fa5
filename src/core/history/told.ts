/** The sentences that name lost subagents. The log keeps them, which is how we know whom the model has heard of. */

const OPENING = 'A restart cut off these subagents, and they are no longer running: '
const CLOSING = '. Decide for each whether to message it, start it again or do without it.'
const END_OPENING = 'A restart lost the notice of subagent '
const LISTS = new RegExp(`^(?:${OPENING}|${END_OPENING})(.*?)(?:\\. Decide|, which)`)
const QUOTED = /"(?:[^"\\]|\\.)*" /g

/** The fold reads our own sentences back, so others' words stay on one line and within quotes. */
export const quoted = (text: string): string => JSON.stringify(text.replace(/[\u2028\u2029]/g, '\n'))

export const named = (id: string, name: string | undefined): string => (name ? `${quoted(name)} (${id})` : id)

export const tellOf = (children: { id: string; description?: string }[]): string =>
  OPENING + children.map(({ id, description }) => named(id, description)).join(', ') + CLOSING

export const tellOfEnd = (id: string, name: string | undefined, finished: boolean): string =>
  `${END_OPENING}${named(id, name)}, which ${finished ? 'has finished' : 'did not finish'}.`

function idsIn(line: string): string[] {
  const [, list = ''] = LISTS.exec(line.replace(QUOTED, '')) ?? []
  return list.match(/[^\s,()]+/g) ?? []
}

export const toldOf = (text = ''): string[] => text.split('\n').flatMap(idsIn)
