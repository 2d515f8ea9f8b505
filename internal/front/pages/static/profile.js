// One player's rating, reliability and results.

import { loadMe } from './account-seats.js';
import { call, failedWith } from './api.js';
import { button, byId, explain, fill, h, row, section, toast } from './dom.js';
import { operatorKey } from './keyring.js';
import { setClosed } from './moderation.js';
import { PagedList } from './paged-list.js';
import { account, accountToken, onAccountChange } from './signed-in.js';
import { variantsTitle } from './variants.js';
import { count, localDate, plain } from './words.js';

/** @import {About, GameResult, Profile} from './types.js' */

const path = `/api${location.pathname}`;
const token = () => operatorKey() ?? accountToken();

/** @param {string} label @param {string|number} value @param {string} note */
const figure = (label, value, note) => h('p', { class: 'item' }, label, h('strong', {}, value), h('small', {}, note));

/** @param {Profile} profile */
function figures({ rating, deviation, games, kept, deadlines }) {
  return h('div', { class: 'figures' },
    games > 0 ? figure('Rating', rating, `± ${deviation}, from ${count(games, 'rated game')}`) : figure('Rating', '–', 'No rated game yet'),
    deadlines > 0 ? figure('Deadlines kept', `${Math.floor((100 * kept) / deadlines)}%`, `${kept} of ${deadlines}`) : figure('Deadlines kept', '–', 'No deadline yet'));
}

/** @param {GameResult} result */
function outcome({ score, quit }) {
  if (quit) return 'Left';
  if (score >= 100) return 'Won';
  return score > 0 ? `Draw of ${Math.round(100 / score)}` : 'Lost';
}

/** @param {GameResult} result */
function resultRow(result) {
  const { game, variants, ended, seat, inherited, rated, change } = result;
  const title = variantsTitle(variants);
  return h('tr', {},
    h('th', { scope: 'row' }, game ? h('a', { href: `/games/${game}` }, title) : title, h('small', {}, localDate(ended))),
    h('td', {}, plain(seat), inherited && h('small', {}, 'as a replacement')),
    h('td', {}, outcome(result)),
    h('td', { class: 'number' }, rated ? h('span', { class: change > 0 ? 'good' : change < 0 && 'bad' }, change < 0 ? `−${-change}` : `+${change}`) : h('span', { class: 'hint' }, 'Unrated')));
}

/** @param {GameResult[]} results */
function resultTable(results) {
  if (results.length === 0) return h('p', { class: 'hint' }, 'No finished game yet.');
  const head = h('tr', {}, ['Game', 'Seat', 'Result', 'Rating'].map(label => h('th', { scope: 'col', class: label === 'Rating' && 'number' }, label)));
  return h('table', { class: 'listing' }, h('thead', {}, head), h('tbody', {}, results.map(resultRow)));
}

/** @param {string} name @param {boolean} muted */
function muteButton(name, muted) {
  const toggle = async () => {
    await call(`PUT /api/me/mutes/${encodeURIComponent(name)}`, accountToken(), { muted: !muted });
    toast(muted ? `You will see the press of ${name} again.` : `You will not see the press of ${name}, except in anonymous games. They are not told.`);
    await show();
  };
  return button(muted ? 'Unmute' : 'Mute', toggle, { 'data-key': 'mute' });
}

/** @param {Profile} profile */
function closeButton({ name, closed }) {
  const toggle = async () => (await setClosed(name, !closed)) && show();
  return button(closed ? 'Reopen the account' : 'Close the account', toggle, { class: !closed && 'danger', 'data-key': 'close' });
}

/** @type {PagedList<GameResult>|undefined} */
let results;

async function show() {
  /** @type {[Profile, About|undefined, string[]|undefined]} */
  const [profile, about, muted] = await Promise.all([
    call(`GET ${path}?limit=1`, token()),
    operatorKey() && call('GET /api/server', operatorKey()),
    account() && loadMe().then(me => me.muted ?? [], () => undefined),
  ]);
  const { name } = profile;
  const own = name === account()?.name;
  results ??= new PagedList({ path, field: 'results', token, key: result => JSON.stringify(result), build: resultTable });
  document.title = `${name} · Demiurge`;
  fill(byId('main'),
    h('div', { class: 'spread' },
      h('div', { class: 'hero' }, h('h1', { dir: 'auto' }, name), h('p', {}, `Joined ${localDate(profile.joined)}`)),
      row(own ? h('a', { href: '/account' }, 'Your account') : muted && muteButton(name, muted.includes(name)), about?.operator && closeButton(profile))),
    profile.closed && h('p', { class: 'notice bad' }, 'This account is closed. Only the operator sees this page.'),
    figures(profile),
    h('div', { class: 'sheet' }, section('Results', results.element)));
}

function load() {
  return show().catch(error => fill(byId('main'), h('h1', {}, 'This player cannot be shown'), h('p', {}, explain(error)),
    row(!failedWith(error, 404) && button('Try again', load), h('a', { href: '/ratings' }, 'See the ratings'))));
}

byId('main').classList.add('slim');
load();
onAccountChange(load);
