import type { FormatName } from '../../config/notify-services.ts'
import { dingtalk, discord, feishu, slack, teams, telegram, wecom } from './chat-formats.ts'
import { bearer, type Format } from './format.ts'
import { asJson } from './message.ts'
import { bark, gotify, ntfy, serverchan } from './push-formats.ts'

const json: Format = {
  gapMs: 0,
  post: (message, { secret }) => ({ body: asJson(message), headers: bearer(secret) }),
}

export const FORMATS: Record<FormatName, Format> = {
  json,
  ntfy,
  slack,
  feishu,
  dingtalk,
  wecom,
  discord,
  telegram,
  teams,
  bark,
  gotify,
  serverchan,
}
