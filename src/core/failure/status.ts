/** Three digits are an HTTP status only where a status stands, never in a model name, a count or a request id. */

const STATUS = String.raw`([45]\d\d)(?![\w-]|[.,]\d| ?(?:tokens|ms)\b)`

const POSITIONS = [
  // At the start of a message.
  String.raw`^(?:(?:message|error|failure|raw|body|type): )?\[?${STATUS}`,
  // After a label, in a field or in prose.
  String.raw`(?:status|status ?code|(?<![a-z-])code|\bhttp(?:/[\d.]{1,3})?|error(?:code)?|returned|responded with|状态码|错误码)["']?[ :=：_(（]{0,3}["']?${STATUS}`,
  String.raw`(?:failed|failure|rejected|exception|错误|失败)(?:[:：] ?| ?[(（])${STATUS}`,
  // Before its body or its standard name.
  String.raw`(?<![\w.-])${STATUS}\)?[ :-]{0,3}(?:\[?\{|bad |unauthorized|payment required|forbidden|not found|too many|internal server|service (?:temporarily )?unavailable|gateway time|status code)`,
].map((source) => new RegExp(source, 'gim'))

/** The statuses in a `key: value` line, in the order written. */
export function statusesIn(line: string): number[] {
  const found = POSITIONS.flatMap((position) => [...line.matchAll(position)])
  return found.sort((a, b) => a.index - b.index).map((match) => Number(match[1]))
}
