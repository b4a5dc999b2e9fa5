import { expect, it } from 'vitest'
import { shapeOf } from '../../src/log/answers.ts'

const shapeOfText = (text) =>
  shapeOf([
    { type: 'reasoning', text: 'Hm.' },
    { type: 'text', text },
  ])
const CALL = '{"name": "bash", "arguments": {"command": "ls"}}'

it.each([
  `<tool_call>${CALL}</tool_call>`,
  `I will list them.\n\n<tool_call>\n${CALL}\n</tool_call>\n`,
  '<tool_call>bash\n<arg_key>command</arg_key><arg_value>ls</arg_value>\n</tool_call>',
  '<tool_call>\n<function=bash>\n<parameter=command>ls</parameter>\n</function>\n</tool_call>',
  '<function=bash>{"command": "ls"}</function>',
  'Checking `src` now.\n<function_calls>\n<invoke name="bash">\n</invoke>\n</function_calls>',
  '<minimax:tool_call>\n<invoke name="bash"></invoke>\n</minimax:tool_call>',
  '先看一下。<｜DSML｜function_calls>\n<｜DSML｜invoke name="bash">\n</｜DSML｜invoke>\n</｜DSML｜function_calls>',
  '<｜｜DSML｜｜tool_calls><｜｜DSML｜｜invoke name="bash"></｜｜DSML｜｜invoke></｜｜DSML｜｜tool_calls>',
  'Now.<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>bash<｜tool▁sep｜>{}<｜tool▁call▁end｜><｜tool▁calls▁end｜>',
  '<|tool_calls_section_begin|><|tool_call_begin|>functions.bash:0{}<|tool_call_end|><|tool_calls_section_end|>',
  `<tool_call>{"name": "write", "arguments": {"text": "${'Why? ``` '.repeat(5000)}"}}</tool_call>`,
  CALL,
  `[TOOL_CALLS] [${CALL}]`,
])('takes %.60j for a printed call', (text) => expect(shapeOfText(text)).toBe('printed-call'))

it.each([
  `Qwen writes <tool_call>${CALL}</tool_call>`,
  `Qwen writes \`<tool_call>${CALL}</tool_call>\``,
  `Like this:\n\`\`\`xml\n<tool_call>\n${CALL}\n</tool_call>\n\`\`\``,
  `Like this:\n\`\`\`xml\n<tool_call>\n${CALL}\n</tool_call>`,
  `Like this:\n\n    <tool_call>${CALL}</tool_call>`,
  `> <tool_call>${CALL}</tool_call>`,
  `<tool_call>${CALL}</tool_call>\n\nThat is the format which the parser expects.`,
  '<tool_call> opens a call, and it ends with </tool_call>',
  'The parser now accepts `<｜DSML｜function_calls>` and </｜DSML｜function_calls>',
  `\`\`\`json\n${CALL}\n\`\`\``,
  `${CALL} is what it sent.`,
  '{"name": "left-pad", "version": "1.0.0"}',
  '{"name": "get_weather", "parameters": {"type": "object", "properties": {}}}',
  'The export:\n<function name="f">\n  <body/>\n</function>',
  '<html>\n<body></body>\n</html>',
  'Why did it fail? The port was taken.\n\nI changed it, and all tests pass.',
  'See https://example.test/a?b=1',
])('takes %.60j for an answer', (text) => expect(shapeOfText(text)).toBe('text'))

it.each([
  'Shall I go on?',
  '**Which one do you want?** 🙂',
  'Which database?\n\n1. SQLite\n2. Postgres\n',
  'Two things:\n- Is the port free?\n- The disk is full',
  'May I delete it? Tell me and I will.',
  '要继续吗',
  '用哪个数据库？',
])('takes %j for a question', (text) => expect(shapeOfText(text)).toBe('question'))

it('finds reasoning alone only where there is nothing else', () => {
  const reasoning = { type: 'reasoning', text: `<tool_call>${CALL}</tool_call>` }
  const beside = (...blocks) => shapeOf([reasoning, ...blocks])
  expect([beside(), beside({ type: 'text', text: ' \n' })]).toEqual(['reasoning', 'reasoning'])
  expect([beside({ type: 'image' }), beside({ type: 'tool-call' }), shapeOf([])]).toEqual(Array(3).fill(undefined))
})
