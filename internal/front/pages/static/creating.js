// Makes a game, and takes its creator there.

import { claim, joinByAccount } from './account-seats.js';
import { call } from './api.js';
import { goTo } from './dom.js';
import { keepLinks, linkTo, operatorKey } from './keyring.js';
import { accountToken } from './signed-in.js';

/** @import {Created, Seated} from './types.js' */

/** Takes a free seat by lot, and returns the address that plays it. @param {Created} created */
async function takeSeat({ id, invitation }) {
  if (accountToken()) {
    await joinByAccount(id, { invitation });
    return linkTo(id);
  }
  /** @type {Seated} */
  const { token } = await call(`POST /api/games/${id}/join`, invitation, {});
  return linkTo(id, token);
}

/**
 * @param {string} route one that makes a game
 * @param {unknown} body
 * @param {string[]} mine the seats that the creator is to hold. An account gets the first.
 * @param {boolean} [byLot] whether the creator wants one of the free seats
 */
export async function createGame(route, body, mine, byLot = false) {
  /** @type {Created} */
  const created = await call(route, operatorKey() ?? accountToken(), body);
  let address = keepLinks(created, mine);
  try {
    const own = created.tokens[mine[0]];
    if (own && accountToken()) await claim(created.id, own);
    if (byLot) address = await takeSeat(created);
  } catch {
    // The game is made, and its page offers both steps again.
  }
  await goTo(address);
}
