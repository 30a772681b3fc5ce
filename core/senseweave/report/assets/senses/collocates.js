// The words that go with a sense, by grammatical relation. Each leads to exactly its lines.
import { LANGUAGE } from "../shared/data.js";
import { counted, fixed, unique } from "../shared/format.js";
import { Disclosure, native } from "../shared/parts.js";
import { html, useContext } from "../shared/preact.js";
import { Desk } from "./desk.js";
import { groupOf } from "./groups.js";

const OPEN_RELATIONS = 4;

// The rows are looked up again after each edit.
const linesWith = (sense, { relation, word }) => ({
  groups: [sense.key],
  subset: {
    label: `${word} (${relation})`,
    rows: ({ entry }) =>
      groupOf(entry, sense.key)?.sketch?.find((each) => each.relation === relation && each.word === word)?.rows ?? [],
  },
});

export function Collocates({ sense, showLines }) {
  const { knowsLemmas } = useContext(Desk);
  const chip = (each) => html`
    <button class="chip" title="${counted(each.count, "line")}; strength (logDice) ${fixed(each.log_dice, 1)}"
      onClick=${() => showLines(linesWith(sense, each))}>${native(each.word)} <small>${each.count}</small></button>`;
  const list = (names) => html`
    <dl class="sketch">
      ${names.map((name) => html`<dt title=${name.includes("~") ? "~ is the word, and … the one that goes with it" : null}>${native(name)}</dt><dd>${sense.sketch.filter(({ relation }) => relation === name).map(chip)}</dd>`)}
    </dl>`;
  // A result of format version 1 has only a list of lemmas.
  const plain = (word) =>
    knowsLemmas
      ? html`<button class="chip" lang=${LANGUAGE} onClick=${() => showLines({ groups: [sense.key], query: word })}>${word}</button>`
      : html`<span class="chip" lang=${LANGUAGE}>${word}</span>`;
  const relations = unique(sense.sketch.map(({ relation }) => relation));
  const others = relations.slice(OPEN_RELATIONS);
  if (relations.length + sense.collocates.length === 0) return null;
  return html`
    <aside>
      <h4>Words it goes with ${relations.length > 0 && html`<span>and in how many lines</span>`}</h4>
      ${relations.length > 0 ? list(relations.slice(0, OPEN_RELATIONS)) : sense.collocates.map(plain)}
      ${others.length > 0 && html`<${Disclosure} summary=${counted(others.length, "more relation")} content=${() => list(others)} />`}
    </aside>`;
}
