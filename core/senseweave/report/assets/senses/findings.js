// What `novel` found in all the words together.
import { counted, fixed, percent, whole } from "../shared/format.js";
import { chooser, native, quotation, useFirst, useRemembered } from "../shared/parts.js";
import { html } from "../shared/preact.js";
import { Slot } from "./desk.js";
import { KINDS, usageCount } from "./groups.js";
import { dictionarySense, verdictFlag } from "./links.js";
import { address } from "./route.js";

const SHOWN = 50;
const TITLES = {
  candidates: "Candidates",
  missing: "Missing entries",
  lost: "Lost senses",
  weakest: "Weakest links",
  apart: "Phrases, names and other words",
  unseen: "Not seen in the corpus",
  changes: "Change over time",
};
const VIEWS = [
  ["all", () => true],
  ["still to judge", ({ verdict }) => !verdict],
  ["accepted", ({ verdict }) => verdict === "accepted"],
  ["rejected or known", ({ verdict }) => verdict === "rejected" || verdict === "known"],
];

const wordLink = (word, tab = "senses") => html`<a class="word" href=${address({ word, tab })}>${native(word)}</a>`;
const example = (line) => quotation(line, line.period && html`<span class="flag">${native(line.period)}</span> `);

const finding = (group, figure, note, tab) => html`
  <li class="finding ${group.verdict ? "judged" : ""}" key="${group.word} ${group.key}">
    <div>${wordLink(group.word, tab)}<p class="muted">${figure}${figure && html`<br />`}${usageCount(group.size)}</p></div>
    <div><b>${native(group.name)}</b>${group.examples.map(example)}</div>
    <div class="note">${note}</div>
  </li>`;

const shares = ({ shares: own }) =>
  own.length > 0 && html`<p>${own.map(([period, share]) => `${period}: ${percent(share)}`).join(" → ")}</p>`;

const signpost = ([id, items]) =>
  items.length > 0 &&
  html`<button class="chip" onClick=${() => document.getElementById(id)?.scrollIntoView()}>${TITLES[id]} <small>${whole(items.length)}</small></button>`;

function Section({ id, note, items, draw, size = SHOWN, children }) {
  const [shown, more] = useFirst(items, size, id);
  if (items.length === 0 && !children) return null;
  return html`
    <section id=${id}>
      <h2>${TITLES[id]} <span class="muted">${whole(items.length)}</span></h2>
      <p class="muted">${note}</p>
      ${children}
      <ol class="findings">${shown.map(draw)}</ol>
      ${more}
    </section>`;
}

export function Findings({ read, candidates, weakest, lost, missing, apart, unseen, changes, entries }) {
  const [view, setView] = useRemembered("candidates shown", 0);
  const entriesOf = new Map(entries);
  const judging = (group, relation) => html`
    ${group.nearest && html`<p>${relation} ${dictionarySense(group.nearest)}</p>`}${shares(group)}
    <div class="link-note">
      <${Slot} tool="Verdict" word=${group.word} group=${group} entries=${entriesOf.get(group.word) ?? []} />
      ${verdictFlag(group)}
    </div>`;
  const candidate = (group) => finding(group, `novelty ${fixed(group.novelty, 2)}`, judging(group, "Nearest:"));
  const weak = (group) =>
    finding(group, group.confidence != null && `${percent(group.confidence)} sure`, judging(group, "Linked to"));
  const other = (group) => {
    const listed = group.own_entry && html`<p>The dictionary lists it: ${dictionarySense(group.own_entry)}</p>`;
    return finding(group, "", html`<span class="flag">${KINDS[group.kind].one}</span>${listed}`);
  };
  const brief = (word, tab, ...text) => html`<li class="finding brief">${wordLink(word, tab)}<div>${text}</div></li>`;
  const unlisted = ({ word, size, names }) => brief(word, "senses", `${usageCount(size)}: `, native(names.join("; ")));
  const absent = ({ word, entry, read: count }) =>
    brief(
      word,
      "dictionary",
      dictionarySense(entry),
      html` <span class="muted">fits none of ${usageCount(count)}</span>`,
    );
  const changed = ({ word, change }) =>
    brief(word, "periods", html`<meter value=${change} max=${changes[0].change} /> ${fixed(change, 2)}`);
  const done = candidates.filter(({ verdict }) => verdict).length;
  const amount = `${usageCount(read.usages)} of ${counted(read.words, "word")}`;
  return html`
    <header class="headword">
      <h1>New senses</h1>
      <p class="muted" id="read">${amount} ${read.usages === 1 ? "was" : "were"} read.</p>
      <${Slot} tool="Toolbar" />
    </header>
    <div class="signposts">${Object.entries({ candidates, missing, lost, weakest, apart, unseen, changes }).map(signpost)}</div>
    ${
      candidates.length === 0
        ? html`<p class="callout">No group among the ${amount} was judged to be a new sense. A rare sense, or one close to a known sense, can still be missed${weakest.length > 0 ? ", so read the weakest links below" : ""}.</p>`
        : html`
          <${Section} id="candidates" note="Groups of usages that no known sense fits, the likeliest first."
            items=${candidates.filter(VIEWS[view][1])} draw=${candidate}>
            <div class="controls">
              <progress value=${done} max=${candidates.length} />
              <span id="done">${whole(done)} of ${whole(candidates.length)} judged</span>
              ${chooser(
                "show",
                VIEWS.map(([name]) => name),
                view,
                setView,
              )}
            </div>
          <//>`
    }
    <${Section} id="missing" note="Words that the dictionary lacks altogether." items=${missing} draw=${unlisted} />
    <${Section} id="lost" note="Senses that an earlier period has, and the last one all but lacks."
      items=${lost} draw=${(group) => finding(group, "", shares(group), "periods")} />
    <${Section} id="weakest" note="Groups that were linked to a dictionary sense, the least sure first. A missed sense is likeliest here."
      items=${weakest} draw=${weak} size=${10} />
    <${Section} id="apart" note="These are not senses of the word, so they are not candidates."
      items=${apart} draw=${other} size=${10} />
    <${Section} id="unseen" note="Dictionary senses that fit none of the usages that were read."
      items=${unseen} draw=${absent} size=${10} />
    <${Section} id="changes" note="How far each word's usage has moved from the first period to the last."
      items=${changes} draw=${changed} size=${20} />`;
}
