// The calls by which the signed-in account gets its seats, and learns of them.

import { call } from './api.js';
import { accountToken, notePlaces } from './signed-in.js';

/** @import {Application, Me, Overview, Seated} from './types.js' */

/** Fetches the account and its games. */
export async function loadMe() {
  /** @type {Me} */
  const me = await call('GET /api/me', accountToken());
  notePlaces(me.games);
  return me;
}

/** Has the account hold the place that a link holds. @param {string} id @param {string} token the link's */
export async function claim(id, token) {
  /** @type {Seated} */
  const { seat } = await call(`POST /api/games/${id}/claim`, accountToken(), { token });
  notePlaces([{ id, seat }]);
}

/** Seats the account. It is no failure if it has a place already, by a lost reply or from another device. @param {string} id @param {Application} application */
export async function joinByAccount(id, application) {
  try {
    /** @type {Seated} */
    const { seat } = await call(`POST /api/games/${id}/join`, accountToken(), application);
    notePlaces([{ id, seat }]);
  } catch (error) {
    /** @type {Overview|undefined} */
    const status = await call(`GET /api/games/${id}/status`, accountToken()).catch(() => undefined);
    if (!status || status.role === 'public') throw error;
  }
}
