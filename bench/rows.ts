/** Gives the row or rows of `measure`. If it throws, a row says so and the run goes on, to fail at its end. */
export async function orFailed(name, measure) {
  try {
    return [await measure()].flat()
  } catch (error) {
    console.error(name, error)
    process.exitCode = 1
    return [{ name, measured: `failed: ${String(error.message).split('\n')[0]}`, met: false }]
  }
}
