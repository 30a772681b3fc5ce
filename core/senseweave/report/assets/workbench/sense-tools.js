// The tools on a sense's card.
import { posName } from "../senses/card.js";
import { groupOf, isSense, titled } from "../senses/groups.js";
import { dictionarySense } from "../senses/links.js";
import { LANGUAGE } from "../shared/data.js";
import { html, useState } from "../shared/preact.js";
import { decide, whileBusy } from "./actions.js";
import { Field } from "./field.js";
import { Menu } from "./menu.js";

const PARTS_OF_SPEECH = ["NOUN", "VERB", "ADJ", "ADV", "PROPN", "ADP", "PRON", "NUM", "AUX", "PART", "INTJ"];

const about = (entry, group) => (action, details) => decide(action, entry.word, { sense: group.key, ...details });

const Name = ({ entry, group }) => html`
  <${Field} value=${group.name} lang=${LANGUAGE} maxlength="500" spellcheck=${false} aria-label="Name of ${group.label}"
    title="Type to rename" save=${(name) => about(entry, group)("rename", { name })} />`;

const isMinor = (group) => Boolean(group.parent) || !isSense(group);
const definitionId = (group) => `definition ${group.key}`;

// A minor group's empty definition takes no room until it has had the focus.
function Definition({ entry, group }) {
  const [wasFocused, setFocused] = useState(false);
  const isTucked = isMinor(group) && !group.definition && !wasFocused;
  return html`
  <div class="definition ${isTucked ? "tucked" : ""}">
    <${Field} id=${definitionId(group)} onFocus=${() => setFocused(true)} value=${group.definition} maxlength="10000" placeholder="Write a definition" aria-label="Definition of ${group.label}"
      save=${(definition) => about(entry, group)("define", { definition })} />
  </div>`;
}

const posItems = (act) => PARTS_OF_SPEECH.map((pos) => ({ label: posName(pos), run: () => act("set_pos", { pos }) }));

const Pos = ({ entry, group }) => html`
  <${Menu} class="quiet" label=${html`<i>${posName(group.pos) || "part of speech"}</i>`} aria-label="Part of speech of ${group.label}"
    items=${posItems(about(entry, group))} />`;

function GroupMenu({ entry, group }) {
  const act = about(entry, group);
  const peers = group.parent
    ? groupOf(entry, group.parent).subsenses
    : entry.senses.filter(({ kind }) => kind === group.kind);
  const place = peers.indexOf(group);
  const shifted = (label, step) => {
    const senses = peers.filter((each) => each !== group).map(({ key }) => key);
    senses.splice(place + step, 0, group.key);
    return isSense(group) && peers[place + step] && { label, run: () => decide("reorder", entry.word, { senses }) };
  };
  const others = entry.senses.filter((other) => other !== group);
  const each = (groups, action, field) =>
    groups.map((other) => ({ label: titled(other), run: () => act(action, { [field]: other.key }) }));
  const items = [
    {
      label: "Merge into…",
      items: each([...(group.parent ? peers.filter((peer) => peer !== group) : []), ...others], "merge", "into"),
    },
    {
      label: "Make it a subsense of…",
      items: each(
        others.filter((other) => isSense(other) && other.key !== group.parent),
        "nest",
        "under",
      ),
    },
    isMinor(group) && {
      label: "Make it a sense of its own",
      run: () => act("nest", { under: null }),
    },
    !group.parent &&
      group.size > 1 && { label: "Split in two", run: () => whileBusy("Splitting…", () => act("split")) },
    group.parent && { label: "Part of speech…", items: posItems(act) },
    isMinor(group) && { label: "Write a definition", run: () => document.getElementById(definitionId(group)).focus() },
    shifted("Move up", -1),
    shifted("Move down", 1),
    group.chosen.length > 0 && {
      label: "Let senseweave choose the examples",
      run: () => act("choose_examples", { lines: [] }),
    },
  ];
  return html`<${Menu} label="Edit" aria-label="Edit ${group.label}" items=${items} />`;
}

function Star({ entry, group, id }) {
  const isChosen = group.chosen.includes(id);
  const lines = isChosen ? group.chosen.filter((each) => each !== id) : [...group.chosen, id];
  return html`
    <button class="star" aria-label="Keep as an example" aria-pressed=${isChosen}
      title=${isChosen ? "You chose this example" : "Keep as an example. More can be chosen in the concordance."}
      onClick=${() => about(entry, group)("choose_examples", { lines })}>${isChosen ? "★" : "☆"}</button>`;
}

function Settle({ entry, id, sense, rival }) {
  const move = (group) => () => about(entry, group)("move", { lines: [id] });
  return html`
    <button onClick=${move(sense)}>It belongs here</button>
    ${rival && html`<button onClick=${move(rival)}>Move to ${rival.label}</button>`}`;
}

function Verdict({ word, group, entries }) {
  const judge = (verdict, entry = "") => decide("judge", word, { sense: group.key, verdict, entry });
  const button = (verdict, label) => html`
    <button aria-pressed=${group.verdict === verdict} onClick=${() => judge(group.verdict === verdict ? "" : verdict)}>${label}</button>`;
  const items = [
    ...entries.map((entry) => ({ label: dictionarySense(entry), run: () => judge("known", entry.id) })),
    group.verdict === "known" && { label: "Take this verdict back", run: () => judge("") },
  ];
  const isCandidate = group.is_candidate ?? group.is_new;
  return html`
    <span class="verdict">
      ${button("accepted", isCandidate ? "Accept" : "It is new")}${isCandidate && button("rejected", "Reject")}
      ${entries.length > 0 && html`<${Menu} label="It is sense…" items=${items} />`}
    </span>`;
}

export const SENSE_TOOLS = { Name, Definition, Pos, GroupMenu, Star, Settle, Verdict };
