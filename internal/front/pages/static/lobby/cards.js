// How the lobby shows one game.

import { joinByAccount } from '../account-seats.js';
import { button, goTo, h, row, select } from '../dom.js';
import { keysOf } from '../keyring.js';
import { profileLink } from '../people.js';
import { lengthWords } from '../settings.js';
import { account, signInAddress } from '../signed-in.js';
import { listedTitle, variantsTitle } from '../variants.js';
import { count, list, localDate, localTime, plain, withoutCode } from '../words.js';

/** @import {Child} from '../dom.js' */
/** @import {FinishedGame, OpenGame, Sharer} from '../types.js' */

const pressWords = { signed: 'Signed press', anonymous: 'Unsigned press', either: 'Signed or unsigned press', none: 'No press' };

/** @param {OpenGame|FinishedGame} game */
function picture({ id }) {
  return h('img', { loading: 'lazy', src: `/api/games/${id}/thumbnail.png`, alt: '' });
}

/** @param {OpenGame|FinishedGame} game @param {string|false} detail follows the variant's name @param {...Child} children */
function card(game, detail, ...children) {
  const title = listedTitle(game);
  const variant = variantsTitle(game.variants);
  const subtitle = [variant !== title && variant, detail].filter(Boolean).join(' · ');
  return h('li', { class: 'card' }, picture(game), h('h3', {}, h('a', { href: `/games/${game.id}`, dir: 'auto' }, title)), subtitle && h('p', { class: 'hint' }, subtitle), ...children);
}

/** @param {OpenGame} game */
function terms(game) {
  const all = [
    game.deadline ? `${lengthWords(game.deadline)} a move` : 'No deadlines',
    game.short && `${lengthWords(game.short)} for retreats and builds`,
    pressWords[game.press],
    game.anonymous && 'Anonymous players',
    game.fog && 'Fog',
    game.reliability && `${game.reliability}% of deadlines kept`,
    game.bots > 0 && count(game.bots, 'bot'),
    game.hasGM && 'Has a GM',
  ];
  return h('ul', { class: 'terms' }, all.filter(Boolean).map(term => h('li', { class: 'tag' }, term)));
}

/** @param {OpenGame} game */
function vacancies({ free, freeSeats, seats, begun, start }) {
  const named = free <= 3 && `: ${list(freeSeats.map(plain))}`;
  const when = start ? `Starts when full, or on ${localTime(start)} with bots in the rest.` : 'Starts when full.';
  return h('p', {}, h('strong', { class: 'vacancies' }, `${free} of ${count(seats, 'seat')} free`), named, '. ', !begun && when);
}

/** @param {OpenGame} game @param {() => unknown} reload */
function joining(game, reload) {
  const title = listedTitle(game);
  const address = `/games/${game.id}`;
  if (game.mine || keysOf(game.id).last) return row(h('span', { class: 'good' }, '✓ You are in this game'), h('a', { href: address, 'aria-label': `Open ${title}` }, 'Open'));
  if (!account()) return row(h('a', { class: 'action', href: signInAddress(address), 'aria-label': `Sign in to join ${title}` }, 'Sign in to join'));
  const seat = select([['', 'Any seat, by lot'], ...game.freeSeats.map(id => /** @type {[string, string]} */ ([id, plain(id)]))], '', { 'aria-label': `Preferred seat in ${title}` });
  const join = async () => {
    try {
      await joinByAccount(game.id, { prefer: seat.value ? [seat.value] : [] });
    } catch (error) {
      reload(); // someone else may have been quicker
      throw error;
    }
    await goTo(address);
  };
  return row(button('Join', join, { class: 'primary', 'aria-label': `Join ${title}`, 'data-key': game.id }), game.free > 1 && seat);
}

/** @param {OpenGame} game @param {() => unknown} reload */
export const openCard = (game, reload) => card(game, game.begun && withoutCode(game.heading), terms(game), vacancies(game), joining(game, reload));

/** @param {Sharer} sharer @param {number} i */
function sharerName({ seat, name, account, bot }, i) {
  const holder = account ? profileLink(account) : bot && 'a bot';
  return h('span', {}, i > 0 && ', ', name ?? plain(seat), holder && [' (', holder, ')']);
}

/** @param {FinishedGame} game */
export function finishedCard(game) {
  const { sharers } = game;
  const verdict = sharers.length === 0 ? 'Nobody was left' : sharers.length === 1 ? 'Won by ' : 'Drawn by ';
  return card(game, `Ended ${localDate(game.ended)}`,
    h('p', {}, verdict, sharers.map(sharerName), '.'),
    row(h('a', { href: `/games/${game.id}`, 'aria-label': `Look back at ${listedTitle(game)}` }, 'Look back')));
}
