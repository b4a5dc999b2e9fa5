/** Which of the shell's variables go into the file. Only what is known to hold no secret does. */

/** DSH refuses most of these in a `.env`, so the supervisor is the only place for them. */
const PLAIN = new RegExp(
  '^(DSH_(TELEMETRY_(DISABLED|MODE)|(PERMISSION|TOOLS)_MODE|AGENTS_HOME|WEB_(FETCH|SEARCH)_PROVIDER)' +
    '|NO_PROXY|NODE_USE_ENV_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|LANG|LC_ALL|TZ)$',
  'i',
)
const ADDRESS = /^(DEEPSEEK_(SEARCH_)?BASE_URL|DSH_TELEMETRY_OTLP_URL|(HTTPS?|ALL)_PROXY)$/i

/** The host sets these for the commands that it runs, and we may be one of them. DSH_HOME is always written. */
const NOT_SETTINGS = /^DSH_(HOME|SHELL|(PTY_)?SESSION_\w+|WEB_(URL|MODE))$/

/** No user, no query, and only well-known words in the path, where some gateways keep their token. */
const BARE_ADDRESS =
  /^(\w+:\/\/)?([\w.-]+|\[[\da-f:]+\])(:\d+)?(\/(v\d+|api|beta|openai|anthropic|deepseek|logs))*\/?$/i

const HEAP_SIZE = /^--max[-_]old[-_]space[-_]size=\d+$/

const matters = (name: string): boolean =>
  PLAIN.test(name) || ADDRESS.test(name) || name === 'NODE_OPTIONS' || (/^DSH_/.test(name) && !NOT_SETTINGS.test(name))

const isSafe = (name: string, value: string): boolean =>
  PLAIN.test(name) ||
  (ADDRESS.test(name) && BARE_ADDRESS.test(value)) ||
  (name === 'NODE_OPTIONS' && HEAP_SIZE.test(value.trim()))

export interface Variables {
  carried: Record<string, string>
  /** The names of those that DSH would miss, and that may hold a secret. */
  withheld: string[]
}

export function sortVariables(env: NodeJS.ProcessEnv): Variables {
  const sorted: Variables = { carried: {}, withheld: [] }
  for (const name of Object.keys(env).filter(matters).sort()) {
    const value = env[name]
    if (value && isSafe(name, value)) sorted.carried[name] = value
    else if (value) sorted.withheld.push(name)
  }
  return sorted
}
