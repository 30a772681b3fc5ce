// A word's lines, a page at a time.
import { counted, whole } from "../shared/format.js";
import { html, useContext, useMemo, useRef } from "../shared/preact.js";
import { PAGE, useCursor } from "./cursor.js";
import { Desk, Slot } from "./desk.js";
import { Filters, useSearch } from "./filters.js";
import { groupOf } from "./groups.js";
import { Line } from "./line.js";
import { DISCARDED, groupSizes, inGroups, passing } from "./listing.js";

const pager = (first, count, moveTo) =>
  count > PAGE &&
  html`
    <span class="pager">
      <button aria-label="Previous page" disabled=${first === 0} onClick=${() => moveTo(first - PAGE)}>‹</button>
      ${whole(first + 1)}–${whole(Math.min(first + PAGE, count))}
      <button aria-label="Next page" disabled=${first + PAGE >= count} onClick=${() => moveTo(first + PAGE)}>›</button>
    </span>`;

export function Concordance({ name, entry, lines, places, filter: asked, setFilter, showLines }) {
  const open = { name, entry, lines, places };
  const canSelect = Boolean(useContext(Desk).tools.LineTools && entry);
  const list = useRef(null);
  // A sense that has been merged away filters nothing.
  const filter = useMemo(
    () => ({ ...asked, groups: asked.groups.filter((key) => key === DISCARDED || groupOf(entry, key)) }),
    [asked, entry],
  );
  const { hits, isSearching, error } = useSearch(open, filter.query);
  const { rows, ids, sizes } = useMemo(() => {
    const passed = passing(open, filter, hits);
    const listed = inGroups(passed, places, filter.groups);
    return { rows: listed, ids: listed.map((row) => lines.ids[row]), sizes: groupSizes(passed, places) };
  }, [lines, places, filter, hits]);
  const cursor = useCursor(ids, list, asked);
  const first = cursor.at - (cursor.at % PAGE);
  const line = (row, index) => {
    const [place, id] = [first + index, lines.ids[row]];
    return html`
      <${Line} key=${id} open=${open} row=${row} spans=${hits?.get(row)} isCurrent=${place === cursor.at}
        isSelected=${cursor.chosen.has(id)} isOpen=${cursor.opened === id} toggle=${() => cursor.toggle(place)}
        select=${canSelect ? (event) => cursor.select(place, event) : null} />`;
  };
  const all = lines.ids.length;
  const count = rows.length === all ? counted(all, "line") : `${whole(rows.length)} of ${counted(all, "line")}`;
  let sampled = entry?.is_capped && !entry.is_provisional && "These are a sample of the word's lines.";
  if (entry && all < entry.total) sampled = `This copy holds a sample of the ${whole(entry.total)} usages.`;
  return html`
    <${Filters} open=${open} filter=${filter} sizes=${sizes} change=${(changes) => setFilter({ ...filter, ...changes })} />
    <div class="above-lines">
      <b id="count" role="status">${isSearching ? "Searching…" : count}</b>
      ${canSelect && html`<${Slot} tool="LineTools" open=${open} cursor=${cursor} list=${list} count=${rows.length} groups=${filter.groups} showLines=${showLines} />`}
      ${sampled && html`<span class="muted">${sampled}</span>`}
      ${pager(first, rows.length, cursor.moveTo)}
    </div>
    <div id="lines" ref=${list} role="listbox" aria-label="Lines" aria-multiselectable=${canSelect}
      onKeyDown=${(event) => cursor.onKey(event, canSelect)}>
      ${rows.slice(first, first + PAGE).map(line)}
    </div>
    ${rows.length === 0 && !isSearching && html`<p class="waiting">${error ?? "No line passes all of these filters."}</p>`}`;
}
