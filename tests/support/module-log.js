// For `node --import`: appends to $MODULE_LOG the URL of each module that is loaded.
import { appendFileSync } from 'node:fs'
import { registerHooks } from 'node:module'

registerHooks({
  resolve(specifier, context, next) {
    const found = next(specifier, context)
    appendFileSync(process.env.MODULE_LOG, `${found.url}\n`)
    return found
  },
})
