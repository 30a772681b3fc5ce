// The lexicographer's edits: kept in the browser between visits, and saved as edits.json.
const STORAGE_KEY = `senseweave ${DATA.id}`;
const edits = { words: new Map(), history: [], unsaved: false };

const serializedEdits = () =>
  JSON.stringify({ format: "senseweave-edits", version: 1, result: DATA.id, words: Object.fromEntries(edits.words) }, null, 1);
const editsOf = (word) => ({ moves: {}, merges: {}, names: {}, ...edits.words.get(word.word) });

function restoreEdits(text) {
  const given = JSON.parse(text);
  if (given.format !== "senseweave-edits" || given.result !== DATA.id) throw new Error("these edits belong to another result");
  edits.words = new Map(Object.entries(given.words));
}

function changeEdits(change) {
  if (change) edits.history.push(serializedEdits());
  change ? change() : restoreEdits(edits.history.pop());
  edits.unsaved = true;
  try {
    localStorage.setItem(STORAGE_KEY, serializedEdits());
  } catch {} // some browsers give local files no storage
  render();
}

function edit(word, part, entries) {
  const own = editsOf(word);
  changeEdits(() => edits.words.set(word.word, { ...own, [part]: { ...own[part], ...Object.fromEntries(entries) } }));
}

function saveEdits() {
  const link = h("a", { href: URL.createObjectURL(new Blob([serializedEdits()], { type: "application/json" })), download: "edits.json" });
  link.click();
  edits.unsaved = false;
  render();
}

async function loadEdits({ target }) {
  const text = await target.files[0].text();
  try {
    changeEdits(() => restoreEdits(text));
  } catch (error) {
    edits.history.pop();
    alert(`Cannot load this file: ${error.message}`);
  }
}

// The word as it stands after moves, then merges, then renaming.
function editedWord(word) {
  const { moves, merges, names } = editsOf(word);
  const survivor = (number, steps = 0) => (Object.hasOwn(merges, number) && steps < 1000 ? survivor(merges[number], steps + 1) : number);
  const usages = word.usages.map(([id, found, line, source, gold, period, copies, typicality, x, y, leaf]) => ({
    id, found, line, gold, period, copies, typicality, x, y, leaf,
    source: word.sources[source],
    sense: survivor(Object.hasOwn(moves, id) ? moves[id] : found),
  }));
  const senses = unique(usages.map((usage) => usage.sense)).sort((a, b) => a - b).map((number) => {
    const parts = word.senses.filter((sense) => survivor(sense.number) === number);
    const own = parts.find((sense) => sense.number === number) ?? { name: `sense ${number}`, features: {}, cohesion: {}, merges_won: {} };
    const members = usages.filter((usage) => usage.sense === number);
    const size = parts.reduce((sum, part) => sum + part.size, 0) + members.length - usages.filter((usage) => survivor(usage.found) === number).length;
    return { ...own, number, parts, members, size, name: names[number] || own.name };
  });
  const nextNumber = 1 + Math.max(word.senses.length, ...Object.values(moves));
  return { ...word, usages, senses, nextNumber, total: senses.reduce((sum, sense) => sum + sense.size, 0) };
}

try {
  restoreEdits(localStorage.getItem(STORAGE_KEY));
} catch {} // nothing was kept
window.addEventListener("beforeunload", (event) => edits.unsaved && event.preventDefault());
