// Concordance lines, with search, filters, and a control to move usages.
const PAGE = 100;
const folded = (text) => text.normalize("NFKC").toLowerCase();
const ORDERS = {
  "most typical first": (a, b) => a.sense - b.sense || b.typicality - a.typicality,
  "least typical first": (a, b) => a.typicality - b.typicality,
  "left context": (a, b) => [...a.line[0]].reverse().join("").localeCompare([...b.line[0]].reverse().join(""), LANGUAGE),
  "right context": (a, b) => a.line[2].localeCompare(b.line[2], LANGUAGE),
};

function mover(word, usages, label, current) {
  const move = ({ target }) => edit(word, "moves", usages().map((usage) => [usage.id, Number(target.value)]));
  return h("select", { "aria-label": label, title: label, class: current && "sense-choice", onchange: move },
    !current && h("option", { selected: true, disabled: true }, label),
    word.senses.map(({ number, name }) => h("option", { value: number, selected: number === current }, `${number}. ${name}`)),
    h("option", { value: word.nextNumber }, "a new sense"));
}

function concordance(word, groups) {
  const filters = [
    ["all usages", () => true],
    ...word.senses.flatMap((sense) => [[groupLabel(sense), (usage) => usage.sense === sense.number],
      ...sense.subsenses.map(({ label, name, members }) => [`${label}. ${name}`, (usage) => members.includes(usage)])]),
    ...unique(groups ?? []).sort((a, b) => a - b).map((group) => [`cut group ${group + 1}`, (usage) => groups[usage.leaf] === group]),
    ...["gold", "period", "phrase"].flatMap((key) => unique(word.usages.map((usage) => usage[key])).filter(Boolean).sort()
      .map((value) => [`${key} ${value}`, (usage) => usage[key] === value])),
    ...word.attributes.map(([name, value], index) => [`${name} ${value}`, (usage) => usage.attributes.includes(index)])
      .filter(([label]) => !label.startsWith("period ")).sort(([a], [b]) => a.localeCompare(b)),
  ];
  const chosen = () => Math.max(0, filters.findIndex(([name]) => name === state.filter));
  const listed = () => word.usages.filter(filters[chosen()][1])
    .filter((usage) => state.collocation == null || usage.collocations.includes(state.collocation))
    .filter((usage) => folded(usage.line.join("") + usage.source).includes(folded(state.search)))
    .sort(Object.values(ORDERS)[state.order]);
  const line = (usage) => h("details", { class: "line" },
    h("summary", null,
      h("span", null, dot(word.colours.get(usage.sense)), mover(word, () => [usage], "Move to sense", usage.sense)),
      h("span", { class: "left" }, native(usage.line[0])), h("mark", { lang: LANGUAGE }, usage.line[1]), h("span", { class: "right" }, native(usage.line[2])),
      h("span", { class: "muted right" }, usage.copies > 1 && `×${usage.copies} `, usage.gold && h("b", null, `${usage.gold} `), native(usage.source))),
    quotation(usage));
  const lines = h("div", { id: "lines" });
  const show = (change) => {
    Object.assign(state, change);
    const all = listed();
    fill(lines, h("p", { class: "muted" }, `${all.length} of ${word.usages.length} usages. Open a line for its sentence and source. `,
      state.collocation != null && h("button", { class: "chip", title: "Show the other lines too", onclick: () => show({ collocation: null }) },
        native(word.collocations[state.collocation].slice(0, 2).join(": ")), " ×")),
      all.slice(0, state.shown).map(line),
      all.length > state.shown && h("button", { onclick: () => show({ shown: state.shown + 5 * PAGE }) }, "Show more"));
  };
  show({});
  return [h("h2", { id: "concordance" }, "Concordance"), h("div", { class: "controls" },
    h("input", { type: "search", placeholder: "Search", "aria-label": "Search", value: state.search, oninput: ({ target }) => show({ search: target.value, shown: PAGE }) }),
    chooser("Show", filters.map(([name]) => name), chosen(), (index) => show({ filter: filters[index][0], collocation: null, shown: PAGE })),
    chooser("Sort by", Object.keys(ORDERS), state.order, (order) => show({ order })),
    mover(word, listed, "Move all listed to…")), lines];
}
