// The sampled lines as points, and the tree with a cut that can be moved.
import { colour, counted, tally, unique } from "../shared/format.js";
import { dot, legend, marked } from "../shared/parts.js";
import { html, useMemo, useState } from "../shared/preact.js";
import { colourOf, groupOf, isSense, NO_SENSE } from "./groups.js";
import { valueAt } from "./listing.js";
import { cutParts, dendrogram, leafCount } from "./tree.js";

function scale(values, size) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return values.map((value) => 10 + (size - 20) * (high > low ? (value - low) / (high - low) : 0.5));
}

function Scatter({ points, lines, shade, open }) {
  const [pointed, setPointed] = useState(null);
  const circles = useMemo(() => {
    const xs = scale(
      points.map(({ x }) => x),
      460,
    );
    const ys = scale(
      points.map(({ y }) => y),
      400,
    );
    return points.map(
      (point, index) => html`
        <circle cx=${xs[index]} cy=${ys[index]} r=${points.length > 400 ? 3 : 5} fill=${shade(point)}
          onMouseEnter=${() => setPointed(point)} onClick=${() => open("a point of the map", [point])} />`,
    );
  }, [points, shade]);
  return html`
    <svg id="map" viewBox="0 0 460 400" class="chart" role="img" aria-label="The lines as points">${circles}</svg>
    <p class="muted caption">${pointed ? marked(lines.texts[pointed.row]) : "Each point is a line, and near points have like contexts. Point at one to read it."}</p>`;
}

export function MapAndTree({ entry, lines, places, showLines }) {
  const [wantedCut, setCut] = useState(null);
  const [byGold, setByGold] = useState(false);
  const { branches } = entry;
  const points = useMemo(() => {
    const { rows, x, y, leaf } = places.sample;
    return rows.map((row, index) => ({ row, x: x[index], y: y[index], leaf: leaf[index] }));
  }, [places]);
  const cut = branches.length > 0 ? wantedCut : null;
  const leaves = leafCount(points);
  const golds = unique(places.gold.values).filter(Boolean).sort();
  const parts = cut == null ? null : cutParts(points, branches, cut);
  const colours = new Map(places.sense.values.map((key) => [key, colourOf(groupOf(entry, key))]));
  const shade = ({ row, leaf }) => {
    if (!byGold) return parts ? colour(parts[leaf]) : colours.get(valueAt(places.sense, row));
    return valueAt(places.gold, row) ? colour(golds.indexOf(valueAt(places.gold, row))) : NO_SENSE;
  };
  const open = (label, chosen) => {
    const ids = new Set(chosen.map(({ row }) => lines.ids[row]));
    showLines({ subset: { label, rows: (now) => now.lines.ids.flatMap((id, row) => (ids.has(id) ? [row] : [])) } });
  };
  const partButton = ([part, count]) => html`
    <button class="chip" onClick=${() =>
      open(
        `part ${part + 1} of the tree`,
        points.filter(({ leaf }) => parts[leaf] === part),
      )}>
      ${dot(colour(part))}${counted(count, "line")}
    </button>`;
  const named = entry.senses.filter(isSense).map((sense) => [`${sense.label} ${sense.name}`, colourOf(sense)]);
  if (named.length < entry.senses.length) named.push(["no sense", NO_SENSE]);
  let key = legend(
    named.map(([name]) => name),
    (index) => named[index][1],
  );
  if (byGold) key = legend(golds);
  else if (parts) key = html`<div id="parts">${tally(points.map(({ leaf }) => parts[leaf])).map(partButton)}</div>`;
  return html`
    <div class="controls">
      ${
        branches.length > 0 &&
        html`
        <label class="chooser">
          <span>Try a cut: coarser</span>
          <input type="range" aria-label="Cut" min=${leaves - branches.length} max=${leaves} value=${cut ?? entry.senses.length}
            onInput=${({ target }) => setCut(Number(target.value))} />
          <span>finer</span>
        </label>
        <button disabled=${cut == null} onClick=${() => setCut(null)}>Back to the senses</button>`
      }
      ${golds.length > 0 && html`<label><input type="checkbox" checked=${byGold} onChange=${() => setByGold(!byGold)} /> Colour by the input's own tags</label>`}
    </div>
    ${key}
    <div class="charts">
      <div><${Scatter} points=${points} lines=${lines} shade=${shade} open=${open} /></div>
      ${branches.length > 0 && html`<div>${dendrogram(points, branches, cut ?? entry.senses.length, shade)}</div>`}
    </div>`;
}
