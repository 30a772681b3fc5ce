// The open page is kept in the address, so that reloading, Back and a second tab all work.
export const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
export const address = (route) => `#${new URLSearchParams(route)}`;

export function go(route) {
  location.hash = address(route);
}

// With no page asked for, the findings of `novel` come first, and otherwise the first word.
// The choice is put in the address, or a word that is added in another tab could take this one's place.
export function resolvedRoute(overview) {
  const route = currentRoute();
  if (route.word || route.page) return route;
  if (overview.words.length === 0) return {};
  const first = overview.findings ? { page: "findings" } : { word: overview.words[0].word };
  history.replaceState(null, "", address(first));
  return first;
}
