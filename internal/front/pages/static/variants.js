// The server's variants, and how the pages name them.

import { call } from './api.js';
import { plain } from './words.js';

/** @import {Overview, Variant} from './types.js' */

/**
 * A game can be played without the list, so a failure only leaves it empty.
 * @type {Variant[]}
 */
export const variants = await call('GET /api/variants').catch(() => []);

/** Those that a new game can be based on, in the sequence shown. */
export const offered = variants.filter(variant => variant.rank).sort((a, b) => Number(a.rank) - Number(b.rank));

/** @param {string} name */
const find = name => variants.find(variant => variant.name === name);

/** @param {string} name */
export const variantTitle = name => find(name)?.title ?? plain(name);

/** @param {string} name */
export const rulesOf = name => `/manual/${find(name)?.manual ?? 'players.md'}`;

/** @param {string[]} names */
export const variantsTitle = names => names.map(variantTitle).join(' with ');

/** @param {Overview} game */
export const titleOf = game => (game.sandbox ? 'Sandbox: ' : '') + (game.settings.name || variantsTitle(game.variants));

/** Names a game in one of the server's lists, where one that has no name is called Diplomacy. @param {{name: string, variants: string[]}} game */
export const listedTitle = game => (game.name === 'Diplomacy' ? variantsTitle(game.variants) : game.name);
