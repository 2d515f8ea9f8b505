// The front page: my games, and a way into each variant.

import { call } from './api.js';
import { chosenLevel, levelChoice } from './bots.js';
import { createGame } from './creating.js';
import { button, byId, explain, field, fill, form, h, row, section, toast } from './dom.js';
import { keep, operatorKey, takeSecret } from './keyring.js';
import { gameList } from './game-list.js';
import { entryOf, myGames } from './my-games.js';
import { showNavigation } from './navigation.js';
import { account, endedAccount, onAccountChange, signInAddress } from './signed-in.js';
import { offered, rulesOf } from './variants.js';

/** @import {About, Overview, Variant} from './types.js' */

/** @param {Pick<Variant, 'name'|'newcomer'>} variant */
async function tryAgainstBots({ name, newcomer }) {
  const setup = { variant: name, set: { gm: false } };
  /** @type {{seats: string[]}} */
  const { seats } = await call('POST /api/setups', operatorKey(), setup);
  const me = newcomer ?? seats[0];
  await createGame('POST /api/games', { ...setup, fill: chosenLevel(), seats: { [me]: 'player' } }, [me]);
}

/** @param {boolean} mayCreate */
function gallery(mayCreate) {
  return h('ul', { class: 'cards' }, offered.map(({ name, title, pitch, newcomer }) =>
    h('li', { class: 'card' },
      h('img', { src: `/api/variants/${name}/picture.png`, alt: '' }),
      h('h3', {}, title),
      h('p', {}, pitch),
      row(
        mayCreate && button('Try it against bots', () => tryAgainstBots({ name, newcomer }), { class: 'primary', 'aria-label': `Try it against bots: ${title}` }),
        mayCreate && h('a', { href: `/new?variant=${name}`, 'aria-label': `Set up ${title}` }, 'Set up'),
        h('a', { href: rulesOf(name), 'aria-label': `Rules of ${title}` }, 'Rules')))));
}

function askForKey() {
  const box = h('input', { type: 'password', required: true, autocomplete: 'off' });
  const unlock = async () => {
    const key = box.value.trim().replace(/^.*#operator=/, '');
    if (!(await call('GET /api/server', key)).operator) throw new Error('that is not the operator’s link');
    keep('operator', key);
    showNavigation();
    await show();
  };
  return h('div', { class: 'notice' }, form(unlock,
    h('p', {}, 'To join a game, open the link that you were sent, or look in the lobby. Only this server’s operator creates games.'),
    row(field('The operator’s link', box), h('button', {}, 'Unlock'))));
}

/** Makes a call that the rest of the page can do without. @param {string} route */
function callOrWarn(route) {
  return call(route, operatorKey()).catch(error => toast(explain(error), true));
}

/** Says why the account's games are not shown, or how to have some. @param {boolean} anyGames */
function accountHint(anyGames) {
  const ended = endedAccount();
  if (ended) return h('p', { class: 'notice warning' }, `You are no longer signed in as ${ended}. `, h('a', { href: signInAddress() }, 'Sign in again'), ' to see that account’s games.');
  if (account()) return !anyGames && h('p', { class: 'hint' }, 'You have no games yet. ', h('a', { href: '/lobby' }, 'Find one in the lobby'), ', or start one below.');
  return anyGames && h('p', { class: 'hint' }, 'These are kept in this browser only. ', h('a', { href: signInAddress() }, 'With an account'), ', they can follow you to any device.');
}

/** Counts the times that the page has been loaded, so that a slow answer does not replace a later one. */
let loads = 0;

async function show() {
  const load = ++loads;
  const [server, mine] = await Promise.all([callOrWarn('GET /api/server'), myGames()]);
  /** @type {About|undefined} */
  const about = server;
  /** @type {Overview[]} */
  const all = (about?.operator && (await callOrWarn('GET /api/games'))?.games) || [];
  const others = all.filter(game => !game.sandbox && !mine.entries.some(own => own.id === game.id));
  if (load !== loads) return;
  const hint = accountHint(mine.entries.length > 0);
  const trouble = mine.trouble && h('p', { class: 'notice bad' }, `Your account’s games did not load. ${mine.trouble} `, button('Try again', show, { class: 'link' }));
  fill(byId('main'),
    h('div', { class: 'hero' }, h('h1', {}, 'Diplomacy, where nothing stays put'), h('p', {}, 'Five variants in which the map, the players and the rules change during play. ', h('a', { href: '/lobby' }, 'Find a game to join.'))),
    (hint || mine.entries.length > 0) && section('My games', mine.entries.length > 0 && gameList(mine.entries, show), trouble || hint),
    about && section('Start a game', !about.open && !about.operator && askForKey(),
      (about.open || about.operator) && row('Your opponents', levelChoice()), gallery(about.open || about.operator)),
    others.length > 0 && section('Other games on this server', gameList(others.map(entryOf))));
}

function load() {
  const secret = takeSecret();
  if (secret.startsWith('operator=')) keep('operator', secret.slice('operator='.length));
  showNavigation();
  show().catch(error => toast(explain(error), true));
}

load();
// A page that the browser brings back from its memory may be out of date.
window.addEventListener('pageshow', event => event.persisted && load());
window.addEventListener('hashchange', load);
onAccountChange(() => {
  fill(byId('main')); // the last reader's games must not show while the next one's load
  load();
});
