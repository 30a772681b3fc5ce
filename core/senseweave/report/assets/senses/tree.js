// The top of the tree that the senses were cut from. Each leaf holds some like lines.
import { colour, tally, unique } from "../shared/format.js";
import { legend } from "../shared/parts.js";
import { html } from "../shared/preact.js";

const viewColour = (index) => colour(-1 - index);

export const leafCount = (points) => 1 + points.reduce((most, { leaf }) => Math.max(most, leaf), 0);

// Each leaf's part, numbered from 0 by size, when the tree is cut into this many.
export function cutParts(points, branches, count) {
  let parts = Array.from({ length: leafCount(points) }, (_, leaf) => leaf);
  for (const { first, second } of branches.slice(0, parts.length - count)) {
    parts = parts.map((part) => (part === parts[second] ? parts[first] : part));
  }
  const bySize = tally(points.map(({ leaf }) => parts[leaf])).map(([part]) => part);
  return parts.map((part) => bySize.indexOf(part));
}

export function dendrogram(points, branches, cut, colourOf) {
  const leaves = leafCount(points);
  const views = unique(branches.map(({ view }) => view)).sort();
  const lists = Array.from({ length: leaves }, (_, leaf) => [leaf]);
  for (const { first, second } of branches) lists[first].push(...lists[second].splice(0));
  const order = lists.flat();
  const x = (step) => 96 + (354 * step) / (branches.length + 0.5);
  const y = (leaf) => 8 + (384 * (order.indexOf(leaf) + 0.5)) / leaves;
  const tips = lists.map((_, leaf) => [x(0), y(leaf)]);
  const joins = branches.map(({ first, second, view }, step) => {
    const [[x1, y1], [x2, y2]] = [tips[first], tips[second]];
    tips[first] = [x(step + 1), (y1 + y2) / 2];
    const path = `M${x1} ${y1}H${x(step + 1)}V${y2}H${x2}`;
    return html`<path d=${path} fill="none" stroke=${viewColour(views.indexOf(view))} stroke-width="1.5" />`;
  });
  const members = order.map((leaf) => points.filter((point) => point.leaf === leaf));
  const largest = Math.max(...members.map((own) => own.length));
  const bars = order.map((leaf, row) => {
    const width = 3 + 60 * Math.sqrt(members[row].length / largest);
    return html`
      <rect x=${94 - width} y=${y(leaf) - 3.5} width=${width} height="7" fill=${tally(members[row].map(colourOf))[0]?.[0]} />
      <text x=${91 - width} y=${y(leaf) + 3} text-anchor="end">${members[row].length}</text>`;
  });
  const names = views.map((view) => `joined by ${view || "all views"}`);
  const at = x(leaves - cut + 0.5);
  return html`
    <svg id="tree" viewBox="0 0 460 400" class="chart" role="img" aria-label="The tree of the lines">
      ${joins}${bars}<line class="cut" x1=${at} x2=${at} y1="0" y2="400" />
    </svg>
    <p class="muted">Each bar is a bundle of like lines. Bundles that join left of the dashed line go together.</p>
    ${views.length > 1 && legend(names, viewColour)}`;
}
