// Signing in, signing up, and asking for a new password.

import { call, failedWith } from '../api.js';
import { button, byId, dialog, field, form, h, row } from '../dom.js';
import { allKeys, operatorKey } from '../keyring.js';
import { endedAccount } from '../signed-in.js';
import { depart } from './provider.js';
import { finishSigningIn, newPasswordBox, presentPasswordBox, returnAddress, showScreen } from './screen.js';
import { forgetAccount } from './sign-out.js';

/** @import {Child} from '../dom.js' */
/** @import {About, Registration} from '../types.js' */

/** One box serves every screen, so that what was typed in it stays. */
const name = h('input', { required: true, autocomplete: 'username', autocapitalize: 'none', spellcheck: 'false' });
const nameHint = 'Everyone sees it, and it cannot be changed. Up to 40 letters, digits and spaces.';

/** Returns some of this browser's links and invitations: those of the game that the reader came from, and then the newest. */
function heldLinks() {
  const mostTried = 8;
  const games = Object.entries(allKeys()).filter(([, keys]) => !keys.origin).reverse();
  const cameFrom = (/** @type {string} */ id) => Number(returnAddress().includes(id));
  games.sort(([a], [b]) => cameFrom(b) - cameFrom(a));
  return games.flatMap(([, { own, invitation }]) => [...Object.keys(own), ...(invitation ? [invitation] : [])]).slice(0, mostTried);
}

/** @param {About} about */
const needsLink = about => !about.open && !about.operator;

/** Makes an account. Where that takes a link, it tries each that the browser holds, since some may be dead. @param {About} about @param {Registration} registration */
async function signUp(about, registration) {
  const links = needsLink(about) ? heldLinks() : [];
  for (;;) {
    try {
      return await finishSigningIn(await call('POST /api/accounts', operatorKey(), { ...registration, link: links.shift() }));
    } catch (error) {
      if (!failedWith(error, 401) || links.length === 0) throw error;
    }
  }
}

/** The names whose signing up got no answer, and so may have worked. @type {Set<string>} */
const unanswered = new Set();

/** Signs up, or signs in if an earlier try has made the account. @param {About} about @param {{name: string, password: string}} credentials */
async function signUpOnce(about, credentials) {
  try {
    await signUp(about, credentials);
  } catch (error) {
    if (failedWith(error, 0, 502, 504)) unanswered.add(credentials.name);
    if (!failedWith(error, 409) || !unanswered.delete(credentials.name)) throw error;
    await finishSigningIn(await call('POST /api/sessions', undefined, credentials).catch(() => Promise.reject(error)));
  }
}

/** Explains why the reader cannot sign up, if that is so. @param {About} about */
function closedNotice(about) {
  if (!needsLink(about) || heldLinks().length > 0) return undefined;
  return h('p', { class: 'notice' }, 'On this server, an account takes a link or an invitation to a game. Open the one that you were sent in this browser, and then come back here.');
}

/** @param {string} title @param {...Child} children */
function show(title, ...children) {
  showScreen('entry', title, ...children);
  [...byId('main').querySelectorAll('input')].find(box => !box.value)?.focus();
}

/** @param {About} about */
const providerButton = ({ provider }) => provider && button(`Continue with ${provider}`, depart);

/** @param {About} about @param {string} ended the account's name */
function endedNotice(about, ended) {
  const clear = async () => {
    if (!(await dialog(`Clear ${ended} from this browser?`, 'The links to that account’s seats are forgotten here, with its drafts and any orders that were not saved.', 'Clear it'))) return;
    forgetAccount({ keepLinks: false });
    name.value = '';
    showEntry(about);
  };
  return h('p', { class: 'notice warning' }, 'Your session has ended. Your links, and any orders that were not yet saved, are still in this browser. ',
    button('Clear them', clear, { class: 'link' }));
}

/** @param {About} about */
export function showEntry(about) {
  const password = presentPasswordBox();
  const ended = endedAccount();
  name.value ||= ended ?? '';
  const signIn = async () => finishSigningIn(await call('POST /api/sessions', undefined, { name: name.value, password: password.value }));
  show('Sign in',
    ended && endedNotice(about, ended),
    h('div', { class: 'sheet stack' },
      form(signIn, field('Name', name), field('Password', password),
        h('div', { class: 'spread' }, h('button', { class: 'primary large' }, 'Sign in'), button('Forgotten your password?', () => showForgotten(about), { class: 'link' }))),
      providerButton(about)),
    h('div', { class: 'sheet stack' },
      h('h2', {}, 'New here?'),
      h('p', {}, 'An account lets you join games in the lobby, earn a rating and play from any device. You need none to play by a link.'),
      row(button('Make an account', () => showSignUp(about)))));
}

/** @param {About} about */
const backToSignIn = about => row(button('Back to signing in', () => showEntry(about), { class: 'link' }));

/** @param {About} about */
function showSignUp(about) {
  const password = newPasswordBox();
  const submit = () => signUpOnce(about, { name: name.value, password: password.value });
  show('Make an account',
    closedNotice(about) ?? h('div', { class: 'sheet stack' },
      form(submit, field('Name', name, nameHint), field('Password', password, 'At least 8 characters.'), row(h('button', { class: 'primary large' }, 'Sign up'))),
      providerButton(about)),
    backToSignIn(about));
}

/** @param {About} about */
function showForgotten(about) {
  const title = 'A forgotten password';
  if (!about.mail) return show(title, h('p', { class: 'notice' }, 'This server sends no mail, so it cannot send you a link for a new password. Any links to your games still work.'), backToSignIn(about));
  const ask = async () => {
    await call('POST /api/resets', undefined, { name: name.value });
    show(title, h('p', { class: 'notice', role: 'status' }, 'If that account has a confirmed address, a link is on its way there. It works for an hour.'), backToSignIn(about));
  };
  show(title, h('div', { class: 'sheet' }, form(ask, field('Your name or mail address', name), row(h('button', { class: 'primary' }, 'Mail me a link')))), backToSignIn(about));
}

/**
 * Asks someone whom the provider has vouched for to choose a name.
 * @param {About} about
 * @param {string} ticket
 * @param {string|undefined} suggested
 * @param {() => unknown} showAgain
 */
export function showNaming(about, ticket, suggested, showAgain) {
  name.value = suggested ?? '';
  const cancel = () => {
    history.replaceState(null, '');
    return showAgain();
  };
  show('Choose your name',
    h('p', {}, `${about.provider} has vouched for you. If you have an account here already, sign in to that instead, and connect the two on its page.`),
    closedNotice(about) ?? h('div', { class: 'sheet' },
      form(() => signUp(about, { name: name.value, ticket }), field('Name', name, nameHint), row(h('button', { class: 'primary large' }, 'Sign up')))),
    row(button('Back to signing in', cancel, { class: 'link' })));
}
