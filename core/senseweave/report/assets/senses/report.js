// report.html: the read-only copy of the senses, with all its data inside.
import { DATA } from "../shared/data.js";
import { html, show } from "../shared/preact.js";
import { App } from "./app.js";
import { UNSPACED } from "./listing.js";
import { resolvedRoute } from "./route.js";
import { STORED_EDITS } from "./stored-edits.js";

// There is no analyzer here, so a word is found only as it is spelt.
async function search(_name, lines, query) {
  const phrase = query.replace(/^"(.+)"$/, "$1");
  const literal = phrase.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/\s+/g, "\\s+");
  const letter = `(?!${UNSPACED.source})[\\p{L}\\p{N}\\p{M}]`;
  const pattern = new RegExp(UNSPACED.test(phrase) ? literal : `(?<!${letter})${literal}(?!${letter})`, "giu");
  const hits = new Map();
  for (const [row, parts] of lines.texts.entries()) {
    const text = parts.join("");
    const place = (index) => Array.from(text.slice(0, index)).length;
    const spans = [...text.matchAll(pattern)].map(({ index, 0: hit }) => [place(index), place(index + hit.length)]);
    if (spans.length > 0) hits.set(row, spans);
  }
  return hits;
}

async function surroundings({ lines }, row) {
  const [before, after] = lines.around[row];
  return { before, after };
}

const desk = { tools: STORED_EDITS, tabs: [], knowsLemmas: false, search, surroundings };

function draw() {
  const route = resolvedRoute(DATA.overview);
  const open = DATA.words.find(({ name }) => name === route.word) ?? { error: "This report does not have that word." };
  show(html`<${App} desk=${desk} overview=${DATA.overview} route=${route} open=${open} />`);
}

window.addEventListener("hashchange", draw);
draw();
