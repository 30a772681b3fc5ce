// Undoing and exporting, and the messages that follow an action.
import { download } from "../senses/download.js";
import { joined } from "../shared/format.js";
import { html } from "../shared/preact.js";
import { attempt, notify, redo, undo, undoLatest } from "./actions.js";
import { fetched, post } from "./api.js";
import { stepText } from "./lookup.js";
import { Menu } from "./menu.js";
import { session } from "./session.js";

const EXPORTS = [
  ["Senses for a spreadsheet (CSV)", "senses.csv"],
  ["Dictionary entries (TEI Lex-0)", "senses.xml"],
  ["A read-only copy to send (HTML)", "report.html"],
];

export function Toolbar({ word }) {
  const latest = session.history.findLast(({ is_undone }) => !is_undone);
  const files = session.overview.findings ? [["Candidates and verdicts (CSV)", "candidates.csv"], ...EXPORTS] : EXPORTS;
  const items = files.map(([label, name]) => ({
    label,
    run: () => attempt(async () => download(name, await (await fetched(`export/${name}`)).blob())),
  }));
  return html`
    <div class="toolbar">
      <button disabled=${!latest} title=${latest?.summary} aria-label="Undo the latest" onClick=${() => undoLatest(word)}>Undo</button>
      <${Menu} label="Export" title="All the words, with your decisions" disabled=${session.overview.words.length === 0} items=${items} />
    </div>`;
}

export function Notice() {
  const { notice, busy } = session;
  const { step, is_undone: isUndone } = notice ?? {};
  const message =
    notice &&
    html`
    <div class="notice ${notice.isProblem ? "failed" : ""}" role=${notice.isProblem ? "alert" : null}>
      <span>${notice.text}</span>
      ${step != null && html`<button class="link" onClick=${() => (isUndone ? redo : undo)(step)}>${isUndone ? "Redo" : "Undo"}</button>`}
      <button class="link" aria-label="Close" onClick=${() => notify(null)}>×</button>
    </div>`;
  const working = html`
    <div class="notice">
      <progress />${joined(busy, session.step && stepText(session.step))}
      ${session.step && html`<button class="link" onClick=${() => attempt(() => post("stop", {}))}>Cancel</button>`}
    </div>`;
  return html`<div class="notices" aria-live="polite">${busy || session.step ? working : message}</div>`;
}

export const Banner = () =>
  session.unreachable &&
  html`<p class="callout problem lost" role="alert">${session.unreachable} The decisions in the history are saved. If the server has stopped, run <code>senseweave serve</code> again and open the address that it prints.</p>`;
