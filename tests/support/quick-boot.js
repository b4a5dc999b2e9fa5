// Preloaded into the hosts of tests. Node spends a fifth of a boot on finding and compiling the host's modules, with the
// same result each time, so the first host keeps both. What the plugin imports is found as usual.
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { enableCompileCache, registerHooks } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

const cache = process.env.AUTORESUME_BOOT_CACHE
const file = join(cache, 'found.json')
const host = pathToFileURL(realpathSync(new URL('../../.cache/host', import.meta.url))).href
const isFirst = !existsSync(file)
const found = isFirst ? {} : JSON.parse(readFileSync(file, 'utf8'))

enableCompileCache(cache)
registerHooks({
  resolve(specifier, context, next) {
    if (!context.parentURL?.startsWith(host)) return next(specifier, context)
    const key = `${[...context.conditions].includes('import')} ${context.parentURL} ${specifier}`
    const { url, format } = (found[key] ??= next(specifier, context))
    return { url, format, shortCircuit: true }
  },
})

if (isFirst) process.on('exit', () => writeFileSync(file, JSON.stringify(found)))
