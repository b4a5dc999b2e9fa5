// Preloaded into a host. It runs as many of a workflow's agents at a time as the machine has cores, less two.
import { syncBuiltinESMExports } from 'node:module'
import os from 'node:os'

os.availableParallelism = () => Number(process.env.AGENTS_AT_ONCE) + 2
syncBuiltinESMExports()
