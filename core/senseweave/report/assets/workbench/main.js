// The workbench: the pages of the report, with tools in their slots and the server behind them.
import { App } from "../senses/app.js";
import { DATA } from "../shared/data.js";
import { native } from "../shared/parts.js";
import { html, show } from "../shared/preact.js";
import { undoLatest } from "./actions.js";
import { get } from "./api.js";
import { History } from "./history.js";
import { LineTools } from "./line-tools.js";
import { Lookup, WordStatus } from "./lookup.js";
import { Review } from "./review.js";
import { SENSE_TOOLS } from "./sense-tools.js";
import { isRunning, session, start } from "./session.js";
import { Banner, Notice, Toolbar } from "./toolbar.js";

const WELCOME = html`
  <div class="welcome">
    <h1>Which word shall we look at?</h1>
    <p>Type it in the box and press Enter. Its lines come at once, and its senses follow.</p>
    <ol>
      <li><b>Read</b> the senses, their examples and the words that go with them.</li>
      <li><b>Correct</b> a few lines in the concordance, and let senseweave re-sort the rest.</li>
      <li><b>Finish</b> the entry with names, definitions and examples, and export it.</li>
    </ol>
  </div>`;

const Page = ({ route }) =>
  route.page === "history"
    ? html`<header class="headword"><h1>All decisions</h1><${Toolbar} /></header><${History} />`
    : WELCOME;

const PageLinks = ({ link }) => link("history", "All decisions");

const Foot = () => html`
  ${session.jobs.filter(isRunning).map(({ word }) => html`<p class="muted"><progress /> ${native(word)}</p>`)}
  <p class="muted" title=${DATA.folder}>Your work is saved as you go, in <b>${DATA.folder_name}</b>.</p>`;

async function search(word, lines, query) {
  const { hits, digest } = await get("search", { word, query });
  return new Map(digest === lines.digest ? hits : []);
}

const desk = {
  tools: { ...SENSE_TOOLS, LineTools, Lookup, WordStatus, Toolbar, Banner, Notice, Page, PageLinks, Foot },
  tabs: [
    { id: "review", place: 3, title: "Review", page: Review, fits: (entry) => entry },
    { id: "history", place: 8, title: "History", page: History, fits: (entry) => entry },
  ],
  knowsLemmas: true,
  search,
  // The lines are indexed while the query is being typed. Any error shows when it is sent.
  prepareSearch: (word) => get("search", { word }).catch(() => {}),
  surroundings: ({ name, lines }, row) => get("surroundings", { word: name, line: lines.ids[row] }),
};

document.addEventListener("keydown", (event) => {
  if (event.target.closest("input[type=search], textarea")) return;
  if (event.key === "/") document.getElementById("lookup").focus();
  else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey) undoLatest(session.route.word);
  else return;
  event.preventDefault();
});

start(() =>
  show(html`<${App} desk=${desk} overview=${session.overview} route=${session.route} open=${session.open} />`),
);
