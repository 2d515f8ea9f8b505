// The lobby: listed games that have a free seat, and those that are over.

import { call } from '../api.js';
import { byId, fill, h, row, section } from '../dom.js';
import { operatorKey } from '../keyring.js';
import { PagedList } from '../paged-list.js';
import { accountToken, onAccountChange } from '../signed-in.js';
import { finishedCard, openCard } from './cards.js';

/** @import {About, FinishedGame, OpenGame} from '../types.js' */

/** @type {About|undefined} */
const about = await call('GET /api/server', operatorKey()).catch(() => undefined);
const mayCreate = Boolean(about?.open || about?.operator);
const listLink = () => h('a', { class: 'action', href: '/new?listed' }, 'List a game');

function invitation() {
  const advice = mayCreate
    ? 'Be the first: list a game, and it appears here for others to join. Give it a start time, and bots will fill any seats that are left.'
    : 'On this server the operator lists the games. Look again later.';
  return h('div', { class: 'sheet stack invitation' }, h('h2', {}, 'No game is looking for players just now'), h('p', {}, advice),
    mayCreate && row(listLink(), h('a', { href: '/' }, 'Or try a variant against bots')));
}

/** @param {OpenGame[]} games */
function openGames(games) {
  if (games.length === 0) return invitation();
  const cards = (/** @type {OpenGame[]} */ some) => some.map(game => openCard(game, reload));
  const fresh = games.filter(game => !game.begun);
  const begun = games.filter(game => game.begun);
  return [
    begun.length > 0 && section('Games that need a replacement',
      h('p', { class: 'hint' }, 'Take over a position at once. If the first phase has been played, your rating can rise but not fall.'), h('ul', { class: 'cards replacements' }, cards(begun))),
    fresh.length > 0 && h('section', { class: 'stack' }, h('div', { class: 'spread' }, h('h2', {}, 'New games'), mayCreate && listLink()), h('ul', { class: 'cards' }, cards(fresh))),
    fresh.length === 0 && mayCreate && row(listLink()),
  ];
}

/** @type {PagedList<OpenGame>} */
const open = new PagedList({ path: '/api/lobby', field: 'games', token: accountToken, limit: 24, key: game => game.id, build: openGames });

/** @type {PagedList<FinishedGame>} */
const finished = new PagedList({
  path: '/api/finished', field: 'games', limit: 6, key: game => game.id,
  build: games => (games.length > 0 ? h('ul', { class: 'cards' }, games.map(finishedCard)) : h('p', { class: 'hint' }, 'No listed game has ended yet.')),
});

function reload() {
  return open.reload();
}

byId('main').classList.add('lobby');
fill(byId('main'),
  h('div', { class: 'hero' }, h('h1', {}, 'The lobby'), h('p', {}, 'Games that anyone with an account can join.')),
  open.element, section('Finished games', finished.element));
onAccountChange(reload);
// Seats may have gone while the page was out of sight.
document.addEventListener('visibilitychange', () => document.hidden || reload());
