// Small pieces of markup that several pages use.
import { LANGUAGE } from "./data.js";
import { colour, whole } from "./format.js";
import { html, useState } from "./preact.js";

export const dot = (fill) => html`<span class="dot" style=${{ background: fill }} />`;
export const native = (...children) => html`<span lang=${LANGUAGE}>${children}</span>`;
export const marked = ([left, target, right]) => native(left, html`<mark>${target}</mark>`, right);
export const scrolling = (...children) => html`<div class="scroll">${children}</div>`;
export const row = (cells, attributes) =>
  html`<tr ...${attributes}>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;

export const quotation = ({ text, source }, label, actions) => html`
  <blockquote>
    ${label}${marked(text)}${actions}
    ${source && html`<cite title=${source}>${native(source)}</cite>`}
  </blockquote>`;

export const legend = (names, colourOf = colour) => html`
  <div class="legend">${names.map((name, index) => html`<span>${dot(colourOf(index))}${native(name)}</span>`)}</div>`;

export const table = (headings, rows, attributes) => html`
  <table ...${attributes}>
    <thead><tr>${headings.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead>
    <tbody>${rows}</tbody>
  </table>`;

export const chooser = (label, names, current, changed) => html`
  <label class="chooser">
    <span>${label}</span>
    <select aria-label=${label} value=${current} onChange=${({ target }) => changed(target.selectedIndex)}>
      ${names.map((name, index) => html`<option value=${index}>${name}</option>`)}
    </select>
  </label>`;

const remembered = new Map();

// State that, if it has a name, is as it was left when its page is opened again.
export function useRemembered(name, initial) {
  const [value, setValue] = useState(remembered.get(name) ?? initial);
  if (name) remembered.set(name, value);
  return [value, setValue];
}

// A long list is drawn a part at a time, and always says how much is left.
export function useFirst(items, size, name = null) {
  const [count, setCount] = useRemembered(name, size);
  const more =
    items.length > count &&
    html`<p class="more">
      Showing ${whole(count)} of ${whole(items.length)}.
      <button onClick=${() => setCount(count + 4 * size)}>Show more</button>
      <button onClick=${() => setCount(Infinity)}>Show all</button>
    </p>`;
  return [items.slice(0, count), more];
}

// Its content is only built once it is opened.
export function Disclosure({ summary, content, ...attributes }) {
  const [isOpen, setOpen] = useState(false);
  return html`
    <details ...${attributes} onToggle=${({ target }) => setOpen(target.open)}>
      <summary>${summary}</summary>
      ${isOpen && content()}
    </details>`;
}
