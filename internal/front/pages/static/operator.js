// The operator's page: games that have stopped, listed games, and accounts.

import { call } from './api.js';
import { button, byId, explain, field, fill, form, h, row, section } from './dom.js';
import { operatorKey } from './keyring.js';
import { setClosed, unlist } from './moderation.js';
import { PagedList } from './paged-list.js';
import { profileLink } from './people.js';
import { listedTitle } from './variants.js';
import { count, localDate, withoutCode } from './words.js';

/** @import {FinishedGame, OpenGame, Profile, StalledGame} from './types.js' */

/** @type {{reload: () => unknown}[]} */
const lists = [];

/** @param {StalledGame|OpenGame|FinishedGame} game @param {string} note */
function gameRow(game, note) {
  const title = listedTitle(game);
  const remove = async () => (await unlist(game.id, title)) && Promise.all(lists.map(list => list.reload()));
  const listed = !('listed' in game) || game.listed;
  return h('li', {},
    h('div', {}, h('a', { href: `/games/${game.id}`, dir: 'auto' }, title), h('p', { class: 'hint' }, note)),
    listed && button('Unlist', remove, { 'aria-label': `Unlist ${title}` }));
}

/**
 * @template {StalledGame|OpenGame|FinishedGame} Game
 * @param {string} title
 * @param {string} path
 * @param {string} none what to say if there is no such game
 * @param {(game: Game) => string} describe
 */
function gameSection(title, path, none, describe) {
  const build = (/** @type {Game[]} */ games) => (games.length > 0 ? h('ul', { class: 'entries' }, games.map(game => gameRow(game, describe(game)))) : h('p', { class: 'hint' }, none));
  const list = new PagedList({ path, field: 'games', token: operatorKey, limit: 20, key: game => game.id, build });
  lists.push(list);
  return h('div', { class: 'sheet' }, section(title, list.element));
}

function accountSection() {
  const name = h('input', { required: true, maxlength: 40, autocomplete: 'off' });
  const found = h('div', { class: 'spread', role: 'status' });
  /** @param {string} wanted */
  async function find(wanted) {
    fill(found);
    /** @type {Profile} */
    const { name, closed, joined } = await call(`GET /api/players/${encodeURIComponent(wanted)}?limit=1`, operatorKey());
    const toggle = async () => (await setClosed(name, !closed)) && find(name);
    fill(found,
      h('p', {}, profileLink(name), ` joined ${localDate(joined)}. The account is ${closed ? 'closed' : 'open'}.`),
      button(closed ? 'Reopen the account' : 'Close the account', toggle, { class: !closed && 'danger' }));
  }
  return h('div', { class: 'sheet' }, section('Close or reopen an account', form(() => find(name.value), row(field('The account’s name', name), h('button', {}, 'Find'))), found));
}

async function parts() {
  if (!operatorKey() || !(await call('GET /api/server', operatorKey())).operator) {
    return h('p', {}, 'This is for whoever runs the server. If that is you, open the operator’s link, which the server printed when it first started.');
  }
  return [
    gameSection('Stalled games', '/api/stalled', 'Every game is moving.', (/** @type {StalledGame} */ game) => `${withoutCode(game.heading)} · ${game.why}`),
    gameSection('In the lobby', '/api/lobby', 'No listed game has a free seat.', (/** @type {OpenGame} */ game) => `${withoutCode(game.heading)} · ${count(game.free, 'free seat')}`),
    gameSection('Finished and listed', '/api/finished', 'No listed game has ended.', (/** @type {FinishedGame} */ game) => `Ended ${localDate(game.ended)}`),
    accountSection(),
  ];
}

byId('main').classList.add('slim', 'settings');
fill(byId('main'), h('h1', {}, 'The operator’s page'), await parts().catch(error => h('p', { class: 'notice bad' }, explain(error))));
