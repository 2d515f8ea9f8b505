// Chooses the token with which a game's page is opened: a link's, the account's or the operator's.

import { call, failedWith, sessionEnded } from '../api.js';
import { changeKeys, keysOf, operatorKey, recall, takeSecret } from '../keyring.js';
import { accountToken, notePlaces } from '../signed-in.js';

/** @import {Overview} from '../types.js' */

/**
 * @typedef {object} Entrance
 * @property {string} [token] none for a spectator who has no account
 * @property {string} [key] the link's token, or byAccount
 * @property {string} accountPlace the account's seat in the game, "standby", or "" for none
 * @property {boolean} revoked set if the reader has only links that no longer work
 */

/** Stands for the account wherever a link's token would be kept or shown. */
export const byAccount = 'account';

/** Returns the caller's seat, "standby", or "". @param {Overview} game */
export const placeIn = ({ role, seat }) => seat ?? (role === 'standby' ? role : '');

/** Has this tab keep to one place, whichever another tab plays. @param {string|undefined} key */
export function rememberInTab(key) {
  history.replaceState({ key, signOuts: recall('sign-outs') }, '');
}

/** Back must not bring a link from before a signing out. @returns {string|undefined} */
const tabsKey = () => (history.state?.signOuts === recall('sign-outs') ? history.state?.key : undefined);

/** Opens the game again in another place. @param {string} id @param {string} key a link's token, or byAccount */
export function switchTo(id, key) {
  if (key !== byAccount) changeKeys(id, keys => (keys.own[key] ??= ''));
  rememberInTab(key);
  location.reload();
}

/** @param {string} id */
async function findAccountPlace(id) {
  if (!accountToken() || keysOf(id).origin) return '';
  try {
    const place = placeIn(await call(`GET /api/games/${id}/status`, accountToken()));
    if (place) notePlaces([{ id, seat: place }]);
    return place;
  } catch (error) {
    if (sessionEnded(error) || failedWith(error, 404)) return ''; // a sandbox is hidden from all but its link
    throw error;
  }
}

/** Asks what a link is good for, and files it as that. It gives "" for an invitation, and undefined if the link is dead. @param {string} id @param {string} token */
async function findLinkPlace(id, token) {
  try {
    const place = placeIn(await call(`GET /api/games/${id}/status`, token));
    changeKeys(id, keys => {
      if (place) {
        keys.own[token] = place;
        keys.last = token;
      } else {
        keys.invitation = token;
        delete keys.own[token];
      }
    });
    return place;
  } catch (error) {
    if (!failedWith(error, 401)) throw error;
    changeKeys(id, keys => {
      if (keys.last === token) delete keys.last;
    });
    return undefined;
  }
}

/**
 * Prefers a link just opened, then this tab's own, the account's place, and the link used last.
 * A place that the account holds is always played by the account.
 * @param {string} id
 * @returns {Promise<Entrance>}
 */
export async function findEntrance(id) {
  const opened = takeSecret();
  if (opened) changeKeys(id, keys => (keys.own[opened] ??= '')); // before anything can fail
  const inTab = tabsKey();
  const wanted = [opened, inTab, byAccount, keysOf(id).last, ...Object.keys(keysOf(id).own)];
  const accountPlace = await findAccountPlace(id);
  let revoked = false;
  for (const candidate of new Set(wanted)) {
    if (!candidate) continue;
    const place = candidate === byAccount ? accountPlace : await findLinkPlace(id, candidate);
    revoked ||= place === undefined;
    if (!place) continue;
    const key = place === accountPlace ? byAccount : candidate;
    rememberInTab(key);
    return { token: key === byAccount ? accountToken() : key, key, accountPlace, revoked: false };
  }
  const about = operatorKey() && (await call('GET /api/server', operatorKey()));
  if (about?.operator) return { token: operatorKey(), accountPlace, revoked };
  return { token: accountToken(), key: accountToken() && byAccount, accountPlace, revoked };
}
