/** The sentence that names cut-off subagents. The log keeps it, which is how we know whom the model has heard of. */

const OPENING = 'A restart cut off these subagents, and they are no longer running: '
const CLOSING = '. Decide for each whether to message it, start it again or do without it.'

export const tellOf = (ids: string[]): string => OPENING + ids.join(', ') + CLOSING

export const toldOf = (text = ''): string[] => text.split(OPENING)[1]?.split(CLOSING)[0]?.split(', ') ?? []
