// The report of `senseweave verbs`.
import { DATA, LANGUAGE } from "../shared/data.js";
import { colour, counted, sum, unique } from "../shared/format.js";
import { native, quotation, row, scrolling, table, useFirst } from "../shared/parts.js";
import { html, show, useState } from "../shared/preact.js";

const quote = ([text, source]) => quotation({ text, source: DATA.sources[source] });

function Sentences({ noun }) {
  const [shown, more] = useFirst(noun.sentences, 10);
  const which = noun.count
    ? `fills the case in ${counted(noun.count, "sentence")}`
    : "does not fill the case. These are its sentences nearest to the verb";
  return html`
    <div class="sentences" role="region" aria-label="Sentences of ${noun.noun}">
      <p class="muted"><b>${native(noun.noun)}</b> ${which}.</p>
      ${shown.map(quote)}${more}
    </div>`;
}

function Sense({ sense: { nouns, examples }, index }) {
  const [open, setOpen] = useState(null);
  const [shown, more] = useFirst(nouns, 40);
  const chip = (noun) => html`
    <button class=${noun.count ? "chip" : "chip other"} lang=${LANGUAGE} aria-pressed=${noun === open}
      onClick=${() => setOpen(noun === open ? null : noun)}>
      ${noun.noun}${noun.count > 1 && html`<small> ${noun.count}</small>`}
    </button>`;
  const commonest = nouns.slice(0, 3).map(({ noun }) => noun);
  const uses = sum(nouns.map(({ count }) => count));
  return html`
    <section class="card" style=${{ "--sense": colour(index) }}>
      <header>
        <span class="number">${index + 1}</span>
        <h3>${native(commonest.join(", "))}</h3>
        <span class="muted">${counted(nouns.length, "noun")}, filling the case ${counted(uses, "time")}</span>
      </header>
      <p>${shown.map(chip)}</p>
      ${more}
      ${open ? html`<${Sentences} key=${open.noun} noun=${open} />` : examples.map(quote)}
    </section>`;
}

const verb = ({ title, system, senses, picture }) => html`
  <h2>${native(title)} <span class="muted">${system}</span></h2>
  ${senses.map((sense, index) => html`<${Sense} sense=${sense} index=${index} />`)}
  <details open=${DATA.results.length === 1}>
    <summary>Dendrogram</summary>
    <p class="muted">Nouns that join further to the left are more alike. Whatever joins left of the dashed line is one sense.</p>
    <img class="dendrogram" src="data:image/svg+xml;base64,${picture}" alt="Dendrogram of ${title}" />
  </details>`;

function tableOf(title, rows, id) {
  const columns = unique(rows.flatMap(Object.keys));
  const lines = rows.map((each) => row(columns.map((key) => native(String(each[key] ?? "–")))));
  return html`<h2>${title}</h2>${scrolling(table(columns, lines, { id }))}`;
}

show(html`
  <main>
    <h1>Verb senses</h1>
    <p class="muted">Each sense is a group of the nouns that the verb takes. Choose a noun to read its sentences.</p>
    ${DATA.scores.some((each) => "err1" in each) && tableOf("Errors", DATA.scores, "scores")}
    ${DATA.thesaurus.length > 0 && tableOf("Thesaurus: senses that share nouns", DATA.thesaurus, "thesaurus")}
    ${DATA.results.map(verb)}
  </main>`);
