import { zh as shared } from '../../words/zh.ts'
import type { Words } from './en.ts'
import { cardZh } from './card.ts'
import { panelZh } from './panel.ts'

export const zh: Words = {
  ...shared,
  ...panelZh,
  ...cardZh,
  continue: '继续',
  'continue.name': '继续上一轮',
  'strip.name': '自动继续',
  'detail.name': '详情',
  now: '立即继续',
  cancel: '取消',
  'cancel.name': '取消自动继续',
  dismiss: '忽略',
  close: '关闭',
  unreachable: '无法连接 DSH，正在重试…',
  'here.question': '请在下方输入回答。',
  'here.plan-review': '请在下方输入回复。',
  'here.approval': '请在下方说明是否允许。',
  failed: '请求未成功：{text}',
  unchecked: '未执行任何操作：DSH 暂时无法检查此会话。请重试。',
  barred: '未执行任何操作。{cause}',
  'too-late.running': '来不及取消：任务已在运行。如需结束，请点击“停止”。',
  'too-late.over': '来不及取消：任务此前已经继续。',
  'nothing-planned': '当前没有自动继续的计划。',
  back: '切回',
  'back.name': '从下一次请求起重新使用 {ownModel}',
  'fallback.over': '已不再使用备用模型。',
  'fallback.name': '备用模型',
}
