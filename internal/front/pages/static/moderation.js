// What the operator can do about a game or a person. Each asks first, and says whether it was done.

import { call } from './api.js';
import { dialog, toast } from './dom.js';
import { operatorKey } from './keyring.js';

/** @param {string} id @param {string} title */
export async function unlist(id, title) {
  if (!(await dialog(`Unlist ${title}?`, 'It leaves the lobby and the finished games for good. Its players can go on, and are told.', 'Unlist it'))) return false;
  await call(`POST /api/games/${id}/unlist`, operatorKey());
  toast('The game is unlisted.');
  return true;
}

/** @param {string} name @param {boolean} closed */
export async function setClosed(name, closed) {
  const consequence = 'They are signed out everywhere, and their seats are opened to others. You can reopen the account later, but the seats do not come back.';
  if (closed && !(await dialog(`Close the account of ${name}?`, consequence, 'Close it'))) return false;
  await call(`PUT /api/players/${encodeURIComponent(name)}/closed`, operatorKey(), { closed });
  toast(closed ? `The account of ${name} is closed.` : `${name} can sign in again.`);
  return true;
}
