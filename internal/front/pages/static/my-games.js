// Gathers the reader's games: those of the account, and those that this browser has links to.

import { loadMe } from './account-seats.js';
import { ApiError, call, failedWith, sessionEnded } from './api.js';
import { explain } from './dom.js';
import { allKeys, changeKeys, forget, keysOf } from './keyring.js';
import { account } from './signed-in.js';
import { listedTitle, titleOf } from './variants.js';
import { clockOf, deadlineWords, list, localTime, plain, withoutCode } from './words.js';

/** @import {Keys} from './keyring.js' */
/** @import {MyGame, Overview} from './types.js' */

/**
 * A game in one of the front page's lists.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {string} [standing] the reader's seat, and the phase
 * @property {string} [wait] what the game is waiting for
 * @property {boolean} [urgent] set if that is the reader
 * @property {string} [clock]
 * @property {string} [deadline]
 * @property {boolean} [over]
 * @property {boolean} [ofAccount] set if the account has a place in it
 * @property {string} [link] the token that holds the reader's place, which an account could claim
 * @property {unknown} [error] why it could not be loaded
 */

/** @param {Overview} game @param {string} seat */
const nameOf = (game, seat) => game.roster.find(place => place.seat === seat)?.name ?? plain(seat);

/** Says what a game is waiting for, and whether that is the reader. @param {Overview} game @returns {[string, boolean]} */
function waiting(game) {
  const me = game.roster.find(place => place.seat === game.seat);
  if (game.over || game.sandbox || game.held) return ['', false];
  if (me?.owed && !me.ready) return [`You owe ${me.owed}`, true];
  if (me && game.waitingFor.includes(me.seat)) return ['Saved, but not marked ready', true];
  if (game.waitingFor.length > 3) return [`Waiting for ${game.waitingFor.length} players`, false];
  if (game.waitingFor.length > 0) return [`Waiting for ${list(game.waitingFor.map(seat => nameOf(game, seat)))}`, false];
  return [game.hasGM ? 'Waiting for the GM or the deadline' : 'Waiting for the deadline', game.role === 'gm'];
}

/** @param {Overview} game @returns {Entry} */
export function entryOf(game) {
  const [wait, urgent] = waiting(game);
  const seat = game.seat && !game.sandbox && nameOf(game, game.seat);
  const { added } = keysOf(game.id);
  const standing = [seat, withoutCode(game.heading), added && `added ${localTime(added)}`].filter(Boolean).join(' · ');
  return { id: game.id, title: titleOf(game), standing, wait, urgent, clock: game.sandbox ? '' : clockOf(game), deadline: game.deadline, over: game.over };
}

/** Like waiting, for one of the account's games. @param {MyGame} game @returns {[string, boolean]} */
function waitingForAccount(game) {
  if (game.over || game.held === 'gathering') return ['', false];
  if (game.disorder) return ['In civil disorder: send orders to come back', true];
  if (game.owed) return [`You owe ${game.owed}`, true];
  if (game.awaited) return ['Saved, but not marked ready', true];
  return [game.seat ? 'Nothing is due from you' : 'Waiting for a seat', false];
}

/** @param {MyGame} game */
function clockForAccount({ over, held, deadline }) {
  if (over) return 'The game is over';
  if (held) return held === 'paused' ? 'Paused' : 'Waiting for more players';
  return deadline ? deadlineWords(deadline) : 'No deadline';
}

/** @param {MyGame} game @returns {Entry} */
function accountEntry(game) {
  const [wait, urgent] = waitingForAccount(game);
  const standing = `${game.seatName ?? plain(game.seat || 'standby')} · ${withoutCode(game.heading)}`;
  return { id: game.id, title: listedTitle(game), standing, wait, urgent, clock: clockForAccount(game), deadline: game.deadline, over: game.over, ofAccount: true };
}

/** @param {string} id @param {string|undefined} token @returns {Promise<Overview>} */
async function statusOf(id, token) {
  const route = `GET /api/games/${id}/status`;
  try {
    return await call(route, token);
  } catch (error) {
    if (failedWith(error, 401)) return call(route); // the link was replaced, but the game can still be watched
    throw error;
  }
}

/** A proxy can answer 404 too, and that must not cost anyone a link. @param {unknown} error */
const isErased = error => error instanceof ApiError && error.status === 404 && error.message === 'there is no such game';

/** @param {string} id @param {Keys} keys @returns {Promise<Entry[]>} */
async function loadByLink(id, keys) {
  try {
    const token = keys.last ?? Object.keys(keys.own)[0];
    const game = await statusOf(id, token);
    const entry = entryOf(game);
    if (entry.title !== keys.title && id in allKeys()) changeKeys(id, kept => (kept.title = entry.title));
    const holdsPlace = !game.sandbox && ['player', 'standby', 'gm'].includes(game.role);
    return [{ ...entry, link: holdsPlace ? token : undefined }];
  } catch (error) {
    if (!isErased(error)) return [{ id, title: keys.title ?? `Game ${id}`, error }];
    forget(id);
    return [];
  }
}

/** @returns {Promise<{games: MyGame[], trouble?: string}>} */
async function accountGames() {
  try {
    return account() ? await loadMe() : { games: [] };
  } catch (error) {
    return { games: [], trouble: sessionEnded(error) ? undefined : explain(error) };
  }
}

/** Puts the soonest deadline first, then games with none that wait for the reader, and those that are over last. @param {Entry} a @param {Entry} b */
function byUrgency(a, b) {
  const rank = (/** @type {Entry} */ { deadline, urgent, over }) => (over ? 3 : deadline ? 0 : urgent ? 1 : 2);
  const due = (/** @type {Entry} */ { deadline }) => (deadline ? Date.parse(deadline) : 0);
  return rank(a) - rank(b) || due(a) - due(b);
}

/** Returns each of the reader's games once, and why the account's are missing, if they are. */
export async function myGames() {
  const { games, trouble } = await accountGames();
  const others = Object.entries(allKeys()).filter(([id]) => !games.some(game => game.id === id));
  const byLink = await Promise.all(others.map(([id, keys]) => loadByLink(id, keys)));
  return { entries: [...games.map(accountEntry), ...byLink.flat().reverse()].sort(byUrgency), trouble };
}
