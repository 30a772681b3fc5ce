// What can be done with the selected lines of the concordance, by button or by key.
import { allGroups, groupOf, isSense, titled } from "../senses/groups.js";
import { isDiscarded, valueAt } from "../senses/listing.js";
import { counted, whole } from "../shared/format.js";
import { html, useLayoutEffect } from "../shared/preact.js";
import { attempt, decide, notify, resort, whileBusy } from "./actions.js";
import { post } from "./api.js";
import { Menu } from "./menu.js";
import { session } from "./session.js";

// For senses whose numbers have two digits.
const SPARE_KEYS = "QWRTYUIOP";

// Where lines can go, each with its key. `act` takes the action and its details.
export function destinations(entry, act) {
  const unkeyed = entry.senses.filter((group) => isSense(group) && group.label.length > 1);
  const existing = allGroups(entry).map((group) => ({
    group,
    label: titled(group),
    key: group.label.length === 1 ? group.label : SPARE_KEYS[unkeyed.indexOf(group)],
    run: () => act("move", { sense: group.key }),
  }));
  return [...existing, { label: "A new sense", key: "N", run: () => act("new_sense") }];
}

export function runByKey(event, actions) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  // With an input method on, `key` may be a full-width character or "Process".
  const key =
    event.key === "Process" ? event.code.replace(/^(Digit|Key)/, "") : event.key.normalize("NFKC").toUpperCase();
  const action = actions.find((each) => each.key === key);
  if (!action) return;
  event.preventDefault();
  action.run();
}

export const resortButton = (word) => html`
  <button disabled=${Boolean(session.busy)} title="Places the lines that you have not judged by those that you have. It can be undone."
    onClick=${() => resort(word)}>Re-sort the rest</button>`;

export function LineTools({ open, cursor, list, count, groups, showLines }) {
  const { entry, lines, places } = open;
  const { selected, current } = cursor;
  const ids = selected.length > 0 || !current ? selected : [current];
  const rowsOf = (chosen) => {
    const wanted = new Set(chosen);
    return lines.ids.flatMap((id, row) => (wanted.has(id) ? [row] : []));
  };
  const act = async (action, details) => {
    cursor.moveTo(cursor.at);
    if (entry.is_provisional && rowsOf(ids).some((row) => !valueAt(places.sense, row) && !isDiscarded(places, row))) {
      return notify({ text: "A line that has no sense yet can be judged once all are read.", isProblem: true });
    }
    if (await decide(action, entry.word, { lines: ids, ...details })) cursor.unselect(ids);
  };
  const findMore = async () => {
    const found = await whileBusy("Looking for like lines…", () =>
      attempt(() => post("similar", { word: entry.word, lines: ids })),
    );
    if (!found) return;
    cursor.clear();
    const rows = (now) => found.map(({ id }) => now.lines.ids.indexOf(id)).filter((row) => row >= 0);
    showLines({ subset: { label: `most like the ${counted(ids.length, "line")} you chose`, rows } });
  };
  const useAsExamples = () => {
    // With only one subsense listed, they are its own examples.
    const isOfSubsense = groups.length === 1 && groupOf(entry, groups[0])?.parent;
    const keys = new Set(rowsOf(ids).map((row) => valueAt(isOfSubsense ? places.subsense : places.sense, row)));
    const sense = keys.size === 1 && groupOf(entry, [...keys][0]);
    if (!sense) return notify({ text: "Choose the examples of one sense at a time.", isProblem: true });
    return act("choose_examples", { sense: sense.key, lines: [...new Set([...sense.chosen, ...ids])] });
  };
  const moves = destinations(entry, act);
  const others = [
    { label: "More like these", key: "M", run: findMore },
    { label: "Use as examples", key: "E", run: useAsExamples },
    { label: "Discard", key: "X", run: () => act("discard") },
  ];
  useLayoutEffect(() => {
    const onKey = (event) =>
      list.current?.contains(event.target) && ids.length > 0 && runByKey(event, [...moves, ...others]);
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  });
  const button = ({ label, key, run }) => html`<button title="Key: ${key}" onClick=${run}>${label}</button>`;
  return html`
    ${count > 0 && selected.length < count && html`<button class="link" onClick=${cursor.selectAll}>Select all</button>`}
    <span class="muted hint">Click lines to select them, or use <kbd>↑</kbd><kbd>↓</kbd><kbd>Space</kbd>. A sense's number moves them there.</span>
    ${resortButton(entry.word)}
    ${
      selected.length > 0 &&
      html`
      <div class="selection" role="toolbar" aria-label="Selected lines">
        <b>${whole(selected.length)} selected</b>
        <${Menu} class="primary" label="Move to" items=${moves} />
        ${others.map(button)}
        <button class="link" title="Key: Esc" onClick=${cursor.clear}>Select none</button>
      </div>`
    }`;
}
