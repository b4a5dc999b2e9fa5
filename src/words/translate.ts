export const LANGUAGES = ['en', 'zh'] as const

export type Language = (typeof LANGUAGES)[number]

export type Translator<Key extends string> = (key: Key, values?: Record<string, string | number>) => string

/** It fills in `{name}` as the host's page does, so that both can use the same words. */
export function translator<Key extends string>(words: Record<Key, string>): Translator<Key> {
  return (key, values = {}) => words[key].replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole))
}
