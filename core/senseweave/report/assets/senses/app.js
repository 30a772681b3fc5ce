// The list of words, and beside it the open page.
import { folded } from "../shared/format.js";
import { native } from "../shared/parts.js";
import { html, useLayoutEffect, useState } from "../shared/preact.js";
import { Desk, Slot } from "./desk.js";
import { Findings } from "./findings.js";
import { address } from "./route.js";
import { WordPage } from "./word.js";

const scrolled = new Map();

function wordNote({ senses, candidates, unjudged, lacks_entry }) {
  if (unjudged > 0) return html`<span class="flag new" title="Candidates to judge">${unjudged} new</span>`;
  if (candidates > 0) return html`<span class="flag done">judged</span>`;
  return html`<span class="muted" title="Senses">${lacks_entry ? "no entry" : senses}</span>`;
}

function Sidebar({ overview, route }) {
  const [typed, setTyped] = useState("");
  const [isOpen, setOpen] = useState(false);
  const link = (to, isCurrent, ...label) => html`
    <a key=${address(to)} href=${address(to)} aria-current=${isCurrent ? "page" : null} onClick=${() => setOpen(false)}>${label}</a>`;
  const pageLink = (page, ...label) => link({ page }, route.page === page, ...label);
  const words = overview.words.filter(({ word }) => folded(word).includes(folded(typed.trim())));
  return html`
    <nav aria-label="Words" class=${isOpen || typed ? "open" : ""}>
      <div class="brand">
        senseweave
        <button class="narrow" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>Words</button>
      </div>
      <${Slot} tool="Lookup" typed=${typed} setTyped=${setTyped}>
        <input type="search" placeholder="Find a word" aria-label="Find a word" onInput=${({ target }) => setTyped(target.value)} />
      <//>
      <div class="pages">
        ${overview.findings && pageLink("findings", "New senses")}
        <${Slot} tool="PageLinks" link=${pageLink} />
      </div>
      <div class="words" onClick=${() => setTyped("")}>
        ${words.map((each) => link({ word: each.word }, each.word === route.word, native(each.word), wordNote(each)))}
      </div>
      <div class="foot"><${Slot} tool="Foot"><p class="muted">A read-only copy. To edit, run <code>senseweave serve</code> on its folder.</p><//></div>
    </nav>`;
}

// `open` is the open word: its `entry`, its `lines`, and the `places` of those lines among the senses.
export function App({ desk, overview, route, open }) {
  useLayoutEffect(() => {
    document.title = `${route.word ?? "Senses"} · senseweave`;
    // One returns to the same place in a list of findings, or in an entry after reading some of its lines.
    const key = route.tab === "lines" ? null : `${route.page} ${route.word} ${route.tab ?? "senses"}`;
    const note = () => key && scrolled.set(key, window.scrollY);
    window.scrollTo(0, scrolled.get(key) ?? 0);
    window.addEventListener("scroll", note);
    return () => window.removeEventListener("scroll", note);
  }, [route.word, route.page, route.tab]);
  let page = html`<${Slot} tool="Page" route=${route} />`;
  if (route.word) page = html`<${WordPage} key=${route.word} route=${route} open=${open} />`;
  else if (route.page === "findings" && overview.findings) page = html`<${Findings} ...${overview.findings} />`;
  return html`
    <${Desk.Provider} value=${desk}>
      <div class="frame">
        <${Sidebar} overview=${overview} route=${route} />
        <main><${Slot} tool="Banner" />${page}</main>
      </div>
      <${Slot} tool="Notice" />
    <//>`;
}
