/** Whether the settings card's file was understood. One that was has no line. */
import { describeTrouble } from '../../config/card-fault.ts'
import { SAY } from '../../words/server.ts'
import type { InForce } from './in-force.ts'
import { failure, type Verdict } from './verdict.ts'

export const checkCard = ({ trouble }: InForce): Verdict[] =>
  trouble ? [failure(...describeTrouble(SAY.en, trouble))] : []
