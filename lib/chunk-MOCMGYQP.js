// src/notify/channels/process-tree.ts
import { execFile } from "node:child_process";
import { join } from "node:path";
var HAS_PROCESS_GROUPS = process.platform !== "win32";
function endTree(pid) {
  try {
    if (HAS_PROCESS_GROUPS) return void process.kill(-pid, "SIGKILL");
    const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    execFile(taskkill, ["/pid", String(pid), "/t", "/f"], { windowsHide: true }, () => {
    });
  } catch {
  }
}

export {
  HAS_PROCESS_GROUPS,
  endTree
};
