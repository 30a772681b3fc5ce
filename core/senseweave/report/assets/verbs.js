// The report of `senseweave verbs`.
const SHOWN_NOUNS = 40;

function senseCard({ nouns, examples }, index) {
  const chip = ([noun, count, isFiller]) => h("span", { class: isFiller ? "chip" : "chip muted", lang: LANGUAGE }, noun, count > 1 && h("small", null, ` ${count}`));
  return h("section", { class: "card", style: `border-top-color:${colour(index)}` },
    h("header", null, h("b", { style: `color:${colour(index)}` }, String(index + 1)), h("b", null, native(nouns.slice(0, 3).map(([noun]) => noun).join(", ")))),
    h("p", { class: "muted" }, `${nouns.length} nouns, filling the case ${nouns.reduce((sum, [, count]) => sum + count, 0)} times`),
    h("p", null, nouns.slice(0, SHOWN_NOUNS).map(chip)),
    nouns.length > SHOWN_NOUNS && h("details", null, h("summary", { class: "muted" }, "More nouns"), nouns.slice(SHOWN_NOUNS).map(chip)),
    examples.map(([line, source]) => quotation({ line, source })));
}

const verbSection = ({ title, system, senses, picture }) => [
  h("h2", null, native(title), h("span", { class: "muted" }, ` ${system}`)),
  h("div", { class: "cards" }, senses.map(senseCard)),
  h("details", { open: DATA.results.length === 1 }, h("summary", null, "Dendrogram"),
    h("img", { src: `data:image/svg+xml;base64,${picture}`, alt: `Dendrogram of ${title}`, style: "max-width:100%" }))];

function tableOf(title, rows, id) {
  const columns = unique(rows.flatMap(Object.keys));
  return [h("h2", null, title), h("div", { class: "scroll" }, table(columns, rows.map((each) => row(columns.map((key) => native(String(each[key] ?? "–"))))), { id }))];
}

document.body.append(h("main", null, h("h1", null, "Verb senses"),
  DATA.scores.some((each) => "err1" in each) && tableOf("Errors", DATA.scores, "scores"),
  DATA.thesaurus.length > 0 && tableOf("Thesaurus: senses that share nouns", DATA.thesaurus, "thesaurus"),
  DATA.results.map(verbSection)));
