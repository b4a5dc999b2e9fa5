/**
 * How much memory the host needs to load a log. On DSH 0.1.0-rc.8, 18.5 MiB of text in 300,000 events needed a heap of
 * between 192 and 256 MB, and 36 MiB in 6,000 events one of between 128 and 192 MB.
 */
import { getHeapStatistics } from 'node:v8'
import { MIB } from './limits.ts'

/** In format 0 each streamed token is an event, which takes little text and a whole object. */
const BYTES_AN_EVENT = 100
/** A loaded log takes up to four times its size, and may have a quarter of the heap. */
const HEAP_SHARE = 1 / 16
/** Whatever the heap: the host answers nothing while it loads a log. */
const LARGEST = 128 * MIB

export const sizeOf = (textBytes: number, events: number): number => textBytes + events * BYTES_AN_EVENT

export const SIZE_LIMIT = Math.min(getHeapStatistics().heap_size_limit * HEAP_SHARE, LARGEST)
