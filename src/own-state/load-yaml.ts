import { createRequire } from 'node:module'
import type * as Yaml from 'yaml'

/** It is seventy files, which no start should wait for. It throws where the package has been taken away. */
export const loadYaml = (): typeof Yaml => createRequire(import.meta.url)('yaml') as typeof Yaml
