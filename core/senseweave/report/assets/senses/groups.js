// How a word's groups are named and coloured. A group is a sense, unless its kind says otherwise.
import { colour, counted } from "../shared/format.js";
import { native } from "../shared/parts.js";
import { html } from "../shared/preact.js";

export const KINDS = {
  phrase: {
    one: "a phrase",
    all: "Phrases",
    note: "Fixed combinations whose lines are unlike the word's other lines.",
  },
  name: { one: "a name", all: "Names", note: "The word as a name, or as part of one." },
  spelling: { one: "another word's spelling", all: "Other spellings", note: "Lines that spell another word." },
  "other-pos": { one: "another part of speech", all: "Other parts of speech", note: "" },
  unclear: { one: "unclear", all: "Unclear", note: "Lines that fit no sense." },
};
export const NO_SENSE = "#737b88";

export const isSense = (group) => group.kind === "sense";
export const colourOf = (group) => (group && isSense(group) ? colour(group.colour - 1) : NO_SENSE);
export const tinted = (group) => ({ "--sense": colourOf(group) });
export const usageCount = (count) => counted(count, "usage");
export const badge = (group) => html`<span class="number" style=${tinted(group)}>${group.label}</span>`;
export const titled = (group) => html`<span class="titled">${badge(group)}${native(group.name)}</span>`;

// Each group, followed by its subsenses.
export const allGroups = (entry) => entry?.senses.flatMap((sense) => [sense, ...sense.subsenses]) ?? [];
export const groupOf = (entry, key) => allGroups(entry).find((group) => group.key === key);
