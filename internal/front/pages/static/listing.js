// The fields for how a game finds its players, which the new-game form and the GM's desk share.

import { checkbox, field, h, select, ticked } from './dom.js';
import { changesTo } from './settings.js';

/** @import {Settings} from './types.js' */

/** Writes a time as a datetime-local box wants it, by this browser's clock. @param {string} time */
function forLocalBox(time) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/**
 * @param {Settings} now
 * @param {'new'|'gathering'|'begun'} stage only a new game can be made anonymous, and one that has begun has no start to set
 * @param {() => void} [onListed] called when the game is listed or unlisted
 */
export function listingFields(now, stage, onListed) {
  const listed = checkbox(Boolean(now.listed));
  const anonymous = checkbox(Boolean(now.anonymous), { disabled: stage !== 'new' });
  const shares = [...new Set([0, 50, 75, 90, 95, 100, now.reliability ?? 0])].sort((a, b) => a - b);
  const reliability = select(shares.map(share => [String(share), share ? `${share}% of deadlines kept` : 'Anyone may join']), String(now.reliability ?? 0));
  const start = h('input', { type: 'datetime-local', value: now.start && forLocalBox(now.start) });
  const checkStart = () => start.setCustomValidity(start.value && new Date(start.value) < new Date() ? 'That time has passed.' : '');
  start.addEventListener('change', checkStart);
  reliability.disabled = !listed.checked;
  listed.addEventListener('change', () => {
    reliability.disabled = !listed.checked;
    onListed?.();
  });
  /** @returns {Settings} */
  const read = () => ({
    listed: listed.checked, anonymous: anonymous.checked, reliability: Number(reliability.value), start: start.value && new Date(start.value).toISOString(),
  });
  return {
    elements: [
      ticked('List it in the lobby, where anyone with an account can take a free seat', listed),
      (stage === 'new' || now.anonymous) && ticked('Anonymous: nobody is told who plays until it is over. This cannot be changed later.', anonymous),
      h('div', { class: 'fields wide' },
        field('Least reliability', reliability, 'For joining from the lobby. Someone with no deadlines yet is let in.'),
        stage !== 'begun' && field('Start time', start, 'By your own clock. Bots then take the free seats. Leave it empty to wait until the game is full.')),
    ],
    read,
    changes: changesTo(read),
  };
}
