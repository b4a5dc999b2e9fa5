// src/notify/channels/keeper.ts
import { spawn } from "node:child_process";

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

// src/notify/channels/keeper.ts
function report(what) {
  process.send?.(what, () => {
  });
}
var reportError = ({ code }) => report({ error: { code } });
function run({ command: [program = "", ...args], input, env }) {
  const child = spawn(program, args, {
    env,
    stdio: ["pipe", "ignore", "ignore"],
    detached: HAS_PROCESS_GROUPS,
    windowsHide: true
  });
  child.on("error", reportError);
  const { pid } = child;
  if (pid === void 0) return;
  const end = () => {
    endTree(pid);
    child.unref();
    child.stdin.destroy();
  };
  process.once("disconnect", end);
  child.once("exit", (exitCode, signal) => {
    process.off("disconnect", end);
    report({ exitCode, signal });
  });
  report({ pid });
  child.stdin.on("error", () => {
  }).end(input);
}
process.title = "notifier-keeper";
process.on("message", (order) => {
  try {
    if (process.connected) run(order);
  } catch (error) {
    reportError(error);
  }
});
