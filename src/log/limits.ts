export const MIB = 1024 * 1024

/** Far above real use. They cap the memory and time that a damaged log can take. */
export const LIMITS = {
  format: 4,
  headerBytes: 16 * 1024,
  rowBytes: 64 * MIB,
  /** A block decodes to 128 KiB at most, so this caps a frame at 1 GiB before any of it is decoded. */
  frameBlocks: 8192,
  frameRows: 1_000_000,
  /** The most that RFC 8878 asks a decoder to support. The host uses 2 MiB. */
  windowBytes: 8 * MIB,
} as const

export const inMiB = (bytes: number): string => `${Math.ceil(bytes / MIB)} MiB`
