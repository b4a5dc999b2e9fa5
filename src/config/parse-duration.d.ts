/** The package ships no types for its locales. Beside the units in ms, each holds its separators as text. */
declare module 'parse-duration/locale/zh.js' {
  const units: Record<string, number | string | undefined>
  export default units
}
