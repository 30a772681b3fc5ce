// Which lines the concordance lists, and in what order. A line is known by its row.
export const DISCARDED = "";
export const NO_FILTER = { groups: [], facets: new Map(), query: "", subset: null, judgedOnly: false, order: 0 };
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]/u;

// A column has each of its values once, and a code for each row.
export const valueAt = (column, row) => column.values[column.codes[row]];

const SORTED_CHARACTERS = 60;
// A word, or one character of a script without spaces.
const UNIT = new RegExp(`${UNSPACED.source}\\p{M}*|(?:(?!${UNSPACED.source})[\\p{L}\\p{N}\\p{M}])+`, "gu");
const units = (text) => text.normalize("NFKD").toLowerCase().match(UNIT) ?? [];
const leftKey = ([left]) => units(left.slice(-SORTED_CHARACTERS)).reverse().join(" ");
const rightKey = ([, , right]) => units(right.slice(0, SORTED_CHARACTERS)).join(" ");
const allRows = (lines) => lines.ids.map((_, row) => row);
const sortedBy = (lines, keys) => allRows(lines).sort((a, b) => (keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : 0));

// The text does not change with edits, so it is sorted once.
function byText(key) {
  const known = new WeakMap();
  return ({ lines }) => {
    if (!known.has(lines)) known.set(lines, sortedBy(lines, lines.texts.map(key)));
    return known.get(lines);
  };
}

// Only the sampled lines have a typicality. The others come last.
const byTypicality =
  (sign) =>
  ({ lines, places: { sample } }) => {
    const keys = new Float64Array(lines.ids.length).fill(2);
    for (const [index, row] of sample.rows.entries()) keys[row] = sign * sample.typicality[index];
    return sortedBy(lines, keys);
  };

export const ORDERS = [
  ["as found", ({ lines }) => allRows(lines)],
  ["left context", byText(leftKey)],
  ["right context", byText(rightKey)],
  ["most typical first", byTypicality(-1)],
  ["least typical first", byTypicality(1)],
];

export function facetsOf({ lines, places }) {
  const facets = [...lines.attributes, ["tag", places.gold]];
  return facets.filter(([, { values }]) => values.filter(Boolean).length > 1);
}

// The rows that pass every filter but that of the senses. `hits` has those that the search found.
export function passing(open, { facets, subset, judgedOnly, order }, hits) {
  let rows = ORDERS[order][1](open);
  if (subset) {
    const own = new Set(subset.rows(open));
    rows = order === 0 ? [...own] : rows.filter((row) => own.has(row));
  }
  for (const [name, column] of facetsOf(open)) {
    if (facets.get(name)) rows = rows.filter((row) => valueAt(column, row) === facets.get(name));
  }
  if (judgedOnly) rows = rows.filter((row) => valueAt(open.places.state, row) === "judged");
  return hits ? rows.filter((row) => hits.has(row)) : rows;
}

export const isDiscarded = (places, row) => valueAt(places.state, row) === "discarded";

// With no group chosen, all lines but the discarded.
export function inGroups(rows, places, groups) {
  const chosen = new Set(groups);
  const has = (key) => key !== "" && chosen.has(key);
  return rows.filter((row) =>
    isDiscarded(places, row)
      ? chosen.has(DISCARDED)
      : chosen.size === 0 || has(valueAt(places.sense, row)) || has(valueAt(places.subsense, row)),
  );
}

// How many of the rows each group has, by key.
export function groupSizes(rows, places) {
  const sizes = new Map();
  for (const { values, codes } of [places.sense, places.subsense]) {
    const counts = values.map(() => 0);
    for (const row of rows) counts[codes[row]] += 1;
    for (const [code, key] of values.entries()) sizes.set(key, counts[code]);
  }
  return sizes.set(DISCARDED, rows.filter((row) => isDiscarded(places, row)).length);
}
