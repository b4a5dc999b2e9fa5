/** How the host's versions differ, for the command line. All but 0.1.0 were read, not run. */
import satisfies from 'semver/functions/satisfies.js'

export interface Dsh {
  /** A supervisor starts this script with Node, since `dsh` itself takes whichever Node it finds. */
  entry: string
  version: string
  /** The versions of Node that it runs on, as a range. */
  nodes: string
}

/** For a host whose manifest names none. */
export const EARLY_NODES = '^22.19 || >=24'

/** As the host's own gate reads a range. What is not valid fits nothing. */
export const isWithin = (version: string, range: string): boolean =>
  satisfies(version, range, { includePrerelease: true })

const from =
  (first: string) =>
  ({ version }: Dsh): boolean =>
    isWithin(version, `>=${first}-0`)

/** It sends every request through the proxy itself, and takes one from its home's `.env`. */
export const handlesProxies = from('0.1.5')

/** It starts without a plugin that is missing, or that was made for other versions. */
export const skipsPlugins = from('0.1.7')

/** It starts with a key outside `refs:` in the credentials file. */
export const ignoresStrayKeys = from('0.2.3')
