// Each sense of the dictionary, beside its usages in the corpus.
import { whole } from "../shared/format.js";
import { native, quotation } from "../shared/parts.js";
import { html } from "../shared/preact.js";
import { isSense, titled, usageCount } from "./groups.js";
import { dictionarySense, linkNote } from "./links.js";

// That no group has this sense does not show that no usage has it.
function absence({ fitting }, read) {
  if (fitting === 0) {
    return html`<span class="flag warning">not seen in the corpus</span> <span class="muted">It fits none of the ${usageCount(read)} that were read.</span>`;
  }
  const some =
    fitting == null
      ? "Single usages may still have it."
      : `It may fit ${whole(fitting)} of the ${usageCount(read)} that were read.`;
  return html`<span class="muted">No group of usages has this sense. ${some}</span>`;
}

export function Dictionary({ entry, showLines }) {
  const usages = (sense) => html`
    <div key=${sense.key}>
      ${titled(sense)} <button class="link" onClick=${() => showLines({ groups: [sense.key] })}>${usageCount(sense.size)}</button>
      ${sense.examples.slice(0, 2).map((line) => quotation(line))}
    </div>`;
  const pair = (known) => {
    const linked = entry.senses.filter((sense) => sense.entry === known.id);
    return html`
      <div class="pair" key=${known.id}>
        <div>${dictionarySense(known)}${known.examples.slice(0, 2).map((text) => html`<p class="muted">${native(text)}</p>`)}</div>
        <div>${linked.length > 0 ? linked.map(usages) : absence(known, entry.read)}</div>
      </div>`;
  };
  const unlisted = entry.senses.filter((sense) => isSense(sense) && !sense.entry && sense.link);
  return html`
    <div id="dictionary">
      <div class="pair heads"><div>In the dictionary</div><div>In the corpus</div></div>
      ${entry.entries.map(pair)}
    </div>
    ${unlisted.length > 0 && html`<h2>Not linked to a dictionary sense</h2>`}
    ${unlisted.map((sense) => html`<div class="pair" key=${sense.key}><div>${linkNote(entry, sense)}</div>${usages(sense)}</div>`)}`;
}
