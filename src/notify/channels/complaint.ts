/** Whether an answer reports an error, and which. Each service has its own names for the same few things. */
import { z } from 'zod'

export interface Complaint {
  isError: boolean
  code?: number
  words?: string
}

const YES = /^(ok|success(ful)?|succeeded|none|(请求|操作|发送)?成功)[.!！。]?$/i
const NO = /^(error|fail(ed|ure)?)$/i

const ifAny = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> => schema.optional().catch(undefined)

const code = ifAny(
  z.union([
    z.int(),
    z
      .string()
      .regex(/^-?\d{1,15}$/)
      .transform(Number),
  ]),
)
const text = z.string().min(1)
const words = ifAny(text)
const flag = ifAny(z.boolean())

const bodySchema = z.object({
  ok: flag,
  success: flag,
  status: words,
  errcode: code,
  code,
  error_code: code,
  errmsg: words,
  msg: words,
  description: words,
  errorDescription: words,
  message: words,
  error: ifAny(z.union([z.literal(true), text, z.object({ message: text }).transform(({ message }) => message)])),
})

/** Many servers repeat the HTTP status as their code. */
const isErrorCode = (code = 0): boolean => code !== 0 && (code < 200 || code > 299)

/** In doubt it finds no error: a message that is wrongly called refused arrives again and again. */
export function complaintIn(answer: unknown): Complaint {
  // A page of HTML says nothing that fits on a line.
  if (typeof answer === 'string') return { isError: false, words: answer.startsWith('<') ? undefined : answer }
  const body = bodySchema.safeParse(answer).data
  if (!body) return { isError: false }
  const { ok, success, status = '', error } = body
  const code = body.errcode ?? body.code ?? body.error_code
  const errorWords = error === true ? undefined : error
  const words = body.errmsg ?? body.msg ?? body.description ?? body.errorDescription ?? errorWords ?? body.message
  const saysNo = ok === false || success === false || NO.test(status)
  // To some servers 1 or 20000 is the code of success, so a plain yes outranks a code.
  const saysYes = ok || success || YES.test(status) || YES.test(words ?? '')
  const hasError = !!error && !YES.test(errorWords ?? '')
  return { isError: saysNo || (!saysYes && (isErrorCode(code) || hasError)), code, words }
}
