// Reports once kept edits in the browser. They are offered as a file here, and never removed.
import { DATA } from "../shared/data.js";
import { native } from "../shared/parts.js";
import { html, useState } from "../shared/preact.js";
import { download } from "./download.js";

const hiddenKey = (key) => `hidden ${key}`;

function readEdits(key) {
  try {
    const text = localStorage.getItem(key);
    const { format, result, words } = JSON.parse(text);
    const names = Object.keys(words);
    const isOwn = result === DATA.id || DATA.overview.words.some(({ word }) => names.includes(word));
    const isUrgent = isOwn && localStorage.getItem(hiddenKey(key)) !== text;
    return format === "senseweave-edits" && names.length > 0 ? [{ key, text, names, isUrgent }] : [];
  } catch {
    return []; // some other page's data
  }
}

function storedEdits() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith("senseweave "))
      .sort()
      .flatMap(readEdits);
  } catch {
    return []; // some browsers give local files no storage
  }
}

const offer = ({ text, names }, more) => html`
  <div class="callout">
    <p>This browser holds edits of <b>${native(names.join(", "))}</b> from an earlier report. To keep them, download them, run <code>senseweave serve</code> on the result's folder, and choose <b>Import edits</b> under <b>All decisions</b>.</p>
    <button class="primary" onClick=${() => download("edits.json", new Blob([text]))}>Download edits.json</button> ${more}
  </div>`;

function Banner() {
  const [urgent, setUrgent] = useState(() => storedEdits().filter(({ isUrgent }) => isUrgent));
  const hide = (edits) => {
    localStorage.setItem(hiddenKey(edits.key), edits.text);
    setUrgent(urgent.filter((each) => each !== edits));
  };
  return urgent.map((edits) => offer(edits, html`<button onClick=${() => hide(edits)}>Hide this note</button>`));
}

export const STORED_EDITS = {
  Banner,
  PageLinks: ({ link }) => storedEdits().length > 0 && link("edits", "Edits in this browser"),
  Page: () => html`<h1>Edits in this browser</h1>${storedEdits().map((edits) => offer(edits))}`,
};
