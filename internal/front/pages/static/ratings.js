// The table of ratings.

import { byId, fill, h } from './dom.js';
import { PagedList } from './paged-list.js';
import { profileLink } from './people.js';
import { account } from './signed-in.js';

/** @import {Rated} from './types.js' */

/** @param {Rated[]} players */
function table(players) {
  if (players.length === 0) {
    return h('p', {}, 'Nobody is rated yet. A game is rated when it ends, if two or more people with accounts have played in it. ', h('a', { href: '/lobby' }, 'Find one in the lobby.'));
  }
  const head = h('tr', {}, h('th', { scope: 'col', class: 'rank' }, 'Rank'), h('th', { scope: 'col' }, 'Player'), ['Rating', 'Games'].map(label => h('th', { scope: 'col', class: 'number' }, label)));
  const rows = players.map(({ name, rating, deviation, games }) =>
    h('tr', { class: name === account()?.name && 'me' },
      h('td', { class: 'rank' }, players.findIndex(other => other.rating === rating) + 1),
      h('th', { scope: 'row' }, profileLink(name)),
      h('td', { class: 'number' }, h('strong', {}, rating), h('span', { class: 'hint' }, ` ± ${deviation}`)),
      h('td', { class: 'number' }, games)));
  return h('table', { class: 'listing' }, h('thead', {}, head), h('tbody', {}, rows));
}

const players = new PagedList({ path: '/api/ratings', field: 'players', key: (/** @type {Rated} */ player) => player.name, build: table });

byId('main').classList.add('slim');
fill(byId('main'),
  h('div', { class: 'hero' }, h('h1', {}, 'Ratings'), h('p', {}, 'Everyone begins at 1500. Only people are compared, so beating bots earns nothing.')),
  h('div', { class: 'sheet' }, players.element),
  h('p', { class: 'hint' }, 'The figure after ± says how unsure a rating still is. ', h('a', { href: '/manual/accounts.md#ratings' }, 'How ratings work')));
