/** The text of a worker's script, which `scripts/embed-workers.ts` bundles. */
declare module '*?embedded' {
  const script: string;
  export default script;
}
