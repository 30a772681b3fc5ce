// Asking for any word, and following the search for its senses.
import { address, go } from "../senses/route.js";
import { DATA, LANGUAGE } from "../shared/data.js";
import { counted, whole } from "../shared/format.js";
import { native } from "../shared/parts.js";
import { html } from "../shared/preact.js";
import { changeJob } from "./actions.js";
import { isComposing } from "./field.js";
import { lapsedSteps } from "./history.js";
import { isRunning, session } from "./session.js";

const isListed = (name) => session.overview.words.some(({ word }) => word === name);

export function Lookup({ typed, setTyped }) {
  const word = typed.trim().normalize("NFC");
  const open = () => {
    setTyped("");
    if (isListed(word)) return go({ word });
    go({ word, tab: "lines" });
    return changeJob("find", word);
  };
  const label = DATA.has_corpus ? "Look up any word" : "Find a word";
  const canOpen = word && (DATA.has_corpus || isListed(word));
  return html`
    <input type="search" id="lookup" lang=${LANGUAGE} placeholder=${label} aria-label=${label} value=${typed} maxlength="200"
      autocomplete="off" onInput=${({ target }) => setTyped(target.value)}
      onKeyDown=${(event) => event.key === "Enter" && !isComposing(event) && canOpen && open()} />
    ${canOpen && !isListed(word) && html`<button class="primary" onClick=${open}>Look up ${native(word)}</button>`}`;
}

export const stepText = ({ label, done, total }) =>
  total > 1 ? `${label} (${whole(done)} of ${whole(total)})` : label;

function progress(job, entry) {
  const task = entry ? "These first senses are from a few lines. Reading the rest…" : "Finding the senses…";
  return html`
    <progress aria-label="Progress" ...${job.total > 1 ? { value: job.done, max: job.total } : {}} key=${job.total > 1} />
    <span>${job.state === "waiting" ? "Waiting for another word…" : task} <span class="muted">${stepText(job)}</span></span>
    <button onClick=${() => changeJob("cancel", job.word)}>Cancel</button>`;
}

export function WordStatus({ name, entry, error, tab }) {
  const job = session.jobs.find(({ word, names }) => word === name || names.includes(name));
  const lapsed = lapsedSteps().length;
  const find = (label) =>
    DATA.has_corpus && html`<button class="primary" onClick=${() => changeJob("find", name)}>${label}</button>`;
  const failure = job?.state === "failed" && html`<span class="problem">${job.error}</span>`;
  let status = null;
  if (job && isRunning(job)) status = !error && progress(job, entry);
  else if (entry?.is_provisional)
    status = [failure || "These first senses are from a few lines.", find("Read all the lines")];
  else if (entry === null && job?.state !== "done")
    status = [failure || "Its senses have not been found yet.", find("Find the senses")];
  return html`
    ${status && html`<div class="callout status" id="job" role="status">${status}</div>`}
    ${
      lapsed > 0 &&
      tab !== "history" &&
      html`<p class="callout problem">${counted(lapsed, "of your decisions no longer applies", "of your decisions no longer apply")}. <a href=${address({ word: name, tab: "history" })}>See which</a></p>`
    }`;
}
