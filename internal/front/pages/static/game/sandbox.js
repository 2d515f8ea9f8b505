// Opens a private copy of a game.

import { call } from '../api.js';
import { changeKeys, keepLinks } from '../keyring.js';

/** @import {Created, Receipt} from '../types.js' */
/** @import {Session} from './session.js' */

/**
 * @param {Session} session
 * @param {string} phase or "" for the open one
 * @param {string} [edit] something for its GM to do first
 */
export async function openSandbox(session, phase, edit) {
  /** @type {Created} */
  const sandbox = await session.call('POST /sandboxes', undefined, { phase });
  if (edit) {
    /** @type {Receipt} */
    const { errors } = await call(`POST /api/games/${sandbox.id}/submissions`, sandbox.tokens.GM, { text: edit });
    if (errors.length > 0) throw new Error(errors[0].message);
  }
  changeKeys(sandbox.id, keys => (keys.origin = session.id));
  location.assign(keepLinks(sandbox, ['GM']));
}
