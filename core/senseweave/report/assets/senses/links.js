// What `novel` found out about a group, and the verdict on it.
import { percent } from "../shared/format.js";
import { native } from "../shared/parts.js";
import { html } from "../shared/preact.js";
import { Slot } from "./desk.js";

export const dictionarySense = ({ id, headword, gloss }) =>
  html`<span class="gloss"><span class="id">${headword ? native(headword) : id}</span> ${gloss}</span>`;

export function verdictFlag({ verdict, verdict_entry }) {
  const text = { accepted: "accepted as new", rejected: "rejected", known: `is dictionary sense ${verdict_entry}` };
  return verdict && html`<span class="flag ${verdict === "accepted" ? "done" : ""}">${text[verdict]}</span>`;
}

export function linkNote(entry, group) {
  const { link, gloss, is_candidate: isCandidate } = group;
  if (!link) return gloss && html`<p class="link-note">Nearest in the dictionary: ${dictionarySense(gloss)}</p>`;
  if (link.own_entry) return html`<p class="link-note">The dictionary lists it: ${dictionarySense(link.own_entry)}</p>`;
  if (group.kind !== "sense") return null;
  const known = entry.entries.find(({ id }) => id === group.entry);
  const nearest = entry.entries.find(({ id }) => id === link.nearest);
  const isSure = !group.verdict && link.confidence != null;
  if (!(isCandidate || known || link.change || group.verdict)) return null;
  return html`
    <div class="link-note">
      ${group.verdict ? verdictFlag(group) : isCandidate && html`<span class="flag new">may be a new sense</span>`}
      ${link.change && html`<span class="flag warning">${link.change} over time</span>`}
      ${known && html`<span>In the dictionary: ${dictionarySense(known)}${isSure && ` (${percent(link.confidence)} sure)`}</span>`}
      ${!known && nearest && html`<span>Nearest in the dictionary: ${dictionarySense(nearest)}</span>`}
      <${Slot} tool="Verdict" word=${entry.word} group=${group} entries=${entry.entries} />
    </div>`;
}
