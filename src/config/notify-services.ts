/** The services that an address gives away. */

export const FORMAT_NAMES = ['json', 'ntfy', 'slack', 'feishu', 'dingtalk', 'wecom'] as const
export type FormatName = (typeof FORMAT_NAMES)[number]

export interface Service {
  name: string
  /** Matches the host name, the path and the query, written as one. */
  address: RegExp
  /** Without one, nothing is sent to the service, unless it `isWorthTrying`. */
  format?: FormatName
  /** Some addresses like this do take `json`, and the others refuse it in their answer. */
  isWorthTrying?: true
}

const SERVICES: Service[] = [
  { name: 'ntfy', address: /^ntfy\.sh\//, format: 'ntfy' },
  { name: 'Slack', address: /^hooks\.slack\.com\/services\//, format: 'slack' },
  { name: 'Feishu', address: /^open\.(feishu\.cn|larksuite\.com)\/open-apis\/bot\/v2\/hook\//, format: 'feishu' },
  { name: 'DingTalk', address: /^oapi\.dingtalk\.(com|io)\/robot\/send\b/, format: 'dingtalk' },
  { name: 'WeCom', address: /^qyapi\.weixin\.qq\.com\/cgi-bin\/webhook\/send\b/, format: 'wecom' },
  { name: 'Teams', address: /^[^/]+\.(logic\.azure|api\.powerplatform)\.com\/([^?]*\/)?workflows\// },
  { name: 'Bark', address: /^api\.day\.app\// },
  // With /slack after the token, Discord answers as Slack does.
  { name: 'Discord', address: /^(\w+\.)?discord(app)?\.com\/api\/(v\d+\/)?webhooks\/(?![^?]*\/slack\b)/ },
  { name: 'Telegram', address: /^api\.telegram\.org\/bot/, isWorthTrying: true },
  { name: 'ServerChan', address: /^(sctapi\.ftqq|[^/]+\.push\.ft07)\.com\//, isWorthTrying: true },
  { name: 'Gotify', address: /^[^?]+\/message\?(.*&)?token=/, isWorthTrying: true },
]

export function serviceAt(url: string | undefined): Service | undefined {
  if (url === undefined || !URL.canParse(url)) return undefined
  const { hostname, pathname, search } = new URL(url)
  const written = hostname.replace(/\.$/, '') + pathname + search
  return SERVICES.find(({ address }) => address.test(written))
}
