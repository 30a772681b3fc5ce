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
  const usages = word.usages.map(([id, found, line, source, gold, period, copies, typicality, x, y, leaf, part, phrase, merit, collocations, attributes]) => ({
    id, found, line, gold, period, copies, typicality, x, y, leaf, part, phrase, merit, collocations, attributes,
    source: word.sources[source],
    sense: survivor(Object.hasOwn(moves, id) ? moves[id] : found),
  }));
  const senses = unique(usages.map((usage) => usage.sense)).sort((a, b) => a - b).map((number) => {
    const parts = word.senses.filter((sense) => survivor(sense.number) === number).sort((a, b) => (b.number === number) - (a.number === number));
    const own = parts.find((sense) => sense.number === number) ?? { name: `sense ${number}`, kind: "sense", pos: word.pos, features: {}, cohesion: {}, merges_won: {} };
    const members = usages.filter((usage) => usage.sense === number);
    const arrived = members.filter((usage) => survivor(usage.found) !== number);
    const gone = usages.filter((usage) => survivor(usage.found) === number && usage.sense !== number);
    return { ...own, number, parts, members, arrived, gone,
      size: parts.reduce((sum, part) => sum + part.size, 0) + arrived.length - gone.length,
      name: names[number] || own.name,
      kind: names[number] && own.kind === "unclear" ? "sense" : own.kind,
      subsenses: editedSubsenses(number, parts, members, gone) };
  });
  const nextNumber = 1 + Math.max(word.senses.length, ...Object.values(moves));
  const colours = new Map(senses.map((sense) => [sense.number, groupColour(sense)]));
  return { ...word, usages, senses, nextNumber, colours, total: senses.reduce((sum, sense) => sum + sense.size, 0) };
}

// Those that still have a member, lettered afresh.
function editedSubsenses(number, parts, members, gone) {
  const found = parts.flatMap((part) => part.subsenses.map((subsense) => {
    const holds = (usage) => usage.found === part.number && usage.part === subsense.number;
    return { name: subsense.name, size: subsense.size - gone.filter(holds).length, members: members.filter(holds) };
  }));
  return found.filter((subsense) => subsense.members.length > 0).slice(0, 26)
    .map((subsense, index) => ({ ...subsense, label: number + String.fromCharCode(97 + index) }));
}

try {
  restoreEdits(localStorage.getItem(STORAGE_KEY));
} catch {} // nothing was kept
window.addEventListener("beforeunload", (event) => edits.unsaved && event.preventDefault());
