// Signs out, and leaves nothing of the account's seats for the browser's next user.

import { loadMe } from '../account-seats.js';
import { call, newID, sessionEnded } from '../api.js';
import { button, dialog, h, toast } from '../dom.js';
import { allKeys, changeKeys, forget, keep, keptKeys, keysOf } from '../keyring.js';
import { account, endedAccount, forgetPlaces, placesOf, setAccount } from '../signed-in.js';

/** The account is still known by name if its session ends while it is being signed out. */
const accountName = () => account()?.name ?? endedAccount() ?? '';

/** Lists the keys of drafts, unsent orders and the like. Each has the game's id and the seat among its words. @param {string} id @param {string} [seat] */
function workKeys(id, seat) {
  return keptKeys().filter(key => key.split(' ').includes(id) && (!seat || key.split(' ').includes(seat)));
}

/** @param {string} id */
function forgetGame(id) {
  for (const key of workKeys(id)) keep(key, undefined);
  forget(id);
}

/** Forgets a place, with its links and the sandboxes made from it. A link to another seat of the game stays. @param {string} id @param {string} place */
function forgetPlace(id, place) {
  for (const [sandbox, keys] of Object.entries(allKeys())) {
    if (keys.origin === id) forgetGame(sandbox);
  }
  // A link is filed as a standby's, or as nothing, until its page has next been opened.
  const others = Object.entries(keysOf(id).own).filter(([, as]) => ![place, 'standby', ''].includes(as));
  if (others.length === 0) return forgetGame(id);
  for (const key of workKeys(id, place)) keep(key, undefined);
  changeKeys(id, keys => {
    keys.own = Object.fromEntries(others);
    keys.given = {};
    delete keys.invitation;
    delete keys.last;
  });
}

/** @param {{keepLinks: boolean}} options a deleted account's seats are played on by their links */
export function forgetAccount({ keepLinks }) {
  const name = accountName();
  for (const [id, place] of Object.entries(placesOf(name))) {
    if (!keepLinks || !(id in allKeys())) forgetPlace(id, place);
  }
  forgetPlaces(name);
  keep('sign-outs', newID()); // a tab's history holds links too, and this makes them stale
  setAccount(undefined);
}

/** Lists what only this browser has, and signing out would lose. */
function losses() {
  const places = Object.entries(placesOf(accountName()));
  const unsent = places.some(([id, place]) => workKeys(id, place).some(key => key.startsWith('change ')));
  const given = places.some(([id]) => Object.keys(keysOf(id).given).length > 0);
  return [
    unsent && 'Some orders have not reached the server. Open their game to send them, or they will be lost.',
    given && 'This browser will forget the links that you made here for other players. Be sure that they have them.',
  ].filter(Boolean);
}

async function signOut() {
  const token = account()?.token;
  await loadMe().catch(() => {}); // a seat whose link is here may have been claimed on another device
  const warnings = losses();
  if (warnings.length > 0 && !(await dialog('Sign out?', warnings.map(warning => h('p', {}, warning)), 'Sign out anyway'))) return;
  forgetAccount({ keepLinks: false });
  try {
    await call('DELETE /api/sessions/current', token);
  } catch (error) {
    if (!sessionEnded(error)) throw new Error('this browser is signed out, but the server was not told: you can end its session from another device');
  }
  toast('You are signed out.');
}

export const signOutButton = () => button('Sign out', signOut);
