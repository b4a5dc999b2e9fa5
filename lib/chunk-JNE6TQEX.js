// src/cli/supervisor/service.ts
var RESTART_DELAY_S = 2;
var EXIT_GRACE_S = 30;
function throughShell(command, first = "") {
  return ["/bin/sh", "-c", `${first}exec "$@"`, "dsh", ...command];
}

// src/cli/supervisor/awake.ts
var KEEPERS = {
  linux: "systemd-inhibit --what=sleep --who=DSH --why=dsh-autoresume tail --pid=$$ -f /dev/null",
  darwin: "caffeinate -i -w $$"
};
var NOT_KEPT_AWAKE = "dsh-autoresume: this machine may fall asleep, since it could not be kept awake";
var canKeepAwake = (platform) => platform in KEEPERS;
function commandOn(platform, { command, keepsAwake }) {
  const keeper = keepsAwake && KEEPERS[platform];
  return keeper ? throughShell(command, `(${keeper} || echo ${NOT_KEPT_AWAKE} >&2 &); `) : command;
}
function sleepAdvice({ keepsAwake }, isAble) {
  if (!keepsAwake || !isAble) return "A machine that sleeps runs no job. Turn sleep off in its power settings.";
  return "While DSH runs, the machine is asked to stay awake, and the log says so if it refuses. A laptop still sleeps when its lid is closed: leave it open and plugged in. To let it sleep, make the file with --allow-sleep.";
}

export {
  RESTART_DELAY_S,
  EXIT_GRACE_S,
  throughShell,
  NOT_KEPT_AWAKE,
  canKeepAwake,
  commandOn,
  sleepAdvice
};
