// The lines that are most worth judging, one at a time.
import { groupOf, isSense, titled } from "../senses/groups.js";
import { Surroundings } from "../senses/line.js";
import { valueAt } from "../senses/listing.js";
import { counted } from "../shared/format.js";
import { marked } from "../shared/parts.js";
import { html, useEffect, useLayoutEffect, useState } from "../shared/preact.js";
import { decide } from "./actions.js";
import { get } from "./api.js";
import { destinations, resortButton, runByKey } from "./line-tools.js";
import { Menu } from "./menu.js";

const [QUEUED, LONGEST_QUEUE] = [10, 200];

// A few words of one of its examples recall a sense better than a name that nobody has chosen yet.
function reminder(group, asked) {
  const [left, target, right] = group.examples.find(({ id }) => id !== asked.id)?.text ?? [];
  const characters = Array.from(left ?? "");
  return target && marked([(characters.length > 30 ? "…" : "") + characters.slice(-30).join(""), target, right]);
}

export function Review(open) {
  const { entry, lines, places } = open;
  const [queue, setQueue] = useState({});
  const [skipped, setSkipped] = useState([]);
  const [isSending, setSending] = useState(false);
  const count = Math.min(QUEUED * (1 + Math.floor(skipped.length / QUEUED)), LONGEST_QUEUE);
  useEffect(() => {
    let isWanted = true;
    get("queue", { word: entry.word, count }).then(
      (found) => isWanted && setQueue({ found, places, count }),
      (error) => isWanted && setQueue({ found: [], error: error.message, places, count }),
    );
    return () => {
      isWanted = false;
    };
  }, [places, count]);
  // A key that is pressed before the next line is shown must not judge it unseen.
  const isReady = queue.places === places && queue.count === count && !isSending;
  const next = queue.found?.find(({ id }) => !skipped.includes(id) && lines.ids.includes(id));
  const act = async (action, details) => {
    setSending(true);
    await decide(action, entry.word, { lines: [next.id], ...details });
    setSending(false);
  };
  const actions = [
    ...destinations(entry, act),
    { label: "Discard", key: "X", run: () => act("discard") },
    { label: "Skip", key: "S", run: () => setSkipped([...skipped, next.id]) },
  ];
  useLayoutEffect(() => {
    const onKey = (event) => isReady && next && !event.target.closest("input, textarea") && runByKey(event, actions);
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  });
  const judgedCode = places.state.values.indexOf("judged");
  const judged = places.state.codes.filter((code) => code === judgedCode).length;
  const head = html`
    <div class="controls">
      <span class="muted">These are the lines that senseweave would learn most from. Judge about ten, then re-sort the rest.</span>
      <b id="judged">${counted(judged, "line")} judged</b>${resortButton(entry.word)}
    </div>`;
  if (!next) {
    return html`${head}<p class="waiting" role="status">${isReady ? (queue.error ?? "No line is left to judge.") : "Choosing a line…"}</p>`;
  }
  const row = lines.ids.indexOf(next.id);
  const [now, rival] = [groupOf(entry, valueAt(places.sense, row)), groupOf(entry, next.rival)];
  const isShown = ({ group }) => !group || (isSense(group) && !group.parent) || group === now || group === rival;
  const choice = ({ group, label, key, run }) => html`
    <button key=${group?.key ?? key} class=${group ? "choice" : ""} onClick=${() => isReady && run()}>
      ${label}
      ${group && html`<span class="muted">${group === now ? "is here now" : group === rival && "might be here"}</span>`}
      ${key && html`<kbd aria-hidden="true">${key}</kbd>`}
      ${group && html`<span class="reminder">${group.definition || reminder(group, next)}</span>`}
    </button>`;
  const rest = actions.filter((action) => !isShown(action));
  return html`
    ${head}
    <section class="review" aria-busy=${!isReady} data-id=${next.id}>
      <${Surroundings} open=${open} row=${row} />
      <p class="muted">It is in ${now && titled(now)}, but might ${rival ? html`belong to ${titled(rival)}` : "be a sense of its own"}. Which is it?</p>
      <div class="choices">
        ${actions.filter(isShown).map(choice)}
        ${rest.length > 0 && html`<${Menu} label="Another group" disabled=${!isReady} items=${rest} />`}
      </div>
    </section>`;
}
