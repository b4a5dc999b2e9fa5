// src/log/errors.ts
var UnreadableLog = class extends Error {
  name = "UnreadableLog";
};
var MissingLog = class extends UnreadableLog {
  constructor(message = "the store has no log with this id", options) {
    super(message, options);
  }
};
var UnreadableForNow = class extends UnreadableLog {
};
var isTerminal = (error) => error instanceof UnreadableLog && !(error instanceof UnreadableForNow);
var codeOf = (error) => error.code;
var isMissing = (error) => ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "");
var isDiskRefusal = (error) => error instanceof Error && ["ENOSPC", "EDQUOT", "EROFS"].includes(codeOf(error) ?? "");
function asUnreadable(error) {
  if (error instanceof UnreadableLog) return error;
  if (isMissing(error)) return new MissingLog("the file does not exist", { cause: error });
  const { name, code = name, syscall } = error;
  const denied = code === "EACCES" || code === "EPERM";
  const Kind = syscall ? UnreadableForNow : UnreadableLog;
  return new Kind(denied ? "permission to read it was denied" : `reading it failed with ${code}`, { cause: error });
}

export {
  UnreadableLog,
  MissingLog,
  UnreadableForNow,
  isTerminal,
  codeOf,
  isMissing,
  isDiskRefusal,
  asUnreadable
};
