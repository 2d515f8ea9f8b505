// The list of devices on which an account is signed in.

import { call, failedWith } from '../api.js';
import { button, h, row } from '../dom.js';
import { accountToken } from '../signed-in.js';
import { localTime } from '../words.js';

/** @import {Session} from '../types.js' */

// Browsers name those that they resemble too, so the more particular come first.
const browsers = { Edge: /Edg\w*\//, Opera: /OPR\//, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const systems = { Android: /Android/, iPhone: /iPhone/, iPad: /iPad/, Windows: /Windows/, macOS: /Macintosh/, ChromeOS: /CrOS/, Linux: /Linux/ };

/** Turns a User-Agent into words such as "Firefox on Android". @param {string} agent */
function deviceName(agent) {
  const [browser, system] = [browsers, systems].map(known => Object.entries(known).find(([, pattern]) => pattern.test(agent))?.[0]);
  if (!browser) return agent || 'An unnamed program';
  return system ? `${browser} on ${system}` : browser;
}

/** @param {Session[]} sessions @param {() => Promise<void>} refresh */
export function sessionList(sessions, refresh) {
  /** @param {string} which an id, or "others" */
  async function end(which) {
    try {
      await call(`DELETE /api/sessions/${which}`, accountToken());
    } catch (error) {
      if (!failedWith(error, 404)) throw error; // it has ended already
    }
    await refresh();
  }
  const rows = sessions.map(({ id, device, created, used, current }) => h('li', {},
    h('div', {}, h('strong', {}, deviceName(device)), h('p', { class: 'hint' }, `Signed in ${localTime(created)}`, !current && ` · last used ${localTime(used)}`)),
    current ? h('span', { class: 'tag' }, 'This device') : button('End', () => end(id), { 'aria-label': `End the session of ${deviceName(device)}`, 'data-key': id })));
  return [h('ul', { class: 'entries' }, rows), sessions.length > 1 && row(button('Sign out everywhere else', () => end('others')))];
}
