// Asking the server to change something. What an edit means is decided there alone.
import { post } from "./api.js";
import { load, poll, session, update } from "./session.js";

const NOTICE_TIME = 8000;
let previous = Promise.resolve();

export function notify(notice) {
  update({ notice });
  if (notice && !notice.isProblem) setTimeout(() => session.notice === notice && notify(null), NOTICE_TIME);
}

// Gives the server's answer, or null after showing why there is none.
export async function attempt(request, failure = "") {
  try {
    return await request();
  } catch (error) {
    notify({ text: `${failure} ${error.message}`, isProblem: true });
    return null;
  }
}

// Changes are sent one after another, in the order in which they were made.
export async function send(path, content) {
  previous = previous.then(() => attempt(() => post(path, content), "This was not saved."));
  const answer = await previous;
  if (answer) {
    await load();
    notify(answer);
  }
  return answer;
}

export const decide = (action, word, details = {}) => send(`decide/${action}`, { word, ...details });
export const undo = (step) => send("undo", { step });
export const redo = (step) => send("redo", { step });
export const undoLatest = (word) => send("undo", { word });

// For teaching, which may first have to read the word's lines.
export async function whileBusy(busy, work) {
  update({ busy });
  const answer = await work();
  update({ busy: null });
  return answer;
}

export const resort = (word) => whileBusy("Sorting the other lines…", () => decide("resort", word));

export async function changeJob(action, word) {
  await attempt(() => post(action, { word }));
  await poll();
}
