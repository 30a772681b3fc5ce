// The decisions that were made, each of which can be undone at any time.
import { address } from "../senses/route.js";
import { counted } from "../shared/format.js";
import { native, useFirst } from "../shared/parts.js";
import { html, useRef } from "../shared/preact.js";
import { redo, send, undo } from "./actions.js";
import { session } from "./session.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const lapsedSteps = () => session.history.filter(({ problem, is_undone }) => problem && !is_undone);

function Steps({ steps, id }) {
  const [shown, more] = useFirst(steps.toReversed(), 100);
  const item = (step) => html`
    <li key=${step.id} class=${step.is_undone ? "undone" : ""}>
      <time datetime=${step.time}>${when.format(new Date(step.time))}</time>
      <div>
        ${!session.route.word && html`<a href=${address({ word: step.word })}>${native(step.word)}</a>: `}
        <span class="summary">${step.summary}</span>
        ${step.problem && !step.is_undone && html`<p class="problem">${step.problem}</p>`}
      </div>
      <button onClick=${() => (step.is_undone ? redo : undo)(step.id)}>${step.is_undone ? "Redo" : "Undo"}</button>
    </li>`;
  return html`<ol class="steps" id=${id}>${shown.map(item)}</ol>${more}`;
}

function Import() {
  const input = useRef(null);
  const chosen = async ({ target }) => {
    if (target.files.length > 0) await send("import", target.files[0]);
    target.value = "";
  };
  return html`
    <button title="An edits.json that was saved from an earlier report" onClick=${() => input.current.click()}>Import edits</button>
    <input ref=${input} type="file" accept=".json" hidden onChange=${chosen} />`;
}

export function History() {
  const lapsed = lapsedSteps();
  return html`
    <div class="controls">
      <span class="muted">Each decision is saved as you make it. Any one can be undone, and the later ones stay.</span>
      <${Import} />
    </div>
    ${
      lapsed.length > 0 &&
      html`
      <h2>${counted(lapsed.length, "decision no longer applies", "decisions no longer apply")}</h2>
      <p class="muted">They are kept, and apply again if their lines come back.</p>
      <${Steps} steps=${lapsed} id="lapsed" />
      <h2>The whole history</h2>`
    }
    ${session.history.length > 0 ? html`<${Steps} steps=${session.history} id="history" />` : html`<p class="waiting">There are no decisions yet.</p>`}`;
}
