// A sense's collocates by grammatical relation, and its spread over the documents' attributes.
const MOST_COLLOCATES = 8;
const FEW_LINES = 10;
const NEARBY = "nearby";
const byCodePoint = (a, b) => (a > b) - (a < b);

// [relation, collocates] pairs. senses/sketch.py agrees.
function sketchOf(word, sense) {
  const lines = sense.members.length;
  const collocates = tally(sense.members.flatMap((usage) => usage.collocations)).filter(([, count]) => count > 1 || lines < FEW_LINES).map(([index, count]) => {
    const [relation, text, frequency] = word.collocations[index];
    return { index, relation, text, count, logDice: Number((14 + Math.log2((2 * count) / (lines + Math.max(frequency, count)))).toFixed(2)) };
  });
  const total = (own) => own.reduce((sum, { count }) => sum + count, 0);
  return unique(collocates.map(({ relation }) => relation)).map((relation) => [relation, collocates.filter((each) => each.relation === relation)])
    .sort(([a, ofA], [b, ofB]) => (a === NEARBY) - (b === NEARBY) || total(ofB) - total(ofA) || byCodePoint(a, b))
    .map(([relation, own]) => [relation, own.sort((a, b) => b.logDice - a.logDice || byCodePoint(a.text, b.text)).slice(0, MOST_COLLOCATES)]);
}

function sketchRows(sense, relations) {
  const chip = ({ index, text, count, logDice }) => h("button", { class: "chip", title: `${count} lines, logDice ${logDice}`,
    onclick: () => showUsages({ filter: groupLabel(sense), collocation: index }) }, native(text), " ", h("b", null, String(count)), h("small", null, ` ${fixed(logDice, 1)}`));
  return relations.length > 0 && h("dl", { class: "sketch" }, relations.map(([relation, own]) => [h("dt", null, native(relation)), h("dd", null, own.map(chip))]));
}

// A result of format version 1 has only a list of words.
const plainCollocates = (sense) => h("p", null, unique(sense.parts.flatMap((part) => part.collocates)).slice(0, 12)
  .map((text) => h("button", { class: "chip", lang: LANGUAGE, onclick: () => showUsages({ filter: groupLabel(sense), search: text }) }, text)));

function countWith(word, sense, name, value) {
  const holding = (usages) => usages.filter((usage) => usage.attributes.some((index) => word.attributes[index][0] === name && word.attributes[index][1] === value)).length;
  const saved = sense.parts.flatMap((part) => spreadOf(part, name)).reduce((sum, [each, count]) => sum + (each === value ? count : 0), 0);
  return saved + holding(sense.arrived) - holding(sense.gone);
}

const spreadOf = (part, name) => (Object.hasOwn(part.spread, name) ? Object.entries(part.spread[name]) : []);

function spreadTables(word) {
  const parts = word.senses.flatMap((sense) => sense.parts);
  const groups = word.senses.filter((sense) => sense.kind !== "unclear");
  const tableOf = (name) => {
    const values = unique(parts.flatMap((part) => spreadOf(part, name).map(([value]) => value))).sort((a, b) => a.localeCompare(b, LANGUAGE, { numeric: true }));
    const totals = values.map((value) => word.senses.reduce((sum, sense) => sum + countWith(word, sense, name, value), 0));
    const cell = (sense, value, column) => {
      const count = countWith(word, sense, name, value);
      const share = count / (totals[column] || 1);
      return h("td", { style: `background:rgba(31,111,178,${(0.45 * share).toFixed(2)})`, title: `${percent(share)} of the usages in ${value}` }, count ? count.toLocaleString("en") : "");
    };
    return h("div", { class: "scroll" }, table([native(name), ...values.map((value) => native(value))],
      groups.map((sense) => h("tr", null, h("td", null, dot(groupColour(sense)), native(groupLabel(sense))), values.map((value, column) => cell(sense, value, column)))), { class: "spread" }));
  };
  const names = unique(parts.flatMap((part) => Object.keys(part.spread))).sort();
  return names.length > 0 && [h("h2", null, "Spread"), h("p", { class: "muted" }, "All usages, shaded by their share of each column."), names.map(tableOf)];
}
