import {
  isMissing
} from "./chunk-6RFDGFXS.js";

// src/log/layout.ts
import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
var LOG_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/;
var SQLITE_FOLDER = ".segments";
var writtenHome = (variable, userFolder = homedir()) => (variable?.trim() || "~/.dsh").replace(/^~(?=$|[/\\])/, () => userFolder);
var defaultHome = () => resolve(writtenHome(process.env.DSH_HOME));
var decodeId = (folder) => basename(folder).replace(/~([0-9A-F]{4})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
function subfolders(folder) {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter((entry) => (entry.isDirectory() || entry.isSymbolicLink()) && entry.name !== SQLITE_FOLDER).map((entry) => join(folder, entry.name));
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}
var projectFolders = subfolders;
var sessionFolders = subfolders;
function logFile(path, sessionFolder) {
  const { size, mtimeMs } = statSync(path);
  return { path, id: decodeId(sessionFolder), size, mtimeMs };
}
function highestGeneration(names) {
  let best;
  for (const name of names) {
    const match = LOG_NAME.exec(name);
    const generation = Number(match?.[1] ?? 0);
    if (match && generation >= (best?.generation ?? 0)) best = { name, generation };
  }
  return best?.name;
}
function currentLog(sessionFolder) {
  try {
    const name = highestGeneration(readdirSync(sessionFolder));
    return name === void 0 ? void 0 : logFile(join(sessionFolder, name), sessionFolder);
  } catch (error) {
    if (isMissing(error)) return void 0;
    throw error;
  }
}
function logsWithin(folder, depth) {
  try {
    const log = currentLog(folder);
    if (log) return [log];
    return depth === 0 ? [] : subfolders(folder).flatMap((child) => logsWithin(child, depth - 1));
  } catch {
    return [{ path: folder, id: decodeId(folder), size: 0, mtimeMs: 0 }];
  }
}
function listLogs(path) {
  const full = resolve(path);
  if (!existsSync(full)) return [];
  return statSync(full).isDirectory() ? logsWithin(full, 2) : [logFile(full, dirname(full))];
}
var movedToSqlite = (root) => existsSync(join(root, SQLITE_FOLDER));

export {
  writtenHome,
  defaultHome,
  decodeId,
  projectFolders,
  sessionFolders,
  currentLog,
  listLogs,
  movedToSqlite
};
