// Moving through the listed lines, and selecting some. Selected lines are kept by id, so they outlast a new sort.
import { useLayoutEffect, useMemo, useRef, useState } from "../shared/preact.js";

export const PAGE = 100;
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE, End: Infinity, Home: -Infinity };

export function useCursor(ids, list, filter) {
  const [wanted, setWanted] = useState(0);
  const [chosen, setChosen] = useState(new Set());
  const [opened, setOpened] = useState(null);
  const anchor = useRef(0);
  const hadFocus = useRef(false);
  const clamp = (place) => Math.max(0, Math.min(place, ids.length - 1));
  const at = clamp(wanted);
  // What a filter hides is not acted on.
  const selected = useMemo(() => (chosen.size > 0 ? ids.filter((id) => chosen.has(id)) : []), [ids, chosen]);

  useLayoutEffect(() => {
    setWanted(0);
    anchor.current = 0;
  }, [filter]);
  // The focus follows the cursor, also when an edit takes its line out of the list.
  hadFocus.current ||= Boolean(list.current?.contains(document.activeElement));
  useLayoutEffect(() => {
    if (hadFocus.current) list.current?.querySelector('[tabindex="0"]')?.focus();
    hadFocus.current = false;
  });

  const moveTo = (place, extendsSelection) => {
    hadFocus.current = true;
    setWanted(clamp(place));
    if (!extendsSelection) anchor.current = clamp(place);
    const [low, high] = [anchor.current, clamp(place)].sort((a, b) => a - b);
    if (extendsSelection) setChosen(new Set([...chosen, ...ids.slice(low, high + 1)]));
  };
  const select = (place, { shiftKey }) => {
    moveTo(place, shiftKey);
    if (shiftKey) return;
    const next = new Set(chosen);
    if (!next.delete(ids[place])) next.add(ids[place]);
    setChosen(next);
  };
  const toggle = (place) => {
    moveTo(place, false);
    setOpened(opened === ids[place] ? null : ids[place]);
  };
  const selectAll = () => setChosen(new Set(ids));
  const clear = () => setChosen(new Set());
  const unselect = (gone) => {
    const done = new Set(gone);
    setChosen((now) => new Set([...now].filter((id) => !done.has(id))));
  };
  const onKey = (event, canSelect) => {
    if (event.altKey) return;
    if (Object.hasOwn(STEPS, event.key)) moveTo(at + STEPS[event.key], canSelect && event.shiftKey);
    else if (event.key === "Enter") toggle(at);
    else if (canSelect && event.key === " ") select(at, event);
    else if (canSelect && event.key === "a" && (event.ctrlKey || event.metaKey)) selectAll();
    else if (event.key === "Escape") clear();
    else return;
    event.preventDefault();
  };
  return { at, current: ids[at], chosen, selected, opened, moveTo, select, toggle, selectAll, clear, unselect, onKey };
}
