// How the pages point to a person.

import { h } from './dom.js';

/** @param {string} name an account's */
export const profileAddress = name => `/players/${encodeURIComponent(name)}`;

/** @param {string} name an account's */
export const profileLink = name => h('a', { href: profileAddress(name), dir: 'auto' }, name);
