/** Sessions that are not ours to touch, whatever their state. The first rule that fits gives the reason. */
import type { Reason, ReasonCode } from './reasons.ts'
import type { Situation } from './situation.ts'

/** Our own record decides. Without one, a prompt that came through no web client is the sign. */
export function isDrivenElsewhere({ history: { person }, note: { ran }, host }: Situation): boolean {
  if (!ran || (person?.headless && person.turn > ran.turn)) return person?.headless === true
  return ran.profile !== host.profile
}

type Rule = [ReasonCode, (situation: Situation) => boolean]

/** Not even a person's own wish gets past these. */
const OFF_LIMITS: Rule[] = [
  ['subagent', ({ history }) => history.header.subagent],
  ['archived', ({ access }) => access.archived === true],
  ['loaded-elsewhere', ({ access }) => access.elsewhere === 'loaded'],
]

/** These keep us from loading the session at all. */
const NOT_SERVED: Rule[] = [
  ...OFF_LIMITS,
  ['not-target', ({ history, settings }) => (settings.targetSessionId ?? history.header.id) !== history.header.id],
  ['other-profile', isDrivenElsewhere],
  ['written-elsewhere', ({ access }) => access.elsewhere === 'written'],
  ['not-watching', ({ access }) => access.unwatched === true],
  ['grace-over', ({ now, host, settings }) => now > host.readyAt + settings.bootGraceMs],
]

function firstFit(rules: Rule[], situation: Situation): Reason | undefined {
  const [code] = rules.find(([, fits]) => fits(situation)) ?? []
  return code && { code }
}

export const whyOffLimits = (situation: Situation): Reason | undefined => firstFit(OFF_LIMITS, situation)

export const whyNotServed = (situation: Situation): Reason | undefined => firstFit(NOT_SERVED, situation)

export const isTurnedOff = ({ history, settings }: Situation): boolean => !!history.off || !settings.enabled

export function whyLeftAlone(situation: Situation): Reason | undefined {
  const {
    settings,
    access: { movedOnTo },
  } = situation
  if (isTurnedOff(situation)) return { code: settings.enabled ? 'off' : 'disabled' }
  return whyNotServed(situation) ?? (movedOnTo ? { code: 'moved-on', detail: movedOnTo } : undefined)
}
