// A card for each sense, a line for each group that is no sense, and the dictionary beside them.
const SET_APART = { phrase: "Phrases", name: "Names", "other-pos": "Other parts of speech", unclear: "Unclear" };
const OPEN_RELATIONS = 3;
const OPEN_SUBSENSES = 5;
const groupLabel = ({ number, name }) => `${number}. ${name}`;
const groupColour = ({ number, kind }) => (kind === "sense" ? colour(number - 1) : "#b6bdc9");
const byMerit = (usages) => [...usages].sort((a, b) => b.merit - a.merit);
const usageCount = (size) => `${size.toLocaleString("en")} ${size === 1 ? "usage" : "usages"}`;

function showUsages(change) {
  Object.assign(state, { shown: PAGE, search: "", collocation: null }, change);
  render();
  document.getElementById("concordance").scrollIntoView();
}

function examples(sense, kind, count) {
  const picked = sense.parts.flatMap((part) => part[kind]).map((id) => sense.members.find((usage) => usage.id === id)).filter(Boolean);
  return (picked.length || kind !== "typical" ? picked : byMerit(sense.members)).slice(0, count).map(quotation);
}

function linkNote(word, { link }) {
  const entry = link && word.entries.find((each) => each.id === link.nearest);
  return link && [
    entry && h("p", null, link.is_new ? [h("span", { class: "badge" }, "candidate new sense"), " Nearest: "] : "Dictionary: ",
      h("b", null, entry.id), " ", entry.gloss, h("span", { class: "muted" }, ` · novelty ${fixed(link.novelty, 2)}`)),
    Object.keys(link.periods).length > 1 && h("p", null, link.change && [h("span", { class: "badge" }, link.change), " "],
      Object.entries(link.periods).map(([period, count]) => `${period}: ${count} (${percent(count / periodTotal(word, period))})`).join(" → "))];
}

const periodTotal = (word, period) => word.senses.flatMap((sense) => sense.parts).reduce((sum, part) => sum + (part.link.periods[period] ?? 0), 0) || 1;

function subsenseList(sense) {
  const onCard = new Set(sense.parts.flatMap((part) => part.typical));
  const example = (members) => byMerit(members).find((usage) => !onCard.has(usage.id)) ?? byMerit(members)[0];
  const item = ({ label, name, size, members }) => h("li", null,
    h("button", { class: "link", onclick: () => showUsages({ filter: `${label}. ${name}` }) }, h("b", null, label), " ", native(name), h("span", { class: "muted" }, ` · ${size.toLocaleString("en")}`)),
    h("div", { class: "muted" }, marked(example(members).line)));
  const [first, others] = [sense.subsenses.slice(0, OPEN_SUBSENSES), sense.subsenses.slice(OPEN_SUBSENSES)];
  return [first.length > 0 && h("ul", { class: "subsenses" }, first.map(item)),
    others.length > 0 && h("details", null, h("summary", { class: "muted" }, `${others.length} more subsenses`), h("ul", { class: "subsenses" }, others.map(item)))];
}

const nameField = (word, sense) => h("input", { type: "text", lang: LANGUAGE, value: sense.name, "aria-label": `Name of sense ${sense.number}`, title: `${sense.name} (type to rename)`,
  onchange: ({ target }) => setTimeout(() => edit(word, "names", [[sense.number, target.value.trim()]])) });

function merger(word, sense) {
  const others = word.senses.filter((other) => other !== sense);
  return others.length > 0 && h("select", { "aria-label": `Merge sense ${sense.number}`, onchange: ({ target }) => edit(word, "merges", [[sense.number, Number(target.value)]]) },
    h("option", { selected: true, disabled: true }, "Merge into…"), others.map((other) => h("option", { value: other.number }, groupLabel(other))));
}

const glossNote = ({ gloss }) => gloss && h("p", { class: "gloss" }, h("span", { class: "muted" }, "Nearest gloss: "), gloss.gloss, h("span", { class: "muted" }, ` ${gloss.id}`));

