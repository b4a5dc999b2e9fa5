/** `!!js` values, which only the host can evaluate. */
import { Type } from 'js-yaml'

/** No setting takes this shape, so a key that has it is named as one that cannot be read. The code is not kept. */
export class Expression {
  readonly '!!js' = 'only DSH can evaluate this'
}

export const expressionType = new Type('tag:yaml.org,2002:js', {
  kind: 'scalar',
  resolve: (data) => typeof data === 'string',
  construct: () => new Expression(),
})

/** `seen` is there because a YAML alias can make a value contain itself. */
export function holdsExpression(value: unknown, seen = new Set<unknown>()): boolean {
  if (value instanceof Expression) return true
  if (typeof value !== 'object' || value === null || seen.has(value)) return false
  seen.add(value)
  return Object.values(value).some((inner) => holdsExpression(inner, seen))
}
