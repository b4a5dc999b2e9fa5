/** How a job ended and what it took, in the words that the panel, `report` and a notification share. */
import type { JobSummary } from '../core/job/summary.ts'
import type { JobEnding } from '../core/reasons.ts'
import type { SharedKey } from './en.ts'
import { duration } from './times.ts'
import type { Translator } from './translate.ts'

export const jobEn = {
  'ending.finished': 'Finished',
  'ending.asked': 'Asked',
  'ending.blocked': 'Blocked',
  'ending.out-of-rounds': 'Out of rounds',
  'ending.given-up': 'Given up',
  'ending.stopped': 'Stopped',
  'job.took': 'Ran for {duration}, and used {tokens} tokens.',
}

export const jobZh: Record<keyof typeof jobEn, string> = {
  'ending.finished': '已完成',
  'ending.asked': '有提问',
  'ending.blocked': '受阻',
  'ending.out-of-rounds': '轮次用尽',
  'ending.given-up': '已放弃',
  'ending.stopped': '已停止',
  'job.took': '运行了 {duration}，用了 {tokens} 个 token。',
}

type Translate = Translator<SharedKey | keyof typeof jobEn>

export const endingOf = (t: Translate, ending: JobEnding): string => t(`ending.${ending}`)

export const describeJob = (t: Translate, { durationMs, tokens }: Pick<JobSummary, 'durationMs' | 'tokens'>): string =>
  t('job.took', { duration: duration(t, durationMs), tokens: tokens.toLocaleString(t('language')) })
