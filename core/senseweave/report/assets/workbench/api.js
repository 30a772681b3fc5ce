// Requests to the server, which all carry the token of the page's address.
const TOKEN = new URLSearchParams(location.search).get("token");
const KEPT_ALIVE_BYTES = 16_000;

export class Unreachable extends Error {}

async function request(path, options) {
  let response;
  try {
    response = await fetch(`/api/${path}`, { ...options, headers: { Authorization: `Bearer ${TOKEN}` } });
  } catch {
    throw new Unreachable("The server is not answering.");
  }
  if (response.status === 403) throw new Unreachable("The server has been started again, with a new address.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const fetched = (path, query = {}) => request(`${path}?${new URLSearchParams(query)}`);
export const get = async (path, query) => (await fetched(path, query)).json();

// A small request is still sent if the tab is being closed.
export async function post(path, content) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  return (await request(path, { method: "POST", body, keepalive: body.length < KEPT_ALIVE_BYTES })).json();
}
