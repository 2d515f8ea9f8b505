// The fields for how a game is hosted, which the new-game form and the GM's desk share.

import { bots } from './bots.js';
import { checkbox, field, folded, h, select, ticked } from './dom.js';

/** @import {Settings} from './types.js' */

/** @type {[string, string][]} */
const lengths = [['5m', '5 minutes'], ['15m', '15 minutes'], ['1h', '1 hour'], ['6h', '6 hours'], ['12h', '12 hours'], ['24h', '1 day'], ['2d', '2 days'], ['3d', '3 days'], ['7d', '1 week']];

/** @param {string|undefined} value @param {string} none */
function length(value, none) {
  const own = value && !lengths.some(([known]) => known === value) ? [value] : [];
  return select([['', none], ...own, ...lengths], value);
}

/** Writes a length such as "24h" in words. @param {string} value */
export const lengthWords = value => lengths.find(([known]) => known === value)?.[1] ?? value;

/** Returns a function that gives only what has been changed since now, so that saving overwrites nothing else. @param {() => Settings} read @returns {() => Settings} */
export function changesTo(read) {
  const atFirst = new Map(Object.entries(read()));
  return () => Object.fromEntries(Object.entries(read()).filter(([key, value]) => value !== atFirst.get(key)));
}

/** @returns {Settings} */
export const usualSettings = () => ({
  name: '', deadline: '24h', short: '', at: '', zone: Intl.DateTimeFormat().resolvedOptions().timeZone, grace: '', early: true, misses: 3, then: 'standby', idle: 5, press: 'signed',
});

/** @param {Settings} now */
export function settingsFields(now) {
  const name = h('input', { value: now.name, maxlength: 80 });
  const deadline = length(now.deadline, 'No deadline');
  const short = length(now.short, 'The same');
  const at = h('input', { type: 'time', value: now.at && now.at.padStart(5, '0') });
  const zone = select([...new Set([now.zone ?? 'UTC', 'UTC', ...Intl.supportedValuesOf('timeZone')])], now.zone);
  const grace = length(now.grace, 'None');
  const early = checkbox(Boolean(now.early));
  const misses = h('input', { type: 'number', min: 0, max: 99, value: now.misses });
  const then = select([['standby', 'A standby'], ['disorder', 'Civil disorder'], ...bots], now.then);
  const idle = h('input', { type: 'number', min: 0, max: 99, value: now.idle });
  const press = select([['signed', 'Signed'], ['anonymous', 'Anonymous'], ['either', 'Signed or anonymous'], ['none', 'None']], now.press);
  const channel = h('input', { type: 'url', value: now.channel ?? '', placeholder: 'https://' });
  const enable = () => [short, at, zone, grace].forEach(control => (control.disabled = !deadline.value));
  deadline.addEventListener('change', enable);
  enable();
  /** @returns {Settings} */
  const read = () => ({
    name: name.value, deadline: deadline.value, short: deadline.value && short.value, at: deadline.value && at.value, zone: zone.value, grace: grace.value,
    early: early.checked, misses: Number(misses.value), idle: Number(idle.value), channel: channel.value,
    then: /** @type {Settings['then']} */ (then.value), press: /** @type {Settings['press']} */ (press.value),
  });
  return {
    elements: [
      h('div', { class: 'fields' }, field('Name of the game', name), field('Time for moves', deadline), field('For retreats and builds', short), field('Press', press)),
      ticked('Process as soon as everyone is ready', early),
      folded('Time of day, grace and missed deadlines', h('div', { class: 'fields' },
        field('Deadlines fall at', at), field('Time zone', zone), field('Grace period', grace),
        field('Misses that lose a seat', misses, '0 for no limit'), field('The seat then goes to', then),
        field('Silent deadlines that pause the game', idle, '0 for never'), field('Webhook for public reports', channel))),
    ],
    read,
    changes: changesTo(read),
  };
}
