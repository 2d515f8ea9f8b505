// How the pages name things.

import { serverTime } from './clock.js';
import { capital } from './dom.js';

/** @import {Game, Overview} from './types.js' */

/** Writes an id such as NEW-ALBION as people do. @param {string} id */
export const plain = id => (id === 'GM' ? id : id.toLowerCase().split('-').map(capital).join('-'));

/** @param {Game} game @param {string} id */
export function seatName(game, id) {
  const name = game.seats[id]?.name ?? id;
  return name === id ? plain(id) : /^P\d+$/.test(id) ? `${name} (${id})` : name;
}

/** @param {string[]} items */
export const list = items => new Intl.ListFormat('en-GB').format(items);

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${n} ${noun}${n === 1 ? '' : 's'}`;

/** @param {Game} game @param {string} phase */
export function phaseName(game, phase) {
  const season = { S: 'Spring', U: 'Summer', F: 'Autumn', W: 'Winter' }[phase[0]];
  const kind = phase.slice(-1);
  /** @type {Record<string, string>} */
  const kinds = { M: '', R: 'retreats', A: 'builds', ...game.hints.phases };
  return `${season} ${phase.slice(1, -1)} ${kinds[kind] ?? `(${kind})`}`.trim();
}

/** @param {string} time */
export const localTime = time => new Date(time).toLocaleString([], { weekday: 'short', day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' });

/** @param {string} time */
export const localDate = time => new Date(time).toLocaleDateString([], { day: 'numeric', month: 'short', year: 'numeric' });

/** Leaves the phase's code out of a heading. @param {string} heading */
export const withoutCode = heading => heading.replace(/ \([A-Z]\d+[A-Z]\)$/, '');

/** @param {string} time */
const secondsUntil = time => Math.floor((Date.parse(time) - serverTime()) / 1000);

/** @param {number} seconds */
function timeLeft(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (seconds < 0) return 'closing';
  if (hours >= 48) return `${Math.floor(hours / 24)} d ${hours % 24} h left`;
  return hours ? `${hours} h ${minutes % 60} min left` : minutes ? `${minutes} min left` : `${seconds} s left`;
}

/** @param {string} time */
export const deadlineWords = time => `${localTime(time)} · ${timeLeft(secondsUntil(time))}`;

/** Says how the clock stands, in the reader's own time. @param {Overview} game */
export function clockOf(game) {
  if (game.over) return 'The game is over';
  if (game.held === 'paused') return game.left ? `Paused · ${timeLeft(game.left)}` : 'Paused';
  const { start } = game.settings;
  if (game.held) return `Waiting for ${count(game.free.length, 'more player')}${start ? `, until ${localTime(start)}` : ''}`;
  if (game.stalled) return game.hasGM ? 'Waiting for the GM' : 'Held up';
  if (!game.deadline) return 'No deadline';
  const seconds = secondsUntil(game.deadline);
  if (seconds < 0 && game.graceUntil) return `Grace period · ${timeLeft(secondsUntil(game.graceUntil))}`;
  return deadlineWords(game.deadline);
}

/** Says what a rule does, by putting its parameters into its description. @param {string} description @param {{name: string, value: string}[]} params */
export const ruleInWords = (description, params) => params.reduce((words, { name, value }) => words.replaceAll(`{${name}}`, () => value), description);
