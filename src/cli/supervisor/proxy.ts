/** An early host leaves a proxy to Node, which uses one only when it is told to. */
import { type Dsh, handlesProxies, isWithin } from '../dsh/versions.ts'

const NODES_WITH_SWITCH = '^22.21 || >=24'
/** Later hosts go round the proxy for these too. A local model or notifier cannot be reached through it. */
const THIS_MACHINE = 'localhost,127.0.0.1,[::1]'

export interface Proxying {
  added: Record<string, string>
  warning?: string
}

export function proxying(env: NodeJS.ProcessEnv, dsh: Dsh, nodeVersion: string): Proxying {
  const addresses = ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'].flatMap((name) => env[name] || [])
  if (addresses.length === 0 || handlesProxies(dsh) || env.NODE_USE_ENV_PROXY) return { added: {} }
  // With the switch on, an address of any other kind ends Node as it starts.
  const areUsable = addresses.every((address) => /^https?:\/\//.test(address) && URL.canParse(address))
  if (!areUsable || !isWithin(nodeVersion, NODES_WITH_SWITCH)) {
    const needs = areUsable ? 'Node 22.21 or later' : 'HTTP_PROXY and HTTPS_PROXY to begin with http:// or https://'
    return { added: {}, warning: `DSH will not use your proxy: version ${dsh.version} needs ${needs} for that.` }
  }
  const bypass = env.no_proxy ? 'no_proxy' : 'NO_PROXY'
  const direct = env[bypass] === '*' ? '*' : [env[bypass], THIS_MACHINE].filter(Boolean).join(',')
  return {
    added: { NODE_USE_ENV_PROXY: '1', [bypass]: direct },
    warning:
      "DSH will send its requests through this shell's proxy, except those to this machine. " +
      'If it should not, export NODE_USE_ENV_PROXY=0 and make the file again.',
  }
}
