// The report of `senseweave induce` and `senseweave novel`. Only the open word is drawn.
const HAS_LINKS = DATA.words.some((word) => word.senses[0].link);
const FRESH_VIEW = { cut: null, byGold: false, filter: "", search: "", collocation: null, shown: PAGE };
const state = { ...FRESH_VIEW, order: 0, wordSearch: "" };
const [content, wordList, editBar] = [h("main"), h("div", { id: "word-list" }), h("div", { class: "controls" })];
const openIndex = () => (/^#\d+$/.test(location.hash) ? Math.min(Number(location.hash.slice(1)), DATA.words.length - 1) : HAS_LINKS ? null : 0);

const properSenses = (word) => word.senses.filter(({ kind }) => kind === "sense");

// The tree is that of the senses as they were found, so its slider starts at their number before any edit.
function charts(word, groupsFound) {
  const [leaves, golds] = [leafCount(word), unique(word.usages.map((usage) => usage.gold)).filter(Boolean).sort()];
  const [tiles, lines] = [h("div"), h("div")];
  const keyed = properSenses(word).map((sense) => [groupLabel(sense), groupColour(sense)]);
  if (keyed.length < word.senses.length) keyed.push(["no sense", groupColour({})]);
  const show = (change) => {
    Object.assign(state, change);
    const groups = state.cut == null ? null : cutGroups(word, state.cut);
    const colourOf = (usage) => state.byGold ? (usage.gold ? colour(golds.indexOf(usage.gold)) : "#ccc") : groups ? colour(groups[usage.leaf]) : word.colours.get(usage.sense);
    const names = state.byGold ? golds : groups ? tally(word.usages.map((usage) => groups[usage.leaf])).map(([, count], group) => `cut group ${group + 1} (${count})`) : null;
    fill(tiles, names ? legend(names) : legend(keyed.map(([label]) => label), (i) => keyed[i][1]),
      h("div", { class: "pair" }, h("div", null, usageMap(word, colourOf)), word.branches.length > 0 && h("div", null, dendrogram(word, state.cut, colourOf))));
    fill(lines, concordance(word, groups));
  };
  show({});
  const fewest = leaves - word.branches.length;
  return [h("h2", null, "Map and tree"), h("div", { class: "controls" },
    word.branches.length > 0 && [
      h("label", null, "Cut the tree: coarser ", h("input", { type: "range", "aria-label": "Cut", min: fewest, max: leaves, value: state.cut ?? groupsFound,
        oninput: ({ target }) => show({ cut: Number(target.value) }) }), " finer"),
      h("button", { onclick: () => show({ cut: null }) }, "Back to the senses")],
    golds.length > 0 && h("label", null, h("input", { type: "checkbox", checked: state.byGold, onchange: ({ target }) => show({ byGold: target.checked }) }), " Colour by gold sense")),
    tiles, lines];
}

function wordPage(found) {
  const word = editedWord(found);
  const senses = properSenses(word);
  const notes = [`${senses.length} sense${senses.length === 1 ? "" : "s"} in ${usageCount(word.total)}`,
    word.occurrences > word.total && `${(word.occurrences - word.total).toLocaleString("en")} repeats collapsed`,
    word.change != null && `change ${fixed(word.change, 2)}`, `${DATA.preset} preset`, word.sampleNote];
  return [h("h1", null, native(word.word)), h("p", { class: "muted" }, notes.filter(Boolean).join(" · ")),
    word.collocations.length > 0 && h("p", { class: "muted" }, "A collocate shows its number of lines, then its logDice. In a relation, ~ is the word and … the collocate."),
    h("div", { class: "cards wide" }, senses.map((sense) => card(word, sense))),
    setApart(word), dictionary(word), spreadTables(word), charts(word, found.senses.length)];
}

function listWords() {
  const entry = (word, index) => folded(word.word).includes(folded(state.wordSearch)) &&
    h("a", { href: `#${index}`, "aria-current": index === openIndex() && "page" }, native(word.word),
      h("span", { class: "muted" }, edits.words.has(word.word) ? "edited" : word.senses.some(({ link }) => link?.is_new) ? "new" : String(properSenses(word).length)));
  fill(wordList, HAS_LINKS && h("a", { href: "#candidates", "aria-current": openIndex() == null && "page" }, "Candidates"), DATA.words.map(entry));
}

function render() {
  const scroll = window.scrollY;
  listWords();
  fill(editBar, h("button", { onclick: saveEdits, class: edits.unsaved && "urgent", title: "Put the file in the result's folder, where tag and export find it" }, "Save edits"),
    h("button", { onclick: () => changeEdits(null), disabled: !edits.history.length }, "Undo"),
    h("label", { class: "muted file" }, "Load edits…", h("input", { type: "file", accept: ".json", hidden: true, onchange: loadEdits })));
  fill(content, openIndex() == null ? candidates() : wordPage(DATA.words[openIndex()]));
  window.scrollTo(0, scroll);
}

window.addEventListener("hashchange", () => {
  Object.assign(state, FRESH_VIEW);
  window.scrollTo(0, 0);
  render();
});
document.body.append(h("div", { class: "frame" }, h("nav", null, editBar,
  h("input", { type: "search", placeholder: "Find a word", "aria-label": "Find a word", oninput: ({ target }) => {
    state.wordSearch = target.value;
    listWords();
  } }), wordList), content));
render();
