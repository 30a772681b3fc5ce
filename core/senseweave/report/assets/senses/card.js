// The entry: a card for each sense, and a shorter one for each group that is no sense.
import { counted, fixed, joined, percent } from "../shared/format.js";
import { Disclosure, native, quotation, row, table } from "../shared/parts.js";
import { html } from "../shared/preact.js";
import { Collocates } from "./collocates.js";
import { Slot } from "./desk.js";
import { badge, groupOf, isSense, KINDS, tinted, titled, usageCount } from "./groups.js";
import { linkNote } from "./links.js";

const OPEN_SUBSENSES = 3;
const POS_NAMES = { ADJ: "adjective", ADV: "adverb", PROPN: "proper noun", ADP: "adposition", INTJ: "interjection" };

export const posName = (pos) => POS_NAMES[pos] ?? pos.toLowerCase();

function steadiness({ stability, is_edited }) {
  if (is_edited) return html`<span class="flag" title="You have changed which lines it has">edited</span>`;
  if (stability == null || stability >= 0.5) return null;
  return html`<span class="flag warning" title="It often falls apart when some of the lines are left out">uncertain</span>`;
}

const heading = ({ entry, showLines }, group, ...more) => html`
  <header>
    ${badge(group)}
    <h3><${Slot} tool="Name" entry=${entry} group=${group}>${native(group.name)}<//></h3>
    <span class="facts">
      ${more}
      <button class="link" onClick=${() => showLines({ groups: [group.key] })}>${usageCount(group.size)}</button>
      <${Slot} tool="GroupMenu" entry=${entry} group=${group} />
    </span>
  </header>`;

const definition = ({ entry }, group) => html`
  <${Slot} tool="Definition" entry=${entry} group=${group}>
    ${group.definition && html`<p class="definition">${group.definition}</p>`}
  <//>`;

const examples = ({ entry }, group, count) =>
  group.examples.slice(0, Math.max(count, group.chosen.length)).map((line) => {
    const star = html`<${Slot} tool="Star" entry=${entry} group=${group} id=${line.id} />`;
    return html`<div class="example" key=${line.id}>${quotation(line)}${star}</div>`;
  });

function subsenses(props, sense) {
  const item = (subsense) => html`
    <li key=${subsense.key}>
      ${heading(props, subsense)}${definition(props, subsense)}${examples(props, subsense, 1)}
    </li>`;
  const list = (part) => html`<ol class="subsenses">${part.map(item)}</ol>`;
  const others = sense.subsenses.slice(OPEN_SUBSENSES);
  return [
    sense.subsenses.length > 0 && list(sense.subsenses.slice(0, OPEN_SUBSENSES)),
    others.length > 0 &&
      html`<${Disclosure} summary=${counted(others.length, "more subsense")} content=${() => list(others)} />`,
  ];
}

function borderline({ entry }, sense) {
  const item = (line) => {
    const rival = groupOf(entry, line.rival);
    return html`
      <div class="borderline" key=${line.id}>
        ${quotation(line)}
        <p class="muted">
          ${rival && html`Might belong to ${titled(rival)}`}
          <${Slot} tool="Settle" entry=${entry} id=${line.id} sense=${sense} rival=${rival} />
        </p>
      </div>`;
  };
  const content = () => sense.borderline.map(item);
  return sense.borderline.length > 0 && html`<${Disclosure} summary="Borderline usages" content=${content} />`;
}

function evidence(sense) {
  const holding = Object.entries(sense.cohesion).sort((a, b) => b[1] - a[1]);
  const views = holding.map(([view, gap]) => row([view, fixed(gap, 1), sense.merges_won[view] ?? 0]));
  const content = () => html`
    ${sense.stability != null && html`<p class="muted">When part of the lines is sorted again, ${percent(sense.stability)} of this sense stays together.</p>`}
    ${views.length > 0 && table(["view", "how clearly it sees the sense (sd)", "merges won"], views, { class: "muted" })}
    ${Object.entries(sense.features).map(([view, features]) => html`<p class="muted"><b>${view}:</b> ${native(joined(...features))}</p>`)}`;
  const isEmpty = sense.stability == null && views.length === 0;
  return !isEmpty && html`<${Disclosure} summary="Why these lines go together" content=${content} />`;
}

const card = (props, sense) => html`
  <section class="card" key=${sense.key} style=${tinted(sense)} aria-label="Sense ${sense.label}">
    ${heading(
      props,
      sense,
      steadiness(sense),
      html`<${Slot} tool="Pos" entry=${props.entry} group=${sense}><i>${posName(sense.pos)}</i><//>`,
      html`<b>${percent(sense.share)}</b>`,
    )}
    <div class="columns">
      <div>
        ${definition(props, sense)}${linkNote(props.entry, sense)}${examples(props, sense, 3)}
        ${sense.gold.length > 0 && html`<p class="muted">Tagged in the input as ${sense.gold.map(([name, count]) => `${name} (${count})`).join(", ")}</p>`}
        ${subsenses(props, sense)}${borderline(props, sense)}${evidence(sense)}
      </div>
      <${Collocates} sense=${sense} showLines=${props.showLines} />
    </div>
  </section>`;

function setApart(props, kind, { all, note }) {
  const groups = props.entry.senses.filter((group) => group.kind === kind);
  const item = (group) => html`
    <section class="card brief" key=${group.key} style=${tinted(group)} aria-label="Group ${group.label}">
      ${heading(props, group)}${definition(props, group)}${linkNote(props.entry, group)}
      ${examples(props, group, 1)}${subsenses(props, group)}
    </section>`;
  return (
    groups.length > 0 &&
    html`<div id=${kind} key=${kind}><h2>${all} <span class="muted">${note}</span></h2><div class="briefs">${groups.map(item)}</div></div>`
  );
}

// All the senses at a glance, each leading to its card.
function signposts(senses) {
  const reveal = (index) => document.getElementById("senses").children[index].scrollIntoView();
  const post = (sense, index) => html`
    <button class="chip group" key=${sense.key} onClick=${() => reveal(index)}>${titled(sense)} <small>${percent(sense.share)}</small></button>`;
  return senses.length > 2 && html`<div class="signposts">${senses.map(post)}</div>`;
}

export function Entry(props) {
  const { entry } = props;
  return html`
    ${entry.lacks_entry && html`<p class="callout">The dictionary has no entry for this word, so these senses are not compared with it.</p>`}
    ${entry.note && html`<p class="muted">${entry.note}</p>`}
    ${signposts(entry.senses.filter(isSense))}
    <div id="senses">${entry.senses.filter(isSense).map((sense) => card(props, sense))}</div>
    ${Object.entries(KINDS).map(([kind, names]) => setApart(props, kind, names))}`;
}
