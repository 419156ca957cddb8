/** Labels and their values, aligned. */
export function textTable(rows: [label: string, value: string][]): string {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, value]) => `  ${label.padEnd(width)}  ${value}`).join('\n');
}

/** Blocks of text with an empty line between them. */
export const paragraphs = (...blocks: string[]): string => blocks.filter(Boolean).join('\n\n');
