/** The services that an address gives away. */

export const FORMAT_NAMES = [
  'json',
  'ntfy',
  'slack',
  'feishu',
  'dingtalk',
  'wecom',
  'discord',
  'telegram',
  'teams',
  'bark',
  'gotify',
  'serverchan',
] as const
export type FormatName = (typeof FORMAT_NAMES)[number]

/** Each matches the host name, the path and the query, written as one. */
const ADDRESSES: [FormatName, RegExp][] = [
  ['ntfy', /^ntfy\.sh\//],
  ['slack', /^hooks\.slack\.com\/services\//],
  ['feishu', /^open\.(feishu\.cn|larksuite\.com)\/open-apis\/bot\/v2\/hook\//],
  ['dingtalk', /^oapi\.dingtalk\.(com|io)\/robot\/send\b/],
  ['wecom', /^qyapi\.weixin\.qq\.com\/cgi-bin\/webhook\/send\b/],
  // With /slack after the token, Discord answers as Slack does.
  ['discord', /^(\w+\.)?discord(app)?\.com\/api\/(v\d+\/)?webhooks\/(?![^?]*\/slack\b)/],
  ['telegram', /^api\.telegram\.org\/bot/],
  ['teams', /^[^/]+\.(logic\.azure|api\.powerplatform)\.com\/([^?]*\/)?workflows\//],
  ['bark', /^api\.day\.app\//],
  ['serverchan', /^(sctapi\.ftqq|[^/]+\.push\.ft07)\.com\//],
  ['gotify', /^[^?]+\/message\?(.*&)?token=/],
]

export function formatAt(url: string | undefined): FormatName | undefined {
  if (url === undefined || !URL.canParse(url)) return undefined
  const { hostname, pathname, search } = new URL(url)
  const written = hostname.replace(/\.$/, '') + pathname + search
  return ADDRESSES.find(([, address]) => address.test(written))?.[0]
}
