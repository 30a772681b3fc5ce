// The concordance's search box and filters, which all apply together.
import { LANGUAGE } from "../shared/data.js";
import { whole } from "../shared/format.js";
import { chooser, native } from "../shared/parts.js";
import { html, useContext, useEffect, useState } from "../shared/preact.js";
import { Desk } from "./desk.js";
import { isSense, tinted, titled } from "./groups.js";
import { DISCARDED, facetsOf, NO_FILTER, ORDERS } from "./listing.js";

const TYPING_PAUSE = 200;
const OPEN_GROUPS = 3;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

// `hits` leads from each row that has the query to the spans where it stands. It is null with no query.
export function useSearch({ name, lines }, query) {
  const { search } = useContext(Desk);
  const [found, setFound] = useState({});
  useEffect(() => {
    if (!query) return undefined;
    let isWanted = true;
    const settle = (outcome) => isWanted && setFound({ query, lines, ...outcome });
    const run = () =>
      search(name, lines, query).then(
        (hits) => settle({ hits }),
        (error) => settle({ hits: new Map(), error: error.message }),
      );
    const timer = setTimeout(run, TYPING_PAUSE);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [lines, query]);
  if (!query) return { hits: null, isSearching: false };
  const isFresh = found.lines === lines;
  return { hits: isFresh ? found.hits : null, error: found.error, isSearching: !isFresh || found.query !== query };
}

function SearchBox({ name, query, change }) {
  const { knowsLemmas, prepareSearch } = useContext(Desk);
  const [text, setText] = useState(query);
  useEffect(() => text.trim() !== query && setText(query), [query]);
  // What an input method is still composing is not yet the query.
  const read = ({ target, isComposing }) => {
    setText(target.value);
    if (!isComposing) change({ query: target.value.trim() });
  };
  return html`
    <input type="search" class="search" lang=${LANGUAGE} aria-label="Search the lines" value=${text} maxlength="200"
      placeholder=${knowsLemmas ? 'Search for a word in any form, or "exactly"' : "Search for a whole word"}
      onFocus=${() => prepareSearch?.(name)} onInput=${read} oncompositionend=${read} />`;
}

function GroupChips({ entry, filter: { groups }, change, sizes }) {
  const [showsAll, setShowsAll] = useState(false);
  const chip = (key, label, style) => {
    const toggled = groups.includes(key) ? groups.filter((each) => each !== key) : [...groups, key];
    return html`
      <button key=${key} class="chip group" style=${style} aria-pressed=${groups.includes(key)} onClick=${() => change({ groups: toggled })}>
        ${label} <small>${whole(sizes.get(key) ?? 0)}</small>
      </button>`;
  };
  const isChosen = ({ key }) => groups.includes(key);
  const apart = entry.senses.filter((group) => !isSense(group));
  const hidden = showsAll ? [] : apart.slice(OPEN_GROUPS).filter((group) => !isChosen(group));
  const shown = entry.senses
    .filter((group) => !hidden.includes(group))
    .flatMap((sense) => [sense, ...([sense, ...sense.subsenses].some(isChosen) ? sense.subsenses : [])]);
  return html`
    <div class="chips" role="group" aria-label="Show only these senses">
      ${shown.map((group) => chip(group.key, titled(group), tinted(group)))}
      ${hidden.length > 0 && html`<button class="chip" onClick=${() => setShowsAll(true)}>${hidden.length} more…</button>`}
      ${(entry.discarded > 0 || groups.includes(DISCARDED)) && chip(DISCARDED, "discarded")}
    </div>`;
}

export function Filters({ open, filter, change, sizes }) {
  const facet = ([name, column]) => {
    const values = column.values.filter(Boolean).sort(byName);
    const choose = (index) => change({ facets: new Map(filter.facets).set(name, values[index - 1]) });
    return chooser(name, ["all", ...values], values.indexOf(filter.facets.get(name)) + 1, choose);
  };
  const { groups, facets, query, subset, judgedOnly, order } = filter;
  const isNarrowed = groups.length > 0 || query || subset || judgedOnly || [...facets.values()].some(Boolean);
  const orders = ORDERS.slice(0, open.entry ? undefined : 3).map(([name]) => name);
  return html`
    ${open.entry && html`<${GroupChips} entry=${open.entry} filter=${filter} change=${change} sizes=${sizes} />`}
    <div class="controls">
      <${SearchBox} name=${open.name} query=${query} change=${change} />
      ${facetsOf(open).map(facet)}
      ${chooser("sort by", orders, order, (chosen) => change({ order: chosen }))}
      ${
        (judgedOnly || open.places.state.values.includes("judged")) &&
        html`<label class="muted"><input type="checkbox" checked=${judgedOnly} onChange=${() => change({ judgedOnly: !judgedOnly })} /> judged only</label>`
      }
      ${subset && html`<button class="chip" aria-pressed="true" title="Show the other lines too" onClick=${() => change({ subset: null })}>${native(subset.label)} ×</button>`}
      ${isNarrowed && html`<button class="link" onClick=${() => change({ ...NO_FILTER, order })}>Clear filters</button>`}
    </div>`;
}
