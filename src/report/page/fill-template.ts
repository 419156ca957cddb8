import { escapeCharacter } from '../../text/escape-character.js';

export interface Values {
  [name: string]: string | number | boolean | undefined | Values | Values[];
}

const TAG = /\{\{#(\w+)\}\}([^]*?)\{\{\/\1\}\}|\{\{(\w+)\}\}/g;

/**
 * Fills a template in a subset of Mustache. `{{name}}` is a value, always as text, and
 * `{{#name}}…{{/name}}` is written for each item of a list, or once for any other true value. What
 * was filled in is never read again, so a value cannot hold a tag.
 */
export function fillTemplate(template: string, values: Values): string {
  return template.replace(TAG, (_, block: string | undefined, body: string, name: string) => {
    if (block === undefined) return asText(values[name] as string | number);
    const items = [values[block] || []].flat();
    return items
      .map((item) => fillTemplate(body, typeof item === 'object' ? { ...values, ...item } : values))
      .join('');
  });
}

/** Control characters are spelled out, since some would reorder the text around a name. */
function asText(value: string | number): string {
  return String(value)
    .replace(/[^\P{Cc}\n]|\p{Bidi_Control}/gu, escapeCharacter)
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
