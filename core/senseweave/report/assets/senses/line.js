// One line of the concordance, and its sentence among its surroundings.
import { LANGUAGE } from "../shared/data.js";
import { joined } from "../shared/format.js";
import { marked, native } from "../shared/parts.js";
import { html, useContext, useEffect, useState } from "../shared/preact.js";
import { Desk } from "./desk.js";
import { badge, groupOf, titled } from "./groups.js";
import { facetsOf, isDiscarded, UNSPACED, valueAt } from "./listing.js";

const STATES = { judged: "You put it in", sorted: "Following your decisions, it was put in", found: "It was put in" };

// The three parts of a line, with the hits marked. Spans count code points from the start of the line.
function withHits(parts, spans) {
  if (!spans) return parts;
  let offset = 0;
  return parts.map((part) => {
    const characters = Array.from(part);
    const pieces = [];
    let done = 0;
    for (const span of spans) {
      const [start, end] = span.map((place) => Math.min(Math.max(place - offset, 0), characters.length));
      if (start === end) continue;
      pieces.push(
        characters.slice(done, start).join(""),
        html`<b class="hit">${characters.slice(start, end).join("")}</b>`,
      );
      done = end;
    }
    offset += characters.length;
    return [...pieces, characters.slice(done).join("")];
  });
}

// Where every hit is too far from the word to be seen, the margin shows the first.
function farHit(parts, spans) {
  const [start, characters] = [Array.from(parts[0]).length, Array.from(parts.join(""))];
  const reach = window.innerWidth / (UNSPACED.test(parts[1]) ? 56 : 26);
  if (!spans || spans.some(([first, last]) => first > start - reach && last < start + reach)) return null;
  return html`…<b class="far hit">${characters.slice(...spans[0]).join("")}</b>${characters.slice(spans[0][1]).join("")}`;
}

const groupAt = ({ entry, places }, row) =>
  groupOf(entry, valueAt(places.subsense, row)) ?? groupOf(entry, valueAt(places.sense, row));

export function Surroundings({ open, row }) {
  const { surroundings } = useContext(Desk);
  const [found, setFound] = useState(null);
  const id = open.lines.ids[row];
  useEffect(() => {
    surroundings(open, row).then(
      (parts) => setFound({ id, ...parts }),
      (error) => setFound({ id, error: error.message }),
    );
  }, [id]);
  const { before, after, text = open.lines.texts[row], error } = found?.id === id ? found : {};
  const attributes = facetsOf(open).map(([name, column]) => valueAt(column, row) && `${name}: ${valueAt(column, row)}`);
  return html`
    <div class="surroundings">
      <p lang=${LANGUAGE}><span class="around">${before}</span>${marked(text)}<span class="around">${after}</span></p>
      <cite>${native(joined(valueAt(open.lines.source, row), ...attributes))}</cite>
      ${error && html`<p class="muted">${error}</p>`}
    </div>`;
}

function placement(open, row) {
  const [group, rival] = [groupAt(open, row), groupOf(open.entry, valueAt(open.places.rival, row))];
  const how = STATES[valueAt(open.places.state, row)];
  return (
    group && html`<p class="muted">${how} ${titled(group)}${rival && html` · The next nearest is ${titled(rival)}`}</p>`
  );
}

export function Line({ open, row, spans, isCurrent, isSelected, isOpen, select, toggle }) {
  const [left, target, right] = withHits(open.lines.texts[row], spans);
  const group = groupAt(open, row);
  const source = valueAt(open.lines.source, row);
  const isJudged = valueAt(open.places.state, row) === "judged";
  // A drag that selects text is no click.
  const clicked = (event) => (event.shiftKey || getSelection().isCollapsed) && (select ?? toggle)(event);
  const expand = (event) => {
    event.stopPropagation();
    toggle(event);
  };
  return html`
    <div class="line ${isDiscarded(open.places, row) ? "discarded" : ""}" role="option" tabindex=${isCurrent ? 0 : -1}
      aria-selected=${isSelected} data-id=${open.lines.ids[row]}>
      <div class="kwic" onClick=${clicked} onMouseDown=${(event) => event.shiftKey && event.preventDefault()}>
        <span class="place" title=${group?.name}>
          ${select && html`<span class="box" />`}${group && badge(group)}
          ${isJudged && html`<span class="judged" title="You judged this line">✓</span>`}
        </span>
        <span class="text" lang=${LANGUAGE}>
          <span class="left"><span>${left}</span></span><mark>${target}</mark><span class="right">${right}</span>
        </span>
        <span class="source" title=${source}>${native(farHit(open.lines.texts[row], spans) ?? source)}</span>
        <button class="expand" tabindex="-1" aria-expanded=${isOpen} aria-label="Surroundings"
          title="The whole sentence and its surroundings" onClick=${expand}>${isOpen ? "−" : "+"}</button>
      </div>
      ${isOpen && html`<div class="opened"><${Surroundings} open=${open} row=${row} />${placement(open, row)}</div>`}
    </div>`;
}
