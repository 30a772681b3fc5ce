// One word: its heading, and a tab for each way of looking at it.
import { counted, fixed, joined, percent, whole } from "../shared/format.js";
import { native } from "../shared/parts.js";
import { html, useContext, useState } from "../shared/preact.js";
import { Entry } from "./card.js";
import { Concordance } from "./concordance.js";
import { Desk, Slot } from "./desk.js";
import { Dictionary } from "./dictionary.js";
import { colourOf, isSense, usageCount } from "./groups.js";
import { NO_FILTER } from "./listing.js";
import { MapAndTree } from "./map.js";
import { Periods } from "./periods.js";
import { address, go } from "./route.js";
import { Spread } from "./spread.js";

const TABS = [
  { id: "senses", place: 1, title: "Senses", page: Entry, fits: (entry) => entry },
  { id: "lines", place: 2, title: "Concordance", page: Concordance, fits: () => true },
  { id: "dictionary", place: 4, title: "Dictionary", page: Dictionary, fits: (entry) => entry?.entries.length > 0 },
  { id: "periods", place: 5, title: "Over time", page: Periods, fits: (entry) => entry?.periods.length > 1 },
  { id: "spread", place: 6, title: "Spread", page: Spread, fits: (entry) => entry?.spread.length > 0 },
  { id: "map", place: 7, title: "Map", page: MapAndTree, fits: (entry) => entry },
];

function summary({ entry, lines }) {
  if (!entry) return lines && usageCount(lines.ids.length);
  return joined(
    `${counted(entry.senses.filter(isSense).length, "sense")} in ${usageCount(entry.total)}`,
    entry.repeats > 0 && `${counted(entry.repeats, "repeated line")} left out`,
    entry.discarded > 0 && `${whole(entry.discarded)} discarded`,
    entry.change != null && `change over time ${fixed(entry.change, 2)}`,
  );
}

const shareBar = (entry) => html`
  <div class="shares" aria-hidden="true">
    ${entry?.senses.map(
      (sense) => html`<span key=${sense.key} title="${sense.label} ${sense.name}: ${percent(sense.share)}"
        class=${isSense(sense) ? "" : "apart"} style=${{ flexGrow: sense.size, background: colourOf(sense) }} />`,
    )}
  </div>`;

export function WordPage({ route, open }) {
  const { tabs: more } = useContext(Desk);
  const [filter, setFilter] = useState(NO_FILTER);
  const tabs = [...TABS, ...more].filter(({ fits }) => fits(open.entry)).sort((a, b) => a.place - b.place);
  const tab = tabs.find(({ id }) => id === route.tab) ?? tabs[0];
  const showLines = (wanted) => {
    setFilter({ ...NO_FILTER, ...wanted });
    go({ word: route.word, tab: "lines" });
  };
  const link = ({ id, title }) => html`
    <a key=${id} href=${address({ word: route.word, tab: id })} aria-current=${id === tab.id ? "page" : null}>${title}</a>`;
  let body = html`<p class="waiting" role="status">Reading the lines…</p>`;
  if (open.error) body = html`<p class="callout problem" role="alert">${open.error}</p>`;
  else if (open.lines || (open.entry && tab.id === "senses")) {
    body = html`<${tab.page} ...${open} showLines=${showLines} filter=${filter} setFilter=${setFilter} />`;
  }
  return html`
    <header class="headword">
      <h1>${native(route.word)}</h1>
      <p class="muted">${summary(open)}</p>
      <${Slot} tool="Toolbar" word=${route.word} />
    </header>
    ${shareBar(open.entry)}
    <div class="tabs">${tabs.map(link)}</div>
    <${Slot} tool="WordStatus" ...${open} tab=${tab.id} />
    <div>${body}</div>`;
}
