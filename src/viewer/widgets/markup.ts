/** The root element of a piece of the viewer's own HTML. Never pass it a user's text. */
export function fromMarkup(html: string): HTMLElement {
  const template = document.createElement('template');
  template.innerHTML = html;
  return fromTemplate(template);
}

/** A copy of the root element of a `<template>`. */
export function fromTemplate(template: HTMLTemplateElement): HTMLElement {
  return document.importNode(template.content.firstElementChild as HTMLElement, true);
}

/** An element that the markup is known to hold. */
export function find<Found extends Element = HTMLElement>(
  root: ParentNode,
  selector: string,
): Found {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** A new element that holds `text` as text. */
export function textElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  text: string,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { textContent: text });
}
