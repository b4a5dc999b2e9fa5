/** The models that DSH has, as `fallback.models` takes them. */
import type { Context } from '@deepseek-ai/cordis'
import { entryFor } from '../core/route/names.ts'
import { SECOND } from '../core/settings.ts'
import { listModels } from '../host/models.ts'
import { type Runtime, withDeadline } from '../runtime/tasks.ts'

/** An adapter may ask its provider for the list, and the person must get an answer while that is down. */
const LIST_WITHIN_MS = 3 * SECOND

export async function modelsOfHost(ctx: Context, runtime: Runtime): Promise<string[]> {
  const models = await withDeadline(runtime, LIST_WITHIN_MS, () => listModels(ctx)).catch(() => [])
  return models.map(entryFor)
}
