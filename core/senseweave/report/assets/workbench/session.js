// What this tab knows of the workbench. It asks the server for everything again whenever the revision has changed,
// so its own edits, those of other tabs and newly found words all arrive by one path.
import { currentRoute, go, resolvedRoute } from "../senses/route.js";
import { get, Unreachable } from "./api.js";

const [IDLE_POLL, BUSY_POLL] = [1000, 300];

export const session = {
  revision: null,
  overview: null,
  route: {},
  open: {},
  history: [],
  jobs: [],
  step: null,
  busy: null,
  notice: null,
  unreachable: "",
  isDrawing: false,
};

let draw = () => {};
let isPressed = false;
let latestLoad = 0;
let loadingRevision = null;
let heldLines = {};

// Nothing may move between the press and the release of a click, or the click would miss.
export function update(changes) {
  Object.assign(session, changes);
  if (isPressed || !session.overview) return;
  // A card that changes its place loses the focus, perhaps in mid-word and through another tab's edit.
  const focused = document.activeElement;
  session.isDrawing = true;
  draw();
  if (focused.isConnected && document.activeElement === document.body) focused.focus();
  session.isDrawing = false;
}

function linesOf(word, digest) {
  if (heldLines.digest !== digest) {
    heldLines = { digest, promise: get("lines", { word }) };
    heldLines.promise.catch(() => {
      heldLines = {};
    });
  }
  return heldLines.promise;
}

async function loadWord(name, isLatest) {
  const { entry, places, digest } = await get("word", { word: name });
  if (!isLatest()) return null;
  // The senses can be read while many lines are still on their way.
  if (!session.open.lines) update({ open: { name, entry } });
  const lines = await linesOf(name, digest);
  if (lines.digest === digest) return { name, entry, places, lines };
  heldLines = {};
  return loadWord(name, isLatest);
}

export async function load() {
  const ticket = ++latestLoad;
  const isLatest = () => ticket === latestLoad;
  try {
    const { revision, ...overview } = await get("overview");
    if (!isLatest()) return;
    loadingRevision = revision;
    const route = resolvedRoute(overview);
    if (route.word !== session.open.name) update({ overview, route, open: { name: route.word }, history: [] });
    const shown = (error) =>
      error instanceof Unreachable ? Promise.reject(error) : { name: route.word, error: error.message };
    const [open, history] = await Promise.all([
      route.word ? loadWord(route.word, isLatest).catch(shown) : {},
      get("history", route.word ? { word: route.word } : {}),
    ]);
    if (isLatest()) update({ revision, overview, route: resolvedRoute(overview), open, history });
  } catch (error) {
    // The next poll tries again, once the server answers.
    if (error instanceof Unreachable) loadingRevision = null;
    update({ unreachable: error.message, overview: session.overview ?? { words: [] } });
  }
}

// A table may list the word that was asked for under other names, such as bank.n and bank.v.
function followRenaming(jobs) {
  const names = jobs.find(({ word }) => word === currentRoute().word)?.names ?? [];
  if (names.length > 0 && !names.includes(currentRoute().word)) go({ word: names[0] });
}

export async function poll() {
  try {
    const { revision, jobs, step } = await get("status");
    if (step || session.step) update({ step });
    if (revision !== loadingRevision) {
      loadingRevision = revision;
      session.unreachable = "";
      load();
    }
    if (JSON.stringify(jobs) !== JSON.stringify(session.jobs)) {
      update({ jobs });
      followRenaming(jobs);
    }
  } catch (error) {
    loadingRevision = null;
    update({ unreachable: error.message });
  }
}

export const isRunning = ({ state }) => state === "waiting" || state === "running";

function navigated() {
  const route = resolvedRoute(session.overview ?? { words: [] });
  const isSameWord = route.word === session.open.name;
  const notice = session.notice?.isProblem ? session.notice : null;
  update(isSameWord ? { route } : { route, open: { name: route.word }, history: [], notice });
  if (!isSameWord) load();
}

function released() {
  if (!isPressed) return;
  setTimeout(() => {
    isPressed = false;
    update({});
  });
}

export async function start(drawing) {
  draw = drawing;
  window.addEventListener("hashchange", navigated);
  window.addEventListener("focus", poll);
  // A native menu takes the release for itself.
  window.addEventListener("pointerdown", ({ target, button }) => {
    isPressed = button === 0 && !target.closest("select, input[type=range]");
  });
  for (const name of ["pointerup", "pointercancel", "dragend", "blur", "keydown"])
    window.addEventListener(name, released);
  for (;;) {
    await poll();
    await new Promise((resolve) =>
      setTimeout(resolve, session.step || session.jobs.some(isRunning) ? BUSY_POLL : IDLE_POLL),
    );
  }
}
