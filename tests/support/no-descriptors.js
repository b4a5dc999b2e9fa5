// While the file `flag` exists, whatever the plugin opens or lists fails with EMFILE.
// Really taking every descriptor ends the host, whose watcher of patch files does not survive that.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'

const calledByPlugin = () => /node_modules[\\/]dsh-autoresume[\\/]/.test(new Error().stack)

export function apply(_, { flag }) {
  for (const name of ['openSync', 'readFileSync', 'readdirSync']) {
    const call = fs[name]
    fs[name] = (path, ...rest) => {
      const isCode = String(path).includes('node_modules')
      if (isCode || !calledByPlugin() || !fs.existsSync(flag)) return call(path, ...rest)
      throw Object.assign(new Error('EMFILE: too many open files'), { code: 'EMFILE', syscall: 'open' })
    }
  }
  syncBuiltinESMExports()
}
