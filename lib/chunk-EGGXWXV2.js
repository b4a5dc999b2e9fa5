import {
  count,
  durationBetween,
  flag,
  identifier,
  listOf
} from "./chunk-EH7HFL5E.js";

// src/review-guard/config.ts
import { z } from "zod";
var KIB = 1024;
var MIB = 1024 * KIB;
var configSchema = z.object({
  enabled: flag.default(true),
  providerIds: listOf(identifier("expected a provider id").min(1)).default([]),
  retries: count(0, 2).default(2),
  retryDelayMs: durationBetween(0, 5e3).default(500),
  timeoutMs: durationBetween(1, 6e5).default(18e4),
  firstContentTimeoutMs: durationBetween(1, 6e5).default(12e4),
  idleTimeoutMs: durationBetween(1, 6e5).default(3e4),
  maxBytes: count(KIB, MIB).default(256 * KIB),
  maxContentBytes: count(KIB, MIB).default(256 * KIB),
  maxReplayBytes: count(KIB, MIB).default(256 * KIB),
  maxChunks: count(8, 131072).default(65536),
  maxBufferedChunks: count(8, 16384).default(8192),
  maxMemoryBytes: count(KIB, 16 * MIB).default(4 * MIB)
});

export {
  configSchema
};
