/** Why a message could not be sent. */
export const sendingEn = {
  'send.no-answer': 'no answer in time',
}

export const sendingZh: Record<keyof typeof sendingEn, string> = {
  'send.no-answer': '未能及时得到回应',
}
