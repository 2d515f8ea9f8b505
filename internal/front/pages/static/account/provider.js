// The trip to the OpenID Connect provider, and back.

import { call } from '../api.js';
import { explain, goTo, toast } from '../dom.js';
import { accountToken, signInAddress } from '../signed-in.js';
import { finishSigningIn, returnAddress } from './screen.js';

/** @import {Arrival, Departure} from '../types.js' */

/**
 * What this tab must remember while it is away.
 * @typedef {object} Trip
 * @property {string} state
 * @property {string} secret
 * @property {string} next where to go once signed in
 * @property {boolean} connecting set if an account is to gain this way of signing in
 */

export async function depart() {
  /** @type {Departure} */
  const { url, state, secret } = await call('POST /api/provider/depart');
  /** @type {Trip} */
  const trip = { state, secret, next: returnAddress(), connecting: Boolean(accountToken()) };
  sessionStorage.setItem('trip', JSON.stringify(trip));
  await goTo(url);
}

/** Whether the provider has just sent the browser here. */
export function isArriving() {
  const query = new URLSearchParams(location.search);
  return query.has('code') || query.has('error');
}

/** Reads what the provider sent, and takes it out of the address. It is good only in the tab that set out, and only once. */
function takeAnswer() {
  const query = new URLSearchParams(location.search);
  /** @type {Trip|null} */
  const trip = JSON.parse(sessionStorage.getItem('trip') ?? 'null');
  sessionStorage.removeItem('trip');
  history.replaceState(null, '', trip ? signInAddress(trip.next) : '/account');
  if (!trip || trip.state !== query.get('state')) throw new Error('that signing in was not begun in this tab; try again');
  if (query.get('error') === 'access_denied') throw new Error('the signing in was cancelled, or refused by the provider');
  if (query.has('error')) throw new Error(`the provider could not sign you in (${query.get('error')})`);
  return { code: query.get('code'), trip };
}

/** Ends the trip. Someone who has no account yet is left with a ticket in the tab's state. */
export async function arrive() {
  try {
    const { code, trip } = takeAnswer();
    /** @type {Arrival} */
    const { token, ticket, name = '' } = await call('POST /api/provider/arrive', trip.connecting ? accountToken() : undefined, { code, secret: trip.secret });
    if (token) await finishSigningIn({ token, name });
    else if (ticket) history.replaceState({ purpose: 'join', ticket, name }, '');
    else toast('You can now sign in that way too.');
  } catch (error) {
    toast(explain(error), true);
  }
}
