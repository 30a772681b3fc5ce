"use strict";
// Helpers shared by the reports. Strings only ever become text nodes or attribute values.
const DATA = JSON.parse(document.getElementById("data").textContent);
const LANGUAGE = document.documentElement.dataset.language;
const PALETTE = ["#1f6fb2", "#d9730d", "#2b8a57", "#c23b55", "#7a54b8", "#8a6238", "#0f8f9e", "#c457a8", "#7f8610", "#46566e"];
const SVG_TAGS = new Set(["svg", "line", "circle", "rect", "path", "text", "g", "title"]);

function h(tag, attributes, ...children) {
  const node = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
  return node;
}

const colour = (index) => PALETTE[index % PALETTE.length];
const dot = (fill) => h("span", { class: "dot", style: `background:${fill}` });
const native = (...children) => h("span", { lang: LANGUAGE }, children);
const marked = ([left, target, right]) => native(left, h("mark", null, target), right);
const quotation = (usage) => h("blockquote", null, marked(usage.line), " ", h("cite", null, native(usage.source)));
const fixed = (value, digits = 3) => (value == null ? "–" : value.toFixed(digits));
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
const unique = (values) => [...new Set(values)];
const legend = (names, colourOf = colour) => h("div", { class: "legend" }, names.map((name, i) => h("span", null, dot(colourOf(i)), native(name))));

function table(headings, rows, attributes) {
  return h("table", attributes, h("thead", null, h("tr", null, headings.map((text) => h("th", null, text)))), h("tbody", null, rows));
}

const row = (cells, attributes) => h("tr", attributes, cells.map((cell) => h("td", null, cell)));

function chooser(label, names, current, changed) {
  const options = names.map((name, i) => h("option", { selected: i === current }, name));
  return h("label", null, label, " ", h("select", { "aria-label": label, onchange: (event) => changed(event.target.selectedIndex) }, options));
}

// [value, count] pairs, commonest first.
function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
