// The workbench and report.html draw the same pages. The workbench adds its tools where a page has a slot.
import { createContext, html, useContext } from "../shared/preact.js";

// It holds `tools` by slot, any further `tabs`, and the means to search lines and to get their surroundings.
export const Desk = createContext(null);

// Without that tool, the slot shows its own children.
export function Slot({ tool, children, ...props }) {
  const Tool = useContext(Desk).tools[tool];
  return Tool ? html`<${Tool} ...${props} />` : children;
}