function card(word, sense) {
  const relations = sketchOf(word, sense);
  const gold = tally(sense.members.map((usage) => usage.gold).filter(Boolean));
  const holding = Object.entries(sense.cohesion).filter(([, gap]) => gap > 0).sort((a, b) => b[1] - a[1]);
  const steadiness = sense.stability >= 0.75 ? "stable" : sense.stability >= 0.5 ? "fairly stable" : "unstable";
  const borderline = examples(sense, "borderline", 2);
  return h("section", { class: "card", style: `border-top-color:${groupColour(sense)}` },
    h("header", null, h("b", { style: `color:${groupColour(sense)}` }, String(sense.number)), nameField(word, sense), h("b", null, percent(sense.size / word.total))),
    h("p", { class: "muted" }, usageCount(sense.size), sense.members.length < sense.size && `, ${sense.members.length.toLocaleString("en")} shown`,
      sense.pos && ` · ${sense.pos.toLowerCase()}`,
      sense.stability != null && sense.parts.length === 1 && h("span", { title: "Mean overlap with its best match when part of the usages is clustered again" }, ` · ${steadiness} (${fixed(sense.stability, 2)})`),
      gold.length > 0 && ` · gold: ${gold.slice(0, 3).map(([name, count]) => `${name} ×${count}`).join(", ")}`),
    linkNote(word, sense), glossNote(sense),
    examples(sense, "typical", 3),
    subsenseList(sense),
    word.collocations.length > 0 ? sketchRows(sense, relations.slice(0, OPEN_RELATIONS)) : plainCollocates(sense),
    relations.length > OPEN_RELATIONS && h("details", null, h("summary", { class: "muted" }, "More collocates"), sketchRows(sense, relations.slice(OPEN_RELATIONS))),
    h("details", null, h("summary", { class: "muted" }, "Borderline usages and evidence"),
      borderline.length > 0 && [h("h3", null, "Borderline"), borderline],
      holding.length > 0 && [h("h3", null, "Views that hold it together"),
        table(["view", "separation (sd)", "merges won"], holding.map(([view, gap]) => row([view, fixed(gap, 1), String(sense.merges_won[view] ?? 0)])))],
      Object.entries(sense.features).map(([view, features]) => [h("h3", null, `Features in ${view}`), h("p", null, native(features.join(" · ")))])),
    h("footer", null, h("button", { onclick: () => showUsages({ filter: groupLabel(sense) }) }, "All usages"), merger(word, sense)));
}

function setApart(word) {
  const line = (group) => row([h("span", { class: "muted" }, String(group.number)), nameField(word, group),
    h("button", { class: "link", onclick: () => showUsages({ filter: groupLabel(group) }) }, usageCount(group.size)),
    [glossNote(group), examples(group, "typical", 1), subsenseList(group)], merger(word, group)]);
  return Object.entries(SET_APART).map(([kind, title]) => {
    const groups = word.senses.filter((group) => group.kind === kind);
    return groups.length > 0 && [h("h2", null, title), h("div", { class: "scroll" }, h("table", { class: "apart", id: kind }, h("tbody", null, groups.map(line))))];
  });
}

function dictionary(word) {
  const line = (entry) => {
    const linked = word.senses.filter(({ link }) => link && !link.is_new && link.entry === entry.id);
    return row([h("b", null, entry.id), [entry.gloss, entry.examples.slice(0, 1).map((text) => h("div", { class: "muted" }, native(text)))],
      linked.length ? linked.map((sense) => [dot(colour(sense.number - 1)), `${sense.size} usages`, examples(sense, "typical", 2)])
        : h("span", { class: "badge quiet" }, "not seen in the corpus")]);
  };
  return word.entries.length > 0 && [h("h2", null, "Dictionary"), table(["sense", "gloss", "in the corpus"], word.entries.map(line), { id: "dictionary" })];
}

function candidates() {
  const found = DATA.words.flatMap((word, index) => word.senses.filter(({ link }) => link?.is_new).map((sense) => ({ word, index, sense })))
    .sort((a, b) => b.sense.link.novelty - a.sense.link.novelty);
  const line = ({ word, index, sense }) => {
    const [, , text, source] = word.usages.find(([id]) => id === sense.typical[0]);
    const nearest = word.entries.find((entry) => entry.id === sense.link.nearest);
    return row([h("a", { href: `#${index}`, lang: LANGUAGE }, word.word), fixed(sense.link.novelty, 2), String(sense.size),
      [h("b", null, native(sense.name)), quotation({ line: text, source: word.sources[source] })], nearest?.gloss ?? ""]);
  };
  return [h("h1", null, "Candidates for new senses"), found.length
    ? table(["word", "novelty", "usages", "evidence", "nearest known sense"], found.slice(0, 500).map(line), { id: "candidates" })
    : h("p", null, "Nothing new.")];
}
